/* Matching. Each step guards itself, so a pattern is safe on any graph. */
#include "pattern/match.h"

#include <stdlib.h>

ord_match *ord_match_create(void)
{
    return calloc(1, sizeof(ord_match));
}

void ord_match_destroy(ord_match *match)
{
    free(match);
}

static const ord_node *end_of(const ord_path *path)
{
    return path->length ? path->steps[path->length - 1].node : NULL;
}

static void copy_path(ord_path *to, const ord_path *from)
{
    to->length = from->length;
    memcpy(to->steps, from->steps, from->length * sizeof *from->steps);
}

const ord_node *ord_match_center(const ord_match *match)
{
    return match->path.steps[0].node;
}

const ord_node *ord_match_bound(const ord_match *match, size_t slot)
{
    return slot < ORD_PATTERN_SLOTS ? end_of(&match->bound[slot]) : NULL;
}

const ord_node *ord_match_guilty(const ord_match *match)
{
    return match->failed || match->wanted ? end_of(&match->path) : NULL;
}

void ord_match_fail(ord_match *match, size_t slot, const char *wanted, const char *actual)
{
    if (match->wanted)
        return;
    if (ord_match_bound(match, slot))
        copy_path(&match->path, &match->bound[slot]);
    match->wanted = wanted;
    match->actual = actual;
}

static ord_census count_outputs(const ord_node *node, const ord_node_family *family)
{
    ord_census census = {0};
    for (size_t i = 0; i < node->num_outputs; i++) {
        ord_truth fits = ord_node_fits(node->outputs[i].node, family);
        if (fits == ORD_YES && census.count < ORD_LISTED_NODES)
            census.first[census.count] = node->outputs[i].node;
        census.count += fits == ORD_YES;
        census.unsure += fits == ORD_UNKNOWN;
    }
    return census;
}

ord_census ord_take_census(const ord_match *match, const ord_node *node,
                           const ord_node_family *family)
{
    enum { HUB = 32 };
    if (!match->counts || node->num_outputs < HUB)
        return count_outputs(node, family);
    const void *key[] = {node, family};
    void **kept = ord_map_at(match->counts, (ord_span){(const char *)key, sizeof key});
    if (!*kept) {
        *kept = ORD_NEW(match->counts->arena, ord_census, 1);
        *(ord_census *)*kept = count_outputs(node, family);
    }
    return *(ord_census *)*kept;
}

static ord_truth match_at(ord_match *m, const ord_pattern *pattern, const ord_node *node);

static ord_truth fail(ord_match *m, const ord_pattern *pattern)
{
    m->failed = pattern;
    return ORD_NO;
}

/* A failure leaves its step on the path. */
static ord_truth step(ord_match *m, const ord_pattern *pattern, const ord_node *to, ord_move move,
                      size_t index)
{
    ord_path *path = &m->path;
    if (path->length == ORD_COUNT(path->steps))
        return ORD_UNKNOWN;
    path->steps[path->length].node = to;
    path->steps[path->length].move = move;
    path->steps[path->length++].index = index;
    ord_truth result = match_at(m, pattern->parts[0], to);
    path->length -= result != ORD_NO;
    return result;
}

static ord_truth judge_count(ord_match *m, const ord_pattern *pattern, const ord_node *node,
                             const ord_census *census)
{
    bool is_sole = pattern->kind == ORD_PATTERN_AT_SOLE_OUTPUT;
    size_t least = is_sole ? 1 : pattern->least, most = is_sole ? 1 : pattern->most;
    if (census->count > most)
        return fail(m, pattern);
    if (census->count >= least)
        return ORD_YES;
    bool may_be_cured = node->graph->is_partial || census->count + census->unsure >= least;
    return may_be_cured ? ORD_UNKNOWN : fail(m, pattern);
}

static ord_truth match_outputs(ord_match *m, const ord_pattern *pattern, const ord_node *node)
{
    ord_census census = ord_take_census(m, node, pattern->family);
    ord_truth result = judge_count(m, pattern, node, &census);
    return result == ORD_YES && pattern->kind == ORD_PATTERN_AT_SOLE_OUTPUT
               ? step(m, pattern, census.first[0], ORD_TO_OUTPUT, 0)
               : result;
}

static ord_truth match_some_input(ord_match *m, const ord_pattern *pattern, const ord_node *node)
{
    bool is_unknown = false;
    for (size_t i = pattern->index, length = m->path.length; i < node->num_inputs; i++) {
        const ord_node *input = node->inputs[i].node;
        ord_truth result = input ? step(m, pattern, input, ORD_TO_INPUT, i) : ORD_NO;
        m->path.length = length;
        m->failed = NULL;
        if (result == ORD_YES)
            return ORD_YES;
        is_unknown |= result == ORD_UNKNOWN;
    }
    return is_unknown ? ORD_UNKNOWN : fail(m, pattern);
}

static ord_truth match_inputs(ord_match *m, const ord_pattern *pattern, const ord_node *node)
{
    if (node->marks & ORD_MARK_MISSING)
        return ORD_UNKNOWN;
    if (pattern->kind == ORD_PATTERN_AT_SOME_INPUT)
        return match_some_input(m, pattern, node);
    if (pattern->kind == ORD_PATTERN_INPUTS)
        return node->num_inputs >= pattern->least && node->num_inputs <= pattern->most
                   ? ORD_YES
                   : fail(m, pattern);
    const ord_node *input = ord_node_input(node, pattern->index);
    return input ? step(m, pattern, input, ORD_TO_INPUT, pattern->index) : fail(m, pattern);
}

/* What is unknown hides no later failure. */
static ord_truth match_all(ord_match *m, const ord_pattern *pattern, const ord_node *node)
{
    ord_truth result = ORD_YES;
    for (const ord_pattern *const *part = pattern->parts; *part && result != ORD_NO; part++) {
        ord_truth own = match_at(m, *part, node);
        result = own == ORD_YES ? result : own;
    }
    return result;
}

static ord_truth match_at(ord_match *m, const ord_pattern *pattern, const ord_node *node)
{
    const ord_node *bound;
    ord_truth fits;
    switch (pattern->kind) {
    case ORD_PATTERN_BIND:
        if (pattern->index < ORD_PATTERN_SLOTS)
            copy_path(&m->bound[pattern->index], &m->path);
        return ORD_YES;
    case ORD_PATTERN_SAME:
        bound = ord_match_bound(m, pattern->index);
        return !bound ? ORD_UNKNOWN : bound == node ? ORD_YES : fail(m, pattern);
    case ORD_PATTERN_CLASS:
        fits = ord_node_fits(node, pattern->family);
        return fits == ORD_NO ? fail(m, pattern) : fits;
    case ORD_PATTERN_INPUTS:
    case ORD_PATTERN_AT_INPUT:
    case ORD_PATTERN_AT_SOME_INPUT:
        return match_inputs(m, pattern, node);
    case ORD_PATTERN_OUTPUTS:
    case ORD_PATTERN_AT_SOLE_OUTPUT:
        return match_outputs(m, pattern, node);
    case ORD_PATTERN_ALL:
        return match_all(m, pattern, node);
    default:
        return ORD_YES;
    }
}

ord_truth ord_pattern_match(const ord_pattern *pattern, const ord_node *center, ord_match *match)
{
    for (size_t i = 0; i < ORD_PATTERN_SLOTS; i++)
        match->bound[i].length = 0;
    match->failed = NULL;
    match->wanted = match->actual = NULL;
    match->path.length = 1;
    match->path.steps[0].node = center;
    match->path.steps[0].move = ORD_AT_CENTER;
    match->path.steps[0].index = 0;
    return match_at(match, pattern, center);
}

static bool takes_step(const ord_pattern *pattern)
{
    return pattern->kind == ORD_PATTERN_AT_INPUT || pattern->kind == ORD_PATTERN_AT_SOME_INPUT ||
           pattern->kind == ORD_PATTERN_AT_SOLE_OUTPUT;
}

/* To count the outputs of a family is to look at each of them. */
size_t ord_pattern_depth(const ord_pattern *pattern)
{
    size_t deepest = 0;
    for (const ord_pattern *const *part = pattern->parts; part && *part; part++) {
        size_t depth = ord_pattern_depth(*part);
        deepest = ORD_MAX(deepest, depth);
    }
    return deepest +
           (takes_step(pattern) || (pattern->kind == ORD_PATTERN_OUTPUTS && pattern->family));
}

static const char *fault_within(const ord_pattern *pattern, unsigned *bound, size_t nesting)
{
    enum { DEEPEST_NESTING = 8 * ORD_MAX_PATTERN_DEPTH };
    if (!pattern)
        return "none";
    if (nesting > DEEPEST_NESTING)
        return "one that is nested too deeply, or holds itself";
    bool has_slot = pattern->kind == ORD_PATTERN_BIND || pattern->kind == ORD_PATTERN_SAME;
    if (has_slot && pattern->index >= ORD_PATTERN_SLOTS)
        return "one with a slot past 7";
    *bound |= pattern->kind == ORD_PATTERN_BIND ? 1U << pattern->index : 0;
    if (has_slot && !(*bound >> pattern->index & 1))
        return "one with ORD_SAME before the ORD_BIND of its slot";
    if (pattern->family && !pattern->family->name)
        return "one with a family that has no name";
    if ((takes_step(pattern) || pattern->kind == ORD_PATTERN_ALL) &&
        (!pattern->parts || !pattern->parts[0]))
        return "one that lacks a part";
    const char *fault = NULL;
    for (const ord_pattern *const *part = pattern->parts; part && *part && !fault; part++)
        fault = fault_within(*part, bound, nesting + 1);
    return fault;
}

const char *ord_pattern_fault(const ord_pattern *pattern)
{
    const char *fault = fault_within(pattern, &(unsigned){0}, 0);
    return fault || ord_pattern_depth(pattern) <= ORD_MAX_PATTERN_DEPTH
               ? fault
               : "one with a chain of more than 15 steps";
}

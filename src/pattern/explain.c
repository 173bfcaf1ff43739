/* Putting a failed match into words. Matching itself makes no text, so a rewrite pays for none. */
#include "pattern/match.h"

static const char *list_nodes(ord_arena *arena, size_t count, const ord_node *const *first)
{
    ord_buffer text = {.arena = arena};
    ord_buffer_unsigned(&text, count);
    for (size_t i = 0; i < ORD_MIN(count, ORD_LISTED_NODES); i++)
        ord_buffer_format(&text, "%s%s", i ? ", " : ": ",
                          first[i] ? ord_node_label(arena, first[i]) : "null");
    if (count > ORD_LISTED_NODES)
        ord_buffer_format(&text, " and %zu more", count - ORD_LISTED_NODES);
    return ord_buffer_text(&text);
}

const char *ord_census_text(ord_arena *arena, const ord_census *census)
{
    return list_nodes(arena, census->count, census->first);
}

const char *ord_inputs_text(ord_arena *arena, const ord_node *node)
{
    const ord_node *first[ORD_LISTED_NODES];
    for (size_t i = 0; i < ORD_LISTED_NODES; i++)
        first[i] = ord_node_input(node, i);
    return list_nodes(arena, node->num_inputs, first);
}

static const char *amount(ord_arena *arena, size_t least, size_t most, const ord_node_family *of,
                          const char *noun)
{
    const char *bounds = least == most      ? ord_format(arena, "%zu", least)
                         : most == SIZE_MAX ? ord_format(arena, "at least %zu", least)
                         : !least           ? ord_format(arena, "at most %zu", most)
                                            : ord_format(arena, "%zu to %zu", least, most);
    return ord_format(arena, "%s %s%s%s%s", bounds, of ? of->name : "", of ? " " : "", noun,
                      (most == SIZE_MAX ? least : most) == 1 ? "" : "s");
}

static void explain_pattern(ord_arena *arena, const ord_match *match, ord_failed_match *failure)
{
    const ord_pattern *p = match->failed;
    const ord_node *guilty = ord_match_guilty(match);
    bool is_sole = p->kind == ORD_PATTERN_AT_SOLE_OUTPUT;
    ord_census census;
    switch (p->kind) {
    case ORD_PATTERN_SAME:
    case ORD_PATTERN_CLASS:
        failure->wanted = p->kind == ORD_PATTERN_CLASS
                              ? p->family->name
                              : ord_format(arena, "node %s",
                                           ord_node_label(arena, ord_match_bound(match, p->index)));
        failure->actual = ord_format(arena, "node %s", ord_node_label(arena, guilty));
        break;
    case ORD_PATTERN_INPUTS:
        failure->wanted = amount(arena, p->least, p->most, NULL, "input");
        failure->actual = ord_inputs_text(arena, guilty);
        break;
    case ORD_PATTERN_AT_INPUT:
        failure->wanted = ord_format(arena, "a node at input %zu", p->index);
        failure->actual = p->index < guilty->num_inputs ? "null" : "no such input";
        break;
    case ORD_PATTERN_AT_SOME_INPUT:
        failure->wanted = ord_format(arena, "a matching node at input %zu or later", p->index);
        failure->actual = ord_format(arena, "none among %s", ord_inputs_text(arena, guilty));
        break;
    default:
        census = ord_take_census(match, guilty, p->family);
        failure->wanted =
            amount(arena, is_sole ? 1 : p->least, is_sole ? 1 : p->most, p->family, "output");
        failure->actual = ord_census_text(arena, &census);
    }
}

ord_failed_match ord_match_explain(ord_arena *arena, const ord_match *match)
{
    const ord_path *path = &match->path;
    ord_path_step *steps = ORD_NEW(arena, ord_path_step, path->length);
    for (size_t i = 0; i < path->length; i++)
        steps[i] = (ord_path_step){path->steps[i].move, path->steps[i].index,
                                   ord_node_label(arena, path->steps[i].node),
                                   path->steps[i].node->op->at};
    ord_failed_match failure = {match->wanted, match->actual, steps, path->length};
    if (!match->wanted)
        explain_pattern(arena, match, &failure);
    return failure;
}

void ord_path_append(ord_buffer *out, const ord_path_step *path, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const ord_path_step *step = &path[i];
        if (step->move == ORD_TO_INPUT)
            ord_buffer_format(out, "    input %-2zu %s\n", step->index, step->node);
        else
            ord_buffer_format(out, "    %s   %s\n",
                              step->move == ORD_AT_CENTER ? "center" : "output", step->node);
    }
}

static void print_failure(void *data)
{
    const ord_match *match = ((void **)data)[0];
    ord_buffer *text = ((void **)data)[1];
    ord_failed_match failure = ord_match_explain(text->arena, match);
    ord_buffer_format(text, "wanted %s, got %s\n", failure.wanted, failure.actual);
    ord_path_append(text, failure.path, failure.length);
}

ord_status ord_match_print(const ord_match *match, ord_write_fn *write, void *user)
{
    if (!ord_match_guilty(match))
        return ORD_OK;
    ord_arena scratch = {0};
    ord_buffer text = {.arena = &scratch};
    ord_status status = ord_try((ord_arena *[]){&scratch, NULL, NULL}, print_failure,
                                (void *[]){(void *)match, &text});
    if (status == ORD_OK)
        write(user, text.items, text.count);
    ord_arena_release(&scratch);
    return status;
}

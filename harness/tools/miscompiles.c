/* Running a module before and after a tool's passes, and finding the pass that changed it. */
#include "tools/miscompiles.h"
#include "ir/walk.h"
#include "oracles/behaviour.h"
#include "system/fatal.h"
#include "targets/dialects.h"
#include "tools/drivers.h"

#include <stdlib.h>

/* A run of the tool costs as much as thousands of the interpreter. */
enum { TRIALS = 32 };

typedef struct candidate {
    ord_trial *trial;
    ord_span text; /* In generic syntax. */
    ord_behaviour behaviour;
} candidate;

typedef struct judging {
    ord_asking asking;
    ord_context *context;
    ord_tally *tally;
} judging;

bool ord_tool_compiles(const ord_tool *tool)
{
    return tool && tool->facts.has_passes && tool->facts.prints_generic;
}

/* NULL unless it verifies. */
static ord_module *read_module(const ord_context *context, ord_span text, bool *is_custom)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_status status =
        ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module);
    if (is_custom)
        *is_custom = status == ORD_CUSTOM_SYNTAX;
    if (module && ord_module_verify(module, 0, report) != ORD_OK) {
        ord_module_destroy(module);
        module = NULL;
    }
    ord_report_destroy(report);
    return module;
}

static ord_behaviour record(const ord_context *context, ord_arena *arena, ord_span text,
                            bool *is_custom)
{
    ord_module *module = read_module(context, text, is_custom);
    ord_behaviour behaviour = {0};
    if (module)
        behaviour = ord_behaviour_record(
            arena, module, (ord_behaviour_options){.trials = TRIALS, .is_foreign = true});
    ord_module_destroy(module);
    return behaviour;
}

bool ord_is_comparable(const ord_context *context, ord_span text)
{
    ord_arena arena = ord_fatal_arena();
    bool has_finished = record(context, &arena, text, NULL).counts.finished;
    ord_arena_release(&arena);
    return has_finished;
}

static ord_difference compare(const judging *j, const candidate *c, ord_span output)
{
    ord_module *module = read_module(j->context, output, NULL);
    ord_difference difference = {.inconclusive = c->behaviour.counts.finished};
    if (module)
        difference = ord_behaviour_compare(j->asking.arena, &c->behaviour, module);
    ord_module_destroy(module);
    return difference;
}

/* Those that every program has, or that come with another, would tell no two causes apart. */
static bool is_telling(const ord_op *op)
{
    return !ord_op_flagged(op, ORD_IS_SYMBOL) && !ord_op_is(op, "arith.constant") &&
           (!ord_op_flagged(op, ORD_IS_TERMINATOR) || op->num_successors > 1) &&
           !strpbrk(op->name->text, " \n\r");
}

static const char *list_ops(const judging *j, ord_span text)
{
    ord_arena *arena = j->asking.arena;
    ord_module *module = read_module(j->context, text, NULL);
    ORD_VEC(const char *) names = {0};
    ORD_EACH_NESTED (op, module->root)
        if (is_telling(op))
            ORD_PUSH(arena, names, ord_excerpt(arena, ord_term_span(op->name)));
    ord_module_destroy(module);
    if (!names.count)
        return "arith.constant";
    ord_sort_words(names.items, names.count);
    ord_buffer list = {.arena = arena};
    for (size_t i = 0; i < names.count; i++)
        if (!i || strcmp(names.items[i], names.items[i - 1]) != 0)
            ord_buffer_format(&list, "%s%s", i ? " " : "", names.items[i]);
    return ord_buffer_text(&list);
}

bool ord_has_ops_of(ord_span text, const ord_verdict *miscompile)
{
    const char *at = strstr(miscompile->signature, ORD_BEFORE_OPS);
    for (at = at ? at + strlen(ORD_BEFORE_OPS) : ""; *at; at += strspn(at, " ")) {
        char name[sizeof miscompile->signature + 1] = "\"";
        size_t length = strcspn(at, " ");
        memcpy(name + 1, at, length);
        if (!ord_span_find(text, name))
            return false;
        at += length;
    }
    return true;
}

bool ord_failure_persists(const ord_tool *tool, const ord_verdict *was, const ord_verdict *is)
{
    return ord_verdict_id(was) == ord_verdict_id(is) ||
           (tool && was->kind == ORD_MISCOMPILE && is->kind == ORD_MISCOMPILE);
}

/* The first pass after which it differs. Finding out takes a run for each, so a batch does not. */
static const char *blame(const judging *j, const candidate *c, ord_difference *difference,
                         ord_span *output)
{
    const ord_asking *a = &j->asking;
    ord_stages stages = ord_stages_of(a->arena, a->tool->command);
    if (!stages.count || (stages.count > 1 && (!a->manner->is_alone || a->manner->is_plain)))
        return "its passes";
    for (size_t i = 0; i + 1 < stages.count; i++) {
        ord_tool shorter = *a->tool;
        shorter.command = stages.items[i].command;
        ord_asking asking = {&shorter, a->manner, a->arena};
        ord_query query = {c->trial->text, .ask = ORD_ASK_GENERIC};
        ord_command_ask_alone(&asking, ord_command_line(&asking, query.ask, ""), &query);
        ord_difference found =
            query.reply == ORD_ACCEPTED ? compare(j, c, query.printed) : (ord_difference){0};
        if (found.kind) {
            *difference = found;
            *output = query.printed;
            return stages.items[i].pass;
        }
    }
    return stages.items[stages.count - 1].pass;
}

static void judge(const judging *j, const candidate *c, ord_span output)
{
    ord_difference difference = compare(j, c, output);
    j->tally->compared += difference.compared - (difference.kind != NULL);
    j->tally->inconclusive += difference.inconclusive;
    if (!difference.kind)
        return;
    ord_arena *arena = j->asking.arena;
    const char *pass = blame(j, c, &difference, &output);
    ord_find(&c->trial->result.verdict, ORD_MISCOMPILE,
             ord_format(arena, "%s" ORD_BEFORE_OPS "%s", pass, list_ops(j, c->text)),
             "after %s, %s", pass, difference.sentence);
    c->trial->log = output;
}

/* The tool itself reads custom syntax, when it runs without its passes. */
static ord_span in_generic_syntax(const judging *j, ord_span text)
{
    ord_tool *bare = j->asking.tool->bare;
    ord_manner manner = *j->asking.manner;
    manner.is_plain = false;
    ord_query query = {text, .ask = ORD_ASK_GENERIC};
    if (bare && manner.is_alone)
        ord_tool_ask(bare, &manner, j->asking.arena, &query, 1);
    return query.reply == ORD_ACCEPTED ? query.printed : ord_span_of("");
}

static candidate take(const judging *j, ord_trial *trial)
{
    bool is_custom;
    candidate c = {trial, trial->text,
                   record(j->context, j->asking.arena, trial->text, &is_custom)};
    if (is_custom) {
        c.text = in_generic_syntax(j, trial->text);
        c.behaviour = record(j->context, j->asking.arena, c.text, NULL);
    }
    j->tally->inconclusive += c.behaviour.counts.trapped + c.behaviour.counts.inconclusive;
    return c;
}

void ord_judge_miscompiles(ord_tool *tool, const ord_manner *manner, ord_arena *arena,
                           ord_trial *trials, size_t count, bool is_printed, ord_tally *tally)
{
    if (!ord_tool_compiles(tool))
        return;
    judging j = {{tool, manner, arena}, ord_supervisor_context(tool->name), tally};
    ORD_VEC(candidate) candidates = {0};
    ORD_VEC(ord_query) queries = {0};
    for (size_t i = 0; i < count; i++) {
        if (!trials[i].result.is_valid || trials[i].result.verdict.kind)
            continue;
        candidate c = take(&j, &trials[i]);
        if (c.behaviour.counts.finished && is_printed) {
            judge(&j, &c, trials[i].printed);
        } else if (c.behaviour.counts.finished) {
            ORD_PUSH(arena, candidates, c);
            ORD_PUSH(arena, queries, (ord_query){trials[i].text, .ask = ORD_ASK_GENERIC});
        }
    }
    ord_manner unfiltered = *manner;
    unfiltered.expects_valid = true;
    ord_tool_ask(tool, &unfiltered, arena, queries.items, queries.count);
    for (size_t i = 0; i < queries.count; i++)
        if (queries.items[i].reply == ORD_ACCEPTED)
            judge(&j, &candidates.items[i], queries.items[i].printed);
    ord_context_destroy(j.context);
}

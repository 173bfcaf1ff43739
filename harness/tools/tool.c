/* Opening a real verifier, and handing its queries to the right driver. */
#include "input/convert.h"
#include "input/messages.h"
#include "system/fatal.h"
#include "tools/drivers.h"

#include <stdlib.h>

static void overwrite_each(ord_span text, const char *part, size_t offset, char with)
{
    for (const char *at; (at = ord_span_find(text, part)); text = ord_span_from(text, at + 1))
        ((char *)at)[offset] = with;
}

void ord_append_defused(ord_buffer *out, ord_span text)
{
    size_t start = out->count;
    ord_buffer_add(out, text.text, text.length);
    if (!ord_span_find(text, "//") || ord_is_bytecode(text))
        return;
    for (ord_span rest = {out->items + start, text.length}; rest.length;) {
        ord_span line = ord_span_line(&rest);
        const char *comment = ord_span_find(line, "//");
        if (!comment)
            continue;
        overwrite_each(ord_span_from(line, comment), "expected-", strlen("expected"), '_');
        overwrite_each(ord_span_from(line, comment), "// ---", strlen("// "), '=');
    }
}

void ord_reply_with_verdict(ord_query *query, bool is_accepted, ord_span log)
{
    ord_message error = {.text = ord_span_of("")};
    query->reply = is_accepted ? ORD_ACCEPTED : ORD_REJECTED;
    query->log = log;
    if (!is_accepted && !ord_next_error(&log, &error)) {
        ord_span all = ord_span_trim(query->log);
        error = (ord_message){.text = all.length ? ord_span_line(&all) : ord_span_of("")};
    }
    query->error = error.text;
    query->error_line = error.input_line;
    query->error_column = error.at.column;
    query->is_syntax_error = error.is_of_syntax;
}

void ord_reply_with_death(ord_query *query, ord_arena *arena, const ord_death *death)
{
    ord_verdict *verdict = ORD_NEW(arena, ord_verdict, 1);
    *verdict = ord_judge_death(death);
    query->reply = ORD_DIED;
    query->verdict = verdict;
    query->log = death->log;
}

ord_tool *ord_tool_open(ord_arena *arena, const char *name, ord_limits limits)
{
    ord_tool *tool = ORD_NEW(arena, ord_tool, 1);
    tool->name = name;
    if (strcmp(name, ORD_MLIR_TARGET) == 0) {
        ord_worker_open(tool, arena);
        ord_query empty = {.text = ord_span_of("")};
        ord_tool_ask(tool, &(ord_manner){.limits = limits}, arena, &empty, 1);
        if (empty.reply == ORD_DIED)
            ord_die("the target fails on an empty module: %s; raise --memory or --timeout",
                    empty.verdict->detail);
        ord_compare_dialects(tool, arena, limits);
        return tool;
    }
    if (strstr(name, "-mlir-very-unsafe-disable-verifier-on-parsing"))
        ord_die("the target's verifier is switched off, so its crashes would be no bugs; take out "
                "--mlir-very-unsafe-disable-verifier-on-parsing");
    /* Without a stack, one of UBSan's reports looks much like another. */
    setenv("UBSAN_OPTIONS", "print_stacktrace=1", 0);
    const char *command = ord_span_copy(arena, ord_span_trim(ord_span_of(name))).text;
    tool->command = ord_without_lit_flags(arena, command);
    if (tool->command != command)
        ord_complain("the flags for lit tests are left out: the target is `%s`", tool->command);
    ord_probe(tool, arena, limits);
    return tool;
}

/* Most mutants never reach a pass, and without the passes they can be packed. */
static void ask_past_filter(const ord_asking *a, ord_query *queries, size_t count)
{
    ord_query *filtered = ord_arena_copy(a->arena, queries, count, sizeof *queries);
    for (size_t i = 0; i < count; i++)
        filtered[i].ask = ORD_ASK_VERDICT;
    ord_tool *bare = a->tool->bare;
    bare->seconds_on_deaths = 0;
    ord_tool_ask(bare, a->manner, a->arena, filtered, count);
    a->tool->seconds_on_deaths += bare->seconds_on_deaths;
    for (size_t i = 0; i < count; i++)
        if (filtered[i].reply != ORD_ACCEPTED)
            queries[i] = filtered[i];
    ord_command_ask(a, queries, count);
}

static void ask_plainly(const ord_asking *a, ord_query *queries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ord_command_ask_alone(a,
                              ord_format(a->arena, "%s%s", a->tool->plain,
                                         queries[i].ask == ORD_ASK_GENERIC ? ORD_GENERIC_FLAG : ""),
                              &queries[i]);
}

void ord_tool_ask(ord_tool *tool, const ord_manner *manner, ord_arena *arena, ord_query *queries,
                  size_t count)
{
    ord_asking a = {tool, manner, arena};
    tool->stray = NULL;
    if (manner->is_plain)
        ask_plainly(&a, queries, count);
    else if (!tool->command)
        ord_worker_ask(tool, manner, arena, queries, count);
    else if (tool->bare && tool->bare->facts.packs && !manner->is_alone && !manner->expects_valid &&
             count > 1)
        ask_past_filter(&a, queries, count);
    else
        ord_command_ask(&a, queries, count);
}

double ord_tool_patience(const ord_tool *tool, size_t bytes)
{
    enum { BYTES_PER_SECOND = 1000000 };
    return tool->patience + (double)bytes / BYTES_PER_SECOND;
}

const char *ord_tool_converter(const ord_tool *tool)
{
    if (tool->facts.has_passes)
        return tool->bare ? ord_tool_converter(tool->bare) : NULL;
    return tool->has_plain && tool->facts.prints_generic ? tool->plain : NULL;
}

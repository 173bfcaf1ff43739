/* One run of an external tool. */
#include "system/fatal.h"
#include "tools/drivers.h"

/* A symbolizer can take this long over a large program with debug information. */
enum { SECONDS_FOR_SYMBOLS = 30, LEAST_OUTPUT_CAP = 64 << 20 };

const char *ord_command_line(const ord_asking *a, ord_ask ask, const char *flags)
{
    const ord_tool_facts *facts = &a->tool->facts;
    return ord_format(
        a->arena, "%s%s%s%s%s%s", a->tool->command, facts->needs_stdout_flag ? ORD_STDOUT_FLAG : "",
        facts->allows_unregistered ? ORD_UNREGISTERED_FLAG : "",
        facts->disables_threads ? ORD_ONE_THREAD_FLAG : "",
        ask == ORD_ASK_GENERIC && facts->prints_generic ? ORD_GENERIC_FLAG : "", flags);
}

static ord_shell_result run(const ord_asking *a, const char *line, ord_span input, double extra,
                            bool wants_symbols, ord_death *death)
{
    ord_limits limits = a->manner->limits;
    if (a->manner->is_hasty)
        limits.seconds = ORD_MIN(limits.seconds, ord_tool_patience(a->tool, input.length));
    limits.seconds += extra;
    bool needs_no_stack = a->manner->is_plain && !wants_symbols;
    ord_shell_result result = ord_run_shell(
        a->arena,
        &(ord_shell_run){.command = line,
                         .input = input,
                         .limits = limits,
                         .most_output = LEAST_OUTPUT_CAP + 16 * input.length,
                         .seconds_to_die = wants_symbols ? SECONDS_FOR_SYMBOLS : !needs_no_stack,
                         .variable = wants_symbols ? NULL : ORD_NO_SYMBOLS,
                         .watch = a->manner->watch,
                         .needs_no_stack = needs_no_stack,
                         .watches_input = !a->tool->facts.reads_input});
    *death = (ord_death){result.ending, limits, result.err, .input = input};
    if (ord_cannot_start(result.ending) && a->tool->has_plain &&
        !ord_span_is(input, ORD_EMPTY_MODULE))
        ord_tool_check(a->tool, a->manner->limits);
    if (result.left_children && !a->tool->has_told_of_children) {
        ord_complain("the target leaves processes behind; they are ended after each run");
        a->tool->has_told_of_children = true;
    }
    return result;
}

ord_shell_result ord_command_run(const ord_asking *a, const char *line, ord_span input,
                                 double extra, ord_death *death)
{
    return run(a, line, input, extra, false, death);
}

void ord_command_ask_alone(const ord_asking *a, const char *line, ord_query *query)
{
    bool wants_symbols = !a->manner->spares_symbols;
    ord_buffer input = {.arena = a->arena};
    ord_append_defused(&input, query->text);
    ord_death death;
    ord_shell_result result = run(a, line, ord_buffer_span(&input), 0, wants_symbols, &death);
    if (result.ending.overrun == ORD_CALLED_OFF)
        return;
    if (ord_has_died(&death)) {
        ord_reply_with_death(query, a->arena, &death);
        a->tool->seconds_on_deaths += result.seconds;
        return;
    }
    ord_reply_with_verdict(query, !result.ending.exit_code, result.err);
    query->printed = result.out;
}

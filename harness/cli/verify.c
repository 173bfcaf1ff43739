/* `ordeal verify`. */
#include "cli/options.h"
#include "input/expectations.h"
#include "output/json.h"
#include "output/phases.h"
#include "output/text.h"

#include <inttypes.h>

typedef struct totals {
    const ord_options *options;
    uint64_t modules, refused, errors, skips, undefined_ops;
    ord_phases phases;
    bool wants_text, wants_cases;
    ord_cases cases;
} totals;

/* `excuse` is why it was not verified, or NULL. */
static void add_cases(totals *t, const ord_input *input, const char *excuse)
{
    ord_arena *arena = t->options->arena;
    const char *path = ORD_JOIN(arena, input->file->path);
    ord_case module = {.suite = path,
                       .name = ord_format(arena, "module %zu", input->index),
                       .result = excuse ? ORD_CASE_SKIPPED : ORD_CASE_PASSED,
                       .message = excuse,
                       .path = path,
                       .line = input->source.first_line};
    if (ord_report_num_diagnostics(input->report))
        ord_add_diagnostic_cases(arena, &t->cases, module, input);
    else
        ORD_PUSH(arena, t->cases, module);
}

static ord_exit verify_one(void *user, const ord_input *input)
{
    totals *t = user;
    const ord_options *options = t->options;
    ord_arena arena = ord_fatal_arena();
    ord_trace events = {.arena = &arena}, *trace = options->trace ? &events : NULL;
    ord_status status = input->status;
    if (input->module)
        status = ord_module_verify_traced(input->module, options->strict ? ORD_VERIFY_STRICT : 0,
                                          input->report, trace);
    if (status == ORD_NO_MEMORY)
        ord_complain("%s: out of memory", input->file->path);
    if (options->verify_diagnostics && ord_exit_for(status) != ORD_EXIT_TROUBLE) {
        ord_match_expectations(input->source, input->report);
        status = ord_report_num_diagnostics(input->report) ? ORD_INVALID : ORD_OK;
    }

    t->skips += ord_report_num_skips(input->report);
    uint64_t num_skipped = t->phases.num_skipped;
    ord_note_phase(&t->phases, input, t->wants_text ? stdout : NULL);
    if (t->wants_cases) {
        add_cases(t, input,
                  status == ORD_NO_MEMORY               ? "out of memory"
                  : t->phases.num_skipped > num_skipped ? "a graph has machine nodes"
                                                        : NULL);
    } else if (ord_wants_json(options)) {
        ord_json_print_line(ord_json_verdict(input, status == ORD_OK, trace));
    } else {
        ord_show_trace(stdout, input, &events);
        ord_show_report(stdout, input);
    }
    t->modules++;
    t->refused += status != ORD_OK;
    t->errors += ord_report_num_diagnostics(input->report);
    t->undefined_ops += ord_report_num_undefined_ops(input->report);
    ord_arena_release(&arena);
    return ord_exit_for(status);
}

static void summarise(FILE *out, const totals *t)
{
    ord_arena *arena = t->options->arena;
    uint64_t skipped = t->phases.num_skipped;
    ord_show_phases(out, &t->phases);
    fprintf(out, "%s: ", ord_plural(arena, t->modules, "module"));
    if (t->refused)
        fprintf(out, "%" PRIu64 " failed, with %s and %s", t->refused,
                ord_plural(arena, t->errors, "error"),
                ord_plural(arena, t->skips, "skipped check"));
    else
        fputs(t->options->verify_diagnostics ? "all as expected"
              : skipped                      ? "none failed"
                                             : "all valid",
              out);
    if (skipped)
        fprintf(out, "; %s of machine nodes skipped", ord_plural(arena, skipped, "graph"));
    if (t->phases.num_partial)
        fprintf(out, "; %s", ord_plural(arena, t->phases.num_partial, "partial graph"));
    if (t->undefined_ops)
        fprintf(out, "; %s with no definition", ord_plural(arena, t->undefined_ops, "op"));
    fputc('\n', out);
}

static ord_exit run(const ord_options *options)
{
    totals t = {.options = options, .phases.arena = options->arena};
    t.wants_text = strcmp(options->format, "text") == 0;
    t.wants_cases = !t.wants_text && !ord_wants_json(options);
    if (t.wants_cases && options->trace)
        ord_usage_error(&ord_verify_command, "--trace goes with --format text or json");
    ord_exit result = ord_load_inputs(
        options, (ord_loader){.for_diagnostics = true, .visit = verify_one, .user = &t});
    if (t.wants_cases)
        ord_show_cases(options->arena, t.cases, options->format);
    if (t.modules)
        summarise(t.wants_text ? stdout : stderr, &t);
    return result;
}

const ord_command ord_verify_command = {
    .name = "verify",
    .arguments = "PATH...",
    .summary = "Report every violation in each module",
    .example = "test/ --format json",
    .options = " trace strict verify-diagnostics format ",
    .formats = "text, json, sarif or junit",
    .run = run,
};

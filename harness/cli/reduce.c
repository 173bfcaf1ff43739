/* `ordeal reduce`. */
#include "cli/options.h"
#include "input/messages.h"
#include "output/text.h"
#include "system/interrupt.h"
#include "targets/dialects.h"
#include "targets/inputs.h"
#include "tools/miscompiles.h"
#include "triage/record.h"
#include "triage/violation.h"

/* Runs the target on the modules of the file that --index lets through. */
static ord_inputs run_file(const ord_options *options, const ord_sandbox *sandbox)
{
    ord_arena *arena = options->arena;
    ord_inputs inputs = {arena, ord_sandbox_converter(sandbox, arena, options->convert_with),
                         .is_verbatim = sandbox->tool};
    const char *path = options->paths.items[0];
    if (options->paths.count > 1 || (strcmp(path, "-") != 0 && ord_is_folder(path)))
        ord_usage_error(&ord_reduce_command, "name one file; `ordeal triage` takes many");
    ord_inputs_read(&inputs, options->paths);
    size_t kept = 0;
    for (size_t i = 0; i < inputs.trials.count; i++)
        if (ord_is_chosen(options, inputs.origins.items[i].index)) {
            inputs.trials.items[kept] = inputs.trials.items[i];
            inputs.origins.items[kept++] = inputs.origins.items[i];
        }
    inputs.trials.count = inputs.origins.count = kept;
    if (!kept && options->index != ORD_EVERY_INDEX && !inputs.had_trouble)
        ord_die("reduce: %s has nothing to check at that --index; modules count from 0, and graphs "
                "of machine nodes are skipped",
                path);
    ord_inputs_run(&inputs, sandbox);
    return inputs;
}

/* The first module on which the target dies, or else has another finding; or NULL. */
static const ord_trial *first_finding(const ord_inputs *inputs)
{
    const ord_trial *first = NULL;
    for (size_t i = inputs->trials.count; i-- > 0;) {
        const ord_trial *trial = &inputs->trials.items[i];
        ord_finding_kind kind = trial->result.verdict.kind;
        if (kind && (!first || ord_is_death(kind) || !ord_is_death(first->result.verdict.kind)))
            first = trial;
    }
    return first;
}

/* One after IGVN counts for more than any before it. */
static ord_violation first_violation(const ord_inputs *inputs, const ord_context *context)
{
    ord_violation first = {0};
    for (size_t i = 0; i < inputs->trials.count && (!first.message || first.is_before_igvn); i++) {
        ord_violation next =
            ord_find_violation(context, inputs->arena, inputs->trials.items[i].text);
        if (next.message && (!first.message || !next.is_before_igvn))
            first = next;
    }
    return first;
}

/* If so, the verdict becomes that of the text. */
static bool still_fails(const ord_sandbox *sandbox, ord_arena *arena, ord_span text,
                        ord_verdict *verdict)
{
    ord_trial trial = ord_sandbox_try(sandbox, arena, text);
    if (!ord_failure_persists(sandbox->tool, verdict, &trial.result.verdict))
        return false;
    *verdict = trial.result.verdict;
    return ord_fails_plainly(sandbox, text, verdict->kind);
}

typedef struct progress {
    const ord_reducing *reducing;
    double shown;
} progress;

static bool show_and_go_on(void *user)
{
    enum { SECONDS_BETWEEN_LINES = 10 };
    progress *p = user;
    if (ord_seconds() - p->shown > SECONDS_BETWEEN_LINES) {
        ord_complain("%zu runs so far; Ctrl-C writes the smallest yet", p->reducing->attempts);
        p->shown = ord_seconds();
    }
    return !ord_is_interrupted();
}

static ord_span reduce_finding(ord_reducing *reducing, ord_arena *arena, const ord_trial *trial,
                               ord_verdict *verdict)
{
    *verdict = trial->result.verdict;
    ord_complain("reducing %s: %s", ord_finding_name(verdict->kind), verdict->signature);
    ord_span text = ord_reduce_trial(reducing, arena, trial);
    if (!ord_span_equal(text, trial->text) &&
        !still_fails(reducing->sandbox, arena, text, verdict)) {
        ord_complain("the result does not fail each time; starting again with more care");
        reducing->is_careful = true;
        text = ord_reduce_trial(reducing, arena, trial);
        if (verdict->kind == ORD_MISCOMPILE)
            still_fails(reducing->sandbox, arena, text, verdict);
    }
    return text;
}

static void deliver(const ord_options *options, const ord_reducing *reducing, ord_span original,
                    ord_span repro)
{
    ord_arena *arena = options->arena;
    if (options->out && strcmp(options->out, "-") != 0)
        ord_write_file(options->out, repro);
    else
        fwrite(repro.text, 1, repro.length, stdout);
    ord_complain("from %s to %u, in %s%s", ord_plural(arena, ord_count_lines(original), "line"),
                 (unsigned)ord_count_lines(ord_read_record(repro).body),
                 ord_plural(arena, reducing->attempts, "run"),
                 reducing->is_finished ? "" : "; it was stopped early");
}

static ord_exit run(const ord_options *options)
{
    ord_arena *arena = options->arena;
    const char *target = options->targets.items[0], *path = options->paths.items[0];
    ord_sandbox sandbox =
        ord_sandbox_open(arena, target, (ord_limits){options->timeout, options->memory});
    sandbox.manner.is_alone = true;
    ord_inputs inputs = run_file(options, &sandbox);
    const ord_trial *trial = first_finding(&inputs);

    ord_context *context = ord_supervisor_context(target);
    ord_violation violation =
        trial || sandbox.tool ? (ord_violation){0} : first_violation(&inputs, context);
    if (!trial && !violation.message && inputs.had_trouble)
        ord_die("reduce: %s could not be tried", path);
    if (!trial && !violation.message && !sandbox.tool && inputs.origins.count &&
        inputs.origins.items->is_dumped)
        ord_die("reduce: no graph of %s breaks an invariant, so there is nothing to keep", path);
    if (!trial && !violation.message)
        ord_die("reduce: the target %s does not fail on %s, so there is nothing to keep%s", target,
                path, sandbox.tool ? "" : "; name the tool that does with --target");

    ord_reducing reducing = {&sandbox, context, .seconds = options->time};
    reducing.watch = (ord_watch){show_and_go_on, &(progress){&reducing, ord_seconds()}};
    ord_catch_interrupts();
    if (trial) {
        sandbox.wanted = trial->result.verdict.kind;
        ord_verdict verdict;
        ord_span text = reduce_finding(&reducing, arena, trial, &verdict);
        deliver(options, &reducing, trial->text, ord_with_record(arena, &sandbox, &verdict, text));
    } else {
        ord_complain("reducing %s", violation.message);
        deliver(options, &reducing, violation.text,
                ord_reduce_violation(&reducing, arena, &violation));
    }
    ord_context_destroy(context);
    ord_sandbox_close(&sandbox);
    return ORD_EXIT_CLEAN;
}

const ord_command ord_reduce_command = {
    .name = "reduce",
    .arguments = "FILE",
    .summary = "Make a failing input small, even if it is invalid or does not parse",
    .example = "crash.mlir --target build/bin/my-opt -o small.mlir",
    .options = " out index target time timeout memory ",
    .run = run,
};

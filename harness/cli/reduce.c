/* `ordeal reduce`. */
#include "cli/options.h"
#include "input/messages.h"
#include "output/text.h"
#include "system/interrupt.h"
#include "targets/dialects.h"
#include "targets/inputs.h"
#include "triage/record.h"
#include "triage/reduction.h"

/* The file's first module that fails. */
static ord_trial find_failure(const ord_options *options, const ord_sandbox *sandbox)
{
    ord_arena *arena = options->arena;
    ord_inputs inputs = {arena, ord_sandbox_converter(sandbox, arena, options->convert_with),
                         .is_verbatim = sandbox->tool};
    const char *path = options->paths.items[0];
    if (options->paths.count > 1 || (strcmp(path, "-") != 0 && ord_is_folder(path)))
        ord_usage_error(&ord_reduce_command, "name one file; `ordeal triage` takes many");
    ord_inputs_read(&inputs, options->paths);
    ord_inputs_run(&inputs, sandbox);
    const ord_trial *first = NULL;
    for (size_t i = inputs.trials.count; i-- > 0;) {
        const ord_trial *trial = &inputs.trials.items[i];
        ord_finding_kind kind = trial->result.verdict.kind;
        if (kind && (!first || ord_is_death(kind) || !ord_is_death(first->result.verdict.kind)))
            first = trial;
    }
    if (first)
        return *first;
    if (inputs.had_trouble)
        ord_die("reduce: %s could not be tried", path);
    ord_die("reduce: the target %s does not fail on %s, so there is nothing to keep%s",
            options->targets.items[0], path,
            sandbox->tool ? "" : "; name the tool that does with --target");
}

static bool still_fails(const ord_sandbox *sandbox, ord_arena *arena, ord_span text,
                        const ord_verdict *verdict)
{
    ord_trial trial = ord_sandbox_try(sandbox, arena, text);
    return ord_verdict_id(&trial.result.verdict) == ord_verdict_id(verdict) &&
           ord_fails_plainly(sandbox, text, verdict->kind);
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

static ord_exit run(const ord_options *options)
{
    ord_arena *arena = options->arena;
    ord_sandbox sandbox = ord_sandbox_open(arena, options->targets.items[0],
                                           (ord_limits){options->timeout, options->memory});
    sandbox.manner.is_alone = true;
    ord_trial trial = find_failure(options, &sandbox);
    const ord_verdict *verdict = &trial.result.verdict;
    ord_complain("reducing %s: %s", ord_finding_name(verdict->kind), verdict->signature);
    sandbox.wanted = verdict->kind;

    ord_context *context = ord_supervisor_context(options->targets.items[0]);
    ord_reducing reducing = {&sandbox, context, .seconds = options->time};
    reducing.watch = (ord_watch){show_and_go_on, &(progress){&reducing, ord_seconds()}};
    ord_catch_interrupts();
    ord_span text = ord_reduce_trial(&reducing, arena, &trial);
    if (!ord_span_equal(text, trial.text) && !still_fails(&sandbox, arena, text, verdict)) {
        ord_complain("the result does not fail each time; starting again with more care");
        reducing.is_careful = true;
        text = ord_reduce_trial(&reducing, arena, &trial);
    }
    ord_context_destroy(context);
    ord_sandbox_close(&sandbox);

    ord_span repro = ord_with_record(arena, &sandbox, verdict, text);
    if (options->out && strcmp(options->out, "-") != 0)
        ord_write_file(options->out, repro);
    else
        fwrite(repro.text, 1, repro.length, stdout);
    ord_complain("from %s to %u, in %s%s", ord_plural(arena, ord_count_lines(trial.text), "line"),
                 (unsigned)ord_count_lines(ord_read_record(repro).body),
                 ord_plural(arena, reducing.attempts, "run"),
                 reducing.is_finished ? "" : "; it was stopped early");
    return ORD_EXIT_CLEAN;
}

const ord_command ord_reduce_command = {
    .name = "reduce",
    .arguments = "FILE",
    .summary = "Make a failing input small, even if it is invalid or does not parse",
    .example = "crash.mlir --target build/bin/my-opt -o small.mlir",
    .options = " out target time timeout memory ",
    .run = run,
};

/* Forking a runner, watching it, and starting another where it ended. */
#include "targets/sandbox.h"
#include "system/fatal.h"
#include "tools/judge.h"
#include "triage/violation.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Seconds for a run in haste. */
#define PATIENCE 0.25

typedef struct batch {
    const ord_sandbox *sandbox;
    ord_trial *trials;
    size_t count;
    ord_slot *slot;
    int descriptor;
    ord_result *results; /* Shared. */
} batch;

void ord_export_slot(int descriptor)
{
    char number[16];
    snprintf(number, sizeof number, "%d", descriptor);
    setenv(ORD_SLOT_VARIABLE, number, 1);
}

_Noreturn static void serve(const batch *b)
{
    const ord_sandbox *sandbox = b->sandbox;
    ord_slot *slot = b->slot;
    if (sandbox->program) {
        ord_export_slot(b->descriptor);
        ord_process_exec(sandbox->program);
    }
    void *state = ord_self_target.open();
    for (; slot->cursor < b->count; slot->cursor++) {
        ord_run run = {.text = b->trials[slot->cursor].text, .features = sandbox->features};
        b->results[slot->cursor] = ord_slot_run(slot, &ord_self_target, state, run);
        if (slot->verdict.kind)
            break;
    }
    _exit(0);
}

/* Returns false if the caller has had enough. */
static bool run_child(batch *b, ord_arena *arena)
{
    const ord_sandbox *sandbox = b->sandbox;
    ord_slot *slot = b->slot;
    ord_slot_clear(slot);
    ord_process child =
        ord_process_fork(sandbox->program ? b->trials[slot->cursor].text : ord_span_of(""));
    if (!child.pid)
        serve(b);
    ord_verdict verdict = {0};
    bool goes_on = true;
    while (goes_on && !ord_process_wait(&child, 0.02) && !ord_slot_is_past_limit(slot, &verdict)) {
        if (sandbox->done)
            *sandbox->done = slot->cursor;
        goes_on = ord_goes_on(sandbox->manner.watch);
    }
    ord_process_kill(&child);

    if (goes_on && slot->cursor < b->count) {
        ord_span log = b->trials[slot->cursor].log = ord_process_stderr(arena, &child);
        b->trials[slot->cursor].phase = slot->phase;
        if (ord_slot_checked_op(slot))
            b->trials[slot->cursor].checked_op = ord_format(arena, "%s", ord_slot_checked_op(slot));
        if (!verdict.kind && (slot->phase != ORD_IDLE || !ord_is_clean(child.ending)))
            verdict = ord_slot_cause_of_death(slot, &child, log);
        b->results[slot->cursor++].verdict = verdict;
    }
    ord_process_close(&child);
    return goes_on;
}

void ord_sandbox_run(const ord_sandbox *sandbox, ord_arena *arena, ord_trial *trials, size_t count)
{
    if (sandbox->tool) {
        ord_tool_judge(sandbox->tool, &sandbox->manner, sandbox->wanted, arena, trials, count,
                       &(ord_tally){0});
        return;
    }
    ord_limits limits = sandbox->manner.limits;
    if (sandbox->manner.is_hasty)
        limits.seconds = ORD_MIN(limits.seconds, PATIENCE);
    size_t size = (count + 1) * sizeof(ord_result);
    batch b = {sandbox, trials, count, .results = ord_share_memory(size, NULL)};
    b.slot = ord_slot_create(limits, &b.descriptor);
    while (b.slot->cursor < count && run_child(&b, arena))
        continue;
    for (size_t i = 0; i < b.slot->cursor; i++) {
        trials[i].has_run = true;
        trials[i].result = b.results[i];
        if (sandbox->wanted == ORD_INVARIANT)
            ord_judge_graph(arena, &trials[i]);
    }
    close(b.descriptor);
    ord_slot_destroy(b.slot);
    munmap(b.results, size);
}

ord_trial ord_sandbox_try(const ord_sandbox *sandbox, ord_arena *arena, ord_span text)
{
    ord_sandbox alone = {sandbox->tool, sandbox->manner, sandbox->wanted,
                         .program = sandbox->program};
    alone.manner.is_alone = true;
    ord_trial trial = {.text = text};
    ord_sandbox_run(&alone, arena, &trial, 1);
    return trial;
}

void ord_sandbox_check(const ord_sandbox *sandbox, ord_arena *arena)
{
    ord_trial trial = ord_sandbox_try(sandbox, arena, ord_span_of(""));
    ord_finding_kind kind = trial.result.verdict.kind;
    if (kind)
        ord_die("the target fails on an empty module: %s%s\n%.*s", trial.result.verdict.detail,
                kind == ORD_MEMORY ? "; raise --memory"
                : kind == ORD_HANG ? "; raise --timeout"
                                   : "",
                (int)trial.log.length, trial.log.text);
}

ord_sandbox ord_sandbox_open(ord_arena *arena, const char *target, ord_limits limits)
{
    ord_sandbox sandbox = {.manner.limits = limits};
    if (strcmp(target, ORD_SELF_TARGET) == 0)
        ord_sandbox_check(&sandbox, arena);
    else
        sandbox.tool = ord_tool_open(arena, target, limits);
    return sandbox;
}

void ord_sandbox_close(const ord_sandbox *sandbox)
{
    if (sandbox->tool)
        ord_tool_rest(sandbox->tool);
}

const char *ord_sandbox_version(const ord_sandbox *sandbox)
{
    return sandbox->tool ? sandbox->tool->facts.version : "ordeal " ORD_VERSION;
}

ord_converter ord_sandbox_converter(const ord_sandbox *sandbox, ord_arena *arena,
                                    const char *command)
{
    if (!sandbox->tool)
        return (ord_converter){.arena = arena, .command = command};
    return (ord_converter){arena, command ? command : ord_tool_converter(sandbox->tool),
                           sandbox->manner.limits, .watch = sandbox->manner.watch};
}

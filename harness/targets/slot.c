/* Running a target where another process can see, and judging what only that process can. */
#include "targets/slot.h"
#include "system/fatal.h"
#include "system/sanitizer.h"
#include "triage/crash.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *const phase_names[] = {"the harness",     "a mutator",   "the parser",
                                          "the verifier",    "the printer", "a pass",
                                          "the interpreter", "an oracle"};

ord_slot *ord_slot_create(ord_limits limits, int *descriptor)
{
    ord_slot *slot = ord_share_memory(sizeof *slot, descriptor);
    slot->limits = limits;
    return slot;
}

void ord_slot_destroy(ord_slot *slot)
{
    munmap(slot, sizeof *slot);
}

ord_slot *ord_slot_attach(void)
{
    const char *number = getenv(ORD_SLOT_VARIABLE);
    if (!number)
        return ord_slot_create((ord_limits){.megabytes = SIZE_MAX}, NULL);
    void *slot = mmap(NULL, sizeof(ord_slot), PROT_READ | PROT_WRITE, MAP_SHARED,
                      (int)strtol(number, NULL, 10), 0);
    if (slot == MAP_FAILED)
        ord_die(ORD_SLOT_VARIABLE " is for `ordeal fuzz` to set");
    return slot;
}

void ord_slot_begin(ord_slot *slot, ord_span text, ord_phase phase)
{
    slot->length = ORD_MIN(text.length, sizeof slot->input);
    if (slot->length)
        memcpy(slot->input, text.text, slot->length);
    slot->checks.depth = 0;
    slot->pid = getpid();
    slot->started = ord_seconds();
    slot->phase = phase;
}

static bool is_known(const ord_slot *slot, const ord_verdict *verdict)
{
    uint64_t id = ord_verdict_id(verdict);
    for (size_t i = 0; i < slot->num_known; i++)
        if (slot->known[i] == id)
            return true;
    return false;
}

static void find_past_cap(const ord_slot *slot, size_t megabytes, ord_verdict *verdict)
{
    if (megabytes > slot->limits.megabytes)
        ord_find(verdict, ORD_MEMORY, "past the cap",
                 "the process grew to %zu MB, past the cap of %zu MB", megabytes,
                 slot->limits.megabytes);
}

ord_result ord_slot_run(ord_slot *slot, const ord_target *target, void *state, ord_run run)
{
    run.tally = &slot->tally;
    run.phase = &slot->phase;
    run.checks = &slot->checks;
    ord_slot_begin(slot, run.text, ORD_PARSING);
    ord_result result = target->run(state, &run);
    if (!run.ignores_claims)
        ord_count_yield(run.tally, run.text, (ord_yield){1, .accepted = result.is_valid});
    /* The watcher only samples, and would miss a spike. The peak never falls, so the runner must
     * end even if the finding is known. */
    ord_verdict spike = {0};
    find_past_cap(slot, ord_peak_megabytes(), &spike);
    if (spike.kind || (result.verdict.kind && !is_known(slot, &result.verdict)))
        slot->verdict = result.verdict = spike.kind ? spike : result.verdict;
    else
        slot->phase = ORD_IDLE;
    return result;
}

const char *ord_slot_checked_op(const ord_slot *slot)
{
    size_t at = slot->checks.depth - 1;
    return at < ORD_COUNT(slot->checks.at) && *slot->checks.at[at].op ? slot->checks.at[at].op
                                                                      : NULL;
}

enum { PLACE_SIZE = 256 };

/* The runner may be writing meanwhile, so nothing is read past its room. */
static const char *place_of(const ord_slot *slot, ord_phase phase, char place[PLACE_SIZE])
{
    ord_running_checks checks = slot->checks;
    size_t at = checks.depth - 1;
    if (phase == ORD_TRANSFORMING) {
        snprintf(place, PLACE_SIZE, "the pass '%.63s'", checks.pass);
        return place;
    }
    if (at >= ORD_COUNT(checks.at) || !*checks.at[at].op)
        return phase_names[phase];
    snprintf(place, PLACE_SIZE,
             checks.at[at].is_of_trait ? "check '%.63s'" : "check '%.63s' of '%.127s'",
             checks.at[at].name, checks.at[at].op);
    return place;
}

bool ord_slot_is_past_limit(const ord_slot *slot, ord_verdict *verdict)
{
    /* In this order, so that a run that starts meanwhile cannot seem old. */
    double now = ord_seconds();
    ord_phase phase = slot->phase;
    if (phase == ORD_IDLE || slot->verdict.kind)
        return false;
    find_past_cap(slot, ord_process_megabytes(slot->pid), verdict);
    if (now - slot->started > slot->limits.seconds) {
        char room[PLACE_SIZE];
        const char *place = place_of(slot, phase, room);
        ord_find(verdict, ORD_HANG, place, "%s was still running after %g s", place,
                 slot->limits.seconds);
    }
    return verdict->kind;
}

ord_verdict ord_slot_cause_of_death(const ord_slot *slot, const ord_process *runner, ord_span log)
{
    char room[PLACE_SIZE];
    ord_death death = {runner->ending, .log = log, .place = place_of(slot, slot->phase, room)};
    return slot->verdict.kind ? slot->verdict : ord_judge_death(&death);
}

void ord_slot_clear(ord_slot *slot)
{
    slot->phase = ORD_IDLE;
    slot->checks.depth = 0;
    slot->verdict = (ord_verdict){0};
}

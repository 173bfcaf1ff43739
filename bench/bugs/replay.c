/* Runs the log with all the bugs on that are not yet found, and tries each alone at a failure. */
#include "bugs/replay.h"
#include "bugs/planted.h"
#include "system/fatal.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

/* The CPU time after which a run that is still in the verifier counts as a hang. */
enum { HANG_MICROSECONDS = 250000 };

typedef struct replayer {
    probe *log;
    void *state;
    ord_slot *slot;
    uint64_t *reached; /* Shared. */
} replayer;

static const ord_slot *watched; /* Set in a child that replays. */

static void on_alarm(int number)
{
    (void)number;
    if (watched->phase == ORD_VERIFYING)
        _exit(ORD_HANG);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers call these before they write a report.
void __asan_on_error(void)
{
    if (watched)
        _exit(ORD_CRASH);
}

void __ubsan_on_report(void)
{
    __asan_on_error();
}
// NOLINTEND(bugprone-reserved-identifier)

_Noreturn static void serve(const replayer *r, size_t end)
{
    static const struct itimerval alarm = {{0, HANG_MICROSECONDS}, {0, HANG_MICROSECONDS}};
    watched = r->slot;
    planted_reached = r->reached;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    while (r->slot->cursor < end) {
        const entry *e = entry_at(r->log, r->slot->cursor);
        ord_run run = {.text = {e->text, e->length}, .ignores_claims = r->log->ignores_claims};
        *r->reached = 0;
        setitimer(ITIMER_PROF, &alarm, NULL);
        ord_finding_kind kind = ord_slot_run(r->slot, &ord_self_target, r->state, run).verdict.kind;
        if (kind)
            _exit((int)kind);
        r->slot->cursor += entry_words(e->length);
    }
    _exit(0);
}

/* Leaves the slot's cursor at the input that failed. */
static ord_finding_kind run_from(const replayer *r, size_t start, size_t end, uint64_t bugs)
{
    ord_slot_clear(r->slot);
    r->slot->cursor = start;
    ord_process child = ord_process_fork(ord_span_of(""));
    if (!child.pid) {
        planted_bugs = bugs;
        serve(r, end);
    }
    while (!ord_process_wait(&child, 1))
        continue;
    ord_process_close(&child);
    return child.ending.signal ? ORD_CRASH : (ord_finding_kind)child.ending.exit_code;
}

/* Returns the bugs that the input shows. */
static uint64_t attribute(const replayer *r, size_t at, uint64_t suspects, sighting *firsts)
{
    sighting seen = {entry_at(r->log, at), run_from(r, at, at + 1, 0)};
    if (seen.kind) {
        firsts[0] = seen;
        return 0;
    }
    uint64_t shown = 0;
    suspects &= *r->reached;
    for (unsigned bug = 1; bug <= MOST_BUGS; bug++) {
        uint64_t bit = UINT64_C(1) << bug;
        if (suspects & bit && (seen.kind = run_from(r, at, at + 1, bit))) {
            firsts[bug] = seen;
            shown |= bit;
        }
    }
    return shown;
}

void replay(probe *log, uint64_t bugs, sighting firsts[MOST_BUGS + 1])
{
    replayer r = {log, ord_self_target.open(),
                  ord_slot_create((ord_limits){.megabytes = SIZE_MAX}, NULL),
                  ord_share_memory(sizeof *r.reached, NULL)};
    for (size_t at = 0; bugs && run_from(&r, at, log->end, bugs);) {
        at = r.slot->cursor;
        bugs &= ~attribute(&r, at, bugs, firsts);
        at += entry_words(entry_at(log, at)->length);
    }
}

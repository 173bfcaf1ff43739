/* The memory that a process which runs a target shares with the one that watches it. Whatever
 * becomes of the first, the second has its counts, its verdict and the input that it was on. */
#ifndef ORD_HARNESS_TARGETS_SLOT_H
#define ORD_HARNESS_TARGETS_SLOT_H

#include "system/ending.h"
#include "system/process.h"
#include "targets/target.h"

/* How a harness that an engine starts finds its slot: the number of an open descriptor. */
#define ORD_SLOT_VARIABLE "ORDEAL_SLOT"

enum { ORD_SLOT_BYTES = 1 << 20, ORD_MOST_KNOWN = 1024 };

typedef struct ord_slot {
    /* Set by the watcher. */
    ord_limits limits;
    volatile bool should_stop, is_interrupted; /* The second means at once. */
    volatile size_t num_known; /* Findings that are saved already, and need not end the process. */
    uint64_t known[ORD_MOST_KNOWN];

    /* Set by the runner. */
    ord_tally tally;
    volatile pid_t pid;
    volatile double started;
    volatile ord_phase phase;
    ord_running_checks checks;
    ord_verdict verdict;
    size_t cursor; /* Where it is in its list of inputs, so that a successor can go on. */
    size_t length;
    char input[ORD_SLOT_BYTES]; /* Its start, if it is longer. */
} ord_slot;

/* `descriptor`, unless NULL, is for ORD_SLOT_VARIABLE. */
ord_slot *ord_slot_create(ord_limits limits, int *descriptor);
void ord_slot_destroy(ord_slot *slot);
/* The slot that the environment names, or else one that nobody watches. */
ord_slot *ord_slot_attach(void);

/* ---- In the runner ---- */

/* Starts the clock on work with this text. */
void ord_slot_begin(ord_slot *slot, ord_span text, ord_phase phase);
/* Sets the run's tally and phase. After a finding that is not known, the runner must exit, and
 * leaves the slot as it is. */
ord_result ord_slot_run(ord_slot *slot, const ord_target *target, void *state, ord_run run);

/* ---- In the watcher ---- */

/* The hang and memory oracles: whether the runner is past a limit, and should be killed. */
bool ord_slot_is_past_limit(const ord_slot *slot, ord_verdict *verdict);
/* The crash oracle: why a runner has ended in the middle of a run. `log` is its stderr. */
ord_verdict ord_slot_cause_of_death(const ord_slot *slot, const ord_process *runner, ord_span log);
/* The user's op whose check is running, or NULL. */
const char *ord_slot_checked_op(const ord_slot *slot);
/* Makes it ready for the next runner. */
void ord_slot_clear(ord_slot *slot);

#endif

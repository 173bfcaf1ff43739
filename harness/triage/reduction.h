/* Reducing an input on which a target fails, while the failure keeps its signature. */
#ifndef ORD_HARNESS_TRIAGE_REDUCTION_H
#define ORD_HARNESS_TRIAGE_REDUCTION_H

#include "targets/sandbox.h"

typedef struct ord_reducing {
    const ord_sandbox *sandbox;
    const ord_context *context;
    double seconds;  /* 0 for no limit. */
    bool is_careful; /* Each cut must also fail under the command that a user would type. */
    ord_watch watch; /* May end it early, with the best so far. */

    size_t attempts;
    bool is_finished; /* No cut is left to try. */
    double deadline;
} ord_reducing;

void ord_reducing_begin(ord_reducing *reducing);
bool ord_reducing_has_time(ord_reducing *reducing);

/* Whether this process can verify the trial's text, and not die as the target did. */
bool ord_is_safe_to_verify(const ord_sandbox *sandbox, const ord_trial *trial);

/* The cuts are tried in haste, so a hang in the result is only a suspicion. */
ord_span ord_reduce_trial(ord_reducing *reducing, ord_arena *arena, const ord_trial *trial);

/* Whether the text fails in that way under the command that a user would type. */
bool ord_fails_plainly(const ord_sandbox *sandbox, ord_span text, ord_finding_kind kind);

#endif

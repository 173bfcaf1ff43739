/* Reducing a graph that breaks an invariant, while the same nodes break it in the same way. The
 * verifier runs in this process, so the target must have survived the graph first. */
#ifndef ORD_HARNESS_TRIAGE_VIOLATION_H
#define ORD_HARNESS_TRIAGE_VIOLATION_H

#include "triage/reduction.h"

typedef struct ord_violation {
    ord_span text;
    const char *message;   /* NULL for none. */
    const char *signature; /* With the nodes of its path. */
    const char *cause;     /* With no numbers, so that it is the same in other graphs. */
    bool is_before_igvn, is_ideal;
    size_t num_dead; /* Control nodes. */
} ord_violation;

/* The first failed invariant in the module. */
ord_violation ord_find_violation(const ord_context *context, ord_arena *arena, ord_span text);
/* For a trial that the target self has survived: a finding if it is an ideal graph that is
 * misshapen after IGVN. */
void ord_judge_graph(ord_arena *arena, ord_trial *trial);
ord_span ord_reduce_violation(ord_reducing *reducing, ord_arena *arena,
                              const ord_violation *violation);

#endif

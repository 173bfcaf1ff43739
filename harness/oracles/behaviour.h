/* Do two modules mean the same? The first is run once, on inputs that depend only on each
 * function's name, and any number of others are held to that record. Both must verify. */
#ifndef ORD_HARNESS_ORACLES_BEHAVIOUR_H
#define ORD_HARNESS_ORACLES_BEHAVIOUR_H

#include "oracles/outcome.h"

typedef struct ord_behaviour_options {
    size_t trials; /* For each function; 0 takes a few. */
    bool rounds_late;
    /* Another compiler will make the others, and may do whatever MLIR allows: choose where the
     * semantics are open, specialise a private function, or change a signature. */
    bool is_foreign;
    ord_after_op_fn *after_op; /* For the runs that are recorded. */
    void *user;
} ord_behaviour_options;

typedef struct ord_run_counts {
    size_t finished, trapped;
    size_t inconclusive; /* Out of fuel or memory, or unsupported. */
} ord_run_counts;

/* It lives in its arena and refers to no module, so the one that it was taken from may change. */
typedef struct ord_behaviour {
    ord_run_counts counts;
    bool is_foreign;
    ORD_VEC(struct ord_recorded_function) functions;
} ord_behaviour;

typedef struct ord_difference {
    /* Of the recorded runs that finished. It stops at the first difference, which it counts. */
    size_t compared, inconclusive;
    const char *kind; /* As in ord_mismatch. */
    const char *function, *sentence;
} ord_difference;

/* Whatever these two return is in the arena, and they keep no other memory. */
ord_behaviour ord_behaviour_record(ord_arena *arena, const ord_module *before,
                                   ord_behaviour_options options);
ord_difference ord_behaviour_compare(ord_arena *arena, const ord_behaviour *before,
                                     const ord_module *after);

#endif

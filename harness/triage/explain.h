/* What a finding's input and stack say of its cause. */
#ifndef ORD_HARNESS_TRIAGE_EXPLAIN_H
#define ORD_HARNESS_TRIAGE_EXPLAIN_H

#include "targets/sandbox.h"

/* Any of the first four may be NULL. */
typedef struct ord_explanation {
    const char *op, *mutator, *phase;
    const char
        *broken_invariant; /* The diagnostic of ordeal's verifier, if it is an ordering bug. */
    const char *text;      /* All of that, in sentences. */
} ord_explanation;

/* `trial` is of the reduced input. */
ord_explanation ord_explain(ord_arena *arena, const ord_sandbox *sandbox,
                            const ord_context *context, ord_span original, const ord_trial *trial);

#endif

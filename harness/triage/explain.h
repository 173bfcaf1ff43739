/* What a finding's input and stack say of its cause. */
#ifndef ORD_HARNESS_TRIAGE_EXPLAIN_H
#define ORD_HARNESS_TRIAGE_EXPLAIN_H

#include "targets/sandbox.h"
#include "triage/stack.h"

/* Any of the first four may be NULL. */
typedef struct ord_explanation {
    const char *op, *mutator, *phase;
    const char
        *broken_invariant; /* The diagnostic of ordeal's verifier, if it is an ordering bug. */
    const char *text;      /* All of that, in sentences. */
    ord_stack stack;
    const ord_diagnostic *misshapen; /* Of an ideal graph, with a path; or NULL. */
} ord_explanation;

/* `trial` is of the reduced input, and `repro` is that as it is saved. */
ord_explanation ord_explain(ord_arena *arena, const ord_sandbox *sandbox,
                            const ord_context *context, ord_span original, const ord_trial *trial,
                            ord_span repro);

#endif

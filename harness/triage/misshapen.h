/* The path to the misshapen node of a finding on an ideal graph. */
#ifndef ORD_HARNESS_TRIAGE_MISSHAPEN_H
#define ORD_HARNESS_TRIAGE_MISSHAPEN_H

#include "oracles/verdict.h"

/* The failed invariant that the verdict is about, or else the first; NULL for none. It has no
 * notes. The verifier runs in this process, so the text must not be one that it dies on. */
const ord_diagnostic *ord_find_misshapen(ord_arena *arena, const ord_context *context,
                                         ord_span text, const ord_verdict *verdict);

#endif

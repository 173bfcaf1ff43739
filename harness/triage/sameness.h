/* Knowing a failure again in another build of the target. */
#ifndef ORD_HARNESS_TRIAGE_SAMENESS_H
#define ORD_HARNESS_TRIAGE_SAMENESS_H

#include "oracles/verdict.h"

/* Of two failures of one input: do their signatures differ by no more than a rebuild explains? That
 * is addresses, line numbers, symbols that come or go, frames that are inlined, and assertions that
 * are switched on or off. */
bool ord_is_same_failure(const ord_verdict *then, const ord_verdict *now);
/* Whether it names an address or a line, and so holds for one build only. */
bool ord_is_signed_by_place(const ord_verdict *verdict);

#endif

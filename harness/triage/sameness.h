/* Knowing a failure again in another build of the target. */
#ifndef ORD_HARNESS_TRIAGE_SAMENESS_H
#define ORD_HARNESS_TRIAGE_SAMENESS_H

#include "oracles/verdict.h"

/* Of two failures of one input: do their signatures differ by no more than a rebuild explains? That
 * is addresses, line numbers, symbols that come or go, and frames that are inlined. */
bool ord_is_same_failure(const ord_verdict *then, const ord_verdict *now);

#endif

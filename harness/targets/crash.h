/* Telling one crash from another. */
#ifndef ORD_HARNESS_TARGETS_CRASH_H
#define ORD_HARNESS_TARGETS_CRASH_H

#include "oracles/verdict.h"
#include "system/process.h"

/* Signs a death by the top frames of a sanitizer's report, or else by its signal and `place`. */
ord_verdict ord_read_crash(const ord_process *process, ord_span log, const char *place);

#endif

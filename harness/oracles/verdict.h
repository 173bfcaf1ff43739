/* What the oracles say of one input. It is plain data, so that it can cross between processes. */
#ifndef ORD_HARNESS_ORACLES_VERDICT_H
#define ORD_HARNESS_ORACLES_VERDICT_H

#include "support/buffer.h"

typedef enum ord_finding_kind {
    ORD_NO_FINDING,
    ORD_CRASH,
    ORD_HANG,
    ORD_MEMORY,
    ORD_MISSED,
    ORD_FALSE_ALARM,
    ORD_NONDETERMINISM,
    ORD_ORDER,
    ORD_ROUND_TRIP,
    ORD_MISCOMPILE,
    ORD_INVARIANT, /* Of a dumped graph: the fault is its compiler's, not the verifier's. */
    ORD_NUM_FINDING_KINDS
} ord_finding_kind;

typedef struct ord_verdict {
    ord_finding_kind kind;
    char signature[200]; /* The same for every input with the same cause. */
    char detail[2000];
} ord_verdict;

const char *ord_finding_name(ord_finding_kind kind);
/* ORD_NO_FINDING if no kind has that name. */
ord_finding_kind ord_finding_kind_named(ord_span name);

static inline bool ord_is_death(ord_finding_kind kind)
{
    return kind == ORD_CRASH || kind == ORD_HANG || kind == ORD_MEMORY;
}

/* Keeps the first finding. Returns false, for `return ord_find(...)` in a test that has failed. */
bool ord_find(ord_verdict *verdict, ord_finding_kind kind, const char *signature,
              const char *format, ...) ORD_PRINTF(4, 5);

uint64_t ord_verdict_id(const ord_verdict *verdict);

#endif

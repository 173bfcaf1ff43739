/* How far a campaign against a real verifier has got with each op. The jobs share it. */
#ifndef ORD_HARNESS_COVERAGE_ROWS_H
#define ORD_HARNESS_COVERAGE_ROWS_H

#include "support/buffer.h"

/* How far one module got, in rising order. */
typedef enum ord_depth {
    ORD_UNPARSED,
    ORD_STOPPED_ELSEWHERE, /* By a check of another op. */
    ORD_STOPPED_EARLY,     /* By a check that is generated from the op's fields and traits. */
    ORD_STOPPED_LATE,      /* By a hand-written check of the op. */
    ORD_NOT_STOPPED
} ord_depth;

typedef struct ord_coverage ord_coverage;

typedef struct ord_attempt {
    const char *op; /* The module holds it. */
    ord_depth depth;
    ord_span diagnostic; /* Its first line, or what the target died of. */
    bool is_blocker;     /* It is to be shown in place of those before, at its depth. */
    bool is_new;         /* No module for this op had a diagnostic like it. */
    bool is_death;
} ord_attempt;

/* Any process of the campaign may call these. */
void ord_cover(ord_coverage *coverage, ord_attempt attempt);
/* The furthest that any job has got. */
ord_depth ord_depth_reached(const ord_coverage *coverage, const char *op);

/* With room for that many ops, and some thousands that are met later. */
ord_coverage *ord_coverage_create(size_t num_ops);
/* Gives the op a row before it is tried. */
void ord_coverage_expect(ord_coverage *coverage, const char *op);

typedef struct ord_op_coverage {
    const char *op;
    bool is_expected;
    uint64_t tried, past_generated, accepted; /* Modules. */
    uint64_t diagnostics;                     /* Distinct ones. */
    ord_depth depth;
    const char *blocker;      /* The latest blocker at that depth, as printable ASCII; or "". */
    size_t findings;          /* Left at 0 here. */
    bool is_blocked_by_death; /* The blocker is then what the target died of. */
} ord_op_coverage;
typedef ORD_VEC(ord_op_coverage) ord_op_coverages;

/* A copy of every row, in the order of their names. */
ord_op_coverages ord_coverage_rows(const ord_coverage *coverage, ord_arena *arena);

#endif

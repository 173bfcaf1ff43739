/* What the order oracle's files share. */
#ifndef ORD_HARNESS_ORACLES_ORDER_H
#define ORD_HARNESS_ORACLES_ORDER_H

#include "oracles/oracles.h"

/* ---- order_rules.c: what the specification asks of a definition ---- */

typedef struct ord_expected_check {
    const char *name;
    unsigned step;
    const ord_trait *trait;
    /* The checks that it depends on, by their place in the list: directly, and also through others.
     */
    uint64_t direct_needs, needs;
} ord_expected_check;

typedef struct ord_expected_op {
    const ord_op_def *def; /* NULL for an op with no definition. */
    ORD_VEC(ord_expected_check) checks;
    uint64_t structural, before_nested;
    bool is_isolated, is_terminator;
} ord_expected_op;

const ord_expected_op *ord_expected_of(const ord_order_rules *rules, const ord_op *op);

/* ---- order.c: following a trace ---- */

/* One check of one op or block. */
typedef struct ord_check_record {
    const ord_op *op;
    const char *name;
    size_t index; /* In its op's list; SIZE_MAX for a block's check and for dominance. */
    size_t turn;  /* Its place in the order of the whole module. */
    ord_outcome outcome;
    bool has_begun;
    bool has_stray_edges; /* Of a block: an op in it has too many or too few successors. */
    size_t reports, refusals;
} ord_check_record;

typedef struct ord_op_record {
    const ord_expected_op *expected;
    ord_check_record *checks, dominance;
    struct ord_op_record *isolated; /* Itself, or the nearest around it. */
    size_t unsound_blocks;          /* Those that its dominance check covers. */
    size_t waiting_terminators;     /* Those inside it that wait in steps 1 to 3. */
    uint64_t passed, stopped, waiting;
} ord_op_record;

/* Where a check of invariants has got to. The sets hold each invariant by its first row. */
typedef struct ord_center_record {
    const ord_check_record *check;
    size_t turn, next_row; /* The turn is that of the center's step 1. */
    uint64_t met, stopped;
    size_t searches, reports;
} ord_center_record;

typedef struct ord_fact_note ord_fact_note;

typedef struct ord_order_judge {
    ord_arena *scratch;
    ord_verdict *verdict;
    ord_op_record *ops;           /* By id. */
    ord_check_record *blocks;     /* By id. */
    ORD_VEC(ord_fact_note) notes; /* A hash table. */
    ord_center_record center;
} ord_order_judge;

/* Finds that the check broke the rule. Returns false. */
bool ord_order_broken(ord_order_judge *j, const ord_check_record *check, const char *rule,
                      const char *particulars);

/* ---- order_facts.c: what a check may take for granted ---- */

/* The check asked about an op or a block, and may now rely on these checks of it. */
void ord_order_grant(ord_order_judge *j, const ord_check_record *check, const void *subject,
                     uint64_t checks);
bool ord_order_read(ord_order_judge *j, const ord_check_record *check, const ord_read *read);

/* ---- order_centers.c: for ORD_EVENT_CENTER and ORD_EVENT_SEARCH ---- */

bool ord_order_center(ord_order_judge *j, const ord_check_record *check, const ord_event *event);

#endif

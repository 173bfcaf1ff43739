/* A campaign's coverage of ops, summed up and written out. docs/formats.md has the formats. */
#ifndef ORD_HARNESS_COVERAGE_ACCOUNT_H
#define ORD_HARNESS_COVERAGE_ACCOUNT_H

#include "coverage/rows.h"
#include "output/table.h"

#include <jansson.h>

enum { ORD_COVERAGE_FORMAT = 1 };

/* The first four count ops. */
typedef struct ord_coverage_sum {
    const char *dialect; /* NULL for the total. */
    uint64_t ops, tried, past_generated, accepted, diagnostics, findings;
} ord_coverage_sum;

typedef ORD_VEC(ord_coverage_sum) ord_coverage_sums;

typedef struct ord_account {
    ord_arena *arena;
    /* `others` were met, but are not of the subject or have no definition. No sum counts them. */
    ord_op_coverages ops, others;
    ord_coverage_sums dialects, lacked; /* The second are those that the target lacks. */
    ord_coverage_sum total;
} ord_account;

/* ---- account.c ---- */

/* Sets `dialects`, `total` and each op's findings. The ops are in the order of their names, and
 * `found` has the op of each finding. */
void ord_sum_up_account(ord_account *account, ord_words found);
/* Adds the op to the sum of its dialect, which is the last or a new one. */
void ord_count_op(ord_arena *arena, ord_coverage_sums *sums, const ord_op_coverage *op);
/* Gives each op the row that got further. The order of joins does not matter. Sum it up next. */
void ord_join_account(ord_account *account, const ord_account *other);

/* ---- json.c ---- */

/* It has yet to be summed up. */
ord_account ord_account_of_json(ord_arena *arena, const json_t *json);
json_t *ord_sum_as_json(const ord_coverage_sum *sum);
json_t *ord_account_as_json(const ord_account *account);

/* ---- tables.c ---- */

/* In a sentence or two. */
const char *ord_describe_account(const ord_account *account);
ord_tables ord_account_as_tables(const ord_account *account); /* Those that have lines. */
ord_span ord_account_as_markdown(const ord_account *account);
/* On stdout: each op if they are few, and else the dialects that have the most left. */
void ord_show_account(const ord_account *account);

#endif

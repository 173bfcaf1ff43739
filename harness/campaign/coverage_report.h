/* A campaign's coverage of ops, summed up and written out. docs/fuzzing.md has the formats. */
#ifndef ORD_HARNESS_CAMPAIGN_COVERAGE_REPORT_H
#define ORD_HARNESS_CAMPAIGN_COVERAGE_REPORT_H

#include "campaign/campaign.h"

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

/* ---- coverage_account.c ---- */

/* With a row for each op of the subject that --dialect or the target has defined. */
ord_coverage *ord_plan_coverage(const ord_campaign *c);
/* Empty if the campaign keeps no coverage. */
ord_account ord_take_account(const ord_campaign *c, ord_arena *arena);
json_t *ord_sum_as_json(const ord_coverage_sum *sum);
json_t *ord_account_as_json(const ord_account *account);

/* ---- coverage_tables.c ---- */

/* In a sentence or two. */
const char *ord_describe_account(const ord_account *account);
ord_span ord_account_as_markdown(const ord_account *account);
void ord_put_account_as_html(ord_buffer *page, const ord_account *account);
/* On stdout: each op if they are few, and else the dialects that have the most left. */
void ord_show_account(const ord_account *account);

#endif

/* Sums over ops, and the coverage of several campaigns as one. */
#include "coverage/account.h"
#include "registry/registry.h"
#include "support/map.h"

#include <stdlib.h>

static void add(ord_coverage_sum *sum, const ord_op_coverage *op)
{
    sum->ops++;
    sum->tried += op->tried > 0;
    sum->past_generated += op->past_generated > 0;
    sum->accepted += op->accepted > 0;
    sum->diagnostics += op->diagnostics;
    sum->findings += op->findings;
}

void ord_count_op(ord_arena *arena, ord_coverage_sums *sums, const ord_op_coverage *op)
{
    ord_span dialect = ord_dialect_part(ord_span_of(op->op));
    if (!sums->count || !ord_span_is(dialect, sums->items[sums->count - 1].dialect))
        ORD_PUSH(arena, *sums, (ord_coverage_sum){.dialect = ord_span_copy(arena, dialect).text});
    add(&sums->items[sums->count - 1], op);
}

static void index_rows(ord_map *by_name, ord_op_coverages rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        rows.items[i].findings = 0;
        *ord_map_at(by_name, ord_span_of(rows.items[i].op)) = &rows.items[i];
    }
}

void ord_sum_up_account(ord_account *account, ord_words found)
{
    ord_map by_name = {.arena = account->arena};
    index_rows(&by_name, account->ops);
    index_rows(&by_name, account->others);
    for (size_t i = 0; i < found.count; i++) {
        ord_op_coverage *row = ord_map_get(&by_name, ord_span_of(found.items[i]));
        if (row)
            row->findings++;
    }
    account->dialects.count = 0;
    account->total = (ord_coverage_sum){0};
    for (size_t i = 0; i < account->ops.count; i++) {
        ord_count_op(account->arena, &account->dialects, &account->ops.items[i]);
        add(&account->total, &account->ops.items[i]);
    }
}

typedef struct ranked_row {
    ord_op_coverage row;
    bool is_counted;
} ranked_row;
typedef ORD_VEC(ranked_row) ranked_rows;

/* By name, and the best first. Every field takes part, so that no tie is left to chance. */
static int compare_rows(const void *first, const void *second)
{
    const ranked_row *x = first, *y = second;
    const ord_op_coverage *a = &x->row, *b = &y->row;
    const uint64_t ranks[][2] = {{x->is_counted, y->is_counted},
                                 {a->depth, b->depth},
                                 {a->tried, b->tried},
                                 {a->accepted, b->accepted},
                                 {a->past_generated, b->past_generated},
                                 {a->diagnostics, b->diagnostics},
                                 {a->is_blocked_by_death, b->is_blocked_by_death}};
    int order = strcmp(a->op, b->op);
    for (size_t i = 0; !order && i < ORD_COUNT(ranks); i++)
        order = (ranks[i][0] < ranks[i][1]) - (ranks[i][0] > ranks[i][1]);
    return order ? order : strcmp(a->blocker, b->blocker);
}

static void rank(ranked_rows *rows, const ord_account *account)
{
    for (size_t i = 0; i < account->ops.count; i++)
        ORD_PUSH(account->arena, *rows, (ranked_row){account->ops.items[i], true});
    for (size_t i = 0; i < account->others.count; i++)
        ORD_PUSH(account->arena, *rows, (ranked_row){account->others.items[i], false});
}

static void join_lacked(ord_arena *arena, ord_coverage_sums *sums, ord_coverage_sum sum)
{
    size_t at = 0;
    while (at < sums->count && strcmp(sums->items[at].dialect, sum.dialect) < 0)
        at++;
    if (at < sums->count && strcmp(sums->items[at].dialect, sum.dialect) == 0) {
        sums->items[at].ops = ORD_MAX(sums->items[at].ops, sum.ops);
        return;
    }
    ORD_PUSH(arena, *sums, sum);
    memmove(sums->items + at + 1, sums->items + at, (sums->count - 1 - at) * sizeof sum);
    sums->items[at] = sum;
}

void ord_join_account(ord_account *account, const ord_account *other)
{
    ranked_rows rows = {0};
    rank(&rows, account);
    rank(&rows, other);
    if (rows.count)
        qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
    account->ops.count = account->others.count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        ord_op_coverages *list = rows.items[i].is_counted ? &account->ops : &account->others;
        if (!i || strcmp(rows.items[i].row.op, rows.items[i - 1].row.op) != 0)
            ORD_PUSH(account->arena, *list, rows.items[i].row);
    }
    for (size_t i = 0; i < other->lacked.count; i++)
        join_lacked(account->arena, &account->lacked, other->lacked.items[i]);
}

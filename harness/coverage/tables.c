/* Coverage for people: its tables, in Markdown and on the terminal. */
#include "coverage/account.h"
#include "output/markup.h"
#include "output/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FEW_OPS = 40, FEW_DIALECTS = 8, FEW_LACKED = 8 };

static const char *number(const ord_account *a, uint64_t count)
{
    return ord_format(a->arena, "%" PRIu64, count);
}

/* Rounded down, so that 100% means all. */
static const char *share(const ord_account *a, uint64_t part, uint64_t whole)
{
    uint64_t tenths = 1000 * part / ORD_MAX(whole, 1);
    return ord_format(a->arena, "%" PRIu64 " (%" PRIu64 ".%" PRIu64 "%%)", part, tenths / 10,
                      tenths % 10);
}

static ord_table of_dialects(const ord_account *a, const ord_coverage_sum *sums, size_t count)
{
    ord_table t = {"Dialects", 7,
                   .heads = {.cells = {"Dialect", "Ops", "Tried", "Past generated checks",
                                       "Accepted", "Diagnostics", "Findings"}},
                   .has_bars = true};
    for (const ord_coverage_sum *s = sums; t.lines.count < count; s++)
        ORD_PUSH(
            a->arena, t.lines,
            (ord_table_line){{s->dialect, number(a, s->ops), number(a, s->tried),
                              share(a, s->past_generated, s->ops), share(a, s->accepted, s->ops),
                              number(a, s->diagnostics), number(a, s->findings)},
                             {s->ops, s->past_generated, s->accepted}});
    return t;
}

static ord_table of_ops(const ord_account *a, const char *title, ord_op_coverages ops)
{
    ord_table t = {title, 6,
                   .heads = {.cells = {"Op", "Modules tried", "Past generated checks", "Accepted",
                                       "Diagnostics", "Findings"}},
                   .is_for_look_up = true};
    for (const ord_op_coverage *op = ops.items; t.lines.count < ops.count; op++)
        ORD_PUSH(a->arena, t.lines,
                 (ord_table_line){.cells = {op->op, number(a, op->tried),
                                            number(a, op->past_generated), number(a, op->accepted),
                                            number(a, op->diagnostics), number(a, op->findings)}});
    return t;
}

static ord_table of_blocked(const ord_account *a, bool is_reached)
{
    static const char *const stoppers[] = {"the parser", "another op", "a generated check",
                                           "a hand-written check", "nothing"};
    ord_table t = {is_reached ? "Ops that got past their generated checks, but were never accepted"
                              : "Ops that never got past their generated checks",
                   3, .ends_in_text = true, .heads = {.cells = {"Op", "Stopped by", "Diagnostic"}}};
    for (size_t i = 0; i < a->ops.count; i++) {
        const ord_op_coverage *op = &a->ops.items[i];
        const char *stopper = !op->tried                ? "not tried"
                              : op->is_blocked_by_death ? "a crash or a hang"
                                                        : stoppers[op->depth];
        if (!op->accepted && (op->past_generated > 0) == is_reached)
            ORD_PUSH(a->arena, t.lines, (ord_table_line){.cells = {op->op, stopper, op->blocker}});
    }
    return t;
}

ord_tables ord_account_as_tables(const ord_account *a)
{
    ord_table all[] = {of_dialects(a, a->dialects.items, a->dialects.count), of_blocked(a, false),
                       of_blocked(a, true), of_ops(a, "Each op", a->ops),
                       of_ops(a, "Other ops that were met, which no sum counts", a->others)};
    ord_tables tables = {0};
    for (size_t i = 0; i < ORD_COUNT(all); i++)
        if (all[i].lines.count)
            ORD_PUSH(a->arena, tables, all[i]);
    return tables;
}

static bool is_foreign(const ord_table *t, size_t column)
{
    return !column || (t->ends_in_text && column + 1 == t->columns);
}

static const char *describe_total(const ord_account *a)
{
    const ord_coverage_sum *sum = &a->total;
    return ord_format(a->arena,
                      "of %s in %s, %" PRIu64
                      " were tried, %s got past their generated checks, and %s were accepted",
                      ord_plural(a->arena, sum->ops, "op"),
                      ord_plural(a->arena, a->dialects.count, "dialect"), sum->tried,
                      share(a, sum->past_generated, sum->ops), share(a, sum->accepted, sum->ops));
}

const char *ord_describe_account(const ord_account *a)
{
    ord_buffer text = {.arena = a->arena};
    ord_buffer_put(&text, describe_total(a));
    for (size_t i = 0; i < ORD_MIN(a->lacked.count, FEW_LACKED); i++)
        ord_buffer_format(
            &text, "%s%s (%s)",
            i ? ", " : ". Not counted, as the target lacks them: ", a->lacked.items[i].dialect,
            ord_plural(a->arena, a->lacked.items[i].ops, "op"));
    if (a->lacked.count > FEW_LACKED)
        ord_buffer_format(&text, ", and %zu more", a->lacked.count - FEW_LACKED);
    return ord_buffer_text(&text);
}

/* As code in a cell of a table, where only backticks and bars have a meaning. */
static void put_code(ord_buffer *page, const char *text)
{
    const char *fence = ord_markdown_fence(page->arena, ord_span_of(text), 1);
    const char *padding = strchr(text, '`') ? " " : "";
    ord_buffer_format(page, "%s%s", fence, padding);
    for (const char *at = text; *at; at++) {
        if (*at == '|')
            ord_buffer_put(page, at > text && at[-1] == '\\' ? " \\" : "\\");
        ord_buffer_char(page, *at);
    }
    ord_buffer_format(page, "%s%s", padding, fence);
}

static void put_markdown(ord_buffer *page, const ord_table *t)
{
    ord_buffer_format(page, "\n## %s\n\n|", t->title);
    for (size_t k = 0; k < t->columns; k++)
        ord_buffer_format(page, " %s |", t->heads.cells[k]);
    ord_buffer_put(page, "\n|");
    for (size_t k = 0; k < t->columns; k++)
        ord_buffer_put(page, k && !t->ends_in_text ? " ---: |" : " --- |");
    for (size_t i = 0; i < t->lines.count; i++) {
        ord_buffer_put(page, "\n|");
        for (size_t k = 0; k < t->columns; k++) {
            const char *cell = t->lines.items[i].cells[k];
            ord_buffer_char(page, ' ');
            (is_foreign(t, k) && *cell ? put_code : ord_buffer_put)(page, cell);
            ord_buffer_put(page, " |");
        }
    }
    ord_buffer_char(page, '\n');
}

ord_span ord_account_as_markdown(const ord_account *a)
{
    ord_buffer page = {.arena = a->arena};
    ord_buffer_format(&page, "# Coverage of ops\n\nIn all: %s.\n", describe_total(a));
    ord_table lacked = {"Dialects that the target lacks, which are not counted", 2,
                        .heads = {.cells = {"Dialect", "Ops"}}};
    for (size_t i = 0; i < a->lacked.count; i++)
        ORD_PUSH(a->arena, lacked.lines,
                 (ord_table_line){
                     .cells = {a->lacked.items[i].dialect, number(a, a->lacked.items[i].ops)}});
    if (lacked.lines.count)
        put_markdown(&page, &lacked);
    ord_tables tables = ord_account_as_tables(a);
    for (size_t i = 0; i < tables.count; i++)
        put_markdown(&page, &tables.items[i]);
    return ord_buffer_span(&page);
}

static void show(const ord_table *t)
{
    int widths[ORD_MOST_COLUMNS] = {0};
    for (size_t i = 0; i <= t->lines.count; i++)
        for (size_t k = 0; k < t->columns; k++)
            widths[k] =
                ORD_MAX(widths[k], (int)strlen((i ? t->lines.items[i - 1] : t->heads).cells[k]));
    for (size_t i = 0; i <= t->lines.count; i++) {
        for (size_t k = 0; k < t->columns; k++)
            printf("  %*s", k ? widths[k] : -widths[k],
                   (i ? t->lines.items[i - 1] : t->heads).cells[k]);
        putchar('\n');
    }
}

static int compare_by_ops_left(const void *first, const void *second)
{
    const ord_coverage_sum *a = first, *b = second;
    uint64_t of_a = a->ops - a->accepted, of_b = b->ops - b->accepted;
    return of_a != of_b ? (of_a < of_b) - (of_a > of_b) : strcmp(a->dialect, b->dialect);
}

static void show_blocked(const ord_account *a, bool is_reached)
{
    ord_table t = of_blocked(a, is_reached);
    for (size_t i = 0; i < t.lines.count; i++) {
        const char *const *cells = t.lines.items[i].cells;
        if (!i)
            printf("\n%s:\n", t.title);
        printf("  %s: %s\n", cells[0], *cells[2] ? cells[2] : cells[1]);
    }
}

void ord_show_account(const ord_account *a)
{
    if (!a->total.tried)
        return;
    putchar('\n');
    if (a->ops.count <= FEW_OPS) {
        ord_table t = of_ops(a, "", a->ops);
        show(&t);
        show_blocked(a, false);
        show_blocked(a, true);
        return;
    }
    size_t count = a->dialects.count;
    ord_coverage_sum *sums = ord_arena_copy(a->arena, a->dialects.items, count, sizeof *sums);
    qsort(sums, count, sizeof *sums, compare_by_ops_left);
    if (count > FEW_DIALECTS)
        puts("The dialects with the most ops that were never accepted:");
    ord_table t = of_dialects(a, sums, ORD_MIN(count, FEW_DIALECTS));
    show(&t);
    if (a->total.ops - a->total.past_generated <= FEW_OPS / 2)
        show_blocked(a, false);
}

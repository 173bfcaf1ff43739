/* The sections that are tables: coverage, the mutators' yield, and the campaigns. */
#include "report/page_parts.h"

#include <stdlib.h>

static void put_bar(ord_buffer *out, ord_bar bar)
{
    double unit = 100 / (double)ORD_MAX(bar.whole, 1);
    ord_buffer_format(out,
                      "<svg class=\"bar\" aria-hidden=\"true\"><rect width=\"%.1f%%\"/>"
                      "<rect width=\"%.1f%%\"/></svg>",
                      unit * (double)bar.part, unit * (double)bar.core);
}

/* `subject` tells the script which filters apply to its lines. */
static void put_table(ord_buffer *out, const ord_table *t, const char *subject)
{
    enum { FEW_LINES = 300 };
    ord_put_html(
        out,
        "<details class=\"table\" data-of=\"%s\"%s><summary>%s <small>%s</small></summary>\n"
        "<div><table class=\"%s\">\n<thead><tr>",
        subject, t->lines.count <= FEW_LINES && !t->is_for_look_up ? " open" : "", t->title,
        ord_grouped(out->arena, t->lines.count), t->ends_in_text ? "texts" : "counts");
    for (size_t k = 0; k < t->columns; k++) {
        ord_put_html(out, "<th>%s</th>", t->heads.cells[k]);
        ord_buffer_put(out, t->has_bars && !k ? "<td></td>" : "");
    }
    ord_buffer_put(out, "</tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < t->lines.count; i++) {
        const ord_table_line *line = &t->lines.items[i];
        ord_put_html(out, "<tr><td>%s</td>", line->cells[0]);
        if (t->has_bars) {
            ord_buffer_put(out, "<td>");
            put_bar(out, line->bar);
            ord_buffer_put(out, "</td>");
        }
        for (size_t k = 1; k < t->columns; k++)
            ord_put_html(out, " <td>%s</td>", line->cells[k]);
        ord_buffer_put(out, "</tr>\n");
    }
    ord_buffer_put(out, "</tbody></table></div></details>\n");
}

static void put_codes(ord_buffer *out, json_t *codes)
{
    ord_table t = {"Each diagnostic code", 2, .heads = {.cells = {"Code", "Times provoked"}},
                   .is_for_look_up = true};
    ord_words names = ord_sorted_keys(out->arena, codes);
    for (size_t i = 0; i < names.count; i++) {
        const char *times = ord_grouped(out->arena, ord_count_field(codes, names.items[i]));
        ORD_PUSH(out->arena, t.lines, (ord_table_line){.cells = {names.items[i], times}});
    }
    if (names.count)
        put_table(out, &t, "codes");
}

void ord_put_coverage(ord_buffer *out, const ord_folder *folder)
{
    const ord_account *account = &folder->account;
    if (account->total.ops)
        ord_put_html(
            out,
            "<p>In all: %s.</p>\n<p class=\"aside\">A bar is solid for the ops that were "
            "accepted, and pale for those that only got past their generated checks.</p>\n",
            ord_describe_account(account));
    ord_tables tables = ord_account_as_tables(account);
    for (size_t i = 0; i < tables.count; i++)
        put_table(out, &tables.items[i], "ops");
    if (!ord_is_of_tool(folder->stats) && !ord_is_of_triage(folder->stats))
        put_codes(out, json_object_get(folder->stats, "codes"));
}

typedef struct yield {
    const char *name;
    uint64_t runs, accepted, kept, findings;
} yield;

static int compare_yields(const void *first, const void *second)
{
    const yield *a = first, *b = second;
    int order = (a->findings < b->findings) - (a->findings > b->findings);
    order = order ? order : (a->kept < b->kept) - (a->kept > b->kept);
    return order ? order : strcmp(a->name, b->name);
}

/* Each mutator of a chain has a share in the finding, but only one. */
static uint64_t findings_of(const ord_folder *folder, const char *name)
{
    uint64_t count = 0;
    for (size_t i = 0; i < folder->findings.count; i++) {
        const char *chain = ord_text_field(folder->findings.items[i].facts, "mutator");
        bool has = false;
        for (size_t length; *chain && !has; chain += length + (chain[length] == '+'))
            has = ord_span_is((ord_span){chain, length = strcspn(chain, "+")}, name);
        count += has;
    }
    return count;
}

void ord_put_mutators(ord_buffer *out, const ord_folder *folder)
{
    ord_arena *arena = out->arena;
    json_t *mutators = json_object_get(folder->stats, "mutators");
    ord_words names = ord_sorted_keys(arena, mutators);
    if (!names.count)
        return;
    yield *yields = ORD_NEW(arena, yield, names.count);
    uint64_t most = 0;
    for (size_t i = 0; i < names.count; i++) {
        const json_t *each = json_object_get(mutators, names.items[i]);
        yields[i] = (yield){names.items[i], ord_count_field(each, "runs"),
                            ord_count_field(each, "accepted"), ord_count_field(each, "kept"),
                            findings_of(folder, names.items[i])};
        most = ORD_MAX(most, yields[i].kept);
    }
    qsort(yields, names.count, sizeof *yields, compare_yields);
    ord_table t = {"Yield of each mutator", 6, .has_bars = true,
                   .heads = {.cells = {"Mutator", "Kept", "Findings", "Runs", "Accepted",
                                       "Kept in 1,000 runs"}}};
    for (const yield *y = yields; y < yields + names.count; y++)
        ORD_PUSH(
            arena, t.lines,
            (ord_table_line){
                {y->name, ord_grouped(arena, y->kept), ord_grouped(arena, y->findings),
                 ord_grouped(arena, y->runs), ord_grouped(arena, y->accepted),
                 ord_format(arena, "%.1f", 1000 * (double)y->kept / (double)ORD_MAX(y->runs, 1))},
                {most, 0, y->kept}});
    ord_buffer_put(out, "<p class=\"aside\">A mutant is kept in the corpus if it shows something "
                        "new. One that several mutators made counts for each. The findings are all "
                        "those of the folder.</p>\n");
    put_table(out, &t, "mutators");
}

void ord_put_campaigns(ord_buffer *out, const ord_folder *folder)
{
    ord_arena *arena = out->arena;
    if (json_array_size(folder->runs) < 2)
        return;
    ord_table t = {"Each campaign, the latest first", 7, .is_for_look_up = true,
                   .heads = {.cells = {"Started (UTC)", "Engine", "Shard", "Time", "Runs",
                                       "Findings met", "Corpus"}}};
    for (size_t i = json_array_size(folder->runs); i-- > 0;) {
        const json_t *run = json_array_get(folder->runs, i);
        uint64_t started = ord_count_field(run, "started_ms");
        ORD_PUSH(
            arena, t.lines,
            (ord_table_line){
                .cells = {started ? ord_minute(arena, started) : "unknown",
                          ord_text_field(run, "engine"), ord_text_field(run, "shard"),
                          ORD_JOIN(arena, ord_duration(arena, ord_number_field(run, "seconds")),
                                   ord_flag_field(run, "running") ? ", unfinished" : ""),
                          ord_grouped(arena, ord_count_field(run, "runs")),
                          ord_grouped(arena, ord_count_field(run, "open")),
                          ord_grouped(arena, ord_count_field(run, "corpus"))}});
    }
    put_table(out, &t, "campaigns");
}

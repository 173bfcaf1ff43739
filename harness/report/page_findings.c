/* The findings as a whole: their order, their counts by dialect and kind, and the filters. */
#include "known/known.h"
#include "registry/registry.h"
#include "report/page_parts.h"

#include <stdlib.h>

#define NO_DIALECT "(unknown)"

static int urgency(const ord_listed_finding *finding)
{
    static const int of_state[ORD_NUM_STATES] = {
        [ORD_STATE_RETURNED] = 5, [ORD_STATE_NEW] = 4,     [ORD_STATE_FAILING] = 3,
        [ORD_STATE_KNOWN] = 2,    [ORD_STATE_UNTRIED] = 1, [ORD_STATE_FIXED] = 0};
    return 2 * of_state[finding->saved->state] + finding->is_fresh;
}

static int compare_dialects(const char *a, const char *b)
{
    int order = (strcmp(a, NO_DIALECT) == 0) - (strcmp(b, NO_DIALECT) == 0);
    return order ? order : strcmp(a, b);
}

static int compare_findings(const void *first, const void *second)
{
    const ord_listed_finding *a = first, *b = second;
    int order = urgency(b) - urgency(a);
    order = order ? order : compare_dialects(a->dialect, b->dialect);
    order = order ? order : (int)a->saved->kind - (int)b->saved->kind;
    order = order ? order : strcmp(a->saved->op, b->saved->op);
    return order ? order : (a->saved > b->saved) - (a->saved < b->saved);
}

ord_listed_findings ord_list_findings(const ord_folder *folder, const ord_timeline *timeline)
{
    ord_listed_findings list = {0};
    for (size_t i = 0; i < folder->findings.count; i++) {
        const ord_saved_finding *f = &folder->findings.items[i];
        ord_span dialect = ord_span_copy(folder->arena, ord_dialect_part(ord_span_of(f->op)));
        ORD_PUSH(
            folder->arena, list,
            (ord_listed_finding){f, dialect.length ? dialect.text : NO_DIALECT,
                                 timeline->num_spells > 1 && f->found_ms >= timeline->latest_ms});
    }
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_findings);
    return list;
}

static void put_choice(ord_buffer *out, const char *name, ord_words values)
{
    if (values.count)
        ord_sort_words(values.items, values.count);
    bool has_choice = values.count && strcmp(values.items[0], values.items[values.count - 1]) != 0;
    ord_put_html(out, "<select name=\"%s\" aria-label=\"%s\"%s><option value=\"\">Any %s</option>",
                 name, name, has_choice ? "" : " hidden", name);
    for (size_t i = 0; i < values.count; i++)
        if (!i || strcmp(values.items[i], values.items[i - 1]) != 0)
            ord_put_html(out, "<option value=\"%s\">%s</option>", values.items[i], values.items[i]);
    ord_buffer_put(out, "</select>\n");
}

void ord_put_filters(ord_buffer *out, const ord_folder *folder, ord_listed_findings findings)
{
    ord_words dialects = {0}, kinds = {0}, states = {0};
    for (size_t i = 0; i < findings.count; i++) {
        ORD_PUSH(out->arena, dialects, findings.items[i].dialect);
        ORD_PUSH(out->arena, kinds, ord_finding_name(findings.items[i].saved->kind));
        ORD_PUSH(out->arena, states, ord_state_name(findings.items[i].saved->state));
    }
    for (size_t i = 0; i < folder->account.dialects.count; i++)
        ORD_PUSH(out->arena, dialects, folder->account.dialects.items[i].dialect);
    ord_buffer_put(out,
                   "<form id=\"filters\" role=\"search\">\n<input type=\"search\" name=\"text\" "
                   "aria-label=\"Search\" placeholder=\"Search\" autocomplete=\"off\">\n");
    put_choice(out, "dialect", dialects);
    put_choice(out, "kind", kinds);
    put_choice(out, "state", states);
    ord_buffer_put(out, "<button type=\"reset\">Clear</button>\n</form>\n");
}

typedef struct tally {
    const char *dialect;
    size_t all, of_kind[ORD_NUM_FINDING_KINDS];
} tally;

static int compare_tallies(const void *first, const void *second)
{
    const tally *a = first, *b = second;
    return a->all != b->all ? (a->all < b->all) - (a->all > b->all)
                            : compare_dialects(a->dialect, b->dialect);
}

static void put_tally(ord_buffer *out, const tally *t)
{
    ord_put_html(out, "<li><a href=\"#findings\" data-dialect=\"%s\">%s</a>", t->dialect,
                 t->dialect);
    for (ord_finding_kind kind = ORD_CRASH; kind < ORD_NUM_FINDING_KINDS; kind++)
        if (t->of_kind[kind])
            ord_put_html(out,
                         " <a href=\"#findings\" data-dialect=\"%s\" data-kind=\"%s\">%s %s</a>",
                         t->dialect, ord_finding_name(kind),
                         ord_grouped(out->arena, t->of_kind[kind]), ord_finding_name(kind));
    ord_buffer_put(out, "</li>\n");
}

static void put_tallies(ord_buffer *out, ord_listed_findings findings)
{
    enum { FEW_DIALECTS = 12 };
    ORD_VEC(tally) tallies = {0};
    for (size_t i = 0; i < findings.count; i++) {
        const ord_listed_finding *f = &findings.items[i];
        if (!ord_state_is_open(f->saved->state))
            continue;
        size_t at = 0;
        while (at < tallies.count && strcmp(tallies.items[at].dialect, f->dialect) != 0)
            at++;
        if (at == tallies.count)
            ORD_PUSH(out->arena, tallies, (tally){.dialect = f->dialect});
        tallies.items[at].all++;
        tallies.items[at].of_kind[f->saved->kind]++;
    }
    if (!tallies.count)
        return;
    qsort(tallies.items, tallies.count, sizeof *tallies.items, compare_tallies);
    ord_put_html(out,
                 "<details id=\"tallies\"%s><summary>Those that still fail, by dialect and kind"
                 "</summary><ul>\n",
                 tallies.count <= FEW_DIALECTS ? " open" : "");
    for (size_t i = 0; i < tallies.count; i++)
        put_tally(out, &tallies.items[i]);
    ord_buffer_put(out, "</ul></details>\n");
}

void ord_put_findings(ord_buffer *out, const ord_folder *folder, ord_listed_findings findings)
{
    const char *news = ord_known_news(out->arena, json_object_get(folder->stats, "known"),
                                      "replay this folder with --update-known.");
    if (findings.count) {
        put_tallies(out, findings);
        ord_buffer_put(out, "<div id=\"list\">\n");
        for (size_t i = 0; i < findings.count; i++)
            ord_put_finding(out, folder, &findings.items[i]);
        ord_buffer_put(out, "</div>\n<p id=\"shown\"><span role=\"status\"></span> "
                            "<button type=\"button\" hidden>Show all</button></p>\n");
    }
    if (*news)
        ord_put_markup(out, "<pre class=\"aside\">", ord_span_trim(ord_span_of(news)), "</pre>\n");
}

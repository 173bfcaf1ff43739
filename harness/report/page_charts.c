/* Findings, reach and runs: each as a figure, over a chart of how it came about. */
#include "output/text.h"
#include "report/page_parts.h"

enum { HEIGHT = 100 };

typedef struct card {
    ord_series series;
    const char *name, *title;
    uint64_t figure;
    const char *note;
} card;

static void put_line(ord_buffer *out, const char *name, const uint64_t *values, uint64_t top)
{
    ord_buffer points = {.arena = out->arena};
    for (int x = 0; x <= ORD_TIMELINE_STEPS; x++)
        if (!x || x == ORD_TIMELINE_STEPS || values[x] != values[x - 1] ||
            values[x] != values[x + 1])
            ord_buffer_format(&points, "%s%d,%.1f", x ? " " : "", x,
                              HEIGHT - HEIGHT * (double)ORD_MIN(values[x], top) / (double)top);
    const char *line = ord_buffer_text(&points);
    ord_buffer_format(out,
                      "<g class=\"%s\"><polygon points=\"0,%d %s %d,%d\"/>"
                      "<polyline points=\"%s\"/></g>",
                      name, HEIGHT, line, ORD_TIMELINE_STEPS, HEIGHT, line);
}

/* The day, or the time of day if there is only one. */
static const char *date_of(ord_arena *arena, const ord_timeline *t, uint64_t ms)
{
    enum { DAY = 24 * 3600 * 1000 };
    const char *date = ord_minute(arena, ms), *space = strchr(date, ' ');
    return t->first_ms / DAY == t->end_ms / DAY
               ? space + 1
               : ord_arena_text(arena, date, (size_t)(space - date));
}

static void put_chart(ord_buffer *out, const ord_timeline *t, const card *c)
{
    ord_arena *arena = out->arena;
    const uint64_t *values = t->values[c->series];
    uint64_t top = 1;
    for (size_t x = 0; x <= ORD_TIMELINE_STEPS; x++)
        top = ORD_MAX(top, values[x]);
    bool is_dated = t->num_spells > 1;
    ord_buffer_put(out, "<div class=\"chart\">");
    if (c->figure && top != c->figure)
        ord_put_html(out, "<span class=\"peak\">The line peaks at %s</span>",
                     ord_grouped(arena, top));
    ord_buffer_format(out,
                      "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\" role=\"img\" "
                      "aria-label=\"%s over time\">",
                      ORD_TIMELINE_STEPS, HEIGHT, c->title);
    put_line(out, c->name, values, top);
    if (c->series == ORD_FOUND && t->values[ORD_FIXED][ORD_TIMELINE_STEPS])
        put_line(out, "fixed", t->values[ORD_FIXED], top);
    ord_put_html(out, "</svg><span>%s</span><span>%s</span></div>",
                 is_dated ? date_of(arena, t, t->first_ms) : "0",
                 is_dated ? date_of(arena, t, t->end_ms)
                          : ord_duration(arena, (double)t->busy_ms / 1000));
}

static card of_findings(const ord_folder *folder)
{
    size_t fixed = ord_count_findings(folder, ORD_STATE_FIXED),
           untried = ord_count_findings(folder, ORD_STATE_UNTRIED), all = folder->findings.count;
    ord_buffer note = {.arena = folder->arena};
    if (fixed + untried)
        ord_buffer_format(&note, "%zu still fail", all - fixed - untried);
    if (fixed)
        ord_buffer_format(&note, ", %zu fixed (green)", fixed);
    return (card){ORD_FOUND, all ? "found" : "fixed", "Found so far", all, ord_buffer_text(&note)};
}

static card of_reach(const ord_folder *folder, const ord_timeline *t)
{
    const ord_coverage_sum *sum = &folder->account.total;
    card c = {ORD_REACHED, "reached",
              ord_is_of_tool(folder->stats) ? "Ops accepted" : "Codes provoked",
              t->values[ORD_REACHED][ORD_TIMELINE_STEPS],
              t->ends_in_shards ? "by the furthest shard" : ""};
    if (sum->ops) {
        c.figure = sum->accepted;
        c.note = ord_format(folder->arena, "of %s%s", ord_grouped(folder->arena, sum->ops),
                            t->ends_in_shards ? "; the line is the furthest shard" : "");
    }
    return c;
}

static card of_runs(const ord_folder *folder, const ord_timeline *t)
{
    size_t campaigns = json_array_size(folder->runs);
    return (card){ORD_RUNS, "runs", "Runs", t->values[ORD_RUNS][ORD_TIMELINE_STEPS],
                  campaigns > 1 ? ORD_JOIN(folder->arena, "in ",
                                           ord_plural(folder->arena, campaigns, "campaign"))
                                : ""};
}

void ord_put_charts(ord_buffer *out, const ord_folder *folder, const ord_timeline *t)
{
    if (!t->num_spells || (ord_is_of_triage(folder->stats) && t->num_spells == 1))
        return;
    card cards[] = {of_findings(folder), of_reach(folder, t), of_runs(folder, t)};
    ord_buffer_put(out, "<div id=\"charts\">\n");
    for (const card *c = cards; c < cards + ORD_COUNT(cards); c++) {
        ord_put_html(
            out, "<figure><figcaption><span>%s</span> <b>%s</b> <small>%s</small></figcaption>\n",
            c->title, ord_grouped(out->arena, c->figure), c->note);
        put_chart(out, t, c);
        ord_buffer_put(out, "</figure>\n");
    }
    ord_buffer_put(out, "</div>\n");
    if (t->num_spells > 1)
        ord_put_html(out,
                     "<p class=\"aside\">The charts span %s of fuzzing, and leave out the time "
                     "between campaigns.</p>\n",
                     ord_duration(out->arena, (double)t->busy_ms / 1000));
}

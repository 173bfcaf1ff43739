/* The frame of report.html: its head, the verdict, what was established, and the sections. */
#include "report/page.h"
#include "report/page_assets.h"
#include "report/page_parts.h"
#include "report/summary.h"

typedef struct section {
    const char *id, *title;
    ord_buffer body;
} section;

static const char *tone_name(ord_tone tone)
{
    static const char *const names[] = {"plain", "held", "failed", "untested"};
    return names[tone];
}

/* Only the page's own style and script can run, and nothing can be fetched. */
static void put_head(ord_buffer *out, const ord_folder *folder)
{
    ord_put_html(out,
                 "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                 "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                 "style-src 'sha256-%s'; script-src 'sha256-%s'; img-src data:; base-uri 'none'; "
                 "form-action 'none'\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                 "<link rel=\"icon\" href=\"data:,\">\n<title>ordeal: %s</title>\n",
                 ord_page_style.sha256, ord_page_script.sha256, ord_headline(folder));
    ord_buffer_format(out, "<style>%s</style>\n</head>\n", ord_page_style.text);
}

static void put_verdict(ord_buffer *out, const ord_folder *folder, ord_summary rows)
{
    const json_t *stats = folder->stats;
    uint64_t updated = ord_count_field(stats, "updated_ms");
    bool is_running = ord_flag_field(stats, "running");
    ord_put_html(out, "<header>\n<p><b>ordeal</b> <code>%s</code> <span>%s</span>",
                 ord_text_field(stats, "target"), ord_text_field(stats, "version"));
    if (updated)
        ord_put_html(out, " <span class=\"%s\">%s %s UTC</span>", is_running ? "running" : "ended",
                     is_running ? "Still running at" : "Ended", ord_minute(out->arena, updated));
    ord_tone tone = ord_folder_fails(folder)                        ? ORD_TONE_FAILED
                    : !is_running && ord_count_field(stats, "runs") ? ORD_TONE_HELD
                                                                    : ORD_TONE_UNTESTED;
    ord_put_html(out, "</p>\n<h1 class=\"%s\">%s</h1>\n<ul id=\"oracles\" aria-label=\"Oracles\">",
                 tone_name(tone), ord_headline(folder));
    for (const ord_summary_row *row = rows.items; row < rows.items + rows.count; row++)
        if (row->tone)
            ord_put_html(out, "<li class=\"%s\" title=\"%s\">%s</li>\n", tone_name(row->tone),
                         row->text, row->label);
    ord_buffer_put(out, "</ul>\n");
    if (folder->had_trouble)
        ord_buffer_put(out, "<p class=\"untested\">Some files of the folder could not be read, and "
                            "are left out. <code>ordeal report</code> names them.</p>\n");
}

static void put_established(ord_buffer *out, ord_summary rows)
{
    ord_buffer_put(out, "<dl>\n");
    for (const ord_summary_row *row = rows.items; row < rows.items + rows.count; row++)
        ord_put_html(out, "<dt class=\"%s\">%s</dt> <dd>%s</dd>\n", tone_name(row->tone),
                     row->label, row->text);
    ord_buffer_put(out, "</dl>\n");
}

static void put_sections(ord_buffer *out, const ord_folder *folder, ord_summary rows,
                         ord_listed_findings findings)
{
    ord_buffer empty = {.arena = out->arena};
    section all[] = {{"findings", "Findings", empty},
                     {"established", "Established", empty},
                     {"coverage", "Coverage", empty},
                     {"mutators", "Mutators", empty},
                     {"campaigns", "Campaigns", empty}};
    ord_put_findings(&all[0].body, folder, findings);
    put_established(&all[1].body, rows);
    ord_put_coverage(&all[2].body, folder);
    ord_put_mutators(&all[3].body, folder);
    ord_put_campaigns(&all[4].body, folder);

    ord_buffer_put(out, "<div id=\"bar\">\n<nav>");
    for (const section *s = all; s < all + ORD_COUNT(all); s++)
        if (s->body.count)
            ord_put_html(out, "<a href=\"#%s\">%s</a> ", s->id, s->title);
    ord_buffer_put(out, "</nav>\n");
    ord_put_filters(out, folder, findings);
    ord_buffer_put(out, "</div>\n<main>\n");
    for (const section *s = all; s < all + ORD_COUNT(all); s++) {
        if (!s->body.count)
            continue;
        ord_put_html(out, "<section id=\"%s\">\n<h2>%s</h2>\n", s->id, s->title);
        ord_buffer_add(out, s->body.items, s->body.count);
        ord_buffer_put(out, "</section>\n");
    }
    ord_buffer_put(out, "</main>\n");
}

void ord_write_report(const ord_folder *folder)
{
    ord_buffer page = {.arena = folder->arena};
    ord_summary rows = ord_summarise(folder);
    const ord_timeline *timeline = ord_make_timeline(folder);
    put_head(&page, folder);
    ord_buffer_put(&page, "<body>\n");
    put_verdict(&page, folder, rows);
    ord_put_charts(&page, folder, timeline);
    ord_buffer_put(&page, "</header>\n");
    put_sections(&page, folder, rows, ord_list_findings(folder, timeline));
    ord_buffer_format(&page, "<script type=\"module\">%s</script>\n</body>\n</html>\n",
                      ord_page_script.text);
    ord_write_file(ord_format(page.arena, "%s/report.html", folder->path), ord_buffer_span(&page));
}

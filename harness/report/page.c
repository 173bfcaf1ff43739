/* The summary and the findings, as HTML. */
#include "report/page.h"
#include "output/markup.h"
#include "report/summary.h"

static const char head[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>ordeal campaign</title>\n"
    "<style>\n"
    ":root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }\n"
    "body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }\n"
    "th { text-align: left; vertical-align: top; padding-right: 1rem; white-space: nowrap }\n"
    "details { overflow-x: auto } summary { cursor: pointer; font-weight: bold }\n"
    "details td { vertical-align: top; padding-right: 1rem; white-space: nowrap }\n"
    "details td:last-child { white-space: normal }\n"
    "pre { overflow-x: auto; padding: .75rem; background: #8882 }\n"
    "</style>\n<h1>ordeal campaign</h1>\n";

static void put_finding(ord_buffer *page, const ord_folder *folder,
                        const ord_saved_finding *finding)
{
    enum { SHOWN_BYTES = 16 << 10 };
    ord_span repro = ord_span_of("");
    ord_read_file(page->arena, ord_finding_path(folder, finding, "repro.mlir"), &repro);
    ord_buffer_format(page, "<h3><a href=\"findings/%s/repro.mlir\">%s</a></h3>\n", finding->id,
                      finding->id);
    ord_put_markup(page, "<p>", ord_span_of(finding->detail), "</p>\n");
    ord_put_markup(page, "<pre>", (ord_span){repro.text, ORD_MIN(repro.length, SHOWN_BYTES)},
                   repro.length > SHOWN_BYTES ? "\n...</pre>\n" : "</pre>\n");
}

void ord_write_report(const ord_folder *folder)
{
    ord_buffer page = {.arena = folder->arena};
    ord_summary rows = ord_summarise(folder);
    ord_buffer_format(&page, "%s<table>\n", head);
    for (size_t i = 0; i < rows.count; i++) {
        ord_put_markup(&page, "<tr><th>", ord_span_of(rows.items[i].label), "</th>");
        ord_put_markup(&page, "<td>", ord_span_of(rows.items[i].text), "</td></tr>\n");
    }
    ord_buffer_put(&page, "</table>\n");
    ord_put_account_as_html(&page, &folder->account);
    ord_buffer_format(&page, "<h2>Findings</h2>\n%s",
                      folder->findings.count ? "" : "<p>None.</p>\n");
    for (size_t i = 0; i < folder->findings.count; i++)
        put_finding(&page, folder, &folder->findings.items[i]);
    ord_buffer_put(&page, "</html>\n");
    ord_write_file(ord_format(page.arena, "%s/report.html", folder->path), ord_buffer_span(&page));
}

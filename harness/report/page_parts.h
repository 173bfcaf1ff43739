/* What the files that write report.html share. Text from the folder reaches the page only through
 * ord_put_html() and ord_put_markup(). */
#ifndef ORD_HARNESS_REPORT_PAGE_PARTS_H
#define ORD_HARNESS_REPORT_PAGE_PARTS_H

#include "output/markup.h"
#include "output/table.h"
#include "report/timeline.h"

/* ---- page_figures.c ---- */

/* "1,234,567". */
const char *ord_grouped(ord_arena *arena, uint64_t count);
/* "40 s", "12 min", "3.5 h". */
const char *ord_duration(ord_arena *arena, double seconds);
/* In UTC, as "2026-03-01 02:30". */
const char *ord_minute(ord_arena *arena, uint64_t ms);

/* ---- page_charts.c ---- */

void ord_put_charts(ord_buffer *out, const ord_folder *folder, const ord_timeline *timeline);

/* ---- page_findings.c and page_finding.c ---- */

typedef struct ord_listed_finding {
    const ord_saved_finding *saved;
    const char *dialect;
    bool is_fresh; /* The latest of several spells was the first to meet it. */
} ord_listed_finding;
typedef ORD_VEC(ord_listed_finding) ord_listed_findings;

/* The most urgent first. */
ord_listed_findings ord_list_findings(const ord_folder *folder, const ord_timeline *timeline);
void ord_put_filters(ord_buffer *out, const ord_folder *folder, ord_listed_findings findings);
void ord_put_findings(ord_buffer *out, const ord_folder *folder, ord_listed_findings findings);
void ord_put_finding(ord_buffer *out, const ord_folder *folder, const ord_listed_finding *finding);

/* ---- page_tables.c ---- */

/* Each puts nothing if the folder has nothing to show. */
void ord_put_coverage(ord_buffer *out, const ord_folder *folder);
void ord_put_mutators(ord_buffer *out, const ord_folder *folder);
void ord_put_campaigns(ord_buffer *out, const ord_folder *folder);

#endif

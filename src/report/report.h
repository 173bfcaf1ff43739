/* Filling a report. Callers guard its arena with ord_try(). */
#ifndef ORD_REPORT_REPORT_H
#define ORD_REPORT_REPORT_H

#include "report/codes.h"
#include "support/buffer.h"

/* Diagnostics and skips in their order. Their strings are in a report's arena. */
typedef struct ord_entries {
    ORD_VEC(ord_diagnostic) diagnostics;
    ORD_VEC(ord_skip) skips;
} ord_entries;

struct ord_report {
    ord_arena arena;
    ord_entries entries;
    size_t num_undefined_ops;
};

/* Adds "SUBJECT: wanted WANTED, got ACTUAL" to `entries`, which may be a side list. */
void ord_report_add(ord_report *report, ord_entries *entries, const char *code, ord_position at,
                    const char *subject, const char *wanted, const char *actual);
/* Adds a note to the last diagnostic of `entries`. */
void ord_report_note(ord_report *report, ord_entries *entries, ord_position at,
                     const char *message);
/* Gives that diagnostic a copy of the path. */
void ord_report_path(ord_report *report, ord_entries *entries, const ord_path_step *path,
                     size_t length);
void ord_report_append(ord_report *report, const ord_entries *entries);

#endif

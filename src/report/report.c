/* Reports: diagnostics and skips as data. */
#include "report/report.h"

#include <stdlib.h>

ord_report *ord_report_create(void)
{
    return calloc(1, sizeof(ord_report));
}

void ord_report_clear(ord_report *report)
{
    ord_arena_release(&report->arena);
    *report = (ord_report){.arena = report->arena};
}

void ord_report_destroy(ord_report *report)
{
    if (report)
        ord_arena_release(&report->arena);
    free(report);
}

size_t ord_report_num_diagnostics(const ord_report *report)
{
    return report->entries.diagnostics.count;
}

const ord_diagnostic *ord_report_diagnostic(const ord_report *report, size_t index)
{
    const ord_entries *all = &report->entries;
    return index < all->diagnostics.count ? &all->diagnostics.items[index] : NULL;
}

size_t ord_report_num_skips(const ord_report *report)
{
    return report->entries.skips.count;
}

const ord_skip *ord_report_skip(const ord_report *report, size_t index)
{
    return index < report->entries.skips.count ? &report->entries.skips.items[index] : NULL;
}

size_t ord_report_num_undefined_ops(const ord_report *report)
{
    return report->num_undefined_ops;
}

static const char *keep(ord_report *report, const char *text)
{
    return ord_arena_text(&report->arena, text, strlen(text));
}

void ord_report_add(ord_report *report, ord_entries *entries, const char *code, ord_position at,
                    const char *subject, const char *wanted, const char *actual)
{
    ord_diagnostic diagnostic = {.at = at};
    diagnostic.code = keep(report, code);
    diagnostic.wanted = keep(report, wanted);
    diagnostic.actual = keep(report, actual);
    diagnostic.message = ORD_JOIN(&report->arena, subject, ": wanted ", wanted, ", got ", actual);
    ORD_PUSH(&report->arena, entries->diagnostics, diagnostic);
}

void ord_report_note(ord_report *report, ord_entries *entries, ord_position at, const char *message)
{
    ord_note *note = ORD_NEW(&report->arena, ord_note, 1);
    note->at = at;
    note->message = keep(report, message);
    const ord_note **end = &entries->diagnostics.items[entries->diagnostics.count - 1].notes;
    while (*end)
        end = &((ord_note *)*end)->next;
    *end = note;
}

void ord_report_path(ord_report *report, ord_entries *entries, const ord_path_step *path,
                     size_t length)
{
    ord_path_step *copy = ord_arena_copy(&report->arena, path, length, sizeof *path);
    for (size_t i = 0; i < length; i++)
        copy[i].node = keep(report, path[i].node);
    ord_diagnostic *last = &entries->diagnostics.items[entries->diagnostics.count - 1];
    last->path = copy;
    last->path_length = length;
}

void ord_report_append(ord_report *report, const ord_entries *entries)
{
    for (size_t i = 0; i < entries->diagnostics.count; i++)
        ORD_PUSH(&report->arena, report->entries.diagnostics, entries->diagnostics.items[i]);
    for (size_t i = 0; i < entries->skips.count; i++)
        ORD_PUSH(&report->arena, report->entries.skips, entries->skips.items[i]);
}

/* A folder's results for programs. docs/formats.md lists the fields. */
#include "report/results.h"
#include "output/json.h"
#include "report/summary.h"
#include "support/map.h"

static void show_json(const ord_folder *folder)
{
    for (size_t i = 0; i < folder->findings.count; i++) {
        const ord_saved_finding *finding = &folder->findings.items[i];
        json_t *object = json_pack("{so ss so}", "id", ord_json_text(finding->id), "state",
                                   ord_state_name(finding->state), "file",
                                   ord_json_text(ord_finding_path(folder, finding, "repro.mlir")));
        json_object_update_missing(object, finding->facts);
        ord_json_print_line(object);
    }
}

ord_case_result ord_case_result_of(ord_state state)
{
    return ord_state_fails(state)     ? ORD_CASE_FAILED
           : state == ORD_STATE_KNOWN ? ORD_CASE_KNOWN
           : state == ORD_STATE_FIXED ? ORD_CASE_FIXED
                                      : ORD_CASE_SKIPPED;
}

static const char *name_of(ord_arena *arena, const char *kind, const char *signature)
{
    return ord_format(arena, "%s: %s", kind, signature);
}

/* One that is fixed before a campaign meets it has no folder. */
static void add_known(ord_cases *cases, const ord_folder *folder)
{
    ord_arena *arena = folder->arena;
    ord_map has_case = {.arena = arena};
    for (size_t i = 0; i < cases->count; i++)
        *ord_map_at(&has_case, ord_span_of(cases->items[i].name)) = cases;
    const json_t *known = json_object_get(folder->stats, "known");
    const json_t *entries = json_object_get(known, "findings");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *kind = ord_text_field(entry, "kind"),
                   *signature = ord_text_field(entry, "signature"),
                   *name = name_of(arena, kind, signature);
        if (ord_state_named(ord_text_field(entry, "state")) == ORD_STATE_FIXED &&
            !ord_map_get(&has_case, ord_span_of(name)))
            ORD_PUSH(arena, *cases,
                     (ord_case){"findings", name, ORD_CASE_FIXED, kind, "fixed", signature,
                                .path = ord_text_field(known, "file")});
    }
}

/* A clean campaign still has cases: the oracles that held. */
static ord_cases cases_of(const ord_folder *folder)
{
    ord_arena *arena = folder->arena;
    ord_cases cases = {0};
    for (size_t i = 0; i < folder->findings.count; i++) {
        const ord_saved_finding *f = &folder->findings.items[i];
        const char *kind = ord_finding_name(f->kind);
        const char *message = ord_format(arena, "%s: %s%s%s\n%s", ord_state_name(f->state), f->op,
                                         *f->op ? ": " : "", *f->detail ? f->detail : f->signature,
                                         ord_text_field(f->facts, "explanation"));
        ORD_PUSH(arena, cases,
                 (ord_case){"findings", name_of(arena, kind, f->signature),
                            ord_case_result_of(f->state), kind, message, f->signature,
                            ord_finding_path(folder, f, "repro.mlir"), .line = 1});
        ord_read_file(arena, ord_finding_path(folder, f, "report.md"), &cases.items[i].log);
    }
    add_known(&cases, folder);
    ord_summary rows = ord_summarise(folder);
    for (const ord_summary_row *row = rows.items; row < rows.items + rows.count; row++)
        if (row->tone == ORD_TONE_HELD || row->tone == ORD_TONE_UNTESTED)
            ORD_PUSH(arena, cases,
                     (ord_case){"oracles", row->label,
                                row->tone == ORD_TONE_HELD ? ORD_CASE_PASSED : ORD_CASE_SKIPPED,
                                .message = row->text});
    return cases;
}

void ord_show_results(const ord_folder *folder, const char *format)
{
    if (strcmp(format, "text") == 0) {
        ord_show_results_as_text(folder);
        return;
    }
    if (strcmp(format, "json") == 0)
        show_json(folder);
    else
        ord_show_cases(folder->arena, cases_of(folder), format);
    fprintf(stderr, "%s\n", ord_headline(folder));
}

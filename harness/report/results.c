/* A folder's results for programs. docs/formats.md lists the fields. */
#include "report/results.h"
#include "output/json.h"
#include "report/summary.h"

/* A known finding that is fixed before a campaign meets it has no folder. NULL after the last. */
static json_t *next_fixed(const ord_folder *folder, size_t *at)
{
    const json_t *entries = json_object_get(json_object_get(folder->stats, "known"), "findings");
    for (json_t *entry; (entry = json_array_get(entries, (*at)++));)
        if (ord_state_named(ord_text_field(entry, "state")) == ORD_STATE_FIXED &&
            !json_object_get(entry, "became") && !ord_folder_has(folder, entry, false))
            return entry;
    return NULL;
}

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
    json_t *entry;
    for (size_t at = 0; (entry = next_fixed(folder, &at));)
        ord_json_print_line(json_incref(entry));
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

static void add_known(ord_cases *cases, const ord_folder *folder)
{
    const char *file = ord_text_field(json_object_get(folder->stats, "known"), "file");
    const json_t *entry;
    for (size_t at = 0; (entry = next_fixed(folder, &at));) {
        const char *kind = ord_text_field(entry, "kind"),
                   *signature = ord_text_field(entry, "signature");
        ORD_PUSH(folder->arena, *cases,
                 (ord_case){"findings", name_of(folder->arena, kind, signature), ORD_CASE_FIXED,
                            kind, "fixed", signature, .path = file});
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

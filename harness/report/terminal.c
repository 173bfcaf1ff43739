/* A folder's results for a person at a terminal, or one who reads a CI log. */
#include "input/dialect_files.h"
#include "known/known.h"
#include "output/text.h"
#include "report/results.h"
#include "report/summary.h"
#include "system/colour.h"
#include "system/keeper.h"

static void show_row(ord_summary_row each)
{
    enum { INDENT = 18, WIDTH = 82 };
    const ord_palette *p = ord_palette_for(stdout);
    const char *styles[] = {[ORD_TONE_PLAIN] = "",
                            [ORD_TONE_HELD] = p->good,
                            [ORD_TONE_FAILED] = p->bad,
                            [ORD_TONE_UNTESTED] = p->caution};
    printf("  %s%-*s%s", styles[each.tone], INDENT - 2, each.label, each.tone ? p->plain : "");
    for (const char *rest = each.text;; printf("%*s", INDENT, "")) {
        const char *space = strlen(rest) > WIDTH ? memrchr(rest, ' ', WIDTH) : NULL;
        printf("%.*s\n", space ? (int)(space - rest) : (int)strlen(rest), rest);
        if (!space)
            return;
        rest = space + 1;
    }
}

static void show_finding(const ord_folder *folder, const ord_saved_finding *f)
{
    bool is_news = f->state != ORD_STATE_FAILING;
    printf("\n%s%s%s\n  %s%s%s%s%s\n", is_news ? ord_state_name(f->state) : "", is_news ? ": " : "",
           ord_finding_path(folder, f, "repro.mlir"), f->op, *f->op && *f->phase ? ", " : "",
           f->phase, *f->op || *f->phase ? ": " : "", *f->detail ? f->detail : f->signature);
}

/* Deaths are what the user came for. Of each other kind a few are enough. */
static void show_findings(const ord_folder *folder)
{
    enum { SHOWN_OF_A_KIND = 5 };
    for (size_t i = 0, of_kind = 0; i < folder->findings.count; i++) {
        const ord_saved_finding *f = &folder->findings.items[i];
        bool is_last = i + 1 == folder->findings.count || f[1].kind != f->kind;
        if (ord_state_fails(f->state) && (ord_is_death(f->kind) || ++of_kind <= SHOWN_OF_A_KIND))
            show_finding(folder, f);
        if (is_last && of_kind > SHOWN_OF_A_KIND)
            printf("\n%zu more of kind %s are in the report.\n", of_kind - SHOWN_OF_A_KIND,
                   ord_finding_name(f->kind));
        of_kind = is_last ? 0 : of_kind;
    }
}

static void show_past(const ord_folder *folder)
{
    size_t fixed = ord_count_findings(folder, ORD_STATE_FIXED);
    size_t untried = ord_count_findings(folder, ORD_STATE_UNTRIED);
    if (fixed + untried)
        printf("\n%s from earlier runs did not recur: %zu fixed%s.\n",
               ord_plural(folder->arena, fixed + untried, "finding"), fixed,
               untried ? ord_format(folder->arena,
                                    ", and %zu not tried, which `ordeal replay` does", untried)
                       : "");
}

/* With other limits, a hang might seem to be fixed. */
static const char *limit_flags(const ord_folder *folder)
{
    double seconds = ord_number_field(folder->stats, "timeout");
    size_t megabytes = ord_count_field(folder->stats, "memory");
    return seconds == ORD_USUAL_TIMEOUT && megabytes == ORD_USUAL_MEGABYTES
               ? ""
               : ord_format(folder->arena, " --timeout %g --memory %zu", seconds, megabytes);
}

static void show_known(const ord_folder *folder)
{
    ord_arena *arena = folder->arena;
    const json_t *known = json_object_get(folder->stats, "known");
    const char *target = ord_shell_quote(arena, ord_text_field(folder->stats, "target"));
    const char *how =
        ord_format(arena, "run:\n  ordeal replay %s%s%s --known %s --update-known",
                   ord_shell_quote(arena, folder->path),
                   ord_is_of_tool(folder->stats) ? ord_format(arena, " --target %s", target)
                                                 : ord_dialect_flags(),
                   limit_flags(folder), ord_shell_quote(arena, ord_text_field(known, "file")));
    fputs(ord_known_news(arena, known, how), stdout);
}

void ord_show_results_as_text(const ord_folder *folder)
{
    bool is_fuzzed = !ord_is_of_triage(folder->stats);
    bool has_coverage = is_fuzzed && ord_is_of_tool(folder->stats) && folder->account.total.ops;
    ord_summary rows = ord_summarise(folder);
    const ord_palette *p = ord_palette_for(stdout);
    printf("%s%s%s\n", ord_folder_fails(folder) ? p->bad : p->good, ord_headline(folder), p->plain);
    for (size_t i = 0; i < rows.count; i++)
        show_row(rows.items[i]);
    if (has_coverage)
        ord_show_account(&folder->account);
    show_findings(folder);
    if (is_fuzzed)
        show_past(folder);
    show_known(folder);
    printf("\nReport: %s/report.html\n", folder->path);
    if (has_coverage)
        printf("Coverage of each op: %s/coverage.md\n", folder->path);
}

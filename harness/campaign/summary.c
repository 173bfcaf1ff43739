/* What a campaign has established, for the terminal and the report. */
#include "campaign/campaign.h"
#include "campaign/coverage_report.h"
#include "engines/engine.h"
#include "output/text.h"
#include "report/codes.h"
#include "system/sanitizer.h"

#include <inttypes.h>

typedef struct summariser {
    const ord_campaign *campaign;
    ord_arena *arena;
    const ord_account *account;
    ord_summary rows;
} summariser;

static void row(summariser *s, const char *label, const char *text)
{
    ORD_PUSH(s->arena, s->rows, (ord_summary_row){label, text});
}

/* An oracle that has fired, or has judged nothing, has established nothing. */
static void oracle_row(summariser *s, ord_finding_kind kind, uint64_t judged,
                       const char *established)
{
    size_t count = 0;
    for (size_t i = 0; i < s->campaign->findings.count; i++)
        count += s->campaign->findings.items[i].verdict.kind == kind;
    bool is_full = s->campaign->sandbox.tool && !ord_is_death(kind) && count >= ORD_MOST_OF_A_KIND;
    row(s, ord_finding_name(kind),
        count    ? ord_format(s->arena, "FAILED: %s%s", ord_plural(s->arena, count, "finding"),
                           is_full ? "; no more of this kind are filed until some are fixed" : "")
        : judged ? established
                 : "not put to the test");
}

static const char *describe_codes(ord_arena *arena, const ord_tally *t)
{
    ord_buffer text = {.arena = arena};
    ord_buffer_format(&text, "%zu of %zu provoked", ord_tally_num_codes(t), ord_num_codes);
    for (size_t i = 0, listed = 0; i < ORD_MIN(ord_num_codes, ORD_MOST_CODES); i++)
        if (!t->codes[i])
            ord_buffer_format(&text, "%s%s", listed++ ? ", " : "; not ", ord_codes[i]);
    return ord_buffer_text(&text);
}

static double percent(uint64_t part, uint64_t whole)
{
    return 100 * (double)part / (double)ORD_MAX(whole, 1);
}

static const char *describe_paths(ord_arena *arena, const ord_tally *t)
{
    uint64_t runs = t->fast_runs + t->failing_runs + t->forced_runs;
    return ord_format(
        arena,
        "%s. Of %" PRIu64 " runs that came to a check, %.1f%% stayed on the fast path, "
        "%.1f%% took a failure edge, and %.1f%% more were made to. Of all inputs, %.1f%% "
        "had a run of the first kind and %.1f%% of the second",
        ord_plural(arena, t->specialised, "module"), runs, percent(t->fast_runs, runs),
        percent(t->failing_runs, runs), percent(t->forced_runs, runs),
        percent(t->fast_inputs, t->runs), percent(t->failing_inputs, t->runs));
}

static void death_rows(summariser *s, uint64_t runs, bool sees_leaks)
{
    const ord_campaign *c = s->campaign;
    /* A failure that is unconfirmed is no finding, but it did happen. */
    const char *which = c->ledger->unconfirmed ? "no confirmed run" : "no run";
    oracle_row(s, ORD_CRASH, runs, ord_format(s->arena, "%s died", which));
    oracle_row(s, ORD_HANG, runs,
               c->sandbox.tool
                   ? "no slow run was confirmed as a hang"
                   : ord_format(s->arena, "%s took over %g s", which, c->plan.limits.seconds));
    oracle_row(s, ORD_MEMORY, runs,
               ord_format(s->arena, "%s needed over %zu MB%s", which, c->plan.limits.megabytes,
                          sees_leaks ? ", or leaked" : ""));
}

static void sum_up_self(summariser *s, ord_tally t)
{
    const ord_campaign *c = s->campaign;
    ord_arena *arena = s->arena;
    double seconds = ord_campaign_seconds(c), runs = (double)ORD_MAX(t.runs, 1);
    bool is_sanitized = ord_is_sanitized() || c->sandbox.program;
    row(s, "campaign",
        ord_format(arena, "target self, %s engine, %s, %s", c->plan.engine->name,
                   ord_plural(arena, c->plan.jobs, "job"),
                   is_sanitized ? "under ASan and UBSan" : "no sanitizers"));
    row(s, "seeds",
        ord_format(arena, "%zu in use, from %zu given, %zu saved earlier, and the generator",
                   c->seeds.count, c->num_given, c->num_resumed));
    row(s, "runs",
        ord_format(arena, "%" PRIu64 " in %.0f s (%.0f a second); %.1f%% parsed, %.1f%% valid",
                   t.runs, seconds, (double)t.runs / seconds, 100 * (double)t.parsed / runs,
                   100 * (double)t.accepted / runs));
    death_rows(s, t.runs, is_sanitized);
    oracle_row(s, ORD_MISSED, t.faults,
               ord_format(arena,
                          "all %" PRIu64 " faults injected in %" PRIu64 " mutants were reported",
                          t.faults, t.claimed_broken));
    oracle_row(s, ORD_FALSE_ALARM, t.claimed_valid,
               ord_format(arena,
                          "all %" PRIu64 " valid mutants were accepted, and no fault had an echo",
                          t.claimed_valid));
    oracle_row(s, ORD_NONDETERMINISM, t.repeats,
               ord_format(arena,
                          "%" PRIu64
                          " reports were the same with other addresses and registration order",
                          t.repeats));
    oracle_row(s, ORD_ORDER, t.checks,
               ord_format(arena,
                          "%" PRIu64 " checks kept their order, and read %" PRIu64
                          " facts, all established",
                          t.checks, t.assumptions));
    oracle_row(s, ORD_ROUND_TRIP, t.round_trips,
               ord_format(arena, "%" PRIu64 " modules were the same after printing and parsing",
                          t.round_trips));
    oracle_row(s, ORD_MISCOMPILE, t.passes,
               ord_format(arena,
                          "%" PRIu64 " runs of a pass left valid IR, and %" PRIu64
                          " runs of a function gave the same after one (%" PRIu64
                          " more trapped or could not be compared)",
                          t.passes, t.compared, t.inconclusive));
    if (t.specialised)
        row(s, "specialised", describe_paths(arena, &t));
    if (t.runs)
        row(s, "codes", describe_codes(arena, &t));
}

static const char *describe_tool(ord_arena *arena, const ord_tool *tool)
{
    const ord_tool_facts *facts = &tool->facts;
    return ord_format(arena, "target %s%s%s%s, %s%s", tool->name, facts->version ? " (" : "",
                      facts->version ? facts->version : "", facts->version ? ")" : "",
                      !tool->command  ? "in process"
                      : facts->packs  ? "in packed batches"
                      : facts->splits ? "in split batches"
                                      : "one process a module",
                      facts->has_passes ? ", with its passes" : "");
}

static void sum_up_tool(summariser *s, ord_tally t)
{
    const ord_campaign *c = s->campaign;
    ord_arena *arena = s->arena;
    double seconds = ord_campaign_seconds(c), runs = (double)ORD_MAX(t.runs, 1);
    row(s, "campaign",
        ord_format(arena, "%s, %s", describe_tool(arena, c->sandbox.tool),
                   ord_plural(arena, c->plan.jobs, "job")));
    row(s, "seeds",
        ord_format(arena, "%s; %zu saved earlier%s",
                   c->seeds_note ? c->seeds_note : "no corpus given", c->num_resumed,
                   c->num_examples ? ord_format(arena, "; %zu from examples in the definitions",
                                                c->num_examples)
                                   : ""));
    row(s, "runs",
        ord_format(arena,
                   "%" PRIu64
                   " in %.0f s (%.0f a second); %.1f%% accepted, %.1f%% in custom syntax",
                   t.runs, seconds, (double)t.runs / seconds, 100 * (double)t.accepted / runs,
                   100 * (double)t.text_runs / runs));
    row(s, "reached",
        ord_format(arena, "%s with an accepted instance, and %s", ord_plural(arena, t.ops, "op"),
                   ord_plural(arena, t.messages, "distinct diagnostic")));
    if (s->account->total.ops || s->account->lacked.count)
        row(s, "coverage", ord_describe_account(s->account));
    death_rows(s, t.runs, false);
    oracle_row(s, ORD_MISSED, t.claimed_broken,
               ord_format(arena, "all %" PRIu64 " mutants with a known fault were refused",
                          t.claimed_broken));
    oracle_row(s, ORD_FALSE_ALARM, t.claimed_valid,
               ord_format(arena, "all %" PRIu64 " valid mutants were accepted", t.claimed_valid));
    oracle_row(s, ORD_NONDETERMINISM, t.repeats,
               ord_format(arena, "a second run gave the same error for %s",
                          ord_plural(arena, t.repeats, "module")));
    oracle_row(s, ORD_ROUND_TRIP, t.round_trips,
               ord_format(arena, "%" PRIu64 " modules were the same after printing and parsing",
                          t.round_trips));
    if (c->sandbox.tool->facts.has_passes)
        oracle_row(s, ORD_MISCOMPILE, t.compared,
                   ord_format(arena,
                              "%" PRIu64
                              " runs of a function were the same after the passes; %" PRIu64
                              " decided nothing",
                              t.compared, t.inconclusive));
}

ord_summary ord_summarise(const ord_campaign *c, const ord_account *account, ord_arena *arena)
{
    summariser s = {.campaign = c, .arena = arena, .account = account};
    ord_tally t = ord_campaign_tally(c);
    if (!c->plan.engine)
        row(&s, "triage",
            ord_format(arena, "%s, target %s", ord_plural(arena, t.runs, "input"), c->plan.target));
    else
        (c->sandbox.tool ? sum_up_tool : sum_up_self)(&s, t);
    if (c->ledger->unconfirmed)
        row(&s, "unconfirmed",
            ord_format(
                arena, "%s could not be confirmed; see unconfirmed/",
                ord_plural(arena, c->ledger->unconfirmed, c->plan.engine ? "failure" : "input")));
    return s.rows;
}

static void show_row(ord_summary_row each)
{
    enum { INDENT = 18, WIDTH = 82 };
    printf("  %-*s", INDENT - 2, each.label);
    for (const char *rest = each.text;; printf("%*s", INDENT, "")) {
        const char *space = strlen(rest) > WIDTH ? memrchr(rest, ' ', WIDTH) : NULL;
        printf("%.*s\n", space ? (int)(space - rest) : (int)strlen(rest), rest);
        if (!space)
            return;
        rest = space + 1;
    }
}

/* Deaths are what the user came for. Of each other kind a few are enough. */
static void show_findings(const ord_campaign *c)
{
    enum { SHOWN_OF_A_KIND = 5 };
    for (size_t i = 0, of_kind = 0; i < c->findings.count; i++) {
        const ord_finding *finding = &c->findings.items[i];
        ord_finding_kind kind = finding->verdict.kind;
        bool is_last = i + 1 == c->findings.count || finding[1].verdict.kind != kind;
        if (++of_kind <= SHOWN_OF_A_KIND || ord_is_death(kind))
            printf("\n%s/findings/%s/repro.mlir\n  %s%s%s%s%s\n", c->plan.out, finding->id,
                   finding->op, *finding->op && *finding->phase ? ", " : "", finding->phase,
                   *finding->op || *finding->phase ? ": " : "", finding->verdict.detail);
        else if (is_last)
            printf("\n%zu more of kind %s are in the report.\n", of_kind - SHOWN_OF_A_KIND,
                   ord_finding_name(kind));
        of_kind = is_last ? 0 : of_kind;
    }
}

void ord_show_summary(const ord_campaign *c)
{
    ord_account account = ord_take_account(c, c->arena);
    ord_summary rows = ord_summarise(c, &account, c->arena);
    if (c->findings.count)
        printf("%s.\n", ord_plural(c->arena, c->findings.count, "finding"));
    else
        puts(ord_campaign_tally(c).runs || !c->plan.engine
                 ? "No findings."
                 : "No findings, but no mutant has run: the seeds took all the time.");
    for (size_t i = 0; i < rows.count; i++)
        show_row(rows.items[i]);
    ord_show_account(&account);
    show_findings(c);
    size_t stored = ord_folder_list(c, "findings").count;
    if (c->plan.engine && stored > c->findings.count)
        printf("\n%s from earlier runs did not recur%s.\n",
               ord_plural(c->arena, stored - c->findings.count, "finding"),
               c->num_untried ? ", or had no time to; `ordeal replay` tries them all" : "");
    printf("\nReport: %s/report.html\n", c->plan.out);
    if (account.total.ops)
        printf("Coverage of each op: %s/coverage.md\n", c->plan.out);
}

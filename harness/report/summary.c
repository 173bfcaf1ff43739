/* The rows of a summary, from a folder's stats. */
#include "report/summary.h"
#include "known/known.h"
#include "output/text.h"

#include <inttypes.h>

typedef struct summariser {
    const ord_folder *folder;
    ord_arena *arena;
    json_t *stats;
    ord_summary rows;
} summariser;

static uint64_t count(const summariser *s, const char *name)
{
    return ord_count_field(s->stats, name);
}

static double percent(uint64_t part, uint64_t whole)
{
    return 100 * (double)part / (double)ORD_MAX(whole, 1);
}

static double of_runs(const summariser *s, const char *name)
{
    return percent(count(s, name), count(s, "runs"));
}

ORD_PRINTF(3, 4) static void row(summariser *s, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = ord_vformat(s->arena, format, arguments);
    va_end(arguments);
    ORD_PUSH(s->arena, s->rows, (ord_summary_row){label, .text = text});
}

/* An oracle that has fired, or has judged nothing, has established nothing. */
static void oracle_row(summariser *s, ord_finding_kind kind, uint64_t judged,
                       const char *established)
{
    size_t all = 0, open = 0, known = 0;
    for (size_t i = 0; i < s->folder->findings.count; i++) {
        const ord_saved_finding *finding = &s->folder->findings.items[i];
        all += finding->kind == kind;
        open += finding->kind == kind && ord_state_is_open(finding->state);
        known += finding->kind == kind && finding->state == ORD_STATE_KNOWN;
    }
    bool is_full =
        ord_is_of_tool(s->stats) && !ord_is_death(kind) && open - known >= ORD_MOST_OF_A_KIND;
    if (open && open == known)
        row(s, ord_finding_name(kind), "%s, and nothing new",
            ord_plural(s->arena, known, "known finding"));
    else if (open)
        row(s, ord_finding_name(kind), "FAILED: %s%s%s", ord_plural(s->arena, open, "finding"),
            known ? ord_format(s->arena, ", %zu known", known) : "",
            is_full ? "; no more of this kind are filed until some are fixed or known" : "");
    else if (all && count(s, "merged"))
        row(s, ord_finding_name(kind), "%s, none of which has recurred",
            ord_plural(s->arena, all, "earlier finding"));
    else
        row(s, ord_finding_name(kind), "%s", judged ? established : "not put to the test");
    s->rows.items[s->rows.count - 1].tone = open     ? ORD_TONE_FAILED
                                            : judged ? ORD_TONE_HELD
                                                     : ORD_TONE_UNTESTED;
}

static void codes_row(summariser *s)
{
    json_t *codes = json_object_get(s->stats, "codes"), *times;
    ord_buffer rest = {.arena = s->arena};
    size_t provoked = 0;
    const char *code;
    json_object_foreach (codes, code, times) {
        provoked += json_integer_value(times) > 0;
        if (json_integer_value(times) <= 0)
            ord_buffer_format(&rest, "%s%s", rest.count ? ", " : "; not ", code);
    }
    row(s, "codes", "%zu of %zu provoked%s", provoked, json_object_size(codes),
        3 * provoked < 2 * json_object_size(codes) ? "; stats.json has each"
                                                   : ord_buffer_text(&rest));
}

static void paths_row(summariser *s)
{
    uint64_t fast = count(s, "fast_runs"), failing = count(s, "failing_runs"),
             forced = count(s, "forced_runs"), runs = fast + failing + forced;
    row(s, "specialised",
        "%s. Of %" PRIu64 " runs that came to a check, %.1f%% stayed on the fast path, "
        "%.1f%% took a failure edge, and %.1f%% more were made to. Of all inputs, %.1f%% "
        "had a run of the first kind and %.1f%% of the second",
        ord_plural(s->arena, count(s, "specialised"), "module"), runs, percent(fast, runs),
        percent(failing, runs), percent(forced, runs), of_runs(s, "fast_inputs"),
        of_runs(s, "failing_inputs"));
}

static void death_rows(summariser *s)
{
    uint64_t runs = count(s, "runs");
    /* A failure that is unconfirmed is no finding, but it did happen. */
    const char *which = count(s, "unconfirmed") ? "no confirmed run" : "no run";
    oracle_row(s, ORD_CRASH, runs, ord_format(s->arena, "%s died", which));
    oracle_row(s, ORD_HANG, runs,
               ord_is_of_tool(s->stats) || !json_object_get(s->stats, "timeout")
                   ? "no slow run was confirmed as a hang"
                   : ord_format(s->arena, "%s took over %g s", which,
                                ord_number_field(s->stats, "timeout")));
    const char *cap =
        count(s, "memory") ? ord_format(s->arena, "%" PRIu64 " MB", count(s, "memory")) : "the cap";
    oracle_row(s, ORD_MEMORY, runs,
               ord_format(s->arena, "%s needed over %s%s", which, cap,
                          ord_flag_field(s->stats, "sanitized") ? ", or leaked" : ""));
}

static const char *describe_workers(const summariser *s)
{
    const char *shard = ord_text_field(s->stats, "shard");
    if (count(s, "merged"))
        return ord_format(s->arena, "%s merged",
                          ord_plural(s->arena, count(s, "merged"), "campaign"));
    return ord_format(s->arena, "%s%s%s", ord_plural(s->arena, count(s, "jobs"), "job"),
                      *shard ? ", shard " : "", shard);
}

static void work_rows(summariser *s, const char *shares)
{
    const json_t *runs = s->folder->runs;
    double seconds = ord_number_field(s->stats, "seconds"), all_seconds = 0;
    if (*ord_text_field(s->stats, "seeds_note"))
        row(s, "seeds", "%s", ord_text_field(s->stats, "seeds_note"));
    row(s, "runs", "%" PRIu64 " in %.0f s (%.0f a second); %s", count(s, "runs"), seconds,
        seconds > 0 ? (double)count(s, "runs") / seconds : 0, shares);
    uint64_t all_runs = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        all_runs += ord_count_field(json_array_get(runs, i), "runs");
        all_seconds += ord_number_field(json_array_get(runs, i), "seconds");
    }
    if (all_runs > count(s, "runs"))
        row(s, "in all", "%" PRIu64 " runs in %.0f s, over the %zu campaigns of this folder",
            all_runs, all_seconds, json_array_size(runs));
}

static void round_trip_row(summariser *s)
{
    oracle_row(s, ORD_ROUND_TRIP, count(s, "round_trips"),
               ord_format(s->arena, "%" PRIu64 " modules were the same after printing and parsing",
                          count(s, "round_trips")));
}

static void sum_up_self(summariser *s)
{
    ord_arena *arena = s->arena;
    row(s, "campaign", "target self, %s engine, %s, %s", ord_text_field(s->stats, "engine"),
        describe_workers(s),
        ord_flag_field(s->stats, "sanitized") ? "under ASan and UBSan" : "no sanitizers");
    work_rows(s, ord_format(arena, "%.1f%% parsed, %.1f%% valid", of_runs(s, "parsed"),
                            of_runs(s, "accepted")));
    death_rows(s);
    oracle_row(s, ORD_MISSED, count(s, "faults"),
               ord_format(arena,
                          "all %" PRIu64 " faults injected in %" PRIu64 " mutants were reported",
                          count(s, "faults"), count(s, "claimed_broken")));
    oracle_row(s, ORD_FALSE_ALARM, count(s, "claimed_valid"),
               ord_format(arena,
                          "all %" PRIu64 " valid mutants were accepted, and no fault had an echo",
                          count(s, "claimed_valid")));
    oracle_row(s, ORD_NONDETERMINISM, count(s, "repeats"),
               ord_format(arena,
                          "%" PRIu64
                          " reports were the same with other addresses and registration order",
                          count(s, "repeats")));
    oracle_row(s, ORD_ORDER, count(s, "checks"),
               ord_format(arena,
                          "%" PRIu64 " checks kept their order, and read %" PRIu64
                          " facts, all established",
                          count(s, "checks"), count(s, "assumptions")));
    round_trip_row(s);
    oracle_row(s, ORD_MISCOMPILE, count(s, "passes"),
               ord_format(arena,
                          "%" PRIu64 " runs of a pass left valid IR, and %" PRIu64
                          " runs of a function gave the same after one (%" PRIu64
                          " more trapped or could not be compared)",
                          count(s, "passes"), count(s, "compared"), count(s, "inconclusive")));
    if (count(s, "specialised"))
        paths_row(s);
    if (count(s, "runs"))
        codes_row(s);
}

static void sum_up_tool(summariser *s)
{
    ord_arena *arena = s->arena;
    const ord_account *account = &s->folder->account;
    const char *version = ord_text_field(s->stats, "version"),
               *driven = ord_text_field(s->stats, "driven");
    bool has_passes = ord_flag_field(s->stats, "has_passes") || count(s, "compared");
    row(s, "campaign", "target %s%s%s%s%s, %s", ord_text_field(s->stats, "target"),
        *version ? ord_format(arena, " (%s)", version) : "", *driven ? ", " : "", driven,
        has_passes ? ", with its passes" : "", describe_workers(s));
    work_rows(s, ord_format(arena, "%.1f%% accepted, %.1f%% in custom syntax",
                            of_runs(s, "accepted"), of_runs(s, "text_runs")));
    row(s, "reached", "%s with an accepted instance, and %s%s",
        ord_plural(arena, count(s, "ops"), "op"), count(s, "merged") > 1 ? "at least " : "",
        ord_plural(arena, count(s, "messages"), "distinct diagnostic"));
    if (account->total.ops || account->lacked.count)
        row(s, "coverage", "%s", ord_describe_account(account));
    death_rows(s);
    oracle_row(s, ORD_MISSED, count(s, "claimed_broken"),
               ord_format(arena, "all %" PRIu64 " mutants with a known fault were refused",
                          count(s, "claimed_broken")));
    oracle_row(s, ORD_FALSE_ALARM, count(s, "claimed_valid"),
               ord_format(arena, "all %" PRIu64 " valid mutants were accepted",
                          count(s, "claimed_valid")));
    oracle_row(s, ORD_NONDETERMINISM, count(s, "repeats"),
               ord_format(arena, "a second run gave the same error for %s",
                          ord_plural(arena, count(s, "repeats"), "module")));
    round_trip_row(s);
    if (has_passes)
        oracle_row(s, ORD_MISCOMPILE, count(s, "compared"),
                   ord_format(arena,
                              "%" PRIu64
                              " runs of a function were the same after the passes; %" PRIu64
                              " decided nothing",
                              count(s, "compared"), count(s, "inconclusive")));
}

ord_summary ord_summarise(const ord_folder *folder)
{
    summariser s = {folder, folder->arena, .stats = folder->stats};
    bool is_triage = ord_is_of_triage(s.stats);
    const json_t *known = json_object_get(s.stats, "known");
    if (is_triage)
        row(&s, "triage", "%s, target %s", ord_plural(s.arena, count(&s, "runs"), "input"),
            ord_text_field(s.stats, "target"));
    else
        (ord_is_of_tool(s.stats) ? sum_up_tool : sum_up_self)(&s);
    if (known)
        row(&s, "findings", "%s", ord_describe_known(s.arena, known));
    if (count(&s, "unconfirmed"))
        row(&s, "unconfirmed", "%s could not be confirmed; see unconfirmed/",
            ord_plural(s.arena, count(&s, "unconfirmed"), is_triage ? "input" : "failure"));
    return s.rows;
}

const char *ord_headline(const ord_folder *folder)
{
    size_t returned = ord_count_findings(folder, ORD_STATE_RETURNED),
           new = ord_count_findings(folder, ORD_STATE_NEW),
           known = ord_count_findings(folder, ORD_STATE_KNOWN),
           failing = ord_count_findings(folder, ORD_STATE_FAILING) + new + returned;
    const char *all = ord_plural(folder->arena, failing + known, "finding");
    if (!failing && known)
        return ord_format(folder->arena, "No new findings; %zu known.", known);
    if (new + returned + known)
        return ord_format(folder->arena, "%s: %zu new, %zu returned, %zu known.", all,
                          failing - returned, returned, known);
    if (failing)
        return ord_format(folder->arena, "%s.", all);
    if (ord_flag_field(folder->stats, "running"))
        return "No findings so far.";
    return ord_count_field(folder->stats, "runs") || ord_is_of_triage(folder->stats)
               ? "No findings."
               : "No findings, but no mutant has run: it ended while it was at the seeds.";
}

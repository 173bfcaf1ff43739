/* Asking a real verifier as often as the oracles need. */
#include "tools/judge.h"
#include "input/messages.h"
#include "input/op_names.h"
#include "tools/miscompiles.h"

typedef struct judging {
    ord_tool *tool;
    ord_manner manner;
    ord_arena *arena;
    ord_tally *tally;
    ord_trial *trials;
    size_t count;
} judging;

/* Follow-up queries, each with the trial that it is about. */
typedef struct follow_up {
    ORD_VEC(ord_query) queries;
    ORD_VEC(ord_trial *) trials;
} follow_up;

static void follow(const judging *j, follow_up *f, ord_trial *trial, ord_span text, ord_ask ask)
{
    ORD_PUSH(j->arena, f->queries, (ord_query){.text = text, .ask = ask});
    ORD_PUSH(j->arena, f->trials, trial);
}

static void take_death(ord_trial *trial, const ord_query *query)
{
    trial->text = query->text;
    trial->result.verdict = *query->verdict;
    trial->log = query->log;
}

static void ask_first(const judging *j, ord_ask ask)
{
    ord_query *queries = ORD_NEW(j->arena, ord_query, j->count);
    for (size_t i = 0; i < j->count; i++)
        queries[i] = (ord_query){j->trials[i].text, .ask = ask};
    ord_tool_ask(j->tool, &j->manner, j->arena, queries, j->count);
    for (size_t i = 0; i < j->count; i++) {
        const ord_query *query = &queries[i];
        ord_trial *trial = &j->trials[i];
        *trial = (ord_trial){query->text,
                             .has_run = query->reply != ORD_UNANSWERED,
                             .result.is_valid = query->reply == ORD_ACCEPTED,
                             .log = query->log,
                             .error = query->error,
                             .printed = query->printed};
        if (query->reply == ORD_DIED)
            take_death(trial, query);
        else if (trial->has_run)
            ord_tool_judge_claim(j->tool, j->arena, query, &trial->result.verdict, j->tally);
    }
}

static void find_unreadable(const judging *j, ord_trial *trial, const ord_query *reread)
{
    const char *op = ord_op_of_error(j->arena, trial->printed, reread->error_line, reread->error);
    ord_find(&trial->result.verdict, ORD_ROUND_TRIP,
             ord_format(j->arena, "%s does not read back", op ? op : "the module"),
             "the target refuses what it has printed%s%s: %s", op ? " for " : "", op ? op : "",
             ord_excerpt(j->arena, reread->error));
    trial->log = ord_span_of(ord_format(j->arena, "%.*s\n%.*s", (int)trial->printed.length,
                                        trial->printed.text, (int)reread->log.length,
                                        reread->log.length ? reread->log.text : ""));
}

static void compare(const judging *j, ord_trial *trial, ord_span before, ord_span after)
{
    ord_change change = ord_find_change(j->arena, before, after, trial->printed);
    if (!change.op)
        return;
    /* A family of ops that leave out their regions has one parser. */
    ord_find(&trial->result.verdict, ORD_ROUND_TRIP,
             change.is_in_hidden_region ? ord_format(j->arena, "a region of %.*s is not printed",
                                                     (int)strcspn(change.op, "."), change.op)
                                        : ord_format(j->arena, "%s changes", change.op),
             "printing and parsing changes %s: %s", change.op, change.what);
    trial->log = ord_span_of(ord_format(j->arena, "%.*s\n\n%.*s\n", (int)trial->printed.length,
                                        trial->printed.text, (int)after.length, after.text));
}

/* What passes have left is only tried on the parser: they need not accept their own output. */
static void judge_round_trips(const judging *j)
{
    const ord_tool_facts *facts = &j->tool->facts;
    bool compares = facts->prints_generic && !facts->has_passes;
    follow_up f = {0};
    for (size_t i = 0; facts->prints && i < j->count; i++) {
        ord_trial *trial = &j->trials[i];
        if (!trial->result.is_valid || trial->result.verdict.kind ||
            trial->printed.length > ORD_LARGEST_QUERY)
            continue;
        follow(j, &f, trial, trial->printed, compares ? ORD_ASK_GENERIC : ORD_ASK_VERDICT);
        if (compares)
            follow(j, &f, trial, trial->text, ORD_ASK_GENERIC);
    }
    ord_tool_ask(j->tool, &j->manner, j->arena, f.queries.items, f.queries.count);
    for (size_t i = 0; i < f.queries.count; i += 1U + compares) {
        const ord_query *reread = &f.queries.items[i], *original = reread + compares;
        ord_trial *trial = f.trials.items[i];
        if (reread->reply == ORD_DIED)
            take_death(trial, reread);
        else if (!compares || original->reply != ORD_ACCEPTED)
            continue;
        else if (reread->reply == ORD_REJECTED)
            find_unreadable(j, trial, reread);
        else if (reread->reply == ORD_ACCEPTED)
            compare(j, trial, ord_span_trim(original->printed), ord_span_trim(reread->printed));
        j->tally->round_trips += reread->reply == ORD_ACCEPTED && !trial->result.verdict.kind;
    }
}

static void find_unsteady(const judging *j, ord_trial *trial, ord_span other)
{
    const char *a = ord_message_gist(j->arena, trial->error).text;
    const char *b = ord_message_gist(j->arena, other).text;
    ord_find(&trial->result.verdict, ORD_NONDETERMINISM,
             j->tool->facts.is_unsteady        ? "every diagnostic"
             : !*b || (*a && strcmp(a, b) < 0) ? a
                                               : b,
             "one run reported \"%s\", and another \"%s\"", ord_excerpt(j->arena, trial->error),
             ord_excerpt(j->arena, other));
}

static void judge_repeats(const judging *j, bool with_accepted)
{
    follow_up f = {0};
    for (size_t i = 0; i < j->count; i++) {
        ord_trial *trial = &j->trials[i];
        if (trial->has_run && !trial->result.verdict.kind &&
            (with_accepted || !trial->result.is_valid))
            follow(j, &f, trial, trial->text, ORD_ASK_CUSTOM);
    }
    /* The children of one worker all have the same addresses. */
    if (j->manner.is_alone && f.queries.count)
        ord_tool_rest(j->tool);
    ord_tool_ask(j->tool, &j->manner, j->arena, f.queries.items, f.queries.count);
    for (size_t i = 0; i < f.queries.count; i++) {
        const ord_query *again = &f.queries.items[i];
        ord_trial *trial = f.trials.items[i];
        bool has_verdict = again->reply == ORD_ACCEPTED || again->reply == ORD_REJECTED;
        if (has_verdict && (trial->result.is_valid != (again->reply == ORD_ACCEPTED) ||
                            !ord_span_equal(trial->error, again->error)))
            find_unsteady(j, trial, again->error);
        j->tally->repeats += has_verdict && !trial->result.verdict.kind;
    }
}

/* The further runs go in batches, and only what they find is tried alone. */
static void judge_all(judging j)
{
    ord_manner first = j.manner;
    bool *has_failed = ORD_NEW(j.arena, bool, j.count);
    ord_judge_miscompiles(j.tool, &j.manner, j.arena, j.trials, j.count, false, j.tally);
    for (size_t i = 0; i < j.count; i++)
        has_failed[i] = j.trials[i].result.verdict.kind;
    j.manner.is_alone = false;
    judge_round_trips(&j);
    judge_repeats(&j, false);
    for (size_t i = 0; first.is_alone && i < j.count; i++)
        if (!has_failed[i] && j.trials[i].result.verdict.kind)
            ord_tool_judge(j.tool, &first, j.trials[i].result.verdict.kind, j.arena, &j.trials[i],
                           1, &(ord_tally){0});
}

void ord_tool_judge(ord_tool *tool, const ord_manner *manner, ord_finding_kind wanted,
                    ord_arena *arena, ord_trial *trials, size_t count, ord_tally *tally)
{
    enum { REPEATS = 4 };
    judging j = {tool, *manner, arena, tally, trials, count};
    ask_first(&j, wanted == ORD_MISCOMPILE ? ORD_ASK_GENERIC : ORD_ASK_CUSTOM);
    if (wanted == ORD_MISCOMPILE)
        ord_judge_miscompiles(tool, manner, arena, trials, count, true, tally);
    if (!wanted)
        judge_all(j);
    if (wanted == ORD_ROUND_TRIP)
        judge_round_trips(&j);
    for (int i = 0; wanted == ORD_NONDETERMINISM && i < REPEATS; i++)
        judge_repeats(&j, true);
}

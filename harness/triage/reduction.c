/* The reducer's predicate, for each kind of finding. */
#include "triage/reduction.h"
#include "core/claim.h"
#include "input/convert.h"
#include "oracles/miscompile.h"
#include "reduce/reduce.h"
#include "support/map.h"
#include "system/fatal.h"
#include "tools/miscompiles.h"
#include "triage/violation.h"

typedef struct job {
    ord_reducing *reducing;
    ord_sandbox sandbox;
    ord_verdict wanted;
    const char *claim;  /* The header that the cuts lose and the oracle needs, or NULL. */
    bool is_comparable; /* It is a tool's miscompile, of a text that runs as it is. */

    /* For looking ahead: the answer to each text by its hash, and the texts that have none yet. */
    ord_map answers;
    ORD_VEC(ord_span) guessed;
    ord_arena round;
} job;

bool ord_fails_plainly(const ord_sandbox *sandbox, ord_span text, ord_finding_kind kind)
{
    /* What a crash reads out of bounds changes from run to run. */
    enum { RUNS_OF_A_CRASH = 3 };
    if (!sandbox->tool || !sandbox->tool->has_plain)
        return true;
    ord_sandbox plain = *sandbox;
    plain.wanted = kind;
    plain.manner = (ord_manner){sandbox->manner.limits, .is_plain = true, .spares_symbols = true,
                                .watch = sandbox->manner.watch};
    /* The target itself has been given the whole time, and only the worker is another program. */
    bool is_overrun = kind == ORD_HANG || kind == ORD_MEMORY;
    if (is_overrun)
        plain.manner.limits.seconds = ORD_MIN(
            plain.manner.limits.seconds,
            sandbox->tool->patience + (kind == ORD_HANG && !sandbox->tool->command ? 6 : 0.5));
    ord_finding_kind found = kind;
    for (int i = 0; found == kind && i < (kind == ORD_CRASH ? RUNS_OF_A_CRASH : 1); i++) {
        ord_arena arena = ord_fatal_arena();
        found = ord_sandbox_try(&plain, &arena, text).result.verdict.kind;
        ord_arena_release(&arena);
    }
    return found == kind || (is_overrun && found == ORD_HANG);
}

/* A cut can make a claim false. It stands while ordeal's verifier bears it out. */
static bool is_claim_true(const job *j, ord_span text)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    bool is_broken = j->wanted.kind == ORD_MISSED;
    ord_status status = ord_module_parse(j->reducing->context,
                                         (ord_source){text.text, text.length, 1}, report, &module);
    if (module)
        status = ord_module_verify(module, is_broken ? 0 : ORD_VERIFY_STRICT, report);
    bool is_true = !is_broken && status == ORD_OK;
    for (size_t i = 0; is_broken && i < ord_report_num_diagnostics(report); i++)
        is_true |= strcmp(ord_report_diagnostic(report, i)->code, j->wanted.signature) == 0;
    ord_module_destroy(module);
    ord_report_destroy(report);
    return is_true;
}

static ord_span with_claim(const job *j, ord_arena *arena, ord_span text)
{
    if (!j->claim)
        return text;
    ord_buffer claimed = {.arena = arena};
    ord_buffer_put(&claimed, j->claim);
    ord_buffer_add(&claimed, text.text, text.length);
    return ord_buffer_span(&claimed);
}

void ord_reducing_begin(ord_reducing *reducing)
{
    reducing->deadline = reducing->seconds > 0 ? ord_seconds() + reducing->seconds : 0;
    reducing->is_finished = true;
}

bool ord_reducing_has_time(ord_reducing *reducing)
{
    if ((reducing->deadline > 0 && ord_seconds() > reducing->deadline) ||
        !ord_goes_on(reducing->watch))
        reducing->is_finished = false;
    return reducing->is_finished;
}

/* The interpreter can tell this far sooner than a tool starts. */
static bool is_hopeless(const job *j, ord_span text)
{
    return j->is_comparable && !ord_is_comparable(j->reducing->context, text);
}

static ord_tried attempt(void *user, ord_span text)
{
    job *j = user;
    if (!ord_reducing_has_time(j->reducing))
        return ORD_STOP_REDUCING;
    if ((j->claim && !is_claim_true(j, text)) || is_hopeless(j, text))
        return ORD_FAILS_NO_MORE;
    j->reducing->attempts++;
    ord_arena arena = ord_fatal_arena();
    text = with_claim(j, &arena, text);
    ord_trial trial = ord_sandbox_try(&j->sandbox, &arena, text);
    bool fails = ord_failure_persists(j->sandbox.tool, &j->wanted, &trial.result.verdict) &&
                 (!j->reducing->is_careful || ord_fails_plainly(&j->sandbox, text, j->wanted.kind));
    ord_arena_release(&arena);
    return fails ? ORD_STILL_FAILS : ORD_FAILS_NO_MORE;
}

static const ord_tried yes = ORD_STILL_FAILS, no = ORD_FAILS_NO_MORE;

static void **answer_to(job *j, ord_span text)
{
    uint64_t hash = ord_hash(text.text, text.length, 0);
    return ord_map_at(&j->answers, (ord_span){(const char *)&hash, sizeof hash});
}

/* Most cuts fail, so that is the guess. */
static ord_tried guess(void *user, ord_span text)
{
    enum { LOOK_AHEAD = 24 };
    job *j = user;
    if (!*answer_to(j, text) && is_hopeless(j, text))
        *answer_to(j, text) = (void *)&no;
    const ord_tried *answer = *answer_to(j, text);
    if (answer == &no)
        return no;
    if (answer && !j->guessed.count)
        return *answer;
    if (!answer)
        ORD_PUSH(&j->round, j->guessed, ord_span_copy(&j->round, text));
    return j->guessed.count < LOOK_AHEAD ? ORD_FAILS_NO_MORE : ORD_STOP_REDUCING;
}

static void answer_up_to_death(job *j)
{
    ord_query death;
    size_t survived = ord_tool_count_survived(j->sandbox.tool, &j->sandbox.manner, &j->round,
                                              j->guessed.items, j->guessed.count, &death);
    bool is_wanted = death.verdict && ord_verdict_id(death.verdict) == ord_verdict_id(&j->wanted);
    for (size_t i = 0; i <= survived && i < j->guessed.count; i++)
        *answer_to(j, j->guessed.items[i]) = (void *)(i == survived && is_wanted ? &yes : &no);
}

static void answer_all(job *j)
{
    ord_sandbox sandbox = j->sandbox;
    sandbox.manner.is_alone = false;
    sandbox.manner.expects_valid = true;
    ord_trial *trials = ORD_NEW(&j->round, ord_trial, j->guessed.count);
    for (size_t i = 0; i < j->guessed.count; i++)
        trials[i].text = j->guessed.items[i];
    ord_sandbox_run(&sandbox, &j->round, trials, j->guessed.count);
    for (size_t i = 0; i < j->guessed.count; i++)
        *answer_to(j, j->guessed.items[i]) =
            (void *)(trials[i].result.verdict.kind == ORD_MISCOMPILE ? &yes : &no);
}

/* A tool's start costs far more than a module. So the next few cuts are tried in one process, up to
 * any on which it dies, and the reducer, which is deterministic, starts again with those
 * answers. */
static ord_span reduce_ahead(job *j, ord_reduction reduction, ord_arena *arena, ord_span text)
{
    reduction.attempt = guess;
    j->answers = (ord_map){.arena = arena, .copy_keys = true};
    for (j->round = ord_fatal_arena();; ord_arena_release(&j->round)) {
        memset(&j->guessed, 0, sizeof j->guessed);
        ord_span best = ord_reduce(&reduction, &j->round, text);
        if (!j->guessed.count || !ord_reducing_has_time(j->reducing)) {
            best = ord_span_copy(arena, best);
            ord_arena_release(&j->round);
            return best;
        }
        j->reducing->attempts++;
        (j->wanted.kind == ORD_MISCOMPILE ? answer_all : answer_up_to_death)(j);
    }
}

/* A tool may look at all its input first, or report only when it exits. */
static bool can_look_ahead(const job *j, ord_arena *arena, ord_span text)
{
    enum { LARGEST = 16 << 10 };
    ord_span trial[] = {ord_span_of(""), text, ord_span_of("")};
    ord_query death;
    if (!j->sandbox.tool || !j->sandbox.tool->facts.splits || j->reducing->is_careful ||
        text.length > LARGEST || ord_is_bytecode(text))
        return false;
    if (j->wanted.kind == ORD_MISCOMPILE)
        return j->is_comparable;
    return j->wanted.kind == ORD_CRASH &&
           ord_tool_count_survived(j->sandbox.tool, &j->sandbox.manner, arena, trial,
                                   ORD_COUNT(trial), &death) == 1;
}

/* The tree gives far better cuts than tokens do. */
static ord_span in_generic_syntax(job *j, ord_arena *arena, ord_span text)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_conversion item = {.source = {text.text, text.length, 1}};
    ord_status status = ord_module_parse(j->reducing->context, item.source, report, &module);
    ord_module_destroy(module);
    ord_report_destroy(report);
    ord_converter converter = ord_sandbox_converter(&j->sandbox, arena, NULL);
    if (status == ORD_OK || !converter.command)
        return text;
    ord_convert(&converter, arena, &item, 1, false);
    if (item.result != ORD_CONVERTED)
        return text;
    ord_span generic =
        ord_span_of(ord_format(arena, "%.*s\n", (int)item.text.length, item.text.text));
    return attempt(j, generic) == ORD_STILL_FAILS ? generic : text;
}

/* A reproducer then needs no pipeline. */
static ord_span at_guilty_pass(job *j, ord_arena *arena, ord_span text)
{
    ord_span given = ord_skip_innocent_passes(j->reducing->context, arena, text);
    return attempt(j, given) == ORD_STILL_FAILS ? given : text;
}

/* Returns false if the failure does not recur. */
static bool set_manner(job *j, ord_arena *arena, const ord_trial *trial)
{
    enum { SLACK = 8 };
    ord_manner *manner = &j->sandbox.manner;
    ord_finding_kind kind = j->sandbox.wanted = trial->result.verdict.kind;
    manner->is_hasty = kind == ORD_HANG || kind == ORD_MEMORY;
    manner->spares_symbols = true;
    double started = ord_seconds();
    j->wanted = ord_sandbox_try(&j->sandbox, arena, trial->text).result.verdict;
    /* A cut that makes it hang must not cost the whole timeout. */
    if (!manner->is_hasty)
        manner->limits.seconds =
            ORD_MIN(manner->limits.seconds, 0.25 + SLACK * (ord_seconds() - started));
    return j->wanted.kind;
}

bool ord_is_safe_to_verify(const ord_sandbox *sandbox, const ord_trial *trial)
{
    return sandbox->tool || !ord_is_death(trial->result.verdict.kind) ||
           trial->phase == ORD_TRANSFORMING || trial->phase == ORD_RUNNING ||
           (trial->phase == ORD_VERIFYING && trial->checked_op);
}

ord_span ord_reduce_trial(ord_reducing *reducing, ord_arena *arena, const ord_trial *trial)
{
    job j = {reducing, .sandbox = *reducing->sandbox};
    ord_finding_kind kind = trial->result.verdict.kind;
    bool is_real = j.sandbox.tool, is_claim = kind == ORD_MISSED || kind == ORD_FALSE_ALARM;
    ord_reducing_begin(reducing);
    if (kind == ORD_INVARIANT) {
        ord_violation found = ord_find_violation(reducing->context, arena, trial->text);
        return found.message ? ord_reduce_violation(reducing, arena, &found) : trial->text;
    }
    /* ordeal's verifier cannot vouch for a claim against itself. */
    if ((is_claim && !is_real) || !set_manner(&j, arena, trial))
        return trial->text;
    if (is_claim)
        j.claim = ord_format(
            arena, ORD_CLAIM_HEADER "%s claim: %s\n",
            ord_claim_read(arena, (ord_source){trial->text.text, trial->text.length, 1}).mutator,
            kind == ORD_MISSED ? j.wanted.signature : "valid");

    /* The cuts are made in this process. */
    bool can_verify = ord_is_safe_to_verify(&j.sandbox, trial);
    bool can_parse = can_verify || trial->phase == ORD_VERIFYING;
    ord_span text = is_real && !is_claim ? in_generic_syntax(&j, arena, trial->text) : trial->text;
    if (!is_real && kind == ORD_MISCOMPILE)
        text = at_guilty_pass(&j, arena, text);
    ord_reduction reduction = {can_parse ? reducing->context : NULL,
                               can_verify,
                               j.wanted.kind == ORD_HANG || kind == ORD_MEMORY,
                               attempt,
                               .user = &j,
                               .is_of_program = kind == ORD_MISCOMPILE};
    j.is_comparable =
        kind == ORD_MISCOMPILE && is_real && ord_is_comparable(reducing->context, text);
    ord_span reduced = can_look_ahead(&j, arena, text) ? reduce_ahead(&j, reduction, arena, text)
                                                       : ord_reduce(&reduction, arena, text);
    return ord_span_equal(reduced, trial->text) ? reduced : with_claim(&j, arena, reduced);
}

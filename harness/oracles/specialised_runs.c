/* Running one output of the specialiser in each scenario, also with its checks made to fail. */
#include "oracles/specialised.h"
#include "output/values.h"
#include "support/map.h"

#include <inttypes.h>

#define OTHER_BEHAVIOUR "other behaviour"

enum { MOST_DIGESTED = 4, MOST_FORCED_COST = 100000 };

typedef struct examiner {
    const ord_runner *r;
    ord_pass_options options;
    bool has_own_checks;
    ord_tally *tally;
    uint64_t forced_cost;

    ord_reference *old;
    const ord_op *function;
    size_t num_runs; /* In this scenario. */

    /* Of one run. */
    const char *at_yield;
    uint64_t digest, failures;
} examiner;

static ord_flaw flaw(const char *what, const char *sentence)
{
    return (ord_flaw){sentence ? what : NULL, .sentence = sentence};
}

/* ---- What the run does ---- */

static void compare_yield(void *user, ord_machine *machine, const ord_term *domain)
{
    (void)domain;
    examiner *e = user;
    uint64_t yield = ord_machine_so_far(machine)->yields;
    if (e->at_yield || yield > e->old->at_yields.count)
        return;
    const char *sentence = ord_compare_memories(e->r, e->old->scenario.entry->forms,
                                                &e->old->at_yields.items[yield - 1]);
    if (sentence)
        e->at_yield = ord_format(e->r->arena, "at yield %" PRIu64 ", %s", yield, sentence);
}

static bool is_same_effect(const ord_io *old, const ord_io *new)
{
    return old->is_read == new->is_read && old->descriptor == new->descriptor &&
           old->form->type->meaning == new->form->type->meaning &&
           (old->cell.is_poison || (!new->cell.is_poison && old->cell.bits == new->cell.bits));
}

static void write_effect_of(ord_buffer *out, const ord_execution *run, size_t index)
{
    if (index < run->num_effects)
        ord_write_effect(out, &run->effects[index]);
    else
        ord_buffer_put(out, "absent");
}

static const char *compare_effects(const examiner *e, const ord_execution *new)
{
    const ord_execution *old = &e->old->run;
    size_t i = 0;
    while (i < ORD_MIN(old->num_effects, new->num_effects) &&
           is_same_effect(&old->effects[i], &new->effects[i]))
        i++;
    if (i == old->num_effects && i == new->num_effects)
        return old->yields == new->yields
                   ? NULL
                   : ord_format(e->r->arena, "it passed %" PRIu64 " yield points and now %" PRIu64,
                                old->yields, new->yields);
    ord_buffer out = {.arena = e->r->arena};
    ord_buffer_format(&out, "effect %zu was ", i);
    write_effect_of(&out, old, i);
    ord_buffer_put(&out, " and is now ");
    write_effect_of(&out, new, i);
    return ord_buffer_text(&out);
}

static ord_flaw flaw_of_behaviour(const examiner *e, const ord_execution *run)
{
    ord_mismatch mismatch =
        ord_compare_outcome(e->r, e->old->scenario.entry->forms, &e->old->outcome, *run);
    if (mismatch.kind)
        return flaw(strcmp(mismatch.kind, ORD_DIFFERS_BY_NO_END) == 0 ? mismatch.kind
                                                                      : OTHER_BEHAVIOUR,
                    mismatch.sentence);
    const char *effects = run->halt == ORD_RETURNED ? compare_effects(e, run) : NULL;
    return flaw(OTHER_BEHAVIOUR, effects ? effects : e->at_yield);
}

/* ---- Which way it goes ---- */

static bool is_undisturbed(const ord_reference *old)
{
    return !old->run.misses && !old->run.interferences;
}

static ord_flaw flaw_of_path(const examiner *e, const ord_execution *run)
{
    if (run->failures && is_undisturbed(e->old))
        return flaw("a needless failure",
                    "every condition holds and nothing interferes, but a check fails");
    if (!run->failures && e->old->run.firm_misses)
        return flaw(
            "a missing failure",
            "a condition is missed, as --test-conditions shows of the input, but no check fails");
    return (ord_flaw){0};
}

/* ---- Memory at failure edges ---- */

/* 0 if no byte is written, as such a storage may have been deleted. */
static uint64_t digest_of(const ord_store *store)
{
    uint64_t digest = 0;
    for (size_t i = 0; store && i < store->bytes.size; i++)
        if (store->bytes.states[i] != ORD_UNWRITTEN)
            digest = ord_hash_join(digest, i << 16 | (size_t)store->bytes.states[i] << 8 |
                                               store->bytes.values[i]);
    return digest;
}

/* A global has a storage only once it is asked for, and the order of the others means nothing. */
static void digest_failure(void *user, ord_machine *machine, const ord_op *op)
{
    (void)op;
    examiner *e = user;
    const ord_execution *run = ord_machine_so_far(machine);
    if (run->failures == e->failures || e->failures == MOST_DIGESTED)
        return;
    e->failures = run->failures;
    uint64_t sum = run->checks;
    size_t cursor = 0;
    for (const ord_store *store; (store = ord_machine_next_store(machine, &cursor));)
        sum += store->global ? 0 : digest_of(store);
    for (size_t i = 0; i < e->r->globals.count; i++)
        sum = ord_hash_join(sum, digest_of(ord_machine_global(machine, e->r->globals.items[i])));
    e->digest = ord_hash_join(e->digest, sum);
}

static bool has_folded_checks(const examiner *e)
{
    return e->options.last_stage != ORD_STAGE_CLONE && !e->options.omits_checks &&
           !e->has_own_checks;
}

/* 0 stands for a run that did not return. */
static ord_flaw flaw_of_digest(examiner *e, const ord_execution *run)
{
    uint64_t digest = run->halt == ORD_RETURNED ? ord_hash_join(e->digest, run->checks) | 1 : 0;
    size_t index = e->num_runs++;
    if (e->options.last_stage == ORD_STAGE_FOLD)
        ORD_PUSH(e->r->arena, e->old->digests, digest);
    uint64_t folded = index < e->old->digests.count ? e->old->digests.items[index] : 0;
    return flaw(
        "other memory at a failure edge",
        digest && folded && digest != folded
            ? "memory at a failure edge, or the count of checks, is not what it was after fold"
            : NULL);
}

/* ---- Runs ---- */

static void count_run(const examiner *e, const ord_execution *run, bool is_forced)
{
    ord_tally *t = e->tally;
    ++*(run->halt == ORD_RETURNED ? &t->compared : &t->inconclusive);
    if (run->halt == ORD_RETURNED && run->checks && has_folded_checks(e) &&
        e->options.last_stage == ORD_STAGE_DIE)
        ++*(is_forced ? &t->forced_runs : run->failures ? &t->failing_runs : &t->fast_runs);
}

static ord_flaw run_once(examiner *e, uint64_t failing_check, ord_execution *run)
{
    const ord_scenario *scenario = &e->old->scenario;
    ord_machine_options options = ord_later_options(&e->old->outcome);
    options.world = scenario->world;
    options.failing_check = failing_check;
    options.user = e;
    options.before_yield = compare_yield;
    options.after_op = has_folded_checks(e) ? digest_failure : NULL;
    e->at_yield = NULL;
    e->digest = e->failures = 0;
    *run = ord_machine_run(e->r->machine, e->function, scenario->arguments, &options);

    ord_flaw found = flaw_of_behaviour(e, run);
    if (!found.what && run->halt == ORD_RETURNED && !failing_check && !e->has_own_checks)
        found = flaw_of_path(e, run);
    if (!found.what && has_folded_checks(e))
        found = flaw_of_digest(e, run);
    if (!found.what)
        count_run(e, run, failing_check);
    found.scenario = scenario;
    found.failing_check = failing_check;
    return found;
}

/* Each check, or else one from each of so many stretches of the run. */
static ord_flaw run_forced(examiner *e, uint64_t checks, size_t seed)
{
    uint64_t count = e->has_own_checks ? 0 : ORD_MIN(checks, e->old->most_forced);
    ord_random random = ord_random_for(checks, seed);
    ord_flaw found = {0};
    for (uint64_t i = 0; i < count && !found.what && e->forced_cost < MOST_FORCED_COST; i++) {
        uint64_t first = i * checks / count, end = (i + 1) * checks / count;
        ord_execution run;
        found = run_once(e, 1 + first + ord_random_below(&random, end - first), &run);
        e->forced_cost += e->old->cost;
    }
    return found;
}

static ord_flaw run_scenario(examiner *e, size_t number)
{
    const ord_op *original = e->old->scenario.entry->op;
    e->function = ord_find_top_symbol(e->r->module, "func.func", ord_name_of(original));
    if (!e->function ||
        ord_function_type(e->function)->meaning != ord_function_type(original)->meaning)
        return flaw("another signature",
                    ord_format(e->r->arena, "@%s is gone, or has another type",
                               ord_excerpt(e->r->arena, ord_name_of(original))));
    e->num_runs = 0;
    ord_execution run;
    ord_flaw found = run_once(e, 0, &run);
    return found.what || run.halt != ORD_RETURNED ? found : run_forced(e, run.checks, number);
}

ord_flaw ord_flaw_of_runs(const ord_runner *output, ord_pass_options options,
                          ord_references *references, ord_tally *tally)
{
    examiner e = {output, options, references->has_own_checks, .tally = tally};
    ord_flaw found = {0};
    for (size_t i = 0; i < references->each.count && !found.what; i++) {
        e.old = &references->each.items[i];
        if (!options.omits_checks || is_undisturbed(e.old))
            found = run_scenario(&e, i);
    }
    return found;
}

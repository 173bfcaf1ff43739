/* Giving a tool's passes programs that run, and filing the miscompiles that come of them. */
#include "hunt/hunt.h"
#include "tools/judge.h"
#include "tools/miscompiles.h"

/* Parts of the time: for programs, and for reducing miscompiles that look new and the rest. */
#define PROGRAM_SHARE 0.3
#define NEW_SHARE 0.3
#define FAMILIAR_SHARE 0.08

enum { MOST_WAITING = 64, MOST_FAMILIAR = 8 };

/* They get a share of the time, and on a tool that starts at once one of the runs. Passes whose
 * output cannot be run, such as a lowering to LLVM, get few. */
static bool is_due(const ord_hunt *h)
{
    const ord_tally *tally = &h->slot->tally;
    double share = tally->compared ? PROGRAM_SHARE : PROGRAM_SHARE / 16;
    return ord_wants_programs(h->campaign) &&
           (h->seconds_on_programs <= share * ord_campaign_seconds(h->campaign) ||
            (double)h->num_programs <= share * (double)tally->runs / 2);
}

static void try_batch(ord_hunt *h, ord_manner manner, size_t count)
{
    ord_tally *tally = &h->slot->tally;
    double started = ord_seconds();
    ord_trial *trials = ORD_NEW(&h->scratch, ord_trial, count);
    for (size_t i = 0; i < count; i++) {
        ord_request request = {.context = h->campaign->context,
                               .random = {ord_random_next(&h->random)},
                               .subject = h->campaign->plan.subject,
                               .is_runnable = true};
        ord_buffer text = {.arena = &h->scratch};
        ord_generate(&request, &text);
        trials[i].text = ord_buffer_span(&text);
    }
    manner.expects_valid = true;
    ord_tool_judge(h->tool, &manner, ORD_MISCOMPILE, &h->scratch, trials, count, tally);
    for (size_t i = 0; i < count; i++) {
        const ord_verdict *verdict = &trials[i].result.verdict;
        tally->runs += trials[i].has_run;
        tally->accepted += trials[i].result.is_valid;
        ord_count_yield(tally, trials[i].text,
                        (ord_yield){trials[i].has_run, .accepted = trials[i].result.is_valid});
        tally->deaths += ord_is_death(verdict->kind);
        if (verdict->kind)
            ord_meet_failure(h, trials[i].text, verdict, trials[i].log);
    }
    h->num_programs += count;
    h->seconds_on_programs += ord_seconds() - started;
}

void ord_try_programs(ord_hunt *h, ord_manner manner)
{
    enum { MOST_BATCHES = 4 };
    const ord_tally *tally = &h->slot->tally;
    for (int i = 0;
         i < MOST_BATCHES && tally->runs < h->share && ord_goes_on(manner.watch) && is_due(h);
         i++) {
        try_batch(h, manner, ORD_MIN(h->batch_size, h->share - tally->runs));
        ord_arena_release(&h->scratch);
    }
}

/* Only reducing it tells its cause, but one that has the ops of a known cause is likely that. */
static bool is_familiar(const ord_hunt *h, ord_span text)
{
    const ord_ledger *ledger = h->campaign->ledger;
    for (size_t i = 0; i < ORD_MOST_FINDINGS && ledger->findings[i].is_ready; i++) {
        const ord_verdict *known = &ledger->findings[i].finding.verdict;
        if (known->kind == ORD_MISCOMPILE && ord_has_ops_of(text, known))
            return true;
    }
    return false;
}

void ord_keep_miscompile(ord_hunt *h, ord_span text, const ord_verdict *verdict)
{
    ord_backlog *backlog = &h->miscompiles;
    if (backlog->waiting.count < (is_familiar(h, text) ? MOST_FAMILIAR : MOST_WAITING))
        ORD_PUSH(&h->arena, backlog->waiting,
                 (ord_waiting){ord_span_copy(&h->arena, text), *verdict});
}

bool ord_choose_miscompile(ord_hunt *h)
{
    ord_backlog *backlog = &h->miscompiles;
    ord_waiting *all = backlog->waiting.items;
    size_t kept = 0, familiar = 0;
    bool is_first_new = false;
    for (size_t i = 0; i < backlog->waiting.count; i++) {
        ord_waiting each = all[i];
        bool is_new = !is_familiar(h, each.text);
        if (!is_new && familiar++ >= MOST_FAMILIAR)
            continue;
        all[kept++] = each;
        if (is_new == is_first_new ? each.text.length < all[0].text.length : is_new) {
            all[kept - 1] = all[0];
            all[0] = each;
            is_first_new = is_new;
        }
    }
    backlog->waiting.count = kept;
    /* One that the end cuts short would be filed beside its own cause. */
    const ord_campaign *c = h->campaign;
    if (c->ledger->of_kind[ORD_MISCOMPILE] && c->plan.seconds > 0 &&
        ord_campaign_seconds(c) + ORD_SECONDS_TO_REDUCE > c->plan.seconds)
        return false;
    return kept && backlog->seconds <= (is_first_new ? NEW_SHARE : FAMILIAR_SHARE) *
                                           ord_campaign_seconds(h->campaign);
}

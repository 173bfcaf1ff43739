/* Filing a job's failures without letting that take over its time. */
#include "hunt/hunt.h"

/* Each backlog may have this part of the time. */
#define BACKLOG_SHARE 0.08

static bool is_uninterrupted(void *user)
{
    const ord_hunt *h = user;
    return !h->slot->is_interrupted;
}

/* A finding that is under way when the time is up gets a little more. */
static bool may_reduce(void *user)
{
    enum { GRACE_SECONDS = 3 };
    const ord_campaign *c = ((const ord_hunt *)user)->campaign;
    return is_uninterrupted(user) &&
           (c->plan.seconds <= 0 || ord_campaign_seconds(c) < c->plan.seconds + GRACE_SECONDS);
}

/* Returns the seconds that it took. */
static double file(ord_hunt *h, ord_span text, const ord_verdict *verdict, ord_span log)
{
    double started = ord_seconds(), on_deaths = h->tool->seconds_on_deaths;
    bool is_suspect = verdict->kind == ORD_HANG;
    /* A miscompile has no signature of any use until it is reduced. */
    double allowed = ORD_SECONDS_TO_REDUCE * (verdict->kind == ORD_MISCOMPILE ? 3 : 1);
    ord_file_failure(h->campaign,
                     &(ord_failure){text, verdict, log, is_suspect,
                                    .seconds_to_reduce = may_reduce(h) ? allowed : 0,
                                    .reducing = {may_reduce, h},
                                    .confirming = {is_suspect ? is_uninterrupted : NULL, h}});
    h->tool->seconds_on_deaths = on_deaths + ord_seconds() - started;
    return ord_seconds() - started;
}

static bool has_enough(const ord_hunt *h, ord_finding_kind kind)
{
    return !ord_is_death(kind) && h->campaign->ledger->of_kind[kind] >= ORD_MOST_OF_A_KIND;
}

void ord_meet_failure(ord_hunt *h, ord_span text, const ord_verdict *verdict, ord_span log)
{
    enum { MOST_WAITING = 1024 };
    if (verdict->kind == ORD_MISCOMPILE) {
        if (!has_enough(h, verdict->kind))
            ord_keep_miscompile(h, text, verdict);
        return;
    }
    ord_backlog *backlog = verdict->kind == ORD_HANG ? &h->hangs : &h->others;
    for (size_t i = 0; i < backlog->waiting.count; i++)
        if (backlog->waiting.items[i].verdict.kind == verdict->kind &&
            strcmp(backlog->waiting.items[i].verdict.signature, verdict->signature) == 0)
            return;
    if (has_enough(h, verdict->kind) || !ord_ledger_sight(h->campaign->ledger, verdict))
        return;
    if (verdict->kind == ORD_CRASH || verdict->kind == ORD_MEMORY)
        file(h, text, verdict, log);
    else if (backlog->waiting.count < MOST_WAITING)
        ORD_PUSH(&h->arena, backlog->waiting,
                 (ord_waiting){ord_span_copy(&h->arena, text), *verdict});
}

static ord_waiting take_oldest(ord_backlog *backlog)
{
    ord_waiting oldest = backlog->waiting.items[0];
    memmove(backlog->waiting.items, backlog->waiting.items + 1,
            --backlog->waiting.count * sizeof oldest);
    return oldest;
}

static void file_oldest(ord_hunt *h, ord_backlog *backlog)
{
    ord_waiting oldest = take_oldest(backlog);
    if (!ord_ledger_row_of(h->campaign->ledger, &oldest.verdict)->is_taken &&
        !has_enough(h, oldest.verdict.kind))
        backlog->seconds += file(h, oldest.text, &oldest.verdict, ord_span_of(""));
}

/* A hang takes the whole timeout to confirm. The first may run past the campaign's end. */
static bool has_time_for_hang(const ord_hunt *h)
{
    const ord_plan *plan = &h->campaign->plan;
    return h->hangs.seconds < plan->limits.seconds / 2 || plan->seconds <= 0 ||
           ord_campaign_seconds(h->campaign) + plan->limits.seconds < plan->seconds;
}

/* At the end there is time for only one of each kind that has no finding yet. */
static void finish(ord_hunt *h)
{
    ord_ledger *ledger = h->campaign->ledger;
    while (h->miscompiles.waiting.count && !ledger->of_kind[ORD_MISCOMPILE] && may_reduce(h))
        file_oldest(h, &h->miscompiles);
    while (h->others.waiting.count && may_reduce(h))
        if (ledger->of_kind[h->others.waiting.items[0].verdict.kind])
            take_oldest(&h->others);
        else
            file_oldest(h, &h->others);
    while (h->hangs.waiting.count) {
        ord_waiting left = take_oldest(&h->hangs);
        if (!ord_ledger_row_of(ledger, &left.verdict)->is_taken)
            ord_save_unconfirmed(
                h->campaign, &(ord_failure){left.text, .seen = &left.verdict},
                "It is slow, and the campaign ended before it had the whole timeout.");
    }
}

void ord_work_off_backlogs(ord_hunt *h, bool is_ending)
{
    double allowed = BACKLOG_SHARE * ord_campaign_seconds(h->campaign);
    while (h->others.waiting.count && h->others.seconds <= allowed && may_reduce(h))
        file_oldest(h, &h->others);
    while (ord_choose_miscompile(h) && may_reduce(h))
        file_oldest(h, &h->miscompiles);
    while (h->hangs.waiting.count && h->hangs.seconds <= allowed && has_time_for_hang(h) &&
           may_reduce(h))
        file_oldest(h, &h->hangs);
    if (is_ending)
        finish(h);
}

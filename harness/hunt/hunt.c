/* The job's loop: fill a batch, ask, and digest the answers. */
#include "hunt/hunt.h"
#include "engines/engine.h"
#include "tools/judge.h"

static bool goes_on(void *user)
{
    const ord_hunt *h = user;
    return !h->slot->should_stop;
}

static void fill(ord_hunt *h, size_t size)
{
    enum { TRIES_FOR_A_SHOT = 64 };
    size = (size_t)ORD_MIN(size, h->share - h->slot->tally.runs);
    h->shots.count = h->queries.count = 0;
    while (h->shots.count < size && h->next_on_agenda < h->agenda.count)
        ord_load_shot(h, h->agenda.items[h->next_on_agenda++]);
    if (h->next_on_agenda == h->agenda.count)
        h->agenda.count = h->next_on_agenda = 0;
    for (size_t i = 0; h->shots.count < size && h->quarries.count && i < TRIES_FOR_A_SHOT * size;
         i++)
        ord_load_random_shot(h);
}

static void take_stray(ord_hunt *h, const ord_query *stray)
{
    if (stray && ord_ledger_sight(h->campaign->ledger, stray->verdict))
        ord_save_unconfirmed(h->campaign,
                             &(ord_failure){stray->text, stray->verdict, .log = stray->log},
                             "The target died on this batch, and on none of its modules alone.");
}

static void shoot(ord_hunt *h)
{
    ord_manner manner = {h->campaign->plan.limits, .is_hasty = true, .spares_symbols = true,
                         .watch = {goes_on, h}};
    ord_tool_ask(h->tool, &manner, &h->scratch, h->queries.items, h->queries.count);
    take_stray(h, h->tool->stray);
    h->closer.count = h->closer_shots.count = 0;
    for (size_t i = 0; i < h->shots.count; i++)
        ord_digest(h, &h->shots.items[i], &h->queries.items[i]);
    ord_tool_judge(h->tool, &manner, ORD_NO_FINDING, &h->scratch, h->closer.items, h->closer.count,
                   &h->slot->tally);
    for (size_t i = 0; i < h->closer.count; i++)
        ord_digest_closer(h, &h->closer_shots.items[i], &h->closer.items[i]);
}

/* Large enough to make a tool's start count for little, and small enough for prompt feedback. */
static size_t batch_size(const ord_tool *tool)
{
    return !tool->command ? 256 : tool->facts.packs ? 2048 : tool->facts.splits ? 512 : 16;
}

static void prepare(ord_hunt *h)
{
    h->by_name = h->sliced = (ord_map){.arena = &h->arena, .copy_keys = true};
    h->explorers = ORD_NEW(&h->arena, size_t, ord_num_mutators());
    h->packings = ord_arena_alloc(&h->arena, ord_num_mutators(), sizeof *h->packings);
    for (size_t i = 0; i < ord_num_mutators(); i++)
        if (ord_mutator_at(i)->family == ORD_EXPLORES)
            h->explorers[h->num_explorers++] = i;
    ord_find_quarries(h);
}

static void run(const ord_campaign *c, const ord_job *job)
{
    enum { MOST_EMPTY_BATCHES = 64 };
    ord_hunt h = {c,
                  c->sandbox.tool,
                  job->slot,
                  job->number,
                  ord_job_share(c, job),
                  {ord_job_stream(c, job)},
                  ord_fatal_arena(),
                  .scratch = ord_fatal_arena()};
    prepare(&h);
    ord_tally *tally = &h.slot->tally;
    for (size_t empty = 0; goes_on(&h) && tally->runs < h.share;) {
        fill(&h, batch_size(h.tool));
        empty = h.shots.count ? 0 : empty + 1;
        if (empty == MOST_EMPTY_BATCHES && c->ledger->num_findings)
            break;
        if (empty == MOST_EMPTY_BATCHES)
            ord_die("no mutator applies to the seeds");
        h.tool->seconds_on_deaths = 0;
        shoot(&h);
        ord_arena_release(&h.scratch);
        ord_work_off_backlogs(&h, false);
        tally->microseconds_on_failures += (uint64_t)(h.tool->seconds_on_deaths * 1e6);
    }
    ord_work_off_backlogs(&h, true);
    ord_tool_rest(h.tool);
}

const ord_engine ord_hunt_engine = {.name = "native", .ends_by_itself = true, .run = run};

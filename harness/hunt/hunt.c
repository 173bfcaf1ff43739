/* The job's loop: fill a batch, ask, and digest the answers. */
#include "hunt/hunt.h"
#include "engines/engine.h"
#include "tools/judge.h"

/* The first answers tell which mutators break a pack. */
enum { FIRST_BATCH_SIZE = 16 };

static bool goes_on(void *user)
{
    const ord_hunt *h = user;
    return !h->slot->should_stop;
}

static bool has_room(const ord_hunt *h)
{
    enum { BYTES_FOR_A_SHOT = 2048 };
    return h->shots.count < ORD_MIN(h->batch_size, h->share - h->slot->tally.runs) &&
           h->num_bytes < BYTES_FOR_A_SHOT * h->batch_size && !h->slot->should_stop;
}

static void fill(ord_hunt *h)
{
    enum { TRIES_FOR_A_SHOT = 16 };
    h->shots.count = h->queries.count = h->num_bytes = h->num_unpacked = 0;
    ord_load_unreached(h, ORD_MIN(h->batch_size, h->share - h->slot->tally.runs));
    size_t kept = 0;
    for (size_t i = 0; i < h->agenda.count; i++)
        if (!has_room(h) || !ord_load_shot(h, h->agenda.items[i]))
            h->agenda.items[kept++] = h->agenda.items[i];
    h->agenda.count = kept;
    for (size_t i = 0; has_room(h) && h->quarries.count && i < TRIES_FOR_A_SHOT * h->batch_size;
         i++)
        ord_load_random_shot(h);
}

static ord_manner hasty_manner(ord_hunt *h)
{
    return (ord_manner){h->campaign->plan.limits, .is_hasty = true, .spares_symbols = true,
                        .watch = {goes_on, h}};
}

static void shoot(ord_hunt *h)
{
    ord_manner manner = hasty_manner(h);
    ord_tool_ask(h->tool, &manner, &h->scratch, h->queries.items, h->queries.count);
    ord_save_stray(h->campaign, h->tool);
    for (size_t i = 0; i < h->shots.count; i++)
        ord_digest(h, &h->shots.items[i], &h->queries.items[i]);
}

/* A closer look takes up to three runs that cannot be packed, so those get a share of the time. The
 * worker packs nothing, and goes by counts so that a seed repeats. */
static bool may_look_closer(const ord_hunt *h)
{
    enum { SEARCH_TO_CLOSER = 5, RUNS_FOR_A_LOOK = 12 };
    return h->tool->command ? h->seconds_closer * SEARCH_TO_CLOSER <= h->seconds_searching
                            : h->num_closer * RUNS_FOR_A_LOOK <= h->slot->tally.runs;
}

static void look_closer(ord_hunt *h)
{
    enum { AT_ONCE = 256 };
    size_t count = ORD_MIN(h->closer.count, ORD_MIN(AT_ONCE, h->batch_size));
    if (!count || !may_look_closer(h))
        return;
    double started = ord_seconds() - h->tool->seconds_on_deaths;
    ord_manner manner = hasty_manner(h);
    size_t first = h->closer.count - count;
    ord_tool_judge(h->tool, &manner, ORD_NO_FINDING, &h->scratch, h->closer.items + first, count,
                   &h->slot->tally);
    for (size_t i = first; i < h->closer.count; i++)
        ord_digest_closer(h, &h->closer_shots.items[i], &h->closer.items[i]);
    h->closer.count = h->closer_shots.count = first;
    h->closer_mutants = 0;
    h->num_closer += count;
    h->seconds_closer += ord_seconds() - h->tool->seconds_on_deaths - started;

    ord_arena old = h->closer_arena;
    h->closer_arena = ord_fatal_arena();
    for (size_t i = 0; i < first; i++)
        h->closer.items[i].text = ord_span_copy(&h->closer_arena, h->closer.items[i].text);
    ord_arena_release(&old);
}

/* Large enough to make a tool's start count for little, and small enough for prompt feedback. */
static size_t full_batch_size(const ord_hunt *h)
{
    enum { ANSWERS_FOR_EACH_SHOT = 16 };
    const ord_tool *tool = h->tool;
    /* An op is reached in steps, each of which waits for an answer. */
    size_t packed =
        h->unreached.count ? ORD_MAX(384, h->slot->tally.runs / ANSWERS_FOR_EACH_SHOT) : SIZE_MAX;
    return !tool->command       ? 256
           : tool->facts.packs  ? ORD_MIN(packed, 2048)
           : tool->facts.splits ? 512
                                : 16;
}

static void prepare(ord_hunt *h)
{
    h->batch_size = FIRST_BATCH_SIZE;
    if (!(h->parent = ord_kept_parent_create()))
        ord_die("out of memory");
    h->closer_arena = ord_fatal_arena();
    h->by_name = h->sliced = (ord_map){.arena = &h->arena, .copy_keys = true};
    h->explorers = ORD_NEW(&h->arena, size_t, ord_num_mutators());
    h->syntax = ORD_NEW(&h->arena, ord_syntax_record, ord_num_mutators());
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
        double started = ord_seconds();
        fill(&h);
        empty = h.shots.count || !goes_on(&h) ? 0 : empty + 1;
        if (empty == MOST_EMPTY_BATCHES && c->ledger->num_findings)
            break;
        if (empty == MOST_EMPTY_BATCHES)
            ord_die("no mutator applies to the seeds");
        h.tool->seconds_on_deaths = 0;
        shoot(&h);
        h.seconds_searching += ord_seconds() - started - h.tool->seconds_on_deaths;
        look_closer(&h);
        ord_arena_release(&h.scratch);
        ord_try_programs(&h, hasty_manner(&h));
        h.batch_size = ORD_MIN(2 * h.batch_size, full_batch_size(&h));
        ord_work_off_backlogs(&h, false);
        tally->microseconds_on_failures += (uint64_t)(h.tool->seconds_on_deaths * 1e6);
    }
    ord_work_off_backlogs(&h, true);
    ord_tool_rest(h.tool);
    ord_kept_parent_destroy(h.parent);
    if (h.breeder)
        ord_breeder_destroy(h.breeder);
}

const ord_engine ord_hunt_engine = {.name = "native", .ends_by_itself = true, .run = run};

/* The native engine. It tries every pair of an op and a fault once, as soon as a valid module
 * offers it, and otherwise mutates at random. It keeps each mutant on which the verifier did
 * something new, and needs no instrumentation. */
#include "engines/engine.h"
#include "explore/drill.h"
#include "support/map.h"
#include "targets/dialects.h"

#include <unistd.h>

typedef ORD_VEC(ord_span) pool;

typedef struct site {
    const char *op_name;
    const ord_mutator *mutator;
    size_t variant;
    uint8_t *tries;
} site;

typedef struct worker {
    const ord_campaign *campaign;
    ord_slot *slot;
    void *target;
    const ord_context *context;
    uint64_t share; /* Of the campaign's runs. */
    uint64_t stream, trial;
    ord_arena arena, of_sites;
    ord_buffer mutant;
    ord_kept_parent *parent;
    ord_drill *drill;
    pool valid, invalid;
    size_t num_swept; /* Of the valid ones. */
    ORD_VEC(site) sites;
} worker;

static bool should_stop(const worker *w)
{
    return w->slot->should_stop || w->slot->tally.runs >= w->share;
}

static void keep(worker *w, ord_span text, bool is_valid)
{
    pool *into = is_valid ? &w->valid : &w->invalid;
    ORD_PUSH(&w->arena, *into, text);
}

static ord_request request_for(worker *w, ord_span parent)
{
    ord_slot_begin(w->slot, parent, ORD_MUTATING);
    return (ord_request){.context = w->context,
                         .parent = parent,
                         .random = ord_random_for(w->stream, w->trial++),
                         .subject = w->campaign->plan.subject,
                         .kept = w->parent};
}

static void run_mutant(worker *w, ord_mutant_status status)
{
    const ord_campaign *c = w->campaign;
    w->slot->phase = ORD_IDLE;
    if (status != ORD_MUTANT_MADE || w->mutant.count > ORD_SLOT_BYTES)
        return;
    ord_span text = {w->mutant.items, w->mutant.count};
    ord_result result = ord_slot_run(w->slot, &ord_self_target, w->target,
                                     (ord_run){.text = text, .features = c->sandbox.features});
    if (w->slot->verdict.kind)
        _exit(ORD_EXIT_FAULTS);
    if (result.is_valid && !result.verdict.kind && text.length <= ORD_LARGEST_PARENT)
        ord_drill_offer(w->drill, text);
    if (result.verdict.kind || !result.is_new || !result.parses || text.length > ORD_LARGEST_PARENT)
        return;
    keep(w, (ord_span){ord_arena_text(&w->arena, text.text, text.length), text.length},
         result.is_valid);
    ord_keep_in_corpus(c, &w->slot->tally, text);
}

/* The drill's runs are short. That is no gain where the runs are counted, so there it gets few. */
static void try_mutant(worker *w, ord_mutant_status status)
{
    enum { BYTES_IF_COUNTED = 64 };
    run_mutant(w, status);
    if (status == ORD_MUTANT_MADE)
        ord_drill_earn(w->drill, w->campaign->plan.runs ? BYTES_IF_COUNTED : w->mutant.count);
    while (status == ORD_MUTANT_MADE && !should_stop(w)) {
        status = ord_drill_next(w->drill, request_for(w, ord_span_of("")).random, &w->mutant);
        run_mutant(w, status);
    }
}

/* A mutator may give up on one module and succeed on the next, so a pair has several tries. They
 * are counted among the features, which all jobs share. A rare fault is tried on just one op. */
enum { MOST_TRIES = 16 };

static void note_site(void *user, const ord_op *op, const ord_mutator *mutator)
{
    worker *w = user;
    uint64_t pair =
        ord_hash(mutator->name, strlen(mutator->name), mutator->is_rare ? 0 : op->name->hash);
    for (size_t left = mutator->variants ? mutator->variants(op) : 1; left; left--) {
        uint64_t fault = ord_hash_join(pair, left);
        uint8_t *tries = &w->campaign->sandbox.features[fault % ORD_NUM_FEATURES];
        if (*tries >= MOST_TRIES || !ord_shard_has(w->campaign->plan.shard, fault))
            continue;
        const char *name = ord_arena_text(&w->of_sites, op->name->text, op->name->length);
        ORD_PUSH(&w->arena, w->sites, (site){name, mutator, left, tries});
    }
}

static void sweep(worker *w, ord_span parent)
{
    ord_request request = request_for(w, parent);
    w->sites.count = 0;
    ord_each_site(&request, note_site, w);
    w->slot->phase = ORD_IDLE;
    for (size_t i = 0; i < w->sites.count && !should_stop(w); i++) {
        site at = w->sites.items[i];
        if ((*at.tries)++ >= MOST_TRIES) {
            *at.tries = MOST_TRIES;
            continue;
        }
        request = request_for(w, parent);
        request.op_name = at.op_name;
        request.mutator = at.mutator;
        request.variant = at.variant;
        ord_mutant_status status = ord_mutate(&request, &w->mutant);
        if (status == ORD_MUTANT_MADE)
            *at.tries = MOST_TRIES;
        try_mutant(w, status);
    }
    ord_arena_release(&w->of_sites);
}

static void sweep_seeds(worker *w, size_t job)
{
    const ord_campaign *c = w->campaign;
    w->num_swept = w->valid.count;
    while (!should_stop(w)) {
        size_t index = w->slot->cursor++ * c->plan.jobs + job;
        if (index >= c->seeds.count)
            return;
        sweep(w, c->seeds.items[index].text);
    }
}

/* Mostly valid ones, since only they give claims. */
static ord_span draw_parent(const worker *w, ord_random *random)
{
    const pool *from =
        !w->valid.count || (w->invalid.count && ord_one_in(random, 6)) ? &w->invalid : &w->valid;
    return from->count ? from->items[ord_random_below(random, from->count)] : ord_span_of("");
}

static void explore(worker *w)
{
    enum { GENERATE_ONE_IN = 16, MUTANTS_IN_A_ROW = 16, MOST_FRUITLESS = 100000 };
    ord_span parent = {0};
    for (size_t fruitless = 0, made = 0; !should_stop(w); fruitless++) {
        if (fruitless == MOST_FRUITLESS)
            ord_die("no mutator applies to the seeds");
        while (w->num_swept < w->valid.count && !should_stop(w))
            sweep(w, w->valid.items[w->num_swept++]);
        if (should_stop(w))
            return;
        ord_random random = ord_random_for(~w->stream, w->trial);
        if (made++ % MUTANTS_IN_A_ROW == 0)
            parent = draw_parent(w, &random);
        ord_request request = request_for(w, parent);
        request.donor = draw_parent(w, &random);
        bool generates = !request.parent.length || ord_one_in(&random, GENERATE_ONE_IN) ||
                         ord_wants_fresh_conditions(request.subject, &random);
        ord_mutant_status status = (generates ? ord_generate : ord_mutate)(&request, &w->mutant);
        fruitless = status == ORD_MUTANT_MADE ? 0 : fruitless;
        try_mutant(w, status);
    }
}

static void run(const ord_campaign *c, const ord_job *job)
{
    worker w = {.campaign = c,
                .slot = job->slot,
                .target = ord_self_target.open(),
                .context = ord_harness_context(ORD_PLAIN),
                .arena = ord_fatal_arena(),
                .of_sites = ord_fatal_arena()};
    if (!(w.parent = ord_kept_parent_create()))
        ord_die("out of memory");
    w.mutant.arena = &w.arena;
    w.share = ord_job_share(c, job);
    w.stream = ord_job_stream(c, job);
    if (!(w.drill = ord_drill_create(w.context, c->plan.subject, NULL)))
        ord_die("out of memory");
    for (size_t i = 0; i < c->seeds.count; i++) {
        keep(&w, c->seeds.items[i].text, c->seeds.items[i].is_valid);
        if (c->seeds.items[i].is_valid)
            ord_drill_offer(w.drill, c->seeds.items[i].text);
    }
    sweep_seeds(&w, job->number);
    explore(&w);
}

const ord_engine ord_native_engine = {.name = "native", .ends_by_itself = true, .run = run};

/* Finding the variants of a function's blocks and what is known at each, then emitting them. */
#include "specialise/folder.h"
#include "specialise/unroll.h"

enum {
    MOST_ROUNDS = 4,
    MOST_RUNS = 32, /* After that, nothing is known at the variant, so it never changes again. */
    /* How much work may go into the laps of one function. */
    WORK_PER_LAP = 1024,
    WORK_PER_OP = 32
};

typedef struct variant {
    const ord_source_block *block;
    ord_lap *lap;
    uint64_t serial;
    ord_arrival known;
    struct variant **targets; /* By successor, from its last run; NULL for a way not taken. */
    size_t num_runs;
    bool is_decided, is_pending;
    struct variant *next_pending;
    ord_block *emitted;
} variant;

typedef struct finder {
    ord_folder f;
    ord_unroller unroller;
    uint64_t most_work, num_variants;
    ord_map variants;
    variant **pending; /* By rank. The lowest goes first, so a join waits for its paths. */
    size_t lowest;
    ord_known *passed;
    ord_facts joined, last_kept;
    ORD_VEC(variant *) to_emit;
    ord_known *results; /* Recursive calls must not see them yet. */
} finder;

static void keep_facts(finder *d, variant *v, const ord_facts *facts)
{
    if (!ord_facts_equal(&d->last_kept, facts))
        d->last_kept = (ord_facts){
            ord_arena_copy(d->f.arena, facts->items, facts->count, sizeof *facts->items),
            facts->count};
    v->known.facts = d->last_kept;
}

static bool join(finder *d, variant *v, const ord_arrival *arrival)
{
    ord_facts_join(&v->known.facts, &arrival->facts, &d->joined);
    bool has_changed = !ord_facts_equal(&v->known.facts, &d->joined);
    if (has_changed)
        keep_facts(d, v, &d->joined);
    for (size_t i = 0; i < v->block->slots.count; i++)
        has_changed |= ord_known_join(&v->known.slots[i], &arrival->slots[i]);
    return has_changed;
}

static variant *arrive(finder *d, ord_lap *lap, const ord_source_block *to,
                       const ord_arrival *arrival)
{
    const uint64_t key[] = {lap ? lap->serial : 0, to->rank};
    void **found = ord_map_at(&d->variants, (ord_span){(const char *)key, sizeof key});
    variant *v = *found;
    d->f.work += to->slots.count + arrival->facts.count / 4;
    if (v && !join(d, v, arrival))
        return v;
    if (!v) {
        *found = v = ORD_NEW(d->f.arena, variant, 1);
        *v = (variant){to, lap, ++d->num_variants,
                       .known = {.slots = ord_arena_copy(d->f.arena, arrival->slots,
                                                         to->slots.count, sizeof(ord_known))}};
        keep_facts(d, v, &arrival->facts);
    }
    if (!v->is_pending) {
        v->is_pending = true;
        v->next_pending = d->pending[to->rank];
        d->pending[to->rank] = v;
        d->lowest = ORD_MIN(d->lowest, to->rank);
    }
    return v;
}

/* A block that only this jump leads to needs no variants of its own. */
static const ord_source_block *continuation_of(const ord_source_graph *s, const ord_op *last)
{
    const ord_source_block *next =
        ord_op_is(last, "cf.br") ? ord_source_block_of(s, last->successors[0]) : NULL;
    return next && next->vertex->num_in == 1 && !last->num_operands ? next : NULL;
}

/* Returns the terminator, or NULL if a condition is known to be false. */
static ord_op *run_ops(ord_folder *f, const variant *v)
{
    const ord_source_block *b = f->block = v->block;
    f->variant = v->serial;
    f->has_failed = false;
    f->facts.count = v->known.facts.count;
    for (size_t i = 0; i < f->facts.count; i++)
        f->facts.items[i] = v->known.facts.items[i];
    for (size_t i = 0; i < b->slots.count; i++)
        ord_learn(f, b->slots.items[i], v->known.slots[i]);
    for (ord_op *op = b->block->first; !f->has_failed; op = op->next ? op->next : b->block->first) {
        ORD_EACH_NESTED (each, op)
            f->work++;
        if (f->out)
            f->out->place.model = op;
        if (op->next)
            ord_step_op(f, op);
        else if ((b = continuation_of(f->source, op)))
            f->block = b;
        else
            return op;
    }
    return NULL;
}

static void explore(finder *d, variant *v)
{
    ord_folder *f = &d->f;
    if (++v->num_runs > MOST_RUNS)
        v->known = (ord_arrival){.slots = ORD_NEW(f->arena, ord_known, v->block->slots.count)};
    ord_op *branch = run_ops(f, v);
    if (!branch)
        return;
    size_t way = ord_way_taken(f, f->source, branch);
    bool is_decided = way < branch->num_successors;
    ord_note_branch(&d->unroller, v->lap, f->block, is_decided, v->is_decided);
    v->is_decided = is_decided;
    f->work += branch->num_successors;
    if (!v->targets)
        v->targets = ORD_NEW(f->arena, variant *, branch->num_successors);
    ORD_EACH_EDGE (edge, branch) {
        v->targets[edge.index] = NULL;
        if (is_decided && edge.index != way)
            continue;
        const ord_source_block *to = ord_source_block_of(f->source, ord_edge_target(edge));
        ord_arrival arrival = {d->passed, f->facts};
        for (size_t i = 0; i < to->slots.count; i++)
            d->passed[i] =
                f->folds ? *ord_known_of(f->source, ord_passed_to(edge, to, i)) : (ord_known){0};
        ord_lap *lap = ord_lap_for(&d->unroller, v->lap, to, &arrival);
        v->targets[edge.index] = arrive(d, lap, to, &arrival);
    }
}

/* Returns the entry's variant, or NULL if the laps took too much work. */
static variant *run_round(finder *d, bool is_last)
{
    const ord_source_graph *s = d->f.source;
    ord_unroller_restart(&d->unroller);
    d->variants = (ord_map){.arena = d->f.arena, .copy_keys = true};
    d->f.work = d->lowest = 0;
    memset(d->pending, 0, s->flow.count * sizeof *d->pending);
    variant *entry =
        arrive(d, NULL, s->blocks,
               &(ord_arrival){.slots = ORD_NEW(d->f.arena, ord_known, s->blocks->slots.count)});
    while (d->lowest < s->flow.count) {
        variant *v = d->pending[d->lowest];
        if (!v) {
            d->lowest++;
            d->f.work++;
            continue;
        }
        d->pending[d->lowest] = v->next_pending;
        v->is_pending = false;
        uint64_t before = d->f.work;
        explore(d, v);
        if (!v->lap) {
            d->f.work = before;
        } else if (d->f.work > d->most_work) {
            ord_stop_unrolling(&d->unroller, is_last ? NULL : v->lap);
            return NULL;
        }
    }
    return entry;
}

/* ---- Emitting ---- */

static bool takes_slot(const variant *v, size_t slot)
{
    return !ord_is_literal(&v->known.slots[slot], v->block->slots.items[slot]->type);
}

static ord_block *block_for(finder *d, variant *v)
{
    if (v->emitted)
        return v->emitted;
    ord_value_list taken = {0};
    for (size_t i = 0; i < v->block->slots.count; i++)
        if (takes_slot(v, i))
            ORD_PUSH(d->f.arena, taken, v->block->slots.items[i]);
    v->emitted = ord_add_block(d->f.out->region);
    ord_add_arguments(v->emitted, (ord_operands){taken.items, taken.count}, d->f.arena);
    ORD_PUSH(d->f.arena, d->to_emit, v);
    return v->emitted;
}

static void emit_branch(finder *d, const variant *v, ord_op *branch)
{
    ord_output *out = d->f.out;
    size_t way = ord_way_taken(&d->f, out->source, branch);
    ord_block **targets = ORD_NEW(out->arena, ord_block *, branch->num_successors);
    ord_value_list operands = {0};
    if (way == branch->num_successors)
        ORD_PUSH(out->arena, operands, ord_output_value(out, branch->operands[0]));
    ORD_EACH_EDGE (edge, branch) {
        variant *to = v->targets[edge.index];
        targets[edge.index] = to ? block_for(d, to) : NULL;
        for (size_t i = 0; to && i < to->block->slots.count; i++)
            if (takes_slot(to, i))
                ORD_PUSH(out->arena, operands,
                         ord_output_value(out, ord_passed_to(edge, to->block, i)));
    }
    if (way == branch->num_successors)
        ord_output_branch(out, branch, targets, operands);
    else
        ord_emit_jump(out->place, targets[way], (ord_operands){operands.items, operands.count});
}

static void note_results(finder *d, const ord_op *op)
{
    const ord_folder *f = &d->f;
    bool is_first = !d->results;
    if (is_first)
        d->results = ORD_NEW(f->program->arena, ord_known, op->num_operands);
    for (size_t i = 0; f->folds && i < op->num_operands; i++) {
        ord_known known = *ord_known_of(f->source, op->operands[i]);
        known = ord_is_literal(&known, op->operands[i]->type) ? known : (ord_known){0};
        known.basis = NULL;
        if (is_first)
            d->results[i] = known;
        ord_known_join(&d->results[i], &known);
    }
}

static void emit_variant(finder *d, const variant *v)
{
    ord_output *out = d->f.out;
    out->place.block = v->emitted;
    for (size_t i = 0, taken = 0; i < v->block->slots.count; i++)
        if (takes_slot(v, i))
            *ord_copy_of(&out->cloner, v->block->slots.items[i]) = v->emitted->arguments[taken++];
    ord_op *last = run_ops(&d->f, v);
    if (last && last->num_successors)
        emit_branch(d, v, last);
    else if (last)
        ord_output_clone(out, last);
    if (ord_op_is(last, "func.return"))
        note_results(d, last);
}

static finder finder_create(ord_program_plan *p, ord_source_graph *s, ord_arena *arena)
{
    const ord_pass_options *options = &p->run->options;
    bool folds = options->last_stage != ORD_STAGE_CLONE;
    size_t most_laps = folds ? ORD_MIN(options->unroll, UINT32_MAX) : 0;
    return (finder){{p,
                     s,
                     arena,
                     folds,
                     !options->omits_checks,
                     {.arena = arena, .copy_keys = true},
                     .facts.items = ORD_NEW(arena, ord_memory_fact, ORD_MOST_FACTS)},
                    ord_unroller_create(s, most_laps, arena),
                    .most_work =
                        WORK_PER_LAP * (uint64_t)most_laps + WORK_PER_OP * (uint64_t)s->num_ops,
                    .pending = ORD_NEW(arena, variant *, s->flow.count),
                    .passed = ORD_NEW(arena, ord_known, s->num_values),
                    .joined.items = ORD_NEW(arena, ord_memory_fact, ORD_MOST_FACTS)};
}

ord_region *ord_fold_routine(ord_program_plan *p, ord_routine *r, ord_arena *arena)
{
    finder d = finder_create(p, r->source, arena);
    variant *entry = NULL;
    for (size_t round = 1; !entry || (round <= MOST_ROUNDS && d.unroller.has_given_up); round++)
        entry = run_round(&d, round >= MOST_ROUNDS);

    ord_output out = ord_output_create(r->source, arena);
    d.f.out = &out;
    out.entry.block = block_for(&d, entry);
    for (size_t i = 0; i < d.to_emit.count; i++)
        emit_variant(&d, d.to_emit.items[i]);
    ord_output_copy(&out);
    r->results = d.results;
    r->can_fail = out.num_points > 0;
    return out.region;
}

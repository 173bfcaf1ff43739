/* Unrolling loops whose way out is decided. */
#include "specialise/unroll.h"

/* What tells two laps apart, in the order that they are tried. The first keeps an interpreter to
 * one lap for each place in its program, and the second finds a counter that lies in memory. */
typedef enum way { BY_STEERING_VALUES, BY_ALL_THAT_IS_KNOWN, NOT_UNROLLED } way;

typedef struct ord_loop_plan {
    way now, next;
    bool has_decided_exit;
} ord_loop_plan;

ord_unroller ord_unroller_create(const ord_source_graph *source, size_t most_laps, ord_arena *arena)
{
    ord_unroller u = {source, arena, most_laps,
                      .loops = ORD_NEW(arena, ord_loop_plan, source->flow.count)};
    if (most_laps < 2)
        ord_stop_unrolling(&u, NULL);
    return u;
}

void ord_unroller_restart(ord_unroller *u)
{
    u->laps = u->counts = (ord_map){.arena = u->arena, .copy_keys = true};
    u->has_given_up = false;
    for (size_t i = 0; i < u->source->flow.count; i++)
        u->loops[i] = (ord_loop_plan){.now = u->loops[i].next, .next = u->loops[i].next};
}

static ord_loop_plan *plan_of(const ord_unroller *u, const ord_source_block *head)
{
    return &u->loops[head->vertex->number];
}

static void give_up(ord_unroller *u, ord_loop_plan *plan, way next)
{
    plan->next = ORD_MAX(plan->next, next);
    u->has_given_up = true;
}

void ord_note_branch(ord_unroller *u, ord_lap *lap, const ord_source_block *block, bool is_decided,
                     bool was_decided)
{
    for (; lap && ord_may_leave(u->source, block, lap->head); lap = lap->outer) {
        ord_loop_plan *plan = plan_of(u, lap->head);
        *(is_decided ? &lap->has_decided_exit : &lap->has_open_exit) = true;
        plan->has_decided_exit |= is_decided;
        /* Laps that differ in what decides it have been taken for one. */
        if (was_decided && !is_decided)
            give_up(u, plan, plan->now + 1);
    }
}

void ord_stop_unrolling(ord_unroller *u, const ord_lap *from)
{
    while (from && from->outer)
        from = from->outer;
    for (size_t i = 0; i < u->source->flow.count; i++)
        if (!from || u->source->blocks[i].rank >= from->head->rank)
            give_up(u, &u->loops[i], NOT_UNROLLED);
}

static uint64_t key_of(const ord_unroller *u, const ord_source_block *head,
                       const ord_arrival *arrival)
{
    bool takes_all = plan_of(u, head)->now == BY_ALL_THAT_IS_KNOWN;
    uint64_t key = ord_facts_hash(&arrival->facts, !takes_all, 0);
    for (size_t i = 0; i < head->slots.count; i++)
        if (takes_all || ord_source_value_of(u->source, head->slots.items[i])->steers)
            key = ord_known_hash(&arrival->slots[i], key);
    return key;
}

static ord_lap *lap_within(ord_unroller *u, ord_lap *outer, const ord_source_block *head,
                           const ord_arrival *arrival)
{
    const uint64_t key[] = {outer ? outer->serial : 0, head->rank, key_of(u, head, arrival)};
    ord_span whole = {(const char *)key, sizeof key}, of_loop = {whole.text, 2 * sizeof *key};
    ord_lap *lap = ord_map_get(&u->laps, whole);
    if (lap)
        return lap;
    void **count = ord_map_at(&u->counts, of_loop);
    *count = *count ? *count : ORD_NEW(u->arena, size_t, 1);
    if (++*(size_t *)*count > u->most_laps) {
        give_up(u, plan_of(u, head), NOT_UNROLLED);
        return outer;
    }
    lap = ORD_NEW(u->arena, ord_lap, 1);
    *lap = (ord_lap){outer, head, .serial = u->laps.count + 1};
    return *ord_map_at(&u->laps, whole) = lap;
}

ord_lap *ord_lap_for(ord_unroller *u, ord_lap *lap, const ord_source_block *to,
                     const ord_arrival *arrival)
{
    while (lap && !ord_loop_holds(lap->head, to))
        lap = lap->outer;
    if (!to->loop_end)
        return lap;
    ord_loop_plan *plan = plan_of(u, to);
    if (lap && lap->head == to) {
        /* Another lap would only peel the loop. */
        if (lap->has_open_exit && !lap->has_decided_exit)
            give_up(u, plan, plan->has_decided_exit ? plan->now + 1 : NOT_UNROLLED);
        lap = lap->outer;
    }
    bool is_unrolled = plan->now == plan->next && plan->now != NOT_UNROLLED;
    return is_unrolled ? lap_within(u, lap, to, arrival) : lap;
}

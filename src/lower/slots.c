/* Giving each allocation a slot: a free one of a fitting size, or a new one. */
#include "lower/reuse.h"
#include "support/map.h"

/* A slot serves an allocation down to this part of its size, and grows up to as many times. */
enum { MATCH_RANGE = 16 };

/* The free slots that stand at one place, of one scope and one scalar type. */
typedef struct pool {
    const ord_term *scalar;
    ORD_VEC(ord_storage_slot *) constant; /* By size, and then by the time that they came free. */
    ORD_VEC(ord_storage_slot *) symbolic;
    struct pool *next; /* That of another scalar type. */
} pool;

typedef ORD_VEC(ord_life *) life_list;

typedef struct assigner {
    ord_reuse *r;
    ord_map pools;
    life_list *at_barrier; /* By the id of a thread loop's body: those that have died since one. */
} assigner;

static pool **pools_for(assigner *a, const ord_life *life, const ord_buf_layout *layout)
{
    ord_buffer key = {.arena = &a->r->run->scratch};
    ord_buffer_format(&key, "%u %s", (unsigned)life->top->id, layout->scope);
    return (pool **)ord_map_at(&a->pools, ord_buffer_span(&key));
}

static pool *own_pool(assigner *a, const ord_life *life)
{
    ord_buf_layout layout = ord_buf_layout_of(life->root->type);
    pool **link = pools_for(a, life, &layout);
    while (*link && (*link)->scalar != ord_type_element(layout.element))
        link = &(*link)->next;
    if (!*link) {
        *link = ORD_NEW(&a->r->run->scratch, pool, 1);
        (*link)->scalar = ord_type_element(layout.element);
    }
    return *link;
}

/* ---- Constant sizes ---- */

/* How many of its slots have at most that size. */
static size_t count_up_to(const pool *p, int64_t bytes)
{
    size_t low = 0, high = p->constant.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (p->constant.items[middle]->bytes <= bytes)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The last of those that have that size, which there must be. */
static ord_storage_slot *take(pool *p, int64_t bytes)
{
    size_t end = count_up_to(p, bytes);
    ord_storage_slot **items = p->constant.items, *slot = items[end - 1];
    memmove(items + end - 1, items + end, (p->constant.count-- - end) * sizeof *items);
    return slot;
}

static ord_storage_slot *find_constant(assigner *a, const ord_life *life, int64_t bytes)
{
    ord_buf_layout layout = ord_buf_layout_of(life->root->type);
    pool *own = own_pool(a, life), *best = NULL;
    int64_t least = MATCH_RANGE * bytes + 1;
    for (pool *p = *pools_for(a, life, &layout); p; p = p->next) {
        size_t at = count_up_to(p, bytes - 1);
        if (at < p->constant.count && p->constant.items[at]->bytes < least + (p == own && best)) {
            least = p->constant.items[at]->bytes;
            best = p;
        }
    }
    if (best)
        return take(best, least);
    size_t smaller = count_up_to(own, bytes - 1);
    int64_t largest = smaller ? own->constant.items[smaller - 1]->bytes : 0;
    return largest * MATCH_RANGE >= bytes ? take(own, largest) : NULL;
}

/* ---- Symbolic sizes ---- */

/* A size that is used under a branch may be poison, or absurd, where that is not taken. So it stays
 * in its block, and the slot's `alloc` must come after it and before the member's view. */
static bool can_join(const assigner *a, const ord_storage_slot *slot, const ord_life *life)
{
    const ord_life *first = slot->first;
    const size_t *times = a->r->times;
    size_t time = slot->is_hoisted ? a->r->block_times[first->top->id] : times[first->root->id];
    return life->home == first->home && time < times[life->root->id] &&
           times[life->root->op->operands[0]->id] <= time &&
           ord_buf_layout_of(first->root->type).element ==
               ord_buf_layout_of(life->root->type).element;
}

static ord_storage_slot *find_symbolic(assigner *a, const ord_life *life)
{
    enum { MOST_TRIED = 16 };
    pool *p = own_pool(a, life);
    ord_storage_slot **items = p->symbolic.items;
    for (size_t i = p->symbolic.count; i-- > 0 && p->symbolic.count - i <= MOST_TRIED;)
        if (can_join(a, items[i], life)) {
            ord_storage_slot *slot = items[i];
            memmove(items + i, items + i + 1, (--p->symbolic.count - i) * sizeof *items);
            return slot;
        }
    return NULL;
}

/* ---- Births and deaths ---- */

static void assign(assigner *a, ord_life *life)
{
    ord_buf_layout layout = ord_buf_layout_of(life->root->type);
    const ord_op *alloc = life->root->op;
    int64_t bytes = alloc->num_operands ? 0 : ord_buf_span(&layout) * ord_buf_bytes(layout.element);
    ord_storage_slot *slot = bytes ? find_constant(a, life, bytes) : find_symbolic(a, life);
    if (!slot) {
        slot = ORD_NEW(&a->r->run->scratch, ord_storage_slot, 1);
        slot->largest = life;
        slot->is_hoisted =
            bytes || (life->home == life->top &&
                      a->r->times[alloc->operands[0]->id] <= a->r->block_times[life->top->id]);
        ORD_PUSH(&a->r->run->scratch, a->r->slots, slot);
    }
    if (bytes > slot->bytes) {
        slot->bytes = bytes;
        slot->largest = life;
    }
    *(slot->first ? &slot->last->next_member : &slot->first) = life;
    slot->last = life;
    life->slot = slot;
}

static void release(assigner *a, const ord_life *life)
{
    ord_arena *scratch = &a->r->run->scratch;
    ord_storage_slot *slot = life->slot;
    pool *p = own_pool(a, slot->largest);
    if (!slot->bytes) {
        ORD_PUSH(scratch, p->symbolic, slot);
        return;
    }
    size_t at = count_up_to(p, slot->bytes);
    ORD_RESERVE(scratch, p->constant, 1);
    ord_storage_slot **items = p->constant.items;
    memmove(items + at + 1, items + at, (p->constant.count++ - at) * sizeof *items);
    items[at] = slot;
}

/* One thread may be done with a shared buffer while the next has yet to read it. */
static void leave_statement(assigner *a, const ord_op *op)
{
    life_list *waiting = &a->at_barrier[op->block->id];
    for (ord_life *life = a->r->statements[op->id].dying; life; life = life->next_dying) {
        if (life->is_among_threads)
            ORD_PUSH(&a->r->run->scratch, *waiting, life);
        else
            release(a, life);
    }
    if (!ord_op_is(op, "buf.barrier"))
        return;
    for (size_t i = 0; i < waiting->count; i++)
        release(a, waiting->items[i]);
    waiting->count = 0;
}

void ord_assign_slots(ord_reuse *r)
{
    ord_arena *scratch = &r->run->scratch;
    const ord_module *module = r->run->module;
    assigner a = {r, {.arena = scratch}, ORD_NEW(scratch, life_list, module->num_blocks)};
    ORD_WALK (walk, module->root) {
        if (walk.event == ORD_LEAVE_OP)
            leave_statement(&a, walk.op);
        else if (walk.event == ORD_ENTER_OP)
            for (ord_life *life = r->statements[walk.op->id].born; life; life = life->next_born)
                assign(&a, life);
    }
}

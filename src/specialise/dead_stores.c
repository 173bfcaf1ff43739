/* Dead store elimination. It goes backwards with the places that are sure to be written or freed
 * before anything reads them. */
#include "specialise/cleanup.h"
#include "specialise/program.h"

enum { MOST_DOOMED = 32 };

typedef struct place {
    const ord_value *memref;
    ord_value *const *indices; /* NULL for all of it. */
} place;

typedef struct doomed {
    place items[MOST_DOOMED];
    size_t count;
} doomed;

static place place_of(const ord_op *op, size_t memref)
{
    return (place){op->operands[memref], op->operands + memref + 1};
}

static const ord_term *number_in(const ord_value *index)
{
    const ord_term *value =
        ord_is_constant(index->op) ? ord_op_peek_attr(index->op, "value") : NULL;
    return value && value->kind == ORD_ATTR_INTEGER ? value : NULL;
}

/* Whether two places in one memref have the same indices. */
static ord_truth have_same_indices(place a, place b)
{
    if (!a.indices || !b.indices)
        return ORD_UNKNOWN;
    ord_truth same = ORD_YES;
    for (size_t i = 0; i < ord_type_shape(a.memref->type).count; i++) {
        const ord_term *left = number_in(a.indices[i]), *right = number_in(b.indices[i]);
        if (left && right && ord_attr_int(left) != ord_attr_int(right))
            return ORD_NO;
        if (a.indices[i] != b.indices[i] && !(left && right))
            same = ORD_UNKNOWN;
    }
    return same;
}

static const ord_term *global_of(const ord_value *memref)
{
    if (!ord_is_constant(memref->op))
        return NULL;
    return ord_op_peek_attr(memref->op,
                            ord_op_is(memref->op, ORD_SPEC_ASSUMED) ? "global" : "name");
}

static bool is_same_memref(const ord_value *a, const ord_value *b)
{
    return a == b || (global_of(a) && ord_term_equal(global_of(a), global_of(b)));
}

static bool is_apart_from_allocations(const ord_value *memref)
{
    return ord_is_allocation(memref->op) || global_of(memref) ||
           (memref->block && !memref->block->previous);
}

static bool may_overlap(place a, place b)
{
    if (is_same_memref(a.memref, b.memref))
        return ord_type_layout(a.memref->type) || have_same_indices(a, b) != ORD_NO;
    if (ord_is_allocation(a.memref->op) || ord_is_allocation(b.memref->op))
        return !is_apart_from_allocations(a.memref) || !is_apart_from_allocations(b.memref);
    return !global_of(a.memref) || !global_of(b.memref);
}

static bool is_doomed(const doomed *d, place p)
{
    for (size_t i = 0; i < d->count; i++)
        if (is_same_memref(d->items[i].memref, p.memref) &&
            (!d->items[i].indices || have_same_indices(d->items[i], p) == ORD_YES))
            return true;
    return false;
}

static void doom(doomed *d, place p)
{
    if (d->count < MOST_DOOMED && !is_doomed(d, p))
        d->items[d->count++] = p;
}

static void read_from(doomed *d, place p)
{
    size_t kept = 0;
    for (size_t i = 0; i < d->count; i++)
        if (!may_overlap(d->items[i], p))
            d->items[kept++] = d->items[i];
    d->count = kept;
}

static bool reads_nothing(const ord_op *op)
{
    return ord_is_removable(op) || ord_is_allocation(op) || ord_op_is(op, ORD_SPEC_READ) ||
           ord_op_is(op, ORD_SPEC_WRITE);
}

static void step_back(doomed *d, ord_op *op)
{
    if (ord_op_is(op, "memref.store")) {
        if (is_doomed(d, place_of(op, 1)))
            ord_op_detach(op);
        doom(d, place_of(op, 1));
    } else if (ord_op_is(op, "memref.load")) {
        read_from(d, place_of(op, 0));
    } else if (ord_op_is(op, "memref.copy")) {
        read_from(d, (place){op->operands[0], NULL});
    } else if (ord_op_is(op, "memref.dealloc")) {
        doom(d, (place){op->operands[0], NULL});
    } else if (!reads_nothing(op)) {
        d->count = 0;
    }
}

static doomed common_to(const doomed *a, const doomed *b)
{
    doomed both = {0};
    for (size_t i = 0; i < a->count; i++)
        if (is_doomed(b, a->items[i]))
            doom(&both, a->items[i]);
    return both;
}

/* Nothing is doomed along an edge that goes back, so a value is the same wherever it is named. */
static doomed after(const ord_flow *flow, const ord_block *block, const doomed *at_tops,
                    const doomed *stack)
{
    const ord_op *last = block->last;
    /* The copy may read anything. */
    if (ord_is_check(last))
        return (doomed){0};
    for (size_t i = 0; i < last->num_operands && !last->num_successors; i++)
        if (ord_type_is_memref(last->operands[i]->type))
            return (doomed){0};
    if (!last->num_successors)
        return *stack;
    doomed d = at_tops[ord_vertex_of(flow, last->successors[0])->number];
    for (size_t i = 1; i < last->num_successors; i++)
        d = common_to(&d, &at_tops[ord_vertex_of(flow, last->successors[i])->number]);
    return d;
}

void ord_remove_dead_stores(ord_region *body, ord_ids since, ord_arena *arena)
{
    ord_flow flow = ord_flow_of(body, since, arena);
    doomed *at_tops = ORD_NEW(arena, doomed, flow.count), stack = {0};
    for (size_t i = 0; i < flow.count; i++)
        ORD_EACH_OP (op, flow.order[i]->block)
            if (!flow.order[i]->is_in_copy && ord_op_is(op, "memref.alloca"))
                doom(&stack, (place){op->results[0], NULL});
    for (size_t i = flow.count; i-- > 0;) {
        const ord_block *block = flow.order[i]->block;
        if (flow.order[i]->is_in_copy)
            continue;
        doomed d = after(&flow, block, at_tops, &stack);
        for (ord_op *op = block->last->previous, *previous; op; op = previous) {
            previous = op->previous;
            step_back(&d, op);
        }
        at_tops[i] = d;
    }
}

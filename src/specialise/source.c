/* Splitting a function at its resume points, and finding what is live at each. */
#include "specialise/source.h"
#include "specialise/flatten.h"
#include "support/limits.h"

/* ---- Resume points ---- */

typedef struct splitter {
    ord_program_plan *p;
    ord_routine *r;
    bool has_streams;
    ORD_VEC(ord_block *) ending_at_points;
} splitter;

static bool may_be_checked_after(const splitter *s, const ord_op *op)
{
    if (ord_op_is(op, "memref.load"))
        return s->r->effects & ORD_YIELDS;
    if (!ord_op_is(op, "func.call"))
        return ord_op_is(op, "func.call_indirect");
    const ord_routine *callee = ord_routine_of(s->p, ord_named_by(s->p, s->r, op, "callee"));
    return callee && callee->can_fail;
}

/* Conditions in a row share a point. */
static bool may_be_checked_before(const splitter *s, const ord_op *op)
{
    return ord_is_condition(op) ? !ord_is_condition(op->previous)
                                : s->has_streams && ord_op_is(op, ORD_SPEC_READ);
}

enum { NUM_TURNS = 5 };

/* Values, strings, other memory, then pairs. Streams are last, lest a number hide a descriptor. */
static int turn_of(const ord_op *condition)
{
    const ord_term *value = ord_op_peek_attr(condition, "value");
    return ord_op_is(condition, ORD_SPEC_ASSUME_VALUE)    ? 0
           : ord_op_is(condition, ORD_SPEC_ASSUME_PAIR)   ? 3
           : ord_op_is(condition, ORD_SPEC_ASSUME_STREAM) ? 4
           : value && value->kind == ORD_ATTR_STRING      ? 1
                                                          : 2;
}

static void sort_conditions(ord_block *block)
{
    ord_op *past = block->first;
    size_t count = 0;
    for (; ord_is_condition(past); past = past->next)
        count++;
    for (int turn = 0; count && turn < NUM_TURNS; turn++) {
        ord_op *op = block->first;
        for (size_t left = count; left--;) {
            ord_op *next = op->next;
            if (turn_of(op) == turn) {
                ord_op_detach(op);
                ord_block_insert(block, past, op);
                count--;
            }
            op = next;
        }
    }
}

static void split(splitter *s, ord_block *block)
{
    bool ends_at_point = false;
    for (ord_op *op = block->last, *previous; (previous = op->previous); op = previous) {
        bool is_after = may_be_checked_after(s, previous);
        if (!is_after && !may_be_checked_before(s, op))
            continue;
        ord_block *rest = ord_split_block(op);
        ord_emit_jump((ord_place){block, NULL, op}, rest, ORD_NOTHING);
        if (ends_at_point)
            ORD_PUSH(s->p->arena, s->ending_at_points, rest);
        ends_at_point = is_after;
    }
    if (ends_at_point)
        ORD_PUSH(s->p->arena, s->ending_at_points, block);
}

static void split_all(splitter *s, ord_region *region)
{
    ORD_EACH_NESTED (op, region->op)
        s->has_streams |= ord_op_is(op, ORD_SPEC_ASSUME_STREAM);
    for (ord_block *block = region->last; block; block = block->previous)
        split(s, block);
    ORD_EACH_BLOCK (block, region)
        sort_conditions(block);
}

/* ---- Literals, escapes and liveness ---- */

typedef struct use {
    ord_value *value;
    ord_source_block *block;
    struct use *next; /* Of the same value. */
} use;

static void note_constant(ord_program_plan *p, ord_source_graph *s, const ord_op *op)
{
    const ord_value *result = op->results[0];
    ord_known known = ord_known_claim(p, s->routine, op, result->type);
    if (ord_is_literal(&known, result->type))
        *ord_source_value_of(s, result) = (ord_source_value){known, .is_literal = true};
}

static bool only_accesses(const ord_op *op)
{
    return ord_op_is(op, "memref.load") || ord_op_is(op, "memref.copy") ||
           ord_op_is(op, "memref.dim") || ord_op_is(op, "memref.dealloc") ||
           ord_op_is(op, ORD_SPEC_ASSUME_MEMORY) || ord_op_is(op, ORD_SPEC_ASSUME_STREAM);
}

static void note_uses(ord_source_graph *s, ord_source_block *b, const ord_op *top, use **uses)
{
    ORD_EACH_NESTED (op, top) {
        s->num_ops++;
        for (size_t i = 0; i < op->num_operands; i++) {
            ord_value *value = op->operands[i];
            ord_source_value *v = ord_source_value_of(s, value);
            if (v->is_literal || !ord_is_top_value(s, value))
                continue;
            if (ord_type_is_memref(value->type))
                v->escapes |=
                    op != top || !(only_accesses(op) || (i && ord_op_is(op, "memref.store")));
            use **first = &uses[v - s->values];
            if (ord_value_block(value) != b->block && (!*first || (*first)->block != b))
                *first = ord_arena_copy(s->flow.arena, &(use){value, b, *first}, 1, sizeof(use));
        }
    }
}

typedef ORD_VEC(ord_source_block *) block_list;

static void make_live(ord_source_graph *s, ord_value *value, ord_source_block *b,
                      block_list *pending)
{
    if (b->block == ord_value_block(value) ||
        (b->slots.count && b->slots.items[b->slots.count - 1] == value))
        return;
    s->num_passed += b->num_entries;
    ORD_PUSH(s->flow.arena, b->slots, value);
    ORD_PUSH(s->flow.arena, *pending, b);
}

/* From the uses of one value back to its definition. */
static void spread(ord_source_graph *s, const use *first, block_list *pending)
{
    ord_value *value = first->value;
    for (const use *u = first; u; u = u->next)
        make_live(s, value, u->block, pending);
    while (pending->count) {
        const ord_vertex *vertex = pending->items[--pending->count]->vertex;
        for (size_t i = 0; i < vertex->num_in; i++)
            make_live(s, value, ord_source_block_of(s, vertex->in[i].branch->block), pending);
    }
}

static void find_slots(ord_program_plan *p, ord_source_graph *s)
{
    use **uses = ORD_NEW(p->arena, use *, s->num_values);
    for (size_t i = 0; i < s->flow.count; i++) {
        ord_source_block *b = &s->blocks[i];
        for (size_t k = 0; k < b->block->num_arguments; k++)
            ORD_PUSH(p->arena, b->slots, b->block->arguments[k]);
        b->num_entries = b->vertex->num_in;
        ORD_EACH_OP (op, b->block) {
            b->num_entries += ord_is_condition(op);
            if (ord_is_constant(op))
                note_constant(p, s, op);
            note_uses(s, b, op, uses);
        }
        s->num_passed += b->slots.count * b->num_entries;
    }
    size_t most = ORD_SPARE_SLOTS + ORD_SLOTS_PER_OP * s->num_ops;
    block_list pending = {0};
    for (size_t i = 0; i < s->num_values; i++) {
        if (uses[i])
            spread(s, uses[i], &pending);
        if (s->num_passed > most)
            ord_pass_refuse(p->run, s->routine->op,
                            "live values, summed over its edges and conditions",
                            ord_format(p->arena, "at most %zu", most), "more", NULL);
    }
}

ord_source_graph *ord_prepare_source(ord_program_plan *p, ord_routine *r)
{
    ord_module *module = p->run->module;
    ord_ids since = ord_module_ids(module);
    ord_region *region = ord_clone(&p->originals, r->op)->regions[0];
    ord_flatten(region, p->arena);
    splitter points = {.p = p, .r = r};
    split_all(&points, region);

    size_t num_values = module->num_values - since.values;
    ord_source_graph *s = ORD_NEW(p->arena, ord_source_graph, 1);
    *s = (ord_source_graph){r, ord_flow_of(region, since, p->arena),
                            .values = ORD_NEW(p->arena, ord_source_value, num_values),
                            .num_values = num_values};
    s->blocks = ORD_NEW(p->arena, ord_source_block, s->flow.count);
    for (size_t i = 0; i < s->flow.count; i++)
        s->blocks[i] = (ord_source_block){s->flow.order[i]->block, .vertex = s->flow.order[i]};
    for (size_t i = 0; i < points.ending_at_points.count; i++)
        if (ord_vertex_of(&s->flow, points.ending_at_points.items[i])->block)
            ord_source_block_of(s, points.ending_at_points.items[i])->ends_at_point = true;
    find_slots(p, s);
    ord_find_loops(s, p->arena);
    return s;
}

/* Cuts after which a program still runs. The others put a cast in the place of what they take out,
 * and a cast has no meaning. */
#include "passes/emit.h"
#include "reduce/tree.h"

typedef struct substitution {
    ord_tree *t;
    ord_value **with; /* By id. */
    size_t count;
} substitution;

static substitution begin(ord_tree *t)
{
    size_t count = t->e.module->num_values;
    return (substitution){t, ORD_NEW(t->e.scratch, ord_value *, count), count};
}

static ord_value *latest(const substitution *s, ord_value *value)
{
    while (value->id < s->count && s->with[value->id])
        value = s->with[value->id];
    return value;
}

/* In a graph region a value may lead back to itself. */
static bool replace(const substitution *s, const ord_value *old, ord_value *with)
{
    with = latest(s, with);
    if (with == old || with->type != old->type)
        return false;
    s->with[old->id] = with;
    return true;
}

static void finish(const substitution *s)
{
    ORD_EACH_NESTED (op, s->t->e.module->root)
        for (size_t i = 0; i < op->num_operands; i++)
            op->operands[i] = latest(s, op->operands[i]);
}

/* Each operand of the result's type is a site, and so is each such operand of its definer: that
 * takes out a view with its pointer, or a conversion there and back. */
void ord_cut_to_operands(ord_tree *t)
{
    substitution s = begin(t);
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        bool is_gone = false;
        for (size_t k = 0; op->num_results == 1 && !op->num_regions && k < op->num_operands; k++) {
            ord_value *source = op->operands[k];
            if (source->type != op->results[0]->type && source->op && source->op->num_operands)
                source = source->op->operands[0];
            if (source->type == op->results[0]->type && ord_sites_take(t->sites) && !is_gone)
                is_gone = replace(&s, op->results[0], source);
        }
        if (is_gone)
            ord_op_detach(op);
    }
    finish(&s);
}

static void cut_to_constant(ord_tree *t, int64_t number)
{
    substitution s = begin(t);
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        const ord_term *type = op->num_results == 1 ? op->results[0]->type : NULL;
        const ord_term *value =
            type && op->num_operands ? ord_constant_of(&t->e, type, number) : NULL;
        if (!value || !ord_sites_take(t->sites))
            continue;
        ord_value *constant =
            ord_emit_value(ord_place_before(op), "arith.constant", ORD_NOTHING, type);
        ord_op_set_attr(constant->op, "value", value);
        replace(&s, op->results[0], constant);
        ord_op_detach(op);
    }
    finish(&s);
}

void ord_cut_to_zero(ord_tree *t)
{
    cut_to_constant(t, 0);
}

void ord_cut_to_one(ord_tree *t)
{
    cut_to_constant(t, 1);
}

/* The nearest of its type before the op, in its block or one around it. */
static ord_value *earlier_like(const ord_op *op)
{
    enum { FARTHEST = 64 };
    const ord_term *type = op->results[0]->type;
    const ord_op *at = op;
    for (size_t steps = 0; ord_op_owner(at) && steps < FARTHEST; steps++) {
        for (size_t i = 0; !at->previous && i < at->block->num_arguments; i++)
            if (at->block->arguments[i]->type == type)
                return at->block->arguments[i];
        if (!at->previous) {
            at = ord_op_owner(at);
            continue;
        }
        at = at->previous;
        bool is_other_constant = !at->num_operands && !op->num_operands &&
                                 (at->properties != op->properties || at->name != op->name);
        if (at->num_results == 1 && at->results[0]->type == type && !is_other_constant)
            return at->results[0];
    }
    return NULL;
}

void ord_cut_to_earlier(ord_tree *t)
{
    substitution s = begin(t);
    ORD_VEC(ord_op *) gone = {0};
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        ord_value *earlier = op->num_results == 1 ? earlier_like(op) : NULL;
        if (earlier && ord_sites_take(t->sites) && replace(&s, op->results[0], earlier))
            ORD_PUSH(t->e.scratch, gone, op);
    }
    for (size_t i = 0; i < gone.count; i++)
        ord_op_detach(gone.items[i]);
    finish(&s);
}

/* What the arguments of a body are on its first trip. */
static bool bind_first_trip(const substitution *s, const ord_op *op, const ord_block *body)
{
    size_t carried = ord_op_is(op, "scf.for") ? 2 : 0;
    bool fits = body->num_arguments + (body->num_arguments ? carried : 0) <= op->num_operands;
    for (size_t i = 0; fits && i < body->num_arguments; i++)
        fits = replace(s, body->arguments[i], op->operands[i ? i + carried : 0]);
    return fits;
}

/* One branch, or one trip of a loop, in the place of the whole. */
void ord_cut_to_one_body(ord_tree *t)
{
    substitution s = begin(t);
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        ord_block *chosen = NULL;
        for (size_t k = 0; !ord_op_flagged(op, ORD_IS_ISOLATED) && k < op->num_regions; k++) {
            ord_block *body = op->regions[k]->num_blocks == 1 ? op->regions[k]->first : NULL;
            if (body && body->last && body->last->num_operands >= op->num_results &&
                ord_sites_take(t->sites) && !chosen)
                chosen = body;
        }
        if (!chosen || !bind_first_trip(&s, op, chosen))
            continue;
        ord_value *const *yielded = ord_operands_from(chosen->last, 0).items;
        size_t skipped = chosen->last->num_operands - op->num_results;
        for (size_t k = 0; k < op->num_results; k++)
            replace(&s, op->results[k], yielded[skipped + k]);
        for (ord_op *inner; (inner = chosen->first) != chosen->last;) {
            ord_op_detach(inner);
            ord_block_insert(op->block, op, inner);
        }
        ord_op_detach(op);
    }
    finish(&s);
}

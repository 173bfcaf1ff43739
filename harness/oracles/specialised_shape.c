/* What can be said of the specialiser's output without running it. */
#include "oracles/specialised.h"
#include "spec/spec.h"
#include "support/map.h"

ord_census ord_census_of(const ord_module *module)
{
    ord_census census = {0};
    ORD_EACH_NESTED (op, module->root) {
        census.has_conditions |= ord_is_condition(op);
        census.has_yields |= ord_is_yield(op) ||
                             (ord_op_is(op, "func.func") && ord_op_peek_attr(op, ORD_SPEC_YIELDS));
        census.has_bodies |= ord_op_is(op, ORD_SPEC_BODY);
        census.has_spec_ops |= ord_span_starts(ord_term_span(op->name), ORD_SPEC ".");
    }
    return census;
}

/* ---- One clone of each op ---- */

typedef struct counter {
    ord_arena *arena;
    ord_map allowed;  /* By position and name: how many more clones there may be. */
    bool *is_in_copy; /* By block id. */
    ORD_VEC(const ord_block *) copy;
} counter;

static size_t **allowance_of(counter *c, const ord_op *op)
{
    uint64_t key[] = {op->at.line, op->at.column, op->name->hash};
    return (size_t **)ord_map_at(&c->allowed, (ord_span){(const char *)key, sizeof key});
}

static void reach(counter *c, const ord_block *block)
{
    if (!c->is_in_copy[block->id])
        ORD_PUSH(c->arena, c->copy, block);
    c->is_in_copy[block->id] = true;
}

static void find_copy(counter *c, const ord_module *module)
{
    ORD_EACH_NESTED (op, module->root)
        if (ord_op_is(op, ORD_SPEC_RESUME))
            reach(c, op->block);
    for (size_t i = 0; i < c->copy.count; i++)
        for (size_t k = 0; k < c->copy.items[i]->last->num_successors; k++)
            reach(c, c->copy.items[i]->last->successors[k]);
}

/* A split block ends in a jump, and a constant is made wherever it is needed. */
static bool may_repeat(const ord_op *op)
{
    return ord_op_is(op, "cf.br") || ord_op_is(op, "arith.constant") ||
           ord_op_is(op, "func.constant") || ord_op_is(op, "memref.get_global") ||
           ord_op_is(op, ORD_SPEC_ADDRESS);
}

static bool is_glue(const ord_op *op)
{
    ord_span name = ord_term_span(op->name);
    return ord_span_starts(name, "cf.") || ord_span_starts(name, "arith.") ||
           ord_op_is(op, ORD_SPEC_RESUME) || ord_op_is(op, ORD_SPEC_RETURN);
}

static const ord_op *first_surplus(counter *c, const ord_op *top)
{
    ORD_EACH_NESTED (op, top) {
        size_t *left = *allowance_of(c, op);
        if (!may_repeat(op) && (left ? !(*left)-- : !is_glue(op)))
            return op;
    }
    return NULL;
}

static const ord_op *second_clone(ord_arena *arena, const ord_module *before,
                                  const ord_module *after)
{
    counter c = {arena,
                 {.arena = arena, .copy_keys = true},
                 .is_in_copy = ORD_NEW(arena, bool, after->num_blocks)};
    find_copy(&c, after);
    if (!c.copy.count)
        return NULL;
    ORD_EACH_NESTED (op, before->root) {
        size_t **left = allowance_of(&c, op);
        *left = *left ? *left : ORD_NEW(arena, size_t, 1);
        ++**left;
    }
    const ord_op *surplus = NULL;
    for (size_t i = 0; i < c.copy.count; i++)
        for (const ord_op *op = c.copy.items[i]->first; op && !surplus; op = op->next)
            surplus = first_surplus(&c, op);
    return surplus;
}

/* ---- No checks ---- */

static size_t count_checks_and_resumes(const ord_module *module)
{
    size_t count = 0;
    ORD_EACH_NESTED (op, module->root)
        count += ord_is_check(op) || ord_op_is(op, ORD_SPEC_RESUME);
    return count;
}

ord_flaw ord_flaw_of_shape(ord_arena *arena, const ord_module *before, const ord_module *after,
                           ord_pass_options options)
{
    ord_census census = ord_census_of(before);
    bool needs_none =
        !census.has_conditions && !census.has_yields && options.last_stage != ORD_STAGE_CLONE;
    if ((needs_none || options.omits_checks) &&
        count_checks_and_resumes(after) > count_checks_and_resumes(before))
        return (ord_flaw){
            "a needless check",
            .sentence = needs_none
                            ? "with no condition and no yield point, it has made a check or a copy"
                            : "it has made a check or a copy"};
    const ord_op *surplus = second_clone(arena, before, after);
    if (!surplus)
        return (ord_flaw){0};
    return (ord_flaw){"a second clone",
                      .sentence = ord_format(arena, "the copy has a '%s' too many for line %u",
                                             ord_excerpt(arena, ord_term_span(surplus->name)),
                                             (unsigned)surplus->at.line)};
}

/* Conditions on numbers, and numbers that follow from them. */
#include "conditions/scene.h"

static ord_numeric numeric_of(const ord_term *type)
{
    ord_numeric numeric;
    ord_numeric_of(type, &numeric);
    return numeric;
}

uint64_t ord_draw_hope(ord_author *a, const ord_term *type)
{
    ord_numeric numeric = numeric_of(type);
    /* The two zeros are equal as numbers, but a check must tell them apart. */
    if (numeric.fraction && ord_author_one_in(a, 2))
        return ord_author_one_in(a, 2) ? ord_bits_top(numeric.width) : 0;
    return ord_author_one_in(a, 5) ? ord_boundary_number(a->e->random, numeric)
                                   : ord_tame_number(a->e->random, numeric);
}

uint64_t ord_misstate(ord_author *a, const ord_term *type, uint64_t bits)
{
    if (!a->scene->is_careless || !ord_author_one_in(a, 4))
        return bits;
    return bits ^ (ord_author_one_in(a, 2) ? 1 : ord_bits_top(numeric_of(type).width));
}

static const ord_belief *know(ord_author *a, ord_value *value, uint64_t bits)
{
    bits &= ord_bits_mask(numeric_of(value->type).width);
    return ord_believe(a, (ord_belief){.kind = ORD_KNOWN, .value = value, .bits = bits});
}

const ord_belief *ord_claim_value(ord_author *a, ord_value *value, uint64_t bits)
{
    const ord_belief *known = know(a, value, ord_misstate(a, value->type, bits));
    ord_op *op = ord_emit(a->place, ORD_SPEC_ASSUME_VALUE, ORD_USING(value));
    ord_op_set_attr(op, "value", ord_make_number(a->e->module, value->type, known->bits));
    ord_scene_show(a, value);
    return known;
}

static bool is_unclaimed(const ord_belief *hoped, const void *newest)
{
    for (const ord_belief *belief = newest; belief != hoped; belief = belief->next)
        if (belief->kind == ORD_KNOWN && belief->value == hoped->value)
            return false;
    return true;
}

static bool is_wide_integer(const ord_belief *known, const void *data)
{
    (void)data;
    ord_numeric numeric = numeric_of(known->value->type);
    return !numeric.fraction && numeric.width > 1;
}

static bool has_type(const ord_belief *belief, const void *type)
{
    return belief->value->type == type;
}

/* It holds for nearly every input, but no folding shows that. */
static const ord_belief *claim_likely(ord_author *a)
{
    ord_value *value = ord_author_value(a, ord_scene_word(a));
    uint64_t bits = 1 + ord_author_below(a, 7);
    if (a->scene->is_careless && ord_author_one_in(a, 2))
        return ord_claim_value(a, ord_scene_apply(a, "arith.andi", value, 1), bits & 1);
    if (ord_author_one_in(a, 2))
        return ord_claim_value(a, ord_scene_test(a, ORD_NE, value, 20 + bits), true);
    value = ord_scene_apply(a, "arith.ori", value, bits);
    return ord_claim_value(a, ord_scene_apply(a, "arith.andi", value, bits), bits);
}

const ord_belief *ord_claim_number(ord_author *a)
{
    const ord_belief *hoped = ord_recall(a, ORD_HOPED, is_unclaimed, a->beliefs);
    if (hoped && !ord_author_one_in(a, 6))
        return ord_claim_value(a, hoped->value, hoped->bits);
    ord_value *input = ord_author_one_in(a, 3) ? NULL : ord_scene_input(a, ord_author_type(a));
    return input ? ord_claim_value(a, input, ord_draw_hope(a, input->type)) : claim_likely(a);
}

ord_value *ord_known_value(ord_author *a, const ord_term *type, uint64_t bits)
{
    const ord_belief *known = ord_recall(a, ORD_KNOWN, has_type, type);
    if (known && known->bits == bits)
        return known->value;
    if (known && is_wide_integer(known, NULL))
        return ord_scene_apply(a, "arith.addi", known->value, bits - known->bits);
    ord_value *input = ord_author_one_in(a, 3) ? NULL : ord_scene_input(a, type);
    return input ? ord_claim_value(a, input, bits)->value : ord_author_constant(a, type, bits);
}

ord_value *ord_is_as_known(ord_author *a, const ord_belief *known, bool is_negated)
{
    ord_numeric numeric = numeric_of(known->value->type);
    ord_value *value = numeric.fraction
                           ? ord_author_convert(a, known->value, ord_int_type(a->e, numeric.width))
                           : known->value;
    return ord_scene_test(a, is_negated ? ORD_NE : ORD_EQ, value, known->bits);
}

static void write_claim(ord_author *a)
{
    const ord_belief *known = ord_claim_number(a);
    if (known->value->type->kind == ORD_TYPE_FLOAT)
        ord_scene_put(a, known->value);
}

/* Right after a definition. In a callee, what it comes from need not have been claimed. */
static void write_derived_claim(ord_author *a)
{
    static const char *const names[] = {"arith.addi", "arith.muli", "arith.xori"};
    bool is_in_callee = a->depth && a->place.block->region->op != a->scene->entry->region->op &&
                        ord_op_is(a->place.block->region->op, "func.func");
    const ord_belief *from =
        ord_recall(a, is_in_callee ? ORD_HOPED : ORD_KNOWN, is_wide_integer, NULL);
    if (!from)
        return;
    uint64_t other = 2 + ord_author_below(a, 5);
    const uint64_t results[] = {from->bits + other, from->bits * other, from->bits ^ other};
    size_t which = ord_author_below(a, ORD_COUNT(names));
    ord_claim_value(a, ord_scene_apply(a, names[which], from->value, other), results[which]);
}

static void write_output(ord_author *a)
{
    ord_scene_put(a, ord_author_value(a, ord_author_type(a)));
}

const ord_phrase ord_claim_phrases[] = {
    {NULL, 9, write_claim},
    {NULL, 5, write_derived_claim},
    {NULL, 5, write_output},
    {.weight = 0},
};

/* Indirect calls, through function values, addresses and tables of addresses. */
#include "conditions/scene.h"

static const ord_term *handler_type(ord_author *a)
{
    ord_terms word = ORD_TERMS(ord_scene_word(a));
    return ord_make_function_type(a->e->module, word, word);
}

/* It is written too deep to hold a call, so none can lead back to it. */
static const ord_term *add_handler(ord_author *a, size_t which)
{
    ord_terms word = ORD_TERMS(ord_scene_word(a));
    ord_author inner = ord_scene_function(a, "handler", word, word);
    const ord_op *function = inner.place.block->region->op;
    inner.depth = ORD_DEEPEST_SCENE;
    ord_scene_apply(&inner, which ? "arith.muli" : "arith.addi", inner.place.block->arguments[0],
                    3);
    if (ord_author_one_in(a, 3))
        ord_author_write(&inner);
    ord_scene_return(&inner);
    return ord_reference_to(function);
}

static const ord_term *handler(ord_author *a, size_t which)
{
    if (!a->scene->handlers[which])
        a->scene->handlers[which] = add_handler(a, which);
    return a->scene->handlers[which];
}

static ord_value *mention(ord_author *a, size_t which, bool is_address)
{
    ord_value *value =
        ord_emit_value(a->place, is_address ? ORD_SPEC_ADDRESS : "func.constant", ORD_NOTHING,
                       is_address ? ord_int_type(a->e, 64) : handler_type(a));
    ord_op_set_attr(value->op, is_address ? "function" : "value", handler(a, which));
    return value;
}

static void claim_function(ord_author *a, ord_value *value, const ord_term *function)
{
    ord_op_set_attr(ord_emit(a->place, ORD_SPEC_ASSUME_VALUE, ORD_USING(value)), "function",
                    function);
}

static void call(ord_author *a, ord_value *callee)
{
    ord_value *argument = ord_author_value(a, ord_scene_word(a));
    ord_scene_put(
        a, ord_author_apply(a, "func.call_indirect", ORD_USING(callee, argument), argument->type));
}

static void call_handler(ord_author *a, ord_value *value, size_t which)
{
    ord_believe(a,
                (ord_belief){.kind = ORD_HANDLER, .value = value, .function = handler(a, which)});
    call(a, value);
}

/* Any number but the address that is hoped for leads to the other handler. */
static void call_address(ord_author *a, ord_value *address, size_t which)
{
    ord_value *hoped = mention(a, which, true), *other = mention(a, 1 - which, true);
    ord_value *is_hoped = ord_author_compare(a, ORD_EQ, address, hoped);
    ord_value *sound = ord_emit_value(a->place, "arith.select", ORD_USING(is_hoped, address, other),
                                      address->type);
    call_handler(a, ord_emit_value(a->place, ORD_SPEC_FUNCTION, ORD_USING(sound), handler_type(a)),
                 which);
}

/* An input, or a choice that a condition decides. */
static ord_value *claimed_handler(ord_author *a, size_t which, bool is_address)
{
    ord_value *value =
        ord_author_one_in(a, 2)
            ? ord_scene_input(a, is_address ? ord_int_type(a->e, 64) : handler_type(a))
            : NULL;
    if (!value) {
        ord_value *condition = ord_is_as_known(a, ord_claim_number(a), false);
        ord_value *hoped = mention(a, which, is_address),
                  *other = mention(a, 1 - which, is_address);
        value = ord_emit_value(a->place, "arith.select", ORD_USING(condition, hoped, other),
                               hoped->type);
    }
    handler(a, 1 - which); /* So that an input can be another. */
    claim_function(a, value, handler(a, which));
    return value;
}

static void write_function_value(ord_author *a)
{
    const ord_belief *old = ord_recall(a, ORD_HANDLER, NULL, NULL);
    if (!old) {
        size_t which = ord_author_below(a, 2);
        call_handler(a, claimed_handler(a, which, false), which);
        return;
    }
    if (!old->value->op)
        claim_function(a, old->value, old->function);
    call(a, old->value);
}

static void write_address(ord_author *a)
{
    size_t which = ord_author_below(a, 2);
    call_address(a, claimed_handler(a, which, true), which);
}

static void write_table(ord_author *a)
{
    uint64_t cells[2];
    for (size_t i = 0; i < 2; i++)
        cells[i] = ord_function_address(ord_term_span(handler(a, i)->children[0]));
    ord_spot spot = {.view = ord_view_holding(a, ord_int_type(a->e, 64), cells, 2)};
    size_t which = spot.at = ord_author_below(a, 2);
    if (ord_author_one_in(a, 4) && ord_spoil(a, spot.view, spot.at, 1))
        ord_spot_store(a, spot, mention(a, which, true));
    else
        ord_op_set_attr(ord_claim_place(a, spot.view, spot.at, 1), "function", handler(a, which));
    if (ord_author_one_in(a, 3))
        ord_author_write(a);
    call_address(a, ord_spot_load(a, spot), which);
}

const ord_phrase ord_handler_phrases[] = {
    {NULL, 7, write_function_value},
    {NULL, 3, write_address},
    {NULL, 6, write_table},
    {.weight = 0},
};

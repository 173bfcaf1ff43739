/* Calls. A callee is written at its first call, and believes of its arguments what holds there. */
#include "conditions/scene.h"

ord_op *ord_scene_call(ord_author *a, const ord_op *function, ord_operands arguments)
{
    const ord_term *type = ord_op_peek_attr(function, "function_type");
    ord_op *call = ord_author_op(a, "func.call", arguments, ord_type_results(type));
    ord_op_set_attr(call, "callee", ord_reference_to(function));
    return call;
}

/* ---- The first call ---- */

/* NULL for a number of which nothing is known. Two draws often give one memref. */
static const ord_belief *draw_given(ord_author *a)
{
    static const ord_belief_kind kinds[] = {ORD_KNOWN, ORD_KNOWN,   ORD_KNOWN,
                                            ORD_VIEW,  ORD_VIEW,    ORD_VIEW,
                                            ORD_VIEW,  ORD_HANDLER, ORD_DESCRIPTOR};
    ord_belief_kind kind = ORD_PICK(a->e->random, kinds);
    if (kind == ORD_VIEW)
        return ord_some_view(a, !ord_author_one_in(a, 4));
    const ord_belief *given = ord_recall(a, kind, NULL, NULL);
    return !given && kind == ORD_KNOWN ? ord_claim_number(a) : given;
}

static void receive(ord_author *inner, const ord_belief *given, ord_value *argument)
{
    if (!given || given->kind == ORD_KNOWN)
        ord_scene_show(inner, argument);
    if (!given)
        return;
    ord_belief belief = *given;
    belief.kind = given->kind == ORD_KNOWN ? ORD_HOPED : given->kind;
    belief.value = argument;
    ord_believe(inner, belief);
}

/* The first argument counts the levels down. */
static void recurse(ord_author *a, const ord_op *function)
{
    const ord_block *entry = function->regions[0]->first;
    ord_value *levels = ord_scene_apply(a, "arith.andi", entry->arguments[0], 3);
    ord_fork fork = ord_fork_begin(a, ord_scene_test(a, ORD_NE, levels, 0));
    ord_value_list arguments =
        ord_scene_list(a, (ord_operands){entry->arguments, entry->num_arguments});
    arguments.items[0] = ord_scene_apply(a, "arith.subi", levels, 1);
    ord_scene_call(a, function, ORD_ALL_OF(arguments));
    ord_author_write(a);
    ord_fork_else(a, &fork, ord_author_value(a, levels->type));
    ord_fork_end(a, &fork, levels);
}

static void call_new(ord_author *a, size_t links);

/* `links` more callees follow in a chain. */
static void write_body(ord_author *a, const ord_op *function, size_t links)
{
    if (ord_author_one_in(a, 2))
        ord_author_write(a);
    if (!ord_author_one_in(a, links ? 2 : 6))
        ord_claim_number(a);
    if (links)
        call_new(a, links - 1);
    else if (ord_author_one_in(a, 6))
        recurse(a, function);
    ord_author_write(a);
    ord_scene_return(a);
}

static void call_new(ord_author *a, size_t links)
{
    ord_callee *callee = ORD_NEW(a->e->scratch, ord_callee, 1);
    ord_value_list arguments = {0};
    ORD_VEC(const ord_term *) inputs = {0};
    for (size_t i = 0, count = 2 + ord_author_below(a, 3); i < count; i++) {
        const ord_belief *given = i ? draw_given(a) : NULL;
        ord_value *argument = given ? given->value : ord_author_value(a, ord_scene_word(a));
        ORD_PUSH(a->e->scratch, callee->given, given);
        ORD_PUSH(a->e->scratch, arguments, argument);
        ORD_PUSH(a->e->scratch, inputs, argument->type);
    }
    ord_terms results = ord_author_types(a, 0, 2);
    ord_author inner =
        ord_scene_function(a, "callee", (ord_terms){inputs.items, inputs.count}, results);
    callee->function = inner.place.block->region->op;
    for (size_t i = 0; i < inputs.count; i++)
        receive(&inner, callee->given.items[i], inner.place.block->arguments[i]);
    write_body(&inner, callee->function, links);
    ORD_PUSH(a->e->scratch, a->scene->callees, callee);
    const ord_op *call = ord_scene_call(a, callee->function, ORD_ALL_OF(arguments));
    if (call->num_results && ord_author_one_in(a, 2))
        ord_scene_put(a, call->results[0]);
}

/* ---- Later calls ---- */

static bool is_like(const ord_belief *belief, const void *data)
{
    const ord_belief *given = data;
    return belief->value->type == given->value->type && belief->storage == given->storage;
}

/* Mostly one that meets the callee's conditions. NULL if there is none of the type. */
static ord_value *draw_argument(ord_author *a, const ord_belief *given)
{
    if (!given)
        return ord_author_value(a, ord_scene_word(a));
    const ord_term *type = given->value->type;
    if (given->kind == ORD_KNOWN)
        return ord_known_value(a, type, ord_misstate(a, type, given->bits));
    const ord_belief *like = ord_recall(a, given->kind, is_like, given);
    if (given->kind == ORD_VIEW && (!like || ord_author_one_in(a, 4)))
        like = ord_view_of_type(a, type);
    return like ? like->value : NULL;
}

static void call_again(ord_author *a, const ord_callee *callee)
{
    ord_value_list arguments = {0};
    for (size_t i = 0; i < callee->given.count; i++) {
        ord_value *argument = draw_argument(a, callee->given.items[i]);
        if (!argument)
            return;
        ORD_PUSH(a->e->scratch, arguments, argument);
    }
    ord_scene_call(a, callee->function, ORD_ALL_OF(arguments));
}

static void write_call(ord_author *a)
{
    const ord_scene *scene = a->scene;
    if (scene->callees.count && ord_author_one_in(a, 2)) {
        call_again(a, scene->callees.items[ord_author_below(a, scene->callees.count)]);
        return;
    }
    call_new(a, ord_author_one_in(a, 4) ? 1 + ord_author_one_in(a, 3) : 0);
    if (ord_author_one_in(a, 3))
        call_again(a, scene->callees.items[scene->callees.count - 1]);
}

static void write_call_in_loop(ord_author *a)
{
    ord_value *limit = ord_draw_limit(a);
    ord_loop loop = ord_loop_begin(a, limit, ord_author_value(a, ord_scene_word(a)));
    write_call(a);
    ord_loop_end(a, &loop, ord_author_value(a, ord_scene_word(a)));
}

const ord_phrase ord_call_phrases[] = {
    {NULL, 26, write_call},
    {NULL, 6, write_call_in_loop},
    {.weight = 0},
};

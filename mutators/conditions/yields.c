/* Yield points, and the loads that they make tentative. */
#include "conditions/scene.h"

/* NULL for none. It may be empty. */
static const ord_term *draw_domain(ord_author *a)
{
    const ord_scene *scene = a->scene;
    if (!scene->globals.count || ord_author_one_in(a, 2))
        return NULL;
    ORD_VEC(const ord_term *) names = {0};
    for (size_t i = 0; i < scene->globals.count; i++)
        if (!scene->globals.items[i]->is_constant && !ord_author_one_in(a, 3))
            ORD_PUSH(a->e->scratch, names, scene->globals.items[i]->global);
    return ORD_TERM(a->e->module, .kind = ORD_ATTR_ARRAY, .children = {names.items, names.count});
}

static void yield_by_op(ord_author *a)
{
    const ord_term *domain = draw_domain(a);
    ord_op_set_attr(ord_emit(a->place, ORD_SPEC_YIELD, ORD_NOTHING), "domain", domain);
}

static void yield_by_call(ord_author *a)
{
    ord_module *module = a->e->module;
    const ord_term *domain = draw_domain(a);
    ord_op *lock = ord_add_declaration(a->e, a->scene->top, NULL, ord_fresh_name(a->e, "lock"));
    lock->attributes =
        ord_make_dictionary_with(module, lock->attributes, ord_span_of(ORD_SPEC_YIELDS),
                                 domain ? domain : ORD_TERM(module, .kind = ORD_ATTR_UNIT));
    ord_scene_call(a, lock, ORD_NOTHING);
}

static void yield_by_atomic(ord_author *a)
{
    enum { ADDI = 1, ASSIGN = 3 };
    ord_spot spot = ord_some_spot(a, true);
    const ord_term *type = ord_type_element(spot.view->value->type);
    if (type->kind != ORD_TYPE_INTEGER)
        return;
    ord_value *operand = ord_author_value(a, type);
    ord_op *op;
    if (ord_author_one_in(a, 3)) {
        op = ord_spot_op(a, "memref.generic_atomic_rmw", NULL, spot);
        ord_place body = ord_emit_region(op, ORD_TERMS(type));
        ord_value *next = ord_emit_binary(body, "arith.xori", body.block->arguments[0], operand);
        ord_emit(body, "memref.atomic_yield", ORD_USING(next));
    } else {
        op = ord_spot_op(a, "memref.atomic_rmw", operand, spot);
        ord_op_set_int(op, "kind", ord_author_one_in(a, 3) ? ASSIGN : ADDI);
    }
    ord_scene_show(a, ord_add_result(op, type));
}

static void write_yield(ord_author *a)
{
    static void (*const ways[])(ord_author *) = {yield_by_op, yield_by_op, yield_by_call,
                                                 yield_by_atomic};
    ORD_PICK(a->e->random, ways)(a);
}

static ord_spot store_constant(ord_author *a)
{
    ord_spot spot = ord_some_spot(a, true);
    ord_spot_store(a, spot, ord_author_any_constant(a, ord_type_element(spot.view->value->type)));
    return spot;
}

static void write_tentative_load(ord_author *a)
{
    ord_spot spot = store_constant(a);
    write_yield(a);
    do
        ord_scene_put(a, ord_spot_load(a, spot));
    while (ord_author_one_in(a, 3));
}

/* Only the second trip shows that the load comes after a yield. */
static void write_late_yield(ord_author *a)
{
    ord_spot spot = store_constant(a);
    ord_value *limit = ord_draw_limit(a);
    ord_loop loop = ord_loop_begin(a, limit, ord_author_value(a, ord_scene_word(a)));
    ord_value *seen = ord_author_convert(a, ord_spot_load(a, spot), ord_scene_word(a));
    ord_value *sum = ord_author_apply(a, "arith.addi", ORD_USING(loop.carried, seen), seen->type);
    write_yield(a);
    ord_scene_put(a, ord_loop_end(a, &loop, sum));
}

const ord_phrase ord_yield_phrases[] = {
    {NULL, 6, write_yield},
    {NULL, 5, write_tentative_load},
    {NULL, 2, write_late_yield},
    {.weight = 0},
};

/* Programs with conditions: the entry, the choice of phrases, and what an author believes. */
#include "conditions/scene.h"

#include <inttypes.h>

enum { MOST_INPUTS = 8, FEWEST_OPS = 15, MOST_OPS = 90 };

const ord_belief *ord_believe(ord_author *a, ord_belief belief)
{
    belief.next = a->beliefs;
    return a->beliefs = ord_arena_copy(a->e->scratch, &belief, 1, sizeof belief);
}

const ord_belief *ord_recall(ord_author *a, ord_belief_kind kind,
                             bool (*suits)(const ord_belief *belief, const void *data),
                             const void *data)
{
    const ord_belief *chosen = NULL;
    size_t seen = 0;
    for (const ord_belief *belief = a->beliefs; belief; belief = belief->next) {
        if (belief->kind != kind || (suits && !suits(belief, data)))
            continue;
        if (!seen && ord_author_one_in(a, 3))
            return belief;
        chosen = ord_random_keeps(a->e->random, &seen) ? belief : chosen;
    }
    return chosen;
}

/* ---- Small ops ---- */

void ord_scene_show(ord_author *a, ord_value *number)
{
    ORD_PUSH(a->e->scratch, a->visible, number);
}

void ord_scene_put(ord_author *a, ord_value *number)
{
    ord_author_op(a, ORD_SPEC_WRITE, ORD_USING(number), (ord_terms){0});
}

ord_value *ord_scene_apply(ord_author *a, const char *name, ord_value *left, uint64_t right)
{
    ord_value *constant = ord_author_constant(a, left->type, right);
    return ord_author_apply(a, name, ORD_USING(left, constant), left->type);
}

ord_value *ord_scene_test(ord_author *a, int64_t predicate, ord_value *left, uint64_t right)
{
    ord_value *constant = ord_author_constant(a, left->type, right);
    return ord_author_compare(a, predicate, left, constant);
}

ord_value_list ord_scene_list(ord_author *a, ord_operands values)
{
    ord_value_list list = {0};
    for (size_t i = 0; i < values.count; i++)
        ORD_PUSH(a->e->scratch, list, values.items[i]);
    return list;
}

/* ---- Functions ---- */

static ord_op *function_around(const ord_author *a)
{
    ord_op *op = a->place.block->region->op;
    while (!ord_op_is(op, "func.func"))
        op = ord_op_owner(op);
    return op;
}

ord_value *ord_scene_input(ord_author *a, const ord_term *type)
{
    ord_block *entry = a->scene->entry;
    ord_op *function = function_around(a);
    if (function != entry->region->op || entry->num_arguments == MOST_INPUTS)
        return NULL;
    ord_value *input = ord_add_argument(entry, type);
    ord_terms inputs = ord_types_of(a->e->scratch, entry->arguments, entry->num_arguments);
    ord_terms results = ord_type_results(ord_op_peek_attr(function, "function_type"));
    ord_op_set_attr(function, "function_type",
                    ord_make_function_type(a->e->module, inputs, results));
    return input;
}

static ord_author begin_function(const ord_author *a, const ord_term *name, ord_terms inputs,
                                 ord_terms results)
{
    ord_op *function = ord_emit((ord_place){.block = a->scene->top}, "func.func", ORD_NOTHING);
    ord_op_set_attr(function, "sym_name", name);
    ord_op_set_attr(function, "function_type",
                    ord_make_function_type(a->e->module, inputs, results));
    ord_author inner = *a;
    inner.place = ord_emit_region(function, inputs);
    inner.may_branch = true;
    inner.visible = (ord_value_list){0};
    inner.beliefs = NULL;
    return inner;
}

ord_author ord_scene_function(const ord_author *a, const char *stem, ord_terms inputs,
                              ord_terms results)
{
    ord_author inner = begin_function(a, ord_fresh_name(a->e, stem), inputs, results);
    ord_set_string(function_around(&inner), "sym_visibility", "private");
    inner.depth++;
    return inner;
}

void ord_scene_return(ord_author *a)
{
    const ord_term *type = ord_op_peek_attr(function_around(a), "function_type");
    ord_value_list results = ord_author_values(a, ord_type_results(type));
    ord_author_op(a, "func.return", ORD_ALL_OF(results), (ord_terms){0});
}

/* ---- Phrases ---- */

static bool has_room(const ord_author *a)
{
    return a->e->module->num_ops < a->scene->last_op;
}

static void write_phrase(ord_author *a)
{
    static const ord_phrase *const plain[] = {ord_arithmetic_phrases};
    static const ord_phrase *const flat[] = {ord_claim_phrases, ord_view_phrases,
                                             ord_access_phrases, ord_yield_phrases,
                                             ord_hazard_phrases};
    static const ord_phrase *const nested[] = {
        ord_structured_phrases, ord_branch_phrases, ord_flow_phrases, ord_call_phrases,
        ord_handler_phrases,    ord_text_phrases,   ord_pair_phrases, ord_bytecode_phrases};
    size_t drawn = ord_author_below(a, 10);
    if (!drawn)
        ord_author_phrase(a, plain, ORD_COUNT(plain));
    else if (drawn + a->depth > 4 || a->depth >= ORD_DEEPEST_SCENE)
        ord_author_phrase(a, flat, ORD_COUNT(flat));
    else
        ord_author_phrase(a, nested, ORD_COUNT(nested));
}

/* A block that begins after the room is used up still gets a phrase now and then. */
static void write_phrases(ord_author *a)
{
    size_t count = has_room(a) ? 1 + ord_author_below(a, 3) : ord_author_one_in(a, 3);
    for (; count; count = has_room(a) ? count - 1 : 0)
        write_phrase(a);
}

static void take_numbers(ord_author *a)
{
    for (size_t i = 0, count = 2 + ord_author_below(a, 2); i < count; i++) {
        ord_value *input = ord_scene_input(a, i < 2 ? ord_scene_word(a) : ord_author_type(a));
        ord_scene_show(a, input);
        if (!i)
            continue;
        uint64_t bits = ord_draw_hope(a, input->type);
        ord_believe(a, (ord_belief){.kind = ORD_HOPED, .value = input, .bits = bits});
    }
}

static const ord_term *draw_integer(ord_editor *e)
{
    static const size_t widths[] = {0, 8, 16, 32, 32, 32, 64, 64};
    size_t width = ORD_PICK(e->random, widths);
    return width ? ord_int_type(e, width) : ord_make_index_type(e->module);
}

void ord_generate_conditions(ord_editor *e, ord_block *body)
{
    ord_map used = {.arena = e->scratch, .copy_keys = true};
    ord_scene scene = {body, .last_op = e->module->num_ops + FEWEST_OPS};
    ord_author a = {e, .used = &used, .is_total = true, .write = write_phrases, .scene = &scene};
    scene.last_op += ord_author_below(&a, MOST_OPS - FEWEST_OPS);
    scene.is_careless = ord_author_one_in(&a, 8);
    a.integers[0] = ord_int_type(e, ord_author_one_in(&a, 4) ? 64 : 32);
    a.integers[1] = draw_integer(e);
    a.real = ord_author_one_in(&a, 4) ? ord_author_float(&a) : NULL;
    /* The miscompile oracle draws its inputs from the name. */
    const char *name = ord_format(e->scratch, "f%010" PRIx64, ord_random_next(e->random) >> 24);
    ord_terms results = ord_author_types(&a, 1, 2);
    a = begin_function(&a, ord_make_string(e->module, ord_span_of(name)), (ord_terms){0}, results);
    scene.entry = a.place.block;
    take_numbers(&a);
    if (ord_author_one_in(&a, 2))
        ord_claim_number(&a);
    if (ord_author_one_in(&a, 3))
        ord_claim_memory(&a);
    while (has_room(&a))
        write_phrase(&a);
    /* What the last phrases left in memory is then predicted, rightly or not. */
    if (ord_recall(&a, ORD_VIEW, NULL, NULL))
        ord_scene_put(&a, ord_spot_load(&a, ord_some_spot(&a, false)));
    ord_scene_return(&a);
}

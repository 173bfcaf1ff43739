/* Recipes for memref's ops. */
#include "generate/generator.h"

static void add_indices(ord_generator *g, ord_value_list *operands, size_t count)
{
    for (; count; count--)
        ORD_PUSH(g->e->scratch, *operands, ord_gen_index(g));
}

static ord_op *make(ord_generator *g, const char *name, ord_value_list operands)
{
    return ord_gen_op(g, name, (ord_operands){operands.items, operands.count});
}

static const ord_term *memref_of(ord_generator *g, ord_ints shape, const ord_term *element)
{
    return ord_shaped_type(g->e, ORD_TYPE_MEMREF, shape, element);
}

static ord_value *allocate(ord_generator *g, ord_ints shape, const ord_term *element)
{
    ord_value_list sizes = {0};
    add_indices(g, &sizes, ord_ints_num_dynamic(shape));
    ord_op *op = make(g, ord_one_in(g->e->random, 2) ? "memref.alloc" : "memref.alloca", sizes);
    ord_set_sizes(op, "operandSegmentSizes", ORD_INTS((int64_t)sizes.count, 0));
    return ord_gen_result(g, op, memref_of(g, shape, element));
}

static ord_value *buffer(ord_generator *g)
{
    static const int64_t sizes[] = {4, ORD_DYNAMIC, 8};
    ord_value *chosen = NULL;
    for (size_t i = 0, seen = 0; i < g->visible.count; i++)
        if (g->visible.items[i]->type->kind == ORD_TYPE_MEMREF &&
            ord_random_keeps(g->e->random, &seen))
            chosen = g->visible.items[i];
    if (chosen && !ord_one_in(g->e->random, 4))
        return chosen;
    ord_ints shape = {sizes, ord_gen_below(g, ORD_COUNT(sizes) + 1)};
    return allocate(g, shape, ord_random_scalar(g->e));
}

static void make_access(ord_generator *g)
{
    ord_value *memref = buffer(g);
    const ord_term *element = ord_type_element(memref->type);
    bool stores = ord_one_in(g->e->random, 2);
    ord_value_list operands = {0};
    if (stores)
        ORD_PUSH(g->e->scratch, operands, ord_gen_value(g, element));
    ORD_PUSH(g->e->scratch, operands, memref);
    add_indices(g, &operands, ord_type_shape(memref->type).count);
    ord_op *op = make(g, stores ? "memref.store" : "memref.load", operands);
    if (!stores)
        ord_gen_result(g, op, element);
}

static void make_copy(ord_generator *g)
{
    ord_value *source = buffer(g);
    ord_value *target = allocate(g, ord_type_shape(source->type), ord_type_element(source->type));
    ord_gen_op(g, "memref.copy", ORD_USING(source, target));
}

static void make_cast(ord_generator *g)
{
    const ord_term *element = ord_random_scalar(g->e);
    ord_op *op = ord_gen_op(g, "memref.cast", ORD_USING(allocate(g, ORD_INTS(4, 8), element)));
    ord_kind kind = ord_one_in(g->e->random, 3) ? ORD_TYPE_UNRANKED_MEMREF : ORD_TYPE_MEMREF;
    ord_gen_result(g, op, ord_shaped_type(g->e, kind, ORD_INTS(ORD_DYNAMIC, 8), element));
}

static void set_list(ord_op *op, const char *name, ord_ints list)
{
    ord_op_set_attr(op, name, ord_make_dense_array(op->module, 64, list));
}

static void make_subview(ord_generator *g)
{
    const ord_term *element = ord_random_scalar(g->e);
    ord_value *source = allocate(g, ORD_INTS(4, 8), element);
    ord_op *op = ord_gen_op(g, "memref.subview", ORD_USING(source, ord_gen_index(g)));
    ord_set_sizes(op, "operandSegmentSizes", ORD_INTS(1, 1, 0, 0));
    set_list(op, "static_offsets", ORD_INTS(ORD_DYNAMIC, 0));
    set_list(op, "static_sizes", ORD_INTS(2, 4));
    set_list(op, "static_strides", ORD_INTS(1, 2));
    const ord_term *layout =
        ORD_TERM(g->e->module, .kind = ORD_ATTR_STRIDED, .ints = ORD_INTS(8, 2, ORD_DYNAMIC));
    ord_gen_result(
        g, op,
        ord_make_memref_type(g->e->module, ORD_TYPE_MEMREF, ORD_INTS(2, 4), element, layout, NULL));
}

static void make_view(ord_generator *g)
{
    ord_value *bytes = allocate(g, ORD_INTS(256), ord_int_type(g->e, 8));
    ord_op *op = ord_gen_op(g, "memref.view", ORD_USING(bytes, ord_gen_index(g)));
    ord_gen_result(g, op, memref_of(g, ORD_INTS(2, 4), ord_random_scalar(g->e)));
}

static void make_get_global(ord_generator *g)
{
    if (!g->globals.count)
        return;
    const ord_op *global = g->globals.items[ord_gen_below(g, g->globals.count)];
    ord_op *op = ord_gen_op(g, "memref.get_global", ORD_NOTHING);
    ord_op_set_attr(op, "name", ord_reference_to(global));
    ord_gen_result(g, op, ord_op_peek_attr(global, "type"));
}

static void make_scope(ord_generator *g)
{
    ord_terms types = ord_gen_types(g, 1);
    ord_op *op = ord_gen_op(g, "memref.alloca_scope", ORD_NOTHING);
    ord_gen_region(g, op, (ord_terms){0}, "memref.alloca_scope.return", types, false);
    ord_gen_results(g, op, types);
}

static const ord_recipe rows[] = {
    {"memref", 8, make_access},  {"memref", 1, make_copy}, {"memref", 1, make_cast},
    {"memref", 1, make_subview}, {"memref", 1, make_view}, {"memref", 3, make_get_global},
    {"memref", 1, make_scope},
};

const ord_recipe_table ord_memory_recipes = {rows, ORD_COUNT(rows)};

/* Recipes for memref's ops that allocate, read and write. */
#include "generate/memory.h"

ord_strided ord_gen_dense(ord_generator *g, size_t least_rank)
{
    static const int64_t sizes[] = {1, 2, 3, 4, 6, 8, ORD_DYNAMIC, ORD_DYNAMIC};
    ord_strided memref = {.rank = least_rank + ord_gen_below(g, 4 - least_rank)};
    for (size_t i = 0; i < memref.rank; i++)
        memref.shape[i] = ORD_PICK(g->e->random, sizes);
    memref.element = ord_random_scalar(g->e);
    if (ord_one_in(g->e->random, 4))
        memref.space = ord_make_integer(g->e->module, ord_int_type(g->e, 64), 3);
    ord_strided_pack(&memref);
    return memref;
}

ord_strided ord_gen_strided(ord_generator *g, size_t least_rank)
{
    static const int64_t gaps[] = {1, 1, 2, 3, ORD_DYNAMIC}, offsets[] = {1, 5, ORD_DYNAMIC};
    ord_strided memref = ord_gen_dense(g, least_rank);
    if (ord_one_in(g->e->random, 2))
        return memref;
    memref.has_layout = true;
    memref.offset = ORD_PICK(g->e->random, offsets);
    for (size_t i = 0; i < memref.rank; i++)
        memref.strides[i] = ord_stride_product(memref.strides[i], ORD_PICK(g->e->random, gaps));
    return memref;
}

ord_value *ord_gen_memref_result(ord_generator *g, ord_op *op, const ord_strided *memref)
{
    return ord_gen_result(g, op, ord_strided_type(g->e, memref));
}

static void maybe_align(ord_generator *g, ord_op *op)
{
    if (ord_one_in(g->e->random, 4))
        ord_op_set_int(op, "alignment", INT64_C(1) << ord_gen_below(g, 7));
}

ord_value *ord_gen_allocate(ord_generator *g, const ord_strided *memref)
{
    const char *name = ord_one_in(g->e->random, 2) ? "memref.alloc" : "memref.alloca";
    ord_op *op = ord_gen_op(g, name, ORD_NOTHING);
    size_t unknown = ord_ints_num_dynamic((ord_ints){memref->strides, memref->rank}) +
                     (memref->offset == ORD_DYNAMIC);
    int64_t sizes = ord_gen_add_indices(g, op, ord_num_dynamic_sizes(memref));
    int64_t symbols = ord_gen_add_indices(g, op, memref->has_layout ? unknown : 0);
    ord_set_sizes(op, ORD_SEGMENTS_NAME, ORD_INTS(sizes, symbols));
    maybe_align(g, op);
    return ord_gen_memref_result(g, op, memref);
}

static ord_value *buffer(ord_generator *g)
{
    ord_value *chosen = NULL;
    for (size_t i = 0, seen = 0; i < g->visible.count; i++)
        if (g->visible.items[i]->type->kind == ORD_TYPE_MEMREF &&
            ord_random_keeps(g->e->random, &seen))
            chosen = g->visible.items[i];
    if (chosen && !ord_one_in(g->e->random, 4))
        return chosen;
    ord_strided memref = ord_gen_strided(g, 0);
    return ord_gen_allocate(g, &memref);
}

/* Appends the memref and an index for each of its dimensions. */
static ord_op *at_element(ord_generator *g, ord_op *op, ord_value *memref)
{
    ord_add_operand(op, memref);
    ord_gen_add_indices(g, op, ord_type_shape(memref->type).count);
    return op;
}

static void make_access(ord_generator *g)
{
    ord_value *memref = buffer(g);
    const ord_term *element = ord_type_element(memref->type);
    bool stores = ord_one_in(g->e->random, 2);
    ord_op *op = stores ? ord_gen_op(g, "memref.store", ORD_USING(ord_gen_value(g, element)))
                        : ord_gen_op(g, "memref.load", ORD_NOTHING);
    maybe_align(g, at_element(g, op, memref));
    if (!stores)
        ord_gen_result(g, op, element);
}

static void make_prefetch(ord_generator *g)
{
    ord_value *memref = buffer(g);
    ord_op *op = at_element(g, ord_gen_op(g, "memref.prefetch", ORD_NOTHING), memref);
    const ord_term *flag = ord_make_integer(g->e->module, ord_int_type(g->e, 1), 1);
    int64_t locality = (int64_t)ord_gen_below(g, 4);
    ord_op_set_attr(op, "isWrite", flag);
    ord_op_set_attr(op, "isDataCache", flag);
    ord_op_set_attr(op, "localityHint",
                    ord_make_integer(g->e->module, ord_int_type(g->e, 32), locality));
}

static ord_value *numbers(ord_generator *g)
{
    ord_strided memref = ord_gen_strided(g, 0);
    if (memref.element->kind == ORD_TYPE_INDEX)
        memref.element = ord_int_type(g->e, 32);
    return ord_gen_allocate(g, &memref);
}

int64_t ord_draw_atomic_kind(ord_editor *e, bool for_floats)
{
    static const int64_t floats[] = {0, 4, 5, 8, 9, 12};
    static const int64_t integers[] = {1, 2, 6, 7, 10, 11, 13, 14, 15};
    return for_floats ? ORD_PICK(e->random, floats) : ORD_PICK(e->random, integers);
}

static void make_atomic(ord_generator *g)
{
    enum { ASSIGN = 3 };
    ord_value *memref = numbers(g);
    const ord_term *element = ord_type_element(memref->type);
    ord_op *op = ord_gen_op(g, "memref.atomic_rmw", ORD_USING(ord_gen_value(g, element)));
    int64_t kind = ord_draw_atomic_kind(g->e, element->kind == ORD_TYPE_FLOAT);
    ord_op_set_int(op, "kind", ord_one_in(g->e->random, 8) ? ASSIGN : kind);
    ord_gen_result(g, at_element(g, op, memref), element);
}

static void make_generic_atomic(ord_generator *g)
{
    ord_value *memref = numbers(g);
    const ord_term *element = ord_type_element(memref->type);
    ord_op *op = at_element(g, ord_gen_op(g, "memref.generic_atomic_rmw", ORD_NOTHING), memref);
    ord_generator outer = ord_gen_enter(g, op, ORD_TERMS(element), false);
    ord_gen_constant(g, element, 1);
    ord_gen_op(g, "memref.atomic_yield", ORD_USING(ord_gen_value(g, element)));
    ord_gen_leave(g, &outer);
    ord_gen_result(g, op, element);
}

static void make_dma(ord_generator *g)
{
    ord_value *source = buffer(g);
    ord_value *target = buffer(g);
    ord_value *tag = buffer(g);
    ord_op *start = at_element(g, ord_gen_op(g, "memref.dma_start", ORD_NOTHING), source);
    ord_gen_add_indices(g, at_element(g, start, target), 1);
    at_element(g, start, tag);
    ord_gen_add_indices(g, start, 2 * ord_gen_below(g, 2));
    ord_gen_add_indices(g, at_element(g, ord_gen_op(g, "memref.dma_wait", ORD_NOTHING), tag), 1);
}

static void make_copy(ord_generator *g)
{
    ord_strided memref = ord_gen_strided(g, 0);
    ord_value *source = ord_gen_allocate(g, &memref);
    if (ord_one_in(g->e->random, 3))
        memref.shape[ord_gen_below(g, memref.rank)] = ORD_DYNAMIC;
    memref.has_layout = false;
    ord_value *target = ord_gen_allocate(g, &memref);
    ord_gen_op(g, "memref.copy", ORD_USING(source, target));
}

static void make_realloc(ord_generator *g)
{
    ord_strided memref = ord_gen_dense(g, 1);
    memref.rank = 1;
    ord_op *op = ord_gen_op(g, "memref.realloc", ORD_USING(ord_gen_allocate(g, &memref)));
    memref.shape[0] = ord_one_in(g->e->random, 2) ? ORD_DYNAMIC : 16;
    ord_gen_add_indices(g, op, ord_num_dynamic_sizes(&memref));
    maybe_align(g, op);
    ord_gen_memref_result(g, op, &memref);
}

static void make_promise(ord_generator *g)
{
    ord_value *first = buffer(g);
    bool aligns = ord_one_in(g->e->random, 2);
    ord_value *second = !aligns && ord_one_in(g->e->random, 2) ? buffer(g) : NULL;
    ord_op *op = ord_gen_op(g, aligns ? "memref.assume_alignment" : "memref.distinct_objects",
                            ORD_USING(first));
    if (aligns)
        ord_op_set_attr(op, "alignment", ord_make_integer(g->e->module, ord_int_type(g->e, 32), 8));
    if (second)
        ord_add_operand(op, second);
    ord_gen_results(g, op, ord_types_of(g->e->scratch, op->operands, op->num_operands));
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
    {"memref", 6, make_access},     {"memref", 1, make_prefetch},
    {"memref", 1, make_atomic},     {"memref", 1, make_generic_atomic},
    {"memref", 1, make_dma},        {"memref", 1, make_copy},
    {"memref", 1, make_realloc},    {"memref", 1, make_promise},
    {"memref", 3, make_get_global}, {"memref", 1, make_scope},
};

const ord_recipe_table ord_memory_recipes = {rows, ORD_COUNT(rows)};

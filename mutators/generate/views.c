/* Recipes for memref's ops that give one buffer another type. */
#include "generate/memory.h"

static ord_op *view_of(ord_generator *g, const char *name, const ord_strided *source)
{
    return ord_gen_op(g, name, ORD_USING(ord_gen_allocate(g, source)));
}

static int64_t maybe_dynamic(ord_generator *g, int64_t number)
{
    return ord_one_in(g->e->random, 4) ? ORD_DYNAMIC : number;
}

/* The same memref, of which less is known. */
static ord_strided blur(ord_generator *g, ord_strided memref)
{
    for (size_t i = 0; i < memref.rank; i++) {
        memref.shape[i] = maybe_dynamic(g, memref.shape[i]);
        memref.strides[i] = maybe_dynamic(g, memref.strides[i]);
    }
    memref.offset = maybe_dynamic(g, memref.offset);
    memref.has_layout = true;
    return memref;
}

static const ord_term *unranked(ord_generator *g, const ord_strided *memref)
{
    return ord_make_memref_type(g->e->module, ORD_TYPE_UNRANKED_MEMREF, (ord_ints){0},
                                memref->element, NULL, memref->space);
}

static void make_cast(ord_generator *g)
{
    ord_strided memref = ord_gen_strided(g, 0);
    ord_strided blurred = blur(g, memref);
    ord_op *op = view_of(g, "memref.cast", &memref);
    bool loses_rank = ord_one_in(g->e->random, 4);
    ord_value *cast = loses_rank ? ord_gen_result(g, op, unranked(g, &memref))
                                 : ord_gen_memref_result(g, op, &blurred);
    if (ord_one_in(g->e->random, 3))
        ord_gen_memref_result(g, ord_gen_op(g, "memref.cast", ORD_USING(cast)), &memref);
}

static void make_space_cast(ord_generator *g)
{
    ord_strided memref = ord_gen_strided(g, 0);
    bool is_ranked = !ord_one_in(g->e->random, 4);
    ord_value *source =
        is_ranked ? ord_gen_allocate(g, &memref) : ord_gen_value(g, unranked(g, &memref));
    ord_op *op = ord_gen_op(g, "memref.memory_space_cast", ORD_USING(source));
    memref.space = ord_make_integer(g->e->module, ord_int_type(g->e, 64), 5);
    ord_gen_result(g, op, is_ranked ? ord_strided_type(g->e, &memref) : unranked(g, &memref));
}

static void make_view(ord_generator *g)
{
    ord_strided result = ord_gen_dense(g, 0);
    ord_strided bytes = {1, {2048}, .element = ord_int_type(g->e, 8), .space = result.space};
    ord_op *op = view_of(g, "memref.view", &bytes);
    ord_gen_add_indices(g, op, 1 + ord_num_dynamic_sizes(&result));
    ord_gen_memref_result(g, op, &result);
}

static void make_reshape(ord_generator *g)
{
    ord_strided source = ord_gen_dense(g, 0);
    ord_strided result = ord_gen_dense(g, 1);
    ord_strided shape = {1, {(int64_t)result.rank}, .element = ord_make_index_type(g->e->module)};
    ord_value *sizes = ord_gen_allocate(g, &shape);
    ord_op *op = view_of(g, "memref.reshape", &source);
    ord_add_operand(op, sizes);
    result.element = source.element;
    ord_gen_memref_result(g, op, &result);
}

static void make_metadata(ord_generator *g)
{
    ord_strided source = ord_gen_strided(g, 0);
    ord_op *op = view_of(g, "memref.extract_strided_metadata", &source);
    ord_gen_memref_result(g, op, &(ord_strided){.element = source.element, .space = source.space});
    for (size_t i = 0; i <= 2 * source.rank; i++)
        ord_gen_result(g, op, ord_make_index_type(g->e->module));
}

static void set_window(ord_generator *g, ord_op *op, ord_ints offsets, const ord_strided *window)
{
    int64_t counts[4] = {1};
    counts[1] = ord_gen_mixed_list(g, op, "static_offsets", offsets);
    counts[2] = ord_gen_mixed_list(g, op, "static_sizes", (ord_ints){window->shape, window->rank});
    counts[3] =
        ord_gen_mixed_list(g, op, "static_strides", (ord_ints){window->strides, window->rank});
    ord_set_sizes(op, ORD_SEGMENTS_NAME, (ord_ints){counts, ORD_COUNT(counts)});
}

static void make_reinterpret(ord_generator *g)
{
    ord_strided window = ord_gen_strided(g, 0);
    ord_strided source = {1, {4096}, .element = window.element, .space = window.space};
    ord_op *op = view_of(g, "memref.reinterpret_cast", &source);
    set_window(g, op, ORD_INTS(window.offset), &window);
    ord_strided result = ord_one_in(g->e->random, 3) ? blur(g, window) : window;
    ord_gen_memref_result(g, op, &result);
}

/* Half of the slices end at the source's last position. */
static void make_subview(ord_generator *g)
{
    ord_strided source = ord_gen_strided(g, 1);
    ord_strided window = source, result = source;
    int64_t offsets[ORD_HIGHEST_RANK];
    size_t units_to_drop = ord_gen_below(g, 2) * source.rank;
    result.rank = 0;
    result.has_layout = true;
    for (size_t i = 0; i < source.rank; i++) {
        size_t extent = source.shape[i] == ORD_DYNAMIC ? 8 : (size_t)source.shape[i];
        size_t step = 1 + ord_gen_below(g, 2);
        size_t more = ord_gen_below(g, (extent - 1) / step + 1);
        size_t first = ord_gen_below(g, 2) * (extent - 1 - more * step);
        offsets[i] = maybe_dynamic(g, (int64_t)first);
        window.shape[i] = maybe_dynamic(g, (int64_t)more + 1);
        window.strides[i] = maybe_dynamic(g, (int64_t)step);
        int64_t shift = ord_stride_product(offsets[i], source.strides[i]);
        result.offset = shift == ORD_DYNAMIC || result.offset == ORD_DYNAMIC
                            ? ORD_DYNAMIC
                            : result.offset + shift;
        result.shape[result.rank] = window.shape[i];
        result.strides[result.rank] = ord_stride_product(source.strides[i], window.strides[i]);
        result.rank += window.shape[i] != 1 || i >= units_to_drop;
    }
    ord_op *op = view_of(g, "memref.subview", &source);
    set_window(g, op, (ord_ints){offsets, source.rank}, &window);
    ord_gen_memref_result(g, op, &result);
}

static void make_transpose(ord_generator *g)
{
    ord_strided source = ord_gen_strided(g, 1);
    ord_strided result = source;
    const ord_term *dimensions[ORD_HIGHEST_RANK];
    size_t turn = ord_gen_below(g, source.rank);
    bool is_mirrored = ord_one_in(g->e->random, 2);
    for (size_t i = 0; i < source.rank; i++) {
        size_t from = (turn + (is_mirrored ? source.rank - i : i)) % source.rank;
        dimensions[i] =
            ORD_TERM(g->e->module, .kind = ORD_PART_DIMENSION, .ints = ORD_INTS((int64_t)from));
        result.shape[i] = source.shape[from];
        result.strides[i] = source.strides[from];
    }
    result.has_layout = true;
    ord_op *op = view_of(g, "memref.transpose", &source);
    ord_op_set_attr(op, "permutation",
                    ORD_TERM(g->e->module, .kind = ORD_ATTR_AFFINE_MAP,
                             .children = {dimensions, source.rank},
                             .ints = ORD_INTS((int64_t)source.rank, 0)));
    ord_gen_memref_result(g, op, &result);
}

/* Appends up to three dimensions for one of `narrow`, and returns their group. Collapsing them
 * gives its stride back, unless the innermost that is not 1 is dynamic and not the first. */
static const ord_term *split_dimension(ord_generator *g, ord_strided *narrow, size_t at,
                                       ord_strided *wide)
{
    int64_t left = narrow->shape[at], stride = narrow->strides[at];
    size_t count = 1 + ord_gen_below(g, 3), first = wide->rank;
    const ord_term *members[3];
    bool is_innermost = true;
    wide->rank += count;
    for (size_t i = count; i-- > 0;) {
        int64_t size = !i ? left : ord_one_in(g->e->random, 3) ? left : left % 2 ? 1 : 2;
        size = i && ord_one_in(g->e->random, 4) ? 1 : size;
        if (i && is_innermost && size == ORD_DYNAMIC)
            narrow->strides[at] = ORD_DYNAMIC;
        is_innermost &= size == 1;
        wide->shape[first + i] = size;
        wide->strides[first + i] = stride;
        stride = ord_stride_product(stride, size);
        left = left == ORD_DYNAMIC ? left : left / size;
        members[i] = ord_make_integer(g->e->module, ord_int_type(g->e, 64), (int64_t)(first + i));
    }
    return ORD_TERM(g->e->module, .kind = ORD_ATTR_ARRAY, .children = {members, count});
}

static void make_regrouping(ord_generator *g)
{
    ord_strided narrow = ord_gen_strided(g, 0);
    ord_strided wide = narrow;
    ord_op *expand = view_of(g, "memref.expand_shape", &narrow);
    const ord_term *groups[ORD_HIGHEST_RANK];
    wide.rank = narrow.rank ? 0 : 2;
    for (size_t i = 0; i < wide.rank; i++)
        wide.shape[i] = wide.strides[i] = 1;
    for (size_t i = 0; i < narrow.rank; i++)
        groups[i] = split_dimension(g, &narrow, i, &wide);
    const ord_term *reassociation =
        ORD_TERM(g->e->module, .kind = ORD_ATTR_ARRAY, .children = {groups, narrow.rank});
    ord_op_set_attr(expand, "reassociation", reassociation);
    ord_gen_mixed_list(g, expand, "static_output_shape", (ord_ints){wide.shape, wide.rank});
    ord_value *expanded = ord_gen_memref_result(g, expand, &wide);
    ord_op *collapse = ord_gen_op(g, "memref.collapse_shape", ORD_USING(expanded));
    ord_op_set_attr(collapse, "reassociation", reassociation);
    ord_gen_memref_result(g, collapse, &narrow);
}

static const ord_recipe rows[] = {
    {"memref", 1, make_cast},    {"memref", 1, make_space_cast}, {"memref", 1, make_view},
    {"memref", 1, make_reshape}, {"memref", 1, make_metadata},   {"memref", 1, make_reinterpret},
    {"memref", 2, make_subview}, {"memref", 1, make_transpose},  {"memref", 2, make_regrouping},
};

const ord_recipe_table ord_view_recipes = {rows, ORD_COUNT(rows)};

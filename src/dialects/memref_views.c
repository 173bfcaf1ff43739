/* The rules of memref's ops that give one buffer another type. */
#include "dialects/memref.h"

#include <inttypes.h>

static bool refuse(ord_check *check, const ord_op *op, const char *code, const char *wanted)
{
    ord_check_fail(check, op, code, "result", wanted,
                   ord_check_say(check, "%s from %s",
                                 ord_check_show(check, ord_op_type(op, "result")),
                                 ord_check_show(check, ord_op_type(op, "source"))));
    return false;
}

static bool same_space(const ord_op *op)
{
    return ord_term_equal(ord_type_memory_space(ord_op_type(op, "source")),
                          ord_type_memory_space(ord_op_type(op, "result")));
}

bool ord_memref_expect_alike(ord_check *check, const ord_op *op, bool in_space)
{
    if (!ord_term_equal(ord_type_element(ord_op_type(op, "source")),
                        ord_type_element(ord_op_type(op, "result"))))
        return refuse(check, op, ORD_E_TYPE_MISMATCH, "the source's element");
    return !in_space || same_space(op) ||
           refuse(check, op, ORD_E_TYPE_MISMATCH, "the source's memory space");
}

bool ord_memref_expect_identity(ord_check *check, const ord_op *op, const char *field)
{
    const ord_term *type = ord_op_type(op, field), *layout = ord_type_layout(type);
    bool is_identity = ord_memref_is_identity(type) != ORD_NO;
    if (!is_identity)
        ord_check_fail(check, op, ORD_E_INVALID_LAYOUT, field, "the identity layout",
                       ord_check_show(check, layout));
    return is_identity;
}

static bool layouts_agree(ord_check *check, const ord_term *from, const ord_term *to)
{
    if (ord_term_equal(ord_type_layout(from), ord_type_layout(to)))
        return true;
    size_t count = ord_type_shape(from).count + 1;
    int64_t *left = ord_check_ints(check, count), *right = ord_check_ints(check, count);
    ord_truth known_left = ord_memref_strides(from, left),
              known_right = ord_memref_strides(to, right);
    if (known_left != ORD_YES || known_right != ORD_YES)
        return known_left != ORD_NO && known_right != ORD_NO;
    for (size_t i = 0; i < count; i++)
        if (!ord_sizes_agree(left[i], right[i]))
            return false;
    return true;
}

void ord_memref_verify_cast(ord_check *check, const ord_op *op)
{
    const ord_term *from = ord_op_type(op, "source"), *to = ord_op_type(op, "result");
    if (!ord_memref_expect_alike(check, op, true))
        return;
    if (!ord_type_is_ranked(from) && !ord_type_is_ranked(to))
        refuse(check, op, ORD_E_INVALID_CAST, "a rank on at least one side");
    else if (!ord_shapes_agree(from, to))
        refuse(check, op, ORD_E_INVALID_CAST, "a shape that agrees with the source's");
    else if (ord_type_is_ranked(from) && ord_type_is_ranked(to) && !layouts_agree(check, from, to))
        refuse(check, op, ORD_E_INVALID_CAST, "a layout that agrees with the source's");
}

static bool is_map(const ord_term *layout)
{
    return layout && ord_term_kind(layout) == ORD_ATTR_AFFINE_MAP;
}

/* MLIR simplifies affine maps as it reads them, so two spellings may be one layout. */
static bool may_be_one_layout(ord_check *check, const ord_term *from, const ord_term *to)
{
    const ord_term *left = ord_type_layout(from), *right = ord_type_layout(to);
    if (is_map(left) && is_map(right))
        return ord_term_items(left).count == ord_term_items(right).count &&
               (ord_term_items(left).count > 1 || layouts_agree(check, from, to));
    if ((is_map(left) && !right) || (is_map(right) && !left))
        return ord_memref_is_identity(left ? from : to) != ORD_NO;
    return ord_term_equal(left, right);
}

void ord_memref_verify_space_cast(ord_check *check, const ord_op *op)
{
    const ord_term *from = ord_op_type(op, "source"), *to = ord_op_type(op, "result");
    if (ord_memref_expect_alike(check, op, false) &&
        (!ord_same_container(from, to) || !may_be_one_layout(check, from, to)))
        refuse(check, op, ORD_E_INVALID_CAST, "the source's shape and layout");
}

void ord_memref_verify_metadata(ord_check *check, const ord_op *op)
{
    if (ord_memref_expect_alike(check, op, true) && ord_type_layout(ord_op_type(op, "result")))
        refuse(check, op, ORD_E_INVALID_LAYOUT, "a base buffer without a layout");
    ord_expect_count(
        (ord_rule){check, op, ORD_E_COUNT_MISMATCH, "size and stride", "twice the source's rank"},
        2 * ord_type_shape(ord_op_type(op, "source")).count,
        ord_op_values(op, "sizes_and_strides").count);
}

void ord_memref_verify_distinct(ord_check *check, const ord_op *op)
{
    if (ord_expect_like((ord_rule){check, op, ORD_E_TYPE_MISMATCH, "result", "its operands"},
                        ord_op_all_operands(op), ord_op_all_results(op)) &&
        !ord_op_num_operands(op))
        ord_check_fail(check, op, ORD_E_COUNT_MISMATCH, "operand count", "at least 1", "0");
}

void ord_memref_verify_view(ord_check *check, const ord_op *op)
{
    ord_memref_expect_identity(check, op, "source");
    ord_memref_expect_identity(check, op, "result");
    if (!same_space(op))
        refuse(check, op, ORD_E_TYPE_MISMATCH, "the source's memory space");
    ord_memref_expect_sizes(check, op, "sizes");
}

void ord_memref_verify_reshape(ord_check *check, const ord_op *op)
{
    const ord_term *result = ord_op_type(op, "result");
    ord_memref_expect_alike(check, op, false);
    ord_memref_expect_identity(check, op, "source");
    ord_memref_expect_identity(check, op, "result");
    if (ord_type_is_ranked(result) &&
        ord_type_shape(ord_op_type(op, "shape")).items[0] != (int64_t)ord_type_shape(result).count)
        refuse(check, op, ORD_E_SHAPE_MISMATCH, "a rank that is the static length of 'shape'");
}

static ord_ints list_of(const ord_op *op, const char *name)
{
    return ord_attr_ints(ord_op_attr(op, name));
}

static bool expect_unsigned(ord_check *check, const ord_op *op, const char *name)
{
    ord_ints list = list_of(op, name);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] < 0 && list.items[i] != ORD_DYNAMIC) {
            ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE,
                           ord_check_say(check, "attribute '%s'", name), "no negative entry",
                           ord_check_say(check, "%" PRId64, list.items[i]));
            return false;
        }
    return true;
}

static bool check_window(ord_check *check, const ord_op *op, size_t num_offsets, size_t rank)
{
    return ord_expect_mixed_list(check, op, "static_offsets", "offsets", num_offsets) &&
           ord_expect_mixed_list(check, op, "static_sizes", "sizes", rank) &&
           ord_expect_mixed_list(check, op, "static_strides", "strides", rank) &&
           expect_unsigned(check, op, "static_offsets") &&
           expect_unsigned(check, op, "static_sizes") && ord_memref_expect_alike(check, op, true);
}

static void check_bounds(ord_check *check, const ord_op *op, ord_ints shape, ord_window window)
{
    for (size_t i = 0; i < shape.count; i++) {
        int64_t first = window.offsets.items[i], size = window.sizes.items[i];
        int64_t stride = window.strides.items[i], furthest = first;
        if (size != ORD_DYNAMIC && stride != ORD_DYNAMIC)
            furthest = ORD_MAX(first, ord_size_plus(first, ord_size_times(size - 1, stride)));
        if (shape.items[i] == ORD_DYNAMIC || first == ORD_DYNAMIC || furthest < shape.items[i])
            continue;
        ord_check_fail(check, op, ORD_E_SHAPE_MISMATCH,
                       ord_check_say(check, "slice of dimension %zu", i),
                       ord_check_say(check, "positions below %" PRId64, shape.items[i]),
                       ord_check_say(check, "%" PRId64, furthest));
        return;
    }
}

static bool drops_only_units(ord_ints sizes, ord_ints shape)
{
    size_t kept = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        if (kept < shape.count && shape.items[kept] == sizes.items[i])
            kept++;
        else if (sizes.items[i] != 1)
            return false;
    }
    return kept == shape.count;
}

void ord_memref_verify_subview(ord_check *check, const ord_op *op)
{
    ord_ints shape = ord_type_shape(ord_op_type(op, "source"));
    if (!check_window(check, op, shape.count, shape.count))
        return;
    ord_window window = {list_of(op, "static_offsets"), list_of(op, "static_sizes"),
                         list_of(op, "static_strides")};
    if (drops_only_units(window.sizes, ord_type_shape(ord_op_type(op, "result"))))
        ord_memref_expect_subview_layout(check, op, window);
    else
        refuse(check, op, ORD_E_SHAPE_MISMATCH, "its static sizes, less some that are 1");
    check_bounds(check, op, shape, window);
}

/* A static entry of the type must be the op's; a dynamic one may stand for anything. */
static bool type_admits(const int64_t *in_type, ord_ints given)
{
    for (size_t i = 0; i < given.count; i++)
        if (in_type[i] != ORD_DYNAMIC && in_type[i] != given.items[i])
            return false;
    return true;
}

void ord_memref_verify_reinterpret(ord_check *check, const ord_op *op)
{
    const ord_term *result = ord_op_type(op, "result");
    ord_ints shape = ord_type_shape(result);
    if (!check_window(check, op, 1, shape.count))
        return;
    int64_t *strides = ord_check_ints(check, shape.count + 1);
    if (!type_admits(shape.items, list_of(op, "static_sizes")))
        refuse(check, op, ORD_E_SHAPE_MISMATCH, "its static sizes");
    else if (ord_memref_strides(result, strides) == ORD_YES &&
             (!type_admits(strides, list_of(op, "static_offsets")) ||
              !type_admits(strides + 1, list_of(op, "static_strides"))))
        refuse(check, op, ORD_E_INVALID_LAYOUT, "its static offset and strides");
}

/* Does the group name the next dimensions in order, and is it dynamic just if `size` is? */
static bool group_fits(ord_terms group, int64_t size, ord_ints expanded, size_t *next)
{
    bool is_dynamic = false;
    for (size_t i = 0; i < group.count; i++) {
        if (*next >= expanded.count || ord_attr_int(group.items[i]) != (int64_t)*next)
            return false;
        is_dynamic |= expanded.items[(*next)++] == ORD_DYNAMIC;
    }
    uint64_t product = 1;
    for (size_t i = *next - group.count; i < *next; i++)
        product *= (uint64_t)expanded.items[i];
    return is_dynamic ? size == ORD_DYNAMIC : product == (uint64_t)size;
}

static bool check_reassociation(ord_check *check, const ord_op *op, const char *collapsed_field,
                                const char *expanded_field)
{
    ord_ints collapsed = ord_type_shape(ord_op_type(op, collapsed_field));
    ord_ints expanded = ord_type_shape(ord_op_type(op, expanded_field));
    ord_terms groups = ord_term_items(ord_op_attr(op, "reassociation"));
    bool fits = groups.count == collapsed.count && collapsed.count <= expanded.count;
    size_t next = 0;
    for (size_t i = 0; fits && i < groups.count; i++)
        fits = group_fits(ord_term_items(groups.items[i]), collapsed.items[i], expanded, &next);
    /* Rank 0 stands for any number of dimensions of size 1. */
    while (!collapsed.count && next < expanded.count && expanded.items[next] == 1)
        next++;
    if (!fits || next != expanded.count)
        return refuse(check, op, ORD_E_SHAPE_MISMATCH, "the shape that 'reassociation' gives");
    return ord_memref_expect_alike(check, op, true);
}

void ord_memref_verify_collapse(ord_check *check, const ord_op *op)
{
    if (check_reassociation(check, op, "result", "source"))
        ord_memref_expect_collapsed_layout(check, op);
}

void ord_memref_verify_expand(ord_check *check, const ord_op *op)
{
    ord_ints shape = ord_type_shape(ord_op_type(op, "result"));
    if (!check_reassociation(check, op, "source", "result"))
        return;
    ord_memref_expect_expanded_layout(check, op);
    if (ord_expect_mixed_list(check, op, "static_output_shape", "output_shape", shape.count) &&
        !type_admits(shape.items, list_of(op, "static_output_shape")))
        refuse(check, op, ORD_E_SHAPE_MISMATCH, "its static output shape");
}

/* Fills `order` with the dimension that each result of the map names. */
static ord_truth read_permutation(ord_check *check, const ord_term *map, size_t rank,
                                  int64_t *order)
{
    ord_terms results = ord_term_items(map);
    if (results.count != rank || map->ints[0] != (int64_t)rank || map->ints[1])
        return ORD_NO;
    int64_t *taken = ord_check_ints(check, rank);
    for (size_t i = 0; i < rank; i++) {
        const ord_term *result = results.items[i];
        if (result->kind == ORD_PART_OPERATOR)
            return ORD_UNKNOWN; /* MLIR may simplify it to a dimension. */
        if (result->kind != ORD_PART_DIMENSION || taken[result->ints[0]]++)
            return ORD_NO;
        order[i] = result->ints[0];
    }
    return ORD_YES;
}

void ord_memref_verify_transpose(ord_check *check, const ord_op *op)
{
    const ord_term *map = ord_op_attr(op, "permutation");
    ord_ints from = ord_type_shape(ord_op_type(op, "source")),
             to = ord_type_shape(ord_op_type(op, "result"));
    int64_t *order = ord_check_ints(check, from.count);
    ord_truth permutes = read_permutation(check, map, from.count, order);
    bool fits = to.count == from.count;
    for (size_t i = 0; permutes == ORD_YES && fits && i < from.count; i++)
        fits = to.items[i] == from.items[order[i]];
    if (permutes == ORD_NO)
        ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'permutation'",
                       "a permutation of the source's dimensions", ord_check_show(check, map));
    else if (!fits)
        refuse(check, op, ORD_E_SHAPE_MISMATCH, "the permuted shape");
    else if (ord_memref_expect_alike(check, op, true) && permutes == ORD_YES)
        ord_memref_expect_transposed_layout(check, op, order);
}

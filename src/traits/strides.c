/* The strides and offset of a memref. Whether an affine map is strided hangs on MLIR's simplifier,
 * so only a plain sum of scaled dimensions is known here. */
#include "traits/traits.h"

int64_t ord_size_times(int64_t a, int64_t b)
{
    if (!a || !b)
        return 0;
    return a == ORD_DYNAMIC || b == ORD_DYNAMIC ? ORD_DYNAMIC
                                                : (int64_t)((uint64_t)a * (uint64_t)b);
}

int64_t ord_size_plus(int64_t a, int64_t b)
{
    return a == ORD_DYNAMIC || b == ORD_DYNAMIC ? ORD_DYNAMIC
                                                : (int64_t)((uint64_t)a + (uint64_t)b);
}

static void identity_strides(ord_ints shape, int64_t *strides)
{
    int64_t running = 1;
    strides[0] = 0;
    for (size_t i = shape.count; i > 0; i--) {
        strides[i] = running;
        int64_t size = shape.items[i - 1];
        /* MLIR takes an empty dimension for one of unknown size. */
        running = size > 0 ? ord_size_times(running, size) : ORD_DYNAMIC;
    }
}

static bool is_operator(const ord_term *term, char sign, size_t num_operands)
{
    return term->kind == ORD_PART_OPERATOR && term->text[0] == sign &&
           term->num_children == num_operands;
}

/* Reads a constant, which may be negated, or a symbol, which is dynamic. */
static bool read_factor(const ord_term *term, int64_t *factor)
{
    bool is_negated = is_operator(term, '-', 1);
    term = is_negated ? term->children[0] : term;
    if (term->kind == ORD_PART_CONSTANT)
        *factor = ord_size_times(term->ints[0], is_negated ? -1 : 1);
    else
        *factor = ORD_DYNAMIC;
    return term->kind == ORD_PART_CONSTANT || (term->kind == ORD_PART_SYMBOL && !is_negated);
}

/* Adds `F`, `dN`, `dN * F` or `F * dN`. False for any other form. */
static bool add_summand(const ord_term *term, int64_t sign, int64_t *strides)
{
    int64_t factor = 1;
    if (is_operator(term, '*', 2)) {
        size_t at = term->children[0]->kind != ORD_PART_DIMENSION;
        if (term->children[at]->kind != ORD_PART_DIMENSION ||
            !read_factor(term->children[1 - at], &factor))
            return false;
        term = term->children[at];
    }
    bool is_dimension = term->kind == ORD_PART_DIMENSION;
    /* A symbol that is taken away might cancel another. */
    if ((!is_dimension && !read_factor(term, &factor)) || (sign < 0 && factor == ORD_DYNAMIC))
        return false;
    size_t slot = is_dimension ? (size_t)term->ints[0] + 1 : 0;
    if (strides)
        strides[slot] = ord_size_plus(strides[slot], ord_size_times(factor, sign));
    return true;
}

static bool sum_strides(const ord_term *sum, size_t rank, int64_t *strides)
{
    if (strides)
        memset(strides, 0, (rank + 1) * sizeof *strides);
    for (; is_operator(sum, '+', 2) || is_operator(sum, '-', 2); sum = sum->children[0])
        if (!add_summand(sum->children[1], sum->text[0] == '+' ? 1 : -1, strides))
            return false;
    return add_summand(sum, 1, strides);
}

static ord_truth map_is_identity(const ord_term *map, size_t rank)
{
    ord_terms results = ord_term_items(map);
    ord_truth truth = results.count == rank ? ORD_YES : ORD_NO;
    for (size_t i = 0; truth != ORD_NO && i < rank; i++) {
        const ord_term *result = results.items[i];
        int64_t strides[2];
        if (rank == 1 && sum_strides(result, 1, strides))
            truth = strides[0] == 0 && strides[1] == 1 ? ORD_YES : ORD_NO;
        else if (result->kind == ORD_PART_OPERATOR)
            truth = ORD_UNKNOWN;
        else if (result->kind != ORD_PART_DIMENSION || result->ints[0] != (int64_t)i)
            truth = ORD_NO;
    }
    return truth;
}

ord_truth ord_memref_is_identity(const ord_term *memref)
{
    const ord_term *layout = ord_type_layout(memref);
    if (!layout)
        return ORD_YES;
    if (ord_term_kind(layout) == ORD_ATTR_AFFINE_MAP)
        return map_is_identity(layout, ord_type_shape(memref).count);
    if (ord_term_kind(layout) != ORD_ATTR_STRIDED)
        return ORD_UNKNOWN;
    /* Strides stand for a map with one result, which only at rank 1 can be the identity. */
    return ord_ints_equal((ord_ints){layout->ints, layout->num_ints}, ORD_INTS(1, 0)) ? ORD_YES
                                                                                      : ORD_NO;
}

ord_truth ord_memref_strides(const ord_term *memref, int64_t *strides)
{
    const ord_term *layout = ord_type_layout(memref);
    ord_ints shape = ord_type_shape(memref);
    if (layout && ord_term_kind(layout) == ORD_ATTR_STRIDED) {
        if (strides) {
            strides[0] = layout->ints[shape.count];
            memcpy(strides + 1, layout->ints, shape.count * sizeof *strides);
        }
        return ORD_YES;
    }
    if (layout && ord_term_items(layout).count == 1)
        return sum_strides(ord_term_items(layout).items[0], shape.count, strides) ? ORD_YES
                                                                                  : ORD_UNKNOWN;
    ord_truth is_identity = ord_memref_is_identity(memref);
    if (strides && is_identity == ORD_YES)
        identity_strides(shape, strides);
    return is_identity;
}

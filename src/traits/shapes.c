/* Traits that relate the types and shapes of an op's operands and results. */
#include "traits/traits.h"

bool ord_sizes_agree(int64_t a, int64_t b)
{
    return a == b || a == ORD_DYNAMIC || b == ORD_DYNAMIC;
}

bool ord_shapes_agree(const ord_term *a, const ord_term *b)
{
    if (ord_type_is_shaped(a) != ord_type_is_shaped(b))
        return false;
    if (a == b || !ord_type_is_ranked(a) || !ord_type_is_ranked(b))
        return true;
    ord_ints left = ord_type_shape(a), right = ord_type_shape(b);
    bool agree = left.count == right.count;
    for (size_t i = 0; agree && i < left.count; i++)
        agree = ord_sizes_agree(left.items[i], right.items[i]) &&
                ord_type_is_scalable(a, i) == ord_type_is_scalable(b, i);
    return agree;
}

bool ord_same_container(const ord_term *a, const ord_term *b)
{
    if (!ord_type_is_shaped(a) || !ord_type_is_shaped(b))
        return ord_type_is_shaped(a) == ord_type_is_shaped(b);
    return ord_term_kind(a) == ord_term_kind(b) && ord_shapes_agree(a, b) &&
           ord_ints_equal(ord_type_shape(a), ord_type_shape(b)) &&
           ord_term_equal(ord_type_encoding(a), ord_type_encoding(b));
}

/* The operands and then the results, as one list. */
typedef struct op_values {
    ord_values operands, results;
    size_t count;
} op_values;

static op_values values_of(const ord_op *op)
{
    op_values all = {ord_op_all_operands(op), ord_op_all_results(op), 0};
    all.count = all.operands.count + all.results.count;
    return all;
}

static const ord_term *type_at(op_values all, size_t i)
{
    return ord_value_type(i < all.operands.count ? all.operands.items[i]
                                                 : all.results.items[i - all.operands.count]);
}

static void fail_at(ord_check *check, const ord_op *op, const char *code, size_t i,
                    const char *relation, const ord_term *other)
{
    op_values all = values_of(op);
    bool is_operand = i < all.operands.count;
    ord_check_fail(check, op, code,
                   ord_check_say(check, "%s #%zu", is_operand ? "operand" : "result",
                                 is_operand ? i : i - all.operands.count),
                   ord_check_say(check, "%s %s", relation, ord_check_show(check, other)),
                   ord_check_show(check, type_at(all, i)));
}

/* As in MLIR, operands may differ in how much of one shape they know, and results are inferred
 * from the first operand. */
static void verify_same_type(ord_check *check, const ord_op *op)
{
    op_values all = values_of(op);
    for (size_t i = 1; i < all.count; i++) {
        const ord_term *first = type_at(all, 0), *type = type_at(all, i);
        bool is_close = i < all.operands.count && ord_term_kind(first) == ORD_TYPE_TENSOR &&
                        ord_term_kind(type) == ORD_TYPE_TENSOR && ord_shapes_agree(first, type) &&
                        ord_term_equal(ord_type_element(first), ord_type_element(type)) &&
                        (!ord_type_encoding(first) ||
                         ord_term_equal(ord_type_encoding(first), ord_type_encoding(type)));
        if (!is_close && !ord_term_equal(first, type)) {
            fail_at(check, op, ORD_E_TYPE_MISMATCH, i, "the type of operand #0,", first);
            return;
        }
    }
}

const ord_trait ord_trait_same_operands_and_result_type = {
    .name = "same-operands-and-result-type", .checks = {{ORD_BEFORE_NESTED, verify_same_type}}};

/* Folds a type's dimensions into those known so far. False if one contradicts them. */
static bool merge_shape(int64_t *known, const ord_term *type)
{
    ord_ints shape = ord_type_shape(type);
    for (size_t i = 0; i < shape.count; i++) {
        if (!ord_sizes_agree(known[i], shape.items[i]))
            return false;
        known[i] = known[i] == ORD_DYNAMIC ? shape.items[i] : known[i];
    }
    return true;
}

/* Scalar operands are broadcast. Everything else is of one kind of container and one shape. */
static void verify_elementwise(ord_check *check, const ord_op *op)
{
    op_values all = values_of(op);
    size_t first = 0;
    while (first < all.count && !ord_type_is_mappable(type_at(all, first)))
        first++;
    if (first == all.count)
        return;
    const ord_term *model = type_at(all, first);
    if (first >= all.operands.count) {
        ord_check_fail(check, op, ORD_E_SHAPE_MISMATCH, "result", "a scalar, like its operands",
                       ord_check_show(check, model));
        return;
    }
    ord_ints shape = ord_type_shape(model);
    int64_t *known =
        memcpy(ord_check_ints(check, shape.count), shape.items, shape.count * sizeof(int64_t));
    for (size_t i = first + 1; i < all.count; i++) {
        const ord_term *type = type_at(all, i);
        if (i < all.operands.count && !ord_type_is_mappable(type))
            continue;
        if (ord_term_kind(type) != ord_term_kind(model) || !ord_shapes_agree(model, type) ||
            !merge_shape(known, type)) {
            fail_at(check, op, ORD_E_SHAPE_MISMATCH, i, "the kind and shape of", model);
            return;
        }
    }
}

const ord_trait ord_trait_elementwise = {.name = "elementwise",
                                         .checks = {{ORD_BEFORE_NESTED, verify_elementwise}}};

/* Evaluating constraints, and the stock ones. */
#include "registry/registry.h"

static ord_truth both(ord_truth a, ord_truth b)
{
    return a == ORD_NO || b == ORD_NO ? ORD_NO : a == ORD_YES ? b : ORD_UNKNOWN;
}

static ord_truth test_inner(const ord_constraint *inner, const ord_term *term)
{
    if (term->kind == ORD_ATTR_ARRAY) {
        ord_truth all = ORD_YES;
        for (size_t i = 0; i < term->num_children && all != ORD_NO; i++)
            all = both(all, ord_constraint_test(inner, term->children[i]));
        return all;
    }
    const ord_term *part = ord_term_is_type(term) ? ord_type_element(term) : ord_attr_type(term);
    return part ? ord_constraint_test(inner, part) : ORD_NO;
}

static ord_truth test_any(const ord_constraint *const *options, const ord_term *term)
{
    ord_truth best = ORD_NO;
    for (; *options && best != ORD_YES; options++) {
        ord_truth truth = ord_constraint_test(*options, term);
        best = truth == ORD_NO ? best : truth;
    }
    return best;
}

ord_truth ord_constraint_test(const ord_constraint *constraint, const ord_term *term)
{
    if (!constraint)
        return ORD_YES;
    ord_truth truth =
        ord_truth_of(!constraint->kinds || (constraint->kinds & ORD_KIND(term->kind)));
    if (truth != ORD_NO && constraint->inner)
        truth = both(truth, test_inner(constraint->inner, term));
    if (truth != ORD_NO && constraint->any_of)
        truth = both(truth, test_any(constraint->any_of, term));
    if (truth != ORD_NO && constraint->test)
        truth = both(truth, constraint->test(term, constraint->data));
    return truth;
}

static ord_truth within(int64_t value, const int64_t *bounds)
{
    return ord_truth_of(value >= bounds[0] && value <= bounds[1]);
}

ord_truth ord_test_width(const ord_term *type, const void *bounds)
{
    return ord_type_is_signless(type) ? within((int64_t)ord_type_width(type), bounds) : ORD_NO;
}

ord_truth ord_test_rank(const ord_term *type, const void *bounds)
{
    return within((int64_t)ord_type_shape(type).count, bounds);
}

ord_truth ord_test_value(const ord_term *integer, const void *bounds)
{
    return within(ord_attr_int(integer), bounds);
}

static ord_truth is_flat(const ord_term *ref, const void *data)
{
    (void)data;
    return ord_truth_of(ref->num_children == 1);
}

/* A dialect's type may have MLIR's float interface. Of the llvm dialect's, just one has. */
static ord_truth is_float(const ord_term *type, const void *data)
{
    (void)data;
    if (type->kind != ORD_TYPE_DIALECT)
        return ord_truth_of(type->kind == ORD_TYPE_FLOAT);
    const char *name = ord_term_text(type);
    return strncmp(name, "llvm.", 5) == 0 ? ord_truth_of(strcmp(name, "llvm.ppc_fp128") == 0)
                                          : ORD_UNKNOWN;
}

#define SIGNLESS(name, low, high)                                                                  \
    {                                                                                              \
        .summary = (name), .test = ord_test_width, .data = ORD_BETWEEN(low, high)                  \
    }

const ord_constraint ord_is_i1 = SIGNLESS("i1", 1, 1);
const ord_constraint ord_is_i32 = SIGNLESS("i32", 32, 32);
const ord_constraint ord_is_i64 = SIGNLESS("i64", 64, 64);
const ord_constraint ord_is_signless_integer = SIGNLESS("a signless integer", 0, INT64_MAX);
const ord_constraint ord_is_index = {.summary = "index", .kinds = ORD_KIND(ORD_TYPE_INDEX)};
const ord_constraint ord_is_float = {.summary = "a float",
                                     .kinds = ORD_KIND(ORD_TYPE_FLOAT) | ORD_KIND(ORD_TYPE_DIALECT),
                                     .test = is_float};
const ord_constraint ord_is_signless_integer_or_index = {
    .summary = "a signless integer or index",
    .any_of = ORD_ANY_OF(&ord_is_signless_integer, &ord_is_index)};

const ord_constraint ord_is_unit = {.summary = "unit", .kinds = ORD_KIND(ORD_ATTR_UNIT)};
const ord_constraint ord_is_string = {.summary = "a string", .kinds = ORD_KIND(ORD_ATTR_STRING)};
const ord_constraint ord_is_flat_symbol = {
    .summary = "a flat symbol reference", .kinds = ORD_KIND(ORD_ATTR_SYMBOL_REF), .test = is_flat};
const ord_constraint ord_is_bool_attr = {
    .summary = "true or false", .kinds = ORD_KIND(ORD_ATTR_INTEGER), .inner = &ord_is_i1};
const ord_constraint ord_is_i32_array = {
    .summary = "an array<i32>", .kinds = ORD_KIND(ORD_ATTR_DENSE_ARRAY), .inner = &ord_is_i32};
const ord_constraint ord_is_i64_array = {
    .summary = "an array<i64>", .kinds = ORD_KIND(ORD_ATTR_DENSE_ARRAY), .inner = &ord_is_i64};

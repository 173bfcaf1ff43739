/* The stock constraints, and what can be told about one without a term. */
#include "registry/registry.h"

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
    return ord_text_starts(name, "llvm.") ? ord_truth_of(strcmp(name, "llvm.ppc_fp128") == 0)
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

bool ord_constraint_has_stock_test(const ord_constraint *c)
{
    return !c->test || c->test == ord_test_width || c->test == ord_test_rank ||
           c->test == ord_test_value || c->test == is_flat || c->test == is_float;
}

const char *ord_constraint_only_term(ord_arena *arena, const ord_constraint *c)
{
    if (!c || c->is)
        return c ? c->is : NULL;
    const int64_t *bounds = c->data;
    if (c->test == ord_test_width && bounds[0] == bounds[1])
        return ord_format(arena, "i%u", (unsigned)bounds[0]);
    const ord_builtin_base *base = c->base ? ord_resolved_of(c)->builtin_base : NULL;
    if (base && base->is_alone)
        return base->example;
    if (c->base && ord_resolved_of(c)->defined_base &&
        !ord_resolved_of(c)->defined_base->num_fields)
        return c->base;
    return c->kinds == ORD_KIND(ORD_TYPE_INDEX)  ? "index"
           : c->kinds == ORD_KIND(ORD_TYPE_NONE) ? "none"
           : c->kinds == ORD_KIND(ORD_ATTR_UNIT) ? "unit"
                                                 : NULL;
}

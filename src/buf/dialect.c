/* The definitions of the buf dialect's ops. Each invariant is a trait, so that one that fails stops
 * only those that need it. */
#include "buf/buf.h"
#include "dialects/dialects.h"

static ord_truth has_lanes(const ord_term *type, const void *data)
{
    (void)data;
    return ord_truth_of(ord_type_shape(type).count == 1 && !ord_type_is_scalable(type, 0));
}

static ord_truth is_listed(const ord_term *string, const void *names)
{
    return ord_truth_of(strlen(string->text) == string->length &&
                        ord_name_is_listed(names, string->text));
}

#define SCALARS (ORD_KIND(ORD_TYPE_INTEGER) | ORD_KIND(ORD_TYPE_INDEX) | ORD_KIND(ORD_TYPE_FLOAT))
#define I64(what, low, high)                                                                       \
    {                                                                                              \
        .summary = (what), .kinds = ORD_KIND(ORD_ATTR_INTEGER), .inner = &ord_is_i64,              \
        .test = ord_test_value, .data = ORD_BETWEEN(low, high)                                     \
    }

static const ord_constraint scalar = {.summary = "a number", .kinds = SCALARS};
static const ord_constraint vector = {.summary = "a fixed vector of numbers, of rank 1",
                                      .kinds = ORD_KIND(ORD_TYPE_VECTOR),
                                      .inner = &scalar,
                                      .test = has_lanes};
static const ord_constraint numbers = {.summary = "a number, or a fixed vector of them of rank 1",
                                       .any_of = ORD_ANY_OF(&scalar, &vector)};
static const ord_constraint ramp = I64("an i64 from 2 to 1024", 2, ORD_BUF_MOST_LANES);
static const ord_constraint distance = I64("an i64 from 0 below 2^48", 0, ORD_BUF_MOST_BYTES - 1);
static const ord_constraint axis = I64("an i64 from 0 to 15", 0, ORD_BUF_MOST_RANK - 1);
static const ord_constraint kind = {.summary = "\"add\", \"min\" or \"max\"",
                                    .kinds = ORD_KIND(ORD_ATTR_STRING),
                                    .test = is_listed,
                                    .data = ORD_NAMES("add", "min", "max")};

#define RULE(rule_name, function, needs)                                                           \
    {                                                                                              \
        .name = (rule_name), .checks = {{ORD_BEFORE_NESTED, function}},                            \
        .dependent_traits = (needs)                                                                \
    }

static const ord_trait root = RULE("root", ord_buf_verify_root, ORD_NO_TRAITS);
static const ord_trait sizes = RULE("sizes", ord_buf_verify_sizes, ORD_NO_TRAITS);
static const ord_trait scope = RULE("scope", ord_buf_verify_scope, ORD_TRAITS(&root));
static const ord_trait fit = RULE("fit", ord_buf_verify_fit, ORD_TRAITS(&root));
static const ord_trait indices = RULE("indices", ord_buf_verify_indices, ORD_NO_TRAITS);
static const ord_trait lanes = RULE("lanes", ord_buf_verify_lanes, ORD_NO_TRAITS);
static const ord_trait element = RULE("element", ord_buf_verify_element, ORD_NO_TRAITS);
static const ord_trait range = RULE("range", ord_buf_verify_range, ORD_TRAITS(&indices));
static const ord_trait destination = RULE("destination", ord_buf_verify_destination, ORD_NO_TRAITS);

static const ord_trait *const of_access[] = {&indices, &lanes, &element, &range, NULL};

#define BUFFER ORD_OPERAND("buffer", &ord_is_buffer)
#define DEFINITION ORD_OPERANDS("sizes", &ord_is_index), ORD_RESULT("result", &ord_is_buffer)
#define PLACE BUFFER, ORD_OPERANDS("indices", &ord_is_index)
#define RAMP ORD_OPTION("ramp", &ramp), ORD_OPTION("ramp_stride", &distance)

static const ord_op_def ops[] = {
    {.name = "buf.alloc",
     .fields = ORD_FIELDS(DEFINITION, ORD_OPTION("volatile", &ord_is_unit)),
     .traits = ORD_TRAITS(&sizes)},
    {.name = "buf.data",
     .fields = ORD_FIELDS(BUFFER, ORD_RESULT("result", &ord_is_pointer)),
     .checks = ORD_VERIFIER(ord_buf_verify_data)},
    {.name = "buf.cast",
     .fields =
         ORD_FIELDS(ORD_OPERAND("pointer", &ord_is_pointer), ORD_RESULT("result", &ord_is_pointer)),
     .checks = ORD_VERIFIER(ord_buf_verify_cast)},
    {.name = "buf.decl",
     .fields = ORD_FIELDS(ORD_OPERAND("pointer", &ord_is_pointer), DEFINITION),
     .traits = ORD_TRAITS(&root, &sizes, &scope, &fit)},
    {.name = "buf.dim",
     .fields =
         ORD_FIELDS(BUFFER, ORD_ATTRIBUTE("axis", &axis), ORD_RESULT("result", &ord_is_index)),
     .checks = ORD_VERIFIER(ord_buf_verify_dim)},
    {.name = "buf.load",
     .fields = ORD_FIELDS(PLACE, ORD_RESULT("value", &numbers), RAMP),
     .traits = of_access},
    {.name = "buf.store",
     .fields = ORD_FIELDS(ORD_OPERAND("value", &numbers), PLACE, RAMP),
     .traits = of_access},
    {.name = "buf.extract",
     .fields = ORD_FIELDS(ORD_OPERAND("vector", &vector), ORD_OPERAND("lane", &ord_is_index),
                          ORD_RESULT("result", &scalar)),
     .checks = ORD_VERIFIER(ord_buf_verify_extract)},
    {.name = "buf.barrier"},
    {.name = "buf.allreduce",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("kind", &kind),
                          ORD_OPERAND("value", &ord_is_signless_integer_or_index),
                          ORD_OPERAND("condition", &ord_is_i1), BUFFER),
     .traits = ORD_TRAITS(&element, &destination)},
};

const ord_dialect_def ord_dialect_buf = {.name = ORD_BUF, ORD_OPS(ops), ORD_TYPES(ord_buf_types)};

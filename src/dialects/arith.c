/* The arith dialect. */
#include "dialects/dialects.h"

#define SCALARS                                                                                    \
    (ORD_KIND(ORD_TYPE_INTEGER) | ORD_KIND(ORD_TYPE_INDEX) | ORD_KIND(ORD_TYPE_FLOAT) |            \
     ORD_KIND(ORD_TYPE_DIALECT))
#define VALUES                                                                                     \
    (SCALARS | ORD_KIND(ORD_TYPE_VECTOR) | ORD_KIND(ORD_TYPE_TENSOR) |                             \
     ORD_KIND(ORD_TYPE_UNRANKED_TENSOR))
#define LIKE(what, element)                                                                        \
    {                                                                                              \
        .summary = what ", or a vector or tensor of such", .kinds = VALUES, .inner = (element)     \
    }
#define LIKE_OR_MEMREF(what, element)                                                              \
    {                                                                                              \
        .summary = what ", or a vector, tensor or memref of such",                                 \
        .kinds = VALUES | ORD_KIND(ORD_TYPE_MEMREF), .inner = (element)                            \
    }

static const ord_constraint integer_or_float = {
    .any_of = ORD_ANY_OF(&ord_is_signless_integer, &ord_is_float)};

static const ord_constraint bools = LIKE("i1", &ord_is_i1);
static const ord_constraint floats = LIKE("a float", &ord_is_float);
static const ord_constraint fixed_integers = LIKE("a signless integer", &ord_is_signless_integer);
static const ord_constraint integers =
    LIKE("a signless integer or index", &ord_is_signless_integer_or_index);
static const ord_constraint indexables =
    LIKE_OR_MEMREF("a signless integer or index", &ord_is_signless_integer_or_index);
static const ord_constraint bits =
    LIKE_OR_MEMREF("a signless integer or a float", &integer_or_float);

/* The data is the attribute's name, then its flags. */
static ord_truth has_flags(const ord_term *attr, const void *data)
{
    const char *const *names = data;
    /* Written as #arith<...>, or with aliases in it, the attribute is for MLIR to read. */
    if (strcmp(ord_term_text(attr), "arith") == 0)
        return ORD_UNKNOWN;
    ord_span body = ord_term_plain_body(attr);
    if (strcmp(ord_term_text(attr), names[0]) != 0 || !body.text)
        return ORD_NO;
    if (body.length > 256 || memchr(body.text, '"', body.length))
        return ORD_UNKNOWN;
    for (size_t start = 0, end = 0; end <= body.length; end++) {
        if (end < body.length && body.text[end] != ',')
            continue;
        ord_span flag = ord_span_trim((ord_span){body.text + start, end - start});
        const char *const *known = names + 1;
        while (*known && !ord_span_is(flag, *known))
            known++;
        if (!*known)
            return ORD_NO;
        start = end + 1;
    }
    return ORD_YES;
}

static const ord_constraint fastmath = {.summary = "#arith.fastmath<FLAGS>",
                                        .kinds = ORD_KIND(ORD_ATTR_DIALECT),
                                        .test = has_flags,
                                        .data = ORD_NAMES("arith.fastmath", "none", "reassoc",
                                                          "nnan", "ninf", "nsz", "arcp", "contract",
                                                          "afn", "fast")};
static const ord_constraint overflow = {.summary = "#arith.overflow<FLAGS>",
                                        .kinds = ORD_KIND(ORD_ATTR_DIALECT),
                                        .test = has_flags,
                                        .data = ORD_NAMES("arith.overflow", "none", "nsw", "nuw")};

#define ENUMERATION(type, last)                                                                    \
    {                                                                                              \
        .summary = "an " #type " from 0 to " #last, .kinds = ORD_KIND(ORD_ATTR_INTEGER),           \
        .inner = &ord_is_##type, .test = ord_test_value, .data = ORD_BETWEEN(0, last)              \
    }

static const ord_constraint integer_predicate = ENUMERATION(i64, 9);
static const ord_constraint float_predicate = ENUMERATION(i64, 15);
static const ord_constraint rounding_mode = ENUMERATION(i32, 4);

static const ord_constraint typed_attribute = {
    .summary = "an attribute with a type",
    .kinds = ORD_KIND(ORD_ATTR_INTEGER) | ORD_KIND(ORD_ATTR_FLOAT) | ORD_KIND(ORD_ATTR_STRING) |
             ORD_KIND(ORD_ATTR_DENSE) | ORD_KIND(ORD_ATTR_DENSE_RESOURCE) |
             ORD_KIND(ORD_ATTR_SPARSE) | ORD_KIND(ORD_ATTR_DIALECT)};

static bool is_scalable(const ord_term *type)
{
    for (size_t i = 0; i < ord_type_shape(type).count; i++)
        if (ord_type_is_scalable(type, i))
            return true;
    return false;
}

static void verify_constant(ord_check *check, const ord_op *op)
{
    const ord_term *value = ord_op_attr(op, "value"), *type = ord_op_type(op, "result");
    const ord_term *element = ord_type_element(type);
    const char *wanted = NULL;
    if (ord_term_kind(value) == ORD_ATTR_DIALECT)
        return; /* It may be elements of any type. */
    if (ord_term_kind(value) == ORD_ATTR_STRING)
        wanted = "an integer, a float or elements";
    else if (!ord_expect_type(
                 (ord_rule){check, op, ORD_E_TYPE_MISMATCH, "result", "its value's type"},
                 ord_attr_type(value), type))
        return;
    else if (element == type && ord_term_kind(type) == ORD_TYPE_INTEGER &&
             !ord_type_is_signless(type))
        wanted = "an integer that is signless";
    else if (is_scalable(type) && !ord_attr_is_splat(value))
        wanted = "a splat, as the vector is scalable";
    if (wanted)
        ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'value'", wanted,
                       ord_check_show(check, value));
}

static void expect_mask(ord_check *check, const ord_op *op, const char *mask, const char *model)
{
    const ord_term *actual = ord_op_type(op, mask), *wanted = ord_op_type(op, model);
    if (!ord_same_container(actual, wanted))
        ord_check_fail(check, op, ORD_E_SHAPE_MISMATCH, mask,
                       ord_check_say(check, "i1 in the shape of %s", ord_check_show(check, wanted)),
                       ord_check_show(check, actual));
}

static void verify_comparison(ord_check *check, const ord_op *op)
{
    expect_mask(check, op, "result", "lhs");
}

static void verify_select(ord_check *check, const ord_op *op)
{
    if (ord_type_is_shaped(ord_op_type(op, "condition")))
        expect_mask(check, op, "condition", "result");
}

/* A rule on the elements that a cast goes from and to. */
typedef struct cast_rule {
    bool (*allows)(const ord_term *from, const ord_term *to);
    const char *wanted;
} cast_rule;

static bool widens(const ord_term *from, const ord_term *to)
{
    return ord_type_width(from) < ord_type_width(to);
}

static bool narrows(const ord_term *from, const ord_term *to)
{
    return ord_type_width(from) > ord_type_width(to);
}

static bool keeps_width(const ord_term *from, const ord_term *to)
{
    return ord_type_width(from) == ord_type_width(to);
}

static bool has_one_index(const ord_term *from, const ord_term *to)
{
    return (ord_term_kind(from) == ORD_TYPE_INDEX) != (ord_term_kind(to) == ORD_TYPE_INDEX);
}

static bool has_known_width(const ord_term *type)
{
    return ord_term_kind(ord_type_element(type)) != ORD_TYPE_DIALECT;
}

static void verify_cast(ord_check *check, const ord_op *op)
{
    const cast_rule *rule = ord_check_data(check);
    const ord_term *from = ord_op_type(op, "in"), *to = ord_op_type(op, "out");
    const char *wanted = NULL;
    bool are_tensors =
        ord_term_kind(from) == ORD_TYPE_TENSOR && ord_term_kind(to) == ORD_TYPE_TENSOR;
    if (!ord_shapes_agree(from, to) ||
        (are_tensors && !ord_ints_equal(ord_type_shape(from), ord_type_shape(to))))
        wanted = "one that keeps the shape";
    else if (are_tensors && !ord_term_equal(ord_type_encoding(from), ord_type_encoding(to)))
        wanted = "one that keeps the encoding";
    else if (rule->allows && has_known_width(from) && has_known_width(to) &&
             !rule->allows(ord_type_element(from), ord_type_element(to)))
        wanted = rule->wanted;
    if (wanted)
        ord_check_fail(check, op, ORD_E_INVALID_CAST, "cast", wanted,
                       ord_check_say(check, "%s to %s", ord_check_show(check, from),
                                     ord_check_show(check, to)));
}

#define CAST_TRAITS(allows, wanted)                                                                \
    {                                                                                              \
        &(const ord_trait){.name = "cast",                                                         \
                           .checks = {{ORD_BEFORE_NESTED, verify_cast}},                           \
                           .data = &(const cast_rule){allows, wanted}},                            \
            &ord_trait_elementwise, NULL                                                           \
    }

static const ord_trait *const extension[] = CAST_TRAITS(widens, "one to a wider element");
static const ord_trait *const truncation[] = CAST_TRAITS(narrows, "one to a narrower element");
static const ord_trait *const bitcast[] = CAST_TRAITS(keeps_width, "one that keeps the width");
static const ord_trait *const index_cast[] = CAST_TRAITS(has_one_index, "index on just one side");
static const ord_trait *const conversion[] = CAST_TRAITS(NULL, NULL);
static const ord_trait *const elementwise[] = {&ord_trait_elementwise, NULL};
static const ord_trait *const uniform[] = {&ord_trait_same_operands_and_result_type,
                                           &ord_trait_elementwise, NULL};

#define FASTMATH ORD_OPTION("fastmath", &fastmath)
#define OVERFLOW_FLAGS ORD_OPTION("overflowFlags", &overflow)
#define ROUNDING ORD_OPTION("roundingmode", &rounding_mode)
#define BINARY(type) ORD_OPERAND("lhs", type), ORD_OPERAND("rhs", type), ORD_RESULT("result", type)
#define TWO_ALIKE(type)                                                                            \
    ORD_OPERAND("lhs", type, .variable = 1), ORD_OPERAND("rhs", type, .variable = 1)
#define CAST(from, to) ORD_OPERAND("in", from), ORD_RESULT("out", to)
#define SCALING CAST(&floats, &floats), ORD_OPERAND("scale", &floats), FASTMATH

/* Each list ends with a field that has no name. */
static const ord_field integer_binary[4] = {BINARY(&integers)};
static const ord_field wrapping_binary[5] = {BINARY(&integers), OVERFLOW_FLAGS};
static const ord_field exact_binary[5] = {BINARY(&integers), ORD_OPTION("isExact", &ord_is_unit)};
static const ord_field float_binary[5] = {BINARY(&floats), FASTMATH};
static const ord_field wide_product[5] = {TWO_ALIKE(&integers),
                                          ORD_RESULT("low", &integers, .variable = 1),
                                          ORD_RESULT("high", &integers, .variable = 1)};

#define OP(short_name, field_list, trait_list)                                                     \
    {                                                                                              \
        .name = "arith." short_name, .fields = (field_list), .traits = (trait_list)                \
    }

static const ord_op_def ops[] = {
    {.name = "arith.constant",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("value", &typed_attribute), ORD_RESULT("result", NULL)),
     .checks = ORD_VERIFIER(verify_constant)},
    {.name = "arith.cmpi",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("predicate", &integer_predicate), TWO_ALIKE(&integers),
                          ORD_RESULT("result", &bools)),
     .traits = elementwise,
     .checks = ORD_VERIFIER(verify_comparison)},
    {.name = "arith.cmpf",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("predicate", &float_predicate), TWO_ALIKE(&floats),
                          ORD_RESULT("result", &bools), FASTMATH),
     .traits = elementwise,
     .checks = ORD_VERIFIER(verify_comparison)},
    {.name = "arith.select",
     .fields = ORD_FIELDS(ORD_OPERAND("condition", &bools),
                          ORD_OPERAND("true_value", NULL, .variable = 1),
                          ORD_OPERAND("false_value", NULL, .variable = 1),
                          ORD_RESULT("result", NULL, .variable = 1)),
     .traits = elementwise,
     .checks = ORD_VERIFIER(verify_select)},

    OP("addi", wrapping_binary, uniform),
    OP("subi", wrapping_binary, uniform),
    OP("muli", wrapping_binary, uniform),
    OP("shli", wrapping_binary, uniform),
    OP("divsi", exact_binary, uniform),
    OP("divui", exact_binary, uniform),
    OP("shrsi", exact_binary, uniform),
    OP("shrui", exact_binary, uniform),
    OP("ceildivsi", integer_binary, uniform),
    OP("ceildivui", integer_binary, uniform),
    OP("floordivsi", integer_binary, uniform),
    OP("remsi", integer_binary, uniform),
    OP("remui", integer_binary, uniform),
    OP("andi", integer_binary, uniform),
    OP("ori", integer_binary, uniform),
    OP("xori", integer_binary, uniform),
    OP("maxsi", integer_binary, uniform),
    OP("maxui", integer_binary, uniform),
    OP("minsi", integer_binary, uniform),
    OP("minui", integer_binary, uniform),
    OP("addui_extended",
       ORD_FIELDS(TWO_ALIKE(&integers), ORD_RESULT("sum", &integers, .variable = 1),
                  ORD_RESULT("overflow", &bools)),
       elementwise),
    OP("mulsi_extended", wide_product, elementwise),
    OP("mului_extended", wide_product, elementwise),

    OP("negf", ORD_FIELDS(ORD_OPERAND("operand", &floats), ORD_RESULT("result", &floats), FASTMATH),
       uniform),
    OP("addf", float_binary, uniform),
    OP("subf", float_binary, uniform),
    OP("mulf", float_binary, uniform),
    OP("divf", float_binary, uniform),
    OP("remf", float_binary, uniform),
    OP("maximumf", float_binary, uniform),
    OP("minimumf", float_binary, uniform),
    OP("maxnumf", float_binary, uniform),
    OP("minnumf", float_binary, uniform),

    OP("extsi", ORD_FIELDS(CAST(&fixed_integers, &fixed_integers)), extension),
    OP("extui", ORD_FIELDS(CAST(&fixed_integers, &fixed_integers)), extension),
    OP("trunci", ORD_FIELDS(CAST(&fixed_integers, &fixed_integers), OVERFLOW_FLAGS), truncation),
    OP("extf", ORD_FIELDS(CAST(&floats, &floats), FASTMATH), extension),
    OP("truncf", ORD_FIELDS(CAST(&floats, &floats), ROUNDING, FASTMATH), truncation),
    OP("scaling_extf", ORD_FIELDS(SCALING), extension),
    OP("scaling_truncf", ORD_FIELDS(SCALING, ROUNDING), truncation),
    OP("sitofp", ORD_FIELDS(CAST(&fixed_integers, &floats)), conversion),
    OP("uitofp", ORD_FIELDS(CAST(&fixed_integers, &floats)), conversion),
    OP("fptosi", ORD_FIELDS(CAST(&floats, &fixed_integers)), conversion),
    OP("fptoui", ORD_FIELDS(CAST(&floats, &fixed_integers)), conversion),
    OP("index_cast", ORD_FIELDS(CAST(&indexables, &indexables)), index_cast),
    OP("index_castui", ORD_FIELDS(CAST(&indexables, &indexables)), index_cast),
    OP("bitcast", ORD_FIELDS(CAST(&bits, &bits)), bitcast),
};

const ord_dialect_def ord_dialect_arith = {.name = "arith", ORD_OPS(ops), .is_partial = true};

/* The core of MLIR's transform dialect: enough to find ops, pass handles and compose sequences. */
#include "dialects/dialects.h"
#include "transform/script.h"

static const ord_constraint mode = {.summary = "1 (propagate) or 2 (suppress), as an i32",
                                    .kinds = ORD_KIND(ORD_ATTR_INTEGER),
                                    .inner = &ord_is_i32,
                                    .test = ord_test_value,
                                    .data = ORD_BETWEEN(1, 2)};
static const ord_constraint positive = {.summary = "a positive i64",
                                        .kinds = ORD_KIND(ORD_ATTR_INTEGER),
                                        .inner = &ord_is_i64,
                                        .test = ord_test_value,
                                        .data = ORD_BETWEEN(1, INT64_MAX)};

static void check_yield(ord_check *check, const ord_op *op, const ord_terms *types)
{
    const ord_block *body = ord_region_first_block(ord_op_region(op, 0));
    const ord_op *yield = body ? ord_check_terminator(check, body) : NULL;
    ord_rule rule = {check, yield, ORD_E_RETURN_MISMATCH, "operand", "the sequence's results"};
    if (yield && types)
        ord_expect_types(rule, *types, ord_op_all_operands(yield));
    else if (yield)
        ord_expect_like(rule, ord_op_all_results(op), ord_op_all_operands(yield));
}

static void verify_sequence(ord_check *check, const ord_op *op)
{
    if (!ord_entry_arguments(op, 0).count)
        ord_check_fail(check, op, ORD_E_REGION_ARGUMENTS, "entry argument count", "at least 1",
                       "0");
    else if (ord_op_num_operands(op))
        ord_expect_like(
            (ord_rule){check, op, ORD_E_REGION_ARGUMENTS, "entry argument", "its operands"},
            ord_op_all_operands(op), ord_entry_arguments(op, 0));
}

static void verify_sequence_body(ord_check *check, const ord_op *op)
{
    check_yield(check, op, NULL);
}

static void verify_named(ord_check *check, const ord_op *op)
{
    ord_terms inputs = ord_type_inputs(ord_op_attr(op, "function_type"));
    if (ord_region_num_blocks(ord_op_region(op, 0)))
        ord_expect_types(
            (ord_rule){check, op, ORD_E_REGION_ARGUMENTS, "entry argument", "its function_type"},
            inputs, ord_entry_arguments(op, 0));
    for (size_t i = 0; i < inputs.count; i++)
        if (ord_argument_is_marked(op, i, ORD_CONSUMED_MARK) &&
            ord_argument_is_marked(op, i, ORD_READ_ONLY_MARK))
            ord_check_fail(check, op, ORD_E_HANDLE_EFFECTS,
                           ord_check_say(check, "argument #%zu", i),
                           "one of " ORD_CONSUMED_MARK " and " ORD_READ_ONLY_MARK, "both");
}

static void verify_named_body(ord_check *check, const ord_op *op)
{
    ord_terms results = ord_type_results(ord_op_attr(op, "function_type"));
    check_yield(check, op, &results);
}

/* A result may be of a looser handle type than the callee's. */
static void verify_include(ord_check *check, const ord_op *op, const ord_op *callee)
{
    const ord_term *type = ord_op_attr(callee, "function_type");
    ord_rule rule = {check, op, ORD_E_CALL_MISMATCH, "argument", "the callee's type"};
    ord_expect_types(rule, ord_type_inputs(type), ord_op_all_operands(op));
    rule.subject = "result";
    ord_expect_count(rule, ord_type_results(type).count, ord_op_num_results(op));
    for (size_t i = 0; i < ord_type_inputs(type).count; i++)
        if (!ord_argument_is_marked(callee, i, ORD_CONSUMED_MARK) &&
            !ord_argument_is_marked(callee, i, ORD_READ_ONLY_MARK)) {
            ord_check_fail(
                check, op, ORD_E_HANDLE_EFFECTS, ord_check_say(check, "argument #%zu", i),
                "the callee to mark it " ORD_CONSUMED_MARK " or " ORD_READ_ONLY_MARK, "neither");
            ord_check_note(check, callee, "the callee");
        }
}

static void verify_positions(ord_check *check, const ord_op *op)
{
    ord_ints places = ord_attr_ints(ord_op_attr(op, "raw_position_list"));
    bool is_all = ord_op_find_attr(op, "is_all");
    if (is_all ? places.count || ord_op_find_attr(op, "is_inverted") : !places.count)
        ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "positions",
                       "either a list, which may be inverted, or 'is_all'",
                       is_all ? "both" : "neither");
}

static void verify_merge(ord_check *check, const ord_op *op)
{
    if (!ord_op_num_operands(op))
        ord_check_fail(check, op, ORD_E_OPERAND_COUNT, "operand count", "at least 1", "0");
}

#define TARGET ORD_OPERAND("target", &ord_is_op_handle)
#define FLAG(name) ORD_OPTION(name, &ord_is_unit)
#define MAYBE(name, kind)                                                                          \
    ORD_OPERAND(name, kind, .arity = ORD_OPTIONAL, .marker = ORD_NONE_BY_DEFAULT)
#define MODE ORD_ATTRIBUTE("failure_propagation_mode", &mode)
#define OP(short_name, what, how, ...)                                                             \
    {                                                                                              \
        .name = "transform." short_name, .fields = ORD_FIELDS(__VA_ARGS__),                        \
        .effects = &ord_##what##_effects, .transform = &ord_apply_##how                            \
    }

static const ord_op_def ops[] = {
    {.name = ORD_SEQUENCE,
     .fields =
         ORD_FIELDS(MODE, ORD_OPERAND("root", &ord_is_op_handle, .arity = ORD_OPTIONAL),
                    ORD_OPERANDS("extra_bindings", &ord_is_handle),
                    ORD_RESULTS("results", &ord_is_handle), ORD_REGION("body", ORD_ONE_BLOCK)),
     .traits = ORD_TRAITS(ORD_TRAIT_TERMINATED_BY(ORD_YIELD), &ord_trait_script),
     .checks = {{ORD_BEFORE_NESTED, verify_sequence}, {ORD_AFTER_NESTED, verify_sequence_body}},
     .effects = &ord_modifies_effects,
     .transform = &ord_apply_sequence},
    {.name = ORD_NAMED_SEQUENCE,
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("sym_name", &ord_is_string),
                          ORD_ATTRIBUTE("function_type", &ord_is_function_type),
                          ORD_OPTION("sym_visibility", &ord_is_string), ORD_VALUE_ATTRIBUTES,
                          ORD_REGION("body", ORD_AT_MOST_ONE_BLOCK)),
     .traits = ORD_TRAITS(&ord_trait_symbol, &ord_trait_isolated,
                          ORD_TRAIT_TERMINATED_BY(ORD_YIELD), &ord_trait_script),
     .checks = {{ORD_BEFORE_NESTED, verify_named}, {ORD_AFTER_NESTED, verify_named_body}}},
    {.name = ORD_YIELD,
     .fields = ORD_FIELDS(ORD_OPERANDS("operands", &ord_is_handle)),
     .traits = ORD_TRAITS(&ord_trait_terminator)},
    {.name = "transform.include",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("target", &ord_is_symbol), MODE,
                          ORD_OPERANDS("operands", &ord_is_handle),
                          ORD_RESULTS("results", &ord_is_handle), ORD_VALUE_ATTRIBUTES),
     .traits = ORD_TRAITS(ORD_TRAIT_SYMBOL_USE("target", ORD_NAMED_SEQUENCE, verify_include)),
     .effects = &ord_include_effects,
     .transform = &ord_apply_include},
    OP("structured.match", reads, match, TARGET, ORD_RESULT("results", &ord_is_op_handle),
       ORD_OPTION("ops", &ord_is_string_array), ORD_OPTION("interface", NULL),
       ORD_OPTION("op_attrs", ORD_WHERE(.base = "#builtin.dictionary")),
       ORD_OPTION("filter_result_type", ORD_WHERE(.base = "#builtin.type")),
       ORD_OPTION("filter_operand_types", ORD_WHERE(.base = "#builtin.array"))),
    OP("match.operation_name", reads, name_test, ORD_OPERAND("operand_handle", &ord_is_op_handle),
       ORD_ATTRIBUTE("op_names", &ord_is_string_array)),
    OP("get_parent_op", reads, get_parent, TARGET, ORD_RESULT("parent", &ord_is_op_handle),
       FLAG("isolated_from_above"), FLAG("allow_empty_results"),
       ORD_OPTION("op_name", &ord_is_string), FLAG("deduplicate"),
       ORD_OPTION("nth_parent", &positive)),
    {.name = "transform.get_result",
     .fields = ORD_FIELDS(TARGET, ORD_ATTRIBUTE("raw_position_list", &ord_is_i64_array),
                          ORD_RESULT("result", &ord_is_value_handle), FLAG("is_inverted"),
                          FLAG("is_all")),
     .checks = ORD_VERIFIER(verify_positions),
     .effects = &ord_reads_effects,
     .transform = &ord_apply_get_result},
    OP("get_defining_op", reads, get_definer, ORD_OPERAND("target", &ord_is_value_handle),
       ORD_RESULT("result", &ord_is_op_handle)),
    {.name = "transform.merge_handles",
     .fields =
         ORD_FIELDS(ORD_OPERAND("handles", &ord_is_handle, .arity = ORD_VARIADIC, .variable = 1),
                    ORD_RESULT("result", &ord_is_handle, .variable = 1), FLAG("deduplicate")),
     .checks = ORD_VERIFIER(verify_merge),
     .effects = &ord_reads_effects,
     .transform = &ord_apply_merge},
    OP("param.constant", reads, constant, ORD_ATTRIBUTE("value", NULL),
       ORD_RESULT("param", &ord_is_parameter_handle)),
    OP("annotate", modifies, annotate, TARGET, ORD_ATTRIBUTE("name", &ord_is_string),
       MAYBE("param", &ord_is_parameter_handle)),
    OP("print", reads, print, MAYBE("target", &ord_is_op_handle),
       ORD_OPTION("name", &ord_is_string), FLAG("assume_verified"), FLAG("use_local_scope"),
       FLAG("skip_regions")),
    OP("loop.promote_if_one_iteration", consumes, promote, TARGET),
};

const ord_dialect_def ord_dialect_transform = {
    .name = "transform", ORD_OPS(ops), .is_partial = true};

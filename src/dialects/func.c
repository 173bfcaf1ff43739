/* The func dialect. */
#include "dialects/dialects.h"

static void check_value_attributes(ord_check *check, const ord_op *op, const char *name,
                                   size_t count)
{
    const ord_term *attr = ord_op_find_attr(op, name);
    if (!attr)
        return;
    ord_terms items = ord_term_items(attr);
    ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, name, "its function_type"}, count,
                     items.count);
    for (size_t i = 0; i < items.count; i++)
        ord_expect_dialect_keys(check, op, items.items[i], NULL);
}

static void verify_function(ord_check *check, const ord_op *op)
{
    const ord_term *type = ord_op_attr(op, "function_type");
    check_value_attributes(check, op, "arg_attrs", ord_type_inputs(type).count);
    check_value_attributes(check, op, "res_attrs", ord_type_results(type).count);
    const ord_term *visibility = ord_op_find_attr(op, "sym_visibility");
    if (ord_region_num_blocks(ord_op_region(op, 0)))
        ord_expect_types(
            (ord_rule){check, op, ORD_E_REGION_ARGUMENTS, "entry argument", "its function_type"},
            ord_type_inputs(type), ord_entry_arguments(op, 0));
    else if (!visibility || strcmp(ord_term_text(visibility), "public") == 0)
        ord_check_fail(check, op, ORD_E_SYMBOL_VISIBILITY, "visibility",
                       "private or nested, as it has no body", "public");
}

static void verify_return(ord_check *check, const ord_op *op)
{
    const ord_op *function = ord_op_parent(op);
    if (!ord_check_structure_of(check, function))
        return;
    ord_terms results = ord_type_results(ord_op_attr(function, "function_type"));
    ord_rule rule = {check, op, ORD_E_RETURN_MISMATCH, "operand", "the function's results"};
    if (!ord_expect_types(rule, results, ord_op_all_operands(op)))
        ord_check_note(check, function, "the function");
}

static void check_signature(ord_check *check, const ord_op *call, const ord_term *type,
                            const char *operands, const ord_op *callee)
{
    ord_rule rule = {check, call, ORD_E_CALL_MISMATCH, "argument", "the callee's type"};
    if (!ord_expect_types(rule, ord_type_inputs(type), ord_op_values(call, operands)) && callee)
        ord_check_note(check, callee, "the callee");
    rule.subject = "result";
    if (!ord_expect_types(rule, ord_type_results(type), ord_op_all_results(call)) && callee)
        ord_check_note(check, callee, "the callee");
}

void ord_func_verify_call(ord_check *check, const ord_op *call, const ord_op *callee)
{
    check_signature(check, call, ord_op_attr(callee, "function_type"), "operands", callee);
}

static void verify_indirect_call(ord_check *check, const ord_op *op)
{
    check_signature(check, op, ord_op_type(op, "callee"), "callee_operands", NULL);
}

static void verify_constant(ord_check *check, const ord_op *op, const ord_op *function)
{
    if (!ord_expect_type(
            (ord_rule){check, op, ORD_E_TYPE_MISMATCH, "result", "the function's type"},
            ord_op_attr(function, "function_type"), ord_op_type(op, "result")))
        ord_check_note(check, function, "the function");
}

static const ord_op_def ops[] = {
    {.name = "func.func",
     .fields =
         ORD_FIELDS(ORD_ATTRIBUTE("sym_name", &ord_is_string),
                    ORD_ATTRIBUTE("function_type", &ord_is_function_type),
                    ORD_OPTION("sym_visibility", &ord_is_string), ORD_VALUE_ATTRIBUTES,
                    ORD_OPTION("no_inline", &ord_is_unit), ORD_REGION("body", ORD_ANY_BLOCKS)),
     .traits = ORD_TRAITS(&ord_trait_allocation_scope, &ord_trait_symbol, &ord_trait_isolated),
     .checks = ORD_VERIFIER(verify_function)},
    {.name = "func.return",
     .fields = ORD_FIELDS(ORD_OPERANDS("operands", NULL)),
     .traits = ORD_TRAITS(ORD_TRAIT_PARENT("func.func"), &ord_trait_terminator),
     .checks = ORD_VERIFIER(verify_return)},
    {.name = "func.call",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("callee", &ord_is_flat_symbol),
                          ORD_OPERANDS("operands", NULL), ORD_RESULTS("results", NULL),
                          ORD_VALUE_ATTRIBUTES, ORD_OPTION("no_inline", &ord_is_unit)),
     .traits = ORD_TRAITS(ORD_TRAIT_SYMBOL_USE("callee", "func.func", ord_func_verify_call))},
    {.name = "func.call_indirect",
     .fields = ORD_FIELDS(ORD_OPERAND("callee", &ord_is_function_type),
                          ORD_OPERANDS("callee_operands", NULL), ORD_RESULTS("results", NULL),
                          ORD_VALUE_ATTRIBUTES),
     .checks = ORD_VERIFIER(verify_indirect_call)},
    {.name = "func.constant",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("value", &ord_is_flat_symbol), ORD_RESULT("result", NULL)),
     .traits = ORD_TRAITS(ORD_TRAIT_SYMBOL_USE("value", "func.func", verify_constant))},
};

const ord_dialect_def ord_dialect_func = {.name = "func", ORD_OPS(ops), .is_partial = true};

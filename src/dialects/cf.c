/* The cf dialect: branches between blocks. */
#include "dialects/dialects.h"

static const ord_constraint any_integer = {.summary = "an integer",
                                           .kinds = ORD_KIND(ORD_TYPE_INTEGER)};
static const ord_constraint integer_elements = {
    .summary = "dense integer elements",
    .kinds = ORD_KIND(ORD_ATTR_DENSE),
    .inner = &(const ord_constraint){
        .inner = &(const ord_constraint){.kinds = ORD_KIND(ORD_TYPE_INTEGER) |
                                                  ORD_KIND(ORD_TYPE_INDEX)}}};

static ord_values branch_operands(const ord_op *op, size_t successor, size_t *cursor)
{
    (void)successor;
    (void)cursor;
    return ord_op_all_operands(op);
}

static ord_values conditional_operands(const ord_op *op, size_t successor, size_t *cursor)
{
    (void)cursor;
    return ord_op_values(op, successor ? "falseDestOperands" : "trueDestOperands");
}

static ord_values switch_operands(const ord_op *op, size_t successor, size_t *cursor)
{
    if (!successor)
        return ord_op_values(op, "defaultOperands");
    size_t count =
        (size_t)ord_attr_ints(ord_op_attr(op, "case_operand_segments")).items[successor - 1];
    *cursor += count;
    return ord_values_slice(ord_op_values(op, "caseOperands"), *cursor - count, count);
}

/* Structural, because the branch interface indexes the groups by successor. Like MLIR, it lets
 * spare groups be. */
static void verify_group_count(ord_check *check, const ord_op *op)
{
    size_t cases = ord_op_num_successors(op) - 1;
    size_t groups = ord_attr_ints(ord_op_attr(op, "case_operand_segments")).count;
    ord_expect_count(
        (ord_rule){check, op, ORD_E_SEGMENT_SIZES, "case_operand_segments", "one for each case"},
        cases, ORD_MIN(groups, cases));
}

static const ord_trait group_per_case = {.name = "group-per-case",
                                         .checks = {{ORD_BEFORE_NESTED, verify_group_count}},
                                         .structural = true};

static void verify_switch(ord_check *check, const ord_op *op)
{
    const ord_term *values = ord_op_find_attr(op, "case_values");
    const ord_term *type = values ? ord_attr_type(values) : NULL;
    size_t count = type ? ord_ints_product(ord_type_shape(type)) : 0;
    ord_expect_count(
        (ord_rule){check, op, ORD_E_COUNT_MISMATCH, "case value", "its case successors"},
        ord_op_num_successors(op) - 1, count);
    if (type)
        ord_expect_type(
            (ord_rule){check, op, ORD_E_TYPE_MISMATCH, "case values", "the flag's type"},
            ord_op_type(op, "flag"), ord_type_element(type));
}

static void verify_weights(ord_check *check, const ord_op *op)
{
    const ord_term *attr = ord_op_find_attr(op, "branch_weights");
    ord_ints weights = attr ? ord_attr_ints(attr) : (ord_ints){0};
    if (weights.count &&
        ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "weight", "its successors"}, 2,
                         weights.count) &&
        !weights.items[0] && !weights.items[1])
        ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'branch_weights'",
                       "a weight that is not zero", ord_check_show(check, attr));
}

static const ord_op_def ops[] = {
    {.name = "cf.assert",
     .fields = ORD_FIELDS(ORD_OPERAND("arg", &ord_is_i1), ORD_ATTRIBUTE("msg", &ord_is_string))},
    {.name = "cf.br",
     .fields = ORD_FIELDS(ORD_OPERANDS("destOperands", NULL), ORD_SUCCESSOR("dest", ORD_SINGLE)),
     .traits = ORD_TRAITS(ORD_TRAIT_BRANCH(branch_operands), &ord_trait_terminator)},
    {.name = "cf.cond_br",
     .fields = ORD_FIELDS(
         ORD_OPERAND("condition", &ord_is_i1), ORD_OPERANDS("trueDestOperands", NULL),
         ORD_OPERANDS("falseDestOperands", NULL), ORD_SUCCESSOR("trueDest", ORD_SINGLE),
         ORD_SUCCESSOR("falseDest", ORD_SINGLE), ORD_OPTION("branch_weights", &ord_is_i32_array)),
     .traits = ORD_TRAITS(ORD_TRAIT_BRANCH(conditional_operands), &ord_trait_terminator),
     .checks = ORD_VERIFIER(verify_weights)},
    {.name = "cf.switch",
     .fields = ORD_FIELDS(ORD_OPERAND("flag", &any_integer), ORD_OPERANDS("defaultOperands", NULL),
                          ORD_OPERAND("caseOperands", NULL, .arity = ORD_VARIADIC,
                                      .split_by = "case_operand_segments"),
                          ORD_ATTRIBUTE("case_operand_segments", &ord_is_i32_array),
                          ORD_SUCCESSOR("defaultDestination", ORD_SINGLE),
                          ORD_SUCCESSOR("caseDestinations", ORD_VARIADIC),
                          ORD_OPTION("case_values", &integer_elements)),
     .traits =
         ORD_TRAITS(ORD_TRAIT_BRANCH(switch_operands), &ord_trait_terminator, &group_per_case),
     .checks = ORD_VERIFIER(verify_switch)},
};

const ord_dialect_def ord_dialect_cf = {.name = "cf", ORD_OPS(ops), .is_partial = true};

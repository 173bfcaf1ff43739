/* The scf dialect: structured control flow. */
#include "dialects/dialects.h"

#include <inttypes.h>

static ord_rule arguments_rule(ord_check *check, const ord_op *op, const char *subject,
                               const char *source)
{
    return (ord_rule){check, op, ORD_E_REGION_ARGUMENTS, subject, source};
}

/* A loop's body takes its induction variables and then `carried`, which it also yields. */
static void check_loop(ord_check *check, const ord_op *op, size_t num_variables,
                       const ord_term *variable_type, ord_values carried)
{
    ord_values arguments = ord_entry_arguments(op, 0);
    if (!ord_expect_count(
            arguments_rule(check, op, "body argument", "induction variables and carried values"),
            num_variables + carried.count, arguments.count))
        return;
    ord_rule rule = arguments_rule(check, op, "induction variable", NULL);
    ord_values variables = ord_values_slice(arguments, 0, num_variables);
    if (variable_type)
        ord_expect_types(rule, ORD_TERMS(variable_type), variables);
    else
        ord_expect_all(rule, &ord_is_index, variables);
    ord_expect_like(arguments_rule(check, op, "carried argument", "its initial values"), carried,
                    ord_values_slice(arguments, num_variables, carried.count));
}

static void check_results(ord_check *check, const ord_op *op, const char *initial)
{
    ord_expect_like(
        (ord_rule){check, op, ORD_E_REGION_BRANCH_MISMATCH, "result", "its initial values"},
        ord_op_values(op, initial), ord_op_all_results(op));
}

static void verify_for(ord_check *check, const ord_op *op)
{
    check_loop(check, op, 1, ord_op_type(op, "lowerBound"), ord_op_values(op, "initArgs"));
    check_results(check, op, "initArgs");
}

static void expect_block(ord_check *check, const ord_op *op, size_t region, const char *subject,
                         const char *wanted)
{
    if (!ord_region_num_blocks(ord_op_region(op, region)))
        ord_check_fail(check, op, ORD_E_EMPTY_REGION, subject, wanted, "an empty region");
}

static void verify_if(ord_check *check, const ord_op *op)
{
    if (ord_op_num_results(op))
        expect_block(check, op, 1, "else region", "a block, as the op has results");
}

static void verify_execute_region(ord_check *check, const ord_op *op)
{
    expect_block(check, op, 0, "region", "at least one block");
}

static void verify_while(ord_check *check, const ord_op *op)
{
    ord_expect_like(arguments_rule(check, op, "'before' argument", "its operands"),
                    ord_op_all_operands(op), ord_entry_arguments(op, 0));
    ord_expect_like(arguments_rule(check, op, "'after' argument", "its results"),
                    ord_op_all_results(op), ord_entry_arguments(op, 1));
}

static void verify_index_switch(ord_check *check, const ord_op *op)
{
    ord_ints cases = ord_attr_ints(ord_op_attr(op, "cases"));
    ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "case value", "its case regions"},
                     ord_op_num_regions(op) - 1, cases.count);
    const int64_t *sorted = ord_check_sorted(check, cases).items;
    for (size_t i = 1; i < cases.count; i++)
        if (sorted[i] == sorted[i - 1]) {
            ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'cases'", "each value once",
                           ord_check_say(check, "%" PRId64 " twice", sorted[i]));
            return;
        }
}

/* Only a verified constant is sure to hold a value of its result's type. */
static void check_step(ord_check *check, const ord_op *op, const ord_op *constant, const void *data)
{
    (void)data;
    const ord_term *value = ord_op_attr(constant, "value");
    if (ord_term_kind(value) != ORD_ATTR_INTEGER || ord_attr_int(value) > 0)
        return;
    ord_check_fail(check, op, ORD_E_INVALID_STEP, "constant step", "a positive one",
                   ord_check_show(check, value));
    ord_check_note(check, constant, "defined here");
}

static void verify_steps(ord_check *check, const ord_op *op)
{
    ord_values steps = ord_op_values(op, "step");
    for (size_t i = 0; i < steps.count; i++)
        if (ord_op_is(ord_value_definer(steps.items[i]), "arith.constant"))
            ord_check_once_verified(check, ord_value_definer(steps.items[i]), check_step, NULL);
}

/* Declare it last, so that a broken constant costs the loop no other check. */
static const ord_trait positive_steps = {.name = "positive-steps",
                                         .checks = {{ORD_AFTER_NESTED, verify_steps}},
                                         .dependent_traits = ORD_NO_TRAITS};

static void verify_parallel(ord_check *check, const ord_op *op)
{
    ord_values steps = ord_op_values(op, "step");
    ord_rule rule = {check, op, ORD_E_COUNT_MISMATCH, "lower bound", "its steps"};
    if (!steps.count)
        ord_check_fail(check, op, ORD_E_COUNT_MISMATCH, "step count", "at least 1", "0");
    else if (ord_expect_count(rule, steps.count, ord_op_values(op, "lowerBound").count)) {
        rule.subject = "upper bound";
        if (ord_expect_count(rule, steps.count, ord_op_values(op, "upperBound").count))
            check_loop(check, op, steps.count, NULL, (ord_values){0});
    }
    check_results(check, op, "initVals");
}

static void verify_reduce(ord_check *check, const ord_op *op)
{
    ord_values operands = ord_op_all_operands(op);
    if (!ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "region", "its operands"},
                          operands.count, ord_op_num_regions(op)))
        return;
    for (size_t i = 0; i < operands.count; i++) {
        const ord_term *type = ord_value_type(operands.items[i]);
        ord_expect_types(arguments_rule(check, op, "reduction argument", "the reduced operand"),
                         ORD_TERMS(type, type), ord_entry_arguments(op, i));
    }
}

static void verify_reduce_regions(ord_check *check, const ord_op *op)
{
    for (size_t i = 0; i < ord_op_num_regions(op); i++) {
        const ord_op *last = ord_check_terminator(check, ord_region_entry(ord_op_region(op, i)));
        if (last)
            ord_expect_type((ord_rule){check, last, ORD_E_REGION_BRANCH_MISMATCH, "operand",
                                       "the reduced operand"},
                            ord_value_type(ord_op_operand(op, i)), ord_op_type(last, "result"));
    }
}

/* Besides one mapping a loop there may be one mask, and of most dialects' attributes it is unknown
 * which they are. */
static void check_mapping(ord_check *check, const ord_op *op, size_t rank)
{
    const ord_term *attr = ord_op_find_attr(op, "mapping");
    ord_terms items = attr ? ord_term_items(attr) : (ord_terms){0};
    bool may_mask = false;
    for (size_t i = 0; i < items.count; i++) {
        const char *name = ord_term_text(items.items[i]);
        may_mask |= !ord_text_starts(name, "gpu.") || strcmp(name, "gpu.mask") == 0;
    }
    if (items.count && !(may_mask && items.count == rank + 1))
        ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "mapping", "its loops"}, rank,
                         items.count);
}

static void verify_forall(ord_check *check, const ord_op *op)
{
    size_t rank = ord_attr_ints(ord_op_attr(op, "staticLowerBound")).count;
    if (ord_expect_mixed_list(check, op, "staticLowerBound", "dynamicLowerBound", rank) &&
        ord_expect_mixed_list(check, op, "staticUpperBound", "dynamicUpperBound", rank) &&
        ord_expect_mixed_list(check, op, "staticStep", "dynamicStep", rank)) {
        check_loop(check, op, rank, NULL, ord_op_values(op, "outputs"));
        check_mapping(check, op, rank);
    }
    check_results(check, op, "outputs");
}

static const ord_trait combines_in_parallel = {.name = "combines-in-parallel"};

/* Its ops must combine results in parallel, which no built-in op does. */
static void verify_in_parallel(ord_check *check, const ord_op *op)
{
    const ord_op *child = ord_block_first_op(ord_region_entry(ord_op_region(op, 0)));
    for (; child; child = ord_op_next(child))
        if (ord_op_has_trait(child, &combines_in_parallel) == ORD_NO)
            ord_check_fail(check, child, ORD_E_WRONG_CHILD, "in 'scf.forall.in_parallel'",
                           "an op that combines results in parallel", "one that does not");
}

static const ord_trait restricts_children = {.name = "restricts-children",
                                             .checks = {{ORD_BEFORE_NESTED, verify_in_parallel}}};

static const ord_constraint ranked_tensor = {.summary = "a ranked tensor",
                                             .kinds = ORD_KIND(ORD_TYPE_TENSOR)};
static const ord_constraint dialect_attributes = {
    .summary = "an array of device mappings",
    .kinds = ORD_KIND(ORD_ATTR_ARRAY),
    .inner = &(const ord_constraint){.kinds = ORD_KIND(ORD_ATTR_DIALECT)}};

#define RESULTS ORD_RESULTS("results", NULL)
#define BOUND(name) ORD_OPERAND(name, &ord_is_signless_integer_or_index, .variable = 1)
#define YIELD_TO(field)                                                                            \
    {                                                                                              \
        "scf.yield", "results", field                                                              \
    }
#define YIELDS ORD_TRAIT_TERMINATED_BY("scf.yield"), ORD_TRAIT_REGION_BRANCH(YIELD_TO("results"))

static const ord_op_def ops[] = {
    {.name = "scf.for",
     .fields = ORD_FIELDS(
         BOUND("lowerBound"), BOUND("upperBound"), BOUND("step"), ORD_OPERANDS("initArgs", NULL),
         RESULTS, ORD_OPTION("unsignedCmp", &ord_is_unit), ORD_REGION("region", ORD_ONE_BLOCK)),
     .traits = ORD_TRAITS(&ord_trait_allocation_scope, YIELDS),
     .checks = ORD_VERIFIER(verify_for)},
    {.name = "scf.if",
     .fields = ORD_FIELDS(ORD_OPERAND("condition", &ord_is_i1), RESULTS,
                          ORD_REGION("thenRegion", ORD_ONE_BLOCK),
                          ORD_REGION("elseRegion", ORD_AT_MOST_ONE_BLOCK)),
     .traits = ORD_TRAITS(&ord_trait_no_region_arguments, YIELDS),
     .checks = ORD_VERIFIER(verify_if)},
    {.name = "scf.while",
     .fields = ORD_FIELDS(ORD_OPERANDS("inits", NULL), RESULTS, ORD_REGION("before", ORD_ONE_BLOCK),
                          ORD_REGION("after", ORD_ONE_BLOCK)),
     .traits = ORD_TRAITS(
         ORD_TRAIT_TERMINATED_BY("scf.condition", "scf.yield"),
         ORD_TRAIT_REGION_BRANCH({"scf.condition", "args", "results"}, YIELD_TO("inits"))),
     .checks = ORD_VERIFIER(verify_while)},
    {.name = "scf.execute_region",
     .fields = ORD_FIELDS(RESULTS, ORD_OPTION("no_inline", &ord_is_unit),
                          ORD_REGION("region", ORD_ANY_BLOCKS)),
     .traits =
         ORD_TRAITS(&ord_trait_no_region_arguments, ORD_TRAIT_REGION_BRANCH(YIELD_TO("results"))),
     .checks = ORD_VERIFIER(verify_execute_region)},
    {.name = "scf.index_switch",
     .fields =
         ORD_FIELDS(ORD_OPERAND("arg", &ord_is_index), ORD_ATTRIBUTE("cases", &ord_is_i64_array),
                    RESULTS, ORD_REGION("defaultRegion", ORD_ONE_BLOCK),
                    ORD_REGION("caseRegions", ORD_ONE_BLOCK, .arity = ORD_VARIADIC)),
     .traits = ORD_TRAITS(YIELDS),
     .checks = ORD_VERIFIER(verify_index_switch)},
    {.name = "scf.yield",
     .fields = ORD_FIELDS(ORD_OPERANDS("results", NULL)),
     .traits = ORD_TRAITS(&ord_trait_terminator,
                          ORD_TRAIT_PARENT("scf.execute_region", "scf.for", "scf.if",
                                           "scf.index_switch", "scf.while"))},
    {.name = "scf.condition",
     .fields = ORD_FIELDS(ORD_OPERAND("condition", &ord_is_i1), ORD_OPERANDS("args", NULL)),
     .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("scf.while"))},

    {.name = "scf.parallel",
     .fields =
         ORD_FIELDS(ORD_OPERANDS("lowerBound", &ord_is_index),
                    ORD_OPERANDS("upperBound", &ord_is_index), ORD_OPERANDS("step", &ord_is_index),
                    ORD_OPERANDS("initVals", NULL), RESULTS, ORD_REGION("region", ORD_ONE_BLOCK)),
     .traits = ORD_TRAITS(&ord_trait_allocation_scope, ORD_TRAIT_TERMINATED_BY("scf.reduce"),
                          ORD_TRAIT_REGION_BRANCH({"scf.reduce", "operands", "results"}),
                          &positive_steps),
     .checks = ORD_VERIFIER(verify_parallel)},
    {.name = "scf.reduce",
     .fields = ORD_FIELDS(ORD_OPERANDS("operands", NULL),
                          ORD_REGION("reductions", ORD_ONE_BLOCK, .arity = ORD_VARIADIC)),
     .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("scf.parallel"),
                          ORD_TRAIT_TERMINATED_BY("scf.reduce.return")),
     .checks = {{ORD_BEFORE_NESTED, verify_reduce}, {ORD_AFTER_NESTED, verify_reduce_regions}}},
    {.name = "scf.reduce.return",
     .fields = ORD_FIELDS(ORD_OPERAND("result", NULL)),
     .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("scf.reduce"))},

    {.name = "scf.forall",
     .fields = ORD_FIELDS(
         ORD_OPERANDS("dynamicLowerBound", &ord_is_index),
         ORD_OPERANDS("dynamicUpperBound", &ord_is_index),
         ORD_OPERANDS("dynamicStep", &ord_is_index),
         ORD_ATTRIBUTE("staticLowerBound", &ord_is_i64_array),
         ORD_ATTRIBUTE("staticUpperBound", &ord_is_i64_array),
         ORD_ATTRIBUTE("staticStep", &ord_is_i64_array), ORD_OPERANDS("outputs", &ranked_tensor),
         RESULTS, ORD_OPTION("mapping", &dialect_attributes), ORD_REGION("region", ORD_ONE_BLOCK)),
     .traits =
         ORD_TRAITS(&ord_trait_allocation_scope, ORD_TRAIT_TERMINATED_BY("scf.forall.in_parallel")),
     .checks = ORD_VERIFIER(verify_forall)},
    {.name = "scf.forall.in_parallel",
     .fields = ORD_FIELDS(ORD_REGION("region", ORD_ONE_BLOCK)),
     .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("scf.forall"),
                          &ord_trait_no_terminator, &ord_trait_graph_regions, &restricts_children)},
};

const ord_dialect_def ord_dialect_scf = {.name = "scf", ORD_OPS(ops), .is_partial = true};

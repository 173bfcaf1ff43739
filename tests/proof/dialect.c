/* The dialect `p`, as the verifier is given it. */
#include "proof/sketch.h"

static void fail_if_asked(ord_check *check, const ord_op *op, int which, const char *code)
{
    const ord_term *fails = ord_op_find_attr(op, "fail");
    if (fails && ord_attr_int(fails) & which)
        ord_check_fail(check, op, code, "check", "a pass", "a failure");
}

static void after_wait(ord_check *check, const ord_op *op, const ord_op *other, const void *data)
{
    (void)other;
    (void)data;
    fail_if_asked(check, op, FAIL_WAITS, "waits");
}

static void verify_waits(ord_check *check, const ord_op *op)
{
    ord_values operands = ord_op_all_operands(op);
    for (size_t i = 0; i < operands.count; i++)
        if (ord_value_definer(operands.items[i]))
            ord_check_once_verified(check, ord_value_definer(operands.items[i]), after_wait, NULL);
}

static void verify_first(ord_check *check, const ord_op *op)
{
    fail_if_asked(check, op, FAIL_FIRST, "first");
}

static void verify_second(ord_check *check, const ord_op *op)
{
    fail_if_asked(check, op, FAIL_SECOND, "second");
}

static void verify_box(ord_check *check, const ord_op *op)
{
    if (!ord_op_next(op) || ord_check_structure_of(check, ord_op_next(op)))
        fail_if_asked(check, op, FAIL_OWN, "own");
}

static void verify_box_region(ord_check *check, const ord_op *op)
{
    fail_if_asked(check, op, FAIL_LATE, "late");
}

static void verify_use(ord_check *check, const ord_op *user, const ord_op *target)
{
    (void)target;
    fail_if_asked(check, user, FAIL_USE, "use");
}

static const ord_trait waits = {.name = "waits",
                                .checks = {{ORD_BEFORE_NESTED, verify_waits}},
                                .dependent_traits = ORD_NO_TRAITS};
static const ord_trait first = {.name = "first",
                                .checks = {{ORD_BEFORE_NESTED, verify_first}},
                                .dependent_traits = ORD_NO_TRAITS};
static const ord_trait second = {.name = "second",
                                 .checks = {{ORD_BEFORE_NESTED, verify_second}},
                                 .dependent_traits = ORD_TRAITS(&first)};

#define VALUES                                                                                     \
    ORD_OPERAND("inputs", NULL, .arity = ORD_VARIADIC),                                            \
        ORD_RESULT("outputs", NULL, .arity = ORD_VARIADIC)

const ord_op_def dialect[MODULE] = {
    [PLAIN] = {.name = "p.plain", .fields = ORD_FIELDS(VALUES)},
    [END] = {.name = "p.end",
             .fields = ORD_FIELDS(VALUES),
             .traits = ORD_TRAITS(&ord_trait_terminator, &waits)},
    [JUMP] = {.name = "p.jump",
              .fields = ORD_FIELDS(VALUES, ORD_SUCCESSOR("target", ORD_SINGLE),
                                   ORD_SUCCESSOR("others", ORD_VARIADIC)),
              .traits = ORD_TRAITS(&ord_trait_terminator)},
    [FLOW] = {.name = "p.flow", .fields = ORD_FIELDS(VALUES, ORD_REGION("body", ORD_ANY_BLOCKS))},
    [GRAPH] = {.name = "p.graph",
               .fields = ORD_FIELDS(VALUES, ORD_REGION("body", ORD_ANY_BLOCKS)),
               .traits = ORD_TRAITS(&ord_trait_graph_regions, &ord_trait_no_terminator)},
    [SEALED] = {.name = "p.sealed",
                .fields =
                    ORD_FIELDS(VALUES, ORD_REGION("bodies", ORD_ANY_BLOCKS, .arity = ORD_VARIADIC)),
                .traits = ORD_TRAITS(&ord_trait_isolated, &ord_trait_no_terminator)},
    [TABLE] = {.name = "p.table",
               .fields = ORD_FIELDS(VALUES, ORD_REGION("body", ORD_ONE_BLOCK)),
               .traits = ORD_TRAITS(&ord_trait_symbol_table, &ord_trait_no_terminator)},
    [SYMBOL] = {.name = "p.symbol",
                .fields = ORD_FIELDS(VALUES, ORD_ATTRIBUTE("sym_name", &ord_is_string)),
                .traits = ORD_TRAITS(&ord_trait_symbol)},
    [OTHER] = {.name = "p.other",
               .fields = ORD_FIELDS(VALUES, ORD_ATTRIBUTE("sym_name", &ord_is_string)),
               .traits = ORD_TRAITS(&ord_trait_symbol)},
    [CALL] = {.name = "p.call",
              .fields = ORD_FIELDS(VALUES, ORD_ATTRIBUTE("callee", &ord_is_flat_symbol)),
              .traits = ORD_TRAITS(&waits, ORD_TRAIT_SYMBOL_USE("callee", "p.symbol", verify_use))},
    [BOX] = {.name = "p.box",
             .fields =
                 ORD_FIELDS(VALUES, ORD_REGION("body", ORD_ANY_BLOCKS, .arity = ORD_OPTIONAL)),
             .traits = ORD_TRAITS(&waits, &first, &second, ORD_TRAIT_TERMINATED_BY("p.end")),
             .checks = {{ORD_BEFORE_NESTED, verify_box}, {ORD_AFTER_NESTED, verify_box_region}}},
    [FIXED] = {.name = "p.fixed",
               .fields = ORD_FIELDS(
                   ORD_OPERAND("count", &ord_is_i32),
                   ORD_OPERAND("initial", NULL, .arity = ORD_OPTIONAL, .variable = 1),
                   ORD_RESULT("final", NULL, .variable = 1), ORD_ATTRIBUTE("flag", &ord_is_unit),
                   ORD_REGION("body", ORD_ONE_BLOCK, .arguments = ORD_CONSTRAINTS(&ord_is_i32)),
                   ORD_SUCCESSOR("target", ORD_SINGLE)),
               .traits = ORD_TRAITS(&ord_trait_terminator)},
    [SPLIT] = {.name = "p.split",
               .fields =
                   ORD_FIELDS(ORD_OPERAND("count", &ord_is_i32, .arity = ORD_OPTIONAL),
                              ORD_OPERAND("floats", &ord_is_float, .arity = ORD_VARIADIC),
                              ORD_RESULT("sum", &ord_is_float, .arity = ORD_OPTIONAL),
                              ORD_REGION("bodies", ORD_AT_MOST_ONE_BLOCK, .arity = ORD_VARIADIC),
                              ORD_SUCCESSOR("target", ORD_OPTIONAL))},
};

/* A plugin with one bug planted for each oracle, on which the tests see every oracle and engine
 * fire. */
#include "ir/ir.h"
#include "traits/traits.h"

#include <ordeal/dialect.h>
#include <poll.h>
#include <stdlib.h>

static bool is_armed(const ord_op *op)
{
    return ord_op_find_attr(op, "armed");
}

static void fail(ord_check *check, const ord_op *op, const char *code)
{
    ord_check_fail(check, op, code, "planted", "one thing", "another");
}

/* The generator puts its ops into functions, so a mutator must take a seed's operand away. */
static bool is_bare(const ord_op *op)
{
    return !ord_op_num_operands(op) && ord_op_is(ord_op_parent(op), "builtin.module");
}

static void follow_first_operand(ord_check *check, const ord_op *op)
{
    const ord_value *first = ord_op_num_operands(op) ? ord_op_operand(op, 0) : NULL;
    if ((first || is_bare(op)) && ord_term_kind(ord_value_type(first)) == ORD_TYPE_NONE)
        fail(check, op, ORD_E_OPERAND_TYPE);
}

/* Only a sanitizer can see this one, which it does even in a plugin that was built without. */
static void overrun(ord_check *check, const ord_op *op)
{
    char *volatile bytes = calloc(8, 1); /* Or the compiler would know the answer. */
    if (bytes && memchr(bytes, 'x', is_bare(op) ? 9 : 8))
        fail(check, op, ORD_E_OPERAND_COUNT);
    free(bytes);
}

static void give_up(ord_check *check, const ord_op *op)
{
    (void)check;
    (void)op;
    abort();
}

/* It sleeps, so that other tests have the core meanwhile. */
static void stall(ord_check *check, const ord_op *op)
{
    (void)check;
    for (volatile bool forever = is_bare(op) || ord_op_is(op, "stuck.op"); forever;)
        poll(NULL, 0, 100);
}

static void hoard(ord_check *check, const ord_op *op)
{
    enum { MEGABYTES = 700 };
    for (int i = 0; i < MEGABYTES && is_armed(op); i++)
        ord_check_ints(check, (1 << 20) / sizeof(int64_t))[0] = 1;
}

static void leak(ord_check *check, const ord_op *op)
{
    static void *volatile lost;
    (void)check;
    if (is_armed(op))
        lost = malloc(100);
    (void)lost;
}

/* A rule that the op does not have. */
static void refuse_nesting(ord_check *check, const ord_op *op)
{
    if (ord_op_is(ord_op_parent(op), "scf.execute_region"))
        fail(check, op, ORD_E_WRONG_PARENT);
}

/* It has the name and the data of the stock trait, and checks nothing. */
static void accept_any_parent(ord_check *check, const ord_op *op)
{
    (void)check;
    (void)op;
}

static void order_by_address(ord_check *check, const ord_op *op)
{
    if (ord_op_next(op) && (uintptr_t)ord_op_next(op) > (uintptr_t)op)
        fail(check, op, ORD_E_WRONG_CHILD);
}

/* Printing does not keep columns. */
static void depend_on_layout(ord_check *check, const ord_op *op)
{
    if (op->at.column == 1)
        fail(check, op, ORD_E_WRONG_CHILD);
}

/* None of these crashes on the inputs that the tests give it. */
static void assume_operand(ord_check *check, const ord_op *op)
{
    (void)check;
    ord_op_operand(op, 1);
}

static void assume_attribute(ord_check *check, const ord_op *op)
{
    (void)check;
    ord_op_attr(op, "size");
}

static void assume_terminator(ord_check *check, const ord_op *op)
{
    (void)check;
    ord_block_terminator(ord_region_entry(ord_op_region(op, 0)));
}

static void assume_entry(ord_check *check, const ord_op *op)
{
    (void)check;
    ord_region_entry(ord_op_region(op, 0));
}

static void assume_callee_type(ord_check *check, const ord_op *op)
{
    (void)check;
    if (ord_op_is(ord_op_next(op), "func.func"))
        ord_op_attr(ord_op_next(op), "function_type");
}

static void ask_too_early(ord_check *check, const ord_op *op)
{
    ord_check_terminator(check, ord_region_entry(ord_op_region(op, 0)));
}

static void count_operands(ord_check *check, const ord_op *op)
{
    if (ord_op_num_operands(op) < 2)
        fail(check, op, ORD_E_OPERAND_COUNT);
}

static void ask_about_definer(ord_check *check, const ord_op *op)
{
    const ord_op *definer = ord_value_definer(ord_op_operand(op, 0));
    if (definer)
        ord_check_structure_of(check, definer);
}

static const ord_trait has_two = {.name = "has-two",
                                  .checks = {{ORD_BEFORE_NESTED, count_operands}}};
static const ord_trait reads_second = {.name = "reads-second",
                                       .checks = {{ORD_BEFORE_NESTED, assume_operand}},
                                       .dependent_traits = ORD_TRAITS(&has_two)};
static const ord_trait forgets_dependency = {.name = "reads-second",
                                             .checks = {{ORD_BEFORE_NESTED, assume_operand}},
                                             .dependent_traits = ORD_NO_TRAITS};
static const ord_trait lax_parent = {.name = "parent",
                                     .checks = {{ORD_BEFORE_NESTED, accept_any_parent}},
                                     .data = ORD_NAMES("planted.holder")};

static const ord_field values[2] = {ORD_OPERAND("values", NULL, .arity = ORD_VARIADIC)};
static const ord_field one_block[2] = {ORD_REGION("body", ORD_ONE_BLOCK)};

// clang-format off
#define OP(op_name, field_list, check) \
    {.name = (op_name), .fields = (field_list), .checks = {{ORD_BEFORE_NESTED, check}}}
// clang-format on

/* Each bug has a dialect of its own, so that --only can aim at it. */
static const ord_op_def ops[] = {
    OP("crash.op", values, follow_first_operand),
    OP("doomed.op", NULL, give_up),
    OP("overrun.op", values, overrun),
    OP("hang.op", values, stall),
    OP("stuck.op", NULL, stall),
    OP("memory.hoard", NULL, hoard),
    OP("memory.leak", NULL, leak),
    OP("alarm.op", NULL, refuse_nesting),
    {.name = "missed.end",
     .fields = ORD_FIELDS(ORD_OPERAND("value", NULL)),
     .traits = ORD_TRAITS(&ord_trait_terminator, &lax_parent)},
    {.name = "planted.holder", .fields = one_block},
    OP("unstable.op", NULL, order_by_address),
    OP("layout.op", NULL, depend_on_layout),
    OP("order.operand", values, assume_operand),
    OP("order.attribute", ORD_FIELDS(ORD_ATTRIBUTE("size", NULL, .arity = ORD_OPTIONAL)),
       assume_attribute),
    OP("order.terminator", one_block, assume_terminator),
    OP("order.entry", ORD_FIELDS(ORD_REGION("body", ORD_AT_MOST_ONE_BLOCK)), assume_entry),
    OP("order.callee", NULL, assume_callee_type),
    OP("order.early", one_block, ask_too_early),
    {.name = "order.dependent", .fields = values, .traits = ORD_TRAITS(&has_two, &reads_second)},
    {.name = "order.independent",
     .fields = values,
     .traits = ORD_TRAITS(&has_two, &forgets_dependency)},
    /* This one has no bug. */
    {.name = "sound.loop",
     .fields = ORD_FIELDS(ORD_OPERAND("step", NULL), ORD_REGION("body", ORD_ONE_BLOCK)),
     .traits = ORD_TRAITS(ORD_TRAIT_TERMINATED_BY("sound.end")),
     .checks = {{ORD_BEFORE_NESTED, ask_about_definer}}},
    {.name = "sound.end", .traits = ORD_TRAITS(&ord_trait_terminator)},
};

static ord_status define_ops(ord_context *context, ord_report *report)
{
    ord_status status = ORD_OK;
    for (size_t i = 0; i < ORD_COUNT(ops) && status == ORD_OK; i++)
        status = ord_context_register(context, &ops[i], report);
    return status;
}

ORD_PLUGIN(.set_up = define_ops);

/* A plugin: a dialect of lists, with a type, five ops, a trait and two verifiers.
 * -DPLANT_BUG takes away one dependency between its checks. See reference/dialects.md. */
#include <ordeal/dialect.h>

/* Type variables. In one op, everything that T matches is the same type. */
enum { T = 1, U };

#define ANY(v) ORD_WHERE(.variable = (v))
#define LIST_OF(v) ORD_WHERE(.base = "!toy.list", .parameters = ORD_CONSTRAINTS(ANY(v)))

static const ord_constraint number = {.any_of = ORD_ANY_OF(ORD_IS("i32"), ORD_IS("f32"))};

static const ord_term_def types[] = {
    {.name = "toy.list", .fields = ORD_FIELDS(ORD_PARAMETER("element", &number))},
};

/* A trait whose check later ones can rely on. */
static void verify_two_inputs(ord_check *check, const ord_op *op)
{
    size_t count = ord_op_num_operands(op);
    if (count < 2)
        ord_check_fail(check, op, "toy-inputs", "inputs", "at least 2",
                       ord_check_say(check, "%zu", count));
}

static const ord_trait two_inputs = {
    .name = "two-inputs",
    .checks = {{ORD_BEFORE_NESTED, verify_two_inputs}},
};

/* This one takes for granted that there are two. */
static void verify_distinct(ord_check *check, const ord_op *op)
{
    if (ord_op_operand(op, 0) == ord_op_operand(op, 1))
        ord_check_fail(check, op, "toy-distinct", "first two inputs", "different lists", "one");
}

static const ord_trait distinct = {
    .name = "distinct",
    .checks = {{ORD_BEFORE_NESTED, verify_distinct}},
#ifdef PLANT_BUG
    .dependent_traits = ORD_NO_TRAITS,
#else
    .dependent_traits = ORD_TRAITS(&two_inputs),
#endif
};

/* It reads a nested op, so it runs after those, and asks whether that one is sound. */
static void verify_map(ord_check *check, const ord_op *op)
{
    const ord_op *yield = ord_check_terminator(check, ord_region_entry(ord_op_region(op, 0)));
    if (!yield)
        return;
    const ord_term *wanted = ord_term_parameter(ord_op_type(op, "mapped"), "element");
    const ord_term *actual = ord_op_type(yield, "value");
    if (!ord_term_equal(wanted, actual))
        ord_check_fail(check, yield, "toy-yield", "value", ord_check_show(check, wanted),
                       ord_check_show(check, actual));
}

static const ord_op_def ops[] = {
    {
        .name = "toy.make",
        .fields = ORD_FIELDS(ORD_OPERAND("items", ANY(T), .arity = ORD_VARIADIC),
                             ORD_RESULT("list", LIST_OF(T))),
    },
    {
        .name = "toy.count",
        .fields = ORD_FIELDS(
            ORD_OPERAND("list", LIST_OF(T)),
            ORD_OPERAND("equal_to", ANY(T), .arity = ORD_OPTIONAL, .marker = ORD_NONE_BY_DEFAULT),
            ORD_RESULT("count", ORD_IS("index"), .marker = ORD_INFER_TYPE)),
    },
    {
        .name = "toy.zip",
        .fields = ORD_FIELDS(ORD_OPERAND("inputs", LIST_OF(T), .arity = ORD_VARIADIC),
                             ORD_RESULT("zipped", LIST_OF(T))),
        .traits = ORD_TRAITS(&two_inputs, &distinct),
    },
    {
        .name = "toy.map",
        .fields =
            ORD_FIELDS(ORD_OPERAND("list", LIST_OF(T)), ORD_RESULT("mapped", LIST_OF(U)),
                       ORD_REGION("body", ORD_ONE_BLOCK, .arguments = ORD_CONSTRAINTS(ANY(T)))),
        .traits = ORD_TRAITS(ORD_TRAIT_TERMINATED_BY("toy.yield")),
        .checks = {{ORD_AFTER_NESTED, verify_map}},
    },
    {
        .name = "toy.yield",
        .fields = ORD_FIELDS(ORD_OPERAND("value", &number)),
        .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("toy.map")),
    },
};

static const ord_dialect_def toy = {.name = "toy", ORD_OPS(ops), ORD_TYPES(types)};

ORD_PLUGIN(.dialect = &toy);

/* The ops of the ideal dialect, and what must hold before its invariants can run. */
#include "dialects/dialects.h"
#include "ideal/ideal.h"

static const ord_constraint is_node = {.is = "!ideal.node"};
static const ord_constraint is_number = {.summary = "an integer",
                                         .kinds = ORD_KIND(ORD_ATTR_INTEGER)};
static const ord_constraint is_count = {.summary = "an integer that is not negative",
                                        .kinds = ORD_KIND(ORD_ATTR_INTEGER),
                                        .test = ord_test_value,
                                        .data = ORD_BETWEEN(0, INT32_MAX)};
static const ord_constraint is_flag = {.summary = "a unit attribute, true or false",
                                       .any_of = ORD_ANY_OF(&ord_is_unit, &ord_is_bool_attr)};

static void verify_precedence(ord_check *check, const ord_op *op)
{
    const ord_term *count = ord_op_find_attr(op, "prec");
    if (count && (size_t)ord_attr_int(count) > ord_op_num_operands(op))
        ord_check_fail(check, op, ORD_E_COUNT_MISMATCH, "attribute 'prec'",
                       ord_check_say(check, "at most its %zu operands", ord_op_num_operands(op)),
                       ord_check_show(check, count));
}

static const ord_trait precedence = {
    .name = "precedence", .checks = {{ORD_BEFORE_NESTED, verify_precedence}}, .structural = true};

static void verify_holds_nodes(ord_check *check, const ord_op *op)
{
    const ord_op *root = NULL;
    bool is_mach = ord_ideal_flag(op, "mach");
    const ord_op *inner = ord_block_first_op(ord_region_entry(ord_op_region(op, 0)));
    for (; inner; inner = ord_op_next(inner)) {
        if (!ord_ideal_class(inner) && !ord_op_is(inner, ORD_IDEAL_NULL)) {
            ord_check_fail(check, inner, ORD_E_WRONG_CHILD, "in an ideal graph",
                           "a node or an 'ideal.null'", "another op");
        } else if (ord_op_is(inner, "ideal.Root") && root && !is_mach) {
            ord_check_fail(check, inner, ORD_E_ROOT_COUNT, "in its graph", "one Root", "a second");
            ord_check_note(check, root, "the first");
        } else if (ord_op_is(inner, "ideal.Root")) {
            root = inner;
        }
    }
    if (!root && !is_mach && !ord_ideal_flag(op, "partial"))
        ord_check_fail(check, op, ORD_E_ROOT_COUNT, "nodes", "one Root", "none");
}

static const ord_trait holds_nodes = {.name = "restricts-children",
                                      .checks = {{ORD_AFTER_NESTED, verify_holds_nodes}},
                                      .dependent_traits = ORD_NO_TRAITS};

static const ord_trait invariants = {.name = "invariants",
                                     .whole_graph = ord_verify_invariants,
                                     .dependent_traits =
                                         ORD_TRAITS(&ord_trait_isolated, &holds_nodes),
                                     .data = &ord_ideal_invariants};

static const ord_op_def ops[] = {
    {.name = ORD_IDEAL_GRAPH,
     .fields = ORD_FIELDS(ORD_REGION("body", ORD_ONE_BLOCK, .arguments = ORD_NO_ARGUMENTS),
                          ORD_OPTION("method", &ord_is_string), ORD_OPTION("phase", &ord_is_string),
                          ORD_OPTION("group", &is_number), ORD_OPTION("partial", &is_flag),
                          ORD_OPTION("mach", &is_flag), ORD_OPTION("before_igvn", &is_flag)),
     .traits = ORD_TRAITS(&ord_trait_no_properties, &ord_trait_isolated, &ord_trait_no_terminator,
                          &ord_trait_graph_regions, &holds_nodes, &invariants)},
    {.name = ORD_IDEAL_NULL,
     .fields = ORD_FIELDS(ORD_RESULT("result", &is_node, .marker = ORD_INFER_TYPE)),
     .traits = ORD_TRAITS(ORD_TRAIT_PARENT(ORD_IDEAL_GRAPH))},
    {.name = ORD_IDEAL_NODE,
     .fields = ORD_FIELDS(ORD_OPERANDS("inputs", &is_node),
                          ORD_RESULT("result", &is_node, .marker = ORD_INFER_TYPE),
                          ORD_OPTION("idx", &is_number), ORD_OPTION("con", &is_number),
                          ORD_OPTION("size", &is_count), ORD_OPTION("prec", &is_count),
                          ORD_OPTION("spec", &ord_is_string), ORD_OPTION("control", &is_flag),
                          ORD_OPTION("opaque", &is_flag)),
     .traits =
         ORD_TRAITS(&ord_trait_no_properties, &precedence, ORD_TRAIT_PARENT(ORD_IDEAL_GRAPH))},
};

const ord_dialect_def ord_dialect_ideal = {.name = ORD_IDEAL, ORD_OPS(ops), .is_partial = true};

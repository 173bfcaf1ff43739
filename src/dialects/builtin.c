/* The builtin dialect, and the list of all the built-in ones. */
#include "dialects/dialects.h"

const ord_dialect_def *const ord_builtin_dialects[] = {&ord_dialect_builtin,
                                                       &ord_dialect_func,
                                                       &ord_dialect_cf,
                                                       &ord_dialect_arith,
                                                       &ord_dialect_scf,
                                                       &ord_dialect_memref,
                                                       NULL};

static void verify_module(ord_check *check, const ord_op *op)
{
    const ord_term *attributes = ord_op_attr_dictionary(op);
    if (attributes)
        ord_expect_dialect_keys(check, op, attributes, ORD_NAMES("sym_name", "sym_visibility"));
}

static void verify_cast(ord_check *check, const ord_op *op)
{
    if (!ord_op_num_results(op))
        ord_check_fail(check, op, ORD_E_COUNT_MISMATCH, "result count", "at least 1", "0");
}

static const ord_op_def ops[] = {
    {.name = "builtin.module",
     .fields = ORD_FIELDS(ORD_OPTION("sym_name", &ord_is_string),
                          ORD_OPTION("sym_visibility", &ord_is_string),
                          ORD_REGION("bodyRegion", ORD_ONE_BLOCK)),
     .traits =
         ORD_TRAITS(&ord_trait_isolated, &ord_trait_no_region_arguments, &ord_trait_symbol_table,
                    &ord_trait_symbol, &ord_trait_no_terminator, &ord_trait_graph_regions),
     .checks = ORD_VERIFIER(verify_module)},
    {.name = "builtin.unrealized_conversion_cast",
     .fields = ORD_FIELDS(ORD_OPERANDS("inputs", NULL), ORD_RESULTS("outputs", NULL)),
     .checks = ORD_VERIFIER(verify_cast)},
};

const ord_dialect_def ord_dialect_builtin = {.name = "builtin", ORD_OPS(ops), .is_partial = true};

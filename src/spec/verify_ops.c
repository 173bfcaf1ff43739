/* The rules that an op of a specialised function can check by itself. */
#include "spec/checks.h"

static void expect_flag(ord_check *check, const ord_op *body)
{
    ord_values results = ord_op_values(body, "results");
    const ord_term *last = results.count ? ord_value_type(results.items[results.count - 1]) : NULL;
    if (!last || ord_constraint_test(&ord_is_i1, last) != ORD_YES)
        ord_check_fail(check, body, ORD_E_LOST_FAILURE, "last result", "i1, as it is flagged",
                       ord_check_show(check, last));
}

void ord_spec_verify_body(ord_check *check, const ord_op *op)
{
    if (!ord_region_num_blocks(ord_op_region(op, 0)))
        ord_check_fail(check, op, ORD_E_EMPTY_REGION, "region", "at least one block", "none");
    else
        ord_expect_like(
            (ord_rule){check, op, ORD_E_REGION_ARGUMENTS, "entry argument", "its operands"},
            ord_op_values(op, "arguments"), ord_entry_arguments(op, 0));
    if (ord_op_find_attr(op, "flagged"))
        expect_flag(check, op);
}

void ord_spec_verify_return(ord_check *check, const ord_op *op)
{
    const ord_op *body = ord_op_parent(op);
    if (ord_check_structure_of(check, body) &&
        !ord_expect_like(
            (ord_rule){check, op, ORD_E_RETURN_MISMATCH, "operand", "the body's results"},
            ord_op_values(body, "results"), ord_op_values(op, "operands")))
        ord_check_note(check, body, "the body");
}

void ord_spec_verify_resume(ord_check *check, const ord_op *op)
{
    if (op->previous)
        ord_check_fail(check, op, ORD_E_RESUME_POINT, "place", "the top of its block",
                       ord_check_say(check, "%s before it", ord_check_quote(check, op->previous)));
    else if (ord_block_is_entry(op->block))
        ord_check_fail(check, op, ORD_E_RESUME_POINT, "place", "a block that an edge can lead to",
                       "the entry block");
}

void ord_spec_verify_polarity(ord_check *check, const ord_op *op)
{
    const ord_block *success = ord_op_successor(op, 0);
    if (!ord_resumes(success) || ord_resumes(ord_op_successor(op, 1)))
        return;
    ord_check_fail(check, op, ORD_E_INVERTED_CHECK, "edges", "success first and failure last",
                   "them swapped");
    ord_check_note(check, success->first, "success leads here");
}

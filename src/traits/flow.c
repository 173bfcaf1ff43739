/* Interfaces for the values that flow along branches, and out of regions. */
#include "traits/traits.h"

void ord_verify_branch(ord_check *check, const ord_op *op)
{
    const ord_branch_flow *flow = ord_check_data(check);
    for (size_t i = 0, cursor = 0; i < ord_op_num_successors(op); i++) {
        const ord_block *target = ord_op_successor(op, i);
        ord_values passed = flow->operands(op, i, &cursor);
        /* No operands would make a branch to the entry block right; its block reports that. */
        if (ord_block_is_entry(target))
            continue;
        const char *subject =
            i ? ord_check_say(check, "successor #%zu operand", i) : "successor #0 operand";
        ord_expect_like(
            (ord_rule){check, op, ORD_E_BRANCH_MISMATCH, subject, "the block's arguments"},
            ord_block_all_arguments(target), passed);
    }
}

static void check_exit(ord_check *check, const ord_op *op, const ord_block *block,
                       const ord_region_exit *exit)
{
    const ord_op *last = ord_check_terminator(check, block);
    if (!ord_op_is(last, exit->terminator))
        return;
    ord_rule rule = {check, last, ORD_E_REGION_BRANCH_MISMATCH, "passed value",
                     ord_check_say(check, "the %s of its parent", exit->into)};
    if (!ord_expect_like(rule, ord_op_values(op, exit->into), ord_op_values(last, exit->operands)))
        ord_check_note(check, op, "the parent");
}

void ord_verify_region_branch(ord_check *check, const ord_op *op)
{
    const ord_region_exit *exit = ord_check_data(check);
    for (size_t i = 0; i < ord_op_num_regions(op); i++, exit += exit[1].terminator != NULL) {
        const ord_region *region = ord_op_region(op, i);
        /* Values can only come out of a block, which the op's own verifier has insisted on. */
        const ord_block *block =
            ord_op_num_results(op) ? ord_region_entry(region) : ord_region_first_block(region);
        for (; block; block = ord_block_next(block))
            check_exit(check, op, block, exit);
    }
}

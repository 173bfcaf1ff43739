/* The end of step 4 for one block: it ends as it must, and control leaves only there. A block
 * that passes is one whose terminator may be read, and whose edges dominance may follow. */
#include "verify/verifier.h"

static void report_not_last(ord_check *check, const ord_op *op)
{
    ord_check_fail(check, op, ORD_E_TERMINATOR_NOT_LAST, "place", "the end of its block",
                   ord_check_say(check, "%s after it", ord_check_quote(check, op->next)));
}

static void verify_is_last(ord_check *check, const ord_op *op)
{
    if (op->next)
        report_not_last(check, op);
}

const ord_trait ord_trait_terminator = {.name = "terminator",
                                        .checks = {{ORD_BEFORE_NESTED, verify_is_last}},
                                        .dependent_traits = ORD_NO_TRAITS};
const ord_trait ord_trait_no_terminator = {.name = "no-terminator"};

/* A defined op has reported its own faults, so the block is skipped on their account. */
static void check_edges(ord_check *check, const ord_op *op)
{
    if (op->info && ord_op_fit(op, ORD_FIELD_SUCCESSOR) != ORD_FITS) {
        ord_check_structure_of(check, op);
        return;
    }
    if (op->next && ord_op_flagged(op, ORD_IS_TERMINATOR))
        ord_check_unfailed(check, op);
    else if (op->next && op->num_successors)
        report_not_last(check, op);
    for (size_t i = 0; i < op->num_successors; i++)
        if (!op->successors[i]->previous) {
            ord_check_fail(check, op, ORD_E_BRANCH_TO_ENTRY,
                           ord_check_say(check, "successor #%zu", i),
                           "a block that is not its region's first", "the entry block");
            ord_check_note_at(check, op->successors[i]->at, "the entry block");
        }
}

static bool needs_terminator(ord_check *check, const ord_op *parent, const ord_block *block)
{
    bool is_alone = block->region->num_blocks == 1;
    if (!parent->info)
        return !is_alone;
    if (!ord_op_flagged(parent, ORD_NEEDS_NO_TERMINATOR))
        return true;
    /* If the parent allows one block only, the second is the fault and not how the two end. */
    return !is_alone && ord_check_structure_of(check, parent);
}

void ord_verify_block(ord_check *check, const ord_op *parent)
{
    const ord_block *block = check->block;
    bool ended_early = false;
    ORD_EACH_OP (op, block) {
        check_edges(check, op);
        ended_early |= op->next && (op->num_successors || ord_op_flagged(op, ORD_IS_TERMINATOR));
    }
    const ord_op *last = block->last;
    bool may_end = last && (!last->info || ord_op_flagged(last, ORD_IS_TERMINATOR));
    if (may_end || ended_early || !needs_terminator(check, parent, block))
        return;
    if (last) {
        ord_check_fail(check, last, ORD_E_MISSING_TERMINATOR, "ends its block", "a terminator",
                       "an op that is not one");
    } else {
        ord_check_fail(check, parent, ORD_E_EMPTY_BLOCK,
                       ord_check_say(check, "block in region #%u", (unsigned)block->region->index),
                       "at least a terminator", "no op");
        ord_check_note_at(check, block->at, "the empty block");
    }
}

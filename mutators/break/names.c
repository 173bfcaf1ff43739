/* Faults that text can show only as errors in names. They claim the parser's codes, and as the
 * verifier never sees such a module, they combine with nothing. */
#include "core/mutation.h"

static bool use_out_of_scope(ord_mutation *m, ord_op *op)
{
    ord_value **slot = &op->operands[ord_below(m, op->num_operands)];
    const ord_op *earlier = op->previous;
    while (earlier && !(earlier->num_regions && earlier->regions[0]->first))
        earlier = earlier->previous;
    ord_block *closed = earlier ? earlier->regions[0]->first : NULL;
    *slot = closed ? ord_conjure(&m->e, closed, closed->first, (*slot)->type)
                   : ord_value_create(m->e.module, (*slot)->type);
    return ord_claim_fault(m, ORD_E_UNDEFINED_VALUE, op);
}

static bool misstate_type(ord_mutation *m, ord_op *op)
{
    ord_value **slot = &op->operands[ord_below(m, op->num_operands)];
    ord_value *real = ord_conjure(&m->e, op->block, op, (*slot)->type);
    *slot = ord_value_create(m->e.module, ord_random_other_type(&m->e, real->type));
    (*slot)->name = real->name = "%misstated";
    return ord_claim_fault(m, ORD_E_VALUE_TYPE, op);
}

static bool has_one_result(const ord_mutation *m, const ord_op *op)
{
    return op->num_results == 1 && ord_is_inner_op(m, op);
}

static bool redefine_value(ord_mutation *m, ord_op *op)
{
    ord_conjure(&m->e, op->block, op, op->results[0]->type)->name = op->results[0]->name = "%twice";
    return ord_claim_fault(m, ORD_E_REDEFINED_VALUE, op);
}

static bool branch_to_nowhere(ord_mutation *m, ord_op *op)
{
    op->successors[ord_below(m, op->num_successors)] = ord_block_create(m->e.module);
    return ord_claim_fault(m, ORD_E_UNDEFINED_BLOCK, op);
}

static bool redefine_block(ord_mutation *m, ord_op *op)
{
    op->successors[0]->label = op->block->region->first->label = "^twice";
    return ord_claim_fault(m, ORD_E_REDEFINED_BLOCK, NULL);
}

static const ord_mutator rows[] = {
    {"use-out-of-scope", "use a value whose region has closed", ord_has_operands, use_out_of_scope,
     .is_rare = true},
    {"misstate-type", "give a use another type than its value has", ord_has_operands, misstate_type,
     .is_rare = true},
    {"redefine-value", "define a value's name twice", has_one_result, redefine_value,
     .is_rare = true},
    {"branch-to-nowhere", "branch to a block that is not defined", ord_has_successors,
     branch_to_nowhere, .is_rare = true},
    {"redefine-block", "give two blocks one label", ord_has_successors, redefine_block,
     .is_rare = true},
};

ORD_MUTATOR_TABLE(ord_name_faults, rows);

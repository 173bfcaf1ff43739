/* Faults in the values that pass along calls, returns and branches, and in block arguments. */
#include "core/mutation.h"
#include "traits/traits.h"

/* An operand field whose types, or whose length alone, something else fixes. */
typedef struct tied_list {
    const char *op, *field, *code;
} tied_list;

static const tied_list tied_lists[] = {
    {"func.call", "operands", ORD_E_CALL_MISMATCH},
    {"func.call_indirect", "callee_operands", ORD_E_CALL_MISMATCH},
    {"func.return", "operands", ORD_E_RETURN_MISMATCH},
    {"cf.br", "destOperands", ORD_E_BRANCH_MISMATCH},
    {"cf.cond_br", "trueDestOperands", ORD_E_BRANCH_MISMATCH},
    {"cf.cond_br", "falseDestOperands", ORD_E_BRANCH_MISMATCH},
    {"cf.switch", "defaultOperands", ORD_E_BRANCH_MISMATCH},
    {"scf.yield", "results", ORD_E_REGION_BRANCH_MISMATCH},
    {"scf.condition", "args", ORD_E_REGION_BRANCH_MISMATCH},
    {"memref.alloca_scope.return", "results", ORD_E_REGION_BRANCH_MISMATCH},
    {"memref.load", "indices", ORD_E_COUNT_MISMATCH},
    {"memref.store", "indices", ORD_E_COUNT_MISMATCH},
    {"memref.alloc", "dynamicSizes", ORD_E_COUNT_MISMATCH},
    {"memref.alloca", "dynamicSizes", ORD_E_COUNT_MISMATCH},
};

static bool has_list(const ord_op *op, const char *code)
{
    for (size_t i = 0; op->info && i < ORD_COUNT(tied_lists); i++)
        if (ord_op_is(op, tied_lists[i].op) && strcmp(tied_lists[i].code, code) == 0)
            return ord_allows_neighbours(op);
    return false;
}

static bool mismatch_list(ord_mutation *m, ord_op *op)
{
    const tied_list *list = tied_lists;
    for (size_t i = 0, seen = 0; i < ORD_COUNT(tied_lists); i++)
        if (ord_op_is(op, tied_lists[i].op) && ord_random_keeps(m->e.random, &seen))
            list = &tied_lists[i];
    const ord_field *field = ord_info_value_field(op->info, list->field);
    ord_slice slice = {0};
    ord_op_field_slice(op, field, &slice);
    enum { ADD, DROP, RETYPE };
    size_t edit = slice.count ? ord_below(m, field->constraint ? RETYPE : RETYPE + 1) : ADD;
    if (edit == RETYPE) {
        ord_value **slot = &op->operands[slice.start + ord_below(m, slice.count)];
        *slot = ord_conjure(&m->e, op->block, op, ord_random_other_type(&m->e, (*slot)->type));
    } else {
        const ord_term *type =
            field->constraint ? ord_make_index_type(m->e.module) : ord_random_type(&m->e);
        ord_resize_field(&m->e, op, field, edit == DROP,
                         edit == ADD ? ord_conjure(&m->e, op->block, op, type) : NULL);
    }
    return ord_claim_fault(m, list->code, op);
}

static bool is_call(const ord_mutation *m, const ord_op *op)
{
    const ord_op_facts *facts = ord_facts(m, op);
    return has_list(op, ORD_E_CALL_MISMATCH) &&
           (!op->info->symbol_uses.count ||
            (facts->references.count && facts->references.items[0].target));
}

static bool mismatch_call_result(ord_mutation *m, ord_op *op)
{
    size_t at = ord_below(m, op->num_results);
    if (!op->num_results || ord_one_in(m->e.random, 3)) {
        ord_add_result(op, ord_random_type(&m->e));
    } else {
        ord_value *result = ord_orphan(&m->e, op->results[at]);
        result->type = ord_random_other_type(&m->e, result->type);
    }
    return ord_claim_fault(m, ORD_E_CALL_MISMATCH, op);
}

#define HAS_LIST(name, code)                                                                       \
    static bool name(const ord_mutation *m, const ord_op *op)                                      \
    {                                                                                              \
        (void)m;                                                                                   \
        return has_list(op, code);                                                                 \
    }

HAS_LIST(is_return, ORD_E_RETURN_MISMATCH)
HAS_LIST(is_branch, ORD_E_BRANCH_MISMATCH)
HAS_LIST(is_yield, ORD_E_REGION_BRANCH_MISMATCH)
HAS_LIST(has_indices, ORD_E_COUNT_MISMATCH)

static bool fixes_entry_arguments(const ord_op *op)
{
    return ord_name_is_listed(ORD_NAMES("func.func", "scf.for", "scf.while", "scf.parallel",
                                        "scf.forall", "scf.reduce", "memref.generic_atomic_rmw"),
                              op->name->text) ||
           ord_op_has_trait(op, &ord_trait_no_region_arguments) == ORD_YES;
}

static bool branches_to(const ord_op *op, const ord_block *block)
{
    for (size_t i = 0; op && ord_info_trait(op->info, "branch") && i < op->num_successors; i++)
        if (op->successors[i] == block)
            return true;
    return false;
}

static bool has_blocks(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->num_regions && (fixes_entry_arguments(op) || op->regions[0]->num_blocks > 1);
}

/* Draws a block, and claims what a change to its arguments provokes. NULL if that is nothing. */
static ord_block *claim_block(ord_mutation *m, ord_op *op, bool needs_argument)
{
    const ord_region *region = op->regions[ord_below(m, op->num_regions)];
    ord_block *block = NULL;
    size_t seen = 0, before = m->faults.count;
    ORD_EACH_BLOCK (each, region)
        if ((!needs_argument ||
             (each->num_arguments && each->first && ord_allows_neighbours(each->first))) &&
            ord_random_keeps(m->e.random, &seen))
            block = each;
    if (block && !block->previous && fixes_entry_arguments(op))
        ord_claim_fault(m, ORD_E_REGION_ARGUMENTS, op);
    ORD_EACH_BLOCK (each, region)
        if (branches_to(each->last, block))
            ord_claim_fault(m, ORD_E_BRANCH_MISMATCH, each->last);
    return m->faults.count > before ? block : NULL;
}

static bool add_argument(ord_mutation *m, ord_op *op)
{
    ord_block *block = claim_block(m, op, false);
    return block && ord_add_argument(block, ord_random_type(&m->e));
}

static ord_value *orphan_argument(ord_mutation *m, ord_op *op)
{
    ord_block *block = claim_block(m, op, true);
    return block ? ord_orphan(&m->e, block->arguments[ord_below(m, block->num_arguments)]) : NULL;
}

static bool drop_argument(ord_mutation *m, ord_op *op)
{
    ord_value *argument = orphan_argument(m, op);
    if (argument)
        ord_block_splice_arguments(argument->block, argument->index, 1, NULL, 0);
    return argument;
}

static bool retype_argument(ord_mutation *m, ord_op *op)
{
    ord_value *argument = orphan_argument(m, op);
    if (argument)
        argument->type = ord_random_other_type(&m->e, argument->type);
    return argument;
}

static const ord_mutator rows[] = {
    {"mismatch-call", "pass a callee other arguments than it takes", is_call, mismatch_list,
     .reach = ORD_REACHES_TABLE},
    {"mismatch-call-result", "take other results than a callee gives", is_call,
     mismatch_call_result, .reach = ORD_REACHES_TABLE},
    {"mismatch-return", "return other values than the function declares", is_return, mismatch_list,
     .reach = ORD_REACHES_FAMILY},
    {"mismatch-branch", "pass a block other values than it takes", is_branch, mismatch_list,
     .reach = ORD_REACHES_FAMILY},
    {"mismatch-yield", "yield other values than the parent expects", is_yield, mismatch_list,
     .reach = ORD_REACHES_FAMILY},
    {"mismatch-indices", "give a memref too many or too few indices or sizes", has_indices,
     mismatch_list, .reach = ORD_REACHES_OP},
    {"add-block-argument", "give a block one more argument", has_blocks, add_argument,
     .reach = ORD_REACHES_INSIDE},
    {"drop-block-argument", "take an argument from a block", has_blocks, drop_argument,
     .reach = ORD_REACHES_INSIDE},
    {"retype-block-argument", "change the type of a block's argument", has_blocks, retype_argument,
     .reach = ORD_REACHES_INSIDE},
};

ORD_MUTATOR_TABLE(ord_flow_faults, rows);

/* Faults in the checks, the edges and the assumed values of a specialised function. */
#include "spec/sites.h"

/* ---- Sites ---- */

static bool is_specialised(const ord_mutation *m, const ord_op *op)
{
    return ord_facts(m, op)->is_live && ord_facts(m, op)->is_specialised;
}

static bool is_in_copy(const ord_mutation *m, const ord_op *op)
{
    return ord_op_is(ord_op_owner(op), ORD_SPEC_BODY) && ord_facts(m, op)->is_live &&
           !ord_facts(m, op)->is_specialised;
}

static bool is_check(const ord_mutation *m, const ord_op *op)
{
    return ord_is_check(op) && is_specialised(m, op);
}

static bool has_two_edges(const ord_mutation *m, const ord_op *op)
{
    return is_check(m, op) && op->num_successors == 2;
}

static bool checks_value(const ord_mutation *m, const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_CHECK_VALUE) && is_specialised(m, op);
}

static bool is_resume(const ord_mutation *m, const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_RESUME) && ord_facts(m, op)->is_live;
}

typedef bool site_test(const ord_mutation *m, const ord_op *op);

/* Another op that stands directly in the same body; NULL if none passes the test. */
static ord_op *any_other(ord_mutation *m, const ord_op *op, site_test *test)
{
    ord_op *chosen = NULL;
    size_t seen = 0;
    ORD_EACH_BLOCK (block, op->block->region)
        ORD_EACH_OP (other, block)
            if (other != op && test(m, other) && ord_random_keeps(m->e.random, &seen))
                chosen = other;
    return chosen;
}

/* The first op of the same body that passes the test and whose attribute is this one. */
static ord_op *find_with(const ord_op *op, const char *attribute, const ord_term *value,
                         bool (*test)(const ord_op *op))
{
    ORD_EACH_BLOCK (block, op->block->region)
        ORD_EACH_OP (other, block)
            if (test(other) && ord_term_equal(ord_op_peek_attr(other, attribute), value))
                return other;
    return NULL;
}

/* ---- Edits ---- */

static ord_block **failure_of(const ord_op *check)
{
    return &check->successors[check->num_successors - 1];
}

static size_t num_live(const ord_op *check)
{
    return (*failure_of(check))->num_arguments;
}

/* Nothing may come between a spec.call and its check. */
static ord_op *top_of(ord_op *terminator)
{
    return ord_op_is(terminator->previous, ORD_SPEC_CALL) ? terminator->previous : terminator;
}

/* Gives the terminator's last edge what its block takes, in place of `removed` operands. */
static void pass_arguments(ord_mutation *m, ord_op *op, size_t removed)
{
    const ord_block *target = op->successors[op->num_successors - 1];
    ord_op_splice_operands(op, op->num_operands - removed, removed, NULL, 0);
    for (size_t i = 0; i < target->num_arguments; i++)
        ord_add_operand(op, ord_conjure(&m->e, op->block, top_of(op), target->arguments[i]->type));
}

static bool uses_value_of(const ord_block *block, const ord_block *home)
{
    ORD_EACH_OP (top, block)
        ORD_EACH_NESTED (op, top)
            for (size_t i = 0; i < op->num_operands; i++)
                if (ord_value_block(op->operands[i]) == home)
                    return true;
    return false;
}

/* A new edge may go round a definition, and that would be a second fault. */
static bool definitions_dominate(ord_mutation *m, const ord_region *region)
{
    ORD_EACH_BLOCK (home, region) {
        const bool *reached = ord_blocks_reached(m->e.scratch, region, home);
        ORD_EACH_BLOCK (block, region)
            if (reached[block->id] && uses_value_of(block, home))
                return false;
    }
    return true;
}

static ord_op *replace_with_branch(ord_op *terminator, ord_block *target)
{
    ord_op *branch = ord_emit_jump((ord_place){.block = terminator->block}, target, ORD_NOTHING);
    ord_op_detach(terminator);
    return branch;
}

/* What the check tests for, as a value above it. */
static ord_value *assume_above(ord_op *check)
{
    ord_value *value = ord_emit_value(ord_place_before(top_of(check)), ORD_SPEC_ASSUMED,
                                      ORD_NOTHING, check->operands[0]->type);
    ord_op_set_attr(value->op, "check", ord_op_peek_attr(check, "id"));
    ord_copy_claim(value->op, check);
    return value;
}

static ord_value *constant_above(ord_op *op, const ord_term *number)
{
    ord_value *value = ord_emit_value(ord_place_before(top_of(op)), "arith.constant", ORD_NOTHING,
                                      ord_attr_type(number));
    ord_op_set_attr(value->op, "value", number);
    return value;
}

static const ord_term *truth(ord_mutation *m, bool value)
{
    return ord_make_integer(m->e.module, ord_int_type(&m->e, 1), value);
}

/* ---- 4 and 5 ---- */

static bool is_assumed(const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_ASSUMED);
}

static bool is_live_assumed(const ord_mutation *m, const ord_op *op)
{
    return is_assumed(op) && is_specialised(m, op);
}

static bool has_id(const ord_op *op)
{
    return ord_is_check(op) && op->num_successors == 2;
}

static bool hoist_assumed(ord_mutation *m, ord_op *op)
{
    ord_move_before(op, top_of(find_with(op, "id", ord_op_peek_attr(op, "check"), has_id)));
    return ord_claim_spec_fault(m, ORD_E_UNGUARDED_ASSUMPTION, op);
}

static bool share_id(ord_mutation *m, ord_op *op)
{
    ord_op *other = any_other(m, op, has_two_edges);
    if (!other)
        return false;
    const ord_term *id = ord_op_peek_attr(other, "id");
    ord_op_set_attr(op, "id", id);
    return ord_claim_spec_fault(m, ORD_E_AMBIGUOUS_CHECK,
                                find_with(op, "id", id, has_id) == op ? other : op);
}

static bool checks_condition(const ord_mutation *m, const ord_op *op)
{
    return checks_value(m, op) && !ord_op_peek_attr(op, "assume");
}

static bool check_constant(ord_mutation *m, ord_op *op)
{
    const ord_term *value = ord_op_peek_attr(op, "value");
    bool is_literal =
        value && ord_type_is_signless(op->operands[0]->type) && !ord_one_in(m->e.random, 3);
    op->operands[0] = is_literal ? constant_above(op, value) : assume_above(op);
    return ord_claim_spec_fault(m, ORD_E_CONSTANT_CHECK, op);
}

/* ---- 6 and 7 ---- */

static bool fail_into_specialised(ord_mutation *m, ord_op *op)
{
    size_t removed = num_live(op);
    *failure_of(op) = op->successors[0];
    pass_arguments(m, op, removed);
    return ord_claim_spec_fault(m, ORD_E_FAILURE_EDGE, op);
}

static bool cross_to(ord_mutation *m, ord_op *terminator, const ord_op *destination)
{
    if (!destination)
        return false;
    ord_block *block = terminator->block;
    ord_op *branch = replace_with_branch(terminator, destination->block);
    if (!definitions_dominate(m, block->region)) {
        ord_op_detach(branch);
        ord_block_insert(block, NULL, terminator);
        return false;
    }
    pass_arguments(m, branch, 0);
    return ord_claim_spec_fault(m, ORD_E_CROSSING_EDGE, branch);
}

/* One with results may be needed where it is. */
static bool is_plain_exit(const ord_op *op)
{
    return !op->next && !op->num_results && !ord_is_check(op);
}

static bool ends_copied_block(const ord_mutation *m, const ord_op *op)
{
    return is_plain_exit(op) && is_in_copy(m, op);
}

static bool ends_specialised_block(const ord_mutation *m, const ord_op *op)
{
    return is_plain_exit(op) && is_specialised(m, op);
}

static bool ends_specialised_target(const ord_mutation *m, const ord_op *op)
{
    return !op->next && op->block->previous && is_specialised(m, op);
}

static bool jump_back(ord_mutation *m, ord_op *op)
{
    return cross_to(m, op, any_other(m, op, ends_specialised_target));
}

static bool enter_copy(ord_mutation *m, ord_op *op)
{
    return cross_to(m, op, any_other(m, op, is_resume));
}

/* ---- 8 to 10 ---- */

static bool pass_assumed(ord_mutation *m, ord_op *op)
{
    ord_value **slot = NULL;
    for (size_t i = 1, seen = 0; i < op->num_operands; i++)
        if (op->operands[i]->type == op->operands[0]->type && ord_random_keeps(m->e.random, &seen))
            slot = &op->operands[i];
    if (!slot)
        return false;
    *slot = assume_above(op);
    return ord_claim_spec_fault(m, ORD_E_ASSUMPTION_IN_COPY, op);
}

static bool assume_in_copy(ord_mutation *m, ord_op *op)
{
    ord_op *exit = any_other(m, op, ends_copied_block);
    if (!exit)
        return false;
    ord_op *twin = ord_add_copy(&m->e, exit->block, exit, op);
    return ord_claim_spec_fault(m, ORD_E_ASSUMPTION_IN_COPY, twin);
}

static bool resume_elsewhere(ord_mutation *m, ord_op *op)
{
    ord_block *own = *failure_of(op);
    const ord_op *other = any_other(m, own->first, is_resume);
    if (!other)
        return false;
    *failure_of(op) = other->block;
    if (!definitions_dominate(m, own->region)) {
        *failure_of(op) = own;
        return false;
    }
    pass_arguments(m, op, own->num_arguments);
    return ord_claim_spec_fault(m, ORD_E_RESUME_POINT, op);
}

static bool passes_values(const ord_mutation *m, const ord_op *op)
{
    return is_check(m, op) && num_live(op);
}

static bool drop_merge_argument(ord_mutation *m, ord_op *op)
{
    ord_op_splice_operands(op, op->num_operands - 1 - ord_below(m, num_live(op)), 1, NULL, 0);
    return ord_claim_spec_fault(m, ORD_E_BRANCH_MISMATCH, op);
}

/* ---- 13 and 15 ---- */

static bool swap_edges(ord_mutation *m, ord_op *op)
{
    ord_block *failure = op->successors[1];
    op->successors[1] = op->successors[0];
    op->successors[0] = failure;
    return ord_claim_spec_fault(m, ORD_E_INVERTED_CHECK, op);
}

static bool checks_pair(const ord_mutation *m, const ord_op *op)
{
    return checks_value(m, op) && ord_op_peek_attr(op, "assume") &&
           ord_type_width(op->operands[0]->type);
}

static bool invert_pair(ord_mutation *m, ord_op *op)
{
    ord_op_set_attr(op, "value", ord_make_integer(m->e.module, op->operands[0]->type, 1));
    return ord_claim_spec_fault(m, ORD_E_INVERTED_CHECK, op);
}

static bool is_call(const ord_mutation *m, const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_CALL) && is_specialised(m, op);
}

/* A check that an assumed value names has to stay. */
static bool ignore_flag(ord_mutation *m, ord_op *op)
{
    ord_op *check = op->next;
    if (find_with(op, "check", ord_op_peek_attr(check, "id"), is_assumed) ||
        ord_one_in(m->e.random, 3))
        ord_op_set_attr(check, "value", truth(m, false));
    else
        replace_with_branch(check, check->successors[0]);
    return ord_claim_spec_fault(m, ORD_E_LOST_FAILURE, op);
}

static bool returns_failure(const ord_mutation *m, const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_RETURN) && is_in_copy(m, op) &&
           ord_op_peek_attr(ord_op_owner(op), "flagged");
}

static bool forge_flag(ord_mutation *m, ord_op *op)
{
    op->operands[op->num_operands - 1] = constant_above(op, truth(m, true));
    return ord_claim_spec_fault(m, ORD_E_LOST_FAILURE, op);
}

/* Any other fault in a body may stop its whole-graph checks, so those are never combined. */
static const ord_mutator rows[] = {
    {"hoist-assumed", "move an assumed value above its check", is_live_assumed, hoist_assumed,
     .reach = ORD_REACHES_ALL},
    {"share-id", "give two checks one id", has_two_edges, share_id, .reach = ORD_REACHES_ALL},
    {"check-constant", "let a check test the value that it expects", checks_condition,
     check_constant, .reach = ORD_REACHES_ALL},
    {"fail-into-specialised", "let a failure edge lead to specialised code", has_two_edges,
     fail_into_specialised, .reach = ORD_REACHES_ALL},
    {"jump-back", "branch from the copy to specialised code", ends_copied_block, jump_back,
     .reach = ORD_REACHES_ALL},
    {"enter-copy", "branch from specialised code to the copy", ends_specialised_block, enter_copy,
     .reach = ORD_REACHES_ALL},
    {"pass-assumed", "let a failure edge pass the expected value", checks_value, pass_assumed,
     .reach = ORD_REACHES_ALL},
    {"assume-in-copy", "put an assumed value in the copy", is_live_assumed, assume_in_copy,
     .reach = ORD_REACHES_ALL},
    {"resume-elsewhere", "let a failure edge lead to another point", is_check, resume_elsewhere,
     .reach = ORD_REACHES_ALL},
    {"drop-merge-argument", "let a failure edge pass one value too few", passes_values,
     drop_merge_argument, .reach = ORD_REACHES_FAMILY},
    {"swap-edges", "swap the edges of a check", has_two_edges, swap_edges,
     .reach = ORD_REACHES_ALL},
    {"invert-pair", "go on when verify returns 1", checks_pair, invert_pair,
     .reach = ORD_REACHES_OP},
    {"ignore-flag", "go on after a call that has failed", is_call, ignore_flag,
     .reach = ORD_REACHES_ALL},
    {"forge-flag", "return a true flag from the copy", returns_failure, forge_flag,
     .reach = ORD_REACHES_ALL},
};

ORD_MUTATOR_TABLE(ord_body_faults, rows);

/* Invariants 4, 5, 8 and 15: where assumed values, and the flags of calls, may go. */
#include "spec/checks.h"

#include <inttypes.h>

/* ---- 5 ---- */

void ord_spec_verify_subjects(ord_check *check, const ord_op *body)
{
    ORD_EACH_BLOCK (block, body->regions[0]) {
        const ord_op *op = block->last;
        if (!ord_op_is(op, ORD_SPEC_CHECK_VALUE) || !ord_is_constant(op->operands[0]->op))
            continue;
        ord_check_fail(check, op, ORD_E_CONSTANT_CHECK, "subject", "the real value",
                       ord_show_source(check, op->operands[0]));
        ord_check_note(check, op->operands[0]->op, "defined here");
    }
}

/* ---- 8 ---- */

static void report_assumed_operand(ord_check *check, const ord_op *op, size_t index,
                                   const char *actual)
{
    ord_check_fail(check, op, ORD_E_ASSUMPTION_IN_COPY, ord_check_say(check, "operand #%zu", index),
                   "the real value", actual);
    ord_check_note(check, op->operands[index]->op, "assumed here");
}

/* One that stands in the copy is reported there, and one outside the body by isolation. */
static bool is_assumed_before(const ord_check *check, const ord_value *value)
{
    return ord_op_is(value->op, ORD_SPEC_ASSUMED) && ord_op_parent(value->op) == check->op &&
           ord_side_of(check, value->op->block) != ORD_IN_COPY;
}

static void expect_no_assumption(ord_check *check, const ord_op *top)
{
    if (ord_op_is(top, ORD_SPEC_ASSUMED))
        ord_check_fail(check, top, ORD_E_ASSUMPTION_IN_COPY, "place", "specialised code",
                       "the copy");
    ORD_WALK (walk, top) {
        if (walk.event != ORD_ENTER_OP)
            continue;
        for (size_t i = 0; i < walk.op->num_operands; i++)
            if (is_assumed_before(check, walk.op->operands[i]))
                report_assumed_operand(check, walk.op, i, "an assumed one, in the copy");
        walk.skip = ord_op_flagged(walk.op, ORD_IS_ISOLATED);
    }
}

/* What an earlier check has established is the real value. */
static void expect_real_live_values(ord_check *check, const ord_op *op)
{
    size_t num_live = op->successors[1]->num_arguments;
    for (size_t i = op->num_operands - num_live; i < op->num_operands; i++)
        if (is_assumed_before(check, op->operands[i]) &&
            ord_number_of(op->operands[i]->op, "check") == ord_number_of(op, "id"))
            report_assumed_operand(check, op, i, "the one that this check has yet to test");
}

void ord_spec_verify_copy(ord_check *check, const ord_op *body)
{
    ORD_EACH_BLOCK (block, body->regions[0]) {
        if (ord_side_of(check, block) == ORD_IN_COPY) {
            ORD_EACH_OP (op, block)
                expect_no_assumption(check, op);
        } else if (ord_is_check(block->last) && !ord_op_is(block->last, ORD_SPEC_FAIL)) {
            expect_real_live_values(check, block->last);
        }
    }
}

/* ---- 4 ---- */

static void expect_guard(ord_check *check, const ord_op *op)
{
    const ord_verifier *v = check->verifier;
    int64_t id = ord_number_of(op, "check");
    const ord_op *guard = ord_map_get(&v->body->checks_by_id, ORD_NUMBER_KEY(id));
    if (!guard) {
        ord_check_fail(check, op, ORD_E_UNGUARDED_ASSUMPTION, "attribute 'check'",
                       "the id of a check in its body", ord_check_say(check, "%" PRId64, id));
    } else if (!ord_block_dominates(v, guard->successors[0], op->block)) {
        ord_check_fail(check, op, ORD_E_UNGUARDED_ASSUMPTION, "place",
                       "one that its check's success edge dominates",
                       "one that a path reaches without it");
        ord_check_note(check, guard, "the check");
    }
}

void ord_spec_verify_assumed(ord_check *check, const ord_op *body)
{
    ORD_EACH_BLOCK (block, body->regions[0])
        ORD_EACH_OP (op, block)
            if (ord_op_is(op, ORD_SPEC_ASSUMED))
                expect_guard(check, op);
}

/* ---- 15 ---- */

static bool has_value(const ord_op *op, bool truth)
{
    const ord_term *value = ord_op_find_attr(op, "value");
    return value && ord_term_kind(value) == ORD_ATTR_INTEGER && (ord_attr_int(value) != 0) == truth;
}

static void expect_flag_checked(ord_check *check, const ord_op *call)
{
    const ord_op *next = call->next; /* The block is sound, so there is one. */
    bool tests_flag = ord_op_is(next, ORD_SPEC_CHECK_VALUE) &&
                      next->operands[0] == call->results[call->num_results - 1];
    if (tests_flag && has_value(next, true))
        return;
    ord_check_fail(check, call, ORD_E_LOST_FAILURE, "next op", "a check that its flag is true",
                   tests_flag           ? "one that it is false"
                   : ord_is_check(next) ? "a check of something else"
                                        : ord_check_quote(check, next));
    ord_check_note(check, next, "the next op");
}

static void expect_false_flag(ord_check *check, const ord_op *exit)
{
    const ord_value *flag = exit->operands[exit->num_operands - 1];
    bool is_literal = ord_op_is(flag->op, "arith.constant");
    if (is_literal && (!ord_check_structure_of(check, flag->op) || has_value(flag->op, false)))
        return;
    ord_check_fail(check, exit, ORD_E_LOST_FAILURE, "flag", "the constant false, in the copy",
                   is_literal ? ord_check_show(check, ord_op_attr(flag->op, "value"))
                              : ord_show_source(check, flag));
    ord_check_note_at(check, flag->op ? flag->op->at : flag->block->at, "defined here");
}

void ord_spec_verify_flags(ord_check *check, const ord_op *body)
{
    bool is_flagged = ord_op_find_attr(body, "flagged");
    ORD_EACH_BLOCK (block, body->regions[0]) {
        ORD_EACH_OP (op, block)
            if (ord_op_is(op, ORD_SPEC_CALL))
                expect_flag_checked(check, op);
        if (is_flagged && ord_side_of(check, block) == ORD_IN_COPY &&
            ord_op_is(block->last, ORD_SPEC_RETURN))
            expect_false_flag(check, block->last);
    }
}

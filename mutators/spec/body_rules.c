/* Faults in the signature of a spec.body, in where its ops stand, and in blocks that are added to
 * it. Nothing leads to such a block, so it takes away no dominance. */
#include "rules/rules.h"
#include "spec/sites.h"

#define GUARDS "spec.check_value spec.check_memory spec.check_stream spec.checkpoint"

static ord_block *add_holder(ord_mutation *m, ord_op *before)
{
    ord_op *holder = ord_add_op(&m->e, before->block, before, "scf.execute_region");
    ord_block *block = ord_add_block(ord_add_region(holder));
    ord_add_op(&m->e, block, NULL, "scf.yield");
    return block;
}

/* A copy, in the region of a new op before it. Its edges lead to new blocks there. */
static ord_op *copy_astray(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_block *block = add_holder(m, op);
    ord_op *copy = ord_add_copy(&m->e, block, block->last, op);
    if (ord_op_flagged(op, ORD_IS_TERMINATOR))
        ord_op_detach(block->last);
    for (size_t i = 0; i < op->num_successors; i++) {
        ord_block *target = copy->successors[i] = ord_add_block(block->region);
        for (size_t k = 0; k < op->successors[i]->num_arguments; k++)
            ord_add_argument(target, op->successors[i]->arguments[k]->type);
        ord_add_op(&m->e, target, NULL, "scf.yield");
    }
    return copy;
}

static ord_op *add_value(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_value *value = ord_conjure(&m->e, op->block, op, ord_make_index_type(m->e.module));
    ord_resize_field(&m->e, op, ord_info_value_field(op->info, subject), 0, value);
    return op;
}

static ord_op *empty_body(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    (void)m;
    while (op->regions[0]->first)
        ord_block_detach(op->regions[0]->first);
    return op;
}

/* The subject is the type of its one result, if it is to have any. */
static ord_op *flag_with(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_drop_results(m, op, op->num_results);
    if (subject)
        ord_add_result(op, ord_known_term(&m->e, subject));
    ord_op_set_attr(op, "flagged", ORD_TERM(m->e.module, .kind = ORD_ATTR_UNIT));
    return op;
}

/* A number that no point and no check of the body has. */
static int64_t unused_number(const ord_region *body)
{
    for (int64_t number = 0;; number++) {
        bool is_used = false;
        ORD_EACH_BLOCK (block, body) {
            const ord_term *point = ord_op_peek_attr(block->first, "point");
            const ord_term *id = ord_op_peek_attr(block->last, "id");
            is_used |= ord_op_is(block->first, ORD_SPEC_RESUME) && ord_attr_int(point) == number;
            is_used |= id && ord_is_check(block->last) && id->kind == ORD_ATTR_INTEGER &&
                       ord_attr_int(id) == number;
        }
        if (!is_used)
            return number;
    }
}

static ord_op *add_resume(ord_mutation *m, ord_block *block, int64_t point)
{
    ord_op *resume = ord_add_op(&m->e, block, block->first, ORD_SPEC_RESUME);
    ord_op_set_int(resume, "point", point);
    return resume;
}

static ord_op *resume_at_entry(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    return add_resume(m, op->regions[0]->first, unused_number(op->regions[0]));
}

static ord_op *resume_late(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_conjure(&m->e, op->block, op, ord_int_type(&m->e, 1));
    return op;
}

/* A new block of the copy, which resumes at a point of its own and jumps to itself. */
static ord_block *add_copied_block(ord_mutation *m, ord_region *body)
{
    int64_t point = unused_number(body);
    ord_block *block = ord_add_block(body);
    add_resume(m, block, point);
    ord_emit_jump((ord_place){.block = block}, block, ORD_NOTHING);
    return block;
}

static ord_op *share_point(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_op *twin = add_copied_block(m, op->block->region)->first;
    ord_op_set_attr(twin, "point", ord_op_peek_attr(op, "point"));
    return twin;
}

static ord_op *fail_in_copy(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_block *block = add_copied_block(m, op->regions[0]);
    ord_op_rename(block->last, ord_make_string(m->e.module, ord_span_of(ORD_SPEC_FAIL)));
    ord_op_set_attr(block->last, "point", ord_op_peek_attr(block->first, "point"));
    return block->last;
}

static ord_op *return_unknown_flag(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    if (!ord_op_peek_attr(op, "flagged"))
        return NULL;
    ord_block *block = add_copied_block(m, op->regions[0]);
    ord_op_detach(block->last);
    ord_op *exit = ord_add_op(&m->e, block, NULL, ORD_SPEC_RETURN);
    for (size_t i = 0; i < op->num_results; i++)
        ord_add_operand(exit, ord_add_argument(block, op->results[i]->type));
    return exit;
}

/* The subject is the op that gives the flag, and lacks its value. */
static ord_op *return_broken_flag(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *exit = return_unknown_flag(m, op, NULL);
    if (!exit)
        return NULL;
    ord_op *constant = ord_add_op(&m->e, exit->block, exit, subject);
    exit->operands[exit->num_operands - 1] = ord_add_result(constant, ord_int_type(&m->e, 1));
    return constant;
}

static ord_op *use_in_copy(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_block *block = add_copied_block(m, op->block->region);
    ord_op *user = ord_conjure(&m->e, block, block->last, op->results[0]->type)->op;
    ord_add_operand(user, op->results[0]);
    return user;
}

static ord_op *name_no_check(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    (void)m;
    ord_op_set_int(op, "check", unused_number(op->block->region));
    return op;
}

/* A check that nothing reaches may succeed into the copy. */
static ord_op *bypass(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    if (!ord_facts(m, op)->is_specialised)
        return NULL;
    ord_place place = {.block = ord_add_block(op->block->region)};
    return ord_emit_jump(place, op->successors[0], ORD_NOTHING);
}

static ord_op *delay_flag_check(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_conjure(&m->e, op->block, op->next, ord_int_type(&m->e, 1));
    return op;
}

static ord_op *check_other_flag(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    op->next->operands[0] = ord_conjure(&m->e, op->block, op, ord_int_type(&m->e, 1));
    return op;
}

static const ord_rule_fault rows[] = {
    {"spec.body spec.resume spec.assumed spec.call spec.fail " GUARDS, ORD_E_WRONG_PARENT,
     copy_astray, .subject = NULL},
    {ORD_SPEC_BODY, ORD_E_EMPTY_REGION, empty_body, .subject = NULL},
    {ORD_SPEC_BODY, ORD_E_REGION_ARGUMENTS, add_value, .subject = "arguments"},
    {ORD_SPEC_BODY, ORD_E_LOST_FAILURE, flag_with, .subject = "f32"},
    {ORD_SPEC_BODY, ORD_E_LOST_FAILURE, flag_with, .subject = NULL},
    {ORD_SPEC_BODY, ORD_E_LOST_FAILURE, return_unknown_flag, .subject = NULL},
    {ORD_SPEC_BODY, ORD_E_MISSING_ATTRIBUTE, return_broken_flag, .subject = "arith.constant"},
    {ORD_SPEC_BODY, ORD_E_RESUME_POINT, resume_at_entry, .subject = NULL},
    {ORD_SPEC_BODY, ORD_E_CROSSING_EDGE, fail_in_copy, .subject = NULL},
    {ORD_SPEC_RETURN, ORD_E_RETURN_MISMATCH, add_value, .subject = "operands"},
    {ORD_SPEC_RESUME, ORD_E_RESUME_POINT, resume_late, .subject = NULL},
    {ORD_SPEC_RESUME, ORD_E_RESUME_POINT, share_point, .subject = NULL},
    {ORD_SPEC_ASSUMED, ORD_E_ASSUMPTION_IN_COPY, use_in_copy, .subject = NULL},
    {ORD_SPEC_ASSUMED, ORD_E_UNGUARDED_ASSUMPTION, name_no_check, .subject = NULL},
    {"spec.fail " GUARDS, ORD_E_BRANCH_MISMATCH, add_value, .subject = "live"},
    {GUARDS, ORD_E_AMBIGUOUS_CHECK, bypass, .subject = NULL},
    {ORD_SPEC_CALL, ORD_E_LOST_FAILURE, delay_flag_check, .subject = NULL},
    {ORD_SPEC_CALL, ORD_E_LOST_FAILURE, check_other_flag, .subject = NULL},
};

ORD_RULE_MUTATOR(ord_body_rule_faults, "break-body-rule",
                 "break a rule of a body's signature, its points, its guards or its flags", rows,
                 ORD_REACHES_ALL);

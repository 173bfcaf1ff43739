/* Faults in transform scripts. */
#include "rules/rules.h"
#include "transform/script.h"

#define HANDLE "!transform.any_op"
#define CONSUMER "transform.loop.promote_if_one_iteration"

static ord_block *body_of(const ord_op *sequence)
{
    return sequence->regions[0]->first;
}

static ord_value *new_parameter(ord_mutation *m, ord_op *before)
{
    ord_op *op = ord_add_op(&m->e, before->block, before, "transform.param.constant");
    ord_op_set_attr(op, "value", ord_known_term(&m->e, "1"));
    return ord_add_result(op, ord_known_term(&m->e, "!transform.any_param"));
}

static ord_op *miscount_operands(ord_mutation *m, ord_op *op)
{
    if (op->num_operands && ord_one_in(m->e.random, 2))
        op->num_operands--;
    else
        ord_add_operand(op, new_parameter(m, op));
    return op;
}

static ord_op *miscount_yield(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    return body_of(op) ? miscount_operands(m, body_of(op)->last) : NULL;
}

/* A sequence with no operands may take any number. */
static ord_op *add_argument(ord_mutation *m, ord_op *op, const char *subject)
{
    if (!body_of(op) || (ord_op_is(op, ORD_SEQUENCE) && !op->num_operands))
        return NULL;
    ord_add_argument(body_of(op), ord_known_term(&m->e, subject));
    return op;
}

static ord_op *drop_arguments(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_block *body = body_of(op);
    for (size_t i = 0; i < body->num_arguments; i++)
        ord_orphan(&m->e, body->arguments[i]);
    body->num_arguments = 0;
    return op;
}

static ord_op *mark_argument(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count = ord_type_inputs(ord_op_peek_attr(op, "function_type")).count;
    if (!count)
        return NULL;
    ord_op_set_attr(op, "arg_attrs", ord_keyed_list(&m->e, count, subject));
    return op;
}

static ord_op *insert_foreign_op(ord_mutation *m, ord_op *op, const char *subject)
{
    return ord_conjure(&m->e, body_of(op), body_of(op)->last, ord_known_term(&m->e, subject))->op;
}

/* The first argument, if it is a read-only handle to ops. */
static ord_value *read_only_argument(ord_mutation *m, const ord_op *op)
{
    const ord_term *marks = ord_op_peek_attr(op, "arg_attrs");
    ord_value *first = body_of(op) && body_of(op)->num_arguments ? body_of(op)->arguments[0] : NULL;
    bool is_marked =
        marks && marks->num_children && ord_attr_lookup(marks->children[0], ORD_READ_ONLY_MARK);
    return first && is_marked && first->type == ord_known_term(&m->e, HANDLE) ? first : NULL;
}

/* "directly", as a sequence's "argument", or "captured" by a sequence with no operands. */
static ord_op *consume_read_only(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_value *handle = read_only_argument(m, op);
    if (!handle)
        return NULL;
    ord_op *last = body_of(op)->last;
    if (strcmp(subject, "directly") != 0) {
        bool is_passed = strcmp(subject, "argument") == 0;
        ord_op *sequence = ord_add_op(&m->e, last->block, last, ORD_SEQUENCE);
        ord_op_splice_operands(sequence, 0, 0, &handle, is_passed);
        ord_set_sizes(sequence, ORD_SEGMENTS_NAME, ORD_INTS(is_passed, 0));
        ord_op_set_attr(sequence, "failure_propagation_mode", ord_known_term(&m->e, "1 : i32"));
        ord_block *body = ord_add_block(ord_add_region(sequence));
        ord_value *argument = ord_add_argument(body, handle->type);
        handle = is_passed ? argument : handle;
        last = ord_add_op(&m->e, body, NULL, ORD_YIELD);
    }
    ord_op *consumer = ord_add_op(&m->e, last->block, last, CONSUMER);
    ord_add_operand(consumer, handle);
    return consumer;
}

static ord_op *callee_of(ord_mutation *m, const ord_op *op)
{
    const ord_op_facts *facts = ord_facts(m, op);
    return facts->references.count ? facts->references.items[0].target : NULL;
}

static ord_op *miscount_arguments(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    return callee_of(m, op) ? miscount_operands(m, op) : NULL;
}

static ord_op *add_handle_result(ord_mutation *m, ord_op *op, const char *subject)
{
    return callee_of(m, op) && ord_add_result(op, ord_known_term(&m->e, subject)) ? op : NULL;
}

/* Lets the op include a new declaration that takes what it passes, with these marks. */
static ord_op *include_marked(ord_mutation *m, ord_op *op, const ord_term *marks)
{
    ord_op *old = callee_of(m, op);
    ord_op *callee = ord_add_op(&m->e, old->block, old, ORD_NAMED_SEQUENCE);
    ord_terms inputs = ord_types_of(m->e.scratch, op->operands, op->num_operands);
    ord_terms results = ord_types_of(m->e.scratch, op->results, op->num_results);
    ord_op_set_attr(callee, "sym_name", ord_fresh_name(&m->e, "other"));
    ord_op_set_attr(callee, "function_type", ord_make_function_type(m->e.module, inputs, results));
    ord_op_set_attr(callee, "arg_attrs", marks);
    ord_set_string(callee, "sym_visibility", "private");
    ord_add_region(callee);
    ord_op_set_attr(op, "target", ord_reference_to(callee));
    return op;
}

static ord_op *include_unmarked(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    return callee_of(m, op) && op->num_operands ? include_marked(m, op, NULL) : NULL;
}

static ord_op *consume_twice(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_op *around = ord_op_owner(op);
    if (!callee_of(m, op) ||
        !(ord_op_is(around, ORD_SEQUENCE) || ord_op_is(around, ORD_NAMED_SEQUENCE)))
        return NULL;
    ord_value *handle = new_parameter(m, op);
    ord_op_splice_operands(op, 0, op->num_operands, (ord_value *[]){handle, handle}, 2);
    return include_marked(m, op, ord_known_term(&m->e, subject));
}

static ord_op *drop_operands(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)m;
    (void)subject;
    op->num_operands = 0;
    return op;
}

static ord_op *drop_positions(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)m;
    ord_op_set_attr(op, "is_all", NULL);
    return ord_set_list(op, subject, NULL, 0);
}

#define SEQUENCES ORD_SEQUENCE " " ORD_NAMED_SEQUENCE
#define POSITIONS(text) "transform.get_result", ORD_E_ATTRIBUTE_VALUE, .form.attributes = text

static const ord_rule_fault rows[] = {
    {SEQUENCES, ORD_E_RETURN_MISMATCH, miscount_yield, .subject = NULL},
    {SEQUENCES, ORD_E_WRONG_TERMINATOR, ord_replace_ending, .subject = "ordeal.end"},
    {SEQUENCES, ORD_E_REGION_ARGUMENTS, add_argument, .subject = HANDLE},
    {ORD_SEQUENCE, ORD_E_REGION_ARGUMENTS, drop_arguments, .subject = NULL},
    {ORD_SEQUENCE, ORD_E_MISSING_INTERFACE, insert_foreign_op, .subject = HANDLE},
    {ORD_NAMED_SEQUENCE, ORD_E_HANDLE_EFFECTS, mark_argument,
     .subject = ORD_CONSUMED_MARK ", " ORD_READ_ONLY_MARK},
    {ORD_NAMED_SEQUENCE, ORD_E_HANDLE_CONSUMED, consume_read_only, .subject = "directly"},
    {ORD_NAMED_SEQUENCE, ORD_E_HANDLE_CONSUMED, consume_read_only, .subject = "argument"},
    {ORD_NAMED_SEQUENCE, ORD_E_HANDLE_CONSUMED, consume_read_only, .subject = "captured"},
    {ORD_NAMED_SEQUENCE, ORD_E_MISSING_INTERFACE, ord_use_careless_op, .subject = "all"},
    {ORD_NAMED_SEQUENCE, ORD_E_HANDLE_EFFECTS, ord_use_careless_op, .subject = "operands"},
    {ORD_NAMED_SEQUENCE, ORD_E_HANDLE_EFFECTS, ord_use_careless_op, .subject = "results"},
    {"transform.include", ORD_E_CALL_MISMATCH, miscount_arguments, .subject = NULL},
    {"transform.include", ORD_E_CALL_MISMATCH, add_handle_result, .subject = HANDLE},
    {"transform.include", ORD_E_HANDLE_EFFECTS, include_unmarked, .subject = NULL},
    {"transform.include", ORD_E_HANDLE_CONSUMED, consume_twice,
     .subject = "[{" ORD_CONSUMED_MARK "}, {" ORD_CONSUMED_MARK "}]"},
    {"transform.merge_handles", ORD_E_OPERAND_COUNT, drop_operands, .subject = NULL},
    {"transform.get_result", ORD_E_ATTRIBUTE_VALUE, drop_positions, .subject = "raw_position_list"},
    {POSITIONS("is_all, raw_position_list = array<i64: N>")},
    {POSITIONS("is_all, is_inverted, raw_position_list = array<i64>")},
    {ORD_FORBIDDEN(ORD_SEQUENCE " transform.include", "failure_propagation_mode = 0 : i32")},
    {ORD_FORBIDDEN(ORD_SEQUENCE " transform.include", "failure_propagation_mode = 3 : i32")},
    {ORD_FORBIDDEN("transform.get_parent_op", "nth_parent = 0")},
};

ORD_RULE_MUTATOR(ord_script_rule_faults, "break-script-rule",
                 "break a rule on the sequences or handles of a script", rows, ORD_REACHES_ALL);

/* Faults in cf's cases and weights, and in the ops that hold regions. */
#include "passes/emit.h"
#include "rules/rules.h"

/* ---- cf ---- */

static ord_op *drop_last_group(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count;
    const int64_t *groups = ord_copy_list(m, op, subject, &count);
    if (!count || count != op->num_successors - 1)
        return NULL;
    ord_resize_field(&m->e, op, ord_info_value_field(op->info, "caseOperands"),
                     (size_t)groups[count - 1], NULL);
    ord_set_sizes(op, subject, (ord_ints){groups, count - 1});
    return op;
}

static ord_op *set_cases(ord_mutation *m, ord_op *op, ord_ints shape, const ord_term *element)
{
    const ord_term *values =
        ord_constant_of(&m->e, ord_shaped_type(&m->e, ORD_TYPE_TENSOR, shape, element), 1);
    if (values)
        ord_op_set_attr(op, "case_values", values);
    return values ? op : NULL;
}

static ord_op *miscount_cases(ord_mutation *m, ord_op *op, const char *subject)
{
    int64_t cases = (int64_t)op->num_successors - 1;
    cases += cases > 1 && ord_one_in(m->e.random, 2) ? -1 : 1;
    return set_cases(m, op, ORD_INTS(cases), ord_field_type(op, subject));
}

/* More than 64 bits can count. */
static ord_op *overflow_cases(ord_mutation *m, ord_op *op, const char *subject)
{
    if (op->num_successors == 1)
        return NULL;
    return set_cases(m, op, ORD_INTS(INT64_C(1) << 32, INT64_C(1) << 32),
                     ord_field_type(op, subject));
}

static ord_op *mistype_cases(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t width = ord_type_width(ord_field_type(op, subject)) == 32 ? 64 : 32;
    if (op->num_successors == 1)
        return NULL;
    return set_cases(m, op, ORD_INTS((int64_t)op->num_successors - 1), ord_int_type(&m->e, width));
}

/* ---- scf, and memref's region ---- */

static ord_op *empty_last_region(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)m;
    ord_region *region = op->regions[op->num_regions - 1];
    if (subject && !ord_field_slot(op, subject))
        return NULL;
    while (region->first)
        ord_block_detach(region->first);
    return op;
}

static ord_op *repeat_case(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count;
    int64_t *cases = ord_copy_list(m, op, subject, &count);
    if (count < 2)
        return NULL;
    size_t from = ord_below(m, count);
    cases[(from + 1 + ord_below(m, count - 1)) % count] = cases[from];
    return ord_set_list(op, subject, cases, count);
}

static ord_op *stall_step(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_value **step =
        ord_field_slot(op, subject) + ord_below(m, op->regions[0]->first->num_arguments);
    *step = ord_emit_index((ord_place){op->block, op, NULL}, -(int64_t)ord_below(m, 2));
    return op;
}

/* Adds or drops a step and just one of its bounds. MLIR refuses that too, if only for the body. */
static ord_op *half_add_loop(ord_mutation *m, ord_op *op, const char *subject)
{
    bool drops = op->regions[0]->first->num_arguments > 1 && ord_one_in(m->e.random, 2);
    ord_value *added = drops ? NULL : ord_emit_index((ord_place){op->block, op, NULL}, 1);
    ord_resize_field(&m->e, op, ord_info_value_field(op->info, "step"), drops, added);
    ord_resize_field(&m->e, op, ord_info_value_field(op->info, subject), drops, added);
    return op;
}

static ord_op *drop_all_loops(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_block *body = op->regions[0]->first;
    size_t rank = body->num_arguments;
    for (size_t i = 0; i < rank; i++)
        ord_orphan(&m->e, body->arguments[i]);
    ord_block_splice_arguments(body, 0, rank, NULL, 0);
    ord_op_splice_operands(op, 0, 3 * rank, NULL, 0);
    ord_set_sizes(op, ORD_SEGMENTS_NAME, ORD_INTS(0, 0, 0, op->num_operands));
    return op;
}

static ord_op *add_reduction(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *type = ord_random_scalar(&m->e);
    ord_place inside = ord_emit_region(op, ORD_TERMS(type, type));
    ord_emit(inside, subject, ORD_USING(inside.block->arguments[0]));
    return op;
}

/* Of a region whose terminator passes on one value, of the type of its first argument. */
static ord_op *yield_another_type(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    if (!op->num_regions)
        return NULL;
    ord_op *last = op->regions[ord_below(m, op->num_regions)]->first->last;
    const ord_term *type = ord_random_other_type(&m->e, last->operands[0]->type);
    last->operands[0] = ord_conjure(&m->e, op->block, op, type);
    return last;
}

/* The results still match the initial values, and the reductions their operands. */
static ord_op *carry_another_type(ord_mutation *m, ord_op *op, const char *subject)
{
    if (!ord_change_element(m, op, subject))
        return NULL;
    ord_retype_field(m, op, "initVals", ord_field_type(op, subject));
    return op->regions[0]->first->last;
}

static ord_op *repeat_yield(ord_mutation *m, ord_op *op, const char *subject)
{
    (void)subject;
    ord_op *last = op->regions[0]->first->last;
    return ord_add_copy(&m->e, last->block, last, last);
}

static ord_op *yield_elsewhere(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *holder = ord_add_op(&m->e, op->block, op, subject);
    return ord_emit(ord_emit_region(holder, (ord_terms){0}), "memref.atomic_yield",
                    ORD_USING(op->operands[0]));
}

/* With a subject, a mask follows the threads. */
static ord_op *miscount_mapping(ord_mutation *m, ord_op *op, const char *subject)
{
    enum { MOST_THREADS = 10 };
    size_t rank = ord_attr_ints(ord_op_peek_attr(op, "staticStep")).count;
    size_t count = !subject && rank > 1 && ord_one_in(m->e.random, 2) ? rank - 1 : rank + 1;
    if (count > MOST_THREADS)
        return NULL;
    ord_op_set_attr(op, "mapping", ord_thread_mapping(&m->e, count, subject));
    return op;
}

static ord_op *insert_allocation(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_block *body = op->regions[0]->first;
    ord_op *child =
        ord_add_op(&m->e, body, ord_one_in(m->e.random, 2) ? body->first : body->last, subject);
    ord_set_sizes(child, ORD_SEGMENTS_NAME, ORD_INTS(0, 0));
    ord_add_result(child, ord_known_term(&m->e, "memref<f32>"));
    return child;
}

#define ATOMIC "memref.generic_atomic_rmw"
#define LOOPS "scf.for scf.parallel scf.forall"
#define WEIGHTS(code, text) "cf.cond_br", code, .form.attributes = "branch_weights = " text

static const ord_rule_fault rows[] = {
    {"cf.switch", ORD_E_SEGMENT_SIZES, drop_last_group, .subject = "case_operand_segments"},
    {"cf.switch", ORD_E_COUNT_MISMATCH, miscount_cases, .subject = "flag"},
    {"cf.switch", ORD_E_COUNT_MISMATCH, overflow_cases, .subject = "flag"},
    {"cf.switch", ORD_E_TYPE_MISMATCH, mistype_cases, .subject = "flag"},
    {WEIGHTS(ORD_E_COUNT_MISMATCH, "array<i32: N>")},
    {WEIGHTS(ORD_E_COUNT_MISMATCH, "array<i32: N, M, 1>")},
    {WEIGHTS(ORD_E_ATTRIBUTE_VALUE, "array<i32: 0, 0>")},

    {LOOPS, ORD_E_REGION_BRANCH_MISMATCH, ord_miscount_results, .subject = "results"},
    {LOOPS, ORD_E_REGION_BRANCH_MISMATCH, ord_change_element, .subject = "results"},
    {LOOPS " scf.if scf.while scf.index_switch scf.reduce memref.alloca_scope " ATOMIC,
     ORD_E_WRONG_TERMINATOR, ord_replace_ending, .subject = "ordeal.end"},
    {"scf.parallel", ORD_E_REGION_BRANCH_MISMATCH, carry_another_type, .subject = "results"},
    {ATOMIC, ORD_E_TERMINATOR_NOT_LAST, repeat_yield, .subject = NULL},
    {ATOMIC, ORD_E_WRONG_PARENT, yield_elsewhere, .subject = "scf.execute_region"},
    {"scf.if", ORD_E_EMPTY_REGION, empty_last_region, .subject = "results"},
    {"scf.execute_region", ORD_E_EMPTY_REGION, empty_last_region, .subject = NULL},
    {"scf.index_switch", ORD_E_COUNT_MISMATCH, ord_miscount_list, .subject = "cases"},
    {"scf.index_switch", ORD_E_ATTRIBUTE_VALUE, repeat_case, .subject = "cases"},
    {"scf.parallel", ORD_E_INVALID_STEP, stall_step, .subject = "step"},
    {"scf.parallel", ORD_E_COUNT_MISMATCH, drop_all_loops, .subject = NULL},
    {"scf.parallel", ORD_E_COUNT_MISMATCH, half_add_loop, .subject = "lowerBound"},
    {"scf.parallel", ORD_E_COUNT_MISMATCH, half_add_loop, .subject = "upperBound"},
    {"scf.reduce", ORD_E_COUNT_MISMATCH, add_reduction, .subject = "scf.reduce.return"},
    {"scf.reduce " ATOMIC, ORD_E_REGION_BRANCH_MISMATCH, yield_another_type, .subject = NULL},
    {"scf.forall", ORD_E_COUNT_MISMATCH, ord_miscount_list, .subject = "staticUpperBound"},
    {"scf.forall", ORD_E_COUNT_MISMATCH, ord_miscount_list, .subject = "staticStep"},
    {"scf.forall", ORD_E_COUNT_MISMATCH, ord_miscount_indices, .subject = "dynamicLowerBound"},
    {"scf.forall", ORD_E_COUNT_MISMATCH, ord_miscount_indices, .subject = "dynamicUpperBound"},
    {"scf.forall", ORD_E_COUNT_MISMATCH, ord_miscount_indices, .subject = "dynamicStep"},
    {"scf.forall", ORD_E_COUNT_MISMATCH, miscount_mapping, .subject = NULL},
    {"scf.forall", ORD_E_COUNT_MISMATCH, miscount_mapping, .subject = "mask"},
    {"scf.forall.in_parallel " ATOMIC, ORD_E_WRONG_CHILD, insert_allocation,
     .subject = "memref.alloc"},
    {ATOMIC, ORD_E_TYPE_MISMATCH, ord_change_element, .subject = "result"},
};

ORD_RULE_MUTATOR(ord_control_rule_faults, "break-control-rule",
                 "break a rule on cases, weights, loops or reductions", rows, ORD_REACHES_INSIDE);

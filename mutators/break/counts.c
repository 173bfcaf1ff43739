/* Faults in the number of operands, results, regions and successors, derived from the fields. */
#include "core/mutation.h"

static const char *const count_codes[] = {[ORD_FIELD_OPERAND] = ORD_E_OPERAND_COUNT,
                                          [ORD_FIELD_RESULT] = ORD_E_RESULT_COUNT,
                                          [ORD_FIELD_REGION] = ORD_E_REGION_COUNT,
                                          [ORD_FIELD_SUCCESSOR] = ORD_E_SUCCESSOR_COUNT};

typedef struct bounds {
    size_t least, most;
    const char *code;
} bounds;

/* Segment sizes are left as they are, so they fix the count at what it is. */
static bounds bounds_of(const ord_op *op, ord_field_kind kind)
{
    bounds b = {0, 0, count_codes[kind]};
    for (const ord_field *field = op->info->def->fields; field && field->name; field++)
        if (field->kind == kind) {
            b.least += field->arity == ORD_SINGLE;
            b.most = field->arity == ORD_VARIADIC || b.most == SIZE_MAX ? SIZE_MAX : b.most + 1;
        }
    size_t count = ord_op_count(op, kind);
    return kind <= ORD_FIELD_RESULT && ord_info_segments_name(op->info, kind)
               ? (bounds){count, count, ORD_E_SEGMENT_SIZES}
               : b;
}

static bool can_drop(const ord_op *op, ord_field_kind kind)
{
    return op->info && bounds_of(op, kind).least > 0;
}

static bool can_add(const ord_op *op, ord_field_kind kind)
{
    return op->info && bounds_of(op, kind).most != SIZE_MAX;
}

static bool drop(ord_mutation *m, ord_op *op, ord_field_kind kind,
                 void (*remove)(ord_mutation *, ord_op *, size_t))
{
    bounds b = bounds_of(op, kind);
    while (ord_op_count(op, kind) >= b.least)
        remove(m, op, ord_below(m, ord_op_count(op, kind)));
    return ord_claim_fault(m, b.code, op);
}

static bool add(ord_mutation *m, ord_op *op, ord_field_kind kind,
                void (*append)(ord_mutation *, ord_op *))
{
    bounds b = bounds_of(op, kind);
    while (ord_op_count(op, kind) <= b.most)
        append(m, op);
    return ord_claim_fault(m, b.code, op);
}

static void remove_operand(ord_mutation *m, ord_op *op, size_t at)
{
    (void)m;
    ord_op_splice_operands(op, at, 1, NULL, 0);
}

static void remove_result(ord_mutation *m, ord_op *op, size_t at)
{
    ord_orphan(&m->e, op->results[at]);
    ord_op_splice_results(op, at, 1, NULL, 0);
}

static void remove_region(ord_mutation *m, ord_op *op, size_t at)
{
    (void)m;
    ord_op_splice_regions(op, at, 1, NULL, 0);
}

static void remove_successor(ord_mutation *m, ord_op *op, size_t at)
{
    (void)m;
    ord_op_splice_successors(op, at, 1, NULL, 0);
}

static void append_operand(ord_mutation *m, ord_op *op)
{
    ord_add_operand(op, op->num_operands
                            ? op->operands[ord_below(m, op->num_operands)]
                            : ord_conjure(&m->e, op->block, op, ord_random_type(&m->e)));
}

static void append_result(ord_mutation *m, ord_op *op)
{
    ord_add_result(op, ord_random_type(&m->e));
}

static void append_region(ord_mutation *m, ord_op *op)
{
    (void)m;
    ord_add_region(op);
}

static void append_successor(ord_mutation *m, ord_op *op)
{
    (void)m;
    ord_op_splice_successors(op, op->num_successors, 0, &op->block->region->last, 1);
}

/* The eight mutators differ only in their kind, their edit, and what else the edit needs. */
#define COUNT_FAULT(verb, noun, kind, edit, condition)                                             \
    static bool can_##verb##_##noun(const ord_mutation *m, const ord_op *op)                       \
    {                                                                                              \
        (void)m;                                                                                   \
        return can_##verb(op, kind) && (condition);                                                \
    }                                                                                              \
    static bool verb##_##noun(ord_mutation *m, ord_op *op)                                         \
    {                                                                                              \
        return verb(m, op, kind, edit);                                                            \
    }

COUNT_FAULT(drop, operand, ORD_FIELD_OPERAND, remove_operand, true)
COUNT_FAULT(drop, result, ORD_FIELD_RESULT, remove_result, ord_allows_neighbours(op))
COUNT_FAULT(drop, region, ORD_FIELD_REGION, remove_region, true)
COUNT_FAULT(drop, successor, ORD_FIELD_SUCCESSOR, remove_successor, true)
COUNT_FAULT(add, operand, ORD_FIELD_OPERAND, append_operand,
            op->num_operands || ord_allows_neighbours(op))
COUNT_FAULT(add, result, ORD_FIELD_RESULT, append_result, true)
COUNT_FAULT(add, region, ORD_FIELD_REGION, append_region, true)
COUNT_FAULT(add, successor, ORD_FIELD_SUCCESSOR, append_successor, ord_op_owner(op))

static const ord_mutator rows[] = {
    {"drop-operand", "leave too few operands", can_drop_operand, drop_operand,
     .reach = ORD_REACHES_OP},
    {"add-operand", "give too many operands", can_add_operand, add_operand,
     .reach = ORD_REACHES_OP},
    {"drop-result", "leave too few results", can_drop_result, drop_result, .reach = ORD_REACHES_OP},
    {"add-result", "give too many results", can_add_result, add_result, .reach = ORD_REACHES_OP},
    {"drop-region", "leave too few regions", can_drop_region, drop_region,
     .reach = ORD_REACHES_INSIDE},
    {"add-region", "give too many regions", can_add_region, add_region, .reach = ORD_REACHES_OP},
    {"drop-successor", "leave too few successors", can_drop_successor, drop_successor,
     .reach = ORD_REACHES_FAMILY},
    {"add-successor", "give too many successors", can_add_successor, add_successor,
     .reach = ORD_REACHES_FAMILY},
};

ORD_MUTATOR_TABLE(ord_count_faults, rows);

/* Faults in attributes, properties and segment sizes, derived from the fields. */
#include "core/mutation.h"

typedef bool field_test(const ord_field *field);

static bool is_required(const ord_field *field)
{
    return field->arity == ORD_SINGLE;
}

static bool is_constrained(const ord_field *field)
{
    return field->constraint;
}

/* Taking a symbol's name reaches its users too, which a combination has not set aside. */
static bool qualifies(const ord_mutation *m, const ord_op *op, const ord_field *field,
                      field_test *test)
{
    return field->kind == ORD_FIELD_ATTRIBUTE && test(field) &&
           ord_op_field_attr(op, field) == ord_op_peek_attr(op, field->name) &&
           !(m->is_combining && strcmp(field->name, "sym_name") == 0 &&
             ord_facts(m, op)->is_named_by_use);
}

static bool has_field(const ord_mutation *m, const ord_op *op, field_test *test)
{
    for (const ord_field *field = op->info ? op->info->def->fields : NULL; field && field->name;
         field++)
        if (qualifies(m, op, field, test))
            return true;
    return false;
}

static const ord_field *choose_field(ord_mutation *m, const ord_op *op, field_test *test)
{
    const ord_field *chosen = NULL;
    size_t seen = 0;
    for (const ord_field *field = op->info->def->fields; field->name; field++)
        if (qualifies(m, op, field, test) && ord_random_keeps(m->e.random, &seen))
            chosen = field;
    return chosen;
}

static bool spoil(ord_mutation *m, ord_op *op, const ord_field *field, const ord_term *value,
                  const char *code)
{
    ord_op_set_attr(op, field->name, value);
    ord_claim_fault(m, code, op);
    for (size_t i = 0; strcmp(field->name, "sym_name") == 0 && i < m->ops.count; i++) {
        const ord_op_facts *facts = ord_facts(m, m->ops.items[i]);
        for (size_t k = 0; k < facts->references.count; k++)
            if (facts->references.items[k].target == op)
                ord_claim_fault(m, ORD_E_UNDEFINED_SYMBOL, m->ops.items[i]);
    }
    return true;
}

static bool can_drop(const ord_mutation *m, const ord_op *op)
{
    return has_field(m, op, is_required);
}

static bool drop(ord_mutation *m, ord_op *op)
{
    const ord_field *field = choose_field(m, op, is_required);
    return field && spoil(m, op, field, NULL, ORD_E_MISSING_ATTRIBUTE);
}

static bool can_change(const ord_mutation *m, const ord_op *op)
{
    return has_field(m, op, is_constrained);
}

static bool change(ord_mutation *m, ord_op *op)
{
    const ord_field *field = choose_field(m, op, is_constrained);
    const ord_term *value =
        field ? ord_draw(&m->e, ord_random_attribute, field->constraint, ORD_NO) : NULL;
    return value && spoil(m, op, field, value, ORD_E_ATTRIBUTE_KIND);
}

static bool has_segments(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->info && (ord_info_segments_name(op->info, ORD_FIELD_OPERAND) ||
                        ord_info_segments_name(op->info, ORD_FIELD_RESULT));
}

static bool corrupt_segments(ord_mutation *m, ord_op *op)
{
    ord_field_kind kind =
        ord_info_segments_name(op->info, ORD_FIELD_RESULT) &&
                (!ord_info_segments_name(op->info, ORD_FIELD_OPERAND) || ord_one_in(m->e.random, 2))
            ? ORD_FIELD_RESULT
            : ORD_FIELD_OPERAND;
    const ord_term *old = ord_op_segments(op, kind);
    size_t count = op->info->by_kind[kind].fields.count, at = ord_below(m, count), width = 32;
    int64_t *sizes = ORD_NEW(m->e.scratch, int64_t, count + 1);
    for (size_t i = 0; old && i < count; i++)
        sizes[i] = old->ints[i];
    switch (ord_below(m, 6)) {
    case 0:
        count--;
        break;
    case 1:
        count++;
        break;
    case 2:
        width = 64;
        break;
    case 3: /* The total stays right. */
        sizes[(at + 1) % count] += sizes[at] + 1;
        sizes[at] = -1;
        break;
    case 4:
        sizes[at] = INT32_MAX;
        break;
    default:
        sizes[at]++;
    }
    ord_op_set_attr(op, ord_info_segments_name(op->info, kind),
                    ord_make_dense_array(m->e.module, width, (ord_ints){sizes, count}));
    return ord_claim_fault(m, ORD_E_SEGMENT_SIZES, op);
}

/* The sizes that the op cannot do without, or NULL. As a property they default to zeros. */
static const char *needed_segments(const ord_op *op)
{
    for (ord_field_kind kind = ORD_FIELD_OPERAND; op->info && kind <= ORD_FIELD_RESULT; kind++)
        if (ord_info_segments_name(op->info, kind) &&
            (ord_op_count(op, kind) || ord_op_flagged(op, ORD_TAKES_NO_PROPERTIES)))
            return ord_info_segments_name(op->info, kind);
    return NULL;
}

static bool needs_segments(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return needed_segments(op) && !ord_op_peek_attr(op, "operand_segment_sizes") &&
           !ord_op_peek_attr(op, "result_segment_sizes");
}

static bool drop_segments(ord_mutation *m, ord_op *op)
{
    ord_op_set_attr(op, needed_segments(op), NULL);
    return ord_claim_fault(m, ORD_E_SEGMENT_SIZES, op);
}

static bool takes_no_properties(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->info && !ord_info_takes_properties(op->info);
}

static bool add_properties(ord_mutation *m, ord_op *op)
{
    op->properties = ord_make_dictionary_with(m->e.module, NULL, ord_span_of("extra"),
                                              ord_random_attribute(&m->e));
    return ord_claim_fault(m, ORD_E_UNEXPECTED_PROPERTIES, op);
}

static const ord_mutator rows[] = {
    {"drop-attribute", "take away a required attribute", can_drop, drop, .reach = ORD_REACHES_OP},
    {"change-attribute-kind", "give an attribute a value that its field forbids", can_change,
     change, .reach = ORD_REACHES_OP},
    {"corrupt-segments", "make the segment sizes wrong", has_segments, corrupt_segments,
     .reach = ORD_REACHES_OP},
    {"drop-segments", "take away the segment sizes", needs_segments, drop_segments,
     .reach = ORD_REACHES_OP},
    {"add-properties", "give properties to an op that takes none", takes_no_properties,
     add_properties, .reach = ORD_REACHES_OP},
};

ORD_MUTATOR_TABLE(ord_attribute_faults, rows);

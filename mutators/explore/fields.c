/* Edits that a loaded op's own constraints suggest. What they draw mostly passes the declared
 * checks, and so reaches the hand-written ones. */
#include "core/sample.h"
#include "explore/terms.h"

static bool has_loaded_fields(const ord_mutation *m, const ord_op *op)
{
    return op->info && op->info->origin != ORD_FROM_CORE && op->info->def->fields->name &&
           ord_is_inner_op(m, op);
}

static const ord_field *draw_field(ord_mutation *m, const ord_op *op)
{
    const ord_field *chosen = NULL;
    size_t seen = 0;
    for (const ord_field *field = op->info->def->fields; field->name; field++)
        chosen = ord_random_keeps(m->e.random, &seen) ? field : chosen;
    return chosen;
}

static bool redraw_argument(ord_mutation *m, ord_block *entry, const ord_field *field)
{
    size_t at = ord_below(m, entry ? entry->num_arguments : 0);
    const ord_constraint *const *c = field->arguments;
    for (size_t i = 0; c && *c && i < at; i++)
        c++;
    const ord_term *type =
        entry && entry->num_arguments ? ord_sample(&m->e, c ? *c : NULL, true) : NULL;
    if (type)
        ord_orphan(&m->e, entry->arguments[at])->type = type;
    return type;
}

static bool redraw_field(ord_mutation *m, ord_op *op)
{
    const ord_field *field = draw_field(m, op),
                    *model = ord_one_in(m->e.random, 4) ? draw_field(m, op) : field;
    ord_slice slice = {0};
    if (field->kind == ORD_FIELD_SUCCESSOR ||
        (field->kind != ORD_FIELD_ATTRIBUTE &&
         (!ord_op_field_slice(op, field, &slice) || !slice.count)))
        return false;
    size_t at = slice.start + ord_below(m, slice.count);
    if (field->kind == ORD_FIELD_REGION)
        return redraw_argument(m, op->regions[at]->first, field);
    const ord_term *term = ord_sample(&m->e, model->constraint, field->kind != ORD_FIELD_ATTRIBUTE);
    if (!term)
        return false;
    if (field->kind == ORD_FIELD_ATTRIBUTE)
        ord_op_set_attr(op, field->name, term);
    else if (field->kind == ORD_FIELD_OPERAND)
        op->operands[at] = ord_conjure(&m->e, op->block, op, term);
    else
        ord_orphan(&m->e, op->results[at])->type = term;
    return true;
}

static bool resize_field(ord_mutation *m, ord_op *op)
{
    const ord_field *field = draw_field(m, op);
    ord_slice slice;
    if (field->kind == ORD_FIELD_ATTRIBUTE && field->arity == ORD_OPTIONAL &&
        ord_op_peek_attr(op, field->name)) {
        ord_op_set_attr(op, field->name, NULL);
        return true;
    }
    if (field->kind != ORD_FIELD_OPERAND || field->arity == ORD_SINGLE ||
        !ord_op_field_slice(op, field, &slice))
        return false;
    bool grows = !slice.count || ord_one_in(m->e.random, 2);
    const ord_term *type = !grows        ? NULL
                           : slice.count ? op->operands[slice.start]->type
                                         : ord_sample(&m->e, field->constraint, true);
    if (grows && !type)
        return false;
    ord_resize_field(&m->e, op, field, !grows,
                     type ? ord_conjure(&m->e, op->block, op, type) : NULL);
    return true;
}

/* The optional attribute that the op has at that place among them, from 1; or NULL. */
static const char *option_at(const ord_op *op, size_t place)
{
    for (const ord_field *field = op->info->def->fields; field->name; field++)
        if (field->kind == ORD_FIELD_ATTRIBUTE && field->arity == ORD_OPTIONAL &&
            ord_op_peek_attr(op, field->name) && !--place)
            return field->name;
    return NULL;
}

static size_t count_options(const ord_op *op)
{
    size_t count = 0;
    while (option_at(op, count + 1))
        count++;
    return count;
}

static bool has_options(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->info && option_at(op, 1);
}

static bool drop_option(ord_mutation *m, ord_op *op)
{
    size_t place = m->request->variant;
    const char *name = option_at(op, place ? place : 1 + ord_below(m, count_options(op)));
    if (name)
        ord_op_set_attr(op, name, NULL);
    return name;
}

static const ord_mutator rows[] = {
    {"drop-option", "take out an optional attribute", has_options, drop_option,
     .family = ORD_EXPLORES, .variants = count_options},
    {"redraw-field", "give a field another value that a constraint of the op allows",
     has_loaded_fields, redraw_field, .family = ORD_EXPLORES},
    {"resize-field", "lengthen or shorten an optional or variadic field", has_loaded_fields,
     resize_field, .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_field_edits, rows);

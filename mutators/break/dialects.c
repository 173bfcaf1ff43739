/* Faults in the rules that only loaded dialects and transform scripts have. */
#include "core/mutation.h"
#include "core/sample.h"
#include "transform/script.h"

static bool is_of_closed_dialect(const ord_mutation *m, const ord_op *op)
{
    const ord_dialect_info *dialect =
        op->info && op->info->origin == ORD_FROM_USER
            ? ord_context_dialect(m->request->context, ord_term_span(op->name))
            : NULL;
    return dialect && !dialect->is_partial;
}

static bool misspell_op(ord_mutation *m, ord_op *op)
{
    while (op->info)
        ord_op_rename(op, ord_make_string(m->e.module, ord_span_of(ord_format(m->e.scratch, "%sx",
                                                                              op->name->text))));
    return ord_claim_fault(m, ORD_E_UNKNOWN_OP, op);
}

static const ord_field *declared_arguments(const ord_op *op, size_t region)
{
    const ord_field *field = ord_op_field_at(op, ORD_FIELD_REGION, region);
    return field && field->arguments && op->regions[region]->first ? field : NULL;
}

static bool has_declared_arguments(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    for (size_t i = 0; i < op->num_regions; i++)
        if (declared_arguments(op, i))
            return true;
    return false;
}

static bool spoil_arguments(ord_mutation *m, ord_op *op)
{
    size_t region = ord_below(m, op->num_regions);
    const ord_field *field = declared_arguments(op, region);
    if (!field)
        return false;
    ord_block *entry = op->regions[region]->first;
    size_t at = ord_below(m, entry->num_arguments + 1);
    const ord_term *type = at < entry->num_arguments
                               ? ord_draw(&m->e, ord_random_type, field->arguments[at], ORD_NO)
                               : NULL;
    if (type)
        ord_orphan(&m->e, entry->arguments[at])->type = type;
    else
        ord_add_argument(entry, ord_random_type(&m->e));
    return ord_claim_fault(m, ORD_E_REGION_ARGUMENTS, op);
}

static bool has_defined_terms(const ord_mutation *m, const ord_op *op)
{
    return ord_num_loaded_terms(m->request->context) && is_of_closed_dialect(m, op) &&
           ord_allows_neighbours(op);
}

static bool spoil_parameters(ord_mutation *m, ord_op *op)
{
    const ord_term_info *info = ord_draw_loaded_term(&m->e);
    const ord_term *sound = ord_sample_defined(&m->e, info);
    if (!sound)
        return false;
    ord_terms old = ord_term_items(sound);
    const ord_term **items = ORD_NEW(m->e.scratch, const ord_term *, old.count + 1);
    for (size_t i = 0; i < old.count; i++)
        items[i] = old.items[i];
    size_t at = ord_below(m, old.count + 1), count = old.count + (at == old.count);
    items[at] = at == old.count
                    ? ord_random_attribute(&m->e)
                    : ord_draw(&m->e, ord_random_attribute,
                               ord_parameter_field(info, at, count)->constraint, ORD_NO);
    if (!items[at] || (at == old.count && ord_parameters_fit(info, count)))
        return false;
    const ord_term *term = ord_make_defined(m->e.module, info, (ord_terms){items, count});
    ord_op *holder = ord_conjure(&m->e, op->block, op, ord_int_type(&m->e, 1))->op;
    holder->attributes =
        ord_make_dictionary_with(m->e.module, NULL, ord_span_of("ordeal.term"), term);
    return ord_claim_fault(
        m, info->kind == ORD_TYPE_DIALECT ? ORD_E_INVALID_TYPE : ORD_E_INVALID_ATTRIBUTE, NULL);
}

static bool uses_handle(const ord_mutation *m, const ord_op *op)
{
    return ord_has_operands(m, op) && ord_op_is(ord_op_owner(op), ORD_NAMED_SEQUENCE) &&
           ord_constraint_test(&ord_is_op_handle, op->operands[0]->type) == ORD_YES;
}

static bool use_after_consumption(ord_mutation *m, ord_op *op)
{
    ord_add_operand(ord_add_op(&m->e, op->block, op, "transform.loop.promote_if_one_iteration"),
                    op->operands[0]);
    return ord_claim_fault(m, ORD_E_HANDLE_CONSUMED, op);
}

static const ord_mutator rows[] = {
    {"misspell-op", "name an op that its dialect does not have", is_of_closed_dialect, misspell_op,
     .reach = ORD_REACHES_ALL},
    {"spoil-arguments", "give a region other arguments than it declares", has_declared_arguments,
     spoil_arguments, .reach = ORD_REACHES_INSIDE},
    {"spoil-parameters", "give a defined type or attribute a wrong parameter", has_defined_terms,
     spoil_parameters, .is_rare = true},
    {"use-after-consumption", "consume a handle before an op uses it", uses_handle,
     use_after_consumption, .reach = ORD_REACHES_ALL},
};

ORD_MUTATOR_TABLE(ord_dialect_faults, rows);

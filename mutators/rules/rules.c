/* Choosing among the rows that name an op. */
#include "rules/rules.h"

static bool names(const ord_rule_fault *row, const ord_op *op)
{
    for (const char *at = row->ops; (at = strstr(at, op->name->text)); at++)
        if ((at == row->ops || at[-1] == ' ') &&
            (at[op->name->length] == ' ' || !at[op->name->length]))
            return true;
    return false;
}

static size_t count_naming(const ord_rule_fault *rows, size_t count, const ord_op *op)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += names(&rows[i], op);
    return found;
}

size_t ord_count_rule_faults(const ord_rule_fault *rows, size_t count, ord_rule_memo *memos,
                             const ord_op *op)
{
    if (!ord_op_is_among(op, ""))
        return 0;
    ord_rule_memo *memo = &memos[op->name->hash % ORD_RULE_MEMOS];
    if (memo->hash != op->name->hash)
        *memo = (ord_rule_memo){op->name->hash, count_naming(rows, count, op)};
    return memo->count;
}

static const ord_term *element_at(ord_mutation *m, const ord_op *op, size_t at)
{
    if (!op->num_operands && !op->num_results)
        return ord_int_type(&m->e, 32);
    return ord_type_element(at < op->num_operands ? op->operands[at]->type
                                                  : op->results[at - op->num_operands]->type);
}

static ord_op *give_form(ord_mutation *m, ord_op *op, ord_form form)
{
    const ord_term *first = element_at(m, op, 0);
    const ord_term *last = element_at(m, op, (size_t)op->num_operands + op->num_results - 1);
    if (form.types && (!ord_is_plain_scalar(first) || !ord_is_plain_scalar(last)))
        return NULL;
    ord_filled_form filled = ord_fill_form(&m->e, form, first, last);
    ord_set_attributes(op, filled.attributes);
    if (!filled.types)
        return op;
    ord_terms inputs = ord_type_inputs(filled.types), results = ord_type_results(filled.types);
    ord_drop_results(m, op, op->num_results);
    op->num_operands = 0;
    for (size_t i = 0; i < inputs.count; i++)
        ord_add_operand(op, ord_conjure(&m->e, op->block, op, inputs.items[i]));
    for (size_t i = 0; i < results.count; i++)
        ord_add_result(op, results.items[i]);
    return op;
}

bool ord_apply_rule_fault(const ord_rule_fault *rows, size_t count, ord_mutation *m, ord_op *op)
{
    size_t found = count_naming(rows, count, op), asked = m->request->variant;
    size_t passed_over = asked && asked <= found ? asked - 1 : ord_below(m, found);
    while (!names(rows, op) || passed_over--)
        rows++;
    ord_op *at = rows->edit ? rows->edit(m, op, rows->subject) : give_form(m, op, rows->form);
    return at && ord_claim_fault(m, rows->code, at);
}

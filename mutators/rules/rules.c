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

size_t ord_count_rule_faults(const ord_rule_fault *rows, size_t count, const ord_op *op)
{
    size_t found = 0;
    if (ord_op_is_among(op, ""))
        for (size_t i = 0; i < count; i++)
            found += names(&rows[i], op);
    return found;
}

bool ord_apply_rule_fault(const ord_rule_fault *rows, size_t count, ord_mutation *m, ord_op *op)
{
    size_t found = ord_count_rule_faults(rows, count, op), asked = m->request->variant;
    size_t passed_over = asked && asked <= found ? asked - 1 : ord_below(m, found);
    while (!names(rows, op) || passed_over--)
        rows++;
    ord_op *at = rows->edit(m, op);
    return at && ord_claim_fault(m, rows->code, at);
}

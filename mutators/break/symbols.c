/* Faults in symbols and their uses, derived from the symbol traits. */
#include "core/mutation.h"

static bool is_symbol(const ord_mutation *m, const ord_op *op)
{
    const ord_term *name =
        ord_op_flagged(op, ORD_IS_SYMBOL) ? ord_op_peek_attr(op, "sym_name") : NULL;
    return name && name->kind == ORD_ATTR_STRING && ord_allows_neighbours(op) &&
           ord_facts(m, op)->table == ord_op_owner(op);
}

static bool duplicate_symbol(ord_mutation *m, ord_op *op)
{
    ord_add_declaration(&m->e, op->block, op, ord_op_peek_attr(op, "sym_name"));
    return ord_claim_fault(m, ORD_E_DUPLICATE_SYMBOL, op);
}

static bool spoil_visibility(ord_mutation *m, ord_op *op)
{
    ord_set_string(op, "sym_visibility", "protected");
    return ord_claim_fault(m, ORD_E_SYMBOL_VISIBILITY, op);
}

static bool is_user(const ord_mutation *m, const ord_op *op)
{
    return ord_facts(m, op)->references.count;
}

static ord_reference any_reference(ord_mutation *m, const ord_op *op)
{
    const ord_op_facts *facts = ord_facts(m, op);
    return facts->references.items[ord_below(m, facts->references.count)];
}

static bool dangle_symbol(ord_mutation *m, ord_op *op)
{
    ord_reference reference = any_reference(m, op);
    ord_redirect(op, reference, ord_fresh_name(&m->e, "missing"));
    return ord_claim_fault(m, ORD_E_UNDEFINED_SYMBOL, op);
}

static bool point_at_wrong_kind(ord_mutation *m, ord_op *op)
{
    ord_op *top = op;
    while (ord_op_owner(top) != ord_facts(m, op)->table)
        top = ord_op_owner(top);
    if (!ord_allows_neighbours(top))
        return false;
    ord_reference reference = any_reference(m, op);
    const ord_term *name = ord_fresh_name(&m->e, "other");
    ord_redirect(op, reference, name);
    if (strcmp(reference.use->target, "func.func") != 0) {
        ord_add_declaration(&m->e, top->block, top, name);
    } else {
        ord_op *module = ord_add_op(&m->e, top->block, top, "builtin.module");
        ord_add_block(ord_add_region(module));
        ord_op_set_attr(module, "sym_name", name);
    }
    return ord_claim_fault(m, ORD_E_SYMBOL_KIND, op);
}

static const ord_mutator rows[] = {
    {"duplicate-symbol", "define a name twice in one table", is_symbol, duplicate_symbol,
     .reach = ORD_REACHES_TABLE},
    {"spoil-visibility", "give a symbol a visibility that does not exist", is_symbol,
     spoil_visibility, .reach = ORD_REACHES_OP},
    {"dangling-symbol", "refer to a symbol that is not defined", is_user, dangle_symbol,
     .reach = ORD_REACHES_TABLE},
    {"wrong-kind-symbol", "refer to a symbol of another kind of op", is_user, point_at_wrong_kind,
     .reach = ORD_REACHES_TABLE},
};

ORD_MUTATOR_TABLE(ord_symbol_faults, rows);

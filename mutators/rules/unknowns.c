/* Putting in what the hand-written rules cannot judge, and so must pass over. */
#include "rules/rules.h"

static bool obscure_layout(ord_mutation *m, ord_op *op)
{
    size_t at = ord_below(m, (size_t)op->num_operands + op->num_results);
    ord_value **slot =
        at < op->num_operands ? &op->operands[at] : &op->results[at - op->num_operands];
    const ord_term *type = (*slot)->type;
    if (type->kind != ORD_TYPE_MEMREF)
        return false;
    /* Text tells a dialect's layout from a memory space only if it has both. */
    type =
        ord_make_memref_type(m->e.module, type->kind, ord_type_shape(type), ord_type_element(type),
                             ord_known_term(&m->e, "#ordeal.layout"), ord_known_term(&m->e, "3"));
    if (at < op->num_operands)
        *slot = ord_conjure(&m->e, op->block, op, type);
    else
        ord_orphan(&m->e, *slot)->type = type;
    return true;
}

static bool obscure_attribute(ord_mutation *m, ord_op *op)
{
    const ord_term *const *pair =
        op->properties->children + 2 * ord_below(m, op->properties->num_children / 2);
    const char *name = pair[1]->kind == ORD_ATTR_DIALECT ? pair[1]->text : "ordeal.unknown";
    const ord_term *value = ord_known_term(&m->e, ord_format(m->e.scratch, "#%s<\"?\">", name));
    if (!value)
        return false;
    if (pair[1]->kind == ORD_ATTR_ARRAY)
        value = ORD_TERM(m->e.module, .kind = ORD_ATTR_ARRAY, .children = ORD_TERMS(value));
    ord_op_set_attr(op, pair[0]->text, value);
    return true;
}

static bool is_built_in(const ord_mutation *m, const ord_op *op)
{
    return op->info && op->info->origin == ORD_FROM_CORE && ord_is_inner_op(m, op);
}

static bool obscure(ord_mutation *m, ord_op *op)
{
    if (ord_has_values(m, op) && ord_one_in(m->e.random, 2) && obscure_layout(m, op))
        return true;
    if (op->properties && op->properties->kind == ORD_ATTR_DICTIONARY &&
        op->properties->num_children)
        return obscure_attribute(m, op);
    ord_block *body = op->num_regions ? op->regions[0]->first : NULL;
    return body && ord_add_op(&m->e, body, body->first, "ordeal.unknown");
}

static const ord_mutator rows[] = {
    {"obscure-op", "give an op a layout, an attribute or a child that only its dialect can judge",
     is_built_in, obscure, .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_obscuring_edits, rows);

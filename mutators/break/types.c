/* Faults in the types of operands and results, derived from constraints and type variables. */
#include "core/mutation.h"
#include "core/sample.h"
#include "schema/import.h"

static bool is_constrained(const ord_op *op, ord_field_kind kind, size_t index)
{
    const ord_field *field = ord_op_field_at(op, kind, index);
    return field && field->constraint;
}

static bool has_constrained(const ord_op *op, ord_field_kind kind)
{
    for (size_t i = 0; op->info && i < ord_op_count(op, kind); i++)
        if (is_constrained(op, kind, i))
            return ord_allows_neighbours(op);
    return false;
}

/* No other op sees the new type, so no other op is at fault. */
static void set_type(ord_mutation *m, ord_op *op, ord_field_kind kind, size_t index,
                     const ord_term *type)
{
    if (kind == ORD_FIELD_OPERAND)
        op->operands[index] = ord_conjure(&m->e, op->block, op, type);
    else
        ord_orphan(&m->e, op->results[index])->type = type;
}

static bool retype(ord_mutation *m, ord_op *op, ord_field_kind kind, const char *code)
{
    size_t chosen = 0;
    for (size_t i = 0, seen = 0; i < ord_op_count(op, kind); i++)
        if (is_constrained(op, kind, i) && ord_random_keeps(m->e.random, &seen))
            chosen = i;
    const ord_term *type =
        ord_draw(&m->e, ord_random_type, ord_op_field_at(op, kind, chosen)->constraint, ORD_NO);
    if (!type)
        return false;
    set_type(m, op, kind, chosen, type);
    return ord_claim_fault(m, code, op);
}

static bool can_retype_operand(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return has_constrained(op, ORD_FIELD_OPERAND);
}

static bool retype_operand(ord_mutation *m, ord_op *op)
{
    return retype(m, op, ORD_FIELD_OPERAND, ORD_E_OPERAND_TYPE);
}

static bool can_retype_result(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return has_constrained(op, ORD_FIELD_RESULT);
}

static bool retype_result(ord_mutation *m, ord_op *op)
{
    return retype(m, op, ORD_FIELD_RESULT, ORD_E_RESULT_TYPE);
}

/* Operands and results count as one list here. */
static const ord_field *field_of(const ord_op *op, size_t index)
{
    return index < op->num_operands
               ? ord_op_field_at(op, ORD_FIELD_OPERAND, index)
               : ord_op_field_at(op, ORD_FIELD_RESULT, index - op->num_operands);
}

/* Does every term that it matches bind the variable? */
static bool always_binds(const ord_constraint *c, unsigned variable, unsigned depth)
{
    enum { DEEPEST = 4 };
    if (!c || c->variable == variable || depth == DEEPEST)
        return c && c->variable == variable;
    const ord_constraint *const *lists[] = {c->all_of, c->parameters};
    for (size_t i = 0; i < ORD_COUNT(lists); i++)
        for (const ord_constraint *const *part = lists[i]; part && *part; part++)
            if (always_binds(*part, variable, depth + 1))
                return true;
    return false;
}

/* A trait that is not the first could be skipped on account of an earlier one. */
static bool is_tied(const ord_op *op, size_t index)
{
    size_t count = (size_t)op->num_operands + op->num_results;
    if (op->info->def->traits &&
        op->info->def->traits[0] == &ord_trait_same_operands_and_result_type)
        return count > 1;
    const ord_field *own = field_of(op, index);
    unsigned variable =
        own->variable || !own->constraint ? own->variable : own->constraint->variable;
    for (size_t i = 0; variable && i < count; i++)
        if (i != index && (field_of(op, i)->variable == variable ||
                           always_binds(field_of(op, i)->constraint, variable, 0)))
            return true;
    return false;
}

static bool has_tied_values(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    if (ord_is_imported(op->info))
        return (op->num_operands || op->num_results) && ord_has_relations(op->info) &&
               ord_allows_neighbours(op);
    for (size_t i = 0; op->info && i < (size_t)op->num_operands + op->num_results; i++)
        if (is_tied(op, i))
            return ord_allows_neighbours(op);
    return false;
}

/* Another element or another size, which the field is likelier to allow than a fresh type. */
static const ord_term *draw_near(ord_mutation *m, const ord_term *type)
{
    ord_term_parts parts = ord_term_parts_of(type);
    size_t rank = ord_type_shape(type).count, how = ord_below(m, 3);
    if (!how || (how == 1 && !rank))
        return ord_random_type(&m->e);
    if (how == 1) {
        int64_t *ints = ord_arena_copy(m->e.scratch, type->ints, type->num_ints, sizeof *ints);
        ints[ord_below(m, rank)] = INT64_C(1) << ord_below(m, 5);
        parts.ints.items = ints;
        return ord_term_intern(m->e.module, &parts);
    }
    const ord_term *culprit;
    type = ord_make_with_element(m->e.module, type, ord_random_scalar(&m->e));
    return ord_type_fault(type, &culprit) ? NULL : type;
}

/* A relation is any predicate, so types are tried on a stand-in until one breaks it. */
static bool break_relation(ord_mutation *m, ord_op *op)
{
    enum { TRIES = 16 };
    for (int i = 0; i < TRIES; i++) {
        size_t at = ord_below(m, (size_t)op->num_operands + op->num_results);
        const ord_field *field = field_of(op, at);
        size_t index = at - (field->kind == ORD_FIELD_OPERAND ? 0 : op->num_operands);
        ord_value **slot = (field->kind == ORD_FIELD_OPERAND ? op->operands : op->results) + index;
        ord_value *old = *slot, stand_in = {.type = draw_near(m, old->type)};
        if (!stand_in.type || ord_constraint_test(field->constraint, stand_in.type) == ORD_NO)
            continue;
        *slot = &stand_in;
        const ord_op_relation *broken = ord_broken_relation(op);
        *slot = old;
        if (broken) {
            set_type(m, op, field->kind, index, stand_in.type);
            return ord_claim_fault(m, broken->code, op);
        }
    }
    return false;
}

static bool mix_types(ord_mutation *m, ord_op *op)
{
    if (op->info->imported)
        return break_relation(m, op);
    size_t chosen = 0;
    for (size_t i = 0, seen = 0; i < (size_t)op->num_operands + op->num_results; i++)
        if (is_tied(op, i) && ord_random_keeps(m->e.random, &seen))
            chosen = i;
    const ord_field *field = field_of(op, chosen);
    size_t index = chosen - (field->kind == ORD_FIELD_OPERAND ? 0 : op->num_operands);
    const ord_term *old =
        (field->kind == ORD_FIELD_OPERAND ? op->operands : op->results)[index]->type;
    const ord_term *type = ord_sample(&m->e, field->constraint, true);
    /* Shapes alone may differ in ways that MLIR lets pass. */
    if (!type || ord_term_equal(ord_type_element(type), ord_type_element(old)))
        return false;
    set_type(m, op, field->kind, index, type);
    return ord_claim_fault(m, ORD_E_TYPE_MISMATCH, op);
}

static const ord_mutator rows[] = {
    {"retype-operand", "give an operand a type that its field forbids", can_retype_operand,
     retype_operand, .reach = ORD_REACHES_OP},
    {"retype-result", "give a result a type that its field forbids", can_retype_result,
     retype_result, .reach = ORD_REACHES_OP},
    {"mix-types", "change one of the types that must be the same", has_tied_values, mix_types,
     .reach = ORD_REACHES_OP},
};

ORD_MUTATOR_TABLE(ord_type_faults, rows);

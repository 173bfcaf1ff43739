/* The list of all mutators. */
#include "core/mutation.h"

static const ord_mutator_table *const tables[] = {
    &ord_count_faults,         &ord_type_faults,
    &ord_attribute_faults,     &ord_block_faults,
    &ord_flow_faults,          &ord_scope_faults,
    &ord_symbol_faults,        &ord_name_faults,
    &ord_dialect_faults,       &ord_combined_faults,
    &ord_valid_edits,          &ord_term_edits,
    &ord_tree_edits,           &ord_signature_edits,
    &ord_surrounding_edits,    &ord_borrowing_edits,
    &ord_field_edits,          &ord_graph_mutators,
    &ord_buffer_faults,        &ord_buffer_edits,
    &ord_condition_faults,     &ord_body_faults,
    &ord_condition_edits,      &ord_symbol_rule_faults,
    &ord_arith_rule_faults,    &ord_control_rule_faults,
    &ord_access_rule_faults,   &ord_retyping_rule_faults,
    &ord_view_rule_faults,     &ord_script_rule_faults,
    &ord_verifier_rule_faults, &ord_graph_rule_faults,
    &ord_buffer_rule_faults,   &ord_buffer_type_faults,
    &ord_claim_rule_faults,    &ord_body_rule_faults,
    &ord_forgetting_edits,     &ord_obscuring_edits,
    &ord_joint_faults,         &ord_key_edits,
    &ord_stacked_edits,
};

size_t ord_num_mutators(void)
{
    size_t count = 0;
    for (size_t i = 0; i < ORD_COUNT(tables); i++)
        count += tables[i]->count;
    return count;
}

const ord_mutator *ord_mutator_at(size_t index)
{
    for (size_t i = 0; i < ORD_COUNT(tables); index -= tables[i++]->count)
        if (index < tables[i]->count)
            return &tables[i]->rows[index];
    return NULL;
}

ord_mutators ord_mutators_of(ord_arena *arena, ord_family family, bool with_rare)
{
    ord_mutators found = {0};
    ORD_RESERVE(arena, found, ord_num_mutators());
    for (size_t i = 0; i < ORD_COUNT(tables); i++)
        for (const ord_mutator *row = tables[i]->rows; row < tables[i]->rows + tables[i]->count;
             row++)
            if (row->family == family && (with_rare || !row->is_rare))
                ORD_PUSH(arena, found, row);
    return found;
}

const ord_mutator *ord_mutator_named(const char *name)
{
    const ord_mutator *mutator;
    for (size_t i = 0; (mutator = ord_mutator_at(i)) && strcmp(mutator->name, name) != 0; i++)
        continue;
    return mutator;
}

const char *ord_family_name(ord_family family)
{
    static const char *const names[] = {"breaks", "combines", "keeps", "explores"};
    return names[family];
}

bool ord_subject_has(ord_subject subject, const char *op_name)
{
    size_t length = subject.count ? strcspn(op_name, ".") : 0;
    for (size_t i = 0; i < subject.count; i++)
        if (ord_span_is((ord_span){op_name, length}, subject.dialects[i]))
            return true;
    return !subject.count;
}

bool ord_is_inner_op(const ord_mutation *m, const ord_op *op)
{
    return op != m->e.module->root;
}

bool ord_is_in_function(const ord_mutation *m, const ord_op *op)
{
    const ord_op_facts *facts = ord_facts(m, op);
    return facts->is_live && ord_allows_neighbours(op) && ord_op_is(facts->isolated, "func.func");
}

bool ord_has_operands(const ord_mutation *m, const ord_op *op)
{
    return op->num_operands && ord_is_inner_op(m, op);
}

bool ord_has_successors(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->num_successors;
}

bool ord_has_regions(const ord_mutation *m, const ord_op *op)
{
    return op->num_regions && ord_is_inner_op(m, op);
}

bool ord_has_values(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->num_operands || op->num_results;
}

bool ord_has_attributes(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->properties || op->attributes;
}

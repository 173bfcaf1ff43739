/* What the definitions say of each op's place among the others. */
#include "reach/breeder.h"
#include "registry/registry.h"

ord_clan *ord_clan_of(ord_breeder *b, ord_span name)
{
    void **slot = ord_map_at(&b->kin, ord_dialect_part(name));
    return *slot = *slot ? *slot : ORD_NEW(&b->arena, ord_clan, 1);
}

static ord_goal *add_goal(ord_breeder *b, const ord_schema_op *op)
{
    ord_goal *goal = ORD_NEW(&b->arena, ord_goal, 1);
    *goal = (ord_goal){op,
                       ord_clan_of(b, ord_span_of(op->name)),
                       .is_terminator = ord_schema_trait_of(op, "IsTerminator"),
                       .needs_no_terminator = ord_schema_trait_of(op, "NoTerminator"),
                       .is_isolated = ord_schema_trait_of(op, "IsIsolatedFromAbove"),

                       .is_symbol = ord_schema_has_field(op, ORD_FIELD_ATTRIBUTE, "sym_name"),
                       .is_table = ord_schema_trait_of(op, "SymbolTable")};
    *ord_map_at(&b->goals, ord_span_of(op->name)) = goal;
    ORD_PUSH(&b->arena, b->all_goals, goal);
    return goal;
}

ord_goal *ord_goal_named(ord_breeder *b, ord_span name)
{
    ord_goal *goal = ord_map_get(&b->goals, name);
    if (goal)
        return goal;
    ord_schema_op *op = ORD_NEW(&b->arena, ord_schema_op, 1);
    op->name = ord_span_copy(&b->arena, name).text;
    ORD_PUSH(&b->arena, op->fields,
             (ord_schema_field){"operands", ORD_FIELD_OPERAND, .arity = ORD_VARIADIC});
    goal = add_goal(b, op);
    goal->is_terminator = true;
    return goal;
}

bool ord_has_functions(const ord_breeder *b)
{
    return !ord_lacks(b->given.facts, "func");
}

static void join_kin(ord_breeder *b, ord_goal *goal)
{
    ord_clan *kin = goal->kin;
    ORD_PUSH(&b->arena, kin->ops, goal);
    if (goal->is_terminator && !ord_schema_has_field(goal->op, ORD_FIELD_SUCCESSOR, NULL))
        ORD_PUSH(&b->arena, kin->terminators, goal);
    if (ord_schema_has_field(goal->op, ORD_FIELD_REGION, NULL))
        ORD_PUSH(&b->arena, kin->holders, goal);
    if (ord_schema_has_field(goal->op, ORD_FIELD_RESULT, NULL))
        ORD_PUSH(&b->arena, kin->producers, goal);
    if (goal->is_symbol)
        ORD_PUSH(&b->arena, kin->symbols, goal);
}

static void link_parents(ord_breeder *b, ord_goal *goal)
{
    const ord_schema_trait *trait = ord_schema_trait_of(goal->op, "HasParent");
    for (size_t i = 0; trait && i < trait->arguments.count; i++) {
        ord_goal *parent = ord_map_get(&b->goals, ord_span_of(trait->arguments.items[i]));
        if (!parent)
            continue;
        ORD_PUSH(&b->arena, goal->parents, parent);
        if (goal->is_terminator &&
            !ord_schema_trait_of(parent->op, "SingleBlockImplicitTerminator"))
            ORD_PUSH(&b->arena, parent->terminators, goal);
    }
    trait = ord_schema_trait_of(goal->op, "SingleBlockImplicitTerminator");
    ord_goal *terminator = trait && trait->arguments.count
                               ? ord_map_get(&b->goals, ord_span_of(trait->arguments.items[0]))
                               : NULL;
    /* One that is not marked as such gets its regions filled, and might end them without end. */
    if (!terminator || (!terminator->is_terminator &&
                        ord_schema_has_field(terminator->op, ORD_FIELD_REGION, NULL)))
        return;
    ORD_PUSH(&b->arena, goal->terminators, terminator);
    if (!ord_schema_trait_of(terminator->op, "HasParent"))
        ORD_PUSH(&b->arena, terminator->parents, goal);
}

void ord_find_goals(ord_breeder *b)
{
    const ord_schema *schema = b->given.schema;
    for (size_t i = 0; i < schema->ops.count; i++)
        if (!ord_lacks(b->given.facts, schema->ops.items[i]->name))
            join_kin(b, add_goal(b, schema->ops.items[i]));
    for (size_t i = 0; i < b->all_goals.count; i++)
        link_parents(b, b->all_goals.items[i]);
}

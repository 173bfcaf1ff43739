/* Faults of place: dominance, isolation and parents. */
#include "core/mutation.h"
#include "traits/traits.h"

/* Gives the op an operand of the old type that is defined at the given place. */
static bool use_from(ord_mutation *m, ord_op *op, ord_block *block, ord_op *before,
                     const char *code)
{
    ord_value **slot = &op->operands[ord_below(m, op->num_operands)];
    *slot = ord_conjure(&m->e, block, before, (*slot)->type);
    return ord_claim_fault(m, code, op);
}

static bool has_live_operands(const ord_mutation *m, const ord_op *op)
{
    return op->num_operands && ord_facts(m, op)->is_live && ord_allows_neighbours(op);
}

static bool is_in_order(const ord_mutation *m, const ord_op *op)
{
    const ord_op *parent = ord_op_owner(op);
    return has_live_operands(m, op) && op->next &&
           (op->block->region->num_blocks > 1 ||
            (parent->info && !ord_op_flagged(parent, ORD_MAY_HAVE_GRAPH_REGIONS)));
}

static bool use_before_definition(ord_mutation *m, ord_op *op)
{
    for (size_t i = 0; i < op->num_operands && op->num_results; i++)
        if (op->operands[i]->type == op->results[0]->type && ord_one_in(m->e.random, 4)) {
            op->operands[i] = op->results[0];
            return ord_claim_fault(m, ORD_E_NOT_DOMINATED, op);
        }
    return use_from(m, op, op->block, op->next, ORD_E_NOT_DOMINATED);
}

static bool has_other_blocks(const ord_mutation *m, const ord_op *op)
{
    return has_live_operands(m, op) && op->block->region->num_blocks > 1;
}

static bool use_across_blocks(ord_mutation *m, ord_op *op)
{
    ord_block *other = ord_random_block(&m->e, op->block->region);
    return ord_can_reach(m->e.scratch, op->block, other) &&
           use_from(m, op, other, other->first, ORD_E_NOT_DOMINATED);
}

static ord_op *first_op_inside(const ord_op *op)
{
    ord_op *inner =
        op && op->num_regions && op->regions[0]->first ? op->regions[0]->first->first : NULL;
    return inner && ord_allows_neighbours(inner) ? inner : NULL;
}

static bool precedes_region(const ord_mutation *m, const ord_op *op)
{
    return has_live_operands(m, op) && first_op_inside(op->next);
}

/* Text can say this only if the use comes first. */
static bool use_from_inner_region(ord_mutation *m, ord_op *op)
{
    ord_op *inner = first_op_inside(op->next);
    return use_from(m, op, inner->block, inner, ORD_E_NOT_DOMINATED);
}

static bool is_inside_isolated(const ord_mutation *m, const ord_op *op)
{
    return op->num_operands && ord_facts(m, op)->isolated &&
           ord_allows_neighbours(ord_facts(m, op)->isolated);
}

static bool use_across_isolation(ord_mutation *m, ord_op *op)
{
    ord_op *isolated = ord_facts(m, op)->isolated;
    return use_from(m, op, isolated->block, isolated, ORD_E_NOT_ISOLATED);
}

static bool names_its_parents(const ord_mutation *m, const ord_op *op)
{
    return ord_info_trait(op->info, "parent") &&
           (ord_op_flagged(op, ORD_IS_TERMINATOR) || op->info->imported) && !op->num_successors &&
           ord_facts(m, op)->is_live && ord_allows_neighbours(op);
}

/* The op stays where it is needed, and a copy of it ends the region of a new op before it. */
static bool copy_to_wrong_parent(ord_mutation *m, ord_op *op)
{
    const char *const *allowed = ord_info_trait(op->info, "parent")->data;
    const char *name = ord_name_is_listed(allowed, "scf.execute_region") ? "memref.alloca_scope"
                                                                         : "scf.execute_region";
    /* The target of a schema may have neither dialect. */
    if (op->info->imported)
        name = "ordeal.parent";
    if (ord_name_is_listed(allowed, name))
        return false;
    ord_op *copy = ord_op_clone(m->e.module, op, m->e.scratch);
    ord_block_insert(ord_add_block(ord_add_region(ord_add_op(&m->e, op->block, op, name))), NULL,
                     copy);
    return ord_claim_fault(m, ORD_E_WRONG_PARENT, copy);
}

static bool is_outside_tables(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return ord_allows_neighbours(op) &&
           ord_op_has_trait(ord_op_owner(op), &ord_trait_symbol_table) == ORD_NO;
}

static bool misplace_symbol(ord_mutation *m, ord_op *op)
{
    const ord_term *name = ord_fresh_name(&m->e, "misplaced");
    return ord_claim_fault(m, ORD_E_WRONG_PARENT, ord_add_declaration(&m->e, op->block, op, name));
}

static const ord_mutator rows[] = {
    {"use-before-definition", "use a value that its block defines later", is_in_order,
     use_before_definition, .reach = ORD_REACHES_FAMILY},
    {"use-across-blocks", "use a value from a block that does not dominate", has_other_blocks,
     use_across_blocks, .reach = ORD_REACHES_FAMILY},
    {"use-from-inner-region", "use a value from inside the next op", precedes_region,
     use_from_inner_region, .reach = ORD_REACHES_ALL},
    {"use-across-isolation", "use a value from outside an isolated op", is_inside_isolated,
     use_across_isolation, .reach = ORD_REACHES_ISOLATION},
    {"wrong-parent", "put an op under a parent that it does not allow", names_its_parents,
     copy_to_wrong_parent, .reach = ORD_REACHES_INSIDE},
    {"misplace-symbol", "define a symbol in an op that is no symbol table", is_outside_tables,
     misplace_symbol, .reach = ORD_REACHES_OP},
};

ORD_MUTATOR_TABLE(ord_scope_faults, rows);

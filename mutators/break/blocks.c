/* Faults in regions, blocks and terminators. */
#include "core/mutation.h"
#include "schema/import.h"
#include "traits/traits.h"

/* An exact number is broken in the same ways as "one". */
static ord_block_count blocks_allowed(const ord_op *op, size_t region)
{
    const ord_field *field = ord_op_field_at(op, ORD_FIELD_REGION, region);
    return !field ? ORD_ANY_BLOCKS : field->num_blocks ? ORD_ONE_BLOCK : field->blocks;
}

/* What emptying the region provokes, or NULL if that may be allowed. */
static const char *code_for_empty(const ord_op *op, size_t region)
{
    const ord_term *visibility = ord_op_peek_attr(op, "sym_visibility");
    if (!op->regions[region]->first)
        return NULL;
    if (blocks_allowed(op, region) == ORD_ONE_BLOCK || ord_region_rule_refuses(op, region, 0))
        return ORD_E_BLOCK_COUNT;
    if (ord_op_is(op, "scf.execute_region") || (ord_op_is(op, "scf.if") && op->num_results))
        return ORD_E_EMPTY_REGION;
    return ord_op_is(op, "func.func") && !visibility ? ORD_E_SYMBOL_VISIBILITY : NULL;
}

static bool can_empty_region(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    for (size_t i = 0; i < op->num_regions; i++)
        if (code_for_empty(op, i))
            return true;
    return false;
}

static bool empty_region(ord_mutation *m, ord_op *op)
{
    size_t chosen = 0;
    for (size_t i = 0, seen = 0; i < op->num_regions; i++)
        if (code_for_empty(op, i) && ord_random_keeps(m->e.random, &seen))
            chosen = i;
    ord_claim_fault(m, code_for_empty(op, chosen), op);
    while (op->regions[chosen]->first)
        ord_block_detach(op->regions[chosen]->first);
    return true;
}

static bool has_regions(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->info && op->num_regions;
}

static bool add_block(ord_mutation *m, ord_op *op)
{
    ord_region *region = op->regions[ord_below(m, op->num_regions)];
    if (!region->first || (blocks_allowed(op, region->index) == ORD_ANY_BLOCKS &&
                           !ord_region_rule_refuses(op, region->index, region->num_blocks + 1)))
        return false;
    const ord_op *last = region->first->last;
    bool needs_end = !ord_op_flagged(op, ORD_NEEDS_NO_TERMINATOR);
    /* A copy of a symbol would be a second fault. */
    if (needs_end && ord_op_peek_attr(last, "sym_name"))
        return false;
    ord_block *block = ord_add_block(region);
    if (needs_end)
        ord_add_copy(&m->e, block, NULL, last);
    return ord_claim_fault(m, ORD_E_BLOCK_COUNT, op);
}

static bool must_end_blocks(const ord_op *op)
{
    return op && op->info && !ord_op_flagged(op, ORD_NEEDS_NO_TERMINATOR | ORD_IS_SYMBOL_TABLE);
}

static bool has_blocks_to_end(const ord_mutation *m, const ord_op *op)
{
    return has_regions(m, op) && must_end_blocks(op);
}

static bool defines_for_others(const ord_block *block)
{
    ORD_EACH_BLOCK (other, block->region)
        for (ord_op *top = other == block ? NULL : other->first; top; top = top->next)
            ORD_EACH_NESTED (user, top)
                for (size_t i = 0; i < user->num_operands; i++)
                    if (user->operands[i]->op && user->operands[i]->op->block == block)
                        return true;
    return false;
}

static bool empty_block(ord_mutation *m, ord_op *op)
{
    ord_block *block = ord_random_block(&m->e, op->regions[ord_below(m, op->num_regions)]);
    if (!block || defines_for_others(block))
        return false;
    while (block->first)
        ord_op_detach(block->first);
    return ord_claim_fault(m, ORD_E_EMPTY_BLOCK, op);
}

static bool is_terminator(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return ord_op_flagged(op, ORD_IS_TERMINATOR) && !op->num_results && ord_allows_neighbours(op);
}

/* An op with no definition may be a terminator itself. */
static bool can_drop_terminator(const ord_mutation *m, const ord_op *op)
{
    return is_terminator(m, op) && must_end_blocks(ord_op_owner(op)) &&
           (!op->previous || op->previous->info);
}

static bool drop_terminator(ord_mutation *m, ord_op *op)
{
    if (op->previous)
        ord_claim_fault(m, ORD_E_MISSING_TERMINATOR, op->previous);
    else
        ord_claim_fault(m, ORD_E_EMPTY_BLOCK, ord_op_owner(op));
    ord_op_detach(op);
    return true;
}

static bool repeat_terminator(ord_mutation *m, ord_op *op)
{
    if (ord_op_peek_attr(op, "sym_name"))
        return false;
    ord_op *twin = ord_add_copy(&m->e, op->block, op, op);
    return ord_claim_fault(m, ORD_E_TERMINATOR_NOT_LAST, twin);
}

static bool append_after_terminator(ord_mutation *m, ord_op *op)
{
    ord_conjure(&m->e, op->block, NULL, ord_random_type(&m->e));
    return ord_claim_fault(m, ORD_E_TERMINATOR_NOT_LAST, op);
}

static bool is_bare_terminator(const ord_op_info *info)
{
    bool is_bare = info->flags & ORD_IS_TERMINATOR && info->origin == ORD_FROM_CORE;
    for (const ord_field *field = info->def->fields; field && field->name; field++)
        is_bare = is_bare && field->arity != ORD_SINGLE;
    return is_bare;
}

/* What it provokes if this terminator, or for NULL an undefined op, takes the op's place. */
static const char *code_for_swap(const ord_op *op, const ord_op_info *other)
{
    const ord_op *parent = ord_op_owner(op);
    const ord_trait *parents = ord_info_trait(other, "parent");
    const ord_trait *endings = ord_info_trait(parent->info, "terminated-by");
    if (parents && !ord_name_is_listed(parents->data, parent->name->text))
        return ORD_E_WRONG_PARENT;
    if (!endings || (other && other->def->checks[0].run))
        return NULL;
    const char *wanted = ord_name_for_region(endings->data, op->block->region->index);
    return other && strcmp(wanted, other->def->name) == 0 ? NULL : ORD_E_WRONG_TERMINATOR;
}

static bool swap_terminator(ord_mutation *m, ord_op *op)
{
    const ord_context *context = m->request->context;
    const ord_op_info *chosen = NULL;
    size_t seen = code_for_swap(op, NULL) != NULL;
    for (size_t i = 0; i < context->ops.count; i++) {
        const ord_op_info *info = context->ops.items[i];
        if (is_bare_terminator(info) && code_for_swap(op, info) &&
            ord_random_keeps(m->e.random, &seen))
            chosen = info;
    }
    if (!seen)
        return false;
    const char *code = code_for_swap(op, chosen);
    ord_op *other =
        ord_add_op(&m->e, op->block, NULL, chosen ? chosen->def->name : "ordeal.terminator");
    ord_op_detach(op);
    return ord_claim_fault(m, code,
                           strcmp(code, ORD_E_WRONG_PARENT) == 0 ? other : ord_op_owner(other));
}

static bool branch_to_entry(ord_mutation *m, ord_op *op)
{
    op->successors[ord_below(m, op->num_successors)] = op->block->region->first;
    return ord_claim_fault(m, ORD_E_BRANCH_TO_ENTRY, op);
}

/* A terminator that holds regions takes them with it, which its family's reach does not cover. */
static bool is_leaf_when_combining(const ord_mutation *m, const ord_op *op)
{
    return !m->is_combining || !op->num_regions;
}

static bool can_drop(const ord_mutation *m, const ord_op *op)
{
    return can_drop_terminator(m, op) && is_leaf_when_combining(m, op);
}

static bool can_replace(const ord_mutation *m, const ord_op *op)
{
    return is_terminator(m, op) && is_leaf_when_combining(m, op);
}

static const ord_mutator rows[] = {
    {"empty-region", "take every block out of a region that needs one", can_empty_region,
     empty_region, .reach = ORD_REACHES_INSIDE},
    {"add-block", "add a block to a region that allows only one", has_regions, add_block,
     .reach = ORD_REACHES_INSIDE},
    {"empty-block", "take every op out of a block", has_blocks_to_end, empty_block,
     .reach = ORD_REACHES_INSIDE},
    {"drop-terminator", "take away a block's terminator", can_drop, drop_terminator,
     .reach = ORD_REACHES_FAMILY},
    {"repeat-terminator", "put a copy of a terminator before it", can_replace, repeat_terminator,
     .reach = ORD_REACHES_FAMILY},
    {"append-after-terminator", "put an op after a terminator", is_terminator,
     append_after_terminator, .reach = ORD_REACHES_FAMILY},
    {"swap-terminator", "end a block with a terminator of another op", can_replace, swap_terminator,
     .reach = ORD_REACHES_FAMILY},
    {"branch-to-entry", "branch to the region's entry block", ord_has_successors, branch_to_entry,
     .reach = ORD_REACHES_FAMILY},
};

ORD_MUTATOR_TABLE(ord_block_faults, rows);

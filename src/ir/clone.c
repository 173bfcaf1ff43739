/* Deep copies of ops, within a module or between two. */
#include "ir/clone.h"
#include "ir/walk.h"
#include "registry/registry.h"
#include "support/map.h"

static const ord_term *copy_term(ord_cloner *c, const ord_term *term)
{
    if (!term || c->into == c->from)
        return term;
    if (!c->terms[term->id]) {
        const ord_term **children = ORD_NEW(c->scratch, const ord_term *, term->num_children);
        for (size_t i = 0; i < term->num_children; i++)
            children[i] = copy_term(c, term->children[i]);
        ord_term_parts parts = ord_term_parts_of(term);
        parts.children.items = children;
        c->terms[term->id] = ord_term_intern(c->into, &parts);
    }
    return c->terms[term->id];
}

static ord_value *copy_value(ord_cloner *c, const ord_value *value)
{
    ord_value *copy = ord_value_create(c->into, copy_term(c, value->type));
    copy->location = copy_term(c, value->location);
    return *ord_copy_of(c, value) = copy;
}

static ord_value **copy_values(ord_cloner *c, ord_value *const *values, size_t count)
{
    ord_value **copies = ORD_NEW(c->scratch, ord_value *, count);
    for (size_t i = 0; i < count; i++)
        copies[i] = copy_value(c, values[i]);
    return copies;
}

static ord_op *copy_op(ord_cloner *c, const ord_op *op)
{
    ord_op *copy = ord_op_create_as(c->into, copy_term(c, op->name),
                                    ord_context_find(c->into->context, ord_term_span(op->name)));
    copy->properties = copy_term(c, op->properties);
    copy->attributes = copy_term(c, op->attributes);
    copy->location = copy_term(c, op->location);
    if (c->keeps_positions)
        copy->at = op->at;
    ord_op_splice_results(copy, 0, 0, copy_values(c, op->results, op->num_results),
                          op->num_results);
    ord_region **regions = ORD_NEW(c->scratch, ord_region *, op->num_regions);
    for (size_t i = 0; i < op->num_regions; i++)
        regions[i] = ord_region_create(c->into);
    ord_op_splice_regions(copy, 0, 0, regions, op->num_regions);
    return c->ops[op->id - c->since.ops] = copy;
}

static void copy_block(ord_cloner *c, const ord_block *block)
{
    ord_block *copy = c->blocks[block->id - c->since.blocks] = ord_block_create(c->into);
    ord_region_insert(c->ops[block->region->op->id - c->since.ops]->regions[block->region->index],
                      NULL, copy);
    ord_block_splice_arguments(copy, 0, 0, copy_values(c, block->arguments, block->num_arguments),
                               block->num_arguments);
}

/* Runs once everything is copied, because uses may come before definitions. */
static void copy_uses(ord_cloner *c, const ord_op *op)
{
    ord_op *copy = c->ops[op->id - c->since.ops];
    bool foreign = c->into != c->from;
    ord_op_splice_operands(copy, 0, 0, op->operands, op->num_operands);
    for (size_t i = 0; i < op->num_operands; i++) {
        ord_value *inside = *ord_copy_of(c, op->operands[i]);
        if (inside || foreign)
            copy->operands[i] = inside ? inside : copy_value(c, op->operands[i]);
    }
    ord_op_splice_successors(copy, 0, 0, op->successors, op->num_successors);
    for (size_t i = 0; i < op->num_successors; i++) {
        ord_block *inside = c->blocks[op->successors[i]->id - c->since.blocks];
        if (inside || foreign)
            copy->successors[i] = inside ? inside : ord_block_create(c->into);
    }
}

ord_cloner ord_cloner_create(ord_module *into, const ord_module *from, ord_ids since,
                             ord_arena *scratch)
{
    return (ord_cloner){.into = into,
                        .from = from,
                        .scratch = scratch,
                        .since = since,
                        .terms =
                            ORD_NEW(scratch, const ord_term *, into == from ? 0 : from->num_terms),
                        .values = ORD_NEW(scratch, ord_value *, from->num_values - since.values),
                        .blocks = ORD_NEW(scratch, ord_block *, from->num_blocks - since.blocks),
                        .ops = ORD_NEW(scratch, ord_op *, from->num_ops - since.ops)};
}

ord_op *ord_clone(ord_cloner *c, const ord_op *op)
{
    ORD_WALK (walk, op) {
        if (walk.event == ORD_ENTER_BLOCK) {
            copy_block(c, walk.block);
        } else if (walk.event == ORD_ENTER_OP) {
            ord_op *copy = copy_op(c, walk.op);
            if (walk.op != op)
                ord_block_insert(c->blocks[walk.op->block->id - c->since.blocks], NULL, copy);
        }
    }
    ORD_EACH_NESTED (each, op)
        copy_uses(c, each);
    return c->ops[op->id - c->since.ops];
}

ord_op *ord_op_clone(ord_module *into, const ord_op *op, ord_arena *scratch)
{
    ord_cloner c = ord_cloner_create(into, op->module, (ord_ids){0}, scratch);
    return ord_clone(&c, op);
}

void ord_module_copy(ord_module *into, const ord_module *from, ord_arena *scratch)
{
    ord_cloner c = ord_cloner_create(into, from, (ord_ids){0}, scratch);
    c.keeps_positions = true;
    ord_module_set_root(into, ord_clone(&c, from->root));
}

static const ord_term *import(ord_module *into, const ord_term *term, ord_map *done)
{
    if (!term || ord_module_owns(into, term))
        return term;
    const ord_term *copy = ord_map_get(done, ORD_ADDRESS_KEY(term));
    if (copy)
        return copy;
    const ord_term **children = ORD_NEW(done->arena, const ord_term *, term->num_children);
    for (size_t i = 0; i < term->num_children; i++)
        children[i] = import(into, term->children[i], done);
    ord_term_parts parts = ord_term_parts_of(term);
    parts.children.items = children;
    copy = ord_term_intern(into, &parts);
    *ord_map_at(done, ORD_ADDRESS_KEY(term)) = (void *)copy;
    return copy;
}

const ord_term *ord_term_clone(ord_module *into, const ord_term *term, ord_arena *scratch)
{
    return import(into, term, &(ord_map){.arena = scratch, .copy_keys = true});
}

/* Creating and editing ops, blocks and regions. */
#include "ir/ir.h"
#include "registry/registry.h"

#include <stdlib.h>

ord_module *ord_module_create(const ord_context *context)
{
    ord_module *module = malloc(sizeof *module);
    if (module)
        *module = (ord_module){.arena.downward = context->arena.downward,
                               .context = ord_context_retain(context)};
    return module;
}

void ord_module_destroy(ord_module *module)
{
    if (!module)
        return;
    ord_arena_release(&module->arena);
    ord_context_release(module->context);
    free(module);
}

void ord_module_set_root(ord_module *module, ord_op *root)
{
    ord_block *holder = ord_block_create(module);
    ord_region_insert(ord_region_create(module), NULL, holder);
    ord_block_insert(holder, NULL, root);
    module->root = root;
}

ord_op *ord_module_op_create(ord_module *module, ord_region *body)
{
    ord_op *op = ord_op_create(module, ord_span_of("builtin.module"));
    ord_op_splice_regions(op, 0, 0, &body, 1);
    return op;
}

ord_value *ord_value_create(ord_module *module, const ord_term *type)
{
    ord_value *value = ORD_NEW(&module->arena, ord_value, 1);
    value->type = type;
    value->id = module->num_values++;
    return value;
}

ord_op *ord_op_create_as(ord_module *module, const ord_term *name, const ord_op_info *info)
{
    ord_op *op = ORD_NEW(&module->arena, ord_op, 1);
    op->module = module;
    op->id = module->num_ops++;
    op->name = name;
    op->info = info;
    return op;
}

ord_op *ord_op_create(ord_module *module, ord_span name)
{
    return ord_op_create_as(module, ord_make_string(module, name),
                            ord_context_find(module->context, name));
}

ord_block *ord_block_create(ord_module *module)
{
    ord_block *block = ORD_NEW(&module->arena, ord_block, 1);
    block->id = module->num_blocks++;
    return block;
}

ord_region *ord_region_create(ord_module *module)
{
    ord_region *region = ORD_NEW(&module->arena, ord_region, 1);
    region->module = module;
    region->id = module->num_regions++;
    return region;
}

void ord_op_rename(ord_op *op, const ord_term *name)
{
    op->name = name;
    op->info = ord_context_find(op->module->context, ord_term_span(name));
}

void ord_op_set_attr(ord_op *op, const char *name, const ord_term *value)
{
    ord_span key = ord_span_of(name);
    bool in_dictionary = op->attributes && ord_attr_lookup(op->attributes, name);
    bool is_property = op->properties && ord_attr_lookup(op->properties, name);
    bool has_room = !ord_op_flagged(op, ORD_TAKES_NO_PROPERTIES) &&
                    !ord_info_discards(op->info, name) &&
                    (!op->properties || op->properties->kind == ORD_ATTR_DICTIONARY);
    if (is_property || (!in_dictionary && has_room))
        op->properties = ord_make_dictionary_with(op->module, op->properties, key, value);
    if (in_dictionary || !has_room)
        op->attributes = ord_make_dictionary_with(op->module, op->attributes, key, value);
}

/* Makes a new array, so `items` may point into the old one. */
static void *splice(ord_module *module, void *old, uint32_t *length, size_t at, size_t removed,
                    const void *items, size_t count)
{
    const size_t size = sizeof(void *);
    size_t tail = *length - at - removed;
    if (!count && !removed)
        return old;
    char *array = ord_arena_alloc(&module->arena, at + count + tail, size);
    if (at)
        memcpy(array, old, at * size);
    if (count)
        memcpy(array + at * size, items, count * size);
    if (tail)
        memcpy(array + (at + count) * size, (char *)old + (at + removed) * size, tail * size);
    *length = (uint32_t)(at + count + tail);
    return array;
}

static void adopt_values(ord_value **values, uint32_t count, ord_op *op, ord_block *block)
{
    for (uint32_t i = 0; i < count; i++) {
        values[i]->op = op;
        values[i]->block = block;
        values[i]->index = i;
    }
}

void ord_op_splice_operands(ord_op *op, size_t at, size_t removed, ord_value *const *items,
                            size_t count)
{
    op->operands = splice(op->module, op->operands, &op->num_operands, at, removed, items, count);
}

void ord_op_splice_results(ord_op *op, size_t at, size_t removed, ord_value *const *items,
                           size_t count)
{
    op->results = splice(op->module, op->results, &op->num_results, at, removed, items, count);
    adopt_values(op->results, op->num_results, op, NULL);
}

void ord_op_splice_successors(ord_op *op, size_t at, size_t removed, ord_block *const *items,
                              size_t count)
{
    op->successors =
        splice(op->module, op->successors, &op->num_successors, at, removed, items, count);
}

void ord_op_splice_regions(ord_op *op, size_t at, size_t removed, ord_region *const *items,
                           size_t count)
{
    op->regions = splice(op->module, op->regions, &op->num_regions, at, removed, items, count);
    for (uint32_t i = 0; i < op->num_regions; i++) {
        op->regions[i]->op = op;
        op->regions[i]->index = i;
    }
}

void ord_block_splice_arguments(ord_block *block, size_t at, size_t removed,
                                ord_value *const *items, size_t count)
{
    block->arguments = splice(block->region->module, block->arguments, &block->num_arguments, at,
                              removed, items, count);
    adopt_values(block->arguments, block->num_arguments, NULL, block);
}

void ord_add_operand(ord_op *op, ord_value *value)
{
    ord_op_splice_operands(op, op->num_operands, 0, &value, 1);
}

ord_value *ord_add_result(ord_op *op, const ord_term *type)
{
    ord_value *value = ord_value_create(op->module, type);
    ord_op_splice_results(op, op->num_results, 0, &value, 1);
    return value;
}

ord_value *ord_add_argument(ord_block *block, const ord_term *type)
{
    ord_value *value = ord_value_create(block->region->module, type);
    ord_block_splice_arguments(block, block->num_arguments, 0, &value, 1);
    return value;
}

ord_region *ord_add_region(ord_op *op)
{
    ord_region *region = ord_region_create(op->module);
    ord_op_splice_regions(op, op->num_regions, 0, &region, 1);
    return region;
}

ord_block *ord_add_block(ord_region *region)
{
    ord_block *block = ord_block_create(region->module);
    ord_region_insert(region, NULL, block);
    return block;
}

ord_terms ord_types_of(ord_arena *arena, ord_value *const *values, size_t count)
{
    const ord_term **types = ORD_NEW(arena, const ord_term *, count);
    for (size_t i = 0; i < count; i++)
        types[i] = values[i]->type;
    return (ord_terms){types, count};
}

void ord_block_insert(ord_block *block, ord_op *before, ord_op *op)
{
    op->block = block;
    op->next = before;
    op->previous = before ? before->previous : block->last;
    *(op->previous ? &op->previous->next : &block->first) = op;
    *(before ? &before->previous : &block->last) = op;
}

void ord_region_insert(ord_region *region, ord_block *before, ord_block *block)
{
    block->region = region;
    block->next = before;
    block->previous = before ? before->previous : region->last;
    *(block->previous ? &block->previous->next : &region->first) = block;
    *(before ? &before->previous : &region->last) = block;
    region->num_blocks++;
}

void ord_op_detach(ord_op *op)
{
    *(op->previous ? &op->previous->next : &op->block->first) = op->next;
    *(op->next ? &op->next->previous : &op->block->last) = op->previous;
    op->previous = op->next = NULL;
    op->block = NULL;
}

void ord_block_detach(ord_block *block)
{
    *(block->previous ? &block->previous->next : &block->region->first) = block->next;
    *(block->next ? &block->next->previous : &block->region->last) = block->previous;
    block->region->num_blocks--;
    block->previous = block->next = NULL;
    block->region = NULL;
}

void ord_move_ops(ord_op *first, ord_block *to)
{
    for (ord_op *op = first, *next; op; op = next) {
        next = op->next;
        ord_op_detach(op);
        ord_block_insert(to, NULL, op);
    }
}

ord_block *ord_split_block(ord_op *first)
{
    ord_block *rest = ord_block_create(first->module);
    ord_region_insert(first->block->region, first->block->next, rest);
    ord_move_ops(first, rest);
    return rest;
}

bool ord_constant_int(const ord_value *value, int64_t *number)
{
    const ord_term *attr =
        ord_op_is(value->op, "arith.constant") ? ord_op_peek_attr(value->op, "value") : NULL;
    if (!attr || attr->kind != ORD_ATTR_INTEGER)
        return false;
    *number = ord_attr_int(attr);
    return true;
}

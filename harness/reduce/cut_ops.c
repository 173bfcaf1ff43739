/* Cuts of ops, regions, blocks and the lists that they hold. */
#include "reduce/tree.h"

static const char signature_name[] = "function_type";

typedef ORD_VEC(ord_block *) block_list;

static block_list all_blocks(ord_tree *t)
{
    block_list blocks = {0};
    ORD_WALK (walk, t->e.module->root)
        if (walk.event == ORD_ENTER_BLOCK)
            ORD_PUSH(t->e.scratch, blocks, walk.block);
    return blocks;
}

void ord_cut_locations(ord_tree *t)
{
    ORD_WALK (walk, t->e.module->root) {
        if (walk.event == ORD_ENTER_OP && walk.op->location && ord_sites_take(t->sites))
            walk.op->location = NULL;
        for (size_t i = 0; walk.event == ORD_ENTER_BLOCK && i < walk.block->num_arguments; i++)
            if (walk.block->arguments[i]->location && ord_sites_take(t->sites))
                walk.block->arguments[i]->location = NULL;
    }
}

void ord_cut_resources(ord_tree *t)
{
    ord_module *module = t->e.module;
    size_t count = 0;
    for (size_t i = 0; i < module->resources.count; i++)
        if (!ord_sites_take(t->sites))
            module->resources.items[count++] = module->resources.items[i];
    module->resources.count = count;
}

/* Most ops have no definition here, so this goes by their looks. */
static bool seems_terminator(const ord_op *op)
{
    const ord_op *owner = ord_op_owner(op);
    return !op->next && !op->num_results && !op->num_regions &&
           !ord_op_flagged(owner, ORD_NEEDS_NO_TERMINATOR);
}

void ord_cut_all_but_one_op(ord_tree *t)
{
    ord_module *module = t->e.module;
    ord_op *chosen = NULL;
    for (size_t i = 1; i < t->ops.count; i++)
        if (!ord_op_conjures(t->ops.items[i]) &&
            !ord_op_flagged(t->ops.items[i], ORD_IS_TERMINATOR) && ord_sites_take(t->sites))
            chosen = t->ops.items[i];
    if (!chosen)
        return;
    ord_region *body = ord_region_create(module);
    ord_op_detach(chosen);
    ord_block_insert(ord_add_block(body), NULL, chosen);
    ord_module_set_root(module, ord_module_op_create(module, body));
}

/* Without its terminator a block may be refused before the guilty op is reached. */
void ord_cut_inner_ops(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        if (!ord_op_conjures(op) && !seems_terminator(op) && ord_sites_take(t->sites))
            ord_op_detach(op);
    }
}

void ord_cut_ops(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++)
        if (!ord_op_conjures(t->ops.items[i]) && ord_sites_take(t->sites))
            ord_op_detach(t->ops.items[i]);
}

/* Those of their values that are used come back, in one cast a block. */
void ord_cut_casts(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++)
        if (ord_op_conjures(t->ops.items[i]) && ord_sites_take(t->sites))
            ord_op_detach(t->ops.items[i]);
}

static void rehome(ord_tree *t, const ord_block *from, ord_block *to)
{
    for (size_t i = 0; i < from->num_arguments; i++)
        t->homes[from->arguments[i]->id] = to;
    ORD_EACH_OP (op, from)
        for (size_t i = 0; i < op->num_results; i++)
            t->homes[op->results[i]->id] = to;
}

static void unwrap(ord_tree *t, ord_op *wrapper, bool keeps_terminators)
{
    for (size_t i = 0; i < wrapper->num_regions; i++)
        ORD_EACH_BLOCK (block, wrapper->regions[i]) {
            rehome(t, block, wrapper->block);
            for (ord_op *op; (op = block->first) && (keeps_terminators || !seems_terminator(op));) {
                ord_op_detach(op);
                ord_block_insert(wrapper->block, wrapper, op);
            }
        }
    ord_op_detach(wrapper);
}

static void unwrap_all(ord_tree *t, bool keeps_terminators)
{
    for (size_t i = 1; i < t->ops.count; i++)
        if (t->ops.items[i]->num_regions && ord_sites_take(t->sites))
            unwrap(t, t->ops.items[i], keeps_terminators);
}

void ord_cut_wrappers(ord_tree *t)
{
    unwrap_all(t, false);
}

/* What looks like a terminator may be the guilty op. */
void ord_cut_wrappers_alone(ord_tree *t)
{
    unwrap_all(t, true);
}

/* A lone module inside the root can be the root itself, attributes and all. */
void ord_cut_root(ord_tree *t)
{
    ord_op *inner = t->ops.count > 1 ? t->ops.items[1] : NULL;
    if (inner && ord_op_is(inner, "builtin.module") && !inner->next && ord_sites_take(t->sites)) {
        ord_op_detach(inner);
        ord_module_set_root(t->e.module, inner);
    }
}

void ord_cut_blocks(ord_tree *t)
{
    block_list blocks = all_blocks(t), taken = {0};
    for (size_t i = 0; i < blocks.count; i++)
        if (blocks.items[i]->region->num_blocks > 1 && ord_sites_take(t->sites))
            ORD_PUSH(t->e.scratch, taken, blocks.items[i]);
    /* Backwards, so that an entry block is the last to go and hands on no values of others. */
    for (size_t i = taken.count; i-- > 0;) {
        ord_region *region = taken.items[i]->region;
        ord_block_detach(taken.items[i]);
        if (region->first)
            rehome(t, taken.items[i], region->first);
    }
}

/* A branch keeps its number of successors, which its attributes may hang on. */
void ord_cut_detours(ord_tree *t)
{
    block_list blocks = all_blocks(t);
    ord_block **exits = ORD_NEW(t->e.scratch, ord_block *, t->e.module->num_blocks);
    for (size_t i = 0; i < blocks.count; i++) {
        ord_block *block = blocks.items[i];
        if (!block->next || !ord_sites_take(t->sites))
            continue;
        ord_region *region = block->region;
        exits[block->id] = region->last;
        ord_block_detach(block);
    }
    for (size_t i = 0; i < blocks.count; i++)
        if (exits[blocks.items[i]->id])
            rehome(t, blocks.items[i], exits[blocks.items[i]->id]->region->first);
    for (size_t i = 0; i < t->ops.count; i++)
        for (size_t k = 0; k < t->ops.items[i]->num_successors; k++) {
            ord_block **target = &t->ops.items[i]->successors[k];
            *target = exits[(*target)->id] ? exits[(*target)->id] : *target;
        }
}

void ord_cut_region_bodies(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++)
        for (size_t k = 0; k < t->ops.items[i]->num_regions; k++) {
            ord_region *region = t->ops.items[i]->regions[k];
            if (region->first && ord_sites_take(t->sites))
                while (region->first)
                    ord_block_detach(region->first);
        }
}

void ord_cut_regions(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        ORD_VEC(ord_region *) kept = {0};
        for (size_t k = 0; k < op->num_regions; k++)
            if (!ord_sites_take(t->sites))
                ORD_PUSH(t->e.scratch, kept, op->regions[k]);
        ord_op_splice_regions(op, 0, op->num_regions, kept.items, kept.count);
    }
}

void ord_cut_successors(ord_tree *t)
{
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        uint32_t count = 0;
        for (size_t k = 0; k < op->num_successors; k++)
            if (!ord_sites_take(t->sites))
                op->successors[count++] = op->successors[k];
        op->num_successors = count;
    }
}

/* Each value is a site. Returns those that stay. */
static ord_value_list thin(ord_tree *t, ord_value *const *values, size_t count)
{
    ord_value_list kept = {0};
    for (size_t i = 0; i < count; i++)
        if (!ord_sites_take(t->sites))
            ORD_PUSH(t->e.scratch, kept, values[i]);
    return kept;
}

/* `sites` stand at the op's first operand. */
static void shrink_segments(ord_tree *t, ord_op *op, ord_sites sites)
{
    const ord_term *old = ord_op_peek_attr(op, ORD_SEGMENTS_NAME);
    if (!old || old->kind != ORD_ATTR_DENSE_ARRAY || ord_type_width(ord_attr_type(old)) != 32 ||
        !old->num_ints)
        return;
    int64_t *sizes = ord_arena_copy(t->e.scratch, old->ints, old->num_ints, sizeof *sizes);
    for (size_t i = 0, left = op->num_operands; i < old->num_ints; i++)
        for (int64_t k = 0; k < old->ints[i] && left; k++, left--)
            sizes[i] -= ord_sites_take(&sites);
    ord_set_sizes(op, ORD_SEGMENTS_NAME, (ord_ints){sizes, old->num_ints});
}

void ord_cut_operands(ord_tree *t)
{
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        ord_sites before = *t->sites;
        ord_value_list kept = thin(t, op->operands, op->num_operands);
        if (kept.count < op->num_operands)
            shrink_segments(t, op, before);
        ord_op_splice_operands(op, 0, op->num_operands, kept.items, kept.count);
    }
}

void ord_cut_results(ord_tree *t)
{
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        ord_value_list kept = {0};
        for (size_t k = 0; k < op->num_results; k++)
            if (t->was_used[op->results[k]->id] || !ord_sites_take(t->sites))
                ORD_PUSH(t->e.scratch, kept, op->results[k]);
        ord_op_splice_results(op, 0, op->num_results, kept.items, kept.count);
    }
}

void ord_cut_arguments(ord_tree *t)
{
    block_list blocks = all_blocks(t);
    for (size_t i = 0; i < blocks.count; i++) {
        ord_block *block = blocks.items[i];
        ord_value_list kept = thin(t, block->arguments, block->num_arguments);
        ord_block_splice_arguments(block, 0, block->num_arguments, kept.items, kept.count);
    }
}

/* The entry block, if the op's signature has an input for each of its arguments. */
static ord_block *function_entry(const ord_op *op)
{
    const ord_term *type = ord_op_peek_attr(op, signature_name);
    ord_block *entry = op->num_regions ? op->regions[0]->first : NULL;
    bool agrees = entry && type && type->kind == ORD_TYPE_FUNCTION &&
                  ord_type_inputs(type).count == entry->num_arguments;
    return agrees ? entry : NULL;
}

static void update_signature(ord_tree *t, ord_op *function, const ord_block *entry)
{
    const ord_term **inputs = ORD_NEW(t->e.scratch, const ord_term *, entry->num_arguments);
    for (size_t i = 0; i < entry->num_arguments; i++)
        inputs[i] = entry->arguments[i]->type;
    ord_terms results = ord_type_results(ord_op_peek_attr(function, signature_name));
    ord_op_set_attr(
        function, signature_name,
        ord_make_function_type(t->e.module, (ord_terms){inputs, entry->num_arguments}, results));
}

void ord_cut_parameters(ord_tree *t)
{
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_block *entry = function_entry(t->ops.items[i]);
        if (!entry)
            continue;
        ord_value_list kept = thin(t, entry->arguments, entry->num_arguments);
        if (kept.count == entry->num_arguments)
            continue;
        ord_block_splice_arguments(entry, 0, entry->num_arguments, kept.items, kept.count);
        update_signature(t, t->ops.items[i], entry);
    }
}

void ord_cut_casts_to_parameters(ord_tree *t)
{
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_block *entry = function_entry(t->ops.items[i]);
        ord_op *cast = entry ? entry->first : NULL;
        if (!cast || !ord_op_conjures(cast) || !ord_sites_take(t->sites))
            continue;
        ord_op_detach(cast);
        ord_block_splice_arguments(entry, entry->num_arguments, 0, cast->results,
                                   cast->num_results);
        update_signature(t, t->ops.items[i], entry);
    }
}

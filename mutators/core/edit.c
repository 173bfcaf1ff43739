/* Small edits to a module that keep its text parseable. */
#include "core/edit.h"

ord_op *ord_add_op(ord_editor *e, ord_block *block, ord_op *before, const char *name)
{
    ord_op *op = ord_op_create(e->module, ord_span_of(name));
    ord_block_insert(block, before, op);
    return op;
}

ord_op *ord_add_copy(ord_editor *e, ord_block *block, ord_op *before, const ord_op *op)
{
    ord_op *copy = ord_op_clone(e->module, op, e->scratch);
    ord_block_insert(block, before, copy);
    return copy;
}

void ord_set_string(ord_op *op, const char *attribute, const char *text)
{
    ord_op_set_attr(op, attribute, ord_make_string(op->module, ord_span_of(text)));
}

void ord_set_sizes(ord_op *op, const char *attribute, ord_ints sizes)
{
    ord_op_set_attr(op, attribute, ord_make_dense_array(op->module, 32, sizes));
}

ord_value *ord_conjure(ord_editor *e, ord_block *block, ord_op *before, const ord_term *type)
{
    return ord_add_result(ord_add_op(e, block, before, ORD_CAST_NAME), type);
}

ord_value *ord_conjure_outside(ord_editor *e, ord_op *op, const ord_term *type)
{
    /* A region that holds just this op and a terminator may allow no more. */
    ord_op *parent = ord_op_owner(op);
    if (!op->previous &&
        (!parent->info || (parent->info->imported && !ord_op_flagged(parent, ORD_IS_ISOLATED))) &&
        !op->block->num_arguments && parent != e->module->root &&
        !ord_op_peek_attr(parent, "sym_name") && op->next == op->block->last)
        op = parent;
    return ord_conjure(e, op->block, op, type);
}

bool ord_is_used(const ord_op *within, const ord_value *value)
{
    ORD_EACH_NESTED (op, within)
        for (size_t i = 0; i < op->num_operands; i++)
            if (op->operands[i] == value)
                return true;
    return false;
}

ord_value *ord_orphan(ord_editor *e, ord_value *value)
{
    if (!ord_is_used(e->module->root, value))
        return value;
    ord_value *stand_in = ord_value_create(e->module, value->type);
    ord_block *block = ord_value_block(value);
    ord_op *before = value->op ? value->op : block->first;
    if (value->op)
        ord_op_splice_results(value->op, value->index, 1, &stand_in, 1);
    else
        ord_block_splice_arguments(block, value->index, 1, &stand_in, 1);
    value->location = NULL;
    ord_op_splice_results(ord_add_op(e, block, before, ORD_CAST_NAME), 0, 0, &value, 1);
    return stand_in;
}

void ord_delete_op(ord_editor *e, ord_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        ord_orphan(e, op->results[i]);
    ord_op_detach(op);
}

ord_op *ord_lift_op(ord_editor *e, ord_op *op, ord_block *block, ord_op *before)
{
    if (op->block)
        ord_delete_op(e, op);
    ord_block_insert(block, before, op);
    ord_value **homes = ORD_NEW(e->scratch, ord_value *, e->module->num_values);
    ORD_WALK (walk, op) {
        bool at_op = walk.event == ORD_ENTER_OP;
        if (!at_op && walk.event != ORD_ENTER_BLOCK)
            continue;
        ord_value **values = at_op ? walk.op->results : walk.block->arguments;
        for (size_t i = 0; i < (at_op ? walk.op->num_results : walk.block->num_arguments); i++)
            homes[values[i]->id] = values[i];
    }
    ord_value_list made = {0};
    ORD_EACH_NESTED (user, op)
        for (size_t i = 0; i < user->num_operands; i++) {
            ord_value **home = &homes[user->operands[i]->id];
            if (!*home)
                ORD_PUSH(e->scratch, made,
                         *home = ord_value_create(e->module, user->operands[i]->type));
            user->operands[i] = *home;
        }
    ord_op *cast = made.count ? ord_add_op(e, block, op, ORD_CAST_NAME) : NULL;
    if (cast)
        ord_op_splice_results(cast, 0, 0, made.items, made.count);
    return cast;
}

ord_block *ord_random_block(ord_editor *e, const ord_region *region)
{
    ord_block *block = region->first;
    for (size_t skipped = ord_random_below(e->random, region->num_blocks); skipped; skipped--)
        block = block->next;
    return block;
}

bool ord_allows_neighbours(const ord_op *op)
{
    const ord_op *parent = ord_op_owner(op);
    return parent && !ord_info_trait(parent->info, "restricts-children");
}

ord_value_list ord_visible_values(ord_editor *e, const ord_op *op)
{
    ord_value_list values = {0};
    for (const ord_op *parent; (parent = ord_op_owner(op)); op = parent) {
        for (const ord_op *earlier = op->previous; earlier; earlier = earlier->previous)
            for (size_t i = 0; i < earlier->num_results; i++)
                ORD_PUSH(e->scratch, values, earlier->results[i]);
        for (size_t i = 0; i < op->block->num_arguments; i++)
            ORD_PUSH(e->scratch, values, op->block->arguments[i]);
        if (ord_op_flagged(parent, ORD_IS_ISOLATED))
            break;
    }
    return values;
}

const ord_term *ord_fresh_name(ord_editor *e, const char *stem)
{
    for (uint32_t first_new = e->module->num_terms, number = 0;; number++) {
        const char *text = ord_format(e->scratch, "%s%u", stem, (unsigned)number);
        const ord_term *name = ord_make_string(e->module, ord_span_of(text));
        if (name->id >= first_new)
            return name;
    }
}

ord_op *ord_add_declaration(ord_editor *e, ord_block *block, ord_op *before, const ord_term *name)
{
    ord_op *op = ord_add_op(e, block, before, "func.func");
    ord_op_set_attr(op, "sym_name", name);
    ord_op_set_attr(op, "function_type",
                    ord_make_function_type(e->module, (ord_terms){0}, (ord_terms){0}));
    ord_set_string(op, "sym_visibility", "private");
    ord_add_region(op);
    return op;
}

void ord_resize_field(ord_editor *e, ord_op *op, const ord_field *field, size_t removed,
                      ord_value *added)
{
    const ord_field_list *list = &op->info->by_kind[ORD_FIELD_OPERAND];
    int64_t *sizes = ORD_NEW(e->scratch, int64_t, list->fields.count);
    size_t at = 0;
    for (size_t i = 0; i < list->fields.count; i++) {
        ord_slice slice = {0};
        ord_op_field_slice(op, list->fields.items[i], &slice);
        if (list->fields.items[i] == field) {
            at = slice.start + slice.count - removed;
            slice.count = slice.count - removed + (added != NULL);
        }
        sizes[i] = (int64_t)slice.count;
    }
    ord_op_splice_operands(op, at, removed, &added, added != NULL);
    const char *segments = ord_info_segments_name(op->info, ORD_FIELD_OPERAND);
    if (segments)
        ord_set_sizes(op, segments, (ord_ints){sizes, list->fields.count});
}

ord_ints ord_operand_segments(const ord_op *op)
{
    const ord_term *attribute = ord_op_peek_attr(op, ORD_SEGMENTS_NAME);
    ord_ints sizes = attribute ? ord_attr_ints(attribute) : (ord_ints){0};
    uint64_t total = 0;
    for (size_t i = 0; i < sizes.count; i++)
        total += ORD_MIN((uint64_t)sizes.items[i], UINT32_MAX);
    return total == op->num_operands ? sizes : (ord_ints){0};
}

void ord_resize_segment(ord_editor *e, ord_op *op, size_t at, ord_value *added)
{
    ord_ints old = ord_operand_segments(op);
    ord_op_splice_operands(op, at, !added, &added, added != NULL);
    if (!old.count)
        return;
    int64_t *sizes = ord_arena_copy(e->scratch, old.items, old.count, sizeof *sizes), *size = sizes;
    for (; at >= (size_t)*size; size++)
        at -= (size_t)*size;
    *size += added ? 1 : -1;
    ord_set_sizes(op, ORD_SEGMENTS_NAME, (ord_ints){sizes, old.count});
}

/* Mutators that change what a verifier may take for granted outside its op: where the op stands,
 * what defines its operands, what its symbols name, and how its blocks end. */
#include "explore/terms.h"

static bool is_nested(const ord_mutation *m, const ord_op *op)
{
    return ord_is_inner_op(m, op) && ord_is_inner_op(m, ord_op_owner(op)) && !op->num_successors;
}

/* A copy goes first, so that the old parent's checks do not hide it. */
static bool hoist_op(ord_mutation *m, ord_op *op)
{
    ord_op *before = ord_op_owner(op);
    while (ord_is_inner_op(m, ord_op_owner(before)) && ord_one_in(m->e.random, 2))
        before = ord_op_owner(before);
    ord_lift_op(&m->e, ord_op_clone(m->e.module, op, m->e.scratch), before->block, before);
    return true;
}

static bool can_wrap(const ord_mutation *m, const ord_op *op)
{
    return ord_is_inner_op(m, op) && !op->num_successors;
}

static bool repeat_op(ord_mutation *m, ord_op *op)
{
    ord_lift_op(&m->e, ord_op_clone(m->e.module, op, m->e.scratch), op->block, op);
    return true;
}

/* The op then has a parent that it does not expect, and operands that no op defines. */
static bool wrap_in_function(ord_mutation *m, ord_op *op)
{
    ord_op *copy = ord_op_clone(m->e.module, op, m->e.scratch);
    ord_op *wrapper = ord_add_op(&m->e, op->block, op, "func.func");
    ord_block *body = ord_add_block(ord_add_region(wrapper));
    ord_op *cast = ord_lift_op(&m->e, copy, body, NULL);
    ORD_VEC(const ord_term *) inputs = {0};
    if (cast) {
        ord_op_detach(cast);
        ord_block_splice_arguments(body, 0, 0, cast->results, cast->num_results);
    }
    for (size_t i = 0; i < body->num_arguments; i++)
        ORD_PUSH(m->e.scratch, inputs, body->arguments[i]->type);
    if (op->next || op->num_results || ord_one_in(m->e.random, 2))
        ord_add_op(&m->e, body, NULL, "func.return");
    ord_op_set_attr(wrapper, "sym_name", ord_fresh_name(&m->e, "f"));
    ord_op_set_attr(wrapper, "function_type",
                    ord_make_function_type(m->e.module, (ord_terms){inputs.items, inputs.count},
                                           (ord_terms){0}));
    return true;
}

static const ord_term *other_symbol(ord_mutation *m, const ord_term *term)
{
    if (term->kind != ORD_ATTR_SYMBOL_REF)
        return NULL;
    const ord_term *names[2] = {ord_fresh_name(&m->e, "absent"), term->children[0]};
    for (size_t i = 0, seen = 1; i < m->ops.count; i++) {
        const ord_term *name = ord_op_peek_attr(m->ops.items[i], "sym_name");
        if (name && name->kind == ORD_ATTR_STRING && ord_random_keeps(m->e.random, &seen))
            names[0] = ord_make_string(m->e.module, ord_term_span(name));
    }
    size_t count = 1 + ord_one_in(m->e.random, 4);
    return ORD_TERM(m->e.module, .kind = ORD_ATTR_SYMBOL_REF, .children = {names, count});
}

static bool retarget_symbol(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, other_symbol);
}

static bool cut_block(ord_mutation *m, ord_op *op)
{
    ord_block *block = ord_random_block(&m->e, op->regions[ord_below(m, op->num_regions)]);
    if (!block || !block->last || block != block->region->last)
        return false;
    size_t edit = ord_below(m, 4);
    if (edit == 0 && block == block->region->first && block->num_arguments) {
        while (block->num_arguments) {
            ord_orphan(&m->e, block->arguments[0]);
            ord_block_splice_arguments(block, 0, 1, NULL, 0);
        }
    } else if (edit == 1 && block == block->region->first) {
        while (block->last)
            ord_op_detach(block->last);
    } else {
        ord_op *last = block->last;
        /* An op that is not registered may be a terminator, and so gets past the block's check. */
        if (edit == 2)
            ord_add_op(&m->e, block, NULL, "unregistered.end");
        ord_delete_op(&m->e, last);
    }
    return true;
}

static const ord_mutator rows[] = {
    {"hoist-op", "copy an op to outside its parent", is_nested, hoist_op, .family = ORD_EXPLORES},
    {"repeat-op", "put a copy of an op before it", can_wrap, repeat_op, .family = ORD_EXPLORES},
    {"wrap-in-function", "copy an op into a function whose arguments are its operands", can_wrap,
     wrap_in_function, .family = ORD_EXPLORES},
    {"retarget-symbol", "refer to another symbol, or to none", ord_has_attributes, retarget_symbol,
     .family = ORD_EXPLORES},
    {"cut-block", "take a block's arguments, its ops or its terminator", ord_has_regions, cut_block,
     .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_surrounding_edits, rows);

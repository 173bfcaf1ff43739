/* Storage reuse: one `alloc` for each slot, and views of it for its members. */
#include "lower/reuse.h"

static bool is_same_allocation(const ord_life *a, const ord_life *b)
{
    ord_buf_layout left = ord_buf_layout_of(a->root->type),
                   right = ord_buf_layout_of(b->root->type);
    const ord_op *alloc = a->root->op;
    return ord_buf_layouts_equal(&left, &right) &&
           (!alloc->num_operands || alloc->operands[0] == b->root->op->operands[0]);
}

static bool keeps_first(const ord_storage_slot *slot)
{
    for (const ord_life *life = slot->first; life; life = life->next_member)
        if (!is_same_allocation(life, slot->first))
            return false;
    return true;
}

static ord_value *emit_fresh(const ord_storage_slot *slot, ord_place place)
{
    ord_buf_layout layout = ord_buf_layout_of(slot->largest->root->type);
    layout.shape[0] = slot->bytes ? ord_buf_span(&layout) : ORD_BUF_DYNAMIC;
    layout.has_strides = false;
    layout.offset = 0;
    ord_value *size = slot->bytes ? NULL : slot->first->root->op->operands[0];
    for (const ord_life *life = slot->first; life; life = life->next_member) {
        layout.align = ORD_MAX(layout.align, ord_buf_layout_of(life->root->type).align);
        if (size && life != slot->first)
            size = ord_emit_binary(place, "arith.maxsi", size, life->root->op->operands[0]);
    }
    return ord_emit_value(place, "buf.alloc", (ord_operands){&size, size != NULL},
                          ord_make_buffer_type(ord_place_module(place), &layout));
}

static void emit_slot(ord_storage_slot *slot)
{
    ord_op *first = slot->first->root->op;
    ord_block *top = slot->first->top;
    if (!keeps_first(slot)) {
        slot->buffer = emit_fresh(slot, slot->is_hoisted ? ord_place_at_top(top, first)
                                                         : ord_place_before(first));
        return;
    }
    slot->buffer = slot->first->root;
    if (slot->is_hoisted) {
        ord_op_detach(first);
        ord_block_insert(top, top->first, first);
    }
}

/* Of an `alloc`, a `data` or a `decl` that stands for the member. */
static void rewrite(const ord_reuse *r, const ord_life *life, ord_op *op)
{
    ord_value *old = op->results[0], *with = NULL;
    if (life->birth && life->root != life->slot->buffer && ord_type_is_buffer(old->type))
        with = ord_emit_view(ord_place_before(op), life->slot->buffer, old->type, ord_sizes_of(op));
    else if (life->birth && (life->root == life->slot->buffer || r->is_handed_on[old->id]))
        with = old;
    ord_replacement *replacement = ord_replace(r->run, old, with);
    if (with) {
        replacement->member = life->root;
        replacement->home = life->home;
        replacement->slot = life->slot->buffer;
    }
    if (with != old)
        ord_op_detach(op);
}

void ord_lower_reuse(ord_pass_run *run)
{
    const ord_module *module = run->module;
    ord_need_program_order(run);
    ord_reuse r = {run,
                   ord_root_map_build(&run->scratch, module),
                   ORD_BY_VALUE(run, ord_life *),
                   ORD_NEW(&run->scratch, ord_statement, module->num_ops),
                   ORD_BY_VALUE(run, size_t),
                   ORD_NEW(&run->scratch, size_t, module->num_blocks),
                   .is_handed_on = ORD_BY_VALUE(run, bool)};
    ord_find_lifetimes(&r);
    ord_assign_slots(&r);
    /* Each goes to the very top, so the last goes first. */
    for (size_t i = r.slots.count; i-- > 0;)
        emit_slot(r.slots.items[i]);
    ORD_EACH_OLD_OP (op, run) {
        const ord_value *root = op->num_results == 1 ? ord_root_of(&r.roots, op->results[0]) : NULL;
        const ord_life *life = root ? r.lives[root->id] : NULL;
        if (life && (life->slot || !life->birth))
            rewrite(&r, life, op);
    }
}

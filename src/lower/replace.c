/* Making views, and putting fresh buffers in the place of old ones. */
#include "lower/lower.h"

ord_operands ord_sizes_of(const ord_op *definition)
{
    return ord_operands_from(definition, ord_op_is(definition, "buf.decl"));
}

ord_value *ord_emit_data(ord_place place, ord_value *buffer)
{
    ord_buf_layout layout = ord_buf_layout_of(buffer->type);
    return ord_emit_value(place, "buf.data", ORD_USING(buffer),
                          ord_make_pointer_type(ord_place_module(place), &layout));
}

ord_value *ord_emit_decl(ord_place place, ord_value *pointer, const ord_term *type,
                         ord_operands sizes)
{
    ord_value *view = ord_emit_value(place, "buf.decl", sizes, type);
    ord_op_splice_operands(view->op, 0, 0, &pointer, 1);
    return view;
}

ord_value *ord_emit_view(ord_place place, ord_value *buffer, const ord_term *type,
                         ord_operands sizes)
{
    ord_value *pointer = ord_emit_data(place, buffer);
    return ord_emit_decl(place, pointer, type, sizes);
}

ord_replacement *ord_replace(ord_pass_run *run, const ord_value *old, ord_value *with)
{
    if (with)
        ord_forward(run, old, with);
    ORD_PUSH(&run->scratch, run->replacements, (ord_replacement){.old = old, .with = with});
    return &run->replacements.items[run->replacements.count - 1];
}

ord_value *ord_renew(ord_pass_run *run, ord_value *old, const ord_term *type)
{
    ord_value *fresh = ord_value_create(run->module, type);
    fresh->op = old->op;
    fresh->block = old->block;
    fresh->index = old->index;
    fresh->location = old->location;
    (old->op ? old->op->results : old->block->arguments)[old->index] = fresh;
    ord_replace(run, old, fresh);
    return fresh;
}

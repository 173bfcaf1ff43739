/* Keeping bf16 in memory as i16, bit for bit. */
#include "lower/lower.h"

typedef struct retyper {
    ord_pass_run *run;
    const ord_term *bf16, *i16;
    const ord_term **retyped; /* By the id of an old term. */
    ORD_VEC(ord_op *) casts;  /* Those that may be left with no use. */
} retyper;

static const ord_term *as_bits(const retyper *r, const ord_term *element)
{
    return ord_make_with_element(r->run->module, element, r->i16);
}

static bool holds_bf16(const retyper *r, const ord_term *type)
{
    return (ord_type_is_buffer(type) || ord_type_is_pointer(type)) &&
           ord_type_element(ord_buf_layout_of(type).element) == r->bf16;
}

/* Wherever such a type stands in the term: in a signature, say. */
static const ord_term *retype(retyper *r, const ord_term *term)
{
    if (!term || r->retyped[term->id])
        return term ? r->retyped[term->id] : NULL;
    ord_module *module = r->run->module;
    if (holds_bf16(r, term)) {
        ord_buf_layout layout = ord_buf_layout_of(term);
        layout.element = as_bits(r, layout.element);
        return r->retyped[term->id] =
                   (ord_type_is_buffer(term) ? ord_make_buffer_type
                                             : ord_make_pointer_type)(module, &layout);
    }
    const ord_term **children = ORD_NEW(&r->run->scratch, const ord_term *, term->num_children);
    bool has_changed = false;
    for (size_t i = 0; i < term->num_children; i++)
        has_changed |= (children[i] = retype(r, term->children[i])) != term->children[i];
    ord_term_parts parts = ord_term_parts_of(term);
    parts.children.items = children;
    return r->retyped[term->id] = has_changed ? ord_term_intern(module, &parts) : term;
}

static void renew_all(retyper *r, ord_value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (retype(r, values[i]->type) != values[i]->type)
            ord_renew(r->run, values[i], retype(r, values[i]->type));
}

static ord_value *emit_cast(retyper *r, ord_place place, ord_value *value, const ord_term *type)
{
    ord_value *cast = ord_emit_value(place, "arith.bitcast", ORD_USING(value), type);
    ORD_PUSH(&r->run->scratch, r->casts, cast->op);
    return cast;
}

static void rewrite_access(retyper *r, ord_op *op, const ord_buf_access *access)
{
    ord_place place = ord_place_before(op);
    const ord_term *type = access->value->type;
    if (!access->is_load) {
        op->operands[0] = emit_cast(r, place, access->value, as_bits(r, type));
        return;
    }
    ord_value *bits = ord_emit_value(place, "buf.load", ord_operands_from(op, 0), as_bits(r, type));
    bits->op->properties = op->properties;
    bits->op->attributes = op->attributes;
    ord_forward(r->run, access->value, emit_cast(r, place, bits, type));
    ord_op_detach(op);
}

/* The compute pass widens and narrows by way of i16, so most of the new casts undo another. */
static void fold_casts(retyper *r, uint32_t first_new_op)
{
    ord_pass_run *run = r->run;
    ord_substitute(run);
    ORD_EACH_NESTED (op, run->module->root)
        for (size_t i = 0; i < op->num_operands; i++) {
            ord_op *outer = op->operands[i]->op;
            ord_op *inner = ord_op_is(outer, "arith.bitcast") ? outer->operands[0]->op : NULL;
            if (!inner || !ord_op_is(inner, "arith.bitcast") ||
                ORD_MAX(inner->id, outer->id) < first_new_op ||
                inner->operands[0]->type != op->operands[i]->type)
                continue;
            op->operands[i] = inner->operands[0];
            ORD_PUSH(&run->scratch, r->casts, outer);
        }
    size_t *uses = ORD_NEW(&run->scratch, size_t, run->module->num_values);
    ORD_EACH_NESTED (op, run->module->root)
        for (size_t i = 0; i < op->num_operands; i++)
            uses[op->operands[i]->id]++;
    for (size_t i = 0; i < r->casts.count; i++)
        for (ord_op *cast = r->casts.items[i];
             ord_op_is(cast, "arith.bitcast") && cast->block && !uses[cast->results[0]->id];
             cast = cast->operands[0]->op) {
            uses[cast->operands[0]->id]--;
            ord_op_detach(cast);
        }
}

void ord_lower_bf16_storage(ord_pass_run *run)
{
    ord_module *module = run->module;
    retyper r = {.run = run, .bf16 = ord_make_float_type(module, ord_span_of("bf16"))};
    r.i16 = ord_make_integer_type(module, 16, ORD_SIGNLESS);
    r.retyped = ORD_NEW(&run->scratch, const ord_term *, module->num_terms);
    uint32_t first_new_op = module->num_ops;
    ord_buf_access access;
    ORD_EACH_OLD_OP (op, run) {
        op->properties = retype(&r, op->properties);
        op->attributes = retype(&r, op->attributes);
        renew_all(&r, op->results, op->num_results);
        for (size_t i = 0; i < op->num_regions; i++)
            ORD_EACH_BLOCK (block, op->regions[i])
                renew_all(&r, block->arguments, block->num_arguments);
        if (ord_buf_access_of(op, &access) && holds_bf16(&r, op->operands[access.buffer]->type))
            rewrite_access(&r, op, &access);
    }
    fold_casts(&r, first_new_op);
}

/* Moving bf16 arithmetic, and the buffers that nothing aliases, to f32.
 *
 * An op that can work in f32 is retyped where it stands. Each use then converts if the value and
 * the op differ, so the order of the ops does not matter. */
#include "lower/lower.h"
#include "registry/registry.h"
#include "traits/traits.h"

typedef struct promoter {
    ord_pass_run *run;
    const ord_term *bf16, *f32;
    bool *is_pinned; /* By id: a buffer that is used other than by loads, stores and `dim`. */
    bool *is_wide;   /* By id: it was bf16, and is f32. */
} promoter;

static bool is_bf16(const promoter *p, const ord_term *type)
{
    return ord_type_element(type) == p->bf16 && !ord_type_is_memref(type);
}

static const ord_term *with_element(const promoter *p, const ord_term *type,
                                    const ord_term *element)
{
    return ord_make_with_element(p->run->module, type, element);
}

/* ---- Conversions ---- */

static const ord_term *as_bits(const promoter *p, const ord_term *type, size_t width)
{
    return with_element(p, type, ord_make_integer_type(p->run->module, width, ORD_SIGNLESS));
}

static ord_value *convert(ord_place place, const char *name, ord_value *value, const ord_term *type)
{
    return ord_emit_value(place, name, ORD_USING(value), type);
}

/* The shifts need constants, which a tensor of unknown size cannot have. */
static bool has_constants(const ord_term *type)
{
    return type->kind != ORD_TYPE_UNRANKED_TENSOR && !ord_ints_num_dynamic(ord_type_shape(type));
}

static ord_value *widen(const promoter *p, ord_place place, ord_value *value)
{
    const ord_term *type = value->type, *wide = with_element(p, type, p->f32);
    if (!has_constants(type))
        return convert(place, "arith.extf", value, wide);
    value = convert(place, "arith.bitcast", value, as_bits(p, type, 16));
    value = convert(place, "arith.extui", value, as_bits(p, type, 32));
    value = ord_emit_binary_with(place, "arith.shli", value, 16);
    return convert(place, "arith.bitcast", value, wide);
}

/* To nearest, with ties to even. As in TVM, there is no case for NaN. */
static ord_value *narrow(const promoter *p, ord_place place, ord_value *value)
{
    const ord_term *type = value->type, *narrowed = with_element(p, type, p->bf16);
    if (!has_constants(type))
        return convert(place, "arith.truncf", value, narrowed);
    ord_value *bits = convert(place, "arith.bitcast", value, as_bits(p, type, 32));
    ord_value *bias = ord_emit_binary_with(place, "arith.shrui", bits, 16);
    bias = ord_emit_binary_with(place, "arith.andi", bias, 1);
    bias = ord_emit_binary_with(place, "arith.addi", bias, 0x7FFF);
    bits = ord_emit_binary(place, "arith.addi", bits, bias);
    bits = ord_emit_binary_with(place, "arith.shrui", bits, 16);
    bits = convert(place, "arith.trunci", bits, as_bits(p, type, 16));
    return convert(place, "arith.bitcast", bits, narrowed);
}

/* ---- Which ops work in f32 ---- */

static bool is_float_cast(const ord_op *op)
{
    return ord_op_is(op, "arith.extf") || ord_op_is(op, "arith.truncf");
}

/* One that names its rounding is meant to round. */
static bool cast_may_move(const ord_op *op)
{
    size_t from = ord_type_width(ord_type_element(op->operands[0]->type));
    size_t to = ord_type_width(ord_type_element(op->results[0]->type));
    size_t wider = ORD_MAX(from, to);
    return !ord_op_peek_attr(op, "roundingmode") && ORD_MIN(from, to) == 16 &&
           (wider == 32 || wider == 64);
}

static bool is_promoted(const promoter *p, const ord_value *buffer)
{
    if (!ord_op_is(buffer->op, "buf.alloc") || p->is_pinned[buffer->id])
        return false;
    ord_buf_layout layout = ord_buf_layout_of(buffer->type);
    if (!is_bf16(p, layout.element))
        return false;
    layout.element = with_element(p, layout.element, p->f32);
    return ord_buf_layout_is_allowed(&layout);
}

static bool works_in_f32(const promoter *p, const ord_op *op)
{
    ord_buf_access access;
    if (ord_buf_access_of(op, &access))
        return is_promoted(p, op->operands[access.buffer]);
    if (is_float_cast(op))
        return cast_may_move(op);
    if (ord_op_is_among(op, "arith."))
        return !ord_name_is_listed(ORD_NAMES("arith.constant", "arith.bitcast",
                                             "arith.scaling_extf", "arith.scaling_truncf"),
                                   op->name->text);
    /* The tensors of an scf.forall are filled by ops of other dialects. */
    return (ord_op_is_among(op, "scf.") && !ord_op_is_among(op, "scf.forall")) ||
           ord_op_is_among(op, "cf.") || ord_op_is(op, "buf.extract");
}

/* ---- The pass ---- */

static void survey(const promoter *p)
{
    ORD_EACH_NESTED (op, p->run->module->root) {
        for (size_t i = 0; i < op->num_operands; i++) {
            ord_use use = ord_use_of(op, i);
            p->is_pinned[op->operands[i]->id] |= use != ORD_USE_ACCESS && use != ORD_USE_DIM;
        }
        for (size_t i = 0; !ord_op_is_among(op, "cf.") && i < op->num_successors; i++)
            for (size_t k = 0; k < op->successors[i]->num_arguments; k++)
                if (is_bf16(p, op->successors[i]->arguments[k]->type))
                    ord_pass_refuse(p->run, op, "successor",
                                    "no bf16 argument, as what this op passes to it is not known",
                                    "one", NULL);
    }
}

static void retype(const promoter *p, ord_value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (is_bf16(p, values[i]->type)) {
            values[i]->type = with_element(p, values[i]->type, p->f32);
            p->is_wide[values[i]->id] = true;
        }
}

static void retype_all(const promoter *p, bool *moves)
{
    ORD_EACH_NESTED (op, p->run->module->root)
        moves[op->id] = works_in_f32(p, op);
    ORD_WALK (walk, p->run->module->root) {
        if (walk.event == ORD_ENTER_OP && moves[walk.op->id])
            retype(p, walk.op->results, walk.op->num_results);
        else if (walk.event == ORD_ENTER_BLOCK && (walk.block->previous || moves[walk.op->id]))
            retype(p, walk.block->arguments, walk.block->num_arguments);
    }
}

static void convert_operands(const promoter *p, ord_op *op, bool moves)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        ord_value *value = op->operands[i];
        if (moves && is_bf16(p, value->type))
            op->operands[i] = widen(p, ord_place_for_use(op, value), value);
        else if (!moves && p->is_wide[value->id])
            op->operands[i] = narrow(p, ord_place_for_use(op, value), value);
    }
}

/* It now goes from f32 to f32. */
static void dissolve(const promoter *p, ord_op *cast)
{
    if (ord_forward(p->run, cast->results[0], cast->operands[0])) {
        ord_op_detach(cast);
        return;
    }
    ord_op_rename(cast, ord_make_string(cast->module, ord_span_of("arith.bitcast")));
    cast->properties = NULL;
}

static void promote(const promoter *p, ord_value *buffer)
{
    ord_buf_layout layout = ord_buf_layout_of(buffer->type);
    layout.element = with_element(p, layout.element, p->f32);
    ord_renew(p->run, buffer, ord_make_buffer_type(p->run->module, &layout));
}

void ord_lower_bf16_compute(ord_pass_run *run)
{
    promoter p = {run, ord_make_float_type(run->module, ord_span_of("bf16")),
                  ord_make_float_type(run->module, ord_span_of("f32")), ORD_BY_VALUE(run, bool),
                  ORD_BY_VALUE(run, bool)};
    bool *moves = ORD_NEW(&run->scratch, bool, run->module->num_ops);
    survey(&p);
    retype_all(&p, moves);
    ORD_VEC(ord_op *) casts = {0};
    ORD_EACH_OLD_OP (op, run) {
        convert_operands(&p, op, moves[op->id]);
        if (is_float_cast(op) && op->operands[0]->type == op->results[0]->type)
            ORD_PUSH(&run->scratch, casts, op);
        else if (ord_op_is(op, "buf.alloc") && is_promoted(&p, op->results[0]))
            promote(&p, op->results[0]);
    }
    for (size_t i = 0; i < casts.count; i++)
        dissolve(&p, casts.items[i]);
}

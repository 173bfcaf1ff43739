/* The numbers and indices of a buffer program. None of them can be poison. */
#include "buffers/program.h"

const ord_term *ord_draw_scalar_type(ord_program *p)
{
    static const char *const floats[] = {"f32", "f32", "f32", "bf16", "bf16", "bf16", "f16", "f64"};
    static const size_t widths[] = {32, 32, 32, 32, 8, 16, 64, 0};
    if (ord_program_one_in(p, 2))
        return ord_float_type(p->e, ORD_PICK(p->e->random, floats));
    size_t width = ORD_PICK(p->e->random, widths);
    return width ? ord_int_type(p->e, width) : ord_make_index_type(p->e->module);
}

static bool is_float(const ord_term *type)
{
    return ord_type_element(type)->kind == ORD_TYPE_FLOAT;
}

static ord_value *cast(ord_program *p, const char *name, ord_value *value, const ord_term *type)
{
    return ord_emit_value(p->at, name, ORD_USING(value), type);
}

/* Of scalars. A float becomes an integer by its bits. */
static ord_value *convert(ord_program *p, ord_value *value, const ord_term *type)
{
    const ord_term *from = value->type;
    size_t old = ord_type_width(from), new = ord_type_width(type);
    if (from == type)
        return value;
    if (is_float(from) && is_float(type) && old != new)
        return cast(p, old < new ? "arith.extf" : "arith.truncf", value, type);
    if (is_float(from))
        return convert(p, cast(p, "arith.bitcast", value, ord_int_type(p->e, old)), type);
    if (!old && is_float(type))
        return convert(p, convert(p, value, ord_int_type(p->e, 32)), type);
    return cast(p,
                !old || !new     ? "arith.index_cast"
                : is_float(type) ? "arith.sitofp"
                : old < new      ? "arith.extsi"
                                 : "arith.trunci",
                value, type);
}

static void put_literal(ord_program *p, ord_buffer *text, const ord_term *type)
{
    ord_buffer_signed(text, ord_program_below(p, 120) - 20);
    if (is_float(type))
        ord_buffer_format(text, ".%d", (int)ord_program_below(p, 1000));
}

static ord_value *make_constant(ord_program *p, const ord_term *type)
{
    int64_t lanes = ord_buf_lanes(type);
    if (lanes == 1 && !is_float(type))
        return ord_emit_integer(p->at, type, ord_program_below(p, 120) - 20);
    ord_buffer text = {.arena = p->e->scratch};
    for (int64_t i = 0; i < lanes; i++) {
        ord_buffer_put(&text, lanes == 1 ? "" : i ? ", " : "[");
        put_literal(p, &text, type);
    }
    ord_buffer_put(&text, lanes == 1 ? "" : "]");
    ord_value *constant = ord_emit_value(p->at, "arith.constant", ORD_NOTHING, type);
    ord_op_set_attr(constant->op, "value",
                    ORD_TERM(p->e->module, .kind = lanes == 1 ? ORD_ATTR_FLOAT : ORD_ATTR_DENSE,
                             .children = ORD_TERMS(type), .ints = {&(int64_t){false}, lanes > 1},
                             .text = ord_buffer_span(&text)));
    return constant;
}

/* With no type, any scalar. */
static ord_value *at_hand(ord_program *p, const ord_term *type)
{
    ord_value *chosen = NULL;
    for (size_t i = 0, seen = 0; i < p->numbers.count; i++) {
        ord_value *value = p->numbers.items[i];
        if ((type ? value->type == type : ord_buf_lanes(value->type) == 1) &&
            ord_random_keeps(p->e->random, &seen))
            chosen = value;
    }
    return chosen;
}

static ord_value *combine(ord_program *p, ord_value *left, ord_value *right)
{
    static const char *const of_floats[] = {"arith.addf",    "arith.addf", "arith.mulf",
                                            "arith.mulf",    "arith.subf", "arith.divf",
                                            "arith.maximumf"};
    static const char *const of_integers[] = {"arith.addi", "arith.addi", "arith.muli",
                                              "arith.subi", "arith.xori"};
    const char *name = is_float(left->type) ? ORD_PICK(p->e->random, of_floats)
                                            : ORD_PICK(p->e->random, of_integers);
    return ord_emit_binary(p->at, name, left, right);
}

ord_value *ord_draw_number(ord_program *p, const ord_term *type)
{
    ord_value *value = at_hand(p, type);
    if (value && ord_program_one_in(p, 3))
        return value;
    ord_value *other = !value && ord_buf_lanes(type) == 1 ? at_hand(p, NULL) : NULL;
    if (value) {
        other = ord_program_one_in(p, 2) ? at_hand(p, type) : make_constant(p, type);
        value = combine(p, value, other);
    } else {
        value =
            other && ord_program_one_in(p, 2) ? convert(p, other, type) : make_constant(p, type);
    }
    ORD_PUSH(p->e->scratch, p->numbers, value);
    return value;
}

ord_value *ord_draw_varying(ord_program *p, const ord_term *type)
{
    ord_value *base = ord_draw_number(p, type);
    if (!p->indices.count)
        return base;
    ord_value *index = p->indices.items[p->indices.count - 1].value;
    if (ord_buf_lanes(type) == 1) {
        ord_value *step = convert(p, index, type);
        return ord_emit_binary(p->at, is_float(type) ? "arith.addf" : "arith.addi", base, step);
    }
    ord_value *is_first = ord_emit_comparison(p->at, ORD_IS_EQUAL, index, 0);
    ord_value *other = make_constant(p, type);
    return ord_emit_value(p->at, "arith.select", ORD_USING(is_first, base, other), type);
}

ord_value *ord_draw_condition(ord_program *p)
{
    ord_value *index = ord_draw_index(p, 4, 1);
    return ord_emit_comparison(p->at, ORD_IS_LESS, index, 1 + ord_program_below(p, 3));
}

static const ord_index *index_at_hand(ord_program *p, int64_t bound, int64_t multiple_of)
{
    const ord_index *chosen = NULL;
    for (size_t i = 0, seen = 0; i < p->indices.count; i++) {
        const ord_index *index = &p->indices.items[i];
        if (index->high < bound && index->multiple_of % multiple_of == 0 &&
            ord_random_keeps(p->e->random, &seen))
            chosen = index;
    }
    return chosen;
}

ord_value *ord_draw_index(ord_program *p, int64_t bound, int64_t multiple_of)
{
    const ord_index *fitting = index_at_hand(p, bound, multiple_of);
    if (fitting && !ord_program_one_in(p, 3))
        return fitting->value;
    int64_t choices = (bound - 1) / multiple_of + 1;
    const ord_index *any = index_at_hand(p, INT64_MAX, 1);
    /* A product is provably a multiple only of a power of two, as it may wrap. */
    if (!any || choices == 1 || multiple_of & (multiple_of - 1) || ord_program_one_in(p, 2))
        return ord_emit_index(p->at, ord_program_below(p, choices) * multiple_of);
    ord_value *index = ord_emit_binary_with(p->at, "arith.remui", any->value, choices);
    return multiple_of == 1 ? index : ord_emit_binary_with(p->at, "arith.muli", index, multiple_of);
}

void ord_observe(ord_program *p, ord_value *value)
{
    ORD_PUSH(p->e->scratch, p->numbers, value);
    if (ord_buf_lanes(value->type) > 1) {
        ord_value *lane = ord_draw_index(p, ord_buf_lanes(value->type), 1);
        value = ord_emit_value(p->at, "buf.extract", ORD_USING(value, lane),
                               ord_type_element(value->type));
    }
    ord_buf_layout out = ord_buf_layout_of(p->out->type);
    value = convert(p, value, out.element);
    ord_value *index = ord_draw_index(p, out.shape[0], 1);
    ord_value *sum = ord_emit_value(p->at, "buf.load", ORD_USING(p->out, index), out.element);
    sum = ord_emit_binary(p->at, "arith.addi", sum, value);
    ord_emit(p->at, "buf.store", ORD_USING(sum, p->out, index));
}

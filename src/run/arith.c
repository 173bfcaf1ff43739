/* What the ops of arith share: attributes, lanes and poison. Constants and select are here too. */
#include "run/arith.h"
#include "text/print.h"

static unsigned read_flags(ord_machine *m, const ord_term *attr)
{
    static const struct {
        const char *word;
        unsigned flags;
    } words[] = {
        {"nsw", ORD_NO_SIGNED_WRAP}, {"nuw", ORD_NO_UNSIGNED_WRAP},
        {"nnan", ORD_NO_NANS},       {"ninf", ORD_NO_INFINITIES},
        {"reassoc", ORD_IS_LOOSE},   {"nsz", ORD_IS_LOOSE},
        {"arcp", ORD_IS_LOOSE},      {"contract", ORD_IS_LOOSE},
        {"afn", ORD_IS_LOOSE},       {"fast", ORD_NO_NANS | ORD_NO_INFINITIES | ORD_IS_LOOSE}};
    ord_span body = ord_term_plain_body(attr);
    if (!body.text)
        ord_machine_refuse(m, "flags", "a plain list", ord_term_show(&m->scratch, attr));
    /* In the long spelling, #arith<fastmath<...>>, the body starts with the attribute's name. */
    const char *list = memchr(body.text, '<', body.length);
    body = list ? ord_span_from(body, list) : body;
    unsigned flags = 0;
    for (size_t i = 0; i < ORD_COUNT(words); i++)
        flags |= ord_span_find(body, words[i].word) ? words[i].flags : 0;
    return flags;
}

/* An attribute that the op does not declare has not been verified, and means nothing. */
static const ord_term *declared(const ord_op *op, const char *name)
{
    return ord_info_attribute_field(op->info, name) ? ord_op_peek_attr(op, name) : NULL;
}

static ord_lane describe_lane(ord_machine *m, const ord_op *op, ord_numeric from,
                              ord_numeric second)
{
    ord_lane x = {.machine = m, .from = from, .second = second};
    const ord_term *attr;
    if ((attr = declared(op, "overflowFlags")) || (attr = declared(op, "fastmath")))
        x.flags = read_flags(m, attr);
    x.flags |= declared(op, "isExact") ? ORD_IS_EXACT : 0;
    x.flags |= declared(op, "roundingmode") ? ORD_HAS_ROUNDING : 0;
    if ((attr = declared(op, "predicate")) || (attr = declared(op, "roundingmode")))
        x.mode = (unsigned)ord_attr_int(attr);
    return x;
}

static const ord_lane *lane_of(ord_machine *m, const ord_op *op)
{
    void **memo = ord_memo(m, op);
    if (*memo)
        return *memo;
    size_t lanes = ord_form_at(m, op->results[0])->lanes;
    for (size_t i = 0; i < op->num_operands + op->num_results; i++) {
        const ord_form *form = ord_form_at(m, ord_value_at(op, i));
        if (form->kind != ORD_FORM_NUMBERS ||
            (form->lanes != lanes && (i != 1 || form->lanes != 1)))
            ord_machine_refuse_type(m, form->type);
    }
    ord_lane x = describe_lane(m, op, ord_form_at(m, op->operands[0])->numeric,
                               ord_form_at(m, op->operands[op->num_operands - 1])->numeric);
    return *memo = ord_arena_copy(&m->arena, &x, 1, sizeof x);
}

static bool breaks_promise(unsigned flags, ord_numeric format, uint64_t bits)
{
    return format.fraction && ((flags & ORD_NO_NANS && ord_float_is_nan(format, bits)) ||
                               (flags & ORD_NO_INFINITIES &&
                                ord_float_magnitude(format, bits) == ord_float_infinity(format)));
}

static ord_cell compute(const ord_lane *x, ord_lane_fn *function, ord_cell a, ord_cell b)
{
    if (a.is_poison || b.is_poison)
        return a.is_poison ? a : b;
    ord_cell result = function(x, a.bits, b.bits);
    if (result.is_poison)
        return result;
    if (breaks_promise(x->flags, x->from, a.bits) || breaks_promise(x->flags, x->second, b.bits) ||
        breaks_promise(x->flags, x->to, result.bits))
        return ord_poison(x->machine);
    return ord_lane_choice(x, x->flags & ORD_IS_LOOSE, result.bits & ord_bits_mask(x->to.width));
}

static bool widen_if_bf16(ord_numeric *format)
{
    bool is_bf16 = ord_numeric_is_bf16(*format);
    if (is_bf16)
        *format = ORD_F32;
    return is_bf16;
}

static ord_cell unpacked(ord_cell cell, bool is_packed)
{
    return is_packed && !cell.is_poison ? ord_lane_value(ord_late_unpack(cell.bits)) : cell;
}

void ord_evaluate_lanes(ord_machine *machine, const ord_op *op, const void *data)
{
    const ord_lane_rule *rule = data;
    ord_lane x = *lane_of(machine, op);
    bool is_late = machine->now.options.rounds_late && !rule->takes_bits;
    bool a_is_packed = is_late && widen_if_bf16(&x.from);
    bool b_is_packed = is_late && widen_if_bf16(&x.second);
    const ord_value *last = op->operands[op->num_operands - 1];
    const ord_cell *as = ord_cell_at(machine, op->operands[0]), *bs = ord_cell_at(machine, last);
    size_t b_step = ord_form_at(machine, last)->lanes != 1;
    for (size_t r = 0; r < op->num_results; r++) {
        const ord_form *form = ord_form_at(machine, op->results[r]);
        ord_cell *out = ord_cell_at(machine, op->results[r]);
        x.to = form->numeric;
        bool packs = is_late && !(x.flags & ORD_HAS_ROUNDING) && widen_if_bf16(&x.to);
        for (size_t i = 0; i < form->lanes; i++) {
            ord_cell a = unpacked(as[i], a_is_packed), b = unpacked(bs[i * b_step], b_is_packed);
            if (rule->guard)
                rule->guard(&x, a, b);
            out[i] = compute(&x, rule->results[r], a, b);
            if (packs && !out[i].is_poison)
                out[i].bits = ord_late_pack(out[i].bits);
        }
    }
}

typedef struct folding {
    ord_machine machine; /* It has no run, and is only there for the rules to stop. */
    const ord_lane_rule *rule;
    const uint64_t *operands;
    uint64_t *results;
} folding;

static ord_numeric scalar_of(ord_machine *m, const ord_value *value)
{
    ord_numeric numeric;
    if (!ord_numeric_of(value->type, &numeric))
        ord_arena_raise(&m->scratch, ORD_INVALID);
    return numeric;
}

static void fold(void *data)
{
    folding *f = data;
    ord_machine *m = &f->machine;
    const ord_op *op = m->now.run.op;
    size_t last = op->num_operands - 1;
    ord_lane x =
        describe_lane(m, op, scalar_of(m, op->operands[0]), scalar_of(m, op->operands[last]));
    ord_cell a = ord_lane_value(f->operands[0]), b = ord_lane_value(f->operands[last]);
    for (size_t r = 0; r < op->num_results; r++) {
        x.to = scalar_of(m, op->results[r]);
        if (f->rule->guard)
            f->rule->guard(&x, a, b);
        ord_cell result = compute(&x, f->rule->results[r], a, b);
        if (result.is_poison)
            ord_arena_raise(&m->scratch, ORD_INVALID);
        f->results[r] = result.bits;
    }
}

ord_status ord_fold(const ord_op *op, const uint64_t operands[2], uint64_t results[2])
{
    if (!op->info || op->info->evaluator.evaluate != ord_evaluate_lanes)
        return ORD_INVALID;
    folding f = {{.module = op->module, .now = {.options.makes_no_choice = true, .run.op = op}},
                 op->info->evaluator.data,
                 operands,
                 results};
    ord_status status = ord_try((ord_arena *[]){&f.machine.scratch, NULL, NULL}, fold, &f);
    ord_arena_release(&f.machine.scratch);
    return status;
}

const ord_lane_rule *ord_lane_rule_named(const char *op)
{
    const ord_evaluator_row *tables[] = {ord_integer_evaluators, ord_float_evaluators};
    for (size_t i = 0; i < ORD_COUNT(tables); i++)
        for (const ord_evaluator_row *row = tables[i]; row->op; row++)
            if (strcmp(row->op, op) == 0)
                return row->evaluator.data;
    return NULL;
}

ord_cells ord_read_attribute(ord_machine *m, ord_arena *arena, const ord_term *attr)
{
    ord_cells numbers;
    if (!ord_read_numbers(attr, arena, &numbers))
        ord_machine_refuse(m, "value", "a number, or dense numbers",
                           ord_term_show(&m->scratch, attr));
    return numbers;
}

ord_cells ord_numbers_in(ord_machine *m, const ord_op *op, const char *attribute)
{
    void **memo = ord_memo(m, op);
    if (!*memo) {
        ord_cells numbers = ord_read_attribute(m, &m->arena, ord_op_peek_attr(op, attribute));
        *memo = ord_arena_copy(&m->arena, &numbers, 1, sizeof numbers);
    }
    return *(const ord_cells *)*memo;
}

static void constant(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_cells numbers = ord_numbers_in(m, op, "value"), out = ord_machine_cells(m, op->results[0]);
    if (ord_form_at(m, op->results[0])->kind != ORD_FORM_NUMBERS ||
        (numbers.count != 1 && numbers.count != out.count))
        ord_machine_refuse_type(m, op->results[0]->type);
    for (size_t i = 0; i < out.count; i++)
        out.items[i] = numbers.items[numbers.count == 1 ? 0 : i];
}

static void choose(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_cells conditions = ord_machine_cells(m, op->operands[0]);
    ord_cells out = ord_machine_cells(m, op->results[0]);
    if (conditions.count != 1 && conditions.count != out.count)
        ord_machine_refuse_type(m, op->operands[0]->type);
    for (size_t i = 0; i < out.count; i++) {
        ord_cell condition = conditions.items[conditions.count == 1 ? 0 : i];
        out.items[i] = condition.is_poison
                           ? condition
                           : ord_cell_at(m, op->operands[condition.bits ? 1 : 2])[i];
    }
}

static ord_cell same_bits(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    return ord_lane_choice(x, ord_float_is_nan(x->from, a), a);
}

const ord_evaluator_row ord_arith_evaluators[] = {
    {"arith.constant", {.evaluate = constant}},
    {"arith.select", {.evaluate = choose}},
    ORD_LANES("bitcast", .results = {same_bits}, .takes_bits = true),
    {.op = NULL},
};

/* Phrases of arith, in the shapes that rewrite patterns look for. */
#include "programs/program.h"

static unsigned width_of(const ord_term *type)
{
    ord_numeric numeric;
    ord_numeric_of(type, &numeric);
    return numeric.width;
}

static bool is_float(const ord_term *type)
{
    return type->kind == ORD_TYPE_FLOAT;
}

static bool has_attribute(const ord_op *op, const char *name)
{
    return ord_info_attribute_field(op->info, name);
}

static void set_flags(ord_author *a, ord_op *op, const char *name, const char *kind,
                      const char *flags)
{
    ord_module *module = a->e->module;
    const ord_term *body = ORD_TERM(module, .kind = ORD_PART_TEXT, .text = ord_span_of(flags));
    ord_op_set_attr(op, name,
                    ORD_TERM(module, .kind = ORD_ATTR_DIALECT, .children = ORD_TERMS(NULL, body),
                             .text = ord_span_of(kind)));
}

/* Now and then, whichever flags the op takes. */
static ord_value *apply(ord_author *a, const char *name, ord_operands operands,
                        const ord_term *type)
{
    static const char *const wraps[] = {"<nsw>", "<nuw>", "<nsw, nuw>"};
    static const char *const fast[] = {"<nnan>", "<ninf>", "<nnan,ninf>", "<nsz>", "<fast>"};
    ord_value *result = ord_author_apply(a, name, operands, type);
    ord_op *op = result->op;
    if (a->is_total || !ord_author_one_in(a, 6))
        return result;
    if (has_attribute(op, "overflowFlags"))
        set_flags(a, op, "overflowFlags", "arith.overflow", ORD_PICK(a->e->random, wraps));
    else if (has_attribute(op, "isExact"))
        ord_op_set_attr(op, "isExact", ORD_TERM(a->e->module, .kind = ORD_ATTR_UNIT));
    else if (has_attribute(op, "roundingmode") && ord_author_one_in(a, 2))
        ord_op_set_attr(op, "roundingmode",
                        ord_make_integer(a->e->module, ord_int_type(a->e, 32),
                                         (int64_t)ord_author_below(a, 5)));
    else if (has_attribute(op, "fastmath"))
        set_flags(a, op, "fastmath", "arith.fastmath", ORD_PICK(a->e->random, fast));
    return result;
}

/* The op that leads from one type straight to the other; NULL if there is none. */
static const char *cast_name(ord_author *a, const ord_term *from, const ord_term *to)
{
    bool is_signed = ord_author_one_in(a, 2);
    unsigned old = width_of(from), new = width_of(to);
    if (from->kind == ORD_TYPE_INDEX || to->kind == ORD_TYPE_INDEX)
        return is_float(from) || is_float(to) ? NULL
               : is_signed                    ? "arith.index_cast"
                                              : "arith.index_castui";
    if (old == new && (is_float(from) == is_float(to) || ord_author_one_in(a, 2)))
        return "arith.bitcast";
    if (is_float(from) != is_float(to))
        return is_float(to) ? (is_signed ? "arith.sitofp" : "arith.uitofp")
                            : (is_signed ? "arith.fptosi" : "arith.fptoui");
    if (is_float(to))
        return old < new ? "arith.extf" : "arith.truncf";
    return old > new ? "arith.trunci" : is_signed ? "arith.extsi" : "arith.extui";
}

ord_value *ord_author_convert(ord_author *a, ord_value *value, const ord_term *type)
{
    if (a->is_total && is_float(value->type) && !is_float(type))
        value =
            apply(a, "arith.bitcast", ORD_USING(value), ord_int_type(a->e, width_of(value->type)));
    while (value->type != type) {
        const ord_term *step = type;
        const char *name = cast_name(a, value->type, step);
        if (!name)
            name = cast_name(a, value->type, step = ord_int_type(a->e, 32));
        value = apply(a, name, ORD_USING(value), step);
    }
    return value;
}

/* A second operand: a constant, the first again, one that the first was made from, or another. */
static ord_value *partner(ord_author *a, ord_value *first)
{
    size_t drawn = ord_author_below(a, 10);
    const ord_op *definer = first->op;
    if (drawn < 4)
        return ord_author_any_constant(a, first->type);
    if (drawn == 4)
        return first;
    if (drawn < 8 && definer && definer->num_operands) {
        ord_value *source = definer->operands[ord_author_below(a, definer->num_operands)];
        if (source->type == first->type)
            return source;
        /* The same cast of another value. */
        if (ord_info_trait(definer->info, "cast")) {
            ord_value *other = ord_author_value(a, source->type);
            return apply(a, definer->name->text, ORD_USING(other), first->type);
        }
    }
    return ord_author_value(a, first->type);
}

static ord_value *first_operand(ord_author *a, const ord_term *type)
{
    return ord_author_one_in(a, 8) ? ord_author_any_constant(a, type) : ord_author_value(a, type);
}

typedef struct pair {
    ord_value *items[2];
} pair;

static pair draw_pair(ord_author *a, ord_value *first)
{
    ord_value *second = partner(a, first);
    return ord_author_one_in(a, 4) ? (pair){{second, first}} : (pair){{first, second}};
}

/* One op, or a short chain of them, from one family. */
static void write_chain(ord_author *a, const ord_term *type, const char *const *names, size_t count)
{
    ord_value *value = first_operand(a, type);
    do {
        pair p = draw_pair(a, value);
        const char *name = names[ord_author_below(a, count)];
        value = apply(a, name, (ord_operands){p.items, 2}, type);
    } while (ord_author_one_in(a, 2));
}

#define CHAIN(function, type, ...)                                                                 \
    static void function(ord_author *a)                                                            \
    {                                                                                              \
        static const char *const names[] = {__VA_ARGS__};                                          \
        const ord_term *drawn = type;                                                              \
        if (drawn)                                                                                 \
            write_chain(a, drawn, names, ORD_COUNT(names));                                        \
    }

CHAIN(write_sums, ord_author_integer(a), "arith.addi", "arith.subi", "arith.subi", "arith.muli")
CHAIN(write_bits, ord_author_integer(a), "arith.andi", "arith.ori", "arith.xori")
CHAIN(write_extremes, ord_author_integer(a), "arith.maxsi", "arith.minsi", "arith.maxui",
      "arith.minui")
CHAIN(write_floats, a->real, "arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.remf",
      "arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf")

static void write_negations(ord_author *a)
{
    if (!a->real)
        return;
    ord_value *value = first_operand(a, a->real);
    do
        value = apply(a, "arith.negf", ORD_USING(value), a->real);
    while (ord_author_one_in(a, 3));
}

static void write_division(ord_author *a)
{
    static const char *const names[] = {"arith.divsi",     "arith.divui",     "arith.remsi",
                                        "arith.remui",     "arith.ceildivsi", "arith.ceildivui",
                                        "arith.floordivsi"};
    const ord_term *type = a->integers[ord_author_below(a, 2)];
    ord_value *dividend = first_operand(a, type), *divisor = partner(a, dividend);
    int64_t known = 0;
    if (ord_op_is(divisor->op, "arith.constant"))
        known = ord_attr_int(ord_op_peek_attr(divisor->op, "value"));
    if (a->is_total && known <= 0) {
        divisor = ord_emit_binary_with(a->place, "arith.andi", divisor, 63);
        divisor = ord_emit_binary_with(a->place, "arith.addi", divisor, 1);
    } else if (!known && !ord_author_one_in(a, 4)) {
        ord_value *one = ord_author_constant(a, type, 1);
        divisor = ord_author_apply(a, "arith.ori", ORD_USING(divisor, one), type);
    }
    if (ord_author_one_in(a, 6))
        dividend = apply(a, "arith.muli", ORD_USING(dividend, divisor), type);
    const char *name = ORD_PICK(a->e->random, names);
    apply(a, name, ORD_USING(dividend, divisor), type);
}

static void write_shifts(ord_author *a)
{
    static const char *const names[] = {"arith.shli", "arith.shrsi", "arith.shrui"};
    const ord_term *type = a->integers[ord_author_below(a, 2)];
    uint64_t width = width_of(type);
    ord_value *value = first_operand(a, type);
    do {
        uint64_t amounts[] = {0, 1, width - 1, width / 2, ord_author_below(a, width)};
        ord_value *amount = ord_author_one_in(a, 3)
                                ? ord_author_small(a, type)
                                : ord_author_constant(a, type, ORD_PICK(a->e->random, amounts));
        const char *name = ORD_PICK(a->e->random, names);
        value = apply(a, name, ORD_USING(value, amount), type);
    } while (ord_author_one_in(a, 3));
}

static void write_extended(ord_author *a)
{
    static const char *const names[] = {"arith.addui_extended", "arith.mulsi_extended",
                                        "arith.mului_extended"};
    const ord_term *type = ord_author_integer(a);
    pair p = draw_pair(a, first_operand(a, type));
    size_t which = ord_author_below(a, ORD_COUNT(names));
    ord_author_op(a, names[which], (ord_operands){p.items, 2},
                  ORD_TERMS(type, which ? type : ord_int_type(a->e, 1)));
}

static void write_casts(ord_author *a)
{
    const ord_term *home = ord_author_type(a);
    ord_value *value = first_operand(a, home);
    for (size_t count = 1 + ord_author_below(a, 2); count; count--) {
        size_t drawn = ord_author_below(a, 4);
        value = ord_author_convert(a, value,
                                   drawn > 1 && is_float(value->type) ? ord_author_float(a)
                                   : drawn > 1 ? ord_int_type(a->e, 8U << ord_author_below(a, 4))
                                               : ord_author_type(a));
    }
    if (ord_author_one_in(a, 3)) {
        pair p = draw_pair(a, value);
        size_t predicate = ord_author_below(a, is_float(value->type) ? 16 : 10);
        ord_author_compare(a, (int64_t)predicate, p.items[0], p.items[1]);
    } else if (ord_author_one_in(a, 2)) {
        ord_author_convert(a, value, home);
    }
}

ord_value *ord_author_compare(ord_author *a, int64_t predicate, ord_value *left, ord_value *right)
{
    ord_value *result = apply(a, is_float(left->type) ? "arith.cmpf" : "arith.cmpi",
                              ORD_USING(left, right), ord_int_type(a->e, 1));
    ord_op_set_int(result->op, "predicate", predicate);
    return result;
}

static ord_value *any_comparison(ord_author *a)
{
    const ord_term *type = ord_author_type(a);
    pair p = draw_pair(a, first_operand(a, type));
    size_t predicate = ord_author_below(a, is_float(type) ? 16 : 10);
    return ord_author_compare(a, (int64_t)predicate, p.items[0], p.items[1]);
}

ord_value *ord_author_condition(ord_author *a)
{
    const ord_term *type = ord_int_type(a->e, 1);
    ord_value *condition = ord_author_one_in(a, 3) ? first_operand(a, type) : any_comparison(a);
    if (!ord_author_one_in(a, 6))
        return condition;
    ord_value *yes = ord_author_constant(a, type, 1);
    return ord_author_apply(a, "arith.xori", ORD_USING(condition, yes), type);
}

static void write_condition(ord_author *a)
{
    ord_author_condition(a);
}

static void write_selects(ord_author *a)
{
    ord_value *condition = ord_author_condition(a);
    const ord_op *test = condition->op;
    bool chooses_compared = test && has_attribute(test, "predicate") && ord_author_one_in(a, 2);
    ord_value *value = chooses_compared ? test->operands[0] : first_operand(a, ord_author_type(a));
    do {
        ord_value *other = chooses_compared ? test->operands[1] : partner(a, value);
        pair p = ord_author_one_in(a, 2) ? (pair){{value, other}} : (pair){{other, value}};
        value = apply(a, "arith.select", ORD_USING(condition, p.items[0], p.items[1]), value->type);
    } while (ord_author_one_in(a, 4));
}

ord_value *ord_author_small(ord_author *a, const ord_term *type)
{
    if (ord_author_one_in(a, 2))
        return ord_author_constant(a, type, ord_author_below(a, 5));
    ord_value *value = ord_author_value(a, type);
    ord_value *mask = ord_author_constant(a, type, ord_author_one_in(a, 2) ? 3 : 7);
    return ord_author_apply(a, "arith.andi", ORD_USING(value, mask), type);
}

const ord_phrase ord_arithmetic_phrases[] = {
    {NULL, 16, write_sums},    {NULL, 9, write_bits},      {NULL, 5, write_extremes},
    {NULL, 9, write_division}, {NULL, 6, write_shifts},    {NULL, 4, write_extended},
    {NULL, 12, write_casts},   {NULL, 5, write_condition}, {NULL, 8, write_selects},
    {NULL, 20, write_floats},  {NULL, 5, write_negations}, {.weight = 0},
};

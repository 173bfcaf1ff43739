/* One lane of each integer op of arith. */
#include "run/arith.h"

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

static wide with_sign(const ord_lane *x, uint64_t bits)
{
    return ord_bits_signed(bits, x->from.width);
}

/* Takes the exact result of the operands read as signed, and of them read as unsigned. */
static ord_cell wrap(const ord_lane *x, wide as_signed, unsigned_wide as_unsigned)
{
    uint64_t bits = (uint64_t)as_unsigned & ord_bits_mask(x->to.width);
    return ord_lane_unless(
        x,
        (x->flags & ORD_NO_SIGNED_WRAP && as_signed != ord_bits_signed(bits, x->to.width)) ||
            (x->flags & ORD_NO_UNSIGNED_WRAP && as_unsigned != bits),
        bits);
}

static ord_cell add(const ord_lane *x, uint64_t a, uint64_t b)
{
    return wrap(x, with_sign(x, a) + with_sign(x, b), (unsigned_wide)a + b);
}

static ord_cell subtract(const ord_lane *x, uint64_t a, uint64_t b)
{
    return wrap(x, with_sign(x, a) - with_sign(x, b), (unsigned_wide)a - b);
}

static ord_cell multiply(const ord_lane *x, uint64_t a, uint64_t b)
{
    return wrap(x, with_sign(x, a) * with_sign(x, b), (unsigned_wide)a * b);
}

static ord_cell carry(const ord_lane *x, uint64_t a, uint64_t b)
{
    return ord_lane_value((uint64_t)(((unsigned_wide)a + b) >> x->from.width));
}

static ord_cell high_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    return ord_lane_value(
        (uint64_t)((unsigned_wide)(with_sign(x, a) * with_sign(x, b)) >> x->from.width));
}

static ord_cell high_unsigned(const ord_lane *x, uint64_t a, uint64_t b)
{
    return ord_lane_value((uint64_t)((unsigned_wide)a * b >> x->from.width));
}

/* ---- Shifts ---- */

static ord_cell shift_left(const ord_lane *x, uint64_t a, uint64_t b)
{
    if (b >= x->from.width)
        return ord_poison(x->machine);
    return wrap(x, with_sign(x, a) * ((wide)1 << b), (unsigned_wide)a << b);
}

static ord_cell shift_right(const ord_lane *x, unsigned_wide extended, uint64_t b)
{
    if (b >= x->from.width)
        return ord_poison(x->machine);
    return ord_lane_unless(x, x->flags & ORD_IS_EXACT && extended & ord_bits_mask((unsigned)b),
                           (uint64_t)(extended >> b));
}

static ord_cell shift_right_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    return shift_right(x, (unsigned_wide)with_sign(x, a), b);
}

static ord_cell shift_right_unsigned(const ord_lane *x, uint64_t a, uint64_t b)
{
    return shift_right(x, a, b);
}

/* ---- Division ---- */

static void guard_divisor(const ord_lane *x, ord_cell a, ord_cell b)
{
    (void)a;
    if (b.is_poison)
        ord_machine_trap_poison(x->machine, "divisor", b);
    if (!with_sign(x, b.bits))
        ord_machine_trap(x->machine, "divisor", "one that is not zero", "0");
}

/* A poison dividend might be the least integer. */
static void guard_quotient(const ord_lane *x, ord_cell a, ord_cell b)
{
    guard_divisor(x, a, b);
    if (with_sign(x, b.bits) != -1)
        return;
    if (a.is_poison)
        ord_machine_trap_poison(x->machine, "dividend of -1", a);
    if (a.bits == ord_bits_top(x->from.width))
        ord_machine_trap(x->machine, "quotient", "one that fits its type",
                         ORD_SAY(x->machine, "%" PRId64 " / -1", (int64_t)with_sign(x, a.bits)));
}

static ord_cell divide_unsigned(const ord_lane *x, uint64_t a, uint64_t b)
{
    return ord_lane_unless(x, x->flags & ORD_IS_EXACT && a % b, a / b);
}

static ord_cell divide_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    return ord_lane_unless(x, x->flags & ORD_IS_EXACT && with_sign(x, a) % with_sign(x, b),
                           (uint64_t)(with_sign(x, a) / with_sign(x, b)));
}

static ord_cell ceiling_unsigned(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)x;
    return ord_lane_value(a / b + (a % b != 0));
}

/* `direction` is 1 for the ceiling and -1 for the floor. */
static ord_cell divide_towards(const ord_lane *x, uint64_t a, uint64_t b, int direction)
{
    wide quotient = with_sign(x, a) / with_sign(x, b), rest = with_sign(x, a) % with_sign(x, b);
    int cut = !rest ? 0 : (rest < 0) == (with_sign(x, b) < 0) ? 1 : -1;
    return ord_lane_value((uint64_t)(quotient + (cut == direction ? direction : 0)));
}

static ord_cell ceiling_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    return divide_towards(x, a, b, 1);
}

static ord_cell floor_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    return divide_towards(x, a, b, -1);
}

static ord_cell rest_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    return ord_lane_value((uint64_t)(with_sign(x, a) % with_sign(x, b)));
}

/* ---- Ops that cannot go wrong ---- */

#define TOTAL(name, expression)                                                                    \
    static ord_cell name(const ord_lane *x, uint64_t a, uint64_t b)                                \
    {                                                                                              \
        (void)x;                                                                                   \
        (void)b;                                                                                   \
        return ord_lane_value(expression);                                                         \
    }

TOTAL(rest_unsigned, a % b)
TOTAL(bits_and, (a & b))
TOTAL(bits_or, a | b)
TOTAL(bits_xor, a ^ b)
TOTAL(max_unsigned, ORD_MAX(a, b))
TOTAL(min_unsigned, ORD_MIN(a, b))
TOTAL(max_signed, with_sign(x, a) > with_sign(x, b) ? a : b)
TOTAL(min_signed, with_sign(x, a) < with_sign(x, b) ? a : b)
TOTAL(extend_signed, (uint64_t)with_sign(x, a))
TOTAL(extend_unsigned, a)

static ord_cell truncate_bits(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    return wrap(x, with_sign(x, a), a);
}

static ord_cell compare(const ord_lane *x, uint64_t a, uint64_t b)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4, SIGNED = 8 };
    static const uint8_t holds_for[] = {EQUAL,
                                        LESS | GREATER,
                                        SIGNED | LESS,
                                        SIGNED | LESS | EQUAL,
                                        SIGNED | GREATER,
                                        SIGNED | GREATER | EQUAL,
                                        LESS,
                                        LESS | EQUAL,
                                        GREATER,
                                        GREATER | EQUAL};
    unsigned wanted = holds_for[x->mode];
    bool is_less = wanted & SIGNED ? with_sign(x, a) < with_sign(x, b) : a < b;
    return ord_lane_value((wanted & (a == b ? EQUAL : is_less ? LESS : GREATER)) != 0);
}

const ord_evaluator_row ord_integer_evaluators[] = {
    ORD_LANEWISE("addi", add),
    ORD_LANEWISE("subi", subtract),
    ORD_LANEWISE("muli", multiply),
    ORD_LANES("addui_extended", .results = {add, carry}),
    ORD_LANES("mulsi_extended", .results = {multiply, high_signed}),
    ORD_LANES("mului_extended", .results = {multiply, high_unsigned}),
    ORD_LANEWISE("shli", shift_left),
    ORD_LANEWISE("shrsi", shift_right_signed),
    ORD_LANEWISE("shrui", shift_right_unsigned),
    ORD_LANES("divui", .results = {divide_unsigned}, .guard = guard_divisor),
    ORD_LANES("divsi", .results = {divide_signed}, .guard = guard_quotient),
    ORD_LANES("ceildivui", .results = {ceiling_unsigned}, .guard = guard_divisor),
    ORD_LANES("ceildivsi", .results = {ceiling_signed}, .guard = guard_quotient),
    ORD_LANES("floordivsi", .results = {floor_signed}, .guard = guard_quotient),
    ORD_LANES("remui", .results = {rest_unsigned}, .guard = guard_divisor),
    ORD_LANES("remsi", .results = {rest_signed}, .guard = guard_divisor),
    ORD_LANEWISE("andi", bits_and),
    ORD_LANEWISE("ori", bits_or),
    ORD_LANEWISE("xori", bits_xor),
    ORD_LANEWISE("maxui", max_unsigned),
    ORD_LANEWISE("minui", min_unsigned),
    ORD_LANEWISE("maxsi", max_signed),
    ORD_LANEWISE("minsi", min_signed),
    ORD_LANEWISE("cmpi", compare),
    ORD_LANEWISE("extsi", extend_signed),
    ORD_LANEWISE("extui", extend_unsigned),
    ORD_LANEWISE("index_cast", extend_signed),
    ORD_LANEWISE("index_castui", extend_unsigned),
    ORD_LANEWISE("trunci", truncate_bits),
    {.op = NULL},
};

/* One lane of each float op of arith. */
#include "run/arith.h"

static double value_of(const ord_lane *x, uint64_t bits)
{
    return ord_float_value(x->from, bits);
}

/* A double has over twice the digits of the narrower formats, so rounding twice does no harm. */
#define IN_DOUBLE(name, sign)                                                                      \
    static ord_cell name(const ord_lane *x, uint64_t a, uint64_t b)                                \
    {                                                                                              \
        return ord_lane_value(ord_float_bits(x->to, value_of(x, a) sign value_of(x, b)));          \
    }

IN_DOUBLE(add, +)
IN_DOUBLE(subtract, -)
IN_DOUBLE(multiply, *)
IN_DOUBLE(divide, /)

static ord_cell negate(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    return ord_lane_value(a ^ ord_bits_top(x->from.width));
}

static bool has_nan(const ord_lane *x, uint64_t a, uint64_t b)
{
    return ord_float_is_nan(x->from, a) || ord_float_is_nan(x->from, b);
}

/* C's fmod(), which is exact. */
static ord_cell rest(const ord_lane *x, uint64_t a, uint64_t b)
{
    enum { SPARE_BITS = 11 };
    uint64_t dividend = ord_float_magnitude(x->from, a), divisor = ord_float_magnitude(x->from, b);
    if (has_nan(x, a, b) || !divisor || dividend == ord_float_infinity(x->from))
        return ord_lane_value(ord_float_nan(x->to));
    if (dividend < divisor)
        return ord_lane_value(a);
    ord_float_parts left = ord_float_split(x->from, a), right = ord_float_split(x->from, b);
    left.significand %= right.significand;
    while (left.exponent > right.exponent) {
        int shift = ORD_MIN(left.exponent - right.exponent, SPARE_BITS);
        left.significand = (left.significand << shift) % right.significand;
        left.exponent -= shift;
    }
    return ord_lane_value(ord_float_round(x->to, left, ORD_TO_NEAREST_EVEN));
}

/* Here -0 is less than +0. */
static ord_cell extreme(const ord_lane *x, uint64_t a, uint64_t b, bool is_maximum)
{
    if (has_nan(x, a, b))
        return ord_lane_value(ord_float_nan(x->to));
    double left = value_of(x, a), right = value_of(x, b);
    bool is_less = left == right ? a > b : left < right;
    return ord_lane_value(is_less == is_maximum ? b : a);
}

/* These pass over one NaN, and may give either of two zeros. */
static ord_cell extreme_number(const ord_lane *x, uint64_t a, uint64_t b, bool is_maximum)
{
    if (ord_float_is_nan(x->from, a) != ord_float_is_nan(x->from, b))
        return ord_lane_value(ord_float_is_nan(x->from, a) ? b : a);
    return ord_lane_choice(x, a != b && !ord_float_magnitude(x->from, a | b),
                           extreme(x, a, b, is_maximum).bits);
}

#define EXTREME(name, function, is_maximum)                                                        \
    static ord_cell name(const ord_lane *x, uint64_t a, uint64_t b)                                \
    {                                                                                              \
        return function(x, a, b, is_maximum);                                                      \
    }

EXTREME(maximum, extreme, true)
EXTREME(minimum, extreme, false)
EXTREME(maximum_number, extreme_number, true)
EXTREME(minimum_number, extreme_number, false)

static ord_cell compare(const ord_lane *x, uint64_t a, uint64_t b)
{
    enum { L = 1, E = 2, G = 4, U = 8 }; /* Less, equal, greater and unordered. */
    static const uint8_t holds_for[] = {0,         E,         G,     G | E,        L,         L | E,
                                        L | G,     L | E | G, U | E, U | G,        U | G | E, U | L,
                                        U | L | E, U | L | G, U,     U | L | E | G};
    double left = value_of(x, a), right = value_of(x, b);
    unsigned relation = has_nan(x, a, b) ? U : left < right ? L : left > right ? G : E;
    return ord_lane_value((holds_for[x->mode] & relation) != 0);
}

/* ---- Conversions ---- */

/* The formats are the same only under late rounding, which copies the bits. */
static ord_cell convert(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    return ord_lane_value(x->from.width == x->to.width
                              ? a
                              : ord_float_convert(x->from, x->to, a, (ord_rounding)x->mode));
}

/* Only the scale's exponent counts, and MLIR does not say how any other scale comes to one. */
static ord_cell scale(const ord_lane *x, uint64_t a, uint64_t b, bool divides)
{
    ord_numeric format = divides ? x->from : x->to;
    uint64_t single = ord_float_convert(x->second, ORD_F32, b, ORD_TO_NEAREST_EVEN);
    uint64_t power = single & ord_float_infinity(ORD_F32);
    bool is_plain = power == single && power && power != ord_float_infinity(ORD_F32);
    double factor =
        ord_float_value(format, ord_float_convert(ORD_F32, format, power, ORD_TO_NEAREST_EVEN));
    uint64_t scaled =
        ord_float_bits(format, divides ? value_of(x, a) / factor : value_of(x, a) * factor);
    return ord_lane_choice(x, !is_plain,
                           ord_float_convert(format, x->to, scaled, (ord_rounding)x->mode));
}

static ord_cell scale_up(const ord_lane *x, uint64_t a, uint64_t b)
{
    return scale(x, a, b, false);
}

static ord_cell scale_down(const ord_lane *x, uint64_t a, uint64_t b)
{
    return scale(x, a, b, true);
}

static ord_cell from_unsigned(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    return ord_lane_value(
        ord_float_round(x->to, (ord_float_parts){.significand = a}, ORD_TO_NEAREST_EVEN));
}

static ord_cell from_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    int64_t value = ord_bits_signed(a, x->from.width);
    ord_float_parts parts = {value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0};
    return ord_lane_value(ord_float_round(x->to, parts, ORD_TO_NEAREST_EVEN));
}

/* Poison unless the whole part lies from -below to above. */
static ord_cell to_integer(const ord_lane *x, uint64_t a, uint64_t below, uint64_t above)
{
    ord_float_parts parts = ord_float_split(x->from, a);
    if (ord_float_magnitude(x->from, a) >= ord_float_infinity(x->from) ||
        (parts.exponent > 0 && parts.exponent > __builtin_clzll(parts.significand)))
        return ord_poison(x->machine);
    uint64_t whole = parts.exponent >= 0    ? parts.significand << parts.exponent
                     : parts.exponent > -64 ? parts.significand >> -parts.exponent
                                            : 0;
    return ord_lane_unless(x, whole > (parts.is_negative ? below : above),
                           parts.is_negative ? 0 - whole : whole);
}

static ord_cell to_unsigned(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    return to_integer(x, a, 0, ord_bits_mask(x->to.width));
}

static ord_cell to_signed(const ord_lane *x, uint64_t a, uint64_t b)
{
    (void)b;
    return to_integer(x, a, ord_bits_top(x->to.width), ord_bits_mask(x->to.width) >> 1);
}

const ord_evaluator_row ord_float_evaluators[] = {
    ORD_LANEWISE("addf", add),
    ORD_LANEWISE("subf", subtract),
    ORD_LANEWISE("mulf", multiply),
    ORD_LANEWISE("divf", divide),
    ORD_LANEWISE("remf", rest),
    ORD_LANEWISE("negf", negate),
    ORD_LANEWISE("maximumf", maximum),
    ORD_LANEWISE("minimumf", minimum),
    ORD_LANEWISE("maxnumf", maximum_number),
    ORD_LANEWISE("minnumf", minimum_number),
    ORD_LANEWISE("cmpf", compare),
    ORD_LANEWISE("extf", convert),
    ORD_LANEWISE("truncf", convert),
    ORD_LANEWISE("scaling_extf", scale_up),
    ORD_LANEWISE("scaling_truncf", scale_down),
    ORD_LANEWISE("uitofp", from_unsigned),
    ORD_LANEWISE("sitofp", from_signed),
    ORD_LANEWISE("fptoui", to_unsigned),
    ORD_LANEWISE("fptosi", to_signed),
    {.op = NULL},
};

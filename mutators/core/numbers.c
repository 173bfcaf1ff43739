/* Random numbers of a type. */
#include "core/numbers.h"

uint64_t ord_tame_number(ord_random *random, ord_numeric numeric)
{
    if (!numeric.fraction)
        return (ord_random_below(random, 25) - 8) & ord_bits_mask(numeric.width);
    /* Half have few digits and compute exactly, and half fill the significand and so round. */
    int digits = ord_one_in(random, 2) ? 6 : 56;
    ord_float_parts parts = {.exponent = 4 - digits};
    parts.is_negative = ord_one_in(random, 3);
    parts.significand = ord_random_next(random) >> (64 - digits);
    return ord_float_round(numeric, parts, ORD_TO_NEAREST_EVEN);
}

static uint64_t boundary_integer(ord_random *random, unsigned width)
{
    uint64_t top = ord_bits_top(width), power = UINT64_C(1) << ord_random_below(random, width);
    const uint64_t edges[] = {0,       0,          0,          1,         1,
                              2,       UINT64_MAX, UINT64_MAX, top,       top,
                              top - 1, top - 1,    top + 1,    width,     width - 1,
                              power,   power - 1,  0 - power,  power + 1, UINT64_MAX - 1};
    return ORD_PICK(random, edges);
}

static uint64_t boundary_float(ord_random *random, ord_numeric format)
{
    static const int exponents[] = {-1, 0, 0, 0, 1, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64};
    uint64_t infinity = ord_float_infinity(format), least_normal = UINT64_C(1) << format.fraction;
    ord_float_parts parts = {.significand = 1, .exponent = ORD_PICK(random, exponents)};
    uint64_t power = ord_float_round(format, parts, ORD_TOWARD_ZERO);
    const uint64_t edges[] = {
        0,     0,         0,         infinity,        infinity,     ord_float_nan(format),
        1,     power,     power,     power,           infinity - 1, least_normal,
        power, power - 1, power + 1, least_normal - 1};
    uint64_t magnitude = ORD_PICK(random, edges);
    return magnitude | (ord_one_in(random, 2) ? ord_bits_top(format.width) : 0);
}

uint64_t ord_boundary_number(ord_random *random, ord_numeric numeric)
{
    uint64_t bits = ord_one_in(random, 6) ? ord_random_next(random)
                    : numeric.fraction    ? boundary_float(random, numeric)
                                          : boundary_integer(random, numeric.width);
    return bits & ord_bits_mask(numeric.width);
}

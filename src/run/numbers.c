/* Formats of numbers, and rounding from one to another. */
#include "run/numbers.h"

bool ord_numeric_of(const ord_term *type, ord_numeric *numeric)
{
    static const struct {
        const char *name;
        ord_numeric format;
    } floats[] = {{"f32", {32, 23}}, {"f64", {64, 52}}, {"f16", {16, 10}}, {"bf16", {16, 7}}};
    for (size_t i = 0; type->kind == ORD_TYPE_FLOAT && i < ORD_COUNT(floats); i++)
        if (strcmp(type->text, floats[i].name) == 0) {
            *numeric = floats[i].format;
            return true;
        }
    size_t width = type->kind == ORD_TYPE_INDEX ? 64 : ord_type_width(type);
    *numeric = (ord_numeric){.width = (unsigned)ORD_MIN(width, 64)};
    return width <= 64 && (type->kind == ORD_TYPE_INDEX || type->kind == ORD_TYPE_INTEGER);
}

size_t ord_numeric_bytes(ord_numeric numeric)
{
    return numeric.width <= 8 ? 1 : numeric.width <= 16 ? 2 : numeric.width <= 32 ? 4 : 8;
}

/* The exponent of the smallest step between two floats. */
static int least_exponent(ord_numeric format)
{
    return 2 - (1 << (format.width - format.fraction - 2)) - (int)format.fraction;
}

ord_float_parts ord_float_split(ord_numeric format, uint64_t bits)
{
    int biased = (int)(ord_float_magnitude(format, bits) >> format.fraction);
    uint64_t hidden = (uint64_t)(biased != 0) << format.fraction;
    return (ord_float_parts){(bits & ord_bits_top(format.width)) != 0,
                             hidden | (bits & ord_bits_mask(format.fraction)),
                             least_exponent(format) + ORD_MAX(biased - 1, 0)};
}

/* `lost` is the fraction of a step that is cut off, in units of 2 to the -64. */
static bool rounds_away(ord_rounding mode, bool is_negative, uint64_t kept, uint64_t lost)
{
    const uint64_t half = UINT64_C(1) << 63;
    if (mode == ORD_TO_NEAREST_EVEN)
        return lost > half || (lost == half && kept & 1);
    if (mode == ORD_TO_NEAREST_AWAY)
        return lost >= half;
    return lost && mode == (is_negative ? ORD_DOWNWARD : ORD_UPWARD);
}

uint64_t ord_float_round(ord_numeric format, ord_float_parts parts, ord_rounding mode)
{
    uint64_t sign = parts.is_negative ? ord_bits_top(format.width) : 0;
    if (!parts.significand)
        return sign;
    int top = parts.exponent + 63 - __builtin_clzll(parts.significand);
    int step = ORD_MAX(top - (int)format.fraction, least_exponent(format));
    int shift = step - parts.exponent;
    uint64_t kept = shift <= 0   ? parts.significand << -shift
                    : shift < 64 ? parts.significand >> shift
                                 : 0;
    uint64_t lost = shift <= 0 ? 0 : shift <= 64 ? parts.significand << (64 - shift) : 1;
    /* The hidden bit, and any carry out of the significand, add to the exponent. */
    uint64_t bits = ((uint64_t)(step - least_exponent(format)) << format.fraction) + kept +
                    rounds_away(mode, parts.is_negative, kept, lost);
    uint64_t infinity = ord_float_infinity(format);
    if (bits >= infinity)
        bits = infinity - !rounds_away(mode, parts.is_negative, 1, UINT64_MAX);
    return sign | bits;
}

uint64_t ord_float_convert(ord_numeric from, ord_numeric to, uint64_t bits, ord_rounding mode)
{
    if (ord_float_is_nan(from, bits))
        return ord_float_nan(to);
    ord_float_parts parts = ord_float_split(from, bits);
    if (ord_float_magnitude(from, bits) == ord_float_infinity(from))
        return ord_float_infinity(to) | (parts.is_negative ? ord_bits_top(to.width) : 0);
    return ord_float_round(to, parts, mode);
}

double ord_float_value(ord_numeric format, uint64_t bits)
{
    double value;
    if (format.width < 64)
        bits = ord_float_convert(format, ORD_F64, bits, ORD_TO_NEAREST_EVEN);
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t ord_float_bits(ord_numeric format, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return ord_float_convert(ORD_F64, format, bits, ORD_TO_NEAREST_EVEN);
}

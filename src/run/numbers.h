/* The integers and floats that fit a cell. Rounding is done here in integers, so that it needs no
 * libm and is the same on every host. */
#ifndef ORD_RUN_NUMBERS_H
#define ORD_RUN_NUMBERS_H

#include "ir/term.h"

#include <ordeal/run.h>

typedef struct ord_numeric {
    unsigned width;
    unsigned fraction; /* The stored bits of a float's significand; 0 for an integer. */
} ord_numeric;

#define ORD_F32 ((ord_numeric){32, 23})
#define ORD_F64 ((ord_numeric){64, 52})

/* As arith numbers them. */
typedef enum ord_rounding {
    ORD_TO_NEAREST_EVEN,
    ORD_DOWNWARD,
    ORD_UPWARD,
    ORD_TOWARD_ZERO,
    ORD_TO_NEAREST_AWAY
} ord_rounding;

/* False unless it is index, an integer of up to 64 bits, f16, bf16, f32 or f64. */
bool ord_numeric_of(const ord_term *type, ord_numeric *numeric);
/* What one takes in memory. */
size_t ord_numeric_bytes(ord_numeric numeric);

static inline bool ord_numeric_is_bf16(ord_numeric numeric)
{
    return numeric.fraction == 7;
}

static inline uint64_t ord_bits_mask(unsigned width)
{
    return width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

/* The sign bit; 0 at width 0. */
static inline uint64_t ord_bits_top(unsigned width)
{
    return ord_bits_mask(width) ^ ord_bits_mask(width) >> 1;
}

static inline int64_t ord_bits_signed(uint64_t bits, unsigned width)
{
    return (int64_t)(((bits & ord_bits_mask(width)) ^ ord_bits_top(width)) - ord_bits_top(width));
}

static inline uint64_t ord_float_infinity(ord_numeric format)
{
    return ord_bits_mask(format.width - 1) & ~ord_bits_mask(format.fraction);
}

/* The one NaN that arithmetic gives. */
static inline uint64_t ord_float_nan(ord_numeric format)
{
    return ord_float_infinity(format) | ord_bits_top(format.fraction);
}

static inline uint64_t ord_float_magnitude(ord_numeric format, uint64_t bits)
{
    return bits & ord_bits_mask(format.width) >> 1;
}

/* False for any integer. */
static inline bool ord_float_is_nan(ord_numeric format, uint64_t bits)
{
    return format.fraction && ord_float_magnitude(format, bits) > ord_float_infinity(format);
}

/* A finite number: significand times 2 to the exponent. */
typedef struct ord_float_parts {
    bool is_negative;
    uint64_t significand;
    int exponent;
} ord_float_parts;

ord_float_parts ord_float_split(ord_numeric format, uint64_t bits);
uint64_t ord_float_round(ord_numeric format, ord_float_parts parts, ord_rounding mode);
uint64_t ord_float_convert(ord_numeric from, ord_numeric to, uint64_t bits, ord_rounding mode);
double ord_float_value(ord_numeric format, uint64_t bits);
uint64_t ord_float_bits(ord_numeric format, double value);

/* Under late rounding a bf16 cell stands for an f32. Its low bits are that f32 narrowed, and its
 * high half is what narrowing lost, so whatever reads only 16 bits has narrowed it. */
static inline uint64_t ord_late_pack(uint64_t single)
{
    uint32_t wide = (uint32_t)single, narrow = (wide + 0x7FFF + (wide >> 16 & 1)) >> 16;
    return narrow | (uint64_t)(wide - (narrow << 16)) << 32;
}

static inline uint64_t ord_late_unpack(uint64_t bits)
{
    return (uint32_t)((bits << 16) + (bits >> 32));
}

/* ---- literals.c ---- */

/* The numbers of an integer, float or dense attribute; a splat gives one. False if it is of another
 * kind, or spelled in a way that cannot be read. */
bool ord_read_numbers(const ord_term *attr, ord_arena *arena, ord_cells *numbers);
/* The attribute for these bits of a type that ord_numeric_of() takes. */
const ord_term *ord_make_number(ord_module *module, const ord_term *type, uint64_t bits);
/* The same for a vector or a tensor of rank 1, with bits for each element. */
const ord_term *ord_make_dense(ord_module *module, const ord_term *type, const uint64_t *bits);

#endif

/* Ops of arith that work on each element by itself: a rule for one lane, and one evaluator. */
#ifndef ORD_RUN_ARITH_H
#define ORD_RUN_ARITH_H

#include "run/state.h"

enum {
    ORD_NO_SIGNED_WRAP = 1 << 0,
    ORD_NO_UNSIGNED_WRAP = 1 << 1,
    ORD_IS_EXACT = 1 << 2,
    ORD_NO_NANS = 1 << 3,
    ORD_NO_INFINITIES = 1 << 4,
    ORD_IS_LOOSE = 1 << 5, /* Any other fastmath flag. */
    ORD_HAS_ROUNDING = 1 << 6
};

typedef struct ord_lane {
    ord_machine *machine;
    ord_numeric from, second, to; /* Of the operands, and of the result. */
    unsigned flags;
    unsigned mode; /* A predicate, or an ord_rounding. */
} ord_lane;

/* Neither operand is poison. The caller cuts the result to its width. */
typedef ord_cell ord_lane_fn(const ord_lane *x, uint64_t a, uint64_t b);

typedef struct ord_lane_rule {
    ord_lane_fn *results[2];
    /* Traps where the op is undefined, which poison operands can make it too. */
    void (*guard)(const ord_lane *x, ord_cell a, ord_cell b);
    bool takes_bits; /* It reads no number, so late rounding does not apply. */
} ord_lane_rule;

ord_evaluate_fn ord_evaluate_lanes;
/* The rule of such an op, by its name, for ops of other dialects that compute the same. */
const ord_lane_rule *ord_lane_rule_named(const char *op);

// clang-format off
#define ORD_LANES(name, ...) {"arith." name, {ord_evaluate_lanes, NULL, &(const ord_lane_rule){__VA_ARGS__}}}
#define ORD_LANEWISE(name, function) ORD_LANES(name, .results = {function})
// clang-format on

static inline ord_cell ord_lane_value(uint64_t bits)
{
    return (ord_cell){.bits = bits};
}

static inline ord_cell ord_lane_unless(const ord_lane *x, bool is_poison, uint64_t bits)
{
    return is_poison ? ord_poison(x->machine) : ord_lane_value(bits);
}

/* A result that MLIR leaves open if `is_open`, for which the machine would choose `bits`. */
static inline ord_cell ord_lane_choice(const ord_lane *x, bool is_open, uint64_t bits)
{
    return ord_lane_unless(x, is_open && x->machine->now.options.makes_no_choice, bits);
}

#endif

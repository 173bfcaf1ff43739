/* The spec dialect: path conditions, and the checks and the copy that specialising makes of them.
 * docs/reference/specialisation.md has the meaning of each op. */
#ifndef ORD_SPEC_SPEC_H
#define ORD_SPEC_SPEC_H

#include "registry/registry.h"

#include <ordeal/run.h>
#include <ordeal/verify.h>

#define ORD_SPEC "spec"

/* Conditions, which do nothing when they run. */
#define ORD_SPEC_ASSUME_VALUE "spec.assume_value"
#define ORD_SPEC_ASSUME_MEMORY "spec.assume_memory"
#define ORD_SPEC_ASSUME_UNMODIFIED "spec.assume_unmodified"
#define ORD_SPEC_ASSUME_STREAM "spec.assume_stream"
#define ORD_SPEC_ASSUME_PAIR "spec.assume_pair"

/* What a program needs to have something to assume. */
#define ORD_SPEC_ADDRESS "spec.address"
#define ORD_SPEC_FUNCTION "spec.function"
#define ORD_SPEC_READ "spec.read"
#define ORD_SPEC_WRITE "spec.write"
#define ORD_SPEC_YIELD "spec.yield"
/* On a function's declaration: calling it is a yield. Unit, or a domain like that of the op. */
#define ORD_SPEC_YIELDS "spec.yields"

/* What the specialiser makes. */
#define ORD_SPEC_BODY "spec.body"
#define ORD_SPEC_RETURN "spec.return"
#define ORD_SPEC_CHECK_VALUE "spec.check_value"
#define ORD_SPEC_CHECK_MEMORY "spec.check_memory"
#define ORD_SPEC_CHECK_STREAM "spec.check_stream"
#define ORD_SPEC_CHECKPOINT "spec.checkpoint"
#define ORD_SPEC_FAIL "spec.fail"
#define ORD_SPEC_RESUME "spec.resume"
#define ORD_SPEC_ASSUMED "spec.assumed"
#define ORD_SPEC_CALL "spec.call"

static inline bool ord_is_condition(const ord_op *op)
{
    return ord_op_is_among(op, "spec.assume_");
}

/* Its last successor is a failure edge. All but spec.fail have a success edge before that, which
 * passes nothing. */
static inline bool ord_is_check(const ord_op *op)
{
    return ord_op_is_among(op, "spec.check") || (op->info && ord_op_is(op, ORD_SPEC_FAIL));
}

/* Does it give one value, the same each time? False for NULL. */
static inline bool ord_is_constant(const ord_op *op)
{
    return ord_op_is(op, "arith.constant") || ord_op_is(op, "func.constant") ||
           ord_op_is(op, "memref.get_global") || ord_op_is(op, ORD_SPEC_ADDRESS) ||
           ord_op_is(op, ORD_SPEC_ASSUMED);
}

/* Calls of a declaration with ORD_SPEC_YIELDS are the other yield points. */
static inline bool ord_is_yield(const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_YIELD) || ord_op_is(op, "memref.atomic_rmw") ||
           ord_op_is(op, "memref.generic_atomic_rmw");
}

/* Gives the op the claim of another. With no `from`, the op is left with none. */
static inline void ord_copy_claim(ord_op *op, const ord_op *from)
{
    static const char *const names[] = {"value", "function", "global"};
    for (size_t i = 0; i < ORD_COUNT(names); i++)
        ord_op_set_attr(op, names[i], from ? ord_op_peek_attr(from, names[i]) : NULL);
}

/* ---- addresses.c ---- */

/* What spec.address gives. It depends on the name alone, so every version of a module agrees. */
uint64_t ord_function_address(ord_span name);

/* ---- contents.c ---- */

/* So many numbers in a row. A splat keeps only one. */
typedef struct ord_contents {
    ord_cells numbers;
    uint64_t length;
} ord_contents;

static inline uint64_t ord_contents_at(const ord_contents *contents, uint64_t index)
{
    return contents->numbers.items[contents->numbers.count == 1 ? 0 : index].bits;
}

/* Of a number, dense numbers, or a string with its NUL. False if it is none of these. */
bool ord_contents_of_value(const ord_term *value, ord_arena *arena, ord_contents *contents);
/* Of the op's `value`, or of the address of its `function`. False if it has neither. */
bool ord_contents_of(const ord_op *op, ord_arena *arena, ord_contents *contents);
#endif

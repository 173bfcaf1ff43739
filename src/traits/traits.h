/* Traits and helpers that the built-in dialects share. Like the dialects, they reach the IR only
 * through the public accessors, so the order oracle sees all that they read. */
#ifndef ORD_TRAITS_TRAITS_H
#define ORD_TRAITS_TRAITS_H

#include "ir/term.h"
#include "report/codes.h"

#include <ordeal/define.h>

/* An op's name in quotes, or "none" for NULL. */
const char *ord_check_quote(ord_check *check, const ord_op *op);
/* Room that lasts until verification ends. */
int64_t *ord_check_ints(ord_check *check, size_t count);

/* ---- compare.c: tests that report the wanted and the actual. Each returns whether it held. ----
 */

typedef struct ord_rule {
    ord_check *check;
    const ord_op *at;
    const char *code;
    const char *subject;
    const char *source; /* What asks for the wanted value. */
} ord_rule;

bool ord_expect_count(ord_rule rule, size_t wanted, size_t actual);
bool ord_expect_type(ord_rule rule, const ord_term *wanted, const ord_term *actual);
/* A list is reported once, at its first difference. */
bool ord_expect_types(ord_rule rule, ord_terms wanted, ord_values actual);
bool ord_expect_like(ord_rule rule, ord_values wanted, ord_values actual);
bool ord_expect_all(ord_rule rule, const ord_constraint *wanted, ord_values actual);

static inline ord_values ord_values_slice(ord_values values, size_t start, size_t count)
{
    return (ord_values){count ? values.items + start : NULL, count};
}

/* The arguments of the first block of a region that must have one. */
ord_values ord_entry_arguments(const ord_op *op, size_t region);

/* ---- shapes.c ---- */

bool ord_sizes_agree(int64_t a, int64_t b); /* Equal, or one is dynamic. */
/* Both scalar, or shaped with dimensions that could be the same at run time. */
bool ord_shapes_agree(const ord_term *a, const ord_term *b);
/* The same type but for the element: kind, dimensions and encoding. */
bool ord_same_container(const ord_term *a, const ord_term *b);

/* ---- strides.c ---- */

/* Arithmetic on sizes, strides and offsets that may be dynamic. As in MLIR, it wraps around. */
int64_t ord_size_times(int64_t a, int64_t b);
int64_t ord_size_plus(int64_t a, int64_t b);

ord_truth ord_memref_is_identity(const ord_term *memref);
/* The offset, then one stride a dimension; `strides` has room for rank + 1, or is NULL. */
ord_truth ord_memref_strides(const ord_term *memref, int64_t *strides);

/* ---- flow.c ---- */

/* The values that a branch passes to each successor, asked for in order. `cursor` starts at 0,
 * and is the function's to keep its place in. */
typedef struct ord_branch_flow {
    ord_values (*operands)(const ord_op *op, size_t successor, size_t *cursor);
} ord_branch_flow;

ord_check_fn ord_verify_branch;
#define ORD_TRAIT_BRANCH(function)                                                                 \
    (&(const ord_trait){.name = "branch",                                                          \
                        .checks = {{ORD_BEFORE_NESTED, ord_verify_branch}},                        \
                        .dependent_traits = ORD_NO_TRAITS,                                         \
                        .data = &(const ord_branch_flow){function}})

/* Where the values that leave a region go. The op's own verifier must have tied the destination to
 * the block arguments and results that stand for the same values. */
typedef struct ord_region_exit {
    const char *terminator; /* Other terminators stay within the region. */
    const char *operands;   /* Its field that is passed on. */
    const char *into;       /* A field of the op. */
} ord_region_exit;

/* One exit a region, ended by a NULL terminator; the last serves the other regions. It depends on
 * "terminated-by" by coming after it. */
ord_check_fn ord_verify_region_branch;
#define ORD_TRAIT_REGION_BRANCH(...)                                                               \
    (&(const ord_trait){.name = "region-branch",                                                   \
                        .checks = {{ORD_AFTER_NESTED, ord_verify_region_branch}},                  \
                        .data = (const ord_region_exit[]){__VA_ARGS__, {.terminator = NULL}}})

/* ---- placement.c, and the verifier's scopes.c ---- */

extern const ord_trait ord_trait_in_allocation_scope;

/* The name that a list of ORD_TRAIT_TERMINATED_BY gives for a region. */
const char *ord_name_for_region(const char *const *names, size_t region);
bool ord_name_is_listed(const char *const *names, const char *name);

#endif

/* The verifier's checks of the spec dialect. docs/reference/specialisation.md numbers the
 * invariants. */
#ifndef ORD_SPEC_CHECKS_H
#define ORD_SPEC_CHECKS_H

#include "spec/spec.h"
#include "verify/verifier.h"

typedef void ord_use_fn(ord_check *check, const ord_op *user, const ord_op *target);

/* ---- verify_claims.c ---- */

ord_check_fn ord_spec_verify_value, ord_spec_verify_memory, ord_spec_verify_stream;
ord_use_fn ord_spec_verify_function, ord_spec_verify_global, ord_spec_verify_unmodified;

/* ---- verify_pairs.c ---- */

ord_use_fn ord_spec_verify_assume, ord_spec_verify_verify, ord_spec_verify_uncalled;
ord_check_fn ord_spec_verify_pair_check;

/* ---- verify_ops.c ---- */

ord_check_fn ord_spec_verify_body, ord_spec_verify_return, ord_spec_verify_resume,
    ord_spec_verify_polarity;

/* ---- verify_edges.c and verify_values.c: whole-graph checks of a spec.body ---- */

typedef enum ord_side { ORD_NEITHER_SIDE, ORD_SPECIALISED, ORD_IN_COPY } ord_side;

typedef struct ord_body_block {
    ord_side side;
    const ord_op *guard; /* The check whose success block it is. */
} ord_body_block;

/* What the checks of one body hand on to those that depend on them. */
typedef struct ord_body {
    ord_body_block *blocks; /* By id. */
    ord_map checks_by_id;
} ord_body;

/* Every other one depends on this, so they may take the body's blocks and spec ops to be sound. */
ord_check_fn ord_spec_verify_partition;
ord_check_fn ord_spec_verify_failures, ord_spec_verify_sides, ord_spec_verify_points,
    ord_spec_verify_guards;
ord_check_fn ord_spec_verify_subjects, ord_spec_verify_copy, ord_spec_verify_assumed,
    ord_spec_verify_flags;

static inline ord_side ord_side_of(const ord_check *check, const ord_block *block)
{
    return check->verifier->body->blocks[block->id].side;
}

static inline const char *ord_show_source(ord_check *check, const ord_value *value)
{
    return value->op ? ord_check_say(check, "the result of %s", ord_check_quote(check, value->op))
                     : "a block's argument";
}

static inline bool ord_resumes(const ord_block *block)
{
    return ord_op_is(block->first, ORD_SPEC_RESUME);
}

/* Of an integer attribute of an op whose structure has passed. */
static inline int64_t ord_number_of(const ord_op *op, const char *attribute)
{
    return ord_attr_int(ord_op_peek_attr(op, attribute));
}

/* The key of such a number, in a map that copies its keys. */
#define ORD_NUMBER_KEY(number) ((ord_span){(const char *)&(int64_t){number}, sizeof(int64_t)})

#endif

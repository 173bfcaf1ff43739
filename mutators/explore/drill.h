/* A drill cuts each kind of op out of the valid modules that it is offered, and mutates the slices.
 * A run on one is several times shorter, and a rare op gets as many turns as a common one. */
#ifndef ORD_MUTATORS_EXPLORE_DRILL_H
#define ORD_MUTATORS_EXPLORE_DRILL_H

#include "core/mutate.h"

typedef struct ord_drill ord_drill;

/* False if the verifier does not come back from this text; and it may be, if it refuses it. */
typedef bool ord_guard(const ord_context *context, ord_span text);

/* NULL without memory. A slice is given out as an input before the drill verifies it, so a process
 * that runs its own inputs needs no guard. */
ord_drill *ord_drill_create(const ord_context *context, ord_subject subject, ord_guard *guard);
void ord_drill_destroy(ord_drill *drill);

/* The module must be valid. It is copied, if it has an op in a new form. */
void ord_drill_offer(ord_drill *drill, ord_span text);

/* Tells it of an input that was made otherwise. For each byte of those it is due two. */
void ord_drill_earn(ord_drill *drill, size_t bytes);

/* ORD_MUTANT_NO_SITE if it is not due, or has nothing. */
ord_mutant_status ord_drill_next(ord_drill *drill, ord_random random, ord_buffer *out);

#endif

/* Whether the claim of a condition or a check holds. None of this traps, as a check never does. */
#ifndef ORD_RUN_CLAIMS_H
#define ORD_RUN_CLAIMS_H

#include "run/views.h"
#include "spec/spec.h"

typedef struct ord_wanted {
    const ord_op *symbol; /* Its `function` or its `global`. */
    ord_contents contents;
} ord_wanted;

/* Keeps it as the op's memo. */
const ord_wanted *ord_wanted_by(ord_machine *m, const ord_op *op);

/* True if the claim holds. Otherwise it says why not. */
typedef bool ord_claim_test(ord_machine *m, const ord_op *op, ord_miss *miss);
ord_claim_test ord_value_is_as_claimed, ord_memory_is_as_claimed, ord_global_is_as_claimed;
ord_claim_test ord_stream_is_as_claimed;

#endif

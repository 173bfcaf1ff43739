/* The evaluators that a context starts with, and finding an op's. */
#ifndef ORD_RUN_EVALUATORS_H
#define ORD_RUN_EVALUATORS_H

#include <ordeal/run.h>

typedef struct ord_evaluator_row {
    const char *op; /* NULL ends a table. */
    ord_evaluator evaluator;
} ord_evaluator_row;

extern const ord_evaluator_row ord_flow_evaluators[], ord_scf_evaluators[], ord_arith_evaluators[];
extern const ord_evaluator_row ord_integer_evaluators[], ord_float_evaluators[];
extern const ord_evaluator_row ord_memref_evaluators[], ord_view_evaluators[], ord_buf_evaluators[];
extern const ord_evaluator_row ord_spec_evaluators[], ord_condition_evaluators[];
extern const ord_evaluator_row ord_world_evaluators[];

/* Once the built-in dialects are loaded. False without memory. */
bool ord_attach_builtin_evaluators(ord_context *context);
const ord_evaluator *ord_op_evaluator(const ord_op *op); /* NULL if it has none. */

/* What an op of arith gives for the bits of these scalars. ORD_INVALID for any other op, and where
 * it would trap, give poison, or give what MLIR leaves open. */
ord_status ord_fold(const ord_op *op, const uint64_t operands[2], uint64_t results[2]);

#endif

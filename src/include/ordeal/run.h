/* Running a function of a verified module, and giving ops their meaning. */
#ifndef ORDEAL_RUN_H
#define ORDEAL_RUN_H

#include <ordeal/verify.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One integer, zero-extended, or the bits of one float. Those of poison mean nothing. */
typedef struct ord_cell {
    uint64_t bits;
    bool is_poison;
} ord_cell;

/* A scalar is one cell. A vector or a tensor has one for each element, in row-major order. */
typedef struct ord_cells {
    ord_cell *items;
    size_t count;
} ord_cells;

/* ---- Running ---- */

#define ORD_DEFAULT_FUEL UINT64_C(100000000)
#define ORD_DEFAULT_MEMORY (UINT64_C(256) << 20)

typedef struct ord_invocation {
    const char *entry; /* A function at the top of the module. */
    /* Those of a memref, a buffer or a pointer are its whole storage, and are written back. Their
     * count sets a dynamic extent, of which there may be one. */
    const ord_cells *arguments;
    size_t num_arguments;
    const ord_cells *results; /* Room for each result; for a memref, for its elements. */
    size_t num_results;
    uint64_t fuel, memory; /* About one unit an op, and bytes. 0 takes the default. */
} ord_invocation;

/* The module must have passed ord_module_verify(). ORD_INVALID means a trap or a wrong call, and
 * ORD_PAST_LIMIT no more fuel or memory, or something unsupported; the report says which. */
ord_status ord_module_run(const ord_module *module, ord_invocation call, ord_report *report);

/* ---- Evaluators ---- */

/* The interpreter during one call of an evaluator. A call on it that stops the run does not
 * return, so an evaluator must hold nothing that needs freeing. */
typedef struct ord_machine ord_machine;

typedef void ord_evaluate_fn(ord_machine *machine, const ord_op *op, const void *data);
typedef void ord_reenter_fn(ord_machine *machine, const ord_op *op, const ord_region *ended,
                            ord_values yielded, const void *data);

typedef struct ord_evaluator {
    /* Sets the op's results. It runs only if the machine can hold every operand and result. */
    ord_evaluate_fn *evaluate;
    /* Optional. A region that the op entered has ended; it may enter one again. */
    ord_reenter_fn *resume;
    const void *data;
} ord_evaluator;

/* The op must be defined. The evaluator is copied, and replaces any other. */
ord_status ord_context_attach_evaluator(ord_context *context, const char *op,
                                        const ord_evaluator *evaluator, ord_report *report);

/* A value of the running function, to read or to set. */
ord_cells ord_machine_cells(ord_machine *machine, const ord_value *value);
/* Copies all at once, so the lists may share values. Their types must agree. */
void ord_machine_assign(ord_machine *machine, ord_values to, ord_values from);

/* Each says where control goes once the evaluator returns; otherwise it goes to the next op. */
void ord_machine_enter(ord_machine *machine, const ord_region *region); /* Set its arguments. */
void ord_machine_jump(ord_machine *machine, const ord_block *block, ord_values arguments);
void ord_machine_leave(ord_machine *machine, ord_values yielded);

/* For work beyond the size of the op's operands and results, which is paid for already. */
void ord_machine_spend(ord_machine *machine, uint64_t fuel);
/* Undefined behaviour: stops the run with "'OP' SUBJECT: wanted WANTED, got ACTUAL". */
#ifdef __GNUC__
__attribute__((noreturn))
#endif
void ord_machine_trap(ord_machine *machine, const char *subject, const char *wanted,
                      const char *actual);

#ifdef __cplusplus
}
#endif

#endif

/* The parts of the MLIR worker. */
#ifndef ORD_HARNESS_WORKER_WORKER_H
#define ORD_HARNESS_WORKER_WORKER_H

#include "worker/protocol.h"

/* ---- mlir.c ---- */

/* Loads every dialect. This is the slow part, and is done once. */
void ord_mlir_open(ord_worker_area *shared);
void ord_mlir_serve(ord_worker_item *item);

/* ---- guard.c ---- */

/* Before the first fork. */
void ord_guard_open(ord_worker_area *shared);
/* In a child: from now on a fault or an overrun records the stack, and ends the process. */
void ord_guard_arm(void);
void ord_guard_start_clock(void);
_Noreturn void ord_guard_give_up(ord_overrun overrun);
size_t ord_guard_peak_megabytes(void);
/* In the parent, which has the same addresses: writes the recorded stack as LLVM would. */
void ord_guard_print_stack(void);

#endif

/* The stack in a crash log: LLVM's, with or without symbols, or a sanitizer's. */
#ifndef ORD_HARNESS_TRIAGE_STACK_H
#define ORD_HARNESS_TRIAGE_STACK_H

#include "support/buffer.h"

typedef struct ord_frame {
    /* Qualified, with no return type, parameters or template arguments. With no symbol it is the
     * module and the address within its page, which is the same wherever the module is loaded. */
    const char *name;
    bool has_symbol;
    const char *module; /* Empty if the log does not say. */
    const char *line;   /* As "Ops.cpp:12:3"; likewise. */
} ord_frame;

typedef struct ord_stack {
    ORD_VEC(ord_frame) frames; /* From the innermost, less the plumbing. */
    size_t depth;              /* With it. */
} ord_stack;

/* The log's first stack. The plumbing is what unlike faults share: signal handlers, abort and
 * assert, the C and C++ libraries, the sanitizers, and LLVM's casts and containers. */
ord_stack ord_read_stack(ord_arena *arena, ord_span log);
/* As in a frame, from a prototype or a mangled name. */
const char *ord_function_name(ord_arena *arena, ord_span spelling);

#endif

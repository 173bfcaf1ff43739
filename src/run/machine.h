/* The interpreter, as the harness drives it: many runs on one verified module, which must not
 * change while its machine lasts. */
#ifndef ORD_RUN_MACHINE_H
#define ORD_RUN_MACHINE_H

#include "ir/ir.h"
#include "run/numbers.h"

/* ---- How values are held ---- */

typedef enum ord_form_kind {
    ORD_FORM_NONE, /* The machine cannot hold it. */
    ORD_FORM_NUMBERS,
    ORD_FORM_FUNCTION,
    ORD_FORM_MEMREF, /* From here on, the first cell names a storage. */
    ORD_FORM_BUFFER,
    ORD_FORM_POINTER
} ord_form_kind;

enum { ORD_MAX_RUN_RANK = 16 };

typedef struct ord_form {
    const ord_term *type;
    ord_form_kind kind;
    size_t num_cells;
    ord_numeric numeric;
    size_t lanes;   /* The numbers in the value, or in one element of its storage. */
    ord_ints shape; /* Of a memref or a buffer, with ORD_DYNAMIC for what only a run knows. */
    size_t num_dynamic;
    const int64_t *layout; /* Its offset, then its strides; NULL if row-major from 0. */
} ord_form;

static inline bool ord_form_is_memory(const ord_form *form)
{
    return form->kind >= ORD_FORM_MEMREF;
}

/* Can an argument of the entry have it? */
static inline bool ord_form_can_be_given(const ord_form *form)
{
    return form->kind == ORD_FORM_NUMBERS ||
           (ord_form_is_memory(form) && form->type->kind != ORD_TYPE_UNRANKED_MEMREF);
}

static inline size_t ord_form_element_bytes(const ord_form *form)
{
    return form->lanes * ord_numeric_bytes(form->numeric);
}

/* Allocates in the arena. */
ord_form ord_form_of(const ord_term *type, ord_arena *arena);

/* No storage is this large, so sizes saturate here. */
#define ORD_HUGE_BYTES (UINT64_C(1) << 48)
/* The storage that a memref or a buffer with these dynamic extents needs. */
uint64_t ord_form_bytes(const ord_form *form, const int64_t *extents);
/* Finds the extent, if the form has one dynamic extent, at which it needs just that storage. */
bool ord_form_fit(const ord_form *form, uint64_t bytes, int64_t *extent);

/* ---- Memory ---- */

typedef enum ord_byte_state { ORD_UNWRITTEN, ORD_WRITTEN, ORD_POISONED } ord_byte_state;

typedef struct ord_bytes {
    uint8_t *values, *states; /* An ord_byte_state for each value. */
    size_t size;
} ord_bytes;

ord_bytes ord_bytes_create(ord_arena *arena, size_t size); /* Unwritten. */
ord_bytes ord_bytes_of(ord_arena *arena, ord_numeric numeric, ord_cells numbers);
/* Little-endian, at a byte offset that the caller has checked. Unwritten bytes read as poison. */
ord_cell ord_bytes_get(ord_bytes bytes, size_t at, ord_numeric numeric);
void ord_bytes_set(ord_bytes bytes, size_t at, ord_numeric numeric, ord_cell cell);

typedef struct ord_store {
    ord_bytes bytes;
    /* The result of the op that allocated it, or the entry's argument; NULL for a global. */
    const ord_value *origin;
    uint64_t handle; /* No other storage of the run has it. */
    bool can_be_freed, is_constant;
    bool is_wide; /* Under late rounding: it keeps an f32 for each bf16. */
    struct ord_store *next_to_end;
} ord_store;

/* ---- Runs ---- */

/* Called when an op has its results, or for a terminator just before control moves. */
typedef void ord_after_op_fn(void *user, ord_machine *machine, const ord_op *op);

typedef struct ord_machine_options {
    uint64_t fuel, memory;
    bool rounds_late; /* bf16 is computed as f32; docs/running.md has the rules. */
    /* What MLIR leaves to the compiler counts as poison or as undefined, where otherwise the
     * machine would choose: the bits of a NaN, results under fastmath flags, and the like. */
    bool makes_no_choice;
    ord_after_op_fn *after_op;
    void *user;
} ord_machine_options;

typedef struct ord_datum {
    ord_cells numbers;
    ord_bytes bytes;                   /* Of memory, which the run copies. */
    int64_t extents[ORD_MAX_RUN_RANK]; /* Its dynamic ones, in order. */
} ord_datum;

typedef enum ord_halt {
    ORD_RETURNED,
    ORD_TRAPPED, /* Undefined behaviour, or a failed assertion. */
    ORD_OUT_OF_FUEL,
    ORD_OUT_OF_MEMORY, /* Past the cap, or the host has no more. */
    ORD_UNSUPPORTED
} ord_halt;

/* A result, in terms that do not depend on the run. */
typedef struct ord_returned {
    const ord_form *form;
    ord_cells numbers; /* Of a memref, its elements in row-major order. */
    /* What else tells it from another: a memref's shape, a function's name, or the argument that a
     * buffer or a pointer refers to. NULL if it is poison or its storage has ended. */
    const char *identity;
} ord_returned;

typedef struct ord_execution {
    ord_halt halt;
    uint64_t fuel_used, ops_executed;
    const ord_returned *results; /* If it returned. */
    size_t num_results;
    const ord_op *op;    /* Otherwise: where it stopped, */
    const char *message; /* and why. */
} ord_execution;

ord_machine *ord_machine_create(const ord_module *module); /* NULL without memory. */
void ord_machine_destroy(ord_machine *machine);

/* The func.func or memref.global of this name at the top of the module, or NULL. */
const ord_op *ord_find_top_symbol(const ord_module *module, const char *op_name, ord_span name);
bool ord_function_has_body(const ord_op *op); /* False for any other op. */
const ord_term *ord_function_type(const ord_op *function);

/* Takes one argument for each parameter. What this and the next two give lasts until the next
 * run. */
ord_execution ord_machine_run(ord_machine *machine, const ord_op *function,
                              const ord_datum *arguments, const ord_machine_options *options);
/* What the run left in a memory argument; NULL if it freed that. */
const ord_store *ord_machine_argument(const ord_machine *machine, size_t index);
/* What it left in a memref.global, used or not; NULL if that cannot be held. */
const ord_store *ord_machine_global(ord_machine *machine, const ord_op *global);
/* Adds why it stopped, if it did, and returns what ord_module_run() does. */
ord_status ord_machine_report(const ord_machine *machine, ord_report *report);

/* For the hook: the storage under a memref, a buffer or a pointer of the running function. NULL for
 * any other value, for poison, and once the storage has ended. */
const ord_store *ord_machine_store_of(ord_machine *machine, const ord_value *value);

#endif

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
    return form->kind && form->type->kind != ORD_TYPE_UNRANKED_MEMREF;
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
ord_bytes ord_bytes_copy(ord_arena *arena, ord_bytes bytes);
ord_bytes ord_bytes_of(ord_arena *arena, ord_numeric numeric, ord_cells numbers);
/* Little-endian, at a byte offset that the caller has checked. Unwritten bytes read as poison. */
ord_cell ord_bytes_get(ord_bytes bytes, size_t at, ord_numeric numeric);
void ord_bytes_set(ord_bytes bytes, size_t at, ord_numeric numeric, ord_cell cell);
/* Would setting it change nothing? */
bool ord_bytes_hold(ord_bytes bytes, size_t at, ord_numeric numeric, ord_cell cell);

typedef struct ord_store {
    ord_bytes bytes;
    /* The result of the op that allocated it, or the entry's argument; NULL for a global. */
    const ord_value *origin;
    const ord_op *global;
    uint64_t handle; /* No other storage of the run has it. */
    uint64_t serial; /* Counts from 1. */
    bool can_be_freed, is_constant;
    bool is_wide; /* Under late rounding: it keeps an f32 for each bf16. */
    struct ord_store *next_to_end;
} ord_store;

/* ---- What lies outside a program ---- */

#define ORD_I8 ((ord_numeric){8, 0})
#define ORD_I32 ((ord_numeric){32, 0})
#define ORD_END_OF_STREAM UINT32_MAX /* The bits that spec.read then gives. */

typedef struct ord_given_stream {
    int32_t descriptor;
    ord_span bytes;
} ord_given_stream;

/* What another thread writes. It is dropped if the target is constant, freed or too small. */
typedef struct ord_scripted_write {
    uint64_t yield;  /* Counts from 1; 0 is before the run. */
    ord_span global; /* Without text for an argument of the entry. */
    size_t argument, at;
    ord_numeric numeric;
    ord_cell cell;
} ord_scripted_write;

typedef struct ord_world {
    ORD_VEC(ord_given_stream) streams;
    ORD_VEC(ord_scripted_write) writes; /* In the order of their yields. */
} ord_world;

/* A spec.read or a spec.write. */
typedef struct ord_io {
    const ord_form *form;
    ord_cell cell;
    int32_t descriptor;
    bool is_read;
} ord_io;

/* ---- Conditions ---- */

typedef enum ord_condition_mode {
    ORD_IGNORES_CONDITIONS,
    ORD_TESTS_CONDITIONS, /* A run does the same, unless a pair breaks its contract. */
    ORD_ALWAYS_ASSUMES    /* Also calls `assume` where `verify` says no, and lets it write. */
} ord_condition_mode;

typedef struct ord_miss {
    const ord_op *op; /* NULL if every condition held. */
    const char *subject;
    bool is_numbered; /* As in "element 3". */
    uint64_t number;
    const ord_form *form; /* Of the two cells; NULL if the subject says it all. */
    ord_cell wanted, actual;
} ord_miss;

/* ---- Watching a run ---- */

/* A number at a byte offset: of a storage or, without one, of a stream, as spec.read gives it. */
typedef struct ord_cell_place {
    const ord_store *store;
    int32_t descriptor;
    size_t at;
    ord_numeric numeric;
} ord_cell_place;

typedef void ord_cell_place_fn(void *user, const ord_op *op, ord_cell_place place, ord_cell cell);
/* The domain is an array of symbols, or NULL for all shared memory. */
typedef void ord_yield_fn(void *user, ord_machine *machine, const ord_term *domain);
bool ord_domain_holds(const ord_term *domain, ord_span global); /* No text for an argument. */

/* ---- Runs ---- */

/* Called when an op has its results, or for a terminator just before control moves. */
typedef void ord_after_op_fn(void *user, ord_machine *machine, const ord_op *op);

typedef struct ord_machine_options {
    uint64_t fuel, memory;
    bool rounds_late; /* bf16 is computed as f32; docs/reference/running.md has the rules. */
    /* What MLIR leaves to the compiler counts as poison or as undefined, where otherwise the
     * machine would choose: the bits of a NaN, results under fastmath flags, and the like. */
    bool makes_no_choice;
    ord_after_op_fn *after_op;
    void *user;
    ord_world world;
    uint64_t failing_check; /* The check with this number, from 1, fails whatever it tests. */
    ord_condition_mode conditions;
    ord_after_op_fn *before_op;
    ord_yield_fn *before_yield;
    ord_cell_place_fn *on_read;
    ord_cell_place_fn *on_claim; /* What a tested condition wants there, or what `assume` stores. */
} ord_machine_options;

typedef struct ord_datum {
    ord_cells numbers;
    ord_span function;                 /* The name of one at the top of the module. */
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
    uint64_t checks, failures, yields;
    const ord_io *effects;
    size_t num_effects;
    ord_miss first_miss;
    uint64_t misses;
    uint64_t firm_misses;   /* Not those of streams or of poison, on which no check need fail. */
    uint64_t interferences; /* Writes at yields that changed memory. */
} ord_execution;

ord_machine *ord_machine_create(const ord_module *module); /* NULL without memory. */
void ord_machine_destroy(ord_machine *machine);

/* The func.func or memref.global of this name at the top of the module, or NULL. */
const ord_op *ord_find_top_symbol(const ord_module *module, const char *op_name, ord_span name);
bool ord_function_has_body(const ord_op *op); /* False for any other op. */
bool ord_is_mutable_global(const ord_op *op);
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
const ord_execution *ord_machine_so_far(const ord_machine *machine);
/* Each live storage in turn, and then NULL. The cursor starts at 0. */
const ord_store *ord_machine_next_store(const ord_machine *machine, size_t *cursor);

#endif

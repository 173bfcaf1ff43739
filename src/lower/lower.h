/* The passes on typed buffers, and what they share. docs/reference/buffers.md says what each does.
 */
#ifndef ORD_LOWER_LOWER_H
#define ORD_LOWER_LOWER_H

#include "buf/buf.h"
#include "passes/emit.h"
#include "passes/passes.h"

void ord_lower_cleanup(ord_pass_run *run);
void ord_lower_flatten(ord_pass_run *run);
void ord_lower_reuse(ord_pass_run *run);
void ord_lower_vector_locals(ord_pass_run *run);
void ord_lower_vector_all(ord_pass_run *run);
void ord_lower_allreduce(ord_pass_run *run);
void ord_lower_bf16_compute(ord_pass_run *run);
void ord_lower_bf16_storage(ord_pass_run *run);

/* Invariants 11 to 13. */
void ord_lower_audit(ord_pass_run *run);

/* A table for the values that were there before the pass, by id. */
#define ORD_BY_VALUE(run, type) ORD_NEW(&(run)->scratch, type, (run)->num_old_values)

/* ---- roots.c ---- */

/* Refuses the module unless every buffer and pointer, and every operand of a buf op, is defined
 * earlier in the text. Only a graph region or an odd order of blocks lets valid IR fail this. */
void ord_need_program_order(ord_pass_run *run);

/* From each view to the parameter, allocation or raw pointer that owns its storage. */
typedef struct ord_root_map {
    ord_value **roots; /* By id. */
    size_t count;
} ord_root_map;

/* Of a valid module. */
ord_root_map ord_root_map_build(ord_arena *arena, const ord_module *module);
/* Of a buffer, or of a pointer from `data`. NULL for any other value, such as a buffer that an
 * scf.if yields, and for one that is newer than the map. */
ord_value *ord_root_of(const ord_root_map *map, const ord_value *value);

typedef enum ord_use {
    ORD_USE_NONE,   /* The operand is no buffer and no pointer. */
    ORD_USE_ACCESS, /* A load, a store or an allreduce. */
    ORD_USE_DIM,
    ORD_USE_ALIAS,  /* The operand of `data` or `decl`. */
    ORD_USE_LENT,   /* To a call that cannot give it back. */
    ORD_USE_ESCAPES /* The storage may now have names that no root map knows. */
} ord_use;

ord_use ord_use_of(const ord_op *op, size_t operand);

/* ---- replace.c ---- */

static inline bool ord_defines_buffer(const ord_op *op)
{
    return ord_op_is(op, "buf.alloc") || ord_op_is(op, "buf.decl");
}

/* The operands of an `alloc` or a `decl` that are its dynamic extents. */
ord_operands ord_sizes_of(const ord_op *definition);
ord_value *ord_emit_data(ord_place place, ord_value *buffer);
ord_value *ord_emit_decl(ord_place place, ord_value *pointer, const ord_term *type,
                         ord_operands sizes);
/* A `decl` of the `data` of a buffer. */
ord_value *ord_emit_view(ord_place place, ord_value *buffer, const ord_term *type,
                         ord_operands sizes);

/* Notes for the audit that `old` must go, and sends its uses to `with`, which may be NULL. */
ord_replacement *ord_replace(ord_pass_run *run, const ord_value *old, ord_value *with);
/* Gives the op or the block a fresh value of that type in place of this one. */
ord_value *ord_renew(ord_pass_run *run, ord_value *old, const ord_term *type);

/* ---- linear.c: what flattening and the clean-up share ---- */

typedef struct ord_linearising {
    bool keeps_offset;
    bool views_plain_parameters; /* Even those that are flat already get a `decl`. */
    /* Called at each `data` before its operand is replaced; or NULL. */
    void (*at_data)(ord_pass_run *run, const void *user, ord_op *data);
    const void *user;
} ord_linearising;

void ord_linearise(ord_pass_run *run, ord_linearising how);

#endif

/* Edits and random material that mutators and the generator share. */
#ifndef ORD_MUTATORS_CORE_EDIT_H
#define ORD_MUTATORS_CORE_EDIT_H

#include "core/random.h"
#include "ir/walk.h"
#include "registry/registry.h"

typedef struct ord_editor {
    ord_module *module;
    ord_arena *scratch;
    ord_random *random;
} ord_editor;

#define ORD_CAST_NAME "builtin.unrealized_conversion_cast"
#define ORD_SEGMENTS_NAME "operandSegmentSizes"

/* ---- edit.c ---- */

/* An op with nothing in it, before `before` or else at the end of the block. */
ord_op *ord_add_op(ord_editor *e, ord_block *block, ord_op *before, const char *name);
/* A copy of the op, likewise. */
ord_op *ord_add_copy(ord_editor *e, ord_block *block, ord_op *before, const ord_op *op);
void ord_set_string(ord_op *op, const char *attribute, const char *text);
void ord_set_sizes(ord_op *op, const char *attribute, ord_ints sizes); /* An array<i32>. */

/* A value of any type out of nothing, from a builtin.unrealized_conversion_cast. */
ord_value *ord_conjure(ord_editor *e, ord_block *block, ord_op *before, const ord_term *type);
/* The same before the op, or before an op around it that may not mind a new neighbour. */
ord_value *ord_conjure_outside(ord_editor *e, ord_op *op, const ord_term *type);
/* Lets such a cast define the value instead, so its uses need not change. Returns a stand-in of
 * the same type, which has taken the value's old place and has no uses. */
ord_value *ord_orphan(ord_editor *e, ord_value *value);
/* Takes the op out, and orphans its results. */
void ord_delete_op(ord_editor *e, ord_op *op);
/* Moves the op, which may be detached, to that place. What it uses from outside itself comes from
 * one new cast before it, which is returned if there is need of it. */
ord_op *ord_lift_op(ord_editor *e, ord_op *op, ord_block *block, ord_op *before);
bool ord_is_used(const ord_op *within, const ord_value *value);

/* NULL if the region is empty. */
ord_block *ord_random_block(ord_editor *e, const ord_region *region);
/* May other ops stand next to this one? */
bool ord_allows_neighbours(const ord_op *op);
/* What an op may use: the values before it in its block, and so on out to an isolated op. */
ord_value_list ord_visible_values(ord_editor *e, const ord_op *op);

/* A string that the module does not hold yet. */
const ord_term *ord_fresh_name(ord_editor *e, const char *stem);
/* A private func.func with no body. */
ord_op *ord_add_declaration(ord_editor *e, ord_block *block, ord_op *before, const ord_term *name);

/* Puts `added` in place of `removed` items at the end of an operand field, and keeps the segment
 * sizes right. The op must fit its definition. */
void ord_resize_field(ord_editor *e, ord_op *op, const ord_field *field, size_t removed,
                      ord_value *added);

/* The op's operandSegmentSizes, if they add up to its operands; else none. */
ord_ints ord_operand_segments(const ord_op *op);
/* For an op with no definition: puts `added` beside that operand, or takes the operand out if it is
 * NULL, and keeps any segment sizes right. */
void ord_resize_segment(ord_editor *e, ord_op *op, size_t at, ord_value *added);

/* ---- pool.c ---- */

const ord_term *ord_int_type(ord_editor *e, size_t width);
const ord_term *ord_float_type(ord_editor *e, const char *name);
const ord_term *ord_shaped_type(ord_editor *e, ord_kind kind, ord_ints shape,
                                const ord_term *element);
/* Zero, or a splat of it; NULL if the type has no constants. */
const ord_term *ord_constant_of(ord_editor *e, const ord_term *type, int64_t value);

const ord_term *ord_random_scalar(ord_editor *e);
const ord_term *ord_random_type(ord_editor *e);
const ord_term *ord_random_builtin_type(ord_editor *e);
const ord_term *ord_random_builtin_attribute(ord_editor *e);
const ord_term *ord_random_other_type(ord_editor *e, const ord_term *type);
const ord_term *ord_random_attribute(ord_editor *e);
int64_t ord_random_boundary(ord_editor *e, int64_t near);

/* Draws until the constraint gives that answer; NULL if it never does. */
const ord_term *ord_draw(ord_editor *e, const ord_term *(*draw)(ord_editor *),
                         const ord_constraint *constraint, ord_truth answer);

#endif

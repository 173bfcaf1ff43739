/* Adding ops at a place, for passes and generators. */
#ifndef ORD_PASSES_EMIT_H
#define ORD_PASSES_EMIT_H

#include "ir/ir.h"

typedef struct ord_place {
    ord_block *block;
    ord_op *before;      /* NULL for the end of the block. */
    const ord_op *model; /* New ops take its position and location; or NULL. */
} ord_place;

typedef struct ord_operands {
    ord_value *const *items;
    size_t count;
} ord_operands;

#define ORD_USING(...)                                                                             \
    ((ord_operands){(ord_value *[]){__VA_ARGS__},                                                  \
                    sizeof((ord_value *[]){__VA_ARGS__}) / sizeof(ord_value *)})
#define ORD_NOTHING ((ord_operands){0})

static inline ord_module *ord_place_module(ord_place place)
{
    return place.block->region->module;
}

static inline ord_operands ord_operands_from(const ord_op *op, size_t first)
{
    return first < op->num_operands ? (ord_operands){op->operands + first, op->num_operands - first}
                                    : ORD_NOTHING;
}

ord_place ord_place_before(ord_op *op);
ord_place ord_place_at_top(ord_block *block, const ord_op *model);
/* Before the user, or before an op around it that allows no other children. */
ord_place ord_place_for_use(ord_op *user, const ord_value *value);

/* C leaves the order of arguments open, so no argument of these may itself emit. */
ord_op *ord_emit(ord_place place, const char *name, ord_operands operands);
ord_value *ord_emit_value(ord_place place, const char *name, ord_operands operands,
                          const ord_term *type);
/* Its result has the type of its operands. */
ord_value *ord_emit_binary(ord_place place, const char *name, ord_value *left, ord_value *right);
/* The same, with a constant on the right. */
ord_value *ord_emit_binary_with(ord_place place, const char *name, ord_value *left, int64_t right);
/* Of an integer type, or a splat of one. */
ord_value *ord_emit_integer(ord_place place, const ord_term *type, int64_t value);
ord_value *ord_emit_index(ord_place place, int64_t value);

/* As arith.cmpi numbers them. The last is unsigned. */
typedef enum ord_relation { ORD_IS_EQUAL, ORD_IS_LESS = 2, ORD_IS_BELOW = 6 } ord_relation;
ord_value *ord_emit_relation(ord_place place, ord_relation how, ord_value *left, ord_value *right);
/* The same, with a constant on the right. */
ord_value *ord_emit_comparison(ord_place place, ord_relation how, ord_value *left, int64_t right);

ord_op *ord_emit_jump(ord_place place, ord_block *target, ord_operands values);
/* Gives the op a region with one block, and returns the end of that. */
ord_place ord_emit_region(ord_op *op, ord_terms arguments);
/* An scf.if with no results and no else. Returns the place before its yield. */
ord_place ord_emit_if(ord_place place, ord_value *condition);

void ord_op_set_int(ord_op *op, const char *attribute, int64_t value); /* An i64. */

#endif

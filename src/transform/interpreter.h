/* The interpreter's state. */
#ifndef ORD_TRANSFORM_INTERPRETER_H
#define ORD_TRANSFORM_INTERPRETER_H

#include "build/builder.h"
#include "transform/script.h"

typedef struct ord_consumption {
    uint64_t time;
    const ord_op *consumer;
} ord_consumption;

typedef ORD_VEC(ord_consumption) ord_consumptions;

typedef struct ord_failure_reason {
    const ord_op *op, *cause; /* The cause may be NULL. */
    const char *subject, *wanted, *actual;
    const char *code; /* NULL for that of the kind of failure. */
} ord_failure_reason;

struct ord_transform {
    ord_arena arena, scratch; /* The scratch is emptied as each op starts. */
    ord_script script;
    ord_module *copy; /* Of the script, which its own ops can then never edit. */
    ord_builder rewriter;
    ord_effect_digest digest;
    ord_handle *handles;    /* By the id of a script's value. */
    bool *is_running;       /* By the id of a sequence. */
    const ord_op **readers; /* By the id of a script's value: the last op to take it. */
    ord_consumptions consumed_ops, consumed_values; /* By ids of the payload. */
    uint64_t time, work, most_work;
    size_t depth;
    const ord_op *op; /* The one being applied. */
    ord_failure_reason reason;
    bool is_misused; /* It has broken a rule of the interface, whatever it returns. */
};

/* ---- handles.c ---- */

void ord_transform_bind(ord_transform *t, const ord_value *value, ord_handle contents);
void ord_transform_set(ord_transform *t, const ord_value *result, ord_handle contents);
/* Whether the set has not had it before. */
bool ord_is_first(ord_map *seen, ord_handle_kind kind, const void *item);

/* An op itself, or the op whose result or block argument a value is. */
static inline const ord_op *ord_holder_of(ord_handle_kind kind, const void *item)
{
    const ord_value *value = item;
    return kind == ORD_OF_OPS ? item : value->op ? value->op : value->block->region->op;
}

/* ---- consumption.c: each gives false, with the reason set, on a fault ---- */

/* Does each operand stand for something, and for nothing that has been consumed? */
bool ord_operands_are_valid(ord_transform *t, const ord_op *op);
/* Invalidates every handle to what the op consumes, by the digest of its effects. */
bool ord_consume_operands(ord_transform *t, const ord_op *op);

#endif

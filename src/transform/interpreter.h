/* The interpreter's state. */
#ifndef ORD_TRANSFORM_INTERPRETER_H
#define ORD_TRANSFORM_INTERPRETER_H

#include "build/builder.h"
#include "transform/script.h"

typedef enum ord_handle_kind { ORD_UNSET, ORD_OF_OPS, ORD_OF_VALUES, ORD_OF_TERMS } ord_handle_kind;

typedef struct ord_handle {
    ord_handle_kind kind;
    const void *const *items;
    size_t count;
    uint64_t born; /* What was consumed until then does not touch it. */
} ord_handle;

typedef struct ord_consumption {
    uint64_t time;
    const ord_op *consumer;
} ord_consumption;

typedef struct ord_failure_reason {
    const ord_op *op, *cause; /* The cause may be NULL. */
    const char *subject, *wanted, *actual;
} ord_failure_reason;

struct ord_transform {
    ord_arena arena;
    ord_script script;
    ord_module *copy; /* Of the script, which its own ops can then never edit. */
    ord_builder rewriter;
    ord_effect_digest digest;
    ord_handle *handles;               /* By the id of a script's value. */
    bool *is_running;                  /* By the id of a sequence. */
    ORD_VEC(ord_consumption) consumed; /* By the id of a payload op. */
    uint64_t time, work;
    size_t depth;
    const ord_op *op; /* The one being applied. */
    ord_failure_reason reason;
    bool is_misused; /* It has broken a rule of the interface, whatever it returns. */
};

/* ---- handles.c ---- */

/* Ends the script once it has done too much. */
void ord_transform_spend(ord_transform *t, size_t work);
void ord_transform_bind(ord_transform *t, const ord_value *value, ord_handle contents);
void ord_transform_set(ord_transform *t, const ord_value *result, ord_handle contents);
/* False, with the reason set, if an operand stands for something that has been consumed. */
bool ord_operands_are_valid(ord_transform *t, const ord_op *op);
/* Invalidates every handle to what the operand stands for. False if it lists something twice. */
bool ord_consume_operand(ord_transform *t, const ord_op *op, size_t index);

#endif

/* Interfaces that are attached to an op by name, and the interpreter of transform scripts.
 *
 * A model is copied when it is attached. Its `construct` is called then, and its `destruct` once
 * later: when another takes its place, when its op is reloaded, or when the context goes. Either
 * may be NULL. Every callback gets `user`, and none may load or attach. */
#ifndef ORDEAL_TRANSFORM_H
#define ORDEAL_TRANSFORM_H

#include <ordeal/build.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Memory effects ---- */

typedef enum ord_effect_kind {
    ORD_EFFECT_ALLOCATE = 1,
    ORD_EFFECT_FREE,
    ORD_EFFECT_READ,
    ORD_EFFECT_WRITE
} ord_effect_kind;

#define ORD_RESOURCE_HANDLES "transform.mapping"
#define ORD_RESOURCE_PAYLOAD "transform.payload_ir"

typedef struct ord_effect {
    ord_effect_kind kind;
    const char *resource;   /* NULL for ordinary memory. */
    const ord_value *value; /* An operand, a result or a block argument; or NULL. */
    const ord_term *symbol; /* Or NULL. */
} ord_effect;

typedef struct ord_effects ord_effects;

void ord_effects_add(ord_effects *effects, ord_effect effect);
void ord_effects_only_reads_handles(ord_effects *effects, ord_values handles);
void ord_effects_consumes_handles(ord_effects *effects, ord_values handles);
void ord_effects_produces_handles(ord_effects *effects, ord_values handles);
void ord_effects_only_reads_payload(ord_effects *effects);
void ord_effects_modifies_payload(ord_effects *effects);

typedef struct ord_effects_model {
    void (*construct)(void *user);
    void (*destruct)(void *user);
    /* The verifier calls it only once the op's own verifier has passed. */
    void (*get_effects)(const ord_op *op, ord_effects *effects, void *user);
    void *user;
} ord_effects_model;

/* The op must be defined. Ops that exist already get the interface too. */
ord_status ord_context_attach_effects(ord_context *context, const char *op,
                                      const ord_effects_model *model, ord_report *report);

/* Visits each effect of a valid op. False if it has no such interface, and so may do anything. */
typedef void ord_effect_fn(void *user, const ord_effect *effect);
bool ord_op_effects(const ord_op *op, ord_effect_fn *visit, void *user);

/* ---- Transform ops ---- */

typedef enum ord_applied {
    ORD_APPLIED,
    ORD_SILENCEABLE_FAILURE, /* A sequence may go on from it. */
    ORD_DEFINITE_FAILURE
} ord_applied;

/* The interpreter's state during one `apply`. If memory runs out, a call on it does not return. */
typedef struct ord_transform ord_transform;

typedef struct ord_ops {
    const ord_op *const *items;
    size_t count;
} ord_ops;

/* What an operand stands for in the payload. Empty if it stands for things of another kind. */
ord_ops ord_transform_ops(ord_transform *transform, const ord_value *handle);
ord_values ord_transform_values(ord_transform *transform, const ord_value *handle);
ord_terms ord_transform_parameters(ord_transform *transform, const ord_value *handle);

/* A successful `apply` sets each of its op's results once. The lists are copied. */
void ord_transform_set_ops(ord_transform *transform, const ord_value *result, ord_ops ops);
void ord_transform_set_values(ord_transform *transform, const ord_value *result, ord_values values);
void ord_transform_set_parameters(ord_transform *transform, const ord_value *result,
                                  ord_terms parameters);

/* Gives the reason for a failure, and returns `how`. The strings are copied. */
ord_applied ord_transform_fail(ord_transform *transform, ord_applied how, const char *subject,
                               const char *wanted, const char *actual);

typedef struct ord_transform_model {
    void (*construct)(void *user);
    void (*destruct)(void *user);
    /* The rewriter has no place at first. It refuses every edit unless the op declares that it
     * modifies the payload, and any refusal makes the outcome a definite failure. */
    ord_applied (*apply)(const ord_op *op, ord_builder *rewriter, ord_transform *transform,
                         void *user);
    /* May a handle that it consumes list an op twice? */
    bool (*allows_repeated_handles)(const ord_op *op, void *user);
    void *user;
} ord_transform_model;

/* As for effects, which a transform op needs too. */
ord_status ord_context_attach_transform(ord_context *context, const char *op,
                                        const ord_transform_model *model, ord_report *report);

/* For `allows_repeated_handles`. */
bool ord_repeats_are_refused(const ord_op *op, void *user);

typedef struct ord_script {
    const ord_module *module; /* It may be the payload. */
    /* A transform.named_sequence. If NULL: `__transform_main`, or else the first transform.sequence
     * that is in no other. */
    const char *entry;
    ord_write_fn *write; /* For transform.print; may be NULL. */
    void *user;
    uint64_t most_work; /* In the units of docs/reference/transform.md; 0 for the default. */
} ord_script;

/* Verifies the script and applies it to a valid payload. On ORD_INVALID the report says why, at
 * positions in the script, and the payload keeps the edits that were made. So it is on
 * ORD_PAST_LIMIT, when the script nests too deep or does too much work. */
ord_status ord_script_apply(ord_script script, ord_module *payload, ord_report *report);

#ifdef __cplusplus
}
#endif

#endif

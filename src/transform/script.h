/* What the rules of transform scripts, their interpreter and the transform dialect share. */
#ifndef ORD_TRANSFORM_SCRIPT_H
#define ORD_TRANSFORM_SCRIPT_H

#include "registry/registry.h"

#define ORD_SEQUENCE "transform.sequence"
#define ORD_NAMED_SEQUENCE "transform.named_sequence"
#define ORD_YIELD "transform.yield"

/* ---- effects.c ---- */

struct ord_effects {
    ord_effect_fn *visit;
    void *user;
    ord_map *symbols; /* For ord_find_symbol(), or NULL. */
};

enum {
    ORD_HANDLE_HAS_EFFECT = 1 << 0,
    ORD_HANDLE_IS_CONSUMED = 1 << 1,
    ORD_HANDLE_IS_PRODUCED = 1 << 2,
    ORD_HANDLE_IS_ALLOCATED = 1 << 3 /* On any resource. */
};

/* What an op's effects come to. It serves one op after another. */
typedef struct ord_effect_digest {
    ord_map symbols;
    const ord_op *op;
    uint8_t *of_value; /* By id; valid for the op's operands and results. */
    bool writes_payload;
} ord_effect_digest;

ord_effect_digest ord_digest_start(ord_arena *arena, const ord_module *module);
/* False if the op has no such interface. */
bool ord_digest_effects(ord_effect_digest *digest, const ord_op *op);

/* ---- handle_types.c ---- */

typedef enum ord_handle_kind { ORD_UNSET, ORD_OF_OPS, ORD_OF_VALUES, ORD_OF_TERMS } ord_handle_kind;

typedef struct ord_handle {
    ord_handle_kind kind;
    const void *const *items;
    size_t count;
    uint64_t born; /* What was consumed until then does not touch it. */
} ord_handle;

extern const ord_constraint ord_is_handle, ord_is_op_handle, ord_is_value_handle;
extern const ord_constraint ord_is_parameter_handle;

/* Describes the first item that a handle of this type cannot stand for; NULL if there is none. */
const char *ord_handle_misfit(ord_arena *arena, const ord_term *type, ord_handle contents);

/* ---- symbols.c ---- */

/* The op that a reference names from there, if that is certain. It looks and assumes nothing.
 * `index` is a map that copies its keys, or NULL for a search that takes longer. */
const ord_op *ord_find_symbol(ord_map *index, const ord_op *from, const ord_term *reference);

/* Whether that argument of a named sequence has the attribute. It looks and assumes nothing. */
bool ord_argument_is_marked(const ord_op *sequence, size_t index, const char *mark);
#define ORD_CONSUMED_MARK "transform.consumed"
#define ORD_READ_ONLY_MARK "transform.readonly"

/* ---- rules.c ---- */

/* Every op with the transform interface has it. */
extern const ord_trait ord_trait_transform;
/* Of a sequence: what it holds are transform ops, and no handle is used once it is consumed. */
extern const ord_trait ord_trait_script;

/* ---- interpreter.c ---- */

/* Runs the body of a sequence on these handles, and sets the results of the op that is being
 * applied to what it yields. */
ord_applied ord_transform_run_body(ord_transform *t, const ord_op *sequence, ord_values arguments,
                                   bool suppresses);
/* Sets a result to all that the handles stand for, in their order. */
void ord_transform_set_merged(ord_transform *t, const ord_value *result, ord_values handles,
                              bool deduplicates);
/* Ends the script once it has done too much. A unit is about a byte kept, or an op looked at. */
void ord_transform_spend(ord_transform *t, size_t work);
enum { ORD_WORK_OF_ENTRY = 8, ORD_WORK_OF_OP = 64 };
/* Memory that lasts until the next op is applied. */
ord_arena *ord_transform_arena(ord_transform *t);
const char *ord_transform_quote(ord_transform *t, const ord_op *op);
const ord_op *ord_transform_symbol(ord_transform *t, const ord_term *reference);
const ord_op *ord_transform_payload(const ord_transform *t);
void ord_transform_write(ord_transform *t, ord_span text);

/* ---- stock_ops.c and promote.c: the models of the transform dialect ---- */

extern const ord_effects_model ord_reads_effects, ord_modifies_effects, ord_consumes_effects;
extern const ord_effects_model ord_include_effects;
extern const ord_transform_model ord_apply_sequence, ord_apply_include, ord_apply_match;
extern const ord_transform_model ord_apply_name_test, ord_apply_get_parent, ord_apply_get_result;
extern const ord_transform_model ord_apply_get_definer, ord_apply_merge, ord_apply_constant;
extern const ord_transform_model ord_apply_annotate, ord_apply_print, ord_apply_promote;

#endif

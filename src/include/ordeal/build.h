/* Building ops from their definitions, and editing a module.
 *
 * A call that is refused changes nothing, returns NULL or false, and reports the field and the fix.
 * The builder checks the shape of a call; whether the IR is valid is the verifier's to say. Types
 * and attributes may come from any module, and everything else must be of the builder's own. */
#ifndef ORDEAL_BUILD_H
#define ORDEAL_BUILD_H

#include <ordeal/define.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ord_builder ord_builder;

/* A builtin.module with nothing in it; NULL without memory. */
ord_module *ord_module_create_empty(const ord_context *context);

/* It starts at the end of the module's body. The module and the report must outlive its use. NULL
 * without memory. Every call on a NULL builder fails, and its status is ORD_NO_MEMORY. */
ord_builder *ord_builder_create(ord_module *module, ord_report *report);
void ord_builder_destroy(ord_builder *builder);
/* ORD_OK, or how its first failed call ended. */
ord_status ord_builder_status(const ord_builder *builder);

/* Where new and moved ops go, and the position that diagnostics give for new ones. */
bool ord_builder_before(ord_builder *builder, const ord_op *op);
bool ord_builder_at_end(ord_builder *builder, const ord_block *block);
void ord_builder_locate(ord_builder *builder, ord_position at);

/* A type or an attribute, from generic syntax. */
const ord_term *ord_build_term(ord_builder *builder, const char *text);

/* ---- Ops ---- */

typedef enum ord_argument_kind {
    ORD_GIVES_NONE = 1, /* For an optional field. */
    ORD_GIVES_VALUE,    /* For an operand. */
    ORD_GIVES_VALUES,
    ORD_GIVES_TERM, /* For an attribute, or the type of a result. */
    ORD_GIVES_TERMS,
    ORD_GIVES_BLOCK, /* For a successor. */
    ORD_GIVES_BLOCKS
} ord_argument_kind;

typedef struct ord_argument {
    ord_argument_kind kind;
    const char *name; /* NULL to give it by position. */
    const ord_value *value;
    ord_values values;
    const ord_term *term;
    ord_terms terms;
    const ord_block *block;
    ord_blocks blocks;
} ord_argument;

/* To give one by name: ORD_ARG_VALUE(mask, .name = "mask"). */
// clang-format off
#define ORD_ARG_NONE {.kind = ORD_GIVES_NONE}
#define ORD_ARG_NONE_FOR(field) {.kind = ORD_GIVES_NONE, .name = (field)}
#define ORD_ARG_VALUE(...) {.kind = ORD_GIVES_VALUE, .value = __VA_ARGS__}
#define ORD_ARG_VALUES(...) {.kind = ORD_GIVES_VALUES, .values = __VA_ARGS__}
#define ORD_ARG_TERM(...) {.kind = ORD_GIVES_TERM, .term = __VA_ARGS__}
#define ORD_ARG_TERMS(...) {.kind = ORD_GIVES_TERMS, .terms = __VA_ARGS__}
#define ORD_ARG_BLOCK(...) {.kind = ORD_GIVES_BLOCK, .block = __VA_ARGS__}
#define ORD_ARG_BLOCKS(...) {.kind = ORD_GIVES_BLOCKS, .blocks = __VA_ARGS__}
#define ORD_ARGS(...) ((const ord_argument[]){__VA_ARGS__, {.name = NULL}})
// clang-format on

/* An op's parameters are its fields but the regions, in their declared order. NULL past the last,
 * or if the op is not defined. */
const ord_field *ord_context_parameter(const ord_context *context, const char *op, size_t index);

/* `arguments` is ORD_ARGS(...), or NULL. Those by position come first, and a marked field goes only
 * by name. The builder sets the segment sizes, and gives each single region field an empty region.
 */
const ord_op *ord_build(ord_builder *builder, const char *name, const ord_argument *arguments);
/* One more empty region, in an optional or variadic field. */
const ord_region *ord_build_region(ord_builder *builder, const ord_op *op, const char *field);
/* A block at the end of the region. */
const ord_block *ord_build_block(ord_builder *builder, const ord_region *region, ord_terms types);

/* ---- Edits ---- */

/* NULL removes it. One that the op's definition does not declare goes into `{...}`. */
bool ord_edit_attr(ord_builder *builder, const ord_op *op, const char *name, const ord_term *value);
bool ord_edit_replace_uses(ord_builder *builder, const ord_value *old, const ord_value *with);
/* To the builder's place, with all that it holds. */
bool ord_edit_move(ord_builder *builder, const ord_op *op);
/* Refused while something outside it uses one of its values. Pointers to it stay safe to read; it
 * then has no parent and no next op. */
bool ord_edit_erase(ord_builder *builder, const ord_op *op);

#ifdef __cplusplus
}
#endif

#endif

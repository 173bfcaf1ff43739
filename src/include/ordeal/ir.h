/* The IR: modules in MLIR's generic syntax, and read access to them.
 *
 * A module owns its ops, blocks, values, types and attributes. Every pointer that these functions
 * return is borrowed from it. Nothing in the library prints or exits. */
#ifndef ORDEAL_IR_H
#define ORDEAL_IR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ord_context ord_context;
typedef struct ord_report ord_report;
typedef struct ord_module ord_module;
typedef struct ord_op ord_op;
typedef struct ord_region ord_region;
typedef struct ord_block ord_block;
typedef struct ord_value ord_value;

/* A type or an attribute. Terms are immutable, and a type may stand wherever an attribute may. */
typedef struct ord_term ord_term;

typedef enum ord_status {
    ORD_OK,
    ORD_INVALID,       /* The report says what is wrong. */
    ORD_CUSTOM_SYNTAX, /* The text is not in generic syntax; mlir-opt can convert it. */
    ORD_PAST_LIMIT,    /* The report names the limit. */
    ORD_NO_MEMORY
} ord_status;

typedef enum ord_truth { ORD_NO, ORD_YES, ORD_UNKNOWN } ord_truth;

/* ---- Contexts and modules ---- */

/* Makes a context with the built-in dialects; NULL without memory. Threads may share a context
 * while nobody defines or attaches in it. A destroyed one lasts until its last module goes. */
ord_context *ord_context_create(void);
void ord_context_destroy(ord_context *context);

typedef struct ord_source {
    const char *text; /* Need not end in NUL, nor outlive the call. */
    size_t length;
    uint32_t first_line; /* The line on which `text` starts; 0 means 1. */
} ord_source;

/* Reads one module, checking syntax and names only. Unless the text is a single builtin.module,
 * its ops are put into one. On ORD_OK the caller owns *module; otherwise *module is NULL. */
ord_status ord_module_parse(const ord_context *context, ord_source source, ord_report *report,
                            ord_module **module);
void ord_module_destroy(ord_module *module);

/* Hands the module's generic syntax to `write`, in pieces. */
typedef void ord_write_fn(void *user, const char *bytes, size_t length);
ord_status ord_module_print(const ord_module *module, ord_write_fn *write, void *user);

const ord_op *ord_module_root(const ord_module *module);

/* ---- Looking: safe on any IR ---- */

const char *ord_op_name(const ord_op *op);
bool ord_op_is(const ord_op *op, const char *name); /* False for NULL. */
const ord_op *ord_op_parent(const ord_op *op);      /* NULL for the root. */
const ord_op *ord_op_next(const ord_op *op);        /* NULL at the end of its block. */
size_t ord_op_num_operands(const ord_op *op);
size_t ord_op_num_results(const ord_op *op);
size_t ord_op_num_regions(const ord_op *op);
size_t ord_op_num_successors(const ord_op *op);

/* Searches the properties, then the attribute dictionary. NULL if absent. */
const ord_term *ord_op_find_attr(const ord_op *op, const char *name);
/* The `{...}` dictionary alone, or NULL. */
const ord_term *ord_op_attr_dictionary(const ord_op *op);

size_t ord_region_num_blocks(const ord_region *region);
const ord_block *ord_region_first_block(const ord_region *region); /* NULL if empty. */
const ord_block *ord_block_next(const ord_block *block);
const ord_op *ord_block_first_op(const ord_block *block); /* NULL if empty. */
bool ord_block_is_entry(const ord_block *block);
size_t ord_block_num_arguments(const ord_block *block);

const ord_term *ord_value_type(const ord_value *value);
const ord_op *ord_value_definer(const ord_value *value); /* NULL for a block argument. */

typedef struct ord_values {
    const ord_value *const *items;
    size_t count;
} ord_values;

typedef struct ord_regions {
    const ord_region *const *items;
    size_t count;
} ord_regions;

typedef struct ord_blocks {
    const ord_block *const *items;
    size_t count;
} ord_blocks;

ord_values ord_op_all_operands(const ord_op *op);
ord_values ord_op_all_results(const ord_op *op);
ord_values ord_block_all_arguments(const ord_block *block);

/* ---- Assuming: these take for granted that the thing is there ----
 *
 * They return NULL, or an empty range, where it is not. A check may use one only if the op's
 * definition guarantees the thing, or if this check or one that it depends on has looked first.
 * The order oracle holds checks to that. */

const ord_value *ord_op_operand(const ord_op *op, size_t index);
const ord_value *ord_op_result(const ord_op *op, size_t index);
const ord_region *ord_op_region(const ord_op *op, size_t index);
const ord_block *ord_op_successor(const ord_op *op, size_t index);
const ord_term *ord_op_attr(const ord_op *op, const char *name);
const ord_block *ord_region_entry(const ord_region *region);
const ord_value *ord_block_argument(const ord_block *block, size_t index);
const ord_op *ord_block_terminator(const ord_block *block); /* See ord_check_terminator. */

/* The values of a declared operand or result field. */
ord_values ord_op_values(const ord_op *op, const char *field);
/* The first of them; NULL, and no fault, if the field may be empty and is. */
const ord_value *ord_op_value(const ord_op *op, const char *field);
/* The type of the first of them, which must be there. */
const ord_term *ord_op_type(const ord_op *op, const char *field);
ord_regions ord_op_regions(const ord_op *op, const char *field);
ord_blocks ord_op_successors(const ord_op *op, const char *field);

/* ---- Types and attributes ---- */

typedef enum ord_kind {
    ORD_TYPE_INTEGER,
    ORD_TYPE_INDEX,
    ORD_TYPE_FLOAT,
    ORD_TYPE_NONE,
    ORD_TYPE_COMPLEX,
    ORD_TYPE_TUPLE,
    ORD_TYPE_FUNCTION,
    ORD_TYPE_VECTOR,
    ORD_TYPE_TENSOR,
    ORD_TYPE_UNRANKED_TENSOR,
    ORD_TYPE_MEMREF,
    ORD_TYPE_UNRANKED_MEMREF,
    ORD_TYPE_DIALECT,
    ORD_ATTR_UNIT,
    ORD_ATTR_INTEGER, /* `true` and `false` are integers of type i1. */
    ORD_ATTR_FLOAT,
    ORD_ATTR_STRING,
    ORD_ATTR_SYMBOL_REF,
    ORD_ATTR_ARRAY,
    ORD_ATTR_DICTIONARY,
    ORD_ATTR_DENSE_ARRAY,
    ORD_ATTR_DENSE,
    ORD_ATTR_DENSE_RESOURCE,
    ORD_ATTR_SPARSE,
    ORD_ATTR_STRIDED,
    ORD_ATTR_AFFINE_MAP,
    ORD_ATTR_AFFINE_SET,
    ORD_ATTR_DISTINCT,
    ORD_ATTR_LOCATION,
    ORD_ATTR_DIALECT
} ord_kind;

/* A dimension, stride or offset written `?`. */
#define ORD_DYNAMIC INT64_MIN

typedef struct ord_terms {
    const ord_term *const *items;
    size_t count;
} ord_terms;

typedef struct ord_ints {
    const int64_t *items;
    size_t count;
} ord_ints;

/* A query that does not apply to a term's kind gives NULL, 0, false or an empty range. */
ord_kind ord_term_kind(const ord_term *term);
bool ord_term_equal(const ord_term *a, const ord_term *b); /* Either may be NULL. */
/* A string's bytes, a symbol's root, a float type's name, or a dialect term's `dialect.name`. */
const char *ord_term_text(const ord_term *term);
/* The members of a tuple or an array, the path of a symbol, the results of an affine map, the keys
 * and values of a dictionary in turn, or the parameters of a defined type or attribute. */
ord_terms ord_term_items(const ord_term *term);
/* Those of one declared field of a defined type or attribute; and the first of them. */
ord_terms ord_term_parameters(const ord_term *term, const char *field);
const ord_term *ord_term_parameter(const ord_term *term, const char *field);

size_t ord_type_width(const ord_term *type);
bool ord_type_is_signless(const ord_term *type);
bool ord_type_is_ranked(const ord_term *type);
/* The element of a vector, tensor or memref; any other type is its own element. */
const ord_term *ord_type_element(const ord_term *type);
ord_ints ord_type_shape(const ord_term *type);
ord_terms ord_type_inputs(const ord_term *function);
ord_terms ord_type_results(const ord_term *function);

/* The type of a number, a string or elements; the element type of a dense array. */
const ord_term *ord_attr_type(const ord_term *attr);
int64_t ord_attr_int(const ord_term *attr); /* The low 64 bits, sign-extended unless unsigned. */
ord_ints ord_attr_ints(const ord_term *dense_array);
const ord_term *ord_attr_lookup(const ord_term *dictionary, const char *key);

#ifdef __cplusplus
}
#endif

#endif

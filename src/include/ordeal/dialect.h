/* Dialects: loading them from C tables or from IRDL, printing them as IRDL, and plugins. */
#ifndef ORDEAL_DIALECT_H
#define ORDEAL_DIALECT_H

#include <ordeal/define.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ord_dialect_def {
    const char *name;
    const ord_op_def *ops;
    size_t num_ops;
    const ord_term_def *types;
    size_t num_types;
    const ord_term_def *attributes;
    size_t num_attributes;
    /* It has ops, types or attributes beyond these. Otherwise any other is an error. */
    bool is_partial;
} ord_dialect_def;

/* Each sets an array and its length: {.name = "toy", ORD_OPS(ops), ORD_TYPES(types)}. */
#define ORD_OPS(array) .ops = (array), .num_ops = sizeof(array) / sizeof *(array)
#define ORD_TYPES(array) .types = (array), .num_types = sizeof(array) / sizeof *(array)
#define ORD_ATTRIBUTES(array)                                                                      \
    .attributes = (array), .num_attributes = sizeof(array) / sizeof *(array)

/* ---- Loading ---- */

/* A dialect that is ready to load, and remembers where it was loaded last. */
typedef struct ord_dialect ord_dialect;

/* NULL without memory. The definition is checked when it is loaded. */
ord_dialect *ord_dialect_create(const ord_dialect_def *def);
/* At any time: a context keeps what it has loaded. */
void ord_dialect_destroy(ord_dialect *dialect);

/* Loads it again or in another context, and replaces any dialect of the same name there. Modules
 * keep the definitions that they were made under; interfaces attached to those end. */
enum { ORD_RELOAD = 1 };

/* Defines the dialect for the modules that are made afterwards. A second load in the same context
 * does nothing. A failure changes nothing, and the report has the fault and its fix. Under the name
 * of a built-in dialect it adds to that, whose own ops stay. */
ord_status ord_dialect_load(ord_dialect *dialect, ord_context *context, unsigned flags,
                            ord_report *report);

/* ---- IRDL ---- */

/* What an `irdl.c_pred` with this text stands for. */
typedef struct ord_predicate {
    const char *text;
    const ord_constraint *constraint;
} ord_predicate;

/* Reads every `irdl.dialect` of the module, to be loaded as one. It may refer to what its context
 * has loaded, and need not outlive the call. `predicates` is NULL, or ends with a NULL text; its
 * constraints are borrowed. */
ord_status ord_dialect_from_irdl(const ord_module *module, const ord_predicate *predicates,
                                 ord_report *report, ord_dialect **dialect);

/* Prints loaded dialects as one module of IRDL; `names` ends with NULL. A comment that starts
 * "not expressed:" marks each rule that IRDL cannot state. ORD_INVALID if one is not loaded. */
ord_status ord_context_print_irdl(const ord_context *context, const char *const *names,
                                  ord_write_fn *write, void *user);

/* ---- Plugins: shared objects for `ordeal --dialect` ---- */

/* Changes whenever a plugin has to be compiled again. */
#define ORD_PLUGIN_VERSION 1

typedef struct ord_plugin {
    uint32_t version, table_sizes;  /* These two come first in every version. */
    const ord_dialect_def *dialect; /* May be NULL. */
    /* Optional. It is called in each context, after the load: to attach interfaces, say. */
    ord_status (*set_up)(ord_context *context, ord_report *report);
} ord_plugin;

#define ORD_PLUGIN_TABLE_SIZES                                                                     \
    (sizeof(ord_constraint) + sizeof(ord_field) + sizeof(ord_trait) + sizeof(ord_op_def) +         \
     sizeof(ord_term_def) + sizeof(ord_dialect_def) + sizeof(ord_plugin))

#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
extern const ord_plugin ord_this_plugin;

/* Once in a plugin, at file scope: ORD_PLUGIN(.dialect = &mine); */
#define ORD_PLUGIN(...)                                                                            \
    const ord_plugin ord_this_plugin = {                                                           \
        .version = ORD_PLUGIN_VERSION, .table_sizes = ORD_PLUGIN_TABLE_SIZES, __VA_ARGS__}

#ifdef __cplusplus
}
#endif

#endif

/* Turning definitions into what a context holds, or refusing them. */
#ifndef ORD_REGISTRY_DEFINITION_H
#define ORD_REGISTRY_DEFINITION_H

#include "registry/registry.h"
#include "report/report.h"

#include <ordeal/pattern.h>

/* What one load made. Until it succeeds, nothing in the context points here. */
typedef struct ord_loading {
    ord_module terms; /* For `is`. Its arena holds the rest too; it does not retain the context. */
    ord_dialect *source;
    struct ord_loading *next;
} ord_loading;

typedef struct ord_copied ord_copied;

typedef struct ord_definer {
    ord_context *context;
    ord_report *report;
    ord_arena *arena; /* For what the context keeps. */
    ord_arena scratch;
    ord_loading *loading;
    ord_origin_kind origin;
    ord_map copies; /* Of constraints, by address. */
    ORD_VEC(ord_copied *) all_copies;

    /* What is being defined. */
    const char *name;
    ord_position at;
    ord_op_info *info;
} ord_definer;

/* ---- define.c ---- */

/* Reports the fault and its fix, and unwinds. */
_Noreturn void ord_refuse(ord_definer *d, const char *code, const char *subject, const char *wanted,
                          const char *actual, const char *fix);
const char *ord_definer_say(ord_definer *d, const char *format, ...) ORD_PRINTF(2, 3);
/* Refusals are now about this, which IRDL may have a position for. A NULL name stays as it is. */
void ord_definer_enter(ord_definer *d, const char *name, const void *address);
void ord_definer_check_word(ord_definer *d, const char *subject, const char *word,
                            const char *also);

/* Runs `body` with the definer, whose context, report and arena are set. */
ord_status ord_definer_run(ord_definer *d, void (*body)(void *), void *data);

ord_op_info *ord_define_op(ord_definer *d, const ord_op_def *def);
/* A term is declared before any constraint is resolved, since those may name it. */
ord_term_info *ord_declare_term(ord_definer *d, const ord_term_def *def, ord_kind kind);
void ord_define_term(ord_definer *d, ord_term_info *info, const ord_term_def *def);

/* ---- fields.c ---- */

const ord_field *ord_define_fields(ord_definer *d, const ord_field *fields, bool of_op);
/* Once the constraints are finished. */
void ord_check_inferred(ord_definer *d, const ord_op_info *info);

/* ---- resolve.c ---- */

/* The context's copy. `subject` says where it is used. */
const ord_constraint *ord_resolve(ord_definer *d, const char *subject, const ord_constraint *c);
const ord_constraint *const *ord_resolve_list(ord_definer *d, const char *subject,
                                              const ord_constraint *const *list);
void ord_finish_constraints(ord_definer *d);

/* ---- plan.c ---- */

void ord_define_plan(ord_definer *d);

/* ---- invariant_rows.c ---- */

void ord_check_invariant_rows(ord_definer *d, const ord_invariant_table *table);

/* ---- load.c ---- */

/* Loads a built-in dialect, which has no handle. */
ord_status ord_load_builtin(ord_context *context, const ord_dialect_def *def,
                            ord_origin_kind origin, ord_report *report);
void ord_loading_destroy(ord_loading *loading);

/* ---- models.c ---- */

/* Checks the models of the op being defined, and adds what they imply to its copy. */
void ord_define_models(ord_definer *d, ord_op_def *copy);
void ord_models_begin(ord_op_info *info);
void ord_models_end(ord_op_info *info);

#endif

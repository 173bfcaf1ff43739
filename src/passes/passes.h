/* The passes, by name, and running one with its checks. */
#ifndef ORD_PASSES_PASSES_H
#define ORD_PASSES_PASSES_H

#include "ir/walk.h"
#include "report/report.h"

/* What a pass says it has done to one buffer or pointer. Scoping cannot tell that an old value is
 * stale, so the audit goes by this. */
typedef struct ord_replacement {
    const ord_value *old;
    const ord_value *with; /* NULL if it is gone, or `old` if it has only moved into a slot. */
    bool is_of_replaced_root;
    /* In storage reuse: the root that it was a view of, that root's block, and the slot. */
    const ord_value *member, *slot;
    const ord_block *home;
} ord_replacement;

/* The stages of `specialise`, last first. */
typedef enum ord_stage { ORD_STAGE_DIE, ORD_STAGE_DSE, ORD_STAGE_FOLD, ORD_STAGE_CLONE } ord_stage;
const char *ord_stage_name(ord_stage stage);

/* Only `specialise` has any. */
typedef struct ord_pass_options {
    ord_stage last_stage;
    bool omits_checks;
    size_t unroll; /* The most copies of a loop's body. */
} ord_pass_options;

enum { ORD_USUAL_UNROLL = 256 };
#define ORD_USUAL_PASS_OPTIONS ((ord_pass_options){.unroll = ORD_USUAL_UNROLL})

typedef struct ord_pass_run {
    const struct ord_pass *pass;
    ord_pass_options options;
    ord_module *module;
    ord_report *report;
    ord_arena scratch;
    ORD_VEC(ord_replacement) replacements;
    ord_value **forwards; /* By id, for the values that were there before the pass. */
    size_t num_old_values;
} ord_pass_run;

typedef struct ord_pass {
    const char *name, *summary;
    void (*run)(ord_pass_run *run);   /* Under ord_try(). */
    void (*audit)(ord_pass_run *run); /* Reports what only the replacements can show; or NULL. */
    const char *dialect;              /* It changes no module that has nothing of this. */
} ord_pass;

const ord_pass *ord_pass_at(size_t index);        /* NULL past the last. */
const ord_pass *ord_pass_named(const char *name); /* NULL if there is none. */

typedef enum ord_pass_outcome {
    ORD_PASS_APPLIED,
    ORD_PASS_REFUSED, /* The module is one that the pass does not take. */
    ORD_PASS_BROKE_IT,
    ORD_PASS_NO_MEMORY
} ord_pass_outcome;

/* Runs the pass on a valid module, then audits and verifies the result. The report says why it was
 * not applied, and the module is then fit only to be destroyed. */
ord_pass_outcome ord_pass_apply(const ord_pass *pass, ord_pass_options options, ord_module *module,
                                ord_report *report);

/* ---- For a pass ---- */

/* Adds a diagnostic at the op. */
void ord_pass_report(ord_pass_run *run, const ord_op *op, const char *code, const char *subject,
                     const char *wanted, const char *actual);
/* Reports, and ends the pass. `cause` may be NULL, or gets the note. */
_Noreturn void ord_pass_refuse(ord_pass_run *run, const ord_op *op, const char *subject,
                               const char *wanted, const char *actual, const ord_op *cause);

/* Every use of an old value is to be one of `with`, once the pass ends. Returns false, and does
 * nothing, if `with` leads back to it, as it can in a graph region. */
bool ord_forward(ord_pass_run *run, const ord_value *old, ord_value *with);
ord_value *ord_forwarded(ord_pass_run *run, ord_value *value);
/* Carries that out now. */
void ord_substitute(ord_pass_run *run);

/* Like ORD_EACH_NESTED over the module, but the op may be detached if it holds no region, and what
 * is inserted before it is not visited. */
#define ORD_EACH_OLD_OP(op, run)                                                                   \
    for (ord_op *op = (run)->module->root, *op##_next;                                             \
         op && ((op##_next = ord_op_following(op, (run)->module->root)), true); op = op##_next)

#endif

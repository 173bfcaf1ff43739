/* What reading and printing IRDL share. */
#ifndef ORD_IRDL_IRDL_H
#define ORD_IRDL_IRDL_H

#include "registry/registry.h"

/* IRDL's own ops. No user's context has them: a file is checked in a context of its own. */
extern const ord_dialect_def ord_dialect_irdl;

extern const char *const ord_irdl_arities[ORD_VARIADIC + 1];
/* The op that lists each kind of field, or NULL. */
extern const char *const ord_irdl_lists[ORD_FIELD_PARAMETER + 1];

/* Lowercase letters, digits and single underscores, of which none comes first. */
bool ord_irdl_takes_name(ord_span name);

typedef enum ord_irdl_choice {
    ORD_CHOICE_IS_SOUND,
    ORD_CHOICE_HAS_ANY,
    ORD_CHOICE_REPEATS_BASE
} ord_irdl_choice;

/* Set `seen` to a map that copies its keys. It serves many calls. */
typedef struct ord_irdl_choices {
    ord_map seen;
    ORD_VEC(const ord_op *) work;
    size_t num_options;
} ord_irdl_choices;

/* MLIR's loader takes an `irdl.any_of` only where it can tell the options apart by their bases. */
ord_irdl_choice ord_irdl_judge_choice(ord_irdl_choices *choices, ord_value *const *options,
                                      size_t count);

/* ---- print_constraint.c ---- */

typedef struct ord_irdl_variable {
    const ord_constraint *body; /* What stands beside its first mention; NULL allows anything. */
    size_t mentions;
    bool is_mixed; /* Other mentions have other constraints. */
    ord_value *value;
} ord_irdl_variable;

typedef struct ord_irdl_printer {
    const ord_context *context;
    const char *const *names;
    ord_module *module;
    ord_arena scratch;
    ord_irdl_choices choices;
    /* Of the definition that is being printed. */
    ord_block *body;
    ord_irdl_variable variables[ORD_MAX_VARIABLE + 1];
    ORD_VEC(const ord_constraint *) path;
    ord_buffer losses;
} ord_irdl_printer;

void ord_irdl_lose(ord_irdl_printer *p, const char *format, ...) ORD_PRINTF(2, 3);
ord_op *ord_irdl_add(ord_irdl_printer *p, ord_block *block, const char *name);
ord_value *ord_irdl_add_result(ord_irdl_printer *p, ord_op *op, const char *type);
const ord_term *ord_irdl_term(ord_irdl_printer *p, const char *text);

/* Every constraint of a definition is surveyed before any is printed. */
void ord_irdl_survey(ord_irdl_printer *p, const ord_constraint *c, unsigned variable);
ord_value *ord_irdl_print_constraint(ord_irdl_printer *p, const ord_constraint *c,
                                     unsigned variable);

#endif

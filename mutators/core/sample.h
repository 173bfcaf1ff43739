/* Drawing types and attributes that meet a constraint. Each function gives NULL if it has no luck.
 */
#ifndef ORD_MUTATORS_CORE_SAMPLE_H
#define ORD_MUTATORS_CORE_SAMPLE_H

#include "core/edit.h"

typedef struct ord_sampler {
    ord_editor *e;
    ord_bindings *bindings;
    const ord_term *favourite; /* Often tried first, as hand-written rules like sameness. */
    size_t fuel, depth;
    bool is_unsure; /* It has taken a term on which a test answered unknown. */
} ord_sampler;

/* The term binds the variables. `field` may stand for a constraint alone. */
const ord_term *ord_sample_field(ord_sampler *s, const ord_field *field, bool wants_type);
/* One that the constraint surely allows, whatever other fields hold. */
const ord_term *ord_sample(ord_editor *e, const ord_constraint *constraint, bool wants_type);

const ord_term *ord_sample_defined(ord_editor *e, const ord_term_info *info);
/* Now and then a defined term of that kind. It draws nothing where no dialect defines any term. */
const ord_term *ord_maybe_defined(ord_editor *e, ord_kind kind);

/* The types and attributes that --dialect has defined, and one of them. The built-in ones are left
 * out, as a real verifier does not have them. */
size_t ord_num_loaded_terms(const ord_context *context);
const ord_term_info *ord_draw_loaded_term(ord_editor *e);

#endif

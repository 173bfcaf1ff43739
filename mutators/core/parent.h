/* A parent as a mutator wants it: parsed, verified and surveyed. */
#ifndef ORD_MUTATORS_CORE_PARENT_H
#define ORD_MUTATORS_CORE_PARENT_H

#include "core/mutation.h"

/* All zero holds nothing. Once it holds a parent, it must not move. */
struct ord_kept_parent {
    ord_module *module;
    ord_arena scratch;
    ord_mutation surveyed; /* With no request and no random stream. */

    /* For undoing a mutation. */
    ord_arena store;
    ord_span text;
    ord_module saved;
    ord_snapshot of_module, of_scratch;
};

/* Leaves `module` NULL unless the result is ORD_OK. */
ord_status ord_parent_parse(ord_kept_parent *parent, const ord_request *request);
/* The same, with the survey. If `parent` is the one that the request keeps, it is saved too, or
 * brought back to what was saved. */
ord_status ord_parent_prepare(ord_kept_parent *parent, const ord_request *request);
void ord_parent_clear(ord_kept_parent *parent);

#endif

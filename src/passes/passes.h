/* The passes, by name. */
#ifndef ORD_PASSES_PASSES_H
#define ORD_PASSES_PASSES_H

#include "ir/ir.h"

typedef struct ord_pass {
    const char *name, *summary;
    ord_status (*run)(ord_module *module); /* The module must be valid. */
} ord_pass;

const ord_pass *ord_pass_at(size_t index);        /* NULL past the last. */
const ord_pass *ord_pass_named(const char *name); /* NULL if there is none. */

#endif

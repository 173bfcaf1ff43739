/* The dialects beyond the built-in ones that every command and fuzzer works with. */
#ifndef ORD_MUTATORS_CORE_EXTRA_DIALECTS_H
#define ORD_MUTATORS_CORE_EXTRA_DIALECTS_H

#include "registry/registry.h"

/* NULL, or a list that ends with NULL. It has a file to itself, so that a program which links its
 * own version gets the mutators and the harness for its ops. */
const ord_dialect *const *ord_extra_dialects(void);

#endif

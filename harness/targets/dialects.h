/* The definitions that every command and fuzzer works with. */
#ifndef ORD_HARNESS_TARGETS_DIALECTS_H
#define ORD_HARNESS_TARGETS_DIALECTS_H

#include "registry/registry.h"

/* The dialects beyond the built-in ones, ending with NULL. It has a file to itself, so that a
 * program which links its own version gets the whole harness for its ops. */
const ord_dialect *const *ord_extra_dialects(void);

/* Dies on a wrong definition. See ord_context_create_with(). */
ord_context *ord_harness_context(bool mirrored);

#endif

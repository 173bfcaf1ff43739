/* The definitions that every command and fuzzer works with. */
#ifndef ORD_HARNESS_TARGETS_DIALECTS_H
#define ORD_HARNESS_TARGETS_DIALECTS_H

#include "registry/registry.h"

/* Dies on a wrong definition. See ord_context_create_with(). */
ord_context *ord_harness_context(bool mirrored);

bool ord_context_has_dialect(const ord_context *context, const char *name);
/* Whether generic syntax seems to name an op of the dialect. It is not parsed. */
bool ord_text_has_dialect(ord_span text, const char *name);

#endif

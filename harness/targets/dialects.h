/* The definitions that every command and fuzzer works with. */
#ifndef ORD_HARNESS_TARGETS_DIALECTS_H
#define ORD_HARNESS_TARGETS_DIALECTS_H

#include "core/mutate.h"
#include "registry/registry.h"

/* Dies on a wrong definition. See ord_context_create_with(). */
ord_context *ord_harness_context(bool mirrored);

/* Whether generic syntax seems to name an op of the dialect. It is not parsed. */
bool ord_text_has_dialect(ord_span text, const char *name);
/* The subject's first dialect that is neither defined nor used in one of the texts, or NULL. */
const char *ord_unknown_dialect(const ord_context *context, ord_subject subject,
                                const ord_span *texts, size_t count);

#endif

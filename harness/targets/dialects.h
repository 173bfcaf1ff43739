/* The definitions that every command and fuzzer works with. */
#ifndef ORD_HARNESS_TARGETS_DIALECTS_H
#define ORD_HARNESS_TARGETS_DIALECTS_H

#include "core/mutate.h"
#include "registry/registry.h"

/* With the dialects of --dialect. Dies on a wrong definition. */
ord_context *ord_harness_context(ord_context_flavour flavour);
/* For a process that runs the target in others. If the target is self, a plugin's code is under
 * test too, and does not run here. */
ord_context *ord_supervisor_context(const char *target);

/* The dialects that have ops of those origins, each once. `origins` has a bit for each kind. */
ord_subject ord_dialects_of(ord_arena *arena, const ord_context *context, unsigned origins);

/* Whether generic syntax seems to name an op of the dialect. It is not parsed. */
bool ord_text_has_dialect(ord_span text, const char *name);
/* The subject's first dialect that is neither defined nor used in one of the texts, or NULL. */
const char *ord_unknown_dialect(const ord_context *context, ord_subject subject,
                                const ord_span *texts, size_t count);

#endif

/* What the libFuzzer and AFL++ adaptors share: an engine wants a mutant every time, within a size.
 */
#ifndef ORD_MUTATORS_ADAPTORS_ADAPTOR_H
#define ORD_MUTATORS_ADAPTORS_ADAPTOR_H

#include "explore/drill.h"

/* Engines pass no arguments to a mutator. This variable lists the subject's dialects, by commas. */
#define ORD_ONLY_VARIABLE "ORDEAL_ONLY"

enum { ORD_SPARE_PARENTS = 512 };

typedef struct ord_adaptor {
    ord_arena arena;
    ord_context *context;
    ord_subject subject;
    ord_buffer out;
    ord_drill *drill;
    ord_span spares[ORD_SPARE_PARENTS]; /* Valid parents that the engine has offered; malloc'd. */
    size_t num_spares;
} ord_adaptor;

/* NULL without memory, or on a wrong definition. */
ord_adaptor *ord_adaptor_create(ord_guard *guard);
void ord_adaptor_destroy(ord_adaptor *adaptor);

/* A valid module that the engine has run. */
void ord_adaptor_offer(ord_adaptor *adaptor, ord_span valid);
/* For the harness, which knows better than libFuzzer which of its inputs were valid. */
void ord_libfuzzer_offer(ord_span valid);

/* Completes the request. A parent that gives no mutant gives way to a generated module. The text
 * lasts until the next call, and is empty if nothing fits. */
ord_span ord_adaptor_mutate(ord_adaptor *adaptor, ord_request request, size_t most_bytes);

#endif

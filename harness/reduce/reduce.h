/* Making a failing input small. What counts as failing is the caller's business. */
#ifndef ORD_HARNESS_REDUCE_REDUCE_H
#define ORD_HARNESS_REDUCE_REDUCE_H

#include "support/buffer.h"

typedef enum ord_tried { ORD_STILL_FAILS, ORD_FAILS_NO_MORE, ORD_STOP_REDUCING } ord_tried;

typedef struct ord_reduction {
    const ord_context *context; /* NULL to treat the input as text alone. */
    /* Refuse, without asking, a cut after which ordeal's verifier reports a code (or more of a
     * code) than it did on the input. If false the verifier is never run. */
    bool adds_no_fault;
    bool keeps_numbers; /* Do not shrink dimensions or integers: a hang may hang on them. */
    ord_tried (*attempt)(void *user, ord_span text);
    void *user;
    bool is_of_graph;   /* Take out only nodes and edges: those left keep their numbers and text. */
    bool is_of_program; /* It fails only while it runs, so try the cuts that let it. */
} ord_reduction;

/* The smallest text found for which `attempt` said ORD_STILL_FAILS, in `arena`; the input itself if
 * there is none. Ends in a newline unless that makes the failure go. */
ord_span ord_reduce(const ord_reduction *reduction, ord_arena *arena, ord_span text);

#endif

/* What the worklist and the edits share. */
#ifndef ORD_PATTERN_REWRITER_H
#define ORD_PATTERN_REWRITER_H

#include "pattern/match.h"
#include "pattern/worklist.h"

/* Holds a node at most once. */
typedef struct ord_node_queue {
    ORD_VEC(ord_node *) nodes;
    size_t next;
    bool *holds; /* By place. */
} ord_node_queue;

struct ord_graph_rewriter {
    ord_graph *graph;
    ord_worklist work;
    ord_node_queue changed; /* Those whose watchers have yet to be found. */
    size_t num_changes;
    ord_block *erased; /* Outside the module, so that an erased op stays safe to read. */
};

/* The node has gained or lost an edge, or has another class. */
void ord_note_change(ord_graph_rewriter *rewriter, ord_node *node);

/* ord_graph_rewrite() on a graph that is built, with sound patterns, under ord_try(). */
void ord_graph_settle(ord_graph *graph, const ord_graph_rule *rules, size_t count, void *user,
                      size_t *fired);

#endif

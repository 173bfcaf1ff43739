/* The structs of a graph, and what a dialect can say about the shape of its own. */
#ifndef ORD_PATTERN_GRAPH_H
#define ORD_PATTERN_GRAPH_H

#include "ir/ir.h"

#include <ordeal/pattern.h>

/* One end of an edge: the node at the other end, and the edge's place in that node's list. */
typedef struct ord_edge {
    ord_node *node;
    uint32_t place;
} ord_edge;

/* The low marks are the dialect's. */
#define ORD_MARK_OPAQUE (UINT32_C(1) << 30)  /* It may be in any family. */
#define ORD_MARK_MISSING (UINT32_C(1) << 31) /* It only stands in, and has inputs unknown. */

struct ord_node {
    ord_op *op;
    ord_graph *graph;
    ord_edge *inputs, *outputs;
    uint32_t num_inputs, num_edges; /* An edge for each operand; precedence edges come last. */
    uint32_t num_outputs, room;
    uint32_t place, marks;
};

typedef struct ord_graph_shape {
    bool (*is_null)(const ord_op *op);
    size_t (*count_precedence)(const ord_op *op);
    uint32_t (*marks_of)(const ord_op *op);
    void (*finish)(ord_graph *graph); /* Once the edges are there. */
    const char *(*label)(ord_arena *arena, const ord_node *node);
    /* Each marks nodes by their places. */
    void (*find_centers)(const ord_graph *graph, bool *is_center);
    void (*find_live)(const ord_graph *graph, bool *is_live);
} ord_graph_shape;

struct ord_graph {
    ord_arena *arena;
    const ord_op *holder;
    const ord_graph_shape *shape; /* NULL for ops and operands as they are. */
    ord_node *nodes;
    size_t count;
    bool is_partial;     /* Any node may have more outputs. */
    const char *title;   /* What a diagnostic says of it, or NULL; */
    const char *caution; /* and a note for each, or NULL. */
};

/* `by_id` has room for each op of the module, and may serve many graphs. */
ord_graph *ord_graph_build(ord_arena *arena, const ord_op *holder, ord_node **by_id);

/* "40 If" in an ideal graph; by its place, as in "#3 'arith.addi'", in any other. */
const char *ord_node_label(ord_arena *arena, const ord_node *node);

/* ORD_UNKNOWN for an opaque node. A NULL family has every node. */
ord_truth ord_node_fits(const ord_node *node, const ord_node_family *family);

#endif

/* The blocks and edges of one region, whose branches are those of cf and the checks. */
#ifndef ORD_SPECIALISE_GRAPH_H
#define ORD_SPECIALISE_GRAPH_H

#include "ir/clone.h"
#include "passes/emit.h"

/* A branch has its own operands first, and then those of each edge in turn. */
size_t ord_num_own_operands(const ord_op *terminator);

typedef struct ord_edge {
    ord_op *branch;
    size_t index;
    ord_value **values; /* One for each argument of its target. */
} ord_edge;

static inline ord_block *ord_edge_target(ord_edge edge)
{
    return edge.branch->successors[edge.index];
}

ord_edge ord_first_edge(ord_op *terminator);
ord_edge ord_next_edge(ord_edge edge);

#define ORD_EACH_EDGE(edge, terminator)                                                            \
    for (ord_edge edge = ord_first_edge(terminator); edge.index < edge.branch->num_successors;     \
         edge = ord_next_edge(edge))

/* Sets the sizes of a branch's groups of operands from the arguments of its successors. */
void ord_set_segments(ord_op *branch, ord_arena *scratch);
void ord_add_arguments(ord_block *block, ord_operands like, ord_arena *scratch);

/* ---- The blocks that the entry reaches ---- */

typedef struct ord_vertex {
    ord_block *block;
    size_t number;      /* In reverse postorder. */
    size_t first, last; /* Its own preorder number, and the last of its descendants'. */
    ord_edge *in;       /* Valid until a branch changes. */
    size_t num_in;
    bool is_in_copy;
} ord_vertex;

typedef struct ord_flow {
    ord_arena *arena;
    ord_region *region;
    ord_ids since; /* All of the region is newer. */
    ord_vertex *by_id;
    ord_vertex **order; /* Reverse postorder, with first successors first. */
    size_t count;
} ord_flow;

ord_flow ord_flow_of(ord_region *region, ord_ids since, ord_arena *arena);

/* Its `block` is NULL if the entry does not reach it. */
static inline ord_vertex *ord_vertex_of(const ord_flow *flow, const ord_block *block)
{
    return &flow->by_id[block->id - flow->since.blocks];
}

#endif

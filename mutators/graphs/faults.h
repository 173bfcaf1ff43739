/* Ways to break each invariant of an ideal graph. */
#ifndef ORD_MUTATORS_GRAPHS_FAULTS_H
#define ORD_MUTATORS_GRAPHS_FAULTS_H

#include "graphs/pieces.h"

typedef struct ord_graph_fault {
    const char *code;
    bool (*fits)(const ord_sketch_node *center);
    /* In a sketch that is surveyed. It is safe on any graph, and may miss in an odd one. */
    void (*make)(ord_sketch *s, ord_sketch_node *center);
    ord_piece *piece; /* One with a node that fits. */
} ord_graph_fault;

enum {
    ORD_FAULT_SELF_LOOP,
    ORD_FAULT_PROJECTIONS,
    ORD_FAULT_PHI,
    ORD_FAULT_SUCCESSOR,
    ORD_FAULT_TWO_SUCCESSORS,
    ORD_FAULT_TABLE,
    ORD_FAULT_COUNTED_LOOP,
    ORD_FAULT_STRIP_MINED_LOOP,
    ORD_NUM_GRAPH_FAULTS
};

extern const ord_graph_fault ord_graph_faults[ORD_NUM_GRAPH_FAULTS];

/* Changes, adds or takes away one edge of the node, at random. */
void ord_rewire(ord_sketch *s, ord_sketch_node *node);

#endif

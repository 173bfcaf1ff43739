/* The pieces that valid ideal graphs are made of. */
#ifndef ORD_MUTATORS_GRAPHS_PIECES_H
#define ORD_MUTATORS_GRAPHS_PIECES_H

#include "graphs/sketch.h"

/* The end of a path that is being built. Set the sketch, which has a Root, and the control. */
typedef struct ord_flow {
    ord_sketch *s;
    ord_sketch_node *control; /* It has no successor yet. */
    ord_sketch_node *value;   /* The last that was computed, or NULL. */
    size_t depth;
} ord_flow;

/* Each adds to the path, and leaves it open. */
typedef void ord_piece(ord_flow *f);
ord_piece ord_add_any_piece, ord_add_diamond, ord_add_switch, ord_add_call, ord_add_counted_loop,
    ord_add_strip_mined_loop;

/* Ends a path at an exit of that class, which Root takes as an input. */
void ord_add_exit(ord_sketch *s, const char *class_name, ord_sketch_node *control);
/* A loop that nothing enters and Root still reaches through its exit, with the piece in it. */
void ord_add_dead_loop(ord_sketch *s, ord_piece *piece);

/* Adds a valid ideal.graph at the end of the block. */
void ord_generate_graph(ord_editor *e, ord_block *block);

#endif

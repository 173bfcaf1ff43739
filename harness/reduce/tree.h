/* Cuts of a parsed module. A cut takes out what it likes, and ord_tree_mend() then makes the rest
 * parse again, so that a cut of many ops still costs only a few walks. */
#ifndef ORD_HARNESS_REDUCE_TREE_H
#define ORD_HARNESS_REDUCE_TREE_H

#include "core/edit.h"
#include "reduce/search.h"

typedef struct ord_tree {
    ord_editor e;
    ord_sites *sites;
    bool keeps_numbers;
    ORD_VEC(ord_op *) ops; /* As they stood before the cut, in program order from the root. */
    bool *was_used;        /* By value id. */
    ord_block **homes;     /* By value id: where to conjure it if it loses its definition. */
} ord_tree;

typedef void ord_tree_cut(ord_tree *t);
/* Returns the term itself to leave it alone. Its children have been edited already. */
typedef struct ord_rewriter ord_rewriter;
typedef const ord_term *ord_term_cut(ord_rewriter *r, const ord_term *term);

/* ---- mend.c ---- */

/* Fills in what follows `keeps_numbers`. */
void ord_tree_survey(ord_tree *t);
/* Is it a cast that makes values out of nothing? */
bool ord_op_conjures(const ord_op *op);
/* Conjures values that are used but not defined, with one cast a block, and drops successors that
 * are gone. Casts that the cut left unused go; with `sweeps`, so do all such definers. */
void ord_tree_mend(ord_tree *t, bool sweeps);

/* ---- cut_ops.c ---- */

ord_tree_cut ord_cut_locations, ord_cut_resources, ord_cut_all_but_one_op, ord_cut_inner_ops,
    ord_cut_ops, ord_cut_casts, ord_cut_root, ord_cut_wrappers, ord_cut_wrappers_alone,
    ord_cut_blocks, ord_cut_detours, ord_cut_region_bodies, ord_cut_regions, ord_cut_operands,
    ord_cut_results, ord_cut_successors, ord_cut_arguments, ord_cut_parameters,
    ord_cut_casts_to_parameters;

/* ---- cut_values.c ---- */

ord_tree_cut ord_cut_to_operands, ord_cut_to_zero, ord_cut_to_one, ord_cut_to_earlier,
    ord_cut_to_one_body;

/* ---- cut_flow.c ---- */

ord_tree_cut ord_cut_returned, ord_cut_to_early_return, ord_cut_to_parameters, ord_cut_to_successor,
    ord_cut_carried;

/* ---- cut_graph.c: these need no mending ---- */

ord_tree_cut ord_cut_data_nodes, ord_cut_ways, ord_cut_control_steps, ord_cut_exits,
    ord_cut_control_nodes, ord_cut_edges;

/* ---- cut_terms.c ---- */

ord_tree_cut ord_cut_attributes;
ord_term_cut ord_cut_items, ord_cut_aliases, ord_cut_literals, ord_cut_strings, ord_cut_layouts,
    ord_cut_numbers, ord_cut_numbers_to_two, ord_cut_axes, ord_cut_dimensions, ord_cut_elements,
    ord_cut_containers;

/* Equal terms stay equal, so ops whose types must agree get as far as they did. */
void ord_tree_rewrite_everywhere(ord_tree *t, ord_term_cut *cut);
/* The type of each value by itself. */
void ord_tree_rewrite_each_value(ord_tree *t, ord_term_cut *cut);

#endif

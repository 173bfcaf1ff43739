/* The ideal dialect: the sea of nodes of HotSpot's C2. docs/reference/ideal.md has its syntax and
 * rules. */
#ifndef ORD_IDEAL_IDEAL_H
#define ORD_IDEAL_IDEAL_H

#include "ideal/classes.h"
#include "pattern/graph.h"

#define ORD_IDEAL "ideal"
#define ORD_IDEAL_GRAPH "ideal.graph"
#define ORD_IDEAL_NULL "ideal.null"
#define ORD_IDEAL_NODE "ideal.Node" /* Its definition serves every class. */
#define ORD_IDEAL_UNKNOWN "ideal.Unknown"

enum { ORD_LONGEST_CLASS = 200 };

/* ---- nodes.c: reading and making the ops. Each is safe on any IR. ---- */

/* "If" for an ideal.If; NULL for an op that is no node. */
const char *ord_ideal_class(const ord_op *op);
bool ord_ideal_flag(const ord_op *op, const char *name);
int64_t ord_ideal_number(const ord_op *op, const char *name, int64_t otherwise);
ord_span ord_ideal_text(const ord_op *op, const char *name); /* Its text is NULL if absent. */
/* The graph, if the module holds that and nothing else; or NULL. */
const ord_op *ord_ideal_sole_graph(const ord_module *module);

/* An ideal.graph with an empty block, at the end of `block`. */
ord_op *ord_ideal_add_graph(ord_block *block);
/* A node with no inputs yet, or with the class "null" an ideal.null. */
ord_op *ord_ideal_add_node(ord_op *graph, ord_op *before, ord_span class_name);
const ord_term *ord_ideal_make_number(ord_module *module, int64_t value);
void ord_ideal_set_number(ord_op *op, const char *name, int64_t value);
void ord_ideal_set_flag(ord_op *op, const char *name);

/* ---- shape.c ---- */

extern const ord_graph_shape ord_ideal_shape;

/* The data is a uint32_t of marks, of which the node must have one. */
bool ord_node_has_marks(const ord_node *node, const void *marks);
// clang-format off
#define ORD_C2_FAMILY(words, marks) {.name = (words), .test = ord_node_has_marks, .data = &(const uint32_t){marks}}
#define ORD_C2_CLASS(class_name) {.name = class_name, .ops = ORD_NAMES("ideal." class_name)}
// clang-format on

/* ---- invariants.c ---- */

extern const ord_invariant_table ord_ideal_invariants;

/* ---- optimise.c ---- */

/* The first few only take out what hangs on top. */
typedef enum ord_rule_set { ORD_PRUNING_RULES = 3, ORD_ALL_RULES = 7 } ord_rule_set;
extern const ord_graph_rule ord_ideal_rules[ORD_ALL_RULES];

/* Rewrites each graph of the module that is neither partial nor of machine nodes. Its ops must have
 * passed step 1. `fired` is NULL, or has a count for each rule to add to. */
ord_status ord_ideal_optimise(ord_module *module, ord_rule_set rules, size_t *fired);

#endif

/* An ideal graph in a form that is easy to edit, and to throw away if the edit is no good. */
#ifndef ORD_MUTATORS_GRAPHS_SKETCH_H
#define ORD_MUTATORS_GRAPHS_SKETCH_H

#include "core/edit.h"
#include "ideal/ideal.h"

typedef struct ord_sketch_node ord_sketch_node;
typedef ORD_VEC(ord_sketch_node *) ord_sketch_nodes;

struct ord_sketch_node {
    ord_op *op; /* NULL for a new one, until the sketch is committed. */
    const char *class_name;
    uint32_t marks; /* Of its class. */
    ord_sketch_nodes inputs, precedence;
    int64_t con, size; /* -1 for none. */
    const char *spec;  /* Of a new one, or NULL. */
    bool is_said_control;
    /* Its uses pass to the heir, which may be NULL, at the next survey or commit. */
    bool is_removed;
    ord_sketch_node *heir;

    /* From ord_sketch_survey(). */
    ord_sketch_nodes outputs, successors;
    bool is_control, is_center, is_live;
};

typedef struct ord_sketch {
    ord_editor *e;
    ord_op *graph, *null;
    ord_sketch_nodes nodes;
    ord_sketch_node *root, *top; /* NULL if it has none. */
    int64_t next_idx;            /* -1 if its nodes have no numbers. */
    bool is_certain;             /* It is whole, and every class is what it seems. */
} ord_sketch;

/* ---- sketch.c ---- */

/* False unless the op is an ideal.graph that holds only nodes, which use only each other. */
bool ord_sketch_read(ord_sketch *s, ord_editor *e, ord_op *graph);
/* Makes the ops what the sketch says. */
void ord_sketch_commit(ord_sketch *s);
/* Lets the removed nodes go. */
void ord_sketch_settle(ord_sketch *s);

#define ORD_NODES(...)                                                                             \
    ((ord_sketch_nodes){(ord_sketch_node *[]){__VA_ARGS__},                                        \
                        .count = sizeof((ord_sketch_node *[]){__VA_ARGS__}) / sizeof(void *)})

ord_sketch_node *ord_sketch_add(ord_sketch *s, const char *class_name, ord_sketch_nodes inputs);
/* A projection. */
ord_sketch_node *ord_sketch_select(ord_sketch *s, const char *class_name, ord_sketch_node *of,
                                   int64_t con);
void ord_sketch_add_input(ord_sketch *s, ord_sketch_node *node, ord_sketch_node *input);
void ord_sketch_rename(ord_sketch_node *node, const char *class_name);

static inline void ord_sketch_remove(ord_sketch_node *node, ord_sketch_node *heir)
{
    node->is_removed = true;
    node->heir = heir;
}

/* These two are safe on NULL. */
static inline bool ord_sketch_is(const ord_sketch_node *node, const char *class_name)
{
    return node && strcmp(node->class_name, class_name) == 0;
}

static inline ord_sketch_node *ord_sketch_input(const ord_sketch_node *node, size_t index)
{
    return node && index < node->inputs.count ? node->inputs.items[index] : NULL;
}

/* The first node of the class; NULL if there is none. */
ord_sketch_node *ord_sketch_find(ord_sketch_nodes among, const char *class_name);
/* A node at random that `fits`, if that is given, lets through; or NULL. */
ord_sketch_node *ord_sketch_draw(const ord_sketch *s, ord_sketch_nodes among,
                                 bool (*fits)(const ord_sketch_node *node));
/* The constant top, which is added if need be. The graph must have a Root. */
ord_sketch_node *ord_sketch_top(ord_sketch *s);

/* ---- reference.c: the rules once more, in plain loops. It shares no logic with the verifier ----
 */

typedef struct ord_sketch_fault {
    const char *code;
    ord_sketch_node *center;
} ord_sketch_fault;
typedef ORD_VEC(ord_sketch_fault) ord_sketch_faults;

void ord_sketch_survey(ord_sketch *s);
/* Surveys a sketch that is certain, and gives what the verifier must report. */
ord_sketch_faults ord_sketch_judge(ord_sketch *s);

#endif

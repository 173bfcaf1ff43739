/* The state of a match, and what is said of one that failed. */
#ifndef ORD_PATTERN_MATCH_H
#define ORD_PATTERN_MATCH_H

#include "pattern/graph.h"
#include "support/map.h"

typedef struct ord_path {
    size_t length;
    struct {
        const ord_node *node;
        ord_move move;
        size_t index;
    } steps[ORD_MAX_PATTERN_DEPTH + 1];
} ord_path;

struct ord_match {
    ord_path path; /* After a failure it ends at the guilty node. */
    ord_path bound[ORD_PATTERN_SLOTS];
    const ord_pattern *failed;
    const char *wanted, *actual; /* In its place, from ord_match_fail(). */
    /* If set, it keeps counts of outputs, so that many paths through one hub stay cheap. The graph
     * must not change meanwhile. */
    ord_map *counts;
};

/* A node's outputs in one family. */
enum { ORD_LISTED_NODES = 8 };
typedef struct ord_census {
    size_t count;
    size_t unsure; /* Opaque ones. */
    const ord_node *first[ORD_LISTED_NODES];
} ord_census;

/* ---- match.c ---- */

ord_census ord_take_census(const ord_match *match, const ord_node *node,
                           const ord_node_family *family);
/* What is wrong with the tree itself, completing "got ..."; or NULL. */
const char *ord_pattern_fault(const ord_pattern *pattern);

/* ---- explain.c ---- */

typedef struct ord_failed_match {
    const char *wanted, *actual;
    const ord_path_step *path;
    size_t length;
} ord_failed_match;

ord_failed_match ord_match_explain(ord_arena *arena, const ord_match *match);
/* Each is a count with the first nodes counted: "3: 7 If, 8 Halt, 9 Halt". */
const char *ord_inputs_text(ord_arena *arena, const ord_node *node);
const char *ord_census_text(ord_arena *arena, const ord_census *census);
/* A line for each step. */
void ord_path_append(ord_buffer *out, const ord_path_step *path, size_t length);

#endif

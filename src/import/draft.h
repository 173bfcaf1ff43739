/* A graph as a dump gives it, by the ids of its nodes; and what both importers do with one. */
#ifndef ORD_IMPORT_DRAFT_H
#define ORD_IMPORT_DRAFT_H

#include "import/import.h"
#include "support/map.h"

/* Nodes from before matching have numbers of their own, so their ids start here. */
#define ORD_OLD_NODES INT64_C(1000000000000000000)

typedef struct ord_draft_node {
    int64_t id, idx, con;
    ord_span class_name, spec; /* They must last as long as the draft. */
    ord_position at;
    bool has_con, is_mach;
    uint32_t num_precedence; /* How many of its last edges are. */
    uint32_t num_edges;      /* At least; trailing ones may be null. */
    bool is_removed;
    ord_op *op; /* While the module is made. */
} ord_draft_node;

typedef struct ord_draft_edge {
    int64_t from, to, index; /* These come first, and are its key. */
    ord_position at;
    bool is_removed;
} ord_draft_edge;

/* One compilation. */
typedef struct ord_draft {
    ord_arena arena;
    ORD_VEC(ord_draft_node *) nodes;
    ORD_VEC(ord_draft_edge *) edges;
    /* Ids are mostly dense, and near those of their inputs, which hashing would scatter. */
    ORD_VEC(ord_draft_node *) by_low_id;
    ord_map by_id, by_ends;
    bool is_cumulative; /* Each graph starts from the one before. */
    ord_span method, phase;
    ord_position at;
    int64_t group;
    bool is_after_igvn;
    bool lacks_only_top; /* Which takes nothing from its shape. */
} ord_draft;

/* The state of one file. Every failure unwinds through `arena`. */
typedef struct ord_importer {
    const ord_import *import;
    ord_arena arena;
    ord_arena scratch; /* For one graph or message. */
    ord_module *module;
    uint64_t bytes_read, parts_made;
} ord_importer;

/* ---- draft.c ---- */

/* Runs `body`, and cleans up after a failure in it. */
ord_status ord_importer_try(ord_importer *importer, void (*body)(void *), void *data);
_Noreturn void ord_importer_refuse(ord_importer *importer, ord_status status, ord_position at,
                                   const char *subject, const char *wanted, const char *actual);
void ord_importer_warn(ord_importer *importer, ord_position at, const char *format, ...)
    ORD_PRINTF(3, 4);

/* Empties it of nodes and edges, and frees them. All zero is a draft that can be cleared. */
void ord_draft_clear(ord_importer *importer, ord_draft *draft);
ord_draft_node *ord_draft_find(const ord_draft *draft, int64_t id); /* NULL if it lacks that. */
/* It takes the place of one with its id. */
void ord_draft_add_node(ord_draft *draft, ord_draft_node node);
void ord_draft_add_edge(ord_draft *draft, ord_draft_edge edge);
void ord_draft_remove_edge(ord_draft *draft, ord_draft_edge edge);

/* Takes a decimal number off the front, if there is one that fits. */
bool ord_take_number(ord_span *text, int64_t *number);

/* ---- assemble.c ---- */

/* Makes the module, and hands it over. */
void ord_draft_deliver(ord_importer *importer, ord_draft *draft);

/* ---- infer.c ---- */

/* Marks the nodes of unlisted classes that stand in the flow of control. */
void ord_infer_control(ord_arena *scratch, const ord_op *graph);

#endif

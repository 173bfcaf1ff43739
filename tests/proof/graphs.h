/* Graphs of traits, as the proof holds them. */
#ifndef TESTS_PROOF_GRAPHS_H
#define TESTS_PROOF_GRAPHS_H

#include "proof/outcome.h"

enum { MOST_TRAITS = 4 };

/* One that waits needs the next op verified. */
typedef enum early { NO_EARLY, STRUCTURAL, BEFORE_NESTED, WAITING } early;

/* The checks that a trait has. */
typedef struct groups {
    early early;
    bool after_nested, whole_graph;
} groups;

/* Traits are numbered as the op declares them, so the graphs on N traits include every order of
 * declaration. The number N stands for a trait that the op lacks. After them the op declares
 * `isolated`, and it has both verifiers. */
typedef struct graph {
    int count;
    struct {
        groups has;
        bool has_list;
        int listed[MOST_TRAITS + 1], num_listed;
    } traits[MOST_TRAITS];
} graph;

/* The checks that may pass or fail are known by their step and their trait. OWN is that of the op's
 * verifiers, and NEXT that of the next op's. */
enum { OWN = MOST_TRAITS, NEXT, NUM_OWNERS, NUM_STEPS = 8 };
typedef struct assignment {
    bool is_malformed;
    bool fails[NUM_STEPS][NUM_OWNERS];
} assignment;

enum { OP_LINE = 1, NESTED_LINE, NEXT_LINE };
extern const char *const trait_names[MOST_TRAITS + 1];

/* graph_reference.c */
bool graph_is_allowed(const graph *g);
bool graph_waits(const graph *g); /* Only then is there a next op. */
int graph_count_checks(const graph *g);
void graph_check(const graph *g, const assignment *a, outcome *o);

/* ---- graphs.c ---- */

typedef struct family {
    const char *name;
    int small, full; /* The most traits. */
    const groups *groups;
    int num_groups;
    bool lists_itself, lists_absent, lists_in_any_order;
} family;

extern const family families[];
extern const int num_families;

/* What the verifier is told, in place of the truth. */
typedef enum graph_fault {
    NO_FAULT,
    EDGE_DROPPED,
    LIST_EMPTIED,
    LIST_LEFT_OUT,
    NOT_STRUCTURAL,
    GROUP_MOVED,
    NUM_GRAPH_FAULTS
} graph_fault;

uint64_t count_graphs(const family *f, int most);
/* Stops at the first disagreement. */
bool prove_graphs(const family *f, int most, graph_fault fault, tally *t);

#endif

/* The nodes at which rules are yet to be tried. Inputs come before their users: from the other
 * end, a chain of replacements would move the same uses again at each link. */
#ifndef ORD_PATTERN_WORKLIST_H
#define ORD_PATTERN_WORKLIST_H

#include "pattern/graph.h"

typedef struct ord_worklist {
    ord_node **by_rank;
    uint32_t *ranks; /* By place. */
    bool *holds;     /* By rank. */
    uint32_t *heap;  /* Of ranks. */
    size_t count;
} ord_worklist;

/* It holds every node to begin with, and each at most once. */
ord_worklist ord_worklist_of(const ord_graph *graph);
void ord_worklist_push(ord_worklist *list, const ord_node *node);
ord_node *ord_worklist_pop(ord_worklist *list); /* NULL once it is empty. */

#endif

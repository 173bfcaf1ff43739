/* Dominator trees, by Lengauer and Tarjan's algorithm with path compression. It is close to linear
 * on every graph, which the simpler iterative algorithms are not. Nothing here recurses. */
#include "verify/verifier.h"

/* Nodes are numbered from 1 in depth-first order, and 0 means none. */
typedef struct node {
    const ord_block *block;
    uint32_t parent, semi, dominator, size;
    uint32_t ancestor, best;    /* The forest of nodes that are done. */
    uint32_t bucket, in_bucket; /* The nodes whose semidominator this is, as a list. */
    uint32_t next_successor, first_edge;
} node;

/* An edge into a node, in that node's list. */
typedef struct edge {
    uint32_t from, next;
} edge;

typedef struct graph {
    ord_verifier *v;
    node *nodes;
    uint32_t count;
    ORD_VEC(edge) edges;
    uint32_t *path;
} graph;

static uint32_t add_node(graph *g, const ord_block *block, uint32_t parent)
{
    uint32_t n = g->v->blocks[block->id].first = ++g->count;
    g->nodes[n] = (node){.block = block, .parent = parent, .semi = n, .best = n, .size = 1};
    return n;
}

static void search(graph *g, const ord_block *entry)
{
    ORD_PUSH(&g->v->scratch, g->edges, (edge){0});
    for (uint32_t at = add_node(g, entry, 0); at;) {
        node *from = &g->nodes[at];
        const ord_op *last = from->block->last;
        if (!last || from->next_successor == last->num_successors) {
            at = from->parent;
            continue;
        }
        const ord_block *target = last->successors[from->next_successor++];
        uint32_t known = g->v->blocks[target->id].first;
        uint32_t to = known ? known : add_node(g, target, at);
        ORD_PUSH(&g->v->scratch, g->edges, (edge){at, g->nodes[to].first_edge});
        g->nodes[to].first_edge = (uint32_t)g->edges.count - 1;
        at = known ? at : to;
    }
}

/* The node with the least semidominator on the way from `n` to its root in the forest. */
static uint32_t evaluate(graph *g, uint32_t n)
{
    node *nodes = g->nodes;
    size_t length = 0;
    for (uint32_t at = n; nodes[nodes[at].ancestor].ancestor; at = nodes[at].ancestor)
        g->path[length++] = at;
    while (length) {
        node *at = &nodes[g->path[--length]];
        const node *above = &nodes[at->ancestor];
        if (nodes[above->best].semi < nodes[at->best].semi)
            at->best = above->best;
        at->ancestor = above->ancestor;
    }
    return nodes[n].best;
}

static void find_dominators(graph *g)
{
    node *nodes = g->nodes;
    for (uint32_t n = g->count; n > 1; n--) {
        node *at = &nodes[n], *parent = &nodes[at->parent];
        for (uint32_t e = at->first_edge; e; e = g->edges.items[e].next) {
            uint32_t semi = nodes[evaluate(g, g->edges.items[e].from)].semi;
            at->semi = ORD_MIN(at->semi, semi);
        }
        at->in_bucket = nodes[at->semi].bucket;
        nodes[at->semi].bucket = n;
        at->ancestor = at->parent;
        for (uint32_t m = parent->bucket; m; m = nodes[m].in_bucket) {
            uint32_t best = evaluate(g, m);
            nodes[m].dominator = nodes[best].semi < nodes[m].semi ? best : at->parent;
        }
        parent->bucket = 0;
    }
    for (uint32_t n = 2; n <= g->count; n++)
        if (nodes[n].dominator != nodes[n].semi)
            nodes[n].dominator = nodes[nodes[n].dominator].dominator;
}

/* A dominator precedes what it dominates, so sizes add up backwards and ranges go out forwards. */
static void assign_ranges(graph *g)
{
    node *nodes = g->nodes;
    uint32_t *next_free = g->path;
    for (uint32_t n = g->count; n > 1; n--)
        nodes[nodes[n].dominator].size += nodes[n].size;
    next_free[0] = 1;
    for (uint32_t n = 1; n <= g->count; n++) {
        ord_block_state *state = &g->v->blocks[nodes[n].block->id];
        state->first = next_free[nodes[n].dominator];
        state->last = state->first + nodes[n].size - 1;
        next_free[nodes[n].dominator] += nodes[n].size;
        next_free[n] = state->first + 1;
    }
}

void ord_number_dominators(ord_verifier *v, const ord_region *region)
{
    size_t room = (size_t)region->num_blocks + 1;
    graph g = {v, ORD_NEW(&v->scratch, node, room), .path = ORD_NEW(&v->scratch, uint32_t, room)};
    search(&g, region->first);
    find_dominators(&g);
    assign_ranges(&g);
}

/* A function made ready for specialising: flat, and split wherever a failure may resume. Each of
 * its blocks depends only on its slots and on literals, so it can be copied any number of times,
 * and every merge is right without placing any. */
#ifndef ORD_SPECIALISE_SOURCE_H
#define ORD_SPECIALISE_SOURCE_H

#include "specialise/graph.h"
#include "specialise/program.h"

typedef struct ord_source_block {
    ord_block *block;
    const ord_vertex *vertex;
    ord_value_list slots; /* Its arguments, then the other values that are live into it. */
    size_t num_entries;   /* The edges into it and its conditions: each passes all the slots. */
                          /* Like reverse postorder, but the blocks of a loop are together. */
    size_t rank;
    size_t loop_end;               /* If it heads a loop, the rank after that; else 0. */
    struct ord_source_block *loop; /* The head of the innermost loop around, other than its own. */
    bool ends_at_point;            /* A check may follow its last op but the jump. */
} ord_source_block;

typedef struct ord_source_value {
    ord_known known; /* In the block at hand. A literal's never changes. */
    bool is_literal;
    bool escapes; /* It is used other than to be read, written or freed. */
    bool steers;  /* The way out of a loop depends on it. */
} ord_source_value;

typedef struct ord_source_graph {
    ord_routine *routine;
    ord_flow flow;
    ord_source_block *blocks; /* In the flow's order. */
    ord_source_value *values;
    size_t num_values, num_ops;
    size_t num_passed; /* Slots, once for each entry. */
} ord_source_graph;

ord_source_graph *ord_prepare_source(ord_program_plan *p, ord_routine *r);
/* In loops.c: sets the ranks, the loops, and what steers. */
void ord_find_loops(ord_source_graph *s, ord_arena *arena);

static inline ord_source_block *ord_source_block_of(const ord_source_graph *s,
                                                    const ord_block *block)
{
    return &s->blocks[ord_vertex_of(&s->flow, block)->number];
}

static inline ord_source_value *ord_source_value_of(const ord_source_graph *s,
                                                    const ord_value *value)
{
    return &s->values[value->id - s->flow.since.values];
}

static inline ord_known *ord_known_of(const ord_source_graph *s, const ord_value *value)
{
    return &ord_source_value_of(s, value)->known;
}

static inline bool ord_gives_literal(const ord_source_graph *s, const ord_op *op)
{
    return op->num_results && ord_source_value_of(s, op->results[0])->is_literal;
}

/* Otherwise it is inside an op that was not flattened. */
static inline bool ord_is_top_value(const ord_source_graph *s, const ord_value *value)
{
    return ord_value_block(value)->region == s->flow.region;
}

/* What the edge gives that slot of its target. */
static inline ord_value *ord_passed_to(ord_edge edge, const ord_source_block *to, size_t slot)
{
    return slot < to->block->num_arguments ? edge.values[slot] : to->slots.items[slot];
}

static inline bool ord_loop_holds(const ord_source_block *head, const ord_source_block *block)
{
    return head->rank <= block->rank && block->rank < head->loop_end;
}

/* Does the block end in a choice, of which one way leaves the loop? */
bool ord_may_leave(const ord_source_graph *s, const ord_source_block *block,
                   const ord_source_block *head);

#endif

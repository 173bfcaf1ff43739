/* Which arrivals at a loop's head get a variant of the loop's body to themselves. Any answer gives
 * a right program, as what arrives at one variant is joined. */
#ifndef ORD_SPECIALISE_UNROLL_H
#define ORD_SPECIALISE_UNROLL_H

#include "specialise/source.h"

/* One variant of a loop's body, within one of each unrolled loop around it. NULL is outside all. */
typedef struct ord_lap {
    struct ord_lap *outer;
    const ord_source_block *head;
    uint64_t serial;
    bool has_decided_exit, has_open_exit;
} ord_lap;

typedef struct ord_unroller {
    const ord_source_graph *source;
    ord_arena *arena;
    size_t most_laps;
    struct ord_loop_plan *loops; /* By the number of the head. */
    ord_map laps, counts;
    bool has_given_up; /* On some loop in this round, which leaves laps of it that are no use. */
} ord_unroller;

ord_unroller ord_unroller_create(const ord_source_graph *source, size_t most_laps,
                                 ord_arena *arena);
/* Forgets all laps, and tries the next way for each loop that it gave up on. */
void ord_unroller_restart(ord_unroller *u);
/* Gives up on the outermost loop around that lap and on all after it; with NULL, on all. */
void ord_stop_unrolling(ord_unroller *u, const ord_lap *from);
/* Tells it whether the branch that ends this block is decided, and whether it was in the last run.
 */
void ord_note_branch(ord_unroller *u, ord_lap *lap, const ord_source_block *block, bool is_decided,
                     bool was_decided);

/* What is known at the top of a block. */
typedef struct ord_arrival {
    ord_known *slots;
    ord_facts facts;
} ord_arrival;

/* The lap that an edge from `lap` leads into. */
ord_lap *ord_lap_for(ord_unroller *u, ord_lap *lap, const ord_source_block *to,
                     const ord_arrival *arrival);

#endif

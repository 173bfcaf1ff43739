/* What is done to a function's new blocks, all of which were made after `since`. */
#ifndef ORD_SPECIALISE_CLEANUP_H
#define ORD_SPECIALISE_CLEANUP_H

#include "specialise/graph.h"

/* Takes out block arguments that are always one value, joins blocks that only jump to the next,
 * and puts the copy last. */
void ord_tidy(ord_region *body, ord_ids since, ord_arena *arena);
/* Of specialised code. */
void ord_remove_dead_stores(ord_region *body, ord_ids since, ord_arena *arena);
/* And dead block arguments. */
void ord_remove_dead_ops(ord_region *body, ord_ids since, ord_arena *arena);

/* Keeps the arguments that are marked, by id from `since`, and what the edges pass to them. */
void ord_keep_arguments(const ord_flow *flow, const bool *is_kept);

#endif

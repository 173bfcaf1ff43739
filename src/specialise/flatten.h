/* Turning scf into blocks and branches. */
#ifndef ORD_SPECIALISE_FLATTEN_H
#define ORD_SPECIALISE_FLATTEN_H

#include "ir/ir.h"

/* Is it a branch whose edges graph.h can read? */
bool ord_is_plain_branch(const ord_op *op);
/* True of the sequential ops of scf, unless an unknown op ends one of their blocks. */
bool ord_can_flatten(const ord_op *op);
/* Flattens those ops of the region, and those that come into it thereby. */
void ord_flatten(ord_region *region, ord_arena *scratch);

#endif

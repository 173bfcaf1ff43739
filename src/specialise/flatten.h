/* Turning scf into blocks and branches. */
#ifndef ORD_SPECIALISE_FLATTEN_H
#define ORD_SPECIALISE_FLATTEN_H

#include "ir/ir.h"

/* True of the sequential ops of scf, unless an unknown op ends one of their blocks, a case has
 * arguments, or a loop has allocations on its stack that cannot be made once for all its laps. */
bool ord_can_flatten(const ord_op *op);
/* Flattens those ops of the region, and those that come into it thereby. */
void ord_flatten(ord_region *region, ord_arena *scratch);

#endif

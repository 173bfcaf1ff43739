/* Pictures, for Graphviz. */
#ifndef ORD_HARNESS_OUTPUT_DOT_H
#define ORD_HARNESS_OUTPUT_DOT_H

#include "input/load.h"

#include <stdio.h>

/* One `digraph` of a verified module, with the path of each failed invariant marked. If there are
 * such paths, it holds only them and their neighbours, unless it is to be whole. */
void ord_draw_module(FILE *out, const ord_input *input, bool is_whole);

#endif

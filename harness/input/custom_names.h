/* The names in custom syntax. A converter gives others, but its locations lead back to these. */
#ifndef ORD_HARNESS_INPUT_CUSTOM_NAMES_H
#define ORD_HARNESS_INPUT_CUSTOM_NAMES_H

#include "text/written.h"

typedef struct ord_name_finder {
    ord_written_names *names;
    ORD_VEC(ord_token) tokens;
} ord_name_finder;

/* With no `names` it finds nothing, and costs nothing. */
ord_name_finder ord_name_finder_of(ord_arena *arena, ord_source source, ord_written_names *names);

/* Those of its results, and of a block that it starts. Its position must be its own. These two run
 * under ord_try() for the module's arena. */
void ord_find_op_names(const ord_name_finder *finder, ord_op *op);
void ord_find_argument_name(const ord_name_finder *finder, ord_value *argument, ord_position at);

#endif

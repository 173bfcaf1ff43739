/* C2's dumps as input. */
#ifndef ORD_HARNESS_INPUT_DUMPS_H
#define ORD_HARNESS_INPUT_DUMPS_H

#include "input/source_file.h"
#include "ir/ir.h"

/* The module lasts for the call. */
typedef void ord_take_graph_fn(void *user, ord_module *module);

/* Hands over each graph of a file that is a dump, once, and warns on stderr. Unless the result is
 * ORD_OK, the report gets the fault that ended the reading, or else it has been complained of. */
ord_status ord_read_dump(const ord_source_file *file, const ord_context *context,
                         ord_report *report, ord_take_graph_fn *take, void *user);

/* Makes the dump's graphs the file's modules, in generic syntax. One of machine nodes is left
 * empty. Complains and returns false if some of the file cannot be read. */
bool ord_print_dump(ord_arena *arena, ord_source_file *file);

#endif

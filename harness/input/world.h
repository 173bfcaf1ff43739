/* The values of `ordeal run --stream` and `--at-yield`; docs/reference/running.md has their syntax.
 */
#ifndef ORD_HARNESS_INPUT_WORLD_H
#define ORD_HARNESS_INPUT_WORLD_H

#include "run/machine.h"

/* The function that is to run, as the writes see it. */
typedef struct ord_entry {
    const ord_module *module;
    const ord_form *forms;
    const ord_datum *arguments;
    size_t count;
} ord_entry;

/* Each adds to the world and returns NULL, or says what is wrong. */
const char *ord_read_stream(ord_arena *arena, const char *text, ord_world *world);
const char *ord_read_scripted_write(ord_arena *arena, const char *text, const ord_entry *entry,
                                    ord_world *world);

/* After those of its yield and before those of later ones. */
void ord_add_scripted_write(ord_arena *arena, ord_world *world, ord_scripted_write write);

#endif

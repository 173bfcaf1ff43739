/* The arguments of `ordeal run`; docs/reference/running.md has their syntax. */
#ifndef ORD_HARNESS_INPUT_ARGUMENTS_H
#define ORD_HARNESS_INPUT_ARGUMENTS_H

#include "run/machine.h"

/* Each returns NULL, or what is wrong as "wanted ..., got ...". */
const char *ord_read_scalar(ord_arena *arena, const ord_module *module, const char *word,
                            ord_numeric numeric, ord_cell *cell);
/* It makes no more than `most_bytes`. */
const char *ord_read_argument(ord_arena *arena, const ord_module *module, const char *text,
                              const ord_form *form, uint64_t most_bytes, ord_datum *datum);

typedef ORD_VEC(ord_cell) ord_cell_list;

/* Appends a number, or a list of them. Returns the same. */
const char *ord_read_cells(ord_arena *arena, const ord_module *module, const char *text,
                           ord_numeric numeric, ord_cell_list *numbers);

#endif

/* Printing into buffers. */
#ifndef ORD_TEXT_PRINT_H
#define ORD_TEXT_PRINT_H

#include "ir/ir.h"

/* The aliases that a printed module uses. They keep its size linear in what was read. */
typedef struct ord_aliases {
    const char **names;                    /* By term id; NULL for a term printed in place. */
    ORD_VEC(const ord_term *) definitions; /* Each after those that it uses. */
} ord_aliases;

ord_aliases ord_aliases_choose(const ord_module *module, ord_arena *scratch);

/* With no aliases, everything is expanded. Printing stops soon after `out` has `limit` bytes. */
void ord_term_print(ord_buffer *out, const ord_term *term, const ord_aliases *aliases,
                    size_t limit);
/* The term itself, even if it has an alias. */
void ord_term_print_definition(ord_buffer *out, const ord_term *term, const ord_aliases *aliases);
/* `loc(...)`, as it stands after an op. */
void ord_location_print(ord_buffer *out, const ord_term *location, const ord_aliases *aliases);

void ord_module_append(ord_buffer *out, const ord_module *module);
/* Leaves out the outer builtin.module, if reading the text would put the same one back. */
void ord_module_append_bare(ord_buffer *out, const ord_module *module);
/* Some ops of one module, with the names that their values have in the whole. */
void ord_ops_append(ord_buffer *out, const ord_op *const *ops, size_t count);

/* One short line, for a message. */
const char *ord_term_show(ord_arena *arena, const ord_term *term);

#endif

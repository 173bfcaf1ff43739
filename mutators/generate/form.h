/* An op's types and attributes, spelled as in MLIR but with blanks: N is a size from 2 to 8, M is
 * one more, and @ and $ are scalar types. */
#ifndef ORD_MUTATORS_GENERATE_FORM_H
#define ORD_MUTATORS_GENERATE_FORM_H

#include "core/edit.h"

typedef struct ord_form {
    const char *types;      /* A function type, from the operands to the results; or NULL. */
    const char *attributes; /* The inside of a dictionary; or NULL. */
} ord_form;

typedef struct ord_filled_form {
    const ord_term *types, *attributes;
} ord_filled_form;

/* Draws N. The two types stand for @ and $. */
ord_filled_form ord_fill_form(ord_editor *e, ord_form form, const ord_term *first,
                              const ord_term *second);
void ord_set_attributes(ord_op *op, const ord_term *dictionary); /* Which may be NULL. */
/* A type or an attribute, from text that is known to be one. */
const ord_term *ord_known_term(ord_editor *e, const char *text);
/* An array of so many dictionaries, of which one has the key. */
const ord_term *ord_keyed_list(ord_editor *e, size_t count, const char *key);
/* A mapping of so many loops, at most 10, to threads of a GPU; perhaps with a mask after them. */
const ord_term *ord_thread_mapping(ord_editor *e, size_t count, bool is_masked);

#endif

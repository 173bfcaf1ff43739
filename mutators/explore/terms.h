/* Edits of one type or attribute. Each returns a well-formed term, or NULL if it has none to give.
 */
#ifndef ORD_MUTATORS_EXPLORE_TERMS_H
#define ORD_MUTATORS_EXPLORE_TERMS_H

#include "core/mutation.h"

typedef const ord_term *ord_term_edit(ord_mutation *m, const ord_term *term);

ord_term_edit ord_edit_shape, ord_edit_tokens, ord_edit_map;

/* An affine map of that many dimensions, or NULL. */
const ord_term *ord_random_map(ord_mutation *m, size_t dimensions);
/* NULL unless the text is a type or an attribute. */
const ord_term *ord_read_term(ord_mutation *m, const char *text);
/* Edits a term somewhere in the op's attributes. */
bool ord_edit_attributes(ord_mutation *m, ord_op *op, ord_term_edit *edit);
/* A scalar type, and often an odd one. */
const ord_term *ord_other_scalar(ord_mutation *m);
/* Gives an operand or a result another type, and as far as it can leaves other ops as they were. */
void ord_retype(ord_mutation *m, ord_op *op, size_t at, const ord_term *type);

/* A copy of the list with one item repeated, or some taken off. */
size_t ord_resize_list(ord_mutation *m, void **items, size_t count, size_t size);

#endif

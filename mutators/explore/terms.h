/* Edits of one type or attribute. Each returns a well-formed term, or NULL if it has none to give.
 */
#ifndef ORD_MUTATORS_EXPLORE_TERMS_H
#define ORD_MUTATORS_EXPLORE_TERMS_H

#include "core/mutation.h"

typedef const ord_term *ord_term_edit(ord_mutation *m, const ord_term *term);

ord_term_edit ord_edit_shape, ord_edit_tokens;

/* A copy of the list with one item repeated, or some taken off. */
size_t ord_resize_list(ord_mutation *m, void **items, size_t count, size_t size);

#endif

/* Evaluating the C++ of ODS predicates. What cannot be read or decided is unknown. */
#ifndef ORD_SCHEMA_PREDICATE_H
#define ORD_SCHEMA_PREDICATE_H

#include "schema/schema.h"

typedef struct ord_cpp ord_cpp;

/* Never NULL. The result is in `arena`, and may point into the schema. */
const ord_cpp *ord_cpp_read(ord_arena *arena, const ord_schema *schema, const char *predicate);
/* With the type or attribute as $_self. */
ord_truth ord_cpp_test(const ord_cpp *predicate, const ord_term *self);
/* With a region of so many blocks as $_self. */
ord_truth ord_cpp_test_blocks(const ord_cpp *predicate, size_t num_blocks);
/* Narrows the bounds to those that the predicate sets. False if it may say more. */
bool ord_cpp_block_bounds(const ord_cpp *predicate, size_t *least, size_t *most);

/* A relation may name the fields of its op. It is tested on an op whose counts fit them. */
const ord_cpp *ord_cpp_read_relation(ord_arena *arena, const ord_schema *schema,
                                     const ord_schema_op *op, const char *predicate);
ord_truth ord_cpp_test_op(const ord_cpp *relation, const ord_op *op);

/* Every leaf was understood. Even so, one may be unknown of a dialect's type or attribute. */
bool ord_cpp_is_known(const ord_cpp *predicate);
/* It is the word `true`. */
bool ord_cpp_is_true(const ord_cpp *predicate);

/* Whether MLIR takes them for one. Only a dialect knows which of its spellings are the same. */
ord_truth ord_terms_same(const ord_term *a, const ord_term *b);

#endif

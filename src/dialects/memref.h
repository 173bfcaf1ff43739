/* The verifiers of memref's ops, split by subject. memref.c has their definitions. */
#ifndef ORD_DIALECTS_MEMREF_H
#define ORD_DIALECTS_MEMREF_H

#include "dialects/dialects.h"

/* memref_access.c: allocating, reading and writing. */
ord_check_fn ord_memref_verify_alloc, ord_memref_verify_realloc, ord_memref_verify_indices;
ord_check_fn ord_memref_verify_load, ord_memref_verify_store, ord_memref_verify_atomic;
ord_check_fn ord_memref_verify_copy, ord_memref_verify_global;
void ord_memref_verify_get_global(ord_check *check, const ord_op *op, const ord_op *global);

/* memref_views.c: one buffer under another type. */
ord_check_fn ord_memref_verify_cast, ord_memref_verify_space_cast, ord_memref_verify_view;
ord_check_fn ord_memref_verify_reshape, ord_memref_verify_subview, ord_memref_verify_reinterpret;
ord_check_fn ord_memref_verify_expand, ord_memref_verify_collapse, ord_memref_verify_transpose;

/* Each returns whether the rule held. */
bool ord_memref_expect_alike(ord_check *check, const ord_op *op, bool in_space);
bool ord_memref_expect_identity(ord_check *check, const ord_op *op, const char *field);
bool ord_memref_expect_sizes(ord_check *check, const ord_op *op, const char *sizes);

#endif

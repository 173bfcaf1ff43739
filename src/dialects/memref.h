/* The verifiers of memref's ops, split by subject. memref.c has their definitions. */
#ifndef ORD_DIALECTS_MEMREF_H
#define ORD_DIALECTS_MEMREF_H

#include "dialects/dialects.h"

/* memref_access.c: allocating, reading and writing. */
ord_check_fn ord_memref_verify_alloc, ord_memref_verify_realloc, ord_memref_verify_indices;
ord_check_fn ord_memref_verify_load, ord_memref_verify_store, ord_memref_verify_atomic;
ord_check_fn ord_memref_verify_copy, ord_memref_verify_global, ord_memref_verify_generic_atomic;
ord_check_fn ord_memref_verify_atomic_body, ord_memref_verify_dma_start, ord_memref_verify_dma_wait;
void ord_memref_verify_get_global(ord_check *check, const ord_op *op, const ord_op *global);

/* memref_views.c: one buffer under another type. */
ord_check_fn ord_memref_verify_cast, ord_memref_verify_space_cast, ord_memref_verify_view;
ord_check_fn ord_memref_verify_reshape, ord_memref_verify_subview, ord_memref_verify_reinterpret;
ord_check_fn ord_memref_verify_expand, ord_memref_verify_collapse, ord_memref_verify_transpose;
ord_check_fn ord_memref_verify_metadata, ord_memref_verify_distinct;

/* The static lists of a subview or a reinterpret_cast. */
typedef struct ord_window {
    ord_ints offsets, sizes, strides;
} ord_window;

/* memref_layouts.c: the layouts of views whose shapes have passed. */
void ord_memref_expect_subview_layout(ord_check *check, const ord_op *op, ord_window window);
void ord_memref_expect_transposed_layout(ord_check *check, const ord_op *op, const int64_t *order);
void ord_memref_expect_expanded_layout(ord_check *check, const ord_op *op);
void ord_memref_expect_collapsed_layout(ord_check *check, const ord_op *op);

/* Each returns whether the rule held. */
bool ord_memref_expect_alike(ord_check *check, const ord_op *op, bool in_space);
bool ord_memref_expect_identity(ord_check *check, const ord_op *op, const char *field);
bool ord_memref_expect_sizes(ord_check *check, const ord_op *op, const char *sizes);

#endif

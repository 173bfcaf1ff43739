/* The buf dialect: buffers as ordinary values, whose types hold all their metadata. */
#ifndef ORD_BUF_BUF_H
#define ORD_BUF_BUF_H

#include "ir/ir.h"

#include <ordeal/define.h>

#define ORD_BUF "buf"
/* A unit attribute that makes each iteration of an scf.for a thread. */
#define ORD_BUF_THREADS "buf.threads"

#define ORD_BUF_GLOBAL "global"
#define ORD_BUF_SHARED "shared"

enum {
    ORD_BUF_DYNAMIC = -1, /* An extent that is an operand of the `alloc` or `decl`. */
    ORD_BUF_MOST_RANK = 16,
    ORD_BUF_MOST_DYNAMIC = 6,
    ORD_BUF_MOST_LANES = 1024 /* Of an element, and of a ramp. */
};

/* No buffer spans as much, so that no sum of indices and strides can overflow. */
#define ORD_BUF_MOST_BYTES (INT64_C(1) << 48)

/* What a buffer's type says, with the defaults filled in. A pointer has only the first two. */
typedef struct ord_buf_layout {
    const ord_term *element; /* A scalar, or a vector of lanes. */
    const char *scope;
    size_t rank;
    int64_t shape[ORD_BUF_MOST_RANK];
    int64_t strides[ORD_BUF_MOST_RANK]; /* In elements, if it has any; else it is row-major. */
    bool has_strides;
    int64_t offset;
    int64_t align, offset_factor; /* 0 if not stated. They are carried, and mean nothing here. */
} ord_buf_layout;

/* ---- types.c ---- */

extern const ord_term_def ord_buf_types[2];
extern const ord_constraint ord_is_buffer, ord_is_pointer;

bool ord_type_is_buffer(const ord_term *type);
bool ord_type_is_pointer(const ord_term *type);
/* Of a buffer or a pointer. */
ord_buf_layout ord_buf_layout_of(const ord_term *type);
const ord_term *ord_make_buffer_type(ord_module *module, const ord_buf_layout *layout);
const ord_term *ord_make_pointer_type(ord_module *module, const ord_buf_layout *layout);
bool ord_buf_layouts_equal(const ord_buf_layout *a, const ord_buf_layout *b);
/* Would the parser take a buffer type of this layout? */
bool ord_buf_layout_is_allowed(const ord_buf_layout *layout);

size_t ord_buf_num_dynamic(const ord_buf_layout *layout);
/* Elements from the start of the storage to the end of the last; a dynamic extent counts as 1. */
int64_t ord_buf_span(const ord_buf_layout *layout);
/* Of rank 1, with no strides and no offset. */
bool ord_buf_is_plain(const ord_buf_layout *layout);

/* Of an element, or of a value that is loaded or stored. A scalar has one lane. */
int64_t ord_buf_lanes(const ord_term *type);
int64_t ord_buf_bytes(const ord_term *type);
const ord_term *ord_make_with_lanes(ord_module *module, const ord_term *scalar, int64_t lanes);

/* ---- access.c ---- */

/* A buf.load, a buf.store, or what a buf.allreduce writes. */
typedef struct ord_buf_access {
    size_t buffer;             /* Which operand it is; the indices follow. */
    size_t num_indices;        /* An allreduce has none, and writes element 0. */
    ord_value *value;          /* What is loaded or stored. */
    int64_t ramp, ramp_stride; /* 1 and 1 without a ramp. */
    bool is_load, is_reduction;
} ord_buf_access;

/* For an op whose structure is sound. False for any other kind of op. */
bool ord_buf_access_of(const ord_op *op, ord_buf_access *access);
int64_t ord_attr_or_one(const ord_op *op, const char *name); /* An integer that may be absent. */
bool ord_is_thread_loop(const ord_op *op);
/* Is it an argument of a function's entry block? */
bool ord_is_parameter(const ord_value *value);

/* ---- verify.c ---- */

ord_check_fn ord_buf_verify_sizes, ord_buf_verify_root, ord_buf_verify_scope, ord_buf_verify_fit;
ord_check_fn ord_buf_verify_data, ord_buf_verify_cast, ord_buf_verify_dim, ord_buf_verify_extract;
ord_check_fn ord_buf_verify_indices, ord_buf_verify_lanes, ord_buf_verify_element;
ord_check_fn ord_buf_verify_range, ord_buf_verify_destination;

#endif

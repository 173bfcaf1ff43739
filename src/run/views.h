/* Memrefs and buffers as windows on a storage. */
#ifndef ORD_RUN_VIEWS_H
#define ORD_RUN_VIEWS_H

#include "run/state.h"

/* An element lies at `shift` bytes plus (offset + the sum of index times stride) elements. */
typedef struct ord_view {
    ord_cell handle;
    int64_t shift, offset;
    size_t rank;
    int64_t sizes[ORD_MAX_RUN_RANK], strides[ORD_MAX_RUN_RANK];
} ord_view;

/* A memref's cells are the first four members, then a size and a stride for each dimension. Those
 * of a buffer are its handle and its dynamic extents. */
enum { ORD_MEMREF_HEADER = 4 };

/* ---- forms.c ---- */

/* The view of a whole storage. Where the layout leaves the choice, it is row-major from 0. */
void ord_view_lay_out(ord_view *view, const ord_form *form, const int64_t *extents);
uint64_t ord_view_bytes(const ord_view *view, const ord_form *form);
uint64_t ord_view_count(const ord_view *view); /* Of elements; it saturates. */
/* In bytes, of the element with this number, which counts the offset. */
int64_t ord_view_address(const ord_view *view, const ord_form *form, int64_t element);
/* The number of the element that has this place in row-major order. */
int64_t ord_view_element(const ord_view *view, uint64_t place);

/* ---- views.c ---- */

/* Of a memref or a buffer. One that is poison gives only its handle, and false. */
bool ord_view_get(const ord_machine *m, const ord_value *value, ord_view *view);
void ord_view_set(ord_machine *m, const ord_value *value, const ord_view *view);
/* Both trap: on poison, an ended storage or an index outside; and on a negative extent. */
ord_store *ord_view_index(ord_machine *m, const ord_value *value, ord_values indices,
                          ord_view *view, int64_t *element);
void ord_view_of_sizes(ord_machine *m, const ord_value *result, ord_values sizes, ord_view *view);

/* ---- memref.c ---- */

ord_store *ord_global_store(ord_machine *m, const ord_op *global);
void ord_set_to_global(ord_machine *m, const ord_value *value, const ord_op *global);

#endif

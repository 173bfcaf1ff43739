/* Memref types as plain numbers, worked out with none of the verifier's code. */
#ifndef ORD_MUTATORS_GENERATE_STRIDED_H
#define ORD_MUTATORS_GENERATE_STRIDED_H

#include "core/edit.h"

enum { ORD_HIGHEST_RANK = 9 };

typedef struct ord_strided {
    size_t rank;
    int64_t shape[ORD_HIGHEST_RANK], strides[ORD_HIGHEST_RANK], offset;
    bool has_layout; /* Or else the strides are those of a dense array, and are not spelled. */
    const ord_term *element, *space;
} ord_strided;

/* Is it dynamic, or far from any overflow? */
static inline bool ord_is_modest(int64_t number)
{
    return number == ORD_DYNAMIC || (number > -(1 << 20) && number < 1 << 20);
}

/* Of modest numbers. */
static inline int64_t ord_stride_product(int64_t a, int64_t b)
{
    return a && b && (a == ORD_DYNAMIC || b == ORD_DYNAMIC) ? ORD_DYNAMIC : a * b;
}

/* Sets the strides of a dense array. False if one is not modest. */
bool ord_strided_pack(ord_strided *memref);
/* False unless it is ranked, not empty, of modest numbers, and has strides or no layout. */
bool ord_strided_read(const ord_term *type, ord_strided *memref);
const ord_term *ord_strided_type(ord_editor *e, const ord_strided *memref);

#endif

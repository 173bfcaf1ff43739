/* The strides and offset of a memref. */
#include "traits/traits.h"

static void identity_strides(ord_ints shape, int64_t *strides)
{
    int64_t running = 1;
    strides[0] = 0;
    for (size_t i = shape.count; i > 0; i--) {
        strides[i] = running;
        int64_t size = shape.items[i - 1];
        /* MLIR takes an empty dimension for one of unknown size. */
        if (running == ORD_DYNAMIC || size <= 0 || __builtin_mul_overflow(running, size, &running))
            running = ORD_DYNAMIC;
    }
}

/* Whether an affine map is strided hangs on MLIR's simplifier, so only the plain cases are known.
 */
ord_truth ord_memref_strides(const ord_term *memref, int64_t *strides)
{
    const ord_term *layout = ord_type_layout(memref);
    if (layout && ord_term_kind(layout) != ORD_ATTR_STRIDED)
        return ord_term_items(layout).count > 1 ? ORD_NO : ORD_UNKNOWN;
    ord_ints shape = ord_type_shape(memref);
    if (strides && layout) {
        strides[0] = layout->ints[shape.count];
        memcpy(strides + 1, layout->ints, shape.count * sizeof *strides);
    } else if (strides) {
        identity_strides(shape, strides);
    }
    return ORD_YES;
}

/* Between memref types and their numbers. */
#include "generate/strided.h"

bool ord_strided_pack(ord_strided *memref)
{
    int64_t stride = 1;
    for (size_t i = memref->rank; i-- > 0 && ord_is_modest(stride);) {
        memref->strides[i] = stride;
        stride = ord_stride_product(stride, memref->shape[i]);
    }
    return ord_is_modest(stride);
}

bool ord_strided_read(const ord_term *type, ord_strided *memref)
{
    const ord_term *layout = ord_type_layout(type);
    if (type->kind != ORD_TYPE_MEMREF || type->num_ints > ORD_HIGHEST_RANK ||
        (layout && layout->kind != ORD_ATTR_STRIDED))
        return false;
    *memref = (ord_strided){.rank = type->num_ints,
                            .offset = layout ? layout->ints[type->num_ints] : 0,
                            .has_layout = layout,
                            .element = ord_type_element(type),
                            .space = ord_type_memory_space(type)};
    bool is_plain = ord_is_modest(memref->offset);
    for (size_t i = 0; i < memref->rank; i++) {
        memref->shape[i] = type->ints[i];
        memref->strides[i] = layout ? layout->ints[i] : 0;
        is_plain &=
            type->ints[i] && ord_is_modest(type->ints[i]) && ord_is_modest(memref->strides[i]);
    }
    return is_plain && (layout || ord_strided_pack(memref));
}

const ord_term *ord_strided_type(ord_editor *e, const ord_strided *memref)
{
    int64_t numbers[ORD_HIGHEST_RANK + 1];
    memcpy(numbers, memref->strides, sizeof memref->strides);
    numbers[memref->rank] = memref->offset;
    const ord_term *layout = NULL;
    if (memref->has_layout)
        layout = ORD_TERM(e->module, .kind = ORD_ATTR_STRIDED, .ints = {numbers, memref->rank + 1});
    return ord_make_memref_type(e->module, ORD_TYPE_MEMREF, (ord_ints){memref->shape, memref->rank},
                                memref->element, layout, memref->space);
}

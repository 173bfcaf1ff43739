/* Which builtin types exist. MLIR cannot even construct the others, so the parser refuses them
 * and the mutators avoid them. What a dialect with no definition allows is unknown, and so allowed.
 */
#include "ir/term.h"

#include <ordeal/define.h>

#define NUMBERS (ORD_KIND(ORD_TYPE_INTEGER) | ORD_KIND(ORD_TYPE_FLOAT))
#define VECTOR_ELEMENTS (NUMBERS | ORD_KIND(ORD_TYPE_INDEX) | ORD_KIND(ORD_TYPE_DIALECT))
#define TENSOR_ELEMENTS (VECTOR_ELEMENTS | ORD_KIND(ORD_TYPE_COMPLEX) | ORD_KIND(ORD_TYPE_VECTOR))
#define MEMREF_ELEMENTS                                                                            \
    (TENSOR_ELEMENTS | ORD_KIND(ORD_TYPE_MEMREF) | ORD_KIND(ORD_TYPE_UNRANKED_MEMREF))

#define TENSOR_WANTS "a number, index, complex, vector or dialect type as element"
#define MEMREF_WANTS "a number, index, complex, vector, memref or dialect type as element"

static const struct {
    uint64_t kinds;
    const char *wanted;
} elements[ORD_TYPE_DIALECT + 1] = {
    [ORD_TYPE_COMPLEX] = {NUMBERS, "an integer or a float as element"},
    [ORD_TYPE_VECTOR] = {VECTOR_ELEMENTS, "a number, index or dialect type as element"},
    [ORD_TYPE_TENSOR] = {TENSOR_ELEMENTS, TENSOR_WANTS},
    [ORD_TYPE_UNRANKED_TENSOR] = {TENSOR_ELEMENTS, TENSOR_WANTS},
    [ORD_TYPE_MEMREF] = {MEMREF_ELEMENTS, MEMREF_WANTS},
    [ORD_TYPE_UNRANKED_MEMREF] = {MEMREF_ELEMENTS, MEMREF_WANTS},
};

static const char *layout_fault(const ord_term *type, const ord_term *layout)
{
    if (type->kind == ORD_TYPE_UNRANKED_MEMREF)
        return "no layout on an unranked memref";
    if (layout->kind == ORD_ATTR_DIALECT)
        return NULL;
    if (layout->kind != ORD_ATTR_STRIDED && layout->kind != ORD_ATTR_AFFINE_MAP)
        return "a strided layout or an affine map";
    int64_t rank = layout->kind == ORD_ATTR_STRIDED ? layout->num_ints - 1 : layout->ints[0];
    return rank == type->num_ints ? NULL : "a layout of the memref's rank";
}

const char *ord_type_fault(const ord_term *type, const ord_term **part)
{
    if (!ord_term_is_type(type) || !elements[type->kind].kinds)
        return NULL;
    *part = type->children[0];
    if (!(ORD_KIND((*part)->kind) & elements[type->kind].kinds))
        return elements[type->kind].wanted;
    const ord_term *defined = ord_term_parameter_list(*part);
    if (defined && !defined->ints[0] && (type->kind == ORD_TYPE_VECTOR || ord_type_is_memref(type)))
        return "a type that is defined to be an element, as none from IRDL is";

    *part = type;
    ord_ints shape = ord_type_shape(type);
    for (size_t i = 0; i < shape.count; i++) {
        if (type->kind == ORD_TYPE_VECTOR && shape.items[i] <= 0)
            return "positive, static vector dimensions";
        if (shape.items[i] < 0 && shape.items[i] != ORD_DYNAMIC)
            return "no negative dimension";
    }

    *part = ord_type_layout(type);
    const char *fault = *part ? layout_fault(type, *part) : NULL;
    if (fault)
        return fault;

    *part = ord_type_memory_space(type);
    uint64_t spaces = ORD_KIND(ORD_ATTR_INTEGER) | ORD_KIND(ORD_ATTR_STRING) |
                      ORD_KIND(ORD_ATTR_DICTIONARY) | ORD_KIND(ORD_ATTR_DIALECT);
    if (*part && !(ORD_KIND((*part)->kind) & spaces))
        return "an integer, string, dictionary or dialect attribute as memory space";
    return NULL;
}

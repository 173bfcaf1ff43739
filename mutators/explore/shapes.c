/* Changing a type's rank, dimensions, kind, element or layout. */
#include "explore/terms.h"

size_t ord_resize_list(ord_mutation *m, void **items, size_t count, size_t size)
{
    const char *old = *items;
    char *copy = *items = ord_arena_alloc(m->e.scratch, count + 1, size);
    if (!count)
        return 1;
    size_t at = ord_below(m, count), edit = ord_below(m, 5);
    memcpy(copy, old, (at + 1) * size);
    if (edit < 2) {
        memcpy(copy + (at + 1) * size, old + at * size, (count - at) * size);
        return count + 1;
    }
    memcpy(copy + at * size, old + (at + 1) * size, (count - at - 1) * size);
    return edit < 4 ? count - 1 : 0;
}

static ord_ints other_shape(ord_mutation *m, ord_ints shape)
{
    void *items = (void *)shape.items;
    if (!shape.count || ord_one_in(m->e.random, 2)) {
        size_t count = ord_resize_list(m, &items, shape.count, sizeof(int64_t));
        return (ord_ints){items, count};
    }
    int64_t *sizes = ord_arena_copy(m->e.scratch, items, shape.count, sizeof *sizes);
    size_t at = ord_below(m, shape.count);
    int64_t size = ord_random_boundary(&m->e, sizes[at]);
    sizes[at] = size < 0 ? ORD_DYNAMIC : size;
    return (ord_ints){sizes, shape.count};
}

static const ord_term *with_other_layout(ord_mutation *m, const ord_term *type)
{
    static const int64_t steps[] = {0, 1, 1, 4, -1, ORD_DYNAMIC};
    ord_ints shape = ord_type_shape(type);
    int64_t *strides = ORD_NEW(m->e.scratch, int64_t, shape.count + 1);
    for (size_t i = 0; i <= shape.count; i++)
        strides[i] = ORD_PICK(m->e.random, steps);
    const ord_term *layout = ord_type_layout(type), *space = ord_type_memory_space(type);
    size_t edit = type->kind == ORD_TYPE_MEMREF ? ord_below(m, 5) : 0;
    if (edit > 2)
        layout =
            ORD_TERM(m->e.module, .kind = ORD_ATTR_STRIDED, .ints = {strides, shape.count + 1});
    else if (edit)
        layout = ord_random_map(m, shape.count);
    else
        space = ord_make_integer(m->e.module, ord_int_type(&m->e, 64), 3);
    return ord_make_memref_type(m->e.module, type->kind, shape, type->children[0], layout, space);
}

static const ord_term *with_scalable_flipped(ord_mutation *m, const ord_term *vector)
{
    size_t rank = vector->num_ints / 2;
    int64_t *ints = ord_arena_copy(m->e.scratch, vector->ints, vector->num_ints, sizeof *ints);
    if (rank)
        ints[rank + ord_below(m, rank)] ^= 1;
    return ORD_TERM(m->e.module, .kind = ORD_TYPE_VECTOR, .children = {vector->children, 1},
                    .ints = {ints, 2 * rank});
}

const ord_term *ord_other_scalar(ord_mutation *m)
{
    static const size_t widths[] = {0, 1, 7, 63, 65, 1024, (1 << 24) - 1};
    static const char *const floats[] = {"f8E5M2", "f4E2M1FN", "tf32", "f80", "f128"};
    switch (ord_below(m, 4)) {
    case 0:
        return ord_int_type(&m->e, ORD_PICK(m->e.random, widths));
    case 1:
        return ord_float_type(&m->e, ORD_PICK(m->e.random, floats));
    default:
        return ord_random_type(&m->e);
    }
}

static const ord_term *reshape(ord_mutation *m, const ord_term *type)
{
    ord_kind kind =
        (ord_kind)(ORD_TYPE_VECTOR + ord_below(m, ORD_TYPE_UNRANKED_MEMREF - ORD_TYPE_VECTOR + 1));
    const ord_term *element = ord_type_element(type);
    ord_ints shape = ord_type_shape(type);
    size_t edit = ord_below(m, 8);
    if (edit < (ord_type_is_memref(type) ? 1 : 2))
        return ord_make_with_element(m->e.module, type, ord_other_scalar(m));
    if (!ord_type_is_shaped(type))
        return ord_shaped_type(&m->e, kind, other_shape(m, shape), type);
    if (edit == 2)
        return ord_one_in(m->e.random, 4) ? element : ord_shaped_type(&m->e, kind, shape, element);
    if ((edit == 1 || edit == 3) && ord_type_is_memref(type))
        return with_other_layout(m, type);
    if (edit == 3 && type->kind == ORD_TYPE_VECTOR)
        return with_scalable_flipped(m, type);
    ord_term_parts parts = ord_term_parts_of(type);
    parts.ints = other_shape(m, shape);
    /* The layout and the encoding can stay only while the rank does. */
    if (parts.ints.count == shape.count && type->kind != ORD_TYPE_VECTOR &&
        ord_type_is_ranked(type))
        return ord_term_intern(m->e.module, &parts);
    return ord_shaped_type(&m->e, type->kind, parts.ints, element);
}

const ord_term *ord_edit_shape(ord_mutation *m, const ord_term *type)
{
    const ord_term *part, *other = ord_term_is_type(type) ? reshape(m, type) : type;
    return other != type && !ord_type_fault(other, &part) ? other : NULL;
}

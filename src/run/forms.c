/* How a value of each type is held, and where the elements of its storage lie. */
#include "buf/buf.h"
#include "run/views.h"
#include "traits/traits.h"

_Static_assert((int)ORD_BUF_MOST_RANK <= (int)ORD_MAX_RUN_RANK, "a view must hold any buffer");

/* Far past any cap, and small enough that sums of such cannot overflow. */
#define MOST_LANES (UINT64_C(1) << 40)

static uint64_t capped_product(uint64_t a, uint64_t b, uint64_t cap)
{
    return b && a > cap / b ? cap : a * b;
}

/* A number, or a vector or a tensor of a fixed count of them. */
static bool hold_numbers(ord_form *form, const ord_term *type)
{
    ord_ints shape = ord_type_shape(type);
    form->lanes = 1;
    for (size_t i = 0; i < shape.count; i++) {
        if (shape.items[i] < 0 || ord_type_is_scalable(type, i))
            return false;
        form->lanes = capped_product(form->lanes, (uint64_t)shape.items[i], MOST_LANES);
    }
    bool has_lanes = type->kind == ORD_TYPE_VECTOR || type->kind == ORD_TYPE_TENSOR;
    return ord_numeric_of(has_lanes ? ord_type_element(type) : type, &form->numeric);
}

static bool hold_memref(ord_form *form, ord_arena *arena)
{
    const ord_term *type = form->type;
    form->shape = ord_type_shape(type);
    size_t rank = ord_type_is_ranked(type) ? form->shape.count : ORD_MAX_RUN_RANK;
    form->num_cells = ORD_MEMREF_HEADER + 2 * rank;
    if (rank > ORD_MAX_RUN_RANK || !hold_numbers(form, ord_type_element(type)) || !form->lanes)
        return false;
    if (!ord_type_layout(type) || ord_memref_is_identity(type) == ORD_YES)
        return true;
    int64_t *layout = ORD_NEW(arena, int64_t, rank + 1);
    form->layout = layout;
    return ord_memref_strides(type, layout) == ORD_YES;
}

static bool hold_buffer(ord_form *form, ord_arena *arena)
{
    ord_buf_layout buffer = ord_buf_layout_of(form->type);
    int64_t *shape = ORD_NEW(arena, int64_t, buffer.rank);
    int64_t *layout = ORD_NEW(arena, int64_t, buffer.rank + 1);
    layout[0] = buffer.offset;
    for (size_t i = 0; i < buffer.rank; i++) {
        shape[i] = buffer.shape[i] == ORD_BUF_DYNAMIC ? ORD_DYNAMIC : buffer.shape[i];
        layout[i + 1] = buffer.has_strides ? buffer.strides[i] : ORD_DYNAMIC;
    }
    form->shape = (ord_ints){shape, buffer.rank};
    form->layout = layout;
    form->num_cells = 1 + ord_buf_num_dynamic(&buffer);
    return hold_numbers(form, buffer.element);
}

ord_form ord_form_of(const ord_term *type, ord_arena *arena)
{
    ord_form form = {.type = type, .kind = ORD_FORM_FUNCTION, .num_cells = 1};
    bool is_held = true;
    if (ord_type_is_memref(type)) {
        form.kind = ORD_FORM_MEMREF;
        is_held = hold_memref(&form, arena);
    } else if (ord_type_is_buffer(type) || ord_type_is_pointer(type)) {
        form.kind = ord_type_is_buffer(type) ? ORD_FORM_BUFFER : ORD_FORM_POINTER;
        is_held = hold_buffer(&form, arena);
    } else if (type->kind != ORD_TYPE_FUNCTION) {
        form.kind = ORD_FORM_NUMBERS;
        is_held = hold_numbers(&form, type);
        form.num_cells = form.lanes;
    }
    form.num_dynamic = ord_ints_num_dynamic(form.shape);
    return is_held ? form : (ord_form){.type = type};
}

void ord_view_lay_out(ord_view *view, const ord_form *form, const int64_t *extents)
{
    view->rank = form->shape.count;
    view->shift = 0;
    view->offset = form->layout && form->layout[0] != ORD_DYNAMIC ? form->layout[0] : 0;
    int64_t row = 1;
    for (size_t i = view->rank, left = form->num_dynamic; i-- > 0;) {
        view->sizes[i] =
            form->shape.items[i] == ORD_DYNAMIC ? extents[--left] : form->shape.items[i];
        bool is_given = form->layout && form->layout[i + 1] != ORD_DYNAMIC;
        view->strides[i] = is_given ? form->layout[i + 1] : row;
        row = ord_address(0, view->strides[i], view->sizes[i]);
    }
}

uint64_t ord_view_count(const ord_view *view)
{
    uint64_t count = 1;
    for (size_t i = 0; i < view->rank; i++)
        count = capped_product(count, (uint64_t)view->sizes[i], ORD_HUGE_BYTES);
    return count;
}

uint64_t ord_view_bytes(const ord_view *view, const ord_form *form)
{
    if (!ord_view_count(view))
        return 0;
    int64_t span = ord_address(1, ORD_MAX(view->offset, 0), 1);
    for (size_t i = 0; i < view->rank; i++)
        if (view->strides[i] > 0 || view->strides[i] == INT64_MIN)
            span = ord_address(span, view->sizes[i] - 1, view->strides[i]);
    return capped_product((uint64_t)span, ord_form_element_bytes(form), ORD_HUGE_BYTES);
}

int64_t ord_view_address(const ord_view *view, const ord_form *form, int64_t element)
{
    return ord_address(view->shift, element, (int64_t)ord_form_element_bytes(form));
}

int64_t ord_view_element(const ord_view *view, uint64_t place)
{
    int64_t element = view->offset;
    for (size_t i = view->rank; i-- > 0 && place; place /= (uint64_t)view->sizes[i])
        element =
            ord_address(element, (int64_t)(place % (uint64_t)view->sizes[i]), view->strides[i]);
    return element;
}

uint64_t ord_form_bytes(const ord_form *form, const int64_t *extents)
{
    ord_view view;
    ord_view_lay_out(&view, form, extents);
    return ord_view_bytes(&view, form);
}

bool ord_form_fit(const ord_form *form, uint64_t bytes, int64_t *extent)
{
    if (form->num_dynamic > 1)
        return false;
    int64_t low = 0, high = (int64_t)bytes;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (ord_form_bytes(form, &middle) < bytes)
            low = middle + 1;
        else
            high = middle;
    }
    *extent = low;
    return form->kind == ORD_FORM_POINTER || ord_form_bytes(form, extent) == bytes;
}

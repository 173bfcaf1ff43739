/* The allocations, views and accesses of a buffer program. */
#include "buffers/program.h"

/* ---- Layouts ---- */

static int64_t least_extent(const ord_buf_layout *layout, size_t axis)
{
    return layout->shape[axis] == ORD_BUF_DYNAMIC ? 1 : layout->shape[axis];
}

/* One past the last element's number. */
static int64_t reach(const ord_buf_layout *layout)
{
    int64_t last = 0;
    for (size_t i = 0; i < layout->rank; i++) {
        int64_t extent = least_extent(layout, i);
        last = layout->has_strides ? last + (extent - 1) * layout->strides[i]
                                   : last * extent + extent - 1;
    }
    return layout->offset + last + 1;
}

static bool is_dense(const ord_buf_layout *layout)
{
    return !layout->has_strides && !layout->offset;
}

ord_buf_layout ord_draw_layout(ord_program *p, const ord_term *element, int64_t most_elements)
{
    enum { TRIES = 8 };
    static const size_t ranks[] = {0, 1, 1, 1, 1, 1, 2, 2, 2, 3};
    static const int64_t longest[] = {0, 16, 5, 3};
    for (int i = 0; i < TRIES; i++) {
        ord_buf_layout layout = {element, ORD_BUF_GLOBAL, .rank = ORD_PICK(p->e->random, ranks)};
        layout.has_strides = layout.rank && ord_program_one_in(p, 3);
        layout.offset = ord_program_one_in(p, 3) ? 1 + ord_program_below(p, 4) : 0;
        for (size_t k = 0; k < layout.rank; k++) {
            layout.shape[k] = 1 + ord_program_below(p, longest[layout.rank]);
            layout.strides[k] = ord_program_below(p, 6);
        }
        if (reach(&layout) <= most_elements)
            return layout;
    }
    return (ord_buf_layout){element, ORD_BUF_GLOBAL, 1, .shape = {most_elements}};
}

static ord_view add_view(ord_program *p, ord_value *value, ord_backing *store)
{
    ord_view view = {value, store, .layout = ord_buf_layout_of(value->type)};
    for (size_t i = 0; i < view.layout.rank; i++)
        view.least[i] = least_extent(&view.layout, i);
    ORD_PUSH(p->e->scratch, p->views, view);
    return view;
}

ord_view ord_adopt(ord_program *p, ord_value *buffer, int64_t lanes)
{
    ord_backing *store = ORD_NEW(p->e->scratch, ord_backing, 1);
    ord_view view = add_view(p, buffer, store);
    store->bytes = reach(&view.layout) * ord_buf_bytes(view.layout.element);
    store->lanes = lanes;
    store->takes_scalars = lanes > 1 && ord_program_one_in(p, 3);
    return view;
}

/* The later the likelier, which makes chains of aliases. */
bool ord_draw_view(ord_program *p, const ord_backing *of, ord_view *view)
{
    size_t total = 0;
    for (size_t i = 0, weight = 0; i < p->views.count; i++) {
        const ord_view *each = &p->views.items[i];
        if (each->store->is_retired || (of && each->store != of))
            continue;
        total += ++weight;
        if (ord_random_below(p->e->random, total) < weight)
            *view = *each;
    }
    return total;
}

/* ---- Accesses ---- */

/* A ramp of 1 is none. */
static void emit_access(ord_program *p, const ord_view *view, ord_value *const *indices,
                        const int64_t ramp[2], bool is_load)
{
    const ord_term *element = view->layout.element;
    const ord_term *type = ord_make_with_lanes(p->e->module, ord_type_element(element),
                                               ramp[0] * ord_buf_lanes(element));
    ord_value *value = is_load ? ord_emit_value(p->at, "buf.load", ORD_USING(view->value), type)
                               : ord_draw_varying(p, type);
    ord_op *op = is_load ? value->op : ord_emit(p->at, "buf.store", ORD_USING(value, view->value));
    ord_op_splice_operands(op, op->num_operands, 0, indices, view->layout.rank);
    if (ramp[0] > 1)
        ord_op_set_int(op, "ramp", ramp[0]);
    if (ramp[0] > 1 && ramp[1] != 1)
        ord_op_set_int(op, "ramp_stride", ramp[1]);
    if (is_load)
        ord_observe(p, value);
}

static int64_t own_ramp(const ord_view *view)
{
    return ord_buf_lanes(view->layout.element) > 1 ? 1 : view->store->lanes;
}

void ord_access(ord_program *p, const ord_view *view, bool is_load)
{
    size_t rank = view->layout.rank;
    int64_t ramp[2] = {own_ramp(view), 1}, last = rank ? view->least[rank - 1] : 0;
    if (is_load && view->store->takes_scalars && ord_program_one_in(p, 2))
        ramp[0] = 1;
    int64_t multiple_of = ramp[0];
    if (view->store->lanes == 1 && last > 1 && ord_program_one_in(p, 3)) {
        ramp[0] = 2 + ord_program_below(p, ORD_MIN(last - 1, 3));
        ramp[1] = 2 * (ramp[0] - 1) < last && ord_program_one_in(p, 3) ? 2 : 1;
    }
    ord_value *indices[ORD_BUF_MOST_RANK];
    for (size_t i = 0; i < rank; i++)
        indices[i] = i + 1 < rank ? ord_draw_index(p, view->least[i], 1)
                                  : ord_draw_index(p, last - (ramp[0] - 1) * ramp[1], multiple_of);
    emit_access(p, view, indices, ramp, is_load);
}

static ord_value *emit_extent(ord_program *p, const ord_view *view, size_t axis)
{
    if (view->layout.shape[axis] != ORD_BUF_DYNAMIC)
        return ord_emit_index(p->at, view->layout.shape[axis]);
    ord_value *extent =
        ord_emit_value(p->at, "buf.dim", ORD_USING(view->value), ord_make_index_type(p->e->module));
    ord_op_set_int(extent->op, "axis", (int64_t)axis);
    return extent;
}

/* Loops over the axes from that one on, round an access of every element. */
static void sweep(ord_program *p, const ord_view *view, size_t axis, ord_value **indices,
                  bool is_load)
{
    enum { MOST_DYNAMIC_EXTENT = 8 };
    if (axis == view->layout.rank) {
        emit_access(p, view, indices, (int64_t[]){own_ramp(view), 1}, is_load);
        return;
    }
    int64_t step = axis + 1 == view->layout.rank ? own_ramp(view) : 1;
    int64_t extent = view->layout.shape[axis];
    ord_value *bound = emit_extent(p, view, axis);
    ord_program outer = ord_program_enter_loop(
        p, bound, (extent == ORD_BUF_DYNAMIC ? MOST_DYNAMIC_EXTENT : extent) - step, step);
    indices[axis] = p->indices.items[p->indices.count - 1].value;
    sweep(p, view, axis + 1, indices, is_load);
    ord_program_leave(p, &outer, "scf.yield", ORD_NOTHING);
}

static void sweep_all(ord_program *p, const ord_view *view, bool is_load)
{
    ord_value *indices[ORD_BUF_MOST_RANK];
    sweep(p, view, 0, indices, is_load);
}

void ord_make_load(ord_program *p)
{
    ord_view view;
    if (ord_draw_view(p, NULL, &view))
        ord_access(p, &view, true);
}

void ord_make_store(ord_program *p)
{
    ord_view view;
    if (ord_draw_view(p, NULL, &view))
        ord_access(p, &view, false);
}

/* Mostly through a view, and after other buffers have been written: a slot that was given away too
 * soon then shows in the result. */
void ord_make_last_use(ord_program *p)
{
    ord_view view;
    const ord_backing *oldest = NULL;
    for (size_t i = p->views.count; i-- > 0;)
        if (p->views.items[i].store->is_allocated && !p->views.items[i].store->is_retired)
            oldest = p->views.items[i].store;
    if (!oldest || !ord_draw_view(p, oldest, &view))
        return;
    if (p->trips < 8 && ord_program_one_in(p, 2))
        sweep_all(p, &view, true);
    else
        ord_access(p, &view, true);
    view.store->is_retired = true;
}

/* ---- Views ---- */

static ord_view declare(ord_program *p, ord_value *pointer, const ord_view *source,
                        ord_buf_layout layout)
{
    layout.scope = source->layout.scope;
    return add_view(
        p, ord_emit_decl(p->at, pointer, ord_make_buffer_type(p->e->module, &layout), ORD_NOTHING),
        source->store);
}

static ord_buf_layout draw_vector_view(ord_program *p, const ord_view *source)
{
    const ord_term *scalar = ord_type_element(source->layout.element);
    int64_t lanes = source->store->lanes;
    int64_t count = 1 + ord_program_below(p, source->store->bytes / ord_buf_bytes(scalar) / lanes);
    if (ord_program_one_in(p, 5))
        return (ord_buf_layout){ord_make_with_lanes(p->e->module, scalar, lanes), .rank = 1,
                                .shape = {count}};
    /* An offset stands in the way of the rewrite. */
    int64_t offset = count > 1 && ord_program_one_in(p, 8) ? lanes : 0;
    return (ord_buf_layout){scalar, .rank = 1, .shape = {count * lanes - offset}, .offset = offset};
}

void ord_declare_on(ord_program *p, ord_value *pointer, const ord_view *source)
{
    const ord_term *element = source->layout.element;
    if (source->store->lanes > 1) {
        declare(p, pointer, source, draw_vector_view(p, source));
        return;
    }
    const ord_term *other = ord_draw_scalar_type(p);
    if (ord_program_one_in(p, 6))
        other = ord_make_with_lanes(p->e->module, other, 2);
    if (ord_buf_bytes(other) <= source->store->bytes && ord_program_one_in(p, 3))
        element = other;
    declare(p, pointer, source,
            ord_draw_layout(p, element, source->store->bytes / ord_buf_bytes(element)));
}

void ord_make_view(ord_program *p)
{
    ord_view source;
    if (!ord_draw_view(p, NULL, &source) || source.store->is_private)
        return;
    ord_value *pointer = ord_emit_data(p->at, source.value);
    if (ord_program_one_in(p, 24)) {
        ord_buf_layout bytes = {ord_int_type(p->e, 8), .scope = source.layout.scope};
        pointer = ord_emit_value(p->at, "buf.cast", ORD_USING(pointer),
                                 ord_make_pointer_type(p->e->module, &bytes));
    }
    ord_declare_on(p, pointer, &source);
    ord_view view = p->views.items[p->views.count - 1];
    if (ord_program_one_in(p, 2))
        ord_access(p, &view, ord_program_one_in(p, 2));
}

/* ---- Allocations ---- */

static ord_view allocate(ord_program *p, ord_buf_layout layout, int64_t lanes)
{
    static const char *const scopes[] = {ORD_BUF_SHARED, "local", "warp"};
    if (ord_program_one_in(p, 6))
        layout.scope = ORD_PICK(p->e->random, scopes);
    if (ord_program_one_in(p, 8))
        layout.align = 16 << ord_program_below(p, 3);
    ord_value *sizes[ORD_BUF_MOST_RANK];
    size_t count = ord_buf_num_dynamic(&layout);
    for (size_t i = 0; i < count; i++) {
        ord_value *index = ord_draw_index(p, 6, 1);
        sizes[i] = ord_emit_binary_with(p->at, "arith.addi", index, 1);
    }
    ord_view view = ord_adopt(p,
                              ord_emit_value(p->at, "buf.alloc", (ord_operands){sizes, count},
                                             ord_make_buffer_type(p->e->module, &layout)),
                              lanes);
    view.store->is_allocated = true;
    return view;
}

/* Its gaps must be filled too, if views are to see them. */
static void fill(ord_program *p, ord_view view)
{
    if (is_dense(&view.layout) &&
        (view.store->is_private || view.store->lanes > 1 || ord_buf_num_dynamic(&view.layout) ||
         !ord_program_one_in(p, 4))) {
        sweep_all(p, &view, false);
    } else if (view.store->is_private || ord_buf_num_dynamic(&view.layout)) {
        view.store->is_private = true;
        sweep_all(p, &view, false);
    } else {
        ord_value *pointer = ord_emit_data(p->at, view.value);
        ord_buf_layout whole = {view.layout.element, .rank = 1, .shape = {reach(&view.layout)}};
        view = declare(p, pointer, &view, whole);
        sweep_all(p, &view, false);
    }
}

void ord_make_allocation(ord_program *p)
{
    enum { MOST_ELEMENTS = 24 };
    static const int64_t lane_counts[] = {2, 4, 4, 8, 3};
    const ord_term *element = ord_draw_scalar_type(p);
    int64_t lanes = 1, kind = ord_program_below(p, 12);
    if (kind == 0)
        element = ord_make_with_lanes(p->e->module, element, 2 + ord_program_below(p, 3));
    ord_buf_layout layout = ord_draw_layout(p, element, p->trips < 8 ? MOST_ELEMENTS : 6);
    if (kind >= 9) {
        lanes = ORD_PICK(p->e->random, lane_counts);
        layout = (ord_buf_layout){element, ORD_BUF_GLOBAL, .rank = 1 + ord_program_one_in(p, 5)};
        layout.shape[0] = 2;
        layout.shape[layout.rank - 1] = lanes * (1 + ord_program_below(p, 3));
    } else if (kind >= 7 && layout.rank) {
        layout.shape[ord_program_below(p, (int64_t)layout.rank)] = ORD_BUF_DYNAMIC;
    } else if (kind == 6) {
        layout =
            (ord_buf_layout){ord_int_type(p->e, 32), ORD_BUF_GLOBAL, 1, .shape = {ORD_BUF_DYNAMIC}};
    }
    ord_view view = allocate(p, layout, lanes);
    view.store->is_private = ord_program_one_in(p, 5);
    if (ord_program_one_in(p, 16))
        view.store->is_retired = true;
    else
        fill(p, view);
}

void ord_make_guarded_allocation(ord_program *p)
{
    ord_value *condition = ord_draw_condition(p);
    ord_value *near = ord_emit_index(p->at, 2), *far = ord_emit_index(p->at, 64);
    ord_value *shift =
        ord_emit_value(p->at, "arith.select", ORD_USING(condition, near, far), far->type);
    ord_value *size = ord_emit_binary(p->at, "arith.shli", near, shift);
    ord_make_allocation(p);
    ord_make_last_use(p);

    ord_op *branch = ord_emit(p->at, "scf.if", ORD_USING(condition));
    ord_program outer = ord_program_enter(p, branch, (ord_terms){0});
    ord_add_region(branch);
    ord_buf_layout layout = {ord_int_type(p->e, 32), ORD_BUF_GLOBAL, 1, .shape = {ORD_BUF_DYNAMIC}};
    ord_value *buffer = ord_emit_value(p->at, "buf.alloc", ORD_USING(size),
                                       ord_make_buffer_type(p->e->module, &layout));
    ord_view view = ord_adopt(p, buffer, 1);
    fill(p, view);
    ord_access(p, &view, true);
    ord_program_leave(p, &outer, "scf.yield", ORD_NOTHING);
}

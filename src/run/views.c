/* Reading and making views, and the ops of memref that only do that. MLIR may run these ops where
 * the program did not, so a view that is wrong is poison, and it is its use that traps. */
#include "run/views.h"

bool ord_view_get(const ord_machine *m, const ord_value *value, ord_view *view)
{
    const ord_form *form = ord_form_at(m, value);
    const ord_cell *cells = ord_cell_at(m, value);
    view->handle = cells[0];
    view->rank = 0;
    if (cells[0].is_poison)
        return false;
    if (form->kind != ORD_FORM_MEMREF) {
        int64_t extents[ORD_MAX_RUN_RANK];
        for (size_t i = 0; i < form->num_dynamic; i++)
            extents[i] = (int64_t)cells[1 + i].bits;
        ord_view_lay_out(view, form, extents);
        return true;
    }
    view->shift = (int64_t)cells[1].bits;
    view->offset = (int64_t)cells[2].bits;
    view->rank = ord_type_is_ranked(form->type) ? form->shape.count
                                                : ORD_MIN(cells[3].bits, ORD_MAX_RUN_RANK);
    for (size_t i = 0; i < view->rank; i++) {
        view->sizes[i] = (int64_t)cells[ORD_MEMREF_HEADER + 2 * i].bits;
        view->strides[i] = (int64_t)cells[ORD_MEMREF_HEADER + 2 * i + 1].bits;
    }
    return true;
}

void ord_view_set(ord_machine *m, const ord_value *value, const ord_view *view)
{
    const ord_form *form = ord_form_at(m, value);
    ord_cell *cells = ord_cell_at(m, value);
    *cells++ = view->handle;
    if (form->kind != ORD_FORM_MEMREF) {
        for (size_t i = 0; i < view->rank; i++)
            if (form->shape.items[i] == ORD_DYNAMIC)
                *cells++ = (ord_cell){.bits = (uint64_t)view->sizes[i]};
        return;
    }
    *cells++ = (ord_cell){.bits = (uint64_t)view->shift};
    *cells++ = (ord_cell){.bits = (uint64_t)view->offset};
    *cells++ = (ord_cell){.bits = view->rank};
    for (size_t i = 0; i < view->rank; i++) {
        *cells++ = (ord_cell){.bits = (uint64_t)view->sizes[i]};
        *cells++ = (ord_cell){.bits = (uint64_t)view->strides[i]};
    }
}

ord_store *ord_view_index(ord_machine *m, const ord_value *value, ord_values indices,
                          ord_view *view, int64_t *element)
{
    if (!ord_view_get(m, value, view))
        ord_machine_trap_poison(m, "storage", view->handle);
    ord_store *store = ord_store_live(m, view->handle);
    if (indices.count != view->rank)
        ord_machine_trap(m, "index count", ORD_SAY(m, "%zu", view->rank),
                         ORD_SAY(m, "%zu", indices.count));
    *element = view->offset;
    for (size_t i = 0; i < indices.count; i++) {
        int64_t index = (int64_t)ord_decisive(m, indices.items[i], "index");
        ord_check_index(m, i, index, view->sizes[i]);
        *element = ord_address(*element, index, view->strides[i]);
    }
    return store;
}

void ord_view_of_sizes(ord_machine *m, const ord_value *result, ord_values sizes, ord_view *view)
{
    int64_t extents[ORD_MAX_RUN_RANK];
    for (size_t i = 0; i < sizes.count; i++)
        if ((extents[i] = (int64_t)ord_decisive(m, sizes.items[i], "extent")) < 0)
            ord_machine_trap(m, "extent", "one from 0 up", ORD_SAY(m, "%" PRId64, extents[i]));
    ord_view_lay_out(view, ord_form_at(m, result), extents);
}

/* ---- One view from another ---- */

/* `to` starts as a copy of `from`. False if the op is undefined for it. */
typedef struct view_rule {
    bool (*make)(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to);
} view_rule;

/* Holds the view to what its type states. A stride that no index multiplies is the type's. */
static bool conform(const ord_form *form, ord_view *view)
{
    bool is_ranked = ord_type_is_ranked(form->type);
    if (is_ranked && view->rank != form->shape.count)
        return false;
    for (size_t i = 0; i < view->rank; i++)
        if (view->sizes[i] < 0 || (is_ranked && form->shape.items[i] != ORD_DYNAMIC &&
                                   form->shape.items[i] != view->sizes[i]))
            return false;
    if (!is_ranked)
        return true;
    bool is_empty = !ord_view_count(view);
    int64_t row = 1, offset = form->layout ? form->layout[0] : 0;
    for (size_t i = view->rank; i-- > 0; row = ord_address(0, row, view->sizes[i])) {
        int64_t stated = form->layout ? form->layout[i + 1] : row;
        if (stated != ORD_DYNAMIC && stated != view->strides[i] && view->sizes[i] > 1 && !is_empty)
            return false;
        view->strides[i] = stated == ORD_DYNAMIC ? view->strides[i] : stated;
    }
    return offset == ORD_DYNAMIC || offset == view->offset;
}

static const ord_cell *first_poison(const ord_machine *m, const ord_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (ord_cell_at(m, op->operands[i])->is_poison)
            return ord_cell_at(m, op->operands[i]);
    return NULL;
}

static void derive(ord_machine *m, const ord_op *op, const void *data)
{
    const view_rule *rule = data;
    const ord_cell *poison = first_poison(m, op);
    ord_view from = {0};
    ord_view_get(m, op->operands[0], &from);
    ord_view to = from;
    if (!poison && (!rule || rule->make(m, op, &from, &to)) &&
        conform(ord_form_at(m, op->results[0]), &to))
        ord_view_set(m, op->results[0], &to);
    else
        ord_fill(ord_machine_cells(m, op->results[0]), poison ? *poison : ord_poison(m));
}

static int64_t integer_at(const ord_machine *m, const ord_value *value)
{
    return (int64_t)ord_cell_at(m, value)->bits;
}

/* The dynamic entries are the operands from `*next` on. */
static void read_list(const ord_machine *m, const ord_op *op, const char *name, size_t *next,
                      int64_t *list)
{
    ord_ints given = ord_attr_ints(ord_op_peek_attr(op, name));
    for (size_t i = 0; i < given.count; i++)
        list[i] =
            given.items[i] == ORD_DYNAMIC ? integer_at(m, op->operands[(*next)++]) : given.items[i];
}

static bool make_subview(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    int64_t offsets[ORD_MAX_RUN_RANK] = {0}, sizes[ORD_MAX_RUN_RANK] = {0};
    int64_t steps[ORD_MAX_RUN_RANK] = {0};
    size_t next = 1;
    read_list(m, op, "static_offsets", &next, offsets);
    read_list(m, op, "static_sizes", &next, sizes);
    read_list(m, op, "static_strides", &next, steps);
    ord_ints stated = ord_attr_ints(ord_op_peek_attr(op, "static_sizes"));
    ord_ints kept = ord_form_at(m, op->results[0])->shape;
    to->rank = 0;
    for (size_t i = 0; i < from->rank; i++) {
        if (sizes[i] < 0 || offsets[i] < 0 || offsets[i] > from->sizes[i])
            return false;
        int64_t last = ord_address(offsets[i], sizes[i] - 1, steps[i]);
        if (sizes[i] && (last < 0 || ORD_MAX(last, offsets[i]) >= from->sizes[i]))
            return false;
        to->offset = ord_address(to->offset, offsets[i], from->strides[i]);
        if (to->rank < kept.count && kept.items[to->rank] == stated.items[i]) {
            to->sizes[to->rank] = sizes[i];
            to->strides[to->rank++] = ord_address(0, steps[i], from->strides[i]);
        }
    }
    return true;
}

static bool reinterpret(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    (void)from;
    size_t next = 1;
    to->rank = ord_form_at(m, op->results[0])->shape.count;
    read_list(m, op, "static_offsets", &next, &to->offset);
    read_list(m, op, "static_sizes", &next, to->sizes);
    read_list(m, op, "static_strides", &next, to->strides);
    return true;
}

static bool view_bytes(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    const ord_form *form = ord_form_at(m, op->results[0]);
    int64_t extents[ORD_MAX_RUN_RANK], shift = integer_at(m, op->operands[1]);
    for (size_t i = 0; i < form->num_dynamic; i++)
        if ((extents[i] = integer_at(m, op->operands[2 + i])) < 0)
            return false;
    ord_view_lay_out(to, form, extents);
    to->shift = ord_address(from->shift, shift, 1);
    return shift >= 0 && (uint64_t)shift + ord_view_bytes(to, form) <= (uint64_t)from->sizes[0];
}

static ord_terms groups_of(const ord_op *op)
{
    return ord_term_items(ord_op_peek_attr(op, "reassociation"));
}

static bool collapse(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    (void)m;
    ord_terms groups = groups_of(op);
    to->rank = groups.count;
    for (size_t g = 0, first = 0; g < groups.count; first += groups.items[g++]->num_children) {
        int64_t size = 1, stride = 1;
        for (size_t i = first + groups.items[g]->num_children; i-- > first;) {
            if (size == 1)
                stride = from->strides[i];
            else if (from->sizes[i] > 1 && from->strides[i] != ord_address(0, size, stride) &&
                     ord_view_count(from))
                return false;
            size = ord_address(0, size, from->sizes[i]);
        }
        to->sizes[g] = size;
        to->strides[g] = stride;
    }
    return true;
}

static bool expand(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    ord_terms groups = groups_of(op);
    size_t next = 1;
    to->rank = ord_form_at(m, op->results[0])->shape.count;
    read_list(m, op, "static_output_shape", &next, to->sizes);
    for (size_t g = 0, first = 0; g < groups.count; first += groups.items[g++]->num_children) {
        int64_t size = 1;
        for (size_t i = first + groups.items[g]->num_children; i-- > first;) {
            to->strides[i] = ord_address(0, size, from->strides[g]);
            size = ord_address(0, size, to->sizes[i]);
        }
        if (size != from->sizes[g])
            return false;
    }
    return true;
}

static bool transpose(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    ord_terms order = ord_term_items(ord_op_peek_attr(op, "permutation"));
    for (size_t i = 0; i < order.count; i++) {
        if (order.items[i]->kind != ORD_PART_DIMENSION)
            ord_machine_refuse(m, "permutation", "plain dimensions", "an expression");
        to->sizes[i] = from->sizes[order.items[i]->ints[0]];
        to->strides[i] = from->strides[order.items[i]->ints[0]];
    }
    return true;
}

static bool reshape(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    const ord_form *form = ord_form_at(m, op->operands[1]);
    ord_view shape = {0};
    ord_view_get(m, op->operands[1], &shape);
    const ord_store *store = ord_store_live(m, shape.handle);
    if (ord_view_count(&shape) > ORD_MAX_RUN_RANK)
        ord_machine_refuse(m, "rank", "at most 16", ORD_SAY(m, "%" PRId64, shape.sizes[0]));
    to->rank = ord_view_count(&shape);
    int64_t row = 1;
    for (size_t i = to->rank; i-- > 0; row = ord_address(0, row, to->sizes[i])) {
        ord_cell size;
        ord_store_read(m, store, ord_view_address(&shape, form, ord_view_element(&shape, i)),
                       form->numeric, (ord_cells){&size, 1});
        to->sizes[i] = size.is_poison ? -1 : ord_bits_signed(size.bits, form->numeric.width);
        to->strides[i] = row;
    }
    return ord_view_count(to) == ord_view_count(from);
}

/* Every storage starts at an address that is aligned to anything. */
static bool assume_aligned(ord_machine *m, const ord_op *op, const ord_view *from, ord_view *to)
{
    (void)to;
    int64_t at = ord_view_address(from, ord_form_at(m, op->operands[0]), from->offset);
    return at % ord_attr_int(ord_op_peek_attr(op, "alignment")) == 0;
}

/* ---- Questions about a view ---- */

static bool take_view(ord_machine *m, const ord_op *op, ord_view *view)
{
    bool is_defined = ord_view_get(m, op->operands[0], view);
    for (size_t i = 0; !is_defined && i < op->num_results; i++)
        ord_fill(ord_machine_cells(m, op->results[i]), view->handle);
    return is_defined;
}

static void answer(ord_machine *m, const ord_op *op, size_t result, int64_t value)
{
    *ord_cell_at(m, op->results[result]) = (ord_cell){.bits = (uint64_t)value};
}

static void dimension(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_view view;
    int64_t axis = (int64_t)ord_decisive(m, op->operands[1], "index");
    if (!take_view(m, op, &view))
        return;
    if (axis < 0 || axis >= (int64_t)view.rank)
        ord_machine_trap(m, "index", ORD_SAY(m, "one below the rank %zu", view.rank),
                         ORD_SAY(m, "%" PRId64, axis));
    answer(m, op, 0, view.sizes[axis]);
}

static void rank(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_view view;
    if (take_view(m, op, &view))
        answer(m, op, 0, (int64_t)view.rank);
}

static void metadata(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_view view;
    if (!take_view(m, op, &view))
        return;
    ord_view_set(m, op->results[0], &(ord_view){.handle = view.handle, .shift = view.shift});
    answer(m, op, 1, view.offset);
    for (size_t i = 0; i < view.rank; i++) {
        answer(m, op, 2 + i, view.sizes[i]);
        answer(m, op, 2 + view.rank + i, view.strides[i]);
        /* Compilers differ on a stride that no index multiplies. */
        if (m->now.options.makes_no_choice && (view.sizes[i] == 1 || !ord_view_count(&view)))
            *ord_cell_at(m, op->results[2 + view.rank + i]) = ord_poison(m);
    }
}

static void distinct_objects(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_machine_assign(m, ord_results_of(op), ord_uses_from(op, 0));
}

// clang-format off
#define VIEW(name, function) {"memref." name, {derive, NULL, &(const view_rule){function}}}
// clang-format on

const ord_evaluator_row ord_view_evaluators[] = {
    {"memref.cast", {.evaluate = derive}},
    {"memref.memory_space_cast", {.evaluate = derive}},
    VIEW("subview", make_subview),
    VIEW("reinterpret_cast", reinterpret),
    VIEW("view", view_bytes),
    VIEW("collapse_shape", collapse),
    VIEW("expand_shape", expand),
    VIEW("transpose", transpose),
    VIEW("reshape", reshape),
    VIEW("assume_alignment", assume_aligned),
    {"memref.dim", {.evaluate = dimension}},
    {"memref.rank", {.evaluate = rank}},
    {"memref.extract_strided_metadata", {.evaluate = metadata}},
    {"memref.distinct_objects", {.evaluate = distinct_objects}},
    {.op = NULL},
};

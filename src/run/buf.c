/* The evaluators of buf. */
#include "buf/buf.h"
#include "ir/walk.h"
#include "report/codes.h"
#include "run/views.h"

static const ord_buf_access *access_of(ord_machine *m, const ord_op *op)
{
    void **memo = ord_memo(m, op);
    if (!*memo) {
        *memo = ORD_NEW(&m->arena, ord_buf_access, 1);
        ord_buf_access_of(op, *memo);
    }
    return *memo;
}

/* Is it used as anything but the buffer of a load, a store or a dim? */
static bool escapes(ord_machine *m, const ord_value *buffer)
{
    if (m->escapes)
        return m->escapes[buffer->id];
    m->escapes = ORD_NEW(&m->arena, bool, m->module->num_values);
    ORD_EACH_NESTED (op, m->module->root)
        if (!ord_op_is(op, "buf.load") && !ord_op_is(op, "buf.store") && !ord_op_is(op, "buf.dim"))
            for (size_t i = 0; i < op->num_operands; i++)
                m->escapes[op->operands[i]->id] = true;
    return m->escapes[buffer->id];
}

static uint64_t lay_out(ord_machine *m, const ord_op *op, size_t first_size, ord_view *view)
{
    ord_view_of_sizes(m, op->results[0], ord_uses_from(op, first_size), view);
    uint64_t bytes = ord_view_bytes(view, ord_form_at(m, op->results[0]));
    if (bytes == ORD_HUGE_BYTES)
        ord_machine_stop(m, ORD_OUT_OF_MEMORY, ORD_E_MEMORY_CAP, "span", "less than 2^48 bytes",
                         "that or more");
    return bytes;
}

static void allocate(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    const ord_value *result = op->results[0];
    bool is_wide = m->now.options.rounds_late &&
                   ord_numeric_is_bf16(ord_form_at(m, result)->numeric) && !escapes(m, result);
    ord_view view;
    uint64_t bytes = lay_out(m, op, 0, &view) << is_wide;
    ord_store *store = NULL;
    if (m->now.top->team && strcmp(ord_buf_layout_of(result->type).scope, ORD_BUF_SHARED) == 0)
        store = ord_team_share(m, op, bytes);
    if (!store)
        store = ord_store_create(m, bytes, result, &m->now.top->ending);
    store->is_wide = is_wide;
    view.handle = (ord_cell){.bits = store->handle};
    ord_view_set(m, result, &view);
}

static void same_storage(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    *ord_cell_at(m, op->results[0]) = *ord_cell_at(m, op->operands[0]);
}

static void declare(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_view view;
    lay_out(m, op, 1, &view);
    view.handle = *ord_cell_at(m, op->operands[0]);
    ord_view_set(m, op->results[0], &view);
}

static void dimension(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_view view;
    int64_t axis = ord_attr_int(ord_op_peek_attr(op, "axis"));
    *ord_cell_at(m, op->results[0]) = ord_view_get(m, op->operands[0], &view)
                                          ? (ord_cell){.bits = (uint64_t)view.sizes[axis]}
                                          : view.handle;
}

/* A wide storage is twice the size, so each address in it is too. */
static void move_wide(ord_machine *m, ord_store *store, int64_t at, ord_cells cells, bool is_load)
{
    for (size_t i = 0; i < cells.count; i++) {
        int64_t doubled = ord_address(4 * (int64_t)i, at, 2);
        ord_cell single = {ord_late_unpack(cells.items[i].bits), cells.items[i].is_poison};
        if (is_load) {
            ord_store_read(m, store, doubled, ORD_F32, (ord_cells){&single, 1});
            cells.items[i] = (ord_cell){ord_late_pack(single.bits), single.is_poison};
        } else {
            ord_store_write(m, store, doubled, ORD_F32, (ord_cells){&single, 1});
        }
    }
}

static void load_or_store(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    const ord_buf_access *access = access_of(m, op);
    const ord_value *buffer = op->operands[access->buffer];
    const ord_form *form = ord_form_at(m, buffer);
    ord_view view;
    int64_t element, step = 0;
    ord_store *store =
        ord_view_index(m, buffer, ord_uses_from(op, access->buffer + 1), &view, &element);
    if (access->ramp > 1) {
        size_t axis = view.rank - 1;
        int64_t base = (int64_t)ord_cell_at(m, op->operands[op->num_operands - 1])->bits;
        ord_check_index(m, axis, ord_address(base, access->ramp - 1, access->ramp_stride),
                        view.sizes[axis]);
        step = ord_address(0, access->ramp_stride, view.strides[axis]);
    }
    ord_cells cells = {ord_cell_at(m, access->value), form->lanes};
    for (int64_t i = 0; i < access->ramp; i++, cells.items += cells.count) {
        int64_t at = ord_view_address(&view, form, ord_address(element, i, step));
        if (store->is_wide)
            move_wide(m, store, at, cells, access->is_load);
        else if (access->is_load)
            ord_store_read(m, store, at, form->numeric, cells);
        else
            ord_store_write(m, store, at, form->numeric, cells);
    }
}

static void extract(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_cells lanes = ord_machine_cells(m, op->operands[0]);
    int64_t lane = (int64_t)ord_decisive(m, op->operands[1], "lane");
    ord_check_index(m, 0, lane, (int64_t)lanes.count);
    *ord_cell_at(m, op->results[0]) = lanes.items[lane];
}

static void barrier(ord_machine *m, const ord_op *op, const void *data)
{
    (void)op;
    (void)data;
    ord_team_meet(m, NULL);
}

static ord_cell fold_threads(ord_machine *m, const ord_op *op, ord_visit *first)
{
    const char *kind = ord_op_peek_attr(op, "kind")->text;
    bool adds = strcmp(kind, "add") == 0, is_min = strcmp(kind, "min") == 0;
    unsigned width = ord_form_at(m, op->operands[0])->numeric.width;
    ord_cell total = {.bits = adds ? 0 : ord_bits_top(width) - is_min};
    for (m->now.top = first; m->now.top; m->now.top = m->now.top->next_waiting) {
        ord_cell value = *ord_cell_at(m, op->operands[0]);
        if (!ord_decisive(m, op->operands[1], "condition") || total.is_poison)
            continue;
        bool is_less = ord_bits_signed(value.bits, width) < ord_bits_signed(total.bits, width);
        if (adds && !value.is_poison)
            total.bits += value.bits;
        else if (value.is_poison || is_less == is_min)
            total = value;
    }
    return total;
}

static void reduce_all(ord_machine *m, const ord_op *op, ord_visit *first)
{
    ord_cell total = fold_threads(m, op, first);
    for (m->now.top = first; m->now.top; m->now.top = m->now.top->next_waiting) {
        ord_view view;
        ord_view_get(m, op->operands[2], &view);
        ord_store *store = ord_store_live(m, view.handle);
        for (size_t i = 0; i < view.rank; i++)
            ord_check_index(m, i, 0, view.sizes[i]);
        ord_store_write(m, store, 0, ord_form_at(m, op->operands[0])->numeric,
                        (ord_cells){&total, 1});
    }
}

static void allreduce(ord_machine *m, const ord_op *op, const void *data)
{
    (void)op;
    (void)data;
    ord_team_meet(m, reduce_all);
}

const ord_evaluator_row ord_buf_evaluators[] = {
    {"buf.alloc", {.evaluate = allocate}},
    {"buf.data", {.evaluate = same_storage}},
    {"buf.cast", {.evaluate = same_storage}},
    {"buf.decl", {.evaluate = declare}},
    {"buf.dim", {.evaluate = dimension}},
    {"buf.load", {.evaluate = load_or_store}},
    {"buf.store", {.evaluate = load_or_store}},
    {"buf.extract", {.evaluate = extract}},
    {"buf.barrier", {.evaluate = barrier}},
    {"buf.allreduce", {.evaluate = allreduce}},
    {.op = NULL},
};

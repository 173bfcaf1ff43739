/* The thread loops of a buffer program: reductions, and exchanges through shared memory. */
#include "buffers/program.h"

static ord_value *allocate(ord_program *p, const ord_term *element, const char *scope,
                           int64_t extent)
{
    ord_buf_layout layout = {element, scope, 1, .shape = {extent}};
    return ord_emit_value(p->at, "buf.alloc", ORD_NOTHING,
                          ord_make_buffer_type(p->e->module, &layout));
}

/* The buffer, or at times a view of it of another rank whose first element is the same. */
static ord_value *alias(ord_program *p, ord_value *buffer)
{
    ord_buf_layout layout = ord_buf_layout_of(buffer->type);
    if (ord_program_one_in(p, 2))
        return buffer;
    layout.rank = (size_t)ord_program_below(p, 3);
    layout.shape[0] = layout.shape[1] = 1;
    return ord_emit_view(p->at, buffer, ord_make_buffer_type(p->e->module, &layout), ORD_NOTHING);
}

static void reduce(ord_program *p)
{
    static const char *const kinds[] = {"add", "min", "max"};
    static const size_t widths[] = {32, 32, 64, 8};
    const ord_term *type = ord_int_type(p->e, ORD_PICK(p->e->random, widths));
    ord_value *root = allocate(p, type, "local", 1);
    ord_value *early = alias(p, root);
    ord_value *destination = ord_program_one_in(p, 2) ? early : root;
    ORD_PUSH(p->e->scratch, p->indices, p->thread);
    ord_value *value = ord_draw_varying(p, type);
    ord_value *condition = ord_draw_condition(p);
    ord_op *op = ord_emit(p->at, "buf.allreduce", ORD_USING(value, condition, destination));
    ord_set_string(op, "kind", ORD_PICK(p->e->random, kinds));

    ord_value *late = alias(p, early), *zero = ord_emit_index(p->at, 0);
    ord_value *result = ord_emit_value(p->at, "buf.load", ORD_USING(late), type);
    for (size_t i = ord_buf_layout_of(late->type).rank; i > 0; i--)
        ord_add_operand(result->op, zero);
    ord_observe(p, result);
}

/* Each thread reads what its neighbour has written. Only some exchanges end with a barrier, without
 * which the next may not have the same slot. */
static void exchange(ord_program *p)
{
    int64_t count = p->thread.high + 1;
    const ord_term *type = ord_draw_scalar_type(p);
    ord_value *shared = allocate(p, type, ORD_BUF_SHARED, count);
    ORD_PUSH(p->e->scratch, p->indices, p->thread);
    ord_value *value = ord_draw_varying(p, type);
    ord_emit(p->at, "buf.store", ORD_USING(value, shared, p->thread.value));
    ord_emit(p->at, "buf.barrier", ORD_NOTHING);
    ord_value *other = ord_emit_binary_with(p->at, "arith.addi", p->thread.value, count - 1);
    other = ord_emit_binary_with(p->at, "arith.remui", other, count);
    ord_observe(p, ord_emit_value(p->at, "buf.load", ORD_USING(shared, other), type));
    if (ord_program_one_in(p, 2))
        ord_emit(p->at, "buf.barrier", ORD_NOTHING);
}

static void cooperate(ord_program *p)
{
    int64_t kind = ord_program_below(p, 8);
    if (kind < 4) {
        reduce(p);
    } else if (kind < 6) {
        exchange(p);
        if (kind == 5)
            exchange(p);
    } else if (kind == 6) {
        ord_program_statements(p, 1);
    } else {
        ord_value *bound = ord_emit_index(p->at, 2);
        ord_program outer = ord_program_enter_loop(p, bound, 1, 1);
        reduce(p);
        ord_program_leave(p, &outer, "scf.yield", ORD_NOTHING);
    }
}

void ord_make_threads(ord_program *p)
{
    enum { MOST_THREADS = 33 };
    if (p->trips > 4 || p->thread.value)
        return;
    int64_t count = 1 + ord_program_below(p, ord_program_one_in(p, 4) ? MOST_THREADS : 6);
    ord_value *bound = ord_emit_index(p->at, count);
    ord_program outer = ord_program_enter_loop(p, bound, count - 1, 1);
    ord_op *loop = p->at.block->region->op;
    loop->attributes = ord_make_dictionary_with(p->e->module, NULL, ord_span_of(ORD_BUF_THREADS),
                                                ORD_TERM(p->e->module, .kind = ORD_ATTR_UNIT));
    p->thread = p->indices.items[p->indices.count - 1];
    for (int64_t i = ord_program_below(p, 2); i >= 0; i--)
        cooperate(p);
    ord_program_leave(p, &outer, "scf.yield", ORD_NOTHING);
}

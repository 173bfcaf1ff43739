/* Where values lie in a frame, and what each op needs before it first runs. */
#include "ir/walk.h"
#include "run/state.h"
#include "transform/script.h"

const ord_form *ord_machine_form(ord_machine *m, const ord_term *type)
{
    const ord_form **known = type->id < m->num_terms ? &m->forms[type->id] : NULL;
    if (known && *known && (*known)->type == type)
        return *known;
    ord_form made = ord_form_of(type, &m->arena);
    const ord_form *form = ord_arena_copy(&m->arena, &made, 1, sizeof made);
    if (known)
        *known = form;
    return form;
}

static size_t place(ord_machine *m, ord_values values, size_t size)
{
    for (size_t i = 0; i < values.count; i++) {
        const ord_form *form = ord_machine_form(m, values.items[i]->type);
        m->seats[values.items[i]->id] = (ord_seat){form, size};
        size = ORD_MIN(size + form->num_cells, ORD_HUGE_BYTES);
    }
    return size;
}

size_t ord_frame_size(ord_machine *m, const ord_region *body)
{
    if (m->frame_sizes[body->id])
        return m->frame_sizes[body->id] - 1;
    size_t size = 0;
    ORD_WALK (walk, body->op)
        if (walk.event == ORD_ENTER_BLOCK) {
            size = place(m, ord_arguments_from(walk.block, 0), size);
        } else if (walk.event == ORD_ENTER_OP && walk.op != body->op) {
            size = place(m, ord_results_of(walk.op), size);
            walk.skip = ord_function_has_body(walk.op);
        }
    m->frame_sizes[body->id] = size + 1;
    return size;
}

/* Plugins may ask for any value, so this one is checked. */
static ord_cells cells_in(ord_machine *m, ord_cells frame, const ord_value *value)
{
    ord_seat at = m->seats[value->id];
    if (!at.form || !at.form->kind || at.at + at.form->num_cells > frame.count)
        ord_machine_refuse_type(m, value->type);
    return (ord_cells){frame.items + at.at, at.form->num_cells};
}

ord_cells ord_machine_cells(ord_machine *machine, const ord_value *value)
{
    return cells_in(machine, machine->now.top->frame, value);
}

static uint64_t count_cells(ord_machine *m, ord_values values)
{
    uint64_t count = 0;
    for (size_t i = 0; i < values.count; i++)
        count += ORD_MAX(ord_machine_cells(m, values.items[i]).count, 1);
    return count;
}

ord_prepared *ord_prepare(ord_machine *m, const ord_op *op)
{
    if (m->plans[op->id])
        return m->plans[op->id];
    ord_prepared plan = {.op = op, .evaluator = ord_op_evaluator(op)};
    if (!plan.evaluator)
        ord_machine_refuse(m, "evaluator", "one", op->info ? "none" : "an op with no definition");
    uint64_t cells = count_cells(m, ord_uses_from(op, 0)) + count_cells(m, ord_results_of(op));
    plan.cost = 1 + cells / ORD_CELLS_PER_FUEL;
    return m->plans[op->id] = ord_arena_copy(&m->arena, &plan, 1, sizeof plan);
}

static void move_cells(ord_cell *to, const ord_cell *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

void ord_frame_copy(ord_machine *m, ord_cells to_frame, ord_values to, ord_cells from_frame,
                    ord_values from)
{
    if (to.count != from.count)
        ord_machine_refuse(m, "values passed on", ORD_SAY(m, "%zu", to.count),
                           ORD_SAY(m, "%zu", from.count));
    m->now.staging.count = 0;
    for (size_t i = 0; i < from.count; i++) {
        ord_cells cells = cells_in(m, from_frame, from.items[i]);
        if (!ord_term_equal(to.items[i]->type, from.items[i]->type) ||
            cells_in(m, to_frame, to.items[i]).count != cells.count)
            ord_machine_refuse_type(m, from.items[i]->type);
        ORD_RESERVE(&m->scratch, m->now.staging, cells.count + 1);
        move_cells(m->now.staging.items + m->now.staging.count, cells.items, cells.count);
        m->now.staging.count += cells.count;
    }
    for (size_t i = 0, done = 0; i < to.count; i++) {
        ord_cells cells = cells_in(m, to_frame, to.items[i]);
        move_cells(cells.items, m->now.staging.items + done, cells.count);
        done += cells.count;
    }
}

void ord_machine_assign(ord_machine *machine, ord_values to, ord_values from)
{
    ord_frame_copy(machine, machine->now.top->frame, to, machine->now.top->frame, from);
}

void ord_frame_narrow(ord_machine *m, ord_cells frame, ord_values values)
{
    for (size_t i = 0; m->now.options.rounds_late && i < values.count; i++) {
        const ord_form *form = ord_form_at(m, values.items[i]);
        ord_cells cells = cells_in(m, frame, values.items[i]);
        if (form->kind == ORD_FORM_NUMBERS && ord_numeric_is_bf16(form->numeric))
            for (size_t k = 0; k < cells.count; k++)
                cells.items[k].bits &= UINT32_MAX;
    }
}

void ord_fill(ord_cells cells, ord_cell with)
{
    for (size_t i = 0; i < cells.count; i++)
        cells.items[i] = with;
}

const ord_op *ord_machine_symbol(ord_machine *m, const ord_op *op, const char *attribute)
{
    void **memo = ord_memo(m, op);
    if (!*memo)
        *memo = (void *)ord_find_symbol(&m->symbols, op, ord_op_peek_attr(op, attribute));
    if (!*memo)
        ord_machine_refuse(m, "symbol", "one that a known symbol table holds", "another");
    return *memo;
}

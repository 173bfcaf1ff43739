/* Dead instruction elimination: marks what effects and branches need, and takes out the rest. */
#include "specialise/cleanup.h"
#include "specialise/program.h"

typedef struct marker {
    ord_flow flow;
    bool *is_live; /* By id. */
    ord_value_list pending;
} marker;

static bool *liveness_of(const marker *m, const ord_value *value)
{
    return &m->is_live[value->id - m->flow.since.values];
}

static void need(marker *m, ord_value *value)
{
    if (!*liveness_of(m, value) && ord_value_block(value)->region == m->flow.region)
        ORD_PUSH(m->flow.arena, m->pending, value);
    *liveness_of(m, value) = true;
}

static void need_operands(marker *m, const ord_op *top)
{
    ORD_EACH_NESTED (op, top) {
        size_t count = op == top ? ord_num_own_operands(op) : op->num_operands;
        for (size_t i = 0; i < count; i++)
            need(m, op->operands[i]);
    }
}

/* A failure edge counts like any other, which keeps what only the copy uses. */
static void need_inputs(marker *m, const ord_value *argument)
{
    const ord_vertex *vertex = ord_vertex_of(&m->flow, argument->block);
    for (size_t i = 0; i < vertex->num_in; i++) {
        ord_edge edge = vertex->in[i];
        need(m, edge.values[argument->index]);
    }
}

static bool is_dead(const marker *m, const ord_op *op)
{
    for (size_t i = 0; i < op->num_results; i++)
        if (*liveness_of(m, op->results[i]))
            return false;
    return ord_is_removable(op);
}

void ord_remove_dead_ops(ord_region *body, ord_ids since, ord_arena *arena)
{
    marker m = {ord_flow_of(body, since, arena),
                .is_live = ORD_NEW(arena, bool, body->module->num_values - since.values)};
    ORD_EACH_BLOCK (block, body)
        ORD_EACH_OP (op, block)
            if (!ord_is_removable(op))
                need_operands(&m, op);
    while (m.pending.count) {
        const ord_value *value = m.pending.items[--m.pending.count];
        if (!value->op)
            need_inputs(&m, value);
        else if (ord_is_removable(value->op))
            need_operands(&m, value->op);
    }
    ORD_EACH_BLOCK (block, body)
        for (ord_op *op = block->first, *next; op; op = next) {
            next = op->next;
            if (is_dead(&m, op))
                ord_op_detach(op);
        }
    ord_keep_arguments(&m.flow, m.is_live);
}

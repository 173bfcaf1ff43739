/* Taking out the arguments and the blocks that only made copying easy. */
#include "ir/walk.h"
#include "spec/spec.h"
#include "specialise/cleanup.h"

/* One for each level of loops, and two more. Past that the arguments stay, which is still right. */
enum { MOST_SWEEPS = 32 };

void ord_keep_arguments(const ord_flow *flow, const bool *is_kept)
{
    for (size_t i = 0; i < flow->count; i++) {
        ord_op *branch = flow->order[i]->block->last;
        size_t count = ord_num_own_operands(branch);
        ORD_EACH_EDGE (edge, branch)
            for (size_t k = 0; k < ord_edge_target(edge)->num_arguments; k++)
                if (is_kept[ord_edge_target(edge)->arguments[k]->id - flow->since.values])
                    branch->operands[count++] = edge.values[k];
        branch->num_operands = (uint32_t)count;
    }
    for (size_t i = 1; i < flow->count; i++) {
        ord_block *block = flow->order[i]->block;
        size_t count = 0;
        for (size_t k = 0; k < block->num_arguments; k++)
            if (is_kept[block->arguments[k]->id - flow->since.values])
                block->arguments[count++] = block->arguments[k];
        ord_block_splice_arguments(block, count, block->num_arguments - count, NULL, 0);
    }
    for (size_t i = 0; i < flow->count; i++)
        ord_set_segments(flow->order[i]->block->last, flow->arena);
}

/* ---- Arguments that are always one value ---- */

typedef struct pruner {
    const ord_flow *flow;
    ord_value **same_as; /* By id. Of an argument, NULL until some edge is known to pass a value. */
} pruner;

static ord_value *meaning_of(const pruner *p, ord_value *value)
{
    bool is_argument =
        !value->op && value->block->region == p->flow->region && value->block->previous;
    return is_argument ? p->same_as[value->id - p->flow->since.values] : value;
}

/* A constant is not put in an argument's place: the copy would then use an assumption, or a check
 * test a constant. */
static ord_value *sole_input(const pruner *p, const ord_vertex *vertex, size_t index)
{
    ord_value *argument = vertex->block->arguments[index], *sole = NULL;
    for (size_t i = 0; i < vertex->num_in; i++) {
        ord_value *input = meaning_of(p, vertex->in[i].values[index]);
        if (input && ((sole && input != sole) || ord_is_constant(input->op)))
            return argument;
        sole = input ? input : sole;
    }
    return sole;
}

static bool sweep(const pruner *p)
{
    bool has_changed = false;
    for (size_t i = 1; i < p->flow->count; i++) {
        const ord_vertex *vertex = p->flow->order[i];
        for (size_t k = 0; k < vertex->block->num_arguments; k++) {
            ord_value **same = &p->same_as[vertex->block->arguments[k]->id - p->flow->since.values];
            ord_value *sole = sole_input(p, vertex, k);
            has_changed |= sole != *same;
            *same = sole;
        }
    }
    return has_changed;
}

static void prune_arguments(const ord_flow *flow)
{
    size_t count = flow->region->module->num_values - flow->since.values;
    pruner p = {flow, ORD_NEW(flow->arena, ord_value *, count)};
    for (size_t sweeps = 0; sweep(&p);)
        if (++sweeps == MOST_SWEEPS)
            return;
    ORD_EACH_BLOCK (block, flow->region)
        ORD_EACH_OP (top, block)
            ORD_EACH_NESTED (op, top)
                for (size_t i = 0; i < op->num_operands; i++)
                    op->operands[i] = meaning_of(&p, op->operands[i]);
    bool *is_kept = ORD_NEW(flow->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        is_kept[i] = p.same_as[i] && p.same_as[i]->id == flow->since.values + i;
    ord_keep_arguments(flow, is_kept);
}

/* ---- Blocks ---- */

static void absorb_followers(const ord_flow *flow, ord_block *block)
{
    while (ord_op_is(block->last, "cf.br")) {
        ord_block *next = block->last->successors[0];
        if (next->num_arguments || ord_vertex_of(flow, next)->num_in > 1)
            return;
        ord_op_detach(block->last);
        ord_move_ops(next->first, block);
        ord_block_detach(next);
    }
}

static void move_to_end(const ord_flow *flow, bool of_copy)
{
    for (size_t i = 0; i < flow->count; i++) {
        ord_block *block = flow->order[i]->block;
        if (block->region && flow->order[i]->is_in_copy == of_copy) {
            ord_block_detach(block);
            ord_region_insert(flow->region, NULL, block);
        }
    }
}

void ord_tidy(ord_region *body, ord_ids since, ord_arena *arena)
{
    ord_flow flow = ord_flow_of(body, since, arena);
    prune_arguments(&flow);
    for (size_t i = 0; i < flow.count; i++)
        if (flow.order[i]->block->region)
            absorb_followers(&flow, flow.order[i]->block);
    move_to_end(&flow, false);
    move_to_end(&flow, true);
}

/* Edges, splitting blocks, and the order of a region's blocks. */
#include "specialise/graph.h"
#include "spec/spec.h"

size_t ord_num_own_operands(const ord_op *terminator)
{
    if (!terminator->num_successors)
        return terminator->num_operands;
    return !ord_op_is(terminator, "cf.br") && !ord_op_is(terminator, ORD_SPEC_CHECKPOINT) &&
           !ord_op_is(terminator, ORD_SPEC_FAIL);
}

ord_edge ord_first_edge(ord_op *terminator)
{
    size_t own = ord_num_own_operands(terminator);
    return (ord_edge){terminator, 0, own ? terminator->operands + own : terminator->operands};
}

ord_edge ord_next_edge(ord_edge edge)
{
    size_t count = ord_edge_target(edge)->num_arguments;
    return (ord_edge){edge.branch, edge.index + 1, count ? edge.values + count : edge.values};
}

static bool is_failure_edge(ord_edge edge)
{
    return edge.index + 1 == edge.branch->num_successors && ord_is_check(edge.branch);
}

void ord_set_segments(ord_op *branch, ord_arena *scratch)
{
    bool is_switch = ord_op_is(branch, "cf.switch");
    if (!is_switch && !ord_op_is(branch, "cf.cond_br"))
        return;
    size_t num_others = branch->num_successors - 1;
    int64_t *others = ORD_NEW(scratch, int64_t, num_others), total = 0;
    for (size_t i = 0; i < num_others; i++)
        total += others[i] = branch->successors[i + 1]->num_arguments;
    ord_module *module = branch->module;
    ord_op_set_attr(branch, "operand_segment_sizes", NULL);
    ord_op_set_attr(
        branch, "operandSegmentSizes",
        ord_make_dense_array(module, 32, ORD_INTS(1, branch->successors[0]->num_arguments, total)));
    if (is_switch)
        ord_op_set_attr(branch, "case_operand_segments",
                        ord_make_dense_array(module, 32, (ord_ints){others, num_others}));
}

void ord_add_arguments(ord_block *block, ord_operands like, ord_arena *scratch)
{
    ord_value **arguments = ORD_NEW(scratch, ord_value *, like.count);
    for (size_t i = 0; i < like.count; i++) {
        arguments[i] = ord_value_create(block->region->module, like.items[i]->type);
        arguments[i]->location = like.items[i]->location;
    }
    ord_block_splice_arguments(block, block->num_arguments, 0, arguments, like.count);
}

typedef struct visit {
    ord_vertex *vertex;
    size_t successors_left;
} visit;

/* Fills the order from its end, and returns how many there are. */
static size_t search(ord_flow *flow, size_t room)
{
    visit *stack = ORD_NEW(flow->arena, visit, room);
    size_t depth = 0, num_found = 0;
    for (ord_block *next = flow->region->first; next || depth;) {
        if (next && !ord_vertex_of(flow, next)->block) {
            *ord_vertex_of(flow, next) = (ord_vertex){next, .first = num_found++};
            stack[depth++] = (visit){ord_vertex_of(flow, next), next->last->num_successors};
        }
        if (next)
            ord_vertex_of(flow, next)->num_in += next != flow->region->first;
        visit *top = &stack[depth - 1];
        next = top->successors_left ? top->vertex->block->last->successors[--top->successors_left]
                                    : NULL;
        if (!next) {
            top->vertex->last = num_found - 1;
            flow->order[--room] = top->vertex;
            depth--;
        }
    }
    return num_found;
}

ord_flow ord_flow_of(ord_region *region, ord_ids since, ord_arena *arena)
{
    ord_flow flow = {arena,
                     region,
                     since,
                     ORD_NEW(arena, ord_vertex, region->module->num_blocks - since.blocks),
                     ORD_NEW(arena, ord_vertex *, region->num_blocks),
                     0};
    flow.count = search(&flow, region->num_blocks);
    flow.order += region->num_blocks - flow.count;
    size_t *num_seen = ORD_NEW(arena, size_t, flow.count);
    for (size_t i = 0; i < flow.count; i++) {
        flow.order[i]->number = i;
        flow.order[i]->in = ORD_NEW(arena, ord_edge, flow.order[i]->num_in);
    }
    for (size_t i = 0; i < flow.count; i++) {
        const ord_vertex *from = flow.order[i];
        ORD_EACH_EDGE (edge, from->block->last) {
            ord_vertex *to = ord_vertex_of(&flow, ord_edge_target(edge));
            to->is_in_copy |= from->is_in_copy || is_failure_edge(edge);
            to->in[num_seen[to->first]++] = edge;
        }
    }
    return flow;
}

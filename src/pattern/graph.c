/* Indexing the ops inside an op as nodes, with edges in both directions. */
#include "pattern/graph.h"
#include "ir/walk.h"
#include "registry/registry.h"
#include "traits/traits.h"

#include <stdlib.h>

static const ord_graph_shape *shape_of(const ord_op *holder)
{
    const ord_trait *trait = ord_info_trait(holder->info, "invariants");
    bool has_table = trait && trait->whole_graph == ord_verify_invariants;
    return has_table ? ((const ord_invariant_table *)trait->data)->shape : NULL;
}

/* Counts the nodes, and fills them in once there is room. */
static void find_nodes(ord_graph *graph, ord_node **by_id)
{
    const ord_graph_shape *shape = graph->shape;
    graph->count = 0;
    ORD_WALK (walk, graph->holder) {
        ord_op *op = walk.op;
        if (walk.event != ORD_ENTER_OP || op == graph->holder)
            continue;
        walk.skip = ord_op_flagged(op, ORD_IS_ISOLATED);
        if (shape && shape->is_null(op))
            continue;
        uint32_t place = (uint32_t)graph->count++;
        if (!graph->nodes)
            continue;
        size_t precedence = shape ? ORD_MIN(shape->count_precedence(op), op->num_operands) : 0;
        by_id[op->id] = &graph->nodes[place];
        graph->nodes[place] = (ord_node){.op = op,
                                         .graph = graph,
                                         .num_inputs = op->num_operands - (uint32_t)precedence,
                                         .num_edges = op->num_operands,
                                         .place = place,
                                         .marks = shape ? shape->marks_of(op) : 0};
    }
}

static void connect(ord_graph *graph, ord_node *const *by_id)
{
    ord_node *end = graph->nodes + graph->count;
    for (ord_node *node = graph->nodes; node < end; node++) {
        node->inputs = ORD_NEW(graph->arena, ord_edge, node->num_edges);
        for (size_t i = 0; i < node->num_edges; i++) {
            const ord_op *definer = node->op->operands[i]->op;
            ord_node *input = definer ? by_id[definer->id] : NULL;
            if (input && input->graph == graph)
                node->inputs[i] = (ord_edge){input, input->room++};
        }
    }
    for (ord_node *node = graph->nodes; node < end; node++) {
        node->outputs = ORD_NEW(graph->arena, ord_edge, node->room);
        node->num_outputs = node->room;
    }
    for (ord_node *node = graph->nodes; node < end; node++)
        for (uint32_t i = 0; i < node->num_edges; i++)
            if (node->inputs[i].node)
                node->inputs[i].node->outputs[node->inputs[i].place] = (ord_edge){node, i};
}

ord_graph *ord_graph_build(ord_arena *arena, const ord_op *holder, ord_node **by_id)
{
    ord_graph *graph = ORD_NEW(arena, ord_graph, 1);
    *graph = (ord_graph){.arena = arena, .holder = holder, .shape = shape_of(holder)};
    find_nodes(graph, by_id);
    graph->nodes = ORD_NEW(arena, ord_node, graph->count);
    find_nodes(graph, by_id);
    connect(graph, by_id);
    if (graph->shape)
        graph->shape->finish(graph);
    return graph;
}

typedef struct owner {
    ord_arena arena; /* First, so that a graph's arena leads here. */
    const ord_op *holder;
    ord_graph *graph;
} owner;

static void build(void *data)
{
    owner *o = data;
    o->graph = ord_graph_build(&o->arena, o->holder,
                               ORD_NEW(&o->arena, ord_node *, o->holder->module->num_ops));
}

static void release(ord_arena *arena)
{
    ord_arena_release(arena);
    free(arena);
}

ord_graph *ord_graph_create(const ord_op *holder)
{
    owner *o = calloc(1, sizeof *o);
    if (!o)
        return NULL;
    o->holder = holder;
    if (ord_try((ord_arena *[]){&o->arena, NULL, NULL}, build, o) == ORD_OK)
        return o->graph;
    release(&o->arena);
    return NULL;
}

void ord_graph_destroy(ord_graph *graph)
{
    if (graph)
        release(graph->arena);
}

size_t ord_graph_num_nodes(const ord_graph *graph)
{
    return graph->count;
}

const ord_node *ord_graph_node(const ord_graph *graph, size_t index)
{
    return index < graph->count ? &graph->nodes[index] : NULL;
}

const ord_op *ord_node_op(const ord_node *node)
{
    return node->op;
}

size_t ord_node_num_inputs(const ord_node *node)
{
    return node->num_inputs;
}

const ord_node *ord_node_input(const ord_node *node, size_t index)
{
    return index < node->num_inputs ? node->inputs[index].node : NULL;
}

size_t ord_node_num_outputs(const ord_node *node)
{
    return node->num_outputs;
}

const ord_node *ord_node_output(const ord_node *node, size_t index)
{
    return index < node->num_outputs ? node->outputs[index].node : NULL;
}

const char *ord_node_label(ord_arena *arena, const ord_node *node)
{
    if (node->graph->shape)
        return node->graph->shape->label(arena, node);
    return ord_format(arena, "#%u '%s'", (unsigned)node->place,
                      ord_excerpt(arena, ord_term_span(node->op->name)));
}

ord_truth ord_node_fits(const ord_node *node, const ord_node_family *family)
{
    if (!family)
        return ORD_YES;
    if (node->marks & ORD_MARK_OPAQUE)
        return ORD_UNKNOWN;
    return ord_truth_of((!family->ops || ord_name_is_listed(family->ops, node->op->name->text)) &&
                        (!family->test || family->test(node, family->data)));
}

bool ord_node_is_in(const ord_node *node, const ord_node_family *family)
{
    return node && ord_node_fits(node, family) == ORD_YES;
}

/* The edits of a rewrite. Each keeps the op and its node in step, and counts both ends of an edge
 * that comes or goes as changed. */
#include "pattern/rewriter.h"

static bool is_there(const ord_graph_rewriter *r, const ord_node *node)
{
    return node && node->graph == r->graph && !node->op->is_erased;
}

static void cut_edge(ord_graph_rewriter *r, ord_node *user, size_t index)
{
    ord_edge edge = user->inputs[index];
    ord_note_change(r, user);
    if (!edge.node)
        return;
    ord_edge moved = edge.node->outputs[edge.place] = edge.node->outputs[--edge.node->num_outputs];
    moved.node->inputs[moved.place].place = edge.place;
    user->inputs[index].node = NULL;
    ord_note_change(r, edge.node);
}

static void move_edge(ord_graph_rewriter *r, ord_node *user, uint32_t index, ord_node *to,
                      size_t result)
{
    if (to->num_outputs == to->room) {
        ord_edge *outputs = ORD_NEW(r->graph->arena, ord_edge, to->room = 2 * to->room + 4);
        to->outputs = memcpy(outputs, to->outputs, to->num_outputs * sizeof *outputs);
    }
    cut_edge(r, user, index);
    user->inputs[index] = (ord_edge){to, to->num_outputs};
    to->outputs[to->num_outputs++] = (ord_edge){user, index};
    user->op->operands[index] = to->op->results[result];
    ord_note_change(r, to);
}

bool ord_node_set_input(ord_graph_rewriter *rewriter, const ord_node *node, size_t index,
                        const ord_node *input)
{
    if (!is_there(rewriter, node) || !is_there(rewriter, input) || index >= node->num_inputs ||
        !input->op->num_results)
        return false;
    if (node->op->operands[index] != input->op->results[0])
        move_edge(rewriter, (ord_node *)node, (uint32_t)index, (ord_node *)input, 0);
    return true;
}

/* When it is asked about an input, those from there on still stand where they did. */
bool ord_node_drop_inputs(ord_graph_rewriter *rewriter, const ord_node *node,
                          bool (*is_dropped)(const void *data, size_t index), const void *data)
{
    if (!is_there(rewriter, node))
        return false;
    ord_node *own = (ord_node *)node;
    uint32_t kept = 0;
    for (size_t i = 0; i < own->num_edges; i++) {
        if (i < own->num_inputs && is_dropped(data, i)) {
            cut_edge(rewriter, own, i);
            continue;
        }
        ord_edge edge = own->inputs[kept] = own->inputs[i];
        if (edge.node)
            edge.node->outputs[edge.place].place = kept;
        own->op->operands[kept++] = own->op->operands[i];
    }
    own->num_inputs -= own->num_edges - kept;
    own->num_edges = own->op->num_operands = kept;
    return true;
}

bool ord_node_rename(ord_graph_rewriter *rewriter, const ord_node *node, const char *op_name)
{
    if (!is_there(rewriter, node))
        return false;
    ord_node *own = (ord_node *)node;
    if (ord_op_is(own->op, op_name))
        return true;
    ord_op_rename(own->op, ord_make_string(own->op->module, ord_span_of(op_name)));
    if (own->graph->shape)
        own->marks = own->graph->shape->marks_of(own->op);
    ord_note_change(rewriter, own);
    return true;
}

static bool can_move_uses(const ord_graph_rewriter *r, const ord_node *node, const ord_node *with)
{
    if (with)
        return is_there(r, with) && with != node && with->op->num_results >= node->op->num_results;
    for (size_t i = 0; i < node->num_outputs; i++)
        if (node->outputs[i].node != node)
            return false;
    return true;
}

bool ord_node_replace(ord_graph_rewriter *rewriter, const ord_node *node, const ord_node *with)
{
    if (!is_there(rewriter, node) || node->op->num_regions || !can_move_uses(rewriter, node, with))
        return false;
    ord_node *own = (ord_node *)node;
    ord_op *op = own->op;
    if (!rewriter->erased) {
        rewriter->erased = ord_block_create(op->module);
        ord_region_insert(ord_region_create(op->module), NULL, rewriter->erased);
    }
    for (size_t i = 0; i < own->num_edges; i++)
        cut_edge(rewriter, own, i);
    while (with && own->num_outputs) {
        ord_edge use = own->outputs[own->num_outputs - 1];
        move_edge(rewriter, use.node, use.place, (ord_node *)with,
                  use.node->op->operands[use.place]->index);
    }
    ord_op_detach(op);
    op->block = rewriter->erased;
    op->is_erased = true;
    ord_note_change(rewriter, own);
    return true;
}

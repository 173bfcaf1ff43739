/* How an ideal graph reads as nodes and edges: what is control, a center, and live. */
#include "ideal/ideal.h"

#include <inttypes.h>

bool ord_node_has_marks(const ord_node *node, const void *marks)
{
    return node->marks & *(const uint32_t *)marks;
}

static bool is_null(const ord_op *op)
{
    return ord_op_is(op, ORD_IDEAL_NULL);
}

static size_t count_precedence(const ord_op *op)
{
    int64_t count = ord_ideal_number(op, "prec", 0);
    return count > 0 ? (size_t)count : 0;
}

static uint32_t marks_of(const ord_op *op)
{
    const char *class_name = ord_ideal_class(op);
    uint32_t marks = class_name ? ord_c2_marks(class_name) : 0;
    if (marks & ORD_C2_PARM)
        return marks | (ord_ideal_number(op, "con", -1) == 0 ? ORD_C2_CONTROL : 0);
    if (marks & (ORD_C2_CONTROL | ORD_C2_PROJ))
        return marks;
    if (!marks && ord_ideal_flag(op, "opaque"))
        return ORD_MARK_OPAQUE;
    return marks | (ord_ideal_flag(op, "control") ? ORD_C2_CONTROL : 0);
}

typedef ORD_VEC(ord_node *) node_stack;

/* A Proj may be of another Proj, even in a circle, so control spreads from what is sure of it. */
static void mark_control_projections(ord_graph *graph)
{
    node_stack stack = {0};
    for (size_t i = 0; i < graph->count; i++) {
        ord_node *node = &graph->nodes[i];
        if ((node->marks & (ORD_C2_CONTROL | ORD_C2_PROJ)) != ORD_C2_CONTROL)
            continue;
        for (; node; node = stack.count ? stack.items[--stack.count] : NULL)
            for (const ord_edge *e = node->outputs; e < node->outputs + node->num_outputs; e++)
                if (e->node->marks == ORD_C2_PROJ && !e->place && e->node->num_inputs &&
                    ord_ideal_number(e->node->op, "con", -1) == 0) {
                    e->node->marks |= ORD_C2_CONTROL;
                    ORD_PUSH(graph->arena, stack, e->node);
                }
    }
}

/* An opaque node may be control, and then its Proj 0 is too. */
static void mark_unknowns(ord_graph *graph)
{
    for (ord_node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        if (graph->is_partial && ord_op_is(node->op, ORD_IDEAL_UNKNOWN))
            node->marks = ORD_MARK_OPAQUE | ORD_MARK_MISSING;
    for (ord_node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        const ord_node *input = ord_node_input(node, 0);
        if (node->marks == ORD_C2_PROJ && input && input->marks == ORD_MARK_OPAQUE &&
            ord_ideal_number(node->op, "con", -1) == 0)
            node->marks |= ORD_MARK_OPAQUE;
    }
}

static void finish(ord_graph *graph)
{
    ord_arena *arena = graph->arena;
    graph->is_partial = ord_ideal_flag(graph->holder, "partial");
    mark_control_projections(graph);
    mark_unknowns(graph);

    ord_span method = ord_ideal_text(graph->holder, "method");
    ord_span phase = ord_ideal_text(graph->holder, "phase");
    ord_buffer title = {.arena = arena};
    if (method.text)
        ord_buffer_format(&title, "in \"%s\"", ord_excerpt(arena, method));
    if (phase.text)
        ord_buffer_format(&title, "%s phase \"%s\"", method.text ? " at" : "at",
                          ord_excerpt(arena, phase));
    graph->title = title.count ? ord_buffer_text(&title) : NULL;
    if (ord_ideal_flag(graph->holder, "before_igvn"))
        graph->caution = "no IGVN phase came before this graph, and C2 promises the rules only "
                         "after one";
}

static const char *label(ord_arena *arena, const ord_node *node)
{
    const char *class_name = ord_ideal_class(node->op);
    const char *shown =
        ord_excerpt(arena, ord_span_of(class_name ? class_name : node->op->name->text));
    int64_t idx = ord_ideal_number(node->op, "idx", INT64_MIN);
    return idx == INT64_MIN ? ord_format(arena, "#%" PRIu32 " %s", node->place, shown)
                            : ord_format(arena, "%" PRId64 " %s", idx, shown);
}

/* From Root, through inputs or else through successors. */
static void flood(const ord_graph *graph, bool through_inputs, bool *is_reached)
{
    node_stack stack = {0};
    for (size_t i = 0; i < graph->count; i++) {
        is_reached[i] = graph->nodes[i].marks & ORD_C2_ROOT;
        if (is_reached[i])
            ORD_PUSH(graph->arena, stack, &graph->nodes[i]);
    }
    while (stack.count) {
        const ord_node *node = stack.items[--stack.count];
        const ord_edge *edges = through_inputs ? node->inputs : node->outputs;
        for (size_t i = 0; i < (through_inputs ? node->num_inputs : node->num_outputs); i++) {
            ord_node *next = edges[i].node;
            if (!next || is_reached[next->place] ||
                !(through_inputs || next->marks & (ORD_C2_CONTROL | ORD_MARK_OPAQUE)))
                continue;
            is_reached[next->place] = true;
            ORD_PUSH(graph->arena, stack, next);
        }
    }
}

/* The rules are not about machine nodes. */
static void find_centers(const ord_graph *graph, bool *is_center)
{
    if (ord_ideal_flag(graph->holder, "mach"))
        return;
    if (graph->is_partial)
        memset(is_center, true, graph->count);
    else
        flood(graph, true, is_center);
}

static void find_live(const ord_graph *graph, bool *is_live)
{
    flood(graph, false, is_live);
}

const ord_graph_shape ord_ideal_shape = {is_null, count_precedence, marks_of, finish,
                                         label,   find_centers,     find_live};

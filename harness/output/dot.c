/* Drawing ops as nodes, and their operands as edges that point at them. */
#include "output/dot.h"
#include "ideal/ideal.h"
#include "ir/walk.h"
#include "registry/registry.h"
#include "support/map.h"

#define MARKED "color=\"#d62728\", penwidth=3"

enum { MOST_NEIGHBOURS = 12, MOST_OF_A_SPEC = 40, MOST_CAPTIONS = 8 };

typedef enum role { HIDDEN, PLAIN, ON_PATH, GUILTY } role;

typedef struct look {
    role role;
    bool is_center;
} look;

typedef struct picture {
    FILE *out;
    ord_arena arena;
    ORD_VEC(ord_graph *) graphs;
    ord_map by_place; /* Nodes, by their position and label. */
    ord_map marked;   /* Edges, by their user's id, their input's, and their index or -1. */
    look *looks;      /* By op id. */
} picture;

/* Graphviz reads escapes and entities in any string. */
static void put_text(const picture *p, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', p->out);
        fputc(*text, p->out);
        if (*text == '&')
            fputs("amp;", p->out);
    }
}

static void **node_at(picture *p, ord_position at, const char *label)
{
    return ord_map_at(&p->by_place, ord_span_of(ord_format(&p->arena, "%u:%u %s", (unsigned)at.line,
                                                           (unsigned)at.column, label)));
}

#define EDGE_KEY(user, input, index)                                                               \
    ((ord_span){(const char *)(int64_t[]){(user)->op->id, (input)->op->id, index},                 \
                3 * sizeof(int64_t)})

static void find_graphs(picture *p, const ord_module *module, bool has_paths)
{
    ord_node **by_id = ORD_NEW(&p->arena, ord_node *, module->num_ops);
    ORD_EACH_NESTED (op, module->root) {
        if (op != module->root && !ord_op_flagged(op, ORD_IS_ISOLATED))
            continue;
        ord_graph *graph = ord_graph_build(&p->arena, op, by_id);
        ORD_PUSH(&p->arena, p->graphs, graph);
        for (ord_node *node = graph->nodes; has_paths && node < graph->nodes + graph->count; node++)
            *node_at(p, node->op->at, ord_node_label(&p->arena, node)) = node;
    }
}

static void cast(picture *p, const ord_node *node, role as)
{
    if (node)
        p->looks[node->op->id].role = ORD_MAX(p->looks[node->op->id].role, as);
}

static void cast_neighbours(picture *p, const ord_node *node)
{
    for (size_t i = 0; i < ORD_MIN(node->num_edges, MOST_NEIGHBOURS); i++)
        cast(p, node->inputs[i].node, PLAIN);
    /* Successors are what most rules count, so they come first. */
    size_t shown = 0;
    for (int is_data = 0; is_data < 2; is_data++)
        for (size_t i = 0; i < node->num_outputs && shown < MOST_NEIGHBOURS; i++)
            if ((node->outputs[i].node->marks & ORD_C2_CONTROL ? 0 : 1) == is_data) {
                cast(p, node->outputs[i].node, PLAIN);
                shown++;
            }
}

static void mark_path(picture *p, const ord_diagnostic *diagnostic)
{
    const ord_node *last = NULL;
    for (size_t i = 0; i < diagnostic->path_length; i++) {
        const ord_path_step *step = &diagnostic->path[i];
        const ord_node *node = *node_at(p, step->at, step->node);
        if (!node)
            return;
        p->looks[node->op->id].is_center |= !last;
        if (p->looks[node->op->id].role < ON_PATH)
            cast_neighbours(p, node);
        cast(p, node, i + 1 == diagnostic->path_length ? GUILTY : ON_PATH);
        if (last)
            *ord_map_at(&p->marked, step->move == ORD_TO_INPUT
                                        ? EDGE_KEY(last, node, (int64_t)step->index)
                                        : EDGE_KEY(node, last, -1)) = p;
        last = node;
    }
}

static size_t count_hidden(const picture *p, const ord_edge *edges, size_t count)
{
    size_t hidden = 0;
    for (size_t i = 0; i < count; i++)
        hidden += edges[i].node && !p->looks[edges[i].node->op->id].role;
    return hidden;
}

static void draw_node(picture *p, const ord_node *node)
{
    look own = p->looks[node->op->id];
    fprintf(p->out, "  n%u [label=\"", (unsigned)node->op->id);
    put_text(p, ord_node_label(&p->arena, node));
    ord_span spec = ord_ideal_text(node->op, "spec");
    const char *frames = spec.length ? ord_span_find(spec, "!jvms") : NULL;
    spec = ord_span_trim(frames ? ord_span_before(spec, frames) : spec);
    if (spec.length) {
        fputs("\\n", p->out);
        put_text(
            p, ord_excerpt(&p->arena, (ord_span){spec.text, ORD_MIN(spec.length, MOST_OF_A_SPEC)}));
        fputs(spec.length > MOST_OF_A_SPEC ? "..." : "", p->out);
    }
    size_t hidden = count_hidden(p, node->inputs, node->num_edges) +
                    count_hidden(p, node->outputs, node->num_outputs);
    if (hidden)
        fprintf(p->out, "\\n(%zu more edge%s)", hidden, hidden == 1 ? "" : "s");
    fprintf(p->out, "\"%s%s%s];\n",
            own.role == GUILTY             ? ", fillcolor=\"#ffb3b3\""
            : node->marks & ORD_C2_CONTROL ? ", fillcolor=\"#dbe9f6\""
                                           : "",
            own.role >= ON_PATH ? ", " MARKED : "", own.is_center ? ", peripheries=2" : "");
}

static void draw_edge(picture *p, const ord_node *user, size_t index)
{
    const ord_node *input = user->inputs[index].node;
    if (!input || !p->looks[input->op->id].role)
        return;
    bool is_marked = ord_map_get(&p->marked, EDGE_KEY(user, input, (int64_t)index)) ||
                     ord_map_get(&p->marked, EDGE_KEY(user, input, -1));
    /* So that control runs down the page. */
    bool goes_back = user->marks & ORD_C2_ROOT || (user->marks & ORD_C2_LOOP && index == 2);
    fprintf(p->out, "  n%u -> n%u [", (unsigned)input->op->id, (unsigned)user->op->id);
    if (index < user->num_inputs)
        fprintf(p->out, "label=\"%zu\"", index);
    else
        fputs("style=dashed", p->out);
    fprintf(p->out, "%s%s];\n",
            is_marked                                     ? ", " MARKED
            : input->marks & user->marks & ORD_C2_CONTROL ? ", color=\"#1f4e79\", penwidth=2"
                                                          : "",
            goes_back ? ", constraint=false" : "");
}

static void draw_graph(picture *p, const ord_graph *graph, bool is_framed)
{
    if (is_framed) {
        ord_span name = ord_ideal_text(graph->holder, "sym_name");
        fprintf(p->out, "  subgraph cluster_%u { label=\"", (unsigned)graph->holder->id);
        put_text(p, ord_excerpt(&p->arena, name.text ? name : ord_term_span(graph->holder->name)));
        fputs("\";\n", p->out);
    }
    for (const ord_node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        if (!p->looks[node->op->id].role)
            continue;
        draw_node(p, node);
        for (size_t i = 0; i < node->num_edges; i++)
            draw_edge(p, node, i);
    }
    fputs(is_framed ? "  }\n" : "", p->out);
}

static void draw_caption(picture *p, const ord_input *input, const ord_graph *sole)
{
    fputs("  label=\"", p->out);
    put_text(p, ord_excerpt(&p->arena, ord_span_of(input->file->path)));
    fprintf(p->out, ", %s %zu%s", sole ? "graph" : "module", input->index,
            sole && sole->title ? ", " : "");
    put_text(p, sole && sole->title ? sole->title : "");
    size_t count = ord_report_num_diagnostics(input->report);
    for (size_t i = 0; i < ORD_MIN(count, MOST_CAPTIONS); i++) {
        const ord_diagnostic *d = ord_report_diagnostic(input->report, i);
        fputs("\\l", p->out);
        put_text(p,
                 ord_excerpt(&p->arena,
                             ord_span_of(!d->path_length
                                             ? d->message
                                             : ord_format(&p->arena, "%s at %s: wanted %s, got %s",
                                                          d->code, d->path[d->path_length - 1].node,
                                                          d->wanted, d->actual))));
    }
    if (count > MOST_CAPTIONS)
        fprintf(p->out, "\\land %zu more", count - MOST_CAPTIONS);
    fputs("\\l\";\n", p->out);
}

void ord_draw_module(FILE *out, const ord_input *input, bool is_whole)
{
    const ord_module *module = input->module;
    picture p = {.out = out, .arena = ord_fatal_arena()};
    p.by_place = p.marked = (ord_map){.arena = &p.arena, .copy_keys = true};
    p.looks = ORD_NEW(&p.arena, look, module->num_ops);
    size_t count = ord_report_num_diagnostics(input->report);
    bool has_paths = false;
    for (size_t i = 0; i < count; i++)
        has_paths |= ord_report_diagnostic(input->report, i)->path_length > 0;
    find_graphs(&p, module, has_paths);
    for (size_t i = 0; i < count; i++)
        mark_path(&p, ord_report_diagnostic(input->report, i));
    for (size_t i = 0; (is_whole || !has_paths) && i < p.graphs.count; i++)
        for (size_t k = 0; k < p.graphs.items[i]->count; k++) {
            const ord_node *node = &p.graphs.items[i]->nodes[k];
            bool is_frame =
                ord_op_flagged(node->op, ORD_IS_ISOLATED) && !node->num_edges && !node->num_outputs;
            cast(&p, node, is_frame ? HIDDEN : PLAIN);
        }

    bool is_sole = ord_ideal_sole_graph(module) && p.graphs.count > 1;
    fprintf(out,
            "digraph g%zu {\n  labelloc=t; labeljust=l; fontname=Helvetica;\n"
            "  node [shape=box, style=filled, fillcolor=white, fontname=Helvetica];\n"
            "  edge [color=gray50, fontsize=10, fontname=Helvetica];\n",
            input->index);
    draw_caption(&p, input, is_sole ? p.graphs.items[1] : NULL);
    for (size_t i = 0; i < p.graphs.count; i++)
        draw_graph(&p, p.graphs.items[i], i > is_sole);
    fputs("}\n", out);
    ord_arena_release(&p.arena);
}

/* From ops to a sketch, and back. */
#include "graphs/sketch.h"

void ord_sketch_rename(ord_sketch_node *node, const char *class_name)
{
    node->class_name = class_name;
    node->marks = ord_c2_marks(class_name);
}

void ord_sketch_add_input(ord_sketch *s, ord_sketch_node *node, ord_sketch_node *input)
{
    ORD_PUSH(s->e->scratch, node->inputs, input);
}

ord_sketch_node *ord_sketch_add(ord_sketch *s, const char *class_name, ord_sketch_nodes inputs)
{
    ord_sketch_node *node = ORD_NEW(s->e->scratch, ord_sketch_node, 1);
    node->con = node->size = -1;
    ord_sketch_rename(node, class_name);
    for (size_t i = 0; i < inputs.count; i++)
        ord_sketch_add_input(s, node, inputs.items[i]);
    ORD_PUSH(s->e->scratch, s->nodes, node);
    s->root = !s->root && node->marks & ORD_C2_ROOT ? node : s->root;
    s->top = !s->top && node->marks & ORD_C2_TOP ? node : s->top;
    return node;
}

ord_sketch_node *ord_sketch_select(ord_sketch *s, const char *class_name, ord_sketch_node *of,
                                   int64_t con)
{
    ord_sketch_node *node = ord_sketch_add(s, class_name, ORD_NODES(of));
    node->con = con;
    return node;
}

ord_sketch_node *ord_sketch_find(ord_sketch_nodes among, const char *class_name)
{
    for (size_t i = 0; i < among.count; i++)
        if (ord_sketch_is(among.items[i], class_name))
            return among.items[i];
    return NULL;
}

ord_sketch_node *ord_sketch_draw(const ord_sketch *s, ord_sketch_nodes among,
                                 bool (*fits)(const ord_sketch_node *node))
{
    ord_sketch_node *chosen = NULL;
    for (size_t i = 0, seen = 0; i < among.count; i++)
        if ((!fits || fits(among.items[i])) && ord_random_keeps(s->e->random, &seen))
            chosen = among.items[i];
    return chosen;
}

ord_sketch_node *ord_sketch_top(ord_sketch *s)
{
    return s->top ? s->top : ord_sketch_add(s, "Con", ORD_NODES(s->root));
}

static ord_sketch_node *read_node(ord_sketch *s, ord_op *op)
{
    ord_sketch_node *node = ord_sketch_add(s, ord_ideal_class(op), (ord_sketch_nodes){0});
    node->op = op;
    node->con = ord_ideal_number(op, "con", -1);
    node->size = ord_ideal_number(op, "size", -1);
    node->is_said_control = ord_ideal_flag(op, "control");
    int64_t idx = ord_ideal_number(op, "idx", -1);
    s->next_idx = idx >= 0 && idx < INT32_MAX ? ORD_MAX(s->next_idx, idx + 1) : s->next_idx;
    s->is_certain &= !ord_ideal_flag(op, "opaque");
    return node;
}

static bool read_edges(ord_sketch *s, ord_sketch_node *node, const ord_map *by_op)
{
    const ord_op *op = node->op;
    int64_t num_precedence = ord_ideal_number(op, "prec", 0);
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_op *definer = op->operands[i]->op;
        if (!definer || definer->block != op->block)
            return false;
        ord_sketch_nodes *list =
            (int64_t)(op->num_operands - i) <= num_precedence ? &node->precedence : &node->inputs;
        ORD_PUSH(s->e->scratch, *list, ord_map_get(by_op, ORD_ADDRESS_KEY(definer)));
    }
    return true;
}

bool ord_sketch_read(ord_sketch *s, ord_editor *e, ord_op *graph)
{
    if (!ord_op_is(graph, ORD_IDEAL_GRAPH) || graph->num_regions != 1 ||
        graph->regions[0]->num_blocks != 1)
        return false;
    *s = (ord_sketch){e, graph, .next_idx = -1,
                      .is_certain =
                          !ord_ideal_flag(graph, "partial") && !ord_ideal_flag(graph, "mach")};
    ord_map by_op = {.arena = e->scratch, .copy_keys = true};
    ORD_EACH_OP (op, graph->regions[0]->first) {
        if (op->num_results != 1 || op->num_regions)
            return false;
        if (ord_ideal_class(op))
            *ord_map_at(&by_op, ORD_ADDRESS_KEY(op)) = read_node(s, op);
        else if (ord_op_is(op, ORD_IDEAL_NULL) && !op->num_operands)
            s->null = op;
        else
            return false;
    }
    for (size_t i = 0; i < s->nodes.count; i++)
        if (!read_edges(s, s->nodes.items[i], &by_op))
            return false;
    return true;
}

/* Heirs may be removed too, even in a circle. Each chain is followed only once. */
static ord_sketch_node *heir_of(const ord_sketch *s, ord_sketch_node *node)
{
    ord_sketch_node *last = node;
    for (size_t steps = 0; last && last->is_removed; steps++)
        last = steps < s->nodes.count ? last->heir : NULL;
    for (ord_sketch_node *next; node && node->is_removed && node->heir != last; node = next) {
        next = node->heir;
        node->heir = last;
    }
    return last;
}

void ord_sketch_settle(ord_sketch *s)
{
    for (size_t i = 0; i < s->nodes.count; i++) {
        ord_sketch_node *node = s->nodes.items[i];
        for (size_t k = 0; k < node->inputs.count; k++)
            node->inputs.items[k] = heir_of(s, node->inputs.items[k]);
        size_t kept = 0;
        for (size_t k = 0; k < node->precedence.count; k++)
            kept += (node->precedence.items[kept] = heir_of(s, node->precedence.items[k])) != NULL;
        node->precedence.count = kept;
    }
}

static void write_number(ord_op *op, const char *name, int64_t value, int64_t none)
{
    if (ord_ideal_number(op, name, none) != value)
        ord_op_set_attr(op, name, value == none ? NULL : ord_ideal_make_number(op->module, value));
}

static void write_node(ord_sketch *s, ord_sketch_node *node)
{
    if (!node->op) {
        node->op = ord_ideal_add_node(s->graph, NULL, ord_span_of(node->class_name));
        write_number(node->op, "idx", s->next_idx < 0 ? -1 : s->next_idx++, -1);
        if (node->spec)
            ord_set_string(node->op, "spec", node->spec);
        if (node->is_said_control)
            ord_ideal_set_flag(node->op, "control");
    } else if (!ord_sketch_is(node, ord_ideal_class(node->op))) {
        const char *name = ord_format(s->e->scratch, ORD_IDEAL ".%s", node->class_name);
        ord_op_rename(node->op, ord_make_string(s->e->module, ord_span_of(name)));
    }
    write_number(node->op, "con", node->con, -1);
    write_number(node->op, "size", node->size, -1);
    write_number(node->op, "prec", (int64_t)node->precedence.count, 0);
}

static void write_edges(ord_sketch *s, const ord_sketch_node *node)
{
    size_t count = node->inputs.count + node->precedence.count;
    ord_value **operands = ORD_NEW(s->e->scratch, ord_value *, count);
    for (size_t i = 0; i < count; i++) {
        const ord_sketch_node *input = i < node->inputs.count
                                           ? node->inputs.items[i]
                                           : node->precedence.items[i - node->inputs.count];
        if (!input && !s->null)
            s->null = ord_ideal_add_node(s->graph, s->graph->regions[0]->first->first,
                                         ord_span_of("null"));
        operands[i] = (input ? input->op : s->null)->results[0];
    }
    ord_op_splice_operands(node->op, 0, node->op->num_operands, operands, count);
}

void ord_sketch_commit(ord_sketch *s)
{
    ord_sketch_settle(s);
    for (size_t i = 0; i < s->nodes.count; i++) {
        ord_sketch_node *node = s->nodes.items[i];
        if (!node->is_removed)
            write_node(s, node);
        else if (node->op)
            ord_op_detach(node->op);
    }
    for (size_t i = 0; i < s->nodes.count; i++)
        if (!s->nodes.items[i]->is_removed)
            write_edges(s, s->nodes.items[i]);
}

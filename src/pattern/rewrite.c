/* The driver. It works out from the rules' patterns which nodes can see a change. */
#include "pattern/rewriter.h"

/* Bit N is set if step N + 1 of some chain in some pattern goes that way. */
typedef struct reach {
    unsigned to_inputs, to_outputs;
    size_t depth;
} reach;

typedef struct driver {
    ord_graph_rewriter rewriter;
    const ord_graph_rule *rules;
    size_t count, *fired;
    void *user;
    reach reach;
    ord_node_queue levels[2];
    ord_match match;
} driver;

static void push(ord_arena *arena, ord_node_queue *queue, ord_node *node)
{
    if (!node || queue->holds[node->place])
        return;
    queue->holds[node->place] = true;
    ORD_PUSH(arena, queue->nodes, node);
}

/* NULL once it is empty. */
static ord_node *pop(ord_node_queue *queue)
{
    if (queue->next == queue->nodes.count) {
        queue->next = queue->nodes.count = 0;
        return NULL;
    }
    ord_node *node = queue->nodes.items[queue->next++];
    queue->holds[node->place] = false;
    return node;
}

/* To look round a hub after each of its changes would cost the square of its edges. So the walk
 * back waits until the list runs dry, as does any other try of a node with many edges. */
void ord_note_change(ord_graph_rewriter *rewriter, ord_node *node)
{
    enum { MANY_INPUTS = 32, MANY_OUTPUTS = 256 };
    rewriter->num_changes++;
    push(rewriter->graph->arena, &rewriter->changed, node);
    if (node->num_inputs < MANY_INPUTS && node->num_outputs < MANY_OUTPUTS)
        ord_worklist_push(&rewriter->work, node);
}

static void add_reach(reach *r, const ord_pattern *pattern, size_t level)
{
    bool to_input =
        pattern->kind == ORD_PATTERN_AT_INPUT || pattern->kind == ORD_PATTERN_AT_SOME_INPUT;
    bool to_output = pattern->kind == ORD_PATTERN_AT_SOLE_OUTPUT ||
                     (pattern->kind == ORD_PATTERN_OUTPUTS && pattern->family);
    r->to_inputs |= (unsigned)to_input << level;
    r->to_outputs |= (unsigned)to_output << level;
    for (const ord_pattern *const *part = pattern->parts; part && *part; part++)
        add_reach(r, *part, level + (to_input || to_output));
}

static void step_back(driver *d, const ord_node *node, size_t level, ord_node_queue *into)
{
    ord_arena *arena = d->rewriter.graph->arena;
    for (size_t i = 0; d->reach.to_inputs >> level & 1 && i < node->num_outputs; i++)
        push(arena, into, node->outputs[i].node);
    for (size_t i = 0; d->reach.to_outputs >> level & 1 && i < node->num_edges; i++)
        push(arena, into, node->inputs[i].node);
}

/* A changed node may stand at any level of a match. From the deepest on, each level holds those
 * and whatever leads to the level below, and the last holds the centers. */
static void enqueue_watchers(driver *d)
{
    ord_arena *arena = d->rewriter.graph->arena;
    ord_node_queue *changed = &d->rewriter.changed, *below = NULL;
    for (size_t level = d->reach.depth + 1; level-- > 0;) {
        ord_node_queue *here = &d->levels[level % 2];
        for (size_t i = 0; i < changed->nodes.count; i++)
            push(arena, here, changed->nodes.items[i]);
        for (const ord_node *node; below && (node = pop(below));)
            step_back(d, node, level, here);
        below = here;
    }
    for (const ord_node *center; (center = pop(d->levels));)
        ord_worklist_push(&d->rewriter.work, center);
    while (pop(changed))
        continue;
}

static void try_rules(driver *d, ord_node *node)
{
    size_t before = d->rewriter.num_changes;
    for (size_t i = 0; i < d->count && !node->op->is_erased; i++) {
        if (ord_pattern_match(d->rules[i].pattern, node, &d->match) == ORD_YES)
            d->rules[i].action(&d->rewriter, &d->match, d->user);
        if (d->rewriter.num_changes == before)
            continue;
        if (d->fired)
            d->fired[i]++;
        /* The action need not have touched its center, at which other rules are yet to try. */
        ord_note_change(&d->rewriter, node);
        return;
    }
}

void ord_graph_settle(ord_graph *graph, const ord_graph_rule *rules, size_t count, void *user,
                      size_t *fired)
{
    driver d = {{graph, .work = ord_worklist_of(graph)}, rules, count, fired, .user = user};
    ord_node_queue *queues[] = {&d.rewriter.changed, d.levels, d.levels + 1};
    for (size_t i = 0; i < ORD_COUNT(queues); i++)
        queues[i]->holds = ORD_NEW(graph->arena, bool, graph->count);
    for (size_t i = 0; i < count; i++) {
        size_t depth = ord_pattern_depth(rules[i].pattern);
        d.reach.depth = ORD_MAX(d.reach.depth, depth);
        add_reach(&d.reach, rules[i].pattern, 0);
    }
    /* The builders' lists of uses would go stale. */
    graph->holder->module->edits = NULL;
    while (d.rewriter.work.count) {
        for (ord_node *node; (node = ord_worklist_pop(&d.rewriter.work));)
            try_rules(&d, node);
        enqueue_watchers(&d);
    }
}

typedef struct call {
    ord_arena scratch;
    const ord_op *holder;
    const ord_graph_rule *rules;
    size_t count, *fired;
    void *user;
} call;

static void rewrite(void *data)
{
    call *c = data;
    ord_node **by_id = ORD_NEW(&c->scratch, ord_node *, c->holder->module->num_ops);
    ord_graph_settle(ord_graph_build(&c->scratch, c->holder, by_id), c->rules, c->count, c->user,
                     c->fired);
}

ord_status ord_graph_rewrite(ord_module *module, const ord_op *holder, const ord_graph_rule *rules,
                             size_t count, void *user, size_t *fired)
{
    for (size_t i = 0; i < count; i++)
        if (!rules[i].action || ord_pattern_fault(rules[i].pattern))
            return ORD_INVALID;
    if (holder->module != module)
        return ORD_INVALID;
    call c = {{0}, holder, rules, count, fired, user};
    ord_status status = ord_try((ord_arena *[]){&c.scratch, &module->arena, NULL}, rewrite, &c);
    ord_arena_release(&c.scratch);
    return status;
}

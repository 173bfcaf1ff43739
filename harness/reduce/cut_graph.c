/* Cuts of ideal graphs. A graph has no dominance and no use for a conjured value, and its control
 * must stay in one piece; so these cuts close the gaps that they make. */
#include "graphs/sketch.h"
#include "reduce/tree.h"

typedef ord_sketch_node node;
typedef void node_cut(ord_tree *t, ord_sketch *s, node *n);

static void drop_spare_nulls(node *n)
{
    size_t kept = 0;
    for (size_t i = 0; i < n->inputs.count; i++) {
        node *input = n->inputs.items[i];
        if (input || !i || !(n->marks & ORD_C2_ROOT))
            n->inputs.items[kept++] = input;
    }
    /* These count their inputs. */
    while (kept && !n->inputs.items[kept - 1] &&
           !(n->marks & (ORD_C2_REGION | ORD_C2_PHI | ORD_C2_IF)))
        kept--;
    n->inputs.count = kept;
}

/* Returns false if some graph is too odd to be cut. */
static bool cut_each_node(ord_tree *t, node_cut *cut)
{
    bool are_all_plain = true;
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_sketch s;
        if (!ord_sketch_read(&s, &t->e, t->ops.items[i])) {
            are_all_plain &= !ord_op_is(t->ops.items[i], ORD_IDEAL_GRAPH);
            continue;
        }
        ord_sketch_survey(&s);
        for (size_t k = 0, count = s.nodes.count; k < count; k++)
            cut(t, &s, s.nodes.items[k]);
        ord_sketch_settle(&s);
        for (size_t k = 0; k < s.nodes.count; k++)
            drop_spare_nulls(s.nodes.items[k]);
        ord_sketch_commit(&s);
    }
    return are_all_plain;
}

static void remove_data(ord_tree *t, ord_sketch *s, node *n)
{
    (void)s;
    if (!n->is_control && ord_sites_take(t->sites))
        ord_sketch_remove(n, NULL);
}

static void remove_control(ord_tree *t, ord_sketch *s, node *n)
{
    if (n->is_control && n != s->root && ord_sites_take(t->sites))
        ord_sketch_remove(n, NULL);
}

/* A call goes together with its control projection. */
static void bypass(ord_tree *t, ord_sketch *s, node *n)
{
    bool is_merge = n->marks & ORD_C2_REGION;
    if (!n->is_control || n == s->root || n->marks & (ORD_C2_START | ORD_C2_MULTI_BRANCH) ||
        (is_merge && n->inputs.count != 2) || !ord_sites_take(t->sites))
        return;
    node *above = ord_sketch_input(n, is_merge);
    ord_sketch_remove(n, above);
    if (above && above != s->root && n->marks & (ORD_C2_PROJ | ORD_C2_BRANCH_PROJECTION))
        ord_sketch_remove(above, ord_sketch_input(above, 0));
    for (size_t i = 0; is_merge && i < n->outputs.count; i++)
        if (n->outputs.items[i]->marks & ORD_C2_PHI)
            ord_sketch_remove(n->outputs.items[i], NULL);
}

/* The way turns into top, for the optimiser to clear away. A branch with one way left goes too. */
static void close_way(ord_tree *t, ord_sketch *s, node *n)
{
    node *branch = ord_sketch_input(n, 0), *other = NULL;
    if (!s->root || !branch || !(n->marks & ORD_C2_BRANCH_PROJECTION) ||
        !(branch->marks & ORD_C2_MULTI_BRANCH) || !ord_sites_take(t->sites) || branch->is_removed)
        return;
    ord_sketch_remove(n, ord_sketch_top(s));
    size_t left = 0;
    for (size_t i = 0; i < branch->successors.count; i++)
        if (!branch->successors.items[i]->is_removed) {
            other = branch->successors.items[i];
            left++;
        }
    if (left == 1 && other->marks & ORD_C2_BRANCH_PROJECTION) {
        ord_sketch_remove(other, ord_sketch_input(branch, 0));
        ord_sketch_remove(branch, NULL);
    }
}

/* An exit of Root goes, with all that Root reached only through it. */
static void remove_exits(ord_tree *t, ord_sketch *s, node *n)
{
    if (n != s->root)
        return;
    ord_sketch_nodes centers = {0};
    for (size_t i = 0; i < s->nodes.count; i++)
        if (s->nodes.items[i]->is_center)
            ORD_PUSH(t->e.scratch, centers, s->nodes.items[i]);
    for (size_t i = 1; i < n->inputs.count; i++)
        if (ord_sites_take(t->sites))
            n->inputs.items[i] = NULL;
    ord_sketch_survey(s);
    for (size_t i = 0; i < centers.count; i++)
        if (!centers.items[i]->is_center)
            ord_sketch_remove(centers.items[i], NULL);
}

static void remove_edges(ord_tree *t, ord_sketch *s, node *n)
{
    (void)s;
    for (size_t i = 0; i < n->inputs.count; i++)
        if (n->inputs.items[i] && !n->inputs.items[i]->is_control && ord_sites_take(t->sites))
            n->inputs.items[i] = NULL;
    for (size_t i = 0; i < n->precedence.count; i++)
        if (ord_sites_take(t->sites))
            n->precedence.items[i] = NULL;
}

void ord_cut_data_nodes(ord_tree *t)
{
    cut_each_node(t, remove_data);
}

void ord_cut_control_nodes(ord_tree *t)
{
    cut_each_node(t, remove_control);
}

void ord_cut_control_steps(ord_tree *t)
{
    cut_each_node(t, bypass);
}

void ord_cut_ways(ord_tree *t)
{
    if (cut_each_node(t, close_way) && ord_sites_any_taken(t->sites) &&
        ord_ideal_optimise(t->e.module, ORD_PRUNING_RULES, NULL) == ORD_NO_MEMORY)
        ord_arena_raise(t->e.scratch, ORD_NO_MEMORY);
}

void ord_cut_exits(ord_tree *t)
{
    cut_each_node(t, remove_exits);
}

void ord_cut_edges(ord_tree *t)
{
    cut_each_node(t, remove_edges);
}

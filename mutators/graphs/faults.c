/* The edits that break ideal graphs. */
#include "graphs/faults.h"
#include "report/codes.h"

typedef ord_sketch_node node;

static size_t below(const ord_sketch *s, size_t bound)
{
    return ord_random_below(s->e->random, bound);
}

static bool is_head(const node *n)
{
    return n->marks & (ORD_C2_REGION | ORD_C2_START);
}

static bool is_if(const node *n)
{
    return n->marks & ORD_C2_IF;
}

static bool is_phi(const node *n)
{
    return n->marks & ORD_C2_PHI;
}

static bool wants_two(const node *n)
{
    return is_head(n) || n->marks & ORD_C2_NEVER_BRANCH;
}

static bool wants_one(const node *n)
{
    return n->is_control && !is_head(n) && !(n->marks & ORD_C2_MULTI_BRANCH);
}

static bool has_bound(const node *n)
{
    return n->marks & (ORD_C2_TABLE | ORD_C2_NEVER_BRANCH);
}

static bool is_counted(const node *n)
{
    return ord_sketch_is(n, "CountedLoop") || ord_sketch_is(n, "LongCountedLoop");
}

static bool is_outer_end(const node *n)
{
    return ord_sketch_is(n, "OuterStripMinedLoopEnd");
}

static bool is_data(const node *n)
{
    return !n->is_control && !n->is_removed;
}

static void set_input(ord_sketch *s, node *n, size_t index, node *input)
{
    while (n->inputs.count <= index)
        ord_sketch_add_input(s, n, NULL);
    n->inputs.items[index] = input;
}

static void put_between(ord_sketch *s, node *user, size_t index, const char *class_name)
{
    node *above = ord_sketch_input(user, index);
    set_input(s, user, index, ord_sketch_add(s, class_name, ORD_NODES(above)));
}

static void flip(node *projection)
{
    ord_sketch_rename(projection, ord_sketch_is(projection, "IfTrue") ? "IfFalse" : "IfTrue");
}

static void flip_both(const node *branch)
{
    for (size_t i = 0; branch && i < branch->outputs.count; i++)
        if (branch->outputs.items[i]->marks & ORD_C2_BRANCH_PROJECTION)
            flip(branch->outputs.items[i]);
}

static void break_self_loop(ord_sketch *s, node *head)
{
    node *other = below(s, 2) ? NULL : ord_sketch_draw(s, s->nodes, NULL);
    set_input(s, head, 0, other);
    /* A copy with nothing to copy. */
    if (!other && !below(s, 4) && head != s->root)
        head->inputs.count = below(s, 2);
}

static void break_projections(ord_sketch *s, node *branch)
{
    node *projection = ord_sketch_draw(s, branch->outputs, NULL);
    switch (projection && projection != s->root ? below(s, 4) : 0) {
    case 0:
        ord_sketch_add(s, below(s, 2) ? "CastII" : "IfTrue", ORD_NODES(branch));
        break;
    case 1:
        flip(projection);
        break;
    case 2:
        ord_sketch_rename(projection, "CProj");
        break;
    default:
        ord_sketch_remove(projection, ord_sketch_top(s));
    }
}

static void break_phi(ord_sketch *s, node *phi)
{
    node *other = below(s, 3) ? ord_sketch_draw(s, s->nodes, is_data) : NULL;
    size_t way = below(s, 3);
    if (way == 0)
        ord_sketch_add_input(s, phi, other);
    else if (way == 1)
        phi->inputs.count = below(s, phi->inputs.count);
    else
        set_input(s, phi, 0, other);
}

/* What a pass leaves behind when it gives up, or forgets to take out; or a way to lose the one. */
static void break_successors(ord_sketch *s, node *center)
{
    node *next = ord_sketch_draw(s, center->successors, NULL), *stray;
    switch (below(s, 5)) {
    case 0:
        stray = ord_sketch_add(s, "If", ORD_NODES(center, ord_sketch_draw(s, s->nodes, is_data)));
        ord_add_exit(s, "Halt", ord_sketch_select(s, "IfTrue", stray, 1));
        ord_add_exit(s, "Halt", ord_sketch_select(s, "IfFalse", stray, 0));
        break;
    case 1:
        ord_sketch_add(s, "Region", ORD_NODES(NULL, center));
        break;
    case 2:
        stray = ord_sketch_add(s, "SafePoint", (ord_sketch_nodes){0});
        ORD_PUSH(s->e->scratch, stray->precedence, center);
        break;
    case 3:
        for (size_t i = 0; next && next != center && i < next->inputs.count; i++)
            if (next->inputs.items[i] == center)
                next->inputs.items[i] = ord_sketch_top(s);
        /* Through this, Root still reaches it. */
        ord_sketch_add_input(s, s->root, ord_sketch_add(s, "CastII", ORD_NODES(center)));
        break;
    default:
        ord_add_exit(s, "Halt", center);
    }
}

static void break_bound(ord_sketch *s, node *table)
{
    if (table->marks & ORD_C2_TABLE)
        table->size = (int64_t)table->outputs.count;
    if (table->size > 0 && below(s, 2))
        table->size--;
    else
        ord_sketch_select(s, "Proj", table, 1);
}

static void break_counted_loop(ord_sketch *s, node *head)
{
    node *back = ord_sketch_input(head, 2), *end = ord_sketch_input(back, 0);
    switch (end && end != s->root ? below(s, 6) : 0) {
    case 0:
        ord_sketch_add_input(s, head, NULL);
        break;
    case 1:
        set_input(s, head, 2, head->inputs.items[1]);
        set_input(s, head, 1, back);
        break;
    case 2:
        ord_sketch_rename(end, below(s, 2)                            ? "If"
                               : ord_sketch_is(end, "CountedLoopEnd") ? "LongCountedLoopEnd"
                                                                      : "CountedLoopEnd");
        break;
    case 3:
        put_between(s, head, 2, "SafePoint");
        break;
    case 4:
        ord_sketch_add_input(s, back, NULL);
        break;
    default:
        flip_both(end);
    }
}

static void break_strip_mined_loop(ord_sketch *s, node *end)
{
    node *poll = ord_sketch_input(end, 0), *exit = ord_sketch_input(poll, 0);
    node *back = ord_sketch_find(end->outputs, "IfTrue");
    node *outer = back ? ord_sketch_find(back->outputs, "OuterStripMinedLoop") : NULL;
    node *inner = outer ? ord_sketch_find(outer->outputs, "CountedLoop") : NULL;
    switch (exit && inner && poll != s->root ? below(s, 8) : 0) {
    case 0:
        ord_sketch_add_input(s, end, NULL);
        break;
    case 1:
        ord_sketch_remove(poll, exit);
        break;
    case 2:
        put_between(s, poll, 0, "SafePoint");
        break;
    case 3:
        flip_both(below(s, 2) ? end : ord_sketch_input(exit, 0));
        break;
    case 4:
        ord_sketch_rename(below(s, 2) ? outer : inner, "Loop");
        break;
    case 5:
        put_between(s, inner, 1, "SafePoint");
        break;
    case 6:
        put_between(s, outer, 2, "SafePoint");
        break;
    default: {
        /* Both ways down lead to a counted loop, but not to the same. */
        ord_flow f = {s, outer, .depth = SIZE_MAX / 2};
        ord_add_counted_loop(&f);
        set_input(s, inner, 1, f.control);
    }
    }
}

const ord_graph_fault ord_graph_faults[ORD_NUM_GRAPH_FAULTS] = {
    {ORD_E_REGION_SELF_LOOP, is_head, break_self_loop, ord_add_diamond},
    {ORD_E_IF_PROJECTIONS, is_if, break_projections, ord_add_any_piece},
    {ORD_E_PHI_ARITY, is_phi, break_phi, ord_add_diamond},
    {ORD_E_CONTROL_SUCCESSOR, wants_one, break_successors, ord_add_call},
    {ORD_E_CONTROL_SUCCESSOR, wants_two, break_successors, ord_add_any_piece},
    {ORD_E_MULTI_BRANCH_OUT, has_bound, break_bound, ord_add_switch},
    {ORD_E_COUNTED_LOOP, is_counted, break_counted_loop, ord_add_counted_loop},
    {ORD_E_STRIP_MINED_LOOP, is_outer_end, break_strip_mined_loop, ord_add_strip_mined_loop},
};

static bool is_control(const node *n)
{
    return n->is_control && !n->is_removed;
}

void ord_rewire(ord_sketch *s, node *n)
{
    bool wants_control = below(s, 2);
    node *other =
        below(s, 8) ? ord_sketch_draw(s, s->nodes, wants_control ? is_control : NULL) : NULL;
    size_t at = below(s, n->inputs.count), with = below(s, n->inputs.count);
    node *old = ord_sketch_input(n, at);
    switch (n->inputs.count ? below(s, 8) : 0) {
    case 0:
        ord_sketch_add_input(s, n, other);
        break;
    case 1:
        ORD_PUSH(s->e->scratch, n->precedence, other);
        break;
    case 2:
        memmove(n->inputs.items + at, n->inputs.items + at + 1,
                (--n->inputs.count - at) * sizeof(node *));
        break;
    case 3:
        n->inputs.items[at] = n->inputs.items[with];
        n->inputs.items[with] = old;
        break;
    case 4:
        n->inputs.items[at] = ord_sketch_input(old, 0);
        break;
    default:
        n->inputs.items[at] = other;
    }
}

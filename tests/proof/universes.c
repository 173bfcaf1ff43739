/* The universes of modules, each as the choices that make one of them. */
#include "proof/universes.h"

static int add_node(sketch *s, int parent, form is)
{
    require(s->count < MOST_NODES, "fewer ops and blocks");
    s->nodes[s->count] = (node){.is = is, .parent = parent, .num_values = 1};
    return s->count++;
}

static int add_block(sketch *s, int op, int region)
{
    int block = add_node(s, op, (form){.kind = BLOCK});
    s->nodes[block].region = region;
    return block;
}

/* Returns the module's body. */
static int start(sketch *s)
{
    s->count = 0;
    int body = add_block(s, add_node(s, NONE, (form){MODULE, .regions = 1}), 0);
    s->nodes[0].num_values = s->nodes[body].num_values = 0;
    return body;
}

static void add_operand(node *user, int definition)
{
    user->operands[user->num_operands++] = definition;
}

/* ---- Trees: any ops of some forms, nested in any way. Each op and block defines one value ---- */

static void draw_ops(const universe *u, bound *left, choices *c, sketch *s, int block)
{
    for (int drawn; left->ops && (drawn = choose(c, u->num_forms + 1));) {
        left->ops--;
        int op = add_node(s, block, u->forms[drawn - 1]);
        for (int region = 0; region < s->nodes[op].is.regions; region++)
            while (left->blocks && choose(c, 2)) {
                left->blocks--;
                draw_ops(u, left, c, s, add_block(s, op, region));
            }
    }
}

/* Any block of the op's region. */
static void draw_targets(choices *c, sketch *s, node *op)
{
    const node *home = &s->nodes[op->parent];
    int blocks[MOST_NODES] = {0}, count = 0;
    for (int at = 1; at < s->count; at++)
        if (s->nodes[at].parent == home->parent && s->nodes[at].region == home->region)
            blocks[count++] = at;
    for (int i = 0; i < op->is.successors; i++)
        op->targets[i] = blocks[choose(c, count)];
}

static void draw_tree(const universe *u, bound most, choices *c, sketch *s)
{
    int first = start(s) + 1;
    draw_ops(u, &most, c, s, first - 1);
    bool may_use = u->uses != NO_USE;
    for (node *op = &s->nodes[first]; op < &s->nodes[s->count]; op++) {
        if (op->is.kind == BLOCK)
            continue;
        draw_targets(c, s, op);
        if (may_use && choose(c, 2)) {
            add_operand(op, first + choose(c, s->count - first));
            may_use = u->uses == ONE_USE_AN_OP;
        }
    }
}

/* ---- Fields: one op with up to `edges` results, regions and successors, and an operand more ----
 */

static form draw_attributes(choices *c)
{
    if (choose(c, 2))
        return (form){FIXED, .flag = (flag)choose(c, 3)};
    form is = {SPLIT, .has_segments = choose(c, 2)};
    for (int i = 0; is.has_segments && i < 2; i++)
        is.segments[i] = choose(c, 3);
    return is;
}

static void draw_body(choices *c, sketch *s, int op, int region)
{
    for (int i = 0, count = choose(c, 3); i < count; i++) {
        int block = add_block(s, op, region);
        s->nodes[block].types[0] = i ? I32 : (type)choose(c, 2);
        add_node(s, block, (form){.kind = END});
    }
}

static void draw_fields(const universe *u, bound most, choices *c, sketch *s)
{
    (void)u;
    int body = start(s), real = add_node(s, body, (form){.kind = PLAIN});
    s->nodes[real].types[0] = F32;
    int flow = add_node(s, body, (form){FLOW, .regions = 1}), entry = add_block(s, flow, 0);
    int at = add_node(s, entry, draw_attributes(c));
    node *op = &s->nodes[at];
    for (int left = choose(c, most.edges + 2); left; left--)
        add_operand(op, choose(c, 2) ? real : entry);
    op->num_values = choose(c, most.edges + 1);
    for (int i = 0; i < op->num_values; i++)
        op->types[i] = (type)choose(c, 2);
    op->is.regions = choose(c, most.edges + 1);
    for (int i = 0; i < op->is.regions; i++)
        draw_body(c, s, at, i);
    if (choose(c, 2))
        add_node(s, entry, (form){.kind = END});
    add_node(s, add_block(s, flow, 0), (form){.kind = END});
    op->is.successors = choose(c, most.edges + 1);
    draw_targets(c, s, op);
}

/* ---- Control flow: each block's only op uses the argument of every block ---- */

/* Returns the entry. Each block is followed by its op. */
static int start_flow(bound most, choices *c, sketch *s)
{
    int flow = add_node(s, start(s), (form){FLOW, .regions = 1}),
        count = 1 + choose(c, most.blocks);
    for (int i = 0; i < count; i++) {
        node *op = &s->nodes[add_node(s, add_block(s, flow, 0), (form){.kind = END})];
        for (int j = 0; j < count; j++)
            add_operand(op, flow + 1 + 2 * j);
    }
    return flow + 1;
}

/* Up to `edges` successors, in any order, with repeats and the entry. */
static void draw_branches(const universe *u, bound most, choices *c, sketch *s)
{
    (void)u;
    for (int block = start_flow(most, c, s); block < s->count; block += 2) {
        node *op = &s->nodes[block + 1];
        op->is.successors = choose(c, most.edges + 1);
        op->is.kind = op->is.successors ? JUMP : END;
        draw_targets(c, s, op);
    }
}

/* Any set of edges that spares the entry. */
static void draw_flow(const universe *u, bound most, choices *c, sketch *s)
{
    (void)u;
    for (int entry = start_flow(most, c, s), block = entry; block < s->count; block += 2) {
        node *op = &s->nodes[block + 1];
        for (int target = entry + 2; target < s->count; target += 2)
            if (choose(c, 2))
                op->targets[op->is.successors++] = target;
        op->is.kind = op->is.successors ? JUMP : END;
    }
}

static const form of_blocks[] = {
    {.kind = PLAIN},           {.kind = END},         {.kind = JUMP},
    {JUMP, .successors = 1},   {.kind = UNDEFINED},   {UNDEFINED, .successors = 1},
    {FLOW, .regions = 1},      {GRAPH, .regions = 1}, {SEALED, .regions = 1},
    {UNDEFINED, .regions = 1},
};

static const form of_values[] = {
    {.kind = END},         {JUMP, .successors = 1}, {FLOW, .regions = 1},
    {GRAPH, .regions = 1}, {SEALED, .regions = 2},  {UNDEFINED, .regions = 1},
};

static const form of_symbols[] = {
    {SYMBOL, .name = 'a'},
    {SYMBOL, .name = 'b'},
    {SYMBOL, .name = 'a', .successors = 1},
    {OTHER, .name = 'a'},
    {CALL, .callee = 'a'},
    {CALL, .callee = 'b', .fails = FAIL_USE},
    {.kind = CALL},
    {TABLE, .regions = 1},
    {GRAPH, .regions = 1},
    {UNDEFINED, .regions = 1, .name = 'b'},
};

static const form of_checks[] = {
    {BOX, .regions = 1},
    {BOX, .regions = 1, .fails = FAIL_WAITS | FAIL_LATE},
    {BOX, .fails = FAIL_WAITS | FAIL_FIRST | FAIL_SECOND},
    {BOX, .fails = FAIL_SECOND | FAIL_OWN},
    {BOX, .fails = FAIL_OWN | FAIL_LATE},
    {BOX, .successors = 1},
    {END, .fails = FAIL_WAITS},
    {.kind = UNDEFINED},
    {CALL, .callee = 'a', .fails = FAIL_WAITS},
};

static const form of_everything[] = {
    {.kind = PLAIN},
    {PLAIN, .regions = 1},
    {.kind = END},
    {END, .fails = FAIL_WAITS},
    {.kind = JUMP},
    {JUMP, .successors = 2},
    {FLOW, .regions = 1},
    {FLOW, .regions = 2},
    {GRAPH, .regions = 1},
    {SEALED, .regions = 1},
    {SEALED, .regions = 1, .successors = 1},
    {TABLE, .regions = 1},
    {.kind = SYMBOL},
    {SYMBOL, .name = 'a'},
    {OTHER, .name = 'a'},
    {CALL, .callee = 'a', .fails = FAIL_USE},
    {BOX, .regions = 1, .fails = FAIL_LATE},
    {BOX, .regions = 1, .fails = FAIL_FIRST},
    {FIXED, .regions = 1, .successors = 1, .flag = UNIT_FLAG},
    {SPLIT, .successors = 1, .has_segments = true, .segments = {1, 0}},
    {UNDEFINED, .regions = 1, .successors = 1},
    {UNDEFINED, .regions = 1, .name = 'a'},
};

#define TREES(forms) forms, COUNT(forms)

const universe universes[] = {
    {"blocks", draw_tree, count_trees, {3, 1, 0}, {4, 3, 0}, TREES(of_blocks), NO_USE},
    {"values", draw_tree, count_trees, {2, 2, 0}, {4, 2, 0}, TREES(of_values), ONE_USE_IN_ALL},
    {"symbols", draw_tree, count_trees, {3, 1, 0}, {4, 3, 0}, TREES(of_symbols), NO_USE},
    {"checks", draw_tree, count_trees, {2, 1, 0}, {3, 2, 0}, TREES(of_checks), ONE_USE_AN_OP},
    {"mixed", draw_tree, count_trees, {1, 2, 0}, {3, 1, 0}, TREES(of_everything), ONE_USE_IN_ALL},
    {"branches", draw_branches, count_branches, {0, 2, 2}, .full = {0, 4, 2}},
    {"flows", draw_flow, count_flows, {0, 3, 0}, .full = {0, 5, 0}},
    {"fields", draw_fields, count_fields, {0, 0, 1}, .full = {0, 0, 2}},
};
const int num_universes = COUNT(universes);

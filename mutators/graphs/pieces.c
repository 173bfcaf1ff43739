/* Generating ideal graphs in the shapes that C2 gives them. They are valid by construction. */
#include "graphs/pieces.h"

typedef ord_sketch_node node;

enum { DEEPEST = 3, CONTROL = 0, IN_OUT = 1, MEMORY = 2, FIRST_VALUE = 5 };

#define ADD(f, class_name, ...) ord_sketch_add((f)->s, class_name, ORD_NODES(__VA_ARGS__))

static size_t below(const ord_flow *f, size_t bound)
{
    return ord_random_below(f->s->e->random, bound);
}

static node *constant(const ord_flow *f, size_t number)
{
    node *con = ADD(f, "ConI", f->s->root);
    con->spec = ord_format(f->s->e->scratch, "#int:%zu", number);
    return con;
}

static node *value(ord_flow *f)
{
    return f->value ? f->value : (f->value = constant(f, 2 + below(f, 98)));
}

/* Now and then a constant, for an optimiser to fold. */
static node *condition(ord_flow *f, bool may_be_constant)
{
    if (may_be_constant && !below(f, 3))
        return constant(f, below(f, 2));
    node *compared = value(f);
    node *comparison = ADD(f, "CmpI", NULL, compared, compared);
    return ADD(f, "Bool", NULL, comparison);
}

/* The flow goes on where the test holds. Returns the other way. */
static node *branch(ord_flow *f, const char *class_name)
{
    node *test = condition(f, !strstr(class_name, "Loop"));
    node *fork = ADD(f, class_name, f->control, test);
    f->control = ord_sketch_select(f->s, "IfTrue", fork, 1);
    return ord_sketch_select(f->s, "IfFalse", fork, 0);
}

static node *open_region(ord_sketch *s, const char *class_name)
{
    node *region = ord_sketch_add(s, class_name, (ord_sketch_nodes){0});
    ord_sketch_add_input(s, region, region);
    return region;
}

static void add_some(ord_flow *f)
{
    f->depth++;
    for (size_t count = f->depth < DEEPEST ? below(f, 1 + DEEPEST - f->depth) : 0; count; count--)
        ord_add_any_piece(f);
    f->depth--;
}

void ord_add_exit(ord_sketch *s, const char *class_name, node *control)
{
    ord_sketch_add_input(s, s->root, ord_sketch_add(s, class_name, ORD_NODES(control)));
}

static void merge(ord_flow *f, ord_sketch_nodes arms)
{
    node *region = open_region(f->s, "Region");
    node *phi = ADD(f, "Phi", region);
    for (size_t i = 0; i < arms.count; i++) {
        ord_flow arm = {f->s, arms.items[i], f->value, f->depth};
        add_some(&arm);
        ord_sketch_add_input(f->s, region, arm.control);
        ord_sketch_add_input(f->s, phi, value(&arm));
    }
    f->control = region;
    f->value = phi;
}

void ord_add_diamond(ord_flow *f)
{
    node *otherwise = branch(f, "If");
    merge(f, ORD_NODES(f->control, otherwise));
}

void ord_add_switch(ord_flow *f)
{
    node *selector = value(f);
    node *jump = ADD(f, "Jump", f->control, selector);
    ord_sketch_nodes arms = {0};
    for (size_t count = 2 + below(f, 3); arms.count < count;) {
        node *arm = ord_sketch_select(f->s, "JumpProj", jump, (int64_t)arms.count);
        ORD_PUSH(f->s->e->scratch, arms, arm);
    }
    /* A table may have lost some of its cases. */
    jump->size = (int64_t)(arms.count + !below(f, 4));
    merge(f, arms);
}

static node *add_multi(ord_flow *f, const char *class_name)
{
    node *argument = value(f);
    node *multi = ADD(f, class_name, f->control, argument);
    f->control = ord_sketch_select(f->s, "Proj", multi, CONTROL);
    return multi;
}

void ord_add_call(ord_flow *f)
{
    static const char *const classes[] = {"CallStaticJava", "CallDynamicJava", "CallLeaf",
                                          "Allocate",       "AllocateArray",   "Lock"};
    node *call = add_multi(f, ORD_PICK(f->s->e->random, classes));
    f->value = ord_sketch_select(f->s, "Proj", call, FIRST_VALUE);
    if (below(f, 2))
        return;
    node *in_out = ord_sketch_select(f->s, "Proj", call, IN_OUT);
    node *table = ADD(f, "Catch", f->control, in_out);
    table->size = 2;
    f->control = ord_sketch_select(f->s, "CatchProj", table, 0);
    ord_add_exit(f->s, "Rethrow", ord_sketch_select(f->s, "CatchProj", table, 1));
}

static void add_guard(ord_flow *f)
{
    static const char *const classes[] = {"If", "RangeCheck", "ParsePredicate"};
    ord_flow trap = {f->s, branch(f, ORD_PICK(f->s->e->random, classes)), .value = NULL};
    trap.value = f->value;
    add_multi(&trap, "CallStaticJava");
    ord_add_exit(f->s, "Halt", trap.control);
}

/* The last is of a class that only its attribute shows to be control. */
static void add_barrier(ord_flow *f)
{
    static const char *const classes[] = {"MemBarRelease", "Initialize", "Blackhole", "NewFence"};
    node *barrier = add_multi(f, ORD_PICK(f->s->e->random, classes));
    barrier->is_said_control = !barrier->marks;
    node *memory = ord_sketch_select(f->s, "Proj", barrier, MEMORY);
    f->value = ADD(f, "LoadI", f->control, memory, f->value);
}

static void add_safepoint(ord_flow *f)
{
    node *state = value(f);
    f->control = ADD(f, "SafePoint", f->control, state);
}

static void add_copy(ord_flow *f)
{
    f->control = ADD(f, "Region", NULL, f->control);
}

/* Its back edge is for the caller to add. */
static node *add_loop_body(ord_flow *f, const char *class_name)
{
    node *head = open_region(f->s, class_name), *start = value(f);
    ord_sketch_add_input(f->s, head, f->control);
    node *phi = f->value = ADD(f, "Phi", head, start);
    f->control = head;
    add_some(f);
    if (below(f, 3))
        f->value = ADD(f, "AddI", NULL, f->value, phi);
    ord_sketch_add_input(f->s, phi, f->value);
    return head;
}

static void close_loop(ord_flow *f, node *head, const char *end_class)
{
    node *exit = branch(f, end_class);
    ord_sketch_add_input(f->s, head, f->control);
    f->control = exit;
}

static void add_loop(ord_flow *f)
{
    node *head = add_loop_body(f, "Loop");
    add_safepoint(f);
    close_loop(f, head, "If");
}

void ord_add_counted_loop(ord_flow *f)
{
    bool is_long = !below(f, 3);
    node *head = add_loop_body(f, is_long ? "LongCountedLoop" : "CountedLoop");
    close_loop(f, head, is_long ? "LongCountedLoopEnd" : "CountedLoopEnd");
}

void ord_add_strip_mined_loop(ord_flow *f)
{
    node *outer = open_region(f->s, "OuterStripMinedLoop");
    ord_sketch_add_input(f->s, outer, f->control);
    f->control = outer;
    close_loop(f, add_loop_body(f, "CountedLoop"), "CountedLoopEnd");
    add_safepoint(f);
    close_loop(f, outer, "OuterStripMinedLoopEnd");
}

/* Root keeps it alive: through a branch that is never taken, or through its safepoint. */
static void add_endless_loop(ord_flow *f)
{
    ord_flow inside = {f->s, branch(f, "If"), .depth = f->depth};
    node *head = add_loop_body(&inside, "Loop");
    add_safepoint(&inside);
    size_t way = below(f, 3);
    if (way) {
        ord_sketch_nodes *edges = way == 1 ? &f->s->root->inputs : &f->s->root->precedence;
        ORD_PUSH(f->s->e->scratch, *edges, inside.control);
    } else {
        node *never = ADD(f, "NeverBranch", inside.control);
        inside.control = ord_sketch_select(f->s, "CProj", never, 0);
        ord_add_exit(f->s, "Halt", ord_sketch_select(f->s, "CProj", never, 1));
    }
    ord_sketch_add_input(f->s, head, inside.control);
}

void ord_add_any_piece(ord_flow *f)
{
    static ord_piece *const pieces[] = {
        ord_add_diamond, ord_add_diamond,      ord_add_switch,
        ord_add_call,    ord_add_counted_loop, ord_add_strip_mined_loop,
        add_guard,       add_barrier,          add_safepoint,
        add_loop,        add_endless_loop,     add_copy};
    ORD_PICK(f->s->e->random, pieces)(f);
}

void ord_add_dead_loop(ord_sketch *s, ord_piece *piece)
{
    node *head = open_region(s, "Region");
    ord_flow f = {s, head, .depth = DEEPEST - 1};
    piece(&f);
    close_loop(&f, head, "If");
    ord_add_exit(s, "Halt", f.control);
}

void ord_generate_graph(ord_editor *e, ord_block *block)
{
    ord_sketch s = {e, ord_ideal_add_graph(block), .is_certain = true};
    s.next_idx = ord_one_in(e->random, 4) ? -1 : 0;
    node *root = open_region(&s, "Root");
    node *start = open_region(&s, ord_one_in(e->random, 8) ? "StartOSR" : "Start");
    ord_sketch_add_input(&s, start, root);
    ord_flow f = {.s = &s, .control = ord_sketch_select(&s, "Parm", start, CONTROL)};
    f.value = ord_sketch_select(&s, "Parm", start, FIRST_VALUE);
    for (size_t count = 1 + below(&f, 4); count; count--)
        ord_add_any_piece(&f);
    ord_sketch_add_input(&s, root, ADD(&f, "Return", f.control, f.value));
    if (ord_one_in(e->random, 8))
        ord_add_dead_loop(&s, ord_add_any_piece);
    ord_sketch_commit(&s);
}

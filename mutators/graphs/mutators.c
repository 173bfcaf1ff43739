/* The mutators of ideal graphs. Each edits a sketch, and commits it only if the reference checker
 * bears the claim out. That also gives the faults which the edit brings on at other nodes. */
#include "core/mutation.h"
#include "graphs/faults.h"

typedef ord_sketch_node node;

enum { TRIES = 4 };

void ord_survey_graph(ord_mutation *m, ord_op *graph)
{
    ord_sketch s;
    if (!m->is_valid || !ord_sketch_read(&s, &m->e, graph) || !s.is_certain || !s.root)
        return;
    ord_sketch_survey(&s);
    for (size_t i = 0; i < s.nodes.count; i++)
        ord_facts(m, s.nodes.items[i]->op)->node = s.nodes.items[i];
}

/* Reads a new sketch of the op's graph, and returns the op's node; or NULL. */
static node *sketch_around(ord_mutation *m, const ord_op *op, ord_sketch *s)
{
    if (!ord_sketch_read(s, &m->e, ord_op_owner(op)))
        return NULL;
    ord_sketch_survey(s);
    size_t at = 0;
    while (s->nodes.items[at]->op != op)
        at++;
    return s->nodes.items[at];
}

static bool commit(ord_mutation *m, ord_sketch *s, ord_sketch_faults faults)
{
    ord_sketch_commit(s);
    for (size_t i = 0; i < faults.count; i++)
        ord_claim_fault(m, faults.items[i].code, faults.items[i].center->op);
    /* The ops around the graph may have rules of their own about it. */
    m->is_exact = ord_facts(m, s->graph)->is_under_known;
    m->is_unsure = !m->is_exact;
    return true;
}

static bool commit_if_valid(ord_mutation *m, ord_sketch *s)
{
    ord_sketch_faults faults = ord_sketch_judge(s);
    return !faults.count && commit(m, s, faults);
}

static bool commit_if_broken(ord_mutation *m, ord_sketch *s, const char *code, const node *center)
{
    ord_sketch_faults faults = ord_sketch_judge(s);
    for (size_t i = 0; i < faults.count; i++)
        if (!code || (faults.items[i].center == center && strcmp(faults.items[i].code, code) == 0))
            return commit(m, s, faults);
    return false;
}

static bool is_live_site(const node *n, const ord_graph_fault *fault)
{
    const node *control = n && n->marks & ORD_C2_PHI ? ord_sketch_input(n, 0) : n;
    return control && control->is_live && n->is_center && fault->fits(n);
}

static bool break_live(ord_mutation *m, const ord_op *op, const ord_graph_fault *fault)
{
    ord_sketch s;
    node *center = sketch_around(m, op, &s);
    fault->make(&s, center);
    return commit_if_broken(m, &s, fault->code, center);
}

static bool is_root(const ord_mutation *m, const ord_op *op)
{
    return ord_facts(m, op)->node && ord_facts(m, op)->node->marks & ORD_C2_ROOT;
}

static bool is_new_center(const node *n)
{
    return !n->op && n->is_center;
}

static bool break_dead(ord_mutation *m, const ord_op *op, const ord_graph_fault *fault,
                       bool is_excused)
{
    for (int i = 0; i < TRIES; i++) {
        ord_sketch s;
        sketch_around(m, op, &s);
        ord_add_dead_loop(&s, fault->piece);
        ord_sketch_survey(&s);
        ord_sketch_nodes sites = {0};
        for (size_t k = 0; k < s.nodes.count; k++)
            if (is_new_center(s.nodes.items[k]) && fault->fits(s.nodes.items[k]))
                ORD_PUSH(m->e.scratch, sites, s.nodes.items[k]);
        node *center = ord_sketch_draw(&s, sites, NULL);
        if (!center)
            continue;
        fault->make(&s, center);
        if (is_excused ? commit_if_valid(m, &s) : commit_if_broken(m, &s, fault->code, center))
            return true;
    }
    return false;
}

#define FAULT(id, index, is_excused)                                                               \
    static bool fits_##id(const ord_mutation *m, const ord_op *op)                                 \
    {                                                                                              \
        return is_live_site(ord_facts(m, op)->node, &ord_graph_faults[index]);                     \
    }                                                                                              \
    static bool live_##id(ord_mutation *m, ord_op *op)                                             \
    {                                                                                              \
        return break_live(m, op, &ord_graph_faults[index]);                                        \
    }                                                                                              \
    static bool dead_##id(ord_mutation *m, ord_op *op)                                             \
    {                                                                                              \
        return break_dead(m, op, &ord_graph_faults[index], is_excused);                            \
    }

FAULT(self_loop, ORD_FAULT_SELF_LOOP, false)
FAULT(projections, ORD_FAULT_PROJECTIONS, true)
FAULT(phi, ORD_FAULT_PHI, false)
FAULT(successor, ORD_FAULT_SUCCESSOR, false)
FAULT(two_successors, ORD_FAULT_TWO_SUCCESSORS, true)
FAULT(table, ORD_FAULT_TABLE, false)
FAULT(counted_loop, ORD_FAULT_COUNTED_LOOP, false)
FAULT(strip_mined_loop, ORD_FAULT_STRIP_MINED_LOOP, false)

static bool is_center(const ord_mutation *m, const ord_op *op)
{
    return ord_facts(m, op)->node && ord_facts(m, op)->node->is_center;
}

static bool misroute(ord_mutation *m, ord_op *op)
{
    ord_sketch s;
    node *center = sketch_around(m, op, &s);
    ord_rewire(&s, center);
    return commit_if_broken(m, &s, NULL, NULL);
}

static bool reroute(ord_mutation *m, ord_op *op)
{
    ord_sketch s;
    node *center = sketch_around(m, op, &s);
    ord_rewire(&s, center);
    return commit_if_valid(m, &s);
}

/* Half of them at the one node, where checks depend on each other. */
static bool break_several(ord_mutation *m, ord_op *op)
{
    ord_sketch s;
    node *first = sketch_around(m, op, &s);
    for (size_t left = 2 + ord_below(m, 3), tries = 0; left && tries < 32; tries++) {
        const ord_graph_fault *fault = &ORD_PICK(m->e.random, ord_graph_faults);
        node *center = ord_below(m, 2) ? first : ord_sketch_draw(&s, s.nodes, fault->fits);
        if (!center || center->is_removed || !fault->fits(center))
            continue;
        fault->make(&s, center);
        ord_sketch_survey(&s);
        left--;
    }
    return commit_if_broken(m, &s, NULL, NULL);
}

static bool has_one_successor(const ord_mutation *m, const ord_op *op)
{
    const node *n = ord_facts(m, op)->node;
    return n && n->successors.count == 1 && !(n->successors.items[0]->marks & ORD_C2_ROOT);
}

static bool grow(ord_mutation *m, ord_op *op)
{
    ord_sketch s;
    node *above = sketch_around(m, op, &s), *below = above->successors.items[0];
    ord_flow f = {&s, above, .depth = 1};
    ord_add_any_piece(&f);
    for (size_t i = 0; i < below->inputs.count; i++)
        if (below->inputs.items[i] == above)
            below->inputs.items[i] = f.control;
    return commit_if_valid(m, &s);
}

static bool is_node(const ord_mutation *m, const ord_op *op)
{
    return ord_is_inner_op(m, op) && ord_ideal_class(op);
}

static bool rewire(ord_mutation *m, ord_op *op)
{
    ord_sketch s;
    node *n = sketch_around(m, op, &s);
    for (size_t count = n ? 1 + ord_below(m, 3) : 0; count; count--) {
        ord_rewire(&s, n);
        n = s.nodes.items[ord_below(m, s.nodes.count)];
    }
    if (n)
        ord_sketch_commit(&s);
    return n;
}

static bool change_class(ord_mutation *m, ord_op *op)
{
    const char *name = ord_format(m->e.scratch, ORD_IDEAL ".%s",
                                  ord_c2_classes[ord_below(m, ord_num_c2_classes)].name);
    ord_op_rename(op, ord_make_string(m->e.module, ord_span_of(name)));
    return true;
}

/* As if the dump had lost the node, or it were of a class from a later JDK. */
static bool blur(ord_mutation *m, ord_op *op)
{
    bool is_missing = ord_below(m, 2);
    const char *name = is_missing ? ORD_IDEAL_UNKNOWN : ORD_IDEAL ".Novel";
    ord_op_rename(op, ord_make_string(m->e.module, ord_span_of(name)));
    ord_ideal_set_flag(is_missing ? ord_op_owner(op) : op, is_missing ? "partial" : "opaque");
    op->num_operands = is_missing ? 0 : op->num_operands;
    return true;
}

static bool is_graph(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->info && ord_op_is(op, ORD_IDEAL_GRAPH);
}

/* With what a dump may say of it. */
static bool label(ord_mutation *m, ord_op *op)
{
    static const char *const texts[] = {"method", "phase"};
    static const char *const flags[] = {"before_igvn", "partial", "mach"};
    for (size_t i = 0; i < ORD_COUNT(texts); i++)
        if (ord_below(m, 2))
            ord_set_string(op, texts[i], "some name");
    ord_ideal_set_flag(op, ORD_PICK(m->e.random, flags));
    return true;
}

// clang-format off
#define ROWS(name, id, what, when_dead) \
    {"break-" name, what, fits_##id, live_##id, .family = ORD_BREAKS}, \
    {"dead-" name, "do as break-" name " in dead code", is_root, dead_##id, .family = (when_dead)}

static const ord_mutator rows[] = {
    ROWS("self-loop", self_loop, "point input 0 of a Region or Start elsewhere", ORD_BREAKS),
    ROWS("projections", projections, "add, change or take away an output of an If", ORD_KEEPS),
    ROWS("phi", phi, "set a Phi at odds with its Region", ORD_BREAKS),
    ROWS("successor", successor, "give a control node a second successor, or none", ORD_BREAKS),
    ROWS("two-successors", two_successors, "give a Region, Start or NeverBranch other than two successors", ORD_KEEPS),
    ROWS("table", table, "give a table or NeverBranch more outputs than it may have", ORD_BREAKS),
    ROWS("counted-loop", counted_loop, "spoil the back edge of a counted loop", ORD_BREAKS),
    ROWS("strip-mining", strip_mined_loop, "spoil the nest of a strip-mined loop", ORD_BREAKS),
    {"misroute-edge", "change an edge at random, so that some invariant fails", is_center, misroute, .family = ORD_BREAKS},
    {"several-graph-faults", "break two to four invariants, often at one node", is_center, break_several, .family = ORD_COMBINES},
    {"reroute-edge", "change an edge at random, so that no invariant fails", is_center, reroute, .family = ORD_KEEPS},
    {"grow-graph", "put a branch, a call or a loop into a path", has_one_successor, grow, .family = ORD_KEEPS},
    {"rewire-edges", "change, add or take away a few edges", is_node, rewire, .family = ORD_EXPLORES},
    {"change-class", "give a node another of C2's classes", is_node, change_class, .family = ORD_EXPLORES},
    {"blur-node", "make a node a missing one, or one of an unknown class", is_node, blur, .family = ORD_EXPLORES},
    {"label-graph", "give a graph a method, a phase, or a flag that changes its rules", is_graph, label, .family = ORD_EXPLORES},
};
// clang-format on

ORD_MUTATOR_TABLE(ord_graph_mutators, rows);

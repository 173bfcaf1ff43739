/* A small optimiser for ideal graphs. As in C2, a path that cannot be taken turns into the constant
 * top, which spreads until a Region drops it. No rule says which nodes to try again. */
#include "ideal/ideal.h"
#include "ir/walk.h"
#include "pattern/rewriter.h"

/* By C2's own spelling of an int constant. */
static bool has_spec(const ord_node *node, const void *spec)
{
    ord_span text = ord_span_trim(ord_ideal_text(node->op, "spec"));
    size_t length = strlen(spec);
    return ord_span_starts(text, spec) && (text.length == length || text.text[length] == ' ');
}

static bool is_truth(const ord_node *node, const void *data)
{
    (void)data;
    return has_spec(node, "#int:0") || has_spec(node, "#int:1");
}

/* The one value that a Phi has besides itself, or NULL. */
static const ord_node *only_value(const ord_node *node)
{
    const ord_node *value = NULL;
    for (size_t i = 1; i < node->num_inputs; i++) {
        const ord_node *input = node->inputs[i].node;
        if (input != node && (!input || (value && input != value)))
            return NULL;
        value = input == node ? value : input;
    }
    return value;
}

static bool is_trivial_phi(const ord_node *node, const void *data)
{
    (void)data;
    return node->marks & ORD_C2_PHI && only_value(node);
}

/* A Region has other ways in, a Start is its own, and data may outlive its control. */
static bool hangs_on_input_0(const ord_node *node, const void *data)
{
    (void)data;
    return node->marks & (ORD_C2_CONTROL | ORD_C2_PROJ | ORD_C2_PHI) &&
           !(node->marks & (ORD_C2_REGION | ORD_C2_START));
}

static bool is_plain_data(const ord_node *node, const void *data)
{
    (void)data;
    return !(node->marks & ~(uint32_t)ORD_C2_PHI);
}

static const ord_node_family
    foldable = {.name = "an If", .ops = ORD_NAMES("ideal.If", "ideal.RangeCheck")},
    truth = {.name = "0 or 1", .ops = ORD_NAMES("ideal.ConI"), .test = is_truth},
    trivial_phi = {.name = "a Phi of one value", .test = is_trivial_phi},
    dependent = {.name = "a node that needs its input 0", .test = hangs_on_input_0},
    plain_data = {.name = "data", .test = is_plain_data},
    region = ORD_C2_FAMILY("a Region", ORD_C2_REGION), loop = ORD_C2_FAMILY("a Loop", ORD_C2_LOOP),
    top = ORD_C2_FAMILY("top", ORD_C2_TOP), plain_region = ORD_C2_CLASS("Region"),
    if_true = ORD_C2_CLASS("IfTrue"), if_false = ORD_C2_CLASS("IfFalse");

enum { CONTROL, CONDITION, ON_TRUE, ON_FALSE };

/* In each action the user's data is top. */
static void fold_if(ord_graph_rewriter *r, const ord_match *match, void *user)
{
    bool is_true = has_spec(ord_match_bound(match, CONDITION), "#int:1");
    ord_node_replace(r, ord_match_bound(match, is_true ? ON_TRUE : ON_FALSE),
                     ord_match_bound(match, CONTROL));
    ord_node_replace(r, ord_match_center(match), user);
}

static void become_top(ord_graph_rewriter *r, const ord_match *match, void *user)
{
    ord_node_replace(r, ord_match_center(match), user);
}

/* Edits reorder a node's outputs, so these are gathered first. */
static ord_node **phis_of(ord_graph_rewriter *r, const ord_node *merge)
{
    ord_node **phis = ORD_NEW(r->graph->arena, ord_node *, (size_t)merge->num_outputs + 1);
    for (size_t i = 0, count = 0; i < merge->num_outputs; i++)
        if (merge->outputs[i].node->marks & ORD_C2_PHI && !merge->outputs[i].place)
            phis[count++] = merge->outputs[i].node;
    return phis;
}

static bool is_dead_input(const void *merge, size_t index)
{
    return index && ord_node_is_in(ord_node_input(merge, index), &top);
}

static void drop_dead_inputs(ord_graph_rewriter *r, const ord_match *match, void *user)
{
    const ord_node *merge = ord_match_center(match);
    for (ord_node **phi = phis_of(r, merge); *phi; phi++)
        ord_node_drop_inputs(r, *phi, is_dead_input, merge);
    ord_node_drop_inputs(r, merge, is_dead_input, merge);
    if (merge->marks & ORD_C2_ROOT)
        return;
    /* A loop that has lost its back edge is none. */
    if (merge->num_inputs > 1)
        ord_node_rename(r, merge, "ideal.Region");
    else
        ord_node_replace(r, merge, user);
}

static void remove_phi(ord_graph_rewriter *r, const ord_match *match, void *user)
{
    (void)user;
    ord_node_replace(r, ord_match_center(match), only_value(ord_match_center(match)));
}

static void remove_region(ord_graph_rewriter *r, const ord_match *match, void *user)
{
    const ord_node *merge = ord_match_center(match);
    for (ord_node **phi = phis_of(r, merge); *phi; phi++)
        if (!ord_node_replace(r, *phi, ord_node_input(*phi, 1)))
            ord_node_replace(r, *phi, user);
    if (!ord_node_replace(r, merge, ord_node_input(merge, 1)))
        ord_node_replace(r, merge, user);
}

static void remove_node(ord_graph_rewriter *r, const ord_match *match, void *user)
{
    (void)user;
    ord_node_replace(r, ord_match_center(match), NULL);
}

const ord_graph_rule ord_ideal_rules[ORD_ALL_RULES] = {
    {"spread-top", ORD_ALL(ORD_CLASS(&dependent), ORD_AT_INPUT(0, ORD_CLASS(&top))), become_top},
    {"remove-unentered-loop", ORD_ALL(ORD_CLASS(&loop), ORD_AT_INPUT(1, ORD_CLASS(&top))),
     become_top},
    {"drop-dead-region-input", ORD_ALL(ORD_CLASS(&region), ORD_AT_SOME_INPUT(1, ORD_CLASS(&top))),
     drop_dead_inputs},
    {"fold-constant-if",
     ORD_ALL(ORD_CLASS(&foldable), ORD_AT_INPUT(0, ORD_BIND(CONTROL)),
             ORD_AT_INPUT(1, ORD_ALL(ORD_CLASS(&truth), ORD_BIND(CONDITION))),
             ORD_AT_SOLE_OUTPUT(&if_true, ORD_BIND(ON_TRUE)),
             ORD_AT_SOLE_OUTPUT(&if_false, ORD_BIND(ON_FALSE))),
     fold_if},
    {"remove-trivial-phi", ORD_CLASS(&trivial_phi), remove_phi},
    {"remove-single-region", ORD_ALL(ORD_CLASS(&plain_region), ORD_INPUTS(2)), remove_region},
    {"remove-unused-data", ORD_ALL(ORD_CLASS(&plain_data), ORD_OUTPUTS(0)), remove_node},
};

typedef struct job {
    ord_module *module;
    ord_arena scratch;
    ord_rule_set rules;
    size_t *fired;
    ORD_VEC(ord_op *) tops; /* One for each graph. */
} job;

static ord_op *find_node(const ord_op *graph, const char *name)
{
    ord_op *op = graph->regions[0]->first->first;
    while (op && !ord_op_is(op, name))
        op = op->next;
    return op;
}

static void find_top(job *j, ord_op *graph)
{
    ord_op *root = find_node(graph, "ideal.Root"), *con = find_node(graph, "ideal.Con");
    if (!root || ord_ideal_flag(graph, "partial") || ord_ideal_flag(graph, "mach"))
        return;
    if (!con) {
        con = ord_ideal_add_node(graph, NULL, ord_span_of("Con"));
        ord_op_splice_operands(con, 0, 0, root->results, 1);
    }
    ORD_PUSH(&j->scratch, j->tops, con);
}

static void optimise(void *data)
{
    job *j = data;
    uint32_t first_added = j->module->num_ops;
    ORD_EACH_NESTED (op, j->module->root)
        if (ord_op_is(op, ORD_IDEAL_GRAPH))
            find_top(j, op);
    ord_node **by_id = ORD_NEW(&j->scratch, ord_node *, j->module->num_ops);
    for (size_t i = 0; i < j->tops.count; i++) {
        ord_op *con = j->tops.items[i];
        ord_graph *graph = ord_graph_build(&j->scratch, ord_op_owner(con), by_id);
        ord_graph_settle(graph, ord_ideal_rules, j->rules, by_id[con->id], j->fired);
        if (con->id >= first_added && !by_id[con->id]->num_outputs)
            ord_op_detach(con);
    }
}

ord_status ord_ideal_optimise(ord_module *module, ord_rule_set rules, size_t *fired)
{
    job j = {module, .rules = rules, .fired = fired};
    ord_status status = ord_try((ord_arena *[]){&j.scratch, &module->arena, NULL}, optimise, &j);
    ord_arena_release(&j.scratch);
    return status;
}

/* The reference checker for ideal graphs, from which the mutators have their claims. */
#include "graphs/sketch.h"
#include "report/codes.h"

typedef ord_sketch_node node;

static void add_outputs(ord_sketch *s, node *user, ord_sketch_nodes edges)
{
    for (size_t i = 0; i < edges.count; i++)
        if (edges.items[i])
            ORD_PUSH(s->e->scratch, edges.items[i]->outputs, user);
}

static void find_control(ord_sketch *s)
{
    ord_sketch_nodes found = {0};
    for (size_t i = 0; i < s->nodes.count; i++) {
        node *n = s->nodes.items[i];
        n->is_control =
            ord_sketch_is(n, "Parm")
                ? n->con == 0
                : !ord_sketch_is(n, "Proj") && (n->marks & ORD_C2_CONTROL || n->is_said_control);
        if (n->is_control)
            ORD_PUSH(s->e->scratch, found, n);
    }
    for (size_t i = 0; i < found.count; i++) {
        node *n = found.items[i];
        for (size_t k = 0; k < n->outputs.count; k++) {
            node *user = n->outputs.items[k];
            if (!user->is_control && ord_sketch_is(user, "Proj") && user->con == 0 &&
                ord_sketch_input(user, 0) == n) {
                user->is_control = true;
                ORD_PUSH(s->e->scratch, found, user);
            }
        }
    }
    for (size_t i = 0; i < found.count; i++) {
        node *n = found.items[i];
        for (size_t k = 0; k < n->outputs.count; k++)
            if (n->outputs.items[k]->is_control)
                ORD_PUSH(s->e->scratch, n->successors, n->outputs.items[k]);
    }
}

static void reach(ord_sketch *s, bool downward)
{
    ord_sketch_nodes next = ORD_NODES(s->root), reached = {0};
    for (size_t done = 0;; done++) {
        for (size_t i = 0; i < next.count; i++) {
            node *n = next.items[i];
            bool *is_reached = !n ? NULL : downward ? &n->is_live : &n->is_center;
            if (is_reached && !*is_reached) {
                *is_reached = true;
                ORD_PUSH(s->e->scratch, reached, n);
            }
        }
        if (done == reached.count)
            return;
        next = downward ? reached.items[done]->successors : reached.items[done]->inputs;
    }
}

void ord_sketch_survey(ord_sketch *s)
{
    ord_sketch_settle(s);
    for (size_t i = 0; i < s->nodes.count; i++) {
        node *n = s->nodes.items[i];
        n->outputs.count = n->successors.count = 0;
        n->is_center = n->is_live = false;
    }
    for (size_t i = 0; i < s->nodes.count; i++)
        if (!s->nodes.items[i]->is_removed) {
            add_outputs(s, s->nodes.items[i], s->nodes.items[i]->inputs);
            add_outputs(s, s->nodes.items[i], s->nodes.items[i]->precedence);
        }
    find_control(s);
    reach(s, false);
    reach(s, true);
}

static bool has(const node *n, uint32_t marks)
{
    return n && n->marks & marks;
}

static const node *sole(const node *n, const char *class_name)
{
    const node *found = NULL;
    for (size_t i = 0; n && i < n->outputs.count; i++)
        if (ord_sketch_is(n->outputs.items[i], class_name)) {
            if (found)
                return NULL;
            found = n->outputs.items[i];
        }
    return found;
}

static bool is_copy(const node *n)
{
    return has(n, ORD_C2_REGION) && n->inputs.count && !n->inputs.items[0];
}

static bool keeps_self_loop(const node *n)
{
    size_t present = 0;
    for (size_t i = 0; is_copy(n) && i < n->inputs.count; i++)
        present += n->inputs.items[i] != NULL;
    return !has(n, ORD_C2_REGION | ORD_C2_START) || ord_sketch_input(n, 0) == n || present == 1;
}

static bool keeps_projections(const node *n)
{
    return !has(n, ORD_C2_IF) || !n->is_live ||
           (n->outputs.count == 2 && sole(n, "IfTrue") && sole(n, "IfFalse"));
}

static bool keeps_arity(const node *n)
{
    const node *merge = ord_sketch_input(n, 0);
    return !ord_sketch_is(n, "Phi") || (n->inputs.count >= 2 && has(merge, ORD_C2_REGION) &&
                                        merge->inputs.count == n->inputs.count);
}

static bool keeps_successors(const node *n)
{
    size_t count = n->successors.count;
    if (has(n, ORD_C2_REGION | ORD_C2_START | ORD_C2_IF | ORD_C2_NEVER_BRANCH))
        return !n->is_live || count == (is_copy(n) ? 1 : 2);
    if (has(n, ORD_C2_TABLE))
        return count;
    return !n->is_control || count == 1 ||
           (count == 2 && ord_sketch_is(n, "SafePoint") && ord_sketch_find(n->successors, "Root"));
}

static bool keeps_outputs(const node *n)
{
    if (has(n, ORD_C2_TABLE))
        return n->size < 0 || n->outputs.count <= (size_t)n->size;
    return !has(n, ORD_C2_MULTI_BRANCH) || n->outputs.count <= 2;
}

static bool keeps_back_edge(const node *n)
{
    bool is_long = ord_sketch_is(n, "LongCountedLoop");
    const node *back = ord_sketch_input(n, 2);
    return (!is_long && !ord_sketch_is(n, "CountedLoop")) ||
           (n->inputs.count == 3 && ord_sketch_is(back, "IfTrue") && back->inputs.count == 1 &&
            ord_sketch_is(back->inputs.items[0],
                          is_long ? "LongCountedLoopEnd" : "CountedLoopEnd"));
}

static bool keeps_nest(const node *n)
{
    if (!ord_sketch_is(n, "OuterStripMinedLoopEnd"))
        return true;
    const node *poll = ord_sketch_input(n, 0), *exit = ord_sketch_input(poll, 0),
               *end = ord_sketch_input(exit, 0), *inner = sole(sole(end, "IfTrue"), "CountedLoop");
    return n->inputs.count == 2 && has(poll, ORD_C2_SAFEPOINT) && ord_sketch_is(exit, "IfFalse") &&
           ord_sketch_is(end, "CountedLoopEnd") && inner &&
           inner == sole(sole(sole(n, "IfTrue"), "OuterStripMinedLoop"), "CountedLoop");
}

ord_sketch_faults ord_sketch_judge(ord_sketch *s)
{
    ord_sketch_faults faults = {0};
    ord_sketch_survey(s);
    for (size_t i = 0; i < s->nodes.count; i++) {
        node *n = s->nodes.items[i];
        if (!n->is_center)
            continue;
        bool loops = keeps_self_loop(n), projects = keeps_projections(n);
        const char *const codes[] = {
            loops ? NULL : ORD_E_REGION_SELF_LOOP,
            projects ? NULL : ORD_E_IF_PROJECTIONS,
            keeps_arity(n) ? NULL : ORD_E_PHI_ARITY,
            !loops || !projects || keeps_successors(n) ? NULL : ORD_E_CONTROL_SUCCESSOR,
            !projects || keeps_outputs(n) ? NULL : ORD_E_MULTI_BRANCH_OUT,
            keeps_back_edge(n) ? NULL : ORD_E_COUNTED_LOOP,
            !projects || keeps_nest(n) ? NULL : ORD_E_STRIP_MINED_LOOP};
        for (size_t k = 0; k < ORD_COUNT(codes); k++)
            if (codes[k])
                ORD_PUSH(s->e->scratch, faults, (ord_sketch_fault){codes[k], n});
    }
    return faults;
}

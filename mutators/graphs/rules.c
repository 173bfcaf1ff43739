/* Faults in what an ideal graph holds, and nodes that lead nowhere. */
#include "rules/rules.h"
#include "ideal/ideal.h"

/* Of a graph that must have just one, and about which claims can be made; or NULL. */
static ord_op *root_of(const ord_mutation *m, const ord_op *graph)
{
    if (!ord_ideal_flag(graph, "mach") && !ord_ideal_flag(graph, "partial"))
        ORD_EACH_OP (op, graph->regions[0]->first)
            if (ord_op_is(op, ORD_IDEAL ".Root") && ord_facts(m, op)->node)
                return op;
    return NULL;
}

static ord_op *add_second(ord_mutation *m, ord_op *op, const char *subject)
{
    return root_of(m, op) ? ord_ideal_add_node(op, NULL, ord_span_of(subject)) : NULL;
}

static ord_op *rename_root(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *root = root_of(m, op);
    if (root)
        ord_op_rename(root, ord_make_string(m->e.module, ord_span_of(subject)));
    return root ? op : NULL;
}

static ord_op *add_with_result(ord_mutation *m, ord_block *block, ord_op *before, const char *name)
{
    ord_op *op = ord_add_op(&m->e, block, before, name);
    ord_add_result(op, ord_known_term(&m->e, "!ideal.node"));
    return op;
}

static ord_op *add_inside(ord_mutation *m, ord_op *op, const char *subject)
{
    return add_with_result(m, op->regions[0]->first, NULL, subject);
}

static ord_op *add_outside(ord_mutation *m, ord_op *op, const char *subject)
{
    return add_with_result(m, op->block, op, subject);
}

static ord_op *overstate_precedence(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *root = root_of(m, op);
    if (root)
        ord_ideal_set_number(root, subject, (int64_t)root->num_operands + 1);
    return root;
}

/* Root reaches the new node through one that is no successor. */
static ord_op *add_dead_end(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *root = root_of(m, op);
    if (!root)
        return NULL;
    ord_op *end = ord_ideal_add_node(op, NULL, ord_span_of(subject));
    ord_op *cast = ord_ideal_add_node(op, NULL, ord_span_of("CastII"));
    ord_add_operand(cast, end->results[0]);
    ord_op_splice_operands(root, 1, 0, cast->results, 1);
    return end;
}

/* It is a copy of Root, and so is live. */
static ord_op *add_dead_end_copy(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *root = root_of(m, op), *copy = add_dead_end(m, op, subject);
    if (!copy)
        return NULL;
    ord_add_operand(copy, add_inside(m, op, ORD_IDEAL_NULL)->results[0]);
    ord_add_operand(copy, root->results[0]);
    return copy;
}

static const ord_rule_fault rows[] = {
    {ORD_IDEAL_GRAPH, ORD_E_ROOT_COUNT, add_second, .subject = "Root"},
    {ORD_IDEAL_GRAPH, ORD_E_ROOT_COUNT, rename_root, .subject = ORD_IDEAL ".Region"},
    {ORD_IDEAL_GRAPH, ORD_E_WRONG_CHILD, add_inside, .subject = ORD_CAST_NAME},
    {ORD_IDEAL_GRAPH, ORD_E_WRONG_PARENT, add_outside, .subject = ORD_IDEAL_NULL},
    {ORD_IDEAL_GRAPH, ORD_E_WRONG_PARENT, add_outside, .subject = ORD_IDEAL ".Con"},
    {ORD_IDEAL_GRAPH, ORD_E_COUNT_MISMATCH, overstate_precedence, .subject = "prec"},
    {ORD_IDEAL_GRAPH, ORD_E_CONTROL_SUCCESSOR, add_dead_end, .subject = "Jump"},
    {ORD_IDEAL_GRAPH, ORD_E_CONTROL_SUCCESSOR, add_dead_end_copy, .subject = "Region"},
};

ORD_RULE_MUTATOR(ord_graph_rule_faults, "break-graph-rule",
                 "break a rule of a graph's Root, its children, precedence or a dead end", rows,
                 ORD_REACHES_ALL);

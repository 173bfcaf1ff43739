/* Step 7 for a table of invariants: at each center its rows in order, under the rules for skips. */
#include "pattern/match.h"
#include "verify/verifier.h"

typedef uint64_t row_set;

typedef struct runner {
    ord_check *check;
    const ord_invariant_table *table;
    ord_graph *graph;
    /* By row: the rows of the same check, and those of the checks that it depends on. */
    row_set namesakes[ORD_MAX_INVARIANTS], needs[ORD_MAX_INVARIANTS];
    bool *is_live; /* By place. NULL until a failure needs it. */
    ord_match match;
} runner;

static void relate_rows(runner *r)
{
    const ord_invariant *rows = r->table->rows;
    for (size_t i = 0; i < r->table->count; i++)
        for (size_t k = 0; k < i; k++) {
            r->namesakes[i] |= (row_set)(strcmp(rows[i].name, rows[k].name) == 0) << k;
            if (rows[i].depends_on && ord_name_is_listed(rows[i].depends_on, rows[k].name))
                r->needs[i] |= (row_set)1 << k;
        }
}

static void trace(const runner *r, ord_event_kind kind, const ord_op *op, const char *name,
                  ord_outcome outcome)
{
    ord_trace_add(r->check->verifier,
                  (ord_event){kind, outcome, op, NULL, name, .step = ORD_STEP_WHOLE_GRAPH});
}

/* In a partial graph any center may be dead. */
static bool is_dead(runner *r, const ord_node *center)
{
    const ord_graph *graph = r->graph;
    if (!graph->shape || graph->is_partial)
        return graph->is_partial;
    if (!r->is_live) {
        r->is_live = ORD_NEW(graph->arena, bool, graph->count);
        graph->shape->find_live(graph, r->is_live);
        trace(r, ORD_EVENT_SEARCH, graph->holder, "dead-code", ORD_PASSED);
    }
    return !r->is_live[center->place];
}

static void report(runner *r, const ord_invariant *row, const ord_node *center)
{
    ord_check *check = r->check;
    const ord_graph *graph = r->graph;
    ord_failed_match failure = ord_match_explain(graph->arena, &r->match);
    const char *subject =
        ord_check_say(check, "%s at node %s%s%s", row->name, failure.path[failure.length - 1].node,
                      graph->title ? ", " : "", graph->title ? graph->title : "");
    ord_check_fail(check, center->op, row->name, subject, failure.wanted, failure.actual);
    ord_report_path(check->verifier->report, check->entries, failure.path, failure.length);
    if (graph->caution)
        ord_check_note(check, graph->holder, graph->caution);
}

/* What is unknown is never a violation, and what is excused counts as a pass. */
static bool holds(runner *r, const ord_invariant *row, const ord_node *center)
{
    if (ord_pattern_match(row->pattern, center, &r->match) == ORD_YES && row->test)
        row->test(r->check, &r->match);
    if (!ord_match_guilty(&r->match) || (row->is_excused_in_dead_code && is_dead(r, center)))
        return true;
    report(r, row, center);
    return false;
}

static void check_center(runner *r, const ord_node *center)
{
    const ord_invariant *rows = r->table->rows;
    row_set taken = 0, stopped = 0;
    for (size_t i = 0; i < r->table->count; i++) {
        if ((taken & r->namesakes[i]) || !ord_node_is_in(center, rows[i].center))
            continue;
        row_set causes = stopped & r->needs[i];
        if (causes)
            ord_record_skip_at(r->check, center->op, rows[i].name,
                               rows[__builtin_ctzll(causes)].name);
        ord_outcome outcome = causes                       ? ORD_SKIPPED
                              : holds(r, &rows[i], center) ? ORD_PASSED
                                                           : ORD_FAILED;
        trace(r, ORD_EVENT_CENTER, center->op, rows[i].name, outcome);
        taken |= (row_set)1 << i;
        stopped |= (row_set)(outcome != ORD_PASSED) << i;
    }
}

static bool is_well_formed(ord_check *check, const ord_op *holder)
{
    bool is_sound = true;
    ORD_WALK (walk, holder)
        if (walk.event == ORD_ENTER_OP && walk.op != holder) {
            is_sound &= ord_check_structure_of(check, walk.op);
            walk.skip = ord_op_flagged(walk.op, ORD_IS_ISOLATED);
        }
    return is_sound;
}

void ord_verify_invariants(ord_check *check, const ord_op *op)
{
    ord_verifier *v = check->verifier;
    if (!is_well_formed(check, op))
        return;
    if (!v->nodes)
        v->nodes = ORD_NEW(&v->scratch, ord_node *, v->module->num_ops);
    ord_graph *graph = ord_graph_build(&v->scratch, op, v->nodes);
    runner r = {check, ord_check_data(check), graph,
                .match.counts = &(ord_map){.arena = &v->scratch, .copy_keys = true}};
    relate_rows(&r);
    bool *is_center = graph->shape ? ORD_NEW(&v->scratch, bool, graph->count) : NULL;
    if (is_center)
        graph->shape->find_centers(graph, is_center);
    for (size_t i = 0; i < graph->count; i++)
        if (!is_center || is_center[i])
            check_center(&r, &graph->nodes[i]);
}

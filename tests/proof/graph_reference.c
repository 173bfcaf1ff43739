/* What docs/reference/verifier.md and docs/reference/library.md say of a graph of traits. It calls
 * nothing in the library. */
#include "proof/graphs.h"

const char *const trait_names[] = {"A", "B", "C", "D", "E"};

enum { ISOLATED = NUM_OWNERS, STRUCTURE, MOST_CHECKS = 3 * MOST_TRAITS + 4 };

static bool runs_at(groups has, int step)
{
    return step == 1   ? has.early == STRUCTURAL
           : step == 2 ? has.early == BEFORE_NESTED || has.early == WAITING
           : step == 5 ? has.after_nested
                       : step == 7 && has.whole_graph;
}

/* 0 for a trait that only marks. */
static int first_step(groups has)
{
    for (int step = 1; step < NUM_STEPS; step++)
        if (runs_at(has, step))
            return step;
    return 0;
}

/* Through at most that many lists. */
static bool leads_to(const graph *g, int from, int to, int lists)
{
    for (int i = 0; lists && from < g->count && i < g->traits[from].num_listed; i++) {
        int listed = g->traits[from].listed[i];
        if (listed == to || leads_to(g, listed, to, lists - 1))
            return true;
    }
    return false;
}

static bool is_allowed_need(const graph *g, int trait, int needed)
{
    if (needed == g->count || needed == trait)
        return false;
    groups has = g->traits[trait].has, other = g->traits[needed].has;
    if (first_step(has) && first_step(other) > first_step(has))
        return false;
    bool is_over_by_step_2 = other.early == STRUCTURAL && !other.after_nested && !other.whole_graph;
    return needed < trait || (is_over_by_step_2 && has.early != STRUCTURAL);
}

bool graph_is_allowed(const graph *g)
{
    for (int trait = 0; trait < g->count; trait++)
        for (int needed = 0; needed <= g->count; needed++)
            if (!is_allowed_need(g, trait, needed) && leads_to(g, trait, needed, g->count))
                return false;
    return true;
}

bool graph_waits(const graph *g)
{
    for (int trait = 0; trait < g->count; trait++)
        if (g->traits[trait].has.early == WAITING)
            return true;
    return false;
}

typedef struct check {
    const char *name;
    int step, owner;
    enum { OPEN, PASSED, STOPPED } state;
} check;

/* In the order of the table. */
static int list_checks(const graph *g, check checks[MOST_CHECKS])
{
    int count = 0;
    checks[count++] = (check){"structure", 1, STRUCTURE, OPEN};
    for (int step = 1; step < NUM_STEPS; step++) {
        for (int trait = 0; trait < g->count; trait++)
            if (runs_at(g->traits[trait].has, step))
                checks[count++] = (check){trait_names[trait], step, trait, OPEN};
        if (step == 5)
            checks[count++] = (check){"isolated", step, ISOLATED, OPEN};
        if (step == 3 || step == 6)
            checks[count++] = (check){step == 3 ? "verifier" : "region-verifier", step, OWN, OPEN};
    }
    return count;
}

/* `isolated` has nothing to find. */
int graph_count_checks(const graph *g)
{
    check checks[MOST_CHECKS];
    return list_checks(g, checks) - 1 + graph_waits(g);
}

static bool depends(const graph *g, const check *later, const check *earlier)
{
    if (earlier->owner == STRUCTURE)
        return true;
    if (earlier->step < later->step && (later->step < 7 || earlier->step == 1))
        return true;
    if (later->owner >= MOST_TRAITS)
        return false;
    if (!g->traits[later->owner].has_list)
        return earlier->step == later->step;
    return earlier->owner < g->count && leads_to(g, later->owner, earlier->owner, g->count);
}

static bool run(outcome *o, const char *name, int line, bool fails)
{
    outcome_add(o, RUNS, (remark){name, line, NULL, 0});
    if (fails)
        outcome_add(o, DIAGNOSTICS, (remark){name, line, NULL, 0});
    return fails;
}

static void skip(outcome *o, check *skipped, const char *cause, int line)
{
    outcome_add(o, SKIPS, (remark){skipped->name, OP_LINE, cause, line});
    skipped->state = STOPPED;
}

/* A check that has to wait stays open. */
static void attempt(const graph *g, const assignment *a, check *checks, check *c, bool is_last_turn,
                    outcome *o)
{
    bool waits = c->step == 2 && g->traits[c->owner].has.early == WAITING;
    bool must_wait = waits && !is_last_turn;
    for (const check *earlier = checks; earlier < c; earlier++) {
        if (earlier->state == PASSED || !depends(g, c, earlier))
            continue;
        if (earlier->state == STOPPED) {
            skip(o, c, earlier->name, OP_LINE);
            return;
        }
        must_wait = true;
    }
    if (must_wait)
        return;
    if (waits && a->fails[3][NEXT])
        skip(o, c, "verifier", NEXT_LINE);
    else if (c->owner == ISOLATED)
        c->state = PASSED;
    else
        c->state = run(o, c->name, OP_LINE, a->fails[c->step][c->owner]) ? STOPPED : PASSED;
}

void graph_check(const graph *g, const assignment *a, outcome *o)
{
    check checks[MOST_CHECKS], *end = checks + list_checks(g, checks);
    outcome_clear(o);
    checks[0].state = a->is_malformed ? STOPPED : PASSED;
    if (a->is_malformed)
        outcome_add(o, DIAGNOSTICS, (remark){"result-count", OP_LINE, NULL, 0});
    for (check *c = checks + 1; c < end; c++) {
        attempt(g, a, checks, c, false, o);
        if (c->step == 3)
            run(o, "verifier", NESTED_LINE, false);
    }
    if (graph_waits(g))
        run(o, "verifier", NEXT_LINE, a->fails[3][NEXT]);
    for (check *c = checks; c < end; c++)
        if (c->state == OPEN)
            attempt(g, a, checks, c, true, o);
    o->is_accepted = !o->counts[DIAGNOSTICS];
}

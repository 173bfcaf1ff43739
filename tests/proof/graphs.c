/* Registering every graph of traits, and verifying its op under every assignment of pass and fail.
 *
 * A check chooses whether it fails as it runs. So one verification stands for all the assignments
 * that differ only in checks that it never ran, which the verifier cannot tell apart. */
#include "proof/graphs.h"
#include "proof/choices.h"
#include "proof/count.h"

#include <stdio.h>
#include <string.h>

/* ---- The families ---- */

// clang-format off
#define WITH_LATER_CHECKS(early) \
    {early, false, false}, {early, true, false}, {early, false, true}, {early, true, true}
// clang-format on
static const groups any_groups[] = {WITH_LATER_CHECKS(NO_EARLY), WITH_LATER_CHECKS(STRUCTURAL),
                                    WITH_LATER_CHECKS(BEFORE_NESTED), WITH_LATER_CHECKS(WAITING)};

/* The families take the first few. */
static const groups usual_groups[] = {{.early = BEFORE_NESTED},
                                      {.after_nested = true},
                                      {.early = STRUCTURAL},
                                      {BEFORE_NESTED, true, false},
                                      {.whole_graph = true}};

const family families[] = {
    {"edges", 2, 4, usual_groups, 2, .lists_itself = true},
    {"steps", 2, 4, usual_groups, 5, .lists_itself = false},
    {"groups", 1, 3, any_groups, COUNT(any_groups), .lists_itself = true},
    {"lists", 2, 3, usual_groups, 3, .lists_absent = true, .lists_in_any_order = true},
};
const int num_families = COUNT(families);

/* With C candidates, a trait has no list, or one of 2^C sets, or of sum(C! / K!) sequences. */
uint64_t count_graphs(const family *f, int most)
{
    uint64_t total = 0;
    for (int count = 0; count <= most; count++) {
        int lists = 1;
        for (int i = 1; i <= count - !f->lists_itself + f->lists_absent; i++)
            lists = f->lists_in_any_order ? i * lists + 1 : 2 * lists;
        total += power(f->num_groups * (1 + lists), count);
    }
    return total;
}

static void draw_list(const family *f, choices *c, graph *g, int trait)
{
    int candidates[MOST_TRAITS + 1] = {0}, left = 0;
    for (int other = g->count + f->lists_absent; other--;)
        if (other != trait || f->lists_itself)
            candidates[left++] = other;
    for (int drawn; left && (drawn = choose(c, left + 1));) {
        g->traits[trait].listed[g->traits[trait].num_listed++] = candidates[drawn - 1];
        left = f->lists_in_any_order ? left - 1 : drawn - 1;
        candidates[drawn - 1] = candidates[left];
    }
}

static void draw_graph(const family *f, int most, choices *c, graph *g)
{
    *g = (graph){.count = choose(c, most + 1)};
    for (int trait = 0; trait < g->count; trait++) {
        g->traits[trait].has = f->groups[choose(c, f->num_groups)];
        g->traits[trait].has_list = choose(c, 2);
        if (g->traits[trait].has_list)
            draw_list(f, c, g, trait);
    }
}

/* ---- The checks ---- */

/* An op's own verifier is given no data. */
static struct {
    choices choices;
    assignment assignment;
    outcome actual;
} trial;

static const int owners[MOST_TRAITS] = {0, 1, 2, 3};

static void run(ord_check *check, const ord_op *op, int step, int owner, const char *name)
{
    outcome_add(&trial.actual, RUNS, (remark){name, owner == NEXT ? NEXT_LINE : OP_LINE, NULL, 0});
    trial.assignment.fails[step][owner] = choose(&trial.choices, 2);
    if (trial.assignment.fails[step][owner])
        ord_check_fail(check, op, name, "check", "a pass", "a failure");
}

static void run_trait(ord_check *check, const ord_op *op, int step)
{
    int owner = *(const int *)ord_check_data(check);
    run(check, op, step, owner, trait_names[owner]);
}

static void structural(ord_check *check, const ord_op *op)
{
    run_trait(check, op, 1);
}

static void before_nested(ord_check *check, const ord_op *op)
{
    run_trait(check, op, 2);
}

static void resume(ord_check *check, const ord_op *op, const ord_op *other, const void *data)
{
    (void)other;
    (void)data;
    run_trait(check, op, 2);
}

static void waiting(ord_check *check, const ord_op *op)
{
    ord_check_once_verified(check, ord_op_next(op), resume, NULL);
}

static void after_nested(ord_check *check, const ord_op *op)
{
    run_trait(check, op, 5);
}

static void whole_graph(ord_check *check, const ord_op *op)
{
    run_trait(check, op, 7);
}

static void verifier(ord_check *check, const ord_op *op)
{
    run(check, op, 3, OWN, "verifier");
}

static void region_verifier(ord_check *check, const ord_op *op)
{
    run(check, op, 6, OWN, "region-verifier");
}

static void verify_leaf(ord_check *check, const ord_op *op)
{
    if (ord_op_is(ord_op_parent(op), "builtin.module"))
        run(check, op, 3, NEXT, "verifier");
    else
        outcome_add(&trial.actual, RUNS, (remark){"verifier", NESTED_LINE, NULL, 0});
}

/* ---- The op ---- */

typedef struct tables {
    char name[16];
    ord_trait traits[MOST_TRAITS + 1];
    const ord_trait *lists[MOST_TRAITS][MOST_TRAITS + 2], *declared[MOST_TRAITS + 3];
    ord_op_def def;
} tables;

static const ord_field fields[] = {ORD_REGION("body", ORD_ONE_BLOCK), {0}};
static const ord_op_def leaf = {.name = "t.leaf", .checks = {{ORD_BEFORE_NESTED, verify_leaf}}};

static void define_trait(const graph *g, int at, graph_fault fault, tables *t)
{
    static ord_check_fn *const earlies[] = {NULL, structural, before_nested, waiting};
    groups has = g->traits[at].has;
    ord_trait *trait = &t->traits[at];
    trait->data = &owners[at];
    trait->structural = has.early == STRUCTURAL && fault != NOT_STRUCTURAL;
    trait->whole_graph = has.whole_graph ? whole_graph : NULL;
    if (has.early)
        trait->checks[0] = (ord_check_def){ORD_BEFORE_NESTED, earlies[has.early]};
    if (has.after_nested)
        trait->checks[1] = (ord_check_def){fault == GROUP_MOVED && !has.early ? ORD_BEFORE_NESTED
                                                                              : ORD_AFTER_NESTED,
                                           after_nested};
    /* A dropped edge is one that points back, so that only verifying can show it. */
    for (int i = 0, count = 0; i < g->traits[at].num_listed; i++)
        if (fault != EDGE_DROPPED || g->traits[at].listed[i] >= at || !graph_is_allowed(g))
            t->lists[at][count++] = &t->traits[g->traits[at].listed[i]];
    if (g->traits[at].has_list ? fault != LIST_LEFT_OUT || t->lists[at][0] : fault == LIST_EMPTIED)
        trait->dependent_traits = t->lists[at];
}

static void define_op(const graph *g, int number, graph_fault fault, tables *t)
{
    *t = (tables){.name = "t.op__"};
    t->name[4] = (char)('a' + number / 16);
    t->name[5] = (char)('a' + number % 16);
    for (int at = 0; at <= g->count; at++)
        t->traits[at].name = trait_names[at];
    for (int at = 0; at < g->count; at++) {
        define_trait(g, at, fault, t);
        t->declared[at] = &t->traits[at];
    }
    t->declared[g->count] = &ord_trait_isolated;
    t->declared[g->count + 1] = &ord_trait_no_terminator;
    t->def = (ord_op_def){
        t->name, fields, t->declared,
        .checks = {{ORD_BEFORE_NESTED, verifier}, {ORD_AFTER_NESTED, region_verifier}}};
}

/* ---- Proving ---- */

/* A context keeps its ops, so it is replaced after that many. */
enum { OPS_A_CONTEXT = 256 };

typedef struct prover {
    graph graph;
    ord_context *context;
    ord_report *report;
    tally *tally;
    tables tables[OPS_A_CONTEXT];
    int num_defined;
} prover;

static void renew_context(prover *p)
{
    ord_context_destroy(p->context);
    p->context = ord_context_create();
    p->num_defined = 0;
    require(p->context && ord_context_register(p->context, &leaf, p->report) == ORD_OK,
            "a context");
}

/* Adds the assignments that it has covered to `covered`. */
static bool prove_module(prover *p, const char *name, bool is_malformed, uint64_t *covered)
{
    char text[256];
    int length = snprintf(
        text, sizeof text, "\"%s\"() ({\n\"t.leaf\"() : () -> ()}) : () -> %s\n%s", name,
        is_malformed ? "i32" : "()", graph_waits(&p->graph) ? "\"t.leaf\"() : () -> ()" : "");
    ord_module *module;
    require(ord_module_parse(p->context, (ord_source){text, (size_t)length, 1}, p->report,
                             &module) == ORD_OK,
            "a module that parses");
    int others = graph_count_checks(&p->graph) - 1;
    bool agrees;
    outcome wanted;
    trial.choices = (choices){0};
    do {
        trial.assignment = (assignment){.is_malformed = is_malformed};
        outcome_clear(&trial.actual);
        ord_report_clear(p->report);
        outcome_read(&trial.actual, ord_module_verify(module, 0, p->report), p->report);
        graph_check(&p->graph, &trial.assignment, &wanted);
        agrees = outcomes_agree(p->tally, &wanted, &trial.actual);
        p->tally->verified++;
        *covered += agrees ? power(2, others - trial.choices.count) : 0;
    } while (agrees && choose_again(&trial.choices));
    ord_module_destroy(module);
    return agrees;
}

static bool prove_graph(prover *p, graph_fault fault)
{
    if (p->num_defined == OPS_A_CONTEXT)
        renew_context(p);
    tables *t = &p->tables[p->num_defined];
    define_op(&p->graph, p->num_defined, fault, t);
    ord_report_clear(p->report);
    bool is_taken = ord_context_register(p->context, &t->def, p->report) == ORD_OK;
    p->tally->inputs++;
    if (is_taken != graph_is_allowed(&p->graph))
        return false;
    /* The next graph takes the same name, which shows that a refusal defines nothing. */
    if (!is_taken) {
        p->tally->refused++;
        return ord_report_num_diagnostics(p->report) == 1 &&
               !strcmp(ord_report_diagnostic(p->report, 0)->code, "trait-order");
    }
    p->num_defined++;
    uint64_t covered = 0;
    if (!prove_module(p, t->name, false, &covered) || !prove_module(p, t->name, true, &covered))
        return false;
    require(covered == power(2, graph_count_checks(&p->graph)), "every assignment to be covered");
    p->tally->assignments += covered;
    return true;
}

static void print_graph(const graph *g)
{
    static const char *const earlies[] = {"", " structural", " before-nested", " waiting"};
    puts("The verifier and the reference disagree on an op with these traits:");
    for (int at = 0; at < g->count; at++) {
        groups has = g->traits[at].has;
        printf("  %s:%s%s%s%s", trait_names[at], earlies[has.early],
               has.after_nested ? " after-nested" : "", has.whole_graph ? " whole-graph" : "",
               g->traits[at].has_list ? ", with the list:" : "");
        for (int i = 0; i < g->traits[at].num_listed; i++)
            printf(" %s", trait_names[g->traits[at].listed[i]]);
        putchar('\n');
    }
}

bool prove_graphs(const family *f, int most, graph_fault fault, tally *t)
{
    prover *p = calloc(1, sizeof *p);
    require(p && (p->report = ord_report_create()), "memory");
    p->tally = t;
    renew_context(p);
    choices c = {0};
    bool agrees;
    do {
        draw_graph(f, most, &c, &p->graph);
        agrees = prove_graph(p, fault);
    } while (agrees && choose_again(&c));
    if (!agrees && !t->is_quiet)
        print_graph(&p->graph);
    ord_context_destroy(p->context);
    ord_report_destroy(p->report);
    free(p);
    return agrees;
}

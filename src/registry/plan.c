/* Ordering an op's checks and working out what each depends on. Every rule about groups and
 * `dependent_traits` is enforced here, so the verifier only has to follow the plan. */
#include "registry/definition.h"

typedef struct planner {
    ord_definer *d;
    const ord_trait *const *traits;
    size_t num_traits;
    uint64_t needs[ORD_MAX_TRAITS]; /* For each trait, those that it lists, directly or not. */
} planner;

static const char *subject_of(planner *p, const ord_trait *trait)
{
    return trait ? ord_definer_say(p->d, "trait '%s'", trait->name) : "its own checks";
}

static ord_check_fn *check_in(const ord_check_def checks[2], ord_group group)
{
    return checks[0].group == group   ? checks[0].run
           : checks[1].group == group ? checks[1].run
                                      : NULL;
}

static void check_groups(planner *p, const ord_trait *trait, const ord_check_def checks[2])
{
    for (size_t i = 0; i < 2; i++) {
        bool has_group =
            checks[i].group == ORD_BEFORE_NESTED || checks[i].group == ORD_AFTER_NESTED;
        if (checks[i].run && !has_group)
            ord_refuse(p->d, ORD_E_BAD_DEFINITION, subject_of(p, trait), "a group for each check",
                       "none", "set .group to ORD_BEFORE_NESTED or ORD_AFTER_NESTED");
        if (!checks[i].run && checks[i].group)
            ord_refuse(p->d, ORD_E_BAD_DEFINITION, subject_of(p, trait),
                       "a function for each group", "none", "set .run");
    }
    if (checks[0].run && checks[0].group == checks[1].group)
        ord_refuse(p->d, ORD_E_BAD_DEFINITION, subject_of(p, trait), "one check in a group", "two",
                   "join them, or move one to a trait of its own");
}

/* The function that a trait runs at a step, if any. */
static ord_check_fn *trait_check(const ord_trait *trait, ord_step step)
{
    if (step == (trait->structural ? ORD_STEP_STRUCTURE : ORD_STEP_TRAITS))
        return check_in(trait->checks, ORD_BEFORE_NESTED);
    if (step == ORD_STEP_REGION_TRAITS)
        return check_in(trait->checks, ORD_AFTER_NESTED);
    return step == ORD_STEP_WHOLE_GRAPH ? trait->whole_graph : NULL;
}

/* ORD_NUM_STEPS for a trait that only marks. */
static ord_step first_step(const ord_trait *trait)
{
    ord_step step = ORD_STEP_STRUCTURE;
    while (step < ORD_NUM_STEPS && !trait_check(trait, step))
        step++;
    return step;
}

static size_t position_of(const planner *p, const ord_trait *trait)
{
    size_t at = 0;
    while (at < p->num_traits && (!trait->name || strcmp(p->traits[at]->name, trait->name) != 0))
        at++;
    return at;
}

static void check_trait(planner *p, size_t at)
{
    const ord_trait *trait = p->traits[at];
    if (position_of(p, trait) != at && strcmp(trait->name, ORD_SYMBOL_USE) != 0)
        ord_refuse(p->d, ORD_E_BAD_DEFINITION, subject_of(p, trait), "one mention", "two",
                   "remove the second");
    check_groups(p, trait, trait->checks);
    if (trait->structural && !check_in(trait->checks, ORD_BEFORE_NESTED))
        ord_refuse(p->d, ORD_E_BAD_DEFINITION, subject_of(p, trait),
                   "a before-nested check, as it is structural", "none",
                   "add one or clear .structural");
    bool names_ops = check_in(trait->checks, ORD_BEFORE_NESTED) == ord_verify_parent ||
                     check_in(trait->checks, ORD_AFTER_NESTED) == ord_verify_terminated_by;
    if (names_ops && (!trait->data || !*(const char *const *)trait->data))
        ord_refuse(p->d, ORD_E_BAD_DEFINITION, subject_of(p, trait), "the name of an op", "none",
                   "list at least one");
    if (trait->whole_graph && !(p->d->info->flags & ORD_IS_ISOLATED))
        ord_refuse(p->d, ORD_E_BAD_DEFINITION, subject_of(p, trait),
                   "an isolated op, as it has a whole-graph check", "one that is not",
                   "add ord_trait_isolated");
}

static void gather_needs(planner *p)
{
    for (size_t i = 0; i < p->num_traits; i++) {
        const ord_trait *trait = p->traits[i];
        for (const ord_trait *const *needed = trait->dependent_traits; needed && *needed;
             needed++) {
            size_t at = position_of(p, *needed);
            const char *name = (*needed)->name ? (*needed)->name : "";
            if (at == p->num_traits)
                ord_refuse(p->d, ORD_E_TRAIT_ORDER, subject_of(p, trait),
                           ord_definer_say(p->d, "'%s', which it depends on", name),
                           "an op without it",
                           ord_definer_say(p->d, "add '%s' before '%s'", name, trait->name));
            p->needs[i] |= UINT64_C(1) << at;
        }
    }
    for (size_t via = 0; via < p->num_traits; via++)
        for (size_t i = 0; i < p->num_traits; i++)
            if (p->needs[i] >> via & 1)
                p->needs[i] |= p->needs[via];
}

static void check_cycle(planner *p, size_t at, size_t needed_at)
{
    const char *name = p->traits[at]->name, *needed = p->traits[needed_at]->name;
    /* A trait in a longer cycle reaches itself too; name the other one. */
    bool is_alone = true;
    for (size_t i = 0; i < p->num_traits; i++)
        is_alone = is_alone && (i == at || !(p->needs[at] >> i & p->needs[i] >> at & 1));
    if (p->needs[needed_at] >> at & 1 && (at != needed_at || is_alone))
        ord_refuse(p->d, ORD_E_TRAIT_ORDER, subject_of(p, p->traits[at]),
                   "dependencies without a cycle",
                   ord_definer_say(p->d, "a cycle through '%s' and '%s'", name, needed),
                   "remove one of its edges from dependent_traits");
}

static void check_order(planner *p, size_t at, size_t needed_at)
{
    static const char *const times[] = {[ORD_STEP_STRUCTURE] = "structural",
                                        [ORD_STEP_TRAITS] = "before-nested",
                                        [ORD_STEP_REGION_TRAITS] = "after-nested",
                                        [ORD_STEP_WHOLE_GRAPH] = "whole-graph"};
    const ord_trait *trait = p->traits[at], *needed = p->traits[needed_at];
    ord_step step = first_step(trait), needed_step = first_step(needed);
    if (needed_step < ORD_NUM_STEPS && step < needed_step)
        ord_refuse(
            p->d, ORD_E_TRAIT_ORDER, subject_of(p, trait),
            ord_definer_say(p->d, "its %s check to depend on nothing later", times[step]),
            ord_definer_say(p->d, "'%s', whose check is %s", needed->name, times[needed_step]),
            ord_definer_say(p->d, "make the check of '%s' %s too", trait->name,
                            times[needed_step]));
    bool comes_first_anyway = needed->structural && !trait->structural &&
                              !trait_check(needed, ORD_STEP_REGION_TRAITS) && !needed->whole_graph;
    if (needed_at > at && !comes_first_anyway)
        ord_refuse(p->d, ORD_E_TRAIT_ORDER, subject_of(p, trait),
                   ord_definer_say(p->d, "'%s' before it, as it depends on that", needed->name),
                   "it afterwards",
                   ord_definer_say(p->d, "move '%s' before '%s'", needed->name, trait->name));
}

static void for_each_need(planner *p, void (*visit)(planner *p, size_t at, size_t needed_at))
{
    for (size_t i = 0; i < p->num_traits; i++)
        for (size_t j = 0; j < p->num_traits; j++)
            if (p->needs[i] >> j & 1)
                visit(p, i, j);
}

/* Called as each check is planned, so the sets hold just what comes before it. */
static ord_check_set dependencies(const planner *p, ord_step step, const ord_trait *trait)
{
    const ord_op_info *info = p->d->info;
    ord_check_set set = info->checks.count ? 1 : 0;
    /* Whole-graph invariants stand on the structure alone, and on each other. */
    for (ord_step earlier = ORD_STEP_STRUCTURE; earlier < step; earlier++)
        if (step != ORD_STEP_WHOLE_GRAPH || earlier == ORD_STEP_STRUCTURE)
            set |= info->in_step[earlier];
    if (!trait || !trait->dependent_traits)
        return set | info->in_step[step];
    uint64_t needs = p->needs[position_of(p, trait)];
    for (size_t i = 0; i < info->checks.count; i++) {
        const ord_trait *owner = info->checks.items[i].trait;
        if (owner && needs >> position_of(p, owner) & 1)
            set |= UINT64_C(1) << i;
    }
    return set;
}

static void pass(ord_check *check, const ord_op *op)
{
    (void)check;
    (void)op;
}

static bool is_stock(ord_check_fn *run, const ord_trait *trait)
{
    static const ord_trait *const stock[] = {&ord_trait_terminator,
                                             &ord_trait_isolated,
                                             &ord_trait_no_region_arguments,
                                             &ord_trait_symbol,
                                             &ord_trait_symbol_table,
                                             &ord_trait_elementwise,
                                             &ord_trait_same_operands_and_result_type};
    for (size_t i = 0; i < ORD_COUNT(stock); i++)
        if (trait == stock[i])
            return true;
    return !run || run == ord_verify_parent || run == ord_verify_terminated_by;
}

static void plan(planner *p, const char *name, ord_step step, ord_check_fn *run,
                 const ord_trait *trait)
{
    ord_op_info *info = p->d->info;
    if (info->checks.count == ORD_MAX_CHECKS)
        ord_refuse(p->d, ORD_E_BAD_DEFINITION, "checks", "at most 64", "more", "join some traits");
    if (p->d->context->shuns_users && info->origin == ORD_FROM_USER && !is_stock(run, trait))
        run = pass;
    ord_planned_check check = {name, step, run, trait, dependencies(p, step, trait)};
    info->in_step[step] |= UINT64_C(1) << info->checks.count;
    ORD_PUSH(p->d->arena, info->checks, check);
}

static void plan_step(planner *p, ord_step step)
{
    bool is_first = step == ORD_STEP_VERIFIER;
    if (is_first || step == ORD_STEP_REGION_VERIFIER) {
        ord_check_fn *own =
            check_in(p->d->info->def->checks, is_first ? ORD_BEFORE_NESTED : ORD_AFTER_NESTED);
        if (own)
            plan(p, is_first ? "verifier" : "region-verifier", step, own, NULL);
    }
    for (size_t i = 0; i < p->num_traits; i++) {
        ord_check_fn *run = trait_check(p->traits[i], step);
        if (run)
            plan(p, p->traits[i]->name, step, run, p->traits[i]);
    }
}

void ord_define_plan(ord_definer *d)
{
    planner p = {.d = d, .traits = d->info->def->traits};
    for (; p.traits && p.traits[p.num_traits]; p.num_traits++) {
        if (p.num_traits == ORD_MAX_TRAITS)
            ord_refuse(d, ORD_E_BAD_DEFINITION, "traits", "at most 64", "more", "join some");
        if (!p.traits[p.num_traits]->name)
            ord_refuse(d, ORD_E_BAD_DEFINITION, "traits", "a name on each", "one without",
                       "set .name");
    }
    check_groups(&p, NULL, d->info->def->checks);
    for (size_t i = 0; i < p.num_traits; i++)
        check_trait(&p, i);
    gather_needs(&p);
    for_each_need(&p, check_cycle);
    for_each_need(&p, check_order);

    plan(&p, "structure", ORD_STEP_STRUCTURE, NULL, NULL);
    for (ord_step step = ORD_STEP_STRUCTURE; step < ORD_NUM_STEPS; step++)
        plan_step(&p, step);
}

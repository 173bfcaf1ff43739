/* Choosing the scenarios of a module with conditions, and keeping what it does in each. */
#include "oracles/specialised.h"
#include "support/map.h"

enum {
    ROUNDS = 4, /* For a public function. Any other also runs when it is called, and gets one. */
    NEAR_MISSES = 2,
    SCRIPTS = 2,
    MOST_FORCED = 16,
    MOST_FORCED_LATER = 1,
    MOST_YIELDS_KEPT = 64,
    MOST_BYTES_AT_YIELDS = 16 << 10,
    BYTES_PER_COST = 16,
    MOST_COST = 100000 /* For one module, in about the units of fuel. */
};

typedef struct chooser {
    const ord_runner *r;
    ord_references references;
    ord_random random;
    uint64_t cost;
    ord_reference taking;
    size_t bytes_at_yields;
} chooser;

static void keep_yield(void *user, ord_machine *machine, const ord_term *domain)
{
    (void)machine;
    chooser *c = user;
    if (c->taking.at_yields.count == MOST_YIELDS_KEPT || c->bytes_at_yields > MOST_BYTES_AT_YIELDS)
        return;
    ord_memories visible =
        ord_keep_memories(c->r, c->taking.scenario.entry->num_parameters, domain);
    c->bytes_at_yields += visible.num_bytes;
    ORD_PUSH(c->r->arena, c->taking.at_yields, visible);
}

static void take(chooser *c, ord_scenario scenario, size_t most_forced)
{
    if (c->cost > MOST_COST)
        return;
    ord_reference *t = &c->taking;
    *t = (ord_reference){scenario, .most_forced = most_forced};
    c->bytes_at_yields = 0;
    ord_machine_options options = {ORD_FIRST_FUEL,
                                   ORD_FIRST_MEMORY,
                                   .user = c,
                                   .world = scenario.world,
                                   .conditions = ORD_TESTS_CONDITIONS,
                                   .before_yield = keep_yield};
    t->run = ord_machine_run(c->r->machine, scenario.entry->op, scenario.arguments, &options);
    t->cost = t->run.fuel_used + c->bytes_at_yields / BYTES_PER_COST;
    if (t->run.halt == ORD_RETURNED) {
        t->outcome = ord_keep_outcome(c->r, scenario.entry->num_parameters, t->run);
        t->run.effects =
            ord_arena_copy(c->r->arena, t->run.effects, t->run.num_effects, sizeof(ord_io));
        t->cost += t->outcome.memories.num_bytes / BYTES_PER_COST;
        ORD_PUSH(c->r->arena, c->references.each, *t);
    } else {
        c->references.inconclusive++;
    }
    c->cost += t->cost;
}

/* ---- Scenarios beside one that meets the conditions ---- */

/* A run of claims by one op is one condition. Gives where the one that starts here ends. */
static size_t end_of_condition(const ord_settings *claims, size_t start)
{
    size_t end = start;
    while (end < claims->count && claims->items[end].op == claims->items[start].op)
        end++;
    return end;
}

/* Conditions take turns, so that a long one does not crowd out the others. */
static void take_near_miss(chooser *c, const ord_scenario *met, const ord_settings *claims,
                           size_t turn)
{
    size_t start = 0;
    for (; turn; turn--)
        start = end_of_condition(claims, start) % claims->count;
    size_t end = end_of_condition(claims, start);
    size_t chosen =
        ord_one_in(&c->random, 3) ? end - 1 : start + ord_random_below(&c->random, end - start);
    ord_setting changed = ord_setting_vary(c->r, &c->random, claims->items[chosen]);
    ord_scenario scenario = ord_scenario_copy(c->r->arena, met);
    ord_scenario_set(c->r->arena, &scenario, &changed);
    take(c, scenario, 0);
}

/* Mostly at the last yield before the read, but that one's domain may keep it out. */
static void take_script(chooser *c, const ord_scenario *met, const ord_settings *reads)
{
    ord_scenario scenario = ord_scenario_copy(c->r->arena, met);
    for (size_t left = 1 + ord_random_below(&c->random, 2); left; left--) {
        ord_setting write = reads->items[ord_random_below(&c->random, reads->count)];
        if (ord_one_in(&c->random, 3))
            write.write.yield -= ord_random_below(&c->random, write.write.yield);
        if (!ord_one_in(&c->random, 4))
            write = ord_setting_vary(c->r, &c->random, write);
        ord_scenario_set(c->r->arena, &scenario, &write);
    }
    take(c, scenario, 0);
}

static void take_round(chooser *c, ord_scenario scenario, size_t round)
{
    ord_span name = ord_name_of(scenario.entry->op);
    c->random = ord_random_for(ord_hash(name.text, name.length, 1), round);
    if (!round)
        take(c, ord_scenario_copy(c->r->arena, &scenario), 0);
    ord_survey survey = ord_scenario_repair(c->r, &c->random, &scenario);
    take(c, scenario, round ? MOST_FORCED_LATER : MOST_FORCED);
    c->cost += survey.fuel_used;
    for (size_t i = 0; survey.claims.count && i < NEAR_MISSES; i++)
        take_near_miss(c, &scenario, &survey.claims, round * NEAR_MISSES + i);
    for (size_t i = 0; survey.reads.count && i < SCRIPTS; i++)
        take_script(c, &scenario, &survey.reads);
}

static void take_function(chooser *c, const ord_op *function)
{
    const ord_term *type = ord_function_type(function);
    ord_tried_function *entry = ORD_NEW(c->r->arena, ord_tried_function, 1);
    *entry = (ord_tried_function){function, ord_forms_of(c->r->arena, type),
                                  ord_type_inputs(type).count};
    size_t rounds = ord_is_public(function) ? ROUNDS : 1;
    for (size_t i = 0; i < rounds && c->cost <= MOST_COST; i++) {
        ord_scenario scenario;
        if (entry->num_parameters <= ORD_MOST_PARAMETERS &&
            ord_scenario_draw(c->r, entry, i, &scenario))
            take_round(c, scenario, i);
        else
            c->references.inconclusive++;
    }
}

ord_references ord_take_references(const ord_runner *original)
{
    chooser c = {original, .references.has_own_checks = ord_census_of(original->module).has_bodies};
    size_t count = 0;
    ORD_EACH_OP (op, original->module->root->regions[0]->first)
        if (ord_function_has_body(op) && count++ < ORD_MOST_FUNCTIONS && ord_may_be_called(op))
            take_function(&c, op);
    return c.references;
}

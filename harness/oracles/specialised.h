/* The miscompile oracle for `specialise`. docs/reference/specialisation.md says how each property
 * is tested.
 */
#ifndef ORD_HARNESS_ORACLES_SPECIALISED_H
#define ORD_HARNESS_ORACLES_SPECIALISED_H

#include "oracles/miscompile.h"
#include "oracles/scenario.h"

/* ---- specialised.c: a finding's signature is "PASS: STAGE: WHAT" ---- */

bool ord_is_for_specialiser(const ord_module *module);
/* Both return whether they were satisfied. */
bool ord_judge_specialised(ord_pass_judge *j, const ord_pass *pass, const ord_module *module,
                           size_t unroll);
/* On what is left of the module once its conditions and yields are taken out. */
bool ord_judge_without_conditions(ord_pass_judge *j, const ord_pass *pass,
                                  const ord_module *module);

/* What is wrong with an output, if `what` is set. */
typedef struct ord_flaw {
    const char *what, *sentence;
    const ord_scenario *scenario; /* If it takes a run to see. */
    uint64_t failing_check;
} ord_flaw;

/* ---- specialised_shape.c ---- */

typedef struct ord_census {
    bool has_spec_ops, has_conditions, has_yields, has_bodies;
} ord_census;

ord_census ord_census_of(const ord_module *module);
ord_flaw ord_flaw_of_shape(ord_arena *arena, const ord_module *before, const ord_module *after,
                           ord_pass_options options);

/* ---- specialised_trials.c ---- */

/* A scenario on which the original returned, and what it did. */
typedef struct ord_reference {
    ord_scenario scenario;
    ord_execution run; /* Only its counts and its effects are kept. */
    ord_outcome outcome;
    ORD_VEC(ord_memories) at_yields; /* The first of them. */
    uint64_t cost;
    size_t most_forced; /* How many of its checks are to be made to fail. */
    /* Of memory at failure edges once folding is done: as it runs, then for each forced check. */
    ORD_VEC(uint64_t) digests;
} ord_reference;

typedef struct ord_references {
    ORD_VEC(ord_reference) each;
    size_t inconclusive;
    bool has_own_checks; /* Part of the original is specialised, and no pass answers for that. */
} ord_references;

/* They last while the runner is open. */
ord_references ord_take_references(const ord_runner *original);

/* ---- specialised_runs.c ---- */

/* The outputs of the stages must come in their order. */
ord_flaw ord_flaw_of_runs(const ord_runner *output, ord_pass_options options,
                          ord_references *references, ord_tally *tally);

#endif

/* A scenario is all that a run of a function is given: arguments, streams and scripted writes. */
#ifndef ORD_HARNESS_ORACLES_SCENARIO_H
#define ORD_HARNESS_ORACLES_SCENARIO_H

#include "core/random.h"
#include "oracles/outcome.h"

/* A function of the runner's module, as the entry of runs. */
typedef struct ord_tried_function {
    const ord_op *op;
    const ord_form *forms;
    size_t num_parameters;
} ord_tried_function;

typedef struct ord_scenario {
    const ord_tried_function *entry;
    ord_datum *arguments;
    ord_world world;
} ord_scenario;

typedef enum ord_setting_kind {
    ORD_SETS_NOTHING,
    ORD_SETS_NUMBER,
    ORD_SETS_FUNCTION,
    ORD_SETS_MEMORY,
    ORD_SETS_STREAM
} ord_setting_kind;

/* One thing in a scenario, and a value for it. */
typedef struct ord_setting {
    ord_setting_kind kind;
    ord_scripted_write write; /* Only memory has a yield or a global. */
    int32_t descriptor;
    const ord_op *function;
    const ord_op *op; /* The one that claims or reads it. */
} ord_setting;

/* ---- scenario.c ---- */

/* Is it a function with a body, and no pair's `assume`? */
bool ord_may_be_called(const ord_op *function);
/* It depends on the function's name and the number alone. False if a type takes no argument. */
bool ord_scenario_draw(const ord_runner *r, const ord_tried_function *entry, size_t number,
                       ord_scenario *scenario);
ord_scenario ord_scenario_copy(ord_arena *arena, const ord_scenario *scenario);
void ord_scenario_set(ord_arena *arena, ord_scenario *scenario, const ord_setting *setting);
ord_given_stream *ord_scenario_stream(const ord_scenario *scenario,
                                      int32_t descriptor); /* Or NULL. */
/* The same thing with a value close by. */
ord_setting ord_setting_vary(const ord_runner *r, ord_random *random, ord_setting setting);
/* As the words that `ordeal run` takes after its file, each after a space. */
void ord_write_scenario(ord_buffer *out, const ord_module *module, const ord_scenario *scenario);

/* ---- survey.c ---- */

typedef ORD_VEC(ord_setting) ord_settings;

/* What a run wants of its scenario. */
typedef struct ord_survey {
    ord_settings claims;
    ord_settings reads; /* Of shared memory, each with the last yield before it. */
    uint64_t fuel_used;
} ord_survey;

/* Changes the scenario until it meets the conditions that its run comes to, if that can be done,
 * and gives a stream to each descriptor that is read. */
ord_survey ord_scenario_repair(const ord_runner *r, ord_random *random, ord_scenario *scenario);

#endif

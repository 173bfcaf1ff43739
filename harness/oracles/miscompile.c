/* Running passes, and the module before and after each. */
#include "oracles/miscompile.h"
#include "core/mutate.h"
#include "lower/lower.h"
#include "oracles/behaviour.h"
#include "oracles/specialised.h"
#include "registry/registry.h"
#include "system/fatal.h"
#include "text/print.h"

#include <stdio.h>

enum { TRIALS = 2, MOST_STEPS = 6, LOW_UNROLLS = 4 };

/* A valid module that passes are given. */
typedef struct stage {
    const ord_module *module;
    ord_module *owned;
    ord_span text;
    ord_behaviour behaviours[2]; /* As it is, and rounding late; each is taken when it is needed. */
    bool is_recorded[2];
} stage;

void ord_tell_phase(const ord_pass_judge *j, ord_phase phase, const ord_pass *pass)
{
    snprintf(j->run->checks->pass, sizeof j->run->checks->pass, "%s", pass ? pass->name : "");
    *j->run->phase = phase;
}

ord_span ord_module_text(ord_arena *arena, const ord_module *module)
{
    ord_buffer text = {.arena = arena};
    ord_module_append(&text, module);
    return ord_buffer_span(&text);
}

static bool find(ord_pass_judge *j, const stage *from, const char *culprit, const char *what,
                 const char *detail)
{
    j->given = from->text;
    return ord_find(j->verdict, ORD_MISCOMPILE, ord_format(j->scratch, "%s: %s", culprit, what),
                    "%s %s", culprit, detail);
}

/* ---- The root map, against the storage that a run reaches ---- */

typedef struct root_watch {
    ord_root_map map;
    const ord_op *misled; /* The first `decl` at which the two differ. */
} root_watch;

static void watch_roots(void *user, ord_machine *machine, const ord_op *op)
{
    root_watch *watch = user;
    if (watch->misled || !ord_op_is(op, "buf.decl"))
        return;
    const ord_value *view = op->results[0], *root = ord_root_of(&watch->map, view);
    const ord_store *reached = ord_machine_store_of(machine, view);
    bool is_flat =
        root && (ord_type_is_pointer(root->type) || ord_root_of(&watch->map, root) == root);
    if (!is_flat || reached != ord_machine_store_of(machine, root) ||
        (reached && ord_op_is(root->op, "buf.alloc") && reached->origin != root))
        watch->misled = op;
}

/* NULL after a finding. */
static const ord_behaviour *behaviour_of(ord_pass_judge *j, stage *s, bool rounds_late)
{
    if (s->is_recorded[rounds_late])
        return &s->behaviours[rounds_late];
    root_watch watch = {.map = ord_root_map_build(j->scratch, s->module)};
    ord_tell_phase(j, ORD_RUNNING, NULL);
    s->behaviours[rounds_late] = ord_behaviour_record(
        j->scratch, s->module,
        (ord_behaviour_options){TRIALS, rounds_late, .after_op = watch_roots, .user = &watch});
    s->is_recorded[rounds_late] = true;
    if (!watch.misled)
        return &s->behaviours[rounds_late];
    find(j, s, "the root map", "other storage",
         ord_format(j->scratch, "gives the view on line %u another root than the run does",
                    (unsigned)watch.misled->at.line));
    return NULL;
}

/* ---- One pass ---- */

typedef struct copying {
    ord_module *into;
    const ord_module *from;
    ord_arena *scratch;
} copying;

static void copy(void *data)
{
    const copying *c = data;
    ord_module_copy(c->into, c->from, c->scratch);
}

ord_module *ord_duplicate_module(const ord_context *context, const ord_module *module)
{
    ord_arena scratch = ord_fatal_arena();
    copying c = {ord_module_create(context), module, &scratch};
    if (!c.into || ord_try((ord_arena *[]){&c.into->arena, NULL, NULL}, copy, &c) != ORD_OK)
        ord_die("out of memory");
    ord_arena_release(&scratch);
    return c.into;
}

ord_pass_outcome ord_apply_watched(const ord_pass_judge *j, const ord_pass *pass,
                                   ord_pass_options options, ord_module *module, ord_report *report)
{
    ord_tell_phase(j, ORD_TRANSFORMING, pass);
    ord_pass_outcome outcome = ord_pass_apply(pass, options, module, report);
    if (outcome == ORD_PASS_NO_MEMORY)
        ord_die("out of memory");
    ord_tell_phase(j, ORD_JUDGING, NULL);
    return outcome;
}

/* The text is empty unless the pass was applied. */
static ord_pass_outcome apply(const ord_pass_judge *j, const ord_context *context,
                              const ord_module *module, const ord_pass *pass, ord_report *report,
                              ord_span *text)
{
    ord_module *changed = ord_duplicate_module(context, module);
    ord_pass_outcome outcome = ord_apply_watched(j, pass, ORD_USUAL_PASS_OPTIONS, changed, report);
    *text = outcome == ORD_PASS_APPLIED ? ord_module_text(j->scratch, changed) : ord_span_of("");
    ord_module_destroy(changed);
    return outcome;
}

static bool find_reported(ord_pass_judge *j, const stage *from, const ord_pass *pass,
                          const ord_report *report, const char *doing)
{
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    return find(j, from, pass->name, fault->code,
                ord_format(j->scratch, "%s: %s", doing, fault->message));
}

/* Leaves `to` with no module if the pass has refused or changed nothing. What is judged from here
 * on is what a user would get: the output, read back from its text. */
static bool transform(ord_pass_judge *j, const stage *from, const ord_pass *pass,
                      ord_report *report, stage *to)
{
    ord_pass_outcome outcome =
        apply(j, from->module->context, from->module, pass, report, &to->text);
    if (outcome == ORD_PASS_BROKE_IT)
        return find_reported(j, from, pass, report, "has left the module invalid");
    j->run->tally->passes += outcome == ORD_PASS_APPLIED;
    if (outcome == ORD_PASS_REFUSED || ord_span_equal(from->text, to->text))
        return true;
    ord_span again = to->text;
    if (j->is_thorough)
        apply(j, j->mirror, from->module, pass, report, &again);
    if (!ord_span_equal(to->text, again))
        return find(j, from, pass->name, "other output",
                    "gives other output with other addresses and registration order");
    ord_status status = ord_module_parse(
        from->module->context, (ord_source){to->text.text, to->text.length, 1}, report, &to->owned);
    to->module = to->owned;
    return status != ORD_INVALID ||
           find_reported(j, from, pass, report, "has made a module that does not read back");
}

static bool compare(ord_pass_judge *j, stage *from, const ord_pass *pass, const stage *to)
{
    const ord_behaviour *before = behaviour_of(j, from, ord_pass_rounds_late(pass));
    if (!before)
        return false;
    ord_tell_phase(j, ORD_RUNNING, NULL);
    ord_difference comparison = ord_behaviour_compare(j->scratch, before, to->module);
    ord_tell_phase(j, ORD_JUDGING, NULL);
    if (comparison.kind)
        return find(
            j, from, pass->name,
            strcmp(comparison.kind, ORD_DIFFERS_BY_NO_END) == 0 ? comparison.kind
                                                                : "other behaviour",
            ord_format(j->scratch, "has changed what the module does: %s", comparison.sentence));
    j->run->tally->compared += comparison.compared;
    j->run->tally->inconclusive +=
        comparison.inconclusive + before->counts.trapped + before->counts.inconclusive;
    const char *broken = ord_broken_promise(pass, from->module, to->module);
    return !broken ||
           find(j, from, pass->name, broken, ord_format(j->scratch, "has left %s", broken));
}

static bool step(ord_pass_judge *j, stage *from, const ord_pass *pass, stage *to)
{
    ord_report *report = ord_fatal_report();
    *to = (stage){0};
    bool is_sound = transform(j, from, pass, report, to);
    ord_report_destroy(report);
    return is_sound && (!to->module || compare(j, from, pass, to));
}

/* The output must be the same in the mirror, and must read back. */
static bool judge_printed(ord_pass_judge *j, const ord_pass *pass, const ord_module *module)
{
    ord_report *report = ord_fatal_report();
    stage from = {module, .text = ord_module_text(j->scratch, module)}, to = {0};
    bool is_sound =
        transform(j, &from, pass, report, &to) &&
        (!to.module || ord_module_verify(to.module, 0, report) != ORD_INVALID ||
         find_reported(j, &from, pass, report, "has made a module that reads back invalid"));
    ord_module_destroy(to.owned);
    ord_report_destroy(report);
    return is_sound;
}

/* ---- Pipelines ---- */

static bool holds_dialect(const ord_module *module, const char *dialect)
{
    ORD_EACH_NESTED (op, module->root)
        if (ord_span_is(ord_dialect_part(ord_term_span(op->name)), dialect))
            return true;
    return false;
}

static bool is_mutant(ord_arena *scratch, ord_span text)
{
    const char *mutator = ord_claim_read(scratch, (ord_source){text.text, text.length, 1}).mutator;
    return mutator && ord_mutator_named(mutator);
}

/* A name outlasts most cuts of the reducer, as a hash of the text would not. */
static ord_span first_name(const ord_module *module)
{
    ORD_EACH_NESTED (op, module->root)
        if (ord_op_is(op, "func.func"))
            return ord_name_of(op);
    return ord_span_of("");
}

static ord_random random_for(ord_span key)
{
    return ord_random_for(ord_hash(key.text, key.length, 0), 0);
}

static bool judge_lowerings(ord_pass_judge *j, const ord_module *module)
{
    ORD_VEC(const ord_pass *) passes = {0};
    for (size_t i = 0; ord_pass_at(i); i++)
        if (strcmp(ord_pass_at(i)->dialect, ORD_BUF) == 0)
            ORD_PUSH(j->scratch, passes, ord_pass_at(i));
    stage now = {module, .text = ord_module_text(j->scratch, module)}, next;
    bool is_sound = true;
    for (size_t i = 0; is_sound && j->is_thorough && i < passes.count; i++) {
        is_sound = step(j, &now, passes.items[i], &next);
        ord_module_destroy(next.owned);
    }
    ord_random random = random_for(j->is_thorough ? first_name(module) : now.text);
    size_t left = passes.count ? 2 + ord_random_below(&random, MOST_STEPS - 1) : 0;
    for (; is_sound && left; left--) {
        is_sound = step(j, &now, passes.items[ord_random_below(&random, passes.count)], &next);
        if (next.module) {
            ord_module_destroy(now.owned);
            now = next;
        }
    }
    ord_module_destroy(now.owned);
    return is_sound;
}

/* A mutant gets one of the two limits on unrolling that any other module gets. */
static bool judge_specialiser(ord_pass_judge *j, const ord_module *module, ord_span text)
{
    const ord_pass *pass = ord_pass_named("specialise");
    ord_random by_name = random_for(first_name(module)), by_text = random_for(text);
    size_t usual = ORD_USUAL_UNROLL, low = ord_random_below(&by_name, LOW_UNROLLS);
    if (!j->is_thorough)
        return ord_judge_specialised(j, pass, module, ord_one_in(&by_text, 4) ? low : usual);
    return ord_judge_specialised(j, pass, module, usual) &&
           ord_judge_specialised(j, pass, module, low) &&
           ord_judge_without_conditions(j, pass, module) && judge_printed(j, pass, module);
}

static bool judge_and_count(ord_pass_judge *j, const ord_module *module, ord_span text)
{
    ord_tally *t = j->run->tally;
    uint64_t passes = t->passes, fast = t->fast_runs, failing = t->failing_runs;
    bool is_sound = judge_specialiser(j, module, text);
    t->specialised += t->passes > passes;
    t->fast_inputs += t->fast_runs > fast;
    t->failing_inputs += t->failing_runs > failing;
    return is_sound;
}

bool ord_judge_passes(ord_pass_judge *j, const ord_module *module, ord_span text)
{
    bool has_buffers = holds_dialect(module, ORD_BUF), has_spec = ord_is_for_specialiser(module);
    j->is_thorough = (has_buffers || has_spec) && !is_mutant(j->scratch, text);
    return (!has_buffers || judge_lowerings(j, module)) &&
           (!has_spec || judge_and_count(j, module, text));
}

ord_span ord_skip_innocent_passes(const ord_context *context, ord_arena *arena, ord_span text)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module);
    ord_run run = {.tally = &(ord_tally){0},
                   .phase = &(ord_phase){ORD_JUDGING},
                   .checks = &(ord_running_checks){0}};
    ord_pass_judge j = {arena, context, &run, .verdict = &(ord_verdict){0}};
    if (module && ord_module_verify(module, 0, report) == ORD_OK &&
        !ord_judge_passes(&j, module, text))
        text = j.given;
    ord_module_destroy(module);
    ord_report_destroy(report);
    return text;
}

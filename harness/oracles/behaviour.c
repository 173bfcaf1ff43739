/* Recording what a module's functions do, and holding another module to that. */
#include "oracles/behaviour.h"
#include "oracles/trial_inputs.h"
#include "output/values.h"

enum { DEFAULT_TRIALS = 3 };

/* What is kept of a type once its module has gone. */
typedef struct outline {
    ord_form form; /* Without its type, shape and layout. */
    uint64_t meaning;
} outline;

typedef struct trial {
    const ord_datum *arguments;
    ord_outcome outcome;
} trial;

typedef struct ord_recorded_function {
    ord_span name;
    outline *signature; /* Parameters, then results. */
    size_t num_parameters, num_results;
    ORD_VEC(trial) trials; /* Those that finished. */
} recorded;

/* ---- Recording ---- */

typedef struct recorder {
    ord_arena *arena;
    ord_runner runner;
    ord_machine_options options;
    ord_behaviour behaviour;
} recorder;

static ord_halt record_trial(recorder *r, recorded *f, const ord_op *function,
                             const ord_form *forms, size_t number)
{
    if (f->num_parameters > ORD_MOST_PARAMETERS)
        return ORD_UNSUPPORTED;
    ord_datum *arguments = ORD_NEW(r->arena, ord_datum, f->num_parameters);
    for (size_t i = 0; i < f->num_parameters; i++)
        if (!ord_trial_input(r->arena, f->name, number, i, &forms[i], &arguments[i]))
            return ORD_UNSUPPORTED;
    ord_execution run = ord_machine_run(r->runner.machine, function, arguments, &r->options);
    if (run.halt == ORD_RETURNED)
        ORD_PUSH(r->arena, f->trials,
                 (trial){arguments, ord_keep_outcome(&r->runner, f->num_parameters, run)});
    return run.halt;
}

static void record_function(recorder *r, const ord_op *function, size_t trials)
{
    const ord_term *type = ord_function_type(function);
    const ord_form *forms = ord_forms_of(r->arena, type);
    recorded f = {.name = ord_span_copy(r->arena, ord_name_of(function)),
                  .signature = ORD_NEW(r->arena, outline, type->num_children),
                  .num_parameters = ord_type_inputs(type).count,
                  .num_results = ord_type_results(type).count};
    for (size_t i = 0; i < type->num_children; i++)
        f.signature[i] = (outline){{.kind = forms[i].kind,
                                    .numeric = forms[i].numeric,
                                    .lanes = forms[i].lanes,
                                    .num_dynamic = forms[i].num_dynamic},
                                   type->children[i]->meaning};
    ord_run_counts *counts = &r->behaviour.counts;
    for (size_t i = 0; i < (f.num_parameters ? trials : 1); i++) {
        ord_halt halt = record_trial(r, &f, function, forms, i);
        ++*(halt == ORD_RETURNED  ? &counts->finished
            : halt == ORD_TRAPPED ? &counts->trapped
                                  : &counts->inconclusive);
    }
    ORD_PUSH(r->arena, r->behaviour.functions, f);
}

ord_behaviour ord_behaviour_record(ord_arena *arena, const ord_module *before,
                                   ord_behaviour_options options)
{
    recorder r = {.arena = arena,
                  .runner = ord_runner_open(arena, before, options.is_foreign),
                  .options = {ORD_FIRST_FUEL, ORD_FIRST_MEMORY, options.rounds_late,
                              options.is_foreign, options.after_op, .user = options.user},
                  .behaviour.is_foreign = options.is_foreign};
    ORD_EACH_OP (op, before->root->regions[0]->first)
        if (r.behaviour.functions.count < ORD_MOST_FUNCTIONS && ord_function_has_body(op) &&
            (!options.is_foreign || ord_is_public(op)))
            record_function(&r, op, options.trials ? options.trials : DEFAULT_TRIALS);
    ord_runner_close(&r.runner);
    return r.behaviour;
}

/* ---- Comparing ---- */

typedef struct comparer {
    ord_arena *arena;
    ord_runner runner;
    const recorded *function;
    const ord_form *forms;
    const trial *trial;
    ord_difference result;
} comparer;

static bool takes_same_bits(const comparer *c, const outline *old, const ord_form *new)
{
    if (c->runner.is_foreign || old->meaning == new->type->meaning)
        return old->meaning == new->type->meaning;
    if (ord_form_is_memory(new))
        return old->form.kind == new->kind && old->form.num_dynamic == new->num_dynamic;
    return old->form.kind == new->kind && old->form.lanes == new->lanes &&
           old->form.numeric.width == new->numeric.width;
}

static bool has_signature(comparer *c, const ord_op *function)
{
    const recorded *f = c->function;
    const ord_term *type = ord_function_type(function);
    bool fits = ord_type_inputs(type).count == f->num_parameters &&
                ord_type_results(type).count == f->num_results;
    c->forms = ord_forms_of(c->arena, type);
    for (size_t i = 0; fits && i < type->num_children; i++)
        fits = takes_same_bits(c, &f->signature[i], &c->forms[i]);
    return fits;
}

static void differ(comparer *c, ord_mismatch mismatch)
{
    ord_buffer out = {.arena = c->arena};
    ord_buffer_format(&out, "@%s%s", ord_excerpt(c->arena, c->function->name),
                      c->function->num_parameters ? " on" : "");
    ord_write_arguments(&out, c->forms, c->trial->arguments, c->function->num_parameters,
                        ORD_MOST_SHOWN);
    ord_buffer_format(&out, ": %s", mismatch.sentence);
    c->result.kind = mismatch.kind;
    c->result.function = c->function->name.text;
    c->result.sentence = ord_buffer_text(&out);
}

/* Returns whether the run decides anything. */
static bool compare_trial(comparer *c, const ord_op *function)
{
    const trial *t = c->trial;
    ord_machine_options options = ord_later_options(&t->outcome);
    ord_execution run = ord_machine_run(c->runner.machine, function, t->arguments, &options);
    ord_mismatch mismatch = ord_compare_outcome(&c->runner, c->forms, &t->outcome, run);
    if (mismatch.kind)
        differ(c, mismatch);
    return mismatch.kind || run.halt == ORD_RETURNED;
}

ord_difference ord_behaviour_compare(ord_arena *arena, const ord_behaviour *before,
                                     const ord_module *after)
{
    comparer c = {.arena = arena};
    if (!before->counts.finished)
        return c.result;
    c.runner = ord_runner_open(arena, after, before->is_foreign);
    for (size_t i = 0; i < before->functions.count && !c.result.kind; i++) {
        c.function = &before->functions.items[i];
        const ord_op *function = ord_find_top_symbol(after, "func.func", c.function->name);
        bool can_run = function && has_signature(&c, function);
        for (size_t k = 0; k < c.function->trials.count && !c.result.kind; k++) {
            c.trial = &c.function->trials.items[k];
            ++*(can_run && compare_trial(&c, function) ? &c.result.compared
                                                       : &c.result.inconclusive);
        }
    }
    ord_runner_close(&c.runner);
    return c.result;
}

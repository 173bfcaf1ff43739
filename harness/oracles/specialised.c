/* Taking a module through each stage of the specialiser, so that the first guilty one is named. */
#include "oracles/specialised.h"
#include "spec/spec.h"
#include "system/fatal.h"

#include <inttypes.h>

typedef struct inquiry {
    ord_pass_judge *j;
    const ord_pass *pass;
    const ord_module *module;
    bool is_stripped;    /* It is not the input, but what is left of that without conditions. */
    ord_runner original; /* It is opened once the pass has taken the module. */
    ord_references references;
    bool is_refused;
} inquiry;

bool ord_is_for_specialiser(const ord_module *module)
{
    ord_census census = ord_census_of(module);
    return census.has_spec_ops || census.has_yields;
}

static const char *commands_for(const inquiry *q, ord_pass_options options, ord_flaw flaw)
{
    ord_buffer out = {.arena = q->j->scratch};
    ord_buffer_format(&out, "`ordeal transform FILE --pass %s", q->pass->name);
    if (options.last_stage != ORD_STAGE_DIE)
        ord_buffer_format(&out, " --stop-after %s", ord_stage_name(options.last_stage));
    if (options.unroll != ORD_USUAL_UNROLL)
        ord_buffer_format(&out, " --unroll %zu", options.unroll);
    ord_buffer_put(&out, options.omits_checks ? " --omit-checks" : "");
    if (flaw.scenario) {
        ord_buffer_put(&out, " | ordeal run - --globals --stats");
        if (flaw.failing_check)
            ord_buffer_format(&out, " --fail-check %" PRIu64, flaw.failing_check);
        ord_write_scenario(&out, q->module, flaw.scenario);
    }
    ord_buffer_put(&out, q->is_stripped ? "`, without the file's conditions and yields" : "`");
    return ord_buffer_text(&out);
}

static bool find(const inquiry *q, ord_pass_options options, ord_flaw flaw)
{
    ord_pass_judge *j = q->j;
    const char *stage =
        options.omits_checks ? "without checks" : ord_stage_name(options.last_stage);
    j->given = ord_module_text(j->scratch, q->module);
    return ord_find(j->verdict, ORD_MISCOMPILE,
                    ord_format(j->scratch, "%s: %s: %s", q->pass->name, stage, flaw.what),
                    "%s, %s%s: %s. See %s", q->pass->name, options.omits_checks ? "" : "after ",
                    stage, flaw.sentence, commands_for(q, options, flaw));
}

static ord_flaw flaw_of_runs(inquiry *q, ord_pass_options options, const ord_module *output)
{
    ord_pass_judge *j = q->j;
    ord_tell_phase(j, ORD_RUNNING, NULL);
    if (!q->original.machine) {
        q->original = ord_runner_open(j->scratch, q->module, false);
        q->references = ord_take_references(&q->original);
        j->run->tally->inconclusive += q->references.inconclusive;
    }
    ord_runner runner = ord_runner_open(j->scratch, output, false);
    ord_flaw flaw = ord_flaw_of_runs(&runner, options, &q->references, j->run->tally);
    ord_runner_close(&runner);
    ord_tell_phase(j, ORD_JUDGING, NULL);
    return flaw;
}

static ord_flaw flaw_of_report(ord_arena *arena, const ord_report *report)
{
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    return (ord_flaw){ord_format(arena, "%s", fault->code),
                      .sentence = ord_format(arena, "the module is invalid: %s", fault->message)};
}

static bool judge_output(inquiry *q, ord_pass_options options)
{
    ord_pass_judge *j = q->j;
    ord_report *report = ord_fatal_report();
    ord_module *output = ord_duplicate_module(q->module->context, q->module);
    ord_pass_outcome outcome = ord_apply_watched(j, q->pass, options, output, report);
    ord_flaw flaw = {0};
    q->is_refused = outcome == ORD_PASS_REFUSED;
    if (outcome == ORD_PASS_BROKE_IT)
        flaw = flaw_of_report(j->scratch, report);
    if (outcome == ORD_PASS_APPLIED) {
        j->run->tally->passes++;
        flaw = ord_flaw_of_shape(j->scratch, q->module, output, options);
        if (!flaw.what && !q->is_stripped)
            flaw = flaw_of_runs(q, options, output);
    }
    ord_module_destroy(output);
    ord_report_destroy(report);
    return !flaw.what || find(q, options, flaw);
}

bool ord_judge_specialised(ord_pass_judge *j, const ord_pass *pass, const ord_module *module,
                           size_t unroll)
{
    const ord_pass_options outputs[] = {{ORD_STAGE_CLONE, false, unroll},
                                        {ORD_STAGE_FOLD, false, unroll},
                                        {ORD_STAGE_DSE, false, unroll},
                                        {ORD_STAGE_DIE, false, unroll},
                                        {ORD_STAGE_DIE, true, unroll}};
    inquiry q = {j, pass, .module = module};
    bool is_sound = true;
    for (size_t i = 0; i < ORD_COUNT(outputs) && is_sound && !q.is_refused; i++)
        is_sound = judge_output(&q, outputs[i]);
    ord_runner_close(&q.original);
    return is_sound;
}

/* An atomic op cannot be taken out, and the module then still has a yield point. */
static void strip(void *data)
{
    ord_module *module = data;
    for (ord_op *op = module->root, *next; op; op = next) {
        next = ord_op_following(op, module->root);
        if (ord_is_condition(op) || ord_op_is(op, ORD_SPEC_YIELD))
            ord_op_detach(op);
        else if (ord_op_is(op, "func.func") && ord_op_peek_attr(op, ORD_SPEC_YIELDS))
            ord_op_set_attr(op, ORD_SPEC_YIELDS, NULL);
    }
}

bool ord_judge_without_conditions(ord_pass_judge *j, const ord_pass *pass, const ord_module *module)
{
    ord_module *stripped = ord_duplicate_module(module->context, module);
    if (ord_try((ord_arena *[]){&stripped->arena, NULL, NULL}, strip, stripped) != ORD_OK)
        ord_die("out of memory");
    ord_report *report = ord_fatal_report();
    inquiry q = {j, pass, stripped, .is_stripped = true};
    bool is_sound = ord_module_verify(stripped, 0, report) != ORD_OK ||
                    judge_output(&q, ORD_USUAL_PASS_OPTIONS);
    ord_report_destroy(report);
    ord_module_destroy(stripped);
    return is_sound;
}

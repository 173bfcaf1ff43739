/* Transform ops with random effects, and generated scripts on generated payloads. */
#include "core/mutate.h"
#include "models/model.h"
#include "report/codes.h"
#include "system/fatal.h"

static ord_module *parse(const ord_context *context, const char *text, ord_report *report)
{
    ord_module *module;
    ord_module_parse(context, (ord_source){text, strlen(text), 1}, report, &module);
    ORD_MODEL_EXPECT(module, report, "this does not parse:\n%s", text);
    return module;
}

/* ---- Effects ---- */

enum { OPERAND, RESULT, PAYLOAD, NUM_PLACES };

/* For each place, one effect; a kind of 0 is none. */
static void get_effects(const ord_op *op, ord_effects *effects, void *user)
{
    const ord_value *values[NUM_PLACES] = {op->operands[0], op->results[0]};
    for (size_t i = 0; i < NUM_PLACES; i++) {
        ord_effect effect = ((const ord_effect *)user)[i];
        effect.value = values[i];
        if (effect.kind)
            ord_effects_add(effects, effect);
    }
}

static ord_applied apply(const ord_op *op, ord_builder *rewriter, ord_transform *transform,
                         void *user)
{
    (void)op, (void)rewriter, (void)transform, (void)user;
    return ORD_APPLIED;
}

/* docs/reference/transform.md, rule by rule. */
static size_t count_faults(const ord_effect e[NUM_PLACES])
{
    bool consumes = e[OPERAND].kind == ORD_EFFECT_FREE && e[OPERAND].resource;
    bool writes = e[PAYLOAD].kind == ORD_EFFECT_WRITE && e[PAYLOAD].resource;
    bool misuses =
        !e[OPERAND].kind || e[OPERAND].kind == ORD_EFFECT_ALLOCATE || (consumes && !writes);
    bool produces = e[RESULT].kind == ORD_EFFECT_ALLOCATE && e[RESULT].resource;
    return (size_t)misuses + !produces;
}

static void judge_effects(ord_tape *tape, ord_model_tally *tally)
{
    static const ord_field fields[] = {ORD_OPERAND("in", NULL), ORD_RESULT("out", NULL), {0}};
    static const ord_op_def def = {.name = "t.step", .fields = fields};
    ord_effect effects[NUM_PLACES] = {0};
    for (size_t i = 0; i < NUM_PLACES; i++) {
        effects[i].kind = (ord_effect_kind)ord_tape_below(tape, ORD_EFFECT_WRITE + 1);
        if (ord_tape_below(tape, 4))
            effects[i].resource = i == PAYLOAD ? ORD_RESOURCE_PAYLOAD : ORD_RESOURCE_HANDLES;
    }
    bool has_effects = ord_tape_below(tape, 8);
    ord_effects_model of_effects = {.get_effects = get_effects, .user = effects};
    ord_transform_model model = {.apply = apply,
                                 .allows_repeated_handles = ord_repeats_are_refused};
    ord_context *context = ord_context_create();
    ord_report *report = ord_fatal_report();
    ORD_MODEL_EXPECT(
        context && ord_context_register(context, &def, report) == ORD_OK &&
            ord_context_attach_transform(context, def.name, &model, report) == ORD_OK &&
            (!has_effects ||
             ord_context_attach_effects(context, def.name, &of_effects, report) == ORD_OK),
        report, "a transform op was refused");
    ord_module *module = parse(context,
                               "%0 = \"u.root\"() : () -> !transform.any_op\n"
                               "%1 = \"t.step\"(%0) : (!transform.any_op) -> !transform.any_op\n",
                               report);
    tally->verdicts++;
    tally->refused_modules += ord_module_verify(module, 0, report) != ORD_OK;
    ORD_MODEL_EXPECT(has_effects ? ord_report_num_diagnostics(report) == count_faults(effects)
                                 : ord_report_says(report, ORD_E_MISSING_INTERFACE, "effects"),
                     report, "the verdict on effects of kinds %d, %d and %d is wrong",
                     effects[OPERAND].kind, effects[RESULT].kind, effects[PAYLOAD].kind);
    ord_module_destroy(module);
    ord_report_destroy(report);
    ord_context_destroy(context);
}

/* ---- Scripts ---- */

static const char *generate(ord_arena *arena, ord_tape *tape, const char *dialect)
{
    ord_request request = {ord_model_context(), .random = ord_tape_random(tape),
                           .subject = {&dialect, 1}};
    ord_buffer text = {.arena = arena};
    ORD_MODEL_EXPECT(ord_generate(&request, &text) == ORD_MUTANT_MADE, NULL, "there is no module");
    return ord_buffer_text(&text);
}

/* A script may fail, and must then say why. Either way the payload stays valid. */
static void judge_script(ord_tape *tape, ord_model_tally *tally)
{
    ord_arena arena = ord_fatal_arena();
    ord_report *report = ord_fatal_report();
    const char *steps = generate(&arena, tape, "transform"), *text = generate(&arena, tape, "scf");
    ord_module *script = parse(ord_model_context(), steps, report);
    ord_module *payload = parse(ord_model_context(), text, report);
    ORD_EACH_OP (op, script->root->regions[0]->first) {
        const ord_term *name = ord_op_peek_attr(op, "sym_name");
        ord_report_clear(report);
        ord_status status = ord_script_apply(
            (ord_script){script, .entry = name ? name->text : NULL}, payload, report);
        tally->rewrites += status == ORD_OK;
        ORD_MODEL_EXPECT(status == ORD_OK || ord_report_num_diagnostics(report), NULL,
                         "this fails in silence:\n%s\non:\n%s", steps, text);
        /* A script is free to annotate a module with a name that lacks a prefix. */
        payload->root->attributes = NULL;
        ORD_MODEL_EXPECT(ord_module_verify(payload, 0, report) == ORD_OK, report,
                         "this:\n%s\nhas broken:\n%s", steps, text);
    }
    ord_module_destroy(script);
    ord_module_destroy(payload);
    ord_report_destroy(report);
    ord_arena_release(&arena);
}

void ord_model_transforms(const uint8_t *data, size_t size, ord_model_tally *tally)
{
    ord_tape tape = {data, size};
    judge_effects(&tape, tally);
    judge_script(&tape, tally);
}

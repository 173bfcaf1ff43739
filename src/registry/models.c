/* Attaching interfaces to ops, and ending them. */
#include "registry/definition.h"
#include "transform/script.h"

static void call(void (*hook)(void *user), void *user)
{
    if (hook)
        hook(user);
}

static void check_method(ord_definer *d, const char *interface, const char *method, bool is_set)
{
    if (!is_set)
        ord_refuse(d, ORD_E_BAD_DEFINITION, ord_definer_say(d, "%s interface", interface),
                   "every method", ord_definer_say(d, "no '%s'", method),
                   ord_definer_say(d, "set .%s", method));
}

static void check_models(ord_definer *d, const ord_effects_model *effects,
                         const ord_transform_model *transform)
{
    check_method(d, "effects", "get_effects", !effects || effects->get_effects);
    check_method(d, "transform", "apply", !transform || transform->apply);
    check_method(d, "transform", "allows_repeated_handles",
                 !transform || transform->allows_repeated_handles);
}

/* The rules of transform ops are a trait, so that they take their place in the order. */
static void add_transform_trait(ord_definer *d, ord_op_def *def)
{
    size_t count = 0;
    for (; def->traits && def->traits[count]; count++)
        if (def->traits[count] == &ord_trait_transform)
            return;
    const ord_trait **traits = ORD_NEW(d->arena, const ord_trait *, count + 2);
    for (size_t i = 0; i < count; i++)
        traits[i] = def->traits[i];
    traits[count] = &ord_trait_transform;
    def->traits = traits;
}

static void set_evaluator(ord_definer *d, ord_op_info *info, const ord_evaluator *evaluator)
{
    check_method(d, "evaluator", "evaluate", evaluator->evaluate);
    if (!d->context->shuns_users)
        info->evaluator = *evaluator;
}

void ord_define_models(ord_definer *d, ord_op_def *copy)
{
    if (copy->evaluator)
        set_evaluator(d, d->info, copy->evaluator);
    check_models(d, copy->effects, copy->transform);
    if (copy->effects)
        d->info->effects = *copy->effects;
    if (copy->transform) {
        d->info->transform = *copy->transform;
        add_transform_trait(d, copy);
    }
}

void ord_models_begin(ord_op_info *info)
{
    call(info->effects.construct, info->effects.user);
    call(info->transform.construct, info->transform.user);
}

void ord_models_end(ord_op_info *info)
{
    ord_op_info old = *info;
    info->effects = (ord_effects_model){0};
    info->transform = (ord_transform_model){0};
    info->evaluator = (ord_evaluator){0};
    call(old.transform.destruct, old.transform.user);
    call(old.effects.destruct, old.effects.user);
}

typedef struct attachment {
    ord_definer d;
    const ord_effects_model *effects;
    const ord_transform_model *transform;
    const ord_evaluator *evaluator;
} attachment;

/* The op's new plan is made aside, and takes the old one's place when nothing can fail. */
static void attach(void *data)
{
    attachment *a = data;
    ord_definer *d = &a->d;
    ord_op_info *info = ord_map_get(&d->context->by_name, ord_span_of(d->name));
    if (!info)
        ord_refuse(d, ORD_E_BAD_CALL, "interface", "an op that is defined", "one that is not",
                   "load its dialect before you attach");
    if (a->evaluator) {
        set_evaluator(d, info, a->evaluator);
        return;
    }
    if (!a->effects && !a->transform)
        ord_refuse(d, ORD_E_BAD_CALL, "interface", "a model", "NULL", "pass one");
    check_models(d, a->effects, a->transform);
    ord_op_info old = *info, new = *info;
    if (a->effects) {
        info->effects = *a->effects;
        call(info->effects.construct, info->effects.user);
        call(old.effects.destruct, old.effects.user);
        return;
    }
    if (!info->transform.apply) {
        ord_op_def *def = ord_arena_copy(d->arena, info->def, 1, sizeof *def);
        add_transform_trait(d, def);
        new.def = def;
        memset(&new.checks, 0, sizeof new.checks);
        memset(new.in_step, 0, sizeof new.in_step);
        d->info = &new;
        ord_define_plan(d);
        d->info = NULL;
    }
    new.transform = *a->transform;
    *info = new;
    call(info->transform.construct, info->transform.user);
    call(old.transform.destruct, old.transform.user);
}

static ord_status run(ord_context *context, const char *op, attachment *a, ord_report *report)
{
    a->d = (ord_definer){context, report, &context->arena, .name = op ? op : ""};
    return ord_definer_run(&a->d, attach, a);
}

ord_status ord_context_attach_effects(ord_context *context, const char *op,
                                      const ord_effects_model *model, ord_report *report)
{
    return run(context, op, &(attachment){.effects = model}, report);
}

ord_status ord_context_attach_transform(ord_context *context, const char *op,
                                        const ord_transform_model *model, ord_report *report)
{
    return run(context, op, &(attachment){.transform = model}, report);
}

ord_status ord_context_attach_evaluator(ord_context *context, const char *op,
                                        const ord_evaluator *evaluator, ord_report *report)
{
    return run(context, op, &(attachment){.evaluator = evaluator}, report);
}

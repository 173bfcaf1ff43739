/* Declaring memory effects, and asking for them. */
#include "transform/script.h"

void ord_effects_add(ord_effects *effects, ord_effect effect)
{
    if (effects->visit)
        effects->visit(effects->user, &effect);
}

static void add_on_each(ord_effects *effects, ord_effect_kind kind, ord_values handles)
{
    for (size_t i = 0; handles.items && i < handles.count; i++)
        ord_effects_add(effects, (ord_effect){kind, ORD_RESOURCE_HANDLES, handles.items[i], NULL});
}

void ord_effects_only_reads_handles(ord_effects *effects, ord_values handles)
{
    add_on_each(effects, ORD_EFFECT_READ, handles);
}

void ord_effects_consumes_handles(ord_effects *effects, ord_values handles)
{
    add_on_each(effects, ORD_EFFECT_READ, handles);
    add_on_each(effects, ORD_EFFECT_FREE, handles);
}

void ord_effects_produces_handles(ord_effects *effects, ord_values handles)
{
    add_on_each(effects, ORD_EFFECT_ALLOCATE, handles);
    add_on_each(effects, ORD_EFFECT_WRITE, handles);
}

void ord_effects_only_reads_payload(ord_effects *effects)
{
    ord_effects_add(effects,
                    (ord_effect){.kind = ORD_EFFECT_READ, .resource = ORD_RESOURCE_PAYLOAD});
}

void ord_effects_modifies_payload(ord_effects *effects)
{
    ord_effects_only_reads_payload(effects);
    ord_effects_add(effects,
                    (ord_effect){.kind = ORD_EFFECT_WRITE, .resource = ORD_RESOURCE_PAYLOAD});
}

static bool visit_effects(const ord_op *op, ord_effects effects)
{
    const ord_effects_model *model = op && op->info ? &op->info->effects : NULL;
    if (!model || !model->get_effects || op->module->context->shuns_users)
        return false;
    model->get_effects(op, &effects, model->user);
    return true;
}

bool ord_op_effects(const ord_op *op, ord_effect_fn *visit, void *user)
{
    return visit_effects(op, (ord_effects){visit, user, NULL});
}

ord_effect_digest ord_digest_start(ord_arena *arena, const ord_module *module)
{
    return (ord_effect_digest){.symbols = {.arena = arena, .copy_keys = true},
                               .of_value = ORD_NEW(arena, uint8_t, module->num_values)};
}

static void digest_one(void *user, const ord_effect *effect)
{
    ord_effect_digest *digest = user;
    const char *resource = effect->resource ? effect->resource : "";
    digest->writes_payload |=
        effect->kind == ORD_EFFECT_WRITE && strcmp(resource, ORD_RESOURCE_PAYLOAD) == 0;
    const ord_value *value = effect->value;
    if (!value || ord_value_block(value)->region->module != digest->op->module)
        return;
    bool is_of_handle = strcmp(resource, ORD_RESOURCE_HANDLES) == 0;
    uint8_t *bits = &digest->of_value[value->id];
    *bits |= ORD_HANDLE_HAS_EFFECT;
    if (effect->kind == ORD_EFFECT_ALLOCATE)
        *bits |= ORD_HANDLE_IS_ALLOCATED;
    if (is_of_handle && effect->kind == ORD_EFFECT_ALLOCATE)
        *bits |= ORD_HANDLE_IS_PRODUCED;
    if (is_of_handle && effect->kind == ORD_EFFECT_FREE)
        *bits |= ORD_HANDLE_IS_CONSUMED;
}

bool ord_digest_effects(ord_effect_digest *digest, const ord_op *op)
{
    digest->op = op;
    digest->writes_payload = false;
    for (size_t i = 0; i < op->num_operands; i++)
        digest->of_value[op->operands[i]->id] = 0;
    for (size_t i = 0; i < op->num_results; i++)
        digest->of_value[op->results[i]->id] = 0;
    return visit_effects(op, (ord_effects){digest_one, digest, &digest->symbols});
}

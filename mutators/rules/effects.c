/* Using a user's transform op whose declared effects are at fault. No stock op can be. */
#include "rules/rules.h"

#include <ordeal/transform.h>

typedef struct tally {
    const ord_value *value;
    bool is_touched, is_allocated, is_produced, is_freed, writes_payload;
} tally;

static bool is_on(const ord_effect *effect, const char *resource)
{
    return effect->resource && strcmp(effect->resource, resource) == 0;
}

static void count_effect(void *user, const ord_effect *effect)
{
    tally *t = user;
    t->writes_payload |= effect->kind == ORD_EFFECT_WRITE && is_on(effect, ORD_RESOURCE_PAYLOAD);
    if (effect->value != t->value)
        return;
    t->is_touched = true;
    t->is_allocated |= effect->kind == ORD_EFFECT_ALLOCATE;
    t->is_produced |= effect->kind == ORD_EFFECT_ALLOCATE && is_on(effect, ORD_RESOURCE_HANDLES);
    t->is_freed |= effect->kind == ORD_EFFECT_FREE && is_on(effect, ORD_RESOURCE_HANDLES);
}

static bool misdeclares(const ord_op *op, const char *part)
{
    if (strcmp(part, "all") == 0)
        return !op->info->effects.get_effects;
    bool of_results = strcmp(part, "results") == 0;
    for (size_t i = 0; i < (of_results ? op->num_results : op->num_operands); i++) {
        tally t = {.value = (of_results ? op->results : op->operands)[i]};
        if (ord_op_effects(op, count_effect, &t) &&
            (of_results ? !t.is_produced
                        : !t.is_touched || t.is_allocated || (t.is_freed && !t.writes_payload)))
            return true;
    }
    return false;
}

/* Does it only take and give such handles, under no check but its structure and its effects? */
static bool is_plain_transform(const ord_op_info *info, const ord_term *handle)
{
    bool is_plain =
        info->origin == ORD_FROM_USER && info->transform.apply && info->checks.count == 2;
    for (const ord_field *field = info->def->fields; is_plain && field && field->name; field++)
        is_plain = field->kind <= ORD_FIELD_RESULT && field->arity == ORD_SINGLE &&
                   ord_constraint_test(field->constraint, handle) == ORD_YES;
    return is_plain;
}

static ord_op *add_instance(ord_mutation *m, const ord_op_info *info, const ord_term *handle,
                            ord_op *before)
{
    ord_op *op = ord_add_op(&m->e, before->block, before, info->def->name);
    for (size_t i = 0; i < info->by_kind[ORD_FIELD_OPERAND].fields.count; i++)
        ord_add_operand(op, ord_conjure(&m->e, op->block, op, handle));
    for (size_t i = 0; i < info->by_kind[ORD_FIELD_RESULT].fields.count; i++)
        ord_add_result(op, handle);
    return op;
}

ord_op *ord_use_careless_op(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_context *context = m->request->context;
    const ord_term *handle = ord_known_term(&m->e, "!transform.any_op");
    ord_op *last = op->regions[0]->first ? op->regions[0]->first->last : NULL;
    size_t first = ord_below(m, context->ops.count);
    for (size_t i = 0; last && i < context->ops.count; i++) {
        const ord_op_info *info = context->ops.items[(first + i) % context->ops.count];
        if (!is_plain_transform(info, handle))
            continue;
        const ord_op *before = last->previous;
        ord_op *added = add_instance(m, info, handle, last);
        if (misdeclares(added, subject))
            return added;
        while (last->previous != before)
            ord_op_detach(last->previous);
    }
    return NULL;
}

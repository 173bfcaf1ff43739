/* Specimens after those of similar ops, which mostly want the same types and surroundings. */
#include "reach/breeder.h"

/* The same name, or else the same place among those of its kind; SIZE_MAX if there is none. */
static size_t counterpart(const ord_schema_op *op, size_t index, const ord_schema_op *model)
{
    const ord_schema_field *field = &op->fields.items[index];
    size_t place = 0, found = SIZE_MAX;
    for (size_t i = 0; i < index; i++)
        place += op->fields.items[i].kind == field->kind;
    for (size_t i = 0; i < model->fields.count; i++) {
        const ord_schema_field *other = &model->fields.items[i];
        if (other->kind == field->kind && strcmp(other->name, field->name) == 0)
            return i;
        if (other->kind == field->kind && ord_holds_values(field) && !place--)
            found = i;
    }
    return found;
}

static size_t likeness(const ord_schema_op *op, const ord_schema_op *model)
{
    size_t alike = 0;
    for (size_t i = 0; i < op->fields.count; i++) {
        size_t at = counterpart(op, i, model);
        alike += at != SIZE_MAX && model->fields.items[at].rule == op->fields.items[i].rule;
    }
    return 100 * alike / (1 + ORD_MAX(op->fields.count, model->fields.count));
}

static void take_fillings(ord_breeder *b, ord_organ *organ, const ord_organ *model)
{
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const ord_schema_field *field = ord_field_of(organ, i);
        size_t at = counterpart(organ->goal->op, i, model->goal->op);
        ord_term_list terms = at == SIZE_MAX ? (ord_term_list){0} : model->fillings[at].terms;
        bool fits =
            field->arity == ORD_VARIADIC || terms.count == 1 || (field->arity && !terms.count);
        for (size_t k = 0; fits && k < terms.count; k++)
            fits = ord_may_fit(b, field->rule, terms.items[k]);
        if (fits)
            organ->fillings[i] = at == SIZE_MAX ? (ord_filling){0} : model->fillings[at];
    }
}

ord_specimen ord_imitate(ord_breeder *b, ord_arena *arena, ord_goal *goal)
{
    const ord_goal *model = NULL;
    for (size_t i = 1 + ord_roll(b, 8); i > 0; i--) {
        const ord_goal *other = ORD_ANY(b, goal->kin->accepted);
        if (other && other != goal && other->is_terminator == goal->is_terminator &&
            (!model || likeness(goal->op, other->op) > likeness(goal->op, model->op)))
            model = other;
    }
    if (!model)
        return (ord_specimen){0};
    ord_specimen specimen = ord_copy_specimen(arena, &ord_good_lead(b, model)->specimen);
    ord_placed old = ord_subject_in(ord_dissect(arena, &specimen));
    ord_organ *organ = *old.link = ord_grow_organ(b, arena, goal);
    take_fillings(b, organ, old.organ);
    for (size_t i = 0; i < ORD_MIN(organ->cavities.count, old.organ->cavities.count); i++)
        organ->cavities.items[i] = old.organ->cavities.items[i];
    organ->symbol = old.organ->symbol;
    organ->refers_to_function = old.organ->refers_to_function;
    organ->is_subject = true;
    /* Two fields may have had one counterpart, and must not share it. */
    specimen = ord_copy_specimen(arena, &specimen);
    specimen.goal = goal;
    return specimen;
}

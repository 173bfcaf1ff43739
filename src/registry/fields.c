/* Checking a definition's fields, and sorting them by kind. */
#include "registry/definition.h"

static bool is_value(const ord_field *field)
{
    return field->kind == ORD_FIELD_OPERAND || field->kind == ORD_FIELD_RESULT;
}

static const ord_field *find(const ord_op_info *info, ord_field_kind kind, const char *name)
{
    const ord_field_list *list = &info->by_kind[kind];
    for (size_t i = 0; i < list->fields.count; i++)
        if (strcmp(list->fields.items[i]->name, name) == 0)
            return list->fields.items[i];
    return NULL;
}

const ord_field *ord_info_value_field(const ord_op_info *info, const char *name)
{
    const ord_field *operand = find(info, ORD_FIELD_OPERAND, name);
    return operand ? operand : find(info, ORD_FIELD_RESULT, name);
}

const ord_field *ord_info_attribute_field(const ord_op_info *info, const char *name)
{
    return find(info, ORD_FIELD_ATTRIBUTE, name);
}

_Noreturn static void refuse(ord_definer *d, const ord_field *field, const char *wanted,
                             const char *actual, const char *fix)
{
    ord_refuse(d, ORD_E_BAD_DEFINITION, ord_definer_say(d, "field '%s'", field->name), wanted,
               actual, fix);
}

static void check_field(ord_definer *d, const ord_field *field)
{
    if (field->kind < ORD_FIELD_OPERAND || field->kind > ORD_FIELD_SUCCESSOR)
        refuse(d, field, "a kind", "none", "declare it with ORD_OPERAND, ORD_RESULT or their kin");
    if (is_value(field) ? ord_info_value_field(d->info, field->name)
                        : find(d->info, field->kind, field->name))
        refuse(d, field, "a name of its own", "that of an earlier field", "rename one of them");
    if (field->variable > (is_value(field) ? ORD_MAX_VARIABLE : 0))
        refuse(d, field, "a variable from 1 to 15, on an operand or a result", "another",
               "change .variable");
    if (field->constraint && !field->constraint->summary)
        refuse(d, field, "a constraint with a summary", "one without", "set .summary");
    if (field->kind == ORD_FIELD_ATTRIBUTE && field->arity == ORD_VARIADIC)
        refuse(d, field, "a single or optional attribute", "a variadic one", "use an array");

    const ord_field_list *list = &d->info->by_kind[field->kind];
    if (field->kind > ORD_FIELD_ATTRIBUTE && field->arity != ORD_SINGLE &&
        list->fields.count > list->num_single)
        refuse(d, field, "at most one region or successor field of varying size", "a second",
               "make one of them single");
}

static void check_split(ord_definer *d, const ord_field *field)
{
    const ord_field *sizes = ord_info_attribute_field(d->info, field->split_by);
    if (!is_value(field) || !sizes || sizes->arity != ORD_SINGLE)
        refuse(d, field, "values that are split by a required attribute",
               ord_definer_say(d, "'%s'", field->split_by), "declare that attribute");
}

void ord_define_fields(ord_definer *d)
{
    for (const ord_field *field = d->def->fields; field && field->name; field++) {
        check_field(d, field);
        ord_field_list *list = &d->info->by_kind[field->kind];
        ORD_PUSH(&d->context->arena, list->fields, field);
        /* Attributes have no positions to share out, so all count as single. */
        list->num_single += field->arity == ORD_SINGLE || field->kind == ORD_FIELD_ATTRIBUTE;
    }
    for (const ord_field *field = d->def->fields; field && field->name; field++)
        if (field->split_by)
            check_split(d, field);
}

/* Checking a definition's fields, and sorting them by kind. */
#include "registry/definition.h"
#include "text/read_term.h"

typedef struct checker {
    ord_definer *d;
    const ord_field *fields;
    bool of_op;
} checker;

static bool is_value(const ord_field *field)
{
    return field->kind == ORD_FIELD_OPERAND || field->kind == ORD_FIELD_RESULT;
}

static const char *subject_of(ord_definer *d, const ord_field *field)
{
    return ord_definer_say(d, "field '%s'", ord_excerpt(&d->scratch, ord_span_of(field->name)));
}

_Noreturn static void refuse(ord_definer *d, const ord_field *field, const char *wanted,
                             const char *actual, const char *fix)
{
    ord_refuse(d, ORD_E_BAD_DEFINITION, subject_of(d, field), wanted, actual, fix);
}

static void check_kind(const checker *c, const ord_field *field)
{
    ord_definer *d = c->d;
    if (!c->of_op && field->kind != ORD_FIELD_PARAMETER)
        refuse(d, field, "a parameter", "a field of an op", "declare it with ORD_PARAMETER");
    if (c->of_op && (field->kind < ORD_FIELD_OPERAND || field->kind > ORD_FIELD_SUCCESSOR))
        refuse(d, field, "a kind", "none", "declare it with ORD_OPERAND, ORD_RESULT or their kin");
    if ((unsigned)field->arity > ORD_VARIADIC)
        refuse(d, field, "ORD_SINGLE, ORD_OPTIONAL or ORD_VARIADIC", "another", "change .arity");
    if (field->kind == ORD_FIELD_ATTRIBUTE && field->arity == ORD_VARIADIC)
        refuse(d, field, "a single or optional attribute", "a variadic one", "use an array");
    bool has_terms = field->kind != ORD_FIELD_REGION && field->kind != ORD_FIELD_SUCCESSOR;
    if (field->variable > (has_terms ? ORD_MAX_VARIABLE : 0))
        refuse(d, field, "a variable from 1 to 255, on a field that has a type or a value",
               "another", "change .variable");
    if (field->kind != ORD_FIELD_REGION && (field->arguments || field->num_blocks))
        refuse(d, field, "a region, as it has .arguments or .num_blocks", "another kind",
               "take those out");
    if (field->num_blocks && field->blocks != ORD_ANY_BLOCKS)
        refuse(d, field, "one of .blocks and .num_blocks", "both",
               "leave .blocks at ORD_ANY_BLOCKS");
    if (field->num_blocks > 1 && d->info->flags & ORD_HAS_GRAPH_REGIONS)
        refuse(d, field, "one block, as it is a graph region", "more", "change .num_blocks");
}

static void check_against(ord_definer *d, const ord_field *field, const ord_field *earlier)
{
    bool is_alike = field->kind == earlier->kind;
    if ((is_alike || (is_value(field) && is_value(earlier))) &&
        strcmp(field->name, earlier->name) == 0)
        refuse(d, field, "a name of its own", "that of an earlier field", "rename one of them");
    if (is_alike && field->kind > ORD_FIELD_ATTRIBUTE && field->arity != ORD_SINGLE &&
        earlier->arity != ORD_SINGLE)
        refuse(d, field, "at most one region, successor or parameter field of varying size",
               "a second", "make one of them single");
    if (earlier->marker && !field->marker && field->kind != ORD_FIELD_REGION)
        refuse(d, earlier, "it after every unmarked parameter, as it has a marker",
               ord_definer_say(d, "'%s' after it", field->name),
               ord_definer_say(d, "move '%s' after '%s'", earlier->name, field->name));
}

static void check_marker(ord_definer *d, const ord_field *field)
{
    if ((unsigned)field->marker > ORD_INFER_TYPE)
        refuse(d, field, "ORD_NONE_BY_DEFAULT or ORD_INFER_TYPE", "another marker",
               "change .marker");
    if (field->marker && (field->kind == ORD_FIELD_REGION || field->kind == ORD_FIELD_PARAMETER))
        refuse(d, field, "a marker only on what the builder takes", "one here", "take it out");
    if (field->marker == ORD_NONE_BY_DEFAULT && field->arity != ORD_OPTIONAL)
        refuse(d, field, "an optional field, as it is none by default",
               field->arity == ORD_SINGLE ? "a single one" : "a variadic one",
               "set .arity to ORD_OPTIONAL, or take the marker out");
    if (field->marker == ORD_INFER_TYPE &&
        (field->kind != ORD_FIELD_RESULT || field->arity != ORD_SINGLE))
        refuse(d, field, "a single result, as its type is inferred", "another field",
               "take the marker out");
}

static void check_split(ord_definer *d, const ord_field *field)
{
    const ord_field *sizes =
        is_value(field) ? ord_info_attribute_field(d->info, field->split_by) : NULL;
    if (!sizes || sizes->arity != ORD_SINGLE)
        refuse(d, field, "values that are split by a required attribute",
               ord_definer_say(d, "'%s'", field->split_by), "declare that attribute");
}

static void define_field(const checker *c, ord_field *field)
{
    ord_definer *d = c->d;
    check_kind(c, field);
    const char *subject = d->origin == ORD_FROM_USER ? subject_of(d, field) : field->name;
    /* An attribute's name is a key of a dictionary, which may be anything. */
    if (field->kind != ORD_FIELD_ATTRIBUTE || !*field->name)
        ord_definer_check_word(d, subject, field->name, "");
    check_marker(d, field);
    for (const ord_field *earlier = c->fields; earlier < field; earlier++)
        check_against(d, field, earlier);
    field->constraint = ord_resolve(d, subject, field->constraint);
    field->arguments = ord_resolve_list(d, subject, field->arguments);
    if (!c->of_op)
        return;
    ord_field_list *list = &d->info->by_kind[field->kind];
    ORD_PUSH(d->arena, list->fields, field);
    /* Attributes have no positions to share out, so all count as single. */
    list->num_single += field->arity == ORD_SINGLE || field->kind == ORD_FIELD_ATTRIBUTE;
}

const ord_field *ord_define_fields(ord_definer *d, const ord_field *fields, bool of_op)
{
    size_t count = 0;
    while (fields && fields[count].name)
        count++;
    ord_field *copies = ORD_NEW(d->arena, ord_field, count + 1);
    for (size_t i = 0; i < count; i++) {
        copies[i] = fields[i];
        define_field(&(checker){d, copies, of_op}, &copies[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (copies[i].split_by)
            check_split(d, &copies[i]);
    return copies;
}

void ord_check_inferred(ord_definer *d, const ord_op_info *info)
{
    for (const ord_field *field = info->def->fields; field->name; field++) {
        if (field->marker != ORD_INFER_TYPE)
            continue;
        const char *text = ord_constraint_only_term(&d->scratch, field->constraint);
        const ord_term *type =
            text ? ord_term_read(&d->loading->terms, text, &d->scratch, NULL) : NULL;
        d->name = info->def->name;
        if (!type || !ord_term_is_type(type))
            refuse(d, field, "a constraint that names one type, as that is inferred",
                   field->constraint ? field->constraint->summary : "none",
                   "use ORD_IS(\"...\"), or take the marker out");
    }
}

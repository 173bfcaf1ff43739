/* Reading the parameter of a dialect's type or attribute, where it has just one and its format is
 * plain: a number, a string or a case of an enum, between literals. */
#include "schema/cpp.h"

bool ord_cpp_is_getter(ord_span getter, const char *name)
{
    if (!ord_span_starts(getter, "get"))
        return false;
    size_t at = strlen("get");
    for (bool is_capital = true; *name; name++) {
        if (*name == '_' && name[1] >= 'a' && name[1] <= 'z' && !is_capital) {
            is_capital = true;
            continue;
        }
        bool raises = is_capital && *name >= 'a' && *name <= 'z';
        if (at == getter.length || getter.text[at++] != (raises ? *name - 'a' + 'A' : *name))
            return false;
        is_capital = false;
    }
    return at == getter.length;
}

bool ord_cpp_can_get(const ord_schema_term *definition, ord_span getter)
{
    if (!definition || definition->parameters.count != 1 || definition->has_custom_format)
        return false;
    const ord_schema_parameter *parameter = definition->parameters.items;
    const char *use = strchr(definition->format, '$'), *type = parameter->cpp_class;
    if (!use || strcspn(definition->format, "$") != strspn(definition->format, "`<( \t\n"))
        return false;
    return ord_cpp_is_getter(getter, parameter->name) &&
           ((parameter->enumeration && !parameter->enumeration->separator) ||
            strstr(type, "StringRef") || strcmp(type, "unsigned") == 0 ||
            strcmp(type, "int") == 0 || strcmp(type, "int64_t") == 0);
}

static ord_span within(ord_span text, char open, char close)
{
    bool is_enclosed =
        text.length > 1 && text.text[0] == open && text.text[text.length - 1] == close;
    return is_enclosed ? (ord_span){text.text + 1, text.length - 2} : text;
}

static ord_cpp_value read_number(ord_span text)
{
    int64_t number = 0;
    /* Nine digits fit each of the types. */
    for (size_t i = 0; i < text.length; i++) {
        if (text.text[i] < '0' || text.text[i] > '9' || i == 9)
            return ORD_CPP_UNDECIDED;
        number = 10 * number + (text.text[i] - '0');
    }
    return text.length ? ord_cpp_int(number) : ORD_CPP_UNDECIDED;
}

static ord_cpp_value get_parameter(const ord_cpp_call *c)
{
    const ord_term *term = c->arguments[0].kind == ORD_CPP_TERM ? c->arguments[0].term : NULL;
    const ord_schema_term *definition = term ? ord_cpp_definition(c->run->schema, term) : NULL;
    ord_span getter = {c->node->value.items, c->node->value.count};
    ord_span text = ord_cpp_can_get(definition, getter) ? ord_cpp_body(term) : (ord_span){0};
    if (!text.text)
        return ORD_CPP_UNDECIDED;
    const ord_schema_parameter *parameter = definition->parameters.items;
    /* A default that is no plain number fails to be read as one. */
    if (!ord_span_trim(text).length)
        return parameter->enumeration ? ORD_CPP_UNDECIDED
                                      : read_number(ord_span_of(parameter->default_value));
    text = ord_span_trim(within(ord_span_trim(text), '<', '>'));
    ord_span unquoted = within(text, '"', '"');
    const ord_schema_enum *e = parameter->enumeration;
    for (size_t i = 0; e && i < e->cases.count; i++)
        if (ord_span_is(unquoted, e->cases.items[i].spelling))
            return ord_cpp_int(e->cases.items[i].value);
    if (e)
        return ORD_CPP_UNDECIDED;
    if (!strstr(parameter->cpp_class, "StringRef"))
        return read_number(text);
    bool is_plain = unquoted.length < text.length && !ord_span_find(unquoted, "\\") &&
                    !ord_span_find(unquoted, "\"");
    return is_plain ? ord_cpp_range(ORD_CPP_TEXT, unquoted.text, unquoted.length)
                    : ORD_CPP_UNDECIDED;
}

const ord_cpp_function ord_cpp_parameter_getter = {".get", get_parameter, 1, 1, 0};

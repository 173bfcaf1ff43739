/* The grammar of builtin attributes, other than elements, affine structures and locations. */
#include "text/recall.h"

const ord_term *ord_parse_string(ord_parser *p, ord_span text)
{
    if (text.text[0] != '"')
        return ord_make_string(p->module, text);
    if (!memchr(text.text, '\\', text.length))
        return ord_make_string(p->module, (ord_span){text.text + 1, text.length - 2});
    p->text.count = 0;
    ord_unescape(&p->text, text);
    return ord_make_string(p->module, ord_buffer_span(&p->text));
}

static const ord_term *parse_typed_string(ord_parser *p)
{
    const ord_term *string = ord_parse_string(p, ord_parse_take(p).span);
    const ord_term *type = ord_parse_accept(p, ':') ? ord_parse_type(p) : NULL;
    if (!type || type->kind == ORD_TYPE_NONE)
        return string;
    return ORD_TERM(p->module, .kind = ORD_ATTR_STRING, .children = ORD_TERMS(type),
                    .text = ord_term_span(string));
}

static const ord_term *parse_typed_number(ord_parser *p)
{
    ord_number number = ord_parse_number(p, "attribute");
    const ord_term *type;
    if (number.token.kind == ORD_TOKEN_WORD)
        type = ord_make_integer_type(p->module, 1, ORD_SIGNLESS);
    else if (ord_parse_accept(p, ':'))
        type = ord_parse_type(p);
    else if (number.token.kind == ORD_TOKEN_FLOAT)
        type = ord_make_float_type(p->module, ord_span_of("f64"));
    else
        type = ord_make_integer_type(p->module, 64, ORD_SIGNLESS);
    return ord_parse_make_number(p, number, type);
}

static const ord_term *parse_symbol_ref(ord_parser *p)
{
    size_t mark = p->terms.count;
    for (;;) {
        ord_span name = ord_parse_token(p, ORD_TOKEN_SYMBOL, "symbol reference", "'@name'").span;
        ord_parse_push(p, ord_parse_string(p, (ord_span){name.text + 1, name.length - 1}));
        if (!ord_parse_accept(p, ':'))
            break;
        ord_parse_expect(p, ':', "symbol reference");
    }
    return ORD_TERM(p->module, .kind = ORD_ATTR_SYMBOL_REF, .children = ord_parse_pop(p, mark));
}

static const ord_term *parse_array(ord_parser *p)
{
    size_t mark = p->terms.count, count = 0;
    ord_parse_take(p);
    while (ord_parse_more(p, &count, ']', "array"))
        ord_parse_push(p, ord_parse_attribute(p));
    return ORD_TERM(p->module, .kind = ORD_ATTR_ARRAY, .children = ord_parse_pop(p, mark));
}

static const ord_term *unit(ord_parser *p)
{
    return ORD_TERM(p->module, .kind = ORD_ATTR_UNIT);
}

static const ord_term *parse_dictionary(ord_parser *p)
{
    size_t mark = p->terms.count, count = 0;
    ord_position at = ord_parse_take(p).at;
    while (ord_parse_more(p, &count, '}', "dictionary")) {
        bool is_string = ord_parse_at(p, ORD_TOKEN_STRING) && p->lexer.token.span.length > 2;
        if (!is_string && !ord_parse_at(p, ORD_TOKEN_WORD))
            ord_parse_unexpected(p, "dictionary", "an attribute name");
        ord_parse_push(p, ord_parse_string(p, ord_parse_take(p).span));
        ord_parse_push(p, ord_parse_accept(p, '=') ? ord_parse_attribute(p) : unit(p));
    }
    const ord_term *dictionary = ord_make_dictionary(p->module, p->terms.items + mark, count);
    ord_parse_pop(p, mark);
    for (size_t i = 1; i < count; i++)
        if (dictionary->children[2 * i] == dictionary->children[2 * i - 2])
            ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, at, "dictionary", "each key once",
                           ord_format(&p->scratch, "%s twice",
                                      ord_parse_show(p, dictionary->children[2 * i])));
    return dictionary;
}

static int64_t parse_stride(ord_parser *p)
{
    if (ord_parse_accept(p, '?'))
        return ORD_DYNAMIC;
    bool negative = ord_parse_accept(p, '-');
    int64_t value = ord_parse_natural(p, "strided layout", INT64_MAX);
    return negative ? -value : value;
}

static const ord_term *parse_strided(ord_parser *p)
{
    const char *subject = "strided layout";
    size_t mark = p->ints.count, count = 0;
    ord_parse_expect(p, '<', subject);
    ord_parse_expect(p, '[', subject);
    while (ord_parse_more(p, &count, ']', subject))
        ord_parse_push_int(p, parse_stride(p));
    int64_t offset = 0;
    if (ord_parse_accept(p, ',')) {
        if (!ord_parse_accept_word(p, "offset"))
            ord_parse_unexpected(p, subject, "'offset'");
        ord_parse_expect(p, ':', subject);
        offset = parse_stride(p);
    }
    ord_parse_push_int(p, offset);
    ord_parse_expect(p, '>', subject);
    return ORD_TERM(p->module, .kind = ORD_ATTR_STRIDED, .ints = ord_parse_pop_ints(p, mark));
}

static const ord_term *parse_distinct(ord_parser *p)
{
    const char *subject = "distinct attribute";
    ord_position at = p->lexer.token.at;
    ord_parse_expect(p, '[', subject);
    if (!ord_parse_at(p, ORD_TOKEN_INTEGER) || ord_magnitude_of(p->lexer.token.span).bits > 64)
        ord_parse_unexpected(p, subject, "an integer of at most 64 bits");
    int64_t id = (int64_t)ord_magnitude_of(ord_parse_take(p).span).low;
    ord_parse_expect(p, ']', subject);
    ord_parse_expect(p, '<', subject);
    const ord_term *inner = ord_parse_at(p, '>') ? unit(p) : ord_parse_attribute(p);
    ord_parse_expect(p, '>', subject);

    const ord_term *attr = ORD_TERM(p->module, .kind = ORD_ATTR_DISTINCT,
                                    .children = ORD_TERMS(inner), .ints = ORD_INTS(id));
    void **first = ord_map_at(&p->distinct_ids, (ord_span){(const char *)attr->ints, sizeof id});
    if (*first && !ord_term_equal(*first, attr))
        ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, at, subject, ord_parse_show(p, *first),
                       ord_parse_show(p, attr));
    *first = (void *)attr;
    return attr;
}

static const struct {
    const char *word;
    ord_parse_rule *parse;
} keyword_attributes[] = {
    {"array", ord_parse_dense_array},
    {"affine_map", ord_parse_affine_map},
    {"dense", ord_parse_dense},
    {"strided", parse_strided},
    {"unit", unit},
    {"affine_set", ord_parse_affine_set},
    {"distinct", parse_distinct},
    {"sparse", ord_parse_sparse},
    {"dense_resource", ord_parse_dense_resource},
};

static const ord_term *nested(ord_parser *p, ord_parse_rule *parse)
{
    ord_parse_descend(p);
    return ord_parse_ascend(p, parse(p));
}

static const ord_term *parse_word_attribute(ord_parser *p)
{
    if (ord_parse_at_word(p, "true") || ord_parse_at_word(p, "false"))
        return nested(p, parse_typed_number);
    for (size_t i = 0; i < ORD_COUNT(keyword_attributes); i++)
        if (*p->lexer.token.span.text == *keyword_attributes[i].word &&
            ord_parse_accept_word(p, keyword_attributes[i].word))
            return nested(p, keyword_attributes[i].parse);
    return ord_parse_accept_word(p, "loc") ? ord_parse_location(p) : ord_parse_type(p);
}

static const ord_term *recall_dictionary(ord_parser *p)
{
    return ord_recall_bracketed(p, '}', parse_dictionary);
}

/* Types and locations count their own depth, and must not be counted twice. */
const ord_term *ord_parse_attribute(ord_parser *p)
{
    switch (p->lexer.token.kind) {
    case ORD_TOKEN_STRING:
        return nested(p, parse_typed_string);
    case ORD_TOKEN_INTEGER:
    case ORD_TOKEN_FLOAT:
    case '-':
        return nested(p, parse_typed_number);
    case ORD_TOKEN_SYMBOL:
        return nested(p, parse_symbol_ref);
    case ORD_TOKEN_HASH:
        return nested(p, ord_parse_extended);
    case '[':
        return nested(p, parse_array);
    case '{':
        return nested(p, recall_dictionary);
    case ORD_TOKEN_WORD:
        return parse_word_attribute(p);
    case ORD_TOKEN_BANG:
    case '(':
        return ord_parse_type(p);
    default:
        ord_parse_unexpected(p, "attribute", "a value");
    }
}

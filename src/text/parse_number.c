/* Integer and float literals, held to the range of their type as MLIR holds them. */
#include "text/parser.h"

ord_number ord_parse_number(ord_parser *p, const char *subject)
{
    bool negative = ord_parse_accept(p, '-');
    bool is_bool = !negative && (ord_parse_at_word(p, "true") || ord_parse_at_word(p, "false"));
    if (!is_bool && !ord_parse_at(p, ORD_TOKEN_INTEGER) && !ord_parse_at(p, ORD_TOKEN_FLOAT))
        ord_parse_unexpected(p, subject, "a number");
    ord_number number = {p->lexer.token, .negative = negative};
    if (ord_parse_at(p, ORD_TOKEN_INTEGER))
        number.value = ord_magnitude_of(number.token.span);
    ord_lexer_next(&p->lexer);
    return number;
}

int64_t ord_number_low_bits(ord_number number)
{
    if (number.token.kind == ORD_TOKEN_WORD)
        return number.token.span.text[0] == 't';
    uint64_t low = number.value.low;
    return (int64_t)(number.negative ? 0 - low : low);
}

static const char *integer_fault(ord_number number, const ord_term *type)
{
    bool is_index = type->kind == ORD_TYPE_INDEX;
    size_t width = is_index ? 64 : ord_type_width(type);
    if (number.token.kind == ORD_TOKEN_FLOAT || (number.token.kind == ORD_TOKEN_WORD && width != 1))
        return "an integer";
    if (number.token.kind == ORD_TOKEN_WORD)
        return NULL;
    int64_t signedness = is_index ? ORD_SIGNED : type->ints[1];
    ord_magnitude value = number.value;
    bool fits = value.bits <= width - (signedness == ORD_SIGNED && width);
    if (number.negative)
        fits = signedness != ORD_UNSIGNED && value.bits &&
               (value.bits < width || (value.bits == width && value.is_power_of_two));
    return fits ? NULL : "an integer in its range";
}

static const char *float_fault(ord_number number, const ord_term *type)
{
    if (number.token.kind == ORD_TOKEN_FLOAT)
        return NULL;
    if (!ord_span_starts(number.token.span, "0x"))
        return "a literal with a decimal point, or its bits in hexadecimal";
    bool fits = !number.negative && number.value.bits <= ord_type_width(type);
    return fits ? NULL : "unsigned hexadecimal bits that fit its width";
}

void ord_parse_check_number(ord_parser *p, ord_number number, const ord_term *type)
{
    const char *wanted = "a number only with an integer, index or float type";
    if (type->kind == ORD_TYPE_FLOAT)
        wanted = float_fault(number, type);
    else if (type->kind == ORD_TYPE_INTEGER || type->kind == ORD_TYPE_INDEX)
        wanted = integer_fault(number, type);
    if (wanted)
        ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, number.token.at,
                       ord_format(&p->scratch, "value of type %s", ord_parse_show(p, type)), wanted,
                       ord_format(&p->scratch, "%s%s", number.negative ? "-" : "",
                                  ord_excerpt(&p->scratch, number.token.span)));
}

const ord_term *ord_parse_make_number(ord_parser *p, ord_number number, const ord_term *type)
{
    ord_parse_check_number(p, number, type);
    bool is_float = type->kind == ORD_TYPE_FLOAT;
    int64_t low = is_float ? 0 : ord_number_low_bits(number);
    if (!is_float && (ord_type_width(type) <= 64 || number.value.bits < 64))
        return ord_make_integer(p->module, type, low);
    p->text.count = 0;
    ord_buffer_put(&p->text, number.negative ? "-" : "");
    ord_buffer_add(&p->text, number.token.span.text, number.token.span.length);
    return ORD_TERM(p->module, .kind = is_float ? ORD_ATTR_FLOAT : ORD_ATTR_INTEGER,
                    .children = ORD_TERMS(type), .ints = {&low, !is_float},
                    .text = ord_buffer_span(&p->text));
}

/* The grammar of array<>, dense<>, sparse<> and dense_resource<>.
 *
 * A literal comes before its type, so it is read twice: once for its shape, and once to check its
 * values. It is kept as tidied text, because a term for each of millions of weights would cost
 * far more than the text does. */
#include "text/parser.h"

static const char subject[] = "elements";

const ord_term *ord_parse_dense_array(ord_parser *p)
{
    ord_parse_expect(p, '<', "dense array");
    ord_position at = p->lexer.token.at;
    const ord_term *type = ord_parse_type(p);
    size_t width = ord_type_width(type), mark = p->terms.count, int_mark = p->ints.count;
    bool is_number = type->kind == ORD_TYPE_INTEGER || type->kind == ORD_TYPE_FLOAT;
    if (!is_number || (width % 8 && width != 1))
        ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, at, "dense array",
                       "i1, or an integer or float type of whole bytes", ord_parse_show(p, type));
    ord_parse_push(p, type);
    for (bool more = ord_parse_accept(p, ':'); more; more = ord_parse_accept(p, ',')) {
        if (width == 1 && !ord_parse_at(p, ORD_TOKEN_WORD))
            ord_parse_unexpected(p, "dense array", "'true' or 'false'");
        ord_number number = ord_parse_number(p, "dense array");
        /* Here alone, MLIR lets a negative number stand for the unsigned one with its bits. */
        const ord_term *read_as = number.negative && type->kind == ORD_TYPE_INTEGER
                                      ? ord_make_integer_type(p->module, width, ORD_SIGNLESS)
                                      : type;
        if (type->kind == ORD_TYPE_INTEGER && width <= 64) {
            ord_parse_check_number(p, number, read_as);
            ord_parse_push_int(p, ord_type_wrap(type, ord_number_low_bits(number)));
        } else {
            ord_parse_push(p, ord_parse_make_number(p, number, read_as));
        }
    }
    ord_parse_expect(p, '>', "dense array");
    return ORD_TERM(p->module, .kind = ORD_ATTR_DENSE_ARRAY, .children = ord_parse_pop(p, mark),
                    .ints = ord_parse_pop_ints(p, int_mark));
}

typedef struct literal {
    ord_lexer start;
    const char *end; /* Where the token after it starts. */
    ORD_VEC(int64_t) shape;
} literal;

static void skim_element(ord_parser *p)
{
    bool is_complex = ord_parse_accept(p, '(');
    for (int part = 0; part <= is_complex; part++) {
        if (part)
            ord_parse_expect(p, ',', "complex element");
        if (!ord_parse_accept(p, ORD_TOKEN_STRING))
            ord_parse_number(p, subject);
    }
    if (is_complex)
        ord_parse_expect(p, ')', "complex element");
}

_Noreturn static void fail_ragged(ord_parser *p)
{
    ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, p->lexer.token.at, subject,
                   "lists of one length and depth", "ragged lists");
}

/* The lengths so far of the lists that are open stand on the integer stack. */
static literal skim_literal(ord_parser *p)
{
    literal result = {.start = p->lexer};
    size_t mark = p->ints.count;
    for (bool first = true;; first = false) {
        while (ord_parse_accept(p, '[')) {
            ord_parse_push_int(p, 0);
            if (first)
                ORD_PUSH(&p->scratch, result.shape, -1);
        }
        size_t depth = p->ints.count - mark;
        if (depth != result.shape.count)
            fail_ragged(p);
        int64_t found = !(depth && p->ints.items[p->ints.count - 1] == 0 && ord_parse_at(p, ']'));
        if (found)
            skim_element(p);
        for (; depth; depth--, p->ints.count--, found = 1) {
            int64_t length = p->ints.items[p->ints.count - 1] += found;
            if (found && ord_parse_accept(p, ','))
                break;
            int64_t *wanted = &result.shape.items[depth - 1];
            if (ord_parse_at(p, ']') && *wanted >= 0 && *wanted != length)
                fail_ragged(p);
            ord_parse_expect(p, ']', subject);
            *wanted = length;
        }
        if (!depth)
            break;
    }
    result.end = p->lexer.token.span.text;
    return result;
}

static ord_ints literal_shape(const literal *of)
{
    return (ord_ints){of->shape.items, of->shape.count};
}

static bool is_numeric(const ord_term *type)
{
    return type->kind <= ORD_TYPE_FLOAT || type->kind == ORD_TYPE_COMPLEX;
}

/* Returns whether it holds one element. */
static bool check_hex(ord_parser *p, ord_token string, const ord_term *element, uint64_t count)
{
    bool is_hex = ord_span_starts(string.span, "\"0x") && string.span.length % 2 == 0;
    for (size_t i = 3; is_hex && i + 1 < string.span.length; i++)
        is_hex = ord_hex_value(string.span.text[i]) >= 0;
    if (!is_hex)
        ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, string.at, subject, "\"0x\" and whole bytes",
                       ord_parse_quote(p, string.span));
    bool is_complex = element->kind == ORD_TYPE_COMPLEX;
    const ord_term *scalar = is_complex ? element->children[0] : element;
    uint64_t width = scalar->kind == ORD_TYPE_INDEX ? 64 : ord_type_width(scalar);
    uint64_t each = (width + 7) / 8 * (is_complex ? 2 : 1), bytes = (string.span.length - 4) / 2;
    /* MLIR packs i1 eight to a byte and pads other odd widths; those are taken on trust. */
    bool fits = width % 8 || !each || bytes == each || (bytes % each == 0 && bytes / each == count);
    if (!fits)
        ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, string.at, subject,
                       "the bytes of one element or of all",
                       ord_format(&p->scratch, "%zu bytes", (size_t)bytes));
    return bytes == each;
}

static void copy_token(ord_parser *p, int kind, const char *wanted)
{
    ord_span span = ord_parse_token(p, kind, subject, wanted).span;
    ord_buffer_add(&p->text, span.text, span.length);
    if (kind == ',')
        ord_buffer_char(&p->text, ' ');
}

static void copy_number(ord_parser *p, const ord_term *type)
{
    ord_number number = ord_parse_number(p, subject);
    if (type)
        ord_parse_check_number(p, number, type);
    ord_buffer_put(&p->text, number.negative ? "-" : "");
    ord_buffer_add(&p->text, number.token.span.text, number.token.span.length);
}

/* A NULL type belongs to a dialect's container, and allows anything. */
static void copy_element(ord_parser *p, const ord_term *type)
{
    if (type ? type->kind == ORD_TYPE_COMPLEX : ord_parse_at(p, '(')) {
        copy_token(p, '(', "a complex element");
        copy_number(p, type ? type->children[0] : NULL);
        copy_token(p, ',', "','");
        copy_number(p, type ? type->children[0] : NULL);
        copy_token(p, ')', "')'");
    } else if (type ? !is_numeric(type) : ord_parse_at(p, ORD_TOKEN_STRING)) {
        copy_token(p, ORD_TOKEN_STRING, "a string, as the element type is not a number");
    } else {
        copy_number(p, type);
    }
}

/* Checks the values and appends them to the text. Returns whether they are all spelled alike. */
static bool copy_literal(ord_parser *p, const literal *from, const ord_term *element,
                         uint64_t count)
{
    ord_lexer resume = p->lexer;
    p->lexer = from->start;
    bool is_splat = true;
    if (element && is_numeric(element) && ord_parse_at(p, ORD_TOKEN_STRING)) {
        is_splat = check_hex(p, p->lexer.token, element, count);
        copy_element(p, NULL);
    }
    for (size_t first = 0, length = 0; p->lexer.token.span.text != from->end;) {
        if (ord_parse_at(p, '[') || ord_parse_at(p, ']') || ord_parse_at(p, ',')) {
            copy_token(p, p->lexer.token.kind, "");
            continue;
        }
        size_t start = p->text.count;
        copy_element(p, element);
        if (!length) {
            first = start;
            length = p->text.count - start;
        }
        is_splat = is_splat && p->text.count - start == length &&
                   memcmp(p->text.items + first, p->text.items + start, length) == 0;
    }
    p->lexer = resume;
    return is_splat;
}

static const ord_term *parse_container_type(ord_parser *p, bool needs_static_shape)
{
    ord_parse_expect(p, '>', subject);
    ord_parse_expect(p, ':', subject);
    ord_position at = p->lexer.token.at;
    const ord_term *type = ord_parse_type(p);
    bool is_static = ord_type_is_ranked(type) && !ord_ints_num_dynamic(ord_type_shape(type));
    if (type->kind != ORD_TYPE_DIALECT &&
        !(needs_static_shape ? is_static : ord_type_is_shaped(type)))
        ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, at, subject,
                       needs_static_shape ? "a type of static shape" : "a shaped type",
                       ord_parse_show(p, type));
    return type;
}

static const ord_term *element_of(const ord_term *type)
{
    return type->kind == ORD_TYPE_DIALECT ? NULL : ord_type_element(type);
}

_Noreturn static void fail_shape(ord_parser *p, const literal *at, const ord_term *type)
{
    ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, at->start.token.at, subject,
                   ord_format(&p->scratch, "a literal that fits %s", ord_parse_show(p, type)),
                   "one of another shape");
}

static const ord_term *make_elements(ord_parser *p, ord_kind kind, const ord_term *type,
                                     bool is_splat)
{
    return ORD_TERM(p->module, .kind = kind, .children = ORD_TERMS(type),
                    .ints = ORD_INTS(is_splat), .text = ord_buffer_span(&p->text));
}

const ord_term *ord_parse_dense(ord_parser *p)
{
    ord_parse_expect(p, '<', subject);
    bool is_empty = ord_parse_at(p, '>');
    literal values = is_empty ? (literal){.start = p->lexer} : skim_literal(p);
    const ord_term *type = parse_container_type(p, true);
    ord_ints shape = ord_type_shape(type);
    bool fits = is_empty ? ord_ints_product(shape) == 0
                         : !values.shape.count || ord_ints_equal(literal_shape(&values), shape);
    if (!fits && element_of(type))
        fail_shape(p, &values, type);
    p->text.count = 0;
    bool is_splat =
        !is_empty && copy_literal(p, &values, element_of(type), ord_ints_product(shape));
    return make_elements(p, ORD_ATTR_DENSE, type, is_splat);
}

static bool indices_are_inside(const literal *indices, ord_ints shape)
{
    ord_lexer lexer = indices->start;
    for (size_t n = 0; shape.count && lexer.token.span.text != indices->end;
         ord_lexer_next(&lexer)) {
        if (lexer.token.kind == '-')
            return false;
        if (lexer.token.kind != ORD_TOKEN_INTEGER)
            continue;
        /* A lone index stands for every coordinate. */
        uint64_t index = ord_magnitude_of(lexer.token.span).low;
        for (size_t i = 0; i < (indices->shape.count ? 1 : shape.count); i++)
            if (index >= (uint64_t)shape.items[n++ % shape.count])
                return false;
    }
    return true;
}

const ord_term *ord_parse_sparse(ord_parser *p)
{
    ord_parse_expect(p, '<', subject);
    if (ord_parse_at(p, '>')) {
        const ord_term *type = parse_container_type(p, true);
        p->text.count = 0;
        return make_elements(p, ORD_ATTR_SPARSE, type, false);
    }
    literal indices = skim_literal(p);
    ord_parse_expect(p, ',', subject);
    literal values = skim_literal(p);
    const ord_term *type = parse_container_type(p, true);
    ord_ints shape = ord_type_shape(type), given = literal_shape(&indices);
    int64_t count = given.count ? given.items[0] : 1;
    if (element_of(type)) {
        int64_t rank = given.count == 2 ? given.items[1] : 1;
        if (given.count > 2 || (given.count && rank != (int64_t)shape.count) ||
            !indices_are_inside(&indices, shape))
            fail_shape(p, &indices, type);
        if (values.shape.count && !ord_ints_equal(literal_shape(&values), ORD_INTS(count)))
            fail_shape(p, &values, type);
    }
    p->text.count = 0;
    copy_literal(p, &indices, ord_make_integer_type(p->module, 64, ORD_SIGNLESS), 0);
    ord_buffer_put(&p->text, ", ");
    copy_literal(p, &values, element_of(type), (uint64_t)count);
    return make_elements(p, ORD_ATTR_SPARSE, type, false);
}

const ord_term *ord_parse_dense_resource(ord_parser *p)
{
    ord_parse_expect(p, '<', subject);
    if (!ord_parse_at(p, ORD_TOKEN_WORD) && !ord_parse_at(p, ORD_TOKEN_STRING))
        ord_parse_unexpected(p, subject, "the name of a resource");
    ord_span handle = ord_parse_take(p).span;
    const ord_term *type = parse_container_type(p, false);
    return ORD_TERM(p->module, .kind = ORD_ATTR_DENSE_RESOURCE, .children = ORD_TERMS(type),
                    .text = handle);
}

/* The grammar of builtin types. */
#include "text/recall.h"

enum { MAX_INTEGER_WIDTH = (1 << 24) - 1 };

/* i32, si8, ui64. NULL if the word has another form. */
static const ord_term *integer_type(ord_parser *p, ord_token word)
{
    char first = word.span.text[0];
    ord_signedness signedness = first == 's' ? ORD_SIGNED : first == 'u' ? ORD_UNSIGNED : 0;
    size_t prefix = signedness == ORD_SIGNLESS ? 1 : 2, width = 0;
    if (word.span.length <= prefix || word.span.text[prefix - 1] != 'i')
        return NULL;
    for (size_t i = prefix; i < word.span.length; i++) {
        if (!ord_is_digit(word.span.text[i]))
            return NULL;
        width = ORD_MIN(10 * width + (size_t)(word.span.text[i] - '0'), MAX_INTEGER_WIDTH + 1);
    }
    if (width > MAX_INTEGER_WIDTH)
        ord_parse_fail(p, ORD_E_INVALID_TYPE, word.at, "integer type", "at most 16777215 bits",
                       ord_parse_quote(p, word.span));
    return ord_make_integer_type(p->module, width, signedness);
}

/* Ends the current token at `end` and takes the `x` that follows. The lexer would take `x4xf32`
 * for one word, and `0x4` for one number. */
static void finish_dimension(ord_parser *p, const char *end)
{
    p->lexer.cursor = end;
    ord_lexer_skip_space(&p->lexer);
    bool has_times = p->lexer.cursor < p->lexer.end && *p->lexer.cursor == 'x';
    p->lexer.cursor += has_times;
    ord_lexer_next(&p->lexer);
    if (!has_times)
        ord_parse_unexpected(p, "shape", "'x'");
}

static int64_t dimension_value(ord_parser *p, const char **end)
{
    ord_span digits = p->lexer.token.span;
    if (ord_span_starts(digits, "0x"))
        digits.length = 1;
    ord_magnitude value = ord_magnitude_of(digits);
    if (value.bits > 63)
        ord_parse_unexpected(p, "shape", "a dimension that fits in 63 bits");
    *end = digits.text + digits.length;
    return (int64_t)value.low;
}

/* Pushes each dimension; for a vector, a scalable one as its complement. */
static void parse_dimensions(ord_parser *p, bool is_vector)
{
    for (;;) {
        const char *end = p->lexer.cursor;
        if (is_vector && ord_parse_accept(p, '[')) {
            ord_parse_push_int(p, ~ord_parse_natural(p, "scalable dimension", INT64_MAX - 1));
            if (!ord_parse_at(p, ']'))
                ord_parse_unexpected(p, "scalable dimension", "']'");
            end = p->lexer.cursor;
        } else if (ord_parse_at(p, '?')) {
            ord_parse_push_int(p, ORD_DYNAMIC);
        } else if (ord_parse_at(p, ORD_TOKEN_INTEGER)) {
            ord_parse_push_int(p, dimension_value(p, &end));
        } else {
            return;
        }
        finish_dimension(p, end);
    }
}

static const ord_term *parse_vector(ord_parser *p)
{
    size_t mark = p->ints.count;
    parse_dimensions(p, true);
    for (size_t i = mark, end = p->ints.count; i < end; i++) {
        bool scalable = p->ints.items[i] < 0 && p->ints.items[i] != ORD_DYNAMIC;
        if (scalable)
            p->ints.items[i] = ~p->ints.items[i];
        ord_parse_push_int(p, scalable);
    }
    const ord_term *element = ord_parse_type(p);
    return ORD_TERM(p->module, .kind = ORD_TYPE_VECTOR, .children = ORD_TERMS(element),
                    .ints = ord_parse_pop_ints(p, mark));
}

/* Returns false for `*x`. */
static bool parse_ranked_shape(ord_parser *p)
{
    bool ranked = !ord_parse_at(p, '*');
    if (ranked)
        parse_dimensions(p, false);
    else
        finish_dimension(p, p->lexer.cursor);
    return ranked;
}

static const ord_term *parse_tensor(ord_parser *p)
{
    size_t mark = p->ints.count;
    bool ranked = parse_ranked_shape(p);
    const ord_term *element = ord_parse_type(p);
    bool has_encoding = ord_parse_accept(p, ',') && ranked && !ord_parse_at(p, '>');
    const ord_term *encoding = has_encoding ? ord_parse_attribute(p) : NULL;
    return ORD_TERM(p->module, .kind = ranked ? ORD_TYPE_TENSOR : ORD_TYPE_UNRANKED_TENSOR,
                    .children = ORD_TERMS(element, encoding), .ints = ord_parse_pop_ints(p, mark));
}

static bool is_default_space(const ord_term *space)
{
    return space && space->kind == ORD_ATTR_INTEGER && !space->length && ord_attr_int(space) == 0;
}

/* Of several layouts, the last one counts. Only its dialect could tell whether a dialect attribute
 * at the end is a layout or a memory space; spaces are commoner. */
static const ord_term *parse_memref(ord_parser *p)
{
    size_t mark = p->ints.count;
    ord_kind kind = parse_ranked_shape(p) ? ORD_TYPE_MEMREF : ORD_TYPE_UNRANKED_MEMREF;
    const ord_term *element = ord_parse_type(p), *layout = NULL, *space = NULL;
    while (!space && ord_parse_accept(p, ',')) {
        const ord_term *attr = ord_parse_attribute(p);
        bool is_layout = attr->kind == ORD_ATTR_STRIDED || attr->kind == ORD_ATTR_AFFINE_MAP ||
                         (attr->kind == ORD_ATTR_DIALECT && ord_parse_at(p, ','));
        *(is_layout ? &layout : &space) = attr;
    }
    /* The default space is dropped, which leaves the layout at the end after all. */
    if (is_default_space(space) && layout && layout->kind == ORD_ATTR_DIALECT) {
        space = layout;
        layout = NULL;
    }
    return ord_make_memref_type(p->module, kind, ord_parse_pop_ints(p, mark), element, layout,
                                space);
}

static const ord_term *parse_complex(ord_parser *p)
{
    const ord_term *element = ord_parse_type(p);
    return ORD_TERM(p->module, .kind = ORD_TYPE_COMPLEX, .children = ORD_TERMS(element));
}

static const ord_term *parse_tuple(ord_parser *p)
{
    size_t mark = p->terms.count;
    if (!ord_parse_at(p, '>'))
        do
            ord_parse_push(p, ord_parse_type(p));
        while (ord_parse_accept(p, ','));
    return ORD_TERM(p->module, .kind = ORD_TYPE_TUPLE, .children = ord_parse_pop(p, mark));
}

static const struct {
    const char *word;
    const ord_term *(*parse)(ord_parser *p);
} bracketed_types[] = {
    {"memref", parse_memref},   {"tensor", parse_tensor}, {"vector", parse_vector},
    {"complex", parse_complex}, {"tuple", parse_tuple},
};

static const ord_term *well_formed(ord_parser *p, const ord_term *type, ord_position at)
{
    const ord_term *part;
    const char *wanted = ord_type_fault(type, &part);
    if (wanted)
        ord_parse_fail(p, ORD_E_INVALID_TYPE, at, "type", wanted, ord_parse_show(p, part));
    return type;
}

static const ord_term *scalar_type(ord_parser *p, ord_token word)
{
    if (ord_span_is(word.span, "index"))
        return ord_make_index_type(p->module);
    if (ord_span_is(word.span, "none"))
        return ORD_TERM(p->module, .kind = ORD_TYPE_NONE);
    const ord_term *type = integer_type(p, word);
    return type ? type : ord_make_float_type(p->module, word.span);
}

static const ord_term *parse_bracketed_type(ord_parser *p)
{
    ord_token word = p->lexer.token;
    for (size_t i = 0; i < ORD_COUNT(bracketed_types); i++)
        if (*word.span.text == *bracketed_types[i].word &&
            ord_parse_accept_word(p, bracketed_types[i].word)) {
            ord_parse_expect(p, '<', bracketed_types[i].word);
            const ord_term *type = bracketed_types[i].parse(p);
            ord_parse_expect(p, '>', bracketed_types[i].word);
            return well_formed(p, type, word.at);
        }
    ord_parse_unexpected(p, "type", "a type");
}

static bool is_before_bracket(const ord_parser *p)
{
    return p->lexer.cursor < p->lexer.end && *p->lexer.cursor == '<';
}

static const ord_term *parse_with_word(ord_parser *p)
{
    const ord_term *type = scalar_type(p, p->lexer.token);
    if (!type)
        return parse_bracketed_type(p);
    ord_parse_take(p);
    return type;
}

static const ord_term *parse_named_type(ord_parser *p)
{
    if (!ord_parse_at(p, ORD_TOKEN_WORD))
        ord_parse_unexpected(p, "type", "a type");
    if (is_before_bracket(p))
        return ord_recall_bracketed(p, '>', parse_with_word);
    ord_spelling *known = ord_recall_token(p);
    if (!known->term && !(known->term = scalar_type(p, p->lexer.token)))
        return parse_bracketed_type(p);
    ord_lexer_next(&p->lexer);
    return known->term;
}

static size_t parse_type_list(ord_parser *p)
{
    size_t count = 0;
    ord_parse_expect(p, '(', "type list");
    while (ord_parse_more(p, &count, ')', "type list"))
        ord_parse_push(p, ord_parse_type(p));
    return count;
}

size_t ord_parse_signature(ord_parser *p)
{
    size_t num_inputs = parse_type_list(p);
    ord_parse_token(p, ORD_TOKEN_ARROW, "function type", "'->'");
    if (ord_parse_at(p, '('))
        parse_type_list(p);
    else
        ord_parse_push(p, ord_parse_type(p));
    return num_inputs;
}

static const ord_term *parse_function(ord_parser *p)
{
    size_t mark = p->terms.count;
    int64_t num_inputs = (int64_t)ord_parse_signature(p);
    return ORD_TERM(p->module, .kind = ORD_TYPE_FUNCTION, .children = ord_parse_pop(p, mark),
                    .ints = ORD_INTS(num_inputs));
}

/* An alias is not recalled, as each use of one has its cost. */
static const ord_term *parse_dialect_type(ord_parser *p)
{
    if (is_before_bracket(p))
        return ord_recall_bracketed(p, '>', ord_parse_extended);
    ord_span name = p->lexer.token.span;
    ord_spelling *known = ord_recall_token(p);
    if (known->term) {
        ord_lexer_next(&p->lexer);
        return known->term;
    }
    const ord_term *type = ord_parse_extended(p);
    known->term = memchr(name.text, '.', name.length) ? type : NULL;
    return type;
}

const ord_term *ord_parse_type(ord_parser *p)
{
    ord_parse_descend(p);
    if (ord_parse_at(p, ORD_TOKEN_BANG))
        return ord_parse_ascend(p, parse_dialect_type(p));
    return ord_parse_ascend(p, ord_parse_at(p, '(') ? parse_function(p) : parse_named_type(p));
}

/* The grammar of affine maps and integer sets. Expressions keep the form that they were written
 * in; only the names of dimensions and symbols are dropped. */
#include "text/parser.h"

static const char subject[] = "affine expression";

/* The names of every map share one table; an entry counts only in the map that set it. */
typedef struct affine_name {
    uint32_t scope;
    const ord_term *meaning;
} affine_name;

static int64_t declare_names(ord_parser *p, unsigned kind, char close)
{
    size_t count = 0;
    while (ord_parse_more(p, &count, close, subject)) {
        ord_token word = ord_parse_token(p, ORD_TOKEN_WORD, subject, "a name");
        void **slot = ord_map_at(&p->affine_names, word.span);
        if (!*slot)
            *slot = ORD_NEW(&p->scratch, affine_name, 1);
        affine_name *name = *slot;
        if (name->scope == p->affine_scope)
            ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, word.at, subject, "each name once",
                           ord_parse_quote(p, word.span));
        name->scope = p->affine_scope;
        name->meaning = ORD_TERM(p->module, .kind = kind, .ints = ORD_INTS((int64_t)count - 1));
    }
    return (int64_t)count;
}

static void parse_header(ord_parser *p, int64_t counts[2])
{
    p->affine_scope++;
    ord_parse_expect(p, '<', subject);
    ord_parse_expect(p, '(', subject);
    counts[0] = declare_names(p, ORD_PART_DIMENSION, ')');
    counts[1] = ord_parse_accept(p, '[') ? declare_names(p, ORD_PART_SYMBOL, ']') : 0;
}

static bool uses_dimension(const ord_term *term)
{
    return term->kind == ORD_PART_DIMENSION || (term->kind == ORD_PART_OPERATOR && term->ints[0]);
}

static const ord_term *apply(ord_parser *p, ord_span name, const ord_term *left,
                             const ord_term *right)
{
    const ord_term *operands[] = {left, right};
    bool has_dimension = uses_dimension(left) || (right && uses_dimension(right));
    /* A long chain of operators grows deep with no recursion. */
    ord_parse_check_depth(p, left->depth);
    return ORD_TERM(p->module, .kind = ORD_PART_OPERATOR, .children = {operands, right ? 2 : 1},
                    .ints = ORD_INTS(has_dimension), .text = name);
}

static const ord_term *parse_sum(ord_parser *p);

static const ord_term *constant(ord_parser *p, int64_t value)
{
    return ORD_TERM(p->module, .kind = ORD_PART_CONSTANT, .ints = ORD_INTS(value));
}

/* MLIR prints the least 64-bit integer as a minus and 2^63, which it then cannot read. Negation
 * leaves that number as it is, so a spelling of it that MLIR does read can stand for the digits. */
static const ord_term *parse_constant(ord_parser *p)
{
    ord_magnitude value = ord_magnitude_of(p->lexer.token.span);
    if (value.bits != 64 || !value.is_power_of_two)
        return constant(p, ord_parse_natural(p, subject, INT64_MAX));
    ord_parse_take(p);
    ord_span minus = ord_span_of("-");
    return apply(p, minus, apply(p, minus, constant(p, INT64_MAX), NULL), constant(p, 1));
}

static const ord_term *parse_atom(ord_parser *p)
{
    if (ord_parse_at(p, ORD_TOKEN_INTEGER))
        return parse_constant(p);
    const affine_name *name = NULL;
    if (ord_parse_at(p, ORD_TOKEN_WORD))
        name = ord_map_get(&p->affine_names, p->lexer.token.span);
    if (!name || name->scope != p->affine_scope)
        ord_parse_unexpected(p, subject, "a dimension, a symbol or an integer");
    ord_parse_take(p);
    return name->meaning;
}

static const ord_term *parse_operand(ord_parser *p)
{
    if (!ord_parse_at(p, '-') && !ord_parse_at(p, '('))
        return parse_atom(p);
    ord_parse_descend(p);
    ord_token first = ord_parse_take(p);
    if (first.kind == '-')
        return ord_parse_ascend(p, apply(p, first.span, parse_operand(p), NULL));
    const ord_term *inner = parse_sum(p);
    ord_parse_expect(p, ')', subject);
    return ord_parse_ascend(p, inner);
}

static const ord_term *parse_product(ord_parser *p)
{
    const ord_term *left = parse_operand(p);
    while (ord_parse_at(p, '*') || ord_parse_at_word(p, "mod") ||
           ord_parse_at_word(p, "floordiv") || ord_parse_at_word(p, "ceildiv")) {
        ord_token sign = ord_parse_take(p);
        const ord_term *right = parse_operand(p);
        if (ord_affine_varies_with_dimensions(right) &&
            (sign.kind != '*' || ord_affine_varies_with_dimensions(left)))
            ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, sign.at, subject,
                           "a factor or divisor made of constants and symbols",
                           ord_parse_show(p, right));
        left = apply(p, sign.span, left, right);
    }
    return left;
}

static const ord_term *parse_sum(ord_parser *p)
{
    const ord_term *left = parse_product(p);
    while (ord_parse_at(p, '+') || ord_parse_at(p, '-')) {
        ord_span sign = ord_parse_take(p).span;
        left = apply(p, sign, left, parse_product(p));
    }
    return left;
}

static const ord_term *parse_constraint(ord_parser *p)
{
    const ord_term *left = parse_sum(p);
    if (!ord_parse_at(p, '>') && !ord_parse_at(p, '<') && !ord_parse_at(p, '='))
        ord_parse_unexpected(p, subject, "'>=', '<=' or '=='");
    char relation[] = {ord_parse_take(p).span.text[0], '='};
    ord_parse_expect(p, '=', subject);
    return apply(p, (ord_span){relation, 2}, left, parse_sum(p));
}

static const ord_term *parse_structure(ord_parser *p, ord_kind kind)
{
    int64_t counts[2];
    size_t mark = p->terms.count, count = 0;
    bool is_map = kind == ORD_ATTR_AFFINE_MAP;
    parse_header(p, counts);
    ord_parse_token(p, is_map ? ORD_TOKEN_ARROW : ':', subject, is_map ? "'->'" : "':'");
    ord_parse_expect(p, '(', subject);
    while (ord_parse_more(p, &count, ')', subject))
        ord_parse_push(p, is_map ? parse_sum(p) : parse_constraint(p));
    ord_parse_expect(p, '>', subject);
    return ORD_TERM(p->module, .kind = kind, .children = ord_parse_pop(p, mark),
                    .ints = {counts, 2});
}

const ord_term *ord_parse_affine_map(ord_parser *p)
{
    return parse_structure(p, ORD_ATTR_AFFINE_MAP);
}

const ord_term *ord_parse_affine_set(ord_parser *p)
{
    return parse_structure(p, ORD_ATTR_AFFINE_SET);
}

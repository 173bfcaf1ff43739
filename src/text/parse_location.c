/* The grammar of locations. */
#include "text/parser.h"

static const char subject[] = "location";

static const ord_term *parse_inner(ord_parser *p);

static const ord_term *make(ord_parser *p, ord_location_form form, ord_terms children)
{
    return ORD_TERM(p->module, .kind = ORD_ATTR_LOCATION, .children = children,
                    .ints = ORD_INTS(form));
}

static const ord_term *as_location(ord_parser *p, const ord_term *attr, ord_position at)
{
    if (attr->kind == ORD_ATTR_DIALECT)
        return make(p, ORD_LOCATION_DIALECT, ORD_TERMS(attr));
    if (attr->kind != ORD_ATTR_LOCATION)
        ord_parse_fail(p, ORD_E_INVALID_ATTRIBUTE, at, subject, "a location",
                       ord_parse_show(p, attr));
    return attr;
}

static const ord_term *parse_file_position(ord_parser *p, const ord_term *file)
{
    int64_t numbers[5] = {ORD_LOCATION_FILE};
    size_t count = 1;
    numbers[count++] = ord_parse_natural(p, subject, UINT32_MAX);
    if (ord_parse_accept(p, ':')) {
        numbers[count++] = ord_parse_natural(p, subject, UINT32_MAX);
        if (ord_parse_accept_word(p, "to")) {
            if (!ord_parse_at(p, ':'))
                numbers[count++] = ord_parse_natural(p, subject, UINT32_MAX);
            ord_parse_expect(p, ':', subject);
            numbers[count++] = ord_parse_natural(p, subject, UINT32_MAX);
        }
    }
    return ORD_TERM(p->module, .kind = ORD_ATTR_LOCATION, .children = ORD_TERMS(file),
                    .ints = {numbers, count});
}

static const ord_term *parse_file_or_name(ord_parser *p)
{
    const ord_term *name = ord_parse_string(p, ord_parse_take(p).span);
    if (ord_parse_accept(p, ':'))
        return parse_file_position(p, name);
    const ord_term *child = ord_parse_at(p, '(') ? ord_parse_location(p) : NULL;
    if (child && child->ints[0] == ORD_LOCATION_UNKNOWN)
        child = NULL;
    return make(p, ORD_LOCATION_NAME, ORD_TERMS(name, child));
}

static const ord_term *parse_callsite(ord_parser *p)
{
    ord_parse_expect(p, '(', subject);
    const ord_term *callee = parse_inner(p);
    if (!ord_parse_accept_word(p, "at"))
        ord_parse_unexpected(p, subject, "'at'");
    const ord_term *caller = parse_inner(p);
    ord_parse_expect(p, ')', subject);
    return make(p, ORD_LOCATION_CALLSITE, ORD_TERMS(callee, caller));
}

/* MLIR has no such bound, but without one, aliases would make fusing quadratic. */
enum { MOST_FUSED = 64 };

/* Adds a part to the fused location whose metadata is at `mark`, unless it says nothing new. */
static void add_part(ord_parser *p, size_t mark, const ord_term *part)
{
    if (part->ints[0] == ORD_LOCATION_UNKNOWN)
        return;
    for (size_t i = mark + 1; i < p->terms.count && i <= mark + MOST_FUSED; i++)
        if (ord_term_equal(p->terms.items[i], part))
            return;
    ord_parse_push(p, part);
}

static void fuse(ord_parser *p, size_t mark, const ord_term *part)
{
    if (part->ints[0] == ORD_LOCATION_FUSED && part->num_children - 1 <= MOST_FUSED &&
        ord_term_equal(part->children[0], p->terms.items[mark]))
        for (size_t i = 1; i < part->num_children; i++)
            add_part(p, mark, part->children[i]);
    else
        add_part(p, mark, part);
}

/* As in MLIR, what is left may be a location of another form. */
static const ord_term *parse_fused(ord_parser *p)
{
    size_t mark = p->terms.count, count = 0;
    bool has_metadata = ord_parse_accept(p, '<');
    ord_parse_push(p, has_metadata ? ord_parse_attribute(p) : NULL);
    if (has_metadata)
        ord_parse_expect(p, '>', subject);
    ord_parse_expect(p, '[', subject);
    while (ord_parse_more(p, &count, ']', subject))
        fuse(p, mark, parse_inner(p));
    ord_terms children = ord_parse_pop(p, mark);
    if (has_metadata || children.count > 2)
        return make(p, ORD_LOCATION_FUSED, children);
    return children.count == 2 ? children.items[1] : make(p, ORD_LOCATION_UNKNOWN, (ord_terms){0});
}

static const ord_term *parse_form(ord_parser *p)
{
    ord_position at = p->lexer.token.at;
    if (ord_parse_at(p, ORD_TOKEN_STRING))
        return parse_file_or_name(p);
    if (ord_parse_at(p, ORD_TOKEN_HASH))
        return as_location(p, ord_parse_extended(p), at);
    if (ord_parse_accept_word(p, "callsite"))
        return parse_callsite(p);
    if (ord_parse_accept_word(p, "fused"))
        return parse_fused(p);
    if (!ord_parse_accept_word(p, "unknown"))
        ord_parse_unexpected(p, subject, "a string, an alias, 'callsite', 'fused' or 'unknown'");
    return make(p, ORD_LOCATION_UNKNOWN, (ord_terms){0});
}

static const ord_term *parse_inner(ord_parser *p)
{
    ord_parse_descend(p);
    return ord_parse_ascend(p, parse_form(p));
}

const ord_term *ord_parse_location(ord_parser *p)
{
    ord_parse_expect(p, '(', subject);
    const ord_term *location = parse_inner(p);
    ord_parse_expect(p, ')', subject);
    return location;
}

void ord_parse_trailing_location(ord_parser *p, const ord_term **slot)
{
    if (!ord_parse_accept_word(p, "loc"))
        return;
    ord_parse_expect(p, '(', subject);
    ord_token first = p->lexer.token;
    bool is_alias = first.kind == ORD_TOKEN_HASH &&
                    !memchr(first.span.text, '.', first.span.length) &&
                    (p->lexer.cursor == p->lexer.end || *p->lexer.cursor != '<');
    if (is_alias)
        ORD_PUSH(&p->scratch, p->late_locations, (ord_late_location){slot, ord_parse_take(p)});
    else
        *slot = parse_inner(p);
    ord_parse_expect(p, ')', subject);
}

void ord_parse_resolve_locations(ord_parser *p)
{
    for (size_t i = 0; i < p->late_locations.count; i++) {
        ord_late_location late = p->late_locations.items[i];
        *late.slot = as_location(p, ord_parse_alias_use(p, late.alias), late.alias.at);
    }
}

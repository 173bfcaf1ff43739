/* What `#` and `!` introduce: aliases, and the types and attributes of dialects.
 *
 * Only a dialect knows the grammar inside its angle brackets, and MLIR compares the bodies of an
 * unregistered one byte for byte. So a body is kept as it was written, cut at each alias. */
#include "text/recall.h"

const ord_term *ord_parse_alias_use(ord_parser *p, ord_token name)
{
    const ord_term *term = ord_map_get(&p->aliases, name.span);
    if (!term)
        ord_parse_fail(p, ORD_E_UNDEFINED_ALIAS, name.at, "alias", "a name that is defined",
                       ord_parse_quote(p, name.span));
    if (term->weight > p->alias_budget)
        ord_parse_fail(p, ORD_E_LIMIT, name.at, "expansion of aliases",
                       ord_format(&p->scratch,
                                  "at most the limit of %d parts, and %d for each byte",
                                  ORD_ALIAS_BUDGET, ORD_ALIAS_BUDGET_PER_BYTE),
                       "more");
    p->alias_budget -= term->weight;
    return term;
}

void ord_parse_alias_definition(ord_parser *p)
{
    ord_token name = p->lexer.token;
    if (memchr(name.span.text, '.', name.span.length))
        ord_parse_unexpected(p, "alias", "a name without '.', which is for dialects");
    if (ord_map_get(&p->aliases, name.span))
        ord_parse_fail(p, ORD_E_REDEFINED_ALIAS, name.at, "alias", "a new name",
                       ord_parse_quote(p, name.span));
    ord_parse_take(p);
    ord_parse_expect(p, '=', "alias");
    const ord_term *term = name.kind == ORD_TOKEN_BANG ? ord_parse_type(p) : ord_parse_attribute(p);
    *ord_map_at(&p->aliases, name.span) = (void *)term;
    ord_recall_forget(p);
}

/* A line end inside a body is the same in a file saved with CRLF. */
static void push_text(ord_parser *p, const char *start, const char *end)
{
    ord_span text = {start, (size_t)(end - start)};
    if (memchr(start, '\r', text.length)) {
        p->text.count = 0;
        for (const char *at = start; at < end; at++)
            if (*at != '\r' || at + 1 == end || at[1] != '\n')
                ord_buffer_char(&p->text, *at);
        text = ord_buffer_span(&p->text);
    }
    if (text.length)
        ord_parse_push(p, ORD_TERM(p->module, .kind = ORD_PART_TEXT, .text = text));
}

/* The cursor is just past a sigil. Takes the name, and returns whether it has an alias's form. */
static bool scan_alias_name(ord_lexer *lexer)
{
    const char *start = lexer->cursor, *at = start;
    while (at < lexer->end &&
           (ord_is_word_part(*at) || (*at == '-' && (at + 1 == lexer->end || at[1] != '>'))))
        at++;
    lexer->cursor = at;
    return at > start && !memchr(start, '.', (size_t)(at - start)) &&
           (at == lexer->end || *at != '<');
}

static void push_alias(ord_parser *p, ord_span name)
{
    /* An unregistered dialect may use such names for ends of its own, so none need be defined. */
    const ord_term *target = ord_map_get(&p->aliases, name);
    ord_parse_push(p, ORD_TERM(p->module, .kind = ORD_PART_ALIAS,
                               .children = {&target, target != NULL}, .text = name));
}

_Noreturn static void fail_in_body(ord_parser *p, const char *wanted, const char *at)
{
    p->lexer.cursor = at;
    ord_parse_fail(
        p, ORD_E_SYNTAX, ord_lexer_position(&p->lexer), "dialect type or attribute", wanted,
        at == p->lexer.end ? "the end of the module" : ord_parse_quote(p, (ord_span){at, 1}));
}

/* The brackets that are still to be closed stand on the integer stack. */
static void match_bracket(ord_parser *p, const char *at)
{
    static const char opening[] = "<[({", closing[] = ">])}";
    const char *opens = at < p->lexer.end && *at ? strchr(opening, *at) : NULL;
    if (opens) {
        ord_parse_push_int(p, closing[opens - opening]);
    } else if (at == p->lexer.end || strchr(closing, *at)) {
        char wanted = (char)p->ints.items[--p->ints.count];
        if (at == p->lexer.end || *at != wanted)
            fail_in_body(p, ord_format(&p->scratch, "'%c'", wanted), at);
    }
}

/* The cursor is at the opening '<'. Pushes the pieces of the body. */
static void scan_body(ord_parser *p)
{
    ord_lexer *lexer = &p->lexer;
    const char *piece = lexer->cursor;
    size_t mark = p->ints.count;
    do {
        const char *at = lexer->cursor;
        while (at < lexer->end && (ord_is_word_part(*at) || *at == ' ' || *at == ','))
            at++;
        lexer->cursor = at;
        match_bracket(p, at);
        lexer->cursor++;
        if (*at == '"' && !ord_lexer_skip_string(lexer))
            fail_in_body(p, lexer->fault, lexer->cursor);
        if (*at == '-' && lexer->cursor < lexer->end && *lexer->cursor == '>') {
            lexer->cursor++;
        } else if (*at == '\n') {
            lexer->line++;
            lexer->line_start = lexer->cursor;
        } else if (*at == '\r' && (lexer->cursor == lexer->end || *lexer->cursor != '\n')) {
            fail_in_body(p, "a line feed after the carriage return", at);
        } else if ((*at == '#' || *at == '!') && scan_alias_name(lexer)) {
            push_text(p, piece, at);
            push_alias(p, (ord_span){at, (size_t)(lexer->cursor - at)});
            piece = lexer->cursor;
        }
    } while (p->ints.count > mark);
    push_text(p, piece, lexer->cursor);
}

static bool is_dialect_name(ord_span name)
{
    for (size_t i = 0; i < name.length && name.text[i] != '.'; i++)
        if (name.text[i] == '-')
            return false;
    return ord_is_word_start(name.text[0]);
}

const ord_term *ord_parse_extended(ord_parser *p)
{
    ord_token token = p->lexer.token;
    ord_span name = {token.span.text + 1, token.span.length - 1};
    bool has_body = p->lexer.cursor < p->lexer.end && *p->lexer.cursor == '<';
    if (!has_body && !memchr(name.text, '.', name.length))
        return ord_parse_alias_use(p, ord_parse_take(p));
    if (!is_dialect_name(name))
        ord_parse_unexpected(p, "dialect type or attribute", "the name of a dialect");

    const ord_term *defined = ord_parse_defined(p, has_body);
    if (defined)
        return defined;
    size_t mark = p->terms.count;
    ord_parse_push(p, NULL);
    if (has_body)
        scan_body(p);
    ord_lexer_next(&p->lexer);
    bool is_type = token.kind == ORD_TOKEN_BANG;
    if (!is_type && ord_parse_accept(p, ':')) {
        const ord_term *type = ord_parse_type(p);
        p->terms.items[mark] = type;
    }
    return ORD_TERM(p->module, .kind = is_type ? ORD_TYPE_DIALECT : ORD_ATTR_DIALECT,
                    .children = ord_parse_pop(p, mark), .text = name);
}

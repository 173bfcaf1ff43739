/* What the parser's files share. A syntax error unwinds the whole parse; errors in the names of
 * values and blocks are collected, and parsing goes on. */
#ifndef ORD_TEXT_PARSER_H
#define ORD_TEXT_PARSER_H

#include "ir/ir.h"
#include "report/report.h"
#include "support/limits.h"
#include "support/map.h"
#include "text/written.h"

typedef struct ord_value_name ord_value_name;
typedef struct ord_block_name ord_block_name;
typedef struct ord_forward_use ord_forward_use;
typedef struct ord_spelling ord_spelling;

typedef struct ord_late_location {
    const ord_term **slot;
    ord_token alias;
} ord_late_location;

typedef struct ord_parser {
    ord_lexer lexer;
    ord_module *module;
    ord_report *report;
    ord_arena scratch;
    bool has_name_errors;

    unsigned term_depth;
    uint64_t alias_budget, result_budget;
    ord_map aliases, distinct_ids, affine_names;
    uint32_t affine_scope;
    ORD_VEC(ord_late_location) late_locations;
    struct ord_bindings *bindings; /* For the parameters of a defined term. */

    ord_spelling *spellings;
    unsigned spelling_shift;
    const char *recalls_from; /* What was spelled before this may since mean something else. */

    /* Stacks on which lists are gathered. A rule leaves them as it found them. */
    ORD_VEC(const ord_term *) terms;
    ORD_VEC(int64_t) ints;
    ord_buffer text;

    ord_map value_names, block_names;
    ORD_VEC(void *) numbered_values; /* %0, %arg0, %1, ...: no part of the map. */
    size_t most_numbered;            /* Keeps that in proportion to the text. */
    ORD_VEC(ord_value_name *) open_values;
    ORD_VEC(ord_block_name *) open_blocks;
    ORD_VEC(ord_forward_use *) forward_uses;
    ord_written_names *written; /* NULL unless they are to be kept. */
} ord_parser;

/* ---- parser.c: errors, tokens and stacks ---- */

/* Runs `body` with the parser, whose module and report are set, at the start of the source. */
ord_status ord_parse_run(ord_parser *p, ord_source source, void (*body)(void *), void *data);

_Noreturn void ord_parse_fail(ord_parser *p, const char *code, ord_position at, const char *subject,
                              const char *wanted, const char *actual);
/* A syntax error at the current token. */
_Noreturn void ord_parse_unexpected(ord_parser *p, const char *subject, const char *wanted);
_Noreturn void ord_parse_missing(ord_parser *p, const char *subject, char wanted, bool or_comma);
_Noreturn void ord_parse_past_limit(ord_parser *p, const char *subject, uint64_t limit);

static inline bool ord_parse_at(const ord_parser *p, int kind)
{
    return p->lexer.token.kind == kind;
}

static inline bool ord_parse_at_word(const ord_parser *p, const char *word)
{
    return ord_parse_at(p, ORD_TOKEN_WORD) && ord_span_is(p->lexer.token.span, word);
}

static inline ord_token ord_parse_take(ord_parser *p)
{
    ord_token token = p->lexer.token;
    ord_lexer_next(&p->lexer);
    return token;
}

static inline bool ord_parse_accept(ord_parser *p, int kind)
{
    if (!ord_parse_at(p, kind))
        return false;
    ord_lexer_next(&p->lexer);
    return true;
}

static inline bool ord_parse_accept_word(ord_parser *p, const char *word)
{
    return ord_parse_at_word(p, word) && ord_parse_accept(p, ORD_TOKEN_WORD);
}

static inline void ord_parse_expect(ord_parser *p, char punctuation, const char *subject)
{
    if (!ord_parse_accept(p, punctuation))
        ord_parse_missing(p, subject, punctuation, false);
}

static inline ord_token ord_parse_token(ord_parser *p, int kind, const char *subject,
                                        const char *wanted)
{
    if (!ord_parse_at(p, kind))
        ord_parse_unexpected(p, subject, wanted);
    return ord_parse_take(p);
}

/* For `while (ord_parse_more(p, &count, ')', ...))`: eats commas and the closing token. */
ORD_INLINE bool ord_parse_more(ord_parser *p, size_t *count, char close, const char *subject)
{
    bool is_closed = ord_parse_at(p, close);
    if (!is_closed && *count && !ord_parse_at(p, ','))
        ord_parse_missing(p, subject, close, true);
    if (is_closed || *count)
        ord_lexer_next(&p->lexer);
    *count += !is_closed;
    return !is_closed;
}

int64_t ord_parse_natural(ord_parser *p, const char *subject, int64_t most);

const char *ord_parse_quote(ord_parser *p, ord_span text);
const char *ord_parse_show(ord_parser *p, const ord_term *term);

static inline void ord_parse_push(ord_parser *p, const ord_term *term)
{
    ORD_PUSH(&p->scratch, p->terms, term);
}

static inline void ord_parse_push_int(ord_parser *p, int64_t value)
{
    ORD_PUSH(&p->scratch, p->ints, value);
}

/* Pops everything above the mark. The range holds until the next push. */
static inline ord_terms ord_parse_pop(ord_parser *p, size_t mark)
{
    ord_terms popped = {p->terms.items + mark, p->terms.count - mark};
    p->terms.count = mark;
    return popped;
}

static inline ord_ints ord_parse_pop_ints(ord_parser *p, size_t mark)
{
    ord_ints popped = {p->ints.items + mark, p->ints.count - mark};
    p->ints.count = mark;
    return popped;
}

static inline void ord_parse_check_depth(ord_parser *p, unsigned depth)
{
    if (depth > ORD_MAX_TERM_DEPTH)
        ord_parse_past_limit(p, "nesting depth of a type or attribute", ORD_MAX_TERM_DEPTH);
}

/* Every recursive rule runs between this and the next. */
static inline void ord_parse_descend(ord_parser *p)
{
    ord_parse_check_depth(p, ++p->term_depth);
}

/* Aliases and chains of affine operators make a term deeper than the recursion that read it. */
static inline const ord_term *ord_parse_ascend(ord_parser *p, const ord_term *parsed)
{
    p->term_depth--;
    ord_parse_check_depth(p, parsed->depth);
    return parsed;
}

/* ---- One function a grammar rule ---- */

const ord_term *ord_parse_type(ord_parser *p);
/* Pushes the inputs and then the results of `(...) -> ...`, and returns the number of inputs. */
size_t ord_parse_signature(ord_parser *p);
const ord_term *ord_parse_attribute(ord_parser *p);
/* `text` is a bare word or a quoted literal. */
const ord_term *ord_parse_string(ord_parser *p, ord_span text);

/* A literal with its sign, before its type is known. */
typedef struct ord_number {
    ord_token token;
    bool negative;
    ord_magnitude value; /* Of an integer token. */
} ord_number;

ord_number ord_parse_number(ord_parser *p, const char *subject);
/* Of an integer, 'true' or 'false'. */
int64_t ord_number_low_bits(ord_number number);
void ord_parse_check_number(ord_parser *p, ord_number number, const ord_term *type);
const ord_term *ord_parse_make_number(ord_parser *p, ord_number number, const ord_term *type);

/* These start after their keyword. */
const ord_term *ord_parse_dense_array(ord_parser *p);
const ord_term *ord_parse_dense(ord_parser *p);
const ord_term *ord_parse_sparse(ord_parser *p);
const ord_term *ord_parse_dense_resource(ord_parser *p);
const ord_term *ord_parse_affine_map(ord_parser *p);
const ord_term *ord_parse_affine_set(ord_parser *p);
const ord_term *ord_parse_location(ord_parser *p);

/* Reads `loc(...)` if it is there. Its alias may be defined later in the text. */
void ord_parse_trailing_location(ord_parser *p, const ord_term **slot);
void ord_parse_resolve_locations(ord_parser *p);

/* An alias or a dialect's term, at a `#` or `!` token. */
const ord_term *ord_parse_extended(ord_parser *p);
/* The same for a dialect that is loaded. NULL, with nothing read, if its body is to stay text. */
const ord_term *ord_parse_defined(ord_parser *p, bool has_body);
const ord_term *ord_parse_alias_use(ord_parser *p, ord_token name);
void ord_parse_alias_definition(ord_parser *p);
void ord_parse_resources(ord_parser *p);

/* ---- names.c: the scopes of values and blocks ---- */

typedef struct ord_scope {
    size_t values, blocks;
} ord_scope;

ord_scope ord_names_open(const ord_parser *p);
void ord_names_close(ord_parser *p, ord_scope scope);
void ord_names_define_values(ord_parser *p, ord_token token, ord_value **values, size_t count);
/* Fills the slot now, or when the name is defined. */
void ord_names_use_value(ord_parser *p, ord_token token, size_t index, const ord_term *type,
                         ord_value **slot);
ord_block *ord_names_define_block(ord_parser *p, ord_token token, const ord_region *region);
ord_block *ord_names_use_block(ord_parser *p, ord_token token, const ord_region *region);
void ord_names_finish(ord_parser *p);

#endif

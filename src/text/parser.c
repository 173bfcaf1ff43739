/* The parser's plumbing: errors, token tests, and the stacks that lists are gathered on. */
#include "text/parser.h"
#include "support/limits.h"
#include "text/print.h"

#include <inttypes.h>

_Noreturn void ord_parse_fail(ord_parser *p, const char *code, ord_position at, const char *subject,
                              const char *wanted, const char *actual)
{
    ord_report_add(p->report, &p->report->entries, code, at, subject, wanted, actual);
    bool is_limit = strcmp(code, ORD_E_LIMIT) == 0;
    bool is_custom = strcmp(code, ORD_E_CUSTOM_SYNTAX) == 0;
    ord_arena_raise(&p->scratch, is_limit    ? ORD_PAST_LIMIT
                                 : is_custom ? ORD_CUSTOM_SYNTAX
                                             : ORD_INVALID);
}

_Noreturn void ord_parse_unexpected(ord_parser *p, const char *subject, const char *wanted)
{
    ord_token token = p->lexer.token;
    const char *actual =
        token.kind == ORD_TOKEN_END ? "the end of the module" : ord_parse_quote(p, token.span);
    ord_parse_fail(p, ORD_E_SYNTAX, token.at, subject,
                   token.kind == ORD_TOKEN_BAD ? p->lexer.fault : wanted, actual);
}

_Noreturn void ord_parse_past_limit(ord_parser *p, const char *subject, uint64_t limit)
{
    ord_parse_fail(p, ORD_E_LIMIT, p->lexer.token.at, subject,
                   ord_format(&p->scratch, "at most the limit of %" PRIu64, limit), "more");
}

const char *ord_parse_quote(ord_parser *p, ord_span text)
{
    return ord_format(&p->scratch, "'%s'", ord_excerpt(&p->scratch, text));
}

const char *ord_parse_show(ord_parser *p, const ord_term *term)
{
    return ord_term_show(&p->scratch, term);
}

bool ord_parse_accept_word(ord_parser *p, const char *word)
{
    return ord_parse_at_word(p, word) && ord_parse_accept(p, ORD_TOKEN_WORD);
}

void ord_parse_expect(ord_parser *p, char punctuation, const char *subject)
{
    if (!ord_parse_accept(p, punctuation))
        ord_parse_unexpected(p, subject, ord_format(&p->scratch, "'%c'", punctuation));
}

ord_token ord_parse_token(ord_parser *p, int kind, const char *subject, const char *wanted)
{
    if (!ord_parse_at(p, kind))
        ord_parse_unexpected(p, subject, wanted);
    return ord_parse_take(p);
}

bool ord_parse_more(ord_parser *p, size_t *count, char close, const char *subject)
{
    if (ord_parse_accept(p, close))
        return false;
    if (*count && !ord_parse_accept(p, ','))
        ord_parse_unexpected(p, subject, ord_format(&p->scratch, "',' or '%c'", close));
    ++*count;
    return true;
}

int64_t ord_parse_natural(ord_parser *p, const char *subject, int64_t most)
{
    if (!ord_parse_at(p, ORD_TOKEN_INTEGER))
        ord_parse_unexpected(p, subject, "an integer");
    ord_magnitude value = ord_magnitude_of(p->lexer.token.span);
    if (value.bits > 63 || (int64_t)value.low > most)
        ord_parse_unexpected(p, subject, ord_format(&p->scratch, "at most %" PRId64, most));
    ord_parse_take(p);
    return (int64_t)value.low;
}

void ord_parse_push(ord_parser *p, const ord_term *term)
{
    ORD_PUSH(&p->scratch, p->terms, term);
}

void ord_parse_push_int(ord_parser *p, int64_t value)
{
    ORD_PUSH(&p->scratch, p->ints, value);
}

ord_terms ord_parse_pop(ord_parser *p, size_t mark)
{
    ord_terms popped = {p->terms.items + mark, p->terms.count - mark};
    p->terms.count = mark;
    return popped;
}

ord_ints ord_parse_pop_ints(ord_parser *p, size_t mark)
{
    ord_ints popped = {p->ints.items + mark, p->ints.count - mark};
    p->ints.count = mark;
    return popped;
}

void ord_parse_check_depth(ord_parser *p, unsigned depth)
{
    if (depth > ORD_MAX_TERM_DEPTH)
        ord_parse_past_limit(p, "nesting depth of a type or attribute", ORD_MAX_TERM_DEPTH);
}

void ord_parse_descend(ord_parser *p)
{
    ord_parse_check_depth(p, ++p->term_depth);
}

/* Aliases and chains of affine operators make a term deeper than the recursion that read it. */
const ord_term *ord_parse_ascend(ord_parser *p, const ord_term *parsed)
{
    p->term_depth--;
    ord_parse_check_depth(p, parsed->depth);
    return parsed;
}

typedef struct parse_job {
    ord_parser *p;
    ord_source source;
    void (*body)(void *);
    void *data;
} parse_job;

static void start(void *data)
{
    const parse_job *job = data;
    ord_parser *p = job->p;
    if (job->source.length > ORD_MAX_INPUT_BYTES)
        ord_parse_past_limit(p, "size of the input in bytes", ORD_MAX_INPUT_BYTES);
    p->lexer = ord_lexer_start(job->source);
    ORD_RESERVE(&p->scratch, p->terms, 1);
    ORD_RESERVE(&p->scratch, p->ints, 1);
    job->body(job->data);
}

ord_status ord_parse_run(ord_parser *p, ord_source source, void (*body)(void *), void *data)
{
    p->alias_budget = ORD_ALIAS_BUDGET + ORD_ALIAS_BUDGET_PER_BYTE * (uint64_t)source.length;
    p->result_budget = source.length + ORD_SPARE_RESULTS;
    p->text.arena = &p->scratch;
    p->aliases = p->distinct_ids = p->affine_names = p->value_names = p->block_names =
        (ord_map){.arena = &p->scratch};
    ord_status status = ord_try((ord_arena *[]){&p->scratch, &p->module->arena, &p->report->arena},
                                start, &(parse_job){p, source, body, data});
    ord_arena_release(&p->scratch);
    return status;
}

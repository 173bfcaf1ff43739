/* The parser's plumbing: errors, token tests, and the stacks that lists are gathered on. */
#include "text/parser.h"
#include "text/print.h"
#include "text/recall.h"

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

_Noreturn void ord_parse_missing(ord_parser *p, const char *subject, char wanted, bool or_comma)
{
    ord_parse_unexpected(p, subject,
                         ord_format(&p->scratch, "%s'%c'", or_comma ? "',' or " : "", wanted));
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
    ord_recall_start(p, job->source.length);
    ord_recall_forget(p);
    ORD_RESERVE(&p->scratch, p->terms, 1);
    ORD_RESERVE(&p->scratch, p->ints, 1);
    job->body(job->data);
}

ord_status ord_parse_run(ord_parser *p, ord_source source, void (*body)(void *), void *data)
{
    p->alias_budget = ORD_ALIAS_BUDGET + ORD_ALIAS_BUDGET_PER_BYTE * (uint64_t)source.length;
    p->result_budget = source.length + ORD_SPARE_RESULTS;
    ord_room room;
    ord_arena_lend(&p->scratch, &room);
    p->most_numbered = source.length / 16;
    p->text.arena = &p->scratch;
    p->aliases = p->distinct_ids = p->affine_names = p->value_names = p->block_names =
        (ord_map){.arena = &p->scratch};
    ord_status status = ord_try((ord_arena *[]){&p->scratch, &p->module->arena, &p->report->arena},
                                start, &(parse_job){p, source, body, data});
    ord_arena_release(&p->scratch);
    return status;
}

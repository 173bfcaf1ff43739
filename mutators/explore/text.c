/* Mutating text that ordeal cannot parse, such as custom syntax, for hand-written parsers. */
#include "core/mutate.h"
#include "explore/token_list.h"

typedef struct job {
    ord_editor e;
    const ord_request *request;
    ord_buffer *out;
    bool is_made;
} job;

typedef const char *text_edit(ord_editor *e, const ord_token_list *tokens, size_t at);

/* With the bracket that follows a word, or that the token opens. */
static size_t end_of_unit(const ord_token_list *tokens, size_t at)
{
    at += at + 1 < tokens->count && tokens->items[at].kind > ORD_TOKEN_BAD &&
          tokens->items[at + 1].kind == '<';
    if (!ord_token_is_one_of(tokens->items[at], "<[({"))
        return at + 1;
    return ORD_MIN(ord_end_of_run(tokens, at + 1, "") + 1, tokens->count);
}

/* A clause is a keyword or some punctuation, and the unit after it. */
static size_t end_of_clause(ord_editor *e, const ord_token_list *tokens, size_t at)
{
    size_t end = end_of_unit(tokens, at);
    while (end < tokens->count && !ord_token_is_one_of(tokens->items[end], ">])}") &&
           ord_one_in(e->random, 2))
        end = end_of_unit(tokens, end);
    return end;
}

static const char *drop_clause(ord_editor *e, const ord_token_list *tokens, size_t at)
{
    return ord_replace_tokens(e->scratch, tokens, at, end_of_clause(e, tokens, at), "");
}

static const char *repeat_clause(ord_editor *e, const ord_token_list *tokens, size_t at)
{
    size_t end = end_of_clause(e, tokens, at);
    const char *clause = ord_tokens_text(e->scratch, tokens, at, end);
    return ord_replace_tokens(e->scratch, tokens, at, end,
                              ord_format(e->scratch, "%s %s", clause, clause));
}

static const char *empty_brackets(ord_editor *e, const ord_token_list *tokens, size_t at)
{
    size_t end = ord_end_of_run(tokens, at + 1, "");
    return ord_token_is_one_of(tokens->items[at], "<[({") && end > at + 1
               ? ord_replace_tokens(e->scratch, tokens, at + 1, end, "")
               : NULL;
}

static bool is_type(const ord_token_list *tokens, size_t at)
{
    ord_token token = tokens->items[at];
    bool is_sized = token.span.length > 1 && strchr("if", token.span.text[0]) &&
                    ord_is_digit(token.span.text[1]);
    return token.kind == ORD_TOKEN_BANG ||
           (token.kind == ORD_TOKEN_WORD &&
            (is_sized || ord_span_is(token.span, "index") || end_of_unit(tokens, at) > at + 1));
}

/* A value keeps its type only if that changes everywhere. */
static const char *replace_everywhere(ord_editor *e, ord_span text, const char *old,
                                      const char *new)
{
    ord_buffer out = {.arena = e->scratch};
    for (const char *at; (at = ord_span_find(text, old));
         text = ord_span_from(text, at + strlen(old)))
        ord_buffer_format(&out, "%.*s%s", (int)(at - text.text), text.text, new);
    ord_buffer_add(&out, text.text, text.length);
    return ord_buffer_text(&out);
}

static const char *replace_type(ord_editor *e, const ord_token_list *tokens, size_t at)
{
    static const char *const types[] = {"i1",
                                        "i0",
                                        "f32",
                                        "index",
                                        "none",
                                        "vector<f32>",
                                        "vector<4xi8>",
                                        "vector<[2]x3xf16>",
                                        "tensor<*xf32>",
                                        "tensor<f32>",
                                        "tensor<?x0xi32>",
                                        "memref<*xi8>",
                                        "memref<f32>",
                                        "memref<?x4xf32>",
                                        "tuple<>",
                                        "() -> ()",
                                        "complex<f32>"};
    while (at < tokens->count && !is_type(tokens, at))
        at++;
    if (at == tokens->count)
        return NULL;
    size_t end = end_of_unit(tokens, at);
    const char *type = ORD_PICK(e->random, types);
    return ord_one_in(e->random, 3)
               ? ord_replace_tokens(e->scratch, tokens, at, end, type)
               : replace_everywhere(e, tokens->text, ord_tokens_text(e->scratch, tokens, at, end),
                                    type);
}

static const char *replace_unit(ord_editor *e, const ord_token_list *tokens, size_t at)
{
    static const char *const units[] = {"0",  "-1",   "1.0", "\"\"", "[]",   "{}", "()",
                                        "<>", "unit", "@a",  "?",    "[[]]", "i1", "dense<0>"};
    size_t other = ord_random_below(e->random, tokens->count);
    const char *unit = ord_one_in(e->random, 2)
                           ? ORD_PICK(e->random, units)
                           : ord_tokens_text(e->scratch, tokens, other, end_of_unit(tokens, other));
    return ord_replace_tokens(e->scratch, tokens, at, end_of_unit(tokens, at), unit);
}

/* Mostly one on a line that names the op, and after its name. */
static size_t choose_token(job *j, const ord_token_list *tokens)
{
    const char *name = j->request->op_name;
    size_t chosen = ord_random_below(j->e.random, tokens->count), seen = 0;
    uint32_t line = 0;
    for (size_t i = 0; name && i < tokens->count; i++) {
        ord_token token = tokens->items[i];
        if (token.at.line == line && ord_random_keeps(j->e.random, &seen))
            chosen = i;
        line = ord_span_is(token.span, name) ? token.at.line : line;
    }
    return ord_one_in(j->e.random, 5) ? ord_random_below(j->e.random, tokens->count) : chosen;
}

static void mutate(void *data)
{
    enum { TRIES = 8 };
    static text_edit *const edits[] = {
        ord_edit_token, ord_edit_token, ord_edit_token, drop_clause,  drop_clause, repeat_clause,
        empty_brackets, empty_brackets, replace_type,   replace_type, replace_unit};
    job *j = data;
    ord_token_list tokens = ord_tokenize(j->e.scratch, j->request->parent);
    for (int i = 0; i < TRIES && tokens.count && !j->is_made; i++) {
        size_t at = choose_token(j, &tokens);
        const char *edited = ORD_PICK(j->e.random, edits)(&j->e, &tokens, at);
        j->is_made = edited && !ord_span_is(tokens.text, edited);
        j->out->count = 0;
        if (j->is_made)
            ord_buffer_format(j->out, ORD_CLAIM_HEADER "edit-text claim: unknown\n%s", edited);
    }
}

ord_mutant_status ord_mutate_text(const ord_request *request, ord_buffer *out)
{
    ord_arena scratch = {0};
    ord_random random = request->random;
    job j = {{.scratch = &scratch, .random = &random}, request, .out = out};
    ord_status status = ord_try((ord_arena *[]){&scratch, out->arena, NULL}, mutate, &j);
    ord_arena_release(&scratch);
    return status != ORD_OK ? ORD_MUTANT_NO_MEMORY
           : j.is_made      ? ORD_MUTANT_MADE
                            : ORD_MUTANT_NO_SITE;
}

/* Edits of a list of tokens. */
#include "explore/token_list.h"

#include <inttypes.h>

ord_token_list ord_tokenize(ord_arena *arena, ord_span text)
{
    ord_token_list tokens = {.text = text};
    for (ord_lexer lexer = ord_lexer_start((ord_source){text.text, text.length, 1});
         lexer.token.kind != ORD_TOKEN_END; ord_lexer_next(&lexer))
        ORD_PUSH(arena, tokens, lexer.token);
    return tokens;
}

bool ord_token_is_one_of(ord_token token, const char *punctuation)
{
    return token.kind && token.kind < ORD_TOKEN_END && strchr(punctuation, token.kind);
}

size_t ord_end_of_run(const ord_token_list *tokens, size_t first, const char *stops)
{
    size_t end = first;
    for (size_t depth = 0; end < tokens->count; end++) {
        ord_token token = tokens->items[end];
        if (!depth && (ord_token_is_one_of(token, ">])}") || ord_token_is_one_of(token, stops)))
            break;
        depth += ord_token_is_one_of(token, "<[({");
        depth -= ord_token_is_one_of(token, ">])}");
    }
    return end;
}

const char *ord_tokens_text(ord_arena *arena, const ord_token_list *tokens, size_t first,
                            size_t end)
{
    const char *start = tokens->items[first].span.text;
    ord_span last = tokens->items[end - 1].span;
    return ord_arena_text(arena, start, (size_t)(last.text + last.length - start));
}

const char *ord_replace_tokens(ord_arena *arena, const ord_token_list *tokens, size_t first,
                               size_t end, const char *replacement)
{
    ord_span last = tokens->items[end - 1].span;
    ord_span head = ord_span_before(tokens->text, tokens->items[first].span.text),
             tail = ord_span_from(tokens->text, last.text + last.length);
    return ord_format(arena, "%.*s%s%.*s", (int)head.length, head.text, replacement,
                      (int)tail.length, tail.text);
}

static const char *other_token(ord_editor *e, const ord_token_list *tokens, ord_token token)
{
    static const char *const words[] = {"i1", "i64", "f32", "index", "none", "true", "d0", "s0"};
    if (token.kind == ORD_TOKEN_INTEGER)
        return ord_format(e->scratch, "%" PRId64,
                          ord_random_boundary(e, (int64_t)ord_magnitude_of(token.span).low));
    if (token.kind == ORD_TOKEN_FLOAT)
        return ord_one_in(e->random, 2) ? "0.0" : "1.0e+300";
    if (token.kind == ORD_TOKEN_STRING)
        return "\"\"";
    size_t other = ord_random_below(e->random, tokens->count);
    return tokens->items[other].kind == token.kind
               ? ord_tokens_text(e->scratch, tokens, other, other + 1)
               : ORD_PICK(e->random, words);
}

const char *ord_edit_token(ord_editor *e, const ord_token_list *tokens, size_t at)
{
    if (tokens->items[at].kind > ORD_TOKEN_BAD)
        return ord_replace_tokens(e->scratch, tokens, at, at + 1,
                                  other_token(e, tokens, tokens->items[at]));
    size_t first = at + 1, end = ord_end_of_run(tokens, first, ",");
    if (!ord_token_is_one_of(tokens->items[at], ",<[({") || end == first)
        return NULL;
    const char *item = ord_tokens_text(e->scratch, tokens, first, end);
    bool repeats = ord_one_in(e->random, 2);
    if (!repeats && end < tokens->count && tokens->items[end].kind == ',')
        end++;
    else if (!repeats && tokens->items[at].kind == ',')
        first--;
    return ord_replace_tokens(e->scratch, tokens, first, end,
                              repeats ? ord_format(e->scratch, "%s, %s", item, item) : "");
}

/* Guesses for an example whose syntax is out of date, or has placeholders in it. */
#include "examples/text.h"
#include "spelling/text.h"
#include "text/lexer.h"

typedef struct slip {
    ord_arena *arena;
    const char *text, *error;
    const ord_statement *statement;
    size_t at, end; /* The piece at fault. */
    ord_words guesses;
} slip;

static void put(slip *s, size_t start, size_t end, const char *piece)
{
    ORD_PUSH(s->arena, s->guesses, ord_spliced(s->arena, s->text, start, end, piece));
}

/* Where the list that the piece is in ends: at a region, a closing bracket or the statement's end.
 */
static size_t end_of_list(const slip *s, const char *stops)
{
    size_t at = s->at;
    while (at < s->statement->end && !strchr(stops, s->text[at]))
        at = ord_past_group(s->text, at);
    return ORD_MIN(at, ORD_MAX(s->at, s->statement->end));
}

/* One for each of the values before it, back to the nearest open parenthesis. */
static void put_types(slip *s, const char *token)
{
    static const char *const types[] = {"index", "i32"};
    size_t count = 0;
    for (size_t at = s->at; s->text + at > s->statement->name.text && s->text[at - 1] != '('; at--)
        count += s->text[at - 1] == '%';
    for (size_t i = 0; i < ORD_COUNT(types); i++) {
        ord_buffer list = {.arena = s->arena};
        ord_buffer_format(&list, " %s %s", token, types[i]);
        for (size_t j = 1; *token == ':' && j < count; j++)
            ord_buffer_format(&list, ", %s", types[i]);
        ord_buffer_char(&list, ' ');
        put(s, s->at, s->at, ord_buffer_text(&list));
    }
}

static void put_token(slip *s, const char *token)
{
    const char *piece = s->text + s->at;
    int length = (int)(s->end - s->at);
    size_t end = end_of_list(s, "{>)\n");
    if (strcmp(token, ":") == 0 || strcmp(token, "->") == 0)
        put_types(s, token);
    else if (*token == '<' && *piece == '"' && length > 2)
        put(s, s->at, s->end, ord_format(s->arena, "<%.*s>", length - 2, piece + 1));
    else if (*token == '[')
        put(s, s->at, s->at, "[%position]");
    else if (*token == '(' ||
             (*token == '{' && *piece != '<' && end > s->at && s->text[end] == '{'))
        put(s, s->at, end, ord_format(s->arena, "(%.*s)", (int)(end - s->at), piece));
    else if (ord_is_word_start(*token) || *token == ',')
        put(s, s->at, s->at, ord_format(s->arena, " %s ", token));
    if (ord_is_word_start(*token))
        put(s, s->at, s->end, ord_format(s->arena, " %s ", token));
}

ord_words ord_guess_syntax(ord_arena *arena, const char *text, const ord_statement *statement,
                           size_t at, const char *error)
{
    at += strspn(text + at, " \n");
    at = ORD_MIN(at, statement->end);
    size_t end = ord_past_piece(text, at + (text[at] == '%'));
    if (ord_text_starts(text + at, "->"))
        end = at + 2;
    else if (end == at || text[end] == '(')
        end = ord_past_group(text, end);
    slip s = {arena, text, error, statement, at, .end = ORD_MIN(end, statement->end)};
    const char *token = strstr(error, "expected '");
    if (text + at <= statement->name.text)
        return s.guesses;
    if (token) {
        token += strlen("expected '");
        put_token(&s, ord_arena_text(arena, token, strcspn(token, "'")));
    } else if (strstr(error, "keyword") && text[at] == '<' && s.end > at + 2) {
        put(&s, at, s.end, ord_arena_text(arena, text + at + 1, s.end - at - 2));
    } else if (strstr(error, "function type") && ord_is_word_start(text[at])) {
        bool lacks_sigil = memchr(text + at, '.', ord_past_word(text, at) - at);
        put(&s, at, lacks_sigil ? at : s.end, lacks_sigil ? "!" : "f32");
    }
    put(&s, at, s.end, " ");
    put(&s, at, end_of_list(&s, "{:)"), " ");
    return s.guesses;
}

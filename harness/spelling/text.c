/* Cutting and joining the text of types and attributes. */
#include "spelling/text.h"
#include "text/lexer.h"

static const char openers[] = "<([{", closers[] = ">)]}";

static bool opens(char c)
{
    return c && strchr(openers, c);
}

static bool closes(const char *text, size_t at)
{
    return text[at] && strchr(closers, text[at]) && !(text[at] == '>' && at && text[at - 1] == '-');
}

static size_t past_string(const char *text, size_t at)
{
    for (at++; text[at] && text[at] != '"'; at++)
        at += text[at] == '\\' && text[at + 1];
    return at + (text[at] != '\0');
}

size_t ord_past_group(const char *text, size_t at)
{
    for (size_t depth = 0; text[at];) {
        depth += opens(text[at]);
        depth -= depth && closes(text, at);
        at = text[at] == '"' ? past_string(text, at) : at + 1;
        if (!depth)
            break;
    }
    return at;
}

size_t ord_past_word(const char *text, size_t at)
{
    while (ord_is_word_part(text[at]))
        at++;
    return at;
}

size_t ord_past_piece(const char *text, size_t at)
{
    if (text[at] == '"')
        return past_string(text, at);
    size_t end = ord_past_word(text, at + (text[at] && strchr("!#@-", text[at])));
    return end > at && text[end] == '<' ? ord_past_group(text, end) : end;
}

const char *ord_spliced(ord_arena *arena, const char *text, size_t start, size_t end,
                        const char *piece)
{
    return ord_format(arena, "%.*s%s%s", (int)start, text, piece, text + end);
}

const char *ord_tidied(ord_arena *arena, const char *text)
{
    ord_buffer out = {.arena = arena}, owed = {.arena = arena};
    for (size_t at = 0, end; text[at]; at = end) {
        end = text[at] == '"' ? past_string(text, at) : at + 1;
        if (text[at] == '/' && text[end] == '/') {
            end += strcspn(text + end, "\n");
        } else if (strchr(" \t\r\n", text[at])) {
            ord_buffer_put(&out, out.count && out.items[out.count - 1] != ' ' ? " " : "");
        } else if (closes(text, at)) {
            bool is_owed = owed.count && memchr(owed.items, text[at], owed.count);
            for (char last = '\0'; is_owed && last != text[at]; ord_buffer_char(&out, last))
                last = owed.items[--owed.count];
        } else {
            if (opens(text[at]))
                ord_buffer_char(&owed, closers[strchr(openers, text[at]) - openers]);
            ord_buffer_add(&out, text + at, end - at);
        }
    }
    while (owed.count)
        ord_buffer_char(&out, owed.items[--owed.count]);
    return ord_buffer_text(&out);
}

bool ord_has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && strcmp(text + length - wanted, suffix) == 0;
}

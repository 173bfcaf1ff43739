/* Finding the statements of an example. */
#include "examples/text.h"
#include "spelling/text.h"
#include "text/lexer.h"

enum { LONGEST_EXAMPLE = 16 << 10, DEEPEST = 32 };

static size_t past_space(const char *text, size_t at)
{
    return at + strspn(text + at, " \t\n");
}

size_t ord_past_name(const char *text, size_t at)
{
    for (at++; ord_is_word_part(text[at]) || (text[at] == '-' && text[at + 1] != '>');)
        at++;
    return at;
}

size_t ord_past_label(const char *text, size_t region_start)
{
    size_t at = past_space(text, region_start);
    if (text[at] != '^')
        return region_start;
    at = past_space(text, ord_past_name(text, at));
    at = text[at] == '(' ? past_space(text, ord_past_group(text, at)) : at;
    return at + (text[at] == ':');
}

const char *ord_example_cleaned(ord_arena *arena, const char *example)
{
    ord_buffer out = {.arena = arena};
    size_t braces = 0;
    if (strstr(example, "::=") || strlen(example) > LONGEST_EXAMPLE)
        return "";
    for (size_t at = 0, end; example[at]; at = end) {
        const char *rest = example + at;
        end =
            *rest == '"' ? ORD_MIN(ord_past_group(example, at), at + strcspn(rest, "\n")) : at + 1;
        if (ord_text_starts(rest, "//")) {
            end = at + strcspn(rest, "\n");
        } else if (ord_text_starts(rest, "/*") && strstr(rest, "*/")) {
            end = (size_t)(strstr(rest, "*/") - example) + 2;
        } else if (ord_text_starts(rest, "...") || ord_text_starts(rest, ", ...")) {
            end = at + strspn(rest, ", ");
            end += strspn(example + end, ".");
        } else if (*rest == '$' && at && example[at - 1] == ' ') {
            ord_buffer_char(&out, '%');
        } else if (*rest != '\r' && (*rest != '}' || braces)) {
            braces += *rest == '{';
            braces -= *rest == '}';
            ord_buffer_add(&out, rest, end - at);
        }
    }
    while (braces--)
        ord_buffer_put(&out, "\n}");
    ord_buffer_char(&out, '\n');
    return ord_buffer_text(&out);
}

/* Past "%a, %b:2 =", or else `at`. */
static size_t past_results(const char *text, size_t start)
{
    for (size_t at = start; text[at] == '%'; at = past_space(text, at + 1)) {
        at = ord_past_name(text, at);
        at = past_space(
            text, text[at] == ':' && ord_is_digit(text[at + 1]) ? ord_past_word(text, at + 1) : at);
        if (text[at] == '=')
            return at + 1 + strspn(text + at + 1, " ");
        if (text[at] != ',')
            break;
    }
    return start;
}

static ord_span name_at(const char *text, size_t at)
{
    at = past_space(text, past_results(text, at));
    at += text[at] == '"';
    size_t end = ord_past_word(text, at + (text[at] && strchr("#!^", text[at])));
    return (ord_span){text + at, end - at};
}

static bool is_assigned(const char *text, size_t end)
{
    return text[end + strspn(text + end, "\" ")] == '=';
}

static bool surely_starts(const char *text, size_t at)
{
    size_t head = past_results(text, at);
    if (head > at)
        return text[head] != '%';
    ord_span name = name_at(text, at);
    bool has_value = is_assigned(name.text, name.length);
    if (text[at] == '#' || text[at] == '!')
        return has_value;
    if (text[at] == '^')
        return text[ord_past_label(text, at) - 1] == ':';
    return ord_is_word_start(*name.text) && !has_value &&
           (memchr(name.text, '.', name.length) || ord_span_is(name, "return"));
}

static bool opens_region(const char *text, size_t brace)
{
    size_t at = past_space(text, brace + 1), end = ord_past_word(text, at);
    if (text[at] == '}' || surely_starts(text, at))
        return true;
    /* An op with no dialect's name, unless it is a key. */
    return end > at && text[brace + 1] != text[at] &&
           !strchr("=,}", text[end + (text[end] == ' ')]);
}

static size_t column_of(const char *text, size_t at)
{
    size_t column = 0;
    while (column < at && text[at - column - 1] != '\n')
        column++;
    return column;
}

/* Is the line whose first token is at `at` no longer part of the statement? */
static bool starts_another(const char *text, const ord_statement *current, size_t at, size_t depth)
{
    bool is_level = column_of(text, at) <= column_of(text, current->start);
    if (depth)
        return is_level && past_results(text, at) > at && surely_starts(text, at);
    return surely_starts(text, at) ||
           (is_level && ord_is_word_start(text[at]) && !strchr(",:=>", text[current->end - 1]) &&
            text[ord_past_word(text, at)] != '(' && text[current->end - 1] != '}');
}

typedef struct reader {
    ord_arena *arena;
    const ord_schema *schema;
    ord_snippet snippet;
} reader;

static size_t read_region(reader *r, ord_statement *parent, size_t start, size_t nesting);

static void read_statement(reader *r, ord_statement *s, size_t nesting)
{
    const char *text = r->snippet.text;
    if (text[s->start] == '^') {
        s->end = ord_past_label(text, s->start);
        return;
    }
    for (size_t at = s->start, depth = 0, braces = 0; text[at];) {
        char c = text[at];
        if (c == '}' && !braces && nesting)
            return;
        if (c == '{' && !ord_is_alias(s) && nesting < DEEPEST && opens_region(text, at)) {
            size_t end = read_region(r, s, at + 1, nesting + 1);
            s->body_end = s->body_start ? s->body_end : end;
            s->body_start = s->body_start ? s->body_start : at + 1;
            at = end + (text[end] != '\0');
        } else {
            braces += c == '{';
            braces -= c == '}' && braces;
            depth += c == '(' || c == '[' || c == '{';
            depth -= depth && (c == ')' || c == ']' || c == '}');
            at = c == '"' ? ord_past_group(text, at) : at + 1;
        }
        s->end = at;
        at = past_space(text, at);
        if (memchr(text + s->end, '\n', at - s->end) && starts_another(text, s, at, depth))
            return;
    }
}

/* Returns where its closing brace is. */
static size_t read_region(reader *r, ord_statement *parent, size_t start, size_t nesting)
{
    const char *text = r->snippet.text;
    size_t at = past_space(text, start), first = r->snippet.statements.count;
    for (ord_statement *last = NULL; text[at] && (text[at] != '}' || !nesting);) {
        ord_statement *s = ORD_NEW(r->arena, ord_statement, 1);
        *s =
            (ord_statement){at, at + 1, name_at(text, at), .parent = parent, .region_start = start};
        s->op = ord_schema_op_named(r->schema, s->name);
        ORD_PUSH(r->arena, r->snippet.statements, s);
        if (last)
            last->next = s;
        read_statement(r, last = s, nesting);
        at = past_space(text, s->end);
    }
    for (size_t i = first; i < r->snippet.statements.count; i++)
        if (r->snippet.statements.items[i]->region_start == start)
            r->snippet.statements.items[i]->region_end = at;
    return at;
}

ord_snippet ord_snippet_of(ord_arena *arena, const ord_schema *schema, const char *text)
{
    reader r = {arena, schema, {.text = text}};
    read_region(&r, NULL, 0, 0);
    return r.snippet;
}

const ord_statement *ord_statement_at(const ord_snippet *snippet, size_t at)
{
    for (size_t i = snippet->statements.count; i-- > 0;)
        if (snippet->statements.items[i]->start <= at && at <= snippet->statements.items[i]->end)
            return snippet->statements.items[i];
    return NULL;
}

const char *ord_statement_text(ord_arena *arena, const ord_snippet *snippet, const ord_statement *s)
{
    return ord_arena_text(arena, snippet->text + s->start, s->end - s->start);
}

bool ord_statement_has_trait(const ord_statement *statement, const char *trait)
{
    if (statement->op)
        return ord_schema_trait_of(statement->op, trait);
    /* A schema of one dialect has neither of these. */
    return (ord_span_is(statement->name, "module") || ord_span_is(statement->name, "func.func")) &&
           (strcmp(trait, "IsIsolatedFromAbove") == 0 || strcmp(trait, "SymbolOpInterface") == 0);
}

bool ord_is_alias(const ord_statement *statement)
{
    return ord_span_starts(statement->name, "#") || ord_span_starts(statement->name, "!");
}

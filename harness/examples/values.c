/* Defining the values that an example only uses. */
#include "examples/text.h"
#include "spelling/text.h"
#include "text/lexer.h"

#define CAST " = \"builtin.unrealized_conversion_cast\"() : () -> "

/* Until the parser says otherwise. The parentheses tell it from a type that has been learned. */
#define FIRST_GUESS "(index)"

static const char *name_at(ord_arena *arena, const char *text, size_t at)
{
    return ord_arena_text(arena, text + at, ord_past_name(text, at) - at);
}

/* Where definitions go for a use at `at`. */
static size_t scope_of(const ord_snippet *snippet, size_t at)
{
    const ord_statement *s = ord_statement_at(snippet, at);
    while (s && s->parent && !ord_statement_has_trait(s->parent, "IsIsolatedFromAbove"))
        s = s->parent;
    return s && s->parent ? ord_past_label(snippet->text, s->region_start) : 0;
}

const char *ord_with_value(ord_arena *arena, const ord_snippet *snippet, size_t at,
                           const char *type)
{
    const char *text = snippet->text;
    size_t scope = scope_of(snippet, at), end = ord_past_name(text, at);
    /* "%a#1" becomes a value of its own. */
    if (text[end] == '#')
        text = ord_spliced(arena, text, end, end + 1, "_");
    const char *line =
        ord_format(arena, "\n%s" CAST "%s\n", name_at(arena, text, at), type ? type : FIRST_GUESS);
    return ord_spliced(arena, text, scope, scope + (text[scope] == '\n'), line);
}

/* Custom syntax can define a region's arguments anywhere. These are the common ways. */
static bool seems_definition(const ord_snippet *snippet, size_t at)
{
    const char *text = snippet->text;
    const ord_statement *s = ord_statement_at(snippet, at);
    size_t end = ord_past_name(text, at);
    if (!s || text + at < s->name.text || *s->name.text == '^')
        return true;
    if (text[end + (text[end] == ' ')] == ':' && ord_statement_has_trait(s, "SymbolOpInterface"))
        return true;
    while (text[end] == ',' && text[end + 1] == ' ' && text[end + 2] == '%')
        end = ord_past_name(text, end + 2);
    end += strspn(text + end, ") ");
    return text[end] == '=' || (s->body_start && ord_text_starts(text + end, "in "));
}

const char *ord_with_values(ord_arena *arena, const ord_schema *schema, const char *text)
{
    enum { MOST_VALUES = 48 };
    for (size_t count = 0; count < MOST_VALUES; count++) {
        ord_snippet snippet = ord_snippet_of(arena, schema, text);
        ord_map defined = {.arena = arena};
        const char *at;
        for (at = text; (at = strchr(at, '%')); at++)
            if (seems_definition(&snippet, (size_t)(at - text)))
                *ord_map_at(&defined, (ord_span){at, ord_past_name(at, 0)}) = &snippet;
        for (at = text; (at = strchr(at, '%')); at++)
            if (ord_is_word_part(at[1]) &&
                !ord_map_get(&defined, (ord_span){at, ord_past_name(at, 0)}))
                break;
        if (!at)
            break;
        text = ord_with_value(arena, &snippet, (size_t)(at - text), NULL);
    }
    return text;
}

/* The nearest line that was added for the name at `at`, and ends so; or NULL. */
static const char *added_line(ord_arena *arena, const char *text, size_t at, const char *ending)
{
    const char *line = ord_format(arena, "%s" CAST "%s", name_at(arena, text, at), ending);
    const char *found = NULL;
    for (const char *next = text; (next = strstr(next, line)) && next < text + at; next++)
        found = next;
    return found;
}

const char *ord_with_retyped_use(ord_arena *arena, const ord_schema *schema,
                                 const ord_snippet *snippet, size_t at, const char *type)
{
    const char *text = snippet->text, *line = added_line(arena, text, at, FIRST_GUESS);
    type = *type == '(' ? ord_format(arena, "(%s)", type) : type;
    if (line) {
        size_t start = (size_t)(strstr(line, CAST) - text) + strlen(CAST);
        return ord_spliced(arena, text, start, start + strlen(FIRST_GUESS), type);
    }
    size_t end = ord_past_name(text, at);
    end = text[end] == '#' ? ord_past_name(text, end) : end;
    text = ord_spliced(arena, text, at, end, ord_format(arena, "%%use%zu", strlen(text)));
    ord_snippet renamed = ord_snippet_of(arena, schema, text);
    return ord_with_value(arena, &renamed, at, type);
}

const char *ord_without_value(ord_arena *arena, const ord_snippet *snippet, size_t at)
{
    const char *line = added_line(arena, snippet->text, at, "");
    size_t start = line ? (size_t)(line - snippet->text) : 0;
    return line ? ord_spliced(arena, snippet->text, start, start + strcspn(line, "\n"), "") : NULL;
}

static bool is_used(const char *text, const char *definition)
{
    size_t length = ord_past_name(definition, 0);
    for (const char *at = text; (at = strchr(at, '%')); at++)
        if (at != definition && ord_past_name(at, 0) == length &&
            memcmp(at, definition, length) == 0)
            return true;
    return false;
}

const char *ord_without_unused_values(ord_arena *arena, const char *text)
{
    ord_buffer out = {.arena = arena};
    for (ord_span rest = ord_span_of(text); rest.length;) {
        ord_span line = ord_span_line(&rest);
        bool is_added = ord_span_starts(line, "%") && ord_span_find(line, CAST);
        if (ord_span_trim(line).length && (!is_added || is_used(text, line.text)))
            ord_buffer_format(&out, "%.*s\n", (int)line.length, line.text);
    }
    return ord_buffer_text(&out);
}

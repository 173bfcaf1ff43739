/* What the prose of a definition shows: types, attributes and blocks of code. */
#include "ods/records.h"

#include <ctype.h>

enum { LONGEST_SPELLING = 1000 };

static const char *const builtin_heads[] = {"vector", "tensor", "memref", "affine_map",
                                            "affine_set"};

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

/* Just past the `>` that closes the `<` at `open`, or NULL. */
static const char *past_brackets(const char *open)
{
    int depth = 0;
    bool is_quoted = false;
    for (const char *at = open; *at && *at != '`' && at - open < LONGEST_SPELLING; at++) {
        is_quoted ^= *at == '"';
        /* Arrows and the comparisons of integer sets are no brackets. */
        if (is_quoted || (*at == '>' && at[-1] == '-') || (depth && at[1] == '=' && at[-1] == ' '))
            continue;
        depth += (*at == '<') - (*at == '>');
        if (!depth)
            return at + 1;
    }
    return NULL;
}

/* Where the type or attribute ends whose name is [start, end), or NULL if it is none. */
static const char *past_spelling(const char *start, const char *end)
{
    ord_span name = {start, (size_t)(end - start)};
    bool is_of_dialect = (*start == '!' || *start == '#') && isalpha((unsigned char)start[1]);
    bool is_builtin = false;
    for (size_t i = 0; i < ORD_COUNT(builtin_heads); i++)
        is_builtin |= ord_span_is(name, builtin_heads[i]);
    if (*end == '<')
        return is_of_dialect || is_builtin ? past_brackets(end) : NULL;
    while (end > start && end[-1] == '.')
        end--;
    return is_of_dialect && memchr(start, '.', (size_t)(end - start)) ? end : NULL;
}

void ord_ods_find_spellings(ord_ods *ods, const char *description, json_t *spellings)
{
    for (const char *at = description; *at;) {
        const char *start = at++;
        if (!is_in_name(*start) && *start != '!' && *start != '#')
            continue;
        while (is_in_name(*at))
            at++;
        const char *end = past_spelling(start, at);
        /* Within a word it is a link's anchor, unless it follows a shape. */
        if (end && (start == description || !is_in_name(start[-1]) || start[-1] == 'x'))
            ord_ods_put(
                spellings,
                ord_ods_code(ods, ord_arena_text(ods->scratch, start, (size_t)(end - start))),
                json_true());
    }
}

json_t *ord_ods_examples(ord_ods *ods, const char *description)
{
    json_t *examples = json_array();
    ord_buffer block = {.arena = ods->scratch};
    bool is_inside = false;
    size_t indent = 0;
    for (ord_span rest = ord_span_of(description); rest.length;) {
        ord_span line = ord_span_line(&rest), trimmed = ord_span_trim(line);
        size_t margin = trimmed.length ? (size_t)(trimmed.text - line.text) : 0;
        if (ord_span_starts(trimmed, "```")) {
            if (is_inside && block.count)
                json_array_append_new(examples, json_string(ord_buffer_text(&block)));
            is_inside = !is_inside;
            indent = margin;
            block.count = 0;
        } else if (is_inside) {
            size_t kept = margin - ORD_MIN(margin, indent);
            ord_buffer_add(&block, trimmed.text - kept, trimmed.length + kept);
            ord_buffer_char(&block, '\n');
        }
    }
    return examples;
}

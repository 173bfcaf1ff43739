/* An op's name is the first thing on its line, after any results. */
#include "input/op_names.h"
#include "text/lexer.h"

ord_span ord_op_of_line(ord_span line)
{
    ord_lexer lexer = ord_lexer_start((ord_source){line.text, line.length, 1});
    if (lexer.token.kind == ORD_TOKEN_VALUE) {
        while (lexer.token.kind != '=' && lexer.token.kind != ORD_TOKEN_END)
            ord_lexer_next(&lexer);
        ord_lexer_next(&lexer);
    }
    ord_span name = lexer.token.span;
    if (lexer.token.kind == ORD_TOKEN_STRING)
        return (ord_span){name.text + 1, name.length - 2};
    return lexer.token.kind == ORD_TOKEN_WORD && ord_span_find(name, ".") ? name : ord_span_of("");
}

static size_t indent_of(ord_span line)
{
    return (size_t)(ord_span_trim(line).text - line.text);
}

const char *ord_op_of_error(ord_arena *arena, ord_span text, uint32_t line, ord_span error)
{
    const char *quote = ord_span_starts(error, "'") || ord_span_starts(error, "custom op '")
                            ? ord_span_find(error, "'")
                            : NULL;
    ord_span quoted = quote ? ord_span_from(error, quote + 1) : ord_span_of("");
    const char *end = ord_span_find(quoted, "'");
    if (end && ord_span_find(ord_span_before(quoted, end), "."))
        return ord_excerpt(arena, ord_span_before(quoted, end));

    /* A line that closes a region or opens a block is indented as the op that holds it. */
    ORD_VEC(ord_span) lines = {0};
    while (lines.count < line && text.length)
        ORD_PUSH(arena, lines, ord_span_line(&text));
    for (size_t i = lines.count; i-- > 0;) {
        ord_span name = ord_op_of_line(lines.items[i]);
        if (name.length && indent_of(lines.items[i]) <= indent_of(lines.items[lines.count - 1]))
            return ord_excerpt(arena, name);
    }
    return NULL;
}

/* Finding the structure of text that may have none. */
#include "reduce/outline.h"

static const struct {
    int open, close;
} brackets[] = {
    {'(', ')'},
    {'[', ']'},
    {'{', '}'},
    {'<', '>'},
    {ORD_TOKEN_OPEN_METADATA, ORD_TOKEN_CLOSE_METADATA},
};

typedef ORD_VEC(size_t) index_stack;

static void find_lines(ord_outline *o, ord_arena *arena, ord_span text)
{
    for (size_t start = 0; start < text.length;) {
        const char *newline = memchr(text.text + start, '\n', text.length - start);
        ord_line line = {.start = start,
                         .end = newline ? (size_t)(newline - text.text) + 1 : text.length,
                         .closed_on = o->lines.count};
        while (start + line.indent < line.end &&
               (text.text[start + line.indent] == ' ' || text.text[start + line.indent] == '\t'))
            line.indent++;
        ORD_PUSH(arena, o->lines, line);
        start = line.end;
    }
}

static void close_bracket(ord_outline *o, index_stack *open, int wanted)
{
    ord_piece *pieces = o->pieces.items, *closer = &pieces[o->pieces.count - 1];
    /* An angle bracket that is still open was a comparison. */
    while (wanted != '<' && open->count && pieces[open->items[open->count - 1]].kind == '<')
        open->count--;
    if (!open->count || pieces[open->items[open->count - 1]].kind != wanted)
        return;
    closer->partner = open->items[--open->count];
    ord_piece *opener = &pieces[closer->partner];
    opener->partner = o->pieces.count - 1;
    o->lines.items[opener->line].closed_on = closer->line;
    o->lines.items[closer->line].closes |= opener->line < closer->line;
}

ord_outline ord_outline_of(ord_arena *arena, ord_span text)
{
    ord_outline o = {0};
    find_lines(&o, arena, text);
    if (!o.lines.count)
        return o;
    index_stack open = {0};
    for (ord_lexer lexer = ord_lexer_start((ord_source){text.text, text.length, 1});
         lexer.token.kind != ORD_TOKEN_END; ord_lexer_next(&lexer)) {
        ord_token token = lexer.token;
        size_t start = (size_t)(token.span.text - text.text), index = o.pieces.count;
        ord_piece piece = {token.kind, start, start + token.span.length, token.at.line - 1, index};
        ORD_PUSH(arena, o.pieces, piece);
        for (size_t i = 0; i < ORD_COUNT(brackets); i++)
            if (token.kind == brackets[i].open)
                ORD_PUSH(arena, open, index);
            else if (token.kind == brackets[i].close)
                close_bracket(&o, &open, brackets[i].open);
    }
    for (size_t i = o.lines.count; i-- > 0;) {
        ord_line *line = &o.lines.items[i];
        line->last = line->closed_on > i ? o.lines.items[line->closed_on].last : i;
    }
    return o;
}

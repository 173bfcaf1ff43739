/* Snips of whole lines. */
#include "reduce/text.h"

/* A line with all that its brackets hold. */
void ord_snip_statements(ord_snipper *c)
{
    for (size_t i = 0; i < c->num_lines; i++)
        if (!c->lines[i].closes && ord_sites_take(c->sites))
            ord_snip(c, c->lines[i].start, c->lines[c->lines[i].last].end);
}

/* A line such as `scf.if %c {` with those that close it. What was between moves left. */
void ord_snip_wrappers(ord_snipper *c)
{
    const ord_line *lines = c->lines;
    int64_t *shifts = ORD_NEW(c->scratch, int64_t, c->num_lines), shift = 0;
    for (size_t i = 0; i < c->num_lines; i++) {
        shift += shifts[i];
        ord_snip(c, lines[i].start, lines[i].start + ORD_MIN((size_t)shift, lines[i].indent));
        if (lines[i].closes || lines[i].last <= i + 1 || !ord_sites_take(c->sites))
            continue;
        for (size_t k = i; k < lines[i].last; k = lines[k].closed_on)
            ord_snip(c, lines[k].start, lines[k].end);
        ord_snip(c, lines[lines[i].last].start, lines[lines[i].last].end);
        /* Either end may be a label or an `else`, which stand further left. */
        size_t inner = ORD_MAX(lines[i + 1].indent, lines[lines[i].last - 1].indent);
        int64_t step = (int64_t)inner - (int64_t)lines[i].indent;
        shifts[i + 1] += ORD_MAX(step, 0);
        shifts[lines[i].last] -= ORD_MAX(step, 0);
    }
}

/* The type that ends with this piece, which is most often that of an op's result. */
static ord_span type_ending_at(const ord_snipper *c, size_t last)
{
    const ord_piece *p = c->pieces;
    size_t first = p[last].kind == '>' && p[last].partner ? p[last].partner - 1 : last;
    bool is_type = p[first].kind == ORD_TOKEN_WORD || p[first].kind == ORD_TOKEN_BANG;
    return (ord_span){c->text.text + p[first].start, is_type ? p[last].end - p[first].start : 0};
}

static void add_parameter(ord_snipper *c, size_t opener, const ord_piece *name, ord_span type)
{
    size_t closer = c->pieces[opener].partner;
    if (!c->additions)
        c->additions = ORD_NEW(c->scratch, ord_buffer *, c->text.length);
    ord_buffer **list = &c->additions[c->pieces[closer].start];
    if (!*list)
        *list = ord_arena_copy(c->scratch, &(ord_buffer){.arena = c->scratch}, 1, sizeof **list);
    ord_buffer_put(*list, closer > opener + 1 || (*list)->count ? ", " : "");
    ord_buffer_add(*list, c->text.text + name->start, name->end - name->start);
    ord_buffer_put(*list, ": ");
    ord_buffer_add(*list, type.text, type.length);
}

/* `%name = ... type` becomes a parameter of the `@function(...)` above it, so its uses can stay. */
void ord_snip_definers(ord_snipper *c)
{
    const ord_piece *p = c->pieces;
    size_t *last_pieces = ORD_NEW(c->scratch, size_t, c->num_lines), parameters = 0;
    for (size_t i = 0; i < c->num_pieces; i++)
        last_pieces[p[i].line] = i;
    for (size_t i = 1; i + 1 < c->num_pieces; i++) {
        const ord_line *line = &c->lines[p[i].line];
        if (p[i - 1].kind == ORD_TOKEN_SYMBOL && p[i].kind == '(' && p[i].partner > i &&
            line->last > p[i].line)
            parameters = i;
        if (!parameters || p[i].line <= p[p[parameters].partner].line ||
            p[i - 1].line == p[i].line || p[i].kind != ORD_TOKEN_VALUE || p[i + 1].kind != '=')
            continue;
        ord_span type = type_ending_at(c, last_pieces[line->last]);
        if (type.length && ord_sites_take(c->sites)) {
            ord_snip(c, line->start, c->lines[line->last].end);
            add_parameter(c, parameters, &p[i], type);
        }
    }
}

void ord_snip_lines(ord_snipper *c)
{
    for (size_t i = 0; i < c->num_lines; i++)
        if (ord_sites_take(c->sites))
            ord_snip(c, c->lines[i].start, c->lines[i].end);
}

/* Comments and spaces after the last token of a line. */
void ord_snip_line_ends(ord_snipper *c)
{
    for (size_t i = 0; i < c->num_pieces; i++) {
        size_t end = c->lines[c->pieces[i].line].end;
        end -= c->text.text[end - 1] == '\n';
        bool is_last = i + 1 == c->num_pieces || c->pieces[i + 1].line > c->pieces[i].line;
        if (is_last && c->pieces[i].end < end && ord_sites_take(c->sites))
            ord_snip(c, c->pieces[i].end, end);
    }
}

/* Snips within lines. */
#include "reduce/text.h"

enum { SHORT_TEXT = 64, LONG_RUN = 40, LONG_SYMBOL = 9 };

static bool opens(const ord_snipper *c, size_t piece)
{
    return c->pieces[piece].partner > piece;
}

/* Takes the space on one side along, so that no gap doubles and no line loses its indent. */
static void delete_pieces(ord_snipper *c, size_t first, size_t last)
{
    const ord_piece *p = c->pieces;
    bool leads = !first || p[first - 1].line < p[first].line || opens(c, first - 1);
    bool is_followed = last + 1 < c->num_pieces && p[last + 1].line == p[last].line;
    bool joins_words =
        is_followed && p[last + 1].start == p[last].end && p[last + 1].kind > ORD_TOKEN_END;
    ord_snip(c, leads || joins_words ? p[first].start : p[first - 1].end,
             leads && is_followed ? p[last + 1].start : p[last].end);
}

static void snip_items_of(ord_snipper *c, size_t opener)
{
    const ord_piece *p = c->pieces;
    size_t closer = p[opener].partner;
    bool is_first_left = true;
    for (size_t first = opener + 1, end; first < closer; first = end + 1) {
        for (end = first; end < closer && p[end].kind != ',';)
            end = ORD_MAX(end, p[end].partner) + 1;
        if (!ord_sites_take(c->sites))
            is_first_left = false;
        else if (is_first_left)
            ord_snip(c, p[first].start, p[ORD_MIN(end + 1, closer)].start);
        else
            ord_snip(c, p[first - 1].start, p[end - 1].end);
    }
}

/* The commas between braces on different lines are those of the ops in a region. */
void ord_snip_items(ord_snipper *c)
{
    for (size_t i = 0; i < c->num_pieces; i++) {
        const ord_piece *piece = &c->pieces[i];
        if (opens(c, i) && (piece->kind != '{' || c->pieces[piece->partner].line == piece->line))
            snip_items_of(c, i);
    }
}

void ord_snip_contents(ord_snipper *c)
{
    for (size_t i = 0; i < c->num_pieces; i++)
        if (c->pieces[i].partner > i + 1 && ord_sites_take(c->sites))
            ord_snip(c, c->pieces[i].end, c->pieces[c->pieces[i].partner].start);
}

void ord_snip_groups(ord_snipper *c)
{
    for (size_t i = 0; i < c->num_pieces; i++)
        if (opens(c, i) && ord_sites_take(c->sites))
            delete_pieces(c, i, c->pieces[i].partner);
}

/* What can only go whole: `loc(...)`, `attributes {...}`, `-> type`, `%name =`. */
void ord_snip_clauses(ord_snipper *c)
{
    const ord_piece *p = c->pieces;
    for (size_t i = 0; i + 1 < c->num_pieces; i++) {
        size_t last = ORD_MAX(i + 1, p[i + 1].partner);
        bool is_arrow = p[i].kind == ORD_TOKEN_ARROW;
        if (is_arrow && last + 1 < c->num_pieces && p[last + 1].kind == '<')
            last = p[last + 1].partner;
        bool is_keyword = p[i].kind == ORD_TOKEN_WORD && opens(c, i + 1) && p[i + 1].kind != '<';
        bool is_name = p[i].kind == ORD_TOKEN_VALUE && p[i + 1].kind == '=';
        if ((is_arrow || is_keyword || is_name) && ord_sites_take(c->sites))
            delete_pieces(c, i, last);
    }
}

/* Keeps the first bytes of a run, and does the same wherever that run stands. */
static void shorten_everywhere(ord_snipper *c, ord_map *runs, size_t start, size_t end, size_t kept)
{
    if (ord_sites_take_all(c->sites, runs, (ord_span){c->text.text + start, end - start}))
        ord_snip(c, start + kept, end);
}

void ord_snip_symbols(ord_snipper *c)
{
    ord_map runs = {.arena = c->scratch};
    for (size_t i = 0; i < c->num_pieces; i++) {
        const ord_piece *piece = &c->pieces[i];
        if (piece->kind == ORD_TOKEN_SYMBOL && piece->end - piece->start > LONG_SYMBOL &&
            c->text.text[piece->start + 1] != '"')
            shorten_everywhere(c, &runs, piece->start, piece->end, strlen("@f"));
    }
}

/* By bytes, as the sizes in `4x64x64xf32` are no tokens. The width in `f32` is no number. */
void ord_snip_numbers(ord_snipper *c)
{
    const char *text = c->text.text;
    ord_map runs = {.arena = c->scratch};
    for (size_t start = 0, end; start < c->text.length && !c->keeps_numbers; start = end + 1) {
        for (end = start; end < c->text.length && ord_is_digit(text[end]);)
            end++;
        int before = start ? text[start - 1] : ' ';
        bool is_in_name = before == '%' || (ord_is_word_start(before) && before != 'x');
        if (end > start + 1 && !is_in_name)
            shorten_everywhere(c, &runs, start, end, 1);
    }
}

static bool is_barred(const ord_snipper *c, size_t byte)
{
    return c->keeps_numbers && ord_is_digit(c->text.text[byte]);
}

void ord_snip_tokens(ord_snipper *c)
{
    for (size_t i = 0; i < c->num_pieces; i++)
        if (c->pieces[i].partner == i && !is_barred(c, c->pieces[i].start) &&
            ord_sites_take(c->sites))
            delete_pieces(c, i, i);
}

static void snip_bytes_in(ord_snipper *c, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        if (!is_barred(c, i) && ord_sites_take(c->sites))
            ord_snip(c, i, i + 1);
}

/* Do its spaces and line breaks serve a reader? */
static bool is_legible(const ord_snipper *c)
{
    for (size_t i = 0; i < c->num_pieces; i++)
        if (c->pieces[i].kind == ORD_TOKEN_BAD)
            return false;
    return c->num_pieces > 1;
}

/* In a longer text, only where tokens say little: elsewhere it would just garble names. */
void ord_snip_bytes(ord_snipper *c)
{
    bool is_short = c->text.length <= SHORT_TEXT;
    if (is_short && !is_legible(c)) {
        snip_bytes_in(c, 0, c->text.length);
        return;
    }
    for (size_t i = 0, gap = 0; i <= c->num_pieces; i++) {
        ord_piece piece = {.start = c->text.length, .end = c->text.length};
        if (i < c->num_pieces)
            piece = c->pieces[i];
        if (piece.start - gap > LONG_RUN)
            snip_bytes_in(c, gap, piece.start);
        if (is_short || piece.kind == ORD_TOKEN_BAD)
            snip_bytes_in(c, piece.start, piece.end);
        else if (piece.end - piece.start > LONG_RUN)
            snip_bytes_in(c, piece.start + 1, piece.end - 1);
        gap = piece.end;
    }
}

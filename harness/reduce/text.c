/* Reducing text that does not parse. */
#include "reduce/text.h"

typedef struct text_cut {
    ord_snip_fn *mark;
    ord_pace pace;
    bool starts_tier; /* This row and the rest wait until those above get nowhere. */
} text_cut;

static const text_cut cuts[] = {
    {.mark = ord_snip_statements},
    {.mark = ord_snip_wrappers},
    {.mark = ord_snip_definers},
    {.mark = ord_snip_line_ends},
    {.mark = ord_snip_lines, .pace = ORD_ROUGHLY, .starts_tier = true},
    {.mark = ord_snip_clauses, .pace = ORD_ROUGHLY},
    {.mark = ord_snip_items, .pace = ORD_ROUGHLY},
    {.mark = ord_snip_symbols},
    {.mark = ord_snip_numbers, .pace = ORD_ROUGHLY},
    {.mark = ord_snip_groups, .pace = ORD_ROUGHLY, .starts_tier = true},
    {.mark = ord_snip_contents, .pace = ORD_ROUGHLY},
    {.mark = ord_snip_tokens, .pace = ORD_ROUGHLY},
    {.mark = ord_snip_bytes, .pace = ORD_ROUGHLY},
};

static ord_span what_is_left(const ord_snipper *c)
{
    ord_buffer out = {.arena = c->scratch};
    int32_t depth = 0;
    for (size_t i = 0; i < c->text.length; i++) {
        depth += c->edges[i];
        if (!depth && c->additions && c->additions[i])
            ord_buffer_add(&out, c->additions[i]->items, c->additions[i]->count);
        if (!depth)
            ord_buffer_char(&out, c->text.text[i]);
    }
    if (out.count && out.items[out.count - 1] != '\n' && c->text.text[c->text.length - 1] == '\n')
        ord_buffer_char(&out, '\n');
    return ord_buffer_span(&out);
}

static void make_cut(ord_search *search, const void *data, ord_sites *sites)
{
    const text_cut *cut = data;
    ord_arena scratch = ord_search_arena(search);
    ord_span text = ord_search_best(search);
    ord_outline outline = ord_outline_of(&scratch, text);
    ord_snipper c = {.scratch = &scratch,
                     .sites = sites,
                     .text = text,
                     .keeps_numbers = search->reduction->keeps_numbers,
                     .pieces = outline.pieces.items,
                     .lines = outline.lines.items,
                     .num_pieces = outline.pieces.count,
                     .num_lines = outline.lines.count,
                     .edges = ORD_NEW(&scratch, int32_t, text.length + 1)};
    cut->mark(&c);
    if (ord_sites_any_taken(sites))
        ord_search_offer(search, what_is_left(&c));
    ord_arena_release(&scratch);
}

bool ord_reduce_text(ord_search *search)
{
    bool has_cut = false;
    for (size_t i = 0; i < ORD_COUNT(cuts) && !(has_cut && cuts[i].starts_tier); i++)
        has_cut |= ord_search_run(search, make_cut, &cuts[i], cuts[i].pace);
    return has_cut;
}

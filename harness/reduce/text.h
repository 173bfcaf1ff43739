/* Snips: cuts of text that does not parse. What they leave keeps its spacing. */
#ifndef ORD_HARNESS_REDUCE_TEXT_H
#define ORD_HARNESS_REDUCE_TEXT_H

#include "reduce/outline.h"
#include "reduce/search.h"

typedef struct ord_snipper {
    ord_arena *scratch;
    ord_sites *sites;
    ord_span text;
    bool keeps_numbers;
    const ord_piece *pieces;
    const ord_line *lines;
    size_t num_pieces, num_lines;
    /* By byte: deletions that start there, less those that end. Nested ones then cost no more. */
    int32_t *edges;
    ord_buffer **additions; /* By byte: what goes before it. NULL while there are none. */
} ord_snipper;

static inline void ord_snip(ord_snipper *c, size_t start, size_t end)
{
    c->edges[start]++;
    c->edges[end]--;
}

typedef void ord_snip_fn(ord_snipper *c);

/* ---- snip_lines.c ---- */

ord_snip_fn ord_snip_statements, ord_snip_wrappers, ord_snip_definers, ord_snip_lines,
    ord_snip_line_ends;

/* ---- snip_tokens.c ---- */

ord_snip_fn ord_snip_items, ord_snip_contents, ord_snip_groups, ord_snip_clauses, ord_snip_symbols,
    ord_snip_numbers, ord_snip_tokens, ord_snip_bytes;

#endif

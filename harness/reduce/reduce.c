/* Choosing between the tree and the text. */
#include "reduce/search.h"

ord_span ord_reduce(const ord_reduction *reduction, ord_arena *arena, ord_span text)
{
    ord_search search;
    ord_search_start(&search, reduction, arena->escape, text);
    /* Any cut of the text may take out what kept it from parsing. */
    for (bool goes_on = true; goes_on && !search.is_stopped;)
        goes_on = !(reduction->context && ord_reduce_tree(&search)) && ord_reduce_text(&search);
    ord_search_end_last_line(&search);

    ord_span best = ord_search_best(&search);
    best.text = ord_arena_text(arena, best.text, best.length);
    ord_arena_release(&search.lasting);
    return best;
}

/* The search that cuts of the tree and cuts of the text share. */
#ifndef ORD_HARNESS_REDUCE_SEARCH_H
#define ORD_HARNESS_REDUCE_SEARCH_H

#include "reduce/reduce.h"
#include "support/map.h"

typedef struct ord_search {
    const ord_reduction *reduction;
    ord_arena lasting;
    ord_buffer best;
    size_t best_lines, num_kept;
    ord_map asked;  /* By the text's hash. */
    ord_map faults; /* How often the verifier reports each code on the input. */
    bool is_stopped;
} ord_search;

/* Empty, and failing as the caller's arena does. */
static inline ord_arena ord_search_arena(const ord_search *search)
{
    return (ord_arena){.escape = search->lasting.escape};
}

static inline ord_span ord_search_best(const ord_search *search)
{
    return (ord_span){search->best.items, search->best.count};
}

/* A cut numbers the places where it applies, in the order of the text, and acts on a range. */
typedef struct ord_sites {
    size_t first, end;
    size_t count; /* Met so far. */
} ord_sites;

static inline bool ord_sites_take(ord_sites *sites)
{
    size_t site = sites->count++;
    return site >= sites->first && site < sites->end;
}

/* All places with one key are one site. `met` starts empty. */
static inline bool ord_sites_take_all(ord_sites *sites, ord_map *met, ord_span key)
{
    void **slot = ord_map_at(met, key);
    if (!*slot)
        *slot = ord_arena_copy(met->arena, &(bool){ord_sites_take(sites)}, 1, sizeof(bool));
    return *(bool *)*slot;
}

static inline bool ord_sites_any_taken(const ord_sites *sites)
{
    return sites->first < ORD_MIN(sites->end, sites->count);
}

/* Counts the sites in the best text, and offers what is left without those in the range. */
typedef void ord_cut_fn(ord_search *search, const void *cut, ord_sites *sites);

typedef enum ord_pace {
    ORD_BY_HALVES,
    ORD_ROUGHLY,    /* By halves, but not down to single sites while there are very many. */
    ORD_ONE_BY_ONE, /* For sites that exclude each other; not at all while there are very many. */
    ORD_IF_FEW      /* One by one, and only if that costs no more than halving would. */
} ord_pace;

typedef enum ord_offered { ORD_KEPT, ORD_REFUSED, ORD_NOT_SMALLER } ord_offered;

/* ---- search.c ---- */

/* The caller releases `lasting`. */
void ord_search_start(ord_search *search, const ord_reduction *reduction, ord_escape escape,
                      ord_span input);
/* The best text is the one with the fewest lines, and then the fewest bytes. */
ord_offered ord_search_offer(ord_search *search, ord_span text);
void ord_search_end_last_line(ord_search *search);
/* True if it made the best text smaller. */
bool ord_search_run(ord_search *search, ord_cut_fn *make, const void *cut, ord_pace pace);
/* NULL if the text does not parse. The caller destroys it. */
ord_module *ord_search_parse(const ord_search *search, ord_span text);

/* ---- tree.c and text.c ---- */

/* Cuts until no cut is left. False if the best text is then not one that ordeal would print. */
bool ord_reduce_tree(ord_search *search);
/* Makes the coarsest cuts that get anywhere; false if none does. */
bool ord_reduce_text(ord_search *search);

#endif

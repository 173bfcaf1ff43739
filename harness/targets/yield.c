/* Counting what each mutator's output came to, by the names in its header. */
#include "core/mutate.h"
#include "support/map.h"
#include "targets/target.h"

/* What makes modules, and is in no table of mutators. */
static const char *const other_makers[] = {"generate", "slice", "specimen", "edit-text"};

const char *ord_maker_name(size_t index)
{
    size_t mutators = ord_num_mutators();
    return index >= ORD_MIN(mutators + ORD_COUNT(other_makers), ORD_MOST_MAKERS) ? NULL
           : index < mutators ? ord_mutator_at(index)->name
                              : other_makers[index - mutators];
}

/* It takes no heap, which the oracle for leaks would see. */
static size_t find_maker(ord_span name)
{
    enum { PLACES = 4 * ORD_MOST_MAKERS };
    static uint16_t cached[PLACES];
    uint16_t *guess = &cached[ord_hash(name.text, name.length, 0) % PLACES];
    for (size_t i = 0; !ord_span_is(name, ord_maker_name(*guess)); i++) {
        if (!ord_maker_name(i))
            return ORD_MOST_MAKERS;
        *guess = (uint16_t)i;
    }
    return *guess;
}

void ord_count_yield(ord_tally *tally, ord_span text, ord_yield part)
{
    if (!ord_span_starts(text, ORD_CLAIM_HEADER))
        return;
    const char *at = text.text + strlen(ORD_CLAIM_HEADER) - 1, *end = text.text + text.length;
    do {
        const char *name = ++at;
        while (at < end && *at != '+' && *at != ' ' && *at != '\n')
            at++;
        size_t index = find_maker((ord_span){name, (size_t)(at - name)});
        if (index == ORD_MOST_MAKERS)
            continue;
        tally->yields[index].runs += part.runs;
        tally->yields[index].accepted += part.accepted;
        tally->yields[index].kept += part.kept;
    } while (at < end && *at == '+');
}

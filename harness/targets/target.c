/* Sums of tallies. */
#include "targets/target.h"

void ord_tally_add(ord_tally *total, const ord_tally *part)
{
    uint64_t sums[sizeof *total / sizeof(uint64_t)], counts[ORD_COUNT(sums)];
    memcpy(sums, total, sizeof sums);
    memcpy(counts, part, sizeof counts);
    for (size_t i = 0; i < ORD_COUNT(sums); i++)
        sums[i] += counts[i];
    memcpy(total, sums, sizeof sums);
}

size_t ord_tally_num_codes(const ord_tally *t)
{
    size_t count = 0;
    for (size_t i = 0; i < ORD_MOST_CODES; i++)
        count += t->codes[i] != 0;
    return count;
}

/* Adding tallies up. */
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

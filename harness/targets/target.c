/* The list of targets. */
#include "targets/target.h"
#include "system/fatal.h"

static const ord_target *const targets[] = {&ord_self_target};

const ord_target *ord_target_named(const char *name)
{
    for (size_t i = 0; i < ORD_COUNT(targets); i++)
        if (strcmp(name, targets[i]->name) == 0)
            return targets[i];
    ord_die("no target is called '%s'; this version tests `self`, ordeal's own verifier", name);
}

void ord_tally_add(ord_tally *total, const ord_tally *part)
{
    uint64_t sums[sizeof *total / sizeof(uint64_t)], counts[ORD_COUNT(sums)];
    memcpy(sums, total, sizeof sums);
    memcpy(counts, part, sizeof counts);
    for (size_t i = 0; i < ORD_COUNT(sums); i++)
        sums[i] += counts[i];
    memcpy(total, sums, sizeof sums);
}

/* The bounded proof: `proof small|full [NAME]` exhausts the universes, or the one that is named,
 * and `proof faults` shows that it can fail. */
#include "proof/faults.h"
#include "proof/graphs.h"
#include "proof/universes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static void print_heading(const char *inputs, const char *bounds, const char *last)
{
    printf("%-10s %-16s %9s %9s %9s %8s %11s %9s %7s %s\n", inputs, bounds, "all", "refused",
           "verified", "valid", "diagnostics", "skips", "seconds", last);
}

static void print_row(const char *name, const char *bounds, const tally *t, uint64_t formula,
                      clock_t started)
{
    require(t->inputs == formula, "as many inputs as the formula gives");
    printf("%-10s %-16s %9" PRIu64 " %9" PRIu64 " %9" PRIu64 " %8" PRIu64 " %11" PRIu64 " %9" PRIu64
           " %7.1f",
           name, bounds, t->inputs, t->refused, t->verified, t->valid, t->diagnostics, t->skips,
           (double)(clock() - started) / CLOCKS_PER_SEC);
    if (t->assignments)
        printf(" %11" PRIu64, t->assignments);
    putchar('\n');
    fflush(stdout);
}

static bool prove_universe(const universe *u, bool is_full)
{
    bound most = is_full ? u->full : u->small;
    clock_t started = clock();
    tally t = {0};
    if (!prove_modules(u, most, dialect, &t))
        return false;
    char bounds[48];
    snprintf(bounds, sizeof bounds, "%d %d %d", most.ops, most.blocks, most.edges);
    print_row(u->name, bounds, &t, u->count(u, most), started);
    return true;
}

static bool prove_family(const family *f, bool is_full)
{
    int most = is_full ? f->full : f->small;
    clock_t started = clock();
    tally t = {0};
    if (!prove_graphs(f, most, NO_FAULT, &t))
        return false;
    char bounds[48];
    snprintf(bounds, sizeof bounds, "%d %d", most, f->num_groups);
    print_row(f->name, bounds, &t, count_graphs(f, most), started);
    return true;
}

int main(int count, char **arguments)
{
    const char *mode = count > 1 ? arguments[1] : "", *only = count > 2 ? arguments[2] : NULL;
    if (!strcmp(mode, "faults"))
        return !catches_faults();
    bool is_full = !strcmp(mode, "full");
    require(is_full || !strcmp(mode, "small"), "small, full or faults");
    int proved = 0;
    print_heading("Modules", "ops blocks edges", "");
    for (const universe *u = universes; u < universes + num_universes; u++)
        if ((!only || !strcmp(only, u->name)) && ++proved && !prove_universe(u, is_full))
            return 1;
    print_heading("Graphs", "traits groups", "assignments");
    for (const family *f = families; f < families + num_families; f++)
        if ((!only || !strcmp(only, f->name)) && ++proved && !prove_family(f, is_full))
            return 1;
    require(proved, "the name of a universe or a family");
    puts("Each count is that of its formula, and the verifier and the reference agree on all.");
    return 0;
}

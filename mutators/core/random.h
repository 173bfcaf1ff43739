/* The project's random numbers (SplitMix64). Draw once a statement: C leaves the order of
 * arguments open, and the same seed must give the same bytes under every compiler. */
#ifndef ORD_MUTATORS_CORE_RANDOM_H
#define ORD_MUTATORS_CORE_RANDOM_H

#include "support/arena.h"

typedef struct ord_random {
    uint64_t state;
} ord_random;

static inline uint64_t ord_random_next(ord_random *random)
{
    uint64_t z = random->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

/* A stream of its own for each trial of a run. */
static inline ord_random ord_random_for(uint64_t seed, uint64_t trial)
{
    ord_random random = {seed};
    random.state = ord_random_next(&random) ^ trial;
    random.state = ord_random_next(&random);
    return random;
}

/* 0 if the bound is. */
static inline size_t ord_random_below(ord_random *random, size_t bound)
{
    return bound ? (size_t)(ord_random_next(random) % bound) : 0;
}

static inline bool ord_one_in(ord_random *random, size_t odds)
{
    return ord_random_below(random, odds) == 0;
}

/* For choosing evenly in one pass: true if this candidate replaces the choice so far. */
static inline bool ord_random_keeps(ord_random *random, size_t *seen)
{
    return ord_one_in(random, ++*seen);
}

#define ORD_PICK(random, array) ((array)[ord_random_below(random, ORD_COUNT(array))])

#endif

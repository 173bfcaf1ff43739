/* The memory that the probe, in the process that runs inputs, shares with the one that times it. */
#ifndef ORD_BENCH_BUGS_PROBE_H
#define ORD_BENCH_BUGS_PROBE_H

#include "targets/slot.h"

#define PROBE_VARIABLE "ORDEAL_PROBE" /* The number of its descriptor. */

enum { PROBE_MOST_SEEDS = 256, PROBE_LOG_WORDS = 1 << 27 };

/* An input that parsed. The others never come to the verifier. */
typedef struct entry {
    uint64_t run; /* 0 for a seed. */
    size_t length;
    char text[];
} entry;

typedef struct probe {
    bool ignores_claims;
    size_t num_seeds;
    uint64_t seeds[PROBE_MOST_SEEDS]; /* Hashes. */

    _Atomic bool
        has_run_seed;      /* The probe stands still until the clock is read and this is reset. */
    _Atomic uint64_t runs; /* From the first input that is no seed. */
    _Atomic size_t end;
    uint64_t log[PROBE_LOG_WORDS];
} probe;

static inline entry *entry_at(probe *p, size_t at)
{
    return (entry *)&p->log[at];
}

static inline size_t entry_words(size_t length)
{
    return (sizeof(entry) + length) / sizeof(uint64_t) + 1;
}

#endif

/* Putting the inputs that an engine tried before the verifier with the bugs. */
#ifndef ORD_BENCH_BUGS_REPLAY_H
#define ORD_BENCH_BUGS_REPLAY_H

#include "bugs/probe.h"

/* The first input that shows a bug. */
typedef struct sighting {
    const entry *input; /* NULL if there is none. */
    ord_finding_kind kind;
} sighting;

enum { MOST_BUGS = 63 };

/* `bugs` has bit N for line N of bugs.txt, and `firsts` is by N too. An input counts for a bug if
 * it fails with that bug alone, and passes with none. firsts[0] is one that fails with none. */
void replay(probe *log, uint64_t bugs, sighting firsts[MOST_BUGS + 1]);

#endif

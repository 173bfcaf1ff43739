/* Every sequence of choices in turn, like an odometer whose wheels are added as they are needed. */
#ifndef TESTS_PROOF_CHOICES_H
#define TESTS_PROOF_CHOICES_H

#include <stdbool.h>
#include <stdlib.h>

enum { MOST_CHOICES = 96 };

/* All zero is the first sequence. */
typedef struct choices {
    int made[MOST_CHOICES], bound[MOST_CHOICES];
    int count;
} choices;

static inline int choose(choices *c, int bound)
{
    if (c->count == MOST_CHOICES)
        abort();
    c->bound[c->count] = bound;
    return c->made[c->count++];
}

/* False after the last. */
static inline bool choose_again(choices *c)
{
    int at = c->count;
    c->count = 0;
    while (at--) {
        if (++c->made[at] < c->bound[at])
            return true;
        c->made[at] = 0;
    }
    return false;
}

#endif

/* Sets of modules that are small enough to check one by one. */
#ifndef TESTS_PROOF_UNIVERSES_H
#define TESTS_PROOF_UNIVERSES_H

#include "proof/choices.h"
#include "proof/sketch.h"

typedef enum uses { NO_USE, ONE_USE_IN_ALL, ONE_USE_AN_OP } uses; /* At most. */

/* The module and its body are not counted. */
typedef struct bound {
    int ops, blocks, edges;
} bound;

typedef struct universe {
    const char *name;
    void (*draw)(const struct universe *u, bound most, choices *c, sketch *s);
    uint64_t (*count)(const struct universe *u, bound most);
    bound small, full;
    const form *forms;
    int num_forms;
    uses uses;
} universe;

extern const universe universes[];
extern const int num_universes;

/* modules.c. Stops at the first disagreement. */
bool prove_modules(const universe *u, bound most, const ord_op_def ops[MODULE], tally *t);

/* count.c: how many modules there are, by formula. */
uint64_t count_trees(const universe *u, bound most);
uint64_t count_fields(const universe *u, bound most);
uint64_t count_branches(const universe *u, bound most);
uint64_t count_flows(const universe *u, bound most);

#endif

/* What one run has left, in terms that outlast its module, and whether another run leaves the same.
 * Where the first left poison or nothing, the other may leave anything. */
#ifndef ORD_HARNESS_ORACLES_OUTCOME_H
#define ORD_HARNESS_ORACLES_OUTCOME_H

#include "run/machine.h"

enum {
    ORD_MOST_FUNCTIONS = 16,
    ORD_MOST_PARAMETERS = 64,
    ORD_FIRST_FUEL = 20000, /* These two are for a run that is to be kept. */
    ORD_FIRST_MEMORY = 1 << 20,
    ORD_MOST_SHOWN = 16
};

bool ord_is_public(const ord_op *symbol);
ord_form *ord_forms_of(ord_arena *arena, const ord_term *signature); /* Parameters, then results. */

/* A module and its machine. What the functions below return is in the arena. */
typedef struct ord_runner {
    ord_arena *arena;
    const ord_module *module;
    ord_machine *machine;
    bool is_foreign;                 /* As in behaviour.h. */
    ORD_VEC(const ord_op *) globals; /* Those that are kept. */
} ord_runner;

ord_runner ord_runner_open(ord_arena *arena, const ord_module *module, bool is_foreign);
void ord_runner_close(ord_runner *r);

typedef struct ord_memories {
    ORD_VEC(struct ord_kept_memory) each;
    size_t num_bytes;
} ord_memories;

/* The entry's arguments and the globals as they are now, or just the globals of a domain. */
ord_memories ord_keep_memories(const ord_runner *r, size_t num_parameters, const ord_term *domain);
/* The first difference, or NULL. The forms are those of the entry's parameters. */
const char *ord_compare_memories(const ord_runner *r, const ord_form *forms,
                                 const ord_memories *old);

typedef struct ord_outcome {
    uint64_t fuel_used;
    const ord_returned *results;
    ord_memories memories;
} ord_outcome;

#define ORD_DIFFERS_IN_RESULT "result"
#define ORD_DIFFERS_IN_MEMORY "memory"
#define ORD_DIFFERS_BY_TRAP "trap"
#define ORD_DIFFERS_BY_NO_END "no end"

typedef struct ord_mismatch {
    const char *kind; /* One of the four above; NULL if nothing differs, or the run cannot tell. */
    const char *sentence;
} ord_mismatch;

/* Of the latest run, which has returned. */
ord_outcome ord_keep_outcome(const ord_runner *r, size_t num_parameters, ord_execution run);
/* The limits for a run that is to be compared with it. */
ord_machine_options ord_later_options(const ord_outcome *old);
ord_mismatch ord_compare_outcome(const ord_runner *r, const ord_form *forms, const ord_outcome *old,
                                 ord_execution run);

#endif

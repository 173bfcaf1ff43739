/* The functions of a module, and what the specialiser has learned of each. */
#ifndef ORD_SPECIALISE_PROGRAM_H
#define ORD_SPECIALISE_PROGRAM_H

#include "ir/clone.h"
#include "passes/passes.h"
#include "specialise/known.h"
#include "support/map.h"

/* What running an op may do, besides giving its results. */
enum {
    ORD_WRITES_MEMORY = 1 << 0,
    ORD_READS_STREAM = 1 << 1,
    ORD_YIELDS = 1 << 2,
    /* It may yield too, but nothing is known afterwards that would need a check. */
    ORD_DOES_ANYTHING = ORD_WRITES_MEMORY | ORD_READS_STREAM
};

typedef struct ord_routine {
    ord_op *op;
    ORD_VEC(struct ord_routine *) named; /* The functions that it refers to. */
    size_t num_ordered;                  /* How many of those have a place in the order. */
    bool is_seen;
    const ord_op *condition;         /* Its first. */
    const ord_op *obstacle;          /* An op that keeps its body from being rewritten. */
    bool is_assumed;                 /* By a pair, so it never runs. */
    unsigned effects;                /* Anything, until it has been looked at. */
    struct ord_source_graph *source; /* Of those that are specialised, or that a pair assumes. */

    /* Once it is specialised. */
    bool is_rewritten, can_fail;
    ord_known *results;           /* What specialised code returns; or NULL. */
    const ord_term *flagged_name; /* Once a caller wants the flag. */
} ord_routine;

typedef struct ord_program_plan {
    ord_pass_run *run;
    ord_arena *arena;
    ord_cloner originals;
    ord_map symbols, routines, globals, contents;
    ORD_VEC(ord_routine *) order; /* Each after those that it refers to, but for cycles. */
    uint64_t num_things;
} ord_program_plan;

/* ---- program.c ---- */

/* Refuses a module whose conditions cannot be used. */
void ord_plan_program(ord_program_plan *p, ord_pass_run *run);
/* The symbol that an op of the routine names in that attribute; NULL if it has none. */
const ord_op *ord_named_by(ord_program_plan *p, const ord_routine *r, const ord_op *op,
                           const char *attribute);
ord_routine *ord_routine_of(const ord_program_plan *p, const ord_op *function); /* Or NULL. */
/* What the op's `value`, `function` or `global` stands for, as that type. */
ord_known ord_known_claim(ord_program_plan *p, const ord_routine *r, const ord_op *op,
                          const ord_term *type);
ord_known ord_known_global(ord_program_plan *p, const ord_op *global);
/* The numbers of an attribute, the same each time; NULL if it has none. */
const ord_contents *ord_contents_in(ord_program_plan *p, const ord_term *attr);

/* ---- effects.c ---- */

bool ord_is_allocation(const ord_op *op); /* False for NULL. */
/* Is nothing lost if the op is left out and its results are not needed? */
bool ord_is_removable(const ord_op *op);
/* Of the op and all that it holds. Those of the routine itself are what a caller could see. */
unsigned ord_effects_of(ord_program_plan *p, const ord_routine *r, const ord_op *op);
unsigned ord_effects_of_calling(const ord_program_plan *p, const ord_op *function);

/* ---- flags.c ---- */

/* The name under which a routine that can fail returns its flag. */
const ord_term *ord_flagged_name(ord_program_plan *p, ord_routine *r);
/* Puts the routine's new blocks in the place of its old ones, in a spec.body if it can fail. */
void ord_install_body(ord_program_plan *p, ord_routine *r, ord_region *body);
/* Gives the routine's body that name, and leaves a function that drops the flag. */
void ord_add_flag(ord_program_plan *p, ord_routine *r);

#endif

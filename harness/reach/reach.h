/* Reaching ops from their definitions alone. A breeder builds a specimen of an op, the target says
 * what is wrong with it, and the next specimen is edited to suit. docs/reference/reach.md has the
 * method. */
#ifndef ORD_HARNESS_REACH_REACH_H
#define ORD_HARNESS_REACH_REACH_H

#include "coverage/rows.h"
#include "spelling/vocabulary.h"

typedef struct ord_breeder ord_breeder;
typedef struct ord_specimen ord_specimen;

typedef struct ord_breeding {
    const ord_context *context;
    const ord_schema *schema;
    ord_vocabulary vocabulary;
    const ord_tool_facts *facts;
    ord_random *random;
} ord_breeding;

/* It borrows all of these, and dies without memory. */
ord_breeder *ord_breeder_create(ord_breeding breeding);
void ord_breeder_destroy(ord_breeder *b);
/* It never forgets a type or an attribute, so at last it has to make way for a new one. */
bool ord_breeder_is_full(const ord_breeder *b);

typedef struct ord_offspring {
    ord_specimen *specimen;
    ord_span text;
    bool should_parse; /* Or else it does not matter, as the target does not pack. */
} ord_offspring;

/* The next specimen of an op of the schema, in `arena`. */
ord_offspring ord_breed(ord_breeder *b, const ord_schema_op *op, ord_arena *arena);

typedef struct ord_lesson {
    bool is_new;      /* No specimen of the op had such an answer. */
    bool is_frontier; /* Of the refusals at its depth, it seems to come from the latest check. */
} ord_lesson;

/* Takes in the answer on a specimen, which may be a death, and its ord_depth_of(). */
ord_lesson ord_breeder_learn(ord_breeder *b, ord_specimen *specimen, const ord_query *query,
                             ord_depth depth, ord_arena *scratch);

/* ---- glean.c ---- */

typedef struct ord_gleaner {
    ord_arena *arena;
    const ord_context *context;
    ord_vocabulary *vocabulary;
    ord_map seen; /* It copies its keys. */
} ord_gleaner;

/* Adds the terms of a module that the target accepts, a few hundred at most for each dialect. */
void ord_glean(ord_gleaner *g, ord_span text);

/* ---- depth.c: for any module ---- */

/* Is this the message of a check that MLIR generates from an op's fields and traits, or has for all
 * ops? */
bool ord_is_generated_check(ord_arena *scratch, ord_span message);
/* The name of the op at which a refusal points; empty if it points at none. */
ord_span ord_blamed_op(const ord_query *query);
ord_depth ord_depth_of(ord_arena *scratch, const ord_query *query, const char *op);

#endif

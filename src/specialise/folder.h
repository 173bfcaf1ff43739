/* Running a function on what is known. A block is run once for each variant of it, again whenever
 * what is known at its top shrinks, and a last time to emit it. */
#ifndef ORD_SPECIALISE_FOLDER_H
#define ORD_SPECIALISE_FOLDER_H

#include "specialise/output.h"

typedef struct ord_folder {
    ord_program_plan *program;
    ord_source_graph *source;
    ord_arena *arena;
    bool folds;  /* Not in the first stage, which only shows where checks go. */
    bool checks; /* Unless they are omitted. */
    ord_map things;
    uint64_t work;

    /* Of the block at hand. */
    const ord_source_block *block;
    uint64_t variant;
    ord_facts facts;
    bool has_failed;
    ord_output *out; /* NULL before the last run. */
} ord_folder;

/* ---- variants.c ---- */

/* The routine's new blocks. Sets whether it can fail, and what it returns. */
ord_region *ord_fold_routine(ord_program_plan *p, ord_routine *r, ord_arena *arena);

/* ---- values.c ---- */

/* What the op, or else the value, gives in the variant at hand. */
ord_thing *ord_thing_for(ord_folder *f, ord_thing_kind kind, const ord_op *op,
                         const ord_value *value);
/* Sets what is known of a value, and gives a name to memory that has none. */
void ord_learn(ord_folder *f, const ord_value *value, ord_known known);
/* What follows from the operands of an op that only computes. It has at most two results. */
void ord_compute(const ord_folder *f, const ord_source_graph *s, const ord_op *op,
                 ord_known results[2]);
/* The way that a branch is known to take, or else its number of successors. */
size_t ord_way_taken(const ord_folder *f, const ord_source_graph *s, const ord_op *branch);

/* The elements that an op touches. */
typedef struct ord_spot {
    const ord_thing *thing; /* Or NULL. */
    uint64_t start, end;
    bool is_exact; /* Otherwise it is somewhere in the thing. */
    const ord_thing *basis;
} ord_spot;

ord_spot ord_spot_in(const ord_source_graph *s, const ord_value *memref, uint64_t start,
                     uint64_t length);
/* Of an op whose indices follow that operand. */
ord_spot ord_spot_of(const ord_source_graph *s, const ord_op *op, size_t memref);
/* What a load from there would give. */
ord_known ord_predict(const ord_folder *f, ord_spot spot, const ord_term *type, bool *is_tentative);
void ord_learn_element(ord_folder *f, ord_spot spot, ord_known value);
/* What is known of the source of a memref.copy holds of its target. `basis` may be NULL. */
void ord_learn_copy(ord_folder *f, const ord_source_graph *s, const ord_op *copy,
                    const ord_thing *basis);

/* ---- steps.c ---- */

/* Any op but a terminator. */
void ord_step_op(ord_folder *f, const ord_op *op);

/* ---- guards.c ---- */

void ord_step_condition(ord_folder *f, const ord_op *op);
/* The name of the check for that op, which is about to be emitted; NULL if checks are omitted. */
const ord_thing *ord_next_check(ord_folder *f, const ord_op *cause);
/* Emits a check of a value of the output. */
ord_op *ord_emit_value_check(ord_folder *f, ord_value *subject, const ord_source_block *resume);

static inline bool ord_emits_checks(const ord_folder *f)
{
    return f->out && f->checks;
}

/* ---- pairs.c ---- */

/* Learns what the pair's `assume` would store. */
void ord_run_assume(ord_folder *f, const ord_op *pair, const ord_thing *check);

#endif

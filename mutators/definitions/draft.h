/* Random dialects, and mutators that break their definitions. */
#ifndef ORD_MUTATORS_DEFINITIONS_DRAFT_H
#define ORD_MUTATORS_DEFINITIONS_DRAFT_H

#include "core/random.h"
#include "registry/registry.h"

/* Tables that may still be edited. All of it is in the arena, and each list has room to grow. */
typedef struct ord_draft {
    ord_arena *arena;
    ord_random *random;
    ord_dialect_def def;
    ord_op_def *ops;
    ord_term_def *types, *attributes;
} ord_draft;

typedef enum ord_draft_style {
    /* IRDL can state all of it, and none of it meets a quirk of MLIR's. */
    ORD_DRAFT_PLAIN,
    /* With properties, markers, successors, traits, and fields of any arity. */
    ORD_DRAFT_RICH
} ord_draft_style;

/* A sound dialect whose ops are NAME.op0, NAME.op1 and so on. None of its checks ever fails. */
ord_draft *ord_draft_dialect(ord_arena *arena, ord_random *random, const char *name,
                             ord_draft_style style);

/* The load must be refused with that code, in a message that has those words. */
typedef struct ord_draft_mutator {
    const char *name, *code, *words;
    void (*apply)(ord_draft *draft, ord_op_def *op);
} ord_draft_mutator;

const ord_draft_mutator *ord_draft_mutator_at(size_t index); /* NULL past the last. */
size_t ord_num_draft_mutators(void);
void ord_break_draft(ord_draft *draft, const ord_draft_mutator *mutator);

#endif

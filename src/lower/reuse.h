/* Storage reuse, in three steps: lifetimes, slots, and the rewrite. */
#ifndef ORD_LOWER_REUSE_H
#define ORD_LOWER_REUSE_H

#include "lower/lower.h"

typedef struct ord_storage_slot ord_storage_slot;

/* One `alloc`. Times count the events of a walk. */
typedef struct ord_life {
    ord_value *root;
    ord_block *home;
    ord_block *top;        /* Where its slot goes; NULL if it must keep storage of its own. */
    bool is_among_threads; /* It is shared by the threads of the loop whose body is its home. */
    const ord_op *birth, *death; /* Statements of its home. NULL if nothing touches it. */
    ord_storage_slot *slot;
    struct ord_life *next_born, *next_dying, *next_member;
} ord_life;

struct ord_storage_slot {
    ord_life *first, *last, *largest; /* Of its members. */
    int64_t bytes;                    /* 0 if its size is symbolic. */
    bool is_hoisted;                  /* Else it stands in the place of its first member. */
    ord_value *buffer;
};

typedef struct ord_statement {
    ord_life *born, *last_born, *dying;
} ord_statement;

typedef struct ord_reuse {
    ord_pass_run *run;
    ord_root_map roots;
    ord_life **lives;          /* By the id of a root. */
    ord_statement *statements; /* By the id of an op. */
    size_t *times;             /* By the id of a value: when it is defined. */
    size_t *block_times;       /* By the id of a block: when it is entered. */
    bool *is_handed_on;        /* By the id of a pointer: more than a `decl` uses it. */
    ORD_VEC(ord_storage_slot *) slots;
} ord_reuse;

void ord_find_lifetimes(ord_reuse *r);
void ord_assign_slots(ord_reuse *r);

#endif

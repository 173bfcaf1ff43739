/* What the parts of the generator of runnable programs share. Its programs end, and seldom have
 * undefined behaviour, so that a pass can be held to what they compute. */
#ifndef ORD_MUTATORS_PROGRAMS_PROGRAM_H
#define ORD_MUTATORS_PROGRAMS_PROGRAM_H

#include "core/mutation.h"
#include "core/numbers.h"
#include "passes/emit.h"

typedef struct ord_author {
    ord_editor *e;
    ord_subject subject;
    ord_place place;
    bool may_branch; /* The region allows more blocks. */
    size_t depth;
    ord_value_list visible;
    ord_map *used; /* The values that some op takes. */
    /* Few types, so that values meet. There may be no float. */
    const ord_term *integers[2], *real;
    ORD_VEC(ord_op *) callees;
    bool is_total; /* No input may give poison or undefined behaviour. */
    void (*write)(struct ord_author *a);
    /* Only programs with conditions have these. */
    struct ord_scene *scene;
    const struct ord_belief *beliefs;
} ord_author;

#define ORD_ALL_OF(list) ((ord_operands){(list).items, (list).count})

typedef struct ord_phrase {
    const char *dialect; /* NULL if every program needs it. */
    size_t weight;
    void (*write)(ord_author *a); /* It may write nothing. */
} ord_phrase;

/* Each ends with a weight of 0. */
extern const ord_phrase ord_arithmetic_phrases[], ord_structured_phrases[], ord_branch_phrases[];

static inline size_t ord_author_below(ord_author *a, size_t bound)
{
    return ord_random_below(a->e->random, bound);
}

static inline bool ord_author_one_in(ord_author *a, size_t odds)
{
    return ord_one_in(a->e->random, odds);
}

/* ---- program.c ---- */

/* They note what is used, and make results visible. */
ord_op *ord_author_op(ord_author *a, const char *name, ord_operands operands, ord_terms results);
ord_value *ord_author_apply(ord_author *a, const char *name, ord_operands operands,
                            const ord_term *type);
ord_value *ord_author_constant(ord_author *a, const ord_term *type, uint64_t bits);
ord_value *ord_author_any_constant(ord_author *a, const ord_term *type);

const ord_term *ord_author_integer(ord_author *a);
const ord_term *ord_author_float(ord_author *a); /* Any, not only the program's own. */
const ord_term *ord_author_type(ord_author *a);
ord_terms ord_author_types(ord_author *a, size_t least, size_t most);
/* A visible value if there is one, by preference new or unused. Else one is made. */
ord_value *ord_author_value(ord_author *a, const ord_term *type);
ord_value_list ord_author_values(ord_author *a, ord_terms types);

/* One phrase, drawn by weight. */
void ord_author_phrase(ord_author *a, const ord_phrase *const *tables, size_t count);
/* A few phrases. It may leave the author in a later block. */
void ord_author_write(ord_author *a);
/* The author of a new block, at the end of the region, that sees what `a` does and its arguments.
 */
ord_author ord_author_of_block(const ord_author *a, ord_region *region, ord_terms arguments);

/* ---- arithmetic.c ---- */

/* By the ops that lead from any type to any other. */
ord_value *ord_author_convert(ord_author *a, ord_value *value, const ord_term *type);
ord_value *ord_author_compare(ord_author *a, int64_t predicate, ord_value *left, ord_value *right);
ord_value *ord_author_condition(ord_author *a);
/* An integer from 0 to 7, which is not always a constant. */
ord_value *ord_author_small(ord_author *a, const ord_term *type);

/* ---- branches.c ---- */

typedef struct ord_way {
    ord_block *block;
    ord_value_list values;
} ord_way;

/* The author of a new block of the same region. */
ord_author ord_author_beside(ord_author *a, ord_terms arguments);
void ord_author_go_on_in(ord_author *a, ord_author next);
/* Each ends the block. The first way of a switch is its default. */
void ord_author_jump(ord_author *a, ord_block *block, ord_value_list values);
void ord_author_fork(ord_author *a, ord_value *condition, ord_way yes, ord_way no);
void ord_author_switch(ord_author *a, ord_value *flag, ord_ints cases, const ord_way *ways);

/* ---- structured.c ---- */

/* A type that can count a loop. */
const ord_term *ord_author_counter_type(ord_author *a);
/* Whether a counter that goes up by 1 from a small number has not reached the limit. */
ord_value *ord_author_goes_on(ord_author *a, ord_value *counter, ord_value *limit);
/* What a loop passes back to its head, whose first argument is such a counter. */
ord_value_list ord_author_next_trip(ord_author *a, const ord_block *head);
ord_terms ord_author_after(ord_author *a, const ord_term *first, ord_terms rest);
/* The distinct cases of a switch, and a flag that often meets one. */
ord_ints ord_author_cases(ord_author *a);
ord_value *ord_author_flag(ord_author *a, const ord_term *type);

#endif

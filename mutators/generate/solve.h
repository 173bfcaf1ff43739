/* Choosing the counts, types and attributes of one op, so that its declared rules hold. */
#ifndef ORD_MUTATORS_GENERATE_SOLVE_H
#define ORD_MUTATORS_GENERATE_SOLVE_H

#include "generate/generator.h"

/* For a region field, the terms are the arguments of each region in turn. */
typedef struct ord_filled_field {
    const ord_field *field;
    size_t count;
    ORD_VEC(const ord_term *) terms;
} ord_filled_field;

typedef struct ord_solution {
    ord_filled_field *fields; /* In their declared order. NULL if none was found. */
    size_t count;
} ord_solution;

/* `liked` are types for its operands, such as the results of the op that a terminator ends. */
ord_solution ord_gen_solve(ord_generator *g, const ord_op_info *info, const ord_terms *liked);

#endif

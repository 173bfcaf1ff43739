/* The new blocks of one function: literals, checks, and the unspecialised copy. */
#ifndef ORD_SPECIALISE_OUTPUT_H
#define ORD_SPECIALISE_OUTPUT_H

#include "specialise/source.h"

/* The literals at the top of a block. */
typedef struct ord_literal_run {
    ord_block *block;
    ord_op *last;
} ord_literal_run;

typedef struct ord_output {
    ord_arena *arena;
    const ord_source_graph *source;
    ord_cloner
        cloner; /* Has the value that stands for each of the source's, in the block at hand. */
    ord_region *region;
    ord_place place;
    ord_map literals;
    ord_literal_run entry;
    ORD_VEC(ord_literal_run) successes; /* By the id of the check. */
    ord_block **copies;                 /* By the number of the source's block. */
    ORD_VEC(const ord_source_block *) to_copy;
    int64_t num_points;
} ord_output;

ord_output ord_output_create(const ord_source_graph *source, ord_arena *arena);

/* The value for one of the source's. If that is a literal by now, it is emitted. */
ord_value *ord_output_value(ord_output *out, const ord_value *value);
/* The same value as a block's argument, where no rule on constants sees it. */
ord_value *ord_output_hidden(ord_output *out, ord_value *value);
/* Sets the `value`, `function` or `global` that claims this. */
void ord_set_claim(ord_op *op, const ord_known *known, const ord_term *type);
ord_op *ord_output_clone(ord_output *out, const ord_op *op);
/* A branch like that of the source, to other blocks. */
void ord_output_branch(ord_output *out, const ord_op *like, ord_block **targets,
                       ord_value_list operands);

/* Ends the block with a check that resumes at the top of that block's copy, and goes on in a new
 * one. `subject` may be NULL. */
ord_op *ord_output_check(ord_output *out, const char *name, ord_value *subject,
                         const ord_source_block *resume);
/* Once all checks are there. */
void ord_output_copy(ord_output *out);

#endif

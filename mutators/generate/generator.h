/* What the generator's recipes share. A recipe knows its ops' rules by itself, and never asks the
 * verifier, so a refusal of what it is sure of is a finding. */
#ifndef ORD_MUTATORS_GENERATE_GENERATOR_H
#define ORD_MUTATORS_GENERATE_GENERATOR_H

#include "core/mutation.h"
#include "generate/form.h"
#include "passes/emit.h"

typedef struct ord_generator {
    ord_editor *e;
    ord_subject subject;
    ord_block *block; /* New ops go here, */
    ord_op *before;   /* before this one or else at the end. */
    bool may_branch;  /* The region allows more blocks, and this one is not ended yet. */
    size_t depth;
    ord_value_list visible;
    ORD_VEC(ord_op *) functions, globals;
    bool is_unsure; /* It has made an op with rules that it does not know. */
} ord_generator;

/* Makes nothing if it cannot be used at this place. */
typedef struct ord_recipe {
    const char *dialect; /* NULL if it serves any. */
    size_t weight;
    void (*make)(ord_generator *g);
} ord_recipe;

typedef struct ord_recipe_table {
    const ord_recipe *rows;
    size_t count;
} ord_recipe_table;

extern const ord_recipe_table ord_value_recipes, ord_control_recipes, ord_memory_recipes;
extern const ord_recipe_table ord_view_recipes, ord_form_recipes;

size_t ord_gen_below(ord_generator *g, size_t bound);
ord_op *ord_gen_op(ord_generator *g, const char *name, ord_operands operands);
/* These make the value visible to what follows. */
ord_value *ord_gen_result(ord_generator *g, ord_op *op, const ord_term *type);

/* A visible value of the type, or a new one. */
ord_value *ord_gen_value(ord_generator *g, const ord_term *type);
ord_operands ord_gen_values(ord_generator *g, ord_terms types);
ord_value *ord_gen_index(ord_generator *g);
ord_value *ord_gen_constant(ord_generator *g, const ord_term *type, int64_t value);
ord_terms ord_gen_types(ord_generator *g, size_t most);

ord_op *ord_gen_form(ord_generator *g, const char *name, ord_filled_form form);
/* Appends so many index operands to an op, and returns how many. */
int64_t ord_gen_add_indices(ord_generator *g, ord_op *op, size_t count);
/* Sets an array<i64>, appends an operand for each dynamic entry, and returns how many. */
int64_t ord_gen_mixed_list(ord_generator *g, ord_op *op, const char *name, ord_ints list);

/* Fills the module with sequences of the transform dialect. */
void ord_gen_script(ord_generator *g);

/* ---- instance.c: ops of loaded dialects, from their definitions alone ---- */

/* One of the subject that no recipe makes; NULL if there is none. It draws nothing then. */
const ord_op_info *ord_gen_draw_foreign(ord_generator *g);
/* Adds it with whatever must surround it. False if its constraints were not met. */
bool ord_gen_foreign(ord_generator *g, const ord_op_info *info);

/* ---- generator.c ---- */

/* A few more ops here. It may leave the generator in a later block. */
void ord_gen_some(ord_generator *g);

/* Gives the op a new region, with a block that takes `arguments`. Returns what ord_gen_leave()
 * needs to go back out. */
ord_generator ord_gen_enter(ord_generator *g, ord_op *op, ord_terms arguments, bool may_branch);
void ord_gen_leave(ord_generator *g, const ord_generator *outer);
/* A whole region: some ops, and a terminator that passes on values of the given types. */
void ord_gen_region(ord_generator *g, ord_op *op, ord_terms arguments, const char *terminator,
                    ord_terms passed, bool may_branch);
void ord_gen_results(ord_generator *g, ord_op *op, ord_terms types);

#endif

/* The examples in ops' descriptions, made into whole modules that the target accepts. */
#ifndef ORD_HARNESS_EXAMPLES_EXAMPLES_H
#define ORD_HARNESS_EXAMPLES_EXAMPLES_H

#include "spelling/vocabulary.h"

typedef struct ord_op_examples {
    ORD_VEC(ord_span) modules; /* A few that hold the op, as the target prints generic syntax. */
    ord_span blocker;          /* The first error that could not be mended; or empty. */
} ord_op_examples;

/* One for each op, from its own examples and those of other ops that show it. The vocabulary, which
 * may be empty, fills aliases that no example defines. Ends early if the manner's watch says so. */
ord_op_examples *ord_complete_examples(ord_arena *arena, const ord_schema *schema,
                                       ord_vocabulary vocabulary, const ord_schema_op *const *ops,
                                       size_t count, ord_tool *tool, const ord_manner *manner,
                                       ord_death_fn *on_death, void *user);

#endif

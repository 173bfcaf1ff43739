/* Faults in the hand-written rules of built-in ops. Each row knows one rule by itself, and never
 * asks the verifier. A table of rows is one mutator, whose variants are the rows that name an op.
 */
#ifndef ORD_MUTATORS_RULES_RULES_H
#define ORD_MUTATORS_RULES_RULES_H

#include "core/mutation.h"

typedef struct ord_rule_fault {
    const char *ops; /* Names, with spaces between them. */
    const char *code;
    /* Breaks the rule in a valid op, and returns the op at which that is reported. It may give up
     * with NULL, but only before it has changed anything. */
    ord_op *(*edit)(ord_mutation *m, ord_op *op);
} ord_rule_fault;

size_t ord_count_rule_faults(const ord_rule_fault *rows, size_t count, const ord_op *op);
bool ord_apply_rule_fault(const ord_rule_fault *rows, size_t count, ord_mutation *m, ord_op *op);

/* Defines `table`, with the one mutator that these rows make. */
#define ORD_RULE_MUTATOR(table, name, summary, rows, reach)                                        \
    static size_t table##_variants(const ord_op *op)                                               \
    {                                                                                              \
        return ord_count_rule_faults(rows, ORD_COUNT(rows), op);                                   \
    }                                                                                              \
    static bool table##_applies(const ord_mutation *m, const ord_op *op)                           \
    {                                                                                              \
        (void)m;                                                                                   \
        return table##_variants(op);                                                               \
    }                                                                                              \
    static bool table##_apply(ord_mutation *m, ord_op *op)                                         \
    {                                                                                              \
        return ord_apply_rule_fault(rows, ORD_COUNT(rows), m, op);                                 \
    }                                                                                              \
    static const ord_mutator table##_row[] = {{name, summary, table##_applies, table##_apply,      \
                                               reach, ORD_BREAKS, .variants = table##_variants}};  \
    ORD_MUTATOR_TABLE(table, table##_row)

#endif

/* Faults in the hand-written rules of built-in ops. Each row knows one rule by itself, and never
 * asks the verifier. A table of rows is one mutator, whose variants are the rows that name an op.
 */
#ifndef ORD_MUTATORS_RULES_RULES_H
#define ORD_MUTATORS_RULES_RULES_H

#include "core/mutation.h"
#include "generate/form.h"

/* Breaks a rule in a valid op, and returns the op at which that is reported. It may give up with
 * NULL, but only before it has changed anything. */
typedef ord_op *ord_rule_edit(ord_mutation *m, ord_op *op, const char *subject);

typedef struct ord_rule_fault {
    const char *ops; /* Names, with spaces between them. */
    const char *code;
    ord_rule_edit *edit;
    const char *subject; /* For the edit: most often the name of a field. */
    /* Or else the op is given this form, where @ and $ are the elements of its first and last
     * value.
     */
    ord_form form;
} ord_rule_fault;

/* A row that gives an attribute a value just outside its constraint. */
#define ORD_FORBIDDEN(ops, text) ops, ORD_E_ATTRIBUTE_KIND, .form.attributes = text

/* How many rows name an op, remembered by the hash of its name. */
typedef struct ord_rule_memo {
    uint64_t hash;
    size_t count;
} ord_rule_memo;
enum { ORD_RULE_MEMOS = 256 };

size_t ord_count_rule_faults(const ord_rule_fault *rows, size_t count, ord_rule_memo *memos,
                             const ord_op *op);
bool ord_apply_rule_fault(const ord_rule_fault *rows, size_t count, ord_mutation *m, ord_op *op);

/* Defines `table`, with the one mutator that these rows make. */
#define ORD_RULE_MUTATOR(table, name, summary, rows, reach)                                        \
    static size_t table##_variants(const ord_op *op)                                               \
    {                                                                                              \
        static _Thread_local ord_rule_memo memos[ORD_RULE_MEMOS];                                  \
        return ord_count_rule_faults(rows, ORD_COUNT(rows), memos, op);                            \
    }                                                                                              \
    static bool table##_applies(const ord_mutation *m, const ord_op *op)                           \
    {                                                                                              \
        return table##_variants(op) && (op == m->e.module->root || ord_allows_neighbours(op));     \
    }                                                                                              \
    static bool table##_apply(ord_mutation *m, ord_op *op)                                         \
    {                                                                                              \
        return ord_apply_rule_fault(rows, ORD_COUNT(rows), m, op);                                 \
    }                                                                                              \
    static const ord_mutator table##_row[] = {{name, summary, table##_applies, table##_apply,      \
                                               reach, ORD_BREAKS, .variants = table##_variants}};  \
    ORD_MUTATOR_TABLE(table, table##_row)

/* ---- edits.c: what several tables use. No other op sees a changed type. ---- */

/* Where the first value of an operand or result field stands; NULL if it has none. */
ord_value **ord_field_slot(ord_op *op, const char *field);
/* Of a field that has a value. */
const ord_term *ord_field_type(ord_op *op, const char *field);
ord_op *ord_retype_field(ord_mutation *m, ord_op *op, const char *field, const ord_term *type);
void ord_drop_results(ord_mutation *m, ord_op *op, size_t count); /* The last ones. */
/* A copy of an array<i64> or array<i32>, with room for one more. */
int64_t *ord_copy_list(ord_mutation *m, const ord_op *op, const char *attribute, size_t *count);
ord_op *ord_set_list(ord_op *op, const char *attribute, const int64_t *items, size_t count);
/* An integer or a float of a few bytes, or an index. */
bool ord_is_plain_scalar(const ord_term *type);

ord_rule_edit ord_miscount_indices; /* One index more or fewer in the operand field. */
ord_rule_edit ord_miscount_list;    /* One static entry more or fewer in the array<i64>. */
ord_rule_edit ord_miscount_results; /* One more or fewer. */
ord_rule_edit ord_change_element;   /* Of the field's first value. */
ord_rule_edit ord_replace_ending;   /* Of a region of one block, by an op of that name. */

/* ---- effects.c ---- */

/* In a named sequence. The subject says which effects are at fault: "all", "operands" or "results".
 */
ord_rule_edit ord_use_careless_op;

#endif

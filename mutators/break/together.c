/* Several faults that one check must report, so that it cannot stop at the first. */
#include "core/mutation.h"

enum { MOST_SITES = 8 };

/* Each leaves its op sound for every check but the one that reports it. */
static const char *const repeatable[] = {
    "mismatch-call",   "mismatch-return",   "mismatch-branch",       "mismatch-yield",
    "dangling-symbol", "wrong-kind-symbol", "use-before-definition", "use-across-blocks"};

/* Step 1 judges each of these parts of an op by itself. */
static const char *const of_each_part[][2] = {{"drop-operand", "add-operand"},
                                              {"drop-result", "add-result"},
                                              {"add-region", "add-region"},
                                              {"drop-attribute", "drop-attribute"}};

typedef struct plan {
    const ord_mutator *mutators[MOST_SITES];
    ord_op *sites[MOST_SITES];
    size_t count;
} plan;

static void add_if_it_applies(const ord_mutation *m, plan *p, const char *name, ord_op *op)
{
    const ord_mutator *mutator = ord_mutator_named(name);
    if (p->count < MOST_SITES && ord_subject_has(m->request->subject, op->name->text) &&
        mutator->applies(m, op)) {
        p->mutators[p->count] = mutator;
        p->sites[p->count++] = op;
    }
}

static bool carry_out(ord_mutation *m, const plan *p)
{
    for (size_t i = 0; p->count > 1 && i < p->count; i++)
        if (p->mutators[i]->apply(m, p->sites[i]))
            ORD_PUSH(m->e.scratch, m->parts, p->mutators[i]->name);
    return m->parts.count;
}

static bool is_among_core_ops(const ord_mutation *m, const ord_op *op)
{
    return op->num_regions && !m->has_foreign_rules;
}

static bool repeat_fault(ord_mutation *m, ord_op *around)
{
    plan p = {0};
    size_t first = ord_below(m, ORD_COUNT(repeatable));
    for (size_t i = 0; p.count < 2 && i < ORD_COUNT(repeatable); i++) {
        p.count = 0;
        ORD_EACH_NESTED (op, around)
            add_if_it_applies(m, &p, repeatable[(first + i) % ORD_COUNT(repeatable)], op);
    }
    return carry_out(m, &p);
}

static bool uses_symbol(const ord_mutation *m, const ord_op *op)
{
    return !m->has_foreign_rules && ord_facts(m, op)->references.count && ord_allows_neighbours(op);
}

static bool break_twin_uses(ord_mutation *m, ord_op *op)
{
    const ord_mutator *fault =
        ord_mutator_named(ord_one_in(m->e.random, 2) ? "dangling-symbol" : "wrong-kind-symbol");
    if (!fault->apply(m, op))
        return false;
    ord_op *twin = ord_op_clone(m->e.module, op, m->e.scratch);
    ord_lift_op(&m->e, twin, op->block, op);
    return ord_claim_fault(m, m->faults.items[0].code, twin);
}

static bool is_defined(const ord_mutation *m, const ord_op *op)
{
    return ord_is_inner_op(m, op) && op->info;
}

static bool break_parts(ord_mutation *m, ord_op *op)
{
    plan p = {0};
    for (size_t i = 0; i < ORD_COUNT(of_each_part); i++)
        if (!ord_one_in(m->e.random, 4))
            add_if_it_applies(m, &p, ORD_PICK(m->e.random, of_each_part[i]), op);
    return carry_out(m, &p);
}

static const ord_mutator rows[] = {
    {"repeated-fault", "make one fault at each op that allows it, inside one op", is_among_core_ops,
     repeat_fault, .family = ORD_COMBINES},
    {"twin-uses", "spoil the use of a symbol, and repeat it", uses_symbol, break_twin_uses,
     .family = ORD_COMBINES},
    {"several-parts", "make faults in several of an op's operands, results, regions and attributes",
     is_defined, break_parts, .family = ORD_COMBINES},
};

ORD_MUTATOR_TABLE(ord_joint_faults, rows);

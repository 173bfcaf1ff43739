/* Several faults in one module, each of which must be reported.
 *
 * All sites are chosen on the valid module, with reaches that do not meet, and only then edited.
 * So no fault is skipped on account of another, and each edit finds its op as it expects. */
#include "core/mutation.h"

enum { MOST_FAULTS = 4, DRAWS = 24 };

typedef struct plan {
    const ord_mutator *mutators[MOST_FAULTS];
    ord_op *sites[MOST_FAULTS];
    size_t count;
} plan;

/* Returns whether the op was free. Ops that are not there count as free. */
static bool visit(const ord_mutation *m, const ord_op *op, bool take)
{
    bool is_free = !op || !ord_facts(m, op)->is_taken;
    if (op && take)
        ord_facts(m, op)->is_taken = true;
    return is_free;
}

static bool visit_family(const ord_mutation *m, const ord_op *op, bool take)
{
    const ord_op *parent = ord_op_owner(op);
    bool is_free = visit(m, parent, take);
    is_free &= visit(m, op->previous, take);
    for (size_t i = 0; parent && i < parent->num_regions; i++)
        ORD_EACH_BLOCK (block, parent->regions[i])
            is_free &= visit(m, block->last, take);
    return is_free;
}

/* A user's check may ask about its operands' definers, and is then skipped with its dependents. */
static bool visit_definers(const ord_mutation *m, const ord_op *op, bool take)
{
    bool is_free = true;
    for (size_t i = 0; m->has_foreign_rules && op && i < op->num_operands; i++)
        is_free &= visit(m, op->operands[i]->op, take);
    return is_free;
}

static bool visit_reach(const ord_mutation *m, ord_reach reach, const ord_op *op, bool take)
{
    const ord_op_facts *facts = ord_facts(m, op);
    bool is_free = visit(m, op, take);
    is_free &= visit_definers(m, op, take);
    if (reach == ORD_REACHES_FAMILY) {
        is_free &= visit_family(m, op, take);
        is_free &= visit_definers(m, ord_op_owner(op), take);
    }
    if (reach == ORD_REACHES_ISOLATION)
        is_free &= visit(m, facts->isolated, take);
    if (reach == ORD_REACHES_TABLE) {
        is_free &= visit(m, facts->table, take);
        for (size_t i = 0; i < facts->references.count; i++)
            is_free &= visit(m, facts->references.items[i].target, take);
    }
    if (reach == ORD_REACHES_INSIDE)
        ORD_EACH_NESTED (inner, op)
            is_free &= visit(m, inner, take);
    return is_free;
}

static bool is_free(const ord_mutation *m, const ord_mutator *mutator, const ord_op *op)
{
    return visit_reach(m, mutator->reach, op, false);
}

static const ord_mutator *draw_fault(ord_mutation *m)
{
    const ord_mutator *mutator;
    do
        mutator = ord_mutator_at(ord_below(m, ord_num_mutators()));
    while (mutator->family != ORD_BREAKS || mutator->reach == ORD_REACHES_ALL);
    return mutator;
}

static void add(ord_mutation *m, plan *p, const ord_mutator *mutator, ord_op *op)
{
    visit_reach(m, mutator->reach, op, true);
    p->mutators[p->count] = mutator;
    p->sites[p->count++] = op;
}

/* Adds a fault at this very op, if one fits. */
static bool add_at(ord_mutation *m, plan *p, ord_op *op, bool only_the_op)
{
    for (int i = 0; i < DRAWS; i++) {
        const ord_mutator *mutator = draw_fault(m);
        if ((!only_the_op || mutator->reach == ORD_REACHES_OP) && mutator->applies(m, op) &&
            is_free(m, mutator, op)) {
            add(m, p, mutator, op);
            return true;
        }
    }
    return false;
}

/* An edit may still give up, so fewer faults may be made than were planned. */
static bool carry_out(ord_mutation *m, const plan *p)
{
    for (size_t i = 0; p->count > 1 && i < p->count; i++)
        if (p->mutators[i]->apply(m, p->sites[i]))
            ORD_PUSH(m->e.scratch, m->parts, p->mutators[i]->name);
    m->is_combining = false;
    for (size_t i = 0; i < m->ops.count; i++)
        ord_facts(m, m->ops.items[i])->is_taken = false;
    return m->parts.count;
}

static bool make_several(ord_mutation *m, ord_op *op)
{
    plan p = {0};
    size_t wanted = 2 + ord_below(m, MOST_FAULTS - 1);
    m->is_combining = true;
    add_at(m, &p, op, false);
    for (int i = 0; i < DRAWS && p.count < wanted; i++) {
        const ord_mutator *mutator = draw_fault(m);
        ord_op *site = ord_choose_site(m, mutator, is_free);
        if (site)
            add(m, &p, mutator, site);
    }
    return carry_out(m, &p);
}

static bool has_defined_parent(const ord_mutation *m, const ord_op *op)
{
    return ord_is_inner_op(m, op) && op->info && ord_op_owner(op)->info;
}

static bool break_parent_and_child(ord_mutation *m, ord_op *child)
{
    plan p = {0};
    m->is_combining = true;
    if (add_at(m, &p, ord_op_owner(child), true))
        add_at(m, &p, child, false);
    return carry_out(m, &p);
}

static const ord_mutator rows[] = {
    {"several-faults", "make two to four independent faults", ord_is_inner_op, make_several,
     .family = ORD_COMBINES},
    {"parent-and-child", "make a fault in an op and one in its child", has_defined_parent,
     break_parent_and_child, .family = ORD_COMBINES},
};

ORD_MUTATOR_TABLE(ord_combined_faults, rows);

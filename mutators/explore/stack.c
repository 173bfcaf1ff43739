/* Several edits at one op. A hand-written check mostly goes wrong on an op that is unusual in two
 * ways, and yet passes the checks of its fields. */
#include "core/mutation.h"

/* The edits of an op's own parts. Those that seldom break its fields weigh most. */
static const struct {
    const char *name;
    size_t weight;
} edits[] = {
    {"reshape-value", 12},   {"reshape-together", 5},  {"reshape-everywhere", 2},
    {"retype-elements", 1},  {"replace-type", 1},      {"swap-types", 2},
    {"boundary-integer", 8}, {"resize-attribute", 5},  {"edit-attribute-tokens", 4},
    {"edit-affine-map", 4},  {"reshape-attribute", 2}, {"replace-attribute", 1},
    {"delete-attribute", 3}, {"edit-keys", 2},         {"retarget-symbol", 1},
    {"resize-operands", 3},  {"resize-group", 1},      {"shift-segments", 1},
    {"resize-results", 2},   {"rewire-operand", 2},    {"rewire-successor", 3},
    {"resize-regions", 2},   {"retype-argument", 1},   {"cut-block", 1},
    {"redraw-field", 3},     {"resize-field", 2},      {"repeat-op", 1},
};

static const ord_mutator *draw_edit(ord_mutation *m)
{
    size_t total = 0, at = 0;
    for (size_t i = 0; i < ORD_COUNT(edits); i++)
        total += edits[i].weight;
    for (size_t draw = ord_below(m, total); draw >= edits[at].weight; at++)
        draw -= edits[at].weight;
    return ord_mutator_named(edits[at].name);
}

static bool try_at(ord_mutation *m, const ord_mutator *mutator, ord_op *op)
{
    if (!mutator->applies(m, op) || !mutator->apply(m, op))
        return false;
    ORD_PUSH(m->e.scratch, m->parts, mutator->name);
    return true;
}

static ord_op *op_within(ord_mutation *m, ord_op *top)
{
    ord_op *chosen = top;
    size_t seen = 0;
    ORD_EACH_NESTED (op, top)
        if (op != top && ord_random_keeps(m->e.random, &seen))
            chosen = op;
    return chosen;
}

static bool stack_edits(ord_mutation *m, ord_op *op)
{
    enum { TRIES = 32 };
    static const size_t depths[] = {1, 1, 1, 2, 2, 2, 3};
    size_t depth = ORD_PICK(m->e.random, depths);
    const ord_mutator *last = NULL;
    for (int i = 0; i < TRIES && m->parts.count < depth; i++) {
        const ord_mutator *edit = last && ord_one_in(m->e.random, 3) ? last : draw_edit(m);
        last = try_at(m, edit, ord_one_in(m->e.random, 4) ? op_within(m, op) : op) ? edit : NULL;
    }
    return m->parts.count;
}

/* A check that has found one fault goes on, with what that has left behind. */
static bool echo_fault(ord_mutation *m, ord_op *op)
{
    enum { TRIES = 512 };
    for (int i = 0; i < TRIES && !m->parts.count; i++) {
        const ord_mutator *fault = ord_mutator_at(ord_below(m, ord_num_mutators()));
        /* Those with variants break the rules that are written by hand, and come first. */
        if (fault->family != ORD_BREAKS || fault->is_rare || (!fault->variants && i < TRIES / 2) ||
            !try_at(m, fault, op))
            continue;
        ord_op *guilty = m->faults.count ? m->faults.items[0].op : NULL;
        m->faults.count = 0;
        if (guilty && guilty->block)
            try_at(m, ord_mutator_named("repeat-op"), guilty);
    }
    return m->parts.count;
}

static bool is_in_valid_module(const ord_mutation *m, const ord_op *op)
{
    return m->is_valid && ord_is_inner_op(m, op);
}

static const ord_mutator rows[] = {
    {"stack-edits", "make one to three edits of an op's own parts", ord_is_inner_op, stack_edits,
     .family = ORD_EXPLORES},
    {"echo-fault", "make a fault, and repeat the op that has it", is_in_valid_module, echo_fault,
     .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_stacked_edits, rows);

/* Making a module whole again after a cut. */
#include "reduce/tree.h"

static const char cast_name[] = "builtin.unrealized_conversion_cast";

typedef struct mender {
    ord_tree *t;
    uint32_t *uses;        /* By value id. */
    bool *is_defined;      /* By value id. */
    bool *is_block_there;  /* By block id. */
    ORD_VEC(ord_op *) ops; /* Those that are left, in program order. */
} mender;

bool ord_op_conjures(const ord_op *op)
{
    return ord_op_is(op, cast_name) && op->num_results && !op->num_operands && !op->num_regions &&
           !op->num_successors && !op->attributes && !op->properties;
}

void ord_tree_survey(ord_tree *t)
{
    const ord_module *module = t->e.module;
    /* A cut may put a constant in the place of each op, or a parameter in that of each value. */
    size_t most_values = 2 * (size_t)module->num_values + module->num_ops;
    t->was_used = ORD_NEW(t->e.scratch, bool, most_values);
    t->homes = ORD_NEW(t->e.scratch, ord_block *, most_values);
    ORD_EACH_NESTED (op, module->root) {
        ORD_PUSH(t->e.scratch, t->ops, op);
        for (size_t i = 0; i < op->num_operands; i++) {
            const ord_value *value = op->operands[i];
            t->was_used[value->id] = true;
            t->homes[value->id] = ord_value_block(value);
        }
    }
}

static void take_stock(mender *m)
{
    ORD_WALK (walk, m->t->e.module->root) {
        if (walk.event == ORD_ENTER_BLOCK) {
            m->is_block_there[walk.block->id] = true;
            for (size_t i = 0; i < walk.block->num_arguments; i++)
                m->is_defined[walk.block->arguments[i]->id] = true;
        } else if (walk.event == ORD_ENTER_OP) {
            ORD_PUSH(m->t->e.scratch, m->ops, walk.op);
            for (size_t i = 0; i < walk.op->num_results; i++)
                m->is_defined[walk.op->results[i]->id] = true;
            for (size_t i = 0; i < walk.op->num_operands; i++)
                m->uses[walk.op->operands[i]->id]++;
        }
    }
}

static bool has_gone_dead(const mender *m, const ord_op *op)
{
    bool was_used = false;
    for (size_t i = 0; i < op->num_results; i++) {
        if (m->uses[op->results[i]->id])
            return false;
        was_used |= m->t->was_used[op->results[i]->id];
    }
    return was_used;
}

static void drop_dead_results(mender *m, ord_op *cast)
{
    ord_value_list kept = {0};
    for (size_t i = 0; i < cast->num_results; i++)
        if (m->uses[cast->results[i]->id] || !m->t->was_used[cast->results[i]->id])
            ORD_PUSH(m->t->e.scratch, kept, cast->results[i]);
    ord_op_splice_results(cast, 0, cast->num_results, kept.items, kept.count);
}

/* Backwards, so that a whole chain of definers goes in one pass. */
static void sweep(mender *m, bool sweeps_all)
{
    for (size_t i = m->ops.count; i-- > 1;) {
        ord_op *op = m->ops.items[i];
        bool conjures = ord_op_conjures(op);
        if ((conjures || sweeps_all) && has_gone_dead(m, op)) {
            ORD_EACH_NESTED (inner, op)
                for (size_t k = 0; k < inner->num_operands; k++)
                    m->uses[inner->operands[k]->id]--;
            ord_op_detach(op);
        } else if (conjures) {
            drop_dead_results(m, op);
        }
    }
}

static void drop_lost_successors(const mender *m, ord_op *op)
{
    uint32_t count = 0;
    for (size_t i = 0; i < op->num_successors; i++)
        if (m->is_block_there[op->successors[i]->id])
            op->successors[count++] = op->successors[i];
    op->num_successors = count;
}

/* At the head of the block, the cast dominates all that the lost definitions did. */
static void conjure(ord_editor *e, ord_block *block, ord_value_list values)
{
    ord_op *cast = block->first;
    while (cast && !ord_op_conjures(cast))
        cast = cast->next;
    if (!cast)
        cast = ord_add_op(e, block, NULL, cast_name);
    ord_op_detach(cast);
    ord_block_insert(block, block->first, cast);
    ord_op_splice_results(cast, cast->num_results, 0, values.items, values.count);
}

void ord_tree_mend(ord_tree *t, bool sweeps)
{
    ord_module *module = t->e.module;
    ord_arena *scratch = t->e.scratch;
    mender m = {.t = t,
                .uses = ORD_NEW(scratch, uint32_t, module->num_values),
                .is_defined = ORD_NEW(scratch, bool, module->num_values),
                .is_block_there = ORD_NEW(scratch, bool, module->num_blocks)};
    take_stock(&m);
    sweep(&m, sweeps);

    ord_block *top = module->root->num_regions ? module->root->regions[0]->first : NULL;
    ord_value_list *lost = ORD_NEW(scratch, ord_value_list, module->num_blocks);
    ORD_EACH_NESTED (op, module->root) {
        drop_lost_successors(&m, op);
        for (size_t i = 0; i < op->num_operands; i++) {
            ord_value *value = op->operands[i];
            const ord_block *home = t->homes[value->id];
            home = home && m.is_block_there[home->id] ? home : top;
            if (home && !m.is_defined[value->id])
                ORD_PUSH(scratch, lost[home->id], value);
            m.is_defined[value->id] = true;
        }
    }
    ORD_WALK (walk, module->root)
        if (walk.event == ORD_ENTER_BLOCK && lost[walk.block->id].count)
            conjure(&t->e, walk.block, lost[walk.block->id]);
}

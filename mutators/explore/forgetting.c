/* Bringing in ops with no definition, about which the verifier must assume nothing. */
#include "core/mutation.h"

static bool forget(ord_mutation *m, ord_op *op)
{
    static const char name[] = "ordeal.unknown";
    if (op->num_successors || !ord_one_in(m->e.random, 3)) {
        ord_op_rename(op, ord_make_string(m->e.module, ord_span_of(name)));
        return true;
    }
    ord_op *holder = ord_add_op(&m->e, op->block, op, name);
    ord_lift_op(&m->e, op, ord_add_block(ord_add_region(holder)), NULL);
    return true;
}

static const ord_mutator rows[] = {
    {"forget-op", "make an op one with no definition, or put it inside one", ord_is_inner_op,
     forget, .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_forgetting_edits, rows);

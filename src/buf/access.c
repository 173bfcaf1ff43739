/* Questions about ops and values that the passes, the interpreter and the mutators share. */
#include "buf/buf.h"

int64_t ord_attr_or_one(const ord_op *op, const char *name)
{
    const ord_term *attr = ord_op_find_attr(op, name);
    return attr ? ord_attr_int(attr) : 1;
}

bool ord_buf_access_of(const ord_op *op, ord_buf_access *access)
{
    if (ord_op_is(op, "buf.allreduce")) {
        *access = (ord_buf_access){2, 0, op->operands[0], 1, 1, .is_reduction = true};
        return true;
    }
    bool is_load = ord_op_is(op, "buf.load");
    if (!is_load && !ord_op_is(op, "buf.store"))
        return false;
    size_t buffer = is_load ? 0 : 1;
    *access = (ord_buf_access){buffer,
                               op->num_operands - buffer - 1,
                               is_load ? op->results[0] : op->operands[0],
                               ord_attr_or_one(op, "ramp"),
                               ord_attr_or_one(op, "ramp_stride"),
                               .is_load = is_load};
    return true;
}

bool ord_is_thread_loop(const ord_op *op)
{
    const ord_term *mark = ord_op_is(op, "scf.for") ? ord_op_peek_attr(op, ORD_BUF_THREADS) : NULL;
    return mark && (mark->kind != ORD_ATTR_INTEGER || ord_attr_int(mark));
}

bool ord_is_parameter(const ord_value *value)
{
    return !value->op && !value->block->previous &&
           ord_op_is(value->block->region->op, "func.func");
}

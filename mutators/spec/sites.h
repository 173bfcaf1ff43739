/* What the mutators of the spec dialect share. */
#ifndef ORD_MUTATORS_SPEC_SITES_H
#define ORD_MUTATORS_SPEC_SITES_H

#include "core/mutation.h"
#include "passes/emit.h"
#include "spec/spec.h"
#include "traits/traits.h"

static inline bool ord_claim_spec_fault(ord_mutation *m, const char *code, ord_op *op)
{
    return ord_claim_sole_fault(m, ORD_SPEC, code, op);
}

static inline void ord_move_before(ord_op *op, ord_op *before)
{
    ord_op_detach(op);
    ord_block_insert(before->block, before, op);
}

/* The number of a memref's elements; -1 if that is dynamic or too large. */
static inline int64_t ord_static_size(const ord_term *memref)
{
    ord_ints shape = ord_type_shape(memref);
    int64_t size = 1;
    for (size_t i = 0; i < shape.count; i++)
        if (shape.items[i] == ORD_DYNAMIC || __builtin_mul_overflow(size, shape.items[i], &size))
            return -1;
    return size;
}

#endif

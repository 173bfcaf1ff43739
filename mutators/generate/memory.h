/* What the recipes for memref's ops share. */
#ifndef ORD_MUTATORS_GENERATE_MEMORY_H
#define ORD_MUTATORS_GENERATE_MEMORY_H

#include "generate/generator.h"
#include "generate/strided.h"

/* Of at most rank 3, with no layout. */
ord_strided ord_gen_dense(ord_generator *g, size_t least_rank);
/* The same, but often with gaps and an offset. A layout is never another spelling of none. */
ord_strided ord_gen_strided(ord_generator *g, size_t least_rank);
ord_value *ord_gen_allocate(ord_generator *g, const ord_strided *memref);
ord_value *ord_gen_memref_result(ord_generator *g, ord_op *op, const ord_strided *memref);

/* A kind of memref.atomic_rmw that is only for floats, or only for integers. */
int64_t ord_draw_atomic_kind(ord_editor *e, bool for_floats);

static inline size_t ord_num_dynamic_sizes(const ord_strided *memref)
{
    return ord_ints_num_dynamic((ord_ints){memref->shape, memref->rank});
}

#endif

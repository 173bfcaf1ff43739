/* Faults in memref's ops that allocate, read and write. */
#include "generate/memory.h"
#include "rules/rules.h"

static ord_op *miscount_symbols(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *layout = ord_type_layout(op->results[0]->type);
    return layout && layout->kind == ORD_ATTR_DIALECT ? NULL : ord_miscount_indices(m, op, subject);
}

static ord_op *misfit_kind(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *type = op->results[0]->type;
    if (!ord_is_plain_scalar(type))
        return NULL;
    ord_op_set_int(op, subject, ord_draw_atomic_kind(&m->e, type->kind != ORD_TYPE_FLOAT));
    return op;
}

/* Of a DMA with no stride: three memrefs with their indices, and a length before the last. */
static size_t least_operands(const ord_op *op)
{
    size_t count = 0;
    for (int i = 0; i < 3; i++)
        count += 1 + ord_type_shape(op->operands[count]->type).count + (i == 1);
    return count;
}

/* The subject says where the operands are to end: before the tag's last, or in or after a stride.
 */
static ord_op *miscount_transfer(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count = least_operands(op);
    if (strcmp(subject, "before") == 0)
        count = ord_one_in(m->e.random, 2) ? count - 1 : ord_below(m, count);
    else
        count += strcmp(subject, "in") == 0 ? 1 : 3;
    while (op->num_operands < count)
        ord_add_operand(op, ord_conjure(&m->e, op->block, op, ord_make_index_type(m->e.module)));
    op->num_operands = (uint32_t)count;
    return op;
}

static ord_op *mistype_transfer(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t at = ord_below(m, op->num_operands);
    op->operands[at] = ord_conjure(&m->e, op->block, op, ord_known_term(&m->e, subject));
    return op;
}

#define ALLOCATIONS "memref.alloc memref.alloca"
#define ALIGNED ALLOCATIONS " memref.realloc memref.load memref.store"
#define MISCOUNT(ops, field) ops, ORD_E_COUNT_MISMATCH, ord_miscount_indices, .subject = field

static const ord_rule_fault rows[] = {
    {ALLOCATIONS, ORD_E_COUNT_MISMATCH, miscount_symbols, .subject = "symbolOperands"},
    {MISCOUNT("memref.realloc", "dynamicResultSize")},
    {MISCOUNT("memref.prefetch memref.atomic_rmw", "indices")},
    {MISCOUNT("memref.dma_wait", "tagIndices")},
    {"memref.load memref.store memref.atomic_rmw", ORD_E_TYPE_MISMATCH, ord_change_element,
     .subject = "memref"},
    {"memref.copy", ORD_E_TYPE_MISMATCH, ord_change_element, .subject = "target"},
    {"memref.atomic_rmw", ORD_E_ATTRIBUTE_VALUE, misfit_kind, .subject = "kind"},
    {"memref.dma_start", ORD_E_COUNT_MISMATCH, miscount_transfer, .subject = "before"},
    {"memref.dma_start", ORD_E_COUNT_MISMATCH, miscount_transfer, .subject = "in"},
    {"memref.dma_start", ORD_E_COUNT_MISMATCH, miscount_transfer, .subject = "after"},
    {"memref.dma_start", ORD_E_OPERAND_TYPE, mistype_transfer, .subject = "i64"},
    {"memref.dma_start", ORD_E_OPERAND_TYPE, mistype_transfer, .subject = "memref<*xf32>"},
    {"memref.distinct_objects", ORD_E_TYPE_MISMATCH, ord_change_element, .subject = "results"},
    {"memref.distinct_objects", ORD_E_TYPE_MISMATCH, ord_miscount_results, .subject = "results"},
    {"memref.distinct_objects", ORD_E_COUNT_MISMATCH, .form.types = "() -> ()"},
    {"memref.dim", ORD_E_OPERAND_TYPE, .form.types = "(memref<@>, index) -> index"},
    {ORD_FORBIDDEN(ALIGNED, "alignment = 0")},
    {ORD_FORBIDDEN(ALIGNED, "alignment = 6")},
    {ORD_FORBIDDEN("memref.assume_alignment", "alignment = 3 : i32")},
    {ORD_FORBIDDEN("memref.atomic_rmw", "kind = 16")},
    {ORD_FORBIDDEN("memref.prefetch", "localityHint = 4 : i32")},
};

ORD_RULE_MUTATOR(ord_access_rule_faults, "break-access-rule",
                 "break a rule of an op that allocates, reads or writes", rows, ORD_REACHES_OP);

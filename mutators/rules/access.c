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
    enum { MAXNUMF = 5, MINNUMF = 9 }; /* MLIR lets these take integers. */
    const ord_term *type = op->results[0]->type;
    int64_t kind = ord_draw_atomic_kind(&m->e, type->kind != ORD_TYPE_FLOAT);
    if (!ord_is_plain_scalar(type) || kind == MAXNUMF || kind == MINNUMF)
        return NULL;
    ord_op_set_int(op, subject, kind);
    return op;
}

/* The parts of a DMA, by their letters: source, destination, length, tag, pitch, elements in a
 * pitch, and one operand too many. */
static const char parts[] = "sdltpe+";

static ord_slice find_part(const ord_op *op, char letter)
{
    ord_slice part = {0};
    for (const char *at = parts;; at++) {
        part.count = 1;
        if (strchr("sdt", *at))
            part.count += ord_type_shape(op->operands[part.start]->type).count;
        if (*at == letter)
            return part;
        part.start += part.count;
    }
}

static void resize_transfer(ord_mutation *m, ord_op *op, size_t count)
{
    while (op->num_operands < count)
        ord_add_operand(op, ord_conjure(&m->e, op->block, op, ord_make_index_type(m->e.module)));
    op->num_operands = (uint32_t)count;
}

/* The operands end before the part does. */
static ord_op *cut_transfer(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_slice part = find_part(op, *subject);
    resize_transfer(m, op, part.start + ord_below(m, part.count));
    return op;
}

static ord_op *extend_transfer(ord_mutation *m, ord_op *op, const char *subject)
{
    resize_transfer(m, op, find_part(op, *subject).start + 1);
    return op;
}

static ord_op *mistype_transfer(ord_mutation *m, ord_op *op, const char *subject)
{
    static const char *const types[] = {"i64", "memref<*xf32>"};
    ord_slice part = find_part(op, *subject);
    size_t at = part.start + ord_below(m, part.count);
    if (at >= op->num_operands)
        resize_transfer(m, op, find_part(op, '+').start);
    op->operands[at] =
        ord_conjure(&m->e, op->block, op, ord_known_term(&m->e, ORD_PICK(m->e.random, types)));
    return op;
}

#define CUT(part) "memref.dma_start", ORD_E_COUNT_MISMATCH, cut_transfer, .subject = part
#define MISTYPE(part) "memref.dma_start", ORD_E_OPERAND_TYPE, mistype_transfer, .subject = part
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
    {CUT("s")},
    {CUT("d")},
    {CUT("l")},
    {CUT("t")},
    {CUT("e")},
    {"memref.dma_start", ORD_E_COUNT_MISMATCH, extend_transfer, .subject = "+"},
    {MISTYPE("s")},
    {MISTYPE("d")},
    {MISTYPE("l")},
    {MISTYPE("t")},
    {MISTYPE("p")},
    {MISTYPE("e")},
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

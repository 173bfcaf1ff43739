/* The rules of memref's ops that allocate, read and write. */
#include "dialects/memref.h"

bool ord_memref_expect_sizes(ord_check *check, const ord_op *op, const char *sizes)
{
    return ord_expect_count(
        (ord_rule){check, op, ORD_E_COUNT_MISMATCH, "size", "the dynamic dimensions"},
        ord_ints_num_dynamic(ord_type_shape(ord_op_type(op, "result"))),
        ord_op_values(op, sizes).count);
}

void ord_memref_verify_alloc(ord_check *check, const ord_op *op)
{
    ord_memref_expect_sizes(check, op, "dynamicSizes");
    const ord_term *layout = ord_type_layout(ord_op_type(op, "result"));
    if (layout && ord_term_kind(layout) == ORD_ATTR_DIALECT)
        return;
    size_t symbols = 0;
    if (layout && ord_term_kind(layout) == ORD_ATTR_AFFINE_MAP)
        symbols = (size_t)layout->ints[1];
    else if (layout)
        symbols = ord_ints_num_dynamic((ord_ints){layout->ints, layout->num_ints});
    ord_expect_count(
        (ord_rule){check, op, ORD_E_COUNT_MISMATCH, "symbol operand", "the layout's symbols"},
        symbols, ord_op_values(op, "symbolOperands").count);
}

void ord_memref_verify_realloc(ord_check *check, const ord_op *op)
{
    ord_memref_expect_identity(check, op, "source");
    ord_memref_expect_identity(check, op, "result");
    ord_memref_expect_alike(check, op, true);
    ord_memref_expect_sizes(check, op, "dynamicResultSize");
}

void ord_memref_verify_indices(ord_check *check, const ord_op *op)
{
    ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "index", "the memref's rank"},
                     ord_type_shape(ord_op_type(op, "memref")).count,
                     ord_op_values(op, "indices").count);
}

static void check_access(ord_check *check, const ord_op *op, const char *field)
{
    ord_expect_type((ord_rule){check, op, ORD_E_TYPE_MISMATCH, field, "the memref's element"},
                    ord_type_element(ord_op_type(op, "memref")), ord_op_type(op, field));
    ord_memref_verify_indices(check, op);
}

void ord_memref_verify_load(ord_check *check, const ord_op *op)
{
    check_access(check, op, "result");
}

void ord_memref_verify_store(ord_check *check, const ord_op *op)
{
    check_access(check, op, "value");
}

void ord_memref_verify_atomic(ord_check *check, const ord_op *op)
{
    /* By the number of each kind: f for floats, i for integers, and * for assignment. */
    static const char takes[] = "fii*ffiiffiifiii";
    check_access(check, op, "value");
    const ord_term *kind = ord_op_attr(op, "kind"), *type = ord_op_type(op, "value");
    bool is_float = ord_term_kind(type) != ORD_TYPE_INTEGER;
    if (takes[ord_attr_int(kind)] == (is_float ? 'i' : 'f'))
        ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'kind'",
                       is_float ? "a kind for floats" : "a kind for integers",
                       ord_check_show(check, kind));
}

/* MLIR does not hold this op to one index a dimension. */
void ord_memref_verify_generic_atomic(ord_check *check, const ord_op *op)
{
    const ord_term *element = ord_type_element(ord_op_type(op, "memref"));
    ord_expect_type((ord_rule){check, op, ORD_E_TYPE_MISMATCH, "result", "the memref's element"},
                    element, ord_op_type(op, "result"));
    ord_expect_types(
        (ord_rule){check, op, ORD_E_REGION_ARGUMENTS, "body argument", "the memref's element"},
        ORD_TERMS(element), ord_entry_arguments(op, 0));
}

/* The body may run many times. Only the effects of built-in ops are known. */
void ord_memref_verify_atomic_body(ord_check *check, const ord_op *op)
{
    static const char *const with_effects[] = {
        "cf.assert",        "func.call",         "func.call_indirect", "memref.alloc",
        "memref.alloca",    "memref.atomic_rmw", "memref.copy",        "memref.dealloc",
        "memref.dma_start", "memref.dma_wait",   "memref.load",        "memref.generic_atomic_rmw",
        "memref.prefetch",  "memref.realloc",    "memref.store",       NULL};
    const ord_op *child = ord_block_first_op(ord_region_entry(ord_op_region(op, 0)));
    for (; child; child = ord_op_next(child))
        if (ord_name_is_listed(with_effects, ord_op_name(child)))
            ord_check_fail(check, child, ORD_E_WRONG_CHILD, "in 'memref.generic_atomic_rmw'",
                           "an op without side effects", "one that has some");
}

/* The operands of a DMA, read in order: each memref's rank says where the next part starts. */
typedef struct dma {
    ord_check *check;
    const ord_op *op;
    ord_values operands;
    size_t next;
} dma;

/* The next operand's type; NULL once it is reported as absent or of another kind. */
static const ord_term *take(dma *d, ord_kind kind, const char *role)
{
    if (d->next == d->operands.count) {
        ord_check_fail(d->check, d->op, ORD_E_COUNT_MISMATCH, "operand count",
                       ord_check_say(d->check, "more, for %s", role),
                       ord_check_say(d->check, "%zu", d->operands.count));
        return NULL;
    }
    const ord_term *type = ord_value_type(d->operands.items[d->next++]);
    if (ord_term_kind(type) == kind)
        return type;
    ord_check_fail(d->check, d->op, ORD_E_OPERAND_TYPE,
                   ord_check_say(d->check, "operand #%zu (%s)", d->next - 1, role),
                   kind == ORD_TYPE_INDEX ? "index" : "a ranked memref",
                   ord_check_show(d->check, type));
    return NULL;
}

static bool take_element(dma *d, const char *role)
{
    const ord_term *memref = take(d, ORD_TYPE_MEMREF, role);
    for (size_t i = 0; memref && i < ord_type_shape(memref).count; i++)
        if (!take(d, ORD_TYPE_INDEX, "an index"))
            return false;
    return memref != NULL;
}

void ord_memref_verify_dma_start(ord_check *check, const ord_op *op)
{
    dma d = {check, op, ord_op_all_operands(op), 0};
    if (!take_element(&d, "the source") || !take_element(&d, "the destination") ||
        !take(&d, ORD_TYPE_INDEX, "the number of elements") || !take_element(&d, "the tag") ||
        d.next == d.operands.count)
        return;
    if (take(&d, ORD_TYPE_INDEX, "the stride") &&
        take(&d, ORD_TYPE_INDEX, "the elements in a stride"))
        ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "operand", "with a stride"},
                         d.next, d.operands.count);
}

void ord_memref_verify_dma_wait(ord_check *check, const ord_op *op)
{
    ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "index", "the tag's rank"},
                     ord_type_shape(ord_op_type(op, "tagMemRef")).count,
                     ord_op_values(op, "tagIndices").count);
}

void ord_memref_verify_copy(ord_check *check, const ord_op *op)
{
    const ord_term *source = ord_op_type(op, "source"), *target = ord_op_type(op, "target");
    ord_expect_type((ord_rule){check, op, ORD_E_TYPE_MISMATCH, "target element", "the source's"},
                    ord_type_element(source), ord_type_element(target));
    if (!ord_shapes_agree(source, target))
        ord_check_fail(check, op, ORD_E_SHAPE_MISMATCH, "target",
                       ord_check_say(check, "the shape of %s", ord_check_show(check, source)),
                       ord_check_show(check, target));
}

void ord_memref_verify_global(ord_check *check, const ord_op *op)
{
    const ord_term *type = ord_op_attr(op, "type"),
                   *initial = ord_op_find_attr(op, "initial_value");
    if (ord_ints_num_dynamic(ord_type_shape(type))) {
        ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'type'", "a static shape",
                       ord_check_show(check, type));
        return;
    }
    ord_kind kind = initial ? ord_term_kind(initial) : ORD_ATTR_UNIT;
    if (kind == ORD_ATTR_UNIT || kind == ORD_ATTR_DIALECT)
        return;
    bool is_elements =
        kind == ORD_ATTR_DENSE || kind == ORD_ATTR_DENSE_RESOURCE || kind == ORD_ATTR_SPARSE;
    const ord_term *held = ord_attr_type(initial);
    if (!is_elements || !ord_term_equal(ord_type_element(held), ord_type_element(type)) ||
        !ord_ints_equal(ord_type_shape(held), ord_type_shape(type)))
        ord_check_fail(
            check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'initial_value'",
            ord_check_say(check, "unit, or elements that fill %s", ord_check_show(check, type)),
            ord_check_show(check, initial));
}

void ord_memref_verify_get_global(ord_check *check, const ord_op *op, const ord_op *global)
{
    if (!ord_expect_type((ord_rule){check, op, ORD_E_TYPE_MISMATCH, "result", "the global's type"},
                         ord_op_attr(global, "type"), ord_op_type(op, "result")))
        ord_check_note(check, global, "the global");
}

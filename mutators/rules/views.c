/* Faults in memref's ops that give one buffer another type. */
#include "generate/strided.h"
#include "rules/rules.h"

/* ---- Types ---- */

static ord_op *reshape(ord_mutation *m, ord_op *op, const char *field, ord_ints shape,
                       const ord_term *layout, const ord_term *space)
{
    const ord_term *type = ord_field_type(op, field);
    return ord_retype_field(m, op, field,
                            ord_make_memref_type(m->e.module, type->kind, shape,
                                                 ord_type_element(type), layout, space));
}

static ord_op *change_space(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *type = ord_field_type(op, subject);
    const ord_term *space = ord_type_memory_space(type)
                                ? NULL
                                : ord_make_integer(m->e.module, ord_int_type(&m->e, 64), 1);
    return reshape(m, op, subject, ord_type_shape(type), ord_type_layout(type), space);
}

/* A cast or a copy lets either side know less than the other. NULL for any other op. */
static const ord_term *lenient_source(const ord_op *op)
{
    return ord_op_is(op, "memref.cast") || ord_op_is(op, "memref.copy") ? op->operands[0]->type
                                                                        : NULL;
}

/* Does it transpose by a map that only MLIR's simplifier can read? */
static bool is_obscure(const ord_op *op)
{
    const ord_term *map =
        ord_op_is(op, "memref.transpose") ? ord_op_peek_attr(op, "permutation") : NULL;
    for (size_t i = 0; map && i < map->num_children; i++)
        if (map->children[i]->kind != ORD_PART_DIMENSION)
            return true;
    return false;
}

static ord_op *grow_dimension(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *type = ord_field_type(op, subject), *source = lenient_source(op);
    ord_ints shape = ord_type_shape(type), other = source ? ord_type_shape(source) : shape;
    size_t chosen = 0, seen = 0;
    for (size_t i = 0; i < shape.count && other.count; i++)
        if (other.items[i] != ORD_DYNAMIC && shape.items[i] != ORD_DYNAMIC &&
            ord_is_modest(shape.items[i]) && ord_random_keeps(m->e.random, &seen))
            chosen = i;
    if (!seen || is_obscure(op))
        return NULL;
    int64_t *sizes = ord_arena_copy(m->e.scratch, shape.items, shape.count, sizeof *sizes);
    sizes[chosen]++;
    return reshape(m, op, subject, (ord_ints){sizes, shape.count}, ord_type_layout(type),
                   ord_type_memory_space(type));
}

static ord_op *add_dimension(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *source = lenient_source(op);
    ord_strided memref;
    if (!ord_strided_read(ord_field_type(op, subject), &memref) ||
        memref.rank == ORD_HIGHEST_RANK || (source && !ord_type_is_ranked(source)))
        return NULL;
    memref.shape[memref.rank++] = 2;
    memref.has_layout = false;
    return ord_retype_field(m, op, subject, ord_strided_type(&m->e, &memref));
}

/* ---- Layouts ---- */

static ord_op *give_offset(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_strided memref;
    if (!ord_strided_read(ord_field_type(op, subject), &memref))
        return NULL;
    memref.has_layout = true;
    memref.offset = 1;
    return ord_retype_field(m, op, subject, ord_strided_type(&m->e, &memref));
}

/* Adds one to the result's "offset" or to a "stride". That of a dimension of size 1 may mean
 * nothing, and where dimensions are dropped, one more may be the stride of another. */
static ord_op *shift_layout(ord_mutation *m, ord_op *op, const char *subject)
{
    enum { FAR = 1000003 };
    ord_strided source, result;
    if (is_obscure(op) || !ord_strided_read(op->results[0]->type, &result))
        return NULL;
    if (ord_op_is(op, "memref.reinterpret_cast"))
        source = result;
    else if (!ord_strided_read(op->operands[0]->type, &source))
        return NULL;
    const ord_strided *other = lenient_source(op) ? &source : &result;
    int64_t *number = NULL;
    for (size_t i = 0, seen = 0; i < result.rank; i++)
        if (result.strides[i] != ORD_DYNAMIC && other->strides[i] != ORD_DYNAMIC &&
            result.shape[i] != 1 && other->shape[i] != 1 && ord_random_keeps(m->e.random, &seen))
            number = &result.strides[i];
    if (strcmp(subject, "offset") == 0)
        number = other->offset == ORD_DYNAMIC ? NULL : &result.offset;
    if (!number || *number == ORD_DYNAMIC)
        return NULL;
    *number += number != &result.offset && result.rank < source.rank ? FAR : 1;
    result.has_layout = true;
    return ord_retype_field(m, op, "result", ord_strided_type(&m->e, &result));
}

static ord_op *drop_layout(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_strided source, result;
    if (is_obscure(op) || !ord_strided_read(op->operands[0]->type, &source) || !source.offset ||
        !ord_strided_read(ord_field_type(op, subject), &result))
        return NULL;
    result.has_layout = false;
    return ord_retype_field(m, op, subject, ord_strided_type(&m->e, &result));
}

/* ---- Static lists ---- */

static ord_op *make_entry_negative(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count;
    int64_t *items = ord_copy_list(m, op, subject, &count), *item = items + ord_below(m, count);
    if (!count || *item == ORD_DYNAMIC)
        return NULL;
    *item = -1;
    return ord_set_list(op, subject, items, count);
}

static ord_op *grow_entry(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count;
    int64_t *items = ord_copy_list(m, op, subject, &count);
    size_t at = ord_below(m, count);
    if (!count || ord_type_shape(op->results[0]->type).items[at] == ORD_DYNAMIC ||
        !ord_is_modest(items[at]))
        return NULL;
    items[at]++;
    return ord_set_list(op, subject, items, count);
}

static int64_t entry(const ord_op *op, const char *list, size_t at)
{
    return ord_attr_ints(ord_op_peek_attr(op, list)).items[at];
}

/* The source keeps its strides, and ends just before the slice's last position. */
static ord_op *cut_source_short(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_strided source;
    if (!ord_strided_read(ord_field_type(op, subject), &source) || !source.rank)
        return NULL;
    size_t at = ord_below(m, source.rank);
    int64_t first = entry(op, "static_offsets", at), size = entry(op, "static_sizes", at);
    int64_t stride = entry(op, "static_strides", at);
    if (first == ORD_DYNAMIC || !size || !ord_is_modest(first) || !ord_is_modest(size) ||
        !ord_is_modest(stride))
        return NULL;
    source.shape[at] = first + (size > 0 && stride > 0 ? (size - 1) * stride : 0);
    source.has_layout = true;
    return ord_retype_field(m, op, subject, ord_strided_type(&m->e, &source));
}

/* ---- The tables ---- */

#define WINDOWS "memref.subview memref.reinterpret_cast"
#define REGROUPINGS "memref.collapse_shape memref.expand_shape"
#define IN_PLACE                                                                                   \
    WINDOWS " " REGROUPINGS " memref.cast memref.realloc memref.transpose "                        \
            "memref.extract_strided_metadata"
#define CASTS "memref.cast memref.memory_space_cast"
#define DENSE "memref.realloc memref.view memref.reshape"
#define CAST(ops, text) ops, ORD_E_INVALID_CAST, .form.types = text
#define SPACE_CAST(from, to)                                                                       \
    CAST("memref.memory_space_cast", "(memref<Nx@, " from ">) -> memref<Nx@, " to ">")
#define MAP(results) "affine_map<(d0) -> (" results ")>"
#define MISCOUNT(ops, edit, field) ops, ORD_E_COUNT_MISMATCH, edit, .subject = field

static const ord_rule_fault types[] = {
    {IN_PLACE " memref.memory_space_cast memref.reshape", ORD_E_TYPE_MISMATCH, ord_change_element,
     .subject = "result"},
    {IN_PLACE " memref.view", ORD_E_TYPE_MISMATCH, change_space, .subject = "result"},
    {DENSE, ORD_E_INVALID_LAYOUT, give_offset, .subject = "source"},
    {DENSE " memref.extract_strided_metadata", ORD_E_INVALID_LAYOUT, give_offset,
     .subject = "result"},
    {MISCOUNT("memref.view", ord_miscount_indices, "sizes")},
    {MISCOUNT("memref.extract_strided_metadata", ord_miscount_results, "sizes_and_strides")},

    {"memref.copy", ORD_E_SHAPE_MISMATCH, grow_dimension, .subject = "target"},
    {"memref.copy", ORD_E_SHAPE_MISMATCH, add_dimension, .subject = "target"},
    {"memref.reshape", ORD_E_SHAPE_MISMATCH, add_dimension, .subject = "result"},
    {"memref.reshape", ORD_E_SHAPE_MISMATCH,
     .form.types = "(memref<Nx@>, memref<?xindex>) -> memref<Nx@>"},
    {"memref.reshape", ORD_E_INVALID_LAYOUT,
     .form.types =
         "(memref<NxMx@, affine_map<(d0, d1) -> (d1, d0)>>, memref<?xi8>) -> memref<*x@>"},
    {"memref.realloc", ORD_E_INVALID_LAYOUT,
     .form.types = "(memref<Nx@, " MAP("d0 * 2") ">) -> memref<Mx@>"},

    {CASTS, ORD_E_INVALID_CAST, grow_dimension, .subject = "result"},
    {CASTS, ORD_E_INVALID_CAST, add_dimension, .subject = "result"},
    {CASTS, ORD_E_INVALID_CAST, shift_layout, .subject = "offset"},
    {CASTS, ORD_E_INVALID_CAST, shift_layout, .subject = "stride"},
    {CAST("memref.cast", "(memref<*x@>) -> memref<*x@>")},
    {CAST(CASTS, "(memref<Nx@, " MAP("d0, d0") ">) -> memref<Nx@>")},
    {CAST(CASTS, "(memref<Nx@>) -> memref<Nx@, " MAP("d0, 0") ">")},
    {CAST("memref.memory_space_cast", "(memref<Nx@>) -> memref<*x@, 1>")},
    {SPACE_CAST(MAP("d0 * N"), MAP("d0 * M"))},
    {SPACE_CAST(MAP("d0 * N"), MAP("d0, d0"))},
    {SPACE_CAST(MAP("d0 * N"), "strided<[N]>")},
    {SPACE_CAST("strided<[N]>", MAP("d0 * N"))},
    {CAST("memref.cast", "(memref<NxMx@>) -> memref<NxMx@, affine_map<(d0, d1) -> (0, d1)>>")},
};

ORD_RULE_MUTATOR(ord_retyping_rule_faults, "break-retyping-rule",
                 "give a buffer a type that its source does not allow", types, ORD_REACHES_OP);

#define COLLAPSE(code, types, groups)                                                              \
    "memref.collapse_shape", code, .form = {types, "reassociation = " groups}
#define MISGROUP(types, groups) COLLAPSE(ORD_E_SHAPE_MISMATCH, types, groups)
#define PERMUTE(map)                                                                               \
    "memref.transpose", ORD_E_ATTRIBUTE_VALUE,                                                     \
        .form = {"(memref<NxNx@>) -> memref<NxNx@>", "permutation = affine_map<" map ">"}
#define FOUR(text) text text text text
#define SIXTEEN(text) FOUR(FOUR(text))
#define DERIVED WINDOWS " memref.transpose"

static const ord_rule_fault views[] = {
    {MISCOUNT(WINDOWS, ord_miscount_list, "static_offsets")},
    {MISCOUNT(WINDOWS, ord_miscount_list, "static_sizes")},
    {MISCOUNT(WINDOWS, ord_miscount_list, "static_strides")},
    {MISCOUNT(WINDOWS, ord_miscount_indices, "offsets")},
    {MISCOUNT(WINDOWS, ord_miscount_indices, "sizes")},
    {MISCOUNT(WINDOWS, ord_miscount_indices, "strides")},
    {WINDOWS, ORD_E_ATTRIBUTE_VALUE, make_entry_negative, .subject = "static_offsets"},
    {WINDOWS, ORD_E_ATTRIBUTE_VALUE, make_entry_negative, .subject = "static_sizes"},
    {"memref.subview", ORD_E_INVALID_LAYOUT,
     .form = {"(memref<MxMx@>) -> memref<Nx@, strided<[M]>>",
              "static_offsets = array<i64: 0, 0>, static_sizes = array<i64: 1, N>, "
              "static_strides = array<i64: 1, 1>, operandSegmentSizes = array<i32: 1, 0, 0, 0>"}},
    {"memref.subview", ORD_E_SHAPE_MISMATCH, cut_source_short, .subject = "source"},

    {DERIVED " memref.collapse_shape", ORD_E_SHAPE_MISMATCH, grow_dimension, .subject = "result"},
    {"memref.subview memref.transpose memref.collapse_shape", ORD_E_SHAPE_MISMATCH, add_dimension,
     .subject = "result"},
    {DERIVED " " REGROUPINGS, ORD_E_INVALID_LAYOUT, shift_layout, .subject = "offset"},
    {DERIVED " " REGROUPINGS, ORD_E_INVALID_LAYOUT, shift_layout, .subject = "stride"},
    {REGROUPINGS " memref.transpose", ORD_E_INVALID_LAYOUT, drop_layout, .subject = "result"},

    {"memref.expand_shape", ORD_E_SHAPE_MISMATCH, grow_dimension, .subject = "source"},
    {"memref.expand_shape", ORD_E_SHAPE_MISMATCH, grow_entry, .subject = "static_output_shape"},
    {MISCOUNT("memref.expand_shape", ord_miscount_list, "static_output_shape")},
    {MISCOUNT("memref.expand_shape", ord_miscount_indices, "output_shape")},
    {MISGROUP("(memref<?xNx@>) -> memref<Nx@>", "[[0, 1]]")},
    {MISGROUP("(memref<1xNx@>) -> memref<?x@>", "[[0, 1]]")},
    {MISGROUP("(memref<1xNx@>) -> memref<Nx@>", "[[1, 0]]")},
    {MISGROUP("(memref<Nx1x@>) -> memref<Nx@>", "[[0, 1, 2]]")},
    {MISGROUP("(memref<Nx1x@>) -> memref<Nx@>", "[[0]]")},
    {MISGROUP("(memref<Nx@>) -> memref<Nx1x@>", "[[0], []]")},
    {MISGROUP("(memref<1xNx@>) -> memref<@>", "[]")},
    {COLLAPSE(ORD_E_INVALID_LAYOUT, "(memref<?xNx@, strided<[M, 1]>>) -> memref<?x@, strided<[1]>>",
              "[[0, 1]]")},
    {COLLAPSE(ORD_E_INVALID_LAYOUT, "(memref<1xNx@>) -> memref<Nx@, " MAP("d0 + 1") ">",
              "[[0, 1]]")},
    {"memref.expand_shape", ORD_E_INVALID_LAYOUT,
     .form = {"(memref<@, strided<[], offset: 1>>) -> memref<" SIXTEEN("1x") "1x1x@>",
              "reassociation = [], static_output_shape = array<i64: " SIXTEEN("1, ") "1, 1>"}},

    {PERMUTE("(d0, d1) -> (d1, d1)")},
    {PERMUTE("(d0, d1) -> (d0)")},
    {PERMUTE("(d0, d1) -> (d0, 0)")},
    {PERMUTE("(d0, d1, d2) -> (d0, d1)")},
    {PERMUTE("(d0, d1)[s0] -> (d0, d1)")},
};

ORD_RULE_MUTATOR(ord_view_rule_faults, "break-view-rule",
                 "break the bounds, groups or layout of a view", views, ORD_REACHES_OP);

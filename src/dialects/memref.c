/* The definitions of the memref dialect. Ops that retype a buffer name it `source` and
 * `result` here, whatever MLIR calls them, so that they can share their rules. */
#include "dialects/memref.h"

static ord_truth is_strided(const ord_term *type, const void *data)
{
    (void)data;
    return ord_memref_strides(type, NULL);
}

static ord_truth is_static(const ord_term *type, const void *data)
{
    (void)data;
    return ord_truth_of(!ord_ints_num_dynamic(ord_type_shape(type)));
}

static ord_truth is_power_of_two(const ord_term *integer, const void *data)
{
    (void)data;
    int64_t value = ord_attr_int(integer);
    return ord_truth_of(value > 0 && !(value & (value - 1)));
}

#define RANKED .kinds = ORD_KIND(ORD_TYPE_MEMREF)
#define INTEGER(type) .kinds = ORD_KIND(ORD_ATTR_INTEGER), .inner = &ord_is_##type
#define OF_RANK(low, high) .test = ord_test_rank, .data = ORD_BETWEEN(low, high)
#define FROM_TO(low, high) .test = ord_test_value, .data = ORD_BETWEEN(low, high)
#define ARRAY_OF(...)                                                                              \
    .kinds = ORD_KIND(ORD_ATTR_ARRAY), .inner = &(const ord_constraint)                            \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

static const ord_constraint ranked = {.summary = "a ranked memref", RANKED};
static const ord_constraint unranked = {.kinds = ORD_KIND(ORD_TYPE_UNRANKED_MEMREF)};
static const ord_constraint any_memref = {.summary = "a memref",
                                          .any_of = ORD_ANY_OF(&ranked, &unranked)};
static const ord_constraint strided = {.summary = "a strided memref", RANKED, .test = is_strided};
static const ord_constraint static_memref = {
    .summary = "a memref of static shape", RANKED, .test = is_static};
static const ord_constraint flat = {.summary = "a memref of rank 1", RANKED, OF_RANK(1, 1)};
static const ord_constraint base = {.summary = "a memref of rank 0", RANKED, OF_RANK(0, 0)};
static const ord_constraint with_dimensions = {
    .summary = "a memref that is not of rank 0",
    .any_of = ORD_ANY_OF(&unranked, &(const ord_constraint){RANKED, OF_RANK(1, INT64_MAX)})};
static const ord_constraint bytes = {
    .summary = "a memref of i8 of rank 1",
    RANKED,
    OF_RANK(1, 1),
    .inner = &(const ord_constraint){.test = ord_test_width, .data = ORD_BETWEEN(8, 8)}};
static const ord_constraint shape_list = {.summary = "a memref of integers or indices of rank 1",
                                          RANKED,
                                          OF_RANK(1, 1),
                                          .inner = &ord_is_signless_integer_or_index};
static const ord_constraint number = {.summary = "a signless integer or a float",
                                      .any_of =
                                          ORD_ANY_OF(&ord_is_signless_integer, &ord_is_float)};
static const ord_constraint numbers = {
    .summary = "a memref of signless integers or floats", RANKED, .inner = &number};

static const ord_constraint alignment = {
    .summary = "an i64 that is a power of two", INTEGER(i64), .test = is_power_of_two};
static const ord_constraint assumed_alignment = {
    .summary = "an i32 that is a power of two", INTEGER(i32), .test = is_power_of_two};
static const ord_constraint atomic_kind = {
    .summary = "an i64 from 0 to 15", INTEGER(i64), FROM_TO(0, 15)};
static const ord_constraint locality = {
    .summary = "an i32 from 0 to 3", INTEGER(i32), FROM_TO(0, 3)};
static const ord_constraint affine_map = {.summary = "an affine map",
                                          .kinds = ORD_KIND(ORD_ATTR_AFFINE_MAP)};
static const ord_constraint groups = {.summary = "an array of arrays of i64",
                                      ARRAY_OF(ARRAY_OF(INTEGER(i64)))};

static const ord_trait restricts_children = {
    .name = "restricts-children", .checks = {{ORD_BEFORE_NESTED, ord_memref_verify_atomic_body}}};

#define INDICES(name) ORD_OPERANDS(name, &ord_is_index)
#define ALIGNMENT ORD_OPTION("alignment", &alignment)
#define ELEMENT_OF(type) ORD_OPERAND("memref", type), INDICES("indices")
#define ACCESS ORD_OPTION("nontemporal", &ord_is_bool_attr), ALIGNMENT
#define ALLOCATION                                                                                 \
    INDICES("dynamicSizes"), INDICES("symbolOperands"), ORD_RESULT("result", &ranked), ALIGNMENT
#define RETYPE(from, to) ORD_OPERAND("source", from), ORD_RESULT("result", to)
#define WINDOW                                                                                     \
    INDICES("offsets"), INDICES("sizes"), INDICES("strides"),                                      \
        ORD_ATTRIBUTE("static_offsets", &ord_is_i64_array),                                        \
        ORD_ATTRIBUTE("static_sizes", &ord_is_i64_array),                                          \
        ORD_ATTRIBUTE("static_strides", &ord_is_i64_array)
#define OP(short_name, verifier, ...)                                                              \
    {                                                                                              \
        .name = "memref." short_name, .fields = ORD_FIELDS(__VA_ARGS__),                           \
        .checks = ORD_VERIFIER(verifier)                                                           \
    }

static const ord_op_def ops[] = {
    OP("alloc", ord_memref_verify_alloc, ALLOCATION),
    {.name = "memref.alloca",
     .fields = ORD_FIELDS(ALLOCATION),
     .traits = ORD_TRAITS(&ord_trait_in_allocation_scope),
     .checks = ORD_VERIFIER(ord_memref_verify_alloc)},
    OP("realloc", ord_memref_verify_realloc, RETYPE(&flat, &flat),
       ORD_OPERAND("dynamicResultSize", &ord_is_index, .arity = ORD_OPTIONAL,
                   .marker = ORD_NONE_BY_DEFAULT),
       ALIGNMENT),
    {.name = "memref.dealloc", .fields = ORD_FIELDS(ORD_OPERAND("memref", &any_memref))},
    {.name = "memref.alloca_scope",
     .fields = ORD_FIELDS(ORD_RESULTS("results", NULL), ORD_REGION("bodyRegion", ORD_ONE_BLOCK)),
     .traits =
         ORD_TRAITS(&ord_trait_allocation_scope, &ord_trait_no_region_arguments,
                    ORD_TRAIT_TERMINATED_BY("memref.alloca_scope.return"),
                    ORD_TRAIT_REGION_BRANCH({"memref.alloca_scope.return", "results", "results"}))},
    {.name = "memref.alloca_scope.return",
     .fields = ORD_FIELDS(ORD_OPERANDS("results", NULL)),
     .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("memref.alloca_scope"))},

    {.name = "memref.global",
     .fields =
         ORD_FIELDS(ORD_ATTRIBUTE("sym_name", &ord_is_string), ORD_ATTRIBUTE("type", &ranked),
                    ORD_OPTION("sym_visibility", &ord_is_string), ORD_OPTION("initial_value", NULL),
                    ORD_OPTION("constant", &ord_is_unit), ALIGNMENT),
     .traits = ORD_TRAITS(&ord_trait_symbol),
     .checks = ORD_VERIFIER(ord_memref_verify_global)},
    {.name = "memref.get_global",
     .fields = ORD_FIELDS(ORD_ATTRIBUTE("name", &ord_is_flat_symbol),
                          ORD_RESULT("result", &static_memref)),
     .traits =
         ORD_TRAITS(ORD_TRAIT_SYMBOL_USE("name", "memref.global", ord_memref_verify_get_global))},

    OP("load", ord_memref_verify_load, ELEMENT_OF(&ranked), ORD_RESULT("result", NULL), ACCESS),
    OP("store", ord_memref_verify_store, ORD_OPERAND("value", NULL), ELEMENT_OF(&ranked), ACCESS),
    OP("copy", ord_memref_verify_copy, ORD_OPERAND("source", &any_memref),
       ORD_OPERAND("target", &any_memref)),
    OP("atomic_rmw", ord_memref_verify_atomic, ORD_ATTRIBUTE("kind", &atomic_kind),
       ORD_OPERAND("value", &number, .variable = 1), ELEMENT_OF(&numbers),
       ORD_RESULT("result", &number, .variable = 1)),
    {.name = "memref.generic_atomic_rmw",
     .fields = ORD_FIELDS(ELEMENT_OF(&numbers), ORD_RESULT("result", &number),
                          ORD_REGION("atomic_body", ORD_ONE_BLOCK)),
     .traits = ORD_TRAITS(&restricts_children, ORD_TRAIT_TERMINATED_BY("memref.atomic_yield"),
                          ORD_TRAIT_REGION_BRANCH({"memref.atomic_yield", "result", "result"})),
     .checks = ORD_VERIFIER(ord_memref_verify_generic_atomic)},
    {.name = "memref.atomic_yield",
     .fields = ORD_FIELDS(ORD_OPERAND("result", NULL)),
     .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("memref.generic_atomic_rmw"))},
    OP("dma_start", ord_memref_verify_dma_start, ORD_OPERANDS("operands", NULL)),
    OP("dma_wait", ord_memref_verify_dma_wait, ORD_OPERAND("tagMemRef", &ranked),
       INDICES("tagIndices"), ORD_OPERAND("numElements", &ord_is_index)),
    OP("prefetch", ord_memref_verify_indices, ELEMENT_OF(&ranked),
       ORD_ATTRIBUTE("isWrite", &ord_is_bool_attr), ORD_ATTRIBUTE("localityHint", &locality),
       ORD_ATTRIBUTE("isDataCache", &ord_is_bool_attr)),

    {.name = "memref.dim",
     .fields =
         ORD_FIELDS(ORD_OPERAND("source", &with_dimensions), ORD_OPERAND("index", &ord_is_index),
                    ORD_RESULT("result", &ord_is_index))},
    {.name = "memref.rank", .fields = ORD_FIELDS(RETYPE(&any_memref, &ord_is_index))},
    {.name = "memref.extract_aligned_pointer_as_index",
     .fields = ORD_FIELDS(RETYPE(&any_memref, &ord_is_index))},
    /* Sizes and strides share a field, as no attribute says where they part. */
    OP("extract_strided_metadata", ord_memref_verify_metadata, RETYPE(&strided, &base),
       ORD_RESULT("offset", &ord_is_index), ORD_RESULTS("sizes_and_strides", &ord_is_index)),
    OP("distinct_objects", ord_memref_verify_distinct, ORD_OPERANDS("operands", &ranked),
       ORD_RESULTS("results", &ranked)),
    {.name = "memref.assume_alignment",
     .fields = ORD_FIELDS(ORD_OPERAND("memref", &ranked, .variable = 1),
                          ORD_ATTRIBUTE("alignment", &assumed_alignment),
                          ORD_RESULT("result", &ranked, .variable = 1))},

    OP("cast", ord_memref_verify_cast, RETYPE(&any_memref, &any_memref)),
    OP("memory_space_cast", ord_memref_verify_space_cast, RETYPE(&any_memref, &any_memref)),
    OP("view", ord_memref_verify_view, RETYPE(&bytes, &ranked),
       ORD_OPERAND("byte_shift", &ord_is_index), INDICES("sizes")),
    OP("reshape", ord_memref_verify_reshape, RETYPE(&any_memref, &any_memref),
       ORD_OPERAND("shape", &shape_list)),
    OP("subview", ord_memref_verify_subview, RETYPE(&strided, &strided), WINDOW),
    OP("reinterpret_cast", ord_memref_verify_reinterpret, RETYPE(&any_memref, &strided), WINDOW),
    OP("collapse_shape", ord_memref_verify_collapse, RETYPE(&strided, &strided),
       ORD_ATTRIBUTE("reassociation", &groups)),
    OP("expand_shape", ord_memref_verify_expand, RETYPE(&strided, &strided),
       ORD_ATTRIBUTE("reassociation", &groups), INDICES("output_shape"),
       ORD_ATTRIBUTE("static_output_shape", &ord_is_i64_array)),
    OP("transpose", ord_memref_verify_transpose, RETYPE(&strided, &strided),
       ORD_ATTRIBUTE("permutation", &affine_map)),
};

const ord_dialect_def ord_dialect_memref = {.name = "memref", ORD_OPS(ops), .is_partial = true};

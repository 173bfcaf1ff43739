/* The names that MLIR gives its builtin types and attributes, for a constraint's `base`. */
#include "registry/registry.h"

// clang-format off
#define TYPE(name, kind, example) {"!builtin." name, ORD_KIND(ORD_TYPE_##kind), example, false}
#define LONE(name, kind) {"!builtin." name, ORD_KIND(ORD_TYPE_##kind), name, true}
#define ATTR(name, kind, example) {"#builtin." name, ORD_KIND(ORD_ATTR_##kind), example, false}

static const ord_builtin_base bases[] = {
    TYPE("integer", INTEGER, "i32"), LONE("index", INDEX), LONE("none", NONE),
    LONE("f16", FLOAT), LONE("bf16", FLOAT), LONE("tf32", FLOAT), LONE("f32", FLOAT),
    LONE("f64", FLOAT), LONE("f80", FLOAT), LONE("f128", FLOAT), LONE("f8E5M2", FLOAT),
    LONE("f8E4M3", FLOAT), LONE("f8E4M3FN", FLOAT), LONE("f8E5M2FNUZ", FLOAT),
    LONE("f8E4M3FNUZ", FLOAT), LONE("f8E4M3B11FNUZ", FLOAT), LONE("f8E3M4", FLOAT),
    LONE("f8E8M0FNU", FLOAT), LONE("f6E2M3FN", FLOAT), LONE("f6E3M2FN", FLOAT),
    LONE("f4E2M1FN", FLOAT),
    TYPE("complex", COMPLEX, "complex<f32>"),
    TYPE("tuple", TUPLE, "tuple<i32>"),
    TYPE("function", FUNCTION, "(i32) -> i32"),
    TYPE("vector", VECTOR, "vector<4xf32>"),
    TYPE("tensor", TENSOR, "tensor<4xf32>"),
    TYPE("unranked_tensor", UNRANKED_TENSOR, "tensor<*xf32>"),
    TYPE("memref", MEMREF, "memref<4xf32>"),
    TYPE("unranked_memref", UNRANKED_MEMREF, "memref<*xf32>"),
    {"#builtin.unit", ORD_KIND(ORD_ATTR_UNIT), "unit", true},
    {"#builtin.type", ORD_KIND(ORD_TYPE_DIALECT + 1) - 1, "i32", false},
    ATTR("integer", INTEGER, "1 : i64"),
    ATTR("float", FLOAT, "1.5 : f32"),
    ATTR("string", STRING, "\"word\""),
    ATTR("symbol_ref", SYMBOL_REF, "@word"),
    ATTR("array", ARRAY, "[]"),
    ATTR("dictionary", DICTIONARY, "{}"),
    ATTR("dense_array", DENSE_ARRAY, "array<i64: 1>"),
    ATTR("dense_int_or_fp_elements", DENSE, "dense<1> : tensor<2xi32>"),
    ATTR("dense_string_elements", DENSE, "dense<\"word\"> : tensor<2x!ordeal.string>"),
    ATTR("dense_resource_elements", DENSE_RESOURCE, "dense_resource<word> : tensor<2xi32>"),
    ATTR("sparse_elements", SPARSE, "sparse<0, 1> : tensor<2xi32>"),
    ATTR("strided_layout", STRIDED, "strided<[1]>"),
    ATTR("affine_map", AFFINE_MAP, "affine_map<(d0) -> (d0)>"),
    ATTR("integer_set", AFFINE_SET, "affine_set<(d0) : (d0 >= 0)>"),
    ATTR("distinct", DISTINCT, "distinct[0]<>"),
    ATTR("unknown_loc", LOCATION, "loc(unknown)"),
    ATTR("file_line_range", LOCATION, "loc(\"a\":1:1)"),
    ATTR("name_loc", LOCATION, "loc(\"a\")"),
    ATTR("call_site_loc", LOCATION, "loc(callsite(\"a\" at \"b\"))"),
    ATTR("fused_loc", LOCATION, "loc(fused[\"a\", \"b\"])"),
};
// clang-format on

/* The last rows are in the order of ord_location_form. */
enum { FIRST_LOCATION = ORD_COUNT(bases) - ORD_LOCATION_DIALECT };

const ord_builtin_base *ord_builtin_base_at(size_t index)
{
    return index < ORD_COUNT(bases) ? &bases[index] : NULL;
}

const ord_builtin_base *ord_builtin_base_named(const char *name)
{
    for (size_t i = 0; i < ORD_COUNT(bases); i++)
        if (strcmp(bases[i].name, name) == 0)
            return &bases[i];
    return NULL;
}

bool ord_builtin_base_has(const ord_builtin_base *base, const ord_term *term)
{
    if (!(base->kinds & ORD_KIND(term->kind)))
        return false;
    if (term->kind == ORD_TYPE_FLOAT && base->is_alone)
        return strcmp(term->text, base->example) == 0;
    if (term->kind == ORD_ATTR_LOCATION)
        return base - bases == FIRST_LOCATION + term->ints[0];
    if (term->kind != ORD_ATTR_DENSE)
        return true;
    unsigned element = ord_type_element(ord_attr_type(term))->kind;
    bool has_numbers = element <= ORD_TYPE_FLOAT || element == ORD_TYPE_COMPLEX;
    return has_numbers == !strstr(base->name, "string");
}

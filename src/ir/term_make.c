/* Constructors of types and attributes. */
#include "ir/ir.h"

#include <stdlib.h>

static const struct {
    const char *name;
    int64_t width;
} float_types[] = {
    {"f32", 32},       {"f64", 64},       {"f16", 16},          {"bf16", 16},  {"tf32", 19},
    {"f80", 80},       {"f128", 128},     {"f8E5M2", 8},        {"f8E4M3", 8}, {"f8E4M3FN", 8},
    {"f8E5M2FNUZ", 8}, {"f8E4M3FNUZ", 8}, {"f8E4M3B11FNUZ", 8}, {"f8E3M4", 8}, {"f8E8M0FNU", 8},
    {"f6E2M3FN", 6},   {"f6E3M2FN", 6},   {"f4E2M1FN", 4},
};

const ord_term *ord_make_index_type(ord_module *module)
{
    return ORD_TERM(module, .kind = ORD_TYPE_INDEX);
}

const ord_term *ord_make_float_type(ord_module *module, ord_span name)
{
    for (size_t i = 0; i < ORD_COUNT(float_types); i++)
        if (name.length && *name.text == *float_types[i].name &&
            ord_span_is(name, float_types[i].name))
            return ORD_TERM(module, .kind = ORD_TYPE_FLOAT, .ints = ORD_INTS(float_types[i].width),
                            .text = name);
    return NULL;
}

const ord_term *ord_make_function_type(ord_module *module, ord_terms inputs, ord_terms results)
{
    size_t count = inputs.count + results.count;
    const ord_term **all = ORD_NEW(&module->arena, const ord_term *, count);
    for (size_t i = 0; i < count; i++)
        all[i] = i < inputs.count ? inputs.items[i] : results.items[i - inputs.count];
    return ORD_TERM(module, .kind = ORD_TYPE_FUNCTION, .children = {all, count},
                    .ints = ORD_INTS((int64_t)inputs.count));
}

static bool is_identity_map(const ord_term *map, size_t rank)
{
    if (map->kind != ORD_ATTR_AFFINE_MAP || map->num_children != rank ||
        map->ints[0] != (int64_t)rank || map->ints[1] != 0)
        return false;
    for (size_t i = 0; i < rank; i++)
        if (map->children[i]->kind != ORD_PART_DIMENSION || map->children[i]->ints[0] != (int64_t)i)
            return false;
    return true;
}

const ord_term *ord_make_memref_type(ord_module *module, ord_kind kind, ord_ints shape,
                                     const ord_term *element, const ord_term *layout,
                                     const ord_term *space)
{
    if (layout && kind == ORD_TYPE_MEMREF && is_identity_map(layout, shape.count))
        layout = NULL;
    if (space && space->kind == ORD_ATTR_INTEGER && !space->length && space->ints[0] == 0)
        space = NULL;
    return ORD_TERM(module, .kind = kind, .children = ORD_TERMS(element, layout, space),
                    .ints = shape);
}

const ord_term *ord_make_with_element(ord_module *module, const ord_term *type,
                                      const ord_term *element)
{
    if (!ord_type_is_shaped(type))
        return element;
    const ord_term *children[3] = {element};
    for (size_t i = 1; i < type->num_children; i++)
        children[i] = type->children[i];
    ord_term_parts parts = ord_term_parts_of(type);
    parts.children.items = children;
    return ord_term_intern(module, &parts);
}

const ord_term *ord_make_symbol_ref(ord_module *module, const ord_term *name)
{
    return ORD_TERM(module, .kind = ORD_ATTR_SYMBOL_REF, .children = ORD_TERMS(name));
}

int64_t ord_type_wrap(const ord_term *type, int64_t value)
{
    size_t width = ord_type_width(type);
    if (type->kind == ORD_TYPE_INTEGER && width < 64) {
        uint64_t mask = (UINT64_C(1) << width) - 1, bits = (uint64_t)value & mask;
        bool is_bool = width == 1 && ord_type_is_signless(type);
        bool extends = width && type->ints[1] != ORD_UNSIGNED && !is_bool && bits >> (width - 1);
        value = (int64_t)(extends ? bits | ~mask : bits);
    }
    return value;
}

const ord_term *ord_make_integer(ord_module *module, const ord_term *type, int64_t value)
{
    return ORD_TERM(module, .kind = ORD_ATTR_INTEGER, .children = ORD_TERMS(type),
                    .ints = ORD_INTS(ord_type_wrap(type, value)));
}

const ord_term *ord_make_dense_array(ord_module *module, size_t width, ord_ints values)
{
    const ord_term *element = ord_make_integer_type(module, width, ORD_SIGNLESS);
    return ORD_TERM(module, .kind = ORD_ATTR_DENSE_ARRAY, .children = ORD_TERMS(element),
                    .ints = values);
}

static int compare_pairs(const void *left, const void *right)
{
    const ord_term *a = *(const ord_term *const *)left, *b = *(const ord_term *const *)right;
    int order = memcmp(a->text, b->text, ORD_MIN(a->length, b->length));
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

const ord_term *ord_make_dictionary(ord_module *module, const ord_term **pairs, size_t num_pairs)
{
    size_t sorted = 1;
    while (sorted < num_pairs && compare_pairs(&pairs[2 * sorted - 2], &pairs[2 * sorted]) < 0)
        sorted++;
    if (sorted < num_pairs)
        qsort(pairs, num_pairs, 2 * sizeof(void *), compare_pairs);
    return ORD_TERM(module, .kind = ORD_ATTR_DICTIONARY, .children = {pairs, 2 * num_pairs});
}

const ord_term *ord_make_dictionary_with(ord_module *module, const ord_term *dictionary,
                                         ord_span key, const ord_term *value)
{
    size_t old_count = dictionary ? dictionary->num_children : 0, count = 0;
    const ord_term *name = ord_make_string(module, key);
    const ord_term **pairs = ORD_NEW(&module->arena, const ord_term *, old_count + 2);
    for (size_t i = 0; i < old_count; i += 2)
        if (dictionary->children[i] != name) {
            pairs[count++] = dictionary->children[i];
            pairs[count++] = dictionary->children[i + 1];
        }
    if (value) {
        pairs[count++] = name;
        pairs[count++] = value;
    }
    return count ? ord_make_dictionary(module, pairs, count / 2) : NULL;
}

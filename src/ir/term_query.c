/* Questions about types and attributes. */
#include "ir/term.h"

#include <ordeal/define.h>

static bool is_one_of(const ord_term *term, uint64_t kinds)
{
    return (ORD_KIND(term->kind) & kinds) != 0;
}

static const ord_term *child_if(const ord_term *term, uint64_t kinds, size_t index)
{
    return is_one_of(term, kinds) && index < term->num_children ? term->children[index] : NULL;
}

#define MEMREFS (ORD_KIND(ORD_TYPE_MEMREF) | ORD_KIND(ORD_TYPE_UNRANKED_MEMREF))
#define RANKED (ORD_KIND(ORD_TYPE_VECTOR) | ORD_KIND(ORD_TYPE_TENSOR) | ORD_KIND(ORD_TYPE_MEMREF))

ord_kind ord_term_kind(const ord_term *term)
{
    return (ord_kind)term->kind;
}

bool ord_term_equal(const ord_term *a, const ord_term *b)
{
    return a == b || (a && b && a->kind == b->kind && a->meaning == b->meaning);
}

const char *ord_term_text(const ord_term *term)
{
    if (term->kind == ORD_ATTR_SYMBOL_REF)
        return term->children[0]->text;
    uint64_t named = ORD_KIND(ORD_ATTR_STRING) | ORD_KIND(ORD_TYPE_FLOAT) |
                     ORD_KIND(ORD_TYPE_DIALECT) | ORD_KIND(ORD_ATTR_DIALECT);
    return is_one_of(term, named) ? term->text : NULL;
}

const ord_term *ord_term_parameter_list(const ord_term *term)
{
    const ord_term *body =
        child_if(term, ORD_KIND(ORD_TYPE_DIALECT) | ORD_KIND(ORD_ATTR_DIALECT), 1);
    return body && body->kind == ORD_PART_PARAMETERS ? body : NULL;
}

ord_terms ord_term_parameters(const ord_term *term, const char *field)
{
    const ord_term *list = ord_term_parameter_list(term);
    if (!list)
        return (ord_terms){0};
    size_t singles = 0, start = 0;
    for (size_t i = 0; i < list->length; i++)
        singles += list->text[i] == ',';
    for (const char *name = list->text; *name && singles <= list->num_children;) {
        size_t length = strcspn(name, ",*");
        size_t count = name[length] == ',' ? 1 : list->num_children - singles;
        if (ord_span_is((ord_span){name, length}, field))
            return (ord_terms){count ? list->children + start : NULL, count};
        start += count;
        name += length + 1;
    }
    return (ord_terms){0};
}

const ord_term *ord_term_parameter(const ord_term *term, const char *field)
{
    ord_terms parameters = ord_term_parameters(term, field);
    return parameters.count ? parameters.items[0] : NULL;
}

ord_terms ord_term_items(const ord_term *term)
{
    const ord_term *list = ord_term_parameter_list(term);
    if (list)
        return (ord_terms){list->children, list->num_children};
    uint64_t lists = ORD_KIND(ORD_TYPE_TUPLE) | ORD_KIND(ORD_ATTR_ARRAY) |
                     ORD_KIND(ORD_ATTR_SYMBOL_REF) | ORD_KIND(ORD_ATTR_AFFINE_MAP) |
                     ORD_KIND(ORD_ATTR_DICTIONARY);
    return (ord_terms){term->children, is_one_of(term, lists) ? term->num_children : 0};
}

ord_span ord_term_plain_body(const ord_term *term)
{
    if (term->num_children != 2 || !term->children[1] || term->children[1]->kind != ORD_PART_TEXT)
        return (ord_span){0};
    return (ord_span){term->children[1]->text + 1, term->children[1]->length - 2};
}

size_t ord_type_width(const ord_term *type)
{
    bool sized = type->kind == ORD_TYPE_INTEGER || type->kind == ORD_TYPE_FLOAT;
    return sized ? (size_t)type->ints[0] : 0;
}

bool ord_type_is_signless(const ord_term *type)
{
    return type->kind == ORD_TYPE_INTEGER && type->ints[1] == ORD_SIGNLESS;
}

bool ord_type_is_ranked(const ord_term *type)
{
    return is_one_of(type, RANKED);
}

bool ord_type_is_shaped(const ord_term *type)
{
    return is_one_of(type, RANKED | ORD_KIND(ORD_TYPE_UNRANKED_MEMREF) |
                               ORD_KIND(ORD_TYPE_UNRANKED_TENSOR));
}

bool ord_type_is_memref(const ord_term *type)
{
    return is_one_of(type, MEMREFS);
}

const ord_term *ord_type_element(const ord_term *type)
{
    return ord_type_is_shaped(type) ? type->children[0] : type;
}

ord_ints ord_type_shape(const ord_term *type)
{
    size_t count = ord_type_is_ranked(type) ? type->num_ints : 0;
    return (ord_ints){type->ints, type->kind == ORD_TYPE_VECTOR ? count / 2 : count};
}

bool ord_type_is_mappable(const ord_term *type)
{
    return ord_type_is_shaped(type) && !ord_type_is_memref(type);
}

bool ord_type_is_scalable(const ord_term *type, size_t dimension)
{
    return type->kind == ORD_TYPE_VECTOR && type->ints[type->num_ints / 2 + dimension];
}

const ord_term *ord_type_encoding(const ord_term *tensor)
{
    return child_if(tensor, ORD_KIND(ORD_TYPE_TENSOR), 1);
}

const ord_term *ord_type_layout(const ord_term *memref)
{
    return child_if(memref, MEMREFS, 1);
}

const ord_term *ord_type_memory_space(const ord_term *memref)
{
    return child_if(memref, MEMREFS, 2);
}

ord_terms ord_type_inputs(const ord_term *function)
{
    bool fits = function->kind == ORD_TYPE_FUNCTION;
    return (ord_terms){function->children, fits ? (size_t)function->ints[0] : 0};
}

ord_terms ord_type_results(const ord_term *function)
{
    size_t inputs = ord_type_inputs(function).count;
    bool fits = function->kind == ORD_TYPE_FUNCTION;
    return (ord_terms){function->children + inputs, fits ? function->num_children - inputs : 0};
}

size_t ord_ints_num_dynamic(ord_ints ints)
{
    size_t count = 0;
    for (size_t i = 0; i < ints.count; i++)
        count += ints.items[i] == ORD_DYNAMIC;
    return count;
}

uint64_t ord_ints_product(ord_ints shape)
{
    uint64_t count = 1;
    for (size_t i = 0; i < shape.count; i++)
        if (__builtin_mul_overflow(count, (uint64_t)shape.items[i], &count))
            count = UINT64_MAX;
    return count;
}

bool ord_ints_equal(ord_ints a, ord_ints b)
{
    return a.count == b.count &&
           (!a.count || memcmp(a.items, b.items, a.count * sizeof(int64_t)) == 0);
}

const ord_term *ord_attr_type(const ord_term *attr)
{
    uint64_t typed = ORD_KIND(ORD_ATTR_INTEGER) | ORD_KIND(ORD_ATTR_FLOAT) |
                     ORD_KIND(ORD_ATTR_STRING) | ORD_KIND(ORD_ATTR_DENSE_ARRAY) |
                     ORD_KIND(ORD_ATTR_DENSE) | ORD_KIND(ORD_ATTR_DENSE_RESOURCE) |
                     ORD_KIND(ORD_ATTR_SPARSE) | ORD_KIND(ORD_ATTR_DIALECT);
    return child_if(attr, typed, 0);
}

int64_t ord_attr_int(const ord_term *attr)
{
    return attr->kind == ORD_ATTR_INTEGER ? attr->ints[0] : 0;
}

ord_ints ord_attr_ints(const ord_term *dense_array)
{
    bool fits = dense_array->kind == ORD_ATTR_DENSE_ARRAY;
    return (ord_ints){dense_array->ints, fits ? dense_array->num_ints : 0};
}

bool ord_attr_is_splat(const ord_term *attr)
{
    return attr->kind == ORD_ATTR_DENSE && attr->ints[0];
}

ORD_APART static const ord_term *search(const ord_term *dictionary, const char *key)
{
    size_t length = strlen(key), low = 0, high = dictionary->num_children / 2;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const ord_term *name = dictionary->children[2 * middle];
        int order = strcmp(name->text, key);
        if (order == 0 && name->length == length)
            return dictionary->children[2 * middle + 1];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* Of the few keys that most have, the first byte rules out nearly all. */
const ord_term *ord_attr_lookup(const ord_term *dictionary, const char *key)
{
    enum { FEW = 8 };
    size_t count = dictionary->kind == ORD_ATTR_DICTIONARY ? dictionary->num_children : 0;
    if (count / 2 > FEW)
        return search(dictionary, key);
    for (size_t i = 0; i < count; i += 2)
        if (*dictionary->children[i]->text == *key &&
            ord_span_is(ord_term_span(dictionary->children[i]), key))
            return dictionary->children[i + 1];
    return NULL;
}

bool ord_term_holds_dialect_term(const ord_term *term)
{
    bool holds = ord_term_is_of_dialect(term);
    for (size_t i = 0; !holds && i < term->num_children; i++)
        holds = term->children[i] && ord_term_holds_dialect_term(term->children[i]);
    return holds;
}

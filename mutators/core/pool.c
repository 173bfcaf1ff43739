/* Random types, attributes and numbers. Everything drawn here is well formed. */
#include "core/edit.h"
#include "core/sample.h"

const ord_term *ord_int_type(ord_editor *e, size_t width)
{
    return ord_make_integer_type(e->module, width, ORD_SIGNLESS);
}

const ord_term *ord_float_type(ord_editor *e, const char *name)
{
    return ord_make_float_type(e->module, ord_span_of(name));
}

const ord_term *ord_shaped_type(ord_editor *e, ord_kind kind, ord_ints shape,
                                const ord_term *element)
{
    if (kind == ORD_TYPE_UNRANKED_TENSOR || kind == ORD_TYPE_UNRANKED_MEMREF)
        shape.count = 0;
    if (kind == ORD_TYPE_MEMREF || kind == ORD_TYPE_UNRANKED_MEMREF)
        return ord_make_memref_type(e->module, kind, shape, element, NULL, NULL);
    if (kind != ORD_TYPE_VECTOR)
        return ORD_TERM(e->module, .kind = kind, .children = ORD_TERMS(element, NULL),
                        .ints = shape);
    int64_t *with_flags = ORD_NEW(e->scratch, int64_t, 2 * shape.count);
    for (size_t i = 0; i < shape.count; i++)
        with_flags[i] = shape.items[i] > 0 ? shape.items[i] : 2;
    return ORD_TERM(e->module, .kind = kind, .children = ORD_TERMS(element),
                    .ints = {with_flags, 2 * shape.count});
}

const ord_term *ord_constant_of(ord_editor *e, const ord_term *type, int64_t value)
{
    const ord_term *element = ord_type_element(type);
    bool is_float = element->kind == ORD_TYPE_FLOAT, is_bool = ord_type_width(element) == 1;
    bool is_integer = element->kind == ORD_TYPE_INDEX ||
                      (ord_type_is_signless(element) && (is_bool || ord_type_width(element) >= 8));
    if (!is_float && !is_integer)
        return NULL;
    if (is_integer && element == type)
        return ord_make_integer(e->module, type, value);
    unsigned small = (unsigned)(value & 63);
    ord_span text =
        ord_span_of(is_bool ? (small & 1 ? "true" : "false")
                            : ord_format(e->scratch, "%u%s", small, is_float ? ".5" : ""));
    if (element == type)
        return ORD_TERM(e->module, .kind = ORD_ATTR_FLOAT, .children = ORD_TERMS(type),
                        .text = text);
    if (!ord_type_is_ranked(type) || ord_type_is_memref(type) ||
        ord_ints_num_dynamic(ord_type_shape(type)))
        return NULL;
    return ORD_TERM(e->module, .kind = ORD_ATTR_DENSE, .children = ORD_TERMS(type),
                    .ints = ORD_INTS(true), .text = text);
}

const ord_term *ord_random_scalar(ord_editor *e)
{
    static const size_t widths[] = {1, 8, 16, 32, 32, 64};
    static const char *const floats[] = {"f16", "bf16", "f32", "f32", "f64"};
    switch (ord_random_below(e->random, 5)) {
    case 0:
        return ord_make_index_type(e->module);
    case 1:
    case 2:
        return ord_float_type(e, ORD_PICK(e->random, floats));
    default:
        return ord_int_type(e, ORD_PICK(e->random, widths));
    }
}

static const ord_term *random_shaped(ord_editor *e)
{
    static const ord_kind kinds[] = {
        ORD_TYPE_VECTOR, ORD_TYPE_VECTOR,          ORD_TYPE_TENSOR,
        ORD_TYPE_TENSOR, ORD_TYPE_MEMREF,          ORD_TYPE_MEMREF,
        ORD_TYPE_MEMREF, ORD_TYPE_UNRANKED_TENSOR, ORD_TYPE_UNRANKED_MEMREF};
    static const int64_t sizes[] = {1, 2, 4, 4, 8, ORD_DYNAMIC};
    int64_t shape[3];
    size_t rank = ord_random_below(e->random, ORD_COUNT(shape) + 1);
    for (size_t i = 0; i < rank; i++)
        shape[i] = ORD_PICK(e->random, sizes);
    ord_kind kind = ORD_PICK(e->random, kinds);
    return ord_shaped_type(e, kind, (ord_ints){shape, rank}, ord_random_scalar(e));
}

static const ord_term *dialect_term(ord_editor *e, ord_kind kind, const char *name,
                                    const char *body)
{
    const ord_term *piece = ORD_TERM(e->module, .kind = ORD_PART_TEXT, .text = ord_span_of(body));
    return ORD_TERM(e->module, .kind = kind, .children = ORD_TERMS(NULL, piece),
                    .text = ord_span_of(name));
}

static const ord_term *random_oddity(ord_editor *e)
{
    const ord_term *scalar = ord_random_scalar(e);
    switch (ord_random_below(e->random, 7)) {
    case 0:
        return ORD_TERM(e->module, .kind = ORD_TYPE_NONE);
    case 1:
        return ORD_TERM(e->module, .kind = ORD_TYPE_COMPLEX,
                        .children = ORD_TERMS(ord_float_type(e, "f32")));
    case 2:
        return ORD_TERM(e->module, .kind = ORD_TYPE_TUPLE, .children = ORD_TERMS(scalar, scalar));
    case 3:
        return ord_make_function_type(e->module, ORD_TERMS(scalar), ORD_TERMS(scalar));
    case 4:
        return ord_make_integer_type(e->module, 32, ORD_SIGNED);
    case 5:
        return ord_make_integer_type(e->module, 8, ORD_UNSIGNED);
    default:
        return ord_int_type(e, 128);
    }
}

const ord_term *ord_random_type(ord_editor *e)
{
    const ord_term *defined = ord_maybe_defined(e, ORD_TYPE_DIALECT);
    return defined ? defined : ord_random_builtin_type(e);
}

const ord_term *ord_random_builtin_type(ord_editor *e)
{
    size_t draw = ord_random_below(e->random, 10);
    return draw < 5 ? ord_random_scalar(e) : draw < 9 ? random_shaped(e) : random_oddity(e);
}

const ord_term *ord_random_other_type(ord_editor *e, const ord_term *type)
{
    const ord_term *other;
    do
        other = ord_random_type(e);
    while (ord_term_equal(other, type));
    return other;
}

static const ord_term *random_flags(ord_editor *e)
{
    static const char *const flags[][2] = {{"arith.fastmath", "<fast>"},
                                           {"arith.fastmath", "<nnan,ninf>"},
                                           {"arith.overflow", "<nsw>"},
                                           {"arith.overflow", "<nsw, nuw>"}};
    const char *const *chosen = ORD_PICK(e->random, flags);
    return dialect_term(e, ORD_ATTR_DIALECT, chosen[0], chosen[1]);
}

const ord_term *ord_random_attribute(ord_editor *e)
{
    const ord_term *defined = ord_maybe_defined(e, ORD_ATTR_DIALECT);
    return defined ? defined : ord_random_builtin_attribute(e);
}

const ord_term *ord_random_builtin_attribute(ord_editor *e)
{
    int64_t small = (int64_t)ord_random_below(e->random, 10);
    const ord_term *word = ord_make_string(e->module, ord_span_of("word"));
    switch (ord_random_below(e->random, 12)) {
    case 0:
        return ORD_TERM(e->module, .kind = ORD_ATTR_UNIT);
    case 1:
        return word;
    case 2:
        return ord_make_symbol_ref(e->module, word);
    case 3:
        return ord_random_builtin_type(e);
    case 4:
        return ORD_TERM(e->module, .kind = ORD_ATTR_ARRAY, .children = {&word, (size_t)small % 2});
    case 5:
        return ord_make_dictionary_with(e->module, NULL, ord_span_of("key"), word);
    case 6:
        return ord_make_dense_array(e->module, small % 2 ? 32 : 64, ORD_INTS(small, 1));
    case 7:
        return random_flags(e);
    case 8:
        return ord_constant_of(
            e, ord_shaped_type(e, ORD_TYPE_VECTOR, ORD_INTS(2), ord_int_type(e, 32)), small);
    case 9:
        return ord_constant_of(e, ord_random_scalar(e), small);
    default:
        return ord_make_integer(e->module, ord_int_type(e, 64), small);
    }
}

int64_t ord_random_boundary(ord_editor *e, int64_t near)
{
    static const int64_t edges[] = {
        0,   0,     1,         -1,        -1,         2,         3,         64,           127,
        255, 65536, INT32_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, INT64_MIN, INT64_MIN + 1};
    if (ord_one_in(e->random, 4))
        return (int64_t)((uint64_t)near + (ord_one_in(e->random, 2) ? 1 : UINT64_MAX));
    return ORD_PICK(e->random, edges);
}

const ord_term *ord_draw(ord_editor *e, const ord_term *(*draw)(ord_editor *),
                         const ord_constraint *constraint, ord_truth answer)
{
    enum { TRIES = 64 };
    for (int i = 0; i < TRIES; i++) {
        const ord_term *term = draw(e);
        if (ord_constraint_test(constraint, term) == answer)
            return term;
    }
    return NULL;
}

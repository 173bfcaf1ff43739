/* The types and attributes that specimens start from: builtin ones, and the vocabulary. */
#include "reach/breeder.h"
#include "text/lexer.h"
#include "text/print.h"
#include "text/read_term.h"

enum { LONGEST_SPELLING = 2048 };

static const char *const scalars[] = {
    "i32",      "f32",    "i64",          "index",        "i1",         "f16",      "i8",
    "i16",      "f64",    "bf16",         "si32",         "ui32",       "ui8",      "si8",
    "i4",       "i128",   "si64",         "ui64",         "ui16",       "si16",     "i48",
    "f8E4M3FN", "f8E5M2", "complex<f32>", "complex<f64>", "f4E2M1FN",   "f6E2M3FN", "f8E8M0FNU",
    "tf32",     "f80",    "f128",         "f8E4M3FNUZ",   "f8E5M2FNUZ", "f6E3M2FN", "i0"};

/* Each is followed by an element, and closed as it says. */
static const char *const containers[][2] = {
    {"vector<4x", ">"},    {"tensor<4x", ">"},         {"memref<4x", ">"},
    {"vector<2x", ">"},    {"tensor<4x4x", ">"},       {"memref<4x4x", ">"},
    {"vector<4x4x", ">"},  {"tensor<1x", ">"},         {"memref<?x", ">"},
    {"vector<8x", ">"},    {"tensor<1x1x1x", ">"},     {"memref<", ">"},
    {"vector<16x", ">"},   {"tensor<1x1x1x1x", ">"},   {"memref<?x?x", ">"},
    {"vector<[4]x", ">"},  {"tensor<", ">"},           {"memref<4x", ", 3>"},
    {"vector<1x", ">"},    {"tensor<?x", ">"},         {"memref<4x4x", ", 3>"},
    {"vector<[16]x", ">"}, {"tensor<?x?x", ">"},       {"memref<*x", ">"},
    {"vector<[8]x", ">"},  {"tensor<*x", ">"},         {"memref<4x4x4x", ">"},
    {"vector<[2]x", ">"},  {"tensor<1x1x1x1x1x", ">"}, {"memref<4x", ", strided<[?], offset: ?>>"},
    {"vector<3x", ">"},    {"tensor<2x", ">"},         {"memref<4x", ", 1>"},
    {"vector<32x", ">"},   {"vector<[4]x[4]x", ">"},   {"vector<", ">"},
    {"vector<[1]x", ">"},  {"vector<2x2x2x", ">"},     {"tensor<0x", ">"}};

static const char *const other_types[] = {
    "() -> ()", "(i32) -> i32", "(f32, f32) -> ()", "tuple<i32, f32>",
    "tuple<>",  "none",         "complex<i32>",     "memref<4xvector<4xf32>>"};

static const char *const attributes[] = {"unit",
                                         "false",
                                         "true",
                                         ("\"" ORD_REFERRED "\""),
                                         "\"private\"",
                                         "\"\"",
                                         ("@" ORD_REFERRED),
                                         ("@" ORD_REFERRED "::@" ORD_REFERRED),
                                         "[]",
                                         "{}",
                                         "{key = 1 : i32}",
                                         "[[0]]",
                                         "[[0, 1]]",
                                         "[[]]",
                                         "affine_map<(d0) -> (d0)>",
                                         "affine_map<() -> (0)>",
                                         "affine_map<(d0, d1) -> (d0, d1)>",
                                         "affine_map<() -> ()>",
                                         "affine_map<()[s0] -> (s0)>",
                                         "affine_set<() : (0 == 0)>",
                                         "affine_set<(d0) : (d0 >= 0)>",
                                         "strided<[1]>",
                                         "loc(unknown)",
                                         "loc(\"file\":1:1)",
                                         "array<i1: true>",
                                         "array<i1>",
                                         "array<f32: 1.0>",
                                         "array<f64: 1.0>",
                                         "dense<true> : tensor<1xi1>",
                                         "dense<true> : vector<1xi1>",
                                         "dense<1.0> : tensor<4xf32>",
                                         "dense<1.0> : vector<4xf32>",
                                         "dense<1.0> : tensor<1xf64>",
                                         "dense<1> : tensor<2x2xi64>",
                                         "dense<1> : tensor<i32>",
                                         "dense<> : tensor<0xi64>",
                                         "dense<\"word\"> : tensor<1x!other.string>",
                                         "sparse<[[0]], [1]> : tensor<4xi32>"};

const ord_term *ord_term_from(ord_breeder *b, ord_arena *scratch, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = ord_vformat(scratch, format, arguments);
    va_end(arguments);
    return strlen(text) > LONGEST_SPELLING ? NULL : ord_term_read(b->module, text, scratch, NULL);
}

const char *ord_spelling_of(ord_arena *arena, const ord_term *term)
{
    ord_buffer text = {.arena = arena};
    ord_term_print(&text, term, NULL, SIZE_MAX);
    return ord_buffer_text(&text);
}

bool ord_is_called(const char *text, const ord_term *type)
{
    static const char *const names[ORD_TYPE_DIALECT] = {
        [ORD_TYPE_INTEGER] = "integer",   [ORD_TYPE_INDEX] = "index",
        [ORD_TYPE_FLOAT] = "float",       [ORD_TYPE_NONE] = "none",
        [ORD_TYPE_COMPLEX] = "complex",   [ORD_TYPE_TUPLE] = "tuple",
        [ORD_TYPE_FUNCTION] = "function", [ORD_TYPE_VECTOR] = "vector",
        [ORD_TYPE_TENSOR] = "tensor",     [ORD_TYPE_UNRANKED_TENSOR] = "unranked",
        [ORD_TYPE_MEMREF] = "memref",     [ORD_TYPE_UNRANKED_MEMREF] = "unranked"};
    if (!ord_term_is_type(type))
        return false;
    const char *dot = strrchr(type->text, '.');
    const char *name = type->kind < ORD_TYPE_DIALECT ? names[type->kind] : dot ? dot + 1 : "";
    /* Every message speaks of types. */
    if (strcmp(name, "type") == 0 || strcmp(name, "op") == 0)
        name = type->text;
    name = strcmp(name, "ptr") == 0 ? "pointer" : name;
    for (const char *at = text; *name && (at = strcasestr(at, name)); at++)
        if (at == text || !ord_is_word_start(at[-1]))
            return true;
    return false;
}

const ord_term *ord_if_sound(const ord_term *type)
{
    const ord_term *part;
    return type && ord_term_is_type(type) && !ord_type_fault(type, &part) ? type : NULL;
}

const ord_term *ord_contain(ord_breeder *b, unsigned kind, ord_ints shape, const ord_term *element)
{
    enum { MOST_DIMENSIONS = 8 };
    int64_t ints[2 * MOST_DIMENSIONS] = {0};
    bool is_ranked = kind != ORD_TYPE_UNRANKED_TENSOR && kind != ORD_TYPE_UNRANKED_MEMREF;
    size_t rank = is_ranked ? ORD_MIN(shape.count, MOST_DIMENSIONS) : 0;
    for (size_t i = 0; i < rank; i++)
        ints[i] = shape.items[i];
    size_t num_children = kind == ORD_TYPE_VECTOR ? 1 : kind < ORD_TYPE_MEMREF ? 2 : 3;
    const ord_term *type = ORD_TERM(b->module, .kind = kind,
                                    .children = {(const ord_term *[3]){element}, num_children},
                                    .ints = {ints, kind == ORD_TYPE_VECTOR ? 2 * rank : rank});
    return ord_if_sound(type);
}

static void add(ord_breeder *b, const ord_term *term)
{
    if (term)
        ORD_PUSH(&b->arena, b->stock[ord_term_is_type(term)], term);
}

static void add_types(ord_breeder *b, ord_arena *scratch)
{
    for (size_t i = 0; i < ORD_COUNT(scalars); i++) {
        const ord_term *scalar = ord_term_from(b, scratch, "%s", scalars[i]);
        add(b, scalar);
        ORD_PUSH(&b->arena, b->scalars, scalar);
    }
    for (size_t i = 0; i < ORD_COUNT(other_types); i++)
        add(b, ord_term_from(b, scratch, "%s", other_types[i]));
    /* By diagonals, so that what is plain in both ways comes first. */
    for (size_t sum = 0; sum < ORD_COUNT(scalars) + ORD_COUNT(containers); sum++)
        for (size_t i = 0; i <= sum && i < ORD_COUNT(containers); i++)
            if (sum - i < ORD_COUNT(scalars))
                add(b, ord_term_from(b, scratch, "%s%s%s", containers[i][0], scalars[sum - i],
                                     containers[i][1]));
}

static void add_attributes(ord_breeder *b, ord_arena *scratch)
{
    static const int values[] = {1, 0, 2, 4, 8, 16, 3, 32, 64, -1};
    static const char *const lists[] = {": 1",    "",          ": 0",         ": 1, 1",
                                        ": 0, 1", ": 1, 1, 1", ": 0, 0, 0, 0"};
    static const char *const elements[] = {"i64", "i32", "i16", "i8", "index"};
    for (size_t i = 0; i < ORD_COUNT(values); i++)
        for (size_t k = 0; k < ORD_COUNT(scalars); k++)
            add(b,
                ord_term_from(b, scratch, "%d%s : %s", values[i],
                              b->scalars.items[k]->kind == ORD_TYPE_FLOAT ? ".0" : "", scalars[k]));
    for (size_t i = 0; i < ORD_COUNT(attributes); i++)
        add(b, ord_term_from(b, scratch, "%s", attributes[i]));
    for (size_t i = 0; i < ORD_COUNT(lists); i++)
        for (size_t k = 0; k < ORD_COUNT(elements); k++) {
            if (elements[k][1] != 'n')
                add(b, ord_term_from(b, scratch, "array<%s%s>", elements[k], lists[i]));
            add(b, ord_term_from(b, scratch, "dense<1> : tensor<%zux%s>", i + 1, elements[k]));
            add(b, ord_term_from(b, scratch, "dense<1> : vector<%zux%s>", i + 1, elements[k]));
        }
}

static void add_word(ord_breeder *b, ord_arena *scratch, const ord_spelling *spelling)
{
    const ord_term *term = ord_term_from(b, scratch, "%s", spelling->text);
    if (!term)
        return;
    add(b, term);
    ord_note_parse(b, term, true);
    ord_clan *kin = ord_clan_of(b, ord_span_of(spelling->dialect));
    ORD_PUSH(&b->arena, kin->terms[ord_term_is_type(term)], term);
    if (!ord_term_is_of_dialect(term))
        return;
    void **slot = ord_map_at(&b->namesakes, ord_term_span(term));
    ord_term_list *namesakes = *slot = *slot ? *slot : ORD_NEW(&b->arena, ord_term_list, 1);
    ORD_PUSH(&b->arena, *namesakes, term);
    *ord_map_at(&b->classes, ORD_ADDRESS_KEY(term)) = (void *)spelling->cpp_class;
}

void ord_lay_in_stock(ord_breeder *b)
{
    ord_arena scratch = {.escape = b->arena.escape};
    add_types(b, &scratch);
    add_attributes(b, &scratch);
    for (size_t i = 0; i < b->given.vocabulary.count; i++)
        add_word(b, &scratch, &b->given.vocabulary.items[i]);
    ord_arena_release(&scratch);
}

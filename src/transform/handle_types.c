/* The types of handles, and what each can stand for. */
#include "text/print.h"
#include "transform/script.h"

/* The body is what stands between the type's angle brackets. */
typedef bool holds_fn(ord_arena *arena, ord_span body, const void *item);

static bool has_name(ord_arena *arena, ord_span body, const void *item)
{
    (void)arena;
    const ord_op *op = item;
    return body.length < 2 ||
           ord_span_equal((ord_span){body.text + 1, body.length - 2}, ord_term_span(op->name));
}

static bool is_integer_of(ord_arena *arena, ord_span body, const void *item)
{
    const ord_term *term = item;
    return term->kind == ORD_ATTR_INTEGER &&
           (!body.length || ord_span_is(body, ord_term_show(arena, ord_attr_type(term))));
}

static bool is_type(ord_arena *arena, ord_span body, const void *item)
{
    (void)arena;
    (void)body;
    return ord_term_is_type(item);
}

static bool is_map(ord_arena *arena, ord_span body, const void *item)
{
    (void)arena;
    (void)body;
    return ord_term_kind(item) == ORD_ATTR_AFFINE_MAP;
}

typedef struct handle_type {
    const char *name;
    ord_handle_kind kind;
    holds_fn *holds; /* NULL if it holds anything of its kind. */
} handle_type;

static const handle_type types[] = {
    {"transform.any_op", ORD_OF_OPS, NULL},           {"transform.op", ORD_OF_OPS, has_name},
    {"transform.any_value", ORD_OF_VALUES, NULL},     {"transform.any_param", ORD_OF_TERMS, NULL},
    {"transform.param", ORD_OF_TERMS, is_integer_of}, {"transform.type", ORD_OF_TERMS, is_type},
    {"transform.affine_map", ORD_OF_TERMS, is_map},
};

/* NULL for a type of another dialect, which may hold any kind. */
static const handle_type *find(const ord_term *type)
{
    for (size_t i = 0; i < ORD_COUNT(types); i++)
        if (ord_span_is(ord_term_span(type), types[i].name))
            return &types[i];
    return NULL;
}

static ord_truth test_kind(const ord_term *type, const void *kind)
{
    const handle_type *known = find(type);
    return known ? ord_truth_of(known->kind == *(const ord_handle_kind *)kind) : ORD_UNKNOWN;
}

#define HANDLE_OF(kind, text)                                                                      \
    {                                                                                              \
        .summary = (text), .kinds = ORD_KIND(ORD_TYPE_DIALECT), .test = test_kind,                 \
        .data = &(const ord_handle_kind)                                                           \
        {                                                                                          \
            kind                                                                                   \
        }                                                                                          \
    }

const ord_constraint ord_is_handle = {.summary = "a handle", .kinds = ORD_KIND(ORD_TYPE_DIALECT)};
const ord_constraint ord_is_op_handle = HANDLE_OF(ORD_OF_OPS, "a handle to ops");
const ord_constraint ord_is_value_handle = HANDLE_OF(ORD_OF_VALUES, "a handle to values");
const ord_constraint ord_is_parameter_handle = HANDLE_OF(ORD_OF_TERMS, "a handle to parameters");

/* Parameters of one kind and type get one answer, which saves spelling the type for each. */
static bool are_alike(const ord_term *a, const ord_term *b)
{
    return a->kind == b->kind && ord_term_equal(ord_attr_type(a), ord_attr_type(b));
}

const char *ord_handle_misfit(ord_arena *arena, const ord_term *type, ord_handle contents)
{
    static const char *const nouns[] = {"", "an op", "a value", "a parameter"};
    const handle_type *known = contents.count ? find(type) : NULL;
    if (!known)
        return NULL;
    if (known->kind != contents.kind)
        return nouns[contents.kind];
    ord_span body = ord_span_trim(ord_term_plain_body(type));
    for (size_t i = 0; known->holds && i < contents.count; i++) {
        const void *item = contents.items[i];
        bool is_settled =
            i && contents.kind == ORD_OF_TERMS && are_alike(item, contents.items[i - 1]);
        if (is_settled || known->holds(arena, body, item))
            continue;
        return contents.kind == ORD_OF_TERMS
                   ? ord_term_show(arena, item)
                   : ord_format(arena, "'%s'",
                                ord_excerpt(arena, ord_term_span(((const ord_op *)item)->name)));
    }
    return NULL;
}

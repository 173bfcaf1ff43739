/* Listing the terms that a rule may allow: from the stock, and with the sizes that it mentions. */
#include "reach/choices.h"
#include "registry/registry.h"
#include "text/lexer.h"

#include <stdlib.h>

enum { MOST_NUMBERS = 12 };

typedef struct listing {
    ord_breeder *b;
    const ord_schema_rule *rule;
    ord_choices *choices;
    ord_arena scratch;
    ord_words dialects; /* Those that the rule names. */
    ORD_VEC(int64_t) numbers;
} listing;

static bool mentions(const listing *l, const char *text)
{
    return l->rule && (strstr(l->rule->predicate, text) || strstr(l->rule->cpp_class, text));
}

static bool is_likely(const listing *l, const ord_term *term)
{
    term = term->kind == ORD_ATTR_ARRAY && term->num_children ? term->children[0] : term;
    for (size_t i = 0; ord_term_is_of_dialect(term) && i < l->dialects.count; i++)
        if (ord_span_is(ord_dialect_part(ord_term_span(term)), l->dialects.items[i]))
            return true;
    return false;
}

static void offer(listing *l, const ord_term *term)
{
    ord_truth truth = term ? ord_cpp_test(l->choices->predicate, term) : ORD_NO;
    if (truth == ORD_NO)
        return;
    const char *class = ord_map_get(&l->b->classes, ORD_ADDRESS_KEY(term));
    ord_standing its = truth == ORD_YES || (class && *class && mentions(l, class)) ||
                               (l->rule && ord_is_called(l->rule->summary, term))
                           ? ORD_SURE
                       : is_likely(l, term) ? ORD_LIKELY
                                            : ORD_POSSIBLE;
    ORD_PUSH(&l->b->arena, l->choices->by_kind[its][term->kind], term);
    l->choices->count[its]++;
}

static void find_numbers(listing *l)
{
    for (const char *at = l->rule->predicate; *at && l->numbers.count < MOST_NUMBERS; at++) {
        if (!ord_is_digit(*at) || (at > l->rule->predicate && ord_is_word_part(at[-1])))
            continue;
        int64_t number = strtoll(at, NULL, 10);
        size_t i = 0;
        while (i < l->numbers.count && l->numbers.items[i] != number)
            i++;
        if (i == l->numbers.count)
            ORD_PUSH(&l->scratch, l->numbers, number);
    }
}

enum { LONGEST = 16 };
static const int64_t ones[LONGEST] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/* The first string after `*rest`, with its quotes; NULL text if there is none. */
static ord_span next_string(const char **rest)
{
    const char *open = strchr(*rest, '"'), *close = open ? strchr(open + 1, '"') : NULL;
    *rest = close ? close + 1 : *rest;
    return close ? (ord_span){open, (size_t)(*rest - open)} : (ord_span){0};
}

static void offer_spliced(listing *l, const char *text, ord_span old, ord_span new)
{
    offer(l, ord_term_from(l->b, &l->scratch, "%.*s%.*s%s", (int)(old.text - text), text,
                           (int)new.length, new.text, old.text + old.length));
}

/* A rule may ask for a dialect type with a certain number or string as its first parameter. */
static void offer_parameters(listing *l, const ord_term *type)
{
    const char *text = ord_spelling_of(&l->scratch, type), *open = strchr(text, '<');
    if (!open)
        return;
    ord_span digits = {open + 1, strspn(open + 1, "0123456789")};
    for (size_t i = 0; digits.length && i < l->numbers.count; i++)
        offer_spliced(l, text, digits,
                      ord_span_of(ord_format(&l->scratch, "%lld", (long long)l->numbers.items[i])));
    const char *rest = l->rule->predicate;
    ord_span old = next_string(&open);
    for (ord_span new; old.text && (new = next_string(&rest)).text;)
        offer_spliced(l, text, old, new);
}

/* The stock cannot hold every size that a rule asks for. */
static void offer_sized_types(listing *l)
{
    static const char *const forms[][3] = {{"vector<", "x", "x"},
                                           {"vector<[", "]x[", "]x"},
                                           {"vector<", "x[", "]x"},
                                           {"tensor<", "x", "x"}};
    ord_breeder *b = l->b;
    for (size_t i = 0; i < b->stock[1].count; i++) {
        const ord_term *type = b->stock[1].items[i];
        const char *class = ord_map_get(&b->classes, ORD_ADDRESS_KEY(type));
        if (class && *class && mentions(l, class))
            offer_parameters(l, type);
    }
    for (size_t i = 0; i < l->numbers.count; i++) {
        long long n = l->numbers.items[i];
        offer(l, ord_term_from(b, &l->scratch, "i%lld", n));
        for (unsigned kind = ORD_TYPE_VECTOR;
             n < 8 && mentions(l, "getRank") && kind <= ORD_TYPE_MEMREF; kind++)
            offer(l, ord_contain(b, kind, (ord_ints){ones, (size_t)n}, b->scalars.items[1]));
        for (size_t e = 0; mentions(l, "getElementType") && e < b->scalars.count; e++) {
            const ord_term *element = b->scalars.items[e];
            const char *text = ord_spelling_of(&l->scratch, element);
            offer(l, ord_contain(b, ORD_TYPE_VECTOR, ORD_INTS(n), element));
            offer(l, ord_contain(b, ORD_TYPE_TENSOR, ORD_INTS(n), element));
            offer(l, ord_contain(b, ORD_TYPE_MEMREF, ORD_INTS(n), element));
            for (size_t f = 0; f < ORD_COUNT(forms) && !l->choices->count[ORD_SURE]; f++)
                for (size_t k = 0; k < l->numbers.count; k++)
                    offer(l, ord_term_from(b, &l->scratch, "%s%lld%s%lld%s%s>", forms[f][0], n,
                                           forms[f][1], (long long)l->numbers.items[k], forms[f][2],
                                           text));
        }
    }
}

static void offer_array(listing *l, const ord_term *member, size_t count)
{

    const ord_term *members[LONGEST];
    for (size_t i = 0; i < LONGEST; i++)
        members[i] = member;
    if (count <= LONGEST)
        offer(l, ORD_TERM(l->b->module, .kind = ORD_ATTR_ARRAY, .children = {members, count}));
}

static void offer_integer(listing *l, int64_t value)
{
    static const char *const types[] = {"i32", "i64", "i8", "i16", "index", "si32", "si64", "ui32"};
    for (size_t i = 0; i < ORD_COUNT(types); i++)
        offer(l, ord_term_from(l->b, &l->scratch, "%lld : %s", (long long)value, types[i]));
}

static void offer_sized_attributes(listing *l)
{

    ord_breeder *b = l->b;
    const ord_schema_enum *enumeration = l->rule->enumeration;
    for (size_t i = 0; enumeration && i < enumeration->cases.count; i++)
        offer_integer(l, enumeration->cases.items[i].value);
    for (size_t i = 0; i < l->numbers.count; i++) {
        int64_t n = l->numbers.items[i];
        offer_integer(l, n);
        for (size_t width = 32; n <= LONGEST && width <= 64; width *= 2) {
            offer(l, ord_make_dense_array(b->module, width, (ord_ints){ones, (size_t)n}));
            offer_array(l, ord_term_from(b, &l->scratch, "1 : i%zu", width), (size_t)n);
        }
    }
    const char *rest = l->rule->predicate;
    for (ord_span string; (string = next_string(&rest)).text;)
        offer(l, ord_make_string(b->module, (ord_span){string.text + 1, string.length - 2}));
}

static void list_attributes(listing *l)
{
    enum { PLAIN_TYPES = 8 };
    ord_breeder *b = l->b;
    bool is_array = mentions(l, "::ArrayAttr");
    size_t num_types = mentions(l, "TypeAttr") ? b->stock[1].count : PLAIN_TYPES;
    for (size_t i = 0; i < b->stock[0].count + num_types; i++) {
        const ord_term *term =
            i < b->stock[0].count ? b->stock[0].items[i] : b->stock[1].items[i - b->stock[0].count];
        offer(l, term);
        if (is_array)
            offer_array(l, term, 1);
    }
    offer_sized_attributes(l);
}

void ord_list_candidates(ord_breeder *b, const ord_schema_rule *rule, ord_choices *choices,
                         bool is_type)
{
    listing l = {b, rule, choices, .scratch = {.escape = b->arena.escape}};
    for (size_t i = 0; i < b->given.schema->dialects.count; i++) {
        const ord_schema_dialect *dialect = b->given.schema->dialects.items[i];
        const char *last = ord_bare_class(dialect->cpp_namespace);
        if (strcmp(last, "mlir") != 0 && mentions(&l, ord_format(&l.scratch, "%s::", last)))
            ORD_PUSH(&l.scratch, l.dialects, dialect->name);
    }
    if (rule)
        find_numbers(&l);
    for (size_t i = 0; is_type && i < b->stock[1].count; i++)
        offer(&l, b->stock[1].items[i]);
    if (rule)
        (is_type ? offer_sized_types : list_attributes)(&l);
    l.choices->is_listed = true;
    ord_arena_release(&l.scratch);
}

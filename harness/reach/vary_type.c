/* Types that differ from a given one in one respect. */
#include "reach/breeder.h"
#include "text/lexer.h"

enum { MOST_RANK = 7 };

static const ord_term *with_element(ord_breeder *b, const ord_term *type, const ord_term *element)
{
    return ord_if_sound(ord_make_with_element(b->module, type, element));
}

static const ord_term *with_child(ord_breeder *b, const ord_term *type, size_t index,
                                  const ord_term *child)
{
    const ord_term *children[3] = {0};
    if (index >= type->num_children)
        return NULL;
    memcpy(children, type->children, type->num_children * sizeof type);
    children[index] = child;
    ord_term_parts parts = ord_term_parts_of(type);
    parts.children.items = children;
    return ord_if_sound(ord_term_intern(b->module, &parts));
}

static const ord_term *with_scalable(ord_breeder *b, const ord_term *vector, size_t dimension,
                                     bool is_scalable)
{
    int64_t ints[4 * MOST_RANK];
    if (vector->num_ints > ORD_COUNT(ints) || 2 * dimension >= vector->num_ints)
        return vector;
    memcpy(ints, vector->ints, vector->num_ints * sizeof *ints);
    ints[vector->num_ints / 2 + dimension] = is_scalable;
    ord_term_parts parts = ord_term_parts_of(vector);
    parts.ints.items = ints;
    return ord_term_intern(b->module, &parts);
}

/* What else the type has stays, as far as it can. */
const ord_term *ord_with_shape(ord_breeder *b, const ord_term *type, ord_ints shape)
{
    if (!ord_type_is_shaped(type))
        return NULL;
    unsigned kind = type->kind - (unsigned)!ord_type_is_ranked(type);
    const ord_term *other = ord_contain(b, kind, shape, ord_type_element(type));
    size_t rank = ord_type_shape(type).count;
    for (size_t i = 1; other && i < type->num_children; i++) {
        const ord_term *kept =
            type->children[i] ? with_child(b, other, i, type->children[i]) : NULL;
        other = kept ? kept : other;
    }
    for (size_t i = 1; other && kind == ORD_TYPE_VECTOR && i <= ORD_MIN(rank, shape.count); i++)
        if (ord_type_is_scalable(type, rank - i))
            other = with_scalable(b, other, shape.count - i, true);
    return other;
}

/* Where a type starts in a dialect type's text, after the first; NULL text if there is none. */
static ord_span find_inner(ord_breeder *b, ord_arena *arena, const char *text,
                           const ord_term **inner)
{
    ord_span found = {0};
    size_t seen = 0;
    for (const char *at = strchr(text, '<'); at && *at; at++) {
        bool follows_size = at[-1] == 'x' && (ord_is_digit(at[-2]) || strchr("?*]", at[-2]));
        if ((!strchr("<( :", at[-1]) && !follows_size) || !strchr("!ifbvtmcsu", *at))
            continue;
        const char *end = at + 1;
        while (ord_is_word_part(*end))
            end++;
        for (size_t depth = 0; *end && (depth || *end == '<'); end++)
            depth += *end == '<' ? 1 : *end == '>' && end[-1] != '-' ? SIZE_MAX : 0;
        const ord_term *term = ord_term_from(b, arena, "%.*s", (int)(end - at), at);
        if (term && ord_term_is_type(term) && ord_random_keeps(b->given.random, &seen)) {
            found = (ord_span){at, (size_t)(end - at)};
            *inner = term;
        }
    }
    return found;
}

/* What a container holds, or one of the types in a dialect type; else the type itself. */
static const ord_term *inside_of(ord_breeder *b, ord_arena *arena, const ord_term *type)
{
    if (type->kind == ORD_TYPE_DIALECT)
        find_inner(b, arena, ord_spelling_of(arena, type), &type);
    else if (type->num_children)
        return type->children[ord_type_is_shaped(type) ? 0 : ord_roll(b, type->num_children)];
    return type;
}

static const ord_term *with_inside(ord_breeder *b, ord_arena *arena, const ord_term *type,
                                   const ord_term *inside)
{
    if (type->kind == ORD_TYPE_COMPLEX)
        return with_child(b, type, 0, inside);
    if (type->kind != ORD_TYPE_DIALECT)
        return with_element(b, type, inside);
    const char *text = ord_spelling_of(arena, type);
    ord_span inner = find_inner(b, arena, text, &(const ord_term *){NULL});
    return inner.text ? ord_if_sound(ord_term_from(b, arena, "%.*s%s%s", (int)(inner.text - text),
                                                   text, ord_spelling_of(arena, inside),
                                                   inner.text + inner.length))
                      : NULL;
}

const ord_term *ord_blend_types(ord_breeder *b, ord_arena *arena, const ord_term *type,
                                const ord_term *other)
{
    const ord_term *element = ord_type_element(type);
    if (type->kind == ORD_TYPE_DIALECT || other->kind == ORD_TYPE_DIALECT) {
        size_t way = ord_roll(b, 3);
        return way == 0   ? inside_of(b, arena, other)
               : way == 1 ? with_inside(b, arena, type, other)
                          : with_inside(b, arena, type, inside_of(b, arena, other));
    }
    switch (ord_roll(b, 5)) {
    case 0:
        return with_element(b, other, element);
    case 1:
        return with_inside(b, arena, type, inside_of(b, arena, other));
    case 2:
        return ord_with_shape(b, type, ord_type_shape(other));
    case 3:
        return inside_of(b, arena, other);
    default:
        type = with_element(b, type, ord_type_element(other));
        return type && ord_type_is_ranked(other) ? ord_with_shape(b, type, ord_type_shape(other))
                                                 : type;
    }
}

static int64_t suggest_size(const ord_surgery *s, int64_t near)
{
    enum { LARGEST_SCALED = 4096 };
    size_t way = ord_roll(s->b, 8);
    bool scales = near > 0 && near < LARGEST_SCALED;
    return way == 0             ? ORD_DYNAMIC
           : way == 1 && scales ? 2 * near
           : way == 2 && scales ? (near + 1) / 2
                                : ord_suggest_number(s);
}

static const ord_term *vary_shape(const ord_surgery *s, const ord_term *type)
{
    ord_breeder *b = s->b;
    ord_ints old = ord_type_shape(type);
    int64_t sizes[MOST_RANK + 1];
    size_t rank = ORD_MIN(old.count, MOST_RANK), at = ord_roll(b, rank), way = ord_roll(b, 8);
    for (size_t i = 0; i < ORD_COUNT(sizes); i++)
        sizes[i] = i < rank ? old.items[i] : rank ? old.items[0] : 1;
    if (way < 3) {
        sizes[at] = suggest_size(s, sizes[at]);
    } else if (way == 3 && rank) {
        memmove(sizes + at, sizes + at + 1, (--rank - at) * sizeof *sizes);
    } else if (way == 4) {
        at = ord_roll(b, rank + 1);
        memmove(sizes + at + 1, sizes + at, (rank++ - at) * sizeof *sizes);
        sizes[at] = suggest_size(s, 1);
    } else {
        size_t wanted = way == 5 ? rank : ord_suggest_count(s, rank);
        rank = ORD_MIN(wanted, MOST_RANK);
        int64_t size = ord_rolls(b, 50) ? sizes[0] : suggest_size(s, 1);
        for (size_t i = 0; i < rank; i++)
            sizes[i] = size;
    }
    return ord_with_shape(b, type, (ord_ints){sizes, rank});
}

/* A layout, a memory space, an encoding, or a scalable dimension. */
static const ord_term *vary_trimmings(const ord_surgery *s, const ord_term *type)
{
    ord_breeder *b = s->b;
    size_t rank = ord_type_shape(type).count, at = ord_roll(b, rank);
    if (type->kind == ORD_TYPE_VECTOR)
        return rank ? with_scalable(b, type, at, !ord_type_is_scalable(type, at)) : NULL;
    size_t child = ord_type_is_memref(type) && ord_rolls(b, 65) ? 2 : 1;
    if (type->children[child] && ord_rolls(b, 40))
        return with_child(b, type, child, NULL);
    if (child == 1 && ord_type_is_memref(type)) {
        int64_t strides[MOST_RANK + 2];
        for (size_t i = 0; i < ORD_COUNT(strides); i++)
            strides[i] = i + 1 == rank && ord_rolls(b, 70) ? 1 : suggest_size(s, 0);
        return rank > MOST_RANK ? NULL
                                : with_child(b, type, 1,
                                             ORD_TERM(b->module, .kind = ORD_ATTR_STRIDED,
                                                      .ints = {strides, rank + 1}));
    }
    if (child == 2 && ord_rolls(b, 50))
        return with_child(b, type, 2,
                          ord_term_from(b, s->arena, "%zu", 1 + ord_suggest_count(s, 1)));
    const ord_term *word = ORD_ANY(b, s->at.organ->goal->kin->terms[0]);
    return word && type->kind != ORD_TYPE_UNRANKED_TENSOR ? with_child(b, type, child, word) : NULL;
}

/* One of the numbers in its text. */
const ord_term *ord_vary_number_in(const ord_surgery *s, const ord_term *term)
{
    const char *text = ord_spelling_of(s->arena, term), *chosen = NULL;
    size_t seen = 0;
    for (const char *at = text + 1; *at; at++)
        if (ord_is_digit(*at) && (!ord_is_word_part(at[-1]) || at[-1] == 'x') &&
            ord_random_keeps(s->b->given.random, &seen))
            chosen = at;
    return chosen ? ord_term_from(s->b, s->arena, "%.*s%lld%s", (int)(chosen - text), text,
                                  (long long)ord_suggest_number(s),
                                  chosen + strspn(chosen, "0123456789"))
                  : NULL;
}

const ord_term *ord_namesake_of(ord_breeder *b, const ord_term *term)
{
    const ord_term_list *namesakes = ord_map_get(&b->namesakes, ord_term_span(term));
    return namesakes ? ORD_ANY(b, *namesakes) : NULL;
}

static const ord_term *vary_function(const ord_surgery *s, const ord_term *type)
{
    ord_term_list guess = ord_guess_types(s->b, s->arena, s->at.organ, NULL);
    ord_terms types = {guess.items, guess.count};
    bool of_inputs = ord_rolls(s->b, 50);
    return ord_make_function_type(s->b->module, of_inputs ? types : ord_type_inputs(type),
                                  of_inputs ? ord_type_results(type) : types);
}

const ord_term *ord_vary_type(const ord_surgery *s, const ord_term *type)
{
    static const unsigned kinds[] = {ORD_TYPE_VECTOR, ORD_TYPE_TENSOR, ORD_TYPE_MEMREF,
                                     ORD_TYPE_UNRANKED_TENSOR, ORD_TYPE_UNRANKED_MEMREF};
    ord_breeder *b = s->b;
    const ord_term *scalar = b->scalars.items[ord_roll_low(b, b->scalars.count)];
    size_t way = ord_roll(b, s->clues->topics & ORD_OF_SHAPES ? 16 : 10);
    if (type->kind == ORD_TYPE_FUNCTION)
        return vary_function(s, type);
    if (way < 3)
        return with_inside(b, s->arena, type, scalar);
    if (way == 3)
        return inside_of(b, s->arena, type);
    if (type->kind == ORD_TYPE_DIALECT && way > 4)
        return ord_if_sound(way % 2 ? ord_namesake_of(b, type) : ord_vary_number_in(s, type));
    unsigned kind = kinds[ord_roll_low(b, ORD_COUNT(kinds))];
    if (!ord_type_is_shaped(type)) {
        type = ord_contain(b, kind, ORD_INTS(ord_rolls(b, 50) ? 1 : 4), type);
        return type && ord_rolls(b, 60) ? vary_shape(s, type) : type;
    }
    if (way == 4)
        return ord_contain(b, kind, ord_type_shape(type), ord_type_element(type));
    return (way < 7 ? vary_trimmings : vary_shape)(s, type);
}

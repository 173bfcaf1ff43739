/* Editing attributes, towards values that agree with the op's types and counts. */
#include "reach/breeder.h"

static const ord_term *vary(const ord_surgery *s, const ord_term *term);

static int64_t suggest_value(const ord_surgery *s)
{
    static const int64_t edges[] = {-1, INT64_MAX, INT64_MIN, INT32_MAX, INT32_MIN, 1000, -2, 0};
    return ord_rolls(s->b, 12) ? ORD_PICK(s->b->given.random, edges) : ord_suggest_number(s);
}

static ord_ints suggest_list(const ord_surgery *s, ord_ints old)
{
    enum { KEPT, ONE_CHANGED, ALL_SAME, RISING, FALLING, SHAPE, DYNAMIC, NUM_WAYS };
    size_t way = ord_roll(s->b, NUM_WAYS);
    if (way == SHAPE)
        return ord_type_shape(ord_nearby_type(s));
    size_t count = way != KEPT && old.count && (way == ONE_CHANGED || ord_rolls(s->b, 50))
                       ? old.count
                       : ord_suggest_count(s, old.count);
    int64_t *values = ORD_NEW(s->arena, int64_t, count), value = suggest_value(s);
    for (size_t i = 0; i < count; i++)
        values[i] = way == RISING                   ? (int64_t)i
                    : way == FALLING                ? (int64_t)(count - 1 - i)
                    : way == DYNAMIC                ? ORD_DYNAMIC
                    : way == ALL_SAME || !old.count ? value
                                                    : old.items[ORD_MIN(i, old.count - 1)];
    if (way == ONE_CHANGED && count)
        values[ord_roll(s->b, count)] = value;
    return (ord_ints){values, count};
}

static bool is_small_integer(const ord_term *type)
{
    return type->kind == ORD_TYPE_INDEX ||
           (type->kind == ORD_TYPE_INTEGER && ord_type_width(type) && ord_type_width(type) <= 64);
}

/* A number or a splat of the type; NULL if there is none. */
static const ord_term *constant_of(const ord_surgery *s, const ord_term *type)
{
    const ord_term *element = ord_type_element(type);
    const char *text = ord_spelling_of(s->arena, type);
    const char *value = ord_format(s->arena, "%zu%s", ord_roll(s->b, 2),
                                   element->kind == ORD_TYPE_FLOAT ? ".0" : "");
    if (element->kind > ORD_TYPE_FLOAT)
        return NULL;
    return ord_term_from(s->b, s->arena, element == type ? "%s : %s" : "dense<%s> : %s", value,
                         text);
}

static const ord_term *vary_dense_array(const ord_surgery *s, const ord_term *array)
{
    const ord_term *element = ord_attr_type(array);
    if (!is_small_integer(element))
        return NULL;
    ord_ints list = suggest_list(s, ord_attr_ints(array));
    int64_t *values = ORD_NEW(s->arena, int64_t, list.count);
    /* A list of narrow integers has its own mark for a dynamic value. */
    for (size_t i = 0; i < list.count; i++)
        values[i] = list.items[i] == ORD_DYNAMIC && ord_type_width(element) == 32
                        ? INT32_MIN
                        : ord_type_wrap(element, list.items[i]);
    return ord_make_dense_array(s->b->module, ord_type_width(element),
                                (ord_ints){values, list.count});
}

static const ord_term *vary_elements(const ord_surgery *s, const ord_term *elements)
{
    const ord_term *type = ord_attr_type(elements), *element = ord_type_element(type);
    size_t way = ord_roll(s->b, 3);
    if (way == 0 || !is_small_integer(element)) {
        type = ord_rolls(s->b, 50) ? ord_nearby_type(s) : ord_vary_type(s, type);
        return type ? constant_of(s, type) : NULL;
    }
    ord_ints shape = ord_type_shape(type);
    size_t count = shape.count == 1 && shape.items[0] < 16 ? (size_t)shape.items[0] : 0;
    ord_ints list = suggest_list(s, (ord_ints){ORD_NEW(s->arena, int64_t, count), count});
    ord_buffer text = {.arena = s->arena};
    for (size_t i = 0; i < list.count; i++)
        ord_buffer_format(&text, "%s%lld", i ? ", " : "",
                          (long long)ord_type_wrap(element, list.items[i]));
    type = ord_with_shape(s->b, type, ORD_INTS((int64_t)list.count));
    return type ? ord_term_from(s->b, s->arena, list.count ? "dense<[%s]> : %s" : "dense<%s> : %s",
                                ord_buffer_text(&text), ord_spelling_of(s->arena, type))
                : NULL;
}

/* The last dimensions in their order, or now and then others. */
static const ord_term *map_of(const ord_surgery *s, size_t dimensions, size_t results)
{
    ord_buffer text = {.arena = s->arena};
    bool is_shuffled = ord_rolls(s->b, 25);
    for (size_t i = 0; i < dimensions; i++)
        ord_buffer_format(&text, "%sd%zu", i ? ", " : "", i);
    ord_buffer_put(&text, ord_rolls(s->b, 8) ? ")[s0] -> (" : ") -> (");
    for (size_t i = 0; i < results; i++) {
        ord_buffer_put(&text, i ? ", " : "");
        if (results - i > dimensions || ord_rolls(s->b, 5))
            ord_buffer_char(&text, '0');
        else
            ord_buffer_format(&text, "d%zu",
                              is_shuffled ? ord_roll(s->b, dimensions) : dimensions - results + i);
    }
    return ord_term_from(s->b, s->arena, "affine_map<(%s)>", ord_buffer_text(&text));
}

static const ord_term *vary_map(const ord_surgery *s, const ord_term *map)
{
    size_t dimensions = (size_t)map->ints[0], results = map->num_children, way = ord_roll(s->b, 4);
    dimensions = way == 0 ? dimensions : ord_suggest_count(s, dimensions);
    results = way == 1 ? results : way == 2 ? dimensions : ord_suggest_count(s, results);
    return map_of(s, dimensions, results);
}

/* A map for each shaped operand, from one space that all of them share. */
static ord_term_list maps_of_operands(const ord_surgery *s)
{
    ord_term_list maps = ord_terms_in(s->arena, s->at.organ, ORD_FIELD_OPERAND);
    size_t dimensions = ord_roll_low(s->b, 2);
    for (size_t i = 0; i < maps.count; i++)
        dimensions = ORD_MAX(dimensions, ord_type_shape(maps.items[i]).count);
    for (size_t i = 0; i < maps.count; i++)
        maps.items[i] = map_of(s, dimensions, ord_type_shape(maps.items[i]).count);
    return maps;
}

static ord_term_list vary_integers(const ord_surgery *s, ord_term_list members)
{
    const ord_term *type = ord_attr_type(members.items[0]);
    int64_t *old = ORD_NEW(s->arena, int64_t, members.count);
    for (size_t i = 0; i < members.count; i++)
        old[i] = ord_attr_int(members.items[i]);
    ord_ints list = suggest_list(s, (ord_ints){old, members.count});
    members.count = 0;
    for (size_t i = 0; i < list.count; i++)
        ORD_PUSH(s->arena, members, ord_make_integer(s->b->module, type, list.items[i]));
    return members;
}

static const ord_term *vary_array(const ord_surgery *s, const ord_term *array)
{
    ord_term_list members = {0};
    for (size_t i = 0; i < array->num_children; i++)
        ORD_PUSH(s->arena, members, array->children[i]);
    if (!members.count)
        return NULL;
    const ord_term *first = members.items[0];
    if (first->kind == ORD_ATTR_INTEGER && is_small_integer(ord_attr_type(first))) {
        members = vary_integers(s, members);
    } else if (first->kind == ORD_ATTR_AFFINE_MAP && ord_rolls(s->b, 50)) {
        members = maps_of_operands(s);
    } else if (ord_rolls(s->b, 50)) {
        size_t at = ord_roll(s->b, members.count);
        members.items[at] = vary(s, members.items[at]);
    } else {
        size_t count = ord_suggest_count(s, members.count);
        while (members.count < count)
            ORD_PUSH(s->arena, members, first);
        members.count = count;
    }
    for (size_t i = 0; i < members.count; i++)
        if (!members.items[i])
            return NULL;
    return ORD_TERM(s->b->module, .kind = ORD_ATTR_ARRAY,
                    .children = {members.items, members.count});
}

/* NULL if it has no idea. */
static const ord_term *vary(const ord_surgery *s, const ord_term *term)
{
    const ord_term *type = ord_attr_type(term);
    const char *word = ORD_ANY(s->b, s->clues->quoted);
    switch (term->kind) {
    case ORD_ATTR_INTEGER:
        return is_small_integer(type) ? ord_make_integer(s->b->module, type, suggest_value(s))
                                      : NULL;
    case ORD_ATTR_FLOAT:
        return ord_term_from(s->b, s->arena, "%lld.0 : %s", (long long)ord_suggest_number(s),
                             ord_spelling_of(s->arena, type));
    case ORD_ATTR_STRING:
        return word ? ord_make_string(s->b->module, ord_span_of(word)) : NULL;
    case ORD_ATTR_DENSE_ARRAY:
        return vary_dense_array(s, term);
    case ORD_ATTR_DENSE:
        return vary_elements(s, term);
    case ORD_ATTR_AFFINE_MAP:
        return vary_map(s, term);
    case ORD_ATTR_ARRAY:
        return vary_array(s, term);
    case ORD_ATTR_DIALECT:
        return ord_rolls(s->b, 70) ? ord_namesake_of(s->b, term) : ord_vary_number_in(s, term);
    default:
        return ord_term_is_type(term) ? ord_vary_type(s, term) : NULL;
    }
}

static bool is_attribute(const ord_schema_field *field)
{
    return field->kind == ORD_FIELD_ATTRIBUTE;
}

static const ord_term *propose(const ord_surgery *s, size_t field, const ord_term *old)
{
    size_t way = ord_roll(s->b, 10);
    if (way < 2)
        return way ? constant_of(s, ord_nearby_type(s)) : ord_nearby_type(s);
    if (way > 4 && old)
        return vary(s, old);
    const ord_term *drawn =
        ord_choose(s->b, s->at.organ->goal->kin, ord_field_of(s->at.organ, field));
    return way == 2 ? vary(s, drawn) : drawn;
}

bool ord_edit_attribute(ord_surgery *s)
{
    enum { TRIES = 8 };
    size_t field = ord_aim(s, is_attribute);
    for (int i = 0; field != SIZE_MAX && i < TRIES; i++) {
        ord_filling *filling = &s->at.organ->fillings[field];
        const ord_term *old = ORD_ANY(s->b, filling->terms), *term = propose(s, field, old);
        if (term == old || !ord_may_fit(s->b, ord_field_of(s->at.organ, field)->rule, term))
            continue;
        ord_set_filling(s->arena, filling, term);
        return true;
    }
    return false;
}

/* A diagnostic may ask for an attribute that is no field, of the op or of the module. */
bool ord_edit_extras(ord_surgery *s)
{
    ord_breeder *b = s->b;
    const char *name = ORD_ANY(b, s->clues->quoted);
    const ord_term **extras = ord_rolls(b, 60) ? &s->at.organ->extras : &s->specimen->module_extras;
    if (!name || !*name || strchr(name, ' ') || ord_filling_named(s->at.organ, name)) {
        bool had_any = *extras;
        *extras = NULL;
        return had_any;
    }
    const ord_term *value = ord_rolls(b, 50) ? ORD_ANY(b, s->at.organ->goal->kin->terms[0]) : NULL;
    *extras = ord_make_dictionary_with(b->module, *extras, ord_span_of(name),
                                       value ? value : ORD_TERM(b->module, .kind = ORD_ATTR_UNIT));
    return true;
}

/* A diagnostic often gives what it has found beside what it wanted, though not which is which.
 * These edits look for the one in the op, and put the other in its place. */
#include "reach/breeder.h"

enum { MOST_ITEMS = 32 };

typedef enum quantity { RANK, SIZE, WIDTH, VALUE, LENGTH, ITEM, COUNT, ARGUMENTS } quantity;

/* The best place so far at which the op has the number. */
typedef struct finder {
    const ord_surgery *s;
    int64_t found;
    bool takes_any;
    size_t total_weight;
    quantity quantity;
    size_t index; /* Of a dimension, a field or a region. */
    size_t item;
    const ord_seat *seat;
} finder;

static void consider(finder *f, int64_t value, size_t weight, finder place)
{
    if ((!f->takes_any && value != f->found) ||
        ord_roll(f->s->b, f->total_weight += weight) >= weight)
        return;
    f->quantity = place.quantity;
    f->index = place.index;
    f->item = place.item;
    f->seat = place.seat;
}

static void look_at_types(finder *f, ord_seats seats)
{
    unsigned topics = f->s->clues->topics;
    for (size_t i = 0; i < seats.count; i++) {
        const ord_seat *seat = &seats.items[i];
        const ord_term *type = *seat->type, *element = ord_type_element(type);
        ord_ints shape = ord_type_shape(type);
        size_t weight = ord_seat_weight(f->s, seat);
        consider(f, (int64_t)shape.count, weight * (topics & ORD_OF_RANKS ? 8 : 1),
                 (finder){.quantity = RANK, .seat = seat});
        for (size_t k = 0; k < shape.count; k++)
            consider(f, shape.items[k], weight * (topics & ORD_OF_SHAPES ? 2 : 1),
                     (finder){.quantity = SIZE, .index = k, .seat = seat});
        if (element->kind == ORD_TYPE_INTEGER && topics & ORD_OF_TYPES)
            consider(f, (int64_t)ord_type_width(element), weight,
                     (finder){.quantity = WIDTH, .seat = seat});
    }
}

static void look_at_fields(finder *f)
{
    const ord_organ *organ = f->s->at.organ;
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const ord_schema_field *field = ord_field_of(organ, i);
        ord_term_list terms = organ->fillings[i].terms;
        const ord_term *term = terms.count ? terms.items[0] : NULL;
        size_t weight = ord_is_named(f->s, i) ? 48 : 6;
        if (ord_holds_values(field) && field->arity == ORD_VARIADIC)
            consider(f, (int64_t)terms.count, weight, (finder){.quantity = COUNT, .index = i});
        if (term && term->kind == ORD_ATTR_INTEGER)
            consider(f, ord_attr_int(term), weight, (finder){.quantity = VALUE, .index = i});
        if (term && (term->kind == ORD_ATTR_DENSE_ARRAY ||
                     (term->kind == ORD_ATTR_ARRAY && term->num_children)))
            consider(f, term->kind == ORD_ATTR_ARRAY ? term->num_children : term->num_ints, weight,
                     (finder){.quantity = LENGTH, .index = i});
        for (size_t k = 0; term && term->kind == ORD_ATTR_DENSE_ARRAY && k < term->num_ints; k++)
            consider(f, term->ints[k], weight / 3,
                     (finder){.quantity = ITEM, .index = i, .item = k});
    }
    for (size_t i = 0; i < organ->cavities.count; i++)
        consider(f, (int64_t)organ->cavities.items[i].arguments.count,
                 f->s->clues->topics & ORD_OF_REGIONS ? 48 : 2,
                 (finder){.quantity = ARGUMENTS, .index = i});
}

static const ord_term *mend_type(const finder *f, int64_t wanted)
{
    ord_breeder *b = f->s->b;
    const ord_term *type = *f->seat->type;
    if (f->quantity == WIDTH)
        return wanted > 0 && wanted <= 1024
                   ? ord_make_with_element(
                         b->module, type,
                         ord_make_integer_type(b->module, (size_t)wanted, ORD_SIGNLESS))
                   : NULL;
    ord_ints old = ord_type_shape(type);
    int64_t sizes[MOST_ITEMS];
    size_t rank = f->quantity == RANK ? (size_t)wanted : old.count;
    if (rank > MOST_ITEMS)
        return NULL;
    for (size_t i = 0; i < rank; i++)
        sizes[i] = f->quantity == SIZE && i == f->index ? wanted
                   : old.count                          ? old.items[ORD_MIN(i, old.count - 1)]
                                                        : 1;
    if (!ord_type_is_shaped(type)) {
        const ord_term *other = ord_nearby_type(f->s);
        return ord_contain(b, ord_type_is_ranked(other) ? other->kind : ORD_TYPE_TENSOR,
                           (ord_ints){sizes, rank}, type);
    }
    return ord_with_shape(b, type, (ord_ints){sizes, rank});
}

static const ord_term *mend_attribute(const finder *f, const ord_term *term, int64_t wanted)
{
    ord_module *module = f->s->b->module;
    const ord_term *type = ord_attr_type(term);
    if (type && (type->kind == ORD_TYPE_FLOAT || ord_type_width(type) > 64))
        return NULL;
    if (f->quantity == VALUE)
        return ord_make_integer(module, type, wanted);
    size_t count = f->quantity == LENGTH ? (size_t)wanted : term->num_ints;
    const ord_term *members[MOST_ITEMS];
    int64_t values[MOST_ITEMS];
    if (count > MOST_ITEMS)
        return NULL;
    for (size_t i = 0; term->kind == ORD_ATTR_ARRAY && i < count; i++)
        members[i] = term->children[ORD_MIN(i, term->num_children - 1)];
    if (term->kind == ORD_ATTR_ARRAY)
        return ORD_TERM(module, .kind = ORD_ATTR_ARRAY, .children = {members, count});
    for (size_t i = 0; i < count; i++)
        values[i] = f->quantity == ITEM && i == f->item ? ord_type_wrap(type, wanted)
                    : term->num_ints                    ? term->ints[ORD_MIN(i, term->num_ints - 1)]
                                                        : 0;
    return ord_make_dense_array(module, ord_type_width(type), (ord_ints){values, count});
}

static bool mend(const finder *f, int64_t wanted)
{
    const ord_surgery *s = f->s;
    ord_organ *organ = s->at.organ;
    if (f->seat)
        return ord_seat_type(s, f->seat, mend_type(f, wanted));
    if (f->quantity < COUNT) {
        const ord_term **term = organ->fillings[f->index].terms.items;
        const ord_term *other = mend_attribute(f, *term, wanted);
        bool fits = other != *term && ord_may_fit(s->b, ord_field_of(organ, f->index)->rule, other);
        *term = fits ? other : *term;
        return fits;
    }
    if ((uint64_t)wanted > MOST_ITEMS)
        return false;
    if (f->quantity == COUNT) {
        ord_resize_filling(s->b, s->arena, organ, f->index, (size_t)wanted);
        return true;
    }
    ord_term_list *arguments = &organ->cavities.items[f->index].arguments;
    const ord_term *type =
        arguments->count ? arguments->items[0] : ord_type_element(ord_nearby_type(s));
    while (arguments->count < (size_t)wanted)
        ORD_PUSH(s->arena, *arguments, type);
    arguments->count = (size_t)wanted;
    return true;
}

bool ord_mend_number(ord_surgery *s)
{
    size_t count = s->clues->numbers.count;
    if (!count || !s->is_blamed)
        return false;
    int64_t wanted = s->clues->numbers.items[ord_roll(s->b, count)];
    finder f = {s, .found = s->clues->numbers.items[ord_roll(s->b, count)]};
    f.takes_any = f.found == wanted;
    if (f.takes_any && count > 1 && ord_rolls(s->b, 60))
        return false;
    look_at_types(&f, ord_find_seats(s));
    look_at_fields(&f);
    return f.total_weight && mend(&f, wanted);
}

bool ord_mend_type(ord_surgery *s)
{
    const ord_term *found = ORD_ANY(s->b, s->clues->types),
                   *wanted = ORD_ANY(s->b, s->clues->types);
    ord_seats seats = found == wanted ? (ord_seats){0} : ord_find_seats(s);
    bool takes_all = ord_rolls(s->b, 40), has_changed = false;
    for (size_t i = 0, first = ord_roll(s->b, seats.count); i < seats.count; i++) {
        const ord_seat *seat = &seats.items[(first + i) % seats.count];
        const ord_term *type = *seat->type;
        if ((type == found || ord_type_element(type) == found) && (takes_all || !has_changed))
            has_changed |= ord_seat_type(
                s, seat,
                type == found ? wanted : ord_make_with_element(s->b->module, type, wanted));
    }
    return has_changed;
}

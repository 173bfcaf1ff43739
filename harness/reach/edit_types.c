/* Editing the types of a specimen, within the rules of the fields that hold them. */
#include "reach/breeder.h"

/* Mostly one that the clues name, and else mostly one of the op's own. NULL if there is none. */
static const ord_seat *choose_seat(const ord_surgery *s, ord_seats all)
{
    const ord_seat *chosen = NULL;
    for (size_t i = 0, total = 0; i < all.count; i++) {
        const ord_seat *each = &all.items[i];
        size_t weight = ord_seat_weight(s, each);
        chosen = ord_roll(s->b, total += weight) < weight ? each : chosen;
    }
    return chosen;
}

static const ord_term *nearby(const ord_surgery *s, ord_seats all)
{
    if (s->clues->types.count && ord_rolls(s->b, 35))
        return ORD_ANY(s->b, s->clues->types);
    const ord_seat *other = choose_seat(s, all);
    return other ? *other->type : s->b->scalars.items[0];
}

const ord_term *ord_nearby_type(const ord_surgery *s)
{
    return nearby(s, ord_find_seats(s));
}

static const ord_term *propose(const ord_surgery *s, ord_seats all, const ord_seat *at)
{
    if (s->clues->called.count && ord_rolls(s->b, 25))
        return ORD_ANY(s->b, s->clues->called);
    size_t way = ord_roll(s->b, 20);
    return way < 4    ? ord_choose(s->b, at->organ->goal->kin, at->field)
           : way < 8  ? nearby(s, all)
           : way < 12 ? ord_blend_types(s->b, s->arena, *at->type, nearby(s, all))
           : way < 14 ? ord_vary_type(s, nearby(s, all))
                      : ord_vary_type(s, *at->type);
}

bool ord_edit_one_type(ord_surgery *s)
{
    enum { TRIES = 10 };
    ord_seats all = ord_find_seats(s);
    const ord_seat *at = choose_seat(s, all);
    const ord_term *old = at ? *at->type : NULL;
    for (int i = 0; at && i < TRIES && *at->type == old; i++)
        ord_seat_type(s, at, propose(s, all, at));
    if (!at || *at->type == old)
        return false;
    /* Types that agreed may have to go on agreeing. A definer's result always must. */
    size_t way = ord_roll(s->b, 10);
    for (size_t i = 0; i < all.count; i++) {
        const ord_seat *each = &all.items[i];
        bool is_defined =
            each->organ != at->organ && each->field && each->field->kind == ORD_FIELD_RESULT;
        if (*each->type == old && (way < 3 || is_defined || (way < 5 && ord_rolls(s->b, 50)) ||
                                   (way < 7 && each->field == at->field)))
            ord_seat_type(s, each, *at->type);
    }
    return true;
}

static const ord_term *with_sizes(const ord_surgery *s, const ord_term *type, int64_t size)
{
    ord_ints shape = ord_type_shape(type);
    int64_t *sizes = ORD_NEW(s->arena, int64_t, shape.count);
    for (size_t i = 0; i < shape.count; i++)
        sizes[i] = size;
    return shape.count ? ord_with_shape(s->b, type, (ord_ints){sizes, shape.count}) : NULL;
}

bool ord_edit_all_types(ord_surgery *s)
{
    enum { SAME_TYPE, SAME_SHAPE, SAME_SIZES, SAME_ELEMENT, OTHER_ELEMENT, NUM_WAYS };
    ord_breeder *b = s->b;
    ord_seats all = ord_find_seats(s);
    const ord_term *model = nearby(s, all), *old = ord_type_element(model);
    const ord_term *varied = ord_rolls(b, 50) ? ord_vary_type(s, model) : NULL;
    const ord_term *scalar = b->scalars.items[ord_roll_low(b, b->scalars.count)];
    model = varied ? varied : model;
    size_t way = ord_roll(b, NUM_WAYS);
    int64_t size = ord_rolls(b, 40) ? 1 : ord_rolls(b, 50) ? ORD_DYNAMIC : ord_suggest_number(s);
    bool has_changed = false;
    for (size_t i = 0; i < all.count; i++) {
        const ord_term *type = *all.items[i].type;
        has_changed |= ord_seat_type(
            s, &all.items[i],
            way == SAME_TYPE      ? model
            : way == SAME_SHAPE   ? ord_with_shape(b, type, ord_type_shape(model))
            : way == SAME_SIZES   ? with_sizes(s, type, size)
            : way == SAME_ELEMENT ? ord_make_with_element(b->module, type, ord_type_element(model))
            : ord_type_element(type) == old ? ord_make_with_element(b->module, type, scalar)
                                            : NULL);
    }
    return has_changed;
}

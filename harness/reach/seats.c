/* The places in a specimen that hold types. */
#include "reach/breeder.h"

static void add_seats(const ord_surgery *s, ord_seats *all, const ord_organ *organ, size_t field,
                      const ord_term_list *terms)
{
    for (size_t i = 0; i < terms->count; i++)
        if (ord_term_is_type(terms->items[i]))
            ORD_PUSH(s->arena, *all,
                     (ord_seat){&terms->items[i], organ,
                                field == SIZE_MAX ? NULL : ord_field_of(organ, field), i});
}

ord_seats ord_find_seats(const ord_surgery *s)
{
    ord_seats all = {0};
    for (size_t i = 0; i < s->anatomy.count; i++) {
        const ord_organ *organ = s->anatomy.items[i].organ;
        for (size_t k = 0; k < ord_num_fields(organ); k++)
            add_seats(s, &all, organ, k, &organ->fillings[k].terms);
        for (size_t k = 0; k < organ->cavities.count; k++)
            add_seats(s, &all, organ, SIZE_MAX, &organ->cavities.items[k].arguments);
        add_seats(s, &all, organ, SIZE_MAX, &organ->successor_arguments);
    }
    return all;
}

size_t ord_seat_weight(const ord_surgery *s, const ord_seat *seat)
{
    enum { FOREIGN = 1, OWN = 4, NAMED = 16, NUMBERED = 128 };
    if (seat->organ != s->at.organ)
        return FOREIGN;
    size_t field = seat->field ? (size_t)(seat->field - ord_field_of(seat->organ, 0)) : SIZE_MAX;
    if (!ord_is_named(s, field))
        return OWN;
    return field == s->clues->fields.items[0] && seat->place == s->clues->place ? NUMBERED : NAMED;
}

bool ord_seat_type(const ord_surgery *s, const ord_seat *seat, const ord_term *type)
{
    if (type == *seat->type || !ord_if_sound(type) ||
        !ord_may_fit(s->b, seat->field ? seat->field->rule : NULL, type))
        return false;
    *seat->type = type;
    return true;
}

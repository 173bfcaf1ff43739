/* Choosing what to edit in a specimen, by what its diagnostic speaks of. */
#include "reach/breeder.h"

static const struct {
    ord_surgery_fn *edit;
    unsigned topics;
    size_t weight, boost;
} edits[] = {{ord_edit_one_type, ORD_OF_TYPES | ORD_OF_SHAPES, 20, 40},
             {ord_edit_all_types, ORD_OF_TYPES | ORD_OF_SHAPES, 6, 10},
             {ord_edit_attribute, ORD_OF_ATTRIBUTES | ORD_OF_SHAPES, 20, 25},
             {ord_edit_count, ORD_OF_COUNTS, 16, 25},
             {ord_edit_signature, ORD_OF_REGIONS | ORD_OF_SYMBOLS, 2, 6},
             {ord_edit_arguments, ORD_OF_REGIONS, 5, 25},
             {ord_edit_ending, ORD_OF_REGIONS, 5, 25},
             {ord_edit_contents, ORD_OF_REGIONS, 3, 10},
             {ord_edit_successors, ORD_OF_SUCCESSORS, 4, 20},
             {ord_edit_parent, ORD_OF_PARENTS, 2, 40},
             {ord_edit_symbol, ORD_OF_SYMBOLS, 4, 50},
             {ord_edit_supply, ORD_OF_DEFINERS, 3, 40},
             {ord_edit_away, 0, 4, 0},
             {ord_mend_number, ORD_OF_NUMBERS, 0, 90},
             {ord_mend_type, ORD_OF_TWO_TYPES, 0, 60},
             {ord_edit_extras, ORD_OF_ATTRIBUTES, 1, 4}};

bool ord_is_named(const ord_surgery *s, size_t field)
{
    for (size_t i = 0; s->is_blamed && i < s->clues->fields.count; i++)
        if (s->clues->fields.items[i] == field)
            return true;
    return false;
}

size_t ord_aim(const ord_surgery *s, bool (*test)(const ord_schema_field *field))
{
    const ord_organ *organ = s->at.organ;
    size_t chosen = SIZE_MAX, seen = 0;
    bool follows_clues = s->is_blamed && ord_rolls(s->b, 70);
    for (size_t i = 0; follows_clues && i < s->clues->fields.count; i++) {
        size_t field = s->clues->fields.items[i];
        if (test(ord_field_of(organ, field)) && ord_random_keeps(s->b->given.random, &seen))
            chosen = field;
    }
    follows_clues = seen;
    for (size_t i = 0; !follows_clues && i < ord_num_fields(organ); i++)
        if (test(ord_field_of(organ, i)) && ord_random_keeps(s->b->given.random, &seen))
            chosen = i;
    return chosen;
}

int64_t ord_suggest_number(const ord_surgery *s)
{
    static const int64_t common[] = {1, 0, 2, 4, 1, 3, 8, 16, 32, 64, -1, 128, 256, 5, 6};
    ord_breeder *b = s->b;
    if (s->clues->numbers.count && ord_rolls(b, 50))
        return s->clues->numbers.items[ord_roll(b, s->clues->numbers.count)];
    ord_ints shape = ord_rolls(b, 30) ? ord_type_shape(ord_nearby_type(s)) : (ord_ints){0};
    if (shape.count)
        return ord_rolls(b, 50) ? (int64_t)(shape.count - ord_roll(b, 2))
                                : shape.items[ord_roll(b, shape.count)];
    return common[ord_roll_low(b, ORD_COUNT(common))];
}

size_t ord_suggest_count(const ord_surgery *s, size_t near)
{
    enum { MOST = 16 };
    ord_breeder *b = s->b;
    const ord_organ *organ = s->at.organ;
    size_t way = ord_roll(b, 10);
    int64_t count = way < 3   ? (int64_t)near + (near && ord_rolls(b, 50) ? -1 : 1)
                    : way < 5 ? (int64_t)ord_type_shape(ord_nearby_type(s)).count
                    : way < 6 && ord_num_fields(organ)
                        ? (int64_t)organ->fillings[ord_roll(b, ord_num_fields(organ))].terms.count
                        : ord_suggest_number(s);
    return count >= 0 && count <= MOST ? (size_t)count : ord_roll(b, 3);
}

static void redraw_misfit(ord_surgery *s)
{
    size_t field = s->clues->fields.items[0];
    const ord_schema_field *definition = ord_field_of(s->at.organ, field);
    if (definition->arity != ORD_SINGLE && ord_rolls(s->b, 25)) {
        ord_resize_filling(s->b, s->arena, s->at.organ, field, 0);
        return;
    }
    const ord_term *other = ord_suit(s->b, s->arena, s->at.organ, field);
    for (size_t i = 0; i < ord_num_fields(s->at.organ); i++) {
        ord_term_list *terms = &s->at.organ->fillings[i].terms;
        for (size_t k = 0; k < terms->count; k++)
            if (terms->items[k] == s->clues->misfit &&
                ord_field_of(s->at.organ, i)->rule == definition->rule)
                terms->items[k] = other;
    }
}

static bool edit_once(ord_surgery *s)
{
    size_t chosen = 0;
    for (size_t i = 0, total = 0; i < ORD_COUNT(edits); i++) {
        size_t weight = edits[i].weight + (edits[i].topics & s->clues->topics ? edits[i].boost : 0);
        chosen = ord_roll(s->b, total += weight) < weight ? i : chosen;
    }
    return edits[chosen].edit(s);
}

void ord_edit_specimen(ord_breeder *b, ord_arena *arena, ord_specimen *specimen,
                       const ord_clues *clues)
{
    enum { TRIES = 40, MOST_EDITS = 4 };
    ord_surgery s = {b, arena, specimen, ord_dissect(arena, specimen), .clues = clues};
    ord_placed blamed = s.anatomy.items[clues->blamed];
    ord_ties ties = ord_rolls(b, 75) ? ord_find_ties(b, arena, s.anatomy) : (ord_ties){0};
    size_t wanted = !clues->misfit || ord_rolls(b, 15);
    s.at = blamed;
    if (!wanted)
        redraw_misfit(&s);
    while (wanted && wanted < MOST_EDITS && ord_rolls(b, 30))
        wanted++;
    for (int i = 0; i < TRIES && wanted && ord_subject_in(s.anatomy).organ; i++) {
        s.at = s.anatomy.items[ord_roll(b, s.anatomy.count)];
        bool follows_blame = ord_rolls(b, 75);
        for (size_t k = 0; follows_blame && k < s.anatomy.count; k++)
            s.at = s.anatomy.items[k].organ == blamed.organ ? s.anatomy.items[k] : s.at;
        s.is_blamed = s.at.organ == blamed.organ;
        if (!edit_once(&s))
            continue;
        wanted--;
        s.anatomy = ord_dissect(arena, specimen);
    }
    ord_keep_ties(b, arena, ties);
}

/* Lists of types that agree with one another, such as a block's arguments with the elements of its
 * op's operands. An edit of one would mostly only break the agreement, so it is kept up. */
#include "reach/breeder.h"

static ord_term_list source_of(ord_arena *arena, const ord_tie *tie)
{
    const ord_organ *organ = tie->organ;
    ord_term_list types =
        tie->source < ord_num_fields(organ)
            ? ord_copy_terms(arena, organ->fillings[tie->source].terms)
            : ord_terms_in(arena, organ,
                           tie->source == ord_num_fields(organ) ? ORD_FIELD_OPERAND
                                                                : ORD_FIELD_RESULT);
    for (size_t i = 0; tie->takes_elements && i < types.count; i++)
        types.items[i] = ord_type_element(types.items[i]);
    return types;
}

static bool are_equal(ord_term_list a, ord_term_list b)
{
    return a.count == b.count &&
           (!a.count || memcmp(a.items, b.items, a.count * sizeof(void *)) == 0);
}

static void find_source(ord_breeder *b, ord_arena *arena, ord_ties *ties, ord_tie tie)
{
    ord_tie found = {0};
    size_t seen = 0, num_fields = ord_num_fields(tie.organ);
    tie.before = ord_copy_terms(arena, *tie.list);
    for (size_t i = 0; tie.list->count && i < 2 * (num_fields + 2); i++) {
        tie.source = i / 2;
        tie.takes_elements = i % 2;
        bool is_own =
            tie.field &&
            (tie.source == num_fields + 1 ||
             (tie.source < num_fields && tie.field == ord_field_of(tie.organ, tie.source)));
        if ((tie.source >= num_fields || ord_holds_values(ord_field_of(tie.organ, tie.source))) &&
            !(is_own && tie.field->kind == ORD_FIELD_RESULT) &&
            are_equal(source_of(arena, &tie), *tie.list) &&
            ord_random_keeps(b->given.random, &seen))
            found = tie;
    }
    if (seen)
        ORD_PUSH(arena, *ties, found);
}

static void find_in_lists(ord_breeder *b, ord_arena *arena, ord_ties *ties, const ord_organ *source,
                          ord_organ *organ, ord_field_kind kind)
{
    for (size_t i = 0; organ && i < ord_num_fields(organ); i++) {
        const ord_schema_field *field = ord_field_of(organ, i);
        if (field->kind == kind && field->arity == ORD_VARIADIC)
            find_source(b, arena, ties,
                        (ord_tie){source, &organ->fillings[i].terms, .field = field});
    }
}

ord_ties ord_find_ties(ord_breeder *b, ord_arena *arena, ord_anatomy anatomy)
{
    ord_ties ties = {0};
    for (size_t i = 0; i < anatomy.count; i++) {
        ord_organ *organ = anatomy.items[i].organ;
        find_in_lists(b, arena, &ties, organ, organ, ORD_FIELD_RESULT);
        for (size_t k = 0; k < organ->cavities.count; k++) {
            ord_cavity *cavity = &organ->cavities.items[k];
            find_source(b, arena, &ties, (ord_tie){organ, .list = &cavity->arguments});
            find_in_lists(b, arena, &ties, organ, cavity->terminator, ORD_FIELD_OPERAND);
        }
    }
    return ties;
}

void ord_keep_ties(ord_breeder *b, ord_arena *arena, ord_ties ties)
{
    for (size_t i = 0; i < ties.count; i++) {
        const ord_tie *tie = &ties.items[i];
        ord_term_list types = source_of(arena, tie);
        bool fits = are_equal(*tie->list, tie->before);
        for (size_t k = 0; fits && tie->field && k < types.count; k++)
            fits = ord_may_fit(b, tie->field->rule, types.items[k]);
        if (fits)
            *tie->list = types;
    }
}

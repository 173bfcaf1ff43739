/* Filling regions. No definition says what arguments a block takes or what it yields, so these are
 * guessed from the op's own types. */
#include "reach/breeder.h"

static void add_all(ord_arena *arena, ord_term_list *list, ord_term_list more)
{
    for (size_t i = 0; i < more.count; i++)
        ORD_PUSH(arena, *list, more.items[i]);
}

static ord_term_list listed(ord_arena *arena, ord_terms terms)
{
    return ord_copy_terms(arena,
                          (ord_term_list){(const ord_term **)terms.items, .count = terms.count});
}

/* The types of one field, or those that an attribute holds. */
static ord_term_list of_a_field(ord_breeder *b, ord_arena *arena, const ord_organ *organ)
{
    ord_term_list types = {0};
    for (size_t i = 0, seen = 0; i < ord_num_fields(organ); i++) {
        ord_term_list terms = organ->fillings[i].terms;
        if (terms.count && ord_term_is_type(terms.items[0]) &&
            ord_random_keeps(b->given.random, &seen))
            types = terms;
    }
    if (types.count == 1 && types.items[0]->kind == ORD_TYPE_FUNCTION)
        return listed(arena,
                      (ord_rolls(b, 50) ? ord_type_inputs : ord_type_results)(types.items[0]));
    return types;
}

static ord_term_list guess_part(ord_breeder *b, ord_arena *arena, const ord_organ *organ,
                                const ord_cavity *cavity)
{
    ord_term_list types = {0};
    switch (ord_roll(b, 8)) {
    case 0:
    case 1:
        return ord_terms_in(arena, organ, ORD_FIELD_OPERAND);
    case 2:
        return ord_terms_in(arena, organ, ORD_FIELD_RESULT);
    case 3:
        if (cavity && cavity->arguments.count)
            ORD_PUSH(arena, types, cavity->arguments.items[cavity->arguments.count - 1]);
        return ord_rolls(b, 60) || !cavity ? types : cavity->arguments;
    case 4:
        for (size_t i = ord_roll_low(b, 3) + 1; i > 0; i--)
            ORD_PUSH(arena, types, ord_make_index_type(b->module));
        return types;
    case 5:
        ORD_PUSH(arena, types,
                 ord_rolls(b, 30) ? ord_make_integer_type(b->module, 1, ORD_SIGNLESS)
                                  : ord_choose(b, organ->goal->kin, NULL));
        return types;
    default:
        return of_a_field(b, arena, organ);
    }
}

ord_term_list ord_guess_types(ord_breeder *b, ord_arena *arena, const ord_organ *organ,
                              const ord_cavity *cavity)
{
    enum { MOST_TYPES = 16 };
    ord_term_list types = {0};
    do
        add_all(arena, &types, guess_part(b, arena, organ, cavity));
    while (ord_rolls(b, 20));
    if (ord_rolls(b, 8))
        add_all(arena, &types, ord_copy_terms(arena, types));
    types.count = ORD_MIN(types.count, MOST_TYPES);
    bool takes_elements = ord_rolls(b, 35);
    for (size_t i = 0; takes_elements && i < types.count; i++)
        types.items[i] = ord_type_element(types.items[i]);
    return types;
}

void ord_assign_types(ord_breeder *b, ord_arena *arena, ord_organ *organ, ord_field_kind kind,
                      ord_term_list types)
{
    size_t singles_left = 0, next = 0;
    for (size_t i = 0; i < ord_num_fields(organ); i++)
        singles_left += ord_field_of(organ, i)->kind == kind && !ord_field_of(organ, i)->arity;
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const ord_schema_field *field = ord_field_of(organ, i);
        ord_term_list *terms = &organ->fillings[i].terms;
        if (field->kind != kind)
            continue;
        size_t left = types.count - next, spare = left - ORD_MIN(left, singles_left);
        size_t count =
            field->arity == ORD_VARIADIC ? spare : ORD_MIN(1, field->arity ? spare : left);
        singles_left -= field->arity == ORD_SINGLE;
        terms->count = field->arity ? 0 : terms->count;
        for (; count > 0; count--, next++) {
            if (!ord_may_fit(b, field->rule, types.items[next]))
                continue;
            terms->count = field->arity ? terms->count : 0;
            ORD_PUSH(arena, *terms, types.items[next]);
        }
    }
}

void ord_terminate(ord_breeder *b, ord_arena *arena, const ord_organ *organ, ord_cavity *cavity,
                   ord_goal *terminator)
{
    cavity->ends_unknown = !terminator && b->given.facts->allows_unregistered;
    cavity->terminator = terminator ? ord_fetch_organ(b, arena, terminator) : NULL;
    if (!terminator)
        return;
    const ord_filling *signature = ord_filling_named(organ, "function_type");
    ord_assign_types(b, arena, cavity->terminator, ORD_FIELD_OPERAND,
                     ord_rolls(b, 40) ? ord_guess_types(b, arena, organ, cavity)
                     : signature && signature->terms.count
                         ? listed(arena, ord_type_results(signature->terms.items[0]))
                         : ord_terms_in(arena, organ, ORD_FIELD_RESULT));
}

void ord_grow_cavity(ord_breeder *b, ord_arena *arena, const ord_organ *organ, ord_cavity *cavity)
{
    const ord_goal *goal = organ->goal;
    const ord_filling *signature = ord_filling_named(organ, "function_type");
    *cavity = (ord_cavity){.has_block = true};
    if (signature && signature->terms.count)
        cavity->arguments = listed(arena, ord_type_inputs(signature->terms.items[0]));
    else if (!ord_schema_trait_of(goal->op, "NoRegionArguments") && ord_rolls(b, 55))
        cavity->arguments = ord_guess_types(b, arena, organ, NULL);
    ord_goals terminators = goal->terminators.count ? goal->terminators : goal->kin->terminators;
    if (!goal->needs_no_terminator)
        ord_terminate(b, arena, organ, cavity, ORD_ANY(b, terminators));
}

/* Editing how many of each thing an op has, and what its regions hold. */
#include "reach/breeder.h"

static bool may_vary(const ord_schema_field *field)
{
    return field->arity != ORD_SINGLE && field->kind != ORD_FIELD_SUCCESSOR;
}

static bool edit_num_cavities(ord_surgery *s)
{
    ord_organ *organ = s->at.organ;
    size_t singles = 0;
    for (size_t i = 0; i < ord_num_fields(organ); i++)
        singles +=
            ord_field_of(organ, i)->kind == ORD_FIELD_REGION && !ord_field_of(organ, i)->arity;
    if (organ->cavities.count > singles && ord_rolls(s->b, 50)) {
        organ->cavities.count--;
        return true;
    }
    /* Ties point into the old ones, which a vector that grows would give up. */
    ord_cavity *cavities = ORD_NEW(s->arena, ord_cavity, organ->cavities.count + 1);
    for (size_t i = 0; i < organ->cavities.count; i++)
        cavities[i] = organ->cavities.items[i];
    ord_grow_cavity(s->b, s->arena, organ, &cavities[organ->cavities.count]);
    organ->cavities.items = cavities;
    organ->cavities.capacity = ++organ->cavities.count;
    return true;
}

bool ord_edit_count(ord_surgery *s)
{
    ord_breeder *b = s->b;
    ord_organ *organ = s->at.organ;
    size_t index = ord_aim(s, may_vary);
    if (index == SIZE_MAX)
        return false;
    const ord_schema_field *field = ord_field_of(organ, index);
    if (field->kind == ORD_FIELD_REGION)
        return edit_num_cavities(s);
    size_t old = organ->fillings[index].terms.count;
    size_t count = field->arity == ORD_VARIADIC ? ord_suggest_count(s, old) : !old;
    if (field->arity == ORD_VARIADIC && ord_rolls(b, 25)) {
        ord_term_list types =
            ord_guess_types(b, s->arena, s->at.holder ? s->at.holder : organ, s->at.cavity);
        ord_term_list *terms = &organ->fillings[index].terms;
        terms->count = 0;
        for (size_t i = 0; i < types.count; i++)
            if (ord_may_fit(b, field->rule, types.items[i]))
                ORD_PUSH(s->arena, *terms, types.items[i]);
        return true;
    }
    /* Lists such as lower bounds, upper bounds and steps go together. */
    bool takes_others = field->arity == ORD_VARIADIC && ord_rolls(b, 25);
    for (size_t i = 0; i < ord_num_fields(organ); i++)
        if (i == index || (takes_others && ord_field_of(organ, i)->arity == ORD_VARIADIC &&
                           ord_field_of(organ, i)->rule == field->rule &&
                           ord_holds_values(ord_field_of(organ, i))))
            ord_resize_filling(b, s->arena, organ, i, count);
    return count != old;
}

/* A region of the op, or else the one that it stands in. */
static ord_placed choose_cavity(const ord_surgery *s)
{
    ord_organ *organ = s->at.organ;
    if (!organ->cavities.count)
        return s->at;
    return (ord_placed){.holder = organ,
                        .cavity = &organ->cavities.items[ord_roll(s->b, organ->cavities.count)]};
}

static ord_terms as_terms(ord_term_list list)
{
    return (ord_terms){list.items, list.count};
}

/* Makes a function's type agree with its body. */
bool ord_edit_signature(ord_surgery *s)
{
    ord_placed at = choose_cavity(s);
    if (!at.cavity)
        return false;
    ord_term_list results = at.cavity->terminator
                                ? ord_terms_in(s->arena, at.cavity->terminator, ORD_FIELD_OPERAND)
                                : (ord_term_list){0};
    ord_filling *signature = ord_filling_named(at.holder, "function_type");
    if (!signature) {
        ord_assign_types(s->b, s->arena, at.holder, ORD_FIELD_RESULT, results);
        return true;
    }
    const ord_term *type =
        ord_make_function_type(s->b->module, as_terms(at.cavity->arguments), as_terms(results));
    if (!ord_may_fit(s->b, ord_field_of(at.holder, (size_t)(signature - at.holder->fillings))->rule,
                     type))
        return false;
    ord_set_filling(s->arena, signature, type);
    return true;
}

bool ord_edit_arguments(ord_surgery *s)
{
    ord_placed at = choose_cavity(s);
    if (!at.cavity || !at.cavity->has_block)
        return false;
    ord_term_list *arguments = &at.cavity->arguments;
    if (ord_rolls(s->b, 60)) {
        *arguments = ord_guess_types(s->b, s->arena, at.holder, NULL);
        return true;
    }
    size_t count = ord_suggest_count(s, arguments->count);
    const ord_term *type =
        ord_rolls(s->b, 30) ? ord_make_index_type(s->b->module) : ord_nearby_type(s);
    type = ord_rolls(s->b, 50) ? ord_type_element(type) : type;
    arguments->count = ord_rolls(s->b, 30) ? 0 : ORD_MIN(arguments->count, count);
    while (arguments->count < count)
        ORD_PUSH(s->arena, *arguments, type);
    return true;
}

static bool is_terminator(const ord_goal *goal)
{
    return goal->is_terminator;
}

bool ord_edit_ending(ord_surgery *s)
{
    ord_breeder *b = s->b;
    ord_placed at = choose_cavity(s);
    if (!at.cavity || !at.cavity->has_block)
        return false;
    ord_organ *old = at.cavity->terminator;
    if (old && (old->is_subject || ord_rolls(b, 65))) {
        ord_assign_types(b, s->arena, old, ORD_FIELD_OPERAND,
                         ord_guess_types(b, s->arena, at.holder, at.cavity));
        return true;
    }
    const ord_goal *goal = at.holder->goal;
    ord_goals usual =
        goal->terminators.count && ord_rolls(b, 70) ? goal->terminators : goal->kin->terminators;
    ord_terminate(b, s->arena, at.holder, at.cavity,
                  ord_rolls(b, 90) ? ord_suggest_op(s, usual, is_terminator) : NULL);
    at.cavity->ends_unknown &= ord_rolls(b, 70);
    return true;
}

static bool is_no_terminator(const ord_goal *goal)
{
    return !goal->is_terminator;
}

bool ord_edit_contents(ord_surgery *s)
{
    ord_breeder *b = s->b;
    if (!s->at.organ->cavities.count)
        return false;
    ord_placed at = choose_cavity(s);
    size_t way = ord_roll(b, 10);
    if (!at.cavity->has_block || way < 2) {
        ord_grow_cavity(b, s->arena, at.holder, at.cavity);
    } else if (way < 4) {
        *at.cavity = (ord_cavity){0};
    } else if (way < 5 && at.holder->cavities.count > 1) {
        const ord_organ *copy = ord_copy_organ(s->arena, at.holder);
        *at.cavity = copy->cavities.items[ord_roll(b, copy->cavities.count)];
    } else {
        ord_goal *goal =
            way < 6 ? NULL : ord_suggest_op(s, at.holder->goal->kin->ops, is_no_terminator);
        at.cavity->inner = goal ? ord_fetch_organ(b, s->arena, goal) : NULL;
        if (goal && ord_rolls(b, 50))
            ord_assign_types(b, s->arena, at.cavity->inner, ORD_FIELD_OPERAND,
                             at.cavity->arguments);
    }
    return true;
}

bool ord_edit_successors(ord_surgery *s)
{
    ord_organ *organ = s->at.organ;
    size_t singles = 0, lists = 0;
    for (size_t i = 0; i < ord_num_fields(organ); i++)
        if (ord_field_of(organ, i)->kind == ORD_FIELD_SUCCESSOR)
            ++*(ord_field_of(organ, i)->arity ? &lists : &singles);
    if (lists && ord_rolls(s->b, 60))
        organ->num_successors = singles + ord_suggest_count(s, organ->num_successors - singles);
    else if (singles || lists)
        organ->successor_arguments =
            ord_rolls(s->b, 30) ? (ord_term_list){0} : ord_guess_types(s->b, s->arena, organ, NULL);
    return singles || lists;
}

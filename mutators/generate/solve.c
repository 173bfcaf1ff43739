/* Fields are filled in a random order, since any one of them may be the narrowest mention of a
 * variable. The result is then matched in the verifier's order, which decides what `any_of` binds.
 */
#include "generate/solve.h"
#include "core/sample.h"
#include "schema/import.h"

typedef struct solver {
    ord_generator *g;
    const ord_op_info *info;
    const ord_terms *liked;
    ord_sampler sampler;
    ord_solution solution;
    bool is_uniform; /* All its types try to be one. */
} solver;

static size_t draw_count(solver *s, const ord_field *field)
{
    if (field->arity == ORD_SINGLE || s->info->by_kind[field->kind].sizing == ORD_SIZES_EVEN)
        return 1;
    if (s->liked && field->kind == ORD_FIELD_OPERAND && field->arity == ORD_VARIADIC)
        return s->liked->count;
    return ord_gen_below(s->g, field->arity == ORD_OPTIONAL ? 2 : 4);
}

static bool add_term(solver *s, ord_filled_field *filled, const ord_field *field)
{
    size_t index = filled->terms.count;
    bool wants_type = filled->field->kind != ORD_FIELD_ATTRIBUTE;
    if (s->liked && field->kind == ORD_FIELD_OPERAND && index < s->liked->count)
        s->sampler.favourite = s->liked->items[index];
    /* Many relations tie a field to the element of another. */
    const ord_term *favourite = s->sampler.favourite;
    if (favourite && s->info->imported && ord_one_in(s->g->e->random, 5))
        s->sampler.favourite = ord_type_element(favourite);
    const ord_term *term = ord_sample_field(&s->sampler, field, wants_type);
    s->sampler.favourite = favourite;
    if (term)
        ORD_PUSH(s->g->e->scratch, filled->terms, term);
    if (s->is_uniform && wants_type && !s->sampler.favourite)
        s->sampler.favourite = term;
    return term;
}

static bool fill(solver *s, ord_filled_field *filled)
{
    const ord_field *field = filled->field;
    filled->count = draw_count(s, field);
    for (size_t i = 0; i < filled->count; i++) {
        if (field->kind <= ORD_FIELD_ATTRIBUTE && !add_term(s, filled, field))
            return false;
        for (const ord_constraint *const *c = field->arguments; c && *c; c++)
            if (!add_term(s, filled,
                          ord_arena_copy(s->g->e->scratch, &(ord_field){.constraint = *c}, 1,
                                         sizeof *field)))
                return false;
    }
    return true;
}

static bool matches(solver *s, const ord_filled_field *filled)
{
    const ord_constraint *const *argument = filled->field->arguments;
    for (size_t i = 0; i < filled->terms.count; i++) {
        const ord_term *term = filled->terms.items[i];
        if (argument && !*argument)
            argument = filled->field->arguments;
        if ((argument ? ord_constraint_match(*argument++, term, s->sampler.bindings)
                      : ord_field_match(filled->field, term, s->sampler.bindings)) == ORD_NO)
            return false;
    }
    return true;
}

static bool try_once(solver *s, const ord_field *fields)
{
    static const ord_field_kind order[] = {ORD_FIELD_ATTRIBUTE, ORD_FIELD_OPERAND, ORD_FIELD_RESULT,
                                           ORD_FIELD_REGION};
    size_t count = s->solution.count, *turns = ORD_NEW(s->g->e->scratch, size_t, count);
    for (size_t i = 0; i < count; i++) {
        size_t other = ord_gen_below(s->g, i + 1);
        s->solution.fields[i] = (ord_filled_field){.field = &fields[i]};
        turns[i] = turns[other];
        turns[other] = i;
    }
    ord_bindings_clear(s->sampler.bindings);
    s->sampler.favourite = NULL;
    s->is_uniform = ord_has_relations(s->info) || ord_one_in(s->g->e->random, 2);
    for (size_t i = 0; i < count; i++)
        if (!fill(s, &s->solution.fields[turns[i]]))
            return false;
    ord_bindings_clear(s->sampler.bindings);
    for (size_t k = 0; k < ORD_COUNT(order); k++)
        for (size_t i = 0; i < count; i++)
            if (fields[i].kind == order[k] && !matches(s, &s->solution.fields[i]))
                return false;
    return true;
}

ord_solution ord_gen_solve(ord_generator *g, const ord_op_info *info, const ord_terms *liked)
{
    enum { TRIES = 6 };
    ord_bindings bindings;
    solver s = {g, info, liked, .sampler = {.e = g->e, .bindings = &bindings}};
    while (info->def->fields[s.solution.count].name)
        s.solution.count++;
    s.solution.fields = ORD_NEW(g->e->scratch, ord_filled_field, s.solution.count + 1);
    for (int i = 0; i < TRIES; i++, s.liked = NULL)
        if (try_once(&s, info->def->fields)) {
            g->is_unsure |= s.sampler.is_unsure;
            return s.solution;
        }
    return (ord_solution){0};
}

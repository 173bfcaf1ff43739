/* A constraint's own shape proposes a term, and matching decides. */
#include "core/sample.h"
#include "schema/import.h"
#include "text/read_term.h"

enum { FUEL = 200, TRIES = 12, DEEPEST = 3, DEEPEST_REQUIRED = 12 };

static const ord_term *propose(ord_sampler *s, const ord_constraint *c, bool wants_type);

static size_t below(ord_sampler *s, size_t bound)
{
    return ord_random_below(s->e->random, bound);
}

static const ord_term *spelled(ord_sampler *s, const char *text)
{
    return ord_term_read(s->e->module, text, s->e->scratch, NULL);
}

static bool passes(ord_sampler *s, ord_truth truth)
{
    s->is_unsure |= truth == ORD_UNKNOWN;
    return truth != ORD_NO;
}

/* It must suit its definition, and any constraint that the user of the term adds. */
static const ord_term *draw_parameter(ord_sampler *s, ord_bindings *own, const ord_field *field,
                                      const ord_constraint *added)
{
    ord_bindings *outer = s->bindings;
    for (int i = 0; i < TRIES && s->fuel; i++) {
        bool follows_user = added && below(s, 3);
        s->bindings = follows_user ? outer : own;
        const ord_term *term =
            !follows_user && field->variable && ord_variable_is_in(&own->bound, field->variable)
                ? own->of[field->variable].term
                : propose(s, follows_user ? added : field->constraint, below(s, 4));
        s->bindings = outer;
        ord_variable_set before = own->bound;
        if (term && passes(s, ord_field_match(field, term, own)) &&
            passes(s, ord_constraint_match(added, term, outer)))
            return term;
        own->bound = before;
    }
    return NULL;
}

static const ord_term *propose_defined(ord_sampler *s, const ord_term_info *info,
                                       const ord_constraint *const *added)
{
    size_t count = added ? ord_num_constraints(added) : info->num_single + below(s, 3);
    count = added || ord_parameters_fit(info, count) ? count : info->num_single;
    const ord_term **parameters = ORD_NEW(s->e->scratch, const ord_term *, count);
    ord_variable_set before = s->bindings->bound;
    ord_bindings own;
    ord_bindings_clear(&own);
    size_t made = 0;
    s->depth++;
    while (made < count && s->depth <= DEEPEST_REQUIRED &&
           (parameters[made] = draw_parameter(s, &own, ord_parameter_field(info, made, count),
                                              added ? added[made] : NULL)))
        made++;
    s->depth--;
    s->bindings->bound = before;
    if (made < count)
        return NULL;
    const ord_term *term = ord_make_defined(s->e->module, info, (ord_terms){parameters, count});
    return passes(s, ord_constraint_test(info->def.constraint, term)) ? term : NULL;
}

size_t ord_num_loaded_terms(const ord_context *context)
{
    size_t built_in = 0;
    while (built_in < context->terms.count &&
           context->terms.items[built_in]->origin != ORD_FROM_USER)
        built_in++;
    return context->terms.count - built_in;
}

const ord_term_info *ord_draw_loaded_term(ord_editor *e)
{
    const ord_context *context = e->module->context;
    size_t count = ord_num_loaded_terms(context);
    return context->terms.items[context->terms.count - count + ord_random_below(e->random, count)];
}

static const ord_term_info *draw_definition(ord_editor *e, ord_kind kind)
{
    if (!ord_num_loaded_terms(e->module->context) || !ord_one_in(e->random, 4))
        return NULL;
    const ord_term_info *info = ord_draw_loaded_term(e);
    return info->kind == kind ? info : NULL;
}

static const ord_term *propose_any(ord_sampler *s, bool wants_type)
{
    const ord_term_info *info =
        s->depth < DEEPEST ? draw_definition(s->e, wants_type ? ORD_TYPE_DIALECT : ORD_ATTR_DIALECT)
                           : NULL;
    return info ? propose_defined(s, info, NULL)
                : (wants_type ? ord_random_builtin_type : ord_random_builtin_attribute)(s->e);
}

static const ord_term *propose_builtin(ord_sampler *s, const ord_builtin_base *base)
{
    for (int i = 0; i < TRIES && !base->is_alone; i++) {
        const ord_term *term =
            propose_any(s, base->name[0] == '!' || base->kinds & ORD_KIND(ORD_TYPE_INDEX));
        if (term && ord_builtin_base_has(base, term))
            return term;
    }
    return spelled(s, base->example);
}

static const ord_term *propose_of_kinds(ord_sampler *s, uint64_t kinds, bool wants_type)
{
    const ord_builtin_base *base, *chosen = NULL;
    for (size_t i = 0, seen = 0; (base = ord_builtin_base_at(i)); i++)
        if ((base->kinds & kinds) == base->kinds && ord_random_keeps(s->e->random, &seen))
            chosen = base;
    if (chosen && below(s, 2))
        return propose_builtin(s, chosen);
    /* No base stands for the handles that transform ops take. */
    if (kinds == ORD_KIND(ORD_TYPE_DIALECT) && below(s, 2))
        return spelled(s, "!transform.any_op");
    return propose_any(s, wants_type || !(kinds >> ORD_ATTR_UNIT));
}

/* The same container, around what the inner constraint allows. */
static const ord_term *refill(ord_sampler *s, const ord_term *term, const ord_constraint *inner)
{
    const ord_term *part = propose(s, inner, term->kind != ORD_ATTR_ARRAY), *culprit;
    if (!part)
        return NULL;
    if (term->kind == ORD_ATTR_ARRAY)
        return ORD_TERM(s->e->module, .kind = ORD_ATTR_ARRAY,
                        .children = {ORD_TERMS(part, part).items, below(s, 3)});
    if (!ord_term_is_type(part))
        return term;
    if (term->kind == ORD_ATTR_INTEGER || term->kind == ORD_ATTR_FLOAT)
        return ord_constant_of(s->e, part, (int64_t)below(s, 4));
    const ord_term *type =
        ord_term_is_type(term) ? ord_make_with_element(s->e->module, term, part) : term;
    return type != term && ord_type_fault(type, &culprit) ? NULL : type;
}

static const ord_term *bound_term(const ord_sampler *s, unsigned variable)
{
    return variable && ord_variable_is_in(&s->bindings->bound, variable)
               ? s->bindings->of[variable].term
               : NULL;
}

static const ord_term *propose_from_parts(ord_sampler *s, const ord_constraint *c, bool wants_type)
{
    size_t all = ord_num_constraints(c->all_of), any = ord_num_constraints(c->any_of);
    for (size_t i = 0; i < all; i++)
        if (bound_term(s, c->all_of[i]->variable))
            return bound_term(s, c->all_of[i]->variable);
    size_t at = below(s, all + (any > 0));
    return propose(s, at < all ? c->all_of[at] : c->any_of[below(s, any)], wants_type);
}

static const ord_term *propose(ord_sampler *s, const ord_constraint *c, bool wants_type)
{
    if (!s->fuel)
        return NULL;
    s->fuel--;
    if (!c)
        return propose_any(s, wants_type);
    if (bound_term(s, c->variable))
        return bound_term(s, c->variable);
    const ord_imported_rule *rule = ord_imported_rule_of(c);
    const char *guess = rule && s->fuel > FUEL / 2 && below(s, 2)
                            ? ord_guess_spelling(s->e->scratch, rule, ord_random_next(s->e->random))
                            : NULL;
    if (guess)
        return spelled(s, guess);
    if (c->is)
        return ord_term_clone(s->e->module, ord_resolved_of(c)->is, s->e->scratch);
    if (c->base && ord_resolved_of(c)->defined_base)
        return propose_defined(s, ord_resolved_of(c)->defined_base, c->parameters);
    const char *only = ord_constraint_only_term(s->e->scratch, c);
    if (only || (c->base && !ord_resolved_of(c)->builtin_base))
        return spelled(s, only ? only : c->base);
    if ((c->all_of || c->any_of) && ((!c->base && !c->kinds) || below(s, 2)))
        return propose_from_parts(s, c, wants_type);
    const ord_term *term = c->base    ? propose_builtin(s, ord_resolved_of(c)->builtin_base)
                           : c->kinds ? propose_of_kinds(s, c->kinds, wants_type)
                                      : propose_any(s, wants_type);
    return term && c->inner ? refill(s, term, c->inner) : term;
}

const ord_term *ord_sample_field(ord_sampler *s, const ord_field *field, bool wants_type)
{
    s->fuel = FUEL;
    s->bindings->field = field;
    for (bool is_first = true; s->fuel; is_first = false) {
        const ord_term *term = bound_term(s, field->variable);
        if (term)
            s->fuel = 0;
        else if (is_first && s->favourite && below(s, 4))
            term = s->favourite;
        else
            term = propose(s, field->constraint, wants_type || !below(s, 3));
        if (term && (!wants_type || ord_term_is_type(term)) &&
            passes(s, ord_field_match(field, term, s->bindings)))
            return term;
    }
    return NULL;
}

const ord_term *ord_sample(ord_editor *e, const ord_constraint *constraint, bool wants_type)
{
    ord_bindings bindings;
    ord_bindings_clear(&bindings);
    ord_sampler s = {.e = e, .bindings = &bindings};
    const ord_term *term = ord_sample_field(&s, &(ord_field){.constraint = constraint}, wants_type);
    return s.is_unsure ? NULL : term;
}

const ord_term *ord_sample_defined(ord_editor *e, const ord_term_info *info)
{
    ord_bindings bindings;
    ord_bindings_clear(&bindings);
    ord_sampler s = {.e = e, .bindings = &bindings, .fuel = FUEL};
    const ord_term *term = propose_defined(&s, info, NULL);
    return s.is_unsure ? NULL : term;
}

const ord_term *ord_maybe_defined(ord_editor *e, ord_kind kind)
{
    const ord_term_info *info = draw_definition(e, kind);
    return info ? ord_sample_defined(e, info) : NULL;
}

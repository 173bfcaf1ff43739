/* Matching terms against constraints, with their variables. */
#include "registry/registry.h"
#include "text/print.h"

static ord_truth match_inner(const ord_constraint *inner, const ord_term *term, ord_bindings *b)
{
    if (term->kind == ORD_ATTR_ARRAY) {
        ord_truth all = ORD_YES;
        for (size_t i = 0; i < term->num_children && all != ORD_NO; i++)
            all = ord_truth_both(all, ord_constraint_match(inner, term->children[i], b));
        return all;
    }
    const ord_term *part = ord_term_is_type(term) ? ord_type_element(term) : ord_attr_type(term);
    return part ? ord_constraint_match(inner, part, b) : ORD_NO;
}

static ord_truth match_any(const ord_constraint *const *options, const ord_term *term,
                           ord_bindings *b)
{
    ord_variable_set before = b ? b->bound : (ord_variable_set){0};
    ord_truth best = ORD_NO;
    for (; *options && best != ORD_YES; options++) {
        ord_truth truth = ord_constraint_match(*options, term, b);
        /* Once an option may have matched, it is not known which one binds. */
        if (b && (truth == ORD_UNKNOWN || best == ORD_UNKNOWN))
            b->bound = before;
        best = truth == ORD_NO ? best : truth;
    }
    return best;
}

/* `!dialect.name<...>` and `!dialect<name<...>>` are one type. */
static bool has_name(const ord_term *term, const char *name)
{
    if (strncmp(name, term->text, term->length) != 0)
        return false;
    const char *rest = name + term->length;
    ord_span body = *rest == '.' && !strchr(term->text, '.') && term->num_children > 1
                        ? ord_term_span(term->children[1])
                        : (ord_span){0};
    size_t length = strlen(rest);
    return !*rest || (body.length > length && memcmp(body.text + 1, rest + 1, length - 1) == 0 &&
                      (body.text[length] == '<' || body.text[length] == '>'));
}

static ord_truth match_base(const ord_constraint *c, const ord_term *term, ord_bindings *b)
{
    if (ord_resolved_of(c)->builtin_base)
        return ord_truth_of(ord_builtin_base_has(ord_resolved_of(c)->builtin_base, term));
    if (term->kind != (c->base[0] == '!' ? ORD_TYPE_DIALECT : ORD_ATTR_DIALECT) ||
        !has_name(term, c->base + 1))
        return ORD_NO;
    const ord_term *list = ord_term_parameter_list(term);
    /* One with no list was read before its dialect was loaded. */
    if (!c->parameters || !list)
        return c->parameters ? ORD_UNKNOWN : ORD_YES;
    ord_truth all = ORD_YES;
    size_t at = 0;
    for (; c->parameters[at] && at < list->num_children && all != ORD_NO; at++)
        all = ord_truth_both(all, ord_constraint_match(c->parameters[at], list->children[at], b));
    return c->parameters[at] || at < list->num_children ? ORD_NO : all;
}

ORD_APART static ord_truth match_all(const ord_constraint *c, const ord_term *term, ord_bindings *b)
{
    ord_truth truth = ORD_YES;
    if (c->is) {
        const ord_term *is = ord_resolved_of(c)->is; /* NULL while the dialect is being loaded. */
        truth = is ? ord_truth_of(ord_term_equal(is, term)) : ORD_UNKNOWN;
    }
    if (truth != ORD_NO && c->base)
        truth = ord_truth_both(truth, match_base(c, term, b));
    if (truth != ORD_NO && c->inner)
        truth = ord_truth_both(truth, match_inner(c->inner, term, b));
    for (const ord_constraint *const *part = c->all_of; part && *part && truth != ORD_NO; part++)
        truth = ord_truth_both(truth, ord_constraint_match(*part, term, b));
    if (truth != ORD_NO && c->any_of)
        truth = ord_truth_both(truth, match_any(c->any_of, term, b));
    if (truth != ORD_NO && c->test)
        truth = ord_truth_both(truth, c->test(term, c->data));
    return truth;
}

/* Most constraints are only a set of kinds, perhaps with a test. */
static inline ord_truth match_conditions(const ord_constraint *c, const ord_term *term,
                                         ord_bindings *b)
{
    if (c->is || c->base || c->inner || c->all_of || c->any_of)
        return match_all(c, term, b);
    return c->test ? c->test(term, c->data) : ORD_YES;
}

static bool bind(ord_bindings *b, unsigned variable, const ord_term *term)
{
    if (!variable)
        return true;
    if (!ord_variable_is_in(&b->bound, variable)) {
        ord_variable_add(&b->bound, variable);
        b->of[variable].term = term;
        b->of[variable].field = b->field;
    }
    if (ord_term_equal(b->of[variable].term, term))
        return true;
    b->clash = variable;
    return false;
}

static ord_truth match_and_bind(const ord_constraint *c, unsigned variable, const ord_term *term,
                                ord_bindings *b)
{
    if (c && c->kinds && !(c->kinds & ORD_KIND(term->kind)))
        return ORD_NO;
    if (!b)
        return c ? match_conditions(c, term, NULL) : ORD_YES;
    ord_variable_set before = b->bound;
    ord_truth truth = c ? match_conditions(c, term, b) : ORD_YES;
    if (truth != ORD_NO && (!c || bind(b, c->variable, term)) && bind(b, variable, term))
        return truth;
    b->bound = before;
    return ORD_NO;
}

ord_truth ord_constraint_match(const ord_constraint *constraint, const ord_term *term,
                               ord_bindings *bindings)
{
    return match_and_bind(constraint, 0, term, bindings);
}

ord_truth ord_field_match(const ord_field *field, const ord_term *term, ord_bindings *bindings)
{
    bindings->field = field;
    return match_and_bind(field->constraint, field->variable, term, bindings);
}

ord_truth ord_constraint_test(const ord_constraint *constraint, const ord_term *term)
{
    return match_and_bind(constraint, 0, term, NULL);
}

const char *ord_match_wanted(ord_arena *arena, const ord_constraint *constraint,
                             const ord_term *term, const ord_bindings *b, bool *is_clash)
{
    *is_clash = b->clash && ord_constraint_test(constraint, term) != ORD_NO;
    if (!*is_clash)
        return constraint->summary;
    const char *bound = ord_term_show(arena, b->of[b->clash].term);
    const ord_field *binder = b->of[b->clash].field;
    bool is_whole = b->field->variable == b->clash || constraint->variable == b->clash;
    bool is_its_type = binder->kind < ORD_FIELD_ATTRIBUTE &&
                       (binder->variable == b->clash ||
                        (binder->constraint && binder->constraint->variable == b->clash));
    const char *source = ord_format(arena, "%s, %s '%s'", bound,
                                    is_its_type ? "the type of" : "as in", binder->name);
    return is_whole ? source : ord_format(arena, "%s with %s", constraint->summary, source);
}

bool ord_parameters_fit(const ord_term_info *info, size_t count)
{
    for (size_t i = 0; count > info->num_single && i < info->num_fields; i++)
        if (info->def.fields[i].arity != ORD_SINGLE)
            return info->def.fields[i].arity == ORD_VARIADIC || count == info->num_fields;
    return count == info->num_single;
}

const ord_field *ord_parameter_field(const ord_term_info *info, size_t index, size_t count)
{
    for (size_t i = 0; i < info->num_fields; i++) {
        size_t size = info->def.fields[i].arity == ORD_SINGLE ? 1 : count - info->num_single;
        if (index < size)
            return &info->def.fields[i];
        index -= size;
    }
    return NULL;
}

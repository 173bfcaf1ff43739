/* From a constraint to IRDL's ops. What IRDL cannot state is left out, so it allows more there. */
#include "irdl/irdl.h"
#include "text/read_term.h"
#include "traits/traits.h"

typedef ORD_VEC(ord_value *) value_list;

void ord_irdl_lose(ord_irdl_printer *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text =
        ord_excerpt(&p->scratch, ord_span_of(ord_vformat(&p->scratch, format, arguments)));
    va_end(arguments);
    if (!ord_span_find(ord_buffer_span(&p->losses), text))
        ord_buffer_format(&p->losses, "%s%s", p->losses.count ? "; " : "not expressed: ", text);
}

ord_op *ord_irdl_add(ord_irdl_printer *p, ord_block *block, const char *name)
{
    ord_op *op = ord_op_create(p->module, ord_span_of(name));
    ord_block_insert(block, NULL, op);
    return op;
}

const ord_term *ord_irdl_term(ord_irdl_printer *p, const char *text)
{
    return ord_term_read(p->module, text, &p->scratch, NULL);
}

ord_value *ord_irdl_add_result(ord_irdl_printer *p, ord_op *op, const char *type)
{
    ord_value *value = ord_value_create(p->module, ord_irdl_term(p, type));
    ord_op_splice_results(op, 0, 0, &value, 1);
    return value;
}

static ord_value *add(ord_irdl_printer *p, const char *name, value_list operands, const char *key,
                      const ord_term *attr)
{
    ord_op *op = ord_irdl_add(p, p->body, name);
    ord_op_splice_operands(op, 0, 0, operands.items, operands.count);
    if (key)
        ord_op_set_attr(op, key, attr);
    return ord_irdl_add_result(p, op, "!irdl.attribute");
}

static ord_value *add_is(ord_irdl_printer *p, const ord_term *term)
{
    return add(p, "irdl.is", (value_list){0}, "expected", term);
}

static ord_value *add_base(ord_irdl_printer *p, const char *name)
{
    return add(p, "irdl.base", (value_list){0}, "base_name",
               ord_make_string(p->module, ord_span_of(name)));
}

static ord_value *join(ord_irdl_printer *p, const char *name, value_list parts)
{
    return parts.count == 1 ? parts.items[0]
                            : add(p, parts.count ? name : "irdl.any", parts, NULL, NULL);
}

/* False where a constraint holds itself. */
static bool enter(ord_irdl_printer *p, const ord_constraint *c)
{
    for (size_t i = 0; i < p->path.count; i++)
        if (p->path.items[i] == c)
            return false;
    ORD_PUSH(&p->scratch, p->path, c);
    return true;
}

static void mention(ord_irdl_printer *p, unsigned number, const ord_constraint *body)
{
    ord_irdl_variable *variable = &p->variables[number];
    variable->is_mixed |= variable->mentions && variable->body != body;
    variable->body = variable->mentions++ ? variable->body : body;
}

static void survey_list(ord_irdl_printer *p, const ord_constraint *const *list)
{
    for (; list && *list; list++)
        ord_irdl_survey(p, *list, 0);
}

void ord_irdl_survey(ord_irdl_printer *p, const ord_constraint *c, unsigned variable)
{
    if (variable && (!c || c->variable != variable))
        mention(p, variable, c);
    if (!c || !enter(p, c))
        return;
    if (c->variable)
        mention(p, c->variable, c);
    /* Two variables on one constraint would otherwise become one value. */
    if (variable && c->variable && c->variable != variable)
        p->variables[variable].is_mixed = true;
    survey_list(p, c->parameters);
    survey_list(p, c->all_of);
    survey_list(p, c->any_of);
    p->path.count--;
}

static value_list print_list(ord_irdl_printer *p, const ord_constraint *const *list)
{
    value_list values = {0};
    for (; list && *list; list++) {
        ord_value *value = ord_irdl_print_constraint(p, *list, 0);
        ORD_PUSH(&p->scratch, values, value);
    }
    return values;
}

/* NULL if the base is not among what is printed, or has parameters that IRDL cannot state. */
static ord_value *print_base(ord_irdl_printer *p, const ord_constraint *c)
{
    if (ord_resolved_of(c)->builtin_base)
        return add_base(p, c->base);
    const ord_term_info *info = ord_resolved_of(c)->defined_base;
    ord_span dialect = ord_dialect_part(ord_span_of(c->base + 1));
    ord_span name = ord_span_of(dialect.text + dialect.length + 1);
    if (!info || !ord_name_is_listed(p->names, ord_span_copy(&p->scratch, dialect).text) ||
        !ord_irdl_takes_name(name) || info->num_single != info->num_fields)
        return NULL;
    const ord_term *reference = ORD_TERM(p->module, .kind = ORD_ATTR_SYMBOL_REF,
                                         .children = ORD_TERMS(ord_make_string(p->module, dialect),
                                                               ord_make_string(p->module, name)));
    return add(p, c->parameters ? "irdl.parametric" : "irdl.base", print_list(p, c->parameters),
               c->parameters ? "base_type" : "base_ref", reference);
}

/* NULL if one of the kinds has no builtin base. */
static ord_value *print_kinds(ord_irdl_printer *p, uint64_t kinds)
{
    if (kinds & (ORD_KIND(ORD_TYPE_DIALECT) | ORD_KIND(ORD_ATTR_DIALECT)))
        return NULL;
    value_list options = {0};
    const ord_builtin_base *base;
    for (size_t i = 0; (base = ord_builtin_base_at(i)); i++)
        if ((base->kinds & kinds) == base->kinds) {
            ord_value *option = add_base(p, base->name);
            ORD_PUSH(&p->scratch, options, option);
        }
    return options.count ? join(p, "irdl.any_of", options) : NULL;
}

static ord_value *print_choice(ord_irdl_printer *p, const ord_constraint *c)
{
    value_list options = print_list(p, c->any_of);
    bool is_sound =
        options.count == 1 || !ord_irdl_judge_choice(&p->choices, options.items, options.count);
    return is_sound ? join(p, "irdl.any_of", options) : NULL;
}

static void add_part(ord_irdl_printer *p, value_list *parts, const ord_constraint *c,
                     ord_value *part)
{
    if (part)
        ORD_PUSH(&p->scratch, *parts, part);
    else
        ord_irdl_lose(p, "all of \"%s\"", c->summary ? c->summary : p->path.items[0]->summary);
}

/* MLIR reads the file before it knows the dialect, so `is` cannot name one of its terms. */
static ord_value *print_exact(ord_irdl_printer *p, const ord_term *term)
{
    const ord_term *list = ord_term_parameter_list(term);
    if (!list)
        return add_is(p, term);
    ord_resolved *all = ORD_NEW(&p->scratch, ord_resolved, list->num_children + 1);
    const ord_constraint **parameters =
        ORD_NEW(&p->scratch, const ord_constraint *, list->num_children + 1);
    for (size_t i = 0; i < list->num_children; i++) {
        all[i + 1] = (ord_resolved){.constraint.is = "", .is = list->children[i]};
        parameters[i] = &all[i + 1].constraint;
    }
    bool is_type = ord_term_is_type(term);
    all->constraint.base = ord_format(&p->scratch, "%c%s", is_type ? '!' : '#', term->text);
    all->constraint.parameters = parameters;
    all->defined_base = ord_context_term(p->context, is_type, ord_term_span(term));
    return print_base(p, &all->constraint);
}

/* Everything but its variable, in the order of matching. */
static value_list print_conditions(ord_irdl_printer *p, const ord_constraint *c)
{
    value_list parts = {0};
    if (!c || !enter(p, c)) {
        if (c)
            add_part(p, &parts, c, NULL);
        return parts;
    }
    const char *only = c->is || c->base ? NULL : ord_constraint_only_term(&p->scratch, c);
    if (only)
        add_part(p, &parts, c, add_is(p, ord_irdl_term(p, only)));
    if (c->kinds && (!only || c->test))
        add_part(p, &parts, c, print_kinds(p, c->kinds));
    if (c->is)
        add_part(p, &parts, c,
                 print_exact(p, ord_term_clone(p->module, ord_resolved_of(c)->is, &p->scratch)));
    if (c->base)
        add_part(p, &parts, c, print_base(p, c));
    value_list all = print_list(p, c->all_of);
    for (size_t i = 0; i < all.count; i++)
        add_part(p, &parts, c, all.items[i]);
    if (c->any_of)
        add_part(p, &parts, c, print_choice(p, c));
    if (c->test == ord_test_width && !only)
        add_part(p, &parts, c, add_base(p, "!builtin.integer"));
    if (c->inner || (c->test && !(only && c->test == ord_test_width)))
        add_part(p, &parts, c, NULL);
    p->path.count--;
    return parts;
}

/* A variable that has one constraint at every mention is that constraint's value. Any other is an
 * irdl.any, which stands beside each. */
static ord_value *with_variable(ord_irdl_printer *p, ord_irdl_variable *variable, value_list parts)
{
    if (!variable->is_mixed) {
        /* A lone part may be another variable, which must stay apart from this one. */
        bool is_shared = false;
        for (size_t i = 1; parts.count == 1 && i <= ORD_MAX_VARIABLE; i++)
            is_shared |= p->variables[i].value == parts.items[0];
        return variable->value = is_shared ? add(p, "irdl.all_of", parts, NULL, NULL)
                                           : join(p, "irdl.all_of", parts);
    }
    if (!variable->value)
        variable->value = join(p, "irdl.all_of", (value_list){0});
    ORD_PUSH(&p->scratch, parts, variable->value);
    return join(p, "irdl.all_of", parts);
}

ord_value *ord_irdl_print_constraint(ord_irdl_printer *p, const ord_constraint *c,
                                     unsigned variable)
{
    unsigned own = c ? c->variable : 0, outermost = variable ? variable : own;
    ord_irdl_variable *outer = &p->variables[outermost];
    if (outermost && outer->value && !outer->is_mixed)
        return outer->value;
    value_list parts = {0};
    if (own && own != outermost) {
        ord_value *inner = ord_irdl_print_constraint(p, c, 0);
        ORD_PUSH(&p->scratch, parts, inner);
    } else {
        parts = print_conditions(p, c);
    }
    return outermost ? with_variable(p, outer, parts) : join(p, "irdl.all_of", parts);
}

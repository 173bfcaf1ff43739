/* The types and attributes that a loaded dialect defines. Their bodies are lists of parameters, and
 * as in MLIR they are verified as they are read. */
#include "registry/registry.h"
#include "text/parser.h"

typedef struct occurrence {
    ord_parser *p;
    const ord_term_info *info;
    ord_token token;
    ord_span name;
} occurrence;

_Noreturn static void refuse(const occurrence *o, const char *part, const char *wanted,
                             const char *actual)
{
    ord_parse_fail(o->p,
                   o->token.kind == ORD_TOKEN_BANG ? ORD_E_INVALID_TYPE : ORD_E_INVALID_ATTRIBUTE,
                   o->token.at,
                   ord_format(&o->p->scratch, "'%c%s' %s", o->token.span.text[0],
                              ord_excerpt(&o->p->scratch, o->name), part),
                   wanted, actual);
}

static void check_count(const occurrence *o, size_t count)
{
    size_t least = o->info->num_single;
    if (ord_parameters_fit(o->info, count))
        return;
    ord_arena *scratch = &o->p->scratch;
    refuse(o, "parameter count",
           ord_parameters_fit(o->info, least + 2) ? ord_format(scratch, "at least %zu", least)
           : ord_parameters_fit(o->info, least + 1)
               ? ord_format(scratch, "%zu or %zu", least, least + 1)
               : ord_format(scratch, "%zu", least),
           ord_format(scratch, "%zu", count));
}

static void check(const occurrence *o, const ord_term *term)
{
    ord_parser *p = o->p;
    ord_terms parameters = ord_term_items(term);
    check_count(o, parameters.count);
    /* They are too large for each level of a recursive parser to have its own. */
    if (!p->bindings)
        p->bindings = ORD_NEW(&p->scratch, ord_bindings, 1);
    ord_bindings_clear(p->bindings);
    bool is_clash;
    for (size_t i = 0; i < parameters.count; i++) {
        const ord_field *field = ord_parameter_field(o->info, i, parameters.count);
        if (ord_field_match(field, parameters.items[i], p->bindings) == ORD_NO)
            refuse(o, ord_format(&p->scratch, "parameter #%zu ('%s')", i, field->name),
                   ord_match_wanted(&p->scratch, field->constraint, parameters.items[i],
                                    p->bindings, &is_clash),
                   ord_parse_show(p, parameters.items[i]));
    }
    const ord_constraint *whole = o->info->def.constraint;
    if (ord_constraint_test(whole, term) != ORD_NO)
        return;
    const ord_constraint *const *part = whole->all_of;
    while (part && *part && ord_constraint_test(*part, term) != ORD_NO)
        part++;
    refuse(o, "parameters", part && *part && (*part)->summary ? (*part)->summary : whole->summary,
           ord_parse_show(p, term));
}

/* `!dialect<name<...>>` is another spelling of `!dialect.name<...>`. */
static ord_span inner_name(ord_parser *p, ord_span dialect)
{
    ord_lexer ahead = p->lexer;
    ord_lexer_next(&ahead);
    ord_lexer_next(&ahead);
    ord_span word = ahead.token.kind == ORD_TOKEN_WORD ? ahead.token.span : ord_span_of("");
    return ord_span_of(ord_format(&p->scratch, "%.*s.%.*s", (int)dialect.length, dialect.text,
                                  (int)word.length, word.text));
}

const ord_term *ord_parse_defined(ord_parser *p, bool has_body)
{
    occurrence o = {.p = p, .token = p->lexer.token};
    o.name = (ord_span){o.token.span.text + 1, o.token.span.length - 1};
    const ord_dialect_info *dialect = ord_context_dialect(p->module->context, o.name);
    if (!dialect || (!dialect->source && !dialect->def->num_types))
        return NULL;
    bool is_wrapped = ord_dialect_part(o.name).length == o.name.length;
    o.name = is_wrapped ? inner_name(p, o.name) : o.name;
    o.info = ord_context_term(p->module->context, o.token.kind == ORD_TOKEN_BANG, o.name);
    if (!o.info && dialect->is_partial)
        return NULL;
    if (!o.info)
        refuse(&o, "definition",
               ord_format(&p->scratch, "one in the dialect '%s'", dialect->def->name), "none");

    for (int taken = is_wrapped ? 3 : 1; taken; taken--)
        ord_parse_take(p);
    size_t mark = p->terms.count, count = 0;
    if (has_body && ord_parse_accept(p, '<'))
        while (ord_parse_more(p, &count, '>', "parameters"))
            ord_parse_push(p, ord_parse_attribute(p));
    if (is_wrapped)
        ord_parse_expect(p, '>', "parameters");
    const ord_term *term = ord_make_defined(p->module, o.info, ord_parse_pop(p, mark));
    /* MLIR reads a type after such an attribute, and drops it. */
    if (o.info->kind == ORD_ATTR_DIALECT && ord_parse_accept(p, ':'))
        ord_parse_type(p);
    check(&o, term);
    return term;
}

/* Drawing a sound dialect.
 *
 * MLIR keeps what a failed option of `any_of` has bound, and matches attributes in no fixed order.
 * So an option here binds a shared variable only as its last step, and a choice that binds one is
 * neither an option of another nor a part of an attribute. */
#include "definitions/draft.h"

enum { MOST_FIELDS = 16, MOST_VARIABLES = 3, DEEPEST = 3 };

typedef struct drafter {
    ord_draft *draft;
    bool is_rich;
    const ord_term_def *terms[6]; /* Those that are finished. */
    bool is_type[6];
    size_t num_terms;
    /* Of the definition that is being drawn. */
    const ord_constraint *simple[MOST_VARIABLES], *compound[MOST_VARIABLES];
    size_t num_compound;
    ord_field *fields;
    size_t num_fields;
} drafter;

static size_t below(drafter *d, size_t bound)
{
    return ord_random_below(d->draft->random, bound);
}

static ord_constraint *keep(drafter *d, ord_constraint c)
{
    return ord_arena_copy(d->draft->arena, &c, 1, sizeof c);
}

static const ord_constraint **new_list(drafter *d, size_t count)
{
    return ORD_NEW(d->draft->arena, const ord_constraint *, count + 1);
}

static const char *base_name(drafter *d, size_t term)
{
    return ord_format(d->draft->arena, "%c%s", d->is_type[term] ? '!' : '#', d->terms[term]->name);
}

/* A term that suits the place, or `num_terms`. */
static size_t draw_term(drafter *d, bool wants_type)
{
    size_t at = below(d, d->num_terms);
    return at < d->num_terms && (d->is_type[at] || !wants_type) ? at : d->num_terms;
}

static ord_constraint *draw_atom(drafter *d, bool wants_type)
{
    static const char *const types[] = {
        "i1",  "i32",  "i32",   "i64",  "si32",          "f32",           "f32",
        "f64", "bf16", "index", "none", "vector<4xf32>", "tensor<?xi32>", "complex<f32>"};
    static const char *const attributes[] = {"unit",
                                             "true",
                                             "1",
                                             "2 : i32",
                                             "1.5 : f32",
                                             "0.5",
                                             "\"word\"",
                                             "@word",
                                             "[]",
                                             "[\"word\"]",
                                             "array<i32: 1, 1>",
                                             "dense<[3, 3]> : vector<2xi32>"};
    bool is_type = wants_type || !below(d, 3);
    size_t term = draw_term(d, wants_type), draw = below(d, 6);
    if (!draw && term < d->num_terms)
        return keep(d, (ord_constraint){.base = base_name(d, term)});
    if (draw > 2)
        return keep(d, (ord_constraint){.is = is_type ? ORD_PICK(d->draft->random, types)
                                                      : ORD_PICK(d->draft->random, attributes)});
    const ord_builtin_base *base, *chosen = NULL;
    for (size_t i = 0, seen = 0; (base = ord_builtin_base_at(i)); i++)
        if ((base->name[0] == '!') == is_type && (!base->is_alone || !below(d, 4)) &&
            ord_random_keeps(d->draft->random, &seen))
            chosen = base;
    return keep(d, (ord_constraint){.base = chosen ? chosen->name : "!builtin.integer"});
}

typedef const ord_constraint *draw_fn(drafter *d, size_t depth, bool is_last);

static ord_constraint *draw_parametric(drafter *d, size_t term, size_t depth, draw_fn *draw)
{
    const ord_field *fields = d->terms[term]->fields;
    size_t count = 0;
    while (fields[count].name)
        count++;
    const ord_constraint **parameters = new_list(d, count);
    for (size_t i = 0; i < count; i++)
        parameters[i] = draw(d, depth + 1, i + 1 == count);
    return keep(d, (ord_constraint){.base = base_name(d, term), .parameters = parameters});
}

static const ord_constraint *draw_closed(drafter *d, size_t depth, bool is_last)
{
    (void)depth;
    (void)is_last;
    return below(d, 3) ? keep(d, (ord_constraint){0}) : draw_atom(d, below(d, 3));
}

static const ord_constraint *draw_binding_last(drafter *d, size_t depth, bool is_last)
{
    return is_last ? d->simple[below(d, MOST_VARIABLES)] : draw_closed(d, depth, is_last);
}

static ord_constraint *draw_choice(drafter *d, bool wants_type, bool may_bind)
{
    size_t count = 2 + below(d, 3);
    const ord_constraint **options = new_list(d, count);
    bool is_taken[ORD_COUNT(d->terms) + 1] = {0};
    is_taken[d->num_terms] = true;
    for (size_t i = 0; i < count; i++) {
        size_t term = draw_term(d, wants_type), draw = below(d, 4);
        const ord_constraint *shared = d->simple[below(d, MOST_VARIABLES)];
        if (!draw && !is_taken[term])
            options[i] = draw_parametric(d, term, 0, may_bind ? draw_binding_last : draw_closed);
        else
            options[i] = draw == 1 && may_bind && shared->base ? shared : draw_atom(d, wants_type);
        is_taken[term] |= !draw;
    }
    return keep(d, (ord_constraint){.any_of = options});
}

static ord_constraint *draw_fresh(drafter *d, size_t depth, bool wants_type, draw_fn *part,
                                  bool may_bind)
{
    size_t term = draw_term(d, wants_type), draw = below(d, depth < DEEPEST ? 10 : 4);
    if (draw < 2)
        return keep(d, (ord_constraint){0});
    if (draw >= 7 && term < d->num_terms)
        return draw_parametric(d, term, depth, part);
    if (draw == 4 || draw == 5)
        return draw_choice(d, wants_type, may_bind);
    if (draw != 6)
        return draw_atom(d, wants_type);
    const ord_constraint **parts = new_list(d, 2);
    parts[0] = draw_choice(d, wants_type, may_bind);
    parts[1] = d->simple[below(d, MOST_VARIABLES)];
    return keep(d, (ord_constraint){.all_of = parts});
}

static const ord_constraint *draw_for_attribute(drafter *d, size_t depth, bool is_last)
{
    (void)is_last;
    return below(d, 3) ? draw_fresh(d, depth, false, draw_for_attribute, false)
                       : d->simple[below(d, MOST_VARIABLES)];
}

static const ord_constraint *draw_for_type(drafter *d, size_t depth, bool is_last)
{
    (void)is_last;
    size_t draw = below(d, 6);
    return draw < 2                       ? d->simple[below(d, MOST_VARIABLES)]
           : draw == 2 && d->num_compound ? d->compound[below(d, d->num_compound)]
                                          : draw_fresh(d, depth, true, draw_for_type, true);
}

static void start_definition(drafter *d)
{
    unsigned variable = 0;
    for (size_t i = 0; i < MOST_VARIABLES; i++) {
        static const char *const bases[] = {NULL, NULL, "!builtin.integer", "!builtin.tensor"};
        d->simple[i] = keep(
            d, (ord_constraint){.base = ORD_PICK(d->draft->random, bases), .variable = ++variable});
    }
    for (d->num_compound = 0; d->num_compound < MOST_VARIABLES; d->num_compound++) {
        ord_constraint *c = draw_fresh(d, 1, true, draw_for_type, true);
        c->variable = ++variable;
        d->compound[d->num_compound] = c;
    }
    /* A mutator may add a few. */
    d->fields = ORD_NEW(d->draft->arena, ord_field, 2 * (size_t)MOST_FIELDS);
    d->num_fields = 0;
}

static ord_field *add_field(drafter *d, ord_field_kind kind, const ord_constraint *constraint)
{
    ord_field *field = &d->fields[d->num_fields];
    *field = (ord_field){ord_format(d->draft->arena, "f%zu", d->num_fields++), kind,
                         .constraint = constraint};
    return field;
}

static ord_arity draw_arity(drafter *d)
{
    return below(d, 2) ? ORD_SINGLE : below(d, 2) ? ORD_OPTIONAL : ORD_VARIADIC;
}

static void draw_term_def(drafter *d, ord_term_def *def, bool is_type)
{
    start_definition(d);
    for (size_t count = below(d, 3); count; count--) {
        const ord_constraint *c = (below(d, 3) ? draw_for_type : draw_for_attribute)(d, 1, false);
        add_field(d, ORD_FIELD_PARAMETER, c);
    }
    if (d->is_rich && d->num_fields)
        d->fields[0].arity = draw_arity(d);
    *def = (ord_term_def){
        .name = ord_format(d->draft->arena, "%s.t%zu", d->draft->def.name, d->num_terms),
        .fields = d->fields};
    d->terms[d->num_terms] = def;
    d->is_type[d->num_terms++] = is_type;
}

static void draw_values(drafter *d, ord_field_kind kind, size_t most)
{
    for (size_t count = below(d, most + 1); count; count--) {
        const ord_constraint *c = draw_for_type(d, 0, false);
        ord_field *field = add_field(d, kind, c);
        field->arity = draw_arity(d);
        /* In IRDL a variadic slot has one type. */
        if (field->arity == ORD_VARIADIC && !c->variable && (!d->is_rich || below(d, 2)))
            field->variable = 2 * MOST_VARIABLES + (unsigned)d->num_fields;
    }
}

static void draw_region(drafter *d, bool may_vary)
{
    size_t count = below(d, 4);
    const ord_constraint **arguments = count < 3 ? new_list(d, count) : NULL;
    for (size_t i = 0; arguments && i < count; i++)
        arguments[i] = draw_for_type(d, 0, false);
    ord_field *field = add_field(d, ORD_FIELD_REGION, NULL);
    field->arguments = arguments;
    field->num_blocks = (unsigned)below(d, 3);
    field->arity = may_vary ? draw_arity(d) : ORD_SINGLE;
}

static void draw_marked(drafter *d)
{
    for (size_t count = below(d, 4); count; count--) {
        ord_field_kind kind = (ord_field_kind)(ORD_FIELD_OPERAND + below(d, 3));
        bool infers = kind == ORD_FIELD_RESULT && below(d, 2);
        const ord_constraint *c =
            infers
                ? keep(d, (ord_constraint){.is = "vector<2xi1>"})
                : (kind == ORD_FIELD_ATTRIBUTE ? draw_for_attribute : draw_for_type)(d, 0, false);
        ord_field *field = add_field(d, kind, c);
        field->arity = infers ? ORD_SINGLE : ORD_OPTIONAL;
        field->marker = infers ? ORD_INFER_TYPE : ORD_NONE_BY_DEFAULT;
    }
}

static void pass(ord_check *check, const ord_op *op)
{
    (void)check;
    (void)op;
}

static const ord_trait *const *draw_traits(drafter *d, bool is_terminator)
{
    static const ord_trait first = {.name = "first", .checks = {{ORD_BEFORE_NESTED, pass}}};
    static const ord_trait *const on_first[] = {&first, NULL};
    static const ord_trait second = {
        .name = "second", .checks = {{ORD_AFTER_NESTED, pass}}, .dependent_traits = on_first};
    const ord_trait **traits = ORD_NEW(d->draft->arena, const ord_trait *, 5), **end = traits;
    if (!d->is_rich || !below(d, 3))
        *end++ = &ord_trait_no_properties;
    if (is_terminator)
        *end++ = &ord_trait_terminator;
    if (d->is_rich && !below(d, 3)) {
        *end++ = &first;
        *end = &second;
    }
    return traits;
}

static void draw_op(drafter *d, ord_op_def *def, size_t number)
{
    start_definition(d);
    draw_values(d, ORD_FIELD_OPERAND, 3);
    for (size_t count = below(d, 3); count; count--) {
        const ord_constraint *c = draw_for_attribute(d, 0, false);
        add_field(d, ORD_FIELD_ATTRIBUTE, c)->arity =
            d->is_rich && below(d, 2) ? ORD_OPTIONAL : ORD_SINGLE;
    }
    draw_values(d, ORD_FIELD_RESULT, 2);
    for (size_t count = below(d, 2) ? 0 : 1 + below(d, 2); count; count--)
        draw_region(d, d->is_rich && count == 1);
    bool is_terminator = d->is_rich && !below(d, 5);
    if (is_terminator) {
        ord_arity arity = draw_arity(d);
        add_field(d, ORD_FIELD_SUCCESSOR, NULL)->arity = arity;
    }
    if (d->is_rich)
        draw_marked(d);
    *def = (ord_op_def){.name = ord_format(d->draft->arena, "%s.op%zu", d->draft->def.name, number),
                        .fields = d->fields};
    def->traits = draw_traits(d, is_terminator);
}

ord_draft *ord_draft_dialect(ord_arena *arena, ord_random *random, const char *name,
                             ord_draft_style style)
{
    enum { ROOM = 8 };
    ord_draft *draft = ORD_NEW(arena, ord_draft, 1);
    *draft = (ord_draft){arena, random, .ops = ORD_NEW(arena, ord_op_def, ROOM),
                         .types = ORD_NEW(arena, ord_term_def, ROOM),
                         .attributes = ORD_NEW(arena, ord_term_def, ROOM)};
    ord_dialect_def *def = &draft->def;
    *def = (ord_dialect_def){name, .ops = draft->ops, .types = draft->types,
                             .attributes = draft->attributes};
    drafter d = {.draft = draft, .is_rich = style == ORD_DRAFT_RICH};
    for (size_t count = below(&d, 5); count; count--) {
        bool is_type = below(&d, 4);
        draw_term_def(&d,
                      is_type ? &draft->types[def->num_types++]
                              : &draft->attributes[def->num_attributes++],
                      is_type);
    }
    for (size_t count = 1 + below(&d, 4); def->num_ops < count; def->num_ops++)
        draw_op(&d, &draft->ops[def->num_ops], def->num_ops);
    return draft;
}

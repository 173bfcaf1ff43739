/* A specimen in generic syntax. Each op starts a line, so that a diagnostic's line names it. */
#include "reach/breeder.h"
#include "text/print.h"

typedef struct scope {
    ord_buffer *casts;   /* At the start of the nearest isolated region. */
    ord_buffer *symbols; /* In the nearest symbol table. */
    const ord_cavity *cavity;
    size_t first_argument;
} scope;

typedef struct rendering {
    ord_breeder *b;
    ord_arena *arena;
    size_t num_values, num_blocks;
} rendering;

static const char *put_organ(rendering *r, ord_buffer *out, scope s, const ord_organ *organ);

static void put_term(ord_buffer *out, const ord_term *term)
{
    ord_term_print(out, term, NULL, SIZE_MAX);
}

static void put_types(ord_buffer *out, ord_term_list types)
{
    ord_buffer_char(out, '(');
    for (size_t i = 0; i < types.count; i++) {
        ord_buffer_put(out, i ? ", " : "");
        put_term(out, types.items[i]);
    }
    ord_buffer_char(out, ')');
}

static void append(ord_buffer *out, const ord_buffer *more)
{
    ord_buffer_add(out, more->items, more->count);
}

/* Returns the number of its first argument. */
static size_t put_label(rendering *r, ord_buffer *out, size_t number, ord_term_list arguments)
{
    size_t first = r->num_values;
    ord_buffer_format(out, "^bb%zu", number);
    for (size_t i = 0; i < arguments.count; i++) {
        ord_buffer_format(out, "%s%%%zu: ", i ? ", " : "(", r->num_values++);
        put_term(out, arguments.items[i]);
    }
    ord_buffer_put(out, arguments.count ? "):\n" : ":\n");
    return first;
}

static const char *put_source(rendering *r, ord_buffer *out, const ord_term *type, bool is_constant)
{
    const ord_term *element = ord_type_element(type);
    bool is_number = element->kind <= ORD_TYPE_FLOAT && !ord_type_is_memref(type) &&
                     (type == element || ord_type_is_ranked(type)) &&
                     !ord_ints_num_dynamic(ord_type_shape(type)) &&
                     (element->kind == ORD_TYPE_INDEX || ord_type_width(element));
    const char *name = ord_format(r->arena, "%%%zu", r->num_values++);
    const char *text = ord_spelling_of(r->arena, type);
    const char *one = element->kind == ORD_TYPE_FLOAT ? "1.0" : "1";
    if (is_constant && is_number)
        ord_buffer_format(out, "%s = \"arith.constant\"() {value = %s%s%s : %s} : () -> (%s)\n",
                          name, type == element ? "" : "dense<", one, type == element ? "" : ">",
                          text, text);
    else
        ord_buffer_format(out, "%s = \"builtin.unrealized_conversion_cast\"() : () -> (%s)\n", name,
                          text);
    return name;
}

/* The name of the result of that type, or NULL. */
static const char *put_definer(rendering *r, ord_buffer *out, scope s, const ord_organ *definer,
                               const ord_term *type)
{
    ord_term_list results = ord_terms_in(r->arena, definer, ORD_FIELD_RESULT);
    for (size_t i = 0; i < results.count; i++)
        if (results.items[i] == type)
            return ord_format(r->arena, "%s#%zu", put_organ(r, out, s, definer), i);
    return NULL;
}

static const char *put_operand(rendering *r, ord_buffer *out, scope s, const ord_filling *filling,
                               const ord_term *type)
{
    const char *name = filling->supply == ORD_FROM_DEFINER && filling->definer
                           ? put_definer(r, out, s, filling->definer, type)
                           : NULL;
    for (size_t i = 0;
         filling->supply == ORD_FROM_ARGUMENT && s.cavity && !name && i < s.cavity->arguments.count;
         i++)
        if (s.cavity->arguments.items[i] == type)
            name = ord_format(r->arena, "%%%zu", s.first_argument + i);
    return name ? name
                : put_source(r, filling->supply == ORD_FROM_NEAR_CAST ? out : s.casts, type,
                             filling->supply == ORD_FROM_CONSTANT);
}

static void put_segments(ord_buffer *out, const ord_organ *organ, ord_field_kind kind)
{
    bool of_operands = kind == ORD_FIELD_OPERAND;
    if (!ord_schema_trait_of(organ->goal->op,
                             of_operands ? "AttrSizedOperandSegments" : "AttrSizedResultSegments"))
        return;
    ord_buffer_format(out, "%s%sSegmentSizes = array<i32", out->count ? ", " : "",
                      of_operands ? "operand" : "result");
    for (size_t i = 0, seen = 0; i < ord_num_fields(organ); i++)
        if (ord_field_of(organ, i)->kind == kind)
            ord_buffer_format(out, "%s%zu", seen++ ? ", " : ": ", organ->fillings[i].terms.count);
    ord_buffer_char(out, '>');
}

/* If the attribute cuts a field into groups, its sizes must add up. */
static const ord_term *value_of(const rendering *r, const ord_organ *organ, size_t field)
{
    const ord_term_list *terms = &organ->fillings[field].terms;
    const ord_term *value = terms->count ? terms->items[0] : NULL;
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const char *split_by = ord_field_of(organ, i)->split_by;
        if (!split_by || strcmp(split_by, ord_field_of(organ, field)->name) != 0)
            continue;
        uint64_t sum = 0, count = organ->fillings[i].terms.count;
        for (size_t k = 0; value && k < value->num_ints; k++)
            sum += (uint64_t)value->ints[k];
        if (!value || sum != count)
            return ord_make_dense_array(r->b->module, 32,
                                        (ord_ints){(int64_t[]){(int64_t)count}, count > 0});
    }
    return value;
}

static ord_buffer properties_of(const rendering *r, const ord_organ *organ)
{
    ord_buffer out = {.arena = r->arena};
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        const ord_schema_field *field = ord_field_of(organ, i);
        const ord_term *value = field->kind == ORD_FIELD_ATTRIBUTE ? value_of(r, organ, i) : NULL;
        if (!value)
            continue;
        ord_buffer_format(&out, "%s%s = ", out.count ? ", " : "", field->name);
        put_term(&out, value);
    }
    put_segments(&out, organ, ORD_FIELD_OPERAND);
    put_segments(&out, organ, ORD_FIELD_RESULT);
    return out;
}

static void put_cavity(rendering *r, ord_buffer *out, scope s, const ord_organ *organ,
                       const ord_cavity *cavity)
{
    ord_buffer casts = {.arena = r->arena}, symbols = casts, body = casts;
    s.casts = organ->goal->is_isolated ? &casts : s.casts;
    s.symbols = organ->goal->is_table ? &symbols : s.symbols;
    s.cavity = cavity;
    s.first_argument = put_label(r, out, r->num_blocks++, cavity->arguments);
    if (cavity->inner)
        put_organ(r, &body, s, cavity->inner);
    if (cavity->terminator)
        put_organ(r, &body, s, cavity->terminator);
    else if (cavity->ends_unknown)
        ord_buffer_put(&body, "\"unregistered.end\"() : () -> ()\n");
    append(out, &casts);
    append(out, &symbols);
    append(out, &body);
}

/* `head` is the op's name, operands and successors. Returns the name of its results. */
static const char *put_op(rendering *r, ord_buffer *out, scope s, const ord_organ *organ,
                          const ord_buffer *head)
{
    ord_term_list results = ord_terms_in(r->arena, organ, ORD_FIELD_RESULT);
    ord_buffer properties = properties_of(r, organ), op = {.arena = r->arena};
    bool folds = r->b->given.facts->lacks_properties;
    const char *name = results.count ? ord_format(r->arena, "%%%zu", r->num_values++) : NULL;
    if (name)
        ord_buffer_format(&op, "%s:%zu = ", name, results.count);
    append(&op, head);
    if (properties.count && !folds)
        ord_buffer_format(&op, " <{%s}>", ord_buffer_text(&properties));
    for (size_t i = 0; i < organ->cavities.count; i++) {
        ord_buffer_put(&op, i ? "}, {\n" : " ({\n");
        if (organ->cavities.items[i].has_block)
            put_cavity(r, &op, s, organ, &organ->cavities.items[i]);
    }
    ord_buffer_put(&op, organ->cavities.count ? "}) " : " ");
    if (properties.count && folds)
        ord_buffer_format(&op, "{%s}", ord_buffer_text(&properties));
    else if (organ->extras)
        put_term(&op, organ->extras);
    ord_buffer_put(&op, ": ");
    put_types(&op, ord_terms_in(r->arena, organ, ORD_FIELD_OPERAND));
    ord_buffer_put(&op, " -> ");
    put_types(&op, results);
    ord_buffer_char(&op, '\n');
    append(out, &op);
    return name;
}

static void put_callee(const rendering *r, ord_buffer *out, const ord_organ *caller)
{
    ord_buffer_put(out, "\"func.func\"() ({\n}) {function_type = ");
    put_types(out, ord_terms_in(r->arena, caller, ORD_FIELD_OPERAND));
    ord_buffer_put(out, " -> ");
    put_types(out, ord_terms_in(r->arena, caller, ORD_FIELD_RESULT));
    ord_buffer_put(out,
                   ", sym_name = \"" ORD_REFERRED "\", sym_visibility = \"private\"} : () -> ()\n");
}

static const char *put_organ(rendering *r, ord_buffer *out, scope s, const ord_organ *organ)
{
    if (organ->refers_to_function)
        put_callee(r, s.symbols, organ);
    if (organ->symbol) {
        ord_buffer symbol = {.arena = r->arena};
        put_organ(r, &symbol, (scope){s.symbols, .symbols = s.symbols}, organ->symbol);
        append(s.symbols, &symbol);
    }
    ord_buffer head = {.arena = r->arena};
    ord_buffer_format(&head, "\"%s\"(", organ->goal->op->name);
    for (size_t i = 0, seen = 0; i < ord_num_fields(organ); i++) {
        const ord_filling *filling = &organ->fillings[i];
        for (size_t k = 0;
             ord_field_of(organ, i)->kind == ORD_FIELD_OPERAND && k < filling->terms.count; k++) {
            ord_buffer_put(&head, seen++ ? ", " : "");
            ord_buffer_put(&head, put_operand(r, out, s, filling, filling->terms.items[k]));
        }
    }
    ord_buffer_char(&head, ')');
    size_t target = r->num_blocks++;
    for (size_t i = 0; i < organ->num_successors; i++)
        ord_buffer_format(&head, "%s^bb%zu%s", i ? ", " : " [", target,
                          i + 1 < organ->num_successors ? "" : "]");
    const char *name = put_op(r, out, s, organ, &head);
    if (organ->num_successors) {
        put_label(r, out, target, organ->successor_arguments);
        put_op(r, out, s, organ, &head);
    }
    return name;
}

ord_span ord_render(ord_breeder *b, ord_arena *arena, const ord_specimen *specimen)
{
    rendering r = {b, .arena = arena};
    ord_buffer out = {.arena = arena}, symbols = out, casts = out, body = out;
    bool in_function = specimen->setting == ORD_IN_FUNCTION;
    put_organ(&r, &body, (scope){&casts, .symbols = &symbols}, specimen->root);
    ord_buffer_put(&out, "\"builtin.module\"() ({\n");
    append(&out, &symbols);
    ord_buffer_put(&out, in_function ? "\"func.func\"() ({\n" : "");
    append(&out, &casts);
    append(&out, &body);
    if (in_function && !specimen->root->goal->is_terminator)
        ord_buffer_put(&out, "\"func.return\"() : () -> ()\n");
    if (in_function)
        ord_buffer_put(&out, "}) {function_type = () -> (), sym_name = \"main\"} : () -> ()\n");
    ord_buffer_put(&out, "}) ");
    if (specimen->module_extras)
        put_term(&out, specimen->module_extras);
    ord_buffer_put(&out, ": () -> ()\n");
    return ord_buffer_span(&out);
}

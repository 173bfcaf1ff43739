/* The one builder of ops: its parameters are the definition's fields. */
#include "build/builder.h"
#include "text/print.h"
#include "text/read_term.h"

typedef struct building {
    ord_builder *b;
    const char *name;
    const ord_argument *arguments;
    const ord_op_info *info;
    const ord_argument **given; /* By the place of a field. */
    ord_op *op;
    ORD_VEC(int64_t) sizes[ORD_FIELD_RESULT + 1];
} building;

static const ord_field *parameter_from(const ord_field *field)
{
    while (field->name && field->kind == ORD_FIELD_REGION)
        field++;
    return field->name ? field : NULL;
}

const ord_field *ord_context_parameter(const ord_context *context, const char *op, size_t index)
{
    const ord_op_info *info = context && op ? ord_context_find(context, ord_span_of(op)) : NULL;
    const ord_field *field = info ? parameter_from(info->def->fields) : NULL;
    for (; field && index; index--)
        field = parameter_from(field + 1);
    return field;
}

/* The kind of argument that gives the field one item. The next kind gives it a list. */
static ord_argument_kind kind_for(const ord_field *field)
{
    return field->kind == ORD_FIELD_OPERAND     ? ORD_GIVES_VALUE
           : field->kind == ORD_FIELD_SUCCESSOR ? ORD_GIVES_BLOCK
                                                : ORD_GIVES_TERM;
}

static bool suits(const ord_argument *argument, const ord_field *field)
{
    return argument->kind == kind_for(field) || argument->kind == kind_for(field) + 1;
}

static const char *signature(building *j)
{
    ord_buffer text = {.arena = &j->b->scratch};
    for (const ord_field *field = parameter_from(j->info->def->fields); field;
         field = parameter_from(field + 1))
        ord_buffer_format(&text, "%s%s%s", text.count ? ", " : "", field->name,
                          field->marker ? " (by name)" : "");
    return ord_format(text.arena, "its parameters are: %s",
                      text.count ? ord_buffer_text(&text) : "none");
}

/* An attribute may have an operand's name, and then the argument's kind tells them apart. */
static const ord_field *named(building *j, const ord_argument *argument)
{
    const ord_field *found = NULL;
    for (const ord_field *field = parameter_from(j->info->def->fields); field;
         field = parameter_from(field + 1)) {
        bool is_free = !j->given[field - j->info->def->fields];
        if (strcmp(field->name, argument->name) == 0 &&
            (!found ||
             (is_free && (suits(argument, field) || j->given[found - j->info->def->fields]))))
            found = field;
    }
    if (!found)
        ord_builder_refuse(j->b, ord_builder_field(j->b, argument->name),
                           "a parameter of that name", "none", signature(j));
    return found;
}

static void assign(building *j)
{
    ord_builder *b = j->b;
    const ord_field *fields = j->info->def->fields, *next = parameter_from(fields);
    bool has_named = false;
    for (const ord_argument *argument = j->arguments; argument && argument->kind; argument++) {
        has_named |= argument->name != NULL;
        const ord_field *field = argument->name ? named(j, argument) : next;
        if (!field || (has_named && !argument->name))
            ord_builder_refuse(
                b, ord_format(&b->scratch, "argument #%zu", (size_t)(argument - j->arguments)),
                has_named ? "a name, as an earlier one has" : "no more", "one by position",
                signature(j));
        if (!argument->name && field->marker)
            ord_builder_refuse(b, ord_builder_field(j->b, field->name),
                               "it by name, as it has a marker", "it by position",
                               ord_format(&b->scratch, "add .name = \"%s\"", field->name));
        if (j->given[field - fields])
            ord_builder_refuse(b, ord_builder_field(j->b, field->name), "one argument", "two",
                               "drop one");
        j->given[field - fields] = argument;
        next = argument->name ? next : parameter_from(field + 1);
    }
    for (const ord_field *field = parameter_from(fields); field; field = parameter_from(field + 1))
        if (!j->given[field - fields] && !field->marker)
            ord_builder_refuse(b, ord_builder_field(j->b, field->name), "an argument", "none",
                               field->arity == ORD_SINGLE ? signature(j)
                                                          : "pass ORD_ARG_NONE for none");
}

typedef struct items {
    const void *const *items;
    size_t count;
} items;

static items items_of(building *j, const ord_field *field, const ord_argument *a)
{
    static const char *const macros[] = {
        [ORD_GIVES_VALUE] = "VALUE", [ORD_GIVES_TERM] = "TERM", [ORD_GIVES_BLOCK] = "BLOCK"};
    const items forms[] = {
        [ORD_GIVES_VALUE] = {(const void *const *)&a->value, 1},
        [ORD_GIVES_VALUES] = {(const void *const *)a->values.items, a->values.count},
        [ORD_GIVES_TERM] = {(const void *const *)&a->term, 1},
        [ORD_GIVES_TERMS] = {(const void *const *)a->terms.items, a->terms.count},
        [ORD_GIVES_BLOCK] = {(const void *const *)&a->block, 1},
        [ORD_GIVES_BLOCKS] = {(const void *const *)a->blocks.items, a->blocks.count}};
    const char *fix = ord_format(&j->b->scratch, "pass ORD_ARG_%s%s(...)", macros[kind_for(field)],
                                 field->arity == ORD_VARIADIC ? "S" : "");
    if (a->kind != ORD_GIVES_NONE && !suits(a, field))
        ord_builder_refuse(j->b, ord_builder_field(j->b, field->name),
                           "an argument of its own kind", "another", fix);
    items given = forms[a->kind];
    if (given.count ? !given.items || (given.count > 1 && field->arity != ORD_VARIADIC)
                    : field->arity == ORD_SINGLE)
        ord_builder_refuse(j->b, ord_builder_field(j->b, field->name),
                           field->arity == ORD_SINGLE     ? "1 item"
                           : field->arity == ORD_OPTIONAL ? "at most 1 item"
                                                          : "a list",
                           ord_format(&j->b->scratch, "%zu", given.items ? given.count : 0), fix);
    return given;
}

static const ord_term *inferred(building *j, const ord_field *field, const ord_argument *argument)
{
    ord_builder *b = j->b;
    const char *text = ord_constraint_only_term(&b->scratch, field->constraint), *fault = NULL;
    const ord_term *type = ord_term_read(b->module, text, &b->scratch, &fault);
    if (!type)
        ord_builder_refuse(b, ord_builder_field(j->b, field->name), text, fault,
                           "reload this dialect too");
    items listed = argument ? items_of(j, field, argument) : (items){0};
    const ord_term *given = listed.count ? listed.items[0] : type;
    if (!ord_term_equal(given, type))
        ord_builder_refuse(b, ord_builder_field(j->b, field->name), text,
                           given ? ord_term_show(&b->scratch, given) : "NULL",
                           "leave it out, as it is inferred");
    return type;
}

static void add_items(building *j, const ord_field *field, items given)
{
    ord_builder *b = j->b;
    ord_op *op = j->op;
    const char *part = ord_builder_field(j->b, field->name);
    void **own = ORD_NEW(&b->scratch, void *, given.count);
    for (size_t i = 0; i < given.count; i++) {
        if (field->kind == ORD_FIELD_OPERAND)
            own[i] = ord_builder_own_value(b, part, given.items[i]);
        else if (field->kind == ORD_FIELD_RESULT)
            own[i] =
                ord_value_create(b->module, ord_builder_own_term(b, part, given.items[i], true));
        else if (field->kind == ORD_FIELD_ATTRIBUTE)
            ord_op_set_attr(op, field->name, ord_builder_own_term(b, part, given.items[i], false));
        else if (((ord_block *)(own[i] = ord_builder_own_block(b, part, given.items[i])))->region !=
                 ord_builder_place(b)->region)
            ord_builder_refuse(b, part, "a block of the region that the op goes into", "another",
                               "move the builder there");
    }
    if (field->kind == ORD_FIELD_OPERAND)
        ord_op_splice_operands(op, op->num_operands, 0, (ord_value **)own, given.count);
    else if (field->kind == ORD_FIELD_RESULT)
        ord_op_splice_results(op, op->num_results, 0, (ord_value **)own, given.count);
    else if (field->kind == ORD_FIELD_SUCCESSOR)
        ord_op_splice_successors(op, op->num_successors, 0, (ord_block **)own, given.count);
    if (field->kind <= ORD_FIELD_RESULT)
        ORD_PUSH(&b->scratch, j->sizes[field->kind], (int64_t)given.count);
}

static void add_field(building *j, const ord_field *field, const ord_argument *argument)
{
    if (field->marker == ORD_INFER_TYPE) {
        add_items(j, field, (items){(const void *[]){inferred(j, field, argument)}, 1});
    } else if (field->kind != ORD_FIELD_REGION) {
        add_items(j, field, argument ? items_of(j, field, argument) : (items){0});
    } else if (field->arity == ORD_SINGLE) {
        ord_region *region = ord_region_create(j->b->module);
        ord_op_splice_regions(j->op, j->op->num_regions, 0, &region, 1);
    }
}

static void build(void *data)
{
    building *j = data;
    ord_builder *b = j->b;
    ord_span name = ord_span_of(j->name ? j->name : "");
    b->subject = ord_format(&b->scratch, "building '%s'", ord_excerpt(&b->scratch, name));
    j->info = ord_context_find(b->module->context, name);
    if (!j->info)
        ord_builder_refuse(b, "name", "that of a defined op", "another",
                           "correct it, or load its dialect");
    ord_block *block = ord_builder_place(b);
    const ord_field *fields = j->info->def->fields;
    size_t count = 0;
    while (fields[count].name)
        count++;
    j->given = ORD_NEW(&b->scratch, const ord_argument *, count);
    assign(j);

    j->op = ord_op_create(b->module, name);
    j->op->at = ord_builder_position(b, b->before ? b->before : block->region->op);
    for (size_t i = 0; i < count; i++)
        add_field(j, &fields[i], j->given[i]);
    for (ord_field_kind kind = ORD_FIELD_OPERAND; kind <= ORD_FIELD_RESULT; kind++)
        if (ord_info_segments_name(j->info, kind))
            ord_op_set_attr(
                j->op, ord_info_segments_name(j->info, kind),
                ord_make_dense_array(b->module, 32,
                                     (ord_ints){j->sizes[kind].items, j->sizes[kind].count}));
    ord_note_uses(j->op);
    ord_block_insert(block, b->before, j->op);
}

const ord_op *ord_build(ord_builder *builder, const char *name, const ord_argument *arguments)
{
    building j = {.b = builder, .name = name, .arguments = arguments};
    return ord_builder_call(builder, "ord_build()", build, &j) ? j.op : NULL;
}

/* Printing a context's dialects as IRDL. */
#include "irdl/irdl.h"

typedef struct list {
    ORD_VEC(ord_value *) values;
    ORD_VEC(const ord_term *) names;
    ord_buffer arities;
} list;

static const ord_term *string(ord_irdl_printer *p, const char *text)
{
    return ord_make_string(p->module, ord_span_of(text));
}

static ord_op *add_named(ord_irdl_printer *p, ord_block *block, const char *kind, const char *name)
{
    ord_op *op = ord_irdl_add(p, block, kind);
    ord_region *body = ord_region_create(p->module);
    ord_region_insert(body, NULL, ord_block_create(p->module));
    ord_op_splice_regions(op, 0, 0, &body, 1);
    ord_op_set_attr(op, "sym_name", string(p, name));
    return op;
}

/* No op's text shows a slot's name, so one that IRDL refuses can be changed at no loss. */
static const ord_term *slot_name(ord_irdl_printer *p, ord_map *taken, const ord_field *field)
{
    if (field->kind == ORD_FIELD_ATTRIBUTE)
        return string(p, field->name);
    ord_buffer name = {.arena = &p->scratch};
    for (const char *c = field->name; *c; c++) {
        bool is_upper = *c >= 'A' && *c <= 'Z';
        if (is_upper && name.count && c[-1] != '_')
            ord_buffer_char(&name, '_');
        ord_buffer_char(&name, (char)(is_upper ? *c - 'A' + 'a' : *c));
    }
    const char *stem =
        ord_irdl_takes_name(ord_buffer_span(&name)) ? ord_buffer_text(&name) : "slot";
    const char *text = stem;
    for (unsigned number = 2; ord_map_get(taken, ord_span_of(text)); number++)
        text = ord_format(&p->scratch, "%s%u", stem, number);
    *ord_map_at(taken, ord_span_of(text)) = p;
    return string(p, text);
}

static ord_value *print_region(ord_irdl_printer *p, const ord_op_info *info, const ord_field *field)
{
    ORD_VEC(ord_value *) arguments = {0};
    for (const ord_constraint *const *c = field->arguments; c && *c; c++) {
        ord_value *value = ord_irdl_print_constraint(p, *c, 0);
        ORD_PUSH(&p->scratch, arguments, value);
    }
    ord_op *op = ord_irdl_add(p, p->body, "irdl.region");
    ord_op_splice_operands(op, 0, 0, arguments.items, arguments.count);
    if (field->arguments || ord_info_trait(info, ord_trait_no_region_arguments.name))
        ord_op_set_attr(op, "constrainedArguments", ord_irdl_term(p, "unit"));
    unsigned blocks = field->blocks == ORD_ONE_BLOCK ? 1 : field->num_blocks;
    if (blocks)
        ord_op_set_attr(op, "numberOfBlocks",
                        ord_make_integer(p->module, ord_irdl_term(p, "i32"), blocks));
    if (field->blocks == ORD_AT_MOST_ONE_BLOCK)
        ord_irdl_lose(p, "at most one block in '%s'", field->name);
    return ord_irdl_add_result(p, op, "!irdl.region");
}

/* Whether IRDL has a slot for it. */
static bool note_losses(ord_irdl_printer *p, const ord_field *field)
{
    const ord_constraint *c = field->constraint;
    bool is_value = field->kind == ORD_FIELD_OPERAND || field->kind == ORD_FIELD_RESULT;
    if (field->kind == ORD_FIELD_SUCCESSOR || (!is_value && field->arity != ORD_SINGLE)) {
        ord_irdl_lose(p, "the %s field '%s'",
                      field->kind == ORD_FIELD_SUCCESSOR ? "successor"
                                                         : ord_irdl_arities[field->arity],
                      field->name);
        return false;
    }
    if (field->arity == ORD_VARIADIC && !field->variable && !(c && c->variable) &&
        !ord_constraint_only_term(&p->scratch, c))
        ord_irdl_lose(p, "mixed types in '%s'", field->name);
    if (field->split_by)
        ord_irdl_lose(p, "the groups of '%s'", field->name);
    return true;
}

static void add_list(ord_irdl_printer *p, ord_field_kind kind, list *l)
{
    ord_op *op = ord_irdl_add(p, p->body, ord_irdl_lists[kind]);
    ord_op_splice_operands(op, 0, 0, l->values.items, l->values.count);
    ord_op_set_attr(
        op, kind == ORD_FIELD_ATTRIBUTE ? "attributeValueNames" : "names",
        ORD_TERM(p->module, .kind = ORD_ATTR_ARRAY, .children = {l->names.items, l->names.count}));
    if (kind <= ORD_FIELD_RESULT)
        ord_op_set_attr(op, "variadicity",
                        ord_irdl_term(p, ord_format(&p->scratch, "#irdl<variadicity_array[%s]>",
                                                    ord_buffer_text(&l->arities))));
}

static void print_fields(ord_irdl_printer *p, const ord_op_info *info, const ord_field *fields)
{
    memset(p->variables, 0, sizeof p->variables);
    for (const ord_field *field = fields; field->name; field++) {
        ord_irdl_survey(p, field->constraint, field->variable);
        for (const ord_constraint *const *c = field->arguments; c && *c; c++)
            ord_irdl_survey(p, *c, 0);
    }
    list lists[ORD_FIELD_PARAMETER + 1] = {0};
    ord_map taken = {.arena = &p->scratch};
    for (const ord_field *field = fields; field->name; field++) {
        if (!note_losses(p, field))
            continue;
        list *l = &lists[field->kind];
        ord_value *value = field->kind == ORD_FIELD_REGION
                               ? print_region(p, info, field)
                               : ord_irdl_print_constraint(p, field->constraint, field->variable);
        l->arities.arena = &p->scratch;
        ord_buffer_format(&l->arities, "%s%s", l->values.count ? ", " : "",
                          ord_irdl_arities[field->arity]);
        ORD_PUSH(&p->scratch, l->values, value);
        ORD_PUSH(&p->scratch, l->names, slot_name(p, &taken, field));
    }
    /* The order of the lists is that of the builder's parameters. */
    for (const ord_field *field = fields; field->name; field++) {
        if (lists[field->kind].values.count)
            add_list(p, field->kind, &lists[field->kind]);
        lists[field->kind].values.count = 0;
    }
}

static void note_op_losses(ord_irdl_printer *p, const ord_op_info *info)
{
    const ord_op_def *def = info->def;
    for (const ord_trait *const *trait = def->traits; trait && *trait; trait++)
        if (*trait != &ord_trait_no_properties && *trait != &ord_trait_no_region_arguments)
            ord_irdl_lose(p, "the trait '%s'", (*trait)->name);
    if (def->checks[0].run || def->checks[1].run)
        ord_irdl_lose(p, "its verifier");
    if (ord_info_takes_properties(info))
        ord_irdl_lose(p, "properties, so its attributes stand in {...}");
}

typedef struct dialect_printer {
    ord_irdl_printer *p;
    const char *name;
    ord_block *body;
    ord_map taken;
    ord_buffer omitted;
} dialect_printer;

static void print_definition(dialect_printer *d, const char *full_name, const ord_op_info *op_info,
                             const ord_term_info *term)
{
    ord_irdl_printer *p = d->p;
    if (!ord_span_is(ord_dialect_part(ord_span_of(full_name)), d->name))
        return;
    const char *name = full_name + strlen(d->name) + 1;
    void **taken = ord_map_at(&d->taken, ord_span_of(name));
    if (*taken || !ord_irdl_takes_name(ord_span_of(name))) {
        ord_buffer_format(&d->omitted, "%s'%s'",
                          d->omitted.count ? ", " : "not expressed: the name of ",
                          ord_excerpt(&p->scratch, ord_span_of(full_name)));
        return;
    }
    *taken = p;
    ord_op *op = add_named(p, d->body,
                           op_info                          ? "irdl.operation"
                           : term->kind == ORD_TYPE_DIALECT ? "irdl.type"
                                                            : "irdl.attribute",
                           name);
    p->body = op->regions[0]->first;
    p->losses = (ord_buffer){.arena = &p->scratch};
    print_fields(p, op_info, op_info ? op_info->def->fields : term->def.fields);
    if (op_info)
        note_op_losses(p, op_info);
    if (term && term->def.constraint)
        ord_irdl_lose(p, "\"%s\"", term->def.constraint->summary);
    if (term && term->def.is_element)
        ord_irdl_lose(p, "that a vector or a memref may hold it");
    op->comment = p->losses.count ? ord_buffer_text(&p->losses) : NULL;
}

static void print_dialects(void *data)
{
    ord_irdl_printer *p = data;
    const ord_context *context = p->context;
    p->choices.seen = (ord_map){.arena = &p->scratch, .copy_keys = true};
    for (const char *const *name = p->names; *name; name++) {
        const ord_dialect_info *info = ord_map_get(&context->dialects, ord_span_of(*name));
        if (!info)
            ord_arena_raise(&p->scratch, ORD_INVALID);
        ord_op *op = add_named(p, p->module->root->regions[0]->first, "irdl.dialect", *name);
        dialect_printer d = {
            p, *name, op->regions[0]->first, {.arena = &p->scratch}, {.arena = &p->scratch}};
        for (size_t i = 0; i < context->terms.count; i++)
            print_definition(&d, context->terms.items[i]->def.name, NULL, context->terms.items[i]);
        for (size_t i = 0; i < context->ops.count; i++)
            print_definition(&d, context->ops.items[i]->def->name, context->ops.items[i], NULL);
        if (!ord_irdl_takes_name(ord_span_of(*name)))
            ord_buffer_format(&d.omitted, "%sits own name",
                              d.omitted.count ? "; " : "not expressed: ");
        if (info->is_partial)
            ord_buffer_format(&d.omitted, "%sthat it has other ops too",
                              d.omitted.count ? "; " : "not expressed: ");
        op->comment = d.omitted.count ? ord_buffer_text(&d.omitted) : NULL;
    }
}

ord_status ord_context_print_irdl(const ord_context *context, const char *const *names,
                                  ord_write_fn *write, void *user)
{
    ord_irdl_printer p = {context, names, .module = ord_module_create_empty(context)};
    ord_status status =
        p.module ? ord_try((ord_arena *[]){&p.scratch, &p.module->arena, NULL}, print_dialects, &p)
                 : ORD_NO_MEMORY;
    if (status == ORD_OK)
        status = ord_module_print(p.module, write, user);
    ord_module_destroy(p.module);
    ord_arena_release(&p.scratch);
    return status;
}

/* Checking one op, type or attribute, and making the context's copy of it. */
#include "registry/definition.h"
#include "text/lexer.h"

_Noreturn void ord_refuse(ord_definer *d, const char *code, const char *subject, const char *wanted,
                          const char *actual, const char *fix)
{
    const char *name = ord_excerpt(&d->scratch, ord_span_of(d->name ? d->name : ""));
    ord_report_add(d->report, &d->report->entries, code, d->at,
                   ord_definer_say(d, "definition of '%s', %s", name, subject), wanted,
                   ord_definer_say(d, "%s; %s", actual, fix));
    ord_arena_raise(&d->scratch, strcmp(code, ORD_E_LIMIT) == 0 ? ORD_PAST_LIMIT : ORD_INVALID);
}

const char *ord_definer_say(ord_definer *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = ord_vformat(&d->scratch, format, arguments);
    va_end(arguments);
    return text;
}

void ord_definer_enter(ord_definer *d, const char *name, const void *address)
{
    const ord_dialect *source = d->loading ? d->loading->source : NULL;
    const ord_position *at =
        source ? ord_map_get(&source->positions, ORD_ADDRESS_KEY(address)) : NULL;
    d->name = name ? name : d->name;
    d->at = at ? *at : d->at;
}

/* ord_context_register() takes any name that an op's text can quote. */
void ord_definer_check_word(ord_definer *d, const char *subject, const char *word, const char *also)
{
    bool is_word = *word;
    for (const char *c = word; *c; c++)
        is_word = is_word && (ord_is_word_start(*c) || ord_is_digit(*c) || strchr(also, *c));
    if (!is_word && d->loading->source)
        ord_refuse(d, ORD_E_BAD_DEFINITION, subject, "a name of letters, digits and underscores",
                   ord_definer_say(d, "'%s'", ord_excerpt(&d->scratch, ord_span_of(word))),
                   "rename it");
}

ord_status ord_definer_run(ord_definer *d, void (*body)(void *), void *data)
{
    d->copies = (ord_map){.arena = &d->scratch, .copy_keys = true};
    ord_status status =
        ord_try((ord_arena *[]){&d->scratch, d->arena, &d->report->arena}, body, data);
    ord_arena_release(&d->scratch);
    return status;
}

static void check_name(ord_definer *d, const char *name, const void *def)
{
    ord_definer_enter(d, name ? name : "", def);
    const char *dot = strchr(d->name, '.');
    if (!dot || dot == d->name || !dot[1])
        ord_refuse(d, ORD_E_BAD_DEFINITION, "name", "'dialect.op'", "another form",
                   "give it both parts");
    ord_definer_check_word(d, "name", d->name, ".");
}

static void note_stock_traits(ord_op_info *info)
{
    static const struct {
        const ord_trait *trait;
        unsigned flag;
    } flags[] = {
        {&ord_trait_terminator, ORD_IS_TERMINATOR},
        {&ord_trait_no_terminator, ORD_NEEDS_NO_TERMINATOR},
        {&ord_trait_graph_regions, ORD_HAS_GRAPH_REGIONS | ORD_MAY_HAVE_GRAPH_REGIONS},
        {&ord_trait_isolated, ORD_IS_ISOLATED},
        {&ord_trait_symbol, ORD_IS_SYMBOL},
        {&ord_trait_symbol_table, ORD_IS_SYMBOL_TABLE},
        {&ord_trait_allocation_scope, ORD_IS_ALLOCATION_SCOPE},
        {&ord_trait_no_properties, ORD_TAKES_NO_PROPERTIES},
    };
    for (const ord_trait *const *trait = info->def->traits; trait && *trait; trait++)
        for (size_t i = 0; i < ORD_COUNT(flags); i++)
            info->flags |= *trait == flags[i].trait ? flags[i].flag : 0;
}

static void need_attribute(ord_definer *d, const char *trait, const char *name)
{
    if (ord_info_field(d->info, ORD_FIELD_ATTRIBUTE, name))
        return;
    ord_refuse(d, ORD_E_BAD_DEFINITION, ord_definer_say(d, "trait '%s'", trait),
               ord_definer_say(d, "an attribute field '%s'", name), "none", "declare it");
}

static void need_region(ord_definer *d, const char *trait)
{
    if (d->info->by_kind[ORD_FIELD_REGION].fields.count)
        return;
    ord_refuse(d, ORD_E_BAD_DEFINITION, ord_definer_say(d, "trait '%s'", trait), "a region field",
               "none", "declare one");
}

static void note_symbol_use(ord_definer *d, const ord_symbol_use *use)
{
    if (!use || !use->attribute || !use->target)
        ord_refuse(d, ORD_E_BAD_DEFINITION, "trait '" ORD_SYMBOL_USE "'",
                   "an attribute and a target", "not both", "set .attribute and .target");
    need_attribute(d, ORD_SYMBOL_USE, use->attribute);
    ORD_PUSH(d->arena, d->info->symbol_uses, use);
}

static void check_needs_of_traits(ord_definer *d)
{
    for (const ord_trait *const *trait = d->info->def->traits; trait && *trait; trait++) {
        const char *name = (*trait)->name;
        if (strcmp(name, ORD_SYMBOL_USE) == 0)
            note_symbol_use(d, (*trait)->data);
        else if ((*trait)->whole_graph == ord_verify_invariants)
            ord_check_invariant_rows(d, (*trait)->data);
        else if (*trait == &ord_trait_symbol)
            need_attribute(d, name, "sym_name");
        else if (*trait == &ord_trait_symbol_table ||
                 (*trait)->checks[0].run == ord_verify_terminated_by)
            need_region(d, name);
    }
}

ord_op_info *ord_define_op(ord_definer *d, const ord_op_def *def)
{
    check_name(d, def->name, def);
    ord_op_def *copy = ord_arena_copy(d->arena, def, 1, sizeof *def);
    d->info = ORD_NEW(d->arena, ord_op_info, 1);
    *d->info = (ord_op_info){.def = copy, .origin = d->origin};
    note_stock_traits(d->info);
    copy->fields = ord_define_fields(d, def->fields, true);
    ord_define_models(d, copy);
    ord_define_plan(d);
    check_needs_of_traits(d);
    return d->info;
}

ord_term_info *ord_declare_term(ord_definer *d, const ord_term_def *def, ord_kind kind)
{
    check_name(d, def->name, def);
    ord_term_info *info = ORD_NEW(d->arena, ord_term_info, 1);
    *info = (ord_term_info){.def = *def, .kind = kind, .origin = d->origin};
    ord_buffer names = {.arena = d->arena};
    for (const ord_field *field = def->fields; field && field->name; field++) {
        info->num_fields++;
        info->num_single += field->arity == ORD_SINGLE;
        ord_buffer_format(&names, "%s%c", field->name, field->arity == ORD_SINGLE ? ',' : '*');
    }
    info->field_names = ord_buffer_span(&names);
    return info;
}

void ord_define_term(ord_definer *d, ord_term_info *info, const ord_term_def *def)
{
    ord_definer_enter(d, def->name, def);
    info->def.fields = ord_define_fields(d, def->fields, false);
    info->def.constraint = ord_resolve(d, "its own constraint", def->constraint);
}

const ord_term *ord_make_defined(ord_module *module, const ord_term_info *info,
                                 ord_terms parameters)
{
    const ord_term *list =
        ORD_TERM(module, .kind = ORD_PART_PARAMETERS, .children = parameters,
                 .ints = ORD_INTS(info->def.is_element), .text = info->field_names);
    return ORD_TERM(module, .kind = info->kind, .children = ORD_TERMS(NULL, list),
                    .text = ord_span_of(info->def.name));
}

/* Contexts, and registering ops in them. */
#include "dialects/dialects.h"
#include "registry/definition.h"

#include <stdlib.h>

_Noreturn void ord_refuse(ord_definer *d, const char *code, const char *subject, const char *wanted,
                          const char *actual, const char *fix)
{
    ord_report_add(
        d->report, &d->report->entries, code, (ord_position){0},
        ord_definer_say(d, "definition of '%s', %s", d->def->name ? d->def->name : "", subject),
        wanted, ord_definer_say(d, "%s; %s", actual, fix));
    ord_arena_raise(&d->report->arena, ORD_INVALID);
}

const char *ord_definer_say(ord_definer *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = ord_vformat(&d->report->arena, format, arguments);
    va_end(arguments);
    return text;
}

static void check_name(ord_definer *d)
{
    const char *name = d->def->name, *dot = name ? strchr(name, '.') : NULL;
    if (!dot || dot == name || !dot[1])
        ord_refuse(d, ORD_E_BAD_DEFINITION, "name", "'dialect.op'", "another form",
                   "give it both parts");
    if (ord_context_find(d->context, ord_span_of(name)))
        ord_refuse(d, ORD_E_BAD_DEFINITION, "name", "a new one", "one that is registered",
                   "rename the op");
}

static void note_stock_traits(ord_op_info *info)
{
    static const struct {
        const ord_trait *trait;
        unsigned flag;
    } flags[] = {
        {&ord_trait_terminator, ORD_IS_TERMINATOR},
        {&ord_trait_no_terminator, ORD_NEEDS_NO_TERMINATOR},
        {&ord_trait_graph_regions, ORD_HAS_GRAPH_REGIONS},
        {&ord_trait_isolated, ORD_IS_ISOLATED},
        {&ord_trait_symbol, ORD_IS_SYMBOL},
        {&ord_trait_symbol_table, ORD_IS_SYMBOL_TABLE},
        {&ord_trait_allocation_scope, ORD_IS_ALLOCATION_SCOPE},
    };
    for (const ord_trait *const *trait = info->def->traits; trait && *trait; trait++)
        for (size_t i = 0; i < ORD_COUNT(flags); i++)
            info->flags |= *trait == flags[i].trait ? flags[i].flag : 0;
}

static void note_symbol_use(ord_definer *d)
{
    const ord_trait *trait = ord_info_trait(d->info, "symbol-use");
    const ord_symbol_use *use = d->info->symbol_use = trait ? trait->data : NULL;
    if (trait && (!use || !use->attribute || !use->target))
        ord_refuse(d, ORD_E_BAD_DEFINITION, "trait 'symbol-use'", "an attribute and a target",
                   "not both", "set .attribute and .target");
}

static void define(void *data)
{
    ord_definer *d = data;
    ord_context *context = d->context;
    check_name(d);
    d->info = ORD_NEW(&context->arena, ord_op_info, 1);
    d->info->def = d->def;
    note_stock_traits(d->info);
    ord_define_fields(d);
    ord_define_plan(d);
    note_symbol_use(d);
    /* Nothing may fail between the two additions. */
    ORD_RESERVE(&context->arena, context->ops, 1);
    *ord_map_at(&context->by_name, ord_span_of(d->def->name)) = d->info;
    context->ops.items[context->ops.count++] = d->info;
}

ord_status ord_context_register(ord_context *context, const ord_op_def *def, ord_report *report)
{
    ord_definer d = {.context = context, .def = def, .report = report};
    return ord_try((ord_arena *[]){&context->arena, &report->arena, NULL}, define, &d);
}

static bool load(ord_context *context, const ord_dialect *const *dialects, ord_report *report)
{
    bool mirrored = context->arena.downward;
    size_t count = 0;
    while (dialects && dialects[count])
        count++;
    for (size_t i = 0; i < count; i++) {
        const ord_dialect *dialect = dialects[mirrored ? count - 1 - i : i];
        for (size_t j = 0; j < dialect->num_ops; j++) {
            const ord_op_def *def = &dialect->ops[mirrored ? dialect->num_ops - 1 - j : j];
            if (ord_context_register(context, def, report) != ORD_OK)
                return false;
        }
    }
    return true;
}

ord_context *ord_context_create_with(const ord_dialect *const *extra, bool mirrored,
                                     ord_report *report)
{
    ord_context *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    context->arena.downward = mirrored;
    context->by_name.arena = &context->arena;
    if (load(context, mirrored ? extra : ord_builtin_dialects, report) &&
        load(context, mirrored ? ord_builtin_dialects : extra, report))
        return context;
    ord_context_destroy(context);
    return NULL;
}

ord_context *ord_context_create(void)
{
    ord_report report = {0};
    ord_context *context = ord_context_create_with(NULL, false, &report);
    ord_arena_release(&report.arena);
    return context;
}

void ord_context_destroy(ord_context *context)
{
    if (context)
        ord_arena_release(&context->arena);
    free(context);
}

const ord_op_info *ord_context_find(const ord_context *context, ord_span name)
{
    return ord_map_get(&context->by_name, name);
}

const ord_trait *ord_info_trait(const ord_op_info *info, const char *name)
{
    for (const ord_trait *const *trait = info ? info->def->traits : NULL; trait && *trait; trait++)
        if (strcmp((*trait)->name, name) == 0)
            return *trait;
    return NULL;
}

ord_truth ord_op_has_trait(const ord_op *op, const ord_trait *trait)
{
    return op->info ? ord_truth_of(ord_info_trait(op->info, trait->name)) : ORD_UNKNOWN;
}

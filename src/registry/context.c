/* The life of a context, and looking things up in one. */
#include "dialects/dialects.h"
#include "ideal/ideal.h"
#include "registry/definition.h"
#include "run/evaluators.h"

#include <stdlib.h>

static bool load_builtins(ord_context *context)
{
    ord_report report = {0};
    size_t count = 0;
    while (ord_builtin_dialects[count])
        count++;
    ord_status status = ORD_OK;
    for (size_t i = 0; i < count && status == ORD_OK; i++)
        status = ord_load_builtin(context,
                                  ord_builtin_dialects[context->arena.downward ? count - 1 - i : i],
                                  ORD_FROM_CORE, &report);
    const ord_dialect_def *const stock[] = {&ord_dialect_buf, &ord_dialect_transform,
                                            &ord_dialect_ideal, &ord_dialect_spec};
    for (size_t i = 0; i < ORD_COUNT(stock) && status == ORD_OK; i++)
        status = ord_load_builtin(context, stock[i], ORD_FROM_STOCK, &report);
    context->open_class = ord_map_get(&context->by_name, ord_span_of(ORD_IDEAL_NODE));
    ord_arena_release(&report.arena);
    return status == ORD_OK && ord_attach_builtin_evaluators(context);
}

ord_context *ord_context_create_as(ord_context_flavour flavour)
{
    /* The library's only global state. An address could come back as another context's. */
    static atomic_uint_fast64_t last_id;
    ord_context *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    context->id = ++last_id;
    atomic_init(&context->refs, 1);
    context->arena.downward = flavour == ORD_MIRRORED;
    context->shuns_users = flavour == ORD_SHUNS_USERS;
    context->by_name = context->dialects = (ord_map){.arena = &context->arena, .copy_keys = true};
    if (load_builtins(context))
        return context;
    ord_context_destroy(context);
    return NULL;
}

ord_context *ord_context_create(void)
{
    return ord_context_create_as(ORD_PLAIN);
}

const ord_context *ord_context_retain(const ord_context *context)
{
    ((ord_context *)context)->refs++;
    return context;
}

void ord_context_release(const ord_context *shared)
{
    ord_context *context = (ord_context *)shared;
    if (--context->refs)
        return;
    for (size_t i = context->ops.count; i-- > 0;)
        ord_models_end((ord_op_info *)context->ops.items[i]);
    for (ord_loading *loading = context->loads, *next; loading; loading = next) {
        next = loading->next;
        ord_loading_destroy(loading);
    }
    ord_arena_release(&context->arena);
    free(context);
}

void ord_context_destroy(ord_context *context)
{
    if (context)
        ord_context_release(context);
}

const ord_op_info *ord_context_find(const ord_context *context, ord_span name)
{
    const ord_op_info *info = ord_map_get(&context->by_name, name);
    if (info || ord_span_starts(name, ORD_IDEAL "."))
        return info ? info : context->open_class;
    const ord_dialect_info *own = context->imported ? ord_context_dialect(context, name) : NULL;
    return context->imported && (!own || own->is_partial)
               ? ord_map_get(&context->imported->by_name, name)
               : NULL;
}

ord_op_infos ord_context_imported(const ord_context *context, ord_span dialect)
{
    const ord_op_infos *ops =
        context->imported ? ord_map_get(&context->imported->dialects, dialect) : NULL;
    return ops ? *ops : (ord_op_infos){0};
}

const ord_dialect_info *ord_context_dialect(const ord_context *context, ord_span name)
{
    return ord_map_get(&context->dialects, ord_dialect_part(name));
}

const ord_term_info *ord_context_term(const ord_context *context, bool is_type, ord_span name)
{
    const ord_dialect_info *dialect = ord_context_dialect(context, name);
    if (!dialect)
        return NULL;
    const ord_term_info *own =
        dialect->builtin ? ord_map_get(&dialect->builtin->terms[is_type], name) : NULL;
    return own ? own : ord_map_get(&dialect->terms[is_type], name);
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
    if (ord_info_trait(op->info, trait->name))
        return ORD_YES;
    /* A schema has its own names for the others. */
    bool is_told = trait == &ord_trait_terminator || trait == &ord_trait_no_terminator ||
                   trait == &ord_trait_isolated || trait == &ord_trait_symbol_table ||
                   trait == &ord_trait_allocation_scope || trait == &ord_trait_no_region_arguments;
    return op->info && (is_told || !op->info->imported) ? ORD_NO : ORD_UNKNOWN;
}

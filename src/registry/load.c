/* Loading dialects and single ops: all of one load, or nothing.
 *
 * Constraints and the parser find types through the context, so the new dialects stand in its table
 * while they are checked, and give way again on a failure. Ops go in last, by steps that cannot
 * fail. */
#include "registry/definition.h"

#include <stdlib.h>

typedef struct staged {
    ord_dialect_info *info, *displaced;
} staged;

typedef struct loader {
    ord_definer d;
    const ord_dialect_def *const *defs;
    size_t num_defs;
    const ord_op_def *single;
    bool replaces;
    staged *dialects; /* In the context's table, which the first `num_staged` are. */
    size_t num_staged;
    ORD_VEC(ord_op_info *) ops;
    ORD_VEC(ord_term_info *) terms;
    ord_map names; /* Of the new ops. */
} loader;

static ord_dialect_info **place_of(loader *l, const char *name)
{
    return (ord_dialect_info **)ord_map_find(&l->d.context->dialects, ord_span_of(name));
}

static void stage_dialect(loader *l, const ord_dialect_def *def)
{
    ord_definer *d = &l->d;
    ord_definer_enter(d, def && def->name ? def->name : "", def);
    if (!def || !def->name || (def->num_ops && !def->ops) || (def->num_types && !def->types) ||
        (def->num_attributes && !def->attributes))
        ord_refuse(d, ORD_E_BAD_DEFINITION, "dialect", "a name, and a table for each count",
                   "not all", "set .name, and use ORD_OPS, ORD_TYPES and ORD_ATTRIBUTES");
    ord_definer_check_word(d, "name", def->name, "");
    ord_dialect_info **place = place_of(l, def->name), *old = *place;
    for (size_t i = 0; i < l->num_staged; i++)
        if (l->dialects[i].info == old)
            ord_refuse(d, ORD_E_BAD_DEFINITION, "name", "one dialect of that name", "two",
                       "join them");
    if (old && old->source && !l->replaces)
        ord_refuse(d, ORD_E_ALREADY_LOADED, "name", "one that the context does not have",
                   "that of a loaded dialect", "load only one of them, or from C pass ORD_RELOAD");
    ord_dialect_info *info = ORD_NEW(d->arena, ord_dialect_info, 1);
    *info = (ord_dialect_info){.def = def, .source = d->loading->source};
    info->is_builtin = !info->source || (old && old->is_builtin);
    if (old)
        info->builtin = old->source ? old->builtin : old;
    info->is_partial = def->is_partial || (old && old->is_builtin);
    info->terms[0].arena = info->terms[1].arena = d->arena;
    l->dialects[l->num_staged++] = (staged){info, old};
    *place = info;
}

static void check_member(loader *l, const ord_dialect_def *def, const char *name, bool is_taken)
{
    if (def && !ord_span_is(ord_dialect_part(ord_span_of(name)), def->name))
        ord_refuse(&l->d, ORD_E_BAD_DEFINITION, "name",
                   ord_definer_say(&l->d, "one that starts with '%s.'", def->name), "another",
                   "rename it, or move it to its own dialect");
    if (is_taken)
        ord_refuse(&l->d, ORD_E_BAD_DEFINITION, "name", "a new one", "one that is registered",
                   "rename it");
}

static const ord_term_def *term_at(const ord_dialect_def *def, size_t index)
{
    return index < def->num_types ? &def->types[index] : &def->attributes[index - def->num_types];
}

static void declare_terms(loader *l, ord_dialect_info *dialect)
{
    const ord_dialect_def *def = dialect->def;
    for (size_t i = 0; i < def->num_types + def->num_attributes; i++) {
        bool is_type = i < def->num_types;
        ord_term_info *info =
            ord_declare_term(&l->d, term_at(def, i), is_type ? ORD_TYPE_DIALECT : ORD_ATTR_DIALECT);
        void **place = ord_map_at(&dialect->terms[is_type], ord_span_of(info->def.name));
        check_member(l, def, info->def.name, *place);
        *place = info;
        ORD_PUSH(&l->d.scratch, l->terms, info);
    }
}

static void define_op(loader *l, const ord_dialect_def *dialect, const ord_op_def *def)
{
    ord_op_info *info = ord_define_op(&l->d, def);
    const ord_op_info *old = ord_map_get(&l->d.context->by_name, ord_span_of(def->name));
    bool is_builtin = old && dialect && old->origin != ORD_FROM_USER;
    void **twin = ord_map_at(&l->names, ord_span_of(def->name));
    check_member(l, dialect, def->name, *twin || (old && !is_builtin && !l->replaces));
    *twin = info;
    if (!is_builtin)
        ORD_PUSH(&l->d.scratch, l->ops, info);
}

static void define_all(loader *l)
{
    for (size_t i = 0; i < l->num_defs; i++)
        stage_dialect(l, l->defs[i]);
    for (size_t i = 0; i < l->num_defs; i++)
        declare_terms(l, l->dialects[i].info);
    for (size_t i = 0, next = 0; i < l->num_defs; i++) {
        const ord_dialect_def *def = l->defs[i];
        for (size_t k = 0; k < def->num_types + def->num_attributes; k++)
            ord_define_term(&l->d, l->terms.items[next++], term_at(def, k));
        for (size_t k = 0; k < def->num_ops; k++)
            define_op(l, def, &def->ops[l->d.arena->downward ? def->num_ops - 1 - k : k]);
    }
    if (l->single)
        define_op(l, NULL, l->single);
    ord_finish_constraints(&l->d);
    for (size_t i = 0; i < l->ops.count; i++)
        ord_check_inferred(&l->d, l->ops.items[i]);
}

static void make_room(void *data)
{
    loader *l = data;
    ord_context *context = l->d.context;
    for (size_t i = 0; i < l->ops.count; i++)
        ord_map_at(&context->by_name, ord_span_of(l->ops.items[i]->def->name));
    ORD_RESERVE(&context->arena, context->loaded, l->num_staged);
    ORD_RESERVE(&context->arena, context->ops, l->ops.count);
    ORD_RESERVE(&context->arena, context->terms, l->terms.count);
}

static bool is_replaced(const loader *l, const char *name)
{
    const ord_dialect_info *dialect = ord_context_dialect(l->d.context, ord_span_of(name));
    for (size_t i = 0; i < l->num_staged; i++)
        if (l->dialects[i].info == dialect)
            return true;
    return false;
}

static void drop_replaced(loader *l)
{
    ord_context *context = l->d.context;
    size_t kept = 0;
    for (size_t i = 0; i < context->ops.count; i++) {
        ord_op_info *info = (ord_op_info *)context->ops.items[i];
        if (info->origin != ORD_FROM_USER || !is_replaced(l, info->def->name)) {
            context->ops.items[kept++] = info;
            continue;
        }
        *ord_map_find(&context->by_name, ord_span_of(info->def->name)) = NULL;
        ord_models_end(info);
    }
    context->ops.count = kept;
    kept = 0;
    for (size_t i = 0; i < context->terms.count; i++)
        if (context->terms.items[i]->origin != ORD_FROM_USER ||
            !is_replaced(l, context->terms.items[i]->def.name))
            context->terms.items[kept++] = context->terms.items[i];
    context->terms.count = kept;
}

static void commit(loader *l)
{
    ord_context *context = l->d.context;
    /* The new models begin before the old ones end, as they may share what they count. */
    for (size_t i = 0; i < l->ops.count; i++)
        ord_models_begin(l->ops.items[i]);
    if (l->replaces)
        drop_replaced(l);
    for (size_t i = 0; i < l->num_staged; i++) {
        size_t at = 0;
        while (at < context->loaded.count && context->loaded.items[at] != l->dialects[i].displaced)
            at++;
        context->loaded.count += at == context->loaded.count;
        context->loaded.items[at] = l->dialects[i].info;
    }
    for (size_t i = 0; i < l->ops.count; i++) {
        ord_op_info *info = l->ops.items[i];
        *ord_map_find(&context->by_name, ord_span_of(info->def->name)) = info;
        context->ops.items[context->ops.count++] = info;
    }
    for (size_t i = 0; i < l->terms.count; i++)
        context->terms.items[context->terms.count++] = l->terms.items[i];
}

static void make_places(void *data)
{
    loader *l = data;
    for (size_t i = 0; i < l->num_defs; i++)
        if (l->defs[i] && l->defs[i]->name)
            ord_map_at(&l->d.context->dialects, ord_span_of(l->defs[i]->name));
}

static void grow_context(loader *l, void (*step)(void *))
{
    if (ord_try((ord_arena *[]){&l->d.context->arena, NULL, NULL}, step, l) != ORD_OK)
        ord_arena_raise(&l->d.scratch, ORD_NO_MEMORY);
}

static void load_or_unwind(void *data)
{
    loader *l = data;
    l->names.arena = &l->d.scratch;
    l->dialects = ORD_NEW(l->d.arena, staged, l->num_defs);
    grow_context(l, make_places);
    define_all(l);
    grow_context(l, make_room);
    commit(l);
}

void ord_loading_destroy(ord_loading *loading)
{
    ord_arena_release(&loading->terms.arena);
    ord_dialect_destroy(loading->source);
    free(loading);
}

static ord_status load(loader *l, ord_dialect *source)
{
    ord_context *context = l->d.context;
    ord_loading *loading = l->d.loading = calloc(1, sizeof *loading);
    if (!loading)
        return ORD_NO_MEMORY;
    *loading = (ord_loading){.terms.context = context, .source = source, .next = context->loads};
    if (source)
        source->refs++;
    l->d.arena = &loading->terms.arena;
    l->d.arena->downward = context->arena.downward;
    ord_status status = ord_definer_run(&l->d, load_or_unwind, l);
    if (status == ORD_OK) {
        context->loads = loading;
        return ORD_OK;
    }
    for (size_t i = 0; i < l->num_staged; i++)
        *place_of(l, l->defs[i]->name) = l->dialects[i].displaced;
    ord_loading_destroy(loading);
    return status;
}

ord_status ord_load_builtin(ord_context *context, const ord_dialect_def *def,
                            ord_origin_kind origin, ord_report *report)
{
    return load(&(loader){.d = {context, report, .origin = origin}, .defs = &def, .num_defs = 1},
                NULL);
}

ord_status ord_context_register(ord_context *context, const ord_op_def *def, ord_report *report)
{
    return load(&(loader){.d = {.context = context, .report = report}, .single = def}, NULL);
}

static void refuse_second_context(void *data)
{
    const loader *l = data;
    ord_definer *d = (ord_definer *)&l->d;
    d->name = l->defs[0]->name;
    ord_refuse(d, ORD_E_ALREADY_LOADED, "context", "the one that it was last loaded in", "another",
               "pass ORD_RELOAD");
}

static bool is_in_place(const ord_dialect *dialect, const ord_context *context)
{
    for (size_t i = 0; i < dialect->defs.count; i++) {
        const ord_dialect_info *info =
            ord_context_dialect(context, ord_span_of(dialect->defs.items[i]->name));
        if (!info || info->source != dialect)
            return false;
    }
    return true;
}

ord_status ord_dialect_load(ord_dialect *dialect, ord_context *context, unsigned flags,
                            ord_report *report)
{
    loader l = {.d = {.context = context, .report = report},
                .defs = dialect->defs.items,
                .num_defs = dialect->defs.count,
                .replaces = flags & ORD_RELOAD};
    if (!l.replaces && dialect->context_id && dialect->context_id != context->id)
        return ord_definer_run(&l.d, refuse_second_context, &l);
    if (!l.replaces && dialect->context_id && is_in_place(dialect, context))
        return ORD_OK;
    ord_status status = load(&l, dialect);
    if (status == ORD_OK)
        dialect->context_id = context->id;
    return status;
}

/* Reading and setting what handles stand for.
 *
 * A user's `apply` calls these, so they count their work and leave it to the next op to stop at the
 * limit: unwinding through that code would leak what it holds. */
#include "text/print.h"
#include "transform/interpreter.h"

static void misuse(ord_transform *t, const char *subject, const char *wanted, const char *actual)
{
    ord_transform_fail(t, ORD_DEFINITE_FAILURE, subject, wanted, actual);
    t->is_misused = true;
}

/* What has been erased drops out of a handle. */
static ord_handle contents_of(ord_transform *t, const ord_value *value, ord_handle_kind kind)
{
    /* Only operands have been checked for consumption. */
    if (!value || ord_holder_of(ORD_OF_VALUES, value)->module != t->copy ||
        t->readers[value->id] != t->op) {
        misuse(t, "handles", "that it reads its own operands", "another value");
        return (ord_handle){0};
    }
    ord_handle *handle = &t->handles[value->id];
    if (handle->kind != kind || kind == ORD_OF_TERMS)
        return handle->kind == kind ? *handle : (ord_handle){0};
    size_t count = 0;
    for (size_t i = 0; i < handle->count; i++)
        count += !ord_holder_of(kind, handle->items[i])->is_erased;
    if (count == handle->count)
        return *handle;
    t->work += ORD_WORK_OF_ENTRY * count;
    const void **kept = ORD_NEW(&t->arena, const void *, count);
    for (size_t i = 0, at = 0; i < handle->count; i++)
        if (!ord_holder_of(kind, handle->items[i])->is_erased)
            kept[at++] = handle->items[i];
    return *handle = (ord_handle){kind, kept, count, handle->born};
}

ord_ops ord_transform_ops(ord_transform *transform, const ord_value *handle)
{
    ord_handle contents = contents_of(transform, handle, ORD_OF_OPS);
    return (ord_ops){(const ord_op *const *)contents.items, contents.count};
}

ord_values ord_transform_values(ord_transform *transform, const ord_value *handle)
{
    ord_handle contents = contents_of(transform, handle, ORD_OF_VALUES);
    return (ord_values){(const ord_value *const *)contents.items, contents.count};
}

ord_terms ord_transform_parameters(ord_transform *transform, const ord_value *handle)
{
    ord_handle contents = contents_of(transform, handle, ORD_OF_TERMS);
    return (ord_terms){(const ord_term *const *)contents.items, contents.count};
}

static const char *misfit(ord_transform *t, const ord_term *type, ord_handle contents)
{
    for (size_t i = 0; i < contents.count; i++) {
        if (!contents.items || !contents.items[i])
            return "NULL";
        if (contents.kind != ORD_OF_TERMS &&
            ord_holder_of(contents.kind, contents.items[i])->module != t->rewriter.module)
            return "something that is not of the payload";
    }
    return ord_handle_misfit(&t->scratch, type, contents);
}

void ord_transform_bind(ord_transform *t, const ord_value *value, ord_handle contents)
{
    t->work += contents.count;
    const char *fault = misfit(t, value->type, contents);
    if (fault) {
        misuse(t,
               ord_format(&t->scratch, "%s #%u", value->op ? "result" : "argument",
                          (unsigned)value->index),
               ord_format(&t->scratch, "what %s can stand for",
                          ord_term_show(&t->scratch, value->type)),
               fault);
        contents.count = 0;
    }
    contents.born = t->time;
    t->handles[value->id] = contents;
}

void ord_transform_set(ord_transform *t, const ord_value *result, ord_handle contents)
{
    if (!result || result->op != t->op)
        misuse(t, "results", "that it sets its own", "another value");
    else if (t->handles[result->id].kind != ORD_UNSET)
        misuse(t, ord_format(&t->scratch, "result #%u", (unsigned)result->index), "it set once",
               "it set twice");
    else
        ord_transform_bind(t, result, contents);
}

static void set_copy(ord_transform *t, const ord_value *result, ord_handle_kind kind,
                     const void *items, size_t count)
{
    t->work += ORD_WORK_OF_ENTRY * count;
    const void *const *copy = items ? ord_arena_copy(&t->arena, items, count, sizeof *copy) : NULL;
    ord_transform_set(t, result, (ord_handle){kind, copy, count, 0});
}

void ord_transform_set_ops(ord_transform *transform, const ord_value *result, ord_ops ops)
{
    set_copy(transform, result, ORD_OF_OPS, ops.items, ops.count);
}

void ord_transform_set_values(ord_transform *transform, const ord_value *result, ord_values values)
{
    set_copy(transform, result, ORD_OF_VALUES, values.items, values.count);
}

void ord_transform_set_parameters(ord_transform *transform, const ord_value *result,
                                  ord_terms parameters)
{
    set_copy(transform, result, ORD_OF_TERMS, parameters.items, parameters.count);
}

bool ord_is_first(ord_map *seen, ord_handle_kind kind, const void *item)
{
    const ord_term *term = item;
    void **place = ord_map_at(
        seen, kind == ORD_OF_TERMS ? (ord_span){(const char *)&term->meaning, sizeof term->meaning}
                                   : ORD_ADDRESS_KEY(item));
    bool is_new = !*place;
    *place = seen;
    return is_new;
}

void ord_transform_set_merged(ord_transform *t, const ord_value *result, ord_values handles,
                              bool deduplicates)
{
    ord_handle_kind kind = ORD_OF_OPS;
    ord_map seen = {.arena = &t->scratch, .copy_keys = true};
    ORD_VEC(const void *) all = {0};
    for (size_t i = 0; i < handles.count; i++) {
        ord_handle part = contents_of(t, handles.items[i], t->handles[handles.items[i]->id].kind);
        if (part.count && all.count && part.kind != kind) {
            misuse(t, "operands", "handles of one kind", "several kinds");
            return;
        }
        kind = part.count ? part.kind : kind;
        ord_transform_spend(t, ORD_WORK_OF_ENTRY * part.count);
        for (size_t k = 0; k < part.count; k++)
            if (!deduplicates || ord_is_first(&seen, kind, part.items[k]))
                ORD_PUSH(&t->scratch, all, part.items[k]);
    }
    set_copy(t, result, kind, all.items, all.count);
}

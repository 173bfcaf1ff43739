/* What handles stand for, and when they stop being valid.
 *
 * Consuming a handle stamps its ops, and all inside them, with the time. Any older handle to a
 * stamped op is invalid, so no consumption has to search the other handles. */
#include "ir/walk.h"
#include "text/print.h"
#include "transform/interpreter.h"

void ord_transform_spend(ord_transform *t, size_t work)
{
    enum { MOST_WORK = 1 << 27 };
    t->work += work;
    if (t->work <= MOST_WORK)
        return;
    ord_report *report = t->rewriter.report;
    ord_report_add(report, &report->entries, ORD_E_LIMIT, t->op->at,
                   "ops applied and entries of handles",
                   ord_format(&t->arena, "at most the limit of %d", MOST_WORK), "more");
    ord_arena_raise(&t->arena, ORD_PAST_LIMIT);
}

static void misuse(ord_transform *t, const char *subject, const char *wanted, const char *actual)
{
    if (!t->is_misused)
        ord_transform_fail(t, ORD_DEFINITE_FAILURE, subject, wanted, actual);
    t->is_misused = true;
}

static const ord_op *holder_of(ord_handle_kind kind, const void *item)
{
    const ord_value *value = item;
    return kind == ORD_OF_OPS ? item : value->op ? value->op : value->block->region->op;
}

static bool is_of_script(const ord_transform *t, const ord_value *value)
{
    return value && holder_of(ORD_OF_VALUES, value)->module == t->copy;
}

/* What has been erased drops out of a handle. */
static ord_handle contents_of(ord_transform *t, const ord_value *value, ord_handle_kind kind)
{
    if (!is_of_script(t, value)) {
        misuse(t, "handle", "a value of the script", "another");
        return (ord_handle){0};
    }
    ord_handle *handle = &t->handles[value->id];
    if (handle->kind != kind || kind == ORD_OF_TERMS)
        return handle->kind == kind ? *handle : (ord_handle){0};
    size_t count = 0;
    for (size_t i = 0; i < handle->count; i++)
        count += !holder_of(kind, handle->items[i])->is_erased;
    if (count == handle->count)
        return *handle;
    const void **kept = ORD_NEW(&t->arena, const void *, count);
    for (size_t i = 0, at = 0; i < handle->count; i++)
        if (!holder_of(kind, handle->items[i])->is_erased)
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

/* ORD_UNSET for a type of another dialect, which may hold any kind. */
static ord_handle_kind kind_of(const ord_term *type)
{
    static const struct {
        const char *name;
        ord_handle_kind kind;
    } kinds[] = {{"transform.any_op", ORD_OF_OPS},       {"transform.op", ORD_OF_OPS},
                 {"transform.any_value", ORD_OF_VALUES}, {"transform.any_param", ORD_OF_TERMS},
                 {"transform.param", ORD_OF_TERMS},      {"transform.type", ORD_OF_TERMS},
                 {"transform.affine_map", ORD_OF_TERMS}};
    for (size_t i = 0; i < ORD_COUNT(kinds); i++)
        if (strcmp(type->text, kinds[i].name) == 0)
            return kinds[i].kind;
    return ORD_UNSET;
}

/* What is wrong with it in a handle of that type, or NULL. */
static const char *misfit(ord_transform *t, const ord_term *type, ord_handle_kind kind,
                          const void *item)
{
    static const char *const nouns[] = {"", "an op", "a value", "a parameter"};
    if (!item)
        return "NULL";
    if (kind_of(type) && kind_of(type) != kind)
        return nouns[kind];
    if (kind != ORD_OF_TERMS && holder_of(kind, item)->module != t->rewriter.module)
        return "something that is not of the payload";
    if (strcmp(type->text, "transform.op") != 0)
        return NULL;
    ord_span quoted = ord_span_trim(ord_term_plain_body(type));
    ord_span name = ord_term_span(((const ord_op *)item)->name);
    return quoted.length < 2 || ord_span_equal((ord_span){quoted.text + 1, quoted.length - 2}, name)
               ? NULL
               : ord_format(&t->arena, "'%s'", ord_excerpt(&t->arena, name));
}

void ord_transform_bind(ord_transform *t, const ord_value *value, ord_handle contents)
{
    ord_transform_spend(t, contents.count);
    for (size_t i = 0; i < contents.count; i++) {
        const char *fault = misfit(t, value->type, contents.kind, contents.items[i]);
        if (!fault)
            continue;
        misuse(
            t,
            ord_format(&t->arena, "%s #%u", value->op ? "result" : "argument",
                       (unsigned)value->index),
            ord_format(&t->arena, "what %s can stand for", ord_term_show(&t->arena, value->type)),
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
        misuse(t, ord_format(&t->arena, "result #%u", (unsigned)result->index), "it set once",
               "it set twice");
    else
        ord_transform_bind(t, result, contents);
}

static void set_copy(ord_transform *t, const ord_value *result, ord_handle_kind kind,
                     const void *items, size_t count)
{
    ord_transform_set(
        t, result,
        (ord_handle){kind, ord_arena_copy(&t->arena, items, count, sizeof(void *)), count, 0});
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

/* Whether the set has not had it before. */
static bool is_first(ord_map *seen, ord_handle_kind kind, const void *item)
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
    ord_map seen = {.arena = &t->arena, .copy_keys = true};
    ORD_VEC(const void *) all = {0};
    for (size_t i = 0; i < handles.count; i++) {
        ord_handle part = contents_of(t, handles.items[i], t->handles[handles.items[i]->id].kind);
        if (part.count && all.count && part.kind != kind) {
            misuse(t, "operands", "handles of one kind", "several kinds");
            return;
        }
        kind = part.count ? part.kind : kind;
        ord_transform_spend(t, 4 * part.count);
        for (size_t k = 0; k < part.count; k++)
            if (!deduplicates || is_first(&seen, kind, part.items[k]))
                ORD_PUSH(&t->arena, all, part.items[k]);
    }
    ord_transform_set(t, result, (ord_handle){kind, all.items, all.count, 0});
}

static ord_consumption *consumption_of(ord_transform *t, const ord_op *op)
{
    while (t->consumed.count <= op->id)
        ORD_PUSH(&t->arena, t->consumed, (ord_consumption){0});
    return &t->consumed.items[op->id];
}

bool ord_operands_are_valid(ord_transform *t, const ord_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        ord_handle handle = t->handles[op->operands[i]->id];
        ord_transform_spend(t, handle.count);
        for (size_t k = 0; handle.kind != ORD_OF_TERMS && k < handle.count; k++) {
            ord_consumption last = *consumption_of(t, holder_of(handle.kind, handle.items[k]));
            if (last.time <= handle.born)
                continue;
            t->reason = (ord_failure_reason){
                op, last.consumer, ord_format(&t->arena, "operand #%zu", i),
                "a handle that is still valid",
                ord_format(&t->arena, "one to what '%s' has consumed",
                           ord_excerpt(&t->arena, ord_term_span(last.consumer->name)))};
            return false;
        }
    }
    return true;
}

bool ord_consume_operand(ord_transform *t, const ord_op *op, size_t index)
{
    ord_handle handle = t->handles[op->operands[index]->id];
    const ord_transform_model *model = &op->info->transform;
    bool may_repeat = handle.count < 2 || model->allows_repeated_handles(op, model->user);
    ord_map seen = {.arena = &t->arena, .copy_keys = true};
    t->time++;
    for (size_t i = 0; handle.kind != ORD_OF_TERMS && i < handle.count; i++) {
        if (!may_repeat && !is_first(&seen, handle.kind, handle.items[i])) {
            ord_transform_fail(
                t, ORD_DEFINITE_FAILURE, ord_format(&t->arena, "operand #%zu", index),
                "a handle that lists each thing once, as it is consumed", "one with a repeat");
            return false;
        }
        ORD_WALK (walk, holder_of(handle.kind, handle.items[i])) {
            if (walk.event != ORD_ENTER_OP)
                continue;
            ord_transform_spend(t, 1);
            walk.skip = consumption_of(t, walk.op)->time == t->time;
            *consumption_of(t, walk.op) = (ord_consumption){t->time, op};
        }
    }
    return true;
}

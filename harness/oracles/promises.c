/* Properties 5 to 7 of docs/reference/buffers.md. They read only the two modules, and no pass's
 * analysis. */
#include "buf/buf.h"
#include "oracles/miscompile.h"

typedef struct outcome {
    const ord_module *before, *after;
} outcome;

static bool is_root(const ord_value *buffer)
{
    return buffer->op ? ord_op_is(buffer->op, "buf.alloc") : ord_is_parameter(buffer);
}

static const ord_op *next_named(const ord_module *module, const ord_op *op, const char *name)
{
    do
        op = ord_op_following(op, module->root);
    while (op && !ord_op_is(op, name));
    return op;
}

/* Walks the ops of that name in both modules at once, while both have one. */
#define EACH_PAIR(o, old, new, name)                                                               \
    for (const ord_op *old = (o)->before->root, *new = (o)->after->root;                           \
         (old = next_named((o)->before, old, name)) && (new = next_named((o)->after, new, name));)

/* A buffer that comes out of another op has no definition at which a pass could flatten it. */
static const char *unflat_access(const outcome *o, bool may_have_offset)
{
    ord_buf_access access;
    ORD_EACH_NESTED (op, o->after->root) {
        const ord_value *buffer =
            ord_buf_access_of(op, &access) ? op->operands[access.buffer] : NULL;
        if (!buffer || !(is_root(buffer) || ord_op_is(buffer->op, "buf.decl")))
            continue;
        ord_buf_layout layout = ord_buf_layout_of(buffer->type);
        if (layout.rank != 1 || layout.has_strides)
            return "an access that is not flat";
        if (layout.offset && !may_have_offset)
            return "an access of a buffer with an offset";
    }
    EACH_PAIR(o, old, new, "func.func")
    if (!ord_term_equal(ord_op_peek_attr(old, "function_type"),
                        ord_op_peek_attr(new, "function_type")))
        return "another signature";
    return NULL;
}

static const char *after_flattening(const outcome *o)
{
    return unflat_access(o, false);
}

static const char *after_cleanup(const outcome *o)
{
    ORD_EACH_NESTED (op, o->after->root)
        if (ord_op_is(op, "buf.data") && !is_root(op->operands[0]))
            return "a pointer that is not taken from a root";
    return unflat_access(o, true);
}

static bool has_bf16_storage(ord_value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ord_term *type = values[i]->type;
        if ((ord_type_is_buffer(type) || ord_type_is_pointer(type)) &&
            ord_span_is(ord_term_span(ord_type_element(ord_buf_layout_of(type).element)), "bf16"))
            return true;
    }
    return false;
}

static const char *after_bf16_storage(const outcome *o)
{
    ORD_WALK (walk, o->after->root)
        if (walk.event == ORD_ENTER_OP
                ? has_bf16_storage(walk.op->results, walk.op->num_results)
                : walk.event == ORD_ENTER_BLOCK &&
                      has_bf16_storage(walk.block->arguments, walk.block->num_arguments))
            return "a buffer or a pointer of bf16";
    return NULL;
}

static int64_t bytes_of(const ord_value *value)
{
    if (!ord_type_is_buffer(value->type))
        return 0;
    ord_buf_layout layout = ord_buf_layout_of(value->type);
    return ord_buf_span(&layout) * ord_buf_bytes(layout.element);
}

/* Of those of constant size. A double cannot overflow, and is exact for any that could be run. */
static double allocated_bytes(const ord_module *module)
{
    double sum = 0;
    ORD_EACH_NESTED (op, module->root)
        if (ord_op_is(op, "buf.alloc") && !op->num_operands)
            sum += (double)bytes_of(op->results[0]);
    return sum;
}

static const char *after_reuse(const outcome *o)
{
    return allocated_bytes(o->after) > allocated_bytes(o->before) ? "more allocated bytes" : NULL;
}

static const char *after_widening(const outcome *o)
{
    static const char *const resized = "a root of another size";
    EACH_PAIR(o, old, new, "buf.alloc")
    if (bytes_of(old->results[0]) != bytes_of(new->results[0]))
        return resized;
    EACH_PAIR(o, old, new, "func.func")
    {
        const ord_block *was = old->regions[0]->first, *is = new->regions[0]->first;
        for (size_t i = 0; was && is && i < ORD_MIN(was->num_arguments, is->num_arguments); i++)
            if (bytes_of(was->arguments[i]) != bytes_of(is->arguments[i]))
                return resized;
    }
    return NULL;
}

static const char *after_allreduce(const outcome *o)
{
    return next_named(o->after, o->after->root, "buf.allreduce") ? "an allreduce" : NULL;
}

static const struct {
    const char *pass;
    const char *(*broken)(const outcome *o);
} promises[] = {
    {"buf-flatten", after_flattening},        {"buf-cleanup", after_cleanup},
    {"buf-storage-reuse", after_reuse},       {"buf-vector-locals", after_widening},
    {"buf-vector-rewrite", after_widening},   {"buf-allreduce", after_allreduce},
    {"buf-bf16-storage", after_bf16_storage},
};

const char *ord_broken_promise(const ord_pass *pass, const ord_module *before,
                               const ord_module *after)
{
    for (size_t i = 0; i < ORD_COUNT(promises); i++)
        if (strcmp(promises[i].pass, pass->name) == 0)
            return promises[i].broken(&(outcome){before, after});
    return NULL;
}

bool ord_pass_rounds_late(const ord_pass *pass)
{
    return strcmp(pass->name, "buf-bf16-compute") == 0;
}

/* Giving every buffer rank 1 and every access one index. */
#include "lower/lower.h"

/* An index that is a value, or if that is NULL a constant. */
typedef struct number {
    ord_value *value;
    int64_t constant;
} number;

/* A buffer that has a flat twin. */
typedef struct flattened {
    ord_value *flat;
    ord_operands sizes; /* Its own dynamic extents. */
} flattened;

typedef struct lineariser {
    ord_pass_run *run;
    ord_linearising how;
    flattened *of; /* By the id of the old buffer. */
} lineariser;

/* ---- Arithmetic ---- */

static ord_value *value_of(ord_place place, number n)
{
    return n.value ? n.value : ord_emit_index(place, n.constant);
}

static bool is(number n, int64_t constant)
{
    return !n.value && n.constant == constant;
}

static number emit(ord_place place, const char *name, number a, number b)
{
    ord_value *left = value_of(place, a), *right = value_of(place, b);
    return (number){.value = ord_emit_binary(place, name, left, right)};
}

static number plus(ord_place place, number a, number b)
{
    int64_t sum;
    if (!a.value && !b.value && !__builtin_add_overflow(a.constant, b.constant, &sum))
        return (number){.constant = sum};
    return is(a, 0) ? b : is(b, 0) ? a : emit(place, "arith.addi", a, b);
}

/* A value times 0 is left so: as a constant, an index into an empty buffer would not verify. */
static number times(ord_place place, number a, number b)
{
    int64_t product;
    if (!a.value && !b.value && !__builtin_mul_overflow(a.constant, b.constant, &product))
        return (number){.constant = product};
    return is(a, 0) || is(b, 1) ? a : is(a, 1) ? b : emit(place, "arith.muli", a, b);
}

/* `next` counts the dynamic ones so far. Even a constant size stays a value, as it may be negative.
 */
static number extent_of(const ord_buf_layout *layout, ord_operands sizes, size_t axis, size_t *next)
{
    return layout->shape[axis] == ORD_BUF_DYNAMIC ? (number){.value = sizes.items[(*next)++]}
                                                  : (number){.constant = layout->shape[axis]};
}

/* Of a buffer with a dynamic extent, from element `first` on. */
static ord_value *emit_span(ord_place place, const ord_buf_layout *layout, ord_operands sizes,
                            int64_t first)
{
    number span = {.constant = 1};
    for (size_t i = 0, next = 0; i < layout->rank; i++) {
        number extent = extent_of(layout, sizes, i, &next);
        if (!layout->has_strides) {
            span = times(place, span, extent);
            continue;
        }
        number last = plus(place, extent, (number){.constant = -1});
        span = plus(place, span, times(place, last, (number){.constant = layout->strides[i]}));
    }
    span = plus(place, span, (number){.constant = layout->offset - first});
    /* With an extent of 0 the sum can be less. */
    if (layout->has_strides)
        span = emit(place, "arith.maxsi", span, (number){0});
    return value_of(place, span);
}

/* ---- Definitions ---- */

static bool is_flat(const lineariser *l, const ord_buf_layout *layout)
{
    return layout->rank == 1 && !layout->has_strides && (l->how.keeps_offset || !layout->offset);
}

/* Sets `size` if the flat extent is dynamic. */
static const ord_term *flat_type(const lineariser *l, ord_place place, const ord_value *buffer,
                                 ord_operands sizes, ord_value **size)
{
    ord_buf_layout old = ord_buf_layout_of(buffer->type), flat = old;
    flat.rank = 1;
    flat.has_strides = false;
    flat.offset = l->how.keeps_offset ? old.offset : 0;
    int64_t span = ord_buf_span(&old);
    flat.shape[0] = sizes.count ? ORD_BUF_DYNAMIC : span ? span - flat.offset : 0;
    *size = sizes.count ? emit_span(place, &old, sizes, flat.offset) : NULL;
    return ord_make_buffer_type(l->run->module, &flat);
}

static void flatten_definition(lineariser *l, ord_op *op)
{
    ord_value *old = op->results[0], *size;
    ord_buf_layout layout = ord_buf_layout_of(old->type);
    if (is_flat(l, &layout))
        return;
    ord_operands sizes = ord_sizes_of(op);
    const ord_term *type = flat_type(l, ord_place_before(op), old, sizes, &size);
    ord_op_splice_operands(op, op->num_operands - sizes.count, sizes.count, &size, size != NULL);
    l->of[old->id] = (flattened){ord_renew(l->run, old, type), sizes};
}

static void view_parameter(lineariser *l, ord_place place, ord_value *parameter)
{
    ord_buf_layout layout = ord_buf_layout_of(parameter->type);
    if (is_flat(l, &layout) && !l->how.views_plain_parameters)
        return;
    ord_value **dims = ORD_NEW(&l->run->scratch, ord_value *, layout.rank), *size;
    ord_operands sizes = {dims, 0};
    for (size_t i = 0; i < layout.rank; i++) {
        if (layout.shape[i] != ORD_BUF_DYNAMIC)
            continue;
        dims[sizes.count] = ord_emit_value(place, "buf.dim", ORD_USING(parameter),
                                           ord_make_index_type(l->run->module));
        ord_op_set_int(dims[sizes.count++]->op, "axis", (int64_t)i);
    }
    const ord_term *type = flat_type(l, place, parameter, sizes, &size);
    l->of[parameter->id] = (flattened){
        ord_emit_view(place, parameter, type, (ord_operands){&size, size != NULL}), sizes};
}

/* The signature stays, so each parameter that is accessed gets a flat view at the entry. */
static void view_parameters(lineariser *l)
{
    bool *is_accessed = ORD_BY_VALUE(l->run, bool);
    ORD_VEC(ord_op *) functions = {0};
    ord_buf_access access;
    ORD_EACH_NESTED (op, l->run->module->root) {
        if (ord_buf_access_of(op, &access))
            is_accessed[op->operands[access.buffer]->id] = true;
        else if (ord_op_is(op, "func.func") && op->regions[0]->first)
            ORD_PUSH(&l->run->scratch, functions, op);
    }
    for (size_t i = 0; i < functions.count; i++) {
        ord_block *entry = functions.items[i]->regions[0]->first;
        ord_place top = ord_place_at_top(entry, functions.items[i]);
        for (size_t k = 0; k < entry->num_arguments; k++)
            if (is_accessed[entry->arguments[k]->id])
                view_parameter(l, top, entry->arguments[k]);
    }
}

/* ---- Uses ---- */

static number element_number(const lineariser *l, ord_op *op, const ord_buf_access *access,
                             const ord_buf_layout *layout, ord_operands sizes)
{
    ord_place place = ord_place_before(op);
    number sum = {0};
    for (size_t i = 0, next = 0; i < layout->rank; i++) {
        number index = {.value = op->operands[access->buffer + 1 + i]};
        if (ord_constant_int(index.value, &index.constant))
            index.value = NULL;
        if (layout->has_strides)
            index = times(place, index, (number){.constant = layout->strides[i]});
        else
            sum = times(place, sum, extent_of(layout, sizes, i, &next));
        sum = plus(place, sum, index);
    }
    return plus(place, sum, (number){.constant = l->how.keeps_offset ? 0 : layout->offset});
}

static void rewrite_access(const lineariser *l, ord_op *op, flattened twin)
{
    ord_buf_access access;
    ord_buf_access_of(op, &access);
    ord_buf_layout layout = ord_buf_layout_of(op->operands[access.buffer]->type);
    op->operands[access.buffer] = twin.flat;
    if (access.is_reduction || is_flat(l, &layout))
        return;
    number element = element_number(l, op, &access, &layout, twin.sizes);
    ord_value *index = value_of(ord_place_before(op), element);
    ord_op_splice_operands(op, access.buffer + 1, access.num_indices, &index, 1);

    int64_t stride = layout.has_strides ? layout.strides[layout.rank - 1] : 1;
    if (access.ramp == 1 || stride == 1)
        return;
    /* A ramp that reaches so far traps, as it did before. */
    if (__builtin_mul_overflow(stride, access.ramp_stride, &stride) || stride >= ORD_BUF_MOST_BYTES)
        stride = ORD_BUF_MOST_BYTES - 1;
    ord_op_set_int(op, "ramp_stride", stride);
}

static void fold_dim(const lineariser *l, ord_op *op, flattened twin)
{
    ord_buf_layout layout = ord_buf_layout_of(op->operands[0]->type);
    layout.rank = (size_t)ord_attr_int(ord_op_peek_attr(op, "axis"));
    ord_value *size = twin.sizes.items[ord_buf_num_dynamic(&layout)];
    /* As a constant it could be out of range for an access that is never run, and not verify. */
    if (ord_op_is(size->op, "arith.constant"))
        size = ord_emit_binary_with(ord_place_before(op), "arith.addi", size, 0);
    ord_forward(l->run, op->results[0], size);
    ord_op_detach(op);
}

/* What is passed on as a whole must keep its type, and so gets a view or a cast at that place. */
static void restore_type(const lineariser *l, ord_op *op, size_t at)
{
    ord_value *old = op->operands[at], *now = ord_forwarded(l->run, old);
    if (ord_term_equal(old->type, now->type))
        return;
    ord_place place = ord_place_for_use(op, now);
    if (ord_type_is_pointer(old->type)) {
        op->operands[at] = ord_emit_value(place, "buf.cast", ORD_USING(now), old->type);
        return;
    }
    /* A view's own pointer keeps the chain as short as it was. */
    ord_value *pointer =
        ord_op_is(now->op, "buf.decl") ? now->op->operands[0] : ord_emit_data(place, now);
    op->operands[at] = ord_emit_decl(place, pointer, old->type, l->of[old->id].sizes);
}

static void rewrite_uses(const lineariser *l, ord_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_value *old = op->operands[i];
        ord_use use = ord_use_of(op, i);
        if (use == ORD_USE_NONE || old->id >= l->run->num_old_values)
            continue;
        flattened twin = l->of[old->id];
        if (use == ORD_USE_ACCESS && twin.flat)
            rewrite_access(l, op, twin);
        else if (use == ORD_USE_DIM && twin.flat && old->op)
            fold_dim(l, op, twin);
        else if (use == ORD_USE_LENT || use == ORD_USE_ESCAPES)
            restore_type(l, op, i);
    }
}

void ord_linearise(ord_pass_run *run, ord_linearising how)
{
    lineariser l = {run, how, ORD_BY_VALUE(run, flattened)};
    uint32_t num_old_ops = run->module->num_ops;
    ord_need_program_order(run);
    view_parameters(&l);
    ORD_EACH_OLD_OP (op, run) {
        if (op->id >= num_old_ops)
            continue;
        if (ord_defines_buffer(op))
            flatten_definition(&l, op);
        else if (how.at_data && ord_op_is(op, "buf.data"))
            how.at_data(run, how.user, op);
        else
            rewrite_uses(&l, op);
    }
}

void ord_lower_flatten(ord_pass_run *run)
{
    ord_linearise(run, (ord_linearising){.views_plain_parameters = true});
}

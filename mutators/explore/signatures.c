/* Mutators that change an op's operands and types in concert, so that they still agree and the
 * checks behind the generated ones are reached. They need no definition. */
#include "explore/terms.h"

typedef const ord_term *type_edit(ord_mutation *m, const ord_term *type, const void *how);

static void edit_in_place(ord_mutation *m, ord_value *const *values, size_t count, type_edit *edit,
                          const void *how)
{
    for (size_t i = 0; i < count; i++) {
        const ord_term *part, *type = edit(m, values[i]->type, how);
        values[i]->type = ord_type_fault(type, &part) ? values[i]->type : type;
    }
}

/* Its operands and results, and everything that its regions define. */
static bool edit_all_types(ord_mutation *m, ord_op *op, type_edit *edit, const void *how)
{
    bool has_changed = false;
    for (size_t i = 0; i < (size_t)op->num_operands + op->num_results; i++) {
        const ord_term *part, *old = ord_value_at(op, i)->type, *new = edit(m, old, how);
        if (new == old || ord_type_fault(new, &part))
            continue;
        ord_retype(m, op, i, new);
        has_changed = true;
    }
    ORD_WALK (walk, op) {
        if (has_changed && walk.event == ORD_ENTER_BLOCK)
            edit_in_place(m, walk.block->arguments, walk.block->num_arguments, edit, how);
        else if (has_changed && walk.event == ORD_ENTER_OP && walk.op != op)
            edit_in_place(m, walk.op->results, walk.op->num_results, edit, how);
    }
    return has_changed;
}

static const ord_term *with_element(ord_mutation *m, const ord_term *type, const void *how)
{
    const ord_term *const *pair = how;
    return ord_type_element(type) == pair[0] ? ord_make_with_element(m->e.module, type, pair[1])
                                             : type;
}

static const ord_term *some_type(ord_mutation *m, const ord_op *op)
{
    return ord_value_at(op, ord_below(m, (size_t)op->num_operands + op->num_results))->type;
}

static bool retype_elements(ord_mutation *m, ord_op *op)
{
    const ord_term *old = ord_type_element(some_type(m, op));
    return edit_all_types(m, op, with_element, (const ord_term *[]){old, ord_other_scalar(m)});
}

typedef enum shape_edit {
    TO_KIND,
    TO_RANK_ZERO,
    TO_ELEMENT,
    DROP_FIRST,
    DROP_LAST,
    ADD_FIRST,
    ADD_LAST,
    REPLACE_SIZE,
    NUM_SHAPE_EDITS
} shape_edit;

typedef struct reshaping {
    shape_edit edit;
    const ord_term *model; /* Only types of its kind are changed. */
    ord_kind kind;
    int64_t old_size, size;
} reshaping;

static const ord_term *with_shape(ord_mutation *m, const ord_term *type, const void *how)
{
    const reshaping *r = how;
    const ord_term *element = ord_type_element(type);
    ord_ints old = ord_type_shape(type);
    if (!ord_type_is_shaped(r->model))
        return type == r->model
                   ? ord_shaped_type(&m->e, r->kind, (ord_ints){&r->size, r->edit % 2}, type)
                   : type;
    if (!ord_type_is_shaped(type) || (r->edit <= TO_ELEMENT && type->kind != r->model->kind))
        return type;
    if (r->edit == TO_ELEMENT)
        return element;
    ORD_VEC(int64_t) sizes = {0};
    if (r->edit == ADD_FIRST)
        ORD_PUSH(m->e.scratch, sizes, r->size);
    for (size_t i = r->edit == DROP_FIRST;
         r->edit != TO_RANK_ZERO && i + (r->edit == DROP_LAST) < old.count; i++)
        ORD_PUSH(m->e.scratch, sizes,
                 r->edit == REPLACE_SIZE && old.items[i] == r->old_size ? r->size : old.items[i]);
    if (r->edit == ADD_LAST)
        ORD_PUSH(m->e.scratch, sizes, r->size);
    return ord_shaped_type(&m->e, r->edit == TO_KIND ? r->kind : (ord_kind)type->kind,
                           (ord_ints){sizes.items, sizes.count}, element);
}

static bool reshape_together(ord_mutation *m, ord_op *op)
{
    reshaping r = {.edit = (shape_edit)ord_below(m, NUM_SHAPE_EDITS)};
    r.model = some_type(m, op);
    r.kind = (ord_kind)(ORD_TYPE_VECTOR + ord_below(m, ORD_TYPE_DIALECT - ORD_TYPE_VECTOR));
    ord_ints shape = ord_type_shape(r.model);
    r.old_size = shape.count ? shape.items[ord_below(m, shape.count)] : 1;
    r.size = ord_random_boundary(&m->e, r.old_size);
    r.size = r.size < 0 ? ORD_DYNAMIC : r.size;
    return edit_all_types(m, op, with_shape, &r);
}

/* The type of one of the op's values, of a value in the donor, or any. */
static const ord_term *likely_type(ord_mutation *m, const ord_op *op)
{
    size_t source = ord_below(m, 4);
    const ord_op *model = source == 0 ? op : source < 3 ? ord_donor_op(m, op->name->text) : NULL;
    if (!model || !ord_has_values(m, model))
        return ord_one_in(m->e.random, 3) ? ord_make_index_type(m->e.module)
                                          : ord_random_type(&m->e);
    return ord_term_clone(m->e.module, some_type(m, model), m->e.scratch);
}

static bool replace_type(ord_mutation *m, ord_op *op)
{
    size_t at = ord_below(m, (size_t)op->num_operands + op->num_results);
    const ord_term *old = ord_value_at(op, at)->type, *new = likely_type(m, op);
    bool takes_all = ord_one_in(m->e.random, 2);
    for (size_t i = 0; new != old &&i < (size_t)op->num_operands + op->num_results; i++)
        if (i == at || (takes_all && ord_value_at(op, i)->type == old))
            ord_retype(m, op, i, new);
    return new != old;
}

static bool swap_types(ord_mutation *m, ord_op *op)
{
    size_t count = (size_t)op->num_operands + op->num_results;
    size_t first = ord_below(m, count), second = ord_below(m, count);
    const ord_term *a = ord_value_at(op, first)->type, *b = ord_value_at(op, second)->type;
    if (a == b)
        return false;
    ord_retype(m, op, first, b);
    ord_retype(m, op, second, a);
    return true;
}

static bool retype_argument(ord_mutation *m, ord_op *op)
{
    ord_block *block = ord_random_block(&m->e, op->regions[ord_below(m, op->num_regions)]);
    if (!block || !block->num_arguments)
        return false;
    ord_value *argument = block->arguments[ord_below(m, block->num_arguments)];
    const ord_term *type =
        ord_one_in(m->e.random, 2) ? ord_edit_shape(m, argument->type) : likely_type(m, op);
    if (!type || type == argument->type)
        return false;
    ord_orphan(&m->e, argument)->type = type;
    return true;
}

/* An op without segment sizes has one group. */
static bool resize_group(ord_mutation *m, ord_op *op)
{
    ord_ints segments = ord_operand_segments(op);
    size_t group = ord_below(m, segments.count), start = 0;
    for (size_t i = 0; i < group; i++)
        start += (size_t)segments.items[i];
    size_t size = segments.count ? (size_t)segments.items[group] : op->num_operands;
    size_t removed = size && ord_one_in(m->e.random, 2) ? 1 + ord_below(m, size) : 0;
    ord_value *added = removed ? NULL : ord_conjure_outside(&m->e, op, likely_type(m, op));
    ord_op_splice_operands(op, start + size - removed, removed, &added, !removed);
    if (!segments.count)
        return true;
    int64_t *sizes = ord_arena_copy(m->e.scratch, segments.items, segments.count, sizeof *sizes);
    sizes[group] = (int64_t)(size - removed + !removed);
    ord_set_sizes(op, ORD_SEGMENTS_NAME, (ord_ints){sizes, segments.count});
    return true;
}

static bool has_segments(const ord_mutation *m, const ord_op *op)
{
    return ord_has_operands(m, op) && ord_operand_segments(op).count > 1;
}

static bool shift_segments(ord_mutation *m, ord_op *op)
{
    ord_ints segments = ord_operand_segments(op);
    size_t from = ord_below(m, segments.count), to = ord_below(m, segments.count);
    if (from == to || !segments.items[from])
        return false;
    int64_t *sizes = ord_arena_copy(m->e.scratch, segments.items, segments.count, sizeof *sizes);
    int64_t moved = 1 + (int64_t)ord_below(m, (size_t)sizes[from]);
    sizes[from] -= moved;
    sizes[to] += moved;
    ord_set_sizes(op, ORD_SEGMENTS_NAME, (ord_ints){sizes, segments.count});
    return true;
}

static const ord_mutator rows[] = {
    {"retype-elements", "change one element type throughout an op", ord_has_values, retype_elements,
     .family = ORD_EXPLORES},
    {"reshape-together", "change the rank, a size or the kind of all an op's types alike",
     ord_has_values, reshape_together, .family = ORD_EXPLORES},
    {"replace-type", "give a value the type of another, from this op or another module",
     ord_has_values, replace_type, .family = ORD_EXPLORES},
    {"swap-types", "exchange the types of two of an op's values", ord_has_values, swap_types,
     .family = ORD_EXPLORES},
    {"retype-argument", "change a block argument's type, and not that of its uses", ord_has_regions,
     retype_argument, .family = ORD_EXPLORES},
    {"resize-group", "add an operand of any type to a group, or drop some", ord_is_inner_op,
     resize_group, .family = ORD_EXPLORES},
    {"shift-segments", "count operands to another group", has_segments, shift_segments,
     .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_signature_edits, rows);

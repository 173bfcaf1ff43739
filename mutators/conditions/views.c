/* Memory: arguments, globals and allocations, and the ways in which memrefs come to alias. */
#include "conditions/scene.h"

static const ord_term *row_of(ord_author *a, ord_kind kind, size_t length, const ord_term *element)
{
    return ord_shaped_type(a->e, kind, ORD_INTS((int64_t)length), element);
}

static ord_storage *new_storage(ord_author *a, const ord_term *type, const uint64_t *cells,
                                size_t length)
{
    ord_storage *storage = ORD_NEW(a->e->scratch, ord_storage, 1);
    storage->type = type;
    for (size_t i = 0; i < length; i++)
        storage->hoped[i] = cells[i];
    return storage;
}

static const ord_belief *whole_view(ord_author *a, ord_value *value, ord_storage *storage)
{
    size_t length = (size_t)ord_type_shape(storage->type).items[0];
    return ord_believe(
        a,
        (ord_belief){
            .kind = ORD_VIEW, .value = value, .storage = storage, .stride = 1, .length = length});
}

ord_storage *ord_add_global(ord_author *a, const ord_term *element, const uint64_t *cells,
                            size_t length, bool is_constant)
{
    ord_storage *storage =
        new_storage(a, row_of(a, ORD_TYPE_MEMREF, length, element), cells, length);
    ord_op *op = ord_emit(ord_place_at_top(a->scene->top, NULL), "memref.global", ORD_NOTHING);
    ord_op_set_attr(op, "sym_name", ord_fresh_name(a->e, "g"));
    ord_op_set_attr(op, "type", storage->type);
    ord_op_set_attr(
        op, "initial_value",
        ord_make_dense(a->e->module, row_of(a, ORD_TYPE_TENSOR, length, element), cells));
    if (is_constant)
        ord_op_set_attr(op, "constant", ORD_TERM(a->e->module, .kind = ORD_ATTR_UNIT));
    storage->global = ord_reference_to(op);
    storage->is_constant = is_constant;
    storage->settled = ~0U;
    ORD_PUSH(a->e->scratch, a->scene->globals, storage);
    return storage;
}

const ord_belief *ord_view_of_global(ord_author *a, ord_storage *global)
{
    ord_value *value = ord_emit_value(a->place, "memref.get_global", ORD_NOTHING, global->type);
    ord_op_set_attr(value->op, "name", global->global);
    return whole_view(a, value, global);
}

const ord_belief *ord_view_holding(ord_author *a, const ord_term *element, const uint64_t *cells,
                                   size_t length)
{
    const ord_term *type = row_of(a, ORD_TYPE_MEMREF, length, element);
    ord_value *input = ord_author_one_in(a, 3) ? NULL : ord_scene_input(a, type);
    return input ? whole_view(a, input, new_storage(a, type, cells, length))
                 : ord_view_of_global(a, ord_add_global(a, element, cells, length, false));
}

/* Most are of one type, so that any may stand for another. */
static const ord_belief *new_view(ord_author *a, bool is_written)
{
    const ord_scene *scene = a->scene;
    if (scene->globals.count && ord_author_one_in(a, 2)) {
        ord_storage *global = scene->globals.items[ord_author_below(a, scene->globals.count)];
        if (!is_written || !global->is_constant)
            return ord_view_of_global(a, global);
    }
    const ord_term *element = ord_author_one_in(a, 5) ? ord_author_type(a) : ord_scene_word(a);
    element = ord_type_width(element) == 1 ? ord_int_type(a->e, 8) : element;
    size_t length = ord_author_one_in(a, 6) ? ORD_MOST_CELLS : 4;
    uint64_t cells[ORD_MOST_CELLS];
    for (size_t i = 0; i < length; i++)
        cells[i] = ord_draw_hope(a, element);
    if (!is_written && ord_author_one_in(a, 5))
        return ord_view_of_global(a, ord_add_global(a, element, cells, length, true));
    return ord_view_holding(a, element, cells, length);
}

/* Of that type, unless it is NULL. */
static bool is_writable(const ord_belief *view, const void *type)
{
    return !view->storage->is_constant && (!type || view->value->type == type);
}

const ord_belief *ord_some_view(ord_author *a, bool is_written)
{
    const ord_belief *view = ord_recall(a, ORD_VIEW, is_written ? is_writable : NULL, NULL);
    return view && !ord_author_one_in(a, 8) ? view : new_view(a, is_written);
}

const ord_belief *ord_view_of_type(ord_author *a, const ord_term *type)
{
    return ord_recall(a, ORD_VIEW, is_writable, type);
}

/* ---- Allocations ---- */

static bool is_plain(const ord_belief *view)
{
    return view->value->type == view->storage->type;
}

static const ord_belief *allocate(ord_author *a, const char *name)
{
    const ord_belief *model = ord_author_one_in(a, 2) ? NULL : ord_some_view(a, false);
    model = model && is_plain(model) ? model : NULL;
    const ord_term *type =
        model ? model->value->type : row_of(a, ORD_TYPE_MEMREF, 2, ord_scene_word(a));
    ord_value *value = ord_emit_value(a->place, name, ORD_NOTHING, type);
    ord_set_sizes(value->op, ORD_SEGMENTS_NAME, ORD_INTS(0, 0));
    const ord_belief *view = whole_view(a, value, new_storage(a, type, NULL, 0));
    view->storage->spoiled = ~0U;
    if (model)
        ord_emit(a->place, "memref.copy", ORD_USING(model->value, value));
    for (size_t i = 0; !model && i < view->length; i++)
        ord_spot_store(a, (ord_spot){view, .at = i}, NULL);
    return view;
}

static void write_alloca(ord_author *a)
{
    allocate(a, "memref.alloca");
}

/* Whatever may alias it is forgotten when it is freed. */
static void write_alloc(ord_author *a)
{
    const ord_belief *view = allocate(a, "memref.alloc");
    ord_author_write(a);
    ord_scene_put(a, ord_spot_load(a, (ord_spot){view, .at = a->scene->focus % view->length}));
    ord_emit(a->place, "memref.dealloc", ORD_USING(view->value));
    a->beliefs = view->next;
}

/* ---- Aliases ---- */

static void claim_global(ord_author *a, const ord_belief *view)
{
    ord_op *op = ord_emit(a->place, ORD_SPEC_ASSUME_VALUE, ORD_USING(view->value));
    ord_op_set_attr(op, "global", view->storage->global);
}

/* Writes through the alias and reads through the original, or the other way round. */
static void cross(ord_author *a, const ord_belief *original, const ord_belief *alias)
{
    bool writes_alias = ord_author_one_in(a, 2);
    ord_spot near = {alias, .at = ord_author_below(a, alias->length)};
    size_t cell = alias->first + near.at * alias->stride;
    ord_spot far = {original, .at = cell % original->length};
    ord_spot written = writes_alias ? near : far, read = writes_alias ? far : near;
    if (original->storage->is_constant || !ord_spoil(a, written.view, written.at, 1))
        return;
    if (ord_author_one_in(a, 2) && ord_spoil(a, read.view, read.at, 1))
        ord_spot_store(a, read, NULL);
    ord_spot_store(a, written, NULL);
    ord_scene_put(a, ord_spot_load(a, read));
}

static void write_choice(ord_author *a)
{
    const ord_belief *first = ord_some_view(a, true);
    const ord_belief *second = ord_some_view(a, true);
    if (first->other || second->other || first->value->type != second->value->type)
        return;
    bool is_known = ord_author_one_in(a, 2);
    ord_value *condition =
        is_known ? ord_is_as_known(a, ord_claim_number(a), false) : ord_author_condition(a);
    ord_belief choice = *first;
    choice.other = is_known ? NULL : second->storage;
    if (ord_author_one_in(a, 2)) {
        choice.value =
            ord_emit_value(a->place, "arith.select",
                           ORD_USING(condition, first->value, second->value), first->value->type);
    } else {
        ord_fork fork = ord_fork_begin(a, condition);
        ord_fork_else(a, &fork, first->value);
        choice.value = ord_fork_end(a, &fork, second->value);
    }
    if (is_known && is_plain(first) && first->storage->global)
        claim_global(a, &choice);
    cross(a, ord_author_one_in(a, 2) ? first : second, ord_believe(a, choice));
}

static bool is_whole_global(const ord_belief *view, const void *data)
{
    (void)data;
    return !view->value->op && !view->other && is_plain(view) && view->storage->global;
}

/* An argument that is claimed to be a global. */
static void write_named_global(ord_author *a)
{
    const ord_belief *view = ord_recall(a, ORD_VIEW, is_whole_global, NULL);
    if (!view) {
        view = new_view(a, true);
        ord_value *input = view->storage->global ? ord_scene_input(a, view->value->type) : NULL;
        if (!input)
            return;
        view = whole_view(a, input, view->storage);
    }
    claim_global(a, view);
    cross(a, ord_view_of_global(a, view->storage), view);
}

/* An op with lists of offsets, sizes and strides. The offset may be an operand. */
static ord_value *emit_slice(ord_author *a, const char *name, ord_operands operands,
                             const ord_term *type, const ord_ints lists[3])
{
    static const char *const names[] = {"static_offsets", "static_sizes", "static_strides"};
    ord_value *value = ord_emit_value(a->place, name, operands, type);
    ord_set_sizes(value->op, ORD_SEGMENTS_NAME, ORD_INTS(1, (int64_t)operands.count - 1, 0, 0));
    for (size_t i = 0; i < ORD_COUNT(names); i++)
        ord_op_set_attr(value->op, names[i], ord_make_dense_array(a->e->module, 64, lists[i]));
    return value;
}

static void take_half(ord_author *a, ord_belief *view)
{
    ord_value *operands[2] = {view->value};
    view->length /= 2;
    view->stride = 1 + ord_author_one_in(a, 3);
    view->first = ord_author_below(a, view->stride == 1 ? view->length + 1 : 2);
    if (ord_author_one_in(a, 3)) {
        operands[1] = ord_scene_apply(a, "arith.andi", ord_author_value(a, ord_scene_index(a)), 1);
        view->other = view->other ? view->other : view->storage;
    }
    int64_t offset = operands[1] ? ORD_DYNAMIC : (int64_t)view->first;
    ord_ints sizes = ORD_INTS((int64_t)view->length), strides = ORD_INTS((int64_t)view->stride);
    const ord_term *layout = ORD_TERM(a->e->module, .kind = ORD_ATTR_STRIDED,
                                      .ints = ORD_INTS(strides.items[0], offset));
    const ord_term *type = ord_make_memref_type(a->e->module, ORD_TYPE_MEMREF, sizes,
                                                ord_type_element(view->value->type), layout, NULL);
    view->value = emit_slice(a, "memref.subview", (ord_operands){operands, operands[1] ? 2 : 1},
                             type, (ord_ints[]){ORD_INTS(offset), sizes, strides});
}

static void fold_in_rows(ord_author *a, ord_belief *view)
{
    ord_ints shape = ORD_INTS((int64_t)view->length / 2, 2);
    const ord_term *type =
        ord_shaped_type(a->e, ORD_TYPE_MEMREF, shape, ord_type_element(view->value->type));
    view->value = emit_slice(a, "memref.reinterpret_cast", ORD_USING(view->value), type,
                             (ord_ints[]){ORD_INTS(0), shape, ORD_INTS(2, 1)});
}

/* Two bytes as one element. */
static void widen(ord_author *a, ord_belief *view)
{
    view->length /= 2;
    view->stride = 2;
    view->other = view->other ? view->other : view->storage;
    ord_value *shift = ord_emit_index(a->place, 0);
    view->value = ord_emit_value(a->place, "memref.view", ORD_USING(view->value, shift),
                                 row_of(a, ORD_TYPE_MEMREF, view->length, ord_int_type(a->e, 16)));
}

/* The type then says no length, so it goes straight back: any view of one type has one length. */
static void cast_and_back(ord_author *a, ord_belief *view)
{
    const ord_term *type = view->value->type;
    ord_kind kind = ord_author_one_in(a, 3) ? ORD_TYPE_UNRANKED_MEMREF : ORD_TYPE_MEMREF;
    ord_value *vague =
        ord_emit_value(a->place, "memref.cast", ORD_USING(view->value),
                       ord_shaped_type(a->e, kind, ORD_INTS(ORD_DYNAMIC), ord_type_element(type)));
    view->value = ord_emit_value(a->place, "memref.cast", ORD_USING(vague), type);
}

static void write_alias(ord_author *a)
{
    static void (*const ways[])(ord_author *, ord_belief *) = {take_half, take_half, take_half,
                                                               fold_in_rows, cast_and_back};
    const ord_belief *original = ord_some_view(a, false);
    ord_belief alias = *original;
    if (!is_plain(original))
        return;
    if (ord_type_width(ord_type_element(alias.value->type)) == 8 && ord_author_one_in(a, 2))
        widen(a, &alias);
    else
        ORD_PICK(a->e->random, ways)(a, &alias);
    cross(a, original, ord_believe(a, alias));
}

const ord_phrase ord_view_phrases[] = {
    {NULL, 4, write_alloca},       {NULL, 2, write_alloc}, {NULL, 6, write_choice},
    {NULL, 3, write_named_global}, {NULL, 6, write_alias}, {.weight = 0},
};

/* Loads, stores and copies, and conditions on memory. */
#include "conditions/scene.h"

static const ord_term *element_of(const ord_belief *view)
{
    return ord_type_element(view->value->type);
}

static size_t cell_of(const ord_belief *view, size_t at)
{
    return view->first + at * view->stride;
}

static unsigned cells_of(const ord_belief *view, size_t at, size_t count)
{
    unsigned mask = 0;
    for (size_t i = at; i < at + count; i++)
        mask |= 1U << cell_of(view, i);
    return view->other ? ~0U : mask;
}

bool ord_spoil(ord_author *a, const ord_belief *view, size_t at, size_t count)
{
    ord_storage *other = view->other ? view->other : view->storage;
    unsigned mask = cells_of(view, at, count);
    if (mask & (view->storage->pinned | other->pinned) && !a->scene->is_careless)
        return false;
    view->storage->spoiled |= mask;
    other->spoiled |= mask;
    return true;
}

static size_t draw_element(ord_author *a, const ord_belief *view)
{
    if (ord_author_one_in(a, 4))
        a->scene->focus = ord_author_below(a, ORD_MOST_CELLS);
    return a->scene->focus % view->length;
}

ord_spot ord_some_spot(ord_author *a, bool is_written)
{
    for (;;) {
        ord_spot spot = {.view = ord_some_view(a, is_written)};
        bool is_anywhere = ord_author_one_in(a, 5);
        spot.at = is_anywhere ? 0 : draw_element(a, spot.view);
        if (is_written && !ord_spoil(a, spot.view, spot.at, is_anywhere ? spot.view->length : 1))
            continue;
        if (is_anywhere) {
            ord_value *index = ord_author_value(a, ord_scene_index(a));
            spot.index = ord_scene_apply(a, "arith.andi", index, spot.view->length - 1);
        }
        return spot;
    }
}

ord_op *ord_spot_op(ord_author *a, const char *name, ord_value *value, ord_spot spot)
{
    ord_value *operands[4] = {value, spot.view->value};
    size_t rank = ord_type_shape(spot.view->value->type).count;
    if (rank == 1) {
        operands[2] = spot.index ? spot.index : ord_emit_index(a->place, (int64_t)spot.at);
    } else if (spot.index) {
        operands[2] = ord_emit_binary_with(a->place, "arith.shrui", spot.index, 1);
        operands[3] = ord_emit_binary_with(a->place, "arith.andi", spot.index, 1);
    } else {
        operands[2] = ord_emit_index(a->place, (int64_t)spot.at / 2);
        operands[3] = ord_emit_index(a->place, (int64_t)spot.at % 2);
    }
    size_t first = value ? 0 : 1;
    return ord_author_op(a, name, (ord_operands){operands + first, 2 + rank - first},
                         (ord_terms){0});
}

ord_value *ord_spot_load(ord_author *a, ord_spot spot)
{
    ord_value *value =
        ord_add_result(ord_spot_op(a, "memref.load", NULL, spot), element_of(spot.view));
    ord_scene_show(a, value);
    return value;
}

void ord_spot_store(ord_author *a, ord_spot spot, ord_value *value)
{
    const ord_term *type = element_of(spot.view);
    if (!value)
        value = ord_author_one_in(a, 2) ? ord_author_constant(a, type, ord_draw_hope(a, type))
                                        : ord_author_value(a, type);
    ord_spot_op(a, "memref.store", value, spot);
}

void ord_spot_bump(ord_author *a, ord_spot spot)
{
    ord_value *old = ord_spot_load(a, spot);
    ord_spot_store(a, spot,
                   old->type->kind == ORD_TYPE_FLOAT
                       ? ord_author_apply(a, "arith.negf", ORD_USING(old), old->type)
                       : ord_scene_apply(a, "arith.addi", old, 1));
}

/* ---- Conditions ---- */

static void rely_on(ord_author *a, ord_storage *storage, unsigned cells)
{
    if (a->depth)
        storage->pinned |= cells;
    else
        storage->settled |= cells;
}

ord_op *ord_claim_place(ord_author *a, const ord_belief *view, size_t at, size_t count)
{
    rely_on(a, view->storage, cells_of(view, at, count));
    ord_op *op = ord_emit(a->place, ORD_SPEC_ASSUME_MEMORY, ORD_USING(view->value));
    ord_op_set_int(op, "offset", (int64_t)at);
    return op;
}

void ord_claim_cells(ord_author *a, const ord_belief *view, size_t at, size_t count)
{
    const ord_term *element = element_of(view);
    uint64_t cells[ORD_MOST_CELLS] = {0};
    for (size_t i = 0; i < count; i++)
        cells[i] = view->storage->hoped[cell_of(view, at + i)];
    cells[count - 1] = ord_misstate(a, element, cells[count - 1]);
    const ord_term *row = ord_shaped_type(a->e, ORD_TYPE_TENSOR, ORD_INTS((int64_t)count), element);
    ord_op_set_attr(ord_claim_place(a, view, at, count), "value",
                    count == 1 ? ord_make_number(a->e->module, element, cells[0])
                               : ord_make_dense(a->e->module, row, cells));
}

void ord_claim_unmodified(ord_author *a, ord_storage *global)
{
    rely_on(a, global, ~0U);
    ord_op_set_attr(ord_emit(a->place, ORD_SPEC_ASSUME_UNMODIFIED, ORD_NOTHING), "global",
                    global->global);
}

static bool is_as_hoped(ord_author *a, const ord_belief *view, size_t at, size_t count)
{
    return (!view->other && !(view->storage->spoiled & cells_of(view, at, count))) ||
           (a->scene->is_careless && ord_author_one_in(a, 2));
}

/* What is stored first holds, whatever was there. */
static void claim_stored(ord_author *a)
{
    ord_spot spot = ord_some_spot(a, true);
    const ord_term *type = element_of(spot.view);
    uint64_t bits = ord_draw_hope(a, type);
    ord_spot_store(a, spot, ord_known_value(a, type, bits));
    if (!spot.index)
        ord_op_set_attr(ord_claim_place(a, spot.view, spot.at, 1), "value",
                        ord_make_number(a->e->module, type, bits));
}

void ord_claim_memory(ord_author *a)
{
    const ord_belief *view = ord_some_view(a, false);
    ord_storage *storage = view->storage;
    size_t at = draw_element(a, view);
    size_t count = ord_author_one_in(a, 2) ? 1 : 1 + ord_author_below(a, view->length - at);
    if (storage->global && !storage->spoiled && ord_author_one_in(a, 2))
        ord_claim_unmodified(a, storage);
    else if (is_as_hoped(a, view, at, count))
        ord_claim_cells(a, view, at, count);
    else
        claim_stored(a);
}

/* ---- Phrases ---- */

static void write_load(ord_author *a)
{
    ord_spot spot = ord_some_spot(a, false);
    ord_value *value = ord_spot_load(a, spot);
    ord_storage *storage = spot.view->storage;
    unsigned cell = cells_of(spot.view, spot.at, 1);
    if (!spot.index && storage->settled & cell && ord_author_one_in(a, 3) &&
        is_as_hoped(a, spot.view, spot.at, 1)) {
        rely_on(a, storage, cell);
        ord_claim_value(a, value, storage->hoped[cell_of(spot.view, spot.at)]);
    }
    if (!ord_author_one_in(a, 3))
        ord_scene_put(a, value);
}

static void write_claim(ord_author *a)
{
    ord_claim_memory(a);
    if (ord_author_one_in(a, 2))
        write_load(a);
}

static void write_store(ord_author *a)
{
    ord_spot_store(a, ord_some_spot(a, true), NULL);
}

static void write_bump(ord_author *a)
{
    ord_spot_bump(a, ord_some_spot(a, true));
}

static void write_copy(ord_author *a)
{
    const ord_belief *from = ord_some_view(a, false);
    const ord_belief *to = ord_some_view(a, true);
    if (from->value == to->value || element_of(from) != element_of(to) ||
        !ord_ints_equal(ord_type_shape(from->value->type), ord_type_shape(to->value->type)) ||
        !ord_spoil(a, to, 0, to->length))
        return;
    ord_emit(a->place, "memref.copy", ORD_USING(from->value, to->value));
    ord_scene_put(a, ord_spot_load(a, (ord_spot){to, .at = draw_element(a, to)}));
}

const ord_phrase ord_access_phrases[] = {
    {NULL, 14, write_claim}, {NULL, 14, write_load}, {NULL, 12, write_store},
    {NULL, 4, write_bump},   {NULL, 6, write_copy},  {.weight = 0},
};

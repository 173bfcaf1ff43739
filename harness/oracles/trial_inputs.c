/* Arguments that are rich in boundaries, and memory that is mostly tame. */
#include "oracles/trial_inputs.h"
#include "core/numbers.h"
#include "support/map.h"

enum { POINTER_BYTES = 256, MOST_EXTENT = 8, MOST_BYTES = 64 << 10, MOST_LANES = 1024 };

/* `tame` of 16 draws avoid the boundaries. */
static ord_cell draw(ord_random *random, ord_numeric numeric, size_t tame)
{
    bool is_tame = ord_random_below(random, 16) < tame;
    return (ord_cell){.bits = is_tame ? ord_tame_number(random, numeric)
                                      : ord_boundary_number(random, numeric)};
}

static ord_cell draw_index(ord_random *random, ord_numeric numeric)
{
    return ord_one_in(random, 8) ? draw(random, numeric, 8)
                                 : (ord_cell){.bits = ord_random_below(random, MOST_EXTENT + 1)};
}

static bool draw_memory(ord_arena *arena, ord_random *random, const ord_form *form,
                        ord_datum *datum)
{
    for (size_t i = 0; i < form->num_dynamic; i++)
        datum->extents[i] = 1 + (int64_t)ord_random_below(random, MOST_EXTENT);
    uint64_t size =
        form->kind == ORD_FORM_POINTER ? POINTER_BYTES : ord_form_bytes(form, datum->extents);
    if (size > MOST_BYTES)
        return false;
    datum->bytes = ord_bytes_create(arena, size);
    for (size_t at = 0; at < size; at += ord_numeric_bytes(form->numeric))
        ord_bytes_set(datum->bytes, at, form->numeric,
                      draw(random, form->numeric, form->numeric.fraction ? 15 : 12));
    return true;
}

bool ord_trial_input(ord_arena *arena, ord_span function, size_t trial, size_t position,
                     const ord_form *form, ord_datum *datum)
{
    ord_random random = ord_random_for(ord_hash(function.text, function.length, trial), position);
    if (!ord_form_can_be_given(form) || form->kind == ORD_FORM_FUNCTION)
        return false;
    if (ord_form_is_memory(form))
        return draw_memory(arena, &random, form, datum);
    if (form->lanes > MOST_LANES)
        return false;
    datum->numbers = (ord_cells){ORD_NEW(arena, ord_cell, form->lanes), form->lanes};
    bool is_index = ord_type_element(form->type)->kind == ORD_TYPE_INDEX;
    for (size_t i = 0; i < form->lanes; i++)
        datum->numbers.items[i] = is_index ? draw_index(&random, form->numeric)
                                           : draw(&random, form->numeric, trial ? 6 : 16);
    return true;
}

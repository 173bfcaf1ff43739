/* What the generator of buffer programs knows as it goes. It keeps every index in range and fills
 * every buffer before it is read, so its programs run to their end. It never asks the verifier. */
#ifndef ORD_MUTATORS_BUFFERS_PROGRAM_H
#define ORD_MUTATORS_BUFFERS_PROGRAM_H

#include "core/edit.h"
#include "lower/lower.h"

/* One allocation, parameter or raw pointer. */
typedef struct ord_backing {
    int64_t bytes;      /* From its start, that are sure to be there and to be filled. */
    int64_t lanes;      /* If above 1, it is written only by aligned ramps of so many. */
    bool takes_scalars; /* And yet it is read a scalar at a time too. */
    bool is_private;    /* It gets no views. */
    bool is_retired;    /* Nothing uses it again, so that its slot comes free. */
    bool is_allocated;
} ord_backing;

typedef struct ord_view {
    ord_value *value;
    ord_backing *store;
    ord_buf_layout layout;
    int64_t least[ORD_BUF_MOST_RANK]; /* Each extent, or the least that a dynamic one can be. */
} ord_view;

/* An index from 0 to `high`. */
typedef struct ord_index {
    ord_value *value;
    int64_t high, multiple_of;
} ord_index;

typedef struct ord_program {
    ord_editor *e;
    ord_place at;
    size_t depth;
    int64_t trips;  /* How often this place can run. */
    ord_value *out; /* The parameter that results are added to. */
    ORD_VEC(ord_view) views;
    ORD_VEC(ord_index) indices;
    ord_value_list numbers;
    ord_index thread; /* Its value is NULL outside a thread loop. */
} ord_program;

static inline int64_t ord_program_below(ord_program *p, int64_t bound)
{
    return (int64_t)ord_random_below(p->e->random, (size_t)bound);
}

static inline bool ord_program_one_in(ord_program *p, size_t odds)
{
    return ord_one_in(p->e->random, odds);
}

/* ---- program.c ---- */

/* Adds a function, and any that it calls, to a module's body. */
void ord_generate_buffers(ord_editor *e, ord_block *body);

/* These go into a new region, and return what ord_program_leave() needs to end it and go back. */
ord_program ord_program_enter(ord_program *p, ord_op *op, ord_terms arguments);
/* The loop's index is the last of `indices`. `high` is at least its greatest value. */
ord_program ord_program_enter_loop(ord_program *p, ord_value *bound, int64_t high, int64_t step);
void ord_program_leave(ord_program *p, const ord_program *outer, const char *terminator,
                       ord_operands passed);
void ord_program_statements(ord_program *p, int64_t count);

/* ---- numbers.c ---- */

const ord_term *ord_draw_scalar_type(ord_program *p);
/* Of a scalar or a vector type: one that is at hand, or a new one. */
ord_value *ord_draw_number(ord_program *p, const ord_term *type);
/* One that differs from one trip of the nearest loop to the next. */
ord_value *ord_draw_varying(ord_program *p, const ord_term *type);
ord_value *ord_draw_condition(ord_program *p);
/* From 0 to below `bound`. */
ord_value *ord_draw_index(ord_program *p, int64_t bound, int64_t multiple_of);
/* Makes the value count towards the program's result. */
void ord_observe(ord_program *p, ord_value *value);

/* ---- storage.c ---- */

/* Takes a buffer that is filled already, and has storage of its own. */
ord_view ord_adopt(ord_program *p, ord_value *buffer, int64_t lanes);
ord_buf_layout ord_draw_layout(ord_program *p, const ord_term *element, int64_t most_elements);
/* False if none is at hand. */
bool ord_draw_view(ord_program *p, const ord_backing *of, ord_view *view);
void ord_declare_on(ord_program *p, ord_value *pointer, const ord_view *source);

void ord_make_allocation(ord_program *p);
/* Under a branch, with a size that is poison where that is not taken. */
void ord_make_guarded_allocation(ord_program *p);
void ord_make_view(ord_program *p);
void ord_make_load(ord_program *p);
void ord_make_store(ord_program *p);
void ord_make_last_use(ord_program *p);
/* A load or a store at random indices. */
void ord_access(ord_program *p, const ord_view *view, bool is_load);

/* ---- threads.c ---- */

void ord_make_threads(ord_program *p);

#endif

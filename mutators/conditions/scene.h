/* What the parts of the generator of programs with conditions share. A program ends, and is defined
 * for every input and for whatever other threads write: nothing that it believes guards an op.
 * Beliefs only serve to make claims that can hold together. */
#ifndef ORD_MUTATORS_CONDITIONS_SCENE_H
#define ORD_MUTATORS_CONDITIONS_SCENE_H

#include "programs/program.h"
#include "spec/spec.h"

enum { ORD_MOST_CELLS = 8 };
enum { ORD_DEEPEST_SCENE = 3 }; /* At this depth, no phrase calls a function with a body. */

enum { ORD_EQ, ORD_NE, ORD_ULT = 6 }; /* As arith.cmpi. */

/* An argument of the entry, a global or an allocation. The masks have a bit for each cell. */
typedef struct ord_storage {
    uint64_t hoped[ORD_MOST_CELLS]; /* What it holds at the start, if the conditions are met. */
    unsigned settled;               /* No input that meets them can hold anything else. */
    unsigned spoiled;               /* It may have been written since. */
    unsigned pinned;                /* It is claimed at a place that can run again. */
    const ord_term *global;         /* A reference, or NULL. */
    const ord_term *type;
    bool is_constant;
} ord_storage;

typedef enum ord_belief_kind {
    ORD_HOPED,      /* A number that is an argument, and is to be claimed. */
    ORD_KNOWN,      /* A number that follows from the conditions so far. */
    ORD_VIEW,       /* A memref, with a power of two of elements. */
    ORD_DESCRIPTOR, /* Of a stream. */
    ORD_HANDLER     /* A function from a word to a word. */
} ord_belief_kind;

/* An author's list of these holds those whose values dominate its place, newest first. */
typedef struct ord_belief {
    const struct ord_belief *next;
    ord_belief_kind kind;
    ord_value *value;
    uint64_t bits;
    const ord_term *function; /* A reference to the one that a handler is hoped to be. */
    ord_storage *storage;
    ord_storage *other; /* If set, the view is of any cells of either. */
    size_t first, stride, length;
} ord_belief;

typedef struct ord_callee {
    ord_op *function;
    ORD_VEC(const ord_belief *) given; /* By its first call; NULL for a plain number. */
} ord_callee;

typedef struct ord_scene {
    ord_block *top, *entry;
    size_t last_op;   /* Once the module has an op with this id, it only ends what it has begun. */
    size_t focus;     /* The element that most accesses go to, so that they meet. */
    bool is_careless; /* Some of its claims are false, or hold by luck. */
    ORD_VEC(ord_storage *) globals;
    ORD_VEC(const ord_callee *) callees; /* Those that are finished, so calls make no cycle. */
    const ord_term *handlers[2];
} ord_scene;

/* Each ends with a weight of 0. */
extern const ord_phrase ord_claim_phrases[], ord_view_phrases[], ord_access_phrases[],
    ord_yield_phrases[], ord_hazard_phrases[], ord_flow_phrases[], ord_call_phrases[],
    ord_handler_phrases[], ord_text_phrases[], ord_pair_phrases[], ord_bytecode_phrases[];

/* The type of most numbers and most memory. */
static inline const ord_term *ord_scene_word(const ord_author *a)
{
    return a->integers[0];
}

static inline const ord_term *ord_scene_index(const ord_author *a)
{
    return ord_make_index_type(a->e->module);
}

/* ---- scene.c ---- */

/* Adds an entry function, and all that it needs, to a module's body. */
void ord_generate_conditions(ord_editor *e, ord_block *body);

const ord_belief *ord_believe(ord_author *a, ord_belief belief);
/* One of that kind, by preference new; NULL if there is none. `suits` may be NULL. */
const ord_belief *ord_recall(ord_author *a, ord_belief_kind kind,
                             bool (*suits)(const ord_belief *belief, const void *data),
                             const void *data);
/* A new argument of the entry; NULL in another function, or if it has enough. */
ord_value *ord_scene_input(ord_author *a, const ord_term *type);
/* The author of a new private function. Its arguments are not yet visible. */
ord_author ord_scene_function(const ord_author *a, const char *stem, ord_terms inputs,
                              ord_terms results);
/* Returns values of the function's types. */
void ord_scene_return(ord_author *a);

void ord_scene_show(ord_author *a, ord_value *number); /* Later ops may use it. */
void ord_scene_put(ord_author *a, ord_value *number);  /* Writes it out. */
ord_value *ord_scene_apply(ord_author *a, const char *name, ord_value *left, uint64_t right);
ord_value *ord_scene_test(ord_author *a, int64_t predicate, ord_value *left, uint64_t right);
ord_value_list ord_scene_list(ord_author *a, ord_operands values);

/* ---- claims.c ---- */

uint64_t ord_draw_hope(ord_author *a, const ord_term *type);
/* The bits; or in a careless program, now and then others. */
uint64_t ord_misstate(ord_author *a, const ord_term *type, uint64_t bits);
const ord_belief *ord_claim_value(ord_author *a, ord_value *value, uint64_t bits);
/* A condition on some number, by preference one that can fail. */
const ord_belief *ord_claim_number(ord_author *a);
/* A value that has these bits if the conditions hold. */
ord_value *ord_known_value(ord_author *a, const ord_term *type, uint64_t bits);
/* Whether a known number has its bits. */
ord_value *ord_is_as_known(ord_author *a, const ord_belief *known, bool is_negated);

/* ---- views.c ---- */

/* New shared memory that is hoped to hold these: an argument or a global. */
const ord_belief *ord_view_holding(ord_author *a, const ord_term *element, const uint64_t *cells,
                                   size_t length);
const ord_belief *ord_view_of_global(ord_author *a, ord_storage *global);
ord_storage *ord_add_global(ord_author *a, const ord_term *element, const uint64_t *cells,
                            size_t length, bool is_constant);
/* One that is at hand, or a new one. */
const ord_belief *ord_some_view(ord_author *a, bool is_written);
/* A writable one of that type; NULL if none is at hand. */
const ord_belief *ord_view_of_type(ord_author *a, const ord_term *type);

/* ---- accesses.c ---- */

/* An element by its row-major number: `index` if that is set, which must be in range. */
typedef struct ord_spot {
    const ord_belief *view;
    size_t at;
    ord_value *index;
} ord_spot;

ord_spot ord_some_spot(ord_author *a, bool is_written);
/* Notes that the cells may be written. False, and nothing is noted, if a claim needs them. */
bool ord_spoil(ord_author *a, const ord_belief *view, size_t at, size_t count);
/* An op on `value`, if there is one, the memref and its indices. */
ord_op *ord_spot_op(ord_author *a, const char *name, ord_value *value, ord_spot spot);
ord_value *ord_spot_load(ord_author *a, ord_spot spot);
void ord_spot_store(ord_author *a, ord_spot spot, ord_value *value); /* NULL for any value. */
void ord_spot_bump(ord_author *a, ord_spot spot);                    /* Loads, adds and stores. */
/* A condition on so many elements, which still lacks its claim. */
ord_op *ord_claim_place(ord_author *a, const ord_belief *view, size_t at, size_t count);
/* That they hold what is hoped. */
void ord_claim_cells(ord_author *a, const ord_belief *view, size_t at, size_t count);
void ord_claim_memory(ord_author *a);
void ord_claim_unmodified(ord_author *a, ord_storage *global);

/* ---- flow.c: each of these is of cf or of scf, and moves the author in and out ---- */

typedef struct ord_fork {
    ord_author outer, second;
    ord_op *op;      /* Of scf, or */
    ord_block *join; /* of cf. */
} ord_fork;

/* Each arm gives a value of one type, which the end returns; or each gives NULL. */
ord_fork ord_fork_begin(ord_author *a, ord_value *condition);
void ord_fork_else(ord_author *a, ord_fork *fork, ord_value *value);
ord_value *ord_fork_end(ord_author *a, ord_fork *fork, ord_value *value);

typedef struct ord_loop {
    ord_author outer;
    ord_op *op;
    ord_block *head, *exit;
    ord_value *counter, *carried;
} ord_loop;

/* It counts from 0 to below an index, and carries one number. */
ord_loop ord_loop_begin(ord_author *a, ord_value *limit, ord_value *initial);
/* Another exit. A loop of scf has none, and goes on. */
void ord_loop_leave_if(ord_author *a, const ord_loop *loop, ord_value *condition,
                       ord_value *result);
ord_value *ord_loop_end(ord_author *a, const ord_loop *loop, ord_value *next);
/* An index from 0 to 7, which the conditions mostly decide. */
ord_value *ord_draw_limit(ord_author *a);

/* ---- calls.c ---- */

ord_op *ord_scene_call(ord_author *a, const ord_op *function, ord_operands arguments);

#endif

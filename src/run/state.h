/* What the machine's parts and the built-in evaluators share. Whatever stops a run unwinds to
 * ord_machine_run(), and everything that a run has taken is on one list, so nothing leaks. */
#ifndef ORD_RUN_STATE_H
#define ORD_RUN_STATE_H

#include "registry/registry.h"
#include "run/evaluators.h"
#include "run/machine.h"

#include <inttypes.h>

/* One unit of fuel pays for an op, or for moving this much. */
enum { ORD_CELLS_PER_FUEL = 16, ORD_BYTES_PER_FUEL = 64 };

/* Where a value lies in each frame of its function. */
typedef struct ord_seat {
    const ord_form *form;
    size_t at;
} ord_seat;

/* What is worked out once for each op. */
typedef struct ord_prepared {
    const ord_op *op;
    const ord_evaluator *evaluator;
    uint64_t cost;
    void *memo; /* Its evaluator's. */
} ord_prepared;

typedef struct ord_team ord_team;
typedef struct ord_pair_probe ord_pair_probe;

/* One entry of the explicit stack: a region that control is in. */
typedef struct ord_visit {
    struct ord_visit *outer;
    const ord_region *region;
    const ord_op *at;
    bool resumes;            /* `at` has begun, and goes on when control comes back. */
    bool is_call, is_thread; /* Either has a frame of its own. */
    ord_cells frame;
    size_t calls;            /* How many are open. */
    struct ord_visit *scope; /* The nearest allocation scope. */
    ord_store *ending;       /* These end with it. */
    ord_team *team, *led;    /* The innermost thread loop around it, and the one at `at`. */
    struct ord_visit *next_waiting;
    ord_pair_probe *probe; /* The innermost pair that is being tested, at `at` or around it. */
} ord_visit;

typedef enum ord_transfer_kind {
    ORD_GO_ON,
    ORD_GO_TO_BLOCK,
    ORD_GO_OUT,
    ORD_GO_INTO_REGION, /* From here on, the op is not done. */
    ORD_GO_INTO_CALL,
    ORD_GO_INTO_THREAD,
    ORD_GO_TO_VISIT
} ord_transfer_kind;

typedef struct ord_transfer {
    ord_transfer_kind kind;
    const ord_region *region;
    const ord_block *block;
    ord_visit *visit;
    ord_values values;
} ord_transfer;

typedef struct ord_store_slot {
    ord_store *store;
    size_t next_free; /* Counts from 1. */
} ord_store_slot;

/* All zero between runs. */
typedef struct ord_running {
    ord_machine_options options;
    ord_execution run;
    const char *code, *subject, *wanted, *actual; /* Of its stop. */
    const ord_op *poisoner;
    ord_visit *top, *spare;
    ord_transfer transfer;
    const ord_region *ended;
    ord_values yielded;
    struct ord_taken *taken;
    uint64_t memory_used, num_stores;
    ORD_VEC(ord_store_slot) slots;
    size_t first_free;
    ORD_VEC(ord_cell) staging;
    ord_map globals, streams;
    ord_io *effects;
    size_t effect_capacity, writes_done;
    uint64_t *argument_handles;
    size_t num_arguments;
} ord_running;

struct ord_machine {
    ord_arena arena, scratch; /* For the machine's life, and for one run. */
    const ord_module *module;
    size_t num_terms;
    const ord_form **forms;   /* By term id. */
    ord_seat *seats;          /* By value id. */
    ord_prepared **plans;     /* By op id. */
    size_t *frame_sizes;      /* By region id, plus 1; 0 until it is laid out. */
    const ord_op **functions; /* By op id: those that a value has held. */
    bool *escapes;            /* By value id; see buf.c. */
    ord_map symbols, addresses;
    ord_running now;
};

/* ---- stops.c ---- */

_Noreturn void ord_machine_stop(ord_machine *m, ord_halt halt, const char *code,
                                const char *subject, const char *wanted, const char *actual);
_Noreturn void ord_machine_refuse(ord_machine *m, const char *subject, const char *wanted,
                                  const char *actual);
_Noreturn void ord_machine_refuse_type(ord_machine *m, const ord_term *type);
_Noreturn void ord_machine_trap_poison(ord_machine *m, const char *subject, ord_cell poison);
#define ORD_SAY(m, ...) ord_format(&(m)->scratch, __VA_ARGS__)

/* Its bits name the running op, so that a later trap can point at it. */
static inline ord_cell ord_poison(const ord_machine *m)
{
    return (ord_cell){(uint64_t)m->now.run.op->id + 1, true};
}

/* ---- frames.c ---- */

const ord_form *ord_machine_form(ord_machine *m, const ord_term *type);
size_t ord_frame_size(ord_machine *m, const ord_region *body);
ord_prepared *ord_prepare(ord_machine *m, const ord_op *op);
void ord_frame_copy(ord_machine *m, ord_cells to_frame, ord_values to, ord_cells from_frame,
                    ord_values from);
/* Drops what late rounding has carried in bf16 values. */
void ord_frame_narrow(ord_machine *m, ord_cells frame, ord_values values);
void ord_fill(ord_cells cells, ord_cell with);
/* The symbol that the op's attribute names. */
const ord_op *ord_machine_symbol(ord_machine *m, const ord_op *op, const char *attribute);

static inline void **ord_memo(ord_machine *m, const ord_op *op)
{
    return &m->plans[op->id]->memo;
}

static inline const ord_form *ord_form_at(const ord_machine *m, const ord_value *value)
{
    return m->seats[value->id].form;
}

static inline ord_cell *ord_cell_at(const ord_machine *m, const ord_value *value)
{
    return m->now.top->frame.items + m->seats[value->id].at;
}

/* The bits of a scalar that decides where control goes or what is accessed. */
static inline uint64_t ord_decisive(ord_machine *m, const ord_value *value, const char *subject)
{
    const ord_cell *cell = ord_cell_at(m, value);
    if (cell->is_poison)
        ord_machine_trap_poison(m, subject, *cell);
    return cell->bits;
}

static inline ord_values ord_values_of(ord_value *const *items, size_t from, size_t end)
{
    return (ord_values){from < end ? (const ord_value *const *)items + from : NULL,
                        from < end ? end - from : 0};
}

static inline ord_values ord_uses_from(const ord_op *op, size_t first)
{
    return ord_values_of(op->operands, first, op->num_operands);
}

static inline ord_values ord_results_of(const ord_op *op)
{
    return ord_values_of(op->results, 0, op->num_results);
}

static inline ord_values ord_arguments_from(const ord_block *block, size_t first)
{
    return ord_values_of(block->arguments, first, block->num_arguments);
}

/* ---- machine.c ---- */

/* Opens a call whose arguments are yet to be set. */
void ord_machine_push_call(ord_machine *m, const ord_op *function);
/* Runs until the outermost call leaves, and gives what it returns, with its frame still open. */
ord_values ord_machine_execute(ord_machine *m);
/* Like ord_machine_enter(). The function's results become the running op's. */
void ord_machine_call(ord_machine *m, const ord_op *function, ord_values arguments);

/* ---- stores.c ---- */

/* Zeroed memory that counts towards the cap, and costs fuel. */
void *ord_machine_take(ord_machine *m, uint64_t count, size_t size);
void ord_machine_give_back(ord_machine *m, void *memory);
void ord_machine_give_all_back(ord_machine *m);

static inline ord_cells ord_machine_take_cells(ord_machine *m, uint64_t count)
{
    return (ord_cells){ord_machine_take(m, count, sizeof(ord_cell)), count};
}

/* It ends with the list that it is put on, if any. */
ord_store *ord_store_create(ord_machine *m, uint64_t size, const ord_value *origin,
                            ord_store **ending);
void ord_store_end(ord_machine *m, ord_store *store);
void ord_stores_end(ord_machine *m, ord_store **ending);
ord_store *ord_store_find(const ord_machine *m, ord_cell handle); /* NULL if it has ended. */
ord_store *ord_store_live(ord_machine *m, ord_cell handle);       /* Traps instead. */

/* These three trap unless the bytes from `at` lie in the storage. */
void ord_store_check(ord_machine *m, const ord_store *store, int64_t at, size_t size);
void ord_store_read(ord_machine *m, const ord_store *store, int64_t at, ord_numeric numeric,
                    ord_cells into);
void ord_store_write(ord_machine *m, ord_store *store, int64_t at, ord_numeric numeric,
                     ord_cells from);
void ord_store_check_writable(ord_machine *m, const ord_store *store);
void ord_check_index(ord_machine *m, size_t axis, int64_t index, int64_t extent);

/* a + b * c. Once it overflows it is INT64_MIN, which lies in no storage, and stays that. */
static inline int64_t ord_address(int64_t a, int64_t b, int64_t c)
{
    int64_t sum;
    bool is_lost = a == INT64_MIN || (c && b == INT64_MIN) || (b && c == INT64_MIN) ||
                   __builtin_mul_overflow(b, c, &sum) || __builtin_add_overflow(a, sum, &sum);
    return is_lost ? INT64_MIN : sum;
}

/* ---- threads.c ---- */

/* Runs the region as one more thread of the running op, which resumes when that ends or waits. */
void ord_team_fork(ord_machine *m, const ord_region *region);
/* First thing on resuming. Returns whether the op may still have threads to fork. */
bool ord_team_returned(ord_machine *m);
/* Once it has none: runs the next thread that can go on, or ends the team. */
void ord_team_go_on(ord_machine *m);

/* Makes the running thread wait for the others. When all have come, `met` is called, if it is set,
 * with their visits linked by `next_waiting`; it may make each the top. */
typedef void ord_met_fn(ord_machine *m, const ord_op *op, ord_visit *first);
void ord_team_meet(ord_machine *m, ord_met_fn *met);
/* The one instance of the op's storage in the thread loop of this call; NULL outside any. */
ord_store *ord_team_share(ord_machine *m, const ord_op *op, uint64_t size);

/* ---- world.c ---- */

typedef struct ord_open_stream {
    ord_span bytes;
    size_t at;
    const ord_op *condition; /* The first that named it, if they are tested. */
} ord_open_stream;

ord_open_stream *ord_stream_of(ord_machine *m, int32_t descriptor);
/* What a read would give, after this many others. */
ord_cell ord_stream_peek(const ord_open_stream *stream, size_t ahead);
/* The running op is a yield point. `domain` limits it if it is an array. */
void ord_pass_yield(ord_machine *m, const ord_term *domain);
/* Makes the writes that are due by now. */
void ord_interfere(ord_machine *m, const ord_term *domain);

/* ---- conditions.c: all for a running op that has a probe ---- */

/* Takes what the top call returns, if a probe made that call. */
bool ord_probe_takes_results(ord_machine *m, ord_values results);
void ord_probe_write(ord_machine *m, ord_cell_place place, ord_cell cell);
void ord_probe_free(ord_machine *m, const ord_store *store);
void ord_probe_effect(ord_machine *m);

/* ---- flow.c and arith.c ---- */

/* For terminators that pass on all their operands. */
ord_evaluate_fn ord_evaluate_yield;
/* For an op whose results are what its region yields. */
ord_reenter_fn ord_take_results;
ord_evaluate_fn ord_evaluate_nothing;
ord_evaluate_fn ord_evaluate_call; /* Of its `callee`, with all its operands. */
ord_cell ord_function_cell(ord_machine *m, const ord_op *function);
/* The function that a value of function type holds, or NULL. */
const ord_op *ord_function_in(const ord_machine *m, ord_cell cell);

/* Like ord_read_numbers(), but they stop the run. The second keeps them as the op's memo. */
ord_cells ord_read_attribute(ord_machine *m, ord_arena *arena, const ord_term *attr);
ord_cells ord_numbers_in(ord_machine *m, const ord_op *op, const char *attribute);

#endif

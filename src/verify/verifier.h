/* The state of one verification, shared by the verifier's files. */
#ifndef ORD_VERIFY_VERIFIER_H
#define ORD_VERIFY_VERIFIER_H

#include "ir/walk.h"
#include "report/report.h"
#include "traits/traits.h"
#include "verify/trace.h"

/* One call of ord_check_once_verified() that could not be answered yet. */
typedef struct ord_wait {
    const ord_op *other;
    ord_resume_fn *resume;
    const void *data;
    struct ord_wait *next;
} ord_wait;

typedef struct ord_verifier ord_verifier;

struct ord_check {
    ord_verifier *verifier;
    const ord_op *op;
    const ord_block *block; /* Set for a block's check. */
    const char *name;
    ord_step step;
    const void *data;
    ord_entries *entries;
    bool failed, skipped;
    ord_wait *waits, *last_wait;
};

typedef struct ord_op_state {
    ord_check_set passed, stopped, waiting; /* Stopped: failed or skipped. */
    ord_entries *held;  /* What a step 1 that ran on demand found, until the walk arrives. */
    ord_check **paused; /* By place in the plan: waiting checks that have started. */
    bool is_reached;    /* The main walk has come to it. */
    bool is_resolving;  /* On the stack of ord_finish_waiting(). */
    bool is_behind;     /* The dominance walk has left it. */
    ord_truth in_allocation_scope;
    uint32_t symbol_users_before; /* Those that the walk had reached, with this op. */
} ord_op_state;

/* Regions are numbered from 1 as the walk enters them, so each covers a range of numbers. */
typedef struct ord_region_state {
    uint32_t first, last, depth;
} ord_region_state;

typedef struct ord_block_state {
    ord_outcome outcome;
    /* The range that it covers in its region's dominator tree; 0 if it is unreachable. */
    uint32_t first, last;
} ord_block_state;

typedef struct ord_level ord_level;

struct ord_verifier {
    const ord_module *module;
    unsigned flags;
    ord_report *report;
    ord_trace *trace;
    ord_arena scratch;
    ord_op_state *ops;
    ord_region_state *regions;
    ord_block_state *blocks;
    uint32_t num_regions_entered, depth, num_symbol_users;
    ORD_VEC(const ord_op *) waiting_ops;
    const ord_op *waiting_terminator; /* The latest whose steps 1 to 3 wait, while any does. */
    /* Kept between checks, so that each costs only as much as its op holds. */
    const ord_op **symbols; /* By the id of a name. */
    ORD_VEC(ord_level) levels;
    struct ord_handle_uses *handle_uses;
    struct ord_node **nodes;        /* By the id of an op. */
    const ord_value **roots;        /* By the id of a buf.decl. */
    struct ord_contents **contents; /* By the id of an attribute. */
    struct ord_callers *callers;
    struct ord_body *body;
};

static inline ord_op_state *ord_state_of(const ord_verifier *v, const ord_op *op)
{
    return &v->ops[op->id];
}

/* Is `inner` the region `outer`, which the walk has left, or inside it? */
static inline bool ord_region_contains(const ord_verifier *v, const ord_region *outer,
                                       const ord_region *inner)
{
    uint32_t number = v->regions[inner->id].first;
    return v->regions[outer->id].first <= number && number <= v->regions[outer->id].last;
}

/* Of two blocks of a region that dominance has numbered. Anything dominates what is unreachable. */
static inline bool ord_block_dominates(const ord_verifier *v, const ord_block *above,
                                       const ord_block *below)
{
    const ord_block_state *a = &v->blocks[above->id], *b = &v->blocks[below->id];
    return !b->first || (a->first <= b->first && b->first <= a->last);
}

static inline void ord_trace_add(const ord_verifier *v, ord_event event)
{
    if (v->trace)
        ORD_PUSH(v->trace->arena, v->trace->events, event);
}

static inline void ord_trace_tell(const ord_verifier *v, ord_event event)
{
    if (v->trace && v->trace->on_check)
        v->trace->on_check(v->trace->user, &event);
}

/* ---- schedule.c: running the plan ---- */

/* The checks of an op that has no definition are those of one with no traits. */
extern const ord_op_info ord_undefined_plan;

static inline const ord_op_info *ord_plan_of(const ord_op *op)
{
    return op->info ? op->info : &ord_undefined_plan;
}

ord_check_set ord_before_nested(const ord_op *op);

void ord_run_planned(ord_verifier *v, const ord_op *op, ord_check_set checks, ord_entries *entries);

/* Runs the checks of one step that have not run. */
static inline void ord_run_step(ord_verifier *v, const ord_op *op, ord_step step,
                                ord_entries *entries)
{
    const ord_op_state *state = ord_state_of(v, op);
    ord_check_set todo = ord_plan_of(op)->in_step[step] & ~(state->passed | state->stopped);
    if (todo)
        ord_run_planned(v, op, todo, entries);
}

/* Runs a check that is in no plan: that of a block, or dominance. */
ord_outcome ord_run_check(ord_verifier *v, const ord_op *op, const ord_block *block,
                          const char *name, ord_step step, ord_check_fn *run);
void ord_finish_waiting(ord_verifier *v);

/* ---- check.c: what a running check can do ---- */

void ord_record_skip(ord_check *check, const ord_op *cause, ord_check_set stopped);
/* Of a part of the check, at a center where an earlier part has stopped it. */
void ord_record_skip_at(ord_check *check, const ord_op *center, const char *part,
                        const char *cause);
/* Has `other` failed nothing so far in steps 1 to 3? Records a skip if it has. */
bool ord_check_unfailed(ord_check *check, const ord_op *other);
bool ord_check_block_is_sound(ord_check *check, const ord_block *block);
void ord_check_note_at(ord_check *check, ord_position at, const char *message);

/* ---- The checks that need no definition, or come from its fields ---- */

ord_check_fn ord_verify_structure, ord_verify_block, ord_verify_dominance;
/* Fills `first` and `last` of the region's block states. */
void ord_number_dominators(ord_verifier *v, const ord_region *region);

#endif

/* Deciding, for each planned check, whether it runs, is skipped or waits. */
#include "verify/verifier.h"

static const ord_planned_check structure_only = {.name = "structure", .step = ORD_STEP_STRUCTURE};
const ord_op_info ord_undefined_plan = {
    .checks = {.items = (ord_planned_check *)&structure_only, .count = 1},
    .in_step = {[ORD_STEP_STRUCTURE] = 1}};

ord_check_set ord_before_nested(const ord_op *op)
{
    const ord_check_set *in_step = ord_plan_of(op)->in_step;
    return in_step[ORD_STEP_STRUCTURE] | in_step[ORD_STEP_TRAITS] | in_step[ORD_STEP_VERIFIER];
}

static size_t first_of(ord_check_set set)
{
    return (size_t)__builtin_ctzll(set);
}

ORD_APART static void record(const ord_check *check, ord_event_kind kind, ord_outcome outcome)
{
    ord_event event = {kind, outcome, check->op, check->block, check->name, .step = check->step};
    ord_trace_add(check->verifier, event);
    if (kind != ORD_EVENT_NOT_RUN)
        ord_trace_tell(check->verifier, event);
}

static inline ord_outcome note(const ord_check *check, ord_event_kind kind, ord_outcome outcome)
{
    if (check->verifier->trace)
        record(check, kind, outcome);
    return outcome;
}

static inline ord_outcome end(const ord_check *check)
{
    if (!check->waits && !check->failed && !check->skipped)
        return note(check, ORD_EVENT_END, ORD_PASSED);
    return note(check, ORD_EVENT_END,
                check->waits    ? ORD_WAITING
                : check->failed ? ORD_FAILED
                                : ORD_SKIPPED);
}

static inline ord_outcome begin(ord_check *check, ord_check_fn *run)
{
    note(check, ORD_EVENT_BEGIN, ORD_UNSETTLED);
    run(check, check->op);
    return end(check);
}

ord_outcome ord_run_check(ord_verifier *v, const ord_op *op, const ord_block *block,
                          const char *name, ord_step step, ord_check_fn *run)
{
    ord_check check = {v, op, block, name, step, .entries = &v->report->entries};
    return begin(&check, run);
}

static bool is_waiting_terminator(const ord_verifier *v, const ord_op *op)
{
    return ord_op_flagged(op, ORD_IS_TERMINATOR) && !op->next &&
           ord_state_of(v, op)->waiting & ord_before_nested(op);
}

/* ord_check_terminator() must answer at once, so a check that might call it does not start. Any
 * region that was entered since the op's first is inside the op. */
ORD_APART static bool waits_for_terminator(const ord_verifier *v, const ord_op *op, ord_step step)
{
    return step > ORD_STEP_NESTED && op->num_regions &&
           v->regions[v->waiting_terminator->block->region->id].first >=
               v->regions[op->regions[0]->id].first;
}

ORD_APART static void start_waiting(ord_verifier *v, const ord_op *op)
{
    if (is_waiting_terminator(v, op))
        v->waiting_terminator = op;
    ord_state_of(v, op)->paused = ORD_NEW(&v->scratch, ord_check *, ord_plan_of(op)->checks.count);
    ORD_PUSH(&v->scratch, v->waiting_ops, op);
}

static inline void settle(ord_verifier *v, const ord_op *op, size_t index, ord_outcome outcome)
{
    ord_op_state *state = ord_state_of(v, op);
    ord_check_set self = UINT64_C(1) << index;
    state->waiting &= ~self;
    if (outcome == ORD_PASSED)
        state->passed |= self;
    else if (outcome != ORD_WAITING)
        state->stopped |= self;
    else
        state->waiting |= self;
    if (outcome == ORD_WAITING && !state->paused)
        start_waiting(v, op);
}

ORD_INLINE void run_planned(ord_verifier *v, const ord_op *op, size_t index, ord_entries *entries)
{
    const ord_planned_check *plan = &ord_plan_of(op)->checks.items[index];
    ord_op_state *state = ord_state_of(v, op);
    ord_check check = {v,
                       op,
                       NULL,
                       plan->name,
                       plan->step,
                       plan->trait ? plan->trait->data : NULL,
                       .entries = entries};
    if (plan->depends_on & state->stopped) {
        ord_record_skip(&check, op, plan->depends_on & state->stopped);
        settle(v, op, index, note(&check, ORD_EVENT_NOT_RUN, ORD_SKIPPED));
    } else if (plan->depends_on & state->waiting ||
               (v->waiting_terminator && waits_for_terminator(v, op, plan->step))) {
        settle(v, op, index, note(&check, ORD_EVENT_NOT_RUN, ORD_WAITING));
    } else {
        settle(v, op, index, begin(&check, plan->run ? plan->run : ord_verify_structure));
        if (check.waits)
            state->paused[index] = ord_arena_copy(&v->scratch, &check, 1, sizeof check);
    }
}

void ord_run_planned(ord_verifier *v, const ord_op *op, ord_check_set checks, ord_entries *entries)
{
    for (; checks; checks &= checks - 1)
        run_planned(v, op, first_of(checks), entries);
}

/* Takes the op's first waiting check one wait further. Returns an op that must go first, if any.
 * Ops that wait for each other are each taken to be sound, or valid IR would have skips. */
static const ord_op *advance(ord_verifier *v, const ord_op *op)
{
    ord_op_state *state = ord_state_of(v, op);
    size_t index = first_of(state->waiting);
    ord_check *check = state->paused[index];
    if (!check) {
        run_planned(v, op, index, &v->report->entries);
        return NULL;
    }
    ord_wait wait = *check->waits;
    const ord_op_state *other = ord_state_of(v, wait.other);
    if ((other->waiting & ord_before_nested(wait.other)) && !other->is_resolving)
        return wait.other;

    check->waits = wait.next;
    note(check, ORD_EVENT_RESUME, ORD_UNSETTLED);
    if (ord_check_unfailed(check, wait.other))
        wait.resume(check, op, wait.other, wait.data);
    settle(v, op, index, end(check));
    return NULL;
}

typedef ORD_VEC(const ord_op *) op_stack;

static void finish(ord_verifier *v, op_stack *stack, const ord_op *waiter, ord_check_set checks)
{
    ORD_PUSH(&v->scratch, *stack, waiter);
    while (stack->count) {
        const ord_op *op = stack->items[stack->count - 1];
        ord_op_state *state = ord_state_of(v, op);
        /* Whoever waits for this op needs only its first three steps. */
        state->is_resolving = state->waiting & (stack->count > 1 ? ord_before_nested(op) : checks);
        const ord_op *first = state->is_resolving ? advance(v, op) : NULL;
        if (first)
            ORD_PUSH(&v->scratch, *stack, first);
        else if (!state->is_resolving)
            stack->count--;
    }
}

void ord_finish_waiting(ord_verifier *v)
{
    op_stack stack = {0};
    for (size_t i = 0; i < v->waiting_ops.count; i++) {
        const ord_op *op = v->waiting_ops.items[i];
        if (is_waiting_terminator(v, op))
            finish(v, &stack, op, ord_before_nested(op));
    }
    v->waiting_terminator = NULL;
    for (size_t i = 0; i < v->waiting_ops.count; i++)
        finish(v, &stack, v->waiting_ops.items[i], ~UINT64_C(0));
}

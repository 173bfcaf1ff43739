/* The loop that runs ops and moves control. It knows no op, only what evaluators ask of it. */
#include "run/state.h"

void ord_machine_enter(ord_machine *machine, const ord_region *region)
{
    machine->now.transfer = (ord_transfer){ORD_GO_INTO_REGION, .region = region};
}

void ord_machine_jump(ord_machine *machine, const ord_block *block, ord_values arguments)
{
    machine->now.transfer = (ord_transfer){ORD_GO_TO_BLOCK, .block = block, .values = arguments};
}

void ord_machine_leave(ord_machine *machine, ord_values yielded)
{
    machine->now.transfer = (ord_transfer){ORD_GO_OUT, .values = yielded};
}

static const ord_region *body_of(ord_machine *m, const ord_op *function)
{
    if (!ord_function_has_body(function))
        ord_machine_refuse(m, "callee", "a function with a body", "a declaration");
    return function->regions[0];
}

void ord_machine_call(ord_machine *m, const ord_op *function, ord_values arguments)
{
    m->now.transfer =
        (ord_transfer){ORD_GO_INTO_CALL, .region = body_of(m, function), .values = arguments};
}

static ord_visit *push(ord_machine *m, const ord_region *region)
{
    ord_running *now = &m->now;
    ord_visit *outer = now->top, *visit = now->spare;
    if (visit)
        now->spare = visit->outer;
    else
        visit = ord_machine_take(m, 1, sizeof *visit);
    *visit =
        (ord_visit){outer, region, region->first ? region->first->first : NULL, .scope = visit};
    if (outer) {
        visit->frame = outer->frame;
        visit->calls = outer->calls;
        visit->team = outer->team;
        visit->probe = outer->probe;
        if (!ord_op_flagged(region->op, ORD_IS_ALLOCATION_SCOPE))
            visit->scope = outer->scope;
    }
    return now->top = visit;
}

static void push_call(ord_machine *m, const ord_region *body)
{
    ord_cells frame = ord_machine_take_cells(m, ord_frame_size(m, body));
    ord_visit *visit = push(m, body);
    visit->frame = frame;
    visit->is_call = true;
    visit->calls++;
}

void ord_machine_push_call(ord_machine *m, const ord_op *function)
{
    push_call(m, body_of(m, function));
}

static void go_into_call(ord_machine *m, ord_transfer transfer)
{
    ord_cells caller = m->now.top->frame;
    ord_values parameters = ord_arguments_from(transfer.region->first, 0);
    push_call(m, transfer.region);
    ord_frame_copy(m, m->now.top->frame, parameters, caller, transfer.values);
    ord_frame_narrow(m, m->now.top->frame, parameters);
}

static void go_into_thread(ord_machine *m, const ord_region *region)
{
    ord_visit *leader = m->now.top;
    ord_cells frame = ord_machine_take_cells(m, leader->frame.count);
    memcpy(frame.items, leader->frame.items, frame.count * sizeof *frame.items);
    ord_visit *visit = push(m, region);
    visit->frame = frame;
    visit->is_thread = true;
    visit->team = leader->led;
}

static void go_out(ord_machine *m, ord_values yielded)
{
    ord_running *now = &m->now;
    ord_visit *visit = now->top, *outer = visit->outer;
    if (visit->is_call && !(visit->probe && ord_probe_takes_results(m, yielded))) {
        ord_frame_copy(m, outer->frame, ord_results_of(outer->at), visit->frame, yielded);
        ord_frame_narrow(m, outer->frame, ord_results_of(outer->at));
    }
    bool has_frame = visit->is_call || visit->is_thread;
    if (has_frame)
        ord_machine_give_back(m, visit->frame.items);
    ord_stores_end(m, &visit->ending);
    now->ended = visit->region;
    now->yielded = has_frame ? (ord_values){0} : yielded;
    now->top = outer;
    visit->outer = now->spare;
    now->spare = visit;
}

static void move_control(ord_machine *m, ord_transfer transfer)
{
    ord_visit *top = m->now.top;
    top->resumes = transfer.kind >= ORD_GO_INTO_REGION;
    switch (transfer.kind) {
    case ORD_GO_ON:
        top->at = top->at->next;
        break;
    case ORD_GO_TO_BLOCK:
        ord_machine_assign(m, ord_arguments_from(transfer.block, 0), transfer.values);
        top->at = transfer.block->first;
        break;
    case ORD_GO_OUT:
        go_out(m, transfer.values);
        break;
    case ORD_GO_INTO_REGION:
        push(m, transfer.region);
        break;
    case ORD_GO_INTO_CALL:
        go_into_call(m, transfer);
        break;
    case ORD_GO_INTO_THREAD:
        go_into_thread(m, transfer.region);
        break;
    case ORD_GO_TO_VISIT:
        m->now.top = transfer.visit;
        m->now.yielded = (ord_values){0};
    }
}

static void run_op(ord_machine *m, const ord_op *op)
{
    ord_running *now = &m->now;
    now->run.op = op;
    now->transfer.kind = ORD_GO_ON;
    const ord_prepared *plan = ord_prepare(m, op);
    const ord_evaluator *evaluator = plan->evaluator;
    if (!now->top->resumes) {
        ord_machine_spend(m, plan->cost);
        now->run.ops_executed++;
        if (now->options.before_op)
            now->options.before_op(now->options.user, m, op);
        evaluator->evaluate(m, op, evaluator->data);
    } else if (evaluator->resume) {
        evaluator->resume(m, op, now->ended, now->yielded, evaluator->data);
    }
    if (now->options.after_op && now->transfer.kind < ORD_GO_INTO_REGION)
        now->options.after_op(now->options.user, m, op);
}

ord_values ord_machine_execute(ord_machine *m)
{
    ord_running *now = &m->now;
    for (;;) {
        if (now->top->at) {
            run_op(m, now->top->at);
        } else {
            /* A block without a terminator; it costs fuel, or a loop round it would be free. */
            ord_machine_spend(m, 1);
            ord_machine_leave(m, (ord_values){0});
        }
        if (now->transfer.kind == ORD_GO_OUT && !now->top->outer)
            return now->transfer.values;
        move_control(m, now->transfer);
    }
}

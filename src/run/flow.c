/* The evaluators of func, cf and ub. */
#include "report/codes.h"
#include "run/state.h"
#include "spec/spec.h"
#include "text/print.h"

void ord_evaluate_yield(ord_machine *machine, const ord_op *op, const void *data)
{
    (void)data;
    ord_machine_leave(machine, ord_uses_from(op, 0));
}

void ord_take_results(ord_machine *machine, const ord_op *op, const ord_region *ended,
                      ord_values yielded, const void *data)
{
    (void)ended;
    (void)data;
    ord_machine_assign(machine, ord_results_of(op), yielded);
}

void ord_evaluate_nothing(ord_machine *machine, const ord_op *op, const void *data)
{
    (void)machine;
    (void)op;
    (void)data;
}

static void call(ord_machine *m, const ord_op *function, ord_values arguments)
{
    const ord_term *yields = ord_function_has_body(function) || m->now.run.op->num_results
                                 ? NULL
                                 : ord_op_peek_attr(function, ORD_SPEC_YIELDS);
    if (yields)
        ord_pass_yield(m, yields);
    else
        ord_machine_call(m, function, arguments);
}

void ord_evaluate_call(ord_machine *machine, const ord_op *op, const void *data)
{
    (void)data;
    call(machine, ord_machine_symbol(machine, op, "callee"), ord_uses_from(op, 0));
}

/* A function value is the function's id, so that it can be checked. */
ord_cell ord_function_cell(ord_machine *m, const ord_op *function)
{
    m->functions[function->id] = function;
    return (ord_cell){.bits = (uint64_t)function->id + 1};
}

const ord_op *ord_function_in(const ord_machine *m, ord_cell cell)
{
    bool is_id = !cell.is_poison && cell.bits - 1 < m->module->num_ops;
    return is_id ? m->functions[cell.bits - 1] : NULL;
}

static void function_constant(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_fill(ord_machine_cells(m, op->results[0]),
             ord_function_cell(m, ord_machine_symbol(m, op, "value")));
}

static void call_indirect(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_decisive(m, op->operands[0], "callee");
    const ord_op *function = ord_function_in(m, *ord_cell_at(m, op->operands[0]));
    if (!function)
        ord_machine_trap(m, "callee", "a function", "a value that names none");
    call(m, function, ord_uses_from(op, 1));
}

static void branch(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_machine_jump(m, op->successors[0], ord_uses_from(op, 0));
}

/* After the flag, each successor has as many operands as it has arguments. */
static void take_successor(ord_machine *m, const ord_op *op, size_t successor)
{
    size_t first = 1;
    for (size_t i = 0; i < successor; i++)
        first += op->successors[i]->num_arguments;
    const ord_block *block = op->successors[successor];
    ord_machine_jump(m, block, ord_values_of(op->operands, first, first + block->num_arguments));
}

static void conditional_branch(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    take_successor(m, op, !ord_decisive(m, op->operands[0], "condition"));
}

static void multiway_branch(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    uint64_t flag = ord_decisive(m, op->operands[0], "flag");
    size_t count = op->num_successors - 1, i = 0;
    ord_cells cases = count ? ord_numbers_in(m, op, "case_values") : (ord_cells){0};
    ord_machine_spend(m, count / ORD_CELLS_PER_FUEL);
    while (i < cases.count && cases.items[i].bits != flag)
        i++;
    take_successor(m, op, i < cases.count ? i + 1 : 0);
}

static void assertion(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    if (!ord_decisive(m, op->operands[0], "condition"))
        ord_machine_stop(m, ORD_TRAPPED, ORD_E_ASSERTION_FAILED,
                         ord_term_show(&m->scratch, ord_op_peek_attr(op, "msg")), "true", "false");
}

/* The ub dialect has no definitions here, so these two assume nothing of their op. */
static void poison(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    for (size_t i = 0; i < op->num_results; i++)
        ord_fill(ord_machine_cells(m, op->results[i]), ord_poison(m));
}

static void unreachable(ord_machine *m, const ord_op *op, const void *data)
{
    (void)op;
    (void)data;
    ord_machine_trap(m, "control", "it never to come here", "a run that does");
}

const ord_evaluator_row ord_flow_evaluators[] = {
    {"func.return", {.evaluate = ord_evaluate_yield}},
    {"func.call", {.evaluate = ord_evaluate_call}},
    {"func.call_indirect", {.evaluate = call_indirect}},
    {"func.constant", {.evaluate = function_constant}},
    {"cf.br", {.evaluate = branch}},
    {"cf.cond_br", {.evaluate = conditional_branch}},
    {"cf.switch", {.evaluate = multiway_branch}},
    {"cf.assert", {.evaluate = assertion}},
    {"ub.poison", {.evaluate = poison}},
    {"ub.unreachable", {.evaluate = unreachable}},
    {.op = NULL},
};

/* The evaluators of function addresses, and of what the specialiser makes. */
#include "run/claims.h"

/* Also spec.address, whose claim is its function's address. */
static void constant(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    const ord_wanted *claimed = ord_wanted_by(m, op);
    const ord_form *form = ord_form_at(m, op->results[0]);
    ord_cells cells = ord_machine_cells(m, op->results[0]);
    if (form->kind == ORD_FORM_NUMBERS ? claimed->contents.length != cells.count : !claimed->symbol)
        ord_machine_refuse_type(m, form->type);
    if (ord_form_is_memory(form))
        ord_set_to_global(m, op->results[0], claimed->symbol);
    else if (form->kind == ORD_FORM_FUNCTION)
        ord_fill(cells, ord_function_cell(m, claimed->symbol));
    else
        for (size_t i = 0; i < cells.count; i++)
            cells.items[i] = (ord_cell){.bits = ord_contents_at(&claimed->contents, i)};
}

/* Only functions at the top of the module run, so no others are in scope. */
static const ord_op *function_at(ord_machine *m, uint64_t address)
{
    if (!m->addresses.count)
        ORD_EACH_OP (op, m->module->root->regions[0]->first)
            if (op->info && ord_op_is(op, "func.func")) {
                uint64_t key = ord_function_address(ord_name_of(op));
                *ord_map_at(&m->addresses, (ord_span){(const char *)&key, sizeof key}) = op;
            }
    return ord_map_get(&m->addresses, (ord_span){(const char *)&address, sizeof address});
}

static void function_of_address(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    const ord_op *function = function_at(m, ord_decisive(m, op->operands[0], "address"));
    if (!function || !ord_term_equal(ord_function_type(function), op->results[0]->type))
        ord_machine_trap(m, "address", "that of a function of the result's type",
                         function ? "that of another function" : "that of none");
    ord_fill(ord_machine_cells(m, op->results[0]), ord_function_cell(m, function));
}

static void enter_body(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    if (!op->regions[0]->first)
        ord_machine_refuse(m, "body", "a block", "none");
    ord_machine_assign(m, ord_arguments_from(op->regions[0]->first, 0), ord_uses_from(op, 0));
    ord_machine_enter(m, op->regions[0]);
}

/* ---- Checks ---- */

static bool next_byte_is_as_claimed(ord_machine *m, const ord_op *op, ord_miss *miss)
{
    (void)miss;
    const ord_cell *descriptor = ord_cell_at(m, op->operands[0]);
    return !descriptor->is_poison &&
           ord_stream_peek(ord_stream_of(m, (int32_t)descriptor->bits), 0).bits ==
               ord_contents_at(&ord_wanted_by(m, op)->contents, 0);
}

typedef struct check_rule {
    ord_claim_test *test; /* NULL if it has no subject. */
} check_rule;

static void check(ord_machine *m, const ord_op *op, const void *data)
{
    const check_rule *rule = data;
    ord_execution *run = &m->now.run;
    bool is_forced = ++run->checks == m->now.options.failing_check;
    if (!is_forced && op->num_successors > 1 &&
        (!rule->test || rule->test(m, op, &(ord_miss){0}))) {
        ord_machine_jump(m, op->successors[0], (ord_values){0});
        return;
    }
    run->failures++;
    ord_machine_jump(m, op->successors[op->num_successors - 1],
                     ord_uses_from(op, rule->test != NULL));
}

// clang-format off
#define CHECK(name, function) {name, {check, NULL, &(const check_rule){function}}}
// clang-format on

const ord_evaluator_row ord_spec_evaluators[] = {
    {ORD_SPEC_ADDRESS, {.evaluate = constant}},
    {ORD_SPEC_FUNCTION, {.evaluate = function_of_address}},
    {ORD_SPEC_BODY, {enter_body, ord_take_results, NULL}},
    {ORD_SPEC_RETURN, {.evaluate = ord_evaluate_yield}},
    CHECK(ORD_SPEC_CHECK_VALUE, ord_value_is_as_claimed),
    CHECK(ORD_SPEC_CHECK_MEMORY, ord_memory_is_as_claimed),
    CHECK(ORD_SPEC_CHECK_STREAM, next_byte_is_as_claimed),
    CHECK(ORD_SPEC_CHECKPOINT, NULL),
    CHECK(ORD_SPEC_FAIL, NULL),
    {ORD_SPEC_RESUME, {.evaluate = ord_evaluate_nothing}},
    {ORD_SPEC_ASSUMED, {.evaluate = constant}},
    {ORD_SPEC_CALL, {.evaluate = ord_evaluate_call}},
    {.op = NULL},
};

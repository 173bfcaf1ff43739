/* The evaluators of scf. A loop keeps its state in its own block arguments and results. */
#include "buf/buf.h"
#include "run/state.h"
#include "traits/traits.h"

static void execute_region(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_machine_enter(m, op->regions[0]);
}

static void choose_branch(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    const ord_region *region = op->regions[!ord_decisive(m, op->operands[0], "condition")];
    if (region->first)
        ord_machine_enter(m, region);
}

static void choose_case(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    int64_t flag = (int64_t)ord_decisive(m, op->operands[0], "argument");
    ord_ints cases = ord_attr_ints(ord_op_peek_attr(op, "cases"));
    ord_machine_spend(m, cases.count / ORD_CELLS_PER_FUEL);
    size_t i = 0;
    while (i < cases.count && cases.items[i] != flag)
        i++;
    ord_machine_enter(m, op->regions[i < cases.count ? i + 1 : 0]);
}

static void enter_with(ord_machine *m, const ord_region *region, size_t first, ord_values values)
{
    ord_machine_assign(m, ord_arguments_from(region->first, first), values);
    ord_machine_enter(m, region);
}

static void start_while(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    enter_with(m, op->regions[0], 0, ord_uses_from(op, 0));
}

static void pass_condition(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    ord_decisive(m, op->operands[0], "condition");
    ord_machine_leave(m, ord_uses_from(op, 0));
}

static void resume_while(ord_machine *m, const ord_op *op, const ord_region *ended,
                         ord_values yielded, const void *data)
{
    (void)data;
    if (ended->index) {
        enter_with(m, op->regions[0], 0, yielded);
        return;
    }
    const ord_op *condition = ended->first->last;
    if (ord_cell_at(m, condition->operands[0])->bits)
        enter_with(m, op->regions[1], 0, ord_uses_from(condition, 1));
    else
        ord_machine_assign(m, ord_results_of(op), ord_uses_from(condition, 1));
}

/* ---- Counted loops ---- */

typedef struct range {
    uint64_t lower, upper, step;
    unsigned width;
    uint64_t bias; /* The sign bit if it is signed: flipping that gives an unsigned order. */
} range;

static void check_step(ord_machine *m, range r)
{
    if (!r.step || r.step & r.bias)
        ord_machine_trap(m, "step", "a positive one",
                         ORD_SAY(m, "%" PRId64, ord_bits_signed(r.step, r.width)));
}

static bool is_empty(range r)
{
    return (r.lower ^ r.bias) >= (r.upper ^ r.bias);
}

/* MLIR's trip counts end a loop whose last step overflows, and its lowering wraps round. */
static bool advance(ord_machine *m, range r, ord_cell *variable)
{
    uint64_t at = variable->bits ^ r.bias;
    if (r.step < (r.upper ^ r.bias) - at) {
        variable->bits = (at + r.step) ^ r.bias;
        return true;
    }
    if (m->now.options.makes_no_choice && r.step > ord_bits_mask(r.width) - at)
        ord_machine_trap(m, "last step", "one that stays in its type", "one that overflows");
    return false;
}

typedef struct loop_marks {
    bool is_unsigned, has_threads;
} loop_marks;

static const loop_marks *marks_of(ord_machine *m, const ord_op *op)
{
    void **memo = ord_memo(m, op);
    if (!*memo) {
        loop_marks marks = {ord_op_peek_attr(op, "unsignedCmp") != NULL,
                            ord_op_peek_attr(op, ORD_BUF_THREADS) != NULL};
        *memo = ord_arena_copy(&m->arena, &marks, 1, sizeof marks);
    }
    return *memo;
}

static range range_of_for(ord_machine *m, const ord_op *op)
{
    range r = {.width = ord_form_at(m, op->operands[0])->numeric.width};
    r.lower = ord_decisive(m, op->operands[0], "lower bound");
    r.upper = ord_decisive(m, op->operands[1], "upper bound");
    r.step = ord_decisive(m, op->operands[2], "step");
    r.bias = marks_of(m, op)->is_unsigned ? 0 : ord_bits_top(r.width);
    return r;
}

static ord_cell *variable_of(ord_machine *m, const ord_op *op, size_t axis)
{
    return ord_cell_at(m, op->regions[0]->first->arguments[axis]);
}

static void start_for(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    bool has_threads = marks_of(m, op)->has_threads;
    if (has_threads && op->num_results)
        ord_machine_refuse(m, "thread loop", "one that carries no values", "one that does");
    range r = range_of_for(m, op);
    check_step(m, r);
    *variable_of(m, op, 0) = (ord_cell){.bits = r.lower};
    if (is_empty(r))
        ord_machine_assign(m, ord_results_of(op), ord_uses_from(op, 3));
    else if (has_threads)
        ord_team_fork(m, op->regions[0]);
    else
        enter_with(m, op->regions[0], 1, ord_uses_from(op, 3));
}

static void resume_for(ord_machine *m, const ord_op *op, const ord_region *ended,
                       ord_values yielded, const void *data)
{
    (void)ended;
    (void)data;
    range r = range_of_for(m, op);
    if (marks_of(m, op)->has_threads) {
        if (ord_team_returned(m) && advance(m, r, variable_of(m, op, 0)))
            ord_team_fork(m, op->regions[0]);
        else
            ord_team_go_on(m);
        return;
    }
    /* The body may yield its own variable, so that changes last. */
    ord_cell next = *variable_of(m, op, 0);
    if (advance(m, r, &next))
        enter_with(m, op->regions[0], 1, yielded);
    else
        ord_machine_assign(m, ord_results_of(op), yielded);
    *variable_of(m, op, 0) = next;
}

/* ---- Loop nests, run in row-major order ---- */

/* A bound or a step: an operand, or a constant if that is NULL. */
typedef struct bound {
    const ord_value *value;
    int64_t constant;
} bound;

typedef struct nest {
    size_t rank;
    bound *bounds; /* The lower ones, the upper ones, then the steps. */
} nest;

/* `statics` names the lists of constants, if the op has such. */
static const nest *nest_of(ord_machine *m, const ord_op *op, const char *const *statics)
{
    void **memo = ord_memo(m, op);
    if (*memo)
        return *memo;
    nest *n = ORD_NEW(&m->arena, nest, 1);
    n->rank = op->regions[0]->first->num_arguments;
    n->bounds = ORD_NEW(&m->arena, bound, 3 * n->rank);
    for (size_t i = 0, next = 0; i < 3 * n->rank; i++) {
        int64_t constant =
            statics ? ord_op_peek_attr(op, statics[i / n->rank])->ints[i % n->rank] : ORD_DYNAMIC;
        n->bounds[i] = (bound){constant == ORD_DYNAMIC ? op->operands[next++] : NULL, constant};
    }
    return *memo = n;
}

static range range_in(ord_machine *m, const nest *n, size_t axis)
{
    uint64_t parts[3];
    for (size_t i = 0; i < 3; i++) {
        bound b = n->bounds[i * n->rank + axis];
        parts[i] = b.value ? ord_decisive(m, b.value, "bound") : (uint64_t)b.constant;
    }
    return (range){parts[0], parts[1], parts[2], 64, ord_bits_top(64)};
}

static void start_nest(ord_machine *m, const ord_op *op, const void *statics)
{
    if (statics && op->num_results)
        ord_machine_refuse(m, "outputs", "none", ORD_SAY(m, "%" PRIu32, op->num_results));
    const nest *n = nest_of(m, op, statics);
    ord_machine_assign(m, ord_results_of(op),
                       ord_uses_from(op, op->num_operands - op->num_results));
    ord_machine_spend(m, n->rank / 4);
    bool runs = true;
    for (size_t i = 0; i < n->rank; i++) {
        range r = range_in(m, n, i);
        check_step(m, r);
        runs &= !is_empty(r);
        *variable_of(m, op, i) = (ord_cell){.bits = r.lower};
    }
    if (runs)
        ord_machine_enter(m, op->regions[0]);
}

static void resume_nest(ord_machine *m, const ord_op *op, const ord_region *ended,
                        ord_values yielded, const void *statics)
{
    (void)yielded;
    const nest *n = nest_of(m, op, statics);
    ord_machine_spend(m, n->rank / 4);
    for (size_t i = n->rank; i-- > 0;) {
        range r = range_in(m, n, i);
        if (advance(m, r, variable_of(m, op, i))) {
            ord_machine_enter(m, ended);
            return;
        }
        variable_of(m, op, i)->bits = r.lower;
    }
}

static ord_values accumulator(const ord_op *reduce, size_t index)
{
    return ord_values_of(ord_op_owner(reduce)->results, index, index + 1);
}

/* Only one integer op on both arguments is known to give the same in any order. */
static bool ignores_order(const ord_block *body)
{
    static const char *const orderless[] = {
        "arith.addi",  "arith.muli",  "arith.andi",  "arith.ori",   "arith.xori",
        "arith.maxsi", "arith.minsi", "arith.maxui", "arith.minui", NULL};
    const ord_op *op = body->first;
    const ord_term *flags = ord_op_peek_attr(op, "overflowFlags");
    ord_span words = flags ? ord_term_plain_body(flags) : ord_span_of("none");
    return op->info && op->next == body->last && ord_name_is_listed(orderless, op->name->text) &&
           ord_span_is(words, "none") && op->operands[0] != op->operands[1] &&
           op->operands[0]->block == body && op->operands[1]->block == body &&
           body->last->operands[0] == op->results[0];
}

static void reduce_from(ord_machine *m, const ord_op *op, size_t index)
{
    if (index == op->num_regions) {
        ord_machine_leave(m, (ord_values){0});
        return;
    }
    const ord_region *region = op->regions[index];
    ord_machine_assign(m, ord_values_of(region->first->arguments, 0, 1), accumulator(op, index));
    enter_with(m, region, 1, ord_values_of(op->operands, index, index + 1));
}

static void start_reduce(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    reduce_from(m, op, 0);
}

static void resume_reduce(ord_machine *m, const ord_op *op, const ord_region *ended,
                          ord_values yielded, const void *data)
{
    (void)data;
    ord_machine_assign(m, accumulator(op, ended->index), yielded);
    if (m->now.options.makes_no_choice && !ignores_order(ended->first))
        ord_fill(ord_machine_cells(m, ord_op_owner(op)->results[ended->index]), ord_poison(m));
    reduce_from(m, op, (size_t)ended->index + 1);
}

static void in_parallel(ord_machine *m, const ord_op *op, const void *data)
{
    if (op->regions[0]->first->first)
        ord_machine_refuse(m, "region", "an empty block", "ops");
    ord_evaluate_yield(m, op, data);
}

const ord_evaluator_row ord_scf_evaluators[] = {
    {"scf.yield", {.evaluate = ord_evaluate_yield}},
    {"scf.execute_region", {execute_region, ord_take_results, NULL}},
    {"scf.if", {choose_branch, ord_take_results, NULL}},
    {"scf.index_switch", {choose_case, ord_take_results, NULL}},
    {"scf.while", {start_while, resume_while, NULL}},
    {"scf.condition", {.evaluate = pass_condition}},
    {"scf.for", {start_for, resume_for, NULL}},
    {"scf.parallel", {start_nest, resume_nest, NULL}},
    {"scf.reduce", {start_reduce, resume_reduce, NULL}},
    {"scf.reduce.return", {.evaluate = ord_evaluate_yield}},
    {"scf.forall",
     {start_nest, resume_nest, ORD_NAMES("staticLowerBound", "staticUpperBound", "staticStep")}},
    {"scf.forall.in_parallel", {.evaluate = in_parallel}},
    {.op = NULL},
};

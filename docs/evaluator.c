/* A plugin whose ops can be run: `bits.count` counts the set bits of an integer, and `bits.fold`
 * runs its region once for each. See running.md. */
#include <ordeal/dialect.h>
#include <ordeal/run.h>

static ord_cell *cell(ord_machine *machine, const ord_value *value)
{
    return ord_machine_cells(machine, value).items;
}

static void count(ord_machine *machine, const ord_op *op, const void *data)
{
    (void)data;
    ord_cell mask = *cell(machine, ord_op_operand(op, 0)), total = {.is_poison = mask.is_poison};
    for (; mask.bits; mask.bits &= mask.bits - 1)
        total.bits++;
    *cell(machine, ord_op_result(op, 0)) = total;
}

/* Runs the body for the first set bit from `bit` up, or ends the op if there is none. */
static void fold_from(ord_machine *machine, const ord_op *op, uint64_t bit, ord_values so_far)
{
    ord_cell mask = *cell(machine, ord_op_value(op, "mask"));
    if (mask.is_poison)
        ord_machine_trap(machine, "mask", "a value", "poison");
    while (bit < 32 && !(mask.bits >> bit & 1))
        bit++;
    if (bit == 32) {
        ord_machine_assign(machine, ord_op_all_results(op), so_far);
        return;
    }
    const ord_region *body = ord_op_region(op, 0);
    ord_values arguments = ord_block_all_arguments(ord_region_entry(body));
    ord_machine_assign(machine, (ord_values){arguments.items + 1, 1}, so_far);
    *cell(machine, arguments.items[0]) = (ord_cell){.bits = bit};
    ord_machine_enter(machine, body);
}

static void start_fold(ord_machine *machine, const ord_op *op, const void *data)
{
    (void)data;
    fold_from(machine, op, 0, ord_op_values(op, "start"));
}

/* The body's first argument still says how far it has come. */
static void resume_fold(ord_machine *machine, const ord_op *op, const ord_region *body,
                        ord_values yielded, const void *data)
{
    (void)data;
    uint64_t bit = cell(machine, ord_block_argument(ord_region_entry(body), 0))->bits;
    fold_from(machine, op, bit + 1, yielded);
}

static void yield(ord_machine *machine, const ord_op *op, const void *data)
{
    (void)data;
    ord_machine_leave(machine, ord_op_all_operands(op));
}

#define I32 (&ord_is_i32)

static const ord_op_def ops[] = {
    {
        .name = "bits.count",
        .fields = ORD_FIELDS(ORD_OPERAND("mask", I32), ORD_RESULT("count", I32)),
        .evaluator = &(const ord_evaluator){.evaluate = count},
    },
    {
        .name = "bits.fold",
        .fields = ORD_FIELDS(
            ORD_OPERAND("mask", I32), ORD_OPERAND("start", I32), ORD_RESULT("result", I32),
            ORD_REGION("body", ORD_ONE_BLOCK, .arguments = ORD_CONSTRAINTS(I32, I32))),
        .traits = ORD_TRAITS(ORD_TRAIT_TERMINATED_BY("bits.yield")),
        .evaluator = &(const ord_evaluator){.evaluate = start_fold, .resume = resume_fold},
    },
    {
        .name = "bits.yield",
        .fields = ORD_FIELDS(ORD_OPERAND("value", I32)),
        .traits = ORD_TRAITS(&ord_trait_terminator, ORD_TRAIT_PARENT("bits.fold")),
        .evaluator = &(const ord_evaluator){.evaluate = yield},
    },
};

static const ord_dialect_def bits = {.name = "bits", ORD_OPS(ops)};

ORD_PLUGIN(.dialect = &bits);

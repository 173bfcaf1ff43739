/* Cuts of the ways by which values come into a program, pass through it and leave. Like those of
 * cut_values.c, they let it run. */
#include "core/mutation.h"
#include "passes/emit.h"
#include "reduce/tree.h"

static void replace_uses(ord_tree *t, const ord_value *old, ord_value *new)
{
    for (size_t i = 0; i < t->ops.count; i++)
        for (size_t k = 0; k < t->ops.items[i]->num_operands; k++)
            if (t->ops.items[i]->operands[k] == old)
                t->ops.items[i]->operands[k] = new;
}

/* The input need not be valid in its other parts. */
static bool is_function(const ord_op *op)
{
    return ord_op_is(op, "func.func") && op->num_regions == 1 &&
           ord_op_peek_attr(op, "function_type");
}

static ord_op *function_around(const ord_op *op)
{
    ord_op *function = ord_op_owner(op);
    while (function && !is_function(function))
        function = ord_op_owner(function);
    return function;
}

/* Its results are those of `exit`, or stay if that is NULL. */
static void retype(ord_tree *t, ord_op *function, const ord_op *exit)
{
    const ord_block *entry = function->regions[0]->first;
    ord_terms results = exit ? ord_types_of(t->e.scratch, exit->operands, exit->num_operands)
                             : ord_type_results(ord_op_peek_attr(function, "function_type"));
    ord_op_set_attr(
        function, "function_type",
        ord_make_function_type(t->e.module,
                               ord_types_of(t->e.scratch, entry->arguments, entry->num_arguments),
                               results));
}

static bool is_exit(const ord_op *op)
{
    return ord_op_is(op, "func.return") && is_function(ord_op_owner(op));
}

void ord_cut_returned(ord_tree *t)
{
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        if (!is_exit(op))
            continue;
        for (size_t k = op->num_operands; k-- > 0;)
            if (ord_sites_take(t->sites))
                ord_op_splice_operands(op, k, 1, NULL, 0);
        retype(t, ord_op_owner(op), op);
    }
}

void ord_cut_to_parameters(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i], *function = function_around(op);
        if (!function || (!op->num_operands && !op->num_regions))
            continue;
        for (size_t r = 0; r < op->num_results; r++)
            if (t->was_used[op->results[r]->id] && ord_sites_take(t->sites)) {
                replace_uses(t, op->results[r],
                             ord_add_argument(function->regions[0]->first, op->results[r]->type));
                retype(t, function, NULL);
            }
    }
}

static void drop_unreachable(ord_tree *t, ord_region *region)
{
    ORD_VEC(ord_block *) lost = {0};
    ORD_EACH_BLOCK (block, region)
        if (!ord_can_reach(t->e.scratch, block, NULL))
            ORD_PUSH(t->e.scratch, lost, block);
    for (size_t i = 0; i < lost.count; i++)
        ord_block_detach(lost.items[i]);
}

/* The function ends as soon as it has one value. The earliest is the last site, and is tried first.
 */
void ord_cut_to_early_return(ord_tree *t)
{
    for (size_t i = t->ops.count; i-- > 1;) {
        ord_op *op = t->ops.items[i], *function = ord_op_owner(op);
        for (size_t r = 0; is_function(function) && op->next && r < op->num_results; r++) {
            if ((!op->num_operands && !op->num_regions) || !ord_sites_take(t->sites))
                continue;
            while (op->next)
                ord_op_detach(op->next);
            ord_place end = {.block = op->block};
            retype(t, function, ord_emit(end, "func.return", ORD_USING(op->results[r])));
            drop_unreachable(t, op->block->region);
            return;
        }
    }
}

static size_t count_ways_into(const ord_block *target)
{
    size_t count = 0;
    ORD_EACH_BLOCK (block, target->region)
        for (size_t i = 0; block->last && i < block->last->num_successors; i++)
            count += block->last->successors[i] == target;
    return count;
}

/* A branch always takes one way, and a block that it alone leads to joins its own. */
void ord_cut_to_successor(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        size_t end = op->num_operands;
        for (size_t k = op->num_successors; k-- > 0 && op->successors[k]->num_arguments <= end;) {
            ord_block *home = op->block, *target = op->successors[k];
            end -= target->num_arguments;
            if (!ord_sites_take(t->sites))
                continue;
            ord_operands passed = ord_operands_from(op, end);
            passed.count = target->num_arguments;
            ord_op *jump = ord_emit(ord_place_before(op), "cf.br", passed);
            ord_op_splice_successors(jump, 0, 0, &target, 1);
            ord_op_detach(op);
            drop_unreachable(t, home->region);
            if (!home->region || target == home || count_ways_into(target) != 1)
                return;
            for (size_t j = 0; j < passed.count; j++)
                replace_uses(t, target->arguments[j], jump->operands[j]);
            ord_op_detach(jump);
            for (ord_op *moved; (moved = target->first);) {
                ord_op_detach(moved);
                ord_block_insert(home, NULL, moved);
            }
            ord_block_detach(target);
            return;
        }
    }
}

static void drop_last_but(ord_op *op, size_t from_end)
{
    if (op && from_end <= op->num_operands)
        ord_op_splice_operands(op, op->num_operands - from_end, 1, NULL, 0);
}

/* An unused result goes with all that stands for it: in each region's terminator, and if the op
 * is a loop that carries it, among its operands and arguments. */
void ord_cut_carried(ord_tree *t)
{
    for (size_t i = 1; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        for (size_t r = op->num_regions ? op->num_results : 0; r-- > 0;) {
            if (t->was_used[op->results[r]->id] || !ord_sites_take(t->sites))
                continue;
            size_t from_end = op->num_results - r;
            bool is_carried = false;
            for (size_t k = 0; k < op->num_regions; k++) {
                ord_block *body = op->regions[k]->first;
                ORD_EACH_BLOCK (block, op->regions[k])
                    drop_last_but(block->last && !block->last->num_successors ? block->last : NULL,
                                  from_end);
                if (!body || from_end > ORD_MIN(body->num_arguments, op->num_operands))
                    continue;
                replace_uses(t, body->arguments[body->num_arguments - from_end],
                             op->operands[op->num_operands - from_end]);
                ord_block_splice_arguments(body, body->num_arguments - from_end, 1, NULL, 0);
                is_carried = true;
            }
            drop_last_but(is_carried ? op : NULL, from_end);
            ord_op_splice_results(op, r, 1, NULL, 0);
        }
    }
}

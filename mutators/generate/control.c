/* Recipes for control flow: scf's regions, and cf's diamonds, switches and loops. */
#include "generate/generator.h"

static const ord_terms no_types = {0};

static ord_value *condition(ord_generator *g)
{
    return ord_gen_value(g, ord_int_type(g->e, 1));
}

static ord_terms after_copies(ord_generator *g, const ord_term *type, size_t count, ord_terms types)
{
    const ord_term **all = ORD_NEW(g->e->scratch, const ord_term *, count + types.count);
    for (size_t i = 0; i < count + types.count; i++)
        all[i] = i < count ? type : types.items[i - count];
    return (ord_terms){all, count + types.count};
}

/* The lower bounds, upper bounds and steps, and then initial values of the types. */
static ord_op *loop_op(ord_generator *g, const char *name, ord_terms variables, ord_terms types)
{
    size_t count = 3 * variables.count;
    ord_value **bounds = ORD_NEW(g->e->scratch, ord_value *, count);
    for (size_t i = 0; i < count; i++)
        bounds[i] = i < 2 * variables.count
                        ? ord_gen_value(g, variables.items[0])
                        : ord_gen_constant(g, variables.items[0], 1 + (int64_t)ord_gen_below(g, 4));
    ord_op *op = ord_gen_op(g, name, ord_gen_values(g, types));
    ord_op_splice_operands(op, 0, 0, bounds, count);
    return op;
}

static void make_for(ord_generator *g)
{
    ord_terms types = ord_gen_types(g, 2);
    const ord_term *counter =
        ord_one_in(g->e->random, 4) ? ord_int_type(g->e, 32) : ord_make_index_type(g->e->module);
    ord_op *op = loop_op(g, "scf.for", ORD_TERMS(counter), types);
    ord_gen_region(g, op, after_copies(g, counter, 1, types), "scf.yield", types, false);
    ord_gen_results(g, op, types);
}

static void make_if(ord_generator *g)
{
    ord_terms types = ord_gen_types(g, 2);
    ord_op *op = ord_gen_op(g, "scf.if", ORD_USING(condition(g)));
    ord_gen_region(g, op, no_types, "scf.yield", types, false);
    if (types.count || ord_one_in(g->e->random, 2))
        ord_gen_region(g, op, no_types, "scf.yield", types, false);
    else
        ord_add_region(op);
    ord_gen_results(g, op, types);
}

static void make_while(ord_generator *g)
{
    ord_terms carried = ord_gen_types(g, 2);
    ord_terms results = ord_gen_types(g, 2);
    ord_op *op = ord_gen_op(g, "scf.while", ord_gen_values(g, carried));
    ord_generator outer = ord_gen_enter(g, op, carried, false);
    ord_gen_some(g);
    ord_value *goes_on = condition(g);
    ord_op_splice_operands(ord_gen_op(g, "scf.condition", ord_gen_values(g, results)), 0, 0,
                           &goes_on, 1);
    ord_gen_leave(g, &outer);
    ord_gen_region(g, op, results, "scf.yield", carried, false);
    ord_gen_results(g, op, results);
}

static void make_execute_region(ord_generator *g)
{
    ord_terms types = ord_gen_types(g, 2);
    ord_op *op = ord_gen_op(g, "scf.execute_region", ORD_NOTHING);
    ord_gen_region(g, op, no_types, "scf.yield", types, true);
    ord_gen_results(g, op, types);
}

static void make_index_switch(ord_generator *g)
{
    static const int64_t cases[] = {2, -5, 3};
    ord_terms types = ord_gen_types(g, 1);
    size_t count = ord_gen_below(g, ORD_COUNT(cases) + 1);
    ord_op *op = ord_gen_op(g, "scf.index_switch", ORD_USING(ord_gen_index(g)));
    ord_op_set_attr(op, "cases", ord_make_dense_array(g->e->module, 64, (ord_ints){cases, count}));
    for (size_t i = 0; i <= count; i++)
        ord_gen_region(g, op, no_types, "scf.yield", types, false);
    ord_gen_results(g, op, types);
}

static void make_parallel(ord_generator *g)
{
    ord_terms types = ord_gen_types(g, 2);
    ord_terms variables =
        after_copies(g, ord_make_index_type(g->e->module), 1 + ord_gen_below(g, 2), no_types);
    int64_t rank = (int64_t)variables.count;
    ord_op *op = loop_op(g, "scf.parallel", variables, types);
    ord_set_sizes(op, "operandSegmentSizes", ORD_INTS(rank, rank, rank, (int64_t)types.count));
    ord_generator outer = ord_gen_enter(g, op, variables, false);
    ord_gen_some(g);
    ord_op *reduce = ord_gen_op(g, "scf.reduce", ord_gen_values(g, types));
    for (size_t i = 0; i < types.count; i++)
        ord_gen_region(g, reduce, ORD_TERMS(types.items[i], types.items[i]), "scf.reduce.return",
                       ORD_TERMS(types.items[i]), false);
    ord_gen_leave(g, &outer);
    ord_gen_results(g, op, types);
}

static void make_forall(ord_generator *g)
{
    static const char *const lists[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
    static const int64_t usual[] = {0, 8, 1};
    const ord_term *tensor =
        ord_shaped_type(g->e, ORD_TYPE_TENSOR, ORD_INTS(8), ord_random_scalar(g->e));
    ord_terms types = {&tensor, ord_gen_below(g, 2)};
    ord_operands outputs = ord_gen_values(g, types);
    size_t rank = 1 + ord_gen_below(g, 2);
    ord_op *op = ord_gen_op(g, "scf.forall", ORD_NOTHING);
    int64_t counts[] = {0, 0, 0, (int64_t)types.count}, list[2];
    for (size_t i = 0; i < ORD_COUNT(lists); i++) {
        for (size_t k = 0; k < rank; k++)
            list[k] = ord_one_in(g->e->random, 3) ? ORD_DYNAMIC : usual[i];
        counts[i] = ord_gen_mixed_list(g, op, lists[i], (ord_ints){list, rank});
    }
    ord_op_splice_operands(op, op->num_operands, 0, outputs.items, outputs.count);
    ord_set_sizes(op, "operandSegmentSizes", (ord_ints){counts, ORD_COUNT(counts)});
    if (ord_one_in(g->e->random, 3))
        ord_op_set_attr(op, "mapping", ord_thread_mapping(g->e, rank, ord_one_in(g->e->random, 2)));
    ord_gen_region(g, op, after_copies(g, ord_make_index_type(g->e->module), rank, types),
                   "scf.forall.in_parallel", no_types, false);
    ord_add_block(ord_add_region(op->regions[0]->first->last));
    ord_gen_results(g, op, types);
}

static ord_block *new_block(ord_generator *g, ord_terms types)
{
    ord_block *block = ord_add_block(g->block->region);
    for (size_t i = 0; i < types.count; i++)
        ord_add_argument(block, types.items[i]);
    return block;
}

static void go_on_in(ord_generator *g, ord_block *block)
{
    g->block = block;
    for (size_t i = 0; i < block->num_arguments; i++)
        ORD_PUSH(g->e->scratch, g->visible, block->arguments[i]);
}

static void jump(ord_generator *g, ord_block *target, ord_terms types)
{
    ord_op_splice_successors(ord_gen_op(g, "cf.br", ord_gen_values(g, types)), 0, 0, &target, 1);
}

/* What an arm defines dominates nothing after it. */
static void fill_arm(ord_generator *g, ord_block *arm, ord_block *target, ord_terms types)
{
    size_t visible = g->visible.count;
    go_on_in(g, arm);
    ord_gen_some(g);
    jump(g, target, types);
    g->visible.count = visible;
}

/* Goes to `taken` with no values, or else to `other` with values of the types. */
static void branch(ord_generator *g, ord_block *taken, ord_block *other, ord_terms types)
{
    ord_value *flag = condition(g);
    ord_op *op = ord_gen_op(g, "cf.cond_br", ord_gen_values(g, types));
    ord_op_splice_operands(op, 0, 0, &flag, 1);
    ord_op_splice_successors(op, 0, 0, (ord_block *[]){taken, other}, 2);
    ord_set_sizes(op, "operandSegmentSizes", ORD_INTS(1, 0, (int64_t)types.count));
    int64_t weight = (int64_t)ord_gen_below(g, 8);
    if (weight < 3)
        ord_set_sizes(op, "branch_weights", ORD_INTS(weight, 2 - weight));
}

static void make_diamond(ord_generator *g)
{
    if (!g->may_branch)
        return;
    ord_terms types = ord_gen_types(g, 2);
    ord_block *left = new_block(g, no_types);
    ord_block *right = new_block(g, types);
    ord_block *join = new_block(g, types);
    branch(g, left, right, types);
    fill_arm(g, left, join, types);
    fill_arm(g, right, join, types);
    go_on_in(g, join);
}

static void make_loop(ord_generator *g)
{
    if (!g->may_branch)
        return;
    ord_terms types = ord_gen_types(g, 2);
    ord_block *header = new_block(g, types);
    ord_block *body = new_block(g, no_types);
    ord_block *exit = new_block(g, no_types);
    jump(g, header, types);
    go_on_in(g, header);
    branch(g, body, exit, no_types);
    fill_arm(g, body, header, types);
    go_on_in(g, exit);
}

static void make_switch(ord_generator *g)
{
    if (!g->may_branch)
        return;
    ord_terms types = ord_gen_types(g, 1);
    size_t cases = ord_gen_below(g, 4);
    ord_block *arm = new_block(g, no_types);
    ord_block *join = new_block(g, types);
    ord_value *flag = ord_gen_value(g, ord_int_type(g->e, 32));
    ord_op *op = ord_gen_op(
        g, "cf.switch",
        ord_gen_values(g, types.count ? after_copies(g, types.items[0], cases, no_types) : types));
    ord_op_splice_operands(op, 0, 0, &flag, 1);
    ord_op_splice_successors(op, 0, 0, (ord_block *[]){arm, join, join, join}, 1 + cases);
    int64_t each = (int64_t)types.count;
    ord_set_sizes(op, "operandSegmentSizes", ORD_INTS(1, 0, each * (int64_t)cases));
    ord_set_sizes(op, "case_operand_segments", (ord_ints){(int64_t[]){each, each, each}, cases});
    if (cases)
        ord_op_set_attr(
            op, "case_values",
            ord_known_term(g->e, ord_format(g->e->scratch, "dense<[%.*s]> : vector<%zuxi32>",
                                            (int)(3 * cases - 2), "7, 0, 3", cases)));
    fill_arm(g, arm, join, types);
    go_on_in(g, join);
}

static const ord_recipe rows[] = {
    {"scf", 5, make_for},          {"scf", 5, make_if},
    {"scf", 2, make_while},        {"scf", 2, make_execute_region},
    {"scf", 1, make_index_switch}, {"scf", 2, make_parallel},
    {"scf", 2, make_forall},       {"cf", 5, make_diamond},
    {"cf", 4, make_loop},          {"cf", 2, make_switch},
};

const ord_recipe_table ord_control_recipes = {rows, ORD_COUNT(rows)};

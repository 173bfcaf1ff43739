/* Phrases of cf. Each ends its block, and leaves the author in one that all its ways lead to. */
#include "programs/program.h"

ord_author ord_author_beside(ord_author *a, ord_terms arguments)
{
    return ord_author_of_block(a, a->place.block->region, arguments);
}

void ord_author_go_on_in(ord_author *a, ord_author next)
{
    next.depth = a->depth;
    *a = next;
}

/* Returns how many operands it has added. */
static int64_t add_successor(ord_author *a, ord_op *op, ord_block *block, ord_value_list values)
{
    ord_op_splice_successors(op, op->num_successors, 0, &block, 1);
    ord_op_splice_operands(op, op->num_operands, 0, values.items, values.count);
    for (size_t i = 0; i < values.count; i++)
        *ord_map_at(a->used, ORD_ADDRESS_KEY(values.items[i])) = op;
    return (int64_t)values.count;
}

void ord_author_jump(ord_author *a, ord_block *block, ord_value_list values)
{
    add_successor(a, ord_emit(a->place, "cf.br", ORD_NOTHING), block, values);
}

/* Straight to the join, or by a block of its own. */
static ord_way draw_way(ord_author *a, ord_block *join, ord_terms joined)
{
    if (ord_author_one_in(a, 3))
        return (ord_way){join, ord_author_values(a, joined)};
    ord_terms types = ord_author_types(a, 0, 1);
    ord_value_list values = ord_author_values(a, types);
    ord_author arm = ord_author_beside(a, types);
    ord_way w = {arm.place.block, values};
    ord_author_write(&arm);
    ord_author_jump(&arm, join, ord_author_values(&arm, joined));
    return w;
}

void ord_author_fork(ord_author *a, ord_value *condition, ord_way yes, ord_way no)
{
    ord_op *op = ord_author_op(a, "cf.cond_br", ORD_USING(condition), (ord_terms){0});
    int64_t first = add_successor(a, op, yes.block, yes.values);
    int64_t second = add_successor(a, op, no.block, no.values);
    ord_set_sizes(op, ORD_SEGMENTS_NAME, ORD_INTS(1, first, second));
}

static void write_diamonds(ord_author *a)
{
    if (!a->may_branch)
        return;
    ord_value *condition = ord_author_condition(a);
    do {
        ord_terms joined = ord_author_types(a, 1, 2);
        ord_author join = ord_author_beside(a, joined);
        ord_way yes = draw_way(a, join.place.block, joined);
        ord_way no = draw_way(a, join.place.block, joined);
        ord_author_fork(a, condition, yes, no);
        ord_author_go_on_in(a, join);
    } while (ord_author_one_in(a, 4));
}

static const ord_term *make_cases(ord_author *a, const ord_term *type, ord_ints cases)
{
    const ord_term *vector =
        ord_shaped_type(a->e, ORD_TYPE_VECTOR, ORD_INTS((int64_t)cases.count), type);
    return ord_make_dense(a->e->module, vector, (const uint64_t *)cases.items);
}

void ord_author_switch(ord_author *a, ord_value *flag, ord_ints cases, const ord_way *ways)
{
    ord_op *op = ord_author_op(a, "cf.switch", ORD_USING(flag), (ord_terms){0});
    int64_t *sizes = ORD_NEW(a->e->scratch, int64_t, cases.count + 1);
    for (size_t i = 0; i <= cases.count; i++)
        sizes[i] = add_successor(a, op, ways[i].block, ways[i].values);
    ord_set_sizes(op, ORD_SEGMENTS_NAME, ORD_INTS(1, sizes[0], op->num_operands - 1 - sizes[0]));
    ord_set_sizes(op, "case_operand_segments", (ord_ints){sizes + 1, cases.count});
    if (cases.count)
        ord_op_set_attr(op, "case_values", make_cases(a, flag->type, cases));
}

static void switch_on(ord_author *a, ord_value *flag)
{
    ord_ints cases = ord_author_cases(a);
    ord_terms joined = ord_author_types(a, 1, 2);
    ord_author join = ord_author_beside(a, joined);
    ord_way *ways = ORD_NEW(a->e->scratch, ord_way, cases.count + 1);
    for (size_t i = 0; i <= cases.count; i++)
        ways[i] = i && ord_author_one_in(a, 4) ? ways[ord_author_below(a, i)]
                                               : draw_way(a, join.place.block, joined);
    ord_author_switch(a, flag, cases, ways);
    ord_author_go_on_in(a, join);
}

static void write_switches(ord_author *a)
{
    if (!a->may_branch)
        return;
    const ord_term *type = a->integers[ord_author_below(a, 2)];
    ord_value *flag = ord_author_flag(a, ord_type_width(type) ? type : ord_int_type(a->e, 32));
    do
        switch_on(a, flag);
    while (ord_author_one_in(a, 4));
}

static void write_loop(ord_author *a)
{
    if (!a->may_branch)
        return;
    const ord_term *type = ord_author_counter_type(a);
    ord_terms carried = ord_author_after(a, type, ord_author_types(a, 1, 2));
    ord_value *limit = ord_author_small(a, type);
    ord_value_list initial = ord_author_values(a, carried);
    initial.items[0] = ord_author_small(a, type);
    ord_author head = ord_author_beside(a, carried);
    ord_block *top = head.place.block;
    ord_author_jump(a, top, initial);

    ord_value *goes_on = ord_author_goes_on(&head, top->arguments[0], limit);
    ord_author body = ord_author_beside(&head, (ord_terms){0});
    ord_way round = {body.place.block, {0}};
    ord_author_write(&body);
    ord_author_jump(&body, top, ord_author_next_trip(&body, top));
    ord_value_list left = {top->arguments + 1, carried.count - 1, carried.count - 1};
    ord_author exit = ord_author_beside(&head, (ord_terms){carried.items + 1, left.count});
    ord_author_fork(&head, goes_on, round, (ord_way){exit.place.block, left});
    ord_author_go_on_in(a, exit);
}

const ord_phrase ord_branch_phrases[] = {
    {"cf", 7, write_diamonds},
    {"cf", 3, write_switches},
    {"cf", 4, write_loop},
    {.weight = 0},
};

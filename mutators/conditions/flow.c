/* Branches and loops that the conditions decide, and shapes that only cf can have. */
#include "conditions/scene.h"

static bool draws_cf(ord_author *a)
{
    return a->may_branch && !ord_author_one_in(a, 3);
}

static ord_value_list list_of(ord_author *a, ord_value *value)
{
    return ord_scene_list(a, (ord_operands){&value, value != NULL});
}

/* Back in the scope of `outer`, but at that place. */
static void come_out(ord_author *a, const ord_author *outer, ord_block *block)
{
    *a = *outer;
    a->place = (ord_place){.block = block};
}

static ord_value *shown(ord_author *a, ord_value *value)
{
    if (!ord_type_is_memref(value->type))
        ord_scene_show(a, value);
    return value;
}

/* ---- Forks ---- */

ord_fork ord_fork_begin(ord_author *a, ord_value *condition)
{
    ord_fork fork = {.op = draws_cf(a) ? NULL : ord_emit(a->place, "scf.if", ORD_USING(condition))};
    ord_region *here = a->place.block->region;
    ord_author first =
        ord_author_of_block(a, fork.op ? ord_add_region(fork.op) : here, (ord_terms){0});
    fork.second = ord_author_of_block(a, fork.op ? ord_add_region(fork.op) : here, (ord_terms){0});
    if (!fork.op) {
        ord_author_fork(a, condition, (ord_way){.block = first.place.block},
                        (ord_way){.block = fork.second.place.block});
        fork.join = ord_add_block(here);
    }
    fork.outer = *a;
    *a = first;
    return fork;
}

static void end_arm(ord_author *a, const ord_fork *fork, ord_value *value)
{
    ord_value_list values = list_of(a, value);
    if (fork->op)
        ord_author_op(a, "scf.yield", ORD_ALL_OF(values), (ord_terms){0});
    else
        ord_author_jump(a, fork->join, values);
}

void ord_fork_else(ord_author *a, ord_fork *fork, ord_value *value)
{
    end_arm(a, fork, value);
    *a = fork->second;
}

ord_value *ord_fork_end(ord_author *a, ord_fork *fork, ord_value *value)
{
    end_arm(a, fork, value);
    come_out(a, &fork->outer, fork->op ? fork->op->block : fork->join);
    if (!value)
        return NULL;
    return shown(a, fork->op ? ord_add_result(fork->op, value->type)
                             : ord_add_argument(fork->join, value->type));
}

/* ---- Loops ---- */

/* Goes on in a new block, unless the condition sends it that way. */
static void go_unless(ord_author *a, ord_value *condition, bool is_negated, ord_way away)
{
    ord_author next = ord_author_beside(a, (ord_terms){0});
    ord_way on = {.block = next.place.block};
    ord_author_fork(a, condition, is_negated ? on : away, is_negated ? away : on);
    ord_author_go_on_in(a, next);
}

ord_loop ord_loop_begin(ord_author *a, ord_value *limit, ord_value *initial)
{
    ord_loop loop = {.outer = *a};
    ord_value *zero = ord_emit_index(a->place, 0);
    if (!draws_cf(a)) {
        ord_value *one = ord_emit_index(a->place, 1);
        loop.op = ord_emit(a->place, "scf.for", ORD_USING(zero, limit, one, initial));
    }
    ord_region *region = loop.op ? ord_add_region(loop.op) : a->place.block->region;
    *a = ord_author_of_block(a, region, ORD_TERMS(zero->type, initial->type));
    loop.head = a->place.block;
    loop.counter = loop.head->arguments[0];
    loop.carried = loop.head->arguments[1];
    if (loop.op)
        return loop;
    ord_author_jump(&loop.outer, loop.head, ord_scene_list(a, ORD_USING(zero, initial)));
    loop.exit = ord_add_block(region);
    ord_value *goes_on = ord_author_compare(a, ORD_ULT, loop.counter, limit);
    go_unless(a, goes_on, true, (ord_way){loop.exit, list_of(a, loop.carried)});
    return loop;
}

void ord_loop_leave_if(ord_author *a, const ord_loop *loop, ord_value *condition, ord_value *result)
{
    if (loop->exit)
        go_unless(a, condition, false, (ord_way){loop->exit, list_of(a, result)});
}

ord_value *ord_loop_end(ord_author *a, const ord_loop *loop, ord_value *next)
{
    if (loop->op) {
        ord_author_op(a, "scf.yield", ORD_USING(next), (ord_terms){0});
        come_out(a, &loop->outer, loop->op->block);
        return shown(a, ord_add_result(loop->op, next->type));
    }
    ord_value *counter = ord_scene_apply(a, "arith.addi", loop->counter, 1);
    ord_author_jump(a, loop->head, ord_scene_list(a, ORD_USING(counter, next)));
    come_out(a, &loop->outer, loop->exit);
    return shown(a, ord_add_argument(loop->exit, next->type));
}

ord_value *ord_draw_limit(ord_author *a)
{
    const ord_term *type = ord_scene_index(a);
    if (ord_author_one_in(a, 4))
        return ord_author_small(a, type);
    ord_value *known = ord_known_value(a, type, 1 + ord_author_below(a, 4));
    return ord_scene_apply(a, "arith.andi", known, 7);
}

/* ---- Phrases ---- */

static ord_value *draw_condition(ord_author *a)
{
    const ord_belief *known = ord_recall(a, ORD_KNOWN, NULL, NULL);
    if (!known || ord_author_one_in(a, 3))
        return ord_author_condition(a);
    return ord_is_as_known(a, known, ord_author_one_in(a, 2));
}

static ord_value *mix(ord_author *a, ord_value *value)
{
    ord_value *other = ord_author_value(a, value->type);
    return ord_author_apply(a, "arith.addi", ORD_USING(value, other), value->type);
}

static void write_fork(ord_author *a)
{
    ord_fork fork = ord_fork_begin(a, draw_condition(a));
    ord_author_write(a);
    ord_fork_else(a, &fork, ord_author_value(a, ord_scene_word(a)));
    ord_author_write(a);
    ord_fork_end(a, &fork, ord_author_value(a, ord_scene_word(a)));
}

static void access_by_counter(ord_author *a, ord_value *counter)
{
    const ord_belief *view = ord_some_view(a, false);
    ord_spot spot = {view, .index = ord_scene_apply(a, "arith.andi", counter, view->length - 1)};
    if (ord_author_one_in(a, 2) && !view->storage->is_constant &&
        ord_spoil(a, view, 0, view->length))
        ord_spot_store(a, spot, NULL);
    else
        ord_spot_load(a, spot);
}

static void write_loop(ord_author *a)
{
    ord_value *limit = ord_draw_limit(a);
    ord_loop loop = ord_loop_begin(a, limit, ord_author_value(a, ord_scene_word(a)));
    /* It holds on the first trips, and perhaps on all. */
    if (ord_author_one_in(a, 5)) {
        uint64_t trips = a->scene->is_careless ? 2 : 4;
        ord_claim_value(a, ord_scene_test(a, ORD_ULT, loop.counter, trips), true);
    }
    if (ord_author_one_in(a, 2))
        access_by_counter(a, loop.counter);
    ord_author_write(a);
    ord_value *next = mix(a, loop.carried);
    while (loop.exit && ord_author_one_in(a, 2)) {
        ord_loop_leave_if(a, &loop, draw_condition(a), next);
        ord_author_write(a);
    }
    ord_loop_end(a, &loop, next);
}

/* A cycle of two blocks, either of which may come first. */
static void write_irreducible(ord_author *a)
{
    if (!a->may_branch)
        return;
    ord_value *limit = ord_draw_limit(a), *condition = draw_condition(a);
    ord_value *zero = ord_emit_index(a->place, 0),
              *initial = ord_author_value(a, ord_scene_word(a));
    ord_author halves[2];
    ord_way ways[2];
    for (size_t i = 0; i < 2; i++) {
        halves[i] = ord_author_beside(a, ORD_TERMS(zero->type, initial->type));
        ways[i] = (ord_way){halves[i].place.block, ord_scene_list(a, ORD_USING(zero, initial))};
    }
    ord_author exit = ord_author_beside(a, ORD_TERMS(initial->type));
    ord_author_fork(a, condition, ways[0], ways[1]);
    for (size_t i = 0; i < 2; i++) {
        ord_author *half = &halves[i];
        ord_author_write(half);
        ord_value *next = mix(half, ways[i].block->arguments[1]);
        ord_value *counter = ord_scene_apply(half, "arith.addi", ways[i].block->arguments[0], 1);
        ord_author_fork(half, ord_author_compare(half, ORD_ULT, counter, limit),
                        (ord_way){ways[1 - i].block, ord_scene_list(a, ORD_USING(counter, next))},
                        (ord_way){exit.place.block, list_of(a, next)});
    }
    ord_author_go_on_in(a, exit);
}

static void write_early_return(ord_author *a)
{
    if (!ord_op_is(a->place.block->region->op, "func.func"))
        return;
    const ord_belief *known = ord_recall(a, ORD_KNOWN, NULL, NULL);
    ord_value *condition = known && ord_author_one_in(a, 2) ? ord_is_as_known(a, known, true)
                                                            : ord_author_condition(a);
    ord_author leaver = ord_author_beside(a, (ord_terms){0});
    go_unless(a, condition, false, (ord_way){.block = leaver.place.block});
    ord_author_write(&leaver);
    ord_scene_return(&leaver);
}

const ord_phrase ord_flow_phrases[] = {
    {NULL, 10, write_fork},        {NULL, 16, write_loop}, {NULL, 3, write_irreducible},
    {NULL, 4, write_early_return}, {.weight = 0},
};

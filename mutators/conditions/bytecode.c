/* An interpreter of a few bytes of code, which a specialiser can unroll into what they say. */
#include "conditions/scene.h"

enum { HALT, ADD, PUT, SKIP_IF_ODD, OTHER, AGAIN, NUM_OPCODES, MOST_STEPS = 10 };

/* The arguments of the loop's head. */
enum { STEPS, COUNTER, ACCUMULATOR };

static const ord_belief *claimed_code(ord_author *a)
{
    const ord_term *byte = ord_int_type(a->e, 8);
    uint64_t code[ORD_MOST_CELLS] = {0};
    for (size_t i = 0, length = 2 + ord_author_below(a, 5); i < length; i++)
        code[i] = 1 + ord_author_below(a, NUM_OPCODES - 1);
    if (ord_author_one_in(a, 4))
        return ord_view_of_global(a, ord_add_global(a, byte, code, ORD_MOST_CELLS, true));
    const ord_belief *view = ord_view_holding(a, byte, code, ORD_MOST_CELLS);
    if (view->storage->global)
        ord_claim_unmodified(a, view->storage);
    else
        ord_claim_cells(a, view, 0, ORD_MOST_CELLS);
    return view;
}

/* `state` is what the head gets next, unless this instruction changes it. */
static ord_way write_instruction(ord_author *fetch, int opcode, ord_block *head, ord_operands state)
{
    ord_author a = ord_author_beside(fetch, (ord_terms){0});
    ord_way way = {.block = a.place.block};
    ord_value_list next = ord_scene_list(&a, state);
    ord_value **counter = &next.items[COUNTER], **accumulator = &next.items[ACCUMULATOR];
    if (opcode == ADD) {
        *accumulator = ord_scene_apply(&a, "arith.addi", *accumulator, 1 + ord_author_below(&a, 5));
    } else if (opcode == PUT) {
        ord_scene_put(&a, *accumulator);
    } else if (opcode == SKIP_IF_ODD) {
        ord_value *bit = ord_scene_apply(&a, "arith.andi", *accumulator, 1);
        bit = ord_author_convert(&a, bit, (*counter)->type);
        *counter = ord_emit_binary(a.place, "arith.addi", *counter, bit);
    } else if (opcode == AGAIN) {
        *counter = ord_emit_index(a.place, 1);
    } else {
        ord_author_write(&a);
    }
    ord_author_jump(&a, head, next);
    return way;
}

static void write_interpreter(ord_author *a)
{
    if (!a->may_branch)
        return;
    const ord_belief *code = claimed_code(a);
    const ord_term *word = ord_scene_word(a);
    ord_value *zero = ord_emit_index(a->place, 0);
    ord_value *initial =
        ord_author_one_in(a, 2) ? ord_author_value(a, word) : ord_known_value(a, word, 2);
    ord_author top = ord_author_beside(a, ORD_TERMS(zero->type, zero->type, word));
    ord_author exit = ord_author_beside(a, ORD_TERMS(word));
    ord_block *head = top.place.block;
    ord_author_jump(a, head, ord_scene_list(a, ORD_USING(zero, zero, initial)));

    ord_way ways[NUM_OPCODES] = {
        {exit.place.block, ord_scene_list(a, ORD_USING(head->arguments[ACCUMULATOR]))}};
    ord_value *has_time = ord_scene_test(&top, ORD_ULT, head->arguments[STEPS], MOST_STEPS);
    ord_author fetch = ord_author_beside(&top, (ord_terms){0});
    fetch.depth = top.depth;
    ord_author_fork(&top, has_time, (ord_way){.block = fetch.place.block}, ways[HALT]);

    ord_value *at =
        ord_scene_apply(&fetch, "arith.andi", head->arguments[COUNTER], ORD_MOST_CELLS - 1);
    ord_value *opcode = ord_spot_load(&fetch, (ord_spot){code, .index = at});
    ord_value *steps = ord_scene_apply(&fetch, "arith.addi", head->arguments[STEPS], 1);
    ord_value *counter = ord_scene_apply(&fetch, "arith.addi", at, 1);
    for (int i = ADD; i < NUM_OPCODES; i++)
        ways[i] = write_instruction(&fetch, i, head,
                                    ORD_USING(steps, counter, head->arguments[ACCUMULATOR]));
    ord_author_switch(&fetch, opcode, ORD_INTS(ADD, PUT, SKIP_IF_ODD, OTHER, AGAIN), ways);
    ord_author_go_on_in(a, exit);
    ord_scene_put(a, a->place.block->arguments[0]);
}

const ord_phrase ord_bytecode_phrases[] = {
    {NULL, 6, write_interpreter},
    {.weight = 0},
};

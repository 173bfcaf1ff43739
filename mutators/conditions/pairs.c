/* Pairs of functions that assume and verify one pattern in memory. Both come from one routine, so
 * verify tests every element that assume stores. */
#include "conditions/scene.h"

enum { LENGTH = 4 };

typedef struct pattern {
    uint64_t step; /* Element i is a seed plus i steps, */
    uint64_t hole; /* but for this one, which may hold anything. */
} pattern;

/* The value to carry on: for verify, 0 as long as all is as claimed. */
static ord_value *visit_element(ord_author *a, const ord_loop *loop, pattern p, bool is_verify)
{
    ord_value *const *arguments = loop->outer.place.block->region->first->arguments;
    ord_value *steps = ord_author_convert(a, loop->counter, arguments[2]->type);
    steps = ord_scene_apply(a, "arith.muli", steps, p.step);
    ord_value *wanted = ord_emit_binary(a->place, "arith.addi", arguments[2], steps);
    ord_spot spot = {&(ord_belief){.value = arguments[0]}, .index = loop->counter};
    if (!is_verify) {
        ord_spot_store(a, spot, wanted);
        return loop->carried;
    }
    ord_value *differs = ord_author_compare(a, ORD_NE, ord_spot_load(a, spot), wanted);
    ord_value *fault = ord_author_convert(a, differs, loop->carried->type);
    return ord_emit_binary(a->place, "arith.ori", loop->carried, fault);
}

static const ord_term *add_half(ord_author *outer, ord_terms inputs, pattern p, bool is_verify)
{
    const ord_term *verdict =
        ord_author_one_in(outer, 2) ? ord_int_type(outer->e, 32) : ord_int_type(outer->e, 1);
    ord_author a = ord_scene_function(outer, is_verify ? "verify" : "assume", inputs,
                                      (ord_terms){&verdict, is_verify});
    const ord_block *entry = a.place.block;
    ord_value *limit = ord_scene_apply(&a, "arith.minui", entry->arguments[1], LENGTH);
    ord_loop loop = ord_loop_begin(&a, limit, ord_author_constant(&a, verdict, 0));
    ord_value *faults;
    if (p.hole < LENGTH) {
        ord_fork fork = ord_fork_begin(&a, ord_scene_test(&a, ORD_NE, loop.counter, p.hole));
        ord_fork_else(&a, &fork, visit_element(&a, &loop, p, is_verify));
        faults = ord_fork_end(&a, &fork, loop.carried);
    } else {
        faults = visit_element(&a, &loop, p, is_verify);
    }
    if (is_verify && loop.exit)
        ord_loop_leave_if(&a, &loop, ord_scene_test(&a, ORD_NE, faults, 0), faults);
    faults = ord_loop_end(&a, &loop, faults);
    ord_emit(a.place, "func.return", (ord_operands){&faults, is_verify});
    return ord_reference_to(entry->region->op);
}

static void write_pair(ord_author *a)
{
    const ord_term *word = ord_scene_word(a);
    pattern p = {.step = ord_author_below(a, 4)};
    p.hole = ord_author_below(a, 2 * (size_t)LENGTH);
    uint64_t seed = ord_author_below(a, 20), count = 1 + ord_author_below(a, LENGTH), cells[LENGTH];
    for (size_t i = 0; i < LENGTH; i++)
        cells[i] = i < count && i != p.hole ? seed + i * p.step : ord_draw_hope(a, word);
    const ord_belief *view = ord_view_holding(a, word, cells, LENGTH);
    view->storage->pinned = a->depth ? ~0U : 0;
    /* With these unknown, the pass cannot tell what assume stores, and nor can a later claim. */
    bool is_vague = !view->storage->global && ord_author_one_in(a, 4);
    view->storage->spoiled = is_vague ? ~0U : 0;
    ord_value *limit = is_vague && ord_author_one_in(a, 2)
                           ? ord_author_value(a, ord_scene_index(a))
                           : ord_known_value(a, ord_scene_index(a), count);
    ord_value *first = is_vague ? ord_author_value(a, word) : ord_known_value(a, word, seed);
    ord_terms inputs = ORD_TERMS(view->value->type, limit->type, word);
    ord_op *op = ord_emit(a->place, ORD_SPEC_ASSUME_PAIR, ORD_USING(view->value, limit, first));
    ord_op_set_attr(op, "assume", add_half(a, inputs, p, false));
    ord_op_set_attr(op, "verify", add_half(a, inputs, p, true));
    do
        ord_scene_put(a, ord_spot_load(a, (ord_spot){view, .at = ord_author_below(a, LENGTH)}));
    while (ord_author_one_in(a, 2));
}

const ord_phrase ord_pair_phrases[] = {
    {NULL, 10, write_pair},
    {.weight = 0},
};

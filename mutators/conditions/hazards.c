/* Shapes that go wrong if a specialiser forgets its failure edges, or resumes at the wrong op. */
#include "conditions/scene.h"

static void write_check(ord_author *a)
{
    if (ord_author_one_in(a, 4))
        ord_claim_memory(a);
    else
        ord_claim_number(a);
}

/* The fast path predicts the load, so only the copy needs the first store. */
static void write_store_across_check(ord_author *a)
{
    ord_spot spot = ord_some_spot(a, true);
    ord_spot_store(a, spot, ord_author_any_constant(a, ord_type_element(spot.view->value->type)));
    write_check(a);
    ord_scene_put(a, ord_spot_load(a, spot));
    ord_spot_store(a, spot, NULL);
}

/* The author goes into an arm that runs only if a new condition is false. */
static ord_fork begin_fallback(ord_author *a)
{
    const ord_belief *known = ord_claim_number(a);
    return ord_fork_begin(a, ord_is_as_known(a, known, true));
}

static void end_fallback(ord_author *a, ord_fork *fork)
{
    ord_fork_else(a, fork, NULL);
    ord_fork_end(a, fork, NULL);
}

static void write_store_for_fallback(ord_author *a)
{
    ord_spot spot = ord_some_spot(a, true);
    ord_spot_store(a, spot, NULL);
    ord_fork fork = begin_fallback(a);
    ord_scene_put(a, ord_spot_load(a, spot));
    end_fallback(a, &fork);
    ord_spot_store(a, spot, NULL);
}

static void write_value_for_fallback(ord_author *a)
{
    ord_value *value =
        ord_author_one_in(a, 3)
            ? ord_spot_load(a, ord_some_spot(a, false))
            : ord_scene_apply(a, "arith.muli", ord_author_value(a, ord_scene_word(a)), 3);
    a->visible.count--; /* Nothing else is to keep it alive. */
    ord_fork fork = begin_fallback(a);
    ord_scene_put(a, value);
    end_fallback(a, &fork);
}

static void write_effect(ord_author *a)
{
    if (ord_author_one_in(a, 2))
        ord_scene_put(a, ord_author_value(a, ord_scene_word(a)));
    else
        ord_spot_bump(a, ord_some_spot(a, true));
}

/* The condition is moved to right after the effect, past any ops that its subject needs. */
static void write_effects_round_check(ord_author *a)
{
    ord_claim_number(a);
    ord_op *condition = a->place.block->last;
    ord_op_detach(condition);
    write_effect(a);
    ord_block_insert(a->place.block, NULL, condition);
    if (ord_author_one_in(a, 2))
        ord_scene_put(a, condition->operands[0]);
}

const ord_phrase ord_hazard_phrases[] = {
    {NULL, 6, write_store_across_check},
    {NULL, 4, write_store_for_fallback},
    {NULL, 4, write_value_for_fallback},
    {NULL, 6, write_effects_round_check},
    {.weight = 0},
};

/* The models of the optimiser and the importers, on seeded input. */
#include "ideal/ideal.h"
#include "models/model.h"
#include "system/fatal.h"
#include "system/files.h"
#include "verify/fixture.h"

TEST(the_optimiser_ends_at_a_fixed_point_and_breaks_nothing)
{
    ord_model_tally tally = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        uint8_t tape[12];
        ord_random random = ord_random_for(seed, 2);
        for (size_t i = 0; i < sizeof tape; i++)
            tape[i] = (uint8_t)ord_random_below(&random, 256);
        ord_model_rewrites(tape, sizeof tape, &tally);
    }
    assert_true(tally.verdicts > 600 && tally.rewrites > 3000);
    assert_int_equal(tally.fired_rules, (1U << ORD_ALL_RULES) - 1);
}

typedef void model_fn(const uint8_t *data, size_t size, ord_model_tally *tally);

/* The dump, with a byte changed at each of many places. */
static ord_model_tally damage(model_fn *model, const char *path)
{
    ord_model_tally tally = {0};
    ord_arena arena = ord_fatal_arena();
    ord_span text;
    assert_null(ord_read_file(&arena, path, &text));
    uint8_t *bytes = ord_arena_copy(&arena, text.text, text.length, 1);
    ord_random random = ord_random_for(0, 0);
    for (size_t at = 0; at < text.length; at += 1 + text.length / 200) {
        bytes[at] = (uint8_t)ORD_PICK(&random, "0129<>'/_| \n\xFF");
        model(bytes, text.length, &tally);
        bytes[at] = (uint8_t)text.text[at];
    }
    ord_arena_release(&arena);
    return tally;
}

TEST(damaged_dumps_give_sound_ops_or_one_error)
{
    ord_model_tally tally = damage(ord_model_igv, "corpus/dumps/strip-mined.xml");
    assert_true(tally.loads > 50 && tally.refused_loads > 50 && tally.verdicts > 200);
    tally = damage(ord_model_print_ideal, "corpus/dumps/branch.txt");
    assert_true(tally.verdicts > 200 && !tally.refused_loads);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_optimiser_ends_at_a_fixed_point_and_breaks_nothing),
        CASE(damaged_dumps_give_sound_ops_or_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

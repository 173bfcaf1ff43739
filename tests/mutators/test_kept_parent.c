/* A parent that is kept between requests gives the mutants that a fresh one does. */
#include "core/mutate.h"
#include "system/fatal.h"
#include "targets/dialects.h"

#include <setjmp.h>

#include <cmocka.h>

static void vectors_go_back_however_they_have_grown(void **state)
{
    (void)state;
    enum { LENGTHS = 3 };
    static const size_t lengths[LENGTHS] = {1, 100, 5000};
    for (int downward = 0; downward < 2; downward++) {
        ord_arena arena = {.downward = downward}, store = {0};
        ORD_VEC(size_t) saved[LENGTHS] = {{0}}, grown[LENGTHS];
        for (size_t k = 0; k < LENGTHS; k++)
            for (size_t i = 0; i < lengths[k]; i++)
                ORD_PUSH(&arena, saved[k], i);
        ord_snapshot snapshot = ord_arena_save(&arena, &store);
        for (int round = 0; round < 3; round++) {
            memcpy(grown, saved, sizeof grown);
            for (size_t k = 0; k < LENGTHS; k++) {
                memset(grown[k].items, 0xFF, lengths[k] * sizeof(size_t));
                for (size_t i = 0; i < 20000; i++)
                    ORD_PUSH(&arena, grown[k], 7);
            }
            ord_arena_restore(&arena, &snapshot);
            for (size_t k = 0; k < LENGTHS; k++)
                for (size_t i = 0; i < lengths[k]; i++)
                    assert_int_equal(saved[k].items[i], i);
        }
        ord_arena_release(&arena);
        ord_arena_release(&store);
    }
}

static void compare_row(ord_request request, ord_kept_parent *kept, ord_arena *arena, size_t *made)
{
    enum { IN_A_ROW = 25 };
    ord_buffer fresh = {.arena = arena}, again = {.arena = arena};
    for (int i = 0; i < IN_A_ROW; i++) {
        bool is_valid[2];
        ord_random_next(&request.random);
        request.kept = NULL;
        request.is_parent_valid = &is_valid[0];
        ord_mutant_status status = ord_mutate(&request, &fresh);
        request.kept = kept;
        request.is_parent_valid = &is_valid[1];
        assert_int_equal(ord_mutate(&request, &again), status);
        assert_int_equal(is_valid[0], is_valid[1]);
        assert_string_equal(ord_buffer_text(&again), ord_buffer_text(&fresh));
        *made += status == ORD_MUTANT_MADE;
        /* A slice edits the parent and saves nothing. */
        if (i == IN_A_ROW / 2)
            ord_slice_module(&request, (ord_slicing){.op = 2}, &(ord_buffer){.arena = arena});
    }
}

static void the_mutants_are_the_same(void **state)
{
    (void)state;
    enum { PARENTS = 40 };
    static const char *const dialects[] = {"memref", "buf", "ideal", "spec", "transform"};
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_kept_parent *kept = ord_kept_parent_create();
    ord_arena arena = ord_fatal_arena();
    ord_buffer parent = {.arena = &arena}; /* Each has the address of the one before. */
    size_t made = 0;
    for (size_t i = 0; i < PARENTS; i++) {
        ord_request request = {context, .random = ord_random_for(1, i),
                               .subject = {&dialects[i % ORD_COUNT(dialects)], 1}};
        assert_int_equal(ord_generate(&request, &parent), ORD_MUTANT_MADE);
        parent.count -= i % 13 == 12 ? 9 : 0;
        request.parent = ord_buffer_span(&parent);
        request.subject = (ord_subject){0};
        compare_row(request, kept, &arena, &made);
    }
    assert_true(made > 800);
    ord_kept_parent_destroy(kept);
    ord_arena_release(&arena);
    ord_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(vectors_go_back_however_they_have_grown),
                                       cmocka_unit_test(the_mutants_are_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

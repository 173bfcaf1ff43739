/* The drill: small mutants of a rare op, within its share, and nothing that its guard refuses. */
#include "explore/drill.h"
#include "system/fatal.h"
#include "targets/dialects.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { COMMON_OPS = 200, EARNED = 200000 };

typedef struct tally {
    size_t mutants, bytes, of_rare_op, claims;
} tally;

static tally drill(ord_subject subject, ord_guard *guard)
{
    ord_arena arena = ord_fatal_arena();
    ord_buffer text = {.arena = &arena}, out = {.arena = &arena};
    ord_buffer_put(&text, "%m, %i = \"x.source\"() : () -> (memref<4xf32>, index)\n"
                          "%c = \"memref.cast\"(%m) : (memref<4xf32>) -> memref<?xf32>\n");
    for (int i = 0; i < COMMON_OPS; i++)
        ord_buffer_format(&text, "%%%d = \"arith.addi\"(%%i, %%i) : (index, index) -> index\n", i);
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_drill *d = ord_drill_create(context, subject, guard);
    ord_drill_offer(d, ord_buffer_span(&text));
    assert_int_equal(ord_drill_next(d, ord_random_for(1, 0), &out), ORD_MUTANT_NO_SITE);
    ord_drill_earn(d, EARNED);
    tally t = {0};
    while (ord_drill_next(d, ord_random_for(1, t.mutants), &out) == ORD_MUTANT_MADE) {
        const char *mutant = ord_buffer_text(&out);
        t.mutants++;
        t.bytes += out.count;
        t.of_rare_op += strstr(mutant, "\"memref.cast\"") != NULL;
        t.claims += strstr(mutant, ORD_CLAIM_MARK) != NULL;
    }
    ord_drill_destroy(d);
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return t;
}

static void a_rare_op_gets_many_small_mutants(void **state)
{
    (void)state;
    tally t = drill((ord_subject){0}, NULL);
    assert_in_range(t.bytes, EARNED / 2, 2 * EARNED);
    assert_true(t.bytes / t.mutants < 2000);
    assert_true(t.of_rare_op > t.mutants / 3);
    assert_true(t.claims > 10);
}

/* Both views have one form, so only their chain makes the second a lead. */
static void a_view_of_a_view_is_cut_out_whole(void **state)
{
    (void)state;
    ord_arena arena = ord_fatal_arena();
    ord_buffer text = {.arena = &arena}, out = {.arena = &arena};
    ord_buffer_put(&text, "\"func.func\"() <{function_type = () -> (), sym_name = \"f\"}> ({\n"
                          "%b0 = \"buf.alloc\"() : () -> !buf.buffer<i32, [4]>\n");
    for (int i = 0; i < 2; i++)
        ord_buffer_format(
            &text,
            "%%p%d = \"buf.data\"(%%b%d) : (!buf.buffer<i32, [4]>) -> !buf.ptr<i32>\n"
            "%%b%d = \"buf.decl\"(%%p%d) : (!buf.ptr<i32>) -> !buf.buffer<i32, [4]>\n",
            i, i, i + 1, i);
    ord_buffer_put(&text, "\"func.return\"() : () -> ()\n}) : () -> ()\n");
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_drill *d = ord_drill_create(context, (ord_subject){0}, NULL);
    size_t chains = 0;
    for (uint64_t run = 0; run < 2000; run++) {
        ord_drill_offer(d, ord_buffer_span(&text));
        ord_drill_earn(d, EARNED);
        if (ord_drill_next(d, ord_random_for(1, run), &out) != ORD_MUTANT_MADE)
            continue;
        const char *mutant = ord_buffer_text(&out), *first = strstr(mutant, "\"buf.decl\"");
        chains += strstr(mutant, ORD_CLAIM_HEADER "slice") && first &&
                  strstr(first + 1, "\"buf.decl\"") && !strstr(mutant, "buf.alloc");
    }
    assert_true(chains > 0);
    ord_drill_destroy(d);
    ord_context_destroy(context);
    ord_arena_release(&arena);
}

static bool refuse(const ord_context *context, ord_span text)
{
    (void)context;
    (void)text;
    return false;
}

static void what_the_guard_refuses_is_not_mutated(void **state)
{
    (void)state;
    tally t = drill((ord_subject){0}, refuse);
    assert_true(t.of_rare_op > 0);
    assert_int_equal(t.claims, 0);
}

static void a_campaign_for_passes_has_no_drill(void **state)
{
    (void)state;
    assert_int_equal(drill((ord_subject){(const char *[]){"memref", "buf"}, 2}, NULL).mutants, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_rare_op_gets_many_small_mutants),
                                       cmocka_unit_test(a_view_of_a_view_is_cut_out_whole),
                                       cmocka_unit_test(what_the_guard_refuses_is_not_mutated),
                                       cmocka_unit_test(a_campaign_for_passes_has_no_drill)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

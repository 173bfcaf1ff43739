/* Checks that read other ops: step 1 on demand, waiting for step 7, and asking at the wrong time.
 */
#include "verify/fixture.h"

#include <stdlib.h>

static const ord_op *definer(const ord_op *op, size_t operand)
{
    return ord_value_definer(ord_op_operand(op, operand));
}

static void peek(ord_check *check, const ord_op *op)
{
    for (size_t i = 0; i < ord_op_num_operands(op); i++)
        if (ord_check_structure_of(check, definer(op, i)))
            record(check, op, "peeked");
}

static void resume(ord_check *check, const ord_op *op, const ord_op *other, const void *data)
{
    (void)other;
    record(check, op, data);
}

static void await(ord_check *check, const ord_op *op)
{
    for (size_t i = 0; i < ord_op_num_operands(op); i++)
        ord_check_once_verified(check, definer(op, i), resume, i ? "again" : "resumed");
}

static void read_terminator(ord_check *check, const ord_op *op)
{
    if (ord_check_terminator(check, ord_region_entry(ord_op_region(op, 0))))
        record(check, op, "read");
}

#define VALUES ORD_FIELDS(ORD_OPERAND("in", NULL, .arity = ORD_VARIADIC), ORD_RESULT("out", NULL))
#define BODY ORD_FIELDS(ORD_REGION("body", ORD_ONE_BLOCK))
// clang-format off
#define FIRST(check) .checks = {{ORD_BEFORE_NESTED, check}}
// clang-format on

static const ord_trait shape = {NAMED("shape"), BEFORE, .structural = true};
static const ord_trait waits = {.name = "waits", .checks = {{ORD_BEFORE_NESTED, await}}};
static const ord_trait alone = {NAMED("alone"), BEFORE, .dependent_traits = ORD_NO_TRAITS};
static const ord_trait nosy = {
    .name = "nosy", .checks = {{ORD_BEFORE_NESTED, peek}}, .structural = true};

static const ord_op_def ops[] = {
    {.name = "t.value", .fields = VALUES, .traits = ORD_TRAITS(&shape), FIRST(own)},
    {.name = "t.peek", .fields = VALUES, FIRST(peek)},
    {.name = "t.wait", .fields = VALUES, .traits = ORD_TRAITS(&waits), FIRST(own)},
    {.name = "t.busy", .fields = VALUES, .traits = ORD_TRAITS(&waits, &alone), OWN},
    {.name = "t.nosy", .fields = VALUES, .traits = ORD_TRAITS(&nosy)},
    {.name = "t.reader", .fields = BODY, .checks = {{ORD_AFTER_NESTED, read_terminator}}},
    {.name = "t.hasty", .fields = BODY, FIRST(read_terminator)},
    {.name = "t.end", .traits = ORD_TRAITS(&ord_trait_terminator), FIRST(own)},
    {.name = "t.late_end",
     .fields = ORD_FIELDS(ORD_OPERAND("in", NULL)),
     .traits = ORD_TRAITS(&ord_trait_terminator, &waits),
     FIRST(own)},
};

static int set_up_ops(void **state)
{
    int failed = set_up(state);
    for (size_t i = 0; !failed && i < sizeof ops / sizeof *ops; i++)
        failed = ord_context_register(context, &ops[i], report) != ORD_OK;
    return failed;
}

#define LINE(id, name, operands, types, attributes)                                                \
    "%" id " = \"t." name "\"(" operands ") {id = \"" id "\"" attributes "} : (" types ") -> i8\n"
#define VALUE(id, attributes) LINE(id, "value", "", "", attributes)
#define USE(id, name, operand, attributes) LINE(id, name, "%" operand, "i8", attributes)

TEST(step_1_runs_on_demand_and_once)
{
    verify(USE("a", "peek", "v", "") USE("b", "peek", "v", "") VALUE("v", "")
               USE("c", "peek", "v", ""));
    assert_outcome("v.shape a.peeked b.peeked v.own c.peeked", "", "");
}

TEST(step_1_on_demand_is_reported_in_its_own_place)
{
    verify(USE("a", "peek", "v", "") VALUE("m", ", fail_own") VALUE("v", ", fail_shape")
               VALUE("z", ", fail_own"));
    assert_outcome("v.shape m.shape m.own z.shape z.own", "2:fail_own 3:fail_shape 4:fail_own",
                   "1:verifier<3:shape 3:verifier<3:shape");
}

TEST(asking_for_structure_ignores_later_steps)
{
    verify(VALUE("v", ", fail_own") USE("a", "peek", "v", ""));
    assert_outcome("v.shape v.own a.peeked", "1:fail_own", "");
}

TEST(an_earlier_op_is_answered_at_once)
{
    verify(VALUE("v", "") USE("a", "wait", "v", "") VALUE("z", ""));
    assert_outcome("v.shape v.own a.resumed a.own z.shape z.own", "", "");
    verify(VALUE("v", ", fail_own") USE("a", "wait", "v", ""));
    assert_outcome("v.shape v.own", "1:fail_own", "2:waits<1:verifier 2:verifier<2:waits");
}

TEST(only_its_dependents_wait_with_a_check)
{
    verify(USE("a", "busy", "v", "") VALUE("v", "") VALUE("z", ""));
    assert_outcome("a.alone v.shape v.own z.shape z.own a.resumed a.own a.own_after", "", "");
}

TEST(a_wait_may_end_in_a_skip_or_a_failure)
{
    verify(USE("a", "wait", "v", "") VALUE("v", ", fail_own"));
    assert_outcome("v.shape v.own", "2:fail_own", "1:waits<2:verifier 1:verifier<1:waits");
    verify(USE("a", "wait", "v", ", fail_resumed") VALUE("v", "") VALUE("z", ", fail_own"));
    assert_outcome("v.shape v.own z.shape z.own a.resumed", "3:fail_own 1:fail_resumed",
                   "1:verifier<1:waits");
}

TEST(one_broken_op_does_not_end_the_other_waits)
{
    verify(LINE("a", "wait", "%v, %w", "i8, i8", ", fail_again") VALUE("v", ", fail_shape")
               VALUE("w", ""));
    assert_outcome("v.shape w.shape w.own a.again", "2:fail_shape 1:fail_again",
                   "2:verifier<2:shape 1:waits<2:shape 1:verifier<1:waits");
}

TEST(a_chain_resolves_from_its_end)
{
    verify(USE("a", "wait", "b", "") USE("b", "wait", "v", "") VALUE("v", ""));
    assert_outcome("v.shape v.own b.resumed b.own a.resumed a.own", "", "");
    verify(USE("a", "wait", "b", "") USE("b", "wait", "v", ", fail_own") VALUE("v", ""));
    assert_outcome("v.shape v.own b.resumed b.own", "2:fail_own",
                   "1:waits<2:verifier 1:verifier<1:waits");
}

TEST(an_earlier_op_that_waits_is_waited_for)
{
    verify(USE("a", "wait", "v", "") USE("b", "wait", "a", "") VALUE("v", ""));
    assert_outcome("v.shape v.own a.resumed a.own b.resumed b.own", "", "");
}

TEST(a_cycle_of_valid_ops_has_no_skips)
{
    verify(USE("a", "wait", "b", "") USE("b", "wait", "a", ""));
    assert_outcome("b.resumed b.own a.resumed a.own", "", "");
    verify(USE("a", "wait", "a", ""));
    assert_outcome("a.resumed a.own", "", "");
}

TEST(a_long_chain_needs_no_stack)
{
    enum { LENGTH = 50000, LINE_SIZE = 64 };
    char *text = calloc(LENGTH + 1, LINE_SIZE), *end = text;
    assert_non_null(text);
    for (int i = 0; i < LENGTH; i++)
        end += sprintf(end, "%%v%d = \"t.wait\"(%%v%d) : (i8) -> i8\n", i, i + 1);
    sprintf(end, "%%v%d = \"t.value\"() {fail_own} : () -> i8\n", LENGTH);
    verify(text);
    free(text);
    assert_string_equal(errors(), "50001:fail_own");
    assert_int_equal(ord_report_num_skips(report), 2 * LENGTH);
}

#define AROUND(name, body) "\"t." name "\"() ({\n^body:\n" body "}) : () -> ()\n"
#define END(attributes) "\"t.end\"() {" attributes "} : () -> ()\n"

TEST(a_terminator_is_read_only_if_it_is_sound)
{
    verify(AROUND("reader", END("")));
    assert_outcome(".own .read", "", "");
    verify(AROUND("reader", END("fail_own")));
    assert_outcome(".own", "3:fail_own", "1:region-verifier<3:verifier");
    verify(AROUND("reader", ""));
    assert_outcome("", "1:empty-block", "1:region-verifier<2:block 1:dominance<2:block");
}

#define LATE_END(attributes) "\"t.late_end\"(%v) {id = \"e\"" attributes "} : (i8) -> ()\n"

TEST(a_terminator_that_waits_is_waited_for)
{
    verify(AROUND("reader", LATE_END("")) VALUE("v", ""));
    assert_outcome("v.shape v.own e.resumed e.own .read", "", "");
    verify(AROUND("reader", LATE_END(", fail_own")) VALUE("v", ""));
    assert_outcome("v.shape v.own e.resumed e.own", "3:fail_own", "1:region-verifier<3:verifier");
}

TEST(only_the_ops_around_a_terminator_wait_for_it)
{
    verify(AROUND("reader", AROUND("reader", LATE_END("")) END("")) AROUND("reader", END(""))
               VALUE("v", ""));
    assert_outcome(".own .own .read v.shape v.own e.resumed e.own .read .read", "", "");
}

TEST(asking_too_early_is_an_error)
{
    verify(AROUND("hasty", END("")));
    assert_outcome(".own", "1:misordered-check", "");
    verify(VALUE("v", "") USE("a", "nosy", "v", ""));
    assert_outcome("v.shape v.own", "2:misordered-check", "");
}

#define WITH_OPS(name) cmocka_unit_test_setup_teardown(name, set_up_ops, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_OPS(step_1_runs_on_demand_and_once),
        WITH_OPS(step_1_on_demand_is_reported_in_its_own_place),
        WITH_OPS(asking_for_structure_ignores_later_steps),
        WITH_OPS(an_earlier_op_is_answered_at_once),
        WITH_OPS(only_its_dependents_wait_with_a_check),
        WITH_OPS(a_wait_may_end_in_a_skip_or_a_failure),
        WITH_OPS(one_broken_op_does_not_end_the_other_waits),
        WITH_OPS(a_chain_resolves_from_its_end),
        WITH_OPS(an_earlier_op_that_waits_is_waited_for),
        WITH_OPS(a_cycle_of_valid_ops_has_no_skips),
        WITH_OPS(a_long_chain_needs_no_stack),
        WITH_OPS(a_terminator_is_read_only_if_it_is_sound),
        WITH_OPS(a_terminator_that_waits_is_waited_for),
        WITH_OPS(only_the_ops_around_a_terminator_wait_for_it),
        WITH_OPS(asking_too_early_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

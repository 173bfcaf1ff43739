/* The effects that a transform op must declare, and what follows from consuming a handle. */
#include "transform/fixture.h"

#define CONSUME(handle) ON(handle, "consumes modifies")
#define CONSUME_VALUES(handle) DO(handle, "consumes modifies", "(" VALS ") -> ()")
#define READ(handle) ON(handle, "reads")
#define READ_VALUES(handle) DO(handle, "reads", "(" VALS ") -> ()")
#define ARGUMENTS(handle, of) handle " = " DO(of, "reads produces runs", "(" OPS ") -> " VALS)
#define TWICE(handle, of)                                                                          \
    handle " = \"transform.merge_handles\"(" of ", " of ") : (" OPS ", " OPS ") -> " OPS "\n"
#define ON_BOTH(handles, does) DO(handles, does, "(" OPS ", " OPS ") -> ()")

TEST(each_operand_has_an_effect)
{
    verify(MAIN(ON("%root", "modifies")));
    assert_string_equal(errors(), "2:handle-effects");
    assert_says("operand #0");
    verify(MAIN(READ("%root")));
    assert_string_equal(errors(), "");
}

static void allocate_operand(const ord_op *op, ord_effects *effects, void *resource)
{
    ord_effects_add(effects,
                    (ord_effect){ORD_EFFECT_ALLOCATE, resource, ord_op_operand(op, 0), NULL});
}

TEST(no_operand_is_allocated_on_any_resource)
{
    char handles[] = ORD_RESOURCE_HANDLES;
    void *resources[] = {handles, NULL};
    for (size_t i = 0; i < 2; i++) {
        ord_effects_model model = {.get_effects = allocate_operand, .user = resources[i]};
        assert_int_equal(ord_context_attach_effects(context, "t.do", &model, report), ORD_OK);
        verify(MAIN(READ("%root")));
        assert_string_equal(errors(), "2:handle-effects");
        assert_says("an allocation");
    }
}

TEST(each_result_is_allocated)
{
    verify(MAIN("%h = " DO("", "", "() -> " OPS)));
    assert_string_equal(errors(), "2:handle-effects");
    assert_says("result #0");
}

TEST(a_consumer_writes_the_payload)
{
    assert_run(MAIN(MARK("first") ON("%root", "consumes")), "3:handle-effects");
    assert_says("a write to the payload");
    assert_string_equal(ran, "");
}

TEST(effects_are_not_asked_of_an_op_that_is_broken)
{
    verify(MAIN("\"t.do\"(%root) : (" OPS ") -> ()\n"));
    assert_string_equal(errors(), "2:missing-attribute");
    verify(MAIN("\"transform.print\"() ({ \"t.do\"(%root) : (" OPS ") -> () }) : () -> ()\n"));
    assert_holds(errors(), "2:region-count");
}

TEST(a_handle_is_consumed_at_most_once_and_not_used_afterwards)
{
    verify(MAIN(READ("%root") CONSUME("%root")));
    assert_string_equal(errors(), "");
    verify(MAIN(CONSUME("%root") READ("%root")));
    assert_string_equal(errors(), "3:handle-consumed");
    assert_int_equal(ord_report_diagnostic(report, 0)->notes->at.line, 2);
    verify(MAIN(CONSUME("%root") CONSUME("%root")));
    assert_string_equal(errors(), "3:handle-consumed");
    verify(MAIN(ON_BOTH("%root, %root", "consumes modifies")));
    assert_string_equal(errors(), "2:handle-consumed");
}

TEST(consuming_invalidates_other_handles_to_the_same_ops)
{
    assert_run(MAIN(MATCH("%x", "u.a") MATCH("%y", "u.a") CONSUME("%x") READ("%y")),
               "5:handle-consumed");
    assert_int_equal(ord_report_diagnostic(report, 0)->notes->at.line, 4);
}

TEST(consuming_invalidates_handles_to_nested_ops)
{
    assert_run(MAIN(MATCH("%x", "u.box") MATCH("%y", "u.b") CONSUME("%x") READ("%y")),
               "5:handle-consumed");
}

TEST(consuming_spares_parents_siblings_and_later_handles)
{
    assert_run(MAIN(MATCH("%x", "u.b") MATCH("%box", "u.box") MATCH("%use", "u.use") CONSUME("%x")
                        READ("%box") READ("%use") MATCH("%again", "u.b") READ("%again")),
               "");
}

ACTION(give_arguments)
{
    const ord_op *target = ord_transform_ops(t, ord_op_operand(op, 0)).items[0];
    ord_transform_set_values(t, ord_op_result(op, 0),
                             ord_block_all_arguments(ord_region_entry(ord_op_region(target, 0))));
    return ORD_APPLIED;
}

TEST(consuming_an_op_invalidates_handles_to_the_values_inside_it)
{
    action = give_arguments;
    assert_run(MAIN(MATCH("%b", "u.b") RESULTS("%v", "%b") CONSUME("%b") READ_VALUES("%v")),
               "5:handle-consumed");
    assert_run(MAIN(MATCH("%b", "u.b") RESULTS("%v", "%b") CONSUME("%root") READ_VALUES("%v")),
               "5:handle-consumed");
    assert_run(MAIN(MATCH("%x", "u.box") ARGUMENTS("%v", "%x") CONSUME("%x") READ_VALUES("%v")),
               "5:handle-consumed");
}

TEST(consuming_a_result_invalidates_handles_to_its_op)
{
    assert_run(MAIN(MATCH("%b", "u.b") RESULTS("%v", "%b") CONSUME_VALUES("%v") READ("%b")),
               "5:handle-consumed");
}

#define CONSUME_ARGUMENT                                                                           \
    MATCH("%box", "u.box")                                                                         \
    MATCH("%b", "u.b") ARGUMENTS("%v", "%box") ARGUMENTS("%w", "%box") CONSUME_VALUES("%v")

TEST(consuming_a_block_argument_invalidates_its_block_but_not_the_op_around)
{
    action = give_arguments;
    assert_run(MAIN(CONSUME_ARGUMENT READ("%box")), "");
    assert_run(MAIN(CONSUME_ARGUMENT READ("%b")), "7:handle-consumed");
    assert_run(MAIN(CONSUME_ARGUMENT READ_VALUES("%w")), "7:handle-consumed");
}

TEST(consuming_in_a_callee_invalidates_the_handles_of_the_caller)
{
    assert_run(MAIN(MATCH("%x", "u.a") MATCH("%y", "u.a") INCLUDE(SUPPRESS, "eat", "%x") READ("%y"))
                   NAMED_SEQUENCE("eat", "transform.consumed", READ("%root") CONSUME("%root")),
               "5:handle-consumed");
}

TEST(no_sequence_suppresses_the_use_of_an_invalid_handle)
{
    assert_run(MAIN(MATCH("%x", "u.a") MATCH("%y", "u.a")
                        SEQUENCE(SUPPRESS, "%x", CONSUME("%inner") READ("%y") MARK("after"))),
               "6:handle-consumed");
    assert_string_equal(ran, "");
}

TEST(a_consumed_handle_lists_an_op_twice_only_if_repeats_are_allowed)
{
    assert_run(MAIN(TWICE("%x", "%root") READ("%x")), "");
    assert_run(MAIN(TWICE("%x", "%root") ON("%x", "consumes modifies repeats")), "");
    assert_run(MAIN(TWICE("%x", "%root") CONSUME("%x")), "3:definite-failure");
    assert_says("one with a repeat");
}

TEST(consumed_operands_overlap_only_if_repeats_are_allowed)
{
    assert_run(MAIN(MATCH("%x", "u.a") MATCH("%y", "u.b") ON_BOTH("%x, %y", "consumes modifies")),
               "");
    assert_run(
        MAIN(MATCH("%x", "u.a") MATCH("%y", "u.a") ON_BOTH("%x, %y", "consumes modifies repeats")),
        "");
    assert_run(MAIN(MATCH("%x", "u.a") MATCH("%y", "u.a") ON_BOTH("%x, %y", "consumes modifies")),
               "4:handle-consumed");
}

ACTION(pass_on)
{
    ord_transform_set_ops(t, ord_op_result(op, 0), ord_transform_ops(t, ord_op_operand(op, 0)));
    return ORD_APPLIED;
}

TEST(a_consumer_may_hand_the_same_ops_on)
{
    action = pass_on;
    assert_run(MAIN("%x = " DO("%root", "consumes modifies produces runs", "(" OPS ") -> " OPS)
                        READ("%x")),
               "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_CASE(each_operand_has_an_effect),
        SCRIPT_CASE(no_operand_is_allocated_on_any_resource),
        SCRIPT_CASE(each_result_is_allocated),
        SCRIPT_CASE(a_consumer_writes_the_payload),
        SCRIPT_CASE(effects_are_not_asked_of_an_op_that_is_broken),
        SCRIPT_CASE(a_handle_is_consumed_at_most_once_and_not_used_afterwards),
        SCRIPT_CASE(consuming_invalidates_other_handles_to_the_same_ops),
        SCRIPT_CASE(consuming_invalidates_handles_to_nested_ops),
        SCRIPT_CASE(consuming_spares_parents_siblings_and_later_handles),
        SCRIPT_CASE(consuming_an_op_invalidates_handles_to_the_values_inside_it),
        SCRIPT_CASE(consuming_a_result_invalidates_handles_to_its_op),
        SCRIPT_CASE(consuming_a_block_argument_invalidates_its_block_but_not_the_op_around),
        SCRIPT_CASE(consuming_in_a_callee_invalidates_the_handles_of_the_caller),
        SCRIPT_CASE(no_sequence_suppresses_the_use_of_an_invalid_handle),
        SCRIPT_CASE(a_consumed_handle_lists_an_op_twice_only_if_repeats_are_allowed),
        SCRIPT_CASE(consumed_operands_overlap_only_if_repeats_are_allowed),
        SCRIPT_CASE(a_consumer_may_hand_the_same_ops_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

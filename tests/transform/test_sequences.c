/* How failures pass through sequences, where a script starts, and where it is stopped. */
#include "transform/fixture.h"

#include <stdlib.h>

#define STEPS(how) MARK("before") DO("", how, "() -> ()") MARK("after")
#define CALLEE(name, body) NAMED_SEQUENCE(name, "transform.readonly", body)
#define ANNOTATE "\"transform.annotate\"(%root) <{name = \"t.seen\"}> : (" OPS ") -> ()\n"

TEST(a_silenceable_failure_ends_the_sequences_that_propagate_it)
{
    assert_run(MAIN(SEQUENCE(PROPAGATE, "%root", STEPS("fails")) MARK("outside")),
               "4:silenceable-failure");
    assert_says("'t.do' mood: wanted good, got bad");
    assert_string_equal(ran, "before");
    assert_run(CALLEE("f", STEPS("fails")) MAIN(INCLUDE(PROPAGATE, "f", "%root") MARK("outside")),
               "3:silenceable-failure");
    assert_string_equal(ran, "before");
}

TEST(a_sequence_that_suppresses_goes_on_with_its_next_op)
{
    assert_run(MAIN(SEQUENCE(SUPPRESS, "%root", STEPS("fails")) MARK("outside")), "");
    assert_string_equal(ran, "before after outside");
    assert_run(CALLEE("f", STEPS("fails")) MAIN(INCLUDE(SUPPRESS, "f", "%root") MARK("outside")),
               "");
    assert_string_equal(ran, "before after outside");
    assert_run(CALLEE("f", STEPS("fails")) MAIN(
                   SEQUENCE(SUPPRESS, "%root", INCLUDE(PROPAGATE, "f", "%inner") MARK("next"))),
               "");
    assert_string_equal(ran, "before next");
}

TEST(nothing_suppresses_a_definite_failure)
{
    assert_run(MAIN(SEQUENCE(SUPPRESS, "%root", STEPS("aborts")) MARK("outside")),
               "4:definite-failure");
    assert_string_equal(ran, "before");
    assert_run(CALLEE("f", STEPS("aborts")) MAIN(INCLUDE(SUPPRESS, "f", "%root") MARK("outside")),
               "3:definite-failure");
    assert_string_equal(ran, "before");
}

ACTION(count_targets)
{
    add_word(ran, "%zu", ord_transform_ops(t, ord_op_operand(op, 0)).count);
    return ORD_APPLIED;
}

TEST(the_results_of_a_suppressed_failure_are_empty)
{
    action = count_targets;
    assert_run(
        MAIN(SEQUENCE(SUPPRESS, "%root",
                      "%h = " DO("", "produces fails", "() -> " OPS) ON("%h", "reads runs"))),
        "");
    assert_string_equal(ran, "0");
}

TEST(the_payload_keeps_the_edits_made_before_a_failure)
{
    assert_run(MAIN(ANNOTATE STEPS("aborts")), "4:definite-failure");
    assert_prints("{t.seen}");
}

TEST(an_invalid_script_does_not_start)
{
    assert_run(MAIN(ANNOTATE INCLUDE(PROPAGATE, "absent", "%root")), "3:undefined-symbol");
    assert_module(payload);
}

TEST(an_op_with_no_definition_stops_the_script_when_it_is_reached)
{
    assert_run(
        MAIN(SEQUENCE(SUPPRESS, "%root", MARK("before") "\"transform.tile\"() : () -> ()\n")),
        "4:missing-interface");
    assert_string_equal(ran, "before");
}

#define TOP_SEQUENCE(body)                                                                         \
    "\"transform.sequence\"() <{" PROPAGATE "}> ({ ^entry(%root: " OPS "):\n" body YIELD           \
    "}) : () -> ()\n"

TEST(the_entry_is_the_named_one_or_main_or_the_first_sequence)
{
    const char *all = TOP_SEQUENCE(MARK("first")) MAIN(MARK("main")) CALLEE("f", MARK("f"));
    assert_run(all, "");
    assert_string_equal(ran, "main");
    assert_int_equal(run_as((ord_script){.entry = "f"}, all), ORD_OK);
    assert_string_equal(ran, "f");
    assert_int_equal(run_as((ord_script){.entry = "g"}, all), ORD_INVALID);
    assert_says("@g");
    assert_run(TOP_SEQUENCE(MARK("first")) TOP_SEQUENCE(MARK("second")), "");
    assert_string_equal(ran, "first");
}

TEST(a_handle_from_outside_the_entry_is_refused)
{
    assert_run("%h = \"u.handle\"() : () -> " OPS "\n" TOP_SEQUENCE(ON("%h", "reads")),
               "3:definite-failure");
    assert_says("outside the entry point");
}

TEST(a_script_and_a_payload_are_needed)
{
    open_module(payload);
    assert_int_equal(ord_script_apply((ord_script){0}, module, report), ORD_INVALID);
    assert_report("bad-call", "ord_script_apply()", "NULL");
    assert_int_equal(ord_script_apply((ord_script){.module = module}, NULL, report), ORD_INVALID);
    assert_report("bad-call", "ord_script_apply()", "NULL");
}

ACTION(erase_the_script)
{
    ord_edit_erase(rewriter, first_in(ord_module_root(module)));
    return ORD_APPLIED;
}

TEST(a_script_that_erases_itself_from_the_payload_runs_to_its_end)
{
    action = erase_the_script;
    ran[0] = '\0';
    open_module(MAIN(STEPS("modifies runs")));
    assert_int_equal(ord_script_apply((ord_script){.module = module}, module, report), ORD_OK);
    assert_string_equal(ran, "before after");
    assert_module("");
}

TEST(a_sequence_may_run_again_but_not_inside_itself)
{
    assert_run(CALLEE("f", MARK("f"))
                   MAIN(INCLUDE(PROPAGATE, "f", "%root") INCLUDE(PROPAGATE, "f", "%root")),
               "");
    assert_string_equal(ran, "f f");
    assert_run(CALLEE("f", INCLUDE(SUPPRESS, "g", "%root"))
                   CALLEE("g", INCLUDE(SUPPRESS, "f", "%root"))
                       MAIN(INCLUDE(SUPPRESS, "f", "%root")),
               "5:definite-failure");
    assert_says("includes itself");
}

/* Each of the sequences includes the next one so many times. */
static ord_status run_chain(size_t length, size_t width, uint64_t most_work)
{
    char *source = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&source, &size);
    assert_non_null(out);
    for (size_t i = 0; i < length; i++) {
        char body[LIST_SIZE] = "";
        for (size_t k = 0; k < width && i + 1 < length; k++)
            add_word(body, INCLUDE(SUPPRESS, "s%zu", "%%root"), i + 1);
        fprintf(out,
                "\"transform.named_sequence\"() <{sym_name = \"s%zu\", function_type = (" OPS
                ") -> (), "
                "arg_attrs = [{transform.readonly}]}> ({ ^entry(%%root: " OPS "): %s" YIELD
                "}) : () -> ()\n",
                i, body);
    }
    fclose(out);
    ord_status status = run_as((ord_script){.entry = "s0", .most_work = most_work}, source);
    free(source);
    return status;
}

TEST(sequences_run_at_most_200_deep)
{
    assert_int_equal(run_chain(200, 1, 0), ORD_OK);
    assert_int_equal(run_chain(201, 1, 0), ORD_PAST_LIMIT);
    assert_report("limit", "depth", "200");
}

TEST(includes_that_double_the_work_meet_the_limit)
{
    assert_int_equal(run_chain(8, 2, 100000), ORD_OK);
    assert_int_equal(run_chain(60, 2, 100000), ORD_PAST_LIMIT);
    assert_report("limit", "work", "100000");
}

static ord_status run_on_wide_payload(const char *source, uint64_t most_work)
{
    open_module(NULL);
    for (size_t i = 0; i < 2000; i++)
        ord_build(builder, "func.return", ORD_ARGS(ORD_ARG_NONE));
    ord_module *script = parse_in(context, source);
    ord_status status =
        ord_script_apply((ord_script){.module = script, .most_work = most_work}, module, report);
    ord_module_destroy(script);
    return status;
}

TEST(what_an_op_looks_at_counts_as_work_even_if_it_finds_nothing)
{
    const char *scripts[] = {MAIN(MATCH("%none", "u.absent")),
                             MAIN(ON("%root", "consumes modifies")),
                             MAIN("\"transform.print\"() : () -> ()\n")};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        assert_int_equal(run_on_wide_payload(scripts[i], 0), ORD_OK);
        assert_int_equal(run_on_wide_payload(scripts[i], 1000), ORD_PAST_LIMIT);
    }
}

ACTION(give_many)
{
    static const ord_op *many[1000];
    for (size_t i = 0; i < sizeof many / sizeof *many; i++)
        many[i] = ord_module_root(module);
    ord_transform_set_ops(t, ord_op_result(op, 0), (ord_ops){many, sizeof many / sizeof *many});
    add_word(ran, "returned");
    return ORD_APPLIED;
}

TEST(the_limit_does_not_unwind_through_a_users_apply)
{
    action = give_many;
    assert_int_equal(run_as((ord_script){.most_work = 1000},
                            MAIN("%h = " DO("", "produces runs", "() -> " OPS) MARK("after"))),
                     ORD_PAST_LIMIT);
    assert_string_equal(ran, "returned");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_CASE(a_silenceable_failure_ends_the_sequences_that_propagate_it),
        SCRIPT_CASE(a_sequence_that_suppresses_goes_on_with_its_next_op),
        SCRIPT_CASE(nothing_suppresses_a_definite_failure),
        SCRIPT_CASE(the_results_of_a_suppressed_failure_are_empty),
        SCRIPT_CASE(the_payload_keeps_the_edits_made_before_a_failure),
        SCRIPT_CASE(an_invalid_script_does_not_start),
        SCRIPT_CASE(an_op_with_no_definition_stops_the_script_when_it_is_reached),
        SCRIPT_CASE(the_entry_is_the_named_one_or_main_or_the_first_sequence),
        SCRIPT_CASE(a_handle_from_outside_the_entry_is_refused),
        SCRIPT_CASE(a_script_and_a_payload_are_needed),
        SCRIPT_CASE(a_script_that_erases_itself_from_the_payload_runs_to_its_end),
        SCRIPT_CASE(a_sequence_may_run_again_but_not_inside_itself),
        SCRIPT_CASE(sequences_run_at_most_200_deep),
        SCRIPT_CASE(includes_that_double_the_work_meet_the_limit),
        SCRIPT_CASE(what_an_op_looks_at_counts_as_work_even_if_it_finds_nothing),
        SCRIPT_CASE(the_limit_does_not_unwind_through_a_users_apply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

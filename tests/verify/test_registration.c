/* What registration accepts, and how it explains what it refuses. */
#include "verify/fixture.h"

static const ord_trait a = {NAMED("A"), BEFORE};
static const ord_trait b = {NAMED("B"), BEFORE, .dependent_traits = ORD_TRAITS(&a)};
static const ord_trait late = {NAMED("Late"), AFTER, .dependent_traits = ORD_TRAITS(&a)};
static const ord_trait early = {NAMED("Early"), BEFORE, .dependent_traits = ORD_TRAITS(&late)};
static const ord_trait marker = {NAMED("Marker"), .dependent_traits = ORD_TRAITS(&late)};
static const ord_trait indirect = {NAMED("Indirect"), BEFORE,
                                   .dependent_traits = ORD_TRAITS(&marker)};
static const ord_trait shape = {NAMED("Shape"), BEFORE, .structural = true};
static const ord_trait shaped = {NAMED("Shaped"), BEFORE, .dependent_traits = ORD_TRAITS(&shape)};
static const ord_trait hasty = {NAMED("Hasty"), BEFORE, .structural = true,
                                .dependent_traits = ORD_TRAITS(&a)};

static const ord_trait egg, selfish;
static const ord_trait hen = {NAMED("Hen"), BEFORE, .dependent_traits = ORD_TRAITS(&egg)};
static const ord_trait egg = {NAMED("Egg"), BEFORE, .dependent_traits = ORD_TRAITS(&hen)};
static const ord_trait selfish = {NAMED("Selfish"), BEFORE,
                                  .dependent_traits = ORD_TRAITS(&selfish)};

#define OP(...) (&(const ord_op_def){.name = "t.op", __VA_ARGS__})
#define WITH(...) OP(.traits = ORD_TRAITS(__VA_ARGS__))
#define REFUSED(def, code, ...) assert_refused(def, code, ORD_NAMES(__VA_ARGS__))

static void assert_refused(const ord_op_def *def, const char *code, const char *const *parts)
{
    ord_report_clear(report);
    assert_int_equal(ord_context_register(context, def, report), ORD_INVALID);
    assert_int_equal(ord_report_num_diagnostics(report), 1);
    const ord_diagnostic *diagnostic = ord_report_diagnostic(report, 0);
    assert_string_equal(diagnostic->code, code);
    for (; *parts; parts++)
        if (!strstr(diagnostic->message, *parts))
            fail_msg("\"%s\" lacks \"%s\"", diagnostic->message, *parts);
}

#define USE "\"t.op\"() : () -> ()"

TEST(a_dependency_that_comes_first_registers)
{
    define(WITH(&a, &b, &late));
    verify(USE);
    assert_outcome(".A .B .Late_after", "", "");
}

TEST(a_structural_dependency_may_stand_anywhere)
{
    define(WITH(&shaped, &shape));
    verify(USE);
    assert_outcome(".Shape .Shaped", "", "");
}

TEST(a_dependency_that_is_late_or_absent_is_refused)
{
    REFUSED(WITH(&b, &a), "trait-order", "'t.op'", "move 'A' before 'B'");
    REFUSED(WITH(&b), "trait-order", "'t.op'", "add 'A' before 'B'");
}

TEST(a_cycle_is_refused)
{
    REFUSED(WITH(&hen, &egg), "trait-order", "'t.op'", "cycle", "'Hen'", "'Egg'", "remove");
    REFUSED(WITH(&selfish), "trait-order", "'t.op'", "cycle", "'Selfish'", "remove");
}

TEST(a_dependency_on_a_later_step_is_refused)
{
    REFUSED(WITH(&a, &late, &early), "trait-order", "'t.op'", "'Late'",
            "make the check of 'Early' after-nested");
    REFUSED(WITH(&a, &late, &marker, &indirect), "trait-order", "'Late'", "'Indirect'");
    REFUSED(WITH(&a, &hasty), "trait-order", "'A'", "'Hasty'", "structural");
}

TEST(a_check_needs_one_group_of_its_own)
{
    REFUSED(OP(.checks = {{.run = own}}), "bad-definition", "'t.op'", "ORD_BEFORE_NESTED");
    REFUSED(OP(.checks = {{(ord_group)3, own}}), "bad-definition", "ORD_AFTER_NESTED");
    REFUSED(WITH(&(ord_trait){NAMED("Vague"), .checks = {{.run = before}}}), "bad-definition",
            "'Vague'", "ORD_BEFORE_NESTED");
    REFUSED(OP(.checks = {{ORD_AFTER_NESTED, NULL}}), "bad-definition", ".run");
    REFUSED(OP(.checks = {{ORD_AFTER_NESTED, own}, {ORD_AFTER_NESTED, own}}), "bad-definition",
            "one check in a group");
}

TEST(wrong_traits_are_refused)
{
    REFUSED(WITH(&a, &a), "bad-definition", "'A'", "remove the second");
    REFUSED(WITH(&(ord_trait){BEFORE}), "bad-definition", ".name");
    REFUSED(WITH(&(ord_trait){NAMED("S"), AFTER, .structural = true}), "bad-definition",
            ".structural");
    REFUSED(WITH(&(ord_trait){NAMED("G"), .whole_graph = whole}), "bad-definition",
            "ord_trait_isolated");
    REFUSED(WITH(ORD_TRAIT_SYMBOL_USE(.attribute = "callee")), "bad-definition", ".target");
    REFUSED(WITH(ORD_TRAIT_PARENT(NULL)), "bad-definition", "'parent'", "name of an op");
    REFUSED(WITH(ORD_TRAIT_TERMINATED_BY(NULL)), "bad-definition", "name of an op");
}

TEST(wrong_names_and_fields_are_refused)
{
    REFUSED(&(ord_op_def){.name = NULL}, "bad-definition", "dialect.op");
    REFUSED(&(ord_op_def){.name = "op"}, "bad-definition", "dialect.op");
    REFUSED(&(ord_op_def){.name = "func.func"}, "bad-definition", "rename");
    REFUSED(OP(.fields = ORD_FIELDS({.name = "x"})), "bad-definition", "'x'", "a kind");
    REFUSED(OP(.fields = ORD_FIELDS(ORD_OPERAND("x", NULL), ORD_RESULT("x", NULL))),
            "bad-definition", "'x'", "rename");
    REFUSED(OP(.fields = ORD_FIELDS(ORD_OPERAND("x", NULL, .variable = ORD_MAX_VARIABLE + 1))),
            "bad-definition", ".variable");
    REFUSED(OP(.fields = ORD_FIELDS(ORD_OPERAND("x", NULL, .split_by = "sizes"))), "bad-definition",
            "'sizes'");
    REFUSED(OP(.fields =
                   ORD_FIELDS(ORD_SUCCESSOR("x", ORD_VARIADIC), ORD_SUCCESSOR("y", ORD_OPTIONAL))),
            "bad-definition", "'y'", "single");
}

TEST(split_sizes_are_checked_whatever_their_constraint)
{
    define(
        OP(.fields = ORD_FIELDS(ORD_OPERAND("x", NULL, .arity = ORD_VARIADIC, .split_by = "sizes"),
                                ORD_ATTRIBUTE("sizes", NULL))));
    verify("\"t.op\"() <{sizes = array<i32: 0, 0>}> : () -> ()");
    assert_string_equal(errors(), "");
    verify("\"t.op\"() <{sizes = \"many\"}> : () -> ()");
    assert_string_equal(errors(), "1:segment-sizes");
}

TEST(a_refusal_changes_nothing)
{
    REFUSED(WITH(&b, &a), "trait-order", "'t.op'");
    verify(USE);
    assert_outcome("", "", "");
    assert_int_equal(ord_report_num_undefined_ops(report), 1);
    define(WITH(&a, &b));
    verify(USE);
    assert_outcome(".A .B", "", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_dependency_that_comes_first_registers),
        CASE(a_structural_dependency_may_stand_anywhere),
        CASE(a_dependency_that_is_late_or_absent_is_refused),
        CASE(a_cycle_is_refused),
        CASE(a_dependency_on_a_later_step_is_refused),
        CASE(a_check_needs_one_group_of_its_own),
        CASE(wrong_traits_are_refused),
        CASE(wrong_names_and_fields_are_refused),
        CASE(split_sizes_are_checked_whatever_their_constraint),
        CASE(a_refusal_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

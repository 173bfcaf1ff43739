/* The seven steps, and the rule by which checks are skipped. */
#include "verify/fixture.h"

static const ord_trait shape = {NAMED("shape"), BEFORE, .structural = true};
static const ord_trait a = {NAMED("a"), BOTH}, b = {NAMED("b"), BOTH};
static const ord_trait graph = {NAMED("graph"), .whole_graph = whole};
static const ord_trait graph2 = {NAMED("graph2"), .whole_graph = whole};

static const ord_op_def scope = {
    .name = "t.scope",
    .fields = ORD_FIELDS(ORD_REGION("regions", ORD_ANY_BLOCKS, .arity = ORD_VARIADIC)),
    .traits =
        ORD_TRAITS(&graph, &b, &a, &shape, &ord_trait_no_terminator, &graph2, &ord_trait_isolated),
    OWN};
static const ord_op_def leaf = {.name = "t.leaf", .checks = {{ORD_BEFORE_NESTED, own}}};

#define LEAF(attributes) "\"t.leaf\"() {" attributes "} : () -> ()\n"
#define SCOPE(attributes, body)                                                                    \
    "\"t.scope\"() ({\n" body "}) {id = \"s\"" attributes "} : () -> ()\n"
#define CHILD LEAF("id = \"x\"")
#define LATE_USE "\"t.use\"(%late) : (i8) -> ()\n%late = \"t.define\"() : () -> i8\n"

static void verify_scope(const char *text)
{
    define(&scope);
    define(&leaf);
    verify(text);
}

TEST(steps_run_in_order_with_structural_traits_first)
{
    verify_scope(SCOPE("", CHILD LEAF("id = \"y\"") "}, {\n" LEAF("id = \"z\""))
                     LEAF("id = \"n\""));
    assert_outcome("s.shape s.b s.a s.own x.own y.own z.own s.b_after s.a_after s.own_after "
                   "s.graph_whole s.graph2_whole n.own",
                   "", "");
}

TEST(step_1_stops_the_rest_but_not_nested_ops)
{
    verify_scope("%spare = \"t.scope\"() ({\n" LEAF("id = \"x\", fail_own") "}) : () -> i8\n" LEAF(
        "id = \"n\", fail_own"));
    assert_outcome("x.own n.own", "1:result-count 2:fail_own 4:fail_own",
                   "1:shape<1:structure 1:b<1:structure 1:a<1:structure 1:verifier<1:structure "
                   "1:b<1:structure 1:a<1:structure 1:isolated<1:structure "
                   "1:region-verifier<1:structure 1:graph<1:structure 1:graph2<1:structure");
}

TEST(a_structural_trait_is_part_of_step_1)
{
    verify_scope(SCOPE(", fail_shape", CHILD));
    assert_outcome("s.shape x.own", "1:fail_shape",
                   "1:b<1:shape 1:a<1:shape 1:verifier<1:shape 1:b<1:shape 1:a<1:shape "
                   "1:isolated<1:shape 1:region-verifier<1:shape 1:graph<1:shape 1:graph2<1:shape");
}

TEST(step_2_stops_steps_3_5_and_6)
{
    verify_scope(SCOPE(", fail_a, fail_own", CHILD));
    assert_outcome("s.shape s.b s.a x.own s.graph_whole s.graph2_whole", "1:fail_a",
                   "1:verifier<1:a 1:b<1:a 1:a<1:a 1:isolated<1:a 1:region-verifier<1:a");
}

TEST(step_3_stops_steps_5_and_6)
{
    verify_scope(SCOPE(", fail_own", CHILD));
    assert_outcome("s.shape s.b s.a s.own x.own s.graph_whole s.graph2_whole", "1:fail_own",
                   "1:b<1:verifier 1:a<1:verifier 1:isolated<1:verifier "
                   "1:region-verifier<1:verifier");
}

TEST(step_5_stops_step_6)
{
    verify_scope(SCOPE(", fail_b_after", CHILD));
    assert_outcome("s.shape s.b s.a s.own x.own s.b_after s.graph_whole s.graph2_whole",
                   "1:fail_b_after", "1:a<1:b 1:region-verifier<1:b");
}

TEST(a_child_stops_nothing_and_dominance_precedes_whole_graph_checks)
{
    verify_scope(
        SCOPE(", fail_own_after, fail_graph_whole", LATE_USE LEAF("id = \"x\", fail_own")));
    assert_outcome("s.shape s.b s.a s.own x.own s.b_after s.a_after s.own_after s.graph_whole",
                   "4:fail_own 1:fail_own_after 2:not-dominated 1:fail_graph_whole",
                   "1:graph2<1:graph");
}

TEST(dominance_needs_only_sound_blocks)
{
    verify_scope(SCOPE(", fail_shape", LATE_USE));
    assert_string_equal(errors(), "1:fail_shape 2:not-dominated");
    verify(SCOPE("", LATE_USE "^empty:\n"));
    assert_string_equal(errors(), "1:empty-block");
    assert_string_equal(skips(), "1:dominance<4:block");
}

static const ord_trait first = {NAMED("first"), BEFORE}, second = {NAMED("second"), BEFORE};
static const ord_trait alone = {NAMED("alone"), BEFORE, .dependent_traits = ORD_NO_TRAITS};
static const ord_trait picky = {NAMED("picky"), BEFORE, .dependent_traits = ORD_TRAITS(&alone)};
static const ord_trait chain = {NAMED("chain"), BEFORE, .dependent_traits = ORD_TRAITS(&picky)};
static const ord_op_def lists = {.name = "t.lists",
                                 .traits = ORD_TRAITS(&first, &alone, &picky, &chain, &second)};

#define LISTS(attributes) "\"t.lists\"() {" attributes "} : () -> ()"

TEST(a_list_replaces_the_default_dependencies)
{
    define(&lists);
    verify(LISTS("fail_first, fail_chain"));
    assert_outcome(".first .alone .picky .chain", "1:fail_first 1:fail_chain", "1:second<1:first");
    verify(LISTS("fail_alone"));
    assert_outcome(".first .alone", "1:fail_alone",
                   "1:picky<1:alone 1:chain<1:alone 1:second<1:alone");
    verify(LISTS("fail_second"));
    assert_outcome(".first .alone .picky .chain .second", "1:fail_second", "");
}

TEST(an_empty_list_still_needs_step_1)
{
    define(&lists);
    verify("%spare = \"t.lists\"() : () -> i8");
    assert_string_equal(ran, "");
    assert_string_equal(errors(), "1:result-count");
    assert_int_equal(ord_report_num_skips(report), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(steps_run_in_order_with_structural_traits_first),
        CASE(step_1_stops_the_rest_but_not_nested_ops),
        CASE(a_structural_trait_is_part_of_step_1),
        CASE(step_2_stops_steps_3_5_and_6),
        CASE(step_3_stops_steps_5_and_6),
        CASE(step_5_stops_step_6),
        CASE(a_child_stops_nothing_and_dominance_precedes_whole_graph_checks),
        CASE(dominance_needs_only_sound_blocks),
        CASE(a_list_replaces_the_default_dependencies),
        CASE(an_empty_list_still_needs_step_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

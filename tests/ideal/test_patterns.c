/* <ordeal/pattern.h> on dialects other than ideal: matching, invariants and rewrites. */
#include "core/random.h"
#include "verify/fixture.h"

#include <ordeal/pattern.h>

static const char chain[] = "\"u.top\"() ({\n"
                            "^entry(%x: i32):\n"
                            "  %a = \"u.source\"() : () -> i32\n"
                            "  %b = \"u.step\"(%a, %x) : (i32, i32) -> i32\n"
                            "  %c = \"u.sink\"(%b, %b) : (i32, i32) -> i32\n"
                            "  %d = \"u.watch\"(%a) : (i32) -> i32\n"
                            "}) : () -> ()\n";

static ord_module *parse(const char *text)
{
    ord_module *module;
    assert_int_equal(
        ord_module_parse(context, (ord_source){text, strlen(text), 1}, report, &module), ORD_OK);
    return module;
}

static const ord_op *holder_of(const ord_module *module)
{
    return ord_block_first_op(ord_region_entry(ord_op_region(ord_module_root(module), 0)));
}

static void append(void *list, const char *text, size_t length)
{
    add_word(list, "%.*s", (int)length, text);
}

/* What the pattern says at that node of the chain: nothing if it matches. */
static const char *failure_of(const ord_pattern *pattern, size_t center)
{
    static char text[LIST_SIZE];
    text[0] = '\0';
    ord_module *module = parse(chain);
    ord_graph *graph = ord_graph_create(holder_of(module));
    ord_match *match = ord_match_create();
    ord_truth truth = ord_pattern_match(pattern, ord_graph_node(graph, center), match);
    assert_int_equal(ord_match_print(match, append, text), ORD_OK);
    assert_int_equal(truth, *text ? ORD_NO : ORD_YES);
    ord_match_destroy(match);
    ord_graph_destroy(graph);
    ord_module_destroy(module);
    return text;
}

enum { SOURCE, STEP, SINK };

TEST(each_kind_of_pattern_says_what_it_wanted)
{
    assert_string_equal(failure_of(ORD_ALL(ORD_ANY, ORD_INPUTS(2), ORD_OUTPUTS(2)), STEP), "");
    assert_string_equal(failure_of(ORD_MIN_INPUTS(3), STEP),
                        "wanted at least 3 inputs, got 2: #0 'u.source', null\n"
                        "    center   #1 'u.step'\n");
    assert_non_null(strstr(failure_of(ORD_AT_INPUT(1, ORD_ANY), STEP), "input 1, got null"));
    assert_non_null(strstr(failure_of(ORD_AT_INPUT(2, ORD_ANY), STEP), "got no such input"));
    assert_non_null(strstr(failure_of(ORD_AT_SOLE_OUTPUT(ORD_OP_FAMILY("u.sink"), ORD_ANY), STEP),
                           "wanted 1 'u.sink' output, got 2"));
    assert_string_equal(failure_of(ORD_AT_SOME_INPUT(1, ORD_OUTPUTS(2)), SINK), "");
    /* The first failure ends the match. */
    assert_non_null(strstr(failure_of(ORD_ALL(ORD_INPUTS(1), ORD_OUTPUTS(7)), SOURCE), "1 input,"));
}

TEST(a_failure_has_the_path_to_the_guilty_node)
{
    const ord_pattern *pattern =
        ORD_ALL(ORD_BIND(0),
                ORD_AT_INPUT(
                    1, ORD_AT_INPUT(0, ORD_AT_SOLE_OUTPUT(ORD_OP_FAMILY("u.watch"), ORD_SAME(0)))));
    assert_int_equal(ord_pattern_depth(pattern), 3);
    assert_string_equal(failure_of(pattern, SINK),
                        "wanted node #2 'u.sink', got node #3 'u.watch'\n"
                        "    center   #2 'u.sink'\n"
                        "    input 1  #1 'u.step'\n"
                        "    input 0  #0 'u.source'\n"
                        "    output   #3 'u.watch'\n");
}

TEST(bindings_belong_to_the_match)
{
    ord_module *module = parse(chain);
    ord_graph *graph = ord_graph_create(holder_of(module));
    ord_match *first = ord_match_create(), *second = ord_match_create();
    const ord_pattern *pattern = ORD_AT_INPUT(0, ORD_BIND(3));
    assert_int_equal(ord_pattern_match(pattern, ord_graph_node(graph, STEP), first), ORD_YES);
    assert_int_equal(ord_pattern_match(pattern, ord_graph_node(graph, SINK), second), ORD_YES);
    assert_ptr_equal(ord_match_bound(first, 3), ord_graph_node(graph, SOURCE));
    assert_ptr_equal(ord_match_bound(second, 3), ord_graph_node(graph, STEP));
    assert_int_equal(ord_pattern_match(pattern, ord_graph_node(graph, SOURCE), first), ORD_NO);
    assert_null(ord_match_bound(first, 3));
    assert_ptr_equal(ord_match_guilty(first), ord_graph_node(graph, SOURCE));
    ord_match_destroy(first);
    ord_match_destroy(second);
    ord_graph_destroy(graph);
    ord_module_destroy(module);
}

static const ord_invariant rows[] = {
    {"locked-once", ORD_OP_FAMILY("u.lock"),
     .pattern = ORD_AT_SOLE_OUTPUT(ORD_OP_FAMILY("u.unlock"), ORD_ANY)},
    {"no-other-use", ORD_OP_FAMILY("u.lock"), ORD_OUTPUTS(1),
     .depends_on = ORD_NAMES("locked-once")},
};

TEST(an_invariant_is_a_row_and_keeps_the_rules_for_skips)
{
    const ord_op_def def = {.name = "t.body",
                            .fields = ORD_FIELDS(ORD_REGION("body", ORD_ONE_BLOCK)),
                            .traits = ORD_TRAITS(&ord_trait_isolated, &ord_trait_no_terminator,
                                                 ORD_TRAIT_INVARIANTS(rows))};
    define(&def);
    verify("\"t.body\"() ({\n"
           "  %good = \"u.lock\"() : () -> i32\n"
           "  %unused = \"u.lock\"() : () -> i32\n"
           "  %shared = \"u.lock\"() : () -> i32\n"
           "  \"u.unlock\"(%good, %shared) : (i32, i32) -> ()\n"
           "  \"u.peek\"(%shared) : (i32) -> ()\n"
           "}) : () -> ()\n");
    assert_outcome("", "3:locked-once 4:no-other-use", "3:no-other-use<3:locked-once");
    assert_int_equal(ord_report_diagnostic(report, 0)->path_length, 1);
}

TEST(a_row_cannot_depend_on_a_later_one)
{
    const ord_invariant backwards[] = {rows[1], rows[0]};
    const ord_op_def def = {.name = "t.body",
                            .fields = ORD_FIELDS(ORD_REGION("body", ORD_ONE_BLOCK)),
                            .traits =
                                ORD_TRAITS(&ord_trait_isolated, ORD_TRAIT_INVARIANTS(backwards))};
    assert_int_equal(ord_context_register(context, &def, report), ORD_INVALID);
    assert_non_null(strstr(ord_report_diagnostic(report, 0)->message, "locked-once"));
}

/* ---- Heat spreads by rules that each see several steps, and never look at a neighbour ---- */

static void heat(ord_graph_rewriter *rewriter, const ord_match *match, void *user)
{
    (void)user;
    assert_true(ord_node_rename(rewriter, ord_match_center(match), "u.hot"));
}

static void shorten(ord_graph_rewriter *rewriter, const ord_match *match, void *user)
{
    ord_node_set_input(rewriter, ord_match_bound(match, 0), 1, ord_match_bound(match, 1));
    heat(rewriter, match, user);
}

#define COLD ORD_CLASS(ORD_OP_FAMILY("u.cold"))
#define HOT ORD_CLASS(ORD_OP_FAMILY("u.hot"))
static const ord_graph_rule rules[] = {
    {"up", ORD_ALL(COLD, ORD_AT_INPUT(0, ORD_AT_INPUT(1, ORD_AT_INPUT(0, HOT)))), heat},
    {"across",
     ORD_ALL(COLD, ORD_AT_INPUT(1, ORD_AT_SOLE_OUTPUT(ORD_OP_FAMILY("u.hot"), ORD_OUTPUTS(0)))),
     heat},
    {"down",
     ORD_ALL(COLD, ORD_AT_SOLE_OUTPUT(
                       ORD_OP_FAMILY("u.cold"),
                       ORD_ALL(ORD_BIND(0),
                               ORD_AT_INPUT(0, ORD_AT_INPUT(0, ORD_ALL(HOT, ORD_BIND(1))))))),
     shorten},
};
enum { NUM_RULES = sizeof rules / sizeof *rules, NODES = 24 };

static ord_module *random_graph(uint64_t seed)
{
    ord_random random = ord_random_for(seed, 0);
    char text[NODES * 80] = "\"u.top\"() ({\n";
    for (size_t i = 0; i < NODES; i++) {
        bool is_hot = ord_one_in(&random, 6);
        size_t first = ord_random_below(&random, NODES), second = ord_random_below(&random, NODES);
        sprintf(text + strlen(text), "%%%zu = \"u.%s\"(%%%zu, %%%zu) : (i1, i1) -> i1\n", i,
                is_hot ? "hot" : "cold", first, second);
    }
    sprintf(text + strlen(text), "}) : () -> ()\n");
    return parse(text);
}

TEST(the_worklist_reaches_a_fixed_point_by_depth_alone)
{
    size_t fired[NUM_RULES] = {0};
    ord_match *match = ord_match_create();
    for (uint64_t seed = 0; seed < 2000; seed++) {
        ord_module *module = random_graph(seed);
        size_t first = seed % 4 % NUM_RULES, count = seed % 4 == 3 ? NUM_RULES : 1;
        assert_int_equal(
            ord_graph_rewrite(module, holder_of(module), rules + first, count, NULL, fired + first),
            ORD_OK);
        ord_graph *graph = ord_graph_create(holder_of(module));
        for (size_t i = 0; i < NODES; i++)
            for (size_t k = first; k < first + count; k++)
                if (ord_pattern_match(rules[k].pattern, ord_graph_node(graph, i), match) != ORD_NO)
                    fail_msg("seed %zu: '%s' still fires at node %zu", (size_t)seed, rules[k].name,
                             i);
        ord_graph_destroy(graph);
        ord_module_destroy(module);
    }
    ord_match_destroy(match);
    for (size_t k = 0; k < NUM_RULES; k++)
        assert_true(fired[k] > 100);
}

TEST(a_malformed_rule_is_refused)
{
    ord_module *module = parse(chain);
    const ord_graph_rule bad = {"bad", ORD_BIND(ORD_PATTERN_SLOTS), heat};
    assert_int_equal(ord_graph_rewrite(module, holder_of(module), &bad, 1, NULL, NULL),
                     ORD_INVALID);
    ord_module_destroy(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_kind_of_pattern_says_what_it_wanted),
        CASE(a_failure_has_the_path_to_the_guilty_node),
        CASE(bindings_belong_to_the_match),
        CASE(an_invariant_is_a_row_and_keeps_the_rules_for_skips),
        CASE(a_row_cannot_depend_on_a_later_one),
        CASE(the_worklist_reaches_a_fixed_point_by_depth_alone),
        CASE(a_malformed_rule_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

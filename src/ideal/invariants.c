/* The seven invariants of an ideal graph. A new one is a pattern and a row. */
#include "ideal/ideal.h"
#include "pattern/match.h"
#include "report/codes.h"
#include "verify/verifier.h"

static bool is_copy(const ord_node *node, const void *data)
{
    (void)data;
    return node->marks & ORD_C2_REGION && node->num_inputs && !node->inputs[0].node;
}

static const ord_node_family copy = {.name = "Region copy", .test = is_copy},
                             control = ORD_C2_FAMILY("control", ORD_C2_CONTROL),
                             region = ORD_C2_FAMILY("a Region", ORD_C2_REGION),
                             head =
                                 ORD_C2_FAMILY("a Region or Start", ORD_C2_REGION | ORD_C2_START),
                             any_if = ORD_C2_FAMILY("an If", ORD_C2_IF),
                             two_way = ORD_C2_FAMILY("a branch", ORD_C2_IF | ORD_C2_NEVER_BRANCH),
                             table = ORD_C2_FAMILY("a table", ORD_C2_TABLE),
                             any_safepoint = ORD_C2_FAMILY("a SafePoint", ORD_C2_SAFEPOINT),
                             phi = ORD_C2_FAMILY("Phi", ORD_C2_PHI);
static const ord_node_family safepoint = ORD_C2_CLASS("SafePoint"),
                             if_true = ORD_C2_CLASS("IfTrue"), if_false = ORD_C2_CLASS("IfFalse"),
                             int_loop = ORD_C2_CLASS("CountedLoop"),
                             int_end = ORD_C2_CLASS("CountedLoopEnd"),
                             long_loop = ORD_C2_CLASS("LongCountedLoop"),
                             long_end = ORD_C2_CLASS("LongCountedLoopEnd"),
                             outer_loop = ORD_C2_CLASS("OuterStripMinedLoop"),
                             outer_end = ORD_C2_CLASS("OuterStripMinedLoopEnd");

enum { CENTER, OTHER };

static ord_arena *scratch_of(ord_check *check)
{
    return &check->verifier->scratch;
}

static void copy_has_one_input(ord_check *check, ord_match *match)
{
    const ord_node *center = ord_match_center(match);
    ord_census census = {0};
    for (size_t i = 0; i < center->num_inputs; i++) {
        if (center->inputs[i].node && census.count < ORD_LISTED_NODES)
            census.first[census.count] = center->inputs[i].node;
        census.count += center->inputs[i].node != NULL;
    }
    if (census.count != 1)
        ord_match_fail(match, CENTER, "itself at input 0, or as a copy 1 input that is not null",
                       ord_census_text(scratch_of(check), &census));
}

static void phi_matches_region(ord_check *check, ord_match *match)
{
    const ord_node *center = ord_match_center(match), *merge = ord_match_bound(match, OTHER);
    if (center->num_inputs != merge->num_inputs)
        ord_match_fail(match, OTHER,
                       ord_check_say(check, "as many inputs as its Phi, %s",
                                     ord_inputs_text(scratch_of(check), center)),
                       ord_inputs_text(scratch_of(check), merge));
}

/* The edge to Root keeps the safepoint of an endless loop alive. */
static void second_successor_is_root(ord_check *check, ord_match *match)
{
    ord_census census = ord_take_census(match, ord_match_center(match), &control);
    if (census.count == 2 && !((census.first[0]->marks | census.first[1]->marks) & ORD_C2_ROOT))
        ord_match_fail(match, CENTER, "1 control output, or 2 of which one is Root",
                       ord_census_text(scratch_of(check), &census));
}

static void outputs_fit_size(ord_check *check, ord_match *match)
{
    const ord_node *center = ord_match_center(match);
    int64_t size = ord_ideal_number(center->op, "size", INT64_MAX);
    if (center->num_outputs <= size)
        return;
    ord_census census = ord_take_census(match, center, NULL);
    ord_match_fail(match, CENTER,
                   ord_check_say(check, "no more outputs than its size, %u", (unsigned)size),
                   ord_census_text(scratch_of(check), &census));
}

// clang-format off
#define SUCCESSORS(least, most) ORD_OUTPUTS_IN(&control, least, most)
#define SOLE ORD_AT_SOLE_OUTPUT
#define ABOVE(family, ...) ORD_AT_INPUT(0, ORD_ALL(ORD_CLASS(family), __VA_ARGS__))
#define BACK_EDGE_FROM(end) \
    ORD_ALL(ORD_INPUTS(3), ORD_AT_INPUT(2, ORD_ALL(ORD_CLASS(&if_true), ORD_INPUTS(1), ABOVE(end, ORD_ANY))))
#define AFTER_PROJECTIONS .depends_on = ORD_NAMES(ORD_E_IF_PROJECTIONS)
#define AFTER_BOTH .depends_on = ORD_NAMES(ORD_E_REGION_SELF_LOOP, ORD_E_IF_PROJECTIONS)
#define EXCUSED .is_excused_in_dead_code = true

/* In parts, as clang-tidy's time doubles with each level of one initialiser. */
static const ord_pattern
    binds_inner_loop = {ORD_PATTERN_ALL, ORD_PARTS(SOLE(&if_true, SOLE(&int_loop, ORD_BIND(OTHER))))},
    is_inner_exit = {ORD_PATTERN_ALL, ORD_PARTS(ORD_CLASS(&if_false), ABOVE(&int_end, &binds_inner_loop))},
    enters_inner_loop = {ORD_PATTERN_ALL, ORD_PARTS(SOLE(&int_loop, ORD_SAME(OTHER)))};

static const ord_invariant rows[] = {
    {ORD_E_REGION_SELF_LOOP, &copy, ORD_ANY, .test = copy_has_one_input},
    {ORD_E_REGION_SELF_LOOP, &head, .pattern = ORD_ALL(ORD_BIND(CENTER), ORD_AT_INPUT(0, ORD_SAME(CENTER)))},

    {ORD_E_IF_PROJECTIONS, &any_if,
     ORD_ALL(ORD_OUTPUTS(2), SOLE(&if_true, ORD_ANY), SOLE(&if_false, ORD_ANY)), EXCUSED},

    {ORD_E_PHI_ARITY, &phi, ORD_ALL(ORD_MIN_INPUTS(2), ABOVE(&region, ORD_BIND(OTHER))),
     .test = phi_matches_region},

    {ORD_E_CONTROL_SUCCESSOR, &copy, SUCCESSORS(1, 1), AFTER_BOTH, EXCUSED},
    {ORD_E_CONTROL_SUCCESSOR, &head, SUCCESSORS(2, 2), AFTER_BOTH, EXCUSED},
    {ORD_E_CONTROL_SUCCESSOR, &two_way, SUCCESSORS(2, 2), AFTER_BOTH, EXCUSED},
    {ORD_E_CONTROL_SUCCESSOR, &safepoint, SUCCESSORS(1, 2), second_successor_is_root, AFTER_BOTH},
    {ORD_E_CONTROL_SUCCESSOR, &table, SUCCESSORS(1, SIZE_MAX), AFTER_BOTH},
    {ORD_E_CONTROL_SUCCESSOR, &control, SUCCESSORS(1, 1), AFTER_BOTH},

    {ORD_E_MULTI_BRANCH_OUT, &two_way, ORD_OUTPUTS_IN(NULL, 0, 2), AFTER_PROJECTIONS},
    {ORD_E_MULTI_BRANCH_OUT, &table, ORD_ANY, outputs_fit_size, AFTER_PROJECTIONS},

    {ORD_E_COUNTED_LOOP, &int_loop, .pattern = BACK_EDGE_FROM(&int_end)},
    {ORD_E_COUNTED_LOOP, &long_loop, .pattern = BACK_EDGE_FROM(&long_end)},

    {ORD_E_STRIP_MINED_LOOP, &outer_end,
     ORD_ALL(ORD_INPUTS(2),
             ABOVE(&any_safepoint, ORD_AT_INPUT(0, &is_inner_exit)),
             SOLE(&if_true, SOLE(&outer_loop, &enters_inner_loop))),
     AFTER_PROJECTIONS},
};
// clang-format on

const ord_invariant_table ord_ideal_invariants = {rows, ORD_COUNT(rows), &ord_ideal_shape};

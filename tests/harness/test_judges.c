/* Faults that no dialect can plant, as they would be the verifier's or the printer's own: each test
 * takes a true trace or a true copy, spoils it, and expects the oracle to say how. */
#include "ir/walk.h"
#include "oracles/oracles.h"
#include "report/report.h"
#include "system/fatal.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

static const char text[] =
    "\"func.func\"() <{function_type = (i32) -> (), sym_name = \"f\"}> ({\n"
    "^entry(%a: i32):\n"
    "  %0 = \"arith.addi\"(%a) : (i32) -> i32\n"
    "  %1 = \"arith.subi\"(%0, %a) {note = 1} : (i32, i32) -> i32 loc(\"x\")\n"
    "  \"func.call\"() : () -> ()\n"
    "  \"cf.br\"()[^next] : () -> ()\n"
    "^next:\n"
    "  \"func.return\"() : () -> ()\n"
    "}) : () -> ()\n"
    "\"ideal.graph\"() ({\n"
    "  %r = \"ideal.Root\"(%r, %i) : (!ideal.node, !ideal.node) -> !ideal.node\n"
    "  %i = \"ideal.If\"(%r) : (!ideal.node) -> !ideal.node\n"
    "}) : () -> ()\n";

typedef struct fixture {
    ord_arena arena;
    ord_context *context;
    ord_module *module, *copy;
    ord_report *report, *copy_report;
    ord_trace trace;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    ord_source source = {text, sizeof text - 1, 1};
    f->arena = ord_fatal_arena();
    f->context = ord_context_create();
    f->report = ord_fatal_report();
    f->copy_report = ord_fatal_report();
    f->trace = (ord_trace){.arena = &f->arena, .with_reads = true};
    return ord_module_parse(f->context, source, f->report, &f->module) != ORD_OK ||
           ord_module_parse(f->context, source, f->copy_report, &f->copy) != ORD_OK ||
           ord_module_verify_traced(f->module, 0, f->report, &f->trace) != ORD_INVALID ||
           ord_module_verify(f->copy, 0, f->copy_report) != ORD_INVALID;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    ord_module_destroy(f->module);
    ord_module_destroy(f->copy);
    ord_report_destroy(f->report);
    ord_report_destroy(f->copy_report);
    ord_context_destroy(f->context);
    ord_arena_release(&f->arena);
    test_free(f);
    return 0;
}

/* NULL for no finding. */
static void assert_finds(fixture *f, const char *part)
{
    ord_verdict verdict = {0};
    const ord_order_rules *rules = ord_order_rules_create(&f->arena, f->context);
    if (ord_judge_order(&f->arena, rules, f->module, &f->trace, f->report, &verdict))
        ord_judge_round_trip(&f->arena, f->module, f->report, f->copy, f->copy_report, &verdict);
    if (part ? !strstr(verdict.detail, part) : verdict.kind != ORD_NO_FINDING)
        fail_msg("wanted \"%s\", got \"%s\"", part ? part : "", verdict.detail);
}

static ord_event *event(fixture *f, ord_event_kind kind, const char *op, const char *name)
{
    ord_event *found = f->trace.events.items, *end = found + f->trace.events.count;
    while (found < end && (found->kind != kind || !ord_op_is(found->op, op) ||
                           (name && strcmp(found->name, name) != 0)))
        found++;
    assert_true(found < end);
    return found;
}

static void swap(ord_event *a, ord_event *b)
{
    ord_event kept = *a;
    *a = *b;
    *b = kept;
}

static ord_op *copied(fixture *f, const char *name)
{
    ord_op *op = f->copy->root;
    while (op && !ord_op_is(op, name))
        op = ord_op_following(op, f->copy->root);
    if (!op)
        abort();
    return op;
}

static void the_truth_passes(void **state)
{
    assert_finds(*state, NULL);
}

static void a_check_that_never_runs(void **state)
{
    fixture *f = *state;
    f->trace.events.count =
        (size_t)(event(f, ORD_EVENT_BEGIN, "builtin.module", "dominance") - f->trace.events.items);
    assert_finds(f, "neither runs to its end nor is skipped");
}

static void a_check_that_runs_twice(void **state)
{
    event(*state, ORD_EVENT_BEGIN, "arith.subi", "elementwise")->name =
        "same-operands-and-result-type";
    assert_finds(*state, "comes up twice");
}

static void checks_out_of_order(void **state)
{
    swap(event(*state, ORD_EVENT_BEGIN, "builtin.module", "no-region-arguments"),
         event(*state, ORD_EVENT_BEGIN, "builtin.module", "symbol"));
    assert_finds(*state, "comes after a check that should follow it");
}

static void a_check_in_the_wrong_group(void **state)
{
    event(*state, ORD_EVENT_BEGIN, "func.func", "isolated")->step = ORD_STEP_TRAITS;
    assert_finds(*state, "is not due at that step");
}

static void a_check_that_should_be_skipped(void **state)
{
    event(*state, ORD_EVENT_NOT_RUN, "arith.addi", "same-operands-and-result-type")->kind =
        ORD_EVENT_BEGIN;
    assert_finds(*state, "runs though a dependency has not passed");
}

static void a_check_that_should_wait_for_a_terminator(void **state)
{
    event(*state, ORD_EVENT_END, "func.return", "verifier")->outcome = ORD_WAITING;
    assert_finds(*state, "runs though a terminator inside its op is still waiting");
}

static void a_skip_without_cause(void **state)
{
    ord_event *begin = event(*state, ORD_EVENT_BEGIN, "arith.subi", "elementwise");
    begin->kind = ORD_EVENT_NOT_RUN;
    begin->outcome = ORD_SKIPPED;
    assert_finds(*state, "is skipped though no dependency failed");
}

static void a_broken_op_passed_off_as_sound(void **state)
{
    event(*state, ORD_EVENT_ASK, "func.call", NULL)->outcome = ORD_PASSED;
    assert_finds(*state, "is told that a broken op is sound");
}

static void a_failure_passed_off_as_success(void **state)
{
    event(*state, ORD_EVENT_END, "arith.addi", "structure")->outcome = ORD_PASSED;
    assert_finds(*state, "ends with an outcome that it did not have");
}

static void diagnostics_out_of_order(void **state)
{
    ord_diagnostic *all = ((fixture *)*state)->report->entries.diagnostics.items, first = all[0];
    all[0] = all[1];
    all[1] = first;
    assert_finds(*state, "in the order of their turns");
}

static void a_skip_that_is_not_reported(void **state)
{
    ((fixture *)*state)->report->entries.skips.count--;
    assert_finds(*state, "checks were skipped");
}

static void an_invariant_that_should_be_skipped(void **state)
{
    event(*state, ORD_EVENT_CENTER, "ideal.If", "ControlSuccessor")->outcome = ORD_PASSED;
    assert_finds(*state, "runs an invariant though a dependency has not passed");
}

static void invariants_out_of_order(void **state)
{
    swap(event(*state, ORD_EVENT_CENTER, "ideal.Root", "RegionSelfLoop"),
         event(*state, ORD_EVENT_CENTER, "ideal.Root", "ControlSuccessor"));
    assert_finds(*state, "out of turn");
}

static void a_second_search_for_dead_code(void **state)
{
    event(*state, ORD_EVENT_CENTER, "ideal.Root", NULL)->kind = ORD_EVENT_SEARCH;
    assert_finds(*state, "searches for dead code twice");
}

static void printing_loses_an_attribute(void **state)
{
    copied(*state, "arith.subi")->attributes = NULL;
    assert_finds(*state, "changed the attributes of the op on line 4");
}

static void printing_loses_a_location(void **state)
{
    copied(*state, "arith.subi")->location = NULL;
    assert_finds(*state, "changed the location");
}

static void printing_confuses_two_values(void **state)
{
    ord_op *op = copied(*state, "arith.subi");
    op->operands[0] = op->operands[1];
    assert_finds(*state, "changed the operands");
}

static void printing_confuses_two_blocks(void **state)
{
    ord_op *op = copied(*state, "cf.br");
    op->successors[0] = op->block;
    assert_finds(*state, "changed the successors");
}

static void printing_loses_an_op(void **state)
{
    ord_op_detach(copied(*state, "func.return"));
    assert_finds(*state, "changed the nesting");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_truth_passes),
        TEST(a_check_that_never_runs),
        TEST(a_check_that_runs_twice),
        TEST(checks_out_of_order),
        TEST(a_check_in_the_wrong_group),
        TEST(a_check_that_should_be_skipped),
        TEST(a_check_that_should_wait_for_a_terminator),
        TEST(a_skip_without_cause),
        TEST(a_broken_op_passed_off_as_sound),
        TEST(a_failure_passed_off_as_success),
        TEST(diagnostics_out_of_order),
        TEST(a_skip_that_is_not_reported),
        TEST(an_invariant_that_should_be_skipped),
        TEST(invariants_out_of_order),
        TEST(a_second_search_for_dead_code),
        TEST(printing_loses_an_attribute),
        TEST(printing_loses_a_location),
        TEST(printing_confuses_two_values),
        TEST(printing_confuses_two_blocks),
        TEST(printing_loses_an_op),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The interpreter survives every module that verifies, and does the same each time. With arguments,
 * as `test-run-survival MUTANTS PATH...`, it takes those modules and that many mutants of each. */
#include "core/mutate.h"
#include "input/load.h"
#include "ir/walk.h"
#include "oracles/behaviour.h"
#include "oracles/trial_inputs.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct survey {
    const ord_context *context;
    ord_paths paths;
    size_t mutants, modules;
    size_t halts[ORD_UNSUPPORTED + 1];
} survey;

static void run_function(survey *s, ord_machine *machine, const ord_op *function, ord_arena *arena)
{
    ord_terms inputs = ord_type_inputs(ord_function_type(function));
    ord_datum *arguments = ORD_NEW(arena, ord_datum, inputs.count);
    for (size_t mode = 0; mode < 3; mode++) {
        for (size_t i = 0; i < inputs.count; i++) {
            ord_form form = ord_form_of(inputs.items[i], arena);
            ord_trial_input(arena, ord_span_of("f"), s->modules + mode, i, &form, &arguments[i]);
        }
        ord_machine_options options = {2000, 1 << 20, mode == 1, .makes_no_choice = mode == 2};
        s->halts[ord_machine_run(machine, function, arguments, &options).halt]++;
    }
}

static void run_module(survey *s, const ord_module *module, ord_report *report)
{
    if (!module || ord_module_verify(module, 0, report) != ORD_OK)
        return;
    s->modules++;
    ord_arena arena = ord_fatal_arena();
    ord_machine *machine = ord_machine_create(module);
    ORD_EACH_NESTED (op, module->root)
        if (ord_function_has_body(op))
            run_function(s, machine, op, &arena);
    ord_machine_destroy(machine);
    ord_behaviour record = ord_behaviour_record(
        &arena, module, (ord_behaviour_options){.trials = 1, .is_foreign = s->modules % 2});
    ord_difference found = ord_behaviour_compare(&arena, &record, module);
    if (found.kind)
        fail_msg("a module differs from itself: %s", found.sentence);
    ord_arena_release(&arena);
}

/* Valid mutants are mutated again, which leads to odder ones. */
static ord_exit run_mutants(void *user, const ord_input *input)
{
    enum { GENERATIONS = 32 };
    survey *s = user;
    run_module(s, input->module, input->report);
    ord_arena arena = ord_fatal_arena();
    ord_span first = {input->source.text, input->source.length}, parent = first;
    ord_buffer text = {.arena = &arena}, kept = text;
    for (size_t i = 0; input->module && i < s->mutants; i++) {
        parent = i % GENERATIONS ? parent : first;
        ord_request request = {s->context, parent, .random = ord_random_for(first.length, i)};
        do
            request.mutator = ord_mutator_at(ord_random_below(&request.random, ord_num_mutators()));
        while (request.mutator->family < ORD_KEEPS);
        if (ord_mutate(&request, &text) != ORD_MUTANT_MADE)
            continue;
        ord_module *module;
        size_t before = s->modules;
        ord_report_clear(input->report);
        ord_module_parse(s->context, (ord_source){text.items, text.count, 1}, input->report,
                         &module);
        run_module(s, module, input->report);
        ord_module_destroy(module);
        if (s->modules > before) {
            kept.count = 0;
            ord_buffer_add(&kept, text.items, text.count);
            parent = ord_buffer_span(&kept);
        }
    }
    ord_arena_release(&arena);
    return ORD_EXIT_CLEAN;
}

static void test_every_valid_module_runs_to_some_halt(void **state)
{
    survey *s = *state;
    ord_arena arena = ord_fatal_arena();
    ord_loader loader = {s->context, {.arena = &arena}, .visit = run_mutants, .user = s};
    assert_int_equal(ord_load(&loader, s->paths), ORD_EXIT_CLEAN);
    ord_arena_release(&arena);
    print_message(
        "%zu modules: %zu runs returned, %zu trapped, %zu ran out of fuel, %zu of memory; "
        "%zu unsupported\n",
        s->modules, s->halts[0], s->halts[1], s->halts[2], s->halts[3], s->halts[4]);
    assert_true(s->halts[ORD_RETURNED] && s->halts[ORD_TRAPPED] && s->halts[ORD_UNSUPPORTED]);
}

int main(int count, char **words)
{
    const char *own[] = {"tests/run/arith.mlir", "tests/run/buf.mlir", "tests/run/control.mlir",
                         "tests/run/memref.mlir", "corpus/seeds"};
    ord_context *context = ord_context_create();
    survey s = {context, {own, ORD_COUNT(own), 0}, .mutants = 60};
    if (count > 2) {
        s.mutants = strtoul(words[1], NULL, 10);
        s.paths = (ord_paths){(const char **)words + 2, (size_t)count - 2, 0};
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(test_every_valid_module_runs_to_some_halt, &s)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ord_context_destroy(context);
    return failures;
}

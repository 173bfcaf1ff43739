/* Generated programs with conditions are valid, defined on any input, and varied. */
#include "core/mutate.h"
#include "core/numbers.h"
#include "ir/walk.h"
#include "oracles/trial_inputs.h"
#include "spec/spec.h"
#include "system/fatal.h"
#include "verify/fixture.h"

enum { PROGRAMS = 400, TRIALS = 4, MOST_ARGUMENTS = 8, YIELDS_SCRIPTED = 4 };

static ord_module *generate(uint64_t seed)
{
    static const char *const only[] = {ORD_SPEC};
    ord_request request = {context, .random = ord_random_for(seed, 0), .subject = {only, 1}};
    ord_arena arena = ord_fatal_arena();
    ord_buffer text = {.arena = &arena};
    assert_int_equal(ord_generate(&request, &text), ORD_MUTANT_MADE);
    ord_module *module;
    assert_int_equal(
        ord_module_parse(context, (ord_source){text.items, text.count, 1}, report, &module),
        ORD_OK);
    assert_int_equal(ord_module_verify(module, ORD_VERIFY_STRICT, report), ORD_OK);
    ord_arena_release(&arena);
    return module;
}

static ord_span name_of(const ord_op *symbol)
{
    return ord_term_span(ord_op_peek_attr(symbol, "sym_name"));
}

/* The entry comes first. */
static const ord_op *first_function(const ord_module *module, const ord_term *type)
{
    ORD_EACH_OP (op, module->root->regions[0]->first)
        if (ord_function_has_body(op) && (!type || ord_function_type(op) == type))
            return op;
    fail_msg("there is no such function");
    return NULL;
}

/* Any number, in any of the first elements, before the run and at each of its first yields. */
static void disturb(ord_arena *arena, ord_random *random, ord_scripted_write write,
                    const ord_term *type, ord_world *world)
{
    ord_numeric_of(ord_type_element(type), &write.numeric);
    write.at = ord_random_below(random, 4) * ord_numeric_bytes(write.numeric);
    write.cell.bits = ord_boundary_number(random, write.numeric);
    ORD_PUSH(arena, world->writes, write);
}

static ord_world draw_world(ord_arena *arena, const ord_op *entry, size_t trial)
{
    ord_random random = ord_random_for(trial, 0);
    ord_terms inputs = ord_type_inputs(ord_function_type(entry));
    ord_world world = {0};
    for (uint64_t yield = 0; trial && yield < YIELDS_SCRIPTED; yield++) {
        for (size_t i = 0; i < inputs.count; i++)
            if (ord_type_is_memref(inputs.items[i]))
                disturb(arena, &random, (ord_scripted_write){yield, .argument = i}, inputs.items[i],
                        &world);
        ORD_EACH_OP (op, entry->block)
            if (ord_is_mutable_global(op))
                disturb(arena, &random, (ord_scripted_write){yield, .global = name_of(op)},
                        ord_op_peek_attr(op, "type"), &world);
    }
    return world;
}

/* Testing the conditions also holds each pair to its contract. */
static void must_finish(const ord_module *module, uint64_t seed, size_t trial)
{
    ord_arena arena = ord_fatal_arena();
    const ord_op *entry = first_function(module, NULL);
    ord_terms inputs = ord_type_inputs(ord_function_type(entry));
    ord_datum arguments[MOST_ARGUMENTS] = {0};
    assert_in_range(inputs.count, 1, MOST_ARGUMENTS);
    for (size_t i = 0; i < inputs.count; i++) {
        ord_form form = ord_form_of(inputs.items[i], &arena);
        if (form.kind == ORD_FORM_FUNCTION)
            arguments[i].function = name_of(first_function(module, form.type));
        else
            assert_true(ord_trial_input(&arena, name_of(entry), trial, i, &form, &arguments[i]));
    }
    ord_machine *machine = ord_machine_create(module);
    ord_machine_options options = {.fuel = 100000,
                                   .memory = 1 << 20,
                                   .world = draw_world(&arena, entry, trial),
                                   .conditions = ORD_TESTS_CONDITIONS};
    ord_execution run = ord_machine_run(machine, entry, arguments, &options);
    if (ord_machine_report(machine, report) != ORD_OK)
        fail_msg("seed %d: %s", (int)seed, run.message);
    for (size_t i = 0; i < run.num_effects; i++)
        if (run.effects[i].cell.is_poison)
            fail_msg("seed %d: it writes poison", (int)seed);
    ord_machine_destroy(machine);
    ord_arena_release(&arena);
}

TEST(programs_finish_whatever_they_are_given)
{
    for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
        ord_module *module = generate(seed);
        for (size_t trial = 0; trial < TRIALS; trial++)
            must_finish(module, seed, trial);
        ord_module_destroy(module);
    }
}

typedef struct feature {
    const char *op, *attribute;
    ord_kind kind;
} feature;

static bool has_feature(const ord_module *module, feature f)
{
    ORD_EACH_NESTED (op, module->root) {
        const ord_term *attr = f.attribute ? ord_op_peek_attr(op, f.attribute) : NULL;
        if (ord_op_is(op, f.op) && (!f.attribute || (attr && attr->kind == f.kind)))
            return true;
    }
    return false;
}

TEST(every_kind_of_condition_and_of_yield_occurs)
{
    static const feature features[] = {
        {ORD_SPEC_ASSUME_VALUE, "value", ORD_ATTR_INTEGER},
        {ORD_SPEC_ASSUME_VALUE, "value", ORD_ATTR_FLOAT},
        {ORD_SPEC_ASSUME_VALUE, "function", ORD_ATTR_SYMBOL_REF},
        {ORD_SPEC_ASSUME_VALUE, "global", ORD_ATTR_SYMBOL_REF},
        {ORD_SPEC_ASSUME_MEMORY, "value", ORD_ATTR_INTEGER},
        {ORD_SPEC_ASSUME_MEMORY, "value", ORD_ATTR_DENSE},
        {ORD_SPEC_ASSUME_MEMORY, "value", ORD_ATTR_STRING},
        {ORD_SPEC_ASSUME_MEMORY, "function", ORD_ATTR_SYMBOL_REF},
        {.op = ORD_SPEC_ASSUME_UNMODIFIED},
        {.op = ORD_SPEC_ASSUME_STREAM},
        {.op = ORD_SPEC_ASSUME_PAIR},
        {ORD_SPEC_YIELD, "domain", ORD_ATTR_ARRAY},
        {"func.func", ORD_SPEC_YIELDS, ORD_ATTR_UNIT},
        {.op = "memref.atomic_rmw"},
    };
    size_t counts[ORD_COUNT(features)] = {0};
    for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
        ord_module *module = generate(seed);
        for (size_t i = 0; i < ORD_COUNT(features); i++)
            counts[i] += has_feature(module, features[i]);
        ord_module_destroy(module);
    }
    for (size_t i = 0; i < ORD_COUNT(features); i++)
        if (counts[i] < PROGRAMS / 50)
            fail_msg("feature %zu, of %s, is in %zu programs", i, features[i].op, counts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(programs_finish_whatever_they_are_given),
        CASE(every_kind_of_condition_and_of_yield_occurs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

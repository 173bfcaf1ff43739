/* Comparing the behaviour of modules, late rounding, the hook, and the public interface. */
#include "core/mutate.h"
#include "oracles/behaviour.h"
#include "registry/registry.h"
#include "system/fatal.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct fixture {
    ord_arena arena;
    ord_context *context;
    ord_report *report;
    ORD_VEC(ord_module *) modules;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    *f = (fixture){ord_fatal_arena(), ord_context_create(), ord_fatal_report(), {0}};
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    for (size_t i = 0; i < f->modules.count; i++)
        ord_module_destroy(f->modules.items[i]);
    ord_context_destroy(f->context);
    ord_report_destroy(f->report);
    ord_arena_release(&f->arena);
    test_free(f);
    return 0;
}

static const ord_module *verified(fixture *f, const char *text)
{
    ord_module *module = NULL;
    if (ord_module_parse(f->context, (ord_source){text, strlen(text), 0}, f->report, &module) ||
        ord_module_verify(module, 0, f->report))
        fail_msg("%s\n%s", ord_report_diagnostic(f->report, 0)->message, text);
    ORD_PUSH(&f->arena, f->modules, module);
    return module;
}

/* @f(%a: A, %b: B) -> R, whose body defines %r. */
static const ord_module *function(fixture *f, const char *a, const char *b, const char *r,
                                  const char *body)
{
    const char *text = ord_format(
        &f->arena,
        "!A = %s\n!B = %s\n!R = %s\n"
        "\"func.func\"() <{function_type = (!A, !B) -> !R, sym_name = \"f\"}> ({\n"
        "^entry(%%a: !A, %%b: !B):\n%s\n\"func.return\"(%%r) : (!R) -> ()\n}) : () -> ()\n",
        a, b, r, body);
    return verified(f, text);
}

static ord_difference compare(fixture *f, const ord_module *before, const ord_module *after,
                              ord_behaviour_options options)
{
    options.trials = 64;
    ord_behaviour record = ord_behaviour_record(&f->arena, before, options);
    return ord_behaviour_compare(&f->arena, &record, after);
}

#define BINARY(result, op, left, right, properties)                                                \
    result " = \"arith." op "\"(" left ", " right ") " properties " : (!R, !R) -> !R\n"
#define OF_BOTH(op, properties) BINARY("%r", op, "%a", "%b", properties)
#define NSW "<{overflowFlags = #arith.overflow<nsw>}>"
#define SPIN                                                                                       \
    "\"cf.br\"()[^spin] : () -> ()\n^spin:\n\"cf.br\"()[^spin] : () -> ()\n^never:\n" OF_BOTH(     \
        "addi", "")
#define CAST(result, op, operand, types) result " = \"arith." op "\"(" operand ") : " types "\n"
#define THROUGH_BITS(operand)                                                                      \
    CAST("%i", "bitcast", operand, "(!R) -> i32") CAST("%r", "uitofp", "%i", "(i32) -> !R")
#define NAN_WITH(bits) "%n = \"arith.constant\"() <{value = " bits " : f32}> : () -> f32\n"

static void test_a_pass_may_refine_and_nothing_else(void **state)
{
    static const struct {
        const char *type, *before, *after;
        const char *kind, *foreign_kind;
    } cases[] = {
        {"i8", OF_BOTH("addi", ""), BINARY("%r", "addi", "%b", "%a", ""), NULL, NULL},
        {"i8", OF_BOTH("addi", ""), OF_BOTH("ori", ""), "result", "result"},
        {"i8", OF_BOTH("addi", NSW), OF_BOTH("addi", ""), NULL, NULL},
        {"i8", OF_BOTH("addi", ""), OF_BOTH("addi", NSW), "result", "result"},
        {"i8", BINARY("%q", "divui", "%a", "%b", "") OF_BOTH("addi", ""), OF_BOTH("addi", ""), NULL,
         NULL},
        {"i8", OF_BOTH("addi", ""), BINARY("%q", "divui", "%a", "%b", "") OF_BOTH("addi", ""),
         "trap", "trap"},
        {"i8", OF_BOTH("addi", ""), SPIN, "no end", "no end"},
        {"f32", OF_BOTH("addf", "<{fastmath = #arith.fastmath<afn>}>"), OF_BOTH("mulf", ""),
         "result", NULL},
        {"f32", OF_BOTH("addf", "<{fastmath = #arith.fastmath<nnan>}>"), OF_BOTH("mulf", ""),
         "result", "result"},
        {"f32", NAN_WITH("0x7FC00000") CAST("%r", "negf", "%n", "(!R) -> !R"),
         NAN_WITH("0x7FC00001") CAST("%r", "negf", "%n", "(!R) -> !R"), "result", NULL},
        {"f32", NAN_WITH("0x7FC00000") THROUGH_BITS("%n"),
         NAN_WITH("0xFFC00000") THROUGH_BITS("%n"), "result", NULL},
        {"f32", CAST("%n", "negf", "%a", "(!R) -> !R") BINARY("%r", "maxnumf", "%a", "%n", ""),
         CAST("%n", "negf", "%a",
              "(!R) -> !R") "%c = \"arith.cmpf\"(%a, %n) <{predicate = 2}> : (!R, !R) -> i1\n"
                            "%r = \"arith.select\"(%c, %a, %n) : (i1, !R, !R) -> !R",
         "result", NULL},
    };
    fixture *f = *state;
    for (size_t i = 0; i < 2 * ORD_COUNT(cases); i++) {
        const char *type = cases[i / 2].type;
        const char *wanted = i % 2 ? cases[i / 2].foreign_kind : cases[i / 2].kind;
        ord_difference found = compare(f, function(f, type, type, type, cases[i / 2].before),
                                       function(f, type, type, type, cases[i / 2].after),
                                       (ord_behaviour_options){.is_foreign = i % 2});
        if (!found.compared || strcmp(wanted ? wanted : "", found.kind ? found.kind : "") != 0)
            fail_msg("case %zu: %s", i, found.kind ? found.sentence : "no difference");
    }
}

static void test_runs_that_decide_nothing_are_counted(void **state)
{
    fixture *f = *state;
    const ord_module *adds = function(f, "i8", "i8", "i8", OF_BOTH("addi", ""));
    ord_behaviour_options options = {.trials = 64};
    ord_run_counts counts =
        ord_behaviour_record(&f->arena, function(f, "i8", "i8", "i8", OF_BOTH("divui", "")),
                             options)
            .counts;
    assert_true(counts.trapped && counts.finished && counts.trapped + counts.finished == 64);
    counts = ord_behaviour_record(&f->arena, function(f, "i8", "i8", "i8", SPIN), options).counts;
    assert_int_equal(counts.inconclusive, 64);
    const ord_module *others[] = {function(f, "i8", "i8", "i8", "%r = \"x.y\"() : () -> i8"),
                                  function(f, "i16", "i16", "i16", OF_BOTH("subi", ""))};
    for (size_t i = 0; i < ORD_COUNT(others); i++) {
        ord_difference found = compare(f, adds, others[i], options);
        assert_true(!found.kind && !found.compared && found.inconclusive == 64);
    }
}

#define INDEX(n) "%r = \"arith.constant\"() <{value = " #n " : index}> : () -> index\n"
#define COPY(ramp)                                                                                 \
    "%v = \"buf.load\"(%a, %r) " ramp " : (!A, index) -> vector<2xf32>\n"                          \
    "\"buf.store\"(%v, %b, %r) " ramp " : (vector<2xf32>, !B, index) -> ()\n"

static void test_memory_is_compared_as_bytes(void **state)
{
    fixture *f = *state;
    const char *narrow = "!buf.buffer<f32, [4]>", *wide = "!buf.buffer<vector<2xf32>, [2]>";
    const ord_module *before = function(f, narrow, narrow, "index", INDEX(0) COPY("<{ramp = 2}>"));
    ord_behaviour_options options = {0};
    ord_difference found =
        compare(f, before, function(f, wide, wide, "index", INDEX(0) COPY("")), options);
    assert_true(!found.kind && found.compared == 64);
    found = compare(
        f, before,
        function(f, narrow, narrow, "index", INDEX(0) COPY("<{ramp = 2, ramp_stride = 2}>")),
        options);
    assert_string_equal(found.kind, "memory");
    assert_non_null(strstr(found.sentence, "]': number 1 of argument 1 was left as "));
}

#define LOCAL "!buf.buffer<bf16, []>"
#define VIA_BUFFER(extra)                                                                          \
    BINARY("%s", "addf", "%a", "%b", "")                                                           \
    "%m = \"buf.alloc\"() : () -> " LOCAL "\n" extra "\"buf.store\"(%s, %m) : (!R, " LOCAL         \
    ") -> ()\n"                                                                                    \
    "%t = \"buf.load\"(%m) : (" LOCAL ") -> !R\n" BINARY("%r", "subf", "%t", "%a", "")

static void test_late_rounding_keeps_f32_until_it_meets_memory_that_stays(void **state)
{
    fixture *f = *state;
    const ord_module *keeps = function(f, "bf16", "bf16", "bf16", VIA_BUFFER(""));
    const ord_module *narrows =
        function(f, "bf16", "bf16", "bf16",
                 VIA_BUFFER("%p = \"buf.data\"(%m) : (" LOCAL ") -> !buf.ptr<bf16>\n"));
    const ord_module *in_f32 =
        function(f, "bf16", "bf16", "bf16",
                 CAST("%x", "extf", "%a", "(!R) -> f32")
                     CAST("%y", "extf", "%b",
                          "(!R) -> f32") "%s = \"arith.addf\"(%x, %y) : (f32, f32) -> f32\n"
                                         "%t = \"arith.subf\"(%s, %x) : (f32, f32) -> f32\n" CAST(
                                             "%r", "truncf", "%t", "(f32) -> !R"));
    ord_behaviour_options late = {.rounds_late = true};
    assert_null(compare(f, keeps, in_f32, late).kind);
    assert_non_null(compare(f, keeps, keeps, late).kind);
    assert_null(compare(f, narrows, keeps, late).kind);
    assert_non_null(compare(f, narrows, in_f32, late).kind);
    for (uint64_t single = 0; single <= UINT32_MAX; single += 0x7FFF)
        assert_int_equal(ord_late_unpack(ord_late_pack(single)), single);
}

static void note_origin(void *user, ord_machine *machine, const ord_op *op)
{
    const ord_store *store = op->num_results ? ord_machine_store_of(machine, op->results[0]) : NULL;
    ord_buffer_format(user, "%s=%s ", ord_op_name(op),
                      !store              ? ""
                      : store->origin->op ? ord_op_name(store->origin->op)
                                          : "argument");
}

static void test_the_hook_sees_each_op_and_its_storage(void **state)
{
    fixture *f = *state;
    ord_buffer seen = {.arena = &f->arena};
    ord_behaviour_record(
        &f->arena,
        function(f, LOCAL, "i1", "!buf.ptr<bf16>",
                 "%r = \"scf.execute_region\"() ({\n"
                 "%m = \"buf.alloc\"() : () -> !A\n"
                 "%p = \"buf.data\"(%a) : (!A) -> !R\n"
                 "\"scf.yield\"(%p) : (!R) -> ()\n}) : () -> !R"),
        (ord_behaviour_options){.trials = 1, .after_op = note_origin, .user = &seen});
    assert_string_equal(ord_buffer_text(&seen), "buf.alloc=buf.alloc buf.data=argument scf.yield= "
                                                "scf.execute_region=argument func.return= ");
}

static void give_data(ord_machine *machine, const ord_op *op, const void *data)
{
    ord_machine_cells(machine, ord_op_result(op, 0)).items[0].bits = *(const uint64_t *)data;
}

static void test_users_run_modules_and_bring_evaluators(void **state)
{
    static const uint64_t number = 7;
    static const ord_evaluator seven = {give_data, NULL, &number};
    static const ord_field fields[2] = {ORD_RESULT("result", &ord_is_index)};
    static const ord_op_def def = {.name = "my.pick", .fields = fields, .evaluator = &seven};
    static const char body[] = "%r = \"my.pick\"() : () -> index\n"
                               "\"memref.store\"(%b, %a, %r) : (!B, !A, index) -> ()";
    fixture *f = *state;
    assert_int_equal(ord_context_register(f->context, &def, f->report), ORD_OK);
    const ord_module *module = function(f, "memref<?xi16>", "i16", "index", body);
    ord_cell memory[8] = {{0}}, value = {.bits = 500}, result = {0};
    ord_invocation call = {
        "f", (ord_cells[]){{memory, 8}, {&value, 1}}, 2, &(ord_cells){&result, 1}, 1, 0, 0};
    assert_int_equal(ord_module_run(module, call, f->report), ORD_OK);
    assert_true(result.bits == 7 && memory[7].bits == 500 && !memory[6].bits);

    ord_evaluator eight = {give_data, NULL, &(const uint64_t){8}};
    assert_int_equal(ord_context_attach_evaluator(f->context, "my.pick", &eight, f->report),
                     ORD_OK);
    assert_int_equal(ord_module_run(module, call, f->report), ORD_INVALID);
    assert_int_equal(ord_context_attach_evaluator(f->context, "my.other", &eight, f->report),
                     ORD_INVALID);
    assert_int_equal(
        ord_context_attach_evaluator(f->context, "my.pick", &(ord_evaluator){0}, f->report),
        ORD_INVALID);
    assert_int_equal(ord_module_run(module, (ord_invocation){.entry = "f"}, f->report),
                     ORD_INVALID);

    ord_context_destroy(f->context);
    f->context = ord_context_create_as(ORD_SHUNS_USERS);
    assert_int_equal(ord_context_register(f->context, &def, f->report), ORD_OK);
    assert_int_equal(ord_context_attach_evaluator(f->context, "my.pick", &seven, f->report),
                     ORD_OK);
    module = function(f, "memref<?xi16>", "i16", "index", body);
    assert_int_equal(ord_module_run(module, call, f->report), ORD_PAST_LIMIT);
    const char *codes[] = {"undefined-behaviour", "bad-call", "bad-definition", "bad-call",
                           "unsupported"};
    for (size_t i = 0; i < ORD_COUNT(codes); i++)
        assert_string_equal(ord_report_diagnostic(f->report, i)->code, codes[i]);
}

static void test_generated_programs_are_valid_and_mostly_finish(void **state)
{
    fixture *f = *state;
    ord_run_counts total = {0};
    ord_buffer text = {.arena = &f->arena};
    for (uint64_t i = 0; i < 300; i++) {
        ord_request request = {f->context, .random = ord_random_for(1, i), .is_runnable = true};
        assert_int_equal(ord_generate(&request, &text), ORD_MUTANT_MADE);
        ord_run_counts counts =
            ord_behaviour_record(&f->arena, verified(f, ord_buffer_text(&text)),
                                 (ord_behaviour_options){.trials = 8, .is_foreign = true})
                .counts;
        total.finished += counts.finished;
        total.trapped += counts.trapped;
        total.inconclusive += counts.inconclusive;
    }
    print_message("%zu finished, %zu trapped, %zu ran out\n", total.finished, total.trapped,
                  total.inconclusive);
    assert_true(total.finished > 4 * total.trapped && total.finished > 50 * total.inconclusive);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_pass_may_refine_and_nothing_else),
        TEST(test_runs_that_decide_nothing_are_counted),
        TEST(test_memory_is_compared_as_bytes),
        TEST(test_late_rounding_keeps_f32_until_it_meets_memory_that_stays),
        TEST(test_the_hook_sees_each_op_and_its_storage),
        TEST(test_generated_programs_are_valid_and_mostly_finish),
        TEST(test_users_run_modules_and_bring_evaluators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The specialiser's oracle finds inputs for each kind of condition, and each of its tests can fail:
 * the true pass satisfies it, and a spoiled one does not. */
#include "core/edit.h"
#include "oracles/specialised.h"
#include "passes/emit.h"
#include "spec/spec.h"
#include "specialise/specialise.h"
#include "system/fatal.h"

#include <setjmp.h>

#include <cmocka.h>

#define CONSTANT(name, value, type)                                                                \
    name " = \"arith.constant\"() <{value = " value " : " type "}> : () -> " type "\n"
#define LOAD(name, from) name " = \"memref.load\"(" from ", %c0) : (!M, index) -> i32\n"
#define STORE(value, to) "\"memref.store\"(" value ", " to ", %c0) : (i32, !M, index) -> ()\n"
#define APPLY(name, op, operands) name " = \"arith." op "\"(" operands ") : (i32, i32) -> i32\n"
#define WRITE(value) "\"spec.write\"(" value ") : (i32) -> ()\n"
#define CLAIM(value, number)                                                                       \
    "\"spec.assume_value\"(" value ") <{value = " number " : i32}> : (i32) -> ()\n"
#define CLAIM_TEXT                                                                                 \
    "\"spec.assume_memory\"(%text) <{offset = 0 : i64, value = \"ab\"}> : (memref<3xi8>) -> ()\n"
#define YIELD "\"spec.yield\"() : () -> ()\n"
#define FUNCTION(name, body, result)                                                               \
    "\"func.func\"() <{function_type = (!M) -> i32, sym_name = \"" name                            \
    "\", sym_visibility = \"private\"}> ({\n"                                                      \
    "^entry(%m: !M):\n" CONSTANT("%c0", "0", "index") CONSTANT("%k", "4321", "i32") body           \
        "\"func.return\"(" result ") : (i32) -> ()\n}) : () -> ()\n"

static const char head[] =
    "!M = memref<1xi32>\n!F = (!M) -> i32\n"
    "\"memref.global\"() <{initial_value = dense<3> : tensor<1xi32>, sym_name = \"g\", type = !M}> "
    ": () -> ()\n" FUNCTION("set", STORE("%k", "%m"), "%k")
        FUNCTION("is_set", LOAD("%v", "%m") APPLY("%d", "subi", "%v, %k"), "%d")
            FUNCTION("lies", APPLY("%d", "subi", "%k, %k"),
                     "%d") "\"func.func\"() <{function_type = (i32, f32, !M, memref<3xi8>, !F, "
                           "memref<1xi64>) -> (), sym_name = \"f\"}> ({\n"
                           "^entry(%x: i32, %real: f32, %m: !M, %text: memref<3xi8>, %handler: !F, "
                           "%table: memref<1xi64>):\n" CONSTANT("%c0", "0", "index")
                               CONSTANT("%one", "1", "i32");

typedef struct judged {
    ord_verdict verdict;
    ord_tally tally;
} judged;

static judged judge(const char *body, void (*run)(ord_pass_run *run))
{
    ord_arena arena = ord_fatal_arena();
    ord_context *context = ord_context_create();
    ord_report *report = ord_fatal_report();
    const char *text =
        ord_format(&arena, "%s%s\"func.return\"() : () -> ()\n}) : () -> ()\n", head, body);
    ord_module *module = NULL;
    if (ord_module_parse(context, (ord_source){text, strlen(text), 1}, report, &module) ||
        ord_module_verify(module, 0, report))
        fail_msg("%s\n%s", ord_report_diagnostic(report, 0)->message, text);
    judged result = {0};
    ord_run watched = {.tally = &result.tally,
                       .phase = &(ord_phase){ORD_JUDGING},
                       .checks = &(ord_running_checks){0}};
    ord_pass_judge j = {&arena, context, &watched, .verdict = &result.verdict};
    ord_pass pass = {"p", "", run, ord_specialise_audit, ORD_SPEC};
    if (ord_judge_specialised(&j, &pass, module, ORD_USUAL_PASS_OPTIONS.unroll))
        ord_judge_without_conditions(&j, &pass, module);
    ord_module_destroy(module);
    ord_report_destroy(report);
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return result;
}

static void each_condition_is_met_and_missed(void **state)
{
    (void)state;
    static const char *const bodies[] = {
        CLAIM("%x", "4321"),
        APPLY("%y", "addi", "%x, %one") CLAIM("%y", "4321"),
        LOAD("%v", "%m") CLAIM("%v", "4321"),
        "%b = \"spec.read\"(%x) : (i32) -> i32\n" CLAIM("%b", "200"),
        "\"spec.assume_value\"(%real) <{value = -0.0 : f32}> : (f32) -> ()\n",
        "\"spec.assume_value\"(%handler) <{function = @lies}> : (!F) -> ()\n",
        CLAIM_TEXT,
        "\"spec.assume_memory\"(%table) <{function = @lies, offset = 0 : i64}> : (memref<1xi64>) "
        "-> ()\n",
        "\"spec.assume_unmodified\"() <{global = @g}> : () -> ()\n",
        "\"spec.assume_stream\"(%m) <{contents = \"a\", offset = 0 : i64}> : (!M) -> ()\n" LOAD(
            "%fd", "%m") "%b = \"spec.read\"(%fd) : (i32) -> i32\n" WRITE("%b"),
        "\"spec.assume_pair\"(%m) <{assume = @set, verify = @is_set}> : (!M) -> ()\n",
        STORE("%one", "%m") YIELD LOAD("%v", "%m") WRITE("%v")};
    for (size_t i = 0; i < ORD_COUNT(bodies); i++) {
        judged j = judge(bodies[i], ord_specialise);
        if (j.verdict.kind || j.tally.fast_runs < 4 || j.tally.failing_runs < 2 ||
            !j.tally.forced_runs)
            fail_msg("%s%s", bodies[i], j.verdict.detail);
    }
}

static void a_broken_contract_decides_nothing(void **state)
{
    (void)state;
    judged j = judge(
        "\"spec.assume_pair\"(%m) <{assume = @set, verify = @lies}> : (!M) -> ()\n" LOAD("%v", "%m")
            WRITE("%v"),
        ord_specialise);
    assert_true(!j.verdict.kind && j.tally.inconclusive);
}

/* ---- Spoiled passes ---- */

static ord_op *entry_of(const ord_pass_run *run)
{
    return (ord_op *)ord_find_top_symbol(run->module, "func.func", ord_span_of("f"));
}

/* The first of that name in @f, in specialised code or else in a block that resumes; or NULL. */
static ord_op *find(const ord_pass_run *run, const char *name, bool is_in_copy)
{
    ORD_EACH_NESTED (op, entry_of(run))
        if (ord_op_is(op, name) && ord_op_is(op->block->first, ORD_SPEC_RESUME) == is_in_copy)
            return op;
    return NULL;
}

static void drop(ord_pass_run *run, ord_stage from, const char *name, bool is_in_copy)
{
    ord_specialise(run);
    if (run->options.last_stage <= from && find(run, name, is_in_copy))
        ord_op_detach(find(run, name, is_in_copy));
}

static void drop_a_store(ord_pass_run *run)
{
    drop(run, ORD_STAGE_DSE, "memref.store", false);
}

static void drop_a_sum(ord_pass_run *run)
{
    drop(run, ORD_STAGE_DIE, "arith.addi", false);
}

static void drop_a_yield(ord_pass_run *run)
{
    drop(run, ORD_STAGE_FOLD, ORD_SPEC_YIELD, false);
}

static void drop_a_write_of_the_copy(ord_pass_run *run)
{
    drop(run, ORD_STAGE_CLONE, ORD_SPEC_WRITE, true);
}

static void drop_a_write_without_checks(ord_pass_run *run)
{
    ord_specialise(run);
    if (run->options.omits_checks)
        ord_op_detach(find(run, ORD_SPEC_WRITE, false));
}

static void overlook_the_yield(ord_pass_run *run)
{
    const ord_term *nothing = ORD_TERM(run->module, .kind = ORD_ATTR_ARRAY);
    ord_op_set_attr(find(run, ORD_SPEC_YIELD, false), "domain", nothing);
    ord_specialise(run);
    ORD_EACH_NESTED (op, entry_of(run))
        if (ord_op_is(op, ORD_SPEC_YIELD))
            ord_op_set_attr(op, "domain", NULL);
}

static void check_other_text(ord_pass_run *run)
{
    ord_set_string(find(run, ORD_SPEC_ASSUME_MEMORY, false), "value", "ac");
    ord_specialise(run);
}

static void check_only_the_end(ord_pass_run *run)
{
    ord_op *condition = find(run, ORD_SPEC_ASSUME_MEMORY, false);
    ord_op_set_int(condition, "offset", 1);
    ord_set_string(condition, "value", "b");
    ord_specialise(run);
}

static void clone_twice(ord_pass_run *run)
{
    ord_specialise(run);
    ord_op *sum = find(run, "arith.addi", true),
           *twin = ord_op_clone(run->module, sum, &run->scratch);
    twin->at = sum->at;
    ord_block_insert(sum->block, sum, twin);
}

static void keep_checks(ord_pass_run *run)
{
    run->options.omits_checks = false;
    ord_specialise(run);
}

static void invent_a_condition(ord_pass_run *run)
{
    ord_block *entry = entry_of(run)->regions[0]->first;
    if (!find(run, ORD_SPEC_ASSUME_VALUE, false)) {
        ord_value *x = entry->arguments[0];
        ord_op *condition = ord_emit((ord_place){entry, entry->first, entry->first},
                                     ORD_SPEC_ASSUME_VALUE, ORD_USING(x));
        ord_op_set_attr(condition, "value", ord_make_integer(run->module, x->type, 4));
    }
    ord_specialise(run);
}

#define GLOBAL "%g = \"memref.get_global\"() <{name = @g}> : () -> !M\n"
#define SUM APPLY("%y", "addi", "%x, %x") WRITE("%y")
/* No input misses it. */
#define SURE APPLY("%odd", "ori", "%x, %one") APPLY("%bit", "andi", "%odd, %one") CLAIM("%bit", "1")

static void each_flaw_is_found(void **state)
{
    (void)state;
    static const struct {
        void (*run)(ord_pass_run *run);
        const char *body, *signature, *detail;
    } cases[] = {
        {drop_a_sum, APPLY("%y", "addi", "%x, %x") CLAIM_TEXT WRITE("%y"), "die: deleted-value",
         "--pass p`"},
        {drop_a_store, STORE("%one", "%m") CLAIM_TEXT, "dse: other behaviour",
         "number 0 of argument 2 was left as 1"},
        {drop_a_store, STORE("%one", "%m") YIELD STORE("%x", "%m"), "dse: other behaviour",
         "at yield 1, "},
        {drop_a_store, STORE("%one", "%m") CLAIM_TEXT STORE("%x", "%m"),
         "dse: other memory at a failure edge", "--stop-after dse"},
        {drop_a_yield, YIELD, "fold: other behaviour", "1 yield points and now 0"},
        {drop_a_write_of_the_copy, SURE WRITE("%x"), "clone: other behaviour", "--fail-check 1"},
        {drop_a_write_without_checks, CLAIM_TEXT SUM, "without checks: other behaviour",
         "and is now absent"},
        {overlook_the_yield,
         CLAIM_TEXT GLOBAL STORE("%one", "%g") YIELD LOAD("%v", "%g") WRITE("%v"),
         "fold: other behaviour", "--at-yield '1:@g[0]="},
        {check_other_text, CLAIM_TEXT, "clone: a needless failure", "'[97, 98, 0]'"},
        {check_only_the_end, CLAIM_TEXT, "clone: a missing failure", ", 98, 0]'"},
        {clone_twice, CLAIM_TEXT SUM, "clone: a second clone", "'arith.addi' too many"},
        {keep_checks, CLAIM_TEXT, "without checks: a needless check", "--omit-checks"},
        {invent_a_condition, CLAIM("%x", "4"), "die: a needless check", "with no condition"}};
    for (size_t i = 0; i < ORD_COUNT(cases); i++) {
        assert_string_equal(judge(cases[i].body, ord_specialise).verdict.detail, "");
        ord_verdict found = judge(cases[i].body, cases[i].run).verdict;
        if (!found.kind || strcmp(found.signature + strlen("p: "), cases[i].signature) != 0 ||
            !strstr(found.detail, cases[i].detail))
            fail_msg("wanted %s, got %s: %s", cases[i].signature, found.signature, found.detail);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_condition_is_met_and_missed),
                                       cmocka_unit_test(a_broken_contract_decides_nothing),
                                       cmocka_unit_test(each_flaw_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

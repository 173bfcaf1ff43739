/* A payload, a way to write scripts, and a transform op `t.do` that does what a test says.
 *
 * Its attribute `does` is a list of words. Some declare its effects: `reads` or `consumes` (its
 * operands), `produces` (its results), `modifies` (the payload), `repeats` (are allowed). With
 * `runs` it calls the test's function, and with `fails` or `aborts` it fails. Each `t.do` that has
 * an `id` writes that into `ran`. Every op of a script is on a line of its own. */
#ifndef TESTS_TRANSFORM_FIXTURE_H
#define TESTS_TRANSFORM_FIXTURE_H

#include "builder/fixture.h"

#include <ordeal/transform.h>

// clang-format off
#define OPS "!transform.any_op"
#define VALS "!transform.any_value"
#define PARAMS "!transform.any_param"
#define DO(operands, does, type) "\"t.do\"(" operands ") {does = \"" does "\"} : " type "\n"
#define ON(handle, does) DO(handle, does, "(" OPS ") -> ()")
#define MARK(id) "\"t.do\"() {does = \"\", id = \"" id "\"} : () -> ()\n"
#define MATCH(handle, name) \
    handle " = \"transform.structured.match\"(%root) <{ops = [\"" name "\"]}> : (" OPS ") -> " OPS "\n"
#define RESULTS(handle, of) handle " = \"transform.get_result\"(" of ") " \
    "<{raw_position_list = array<i64>, is_all}> : (" OPS ") -> " VALS "\n"
#define YIELD "\"transform.yield\"() : () -> ()"
#define PROPAGATE "failure_propagation_mode = 1 : i32"
#define SUPPRESS "failure_propagation_mode = 2 : i32"
#define NAMED_SEQUENCE(name, mark, body) "\"transform.named_sequence\"() <{sym_name = \"" name "\", " \
    "function_type = (" OPS ") -> (), arg_attrs = [{" mark "}]}> ({ ^entry(%root: " OPS "):\n" \
    body YIELD "}) : () -> ()\n"
#define MAIN(body) NAMED_SEQUENCE("__transform_main", "", body)
#define SEQUENCE(mode, handle, body) "\"transform.sequence\"(" handle ") <{" mode ", " \
    "operandSegmentSizes = array<i32: 1, 0>}> ({ ^entry(%inner: " OPS "):\n" body YIELD "}) : (" OPS ") -> ()\n"
#define INCLUDE(mode, name, handle) \
    "\"transform.include\"(" handle ") <{target = @" name ", " mode "}> : (" OPS ") -> ()\n"
// clang-format on

static const char payload[] = "%a = \"u.a\"() {id = \"a\"} : () -> i32\n"
                              "\"u.box\"() ({\n"
                              "^entry(%in: i32):\n"
                              "  %b = \"u.b\"(%in) {id = \"b\"} : (i32) -> i32\n"
                              "  \"u.use\"(%a, %b) {id = \"use\"} : (i32, i32) -> ()\n"
                              "}) {id = \"box\"} : () -> ()\n";

typedef ord_applied action_fn(const ord_op *op, ord_builder *rewriter, ord_transform *t);
static action_fn *action;

#define ACTION(name)                                                                               \
    static ord_applied name(const ord_op *op __attribute__((unused)),                              \
                            ord_builder *rewriter __attribute__((unused)),                         \
                            ord_transform *t __attribute__((unused)))

static inline bool does(const ord_op *op, const char *word)
{
    return strstr(ord_term_text(ord_op_attr(op, "does")), word);
}

static inline void declared_effects(const ord_op *op, ord_effects *effects, void *user)
{
    (void)user;
    if (does(op, "reads"))
        ord_effects_only_reads_handles(effects, ord_op_all_operands(op));
    if (does(op, "consumes"))
        ord_effects_consumes_handles(effects, ord_op_all_operands(op));
    if (does(op, "produces"))
        ord_effects_produces_handles(effects, ord_op_all_results(op));
    (does(op, "modifies") ? ord_effects_modifies_payload : ord_effects_only_reads_payload)(effects);
}

static inline ord_applied act(const ord_op *op, ord_builder *rewriter, ord_transform *t, void *user)
{
    (void)user;
    if (ord_op_find_attr(op, "id"))
        add_word(ran, "%s", ord_term_text(ord_op_attr(op, "id")));
    if (does(op, "fails") || does(op, "aborts"))
        return ord_transform_fail(
            t, does(op, "fails") ? ORD_SILENCEABLE_FAILURE : ORD_DEFINITE_FAILURE, "mood", "good",
            "bad");
    return does(op, "runs") ? action(op, rewriter, t) : ORD_APPLIED;
}

static inline bool allows_repeats(const ord_op *op, void *user)
{
    (void)user;
    return does(op, "repeats");
}

static const ord_op_def do_def = {
    .name = "t.do",
    .fields = ORD_FIELDS(ORD_OPERAND("in", NULL, .arity = ORD_VARIADIC),
                         ORD_RESULT("out", NULL, .arity = ORD_VARIADIC),
                         ORD_ATTRIBUTE("does", &ord_is_string)),
};

static inline int set_up_transform(void **state)
{
    ord_effects_model effects = {.get_effects = declared_effects};
    ord_transform_model model = {.apply = act, .allows_repeated_handles = allows_repeats};
    return set_up(state) || ord_context_register(context, &do_def, report) ||
           ord_context_attach_effects(context, "t.do", &effects, report) ||
           ord_context_attach_transform(context, "t.do", &model, report);
}

#define SCRIPT_CASE(name)                                                                          \
    cmocka_unit_test_setup_teardown(name, set_up_transform, close_and_tear_down)

/* Applies the script to a new copy of the payload, which stays in `module`. */
static inline ord_status run_as(ord_script options, const char *source)
{
    ord_report_clear(report);
    ran[0] = '\0';
    open_module(payload);
    ord_module *script = parse_in(context, source);
    options.module = script;
    ord_status status = ord_script_apply(options, module, report);
    ord_module_destroy(script);
    return status;
}

/* The script gives just these errors, each as `LINE:CODE`. */
#define assert_run(source, wanted)                                                                 \
    do {                                                                                           \
        ord_status status = run_as((ord_script){0}, source);                                       \
        assert_string_equal(errors(), wanted);                                                     \
        assert_int_equal(status, *(wanted) ? ORD_INVALID : ORD_OK);                                \
    } while (0)

static inline void assert_says(const char *part)
{
    assert_holds(ord_report_diagnostic(report, 0)->message, part);
}

#endif

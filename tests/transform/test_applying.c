/* What a user's `apply` can do with handles and the rewriter, and how its misuse is caught. */
#include "transform/fixture.h"

#define GIVE(type)                                                                                 \
    MAIN("%h = " DO("%root", "reads produces runs", "(" OPS ") -> " type) MARK("after"))

static ord_ops targets_of(ord_transform *t, const ord_op *op)
{
    return ord_transform_ops(t, ord_op_operand(op, 0));
}

ACTION(replace_with_constant)
{
    const ord_op *target = targets_of(t, op).items[0];
    const ord_term *value = ord_transform_parameters(t, ord_op_operand(op, 1)).items[0];
    ord_builder_before(rewriter, target);
    const ord_op *constant =
        ord_build(rewriter, "arith.constant",
                  ORD_ARGS(ORD_ARG_TERM(value), ORD_ARG_TERM(ord_attr_type(value))));
    ord_edit_replace_uses(rewriter, ord_op_result(target, 0), ord_op_result(constant, 0));
    ord_edit_erase(rewriter, target);
    ord_transform_set_ops(t, ord_op_result(op, 0), (ord_ops){&constant, 1});
    return ORD_APPLIED;
}

#define REPLACE(value)                                                                             \
    MAIN(MATCH(                                                                                    \
        "%b",                                                                                      \
        "u.b") "%p = \"transform.param.constant\"() <{value = " value "}> : () -> " PARAMS "\n"    \
               "%c = " DO("%b, %p", "consumes modifies produces runs",                             \
                          "(" OPS ", " PARAMS                                                      \
                          ") -> " OPS) "\"transform.annotate\"(%c) <{name = \"new\"}> : (" OPS     \
                                       ") -> ()\n")

TEST(an_op_that_is_attached_by_name_rewrites_the_payload)
{
    action = replace_with_constant;
    assert_run(REPLACE("7 : i32"), "");
    assert_valid();
    assert_module("%a = \"u.a\"() {id = \"a\"} : () -> i32\n"
                  "\"u.box\"() ({\n"
                  "^entry(%in: i32):\n"
                  "  %c = \"arith.constant\"() <{value = 7 : i32}> {new} : () -> i32\n"
                  "  \"u.use\"(%a, %c) {id = \"use\"} : (i32, i32) -> ()\n"
                  "}) {id = \"box\"} : () -> ()\n");
}

ACTION(build_invalid_op)
{
    ord_builder_before(rewriter, op_at("use"));
    ord_build(rewriter, "func.return", ORD_ARGS(ORD_ARG_NONE));
    ord_builder_destroy(rewriter);
    return ORD_APPLIED;
}

TEST(a_new_op_has_a_position_in_the_payload_and_not_in_the_script)
{
    action = build_invalid_op;
    assert_run(MAIN(DO("", "modifies runs", "() -> ()")), "");
    assert_int_equal(ord_module_verify(module, 0, report), ORD_INVALID);
    assert_holds(errors(), "5:wrong-parent");
}

ACTION(give_or_read_each_kind)
{
    if (ord_op_num_results(op)) {
        const ord_op *ops[] = {op_at("b"), op_at("a")};
        ord_transform_set_ops(t, ord_op_result(op, 0), (ord_ops){ops, 2});
        ord_transform_set_values(t, ord_op_result(op, 1), VALUES(value_at("a")));
        ord_transform_set_parameters(t, ord_op_result(op, 2),
                                     TERMS(term("1"), term("2"), term("i1")));
        ops[0] = NULL;
        return ORD_APPLIED;
    }
    const ord_value *const *in = ord_op_all_operands(op).items;
    for (size_t i = 0; i < 3; i++)
        add_word(ran, "%zu/%zu/%zu", ord_transform_ops(t, in[i]).count,
                 ord_transform_values(t, in[i]).count, ord_transform_parameters(t, in[i]).count);
    assert_ptr_equal(ord_transform_ops(t, in[0]).items[0], op_at("b"));
    assert_ptr_equal(ord_transform_values(t, in[1]).items[0], value_at("a"));
    assert_int_equal(ord_attr_int(ord_transform_parameters(t, in[2]).items[1]), 2);
    return ORD_APPLIED;
}

#define KINDS "(" OPS ", " VALS ", " PARAMS ")"

TEST(handles_carry_ops_values_and_parameters_in_their_order)
{
    action = give_or_read_each_kind;
    assert_run(MAIN("%o, %v, %p = " DO("", "produces runs", "() -> " KINDS)
                        DO("%o, %v, %p", "reads runs", KINDS " -> ()")),
               "");
    assert_string_equal(ran, "2/0/0 0/1/0 0/0/3");
}

ACTION(erase_or_count)
{
    if (does(op, "modifies"))
        ord_edit_erase(rewriter, op_at("box"));
    else
        add_word(ran, "%zu/%zu", targets_of(t, op).count,
                 ord_transform_values(t, ord_op_operand(op, 1)).count);
    return ORD_APPLIED;
}

#define COUNT DO("%x, %v", "reads runs", "(" OPS ", " VALS ") -> ()")

TEST(what_is_erased_drops_out_of_handles)
{
    action = erase_or_count;
    assert_run(MAIN(MATCH("%x", "u.a\", \"u.b") RESULTS("%v", "%x")
                        COUNT DO("", "modifies runs", "() -> ()") COUNT),
               "");
    assert_string_equal(ran, "2/2 1/1");
}

static void assert_misuse(action_fn *misuse, const char *script, const char *message)
{
    action = misuse;
    assert_run(script, "2:definite-failure");
    assert_says(message);
    assert_string_equal(ran, "");
}

ACTION(set_nothing)
{
    return ORD_APPLIED;
}

ACTION(set_once)
{
    ord_transform_set_ops(t, ord_op_result(op, 0), targets_of(t, op));
    return ORD_APPLIED;
}

ACTION(set_twice)
{
    set_once(op, rewriter, t);
    return set_once(op, rewriter, t);
}

ACTION(set_operand)
{
    ord_transform_set_ops(t, ord_op_operand(op, 0), targets_of(t, op));
    ord_transform_set_ops(t, NULL, targets_of(t, op));
    return set_once(op, rewriter, t);
}

TEST(a_successful_apply_sets_each_result_once)
{
    assert_misuse(set_nothing, GIVE(OPS), "result #0: wanted it set");
    assert_misuse(set_twice, GIVE(OPS), "it set twice");
    assert_misuse(set_operand, GIVE(OPS), "that it sets its own");
    action = set_once;
    assert_run(GIVE(OPS), "");
    assert_string_equal(ran, "after");
}

ACTION(set_script_op)
{
    ord_transform_set_ops(t, ord_op_result(op, 0), (ord_ops){&op, 1});
    return ORD_APPLIED;
}

ACTION(set_null_item)
{
    ord_transform_set_values(t, ord_op_result(op, 0), VALUES(NULL));
    return ORD_APPLIED;
}

ACTION(set_null_list)
{
    ord_transform_set_ops(t, ord_op_result(op, 0), (ord_ops){NULL, 3});
    return ORD_APPLIED;
}

ACTION(set_number)
{
    ord_transform_set_parameters(t, ord_op_result(op, 0), TERMS(term("1 : i8")));
    return ORD_APPLIED;
}

TEST(a_result_holds_only_what_its_type_can_stand_for)
{
    assert_misuse(set_once, GIVE(VALS), "got an op");
    assert_misuse(set_once, GIVE("!transform.op<\"u.a\">"), "got 'builtin.module'");
    assert_misuse(set_number, GIVE("!transform.param<i64>"), "got 1 : i8");
    assert_misuse(set_number, GIVE("!transform.type"), "got 1 : i8");
    assert_misuse(set_number, GIVE("!transform.affine_map"), "got 1 : i8");
    assert_misuse(set_script_op, GIVE(OPS), "not of the payload");
    assert_misuse(set_null_item, GIVE(VALS), "got NULL");
    assert_misuse(set_null_list, GIVE(OPS), "got NULL");
    action = set_number;
    assert_run(GIVE("!transform.param<i8>"), "");
    assert_run(GIVE("!mine.handle"), "");
}

ACTION(read_no_operand)
{
    const ord_value *root =
        ord_block_argument(ord_region_entry(ord_op_region(ord_op_parent(op), 0)), 0);
    assert_int_equal(ord_transform_ops(t, root).count, 0);
    assert_int_equal(ord_transform_values(t, value_at("a")).count, 0);
    assert_int_equal(ord_transform_parameters(t, NULL).count, 0);
    return ORD_APPLIED;
}

TEST(an_op_reads_only_its_own_operands)
{
    assert_misuse(read_no_operand, MAIN(DO("", "runs", "() -> ()")), "its own operands");
}

ACTION(fail_in_silence)
{
    return ORD_DEFINITE_FAILURE;
}

ACTION(fail_with_nulls)
{
    return ord_transform_fail(t, ORD_DEFINITE_FAILURE, NULL, NULL, NULL);
}

TEST(a_failure_with_no_reason_is_still_reported)
{
    assert_misuse(fail_in_silence, GIVE(OPS), "gives no reason");
    assert_misuse(fail_with_nulls, GIVE(OPS), "'t.do' ?");
}

ACTION(try_every_edit)
{
    ord_builder_before(rewriter, op_at("a"));
    bool done[] = {ord_build(rewriter, "func.return", ORD_ARGS(ORD_ARG_NONE)),
                   ord_build_block(rewriter, ord_op_region(op_at("box"), 0), NO_TERMS),
                   ord_edit_attr(rewriter, op_at("a"), "k", ord_build_term(rewriter, "unit")),
                   ord_edit_replace_uses(rewriter, value_at("b"), value_at("a")),
                   ord_edit_move(rewriter, op_at("box")),
                   ord_edit_erase(rewriter, op_at("use"))};
    for (size_t i = 0; i < sizeof done / sizeof *done; i++)
        add_word(ran, "%d", done[i]);
    return ORD_APPLIED;
}

TEST(an_op_that_only_reads_the_payload_cannot_change_it)
{
    action = try_every_edit;
    assert_run(
        MAIN(SEQUENCE(SUPPRESS, "%root", DO("", "runs", "() -> ()"))),
        "3:bad-call 3:bad-call 3:bad-call 3:bad-call 3:bad-call 3:bad-call 3:definite-failure");
    assert_says("declare ord_effects_modifies_payload()");
    assert_string_equal(ran, "0 0 0 0 0 0");
    assert_module(payload);
    assert_run(MAIN(DO("", "modifies runs", "() -> ()")), "");
    assert_string_equal(ran, "1 1 1 1 1 1");
}

TEST(the_built_in_readers_leave_the_payload_as_it_was)
{
    text out = {0};
    ord_status status = run_as(
        (ord_script){.write = add_text, .user = &out},
        MAIN(MATCH("%b", "u.b") RESULTS(
            "%v", "%b") "%d = \"transform.get_defining_op\"(%v) : (" VALS ") -> " OPS "\n"
                        "%p = \"transform.get_parent_op\"(%d) : (" OPS ") -> " OPS "\n"
                        "\"transform.match.operation_name\"(%p) <{op_names = [\"u.box\"]}> : (" OPS
                        ") -> ()\n"
                        "\"transform.print\"(%d) <{name = \"found\"}> : (" OPS ") -> ()\n"));
    assert_int_equal(status, ORD_OK);
    assert_string_equal(out.bytes, "// found\n%1 = \"u.b\"(%arg0) {id = \"b\"} : (i32) -> i32\n");
    assert_module(payload);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPT_CASE(an_op_that_is_attached_by_name_rewrites_the_payload),
        SCRIPT_CASE(a_new_op_has_a_position_in_the_payload_and_not_in_the_script),
        SCRIPT_CASE(handles_carry_ops_values_and_parameters_in_their_order),
        SCRIPT_CASE(what_is_erased_drops_out_of_handles),
        SCRIPT_CASE(a_successful_apply_sets_each_result_once),
        SCRIPT_CASE(a_result_holds_only_what_its_type_can_stand_for),
        SCRIPT_CASE(an_op_reads_only_its_own_operands),
        SCRIPT_CASE(a_failure_with_no_reason_is_still_reported),
        SCRIPT_CASE(an_op_that_only_reads_the_payload_cannot_change_it),
        SCRIPT_CASE(the_built_in_readers_leave_the_payload_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

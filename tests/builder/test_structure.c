/* Building regions, blocks and whole functions. */
#include "builder/fixture.h"

#define BUILD(name, ...) ord_build(builder, name, ORD_ARGS(__VA_ARGS__))

static const ord_block *open_function(const char *type, ord_terms arguments)
{
    const ord_op *function =
        BUILD("func.func", ORD_ARG_TERM(term("\"f\"")), ORD_ARG_TERM(term(type)));
    const ord_block *entry = ord_build_block(builder, ord_op_region(function, 0), arguments);
    assert_true(ord_builder_at_end(builder, entry));
    return entry;
}

static const ord_value *constant(const char *value, const char *type)
{
    return ord_op_result(
        BUILD("arith.constant", ORD_ARG_TERM(term(value)), ORD_ARG_TERM(term(type))), 0);
}

TEST(an_empty_module_is_valid)
{
    open_module(NULL);
    assert_module("");
    assert_valid();
}

TEST(a_function_with_a_loop_verifies_and_prints)
{
    open_module(NULL);
    const ord_term *index = term("index");
    const ord_value *n = ord_block_argument(open_function("(index) -> index", TERMS(index)), 0);
    const ord_value *one = constant("1 : index", "index");
    const ord_op *loop = BUILD("scf.for", ORD_ARG_VALUE(one), ORD_ARG_VALUE(n), ORD_ARG_VALUE(one),
                               ORD_ARG_VALUE(n), ORD_ARG_TERM(index));
    BUILD("func.return", ORD_ARG_VALUES(ord_op_all_results(loop)));
    const ord_block *body = ord_build_block(builder, ord_op_region(loop, 0), TERMS(index, index));
    ord_builder_at_end(builder, body);
    const ord_op *sum = BUILD("arith.addi", ORD_ARG_VALUE(ord_block_argument(body, 0)),
                              ORD_ARG_VALUE(ord_block_argument(body, 1)), ORD_ARG_TERM(index),
                              ORD_ARG_TERM(term("#arith.overflow<nsw>"), .name = "overflowFlags"));
    BUILD("scf.yield", ORD_ARG_VALUE(ord_op_result(sum, 0)));
    assert_int_equal(ord_builder_status(builder), ORD_OK);
    assert_valid();
    assert_module("\"func.func\"() <{sym_name = \"f\", function_type = (index) -> index}> ({\n"
                  "^entry(%n: index):\n"
                  "  %one = \"arith.constant\"() <{value = 1 : index}> : () -> index\n"
                  "  %total = \"scf.for\"(%one, %n, %one, %n) ({\n"
                  "  ^body(%i: index, %s: index):\n"
                  "    %sum = \"arith.addi\"(%i, %s) <{overflowFlags = #arith.overflow<nsw>}>\n"
                  "        : (index, index) -> index\n"
                  "    \"scf.yield\"(%sum) : (index) -> ()\n"
                  "  }) : (index, index, index, index) -> index\n"
                  "  \"func.return\"(%total) : (index) -> ()\n"
                  "}) : () -> ()");
}

TEST(a_function_with_branches_verifies_and_prints)
{
    open_module(NULL);
    const ord_block *entry = open_function("(i1) -> i1", TERMS(term("i1")));
    const ord_region *body = ord_op_region(first_in(ord_module_root(module)), 0);
    const ord_block *again = ord_build_block(builder, body, NO_TERMS);
    const ord_block *done = ord_build_block(builder, body, TERMS(term("i1")));
    const ord_value *flag = ord_block_argument(entry, 0);
    const ord_op *branch = BUILD("cf.cond_br", ORD_ARG_VALUE(flag), ORD_ARG_NONE,
                                 ORD_ARG_VALUE(flag), ORD_ARG_BLOCK(again), ORD_ARG_BLOCK(done));
    assert_ptr_equal(ord_op_successors(branch, "falseDest").items[0], done);
    ord_builder_at_end(builder, again);
    BUILD("cf.br", ORD_ARG_NONE, ORD_ARG_BLOCKS(BLOCKS(again)));
    ord_builder_at_end(builder, done);
    BUILD("func.return", ORD_ARG_VALUES(ord_block_all_arguments(done)));
    assert_valid();
    assert_module("\"func.func\"() <{sym_name = \"f\", function_type = (i1) -> i1}> ({\n"
                  "^entry(%flag: i1):\n"
                  "  \"cf.cond_br\"(%flag, %flag)[^again, ^done]\n"
                  "      <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, i1) -> ()\n"
                  "^again:\n"
                  "  \"cf.br\"()[^again] : () -> ()\n"
                  "^done(%r: i1):\n"
                  "  \"func.return\"(%r) : (i1) -> ()\n"
                  "}) : () -> ()");
}

TEST(a_successor_is_in_the_region_of_its_op)
{
    open_module(NULL);
    const ord_block *top = ord_region_entry(ord_op_region(ord_module_root(module), 0));
    open_function("() -> ()", NO_TERMS);
    assert_refused(BUILD("cf.br", ORD_ARG_NONE, ORD_ARG_BLOCK(top)), "field 'dest'",
                   "move the builder");
    assert_refused(BUILD("cf.br", ORD_ARG_NONE, ORD_ARG_BLOCK(NULL)), "field 'dest'", "NULL");
}

TEST(new_ops_go_before_the_chosen_one_in_their_order)
{
    open_module("\"u.last\"() {id = \"last\"} : () -> ()");
    assert_true(ord_builder_before(builder, op_at("last")));
    const ord_op *first = ord_value_definer(constant("1 : i8", "i8"));
    const ord_op *second = ord_value_definer(constant("2 : i8", "i8"));
    assert_ptr_equal(first_in(ord_module_root(module)), first);
    assert_ptr_equal(ord_op_next(first), second);
    assert_ptr_equal(ord_op_next(second), op_at("last"));
    assert_refused(ord_builder_before(builder, ord_module_root(module)), "the root", "its body");
    assert_ptr_equal(ord_op_next(ord_value_definer(constant("3 : i8", "i8"))), op_at("last"));
}

TEST(a_region_is_added_within_its_field)
{
    ord_op_def cases = {.name = "t.cases",
                        .fields =
                            ORD_FIELDS(ORD_REGION("head", ORD_ANY_BLOCKS),
                                       ORD_REGION("arms", ORD_ANY_BLOCKS, .arity = ORD_VARIADIC),
                                       ORD_REGION("tail", ORD_ANY_BLOCKS))};
    define(&cases);
    open_module(NULL);
    const ord_op *op = ord_build(builder, "t.cases", NULL);
    const ord_region *tail = ord_op_region(op, 1);
    const ord_region *first = ord_build_region(builder, op, "arms");
    const ord_region *second = ord_build_region(builder, op, "arms");
    assert_int_equal(ord_op_regions(op, "arms").count, 2);
    assert_ptr_equal(ord_op_region(op, 1), first);
    assert_ptr_equal(ord_op_region(op, 2), second);
    assert_ptr_equal(ord_op_regions(op, "tail").items[0], tail);
    assert_valid();
    assert_refused(ord_build_region(builder, op, "head"), "field 'head'", "ord_op_regions()");
    assert_refused(ord_build_region(builder, op, "legs"), "field 'legs'", "ord_op_regions()");
    assert_refused(ord_build_region(builder, op, NULL), "field ''", "ord_op_regions()");
}

TEST(an_optional_field_takes_one_region)
{
    ord_op_def maybe = {.name = "t.maybe",
                        .fields =
                            ORD_FIELDS(ORD_REGION("body", ORD_ANY_BLOCKS, .arity = ORD_OPTIONAL))};
    define(&maybe);
    open_module("\"u.unknown\"() {id = \"u\"} : () -> ()");
    const ord_op *op = ord_build(builder, "t.maybe", NULL);
    assert_int_equal(ord_op_num_regions(op), 0);
    assert_non_null(ord_build_region(builder, op, "body"));
    assert_refused(ord_build_region(builder, op, "body"), "field 'body'", "room for one more");
    assert_refused(ord_build_region(builder, op_at("u"), "body"), "field 'body'", "a region field");
}

TEST(the_arguments_of_a_block_are_types)
{
    open_module(NULL);
    const ord_region *region = ord_op_region(ord_module_root(module), 0);
    assert_refused(ord_build_block(builder, region, TERMS(term("i1"), term("unit"))), "types",
                   "a type");
    assert_refused(ord_build_block(builder, region, TERMS(NULL)), "types", "NULL");
    assert_refused(ord_build_block(builder, region, ((ord_terms){NULL, 2})), "types", ".items");
    assert_refused(ord_build_block(builder, NULL, NO_TERMS), "region", "NULL");
}

TEST(a_module_with_no_block_has_no_place_at_first)
{
    open_module("\"builtin.module\"() ({}) : () -> ()");
    assert_refused(BUILD("func.return", ORD_ARG_NONE), "place", "ord_builder_at_end()");
    ord_builder_at_end(
        builder, ord_build_block(builder, ord_op_region(ord_module_root(module), 0), NO_TERMS));
    constant("1 : i8", "i8");
    assert_valid();
}

TEST(a_term_is_read_from_the_whole_of_its_text)
{
    open_module(NULL);
    assert_refused(ord_build_term(builder, "tensor<"), "'tensor<'", "correct it");
    assert_refused(ord_build_term(builder, "i32 i32"), "'i32 i32'", "correct it");
    assert_refused(ord_build_term(builder, "#alias"), "'#alias'", "correct it");
    assert_refused(ord_build_term(builder, ""), "text", "correct it");
    assert_refused(ord_build_term(builder, NULL), "text", "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODULE_CASE(an_empty_module_is_valid),
        MODULE_CASE(a_function_with_a_loop_verifies_and_prints),
        MODULE_CASE(a_function_with_branches_verifies_and_prints),
        MODULE_CASE(a_successor_is_in_the_region_of_its_op),
        MODULE_CASE(new_ops_go_before_the_chosen_one_in_their_order),
        MODULE_CASE(a_region_is_added_within_its_field),
        MODULE_CASE(an_optional_field_takes_one_region),
        MODULE_CASE(the_arguments_of_a_block_are_types),
        MODULE_CASE(a_module_with_no_block_has_no_place_at_first),
        MODULE_CASE(a_term_is_read_from_the_whole_of_its_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

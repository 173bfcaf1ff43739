/* Editing a module, and misusing a builder. */
#include "builder/fixture.h"

#define A "%a = \"u.a\"() {id = \"a\"} : () -> i32\n"
#define B "%b = \"u.b\"() {id = \"b\"} : () -> i32\n"
#define USE(operand) "\"u.use\"(" operand ", " operand ") {id = \"use\"} : (i32, i32) -> ()\n"
#define BOX(body) "\"u.box\"() ({\n^entry(%in: i32):\n" body "}) {id = \"box\"} : () -> ()\n"

static const ord_block *body_of(const char *id)
{
    return ord_region_entry(ord_op_region(op_at(id), 0));
}

static const ord_op *negate(const ord_value *value)
{
    return ord_build(builder, "arith.negf",
                     ORD_ARGS(ORD_ARG_VALUE(value), ORD_ARG_TERM(term("f32"))));
}

TEST(a_declared_attribute_is_a_property_and_any_other_is_not)
{
    open_module("%0 = \"arith.constant\"() {id = \"c\"} : () -> i8");
    assert_true(ord_edit_attr(builder, op_at("c"), "value", term("1 : i8")));
    assert_true(ord_edit_attr(builder, op_at("c"), "my note", term("unit")));
    assert_prints("<{value = 1 : i8}> {id = \"c\", \"my note\"} :");
    assert_valid();
}

TEST(an_attribute_is_replaced_and_removed_where_it_stands)
{
    open_module("\"u.op\"() <{p = 1}> {id = \"op\", q = 1} : () -> ()");
    const ord_op *op = op_at("op");
    ord_edit_attr(builder, op, "p", term("2"));
    ord_edit_attr(builder, op, "q", term("3"));
    assert_module("\"u.op\"() <{p = 2}> {id = \"op\", q = 3} : () -> ()");
    const char *names[] = {"p", "q", "id", "absent"};
    for (size_t i = 0; i < 4; i++)
        assert_true(ord_edit_attr(builder, op, names[i], NULL));
    assert_module("\"u.op\"() : () -> ()");
    assert_refused(ord_edit_attr(builder, op, "", term("1")), "name", "name the attribute");
    assert_refused(ord_edit_attr(builder, op, NULL, term("1")), "name", "name the attribute");
}

TEST(a_term_of_another_module_is_copied)
{
    ord_module *other = parse_in(context, "\"u.o\"() {id = \"o\", v = [tensor<2xf32>]} : () -> ()");
    open_module(A);
    assert_true(ord_edit_attr(builder, op_at("a"), "v", ord_op_attr(find_op(other, "o"), "v")));
    ord_module_destroy(other);
    assert_prints("v = [tensor<2xf32>]");
}

TEST(a_part_of_a_term_is_no_attribute)
{
    open_module(A);
    const ord_term *expression = ord_term_items(term("affine_map<(d0) -> (d0 + 1)>")).items[0];
    assert_refused(ord_edit_attr(builder, op_at("a"), "v", expression), "value", "pass the whole");
}

TEST(attributes_cannot_be_nested_without_bound)
{
    open_module(A);
    const ord_op *op = op_at("a");
    size_t depth = 0;
    while (depth < 3000 && ord_edit_attr(builder, op, "inner", ord_op_attr_dictionary(op)))
        depth++;
    assert_in_range(depth, 1990, 2000);
    assert_report("bad-call", "value", "flatten it");
}

TEST(every_use_is_replaced_at_any_depth)
{
    open_module(A B USE("%a") BOX(USE("%a")));
    assert_true(ord_edit_replace_uses(builder, value_at("a"), value_at("b")));
    assert_module(A B USE("%b") BOX(USE("%b")));
    assert_true(ord_edit_replace_uses(builder, value_at("b"), value_at("b")));
    assert_module(A B USE("%b") BOX(USE("%b")));
    assert_true(ord_edit_replace_uses(builder, value_at("b"), value_at("a")));
    assert_module(A B USE("%a") BOX(USE("%a")));
}

TEST(builders_of_one_module_see_the_uses_that_each_makes)
{
    open_module(A B);
    ord_builder *second = ord_builder_create(module, report);
    assert_true(ord_edit_replace_uses(second, value_at("b"), value_at("a")));
    const ord_op *user = negate(value_at("a"));
    assert_false(ord_edit_erase(second, op_at("a")));
    assert_report("bad-call", "'arith.negf'", "replace the uses");
    assert_true(ord_edit_replace_uses(second, value_at("a"), value_at("b")));
    assert_ptr_equal(ord_op_operand(user, 0), value_at("b"));
    ord_builder_destroy(second);
}

TEST(an_op_moves_to_the_place_of_the_builder)
{
    open_module(A B BOX(USE("%a")));
    ord_builder_before(builder, op_at("use"));
    assert_true(ord_edit_move(builder, op_at("b")));
    assert_true(ord_edit_move(builder, op_at("use")));
    assert_module(A BOX(B USE("%a")));
    ord_builder_before(builder, op_at("a"));
    assert_true(ord_edit_move(builder, op_at("box")));
    assert_module(BOX(B USE("%a")) A);
}

TEST(an_op_does_not_move_into_itself)
{
    open_module(BOX("\"u.inner\"() ({\n^b:\n}) {id = \"inner\"} : () -> ()"));
    ord_builder_at_end(builder, body_of("box"));
    assert_refused(ord_edit_move(builder, op_at("box")), "place", "move the builder out");
    ord_builder_at_end(builder, body_of("inner"));
    assert_refused(ord_edit_move(builder, op_at("box")), "place", "move the builder out");
    assert_refused(ord_edit_move(builder, ord_module_root(module)), "the root", "what it holds");
}

TEST(a_branch_does_not_leave_the_region_of_its_successors)
{
    open_module(BOX("\"u.go\"()[^next] {id = \"go\"} : () -> ()\n^next:\n"));
    assert_refused(ord_edit_move(builder, op_at("go")), "successors", "move the builder");
    ord_builder_at_end(builder, ord_block_next(body_of("box")));
    assert_true(ord_edit_move(builder, op_at("go")));
    assert_null(ord_block_first_op(body_of("box")));
}

TEST(an_op_is_erased_only_once_nothing_outside_uses_it)
{
    open_module(A BOX(B USE("%a") USE("%b") USE("%in")));
    assert_refused(ord_edit_erase(builder, op_at("a")), "'u.use'", "replace the uses first");
    assert_refused(ord_edit_erase(builder, ord_module_root(module)), "the root", "what it holds");
    assert_true(ord_edit_erase(builder, op_at("box")));
    assert_true(ord_edit_erase(builder, op_at("a")));
    assert_module("");
}

TEST(a_use_that_was_moved_out_keeps_an_op_from_being_erased)
{
    const char *sources[] = {BOX(USE("%in")), BOX(B USE("%b"))};
    for (size_t i = 0; i < 2; i++) {
        open_module(sources[i]);
        assert_true(ord_edit_move(builder, op_at("use")));
        assert_refused(ord_edit_erase(builder, op_at("box")), "'u.use'", "replace the uses first");
        assert_true(ord_edit_erase(builder, op_at("use")));
        assert_true(ord_edit_erase(builder, op_at("box")));
    }
}

TEST(an_erased_op_can_be_read_and_leads_nowhere)
{
    open_module(A B);
    const ord_op *a = op_at("a");
    ord_edit_erase(builder, a);
    ord_edit_erase(builder, op_at("b"));
    assert_string_equal(ord_op_name(a), "u.a");
    assert_null(ord_op_parent(a));
    assert_null(ord_op_next(a));
}

TEST(the_builder_keeps_its_place_when_the_op_there_is_erased)
{
    open_module(A B BOX(""));
    ord_builder_before(builder, op_at("b"));
    ord_edit_erase(builder, op_at("b"));
    assert_ptr_equal(ord_op_next(negate(value_at("a"))), op_at("box"));
    ord_builder_at_end(builder, body_of("box"));
    ord_edit_erase(builder, op_at("box"));
    assert_refused(negate(value_at("a")), "place", "erased");
}

/* The op has a result, a region and a block, unless it is NULL. */
static void assert_every_call_refuses(const ord_op *op, const char *why)
{
    const ord_value *value = op ? ord_op_result(op, 0) : NULL;
    const ord_region *region = op ? ord_op_region(op, 0) : NULL;
    const ord_block *block = op ? ord_region_entry(region) : NULL;
    assert_refused(ord_builder_before(builder, op), "op", why);
    assert_refused(ord_builder_at_end(builder, block), "block", why);
    assert_refused(negate(value), "field 'operand'", why);
    assert_refused(ord_build(builder, "cf.br", ORD_ARGS(ORD_ARG_NONE, ORD_ARG_BLOCK(block))),
                   "field 'dest'", why);
    assert_refused(ord_build_region(builder, op, "body"), "op", why);
    assert_refused(ord_build_block(builder, region, NO_TERMS), "region", why);
    assert_refused(ord_edit_attr(builder, op, "k", term("unit")), "op", why);
    assert_refused(ord_edit_replace_uses(builder, value, value_at("a")), "old", why);
    assert_refused(ord_edit_replace_uses(builder, value_at("a"), value), "with", why);
    assert_refused(ord_edit_move(builder, op), "op", why);
    assert_refused(ord_edit_erase(builder, op), "op", why);
}

#define FULL "%f = \"u.full\"() ({\n^b:\n}) {id = \"full\"} : () -> i32\n"

TEST(null_is_refused)
{
    open_module(A USE("%a"));
    assert_every_call_refuses(NULL, "NULL");
}

TEST(what_is_of_another_module_is_refused)
{
    open_module(A USE("%a"));
    ord_module *other = parse_in(context, FULL);
    assert_every_call_refuses(find_op(other, "full"), "another");
    ord_module_destroy(other);
}

TEST(what_is_inside_an_erased_op_is_refused)
{
    open_module(A USE("%a") BOX(FULL));
    const ord_op *full = op_at("full");
    assert_true(ord_edit_erase(builder, op_at("box")));
    assert_every_call_refuses(full, "erased");
}

TEST(every_call_fails_on_a_builder_that_could_not_be_made)
{
    open_module(A);
    const ord_op *op = op_at("a");
    assert_null(ord_module_create_empty(NULL));
    assert_null(ord_builder_create(NULL, report));
    assert_null(ord_builder_create(module, NULL));
    ord_builder_locate(NULL, (ord_position){1, 1});
    assert_int_equal(ord_builder_status(NULL), ORD_NO_MEMORY);
    assert_false(ord_builder_before(NULL, op) || ord_builder_at_end(NULL, NULL));
    assert_false(ord_build_term(NULL, "i1") || ord_build(NULL, "func.return", NULL));
    assert_false(ord_build_region(NULL, op, "body") || ord_build_block(NULL, NULL, NO_TERMS));
    assert_false(ord_edit_attr(NULL, op, "k", NULL) || ord_edit_replace_uses(NULL, NULL, NULL));
    assert_false(ord_edit_move(NULL, op) || ord_edit_erase(NULL, op));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODULE_CASE(a_declared_attribute_is_a_property_and_any_other_is_not),
        MODULE_CASE(an_attribute_is_replaced_and_removed_where_it_stands),
        MODULE_CASE(a_term_of_another_module_is_copied),
        MODULE_CASE(a_part_of_a_term_is_no_attribute),
        MODULE_CASE(attributes_cannot_be_nested_without_bound),
        MODULE_CASE(every_use_is_replaced_at_any_depth),
        MODULE_CASE(builders_of_one_module_see_the_uses_that_each_makes),
        MODULE_CASE(an_op_moves_to_the_place_of_the_builder),
        MODULE_CASE(an_op_does_not_move_into_itself),
        MODULE_CASE(a_branch_does_not_leave_the_region_of_its_successors),
        MODULE_CASE(an_op_is_erased_only_once_nothing_outside_uses_it),
        MODULE_CASE(a_use_that_was_moved_out_keeps_an_op_from_being_erased),
        MODULE_CASE(an_erased_op_can_be_read_and_leads_nowhere),
        MODULE_CASE(the_builder_keeps_its_place_when_the_op_there_is_erased),
        MODULE_CASE(null_is_refused),
        MODULE_CASE(what_is_of_another_module_is_refused),
        MODULE_CASE(what_is_inside_an_erased_op_is_refused),
        MODULE_CASE(every_call_fails_on_a_builder_that_could_not_be_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

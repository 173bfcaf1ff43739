/* The builder's parameters: which an op has, how they are given, and what is refused. */
#include "builder/fixture.h"

#define OPTIONAL .arity = ORD_OPTIONAL
#define VARIADIC .arity = ORD_VARIADIC
#define OMITTED .marker = ORD_NONE_BY_DEFAULT
#define INFERRED .marker = ORD_INFER_TYPE

static const ord_op_def mixed = {
    .name = "t.mixed",
    .fields = ORD_FIELDS(ORD_RESULT("out", NULL), ORD_OPERAND("in", NULL),
                         ORD_REGION("body", ORD_ANY_BLOCKS), ORD_ATTRIBUTE("key", NULL),
                         ORD_OPERAND("maybe", NULL, OPTIONAL),
                         ORD_OPERAND("mask", NULL, OPTIONAL, OMITTED),
                         ORD_RESULT("count", ORD_IS("index"), INFERRED)),
};

static const ord_op_def lists = {
    .name = "t.lists",
    .fields = ORD_FIELDS(ORD_OPERAND("a", NULL, VARIADIC), ORD_RESULT("r", NULL, OPTIONAL),
                         ORD_OPERAND("b", NULL), ORD_RESULT("s", NULL, VARIADIC),
                         ORD_OPERAND("c", NULL, OPTIONAL)),
};

static const ord_value *x, *y;
static const ord_term *i32, *key;

static void open_with_values(void)
{
    define(&mixed);
    define(&lists);
    open_module("%0 = \"u.x\"() {id = \"x\"} : () -> i32\n%1 = \"u.y\"() {id = \"y\"} : () -> f32");
    x = value_at("x");
    y = value_at("y");
    i32 = term("i32");
    key = term("7 : i8");
}

#define REQUIRED ORD_ARG_TERM(i32), ORD_ARG_VALUE(x), ORD_ARG_TERM(key)

static void assert_undefinable(const ord_field *fields, const char *field, const char *fix)
{
    ord_op_def def = {.name = "t.wrong", .fields = fields};
    assert_int_equal(ord_context_register(context, &def, report), ORD_INVALID);
    assert_report("bad-definition", field, fix);
    assert_null(ord_context_parameter(context, "t.wrong", 0));
}

TEST(marked_fields_follow_all_unmarked_parameters)
{
    assert_undefinable(ORD_FIELDS(ORD_RESULT("r", ORD_IS("i1"), INFERRED), ORD_OPERAND("a", NULL)),
                       "field 'r'", "move 'r' after 'a'");
    assert_undefinable(
        ORD_FIELDS(ORD_OPERAND("m", NULL, OPTIONAL, OMITTED), ORD_ATTRIBUTE("k", NULL)),
        "field 'm'", "move 'm' after 'k'");
}

TEST(only_an_optional_field_is_none_by_default)
{
    assert_undefinable(ORD_FIELDS(ORD_OPERAND("a", NULL, OMITTED)), "field 'a'", "ORD_OPTIONAL");
    assert_undefinable(ORD_FIELDS(ORD_RESULT("r", NULL, VARIADIC, OMITTED)), "field 'r'",
                       "ORD_OPTIONAL");
    assert_undefinable(ORD_FIELDS(ORD_REGION("g", ORD_ANY_BLOCKS, OPTIONAL, OMITTED)), "field 'g'",
                       "take it out");
}

TEST(an_inferred_result_is_single_and_has_one_type)
{
    assert_undefinable(ORD_FIELDS(ORD_RESULT("r", NULL, INFERRED)), "field 'r'", "ORD_IS");
    assert_undefinable(ORD_FIELDS(ORD_RESULT("r", &ord_is_float, INFERRED)), "field 'r'", "ORD_IS");
    assert_undefinable(ORD_FIELDS(ORD_RESULT("r", ORD_IS("1 : i8"), INFERRED)), "field 'r'",
                       "ORD_IS");
    assert_undefinable(ORD_FIELDS(ORD_RESULT("r", ORD_IS("i1"), VARIADIC, INFERRED)), "field 'r'",
                       "take the marker out");
    assert_undefinable(ORD_FIELDS(ORD_OPERAND("a", ORD_IS("i1"), INFERRED)), "field 'a'",
                       "take the marker out");
}

TEST(parameters_are_the_fields_but_regions_in_their_order)
{
    define(&mixed);
    char names[LIST_SIZE] = "";
    const ord_field *field;
    for (size_t i = 0; (field = ord_context_parameter(context, "t.mixed", i)); i++)
        add_word(names, "%s%s", field->name, field->marker ? "=" : "");
    assert_string_equal(names, "out in key maybe mask= count=");
    assert_null(ord_context_parameter(context, "t.mixed", SIZE_MAX));
    assert_null(ord_context_parameter(context, "t.unknown", 0));
    assert_null(ord_context_parameter(context, NULL, 0));
    assert_null(ord_context_parameter(NULL, "t.mixed", 0));
}

TEST(accessors_return_what_the_builder_was_given)
{
    open_with_values();
    const ord_op *op = ord_build(
        builder, "t.mixed", ORD_ARGS(REQUIRED, ORD_ARG_NONE, ORD_ARG_VALUE(y, .name = "mask")));
    assert_ptr_equal(ord_op_type(op, "out"), i32);
    assert_ptr_equal(ord_op_value(op, "in"), x);
    assert_ptr_equal(ord_op_attr(op, "key"), key);
    assert_null(ord_op_value(op, "maybe"));
    assert_ptr_equal(ord_op_value(op, "mask"), y);
    assert_int_equal(ord_term_kind(ord_op_type(op, "count")), ORD_TYPE_INDEX);
    assert_int_equal(ord_op_regions(op, "body").count, 1);
    assert_prints("<{key = 7 : i8, operandSegmentSizes = array<i32: 1, 0, 1>}>");
    assert_valid();
    assert_int_equal(ord_builder_status(builder), ORD_OK);
}

TEST(any_parameter_may_be_given_by_name_in_any_order)
{
    open_with_values();
    const ord_op *op = ord_build(
        builder, "t.mixed",
        ORD_ARGS(ORD_ARG_TERM(i32), ORD_ARG_NONE_FOR("maybe"), ORD_ARG_TERM(key, .name = "key"),
                 ORD_ARG_TERM(term("index"), .name = "count"), ORD_ARG_VALUE(y, .name = "in")));
    assert_ptr_equal(ord_op_value(op, "in"), y);
    assert_int_equal(ord_op_num_operands(op), 1);
    assert_valid();
}

static void assert_values(const ord_op *op, const char *field, ord_values given)
{
    ord_values found = ord_op_values(op, field);
    assert_int_equal(found.count, given.count);
    for (size_t i = 0; i < given.count; i++)
        assert_ptr_equal(found.items[i], given.items[i]);
}

static void assert_types(const ord_op *op, const char *field, ord_terms given)
{
    ord_values found = ord_op_values(op, field);
    assert_int_equal(found.count, given.count);
    for (size_t i = 0; i < given.count; i++)
        assert_ptr_equal(ord_value_type(found.items[i]), given.items[i]);
}

TEST(segment_sizes_fit_every_mix_of_counts)
{
    open_with_values();
    const ord_value *values[] = {x, y, y, x};
    const ord_term *types[] = {i32, term("f64"), term("i1"), term("index")};
    for (size_t mix = 0; mix < 64; mix++) {
        ord_values a = {values, mix % 4}, c = {values + 1, mix / 4 % 2};
        ord_terms r = {types + 3, mix / 8 % 2}, s = {types, mix / 16};
        const ord_op *op = ord_build(builder, "t.lists",
                                     ORD_ARGS(ORD_ARG_VALUES(a), ORD_ARG_TERMS(r), ORD_ARG_VALUE(y),
                                              ORD_ARG_TERMS(s), ORD_ARG_VALUES(c)));
        assert_values(op, "a", a);
        assert_values(op, "b", VALUES(y));
        assert_values(op, "c", c);
        assert_types(op, "r", r);
        assert_types(op, "s", s);
    }
    assert_prints("<{operandSegmentSizes = array<i32: 3, 1, 0>, "
                  "resultSegmentSizes = array<i32: 1, 2>}>");
    assert_valid();
}

TEST(one_list_needs_no_segment_sizes)
{
    open_with_values();
    ord_build(builder, "func.return", ORD_ARGS(ORD_ARG_VALUES(VALUES(x, y))));
    assert_prints("\"func.return\"(%0, %1) : (i32, f32) -> ()");
}

TEST(an_op_without_properties_gets_its_attributes_in_braces)
{
    ord_op_def bare = lists;
    bare.name = "t.bare";
    bare.traits = ORD_TRAITS(&ord_trait_no_properties);
    define(&bare);
    open_with_values();
    ord_build(
        builder, "t.bare",
        ORD_ARGS(ORD_ARG_VALUE(x), ORD_ARG_NONE, ORD_ARG_VALUE(y), ORD_ARG_NONE, ORD_ARG_NONE));
    assert_prints("\"t.bare\"(%0, %1) {operandSegmentSizes = array<i32: 1, 1, 0>, ");
    assert_valid();
}

TEST(an_attribute_may_share_the_name_of_an_operand)
{
    ord_op_def twin = {.name = "t.twin",
                       .fields = ORD_FIELDS(ORD_OPERAND("v", NULL), ORD_ATTRIBUTE("v", NULL))};
    define(&twin);
    open_with_values();
    const ord_op *op = ord_build(
        builder, "t.twin", ORD_ARGS(ORD_ARG_TERM(key, .name = "v"), ORD_ARG_VALUE(x, .name = "v")));
    assert_ptr_equal(ord_op_value(op, "v"), x);
    assert_ptr_equal(ord_op_attr(op, "v"), key);
}

#define MIXED(...) ord_build(builder, "t.mixed", ORD_ARGS(__VA_ARGS__))

TEST(a_marked_parameter_goes_only_by_name)
{
    open_with_values();
    assert_refused(MIXED(REQUIRED, ORD_ARG_NONE, ORD_ARG_VALUE(y)), "field 'mask'",
                   "add .name = \"mask\"");
}

TEST(each_required_parameter_is_given_once)
{
    open_with_values();
    assert_refused(MIXED(REQUIRED), "field 'maybe'", "pass ORD_ARG_NONE");
    assert_refused(ord_build(builder, "t.mixed", NULL), "field 'out'",
                   "out, in, key, maybe, mask (by name), count (by name)");
    assert_refused(MIXED(REQUIRED, ORD_ARG_NONE, ORD_ARG_VALUE(x, .name = "in")), "field 'in'",
                   "drop one");
    assert_refused(MIXED(REQUIRED, ORD_ARG_NONE_FOR("mask"), ORD_ARG_NONE), "argument #4",
                   "a name");
    assert_refused(ord_build(builder, "func.return", ORD_ARGS(ORD_ARG_NONE, ORD_ARG_NONE)),
                   "argument #1", "parameters are: operands");
}

TEST(a_name_is_that_of_a_parameter)
{
    open_with_values();
    assert_refused(MIXED(REQUIRED, ORD_ARG_NONE_FOR("body")), "field 'body'", "parameters are");
    assert_refused(MIXED(REQUIRED, ORD_ARG_NONE_FOR("two\nlines")), "field 'two", "parameters are");
    assert_refused(ord_build(builder, "t.mixd", NULL), "'t.mixd'", "load its dialect");
    assert_refused(ord_build(builder, NULL, NULL), "name", "correct it");
}

TEST(an_argument_suits_the_kind_and_arity_of_its_field)
{
    open_with_values();
    assert_refused(MIXED(REQUIRED, ORD_ARG_TERM(i32)), "field 'maybe'", "ORD_ARG_VALUE(");
    assert_refused(MIXED(REQUIRED, {.kind = 99}), "field 'maybe'", "ORD_ARG_VALUE(");
    assert_refused(MIXED(REQUIRED, ORD_ARG_VALUES(VALUES(x, y))), "field 'maybe'", "at most 1");
    assert_refused(MIXED(REQUIRED, ORD_ARG_VALUES({NULL, 1})), "field 'maybe'", "ORD_ARG_VALUE(");
    assert_refused(MIXED(REQUIRED, ORD_ARG_VALUE(NULL)), "field 'maybe'", "NULL");
    assert_refused(MIXED(ORD_ARG_NONE, ORD_ARG_VALUE(x), ORD_ARG_TERM(key), ORD_ARG_NONE),
                   "field 'out'", "ORD_ARG_TERM(");
    assert_refused(MIXED(ORD_ARG_TERM(key), ORD_ARG_VALUE(x), ORD_ARG_TERM(i32), ORD_ARG_NONE),
                   "field 'out'", "order of the arguments");
}

TEST(a_type_given_for_an_inferred_result_is_the_inferred_one)
{
    open_with_values();
    assert_refused(MIXED(REQUIRED, ORD_ARG_NONE, ORD_ARG_TERM(i32, .name = "count")),
                   "field 'count'", "leave it out");
    assert_refused(MIXED(REQUIRED, ORD_ARG_NONE, ORD_ARG_TERM(NULL, .name = "count")),
                   "field 'count'", "leave it out");
}

TEST(the_builder_leaves_constraints_to_the_verifier)
{
    open_with_values();
    ord_builder_locate(builder, (ord_position){40, 2});
    assert_non_null(ord_build(builder, "arith.addi",
                              ORD_ARGS(ORD_ARG_VALUE(y), ORD_ARG_VALUE(x), ORD_ARG_TERM(i32))));
    assert_int_equal(ord_module_verify(module, 0, report), ORD_INVALID);
    assert_holds(errors(), "40:operand-type");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODULE_CASE(marked_fields_follow_all_unmarked_parameters),
        MODULE_CASE(only_an_optional_field_is_none_by_default),
        MODULE_CASE(an_inferred_result_is_single_and_has_one_type),
        MODULE_CASE(parameters_are_the_fields_but_regions_in_their_order),
        MODULE_CASE(accessors_return_what_the_builder_was_given),
        MODULE_CASE(any_parameter_may_be_given_by_name_in_any_order),
        MODULE_CASE(segment_sizes_fit_every_mix_of_counts),
        MODULE_CASE(one_list_needs_no_segment_sizes),
        MODULE_CASE(an_op_without_properties_gets_its_attributes_in_braces),
        MODULE_CASE(an_attribute_may_share_the_name_of_an_operand),
        MODULE_CASE(a_marked_parameter_goes_only_by_name),
        MODULE_CASE(each_required_parameter_is_given_once),
        MODULE_CASE(a_name_is_that_of_a_parameter),
        MODULE_CASE(an_argument_suits_the_kind_and_arity_of_its_field),
        MODULE_CASE(a_type_given_for_an_inferred_result_is_the_inferred_one),
        MODULE_CASE(the_builder_leaves_constraints_to_the_verifier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

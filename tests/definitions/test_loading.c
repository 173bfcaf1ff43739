/* Loading dialects into contexts, through the public headers. */
#include "verify/fixture.h"

#include <ordeal/dialect.h>
#include <ordeal/transform.h>

static const ord_term_def box[] = {
    {.name = "t.box", .fields = ORD_FIELDS(ORD_PARAMETER("item", NULL))}};
static const ord_op_def old_ops[] = {{.name = "t.op"}, {.name = "t.gone"}};
static const ord_op_def new_ops[] = {
    {.name = "t.op", .fields = ORD_FIELDS(ORD_RESULT("out", ORD_IS("i32")))}};
static const ord_op_def wrong_ops[] = {
    {.name = "t.fine"},
    {.name = "t.op", .fields = ORD_FIELDS(ORD_OPERAND("a", NULL), ORD_RESULT("a", NULL))}};

static const ord_dialect_def old_def = {.name = "t", ORD_OPS(old_ops), ORD_TYPES(box)};
static const ord_dialect_def new_def = {.name = "t", ORD_OPS(new_ops)};
static const ord_dialect_def wrong_def = {.name = "t", ORD_OPS(wrong_ops)};

#define OLD_USE "\"t.op\"() {a = !t.box<i1>} : () -> ()\n\"t.gone\"() : () -> ()"

static ord_status load(const ord_dialect_def *def, unsigned flags)
{
    ord_dialect *dialect = ord_dialect_create(def);
    ord_report_clear(report);
    ord_status status = ord_dialect_load(dialect, context, flags, report);
    ord_dialect_destroy(dialect);
    return status;
}

static ord_module *parse(const ord_context *in, const char *text)
{
    ord_module *module;
    ord_module_parse(in, (ord_source){text, strlen(text), 1}, report, &module);
    return module;
}

static void assert_says(const char *code, const char *words)
{
    assert_int_equal(ord_report_num_diagnostics(report), 1);
    assert_string_equal(ord_report_diagnostic(report, 0)->code, code);
    assert_non_null(strstr(ord_report_diagnostic(report, 0)->message, words));
    ord_report_clear(report);
}

TEST(an_op_of_a_loaded_dialect_is_defined_there)
{
    verify("\"t.po\"() : () -> ()");
    assert_string_equal(errors(), "");
    assert_int_equal(load(&old_def, 0), ORD_OK);
    verify("\"t.po\"() : () -> ()");
    assert_string_equal(errors(), "1:unknown-op");
}

TEST(a_partial_dialect_allows_other_ops_and_types)
{
    static const ord_dialect_def def = {.name = "t", ORD_OPS(new_ops), .is_partial = true};
    assert_int_equal(load(&def, 0), ORD_OK);
    verify("\"t.po\"() {a = !t.other<?>} : () -> ()\n\"t.op\"() : () -> ()");
    assert_string_equal(errors(), "2:result-count");
}

TEST(loading_twice_equals_loading_once)
{
    ord_dialect *dialect = ord_dialect_create(&old_def);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ord_dialect_load(dialect, context, 0, report), ORD_OK);
        verify(OLD_USE);
        assert_string_equal(errors(), "");
    }
    ord_dialect_destroy(dialect);
}

TEST(a_second_context_needs_reload)
{
    ord_dialect *dialect = ord_dialect_create(&new_def);
    ord_context *first = ord_context_create();
    assert_int_equal(ord_dialect_load(dialect, first, 0, report), ORD_OK);
    assert_int_equal(ord_dialect_load(dialect, context, 0, report), ORD_INVALID);
    assert_says("already-loaded", "pass ORD_RELOAD");
    verify("\"t.op\"() : () -> ()");
    assert_string_equal(errors(), "");

    assert_int_equal(ord_dialect_load(dialect, context, ORD_RELOAD, report), ORD_OK);
    verify("\"t.op\"() : () -> ()");
    assert_string_equal(errors(), "1:result-count");
    /* The first keeps what it has loaded, but is no longer the one that is remembered. */
    ord_report_clear(report);
    assert_non_null(ord_context_parameter(first, "t.op", 0));
    assert_int_equal(ord_dialect_load(dialect, first, 0, report), ORD_INVALID);
    ord_context_destroy(first);
    ord_dialect_destroy(dialect);
}

TEST(a_new_context_is_not_taken_for_a_destroyed_one)
{
    ord_dialect *dialect = ord_dialect_create(&new_def);
    assert_int_equal(ord_dialect_load(dialect, context, 0, report), ORD_OK);
    ord_context_destroy(context);
    context = ord_context_create();
    assert_int_equal(ord_dialect_load(dialect, context, 0, report), ORD_INVALID);
    ord_dialect_destroy(dialect);
}

TEST(a_reload_replaces_all_and_modules_keep_their_definitions)
{
    assert_int_equal(load(&old_def, 0), ORD_OK);
    ord_module *module = parse(context, OLD_USE);
    assert_int_equal(load(&new_def, 0), ORD_INVALID);
    assert_says("already-loaded", "ORD_RELOAD");
    assert_int_equal(load(&new_def, ORD_RELOAD), ORD_OK);

    verify("\"t.op\"() : () -> ()\n\"t.gone\"() : () -> ()");
    assert_string_equal(errors(), "1:result-count 2:unknown-op");
    ord_report_clear(report);
    assert_null(parse(context, OLD_USE));
    assert_says("invalid-type", "one in the dialect 't'");

    ord_context_destroy(context);
    context = NULL;
    assert_int_equal(ord_module_verify(module, 0, report), ORD_OK);
    ord_module_destroy(module);
}

static void no_effects(const ord_op *op, ord_effects *effects, void *user)
{
    (void)op;
    (void)effects;
    (void)user;
}

static ord_applied succeed(const ord_op *op, ord_builder *rewriter, ord_transform *transform,
                           void *user)
{
    (void)op;
    (void)rewriter;
    (void)transform;
    (void)user;
    return ORD_APPLIED;
}

TEST(a_module_stays_valid_when_a_reload_ends_its_interfaces)
{
    ord_transform_model transform = {.apply = succeed,
                                     .allows_repeated_handles = ord_repeats_are_refused};
    assert_int_equal(load(&old_def, 0), ORD_OK);
    ord_module *module = parse(context, OLD_USE);
    ord_context_attach_effects(context, "t.op", &(ord_effects_model){.get_effects = no_effects},
                               report);
    assert_int_equal(ord_context_attach_transform(context, "t.op", &transform, report), ORD_OK);
    assert_int_equal(load(&old_def, ORD_RELOAD), ORD_OK);
    assert_int_equal(ord_module_verify(module, 0, report), ORD_OK);
    ord_module_destroy(module);
}

TEST(a_failed_load_changes_nothing)
{
    assert_int_equal(load(&wrong_def, 0), ORD_INVALID);
    assert_says("bad-definition", "'t.op', field 'a'");
    verify("%0 = \"t.fine\"() : () -> i32\n\"t.anything\"() : () -> ()");
    assert_string_equal(errors(), "");

    assert_int_equal(load(&old_def, 0), ORD_OK);
    assert_int_equal(load(&wrong_def, ORD_RELOAD), ORD_INVALID);
    verify(OLD_USE "\n\"t.fine\"() : () -> ()");
    assert_string_equal(errors(), "3:unknown-op");
}

TEST(a_built_in_dialect_keeps_its_ops)
{
    static const ord_op_def ops[] = {{.name = "arith.addi"}, {.name = "arith.mine"}};
    static const ord_dialect_def def = {.name = "arith", ORD_OPS(ops)};
    assert_int_equal(load(&def, 0), ORD_OK);
    verify("\"arith.addi\"() : () -> ()\n%0 = \"arith.mine\"() : () -> i1");
    assert_string_equal(errors(), "1:operand-count 1:result-count 2:result-count");
}

#define USES(attribute) ORD_TRAIT_SYMBOL_USE(attribute, "builtin.module", NULL)

TEST(a_stock_trait_needs_its_field)
{
    const ord_trait *traits[] = {USES("from"), &ord_trait_symbol, &ord_trait_symbol_table,
                                 ORD_TRAIT_TERMINATED_BY("t.end")};
    const char *wanted[] = {"field 'from'", "field 'sym_name'", "a region field", "a region field"};
    for (size_t i = 0; i < 4; i++) {
        ord_op_def def = {.name = "t.op", .traits = ORD_TRAITS(traits[i])};
        assert_int_equal(ord_context_register(context, &def, report), ORD_INVALID);
        assert_says("bad-definition", wanted[i]);
    }
}

static const ord_op_def connect = {
    .name = "t.connect",
    .fields = ORD_FIELDS(ORD_ATTRIBUTE("from", NULL), ORD_ATTRIBUTE("to", NULL)),
    .traits = ORD_TRAITS(USES("from"), USES("to"))};

TEST(an_op_may_use_two_symbols)
{
    define(&connect);
    verify("\"builtin.module\"() <{sym_name = \"a\"}> ({^body:}) : () -> ()\n"
           "\"t.connect\"() {from = @a, to = @a} : () -> ()\n"
           "\"t.connect\"() {from = @a, to = @b} : () -> ()\n"
           "\"t.connect\"() {from = @b, to = @c} : () -> ()");
    assert_string_equal(errors(), "3:undefined-symbol 4:undefined-symbol 4:undefined-symbol");
}

TEST(a_type_is_an_element_only_if_it_says_so)
{
    static const ord_term_def types[] = {{.name = "t.cell", .is_element = true}, {.name = "t.key"}};
    static const ord_dialect_def def = {.name = "t", ORD_TYPES(types)};
    assert_int_equal(load(&def, 0), ORD_OK);
    verify("%0:2 = \"u.op\"() : () -> (memref<2x!t.cell>, tensor<2x!t.key>)");
    assert_null(parse(context, "%0 = \"u.op\"() : () -> memref<2x!t.key>"));
    assert_says("invalid-type", "defined to be an element");
}

TEST(a_predicate_of_irdl_stands_for_a_constraint_in_c)
{
    ord_module *irdl =
        parse(context, "\"irdl.dialect\"() <{sym_name = \"t\"}> ({\n"
                       "\"irdl.operation\"() <{sym_name = \"op\"}> ({\n"
                       "%0 = \"irdl.c_pred\"() <{pred = \"isFloat\"}> : () -> !irdl.attribute\n"
                       "\"irdl.attributes\"(%0) <{attributeValueNames = [\"type\"]}>"
                       " : (!irdl.attribute) -> ()\n}) : () -> ()\n}) : () -> ()");
    ord_dialect *dialect;
    assert_int_equal(ord_dialect_from_irdl(irdl, NULL, report, &dialect), ORD_INVALID);
    assert_string_equal(errors(), "3:bad-definition");
    const ord_predicate predicates[] = {{"isFloat", &ord_is_float}, {0}};
    assert_int_equal(ord_dialect_from_irdl(irdl, predicates, report, &dialect), ORD_OK);
    ord_module_destroy(irdl);
    assert_int_equal(ord_dialect_load(dialect, context, 0, report), ORD_OK);
    ord_dialect_destroy(dialect);
    verify("\"t.op\"() {type = f32} : () -> ()\n\"t.op\"() {type = i32} : () -> ()");
    assert_string_equal(errors(), "2:attribute-kind");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_op_of_a_loaded_dialect_is_defined_there),
        CASE(a_partial_dialect_allows_other_ops_and_types),
        CASE(loading_twice_equals_loading_once),
        CASE(a_second_context_needs_reload),
        CASE(a_new_context_is_not_taken_for_a_destroyed_one),
        CASE(a_reload_replaces_all_and_modules_keep_their_definitions),
        CASE(a_module_stays_valid_when_a_reload_ends_its_interfaces),
        CASE(a_failed_load_changes_nothing),
        CASE(a_built_in_dialect_keeps_its_ops),
        CASE(a_stock_trait_needs_its_field),
        CASE(an_op_may_use_two_symbols),
        CASE(a_type_is_an_element_only_if_it_says_so),
        CASE(a_predicate_of_irdl_stands_for_a_constraint_in_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

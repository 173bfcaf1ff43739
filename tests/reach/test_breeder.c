/* The breeder against a verifier that is written here, and speaks as MLIR's do. */
#include "ir/walk.h"
#include "reach/reach.h"
#include "schema/fixture.h"
#include "system/fatal.h"
#include "text/print.h"

#include <setjmp.h>

#include <cmocka.h>

static const char definitions[] =
    "{'format':1,'dialects':[{'name':'m','namespace':'m'}],'rules':["
    "{'summary':'tensor','predicate':'isa<::mlir::RankedTensorType>($_self)'},"
    "{'summary':'list','predicate':'isa<::mlir::DenseI64ArrayAttr>($_self)'},"
    "{'summary':'any type','predicate':'true'},"
    "{'summary':'reference','predicate':'isa<::mlir::FlatSymbolRefAttr>($_self)'},"
    "{'summary':'string','predicate':'isa<::mlir::StringAttr>($_self)'},"
    "{'summary':'handle','predicate':'isHandle($_self)'}],"
    "'traits':[{'name':'IsTerminator'},{'name':'HasParent','arguments':['m.map']},"
    "{'name':'HasParent','arguments':['m.ring']}],'ops':["
    "{'name':'m.close','class':'Close','operands':[{'name':'file','rule':5}]},"
    "{'name':'m.global','class':'Global','attributes':[{'name':'sym_name','rule':4}]},"
    "{'name':'m.load','class':'Load','attributes':[{'name':'global','rule':3}]},"
    "{'name':'m.map','class':'Map','operands':[{'name':'inputs','rule':0,'arity':'variadic'}],"
    "'regions':[{'name':'body','rule':2}]},"
    "{'name':'m.open','class':'Open','results':[{'name':'file','rule':5}]},"
    "{'name':'m.ring','class':'Ring','regions':[{'name':'body','rule':2}],'traits':[0,2]},"
    "{'name':'m.window','class':'Window','operands':[{'name':'input','rule':0}],"
    "'attributes':[{'name':'strides','rule':1}]},"
    "{'name':'m.yield','class':'Yield','operands':[{'name':'value','rule':2}],'traits':[0,1]}]}";

static ord_arena arena;
static ord_context *context;
static ord_schema *schema;

static const char *check_window(const ord_op *op)
{
    ord_ints shape = ord_type_shape(op->operands[0]->type);
    size_t strides = ord_attr_ints(ord_op_find_attr(op, "strides")).count;
    return shape.count != 6 ? ord_format(&arena, "expected rank 6, got %zu", shape.count)
           : strides != 11  ? ord_format(&arena, "expected 11 strides, got %zu", strides)
                            : NULL;
}

static const char *check_map(const ord_op *op)
{
    const ord_block *body = op->regions[0]->first;
    if (op->num_operands != 3)
        return "needs three inputs";
    if (!body || body->num_arguments != op->num_operands)
        return "needs a block argument for each input";
    for (size_t i = 0; i < op->num_operands; i++)
        if (body->arguments[i]->type != ord_type_element(op->operands[i]->type))
            return "block arguments must have the element types of the inputs";
    return ord_op_is(body->last, "m.yield") ? NULL : "expects regions to end with 'm.yield'";
}

static const char *check_handle(const char *place, const ord_term *type)
{
    const char *text = ord_term_show(&arena, type);
    return strcmp(text, "!m.file<2>") == 0
               ? NULL
               : ord_format(&arena, "%s #0 must be handle, but got '%s'", place, text);
}

static const char *check_load(const ord_module *module, const ord_op *op)
{
    ORD_WALK (walk, module->root)
        if (walk.event == ORD_ENTER_OP && ord_op_is(walk.op, "m.global") &&
            strcmp(ord_term_text(ord_op_find_attr(walk.op, "sym_name")),
                   ord_term_text(ord_op_find_attr(op, "global"))) == 0)
            return NULL;
    return "refers to no symbol";
}

static const char *check(const ord_module *module, const ord_op *op)
{
    if (ord_op_is(op, "m.close")) {
        const char *fault = check_handle("operand", op->operands[0]->type);
        return fault || ord_op_is(op->operands[0]->op, "m.open") ? fault
                                                                 : "must be defined by 'm.open'";
    }
    if (ord_op_is(op, "m.yield") && !ord_op_is(ord_op_parent(op), "m.map"))
        return "expects parent op 'm.map'";
    return ord_op_is(op, "m.window") ? check_window(op)
           : ord_op_is(op, "m.map")  ? check_map(op)
           : ord_op_is(op, "m.open") ? check_handle("result", op->results[0]->type)
           : ord_op_is(op, "m.load") ? check_load(module, op)
           : ord_op_is(op, "m.ring") ? "expects parent op 'm.ring'"
                                     : NULL;
}

/* Every specimen must parse. */
static ord_query verify(ord_span text)
{
    ord_query query = {text, .reply = ORD_ACCEPTED};
    ord_report *report = ord_fatal_report();
    ord_module *module;
    if (ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module))
        fail_msg("%s:\n%s", ord_report_diagnostic(report, 0)->message, text.text);
    ORD_WALK (walk, module->root) {
        const char *fault = walk.event == ORD_ENTER_OP ? check(module, walk.op) : NULL;
        if (fault && query.reply == ORD_ACCEPTED)
            query = (ord_query){text, .reply = ORD_REJECTED,
                                .error = ord_span_of(
                                    ord_format(&arena, "'%s' op %s", ord_op_name(walk.op), fault))};
    }
    ord_module_destroy(module);
    ord_report_destroy(report);
    return query;
}

/* Returns the names of the ops that were accepted within so many rounds. */
static const char *breed(uint64_t seed, size_t rounds, uint64_t *history)
{
    ord_spelling words[] = {{"!m.file<1>", true, "m", ""}, {"!m.file<2>", true, "m", ""}};
    ord_breeder *b = ord_breeder_create((ord_breeding){
        context, schema, {words, .count = 2}, &(ord_tool_facts){0}, &(ord_random){seed}});
    bool *is_accepted = ORD_NEW(&arena, bool, schema->ops.count);
    ord_buffer names = {.arena = &arena};
    for (size_t i = 0; i < rounds * schema->ops.count; i++) {
        size_t at = i % schema->ops.count;
        if (is_accepted[at] && i / schema->ops.count % 8)
            continue;
        ord_arena scratch = ord_fatal_arena();
        ord_offspring offspring = ord_breed(b, schema->ops.items[at], &scratch);
        ord_query query = verify(offspring.text);
        *history = ord_hash(query.text.text, query.text.length, *history);
        ord_depth depth = ord_depth_of(&scratch, &query, schema->ops.items[at]->name);
        ord_breeder_learn(b, offspring.specimen, &query, depth, &scratch);
        is_accepted[at] |= depth == ORD_NOT_STOPPED;
        ord_arena_release(&scratch);
    }
    for (size_t i = 0; i < schema->ops.count; i++)
        ord_buffer_put(&names, is_accepted[i] ? schema->ops.items[i]->name + 1 : "");
    ord_breeder_destroy(b);
    return ord_buffer_text(&names);
}

static void meets_rules_that_only_diagnostics_tell(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++)
        assert_string_equal(breed(seed, 800, &(uint64_t){0}),
                            ".close.global.load.map.open.window.yield");
}

static void breeds_the_same_from_one_seed(void **state)
{
    (void)state;
    uint64_t histories[3] = {0};
    for (size_t i = 0; i < ORD_COUNT(histories); i++)
        breed(i / 2, 50, &histories[i]);
    assert_int_equal(histories[0], histories[1]);
    assert_int_not_equal(histories[1], histories[2]);
}

static void tells_how_far_a_module_got(void **state)
{
    (void)state;
    static const struct {
        const char *error;
        uint32_t line;
        ord_depth depth;
    } cases[] = {
        {"'m.a' op operand #1 must be index, but got 'i1'", 2, ORD_STOPPED_EARLY},
        {"'m.a' op attribute 'n' failed to satisfy constraint: positive", 2, ORD_STOPPED_EARLY},
        {"'m.a' op failed to verify that all of {a, b} have same type", 2, ORD_STOPPED_EARLY},
        {"'m.a' op requires the same shape for all operands and results", 2, ORD_STOPPED_EARLY},
        {"'m.a' op expects parent op 'm.b'", 2, ORD_STOPPED_EARLY},
        {"'m.a' op expects region #0 to have 0 or 1 blocks", 2, ORD_STOPPED_EARLY},
        {"'m.a' op result must be of logical type", 2, ORD_STOPPED_LATE},
        {"'i32' is too wide", 2, ORD_STOPPED_LATE},
        {"too wide", 1, ORD_STOPPED_ELSEWHERE},
        {"too wide", 0, ORD_STOPPED_ELSEWHERE},
        {"'m.ab' op is too wide", 2, ORD_STOPPED_ELSEWHERE}};
    ord_span text = ord_span_of("%0 = \"m.ab\"() : () -> i1\n\"m.a\"(%0) : (i1) -> ()\n");
    for (size_t i = 0; i < ORD_COUNT(cases); i++) {
        ord_query query = {text, .reply = ORD_REJECTED, .error = ord_span_of(cases[i].error),
                           .error_line = cases[i].line};
        if (ord_depth_of(&arena, &query, "m.a") != cases[i].depth)
            fail_msg("%s", cases[i].error);
    }
    ord_query accepted = {text, .reply = ORD_ACCEPTED};
    assert_int_equal(ord_depth_of(&arena, &accepted, "m.a"), ORD_NOT_STOPPED);
    assert_int_equal(ord_depth_of(&arena, &accepted, "m.gone"), ORD_STOPPED_ELSEWHERE);
}

static void gleans_each_term_once_for_a_dialect(void **state)
{
    (void)state;
    ord_vocabulary words = {0};
    ord_gleaner gleaner = {&arena, context, &words, {.arena = &arena, .copy_keys = true}};
    for (int i = 0; i < 2; i++)
        ord_glean(&gleaner,
                  ord_span_of("%0:2 = \"m.a\"() <{k = #m.k<1>, s = @s}> : () -> (i1, !m.t)\n"
                              "\"m.b\"(%0#1) : (!m.t) -> ()\n"));
    assert_int_equal(words.count, 2);
    assert_string_equal(words.items[0].text, "!m.t");
    assert_string_equal(words.items[1].text, "#m.k<1>");
    assert_string_equal(words.items[1].dialect, "m");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(meets_rules_that_only_diagnostics_tell),
                                       cmocka_unit_test(breeds_the_same_from_one_seed),
                                       cmocka_unit_test(tells_how_far_a_module_got),
                                       cmocka_unit_test(gleans_each_term_once_for_a_dialect)};
    arena = ord_fatal_arena();
    context = ord_context_create();
    schema = ord_schema_create(&arena);
    add_definitions(schema, definitions);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return failures;
}

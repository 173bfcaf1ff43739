/* The reducer against predicates on the text. Every run also holds it to its promises: each text
 * that it asks about is new and is smaller than the best one, and a second run asks the same. */
#include "reduce/reduce.h"
#include "support/map.h"
#include "system/fatal.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

#define CAST "\"builtin.unrealized_conversion_cast\""
#define NEEDS(...) .needs = {__VA_ARGS__}

typedef struct trial {
    const char *name, *input;
    size_t length;               /* Of an input that holds NULs. */
    const char *needs[4];        /* It fails while it holds all of these, */
    bool (*also)(ord_span text); /* and this agrees. */
    bool is_text, adds_no_fault, keeps_numbers;
    size_t stop_at, max_attempts;
    const char *result;
} trial;

typedef struct run {
    const trial *trial;
    ord_map asked;
    size_t attempts, best_lines, best_length;
    uint64_t history;
} run;

static size_t occurrences(ord_span text, const char *part)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.text[i] == *part &&
                 ord_span_starts((ord_span){text.text + i, text.length - i}, part);
    return count;
}

static bool ends_line(ord_span text)
{
    return text.length && text.text[text.length - 1] == '\n';
}

static size_t count_lines(ord_span text)
{
    return occurrences(text, "\n") + (text.length && !ends_line(text));
}

static ord_tried attempt(void *user, ord_span text)
{
    run *r = user;
    const trial *t = r->trial;
    assert_null(ord_map_get(&r->asked, text));
    *ord_map_at(&r->asked, text) = r;
    r->history = ord_hash(text.text, text.length, r->history);
    size_t lines = count_lines(text);
    bool only_ends_line = text.length == r->best_length + 1 && ends_line(text);
    assert_true(lines < r->best_lines ||
                (lines == r->best_lines && (text.length < r->best_length || only_ends_line)));

    if (++r->attempts == t->stop_at)
        return ORD_STOP_REDUCING;
    for (size_t i = 0; i < ORD_COUNT(t->needs) && t->needs[i]; i++)
        if (!occurrences(text, t->needs[i]))
            return ORD_FAILS_NO_MORE;
    if (t->also && !t->also(text))
        return ORD_FAILS_NO_MORE;
    r->best_lines = lines;
    r->best_length = text.length;
    return ORD_STILL_FAILS;
}

static run reduce(const trial *t)
{
    ord_arena arena = ord_fatal_arena();
    ord_context *context = t->is_text ? NULL : ord_context_create();
    ord_span input = {t->input, t->length ? t->length : strlen(t->input)};
    run r = {t, {.arena = &arena, .copy_keys = true}, 0, count_lines(input), input.length, 0};
    ord_reduction reduction = {context, t->adds_no_fault, t->keeps_numbers, attempt, .user = &r};
    ord_span result = ord_reduce(&reduction, &arena, input);
    if (!ord_span_is(result, t->result))
        fail_msg("%s: wanted\n%s\ngot\n%.*s", t->name, t->result, (int)result.length, result.text);
    size_t max_attempts = t->max_attempts ? t->max_attempts : 60;
    if (r.attempts > max_attempts)
        fail_msg("%s: wanted at most %zu attempts, got %zu", t->name, max_attempts, r.attempts);
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return r;
}

static void check(const trial *t)
{
    uint64_t history = reduce(t).history;
    assert_int_equal(history, reduce(t).history);
}

static const char function[] =
    "// A comment.\n"
    "\"builtin.module\"() ({\n"
    "  \"func.func\"() <{function_type = (i32, f32) -> i32, sym_name = \"f\"}> ({\n"
    "  ^entry(%a: i32, %b: f32):\n"
    "    %0 = \"t.first\"(%a) : (i32) -> i16 loc(\"here\":1:2)\n"
    "    %1 = \"t.second\"(%0, %b) {note = 1} : (i16, f32) -> i64\n"
    "    \"t.loop\"(%1) ({\n"
    "    ^body(%i: index):\n"
    "      %2 = \"t.bad\"(%i, %1, %b) {note = 2} : (index, i64, f32) -> i8 loc(\"there\")\n"
    "      \"t.yield\"(%2) : (i8) -> ()\n"
    "    }) : (i64) -> ()\n"
    "    \"func.return\"(%a) : (i32) -> ()\n"
    "  }) : () -> ()\n"
    "}) : () -> ()\n";

static bool has_types_in_step(ord_span text)
{
    return occurrences(text, "tensor<") == 2 &&
           (occurrences(text, "x640x") == 2 || occurrences(text, "<640x") == 2 ||
            occurrences(text, "<2x") == 2);
}

static bool has_one_name(ord_span text)
{
    return occurrences(text, "a_rather_long_name") == 2 || occurrences(text, "s0") == 2;
}

static bool has_signature_in_step(ord_span text)
{
    return !occurrences(text, "(i32, f32)") == !occurrences(text, "%arg1") &&
           occurrences(text, "f32") >= 2;
}

static bool uses_what_it_makes(ord_span text)
{
    return occurrences(text, "%") == 2 * occurrences(text, "t.make");
}

static bool has_no_last_newline(ord_span text)
{
    return !ends_line(text);
}

static bool is_balanced(ord_span text)
{
    return occurrences(text, "{") == occurrences(text, "}") &&
           occurrences(text, "(") == occurrences(text, ")");
}

static bool defines_what_it_uses(ord_span text)
{
    return is_balanced(text) && occurrences(text, "xf32>") == 2 &&
           occurrences(text, ": tensor<6") == 2 &&
           (occurrences(text, "%0 = t.make 1, 2, 3") || occurrences(text, "(%0: "));
}

static const trial trials[] = {
    {"one op alone", function, NEEDS("t.bad"), .max_attempts = 12,
     .result = "\"t.bad\"() : () -> ()\n"},
    {"operands from one cast", function, NEEDS("t.bad", "(index, i64, f32) ->"),
     .result = "%0:3 = " CAST "() : () -> (index, i64, f32)\n"
               "\"t.bad\"(%0#0, %0#1, %0#2) : (index, i64, f32) -> ()\n"},
    {"unwrapping", function, NEEDS("t.bad", "t.first"),
     .result = "\"t.first\"() : () -> ()\n\"t.bad\"() : () -> ()\n"},
    {"a parent", function, NEEDS("t.bad", "t.loop"),
     .result = "\"t.loop\"() ({\n  \"t.bad\"() : () -> ()\n}) : () -> ()\n"},
    {"a module in the root",
     "\"builtin.module\"() ({\n  \"builtin.module\"() ({\n    \"t.bad\"() : () -> ()\n"
     "  }) {t.flag} : () -> ()\n}) : () -> ()\n",
     NEEDS("  \"t.bad", "t.flag"),
     .result = "\"builtin.module\"() ({\n  \"t.bad\"() : () -> ()\n}) {t.flag} : () -> ()\n"},
    {"a location", function, NEEDS("t.bad", "there"),
     .result = "\"t.bad\"() : () -> () loc(\"there\")\n"},
    {"the wrapper", function, NEEDS("t.bad", "builtin.module"),
     .result = "\"builtin.module\"() ({\n  \"t.bad\"() : () -> ()\n}) : () -> ()\n"},
    {"a parameter", function, NEEDS("function_type", "^bb0", "f32)"), .also = has_signature_in_step,
     .result = "\"func.func\"() <{function_type = (f32) -> ()}> ({\n"
               "^bb0(%arg0: f32):\n}) : () -> ()\n"},
    {"a comment", function, NEEDS("// A comment."), .result = "// A comment.\n"},
    {"nothing to gain", function, NEEDS(function), .max_attempts = 600, .result = function},
    {"stopping at once", function, NEEDS("t.bad"), .stop_at = 1, .max_attempts = 1,
     .result = function},
    {"stopping later", "\"t.a\"() : () -> () // x\n\"t.b\"() : () -> ()\n", NEEDS("t.a"),
     .stop_at = 2, .max_attempts = 2, .result = "\"t.a\"() : () -> ()\n\"t.b\"() : () -> ()\n"},
    {"blocks and successors",
     "\"t.f\"() ({\n  \"t.br\"()[^a, ^b, ^c] : () -> ()\n"
     "^a:\n  \"t.x\"() : () -> ()\n^b:\n  \"t.y\"() : () -> ()\n^c:\n  \"t.z\"() : () -> ()\n"
     "}, {\n  \"t.w\"() : () -> ()\n}) : () -> ()\n",
     NEEDS("\"t.br\"()[^bb1"),
     .result = "\"t.f\"() ({\n  \"t.br\"()[^bb1] : () -> ()\n^bb1:\n}) : () -> ()\n"},
    {"segments",
     "%0:3 = " CAST "() : () -> (i1, i2, i3)\n"
     "\"t.bad\"(%0#0, %0#1, %0#2) <{operandSegmentSizes = array<i32: 1, 2>}> : (i1, i2, i3) -> "
     "()\n",
     NEEDS("Sizes", "i3) -> ()"),
     .result = "%0 = " CAST "() : () -> i3\n"
               "\"t.bad\"(%0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i3) -> ()\n"},
    {"neighbouring casts",
     "%0 = " CAST "() : () -> i1\n%1 = " CAST "() : () -> i2\n"
     "\"t.a\"(%0) : (i1) -> ()\n\"t.b\"(%1) : (i2) -> ()\n",
     NEEDS("(i1) ->", "(i2) ->"),
     .result = "%0:2 = " CAST "() : () -> (i1, i2)\n"
               "\"t.a\"(%0#0) : (i1) -> ()\n\"t.b\"(%0#1) : (i2) -> ()\n"},
    {"dead definers",
     "%0 = \"t.make\"() : () -> i1\n%1 = \"t.make\"() : () -> i1\n"
     "\"t.bad\"(%0, %1) : (i1, i1) -> ()\n",
     NEEDS("t.bad"), .also = uses_what_it_makes, .result = "\"t.bad\"() : () -> ()\n"},
    {"a cast into parameters",
     "\"t.f\"() <{function_type = (i1) -> ()}> ({\n^bb0(%arg0: i1):\n"
     "  %0 = " CAST "() : () -> i2\n  \"t.bad\"(%arg0, %0) : (i1, i2) -> ()\n}) : () -> ()\n",
     NEEDS("function_type = (i1", "^bb0(%arg0: i1", ": (i1, i2) -> ()\n}"),
     .result = "\"t.f\"() <{function_type = (i1, i2) -> ()}> ({\n^bb0(%arg0: i1, %arg1: i2):\n"
               "  \"t.bad\"(%arg0, %arg1) : (i1, i2) -> ()\n}) : () -> ()\n"},
    {"items", "\"t.bad\"() <{p = 1}> {a = [1, {b = array<i8: 5, 6, 7>, c}, 3], d} : () -> ()\n",
     NEEDS(" 6"), .result = "\"t.bad\"() {a = [{b = array<i8: 6>}]} : () -> ()\n"},
    {"layouts", "%0 = \"t.bad\"() : () -> memref<100x?x8xcomplex<f64>, strided<[?, 8, 1]>, 3>\n",
     NEEDS("?x"), .result = "%0 = \"t.bad\"() : () -> memref<?xi32>\n"},
    {"equal types", "%0:2 = \"t.bad\"() : () -> (tensor<7x640xbf16, 1>, tensor<7x640xbf16, 1>)\n",
     .also = has_types_in_step, NEEDS("f"),
     .result = "%0:2 = \"t.bad\"() : () -> (tensor<2xf32>, tensor<2xf32>)\n"},
    {"one type of two", "%0:2 = \"t.bad\"() : () -> (tensor<7xi8>, tensor<7xi8>)\n",
     NEEDS("(tensor<7xi8>, "), .result = "%0:2 = \"t.bad\"() : () -> (tensor<7xi8>, i8)\n"},
    {"numbers", "%0 = \"t.bad\"() {n = 4096 : i64} : () -> vector<4096x[30]xi8>\n",
     NEEDS("n = ", "x["), .result = "%0 = \"t.bad\"() {n = 1 : i64} : () -> vector<1x[1]xi8>\n"},
    {"numbers kept", "%0 = \"t.bad\"() {m, n = 4096 : i64} : () -> vector<4096x30xi8>\n",
     NEEDS("n = ", "i8"), .keeps_numbers = true,
     .result = "%0 = \"t.bad\"() {n = 4096 : i64} : () -> vector<4096x30xi8>\n"},
    {"names",
     "\"t.a\"() {sym_name = \"a_rather_long_name\"} : () -> ()\n"
     "\"t.b\"() {callee = @a_rather_long_name} : () -> ()\n",
     .also = has_one_name,
     .result = "\"t.a\"() {sym_name = \"s0\"} : () -> ()\n\"t.b\"() {callee = @s0} : () -> ()\n"},
    {"literals", "\"t.bad\"() {v = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> ()\n",
     NEEDS("dense<"), .result = "\"t.bad\"() {v = dense<0.0> : tensor<f32>} : () -> ()\n"},
    {"aliases of dialect attributes", "#m = #t.b<1>\n\"t.bad\"() {v = #t.a<#m>} : () -> ()\n",
     NEEDS("#t.a", "#t.b"), .result = "\"t.bad\"() {v = #t.a<#t.b<1>>} : () -> ()\n"},
    {"aliases", "#m = [1, 2]\n\"t.bad\"() {v = #t.a<#m>} : () -> ()\n", NEEDS("#t.a"),
     .result = "\"t.bad\"() {v = #t.a<[]>} : () -> ()\n"},
    {"resources",
     "\"t.bad\"() : () -> ()\n{-# dialect_resources: {builtin: {blob: \"0x0400000001\"}} #-}\n",
     NEEDS("t.bad"), .result = "\"t.bad\"() : () -> ()\n"},
    {"faults added",
     "%0 = \"arith.constant\"() <{value = 1 : i32}> : () -> i32\n"
     "%1 = \"arith.addi\"(%0, %0) {note} : (i32, i32) -> i32\n",
     NEEDS("addi"), .result = "\"arith.addi\"() : () -> ()\n"},
    {"no faults added",
     "%0 = \"arith.constant\"() <{value = 1 : i32}> : () -> i32\n"
     "%1 = \"arith.addi\"(%0, %0) {note} : (i32, i32) -> i32\n",
     NEEDS("addi"), .adds_no_fault = true,
     .result = "%0 = \"arith.constant\"() <{value = 1 : i32}> : () -> i32\n"
               "%1 = \"arith.addi\"(%0, %0) : (i32, i32) -> i32\n"},
    {"custom syntax",
     "module {\n"
     "  func.func @f(%a: i32, %b: f32, %c: i1) -> i32 attributes {x} {\n"
     "    %0 = arith.addi %a, %a : i32\n"
     "    scf.if %c {\n"
     "      t.bad %b : f32 loc(\"x\") // Here.\n"
     "    } else {\n"
     "      t.good\n"
     "    }\n"
     "    return %0 : i32\n"
     "  }\n"
     "}\n",
     NEEDS("func.func @f(", "%b: f32", "t.bad %b : f32", " {\n"), .also = is_balanced,
     .max_attempts = 150, .result = "func.func @f(%b: f32) {\n  t.bad %b : f32\n}\n"},
    {"a definer in custom syntax",
     "func.func @quite_a_long_name() {\n"
     "  %0 = t.make 1, 2, 3 : tensor<640x640xf32>\n"
     "  t.bad %0 : tensor<640x640xf32>\n"
     "}\n",
     NEEDS("func.func @q", ") {\n", "  t.bad %0 : tensor<6"), .also = defines_what_it_uses,
     .max_attempts = 150,
     .result = "func.func @q(%0: tensor<6x6xf32>) {\n  t.bad %0 : tensor<6x6xf32>\n}\n"},
    {"numbers kept in text", "t.spin 4096, 8 times\n", NEEDS("t.spin 4"), .keeps_numbers = true,
     .result = "t.spin 4096 8\n"},
    {"text that comes to parse", "}\n%long = \"t.bad\"() {a = 1} : () -> tensor<4xf32>\n",
     NEEDS(" = \"t.bad\"() ", ": () -> ", "f32"), .result = "%0 = \"t.bad\"() : () -> f32\n"},
    {"no context", "\"t.bad\"() : () -> ()\n", NEEDS("bad"), .is_text = true, .result = "bad\n"},
    {"no last newline", "a b\nc d", NEEDS("d"), .result = "d\n"},
    {"a failure at the end", "a b\nc d", NEEDS("d"), .also = has_no_last_newline, .result = "d"},
    {"empty input", "", .result = ""},
    {"NULs", "ML\xEFR\0\0)]\"\xFF\x01\0{<", 14, NEEDS("\xFF\x01"), .result = "\xFF\x01\n"},
};

static void makes_each_kind_of_cut(void **state)
{
    check(*state);
}

static void finds_one_op_among_many(void **state)
{
    (void)state;
    ord_arena arena = ord_fatal_arena();
    ord_buffer text = {.arena = &arena};
    for (int i = 0; i < 20000; i++) {
        if (i % 5000 == 0)
            ord_buffer_format(&text, "\"t.f\"() ({\n^entry(%%%d: i32):\n", i);
        ord_buffer_format(&text, "  %%%d = \"t.%s\"(%%%d) : (i32) -> i32\n", i + 1,
                          i == 12345 ? "bad" : "good", i);
        if (i % 5000 == 4999)
            ord_buffer_put(&text, "}) : () -> ()\n");
    }
    reduce(&(trial){"many ops", ord_buffer_text(&text), NEEDS("\"t.bad\"(%"), .max_attempts = 60,
                    .result = "%0 = " CAST "() : () -> i32\n\"t.bad\"(%0) : (i32) -> ()\n"});
    ord_arena_release(&arena);
}

static void finds_bytes_in_garbage(void **state)
{
    (void)state;
    enum { LENGTH = 50000 };
    char *text = test_malloc(LENGTH);
    static const struct {
        const char *alphabet;
        size_t size;
    } kinds[] = {{"a", 1}, {"(", 1}, {" ", 1}, {"\0\x80\"\\(){}<>,/ \n1x", 16}};
    for (size_t k = 0; k < ORD_COUNT(kinds); k++) {
        for (size_t i = 0; i < LENGTH; i++)
            text[i] = kinds[k].alphabet[ord_hash(&i, sizeof i, 0) % kinds[k].size];
        text[31000] = 'Q';
        reduce(&(trial){"garbage", text, LENGTH, NEEDS("Q"), .max_attempts = 200, .result = "Q\n"});
    }
    test_free(text);
}

int main(void)
{
    struct CMUnitTest tests[ORD_COUNT(trials) + 2] = {cmocka_unit_test(finds_one_op_among_many),
                                                      cmocka_unit_test(finds_bytes_in_garbage)};
    for (size_t i = 0; i < ORD_COUNT(trials); i++)
        tests[i + 2] = (struct CMUnitTest){.name = trials[i].name,
                                           .test_func = makes_each_kind_of_cut,
                                           .initial_state = (void *)&trials[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

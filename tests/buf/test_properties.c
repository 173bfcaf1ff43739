/* The properties of the passes that a campaign does not show, and the generator's yield. */
#include "core/mutate.h"
#include "lower/lower.h"
#include "oracles/behaviour.h"
#include "system/fatal.h"
#include "text/print.h"
#include "verify/fixture.h"

static ord_module *read_module(ord_span text)
{
    ord_module *module;
    assert_int_equal(
        ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module),
        ORD_OK);
    assert_int_equal(ord_module_verify(module, ORD_VERIFY_STRICT, report), ORD_OK);
    return module;
}

static ord_module *lowered(const char *pass, ord_span text)
{
    ord_module *module = read_module(text);
    assert_int_equal(ord_pass_apply(ord_pass_named(pass), ORD_USUAL_PASS_OPTIONS, module, report),
                     ORD_PASS_APPLIED);
    return module;
}

/* It destroys the module. */
static ord_span printed(ord_arena *arena, ord_module *module)
{
    ord_buffer text = {.arena = arena};
    ord_module_append(&text, module);
    ord_module_destroy(module);
    return ord_buffer_span(&text);
}

static ord_request request_for(uint64_t seed)
{
    static const char *const only[] = {ORD_BUF};
    return (ord_request){context, .random = ord_random_for(seed, 0), .subject = {only, 1}};
}

static ord_span generate(ord_arena *arena, uint64_t seed)
{
    ord_request request = request_for(seed);
    ord_buffer text = {.arena = arena};
    assert_int_equal(ord_generate(&request, &text), ORD_MUTANT_MADE);
    return printed(arena, read_module(ord_buffer_span(&text)));
}

TEST(most_programs_finish_and_each_pass_changes_a_fifth)
{
    enum { PROGRAMS = 100, MOST_PASSES = 16 };
    size_t finished = 0, changed[MOST_PASSES] = {0};
    for (uint64_t seed = 0; seed < PROGRAMS; seed++) {
        ord_arena arena = ord_fatal_arena();
        ord_span text = generate(&arena, seed);
        ord_module *module = read_module(text);
        ord_run_counts counts =
            ord_behaviour_record(&arena, module, (ord_behaviour_options){.trials = 2}).counts;
        ord_module_destroy(module);
        finished += counts.finished && !counts.trapped && !counts.inconclusive;
        for (size_t i = 0; ord_pass_at(i); i++)
            changed[i] +=
                !ord_span_equal(text, printed(&arena, lowered(ord_pass_at(i)->name, text)));
        ord_arena_release(&arena);
    }
    assert_in_range(finished, PROGRAMS * 4 / 5, PROGRAMS);
    for (size_t i = 0; ord_pass_at(i); i++)
        if (strcmp(ord_pass_at(i)->dialect, ORD_BUF) == 0)
            assert_in_range(changed[i], PROGRAMS / 5, PROGRAMS);
}

/* The types of the roots. */
static const char *decisions(ord_arena *arena, const char *pass, ord_span text)
{
    ord_module *module = lowered(pass, text);
    ord_buffer list = {.arena = arena};
    ORD_EACH_NESTED (op, module->root) {
        if (ord_op_is(op, "func.func"))
            ord_term_print(&list, ord_op_peek_attr(op, "function_type"), NULL, SIZE_MAX);
        if (ord_op_is(op, "buf.alloc"))
            ord_term_print(&list, op->results[0]->type, NULL, SIZE_MAX);
    }
    ord_module_destroy(module);
    return ord_buffer_text(&list);
}

TEST(an_extra_view_changes_no_decision)
{
    static const char *const passes[] = {"buf-storage-reuse", "buf-vector-locals",
                                         "buf-vector-rewrite"};
    for (uint64_t seed = 0; seed < 60; seed++) {
        ord_arena arena = ord_fatal_arena();
        ord_span plain = generate(&arena, seed), viewed = plain;
        for (uint64_t i = 0; i < 6; i++) {
            ord_request request = request_for(seed * 6 + i);
            request.parent = viewed;
            request.mutator = ord_mutator_named("interpose-view");
            ord_buffer text = {.arena = &arena};
            if (ord_mutate(&request, &text) == ORD_MUTANT_MADE)
                viewed = ord_buffer_span(&text);
        }
        assert_true(viewed.length > plain.length);
        for (size_t i = 0; i < ORD_COUNT(passes); i++)
            assert_string_equal(decisions(&arena, passes[i], plain),
                                decisions(&arena, passes[i], viewed));
        ord_arena_release(&arena);
    }
}

/* It destroys the module. */
static void run(ord_module *module, const ord_cells *arguments, size_t count)
{
    assert_int_equal(
        ord_module_run(module, (ord_invocation){"f", arguments, .num_arguments = count}, report),
        ORD_OK);
    ord_module_destroy(module);
}

/* Odd inputs take no part. Each thread gives the result as it finds it through each of two views.
 */
static ord_span reduction(ord_arena *arena, const char *kind, size_t threads)
{
    return ord_span_of(ord_format(
        arena,
        "!all = !buf.buffer<i32, [%zu]> !one = !buf.buffer<i32, [1]> !p = !buf.ptr<i32>"
        "\"func.func\"() <{function_type = (!all, !all) -> (), sym_name = \"f\"}> ({"
        "^entry(%%a: !all, %%b: !all):"
        "%%0 = \"arith.constant\"() <{value = 0 : index}> : () -> index "
        "%%1 = \"arith.constant\"() <{value = 1 : index}> : () -> index "
        "%%n = \"arith.constant\"() <{value = %zu : index}> : () -> index "
        "%%true = \"arith.constant\"() <{value = true}> : () -> i1 "
        "\"scf.for\"(%%0, %%n, %%1) ({ ^thread(%%t: index):"
        "%%root = \"buf.alloc\"() : () -> !one "
        "%%p = \"buf.data\"(%%root) : (!one) -> !p "
        "%%early = \"buf.decl\"(%%p) : (!p) -> !one "
        "%%x = \"buf.load\"(%%a, %%t) : (!all, index) -> i32 "
        "%%odd = \"arith.trunci\"(%%x) : (i32) -> i1 "
        "%%even = \"arith.xori\"(%%odd, %%true) : (i1, i1) -> i1 "
        "\"buf.allreduce\"(%%x, %%even, %%root) <{kind = \"%s\"}> : (i32, i1, !one) -> () "
        "%%q = \"buf.data\"(%%early) : (!one) -> !p "
        "%%late = \"buf.decl\"(%%q) : (!p) -> !one "
        "%%y = \"buf.load\"(%%early, %%0) : (!one, index) -> i32 "
        "%%z = \"buf.load\"(%%late, %%0) : (!one, index) -> i32 "
        "\"buf.store\"(%%y, %%a, %%t) : (i32, !all, index) -> () "
        "\"buf.store\"(%%z, %%b, %%t) : (i32, !all, index) -> () "
        "\"scf.yield\"() : () -> () }) {buf.threads} : (index, index, index) -> () "
        "\"func.return\"() : () -> () }) : () -> ()",
        threads, threads, kind));
}

static uint32_t fold(const char *kind, const ord_cell *cells, size_t count)
{
    int64_t sum = 0, least = INT32_MAX, most = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        int32_t value = (int32_t)(uint32_t)cells[i].bits;
        if (value % 2)
            continue;
        sum += value;
        least = ORD_MIN(least, value);
        most = ORD_MAX(most, value);
    }
    return (uint32_t)(strcmp(kind, "add") == 0 ? sum : strcmp(kind, "min") == 0 ? least : most);
}

TEST(an_allreduce_is_a_sequential_fold_for_1_to_33_threads)
{
    enum { MOST_THREADS = 33, ROUNDS = 12 };
    static const char *const kinds[] = {"add", "min", "max"};
    ord_random random = ord_random_for(8, 0);
    for (size_t threads = 1; threads <= MOST_THREADS; threads++)
        for (size_t round = 0; round < ROUNDS; round++) {
            ord_arena arena = ord_fatal_arena();
            const char *kind = kinds[round % 3];
            ord_cell a[MOST_THREADS] = {{0}}, b[MOST_THREADS] = {{0}};
            /* In the first rounds all take part, and in the next none does. */
            for (size_t i = 0; i < threads; i++)
                a[i].bits = ((uint32_t)ord_random_next(&random) & ~(uint32_t)(round < 3)) |
                            (round / 3 == 1);
            uint32_t wanted = fold(kind, a, threads);
            ord_span text = reduction(&arena, kind, threads);
            run(round < 9 ? lowered("buf-allreduce", text) : read_module(text),
                (ord_cells[]){{a, threads}, {b, threads}}, 2);
            for (size_t i = 0; i < threads; i++) {
                assert_false(a[i].is_poison || b[i].is_poison);
                assert_int_equal(a[i].bits, wanted);
                assert_int_equal(b[i].bits, wanted);
            }
            ord_arena_release(&arena);
        }
}

/* `to[i] = CAST(from[i])`, after both passes. */
static void convert_all(const char *from, const char *cast, const char *to, ord_cells in,
                        ord_cells out)
{
    ord_arena arena = ord_fatal_arena();
    ord_span text = ord_span_of(
        ord_format(&arena,
                   "!x = %s !y = %s !in = !buf.buffer<!x, [%zu]> !out = !buf.buffer<!y, [%zu]>"
                   "\"func.func\"() <{function_type = (!in, !out) -> (), sym_name = \"f\"}> ({"
                   "^entry(%%in: !in, %%out: !out):"
                   "%%0 = \"arith.constant\"() <{value = 0 : index}> : () -> index "
                   "%%1 = \"arith.constant\"() <{value = 1 : index}> : () -> index "
                   "%%n = \"arith.constant\"() <{value = %zu : index}> : () -> index "
                   "\"scf.for\"(%%0, %%n, %%1) ({ ^body(%%i: index):"
                   "%%x = \"buf.load\"(%%in, %%i) : (!in, index) -> !x "
                   "%%y = \"%s\"(%%x) : (!x) -> !y "
                   "\"buf.store\"(%%y, %%out, %%i) : (!y, !out, index) -> () "
                   "\"scf.yield\"() : () -> () }) : (index, index, index) -> () "
                   "\"func.return\"() : () -> () }) : () -> ()",
                   from, to, in.count, in.count, in.count, cast));
    text = printed(&arena, lowered("buf-bf16-compute", text));
    assert_null(ord_span_find(text, cast));
    run(lowered("buf-bf16-storage", text), (ord_cells[]){in, out}, 2);
    ord_arena_release(&arena);
}

TEST(narrowing_undoes_widening_for_every_pattern)
{
    enum { PATTERNS = 1 << 16 };
    static ord_cell halves[PATTERNS], wide[PATTERNS], again[PATTERNS];
    for (size_t i = 0; i < PATTERNS; i++)
        halves[i].bits = i;
    convert_all("bf16", "arith.extf", "f32", (ord_cells){halves, PATTERNS},
                (ord_cells){wide, PATTERNS});
    convert_all("f32", "arith.truncf", "bf16", (ord_cells){wide, PATTERNS},
                (ord_cells){again, PATTERNS});
    for (size_t i = 0; i < PATTERNS; i++) {
        assert_int_equal(wide[i].bits, i << 16);
        assert_int_equal(again[i].bits, i);
    }
}

TEST(narrowing_takes_ties_to_even)
{
    ord_cell wide[] = {{.bits = 0x3F807FFF}, {.bits = 0x3F808000}, {.bits = 0x3F808001},
                       {.bits = 0x3F818000}, {.bits = 0xBF818000}, {.bits = 0x7F7FFFFF}};
    const uint64_t wanted[] = {0x3F80, 0x3F80, 0x3F81, 0x3F82, 0xBF82, 0x7F80};
    ord_cell halves[ORD_COUNT(wide)] = {{0}};
    convert_all("f32", "arith.truncf", "bf16", (ord_cells){wide, ORD_COUNT(wide)},
                (ord_cells){halves, ORD_COUNT(wide)});
    for (size_t i = 0; i < ORD_COUNT(wide); i++)
        assert_int_equal(halves[i].bits, wanted[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(most_programs_finish_and_each_pass_changes_a_fifth),
        CASE(an_extra_view_changes_no_decision),
        CASE(an_allreduce_is_a_sequential_fold_for_1_to_33_threads),
        CASE(narrowing_undoes_widening_for_every_pattern),
        CASE(narrowing_takes_ties_to_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

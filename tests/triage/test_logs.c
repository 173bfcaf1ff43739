/* Signatures and phases, from crash logs in each of the forms that tools write. */
#include "input/messages.h"
#include "system/fatal.h"
#include "triage/crash.h"
#include "triage/sameness.h"
#include "triage/site.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>

#include <cmocka.h>

#define HANDLER                                                                                    \
    "Stack dump:\n0.\tProgram arguments: my-opt\n"                                                 \
    " #0 0x01 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/l/libLLVM.so+0x1)\n"           \
    " #1 0x02 (/l/libLLVM.so+0x2)\n"                                                               \
    " #2 0x03 (/l/libc.so.6+0x3)\n"
#define VERIFY " #9 0x99 mlir::verify(mlir::Operation*, bool) (/l/libMLIR.so+0x9)\n"

static const struct {
    const char *log, *signature, *phase;
} cases[] = {
    {HANDLER
     " #3 0x04 llvm::SmallVector<bool, 4u> mlir::apply<bool>(mlir::AffineMap) (/l/libMLIR.so+0x4)\n"
     " #4 0x05 mlir::my::ReadOp::verify() (/l/libMLIR.so+0x5)\n" VERIFY,
     "mlir::my::ReadOp::verify", "op verifier"},
    /* The same, with no symbolizer, and with debug information. */
    {"Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH):\n"
     "0  libLLVM.so.22.1 0x00007f01 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54\n"
     "1  libc.so.6       0x00007f02\n"
     "2  libMLIR.so.22.1 0x00007f03 mlir::my::ReadOp::verify() + 264\n",
     "mlir::my::ReadOp::verify", "op verifier"},
    {HANDLER " #3 0x04 decltype(auto) llvm::cast<mlir::VectorType, mlir::Type>(mlir::Type const&) "
             "/s/Casting.h:5:3\n"
             " #4 0x04 operator() /s/Ops.cpp:70:1\n"
             " #5 0x05 mlir::my::ReadOp::verify()::$_0::operator()(int) const /s/Ops.cpp:7:0\n",
     "mlir::my::ReadOp::verify", "op verifier"},
    {HANDLER " #3 0x04 _ZN4mlir2my6ReadOp6verifyEv (/l/my-opt+0x4)\n", "mlir::my::ReadOp::verify",
     "op verifier"},
    {HANDLER
     " #3 0x04 mlir::Op<mlir::my::ReadOp, "
     "mlir::OpTrait::OneResult>::verifyRegionInvariants(mlir::Operation*) (/l/my-opt+0x4)\n" VERIFY,
     "mlir::my::ReadOp::verifyRegionInvariants", "region verifier"},
    {HANDLER " #3 0x04 mlir::OpTrait::impl::verifySameOperandsShape(mlir::Operation*) "
             "(/l/libMLIR.so+0x4)\n" VERIFY,
     "mlir::OpTrait::impl::verifySameOperandsShape", "trait"},
    {HANDLER
     " #3 0x04 mlir::my::CallOp::verifySymbolUses(mlir::SymbolTableCollection&) (/l/my-opt+0x4)\n"
     " #4 0x05 mlir::detail::verifySymbolTable(mlir::Operation*) (/l/libMLIR.so+0x5)\n" VERIFY,
     "mlir::my::CallOp::verifySymbolUses", "symbol uses"},
    /* A type's verifier runs while it is parsed, and a printer while a verifier reports. */
    {HANDLER " #3 0x04 mlir::my::BoxType::verify(long) (/l/my-opt+0x4)\n"
             " #4 0x05 mlir::detail::Parser::parseExtendedType() (/l/libMLIR.so+0x5)\n",
     "mlir::my::BoxType::verify", "parser"},
    {HANDLER " #3 0x04 mlir::my::TagAttr::print(mlir::AsmPrinter&) const (/l/my-opt+0x4)\n"
             " #4 0x05 mlir::Operation::print(llvm::raw_ostream&) (/l/libMLIR.so+0x5)\n"
             " #5 0x06 mlir::my::ReadOp::verify() (/l/my-opt+0x6)\n" VERIFY,
     "mlir::my::TagAttr::print", "printer"},
    {HANDLER
     " #3 0x04 mlir::Value::getType() const (/l/libMLIR.so+0x4)\n"
     " #4 0x05 (anonymous namespace)::Fold::matchAndRewrite(mlir::my::ReadOp) const "
     "(/l/my-opt+0x5)\n"
     " #5 0x06 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*) (/l/libMLIR.so+0x6)\n",
     "Fold::matchAndRewrite", "pass"},
    {HANDLER
     " #3 0x04 mlir::Type::getContext() const (/l/libMLIR.so+0x4)\n #4 0x05 (/l/libMLIR.so+0x5)\n"
     " #5 0x06 mlir::my::ReadOp::parse(mlir::OpAsmParser&) (/l/libMLIR.so+0x6)\n",
     "mlir::Type::getContext < a helper of mlir::my", "parser"},
    /* With no names, only the place within a page outlasts loading. */
    {HANDLER " #3 0x55aa1abc (/l/my-opt+0x1abc)\n #4 0x55aa2def (/l/my-opt+0x2def)\n",
     "my-opt+abc < my-opt+def", NULL},
    {"Stack dump:\n0  libLLVM.so 0x01\n1  libc.so.6 0x02\n2  my-opt 0x56bb1abc\n3  my-opt "
     "0x56bb2def\n",
     "my-opt+abc < my-opt+def", NULL},
    {HANDLER " #3 0x1111 (/l/my-opt+0x1)\n #4 0x2222 (/l/my-opt+0x2)\n #5 0x3333 (/l/my-opt+0x3)\n"
             " #6 0x4444 (/l/libMLIR.so+0x4)\n" VERIFY,
     "my-opt+222 < my-opt+333", "verifier"},
    {"my-opt: /s/Casting.h:566: decltype(auto) llvm::cast(const From &): Assertion `isa<To>(Val)' "
     "failed.\n" HANDLER
     " #3 0x04 raise ./signal/raise.c:27:6\n #4 0x05 __assert_fail (/l/libc.so.6+0x5)\n"
     " #5 0x06 mlir::my::ReadOp::verify() /s/Ops.cpp:7:1\n",
     "mlir::my::ReadOp::verify: assertion isa<To>(Val)", "op verifier"},
    {"my-opt: /s/Ops.cpp:12: void f(): Assertion `rank > 0' failed.\n", "f: assertion rank > 0",
     NULL},
    {"Assertion failed: (rank > 0), function f, file Ops.cpp, line 12.\n",
     "f: assertion (rank > 0)", NULL},
    {HANDLER " #3 0x04 check_rank.part.0 (/l/my-opt+0x4)\n #4 0x05 run.cold (/l/my-opt+0x5)\n",
     "check_rank < run", NULL},
    {"unknown kind 7\nUNREACHABLE executed at /s/Ops.cpp:40!\n",
     "Ops.cpp: UNREACHABLE unknown kind", NULL},
    {"LLVM ERROR: Building op `a.b` but it isn't known\n",
     "LLVM ERROR Building op but it isn t known", NULL},
    {"==12==ERROR: AddressSanitizer: heap-use-after-free on address 0x60\n"
     "    #0 0x4c in __asan_memcpy (/l/my-opt+0x4c) (BuildId: 1f)\n"
     "    #1 0x4d in mlir::Block::front() /s/Block.h:3:1\n"
     "    #2 0x4e in helper(int) /s/Ops.cpp:3\n\nfreed by thread T0 here:\n"
     "    #0 0x5c in free (/l/my-opt+0x5c)\n    #1 0x5d in mlir::my::OtherOp::verify() "
     "/s/Ops.cpp:9\n",
     "mlir::Block::front < helper", NULL},
    {"/s/Ops.cpp:31:9: runtime error: signed integer overflow: 1 + 2\n", "Ops.cpp:31:9", NULL},
    {"panic: lost 12 values\nAborted\n", "died of signal 6 (Aborted): panic lost values", NULL},
};

static ord_verdict judge(const char *log)
{
    return ord_judge_death(&(ord_death){{.signal = SIGABRT}, .log = ord_span_of(log)});
}

static void each_log_has_its_signature_and_phase(void **state)
{
    (void)state;
    ord_arena arena = ord_fatal_arena();
    for (size_t i = 0; i < ORD_COUNT(cases); i++) {
        assert_string_equal(judge(cases[i].log).signature, cases[i].signature);
        ord_stack stack = ord_read_stack(&arena, ord_span_of(cases[i].log));
        const char *phase = ord_stack_phase(&stack);
        assert_string_equal(phase ? phase : "", cases[i].phase ? cases[i].phase : "");
    }
    ord_arena_release(&arena);
}

static void an_overflow_is_signed_alike_wherever_it_stops(void **state)
{
    (void)state;
    static const char *const cycle[] = {"mlir::b()", "mlir::a()", "mlir::c()"};
    ord_arena arena = ord_fatal_arena();
    for (size_t start = 0; start < ORD_COUNT(cycle); start++) {
        ord_buffer log = {.arena = &arena};
        for (size_t i = 0; i < 250; i++)
            ord_buffer_format(&log, " #%zu 0x1 %s (/l/my-opt+0x1)\n", i, cycle[(start + i) % 3]);
        assert_string_equal(judge(ord_buffer_text(&log)).signature, "recursion through mlir::a");
    }
    ord_arena_release(&arena);
}

static void a_rebuild_explains_only_some_changes(void **state)
{
    (void)state;
    static const struct {
        const char *then, *now;
        bool is_same;
    } pairs[] = {{"my-opt+abc < my-opt+def", "my-opt+12c < my-opt+15f", true},
                 {"my-opt+abc: assertion a", "my::Op::verify: assertion a", true},
                 {"my::Op::verify: assertion a", "my::Op::verify", true},
                 {"my::Op::verify: assertion a", "my::Op::verify: assertion b", false},
                 {"Ops.cpp:31:9", "Ops.cpp:45:9", true},
                 {"rank < check < run", "check < run < drive", true},
                 {"rank < check < run", "shape < check < run", false},
                 {"my-opt+abc: assertion a", "my-opt+abc: assertion b", false},
                 {"my::Op::verify", "my::Op::print", false},
                 {"died of signal 11", "died of signal 6", false}};
    for (size_t i = 0; i < ORD_COUNT(pairs); i++) {
        ord_verdict then = {0}, now = {0};
        ord_find(&then, ORD_CRASH, pairs[i].then, "then");
        ord_find(&now, ORD_CRASH, pairs[i].now, "now");
        assert_int_equal(ord_is_same_failure(&then, &now), pairs[i].is_same);
        assert_int_equal(ord_is_same_failure(&now, &then), pairs[i].is_same);
        now.kind = ORD_HANG;
        assert_false(ord_is_same_failure(&then, &now));
    }
}

static void a_report_is_a_death_unless_the_input_holds_it(void **state)
{
    (void)state;
    ord_span report = ord_span_of("==1==ERROR: AddressSanitizer: SEGV on unknown address\n");
    ord_death death = {{.exit_code = 1}, .log = report};
    assert_true(ord_has_died(&death));
    death.input = report;
    assert_false(ord_has_died(&death));
    death.log = ord_span_of("<stdin>:1:1: error: 'a.b' op: runtime error: none\n");
    assert_false(ord_has_died(&death));
}

/* Each copy is exact, so that the sanitizers see a read past its end. */
static void a_log_may_end_anywhere(void **state)
{
    (void)state;
    ord_arena arena = ord_fatal_arena();
    for (size_t i = 0; i < ORD_COUNT(cases); i++)
        for (size_t length = 0; length < strlen(cases[i].log); length++) {
            ord_span cut = ord_span_copy(&arena, (ord_span){cases[i].log, length});
            assert_int_equal(judge(cut.text).kind, ORD_CRASH);
        }
    ord_arena_release(&arena);
}

static void a_gist_keeps_the_check_and_drops_its_particulars(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"'a.b' op operand #3 must be vector, but got 'tensor<4xf32>'",
         "'a.b' op operand must be vector but got"},
        {"custom op 'a.b' expected 2 values (d0) -> (d0) for @f.", "'a.b' expected values for"},
        {"type memref<4xi8, #a.b<[1]>> doesn't match", "type doesn t match"},
    };
    ord_arena arena = ord_fatal_arena();
    for (size_t i = 0; i < ORD_COUNT(pairs); i++)
        assert_string_equal(ord_message_gist(&arena, ord_span_of(pairs[i][0])).text, pairs[i][1]);
    ord_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_log_has_its_signature_and_phase),
        cmocka_unit_test(an_overflow_is_signed_alike_wherever_it_stops),
        cmocka_unit_test(a_rebuild_explains_only_some_changes),
        cmocka_unit_test(a_report_is_a_death_unless_the_input_holds_it),
        cmocka_unit_test(a_log_may_end_anywhere),
        cmocka_unit_test(a_gist_keeps_the_check_and_drops_its_particulars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#!/usr/bin/env bash
# Plugins, compiled as docs/reference/dialects.md says: the example, its planted bug, and wrong ones.
# shellcheck source=tests/common.sh
source tests/common.sh

# compile NAME ARGUMENT...
compile() {
    expect 0 cc -std=c11 -Wall -Wextra -Wpedantic -Werror -shared -fPIC -I src/include "${@:2}" \
        -o "$work/$1.so"
}

compile toy docs/plugin.c
expect 0 ordeal verify --verify-diagnostics --dialect "$work/toy.so" - <<'IR'
%x = "arith.constant"() <{value = 1 : i32}> : () -> i32
%a = "toy.make"(%x, %x) : (i32, i32) -> !toy.list<i32>
// expected-error @below {{toy-inputs}}
%0 = "toy.zip"(%a) : (!toy.list<i32>) -> !toy.list<i32>
// expected-error @below {{toy-distinct}}
%1 = "toy.zip"(%a, %a) : (!toy.list<i32>, !toy.list<i32>) -> !toy.list<i32>
%2 = "toy.map"(%a) ({
^bb0(%item: i32):
  // expected-error @below {{toy-yield}}
  "toy.yield"(%item) : (i32) -> ()
}) : (!toy.list<i32>) -> !toy.list<f32>
IR

expect 0 ordeal fuzz --dialect "$work/toy.so" --runs 3000 --jobs 1 -o "$work/clean"
stats "$work/clean" '.claimed_broken > 500 and .assumptions > 1000 and .findings == 0'

# From no seeds, the generator and the mutators get past the fields to every check.
ordeal generate --dialect "$work/toy.so" --count 100 >"$work/generated.mlir"
ordeal mutate --dialect "$work/toy.so" --only toy --count 1000 "$work/generated.mlir" >"$work/mutants.mlir"
expect 1 ordeal verify --dialect "$work/toy.so" "$work/mutants.mlir"
for code in toy-inputs toy-distinct toy-yield; do
    says out "\[$code\]"
done

compile bug -DPLANT_BUG docs/plugin.c
expect 1 ordeal fuzz --dialect "$work/bug.so" --runs 500 --jobs 1 -o "$work/bug"
findings "$work/bug" 'length == 1 and .[0].kind == "order" and .[0].op == "toy.zip"'
says out "'two-inputs' checks that, so add it"
grep -Fqx "$(grep '^  toy.zip: ' "$work/out")" docs/reference/dialects.md ||
    fail "docs/reference/dialects.md shows another explanation than: $(cat "$work/out")"
expect 1 ordeal replay "$work/bug" --dialect "$work/bug.so"
expect 0 ordeal replay "$work/bug" --dialect "$work/toy.so"
says out 'fixed'
expect 2 ordeal replay "$work/bug"
says err 'needs the --dialect of its RUN line'

expect 0 ordeal irdl --dialect "$work/toy.so"
says out "// not expressed: the trait 'terminated-by'; its verifier"

# A constraint's test is the user's code too, and the parser and the generator call it.
compile fragile -x c - <<'C'
#include <ordeal/dialect.h>
static ord_truth is_wide(const ord_term *type, const void *data)
{
    (void)data;
    return ord_term_kind(type) == ORD_TYPE_INTEGER || ord_term_text(type)[0] ? ORD_YES : ORD_NO;
}
static const ord_constraint wide = {.summary = "a wide type", .test = is_wide};
static const ord_op_def ops[] = {{.name = "f.op", .fields = ORD_FIELDS(ORD_RESULT("r", &wide))}};
static const ord_dialect_def f = {.name = "f", ORD_OPS(ops)};
ORD_PLUGIN(.dialect = &f);
C
expect 1 ordeal fuzz --dialect "$work/fragile.so" --runs 30 --jobs 1 -o "$work/fragile"
findings "$work/fragile" 'any(.kind == "crash")'

# With no stack, the check that was running tells one bug from another. A reproducer keeps what
# its op needs, and its command works from anywhere.
compile several -x c - <<'C'
#include <ordeal/dialect.h>
static void crash(ord_check *check, const ord_op *op)
{
    if (!ord_op_num_operands(op))
        ord_check_show(check, ord_value_type(NULL));
}
static void assume(ord_check *check, const ord_op *op)
{
    (void)check;
    ord_op_operand(op, 0);
}
static const ord_field fields[] = {ORD_OPERAND("in", NULL, .arity = ORD_OPTIONAL),
                                   ORD_ATTRIBUTE("size", &ord_is_string), {.name = NULL}};
#define OP(n, run) {.name = n, .fields = fields, .checks = {{ORD_BEFORE_NESTED, run}}}
static const ord_op_def ops[] = {OP("s.a", crash), OP("s.b", crash), OP("s.c", assume), OP("s.d", assume)};
static const ord_dialect_def s = {.name = "s", ORD_OPS(ops)};
ORD_PLUGIN(.dialect = &s);
C
(cd "$work" && expect 1 ordeal fuzz --dialect ./several.so --runs 20 --jobs 1 -o several)
findings "$work/several" 'map(select(.kind == "order").op) | sort == ["s.c", "s.d"]'
is_sanitized || findings "$work/several" 'map(select(.kind == "crash").op) | sort == ["s.a", "s.b"]'
grep -q "^// RUN: ordeal replay --dialect $work/several.so " "$work"/several/findings/order-*/repro.mlir ||
    fail "the RUN line does not have the plugin's whole path"
compile fixed -x c - <<'C'
#include <ordeal/dialect.h>
static const ord_field fields[] = {ORD_OPERAND("in", NULL, .arity = ORD_OPTIONAL),
                                   ORD_ATTRIBUTE("size", &ord_is_string), {.name = NULL}};
#define OP(n) {.name = n, .fields = fields}
static const ord_op_def ops[] = {OP("s.a"), OP("s.b"), OP("s.c"), OP("s.d")};
static const ord_dialect_def s = {.name = "s", ORD_OPS(ops)};
ORD_PLUGIN(.dialect = &s);
C
expect 0 ordeal verify --dialect "$work/fixed.so" "$work"/several/findings/*/repro.mlir

if is_sanitized; then
    expect 2 ordeal fuzz --dialect "$toy" --engine afl --runs 1 -o "$work/afl"
    says err 'toy.so has sanitizers, so afl-fuzz cannot load it'
else
    expect 0 clang -shared -fPIC -fsanitize=address,fuzzer-no-link -I src/include docs/plugin.c \
        -o "$work/sanitized.so"
    expect 2 ordeal verify corpus/seeds --dialect "$work/sanitized.so"
    says err "needs ordeal's sanitized build"
fi

# refused WORDS: the source is on stdin.
refused() {
    compile wrong -x c -
    expect 2 ordeal verify corpus/seeds --dialect "$work/wrong.so"
    says err "wrong.so: .*$1"
}

refused 'plugin version 1\.[0-9]+, got one for 0\.8; compile it again' <<'C'
extern void ord_function_of_another_version(void);
void use(void) { ord_function_of_another_version(); }
const unsigned ord_this_plugin[] = {0, 8};
C
refused 'ord_function_of_another_version.*another version, so compile it again' <<'C'
#include <ordeal/dialect.h>
extern void ord_function_of_another_version(void);
void use(void) { ord_function_of_another_version(); }
ORD_PLUGIN(.dialect = NULL);
C
refused 'undefined symbol: helper; define that' <<'C'
#include <ordeal/dialect.h>
extern void helper(void);
void use(void) { helper(); }
ORD_PLUGIN(.dialect = NULL);
C
refused 'wanted ORD_PLUGIN' <<<'int something_else;'
refused "'w.op', field 'a': wanted an optional field" <<'C'
#include <ordeal/dialect.h>
static const ord_op_def ops[] = {
    {.name = "w.op", .fields = ORD_FIELDS(ORD_OPERAND("a", NULL, .marker = ORD_NONE_BY_DEFAULT))}};
static const ord_dialect_def w = {.name = "w", ORD_OPS(ops)};
ORD_PLUGIN(.dialect = &w);
C
head -c 200 "$work/toy.so" >"$work/cut.so"
expect 2 ordeal verify corpus/seeds --dialect "$work/cut.so"
says err 'cut.so: .*a shared object that this program can load'

#!/usr/bin/env bash
# `ordeal run`: its page's examples, its arguments and its errors, and input that is deep.
# shellcheck source=tests/common.sh
source tests/common.sh

page=$PWD/docs/reference/running.md control=$PWD/tests/run/control.mlir memref=$PWD/tests/run/memref.mlir
cc -shared -fPIC -std=c11 -Wall -Wextra -Werror -I src/include docs/evaluator.c -o "$work/bits.so"
cd "$work"
for name in scale bits; do
    { echo "// $name.mlir" && block "$page" "^// $name.mlir$"; } >$name.mlir
done

expect 0 ordeal run scale.mlir --entry scale '[1, 2, 3]' -0.5 2
block "$page" '^. ordeal run scale.mlir --entry' | diff - out || fail "the page shows other results"
expect 1 ordeal run scale.mlir 3:0 1 3
block "$page" '^. ordeal run scale.mlir 3:0' | diff - err || fail "the page shows another trap"
expect 0 ordeal run bits.mlir --dialect bits.so 0x80000006
block "$page" '^. ordeal run bits.mlir' | diff - out || fail "the page shows other bits"
expect 1 ordeal run bits.mlir --dialect bits.so poison
says err "^bits.mlir:5:.*'bits.fold' mask: wanted a value, got poison"
expect 2 ordeal run bits.mlir 1
says err "'bits.count' evaluator"

expect 0 ordeal run --format json scale.mlir '[-inf, 0x7FC00001, 1e-45, poison]' -.25 0
json '.[0] | .ok and .ops == 4 and .results == [{index: 0, type: "f32", value: "-inf"}] and
    .memory[0].value == "[inf, 0x7FC00001, 1e-45, poison]"'
expect 1 ordeal run --format json scale.mlir '[]' 1 0
json '.[0] | (.ok | not) and .results == [] and .diagnostics[0].code == "undefined-behaviour"'
expect 1 ordeal run "$memref" --entry @views 0 3
says err 'note: the poison comes from here'
sed 's/(%old, %by)/(%new, %by)/' scale.mlir >invalid.mlir
expect 1 ordeal run invalid.mlir 1:0 1 0
says err 'not-dominated'

# refused PATTERN ARGUMENT...
refused() {
    expect 2 ordeal run "${@:2}"
    says err "$1"
}
refused 'scale.mlir:2: @scale has type .*wanted 3 arguments, got 1' scale.mlir 1
refused 'no function @other; the module has @scale$' scale.mlir --entry other
refused 'name a function with --entry; the module has @factorial, ' "$control"
refused 'argument 0 of @swap \(i8\): wanted an integer that fits 8 bits' "$control" --entry swap -129 0 0
refused "got '256'" "$control" --entry swap 256 0 0
refused "wanted a function of the module, as @name, got '0'" "$control" --entry apply 0 0
refused 'wanted a float' scale.mlir '[1, x]' 1 0
refused "wanted a '.' for each" scale.mlir '[1' 1 0
refused 'nothing after the list' scale.mlir '[1]]' 1 0
refused 'an extent before the value' scale.mlir 1 1 0
refused 'wanted 2 numbers, got 3' scale.mlir '2:[1,2,3]' 1 0
refused 'a size within --memory' scale.mlir 999999999999999:0 1 0
refused 'no module at --index' scale.mlir --index 1

awk 'BEGIN { print "\"func.func\"() <{function_type = (i8) -> i8, sym_name = \"f\"}> ({\n^b(%x: i8):"
    for (i = 0; i < 9000; i++) print "%r" i " = \"scf.execute_region\"() ({"
    for (i = 9000; i > 0; i--) print "\"scf.yield\"(%" (i < 9000 ? "r" i : "x") ") : (i8) -> ()\n}) : () -> i8"
    print "\"func.return\"(%r0) : (i8) -> ()\n}) : () -> ()" }' >deep.mlir
(ulimit -s 256 && expect 0 ordeal run deep.mlir -7)
says out '^result 0 = -7 : i8$'
(ulimit -s 256 && expect 0 ordeal run "$control" --entry factorial 50000)

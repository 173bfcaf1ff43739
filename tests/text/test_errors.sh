#!/bin/bash
# The parser's diagnostics: their codes, their places, and that MLIR agrees with each verdict.
# shellcheck source=tests/common.sh
source tests/common.sh

expect 0 ordeal verify --verify-diagnostics tests/text/errors.mlir
expect 0 ordeal verify --verify-diagnostics corpus/regressions/syntax-*.mlir

printf '"t.op"() : () -> ()\n// -----\n\n\t"t.op"() {a = #t.a<\n> b} : () -> ()\n' >"$work/in.mlir"
expect 1 ordeal verify --format json "$work/in.mlir"
json 'map(.ok) == [true, false]'
json '.[1].diagnostics | map([.code, .line, .column]) == [["syntax", 5, 3]]'

# A module that does not parse keeps its place in what is printed.
expect 1 ordeal print "$work/in.mlir"
[[ $(tail -n 1 "$work/out") == '// -----' ]] || fail "the second module's place is not empty"
says err 'in.mlir:5:3: error: .*\[syntax\]'

needs_program mlir-opt-22
expect 1 ordeal verify --format json tests/text/errors.mlir
jq .ok "$work/out" >"$work/ours"
expect 1 mlir-opt-22 --allow-unregistered-dialect --split-input-file tests/text/errors.mlir
awk '/^\/\/ -----/ { print seen ? "true" : "false"; seen = 0; next } NF { seen = 1 }
     END { print seen ? "true" : "false" }' "$work/out" >"$work/theirs"
diff "$work/ours" "$work/theirs" || fail "mlir-opt has another verdict on the modules above"

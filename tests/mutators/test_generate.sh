#!/usr/bin/env bash
# `ordeal generate` and `ordeal dictionary`.
# shellcheck source=tests/common.sh
source tests/common.sh

ordeal generate --seed 3 --count 300 >"$work/all.mlir"
ordeal generate --seed 3 --count 300 | cmp - "$work/all.mlir"
expect 0 ordeal verify --strict "$work/all.mlir"
says out '^300 modules: all valid$'
for op in scf.for scf.if scf.while cf.cond_br cf.switch func.call arith.addi memref.load; do
    grep -q "\"$op\"" "$work/all.mlir" || fail "no $op was generated"
done
grep -q '^        [^ ]*.*"scf.for"' "$work/all.mlir" || fail "no loop is nested"

for dialect in builtin func cf arith scf memref; do
    expect 0 ordeal generate --only "$dialect" --count 20
    awk -v op="\"$dialect." 'index($0, op) { seen = 1 }
        $0 == "// -----" { lacking += !seen; seen = 0 } END { exit lacking || !seen }' "$work/out" ||
        fail "a module has no op of $dialect"
done
expect 2 ordeal generate --only nothing
says err "'nothing' has no definition"

ordeal dictionary | cmp - corpus/dictionaries/generic.dict ||
    fail "run: build/ordeal dictionary > corpus/dictionaries/generic.dict"

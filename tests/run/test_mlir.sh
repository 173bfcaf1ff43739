#!/usr/bin/env bash
# The miscompile oracle on the real mlir-opt, with input in either syntax.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22
is_sanitized && skip "the time goes to MLIR, so once is enough"
mlir-opt-22 --version | grep -q 'version 22\.1\.8' || skip "the faults are those of MLIR 22.1.8"

known=corpus/mlir-miscompiles
mlir-opt-22 $known/canonicalize-index-castui.mlir >"$work/custom.mlir"
expect 1 ordeal replay --format json --target 'mlir-opt-22 --cse --canonicalize --sccp' \
    $known/canonicalize-trunci-flags.mlir "$work/custom.mlir" $known/peeling-empty-for.mlir
json 'map([.status, .finding.signature]) == [["failing", "canonicalize on arith.trunci"],
    ["failing", "canonicalize on arith.index_castui"], ["fixed", null]]'

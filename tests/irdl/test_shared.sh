#!/usr/bin/env bash
# MLIR's own cmath dialect loads, and its ops are made and judged.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared

cmath=$shared/IRDL/cmath.irdl.mlir
expect 0 ordeal verify --verify-diagnostics --dialect "$cmath" - <<'IR'
%c = "u.value"() : () -> !cmath.complex<f32>
%0 = "cmath.mul"(%c, %c) : (!cmath.complex<f32>, !cmath.complex<f32>) -> !cmath.complex<f32>
%1 = "cmath.norm"(%0) : (!cmath.complex<f32>) -> f32
// expected-error @below {{type-mismatch}}
%2 = "cmath.norm"(%0) : (!cmath.complex<f32>) -> f64
// -----
// expected-error @below {{invalid-type}}
%c = "u.value"() : () -> !cmath.complex<i32>
IR

ordeal generate --dialect "$cmath" --count 40 >"$work/generated.mlir"
for op in mul norm; do
    grep -q "\"cmath.$op\"" "$work/generated.mlir" || fail "no cmath.$op was generated"
done
expect 0 ordeal verify --strict --dialect "$cmath" "$work/generated.mlir"
needs_program mlir-opt-22
expect 0 mlir-opt-22 --irdl-file="$cmath" --split-input-file "$work/generated.mlir"

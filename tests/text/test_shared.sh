#!/bin/bash
# Each module of MLIR's own tests means the same to mlir-opt after `ordeal print`.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared

find "$shared" -name '*.mlir' -print0 | sort -z |
    xargs -0 awk 'FNR == 1 && NR > 1 { print "// -----" } 1' >"$work/all.mlir"
ordeal print "$work/all.mlir" >"$work/once.mlir"
(($(grep -c '^// -----$' "$work/once.mlir") == 3818)) || fail "there are not 3,819 modules"
ordeal print "$work/once.mlir" | cmp - "$work/once.mlir" || fail "printing is not idempotent"

is_sanitized && skip "the optimised build prints the same for mlir-opt to compare"
needs_program mlir-opt-22
meaning() {
    mlir-opt-22 --allow-unregistered-dialect --split-input-file --mlir-print-op-generic \
        --mlir-disable-threading "$1"
}
meaning "$work/all.mlir" >"$work/wanted" &
meaning "$work/once.mlir" >"$work/got"
wait $!
diff "$work/wanted" "$work/got" | head -n 20 || fail "the meaning has changed"

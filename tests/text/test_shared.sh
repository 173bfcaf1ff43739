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

# The same text means the same. The rest goes in batches, as mlir-opt scans its whole input again
# for each module.
awk -v RS='// -----\n' -v work="$work" 'NR == FNR { original[FNR] = $0; next }
    $0 != original[FNR] {
        marker = count % 100 ? RS : ""
        batch = int(count / 100)
        count++
        printf "%s%s", marker, original[FNR] >(work "/original." batch)
        printf "%s%s", marker, $0 >(work "/printed." batch)
    }' "$work/all.mlir" "$work/once.mlir"
meaning() {
    for batch in "$@"; do
        mlir-opt-22 --allow-unregistered-dialect --split-input-file --mlir-print-op-generic \
            --mlir-disable-threading "$batch"
    done
}
meaning "$work"/original.* >"$work/wanted"
meaning "$work"/printed.* >"$work/got"
diff "$work/wanted" "$work/got" | head -n 20 || fail "the meaning has changed"

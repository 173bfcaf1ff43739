#!/usr/bin/env bash
# The specialiser on real functions, which get a condition before each return and a yield before each
# load. Its output verifies, and with no checks MLIR takes the modules that branch.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared

ordeal print "$shared" | awk '
    /^ *"func.return"/ {
        printf "%%assumed%d = \"arith.constant\"() <{value = true}> : () -> i1\n", NR
        printf "\"spec.assume_value\"(%%assumed%d) <{value = true}> : (i1) -> ()\n", NR
    }
    /= "memref.load"/ { print "\"spec.yield\"() : () -> ()" }
    { print }' >"$work/given.mlir"

# specialises FLAG...: some functions end in ops that it does not know, and are refused.
specialises() {
    expect 1 ordeal transform "$work/given.mlir" --pass specialise "$@"
    ! grep 'error:' "$work/err" | grep -v 'pass-refused' || fail "the pass has broken a module"
    (($(grep -c '^"builtin.module"' "$work/out") > 3500)) || fail "it refuses too many"
}

specialises --stop-after clone
(($(grep -c '"spec.body"' "$work/out") > 2000)) || fail "few functions got checks"
specialises
specialises --omit-checks

if command -v mlir-opt-22 >/dev/null && ! is_sanitized; then
    awk '!/^ *"spec.yield"/ { lines[n++] = $0 }
        /"cf.(cond_br|switch)"/ { branches = 1 }
        $0 == "// -----" { for (i = 0; branches && i < n; i++) print lines[i]; n = branches = 0 }
        ' "$work/out" >"$work/plain.mlir"
    (($(grep -c '^"builtin.module"' "$work/plain.mlir") > 200)) || fail "few modules have branches"
    expect 0 mlir-opt-22 "$work/plain.mlir" --split-input-file --allow-unregistered-dialect -o /dev/null
fi

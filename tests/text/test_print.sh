#!/bin/bash
# What `ordeal print` writes, that it is a fixed point, and that it means the same to MLIR.
# shellcheck source=tests/common.sh
source tests/common.sh

expect 0 ordeal print tests/text/spellings.mlir
diff tests/text/spellings.printed "$work/out" || fail "the spelling has changed"
expect 0 ordeal print - <tests/text/spellings.printed
diff tests/text/spellings.printed "$work/out" || fail "printing is not idempotent"

# Output stays small where the input shares terms, and settles at once.
for shape in array-bomb type-bomb body-bomb location-bomb; do
    awk -v shape=$shape -v n=20 -f tests/input/shapes.awk >"$work/in.mlir"
    ordeal print "$work/in.mlir" >"$work/once.mlir"
    (($(wc -c <"$work/once.mlir") < 10000)) || fail "$shape was expanded"
    ordeal print "$work/once.mlir" | cmp - "$work/once.mlir" || fail "$shape is no fixed point"
done

needs_program mlir-opt-22
# The locations that the tool makes up for ops without one depend on the layout.
meaning() {
    mlir-opt-22 --allow-unregistered-dialect --split-input-file --mlir-print-op-generic \
        --mlir-print-debuginfo --mlir-print-local-scope | sed -E 's/ loc\("<stdin>"[0-9:]*\)//g'
}
meaning <tests/text/spellings.mlir >"$work/wanted"
meaning <tests/text/spellings.printed | diff "$work/wanted" - || fail "the meaning has changed"
# Resources are printed only at the top scope.
expect 0 mlir-opt-22 --allow-unregistered-dialect --split-input-file tests/text/spellings.printed
says out 'blob: "0x0100000007"'
expect 0 ordeal print corpus/regressions/syntax-*.mlir
mv "$work/out" "$work/regressions.mlir"
expect 0 mlir-opt-22 --allow-unregistered-dialect --split-input-file "$work/regressions.mlir"

#!/usr/bin/env bash
# The script and the plugin of docs/reference/transform.md do what that page says.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22

block docs/reference/transform.md '^...mlir$' >"$work/script.mlir"
block docs/reference/transform.md '^> ' >"$work/shown"
printf '%s\n' '%0 = arith.constant 1 : i8' '%1 = arith.addi %0, %0 : i8' >"$work/payload.mlir"
expect 0 ordeal transform - --script "$work/script.mlir" <"$work/payload.mlir"
diff "$work/shown" "$work/out" || fail "docs/reference/transform.md shows other output than the script gives"

block docs/reference/transform.md '^...c$' >"$work/my.c"
expect 0 cc -std=c11 -Wall -Wpedantic -Werror -shared -fPIC -I src/include "$work/my.c" -o "$work/my.so"
sed 's/transform.annotate.*/"my.erase"(%sums) : (!transform.any_op) -> ()/' "$work/script.mlir" \
    >"$work/erase.mlir"
expect 0 ordeal transform "$work/payload.mlir" --script "$work/erase.mlir" --dialect "$work/my.so"
grep -v arith.addi "$work/shown" | diff - "$work/out" || fail "the plugin's op has not erased the sum"

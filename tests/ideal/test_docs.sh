#!/usr/bin/env bash
# The examples of docs/reference/patterns.md and docs/reference/ideal.md do what those pages say.
# shellcheck source=tests/common.sh
source tests/common.sh

block docs/reference/patterns.md '^...c$' >"$work/my.c"
expect 0 cc -std=c11 -Wall -Wpedantic -Werror -shared -fPIC -I src/include "$work/my.c" -o "$work/my.so"
block docs/reference/patterns.md '^...mlir$' >"$work/locks.mlir"
expect 1 ordeal verify --dialect "$work/my.so" "$work/locks.mlir"
grep -E '^    (center|input|output) ' "$work/out" | diff - <(block docs/reference/patterns.md '^...text$') ||
    fail "docs/reference/patterns.md shows another path"
sed 's/(%b,/(%a,/' "$work/locks.mlir" | expect 0 ordeal verify --dialect "$work/my.so" -

block docs/reference/ideal.md '^...mlir$' | expect 0 ordeal verify --strict -
expect 1 ordeal verify corpus/dumps/strip-mined.xml
block docs/reference/ideal.md '^...text$' | sed 's/ *\.\.\. */\n/g' | grep . >"$work/parts"
while read -r part; do
    grep -qF -- "$part" "$work/out" || fail "docs/reference/ideal.md shows what verify does not say: $part"
done <"$work/parts"

#!/usr/bin/env bash
# The file tests give exactly the diagnostics that they expect, and between them every code.
# shellcheck source=tests/common.sh
source tests/common.sh

files=(tests/verify/*.mlir tests/dialects/*.mlir tests/ideal/*.mlir tests/buf/*.mlir
    tests/spec/verify_*.mlir)

expect 0 ordeal verify --verify-diagnostics "${files[@]}"
says out '^[0-9]{3,} modules: all as expected'

# Zero diagnostics implies zero skips, and a second run gives the same bytes.
expect 1 ordeal verify --format json --trace "${files[@]}"
json 'all(.ok == (.diagnostics == [])) and all(.skipped == [] or (.ok | not))'
cp "$work/out" "$work/first"
expect 1 ordeal verify --format json --trace "${files[@]}"
cmp "$work/first" "$work/out" || fail "two runs differ"

# The codes of reading, of passes, of runs and of definitions have tests of their own, and the two
# failures are the transform interpreter's.
jq -r '.diagnostics[].code' "$work/out" | sort -u >"$work/provoked"
awk -F '"' '/Structure\./ { on = 1 } /Passes\./ { on = 0 }
    on && /^#define/ && $2 !~ /-failure$/ { print $2 }' src/report/codes.h | sort >"$work/codes"
(($(wc -l <"$work/codes") > 50)) || fail "the list of codes was not read"
! comm -23 "$work/codes" "$work/provoked" | grep . || fail "no file test has these codes"

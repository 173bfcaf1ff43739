#!/usr/bin/env bash
# The file tests give exactly the diagnostics that they expect, and between them every code.
# shellcheck source=tests/common.sh
source tests/common.sh

files=(tests/verify/*.mlir tests/dialects/*.mlir tests/ideal/*.mlir tests/buf/*.mlir)

expect 0 ordeal verify --verify-diagnostics "${files[@]}"
says out '^[0-9]{3,} modules: all as expected'

# Zero diagnostics implies zero skips, and a second run gives the same bytes.
expect 1 ordeal verify --format json --trace "${files[@]}"
json 'all(.ok == (.diagnostics == [])) and all(.skipped == [] or (.ok | not))'
cp "$work/out" "$work/first"
expect 1 ordeal verify --format json --trace "${files[@]}"
cmp "$work/first" "$work/out" || fail "two runs differ"

# The codes of reading are the parser's, and those of definitions need C. test_command.sh has
# unknown-op, which needs --strict, and the two failures are the interpreter's.
jq -r '.diagnostics[].code' "$work/out" | sort -u >"$work/provoked"
awk -F '"' '/Structure\./ { on = 1 } /Faults of a definition/ { on = 0 }
    on && /^#define/ && $2 !~ /^unknown-op$|-failure$/ { print $2 }' src/report/codes.h | sort >"$work/codes"
diff "$work/codes" "$work/provoked" || fail "these codes and the file tests are out of step"

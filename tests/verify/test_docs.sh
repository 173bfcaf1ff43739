#!/usr/bin/env bash
# docs/example.c builds against the public headers alone and does what docs/reference/library.md says, and
# docs/diagnostics.md explains every code.
# shellcheck source=tests/common.sh
source tests/common.sh

compiler=(cc)
if is_sanitized; then
    compiler=(clang '-fsanitize=address,undefined')
elif grep -q '^ORDEAL_COVERAGE:BOOL=ON' "$build/CMakeCache.txt"; then
    compiler=(clang -fprofile-instr-generate)
fi
expect 0 "${compiler[@]}" -std=c11 -Wall -Wextra -Wpedantic -Werror -I src/include docs/example.c \
    "$build/src/libordeal.a" -o "$work/example"
expect 1 "$work/example"
block docs/reference/library.md '^. ./example$' |
    diff - "$work/out" || fail "docs/reference/library.md shows other output than the example gives"
says out '\[toy-divisor\]$'
says out '\[type-mismatch\]$'

awk -F '"' '/^#define ORD_E_/ { print $2 }' src/report/codes.h harness/input/expectations.h |
    sort >"$work/codes"
awk -F '`' '/^\| `[A-Za-z-]+` \| .+ \|$/ { print $2 }' docs/diagnostics.md | sort >"$work/rows"
diff "$work/codes" "$work/rows" || fail "docs/diagnostics.md and the codes are out of step"

diff <(grep -o 'ORD_E_[A-Z_]*' src/report/codes.h) <(grep -o 'ORD_E_[A-Z_]*' src/report/codes.c) ||
    fail "codes.c and codes.h are out of step"

#!/usr/bin/env bash
# The bugs of bench/bugs still apply and compile, and its table tells what the results say.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "it uses no build"

expect 0 cmake -D TO="$work" -P bench/bugs/plant.cmake
count=$(wc -l <"$work/bugs.txt")
((count >= 30)) || fail "there are only $count bugs"
(($(grep -rhoE 'planted_is_on\([0-9]+\)' "$work/src" | sort -u | wc -l) == count)) ||
    fail "a bug has no switch"
expect 0 clang -std=c11 -fsyntax-only -Werror=implicit-function-declaration -Ibench -Isrc \
    -Isrc/include "$work"/src/*/*.c

printf 'easy leak\nhard hang\n' >"$work/bugs.txt"
cat >"$work/results" <<'RESULTS'
native 1 1 memory 0.9 9
native 2 1 memory 0.1 1
native 3 1 memory 0.2 2
native 1 2 hang 1 10
native 2 2 none 30 300
native 3 2 hang 4 40
plain-afl 1 1 memory 0.1 1
plain-afl 1 2 none 128 900
native 1 0 loading 1 300
native 2 0 loading 1 300
native 3 0 loading 1 300
plain-afl 1 0 loading 2 900
RESULTS
table() {
    awk -f bench/bugs/table.awk "$work/bugs.txt" -
}
expect 0 table <"$work/results"
says out '^  easy +leak +0.20 +0.10$'
says out '^  hard +hang +4.00 +>128$'
says out '^  native +plain-afl +all +2 +>4.0 +1 +1$'
sed 's/1 1 memory/1 1 seed/' "$work/results" | expect 1 table
says out 'a seed shows easy'
sed 's/2 hang/2 none/' "$work/results" | expect 0 table
says out 'do not find hard'

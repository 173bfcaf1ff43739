#!/usr/bin/env bash
# bench/coverage/branches.awk: which files count towards the goal, and which lines were missed.
# shellcheck source=tests/common.sh
source tests/common.sh

printf '%s\n' SF:/a/src/./verify/block.c BRDA:7,0,0,3 BRDA:7,0,1,0 BRDA:9,0,0,1 BRDA:9,0,1,1 BRF:4 BRH:3 \
    SF:/a/src/text/lexer.c BRDA:2,0,0,- BRDA:2,0,1,- BRF:2 BRH:0 >"$work/lcov"
expect 0 awk -v goal=75 -v missed="$work/missed" -f bench/coverage/branches.awk "$work/lcov"
says out 'verify/ +3 of +4'
says out 'text/ +0 of +2'
[[ $(cat "$work/missed") == src/verify/block.c:7 ]] || fail "other lines are listed as missed"
expect 1 awk -v goal=76 -v missed="$work/missed" -f bench/coverage/branches.awk "$work/lcov"

#!/usr/bin/env bash
# Graphs with hubs of very many edges. Nothing is timed: at this size, what is quadratic does not finish.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the build is sanitized"

graph() {
    awk -v shape="$1" -v format="$2" -v n=300000 -f tests/ideal/shapes.awk >"$work/graph"
}

graph switch xml
expect 0 ordeal verify --format json "$work/graph"
json '.[0].nodes > 300000'

graph program text
expect 0 ordeal transform --pass ideal-optimise "$work/graph"
! grep -q '"ideal.If"' "$work/out" || fail "a constant If is left"

graph broken text
expect 1 ordeal verify "$work/graph"
(($(grep -c 'OuterStripMinedLoopInvariants\]' "$work/out") > 149000)) || fail "a failure is missing"

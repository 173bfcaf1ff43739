#!/usr/bin/env bash
# Graphs with hubs of very many edges. Nothing is timed: at this size, what is quadratic does not finish.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the build is sanitized"

graph() {
    awk -v shape="$1" -v format="$2" -v n=200000 -f tests/ideal/shapes.awk >"$work/graph"
}

graph switch xml
expect 0 ordeal verify --format json "$work/graph"
json '.[0].nodes > 200000'

graph program text
expect 0 ordeal transform --pass ideal-optimise "$work/graph"
! grep -q '"ideal.If"' "$work/out" || fail "a constant If is left"

graph chain text
(ulimit -v 2000000 && expect 0 ordeal transform --pass ideal-optimise "$work/graph")
! grep -q '"ideal.Region"' "$work/out" || fail "a Region is left"

graph broken text
expect 0 ordeal print --format dot "$work/graph"
says out '^digraph'
expect 1 ordeal verify "$work/graph"
(($(grep -c 'OuterStripMinedLoopInvariants\]' "$work/out") > 99000)) || fail "a failure is missing"

#!/usr/bin/env bash
# ODS files as --dialect and behind --target mlir, and the coverage that a campaign reports of them.
# shellcheck disable=SC2016 # The dollars are jq's.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program llvm-tblgen-22
[[ -f /usr/lib/llvm-22/include/mlir/IR/OpBase.td ]] || skip "libmlir-22-dev is not installed"
pond=tests/ods/include/Pond

# Each property takes its attribute form, and no other. What cannot be known is let through.
stock() {
    local verdict=$1 properties
    for properties in "${@:2}"; do
        printf '"pond.stock"() <{%s}> : () -> ()\n// -----\n' "$properties"
    done | sed '$d' >"$work/stock.mlir"
    ordeal verify --strict --format json --dialect $pond/Ops.td "$work/stock.mlir" >"$work/out" 2>&1 || true
    grep '^{' "$work/out" | jq -se "length == $# - 1 and all(.ok == $verdict)" >/dev/null ||
        fail "not all $verdict: $(cat "$work/out")"
}
stock true '' 'unit, count = 1 : i8, flag = true, label = "a"' 'unit = false, dense = array<i32: 1>' \
    'names = ["a"], maybe = []' 'maybe = [1], marks = 5 : i8' 'season = 4 : i32' \
    'season = #pond.season<wet>' 'positive = -1, own = [[]]'
stock false 'unit = "a"' 'count = 1.0' 'flag = 1' 'label = 1' 'dense = array<i64: 1>' 'names = [1]' \
    'maybe = 1' 'maybe = [1, 2]' 'marks = 2 : i8' 'season = 2 : i32' 'positive = "a"'

# Files that work only together may be named apart, in any order, and beside IRDL.
expect 0 ordeal generate --count 30 --dialect $pond/Inner.td --dialect $pond/Ops.td
says out '"pond\.'
expect 0 ordeal verify --dialect $pond --dialect tests/irdl/shapes.irdl corpus/seeds/calls.mlir

needs_worker
! is_sanitized || exit 0

# The subject is what was named. MLIR lacks pond, so only the ops of ub count.
expect 0 ordeal fuzz --target mlir --dialect $pond/Ops.td --dialect /usr/lib/llvm-22/include/mlir/Dialect/UB/IR/UBOps.td \
    --runs 600 --jobs 1 -o "$work/ub"
says out '^  ub.poison +[1-9]'
stats "$work/ub" '.coverage | .ops == 2 and .tried == 2 and .accepted == 2'
jq -e --slurpfile stats "$work/ub/stats.json" '.format == 1 and .total == $stats[0].coverage and
    .lacked == [{dialect: "pond", ops: 4}] and [.ops[].op] == ["ub.poison", "ub.unreachable"] and
    all(.ops[]; .furthest == "accepted" and .blocked_by == null and .tried > .accepted)' \
    "$work/ub/coverage.json" >/dev/null || fail "wrong coverage: $(cat "$work/ub/coverage.json")"
grep -qF '| `ub` | 2 | 2 | 2 (100.0%) | 2 (100.0%) |' "$work/ub/coverage.md" || fail "no row for ub"
grep -q '<td>ub.poison</td>' "$work/ub/report.html" || fail "the report has no row for ub.poison"

# A target that has nothing of the subject is refused.
expect 2 ordeal fuzz --target mlir --dialect $pond/Ops.td --runs 50 --jobs 1 -o "$work/wrong"
says err "the target .mlir. lacks the dialect 'pond'"

# The target's own definitions need no option, and a campaign does without them if it must.
expect 0 ordeal fuzz --target mlir --only ub --runs 50 --jobs 1 -o "$work/found"
stats "$work/found" '.coverage.ops == 2'
ORDEAL_TBLGEN=$work/absent expect 0 ordeal fuzz --target mlir --only func --runs 50 --jobs 1 -o "$work/without"
says err "going on without the definitions of MLIR's ops: cannot find llvm-tblgen"
stats "$work/without" '.runs >= 50'

# The definitions of one version do not bind a tool of another, which may not even have the op.
needs_program mlir-opt-19
printf '%s\n' '// mutator: drop-operand claim: operand-count' \
    '"nvvm.mbarrier.arrive_drop"() : () -> ()' >"$work/newer.mlir"
expect 0 ordeal replay --target mlir-opt-19 --dialect mlir "$work/newer.mlir"
says err 'is of LLVM 19 and the installed definitions of 22'

#!/usr/bin/env bash
# The switches of bench/switches: a survey notices one of each kind, and each is off when it is thrown.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "ordeal-switched is built only without sanitizers"
switched=$build/ordeal-switched

expect 0 "$switched" --survey "$work/survey" fuzz --only cf --runs 400 --jobs 1 --timeout 60 -o "$work/cf"
for noticed in 'check:cf.br:branch [0-9]+ missed' 'site:verify/dominance.c:check_uses:1 [0-9]+ missed' \
    'edge:cf.br:branch:structure [0-9]+ (order|crash)' 'group:cf.br:branch [0-9]+ order' \
    'check:buf.dim:verifier 0 -'; do
    grep -Eq "^$noticed " "$work/survey" || fail "the survey has no line: $noticed"
done

# What is unnoticed needs a reason, and what is noticed must have none.
judge() {
    grep -E '^check:(cf.br:branch|buf.dim:verifier) ' "$work/survey" |
        awk -f bench/switches/judge.awk <(printf '%s\n' Because. "  $1") -
}
expect 0 judge check:buf.dim:verifier
expect 1 judge check:cf.br:branch
says out 'check:buf.dim:verifier went unnoticed'
says out 'check:cf.br:branch was noticed'

# thrown SWITCH MUTATOR: the oracles pass those mutants, but not under that switch.
thrown() {
    ordeal mutate corpus/seeds --mutator "$2" --count 20 >"$work/mutants.mlir"
    expect 0 ordeal replay "$work/mutants.mlir"
    expect 1 "$switched" --off "$1" replay "$work/mutants.mlir"
}
thrown row:ideal.graph:PhiArity.1 break-phi
thrown edge:ideal.graph:ControlSuccessor.3:IfProjections break-projections
thrown use:func.call:callee dangling-symbol
expect 2 "$switched" --off nothing verify corpus/seeds

#!/usr/bin/env bash
# The definitions of the installed MLIR, against modules that it accepts and mutants of them.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared
needs_program llvm-tblgen-22
needs_worker

expect 0 ordeal verify --dialect mlir "$shared"
# What is left belongs to no dialect of mlir-opt, or to MLIR's own tests, whose ODS is not installed.
expect 1 ordeal verify --strict --dialect mlir --format json "$shared"
dialects=$(mlir-opt-22 --show-dialects | sed 's/.*: //; s/,/|/g')
jq -r '.diagnostics[] | .code + " " + .message' "$work/out" >"$work/unknown"
! grep -m 5 -v '^unknown-op ' "$work/unknown" || fail "a module was refused for a rule"
! grep -E "^unknown-op '($dialects)\." "$work/unknown" | grep -Ev "'(test\.|transform\..*test)" ||
    fail "an op of MLIR is not known"

is_sanitized && exit # The time goes in MLIR.
# MLIR refuses each fault that is claimed, or dies of it.
for mutator in mix-types retype-operand change-attribute-kind wrong-parent corrupt-segments; do
    ordeal mutate --dialect mlir --only vector --only tensor --only gpu --only acc \
        --mutator $mutator --count 100 --seed 1 "$shared" >"$work/$mutator.mlir"
    (($(grep -c '^// mutator' "$work/$mutator.mlir") == 100)) || fail "too few of $mutator"
done
ordeal replay --target mlir --dialect mlir --format json "$work"/*.mlir >"$work/out" || true
json 'length == 500 and all(.finding.kind != "missed")'

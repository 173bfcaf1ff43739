#!/usr/bin/env bash
# Each of MLIR's own scripts passes the verifier, and then runs or stops at something that ordeal
# says it lacks.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared

mapfile -t files < <(grep -rlF transform.named_sequence "$shared")
expect 1 ordeal transform "${files[@]}"
says err "'transform.structured.tile_using_for' .*not built in"
lacks='not built in|not supported|entry point: wanted|got one with no body'
if grep ': error: ' "$work/err" | grep -Ev "$lacks"; then
    fail "these scripts stop for another reason"
fi

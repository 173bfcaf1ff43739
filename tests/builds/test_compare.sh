#!/usr/bin/env bash
# The comparison of builds in ci/bench notices another byte, another status, a death and a misuse.
# shellcheck disable=SC2016 # The other build expands these.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the comparison is the same in each build"
# shellcheck source=bench/builds/parts.sh
source bench/builds/parts.sh
same=$work

# compare_with SCRIPT: the other build is ordeal, followed by that.
compare_with() (
    printf '#!/bin/sh\n"%s" "$@" %s\n' "$build/ordeal" "$1" >"$work/other"
    chmod +x "$work/other"
    programs=("$build/ordeal" "$work/other")
    builds_diagnose blocks tests/verify/blocks.mlir
)

expect 0 compare_with ''
says out 'blocks.json +[1-9][0-9]* lines'
expect 1 compare_with '>"$0.out"; sed s/wanted/Wanted/ "$0.out"; exit 1'
says err 'other differs on: verify'
expect 1 compare_with '|| true'
says err 'other differs on: verify'
expect 1 compare_with '; exit 139'
expect 1 compare_with --no-such-option
says err 'unknown option'

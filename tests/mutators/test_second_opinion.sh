#!/usr/bin/env bash
# mlir-opt refuses the mutants that are claimed broken, and accepts those claimed valid.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the optimised build makes the same mutants"
needs_program mlir-opt-22

parents=(corpus/seeds)
[[ ! -d $shared ]] || parents+=("$shared")
export ORDEAL=$build/ordeal
expect 0 ci/second-opinion 5000 "${parents[@]}"
says out '^[0-9] of [3-4][0-9]{3} claims disagree'

# The comparison can fail: this opinion accepts everything.
printf '#!/bin/sh\nexec cat\n' >"$work/lenient"
chmod +x "$work/lenient"
MLIR_OPT=$work/lenient expect 1 ci/second-opinion 100

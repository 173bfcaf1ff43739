#!/usr/bin/env bash
# The interpreter survives every function of MLIR's own test modules.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared

expect 0 "$build/tests/test-run-survival" 0 "$shared"
says out '^[0-9]{4} modules: '

#!/usr/bin/env bash
# No module of MLIR's own tests is refused, and every op of a core dialect in them is defined.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared

expect 1 ordeal verify --strict --format json "$shared"
json 'length > 3000 and any(.ok)'
json 'all(.[].diagnostics[]; .code == "unknown-op")'
json 'all(.[].diagnostics[]; .message | test("^.(builtin|func|cf|arith|scf|memref)\\.") | not)'

expect 0 ordeal verify "$shared"
says out ' modules: all valid'

#!/usr/bin/env bash
# On MLIR's own test modules, mutants parse and their claims hold.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared

ordeal mutate "$shared" --count 4000 >"$work/mutants.mlir"
unparsed_mutants "$work/mutants.mlir" 40
expect 0 ordeal replay "$work/mutants.mlir"
says out '^4000 modules replayed'

#!/usr/bin/env bash
# The interpreter agrees with MLIR's folder and with compiled code, and a difference would show.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22
needs_program mlir-runner-22
is_sanitized && skip "the time goes to MLIR, so once is enough"

export ORDEAL_BUILD=$build
INTEGERS='i13 i64' FLOATS='bf16 f64' expect 0 ci/run-opinion 6 folder
expect 0 ci/run-opinion 2 programs
says out '^programs: [0-9]{3} cases'

cat >"$work/wrong-opt" <<'SCRIPT'
#!/bin/sh
[ "$1" != --inline ] || sed -i 's/arith.maxsi/arith.maxui/' "$3"
exec mlir-opt-22 "$@"
SCRIPT
chmod +x "$work/wrong-opt"
MLIR_OPT=$work/wrong-opt INTEGERS=i8 FLOATS=' ' expect 1 ci/run-opinion 6 folder
says out '^folder: MLIR disagrees that +maxsi_i8'

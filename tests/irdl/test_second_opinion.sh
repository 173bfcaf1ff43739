#!/usr/bin/env bash
# On random dialects and their ops, ordeal gives the verdicts of `mlir-opt --irdl-file`.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the verdicts are compared from the optimised build"
needs_program mlir-opt-22

expect 0 ci/irdl-opinion 15
says out '^0 of [2-9][0-9]{3} verdicts .* accepted [1-9][0-9]{3},'

# The comparison can fail: this tool is never given the definitions.
cat >"$work/lax" <<'SH'
#!/bin/sh
exec mlir-opt-22 --allow-unregistered-dialect --split-input-file --mlir-print-op-generic
SH
chmod +x "$work/lax"
MLIR_OPT=$work/lax expect 1 ci/irdl-opinion 1
says out 'ordeal refused this, and .*lax accepted it'

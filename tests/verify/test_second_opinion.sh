#!/usr/bin/env bash
# mlir-opt gives the verdicts that the file tests expect.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22

for file in tests/verify/*.mlir tests/dialects/*.mlir; do
    agrees_with_mlir "$file"
done

#!/bin/bash
# The modules of MLIR's own tests are valid in custom syntax too. One file in $stride is taken, as
# mlir-opt needs most of a minute to write and read them all.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared
needs_program mlir-opt-22

stride=${ORDEAL_STRIDE:-5}
find "$shared" -name '*.mlir' | LC_ALL=C sort | awk -v stride="$stride" 'NR % stride == 0' |
    xargs -d '\n' awk 'FNR == 1 && NR > 1 { print "// -----" } 1' |
    mlir-opt-22 --allow-unregistered-dialect --split-input-file --mlir-disable-threading \
        >"$work/custom.mlir"

# mlir-opt 22.1.8 cannot read what it prints for three of the modules.
ordeal verify --format json --convert-with mlir-opt-22 "$work/custom.mlir" >"$work/out" || (($? == 1))
json "length == $(grep -c '^// -----$' "$work/custom.mlir") + 1 and length * $stride > 2000"
json '[.[].diagnostics[].message] | length <= 3 and all(test("text that .mlir-opt-22. can read"))'

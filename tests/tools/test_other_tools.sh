#!/usr/bin/env bash
# An older MLIR and Flang, where `ci/setup other-tools` has installed them.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-19
needs_program fir-opt-22

# campaign TARGET CORPUS [OPTION]...
campaign() {
    rm -rf "$work/campaign"
    ordeal fuzz --target "$1" --corpus "${@:2}" --runs 600 --jobs 1 -o "$work/campaign" >"$work/out" ||
        (($? == 1)) || fail "the campaign failed"
    findings "$work/campaign" 'all(.kind != "missed" and .kind != "false-alarm")'
}

# It reports only the first of several nested modules that are invalid.
campaign mlir-opt-19 corpus/seeds
says out 'version 19.*in split batches'
stats "$work/campaign" '.ops > 20 and .claimed_broken > 20'

ci/fir-seeds "$work/fir"
campaign fir-opt-22 "$work/fir" --only hlfir
says out '4 of 4 modules usable'
stats "$work/campaign" '.ops > 20'

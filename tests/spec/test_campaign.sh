#!/usr/bin/env bash
# A campaign counts the paths that specialised programs take, and a finding's command shows the bug.
# shellcheck source=tests/common.sh
source tests/common.sh

is_sanitized && skip "spec-planted runs such campaigns under the sanitizers"

# The sweep of faults comes first, and gives no valid module.
expect 0 ordeal fuzz --only spec --runs 600 --jobs 1 -o "$work/clean"
says out '^  specialised +[0-9]+ modules\. Of [0-9]+ runs'
# shellcheck disable=SC2016 # It is jq's variable.
stats "$work/clean" '(.fast_runs + .failing_runs + .forced_runs) as $all | .forced_runs > 0 and
    4 * .fast_runs > $all and 4 * .failing_runs > $all and
    2 * .fast_inputs > .specialised and 2 * .failing_inputs > .specialised'

faulty=$build/planted/spec/trust-after-yield
expect 1 "$faulty" fuzz --only spec --runs 1 --jobs 1 -o "$work/planted"
for finding in "$work"/planted/findings/*; do
    command=$(jq -r '.detail | split("`")[1]' "$finding/finding.json")
    command=${command/FILE/$finding/repro.mlir}
    bash -c "${command//ordeal /$build/ordeal }" | grep -v '^ops' >"$work/sound"
    bash -c "${command//ordeal /$faulty }" | grep -v '^ops' >"$work/faulty"
    cmp -s "$work/sound" "$work/faulty" || exit 0
done
fail "no finding's command shows a difference"

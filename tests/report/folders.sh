# shellcheck shell=bash
# Made-up folders, for what no short campaign gives. Source tests/common.sh first.

# write FILE FILTER [JQ OPTION]...: the object that jq's filter makes, with its format.
write() {
    mkdir -p "${1%/*}"
    jq -n "${@:3}" "{format: 1} + ($2)" >"$1"
}

# crowded_folder FOLDER: 1,000 findings and 2,600 ops in 40 dialects. Finding N is about the op
# dN%40.opN, is a hang if N%100 is 3, is new if N%250 is 7 and else known; and 999 has returned.
crowded_folder() {
    mkdir -p "$1"/findings/f{0..999}
    awk -v out="$1" 'BEGIN {
        for (n = 0; n < 1000; n++) {
            file = out "/findings/f" n "/finding.json"
            printf "{\"format\": 1, \"kind\": \"%s\", \"signature\": \"mlir::Op%d::verify\", \"op\": \"d%d.op%d\",", \
                n % 100 == 3 ? "hang" : "crash", n, n % 40, n >file
            printf "\"command\": \"my-opt repro.mlir\", \"stack\": [" >file
            for (k = 0; k < 12; k++)
                printf "%s{\"function\": \"mlir::frame%d_%d_\", \"place\": \"Ops.cpp:1\"}", k ? "," : "", n, k >file
            print "]}" >file
            close(file)
            file = out "/findings/f" n "/repro.mlir"
            for (k = 0; k < 8; k++)
                printf "%%%d = \"d%d.op%d\"() {needle%d_} : () -> tensor<?x4xf32>\n", k, n % 40, n, n >file
            close(file)
        }
    }'
    write "$1/stats.json" '{target: "my-opt", runs: 9, states: ([range(1000) | {key: "f\(.)",
        value: (if . == 999 then "returned" elif . % 250 == 7 then "new" else "known" end)}] | from_entries)}'
    write "$1/coverage.json" '{ops: [range(2600) | {op: "d\(. % 40).op\(.)", tried: 5} +
        if . % 13 == 0 then {furthest: "generated-check", blocked_by: "operand \(.) must be a wombat"}
        else {furthest: "accepted", past_generated_checks: 2, accepted: 1} end] | sort_by(.op)}'
}

# hostile_folder FOLDER TEXT: the text is in every field that the page shows, and in a finding's name.
# shellcheck disable=SC2016 # The variables are jq's.
hostile_folder() {
    local id=${2//\//} run
    run='{target: $x, version: $x, engine: $x, driven: $x, shard: $x, seeds_note: $x, runs: 1, seconds: 1,
        history: [[1, 1, 1, 1, 1]], mutators: {($x): {runs: 1}}, states: {($id): "new"},
        known: {file: $x, findings: [{kind: $x, signature: $x, state: "fixed"}]}}'
    write "$1/stats.json" "$run" --arg x "$2" --arg id "$id"
    write "$1/runs/1.json" "$run" --arg x "$2" --arg id "$id"
    cp "$1"/runs/{1,2}.json
    write "$1/coverage.json" '{ops: [{op: $x, tried: 1, blocked_by: $x}], other_ops: [{op: $x}],
        lacked: [{dialect: $x, ops: 1}]}' --arg x "$2"
    write "$1/findings/$id/finding.json" '{kind: "crash", signature: $x, detail: $x, op: $x, phase: $x,
        mutator: $x, explanation: $x, command: $x, output: $x, stack: [{function: $x, place: $x}],
        violation: {code: $x, wanted: $x, actual: $x, path: [{step: $x, node: $x, line: 3}]}}' --arg x "$2"
    printf '\n// %s\n%s\n\t%s \xc3\xa9\n' "$2" "$2" "$2" >"$1/findings/$id/repro.mlir"
}

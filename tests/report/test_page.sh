#!/usr/bin/env bash
# What report.html says of a folder, read with no browser.
# shellcheck source=tests/common.sh
source tests/common.sh
source tests/report/folders.sh

# read_page FOLDER: leaves its text, less the tags, in $work/text, and its markup in $work/html.
read_page() {
    iconv -f UTF-8 -t UTF-8 "$1/report.html" >"$work/html" || fail "$1/report.html is not UTF-8"
    sed '1,/^<body>/d; /^<script/,$d; s/<[^>]*>//g' "$work/html" >"$work/text"
}

report() {
    expect 0 ordeal report "$1"
    read_page "$1"
}

lacks() {
    ! grep -Eq -- "$2" "$work/$1" || fail "a line matches: $2"
}

# A crash has its stack and its command, also if it was saved before finding.json had them.
echo '"mock.overflow"() : () -> ()' >"$work/overflow.mlir"
expect 1 ordeal triage "$work/overflow.mlir" --target tests/tools/mock-opt -o "$work/crash"
findings "$work/crash" '.[0] | .command == "tests/tools/mock-opt < repro.mlir" and .violation == null and
    .stack == [{function: "mlir::mock::OverflowOp::verify", place: "Ops.cpp:3:1"}]'
read_page "$work/crash"
says text '^mlir::mock::OverflowOp::verify Ops.cpp:3:1$'
says text '^tests/tools/mock-opt &#60; repro.mlir$'
says html '<mark>&#34;mock.overflow'
cp -r "$work/crash" "$work/older"
facts=$(echo "$work"/older/findings/*/finding.json)
jq 'del(.command, .stack, .output, .violation)' "$work"/crash/findings/*/finding.json >"$facts"
TZ=XXX-9 report "$work/older"
cmp "$work"/{crash,older}/report.html || fail "the page depends on those fields, the path or the zone"

# A finding on a graph has its path, and one that was missed has its center.
ordeal print corpus/dumps/strip-mined.xml --index 1 >"$work/graph.mlir"
{ echo '// mutator: by-hand claim: valid' && cat "$work/graph.mlir"; } >"$work/alarm.mlir"
expect 1 ordeal triage "$work/alarm.mlir" -o "$work/alarm"
findings "$work/alarm" '.[0] | .op == "ideal.OuterStripMinedLoopEnd" and
    [.violation.path[].node] == ["40 OuterStripMinedLoopEnd", "38 SafePoint", "61 Proj"]'
grep -q '^    input 0  61 Proj$' "$work"/alarm/findings/*/report.md || fail "report.md has no path"
read_page "$work/alarm"
says text "^input 0 61 Proj line $(grep -n 'idx = 61 ' "$work"/alarm/findings/*/repro.mlir | cut -d : -f 1)$"
says text '^Wanted IfFalse, got node 61 Proj.$'
says html '<mark>.*idx = 38 '
{ echo '// mutator: by-hand claim: PhiArity' && sed '/idx = 38 /i // claimed: PhiArity' "$work/graph.mlir"; } >"$work/missed.mlir"
expect 1 ordeal triage "$work/missed.mlir" -o "$work/missed"
findings "$work/missed" '.[0] | .kind == "missed" and [.violation | .code, .path[].node] == ["PhiArity", "38 SafePoint"]'

# The least that a folder may hold, and reproducers that cannot be copied as they are.
bare=$work/bare
write "$bare/stats.json" '{}'
for id in absent binary huge latin; do
    write "$bare/findings/$id/finding.json" "{kind: \"crash\", signature: \"$id\"}"
done
printf 'ML\xefR\0\1' >"$bare/findings/binary/repro.mlir"
printf '"a.b"() {c = "\xe9"}\n' >"$bare/findings/latin/repro.mlir"
head -c 20000000 /dev/zero | tr '\0' x >"$bare/findings/huge/repro.mlir"
report "$bare"
says text '^4 findings.$'
for flaw in 'is missing' 'is binary' 'is cut short' 'has bytes that are not text'; do
    says text "^Reproducer $flaw"
done
lacks html 'class="copy"|<svg|href="findings/absent'
(($(wc -c <"$work/html") < 200000)) || fail "the huge reproducer is in the page"

# Fields of the wrong type, and numbers out of all proportion.
write "$bare/stats.json" '{target: 1, runs: "x", updated_ms: 9e15, states: [], codes: 1, mutators: {a: 1, b: {kept: -1}}}'
write "$bare/runs/1.json" '{seconds: 1e300, started_ms: 9e15, history: [[-1, -1], 1, [1e300, 9e15, 0, 9e15], [0, 1]]}'
write "$bare/runs/2.json" '{seconds: -1, history: [[]], met: {huge: "x"}}'
write "$bare/findings/huge/finding.json" '{kind: "hang", signature: "", command: 1, stack: [1], violation: {path: [1]}}'
printf '## Stack\n```' >"$bare/findings/latin/report.md"
report "$bare"
lacks html 'points="[^"]*(nan|inf|-)'

# Two shards run at once for 10 s. A month later one campaign runs as long, and reaches less.
nights=$work/nights
night='{target: "my-opt", seconds: 10, started_ms: 1767225600000}'
write "$nights/runs/1.json" "$night"' + {shard: "1/2", history: [[0, 0, 0, 0, 0], [10, 1000, 1, 80, 0]], met: {a: 5000}}'
write "$nights/runs/2.json" "$night"' + {shard: "2/2", history: [[0, 0, 0, 0, 0], [10, 1000, 0, 40, 0]]}'
write "$nights/runs/3.json" "$night"' + {started_ms: 1769904000000, history: [[0, 0, 0, 0, 0], [10, 2000, 1, 60, 0]],
    met: {b: 5000}, states: {a: "fixed", b: "failing"}, mutators: {x: {runs: 2000, accepted: 7, kept: 5}, xy: {runs: 1}}}'
cp "$nights/runs/3.json" "$nights/stats.json"
write "$nights/findings/a/finding.json" '{kind: "crash", signature: "a", mutator: "x+x"}'
write "$nights/findings/b/finding.json" '{kind: "crash", signature: "b", mutator: "xy+x"}'
report "$nights"
says html '<polyline points="0,100.0 49,100.0 50,50.0 149,50.0 150,0.0 200,0.0"/></g><g class="fixed">'
says html '"reached">.* 50,50.0 .* 100,0.0 199,0.0 200,25.0"'
says html '"runs">.* 50,75.0 .* 100,50.0 .* 150,25.0 .* 200,0.0"'
says text '^Runs 4,000 in 3 campaigns$'
says text '2026-01-012026-02-01'
says text 'span 20 s of fuzzing'
says text '^crash +b just found'
lacks text ' a just found'
says text '^x 5 2 2,000 7 2.5$'
says text '^xy 0 1 1 0 0.0$'

# One that a rebuild has only moved is not drawn as fixed.
says html '"fixed"><polygon points="[^"]*,50.0'
jq '.moved = {a: true}' "$nights/stats.json" >"$nights/runs/3.json"
cp "$nights/runs/3.json" "$nights/stats.json"
report "$nights"
lacks html '"fixed"><polygon points="[^"]*,50.0'

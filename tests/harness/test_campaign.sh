#!/usr/bin/env bash
# The native engine and the campaign's folder.
# shellcheck source=tests/common.sh
source tests/common.sh

clean=$work/clean
expect 0 ordeal fuzz --corpus corpus/seeds --runs 3001 --jobs 2 -o "$clean"
says out '^No findings'
says out 'all [1-9][0-9]+ faults injected'
stats "$clean" '.format == 1 and .runs == 3001 and .findings == 0 and .unconfirmed == 0 and .seconds > 0'
stats "$clean" '.claimed_valid > 0 and .claimed_valid + .claimed_broken > .runs / 2 and .assumptions > 0'
stats "$clean" ".corpus > 100 and .corpus == $(find "$clean/corpus" -name '*.mlir' | wc -l)"
[[ -s $clean/report.html && -d $clean/findings && -d $clean/unconfirmed ]] || fail "the folder is incomplete"
expect 0 ordeal replay "$clean/findings"
mkdir "$work/empty"
expect 2 ordeal replay "$work/empty"

# It resumes from what it saved.
expect 0 ordeal fuzz --runs 10 -o "$clean"
says out '[1-9][0-9]+ saved earlier'

# One job and one seed give the same corpus.
for name in first second; do
    expect 0 ordeal fuzz --runs 200 --jobs 1 --seed 7 -o "$work/$name"
done
diff -r "$work/first/corpus" "$work/second/corpus"

# It finds each of these by mutation, and the saved input alone reproduces it.
for pair in crash:crash missed:missed order:order hang:hang; do
    out=$work/${pair%:*}
    expect 1 ordeal fuzz --dialect "$planted" --corpus tests/harness/planted.mlir --only "${pair%:*}" \
        --runs 300 --jobs 1 --timeout 1 -o "$out"
    found=("$out/findings/${pair#*:}"-*)
    finding=${found[0]}
    jq -e --arg kind "${pair#*:}" '.format == 1 and .kind == $kind and .signature != ""' \
        "$finding/finding.json" >/dev/null || fail "no finding of kind ${pair#*:}"
    grep -q '^// RUN: ordeal replay' "$finding/repro.mlir" || fail "no RUN line"
    grep -q '^```mlir' "$finding/report.md" || fail "no input in report.md"
    expect 1 ordeal replay --dialect "$planted" --timeout 1 --format json "$finding"
    json "length == 1 and .[0].status == \"failing\""
    expect 1 ordeal replay --dialect "$planted" --timeout 1 --format json "$finding/original.mlir"
    json ".[0].finding.signature == $(jq .signature "$finding/finding.json")"
done
stats "$work/crash" '.findings == 1'
(($(wc -l <"$work"/crash/findings/*/repro.mlir) <= 8)) || fail "the crash was not reduced"

# A finding that still fails does so again on resuming; one that was fixed is said to be.
expect 1 ordeal fuzz --dialect "$planted" --runs 1 --only arith -o "$work/crash"
expect 0 ordeal fuzz --runs 1 -o "$work/crash"
says out '1 finding from earlier runs did not recur'

# With no seed that passes, it reports what fails and claims nothing else.
echo '"doomed.op"() : () -> ()' >"$work/fails.mlir"
expect 1 ordeal fuzz --dialect "$planted" --corpus "$work/fails.mlir" --only doomed --time 400 -o "$work/fails"
says err 'nothing to mutate'
says out 'round-trip +not put to the test'

# A check that never ends is found from the generated seeds alone.
if ! is_sanitized; then
    expect 1 ordeal fuzz --dialect "$planted" --only stuck --timeout 1 --time 400 -o "$work/stuck"
    findings "$work/stuck" 'length == 1 and .[0].kind == "hang" and .[0].op == "stuck.op"'
    says err 'every seed fails as it is'
fi

# Text in an input stays text.
cat >"$work/script.mlir" <<'IR'
// mutator: <b>bold claim: valid
"arith.addi"() {a = "<script>alert(1)</script> ```"} : () -> ()
IR
expect 1 ordeal fuzz --corpus "$work/script.mlir" --runs 1 -o "$work/script"
grep -q '&#60;script&#62;' "$work/script/report.html" || fail "the input is not in the report"
[[ $(grep -Eo '<script[^>]*>|<b>bold' "$work/script/report.html") == '<script type="module">' ]] ||
    fail "markup reached the report"
grep -q '^````mlir' "$work"/script/findings/*/report.md || fail "the fence is too short"

# Ctrl-C ends a campaign in good order, and until then it has the folder to itself.
set -m
"$build/ordeal" fuzz --jobs 1 -o "$work/open" >"$work/open.out" 2>&1 &
running=$!
until [[ -f $work/open/stats.json ]]; do sleep 0.1; done
status=0
ordeal fuzz --runs 1 -o "$work/open" 2>"$work/err" || status=$?
kill -INT "$running"
wait "$running" || fail "an interrupted campaign failed"
((status == 2)) || fail "two campaigns shared a folder"
says err 'another campaign'
grep -q '^No findings' "$work/open.out" || fail "no summary after Ctrl-C"

# So does a terminal that closes.
env --default-signal=HUP "$build/ordeal" fuzz --jobs 1 -o "$work/closed" >"$work/open.out" 2>&1 &
running=$!
until [[ -f $work/closed/stats.json ]]; do sleep 0.1; done
kill -HUP "$running"
wait "$running" || fail "a hang-up killed the campaign"
grep -q '^No findings' "$work/open.out" || fail "no summary after a hang-up"

# A bad file or module is named, and the rest is used.
echo '"x.cut"(' >"$work/cut.mlir"
expect 2 ordeal fuzz --corpus "$work/absent" --corpus "$work/cut.mlir" --corpus corpus/seeds --runs 5 -o "$work/mixed"
says err 'absent: No such file'
says err '1 module of the corpus will not be mutated.*cut.mlir:1'
stats "$work/mixed" '.runs == 5'

echo '{"format": 2}' >"$work/mixed/stats.json"
expect 2 ordeal fuzz --runs 1 -o "$work/mixed"
says err 'format 1'
expect 2 ordeal fuzz --runs 1
says err 'with -o'
expect 2 ordeal fuzz --runs 1 --only scf --only sfc -o "$work/none"
says err "names 'sfc'"
expect 2 ordeal fuzz --timeout 0.001 -o "$work/none"
expect 2 ordeal fuzz --engine other -o "$work/none"
expect 2 ordeal fuzz --time soon -o "$work/none"

#!/usr/bin/env bash
# triage, reduce and replay, on a tool whose faults are known.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized || skip "the sanitized build runs this, as the time goes on starting the target"

mock=tests/tools/mock-opt
export MOCK_ONCE=$work/once

# module OP: a valid module with that op among others.
module() {
    ordeal generate --seed "${2:-1}" | sed "0,/^  \"func.func\"/s//  \"$1\"() {note = \"<\&>\"} : () -> ()\n&/"
}

in=$work/in
mkdir -p "$in"/afl/default/{crashes,hangs,queue} "$in/libfuzzer"
touch "$in/afl/default/fuzzer_stats"
module mock.rank 1 >"$in/afl/default/crashes/id:000000,sig:11"
module mock.overflow >"$in/afl/default/crashes/id:000001,sig:06"
echo 'Command line: mock.flood' >"$in/afl/default/crashes/README.txt"
echo 'mock.hang' >"$in/afl/default/hangs/id:000000"
echo 'mock.flood' >"$in/afl/default/queue/id:000000"
printf '\0\xff((( a mock.rank \x01 b\n}' >"$in/libfuzzer/crash-0123"
echo 'mock.flood' >"$in/libfuzzer/da39a3ee5e6b4b0d3255bfef95601890afd80709"
echo '"mock.flaky"() : () -> ()' >"$in/flaky.mlir"
module mock.fine >"$in/fine.mlir"
cat >"$in/issue.md" <<'REPORT'
It crashes on this:
```mlir
"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  "mock.body"() : () -> ()
  "func.return"() : () -> ()
}) : () -> ()
```
```
 #4 0x00007f mlir::mock::BodyOp::verify() (mock.flood+0x1)
```
REPORT

out=$work/triaged
expect 1 ordeal triage "$in" --target "$mock" --timeout 1 -o "$out"
says out 'issue.md:3: crash-'
says out 'flaky.mlir:1: unconfirmed'
says out 'fine.mlir:1: unconfirmed'
findings "$out" 'map(.signature) | sort == ["mlir::mock::BodyOp::verify: assertion mightHaveTerminator()",
    "mlir::mock::OverflowOp::verify", "mlir::mock::RankOp::verify", "with no stack"]'
findings "$out" 'map(select(.op == "mock.body"))[0] | .phase == "op verifier" and .reduced'
stats "$out" '.findings == 4 and .unconfirmed == 2 and .runs == 7'
for repro in "$out"/findings/*/repro.mlir; do
    (($(wc -l <"$repro") == 3)) || fail "$repro is not reduced: $(cat "$repro")"
    grep -qxF "// RUN: $mock < %s" "$repro" || fail "$repro has no RUN line"
done
grep -q 'mlir::Block::getTerminator' "$out"/findings/*/report.md || fail "no report has the stack"

# The same again adds nothing.
expect 1 ordeal triage "$in/issue.md" "$in/libfuzzer" --target "$mock @@" -o "$out"
stats "$out" '.findings == 4'

# IR among prose, in a quotation, and in a session at a terminal.
mkdir "$work/pasted"
printf 'mock.flood is fine, but see:\n\n    %%0 = mock.rank %%1 : i32\n\nThanks.\n' >"$work/pasted/prose.txt"
# shellcheck disable=SC2016 # The backticks are Markdown.
printf '> ```\r\n> module {\r\n>   mock.rank\r\n> }\r\n> ```\r\nmock.flood\r\n' >"$work/pasted/quoted.md"
# shellcheck disable=SC2016
printf '```console\n$ cat mock.flood\n"mock.rank"() : () -> ()\n$ mock-opt mock.flood\n```\n' >"$work/pasted/session.md"
expect 1 ordeal triage "$work/pasted" "$out"/findings/crash-*/report.md --target "$mock" -o "$work/from-reports"
stats "$work/from-reports" '.findings == 3 and .unconfirmed == 0 and .runs == 6'
mkdir "$work/nothing"
expect 2 ordeal triage "$work/nothing" --target "$mock" -o "$work/from-reports"

# The other ways to run past a cap.
for pair in hoard:'past the cap of 200 MB' flood:'flooded its output'; do
    expect 1 ordeal replay --target "$mock" --memory 200 - <<<"mock.${pair%%:*}"
    says out "memory: .*${pair#*:}"
done

module mock.rank 2 >"$work/large.mlir"
expect 0 ordeal reduce "$work/large.mlir" --target "$mock" -o "$work/small.mlir"
[[ $(tail -n +3 "$work/small.mlir") == '"mock.rank"() : () -> ()' ]] || fail "$(cat "$work/small.mlir")"
sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' "$work/large.mlir" >"$work/windows.mlir"
expect 0 ordeal reduce "$work/windows.mlir" --target "$mock"
cmp "$work/out" "$work/small.mlir"
expect 2 ordeal reduce "$in/fine.mlir" --target "$mock"
says err 'does not fail'

rm -r "$out"/findings/hang-*
expect 1 ordeal replay "$out" --target "$mock"
says out '3 modules replayed: 3 findings \(3 still failing, 0 fixed, 0 changed\)'
fixed="MOCK_FIXED=1 $mock"
expect 1 ordeal replay "$out" --target "$fixed" --format json
json 'map(.status) | sort == ["changed", "failing", "fixed"]'
expect 1 ordeal replay "$work/small.mlir" --target "$mock" --target "$fixed"
says out "^  $mock +affected: still failing"
says out "^  $fixed +not affected: passes: it is refused"
cp "$work/small.mlir" "$work/a<&\">"$'\xff'.mlir
expect 1 ordeal replay "$out" "$work"/a*.mlir --target "$fixed" --format junit
says out '<testsuite .* tests="4" failures="2"'
says out 'name=".*a&#60;&#38;&#34;&#62;\?.mlir:1"'

# A RUN line is never run, and another target's finding is not called fixed.
expect 0 ordeal replay "$work/small.mlir" --format json
json '.[0].status == "passing"'
says err 'name it with --target'
sed -i 's/finding 1/finding 2/' "$work/a"*.mlir
expect 2 ordeal replay "$work"/a*.mlir
says err 'later version'

expect 0 ordeal replay "$work/small.mlir" --target "$fixed" --write-tests "$work/tests"
diff - "$work/tests/small.mlir" <<TEST
// RUN: ${fixed/tests\/tools\//} --verify-diagnostics < %s

// expected-error @below {{'mock.rank' op wants a {ranked} operand}}
"mock.rank"() : () -> ()
TEST
echo mine >"$work/tests/small.mlir"
expect 2 ordeal replay "$work/small.mlir" --target "$fixed" --write-tests "$work/tests"
[[ $(<"$work/tests/small.mlir") == mine ]] || fail "a test was overwritten"

# All three work on ordeal's own verifier too.
module crash.op >"$work/own.mlir"
expect 1 ordeal triage --dialect "$planted" "$work/own.mlir" -o "$work/own"
findings "$work/own" 'length == 1 and .[0].op == "crash.op" and .[0].phase == "verifier"'
expect 0 ordeal reduce --dialect "$planted" "$work/own.mlir"
[[ $(tail -n +3 "$work/out") == '"crash.op"() : () -> ()' ]] || fail "$(cat "$work/out")"
expect 0 ordeal replay - --write-tests "$work/tests" <<<'"arith.addi"() : () -> i32'
expect 0 ordeal verify --verify-diagnostics "$work/tests/input.mlir"
grep -q 'expected-error @below {{operand-count}}' "$work/tests/input.mlir" || fail "no expectation"

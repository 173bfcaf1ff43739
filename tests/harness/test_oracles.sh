#!/usr/bin/env bash
# Each oracle fires on the bug that planted.c has for it, and not on the input next to it.
# shellcheck source=tests/common.sh
source tests/common.sh

replay() {
    ordeal replay --dialect "$planted" --format json --timeout "${seconds:-60}" --memory 400 -
}

# fires KIND DETAIL, and quiet: the module is on stdin.
fires() {
    expect 1 replay
    json "length == 1 and .[0].finding.kind == \"$1\" and (.[0].finding.detail | test(\"$2\"))"
}

quiet() {
    expect 0 replay
    json 'all(.ok)'
}

two='%0:2 = "x.two"() : () -> (i32, i32)'
with_two() {
    echo "$two \"$1\"(%0#0, %0#1) : (i32, i32) -> ()"
}

fires crash '' <<<'"crash.op"() : () -> ()'
with_two crash.op | quiet
seconds=1 fires hang "check 'verifier' of 'hang.op' was still running" <<<'"hang.op"() : () -> ()'
with_two hang.op | quiet
fires memory 'past the cap of 400 MB' <<<'"memory.hoard"() {armed} : () -> ()'
quiet <<<'"memory.hoard"() : () -> ()'
if is_sanitized; then
    # A run verifies three times: once, again in a second context, and after printing.
    fires memory 'leaks 300 bytes' <<<'"memory.leak"() {armed} : () -> ()'
    fires crash 'heap-buffer-overflow' <<<'"overrun.op"() : () -> ()'
    json '.[0].finding.signature | startswith("overrun < ")'
fi

misplaced='"scf.execute_region"() ({
  %0 = "x.one"() : () -> i32
  // claimed: wrong-parent
  "missed.end"(%0) : (i32) -> ()
}) : () -> ()'
fires missed 'injected wrong-parent on line 5' <<<"// mutator: test claim: wrong-parent"$'\n'"$misplaced"
quiet <<<"// mutator: test claim: wrong-parent"$'\n'"${misplaced/missed.end/func.return}"
# One of two is not enough, nor is the right code on another line.
one_fault='"arith.addi"() : () -> i32'
fires missed 'operand-count' <<<"// mutator: test claim: operand-count,operand-count"$'\n'"$one_fault"
fires missed 'on line 4' <<<"// mutator: test claim: operand-count"$'\n'"$one_fault"$'\n// claimed: operand-count\n'"$two"

nested='"scf.execute_region"() ({ "alarm.op"() : () -> () "scf.yield"() : () -> () }) : () -> ()'
fires false-alarm "'alarm.op' planted" <<<"// mutator: test claim: valid"$'\n'"$nested"
quiet <<<"// mutator: test claim: unknown"$'\n'"$nested"
fires false-alarm "'alarm.op' planted" <<<"// mutator: test claim: operand-count"$'\n// nothing else is wrong\n'"$one_fault $nested"
quiet <<<"// mutator: test claim: operand-count"$'\n'"$one_fault $nested"

fires nondeterminism 'with other addresses' <<<"\"unstable.op\"() : () -> () $two"
quiet <<<'"unstable.op"() : () -> ()'
fires round-trip 'after printing and parsing' <<<'"layout.op"() : () -> ()'
quiet <<<' "layout.op"() : () -> ()'

# In all of these the thing that is read is there, so nothing could crash.
with_two order.operand | fires order 'reads operand #1 .* nothing that it depends on has established'
with_two order.independent | fires order "check 'reads-second'.* reads operand #1"
with_two order.dependent | quiet
quiet <<<'"order.dependent"() : () -> ()'
fires order "reads attribute 'size'" <<<'"order.attribute"() <{size = 1}> : () -> ()'
body='({ "x.end"() : () -> () }) : () -> ()'
fires order 'reads a terminator' <<<"\"order.terminator\"() $body"
fires order 'reads the entry block' <<<"\"order.entry\"() $body"
fires order 'too early' <<<"\"order.early\"() $body"
fires order "reads attribute 'function_type' of 'func.func'.* without asking" <<'IR'
"order.callee"() : () -> ()
"func.func"() <{function_type = () -> (), sym_name = "f", sym_visibility = "private"}> ({}) : () -> ()
IR

# Faults are not combined where a user's check is rightly skipped for one of them.
ordeal mutate - --dialect "$planted" --mutator several-faults --count 500 >"$work/several.mlir" <<'IR'
%0 = "arith.constant"() <{value = 1 : index}> : () -> index
%1 = "arith.addi"(%0, %0) : (index, index) -> index
%2 = "arith.addi"(%0, %0) : (index, index) -> index
"sound.loop"(%1) ({ "sound.end"() : () -> () }) : (index) -> ()
IR
expect 0 replay <"$work/several.mlir"

# A claim counts in a file as Windows saves it.
printf '\xef\xbb\xbf// mutator: test claim: operand-count\r\n"x.fine"() : () -> ()' >"$work/marked.mlir"
expect 1 ordeal replay "$work/marked.mlir"
says out 'missed: test injected operand-count, '

# A failure ends its process, and the modules after it still run.
expect 1 replay <<'IR'
"crash.op"() : () -> ()
// -----
"x.fine"() : () -> ()
// -----
"layout.op"() : () -> ()
IR
json 'map(.finding.kind) == ["crash", null, "round-trip"]'

expect 2 ordeal replay --memory 1 corpus/seeds
says err 'memory must be at least'
expect 2 ordeal replay --target nothing corpus/seeds
expect 2 ordeal replay "$work/absent.mlir" corpus/seeds
says out 'modules replayed: no findings'

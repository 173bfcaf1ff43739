#!/usr/bin/env bash
# The miscompile oracle on a command with passes: in a campaign, and in replay, reduce and triage.
# shellcheck source=tests/common.sh
source tests/common.sh

mock=$PWD/tests/tools/mock-passes
guilty="$mock --commute --wrong-shift --loosen"
PATH=$build:$PATH
miscompiles='map(select(.kind == "miscompile"))'

expect 2 ordeal generate --runnable --only memref
says err 'name one with --only'

# The mock checks nothing, so a campaign also finds that it misses faults.
ordeal fuzz --target "$mock --commute --loosen" --only arith --only scf --only cf --jobs 1 \
    --runs 200 -o "$work/right" >"$work/out" 2>"$work/err" || [[ $? == 1 ]]
findings "$work/right" "$miscompiles == []"
says out '^ *miscompile +[0-9]{3,} runs of a function were the same'

expect 1 ordeal fuzz --target "$guilty" --only arith --jobs 1 --runs 200 -o "$work/wrong"
findings "$work/wrong" "$miscompiles"' | length > 0 and all(.reduced and
    (.signature | test("^wrong-shift on .*arith.shrsi")) and (.detail | test("result . was")))'
repro=$(grep -l 'miscompile: wrong-shift on arith.shrsi$' "$work"/wrong/findings/*/repro.mlir)
(($(wc -l <"$repro") <= 8)) || fail "not reduced: $(cat "$repro")"

# Its RUN line fails until the pass is mended.
run_line=$(sed -n "s|^// RUN: \(.*\)%s$|\1$repro|p" "$repro")
expect 1 bash -c "$run_line"
says out 'still failing'
MOCK_FIXED=1 expect 0 bash -c "$run_line"
says out 'fixed'

# An input with no record. The guilty pass is named, within a pipeline too.
original=$(dirname "$repro")/original.mlir
expect 1 ordeal replay "$original" --target "$mock --pass-pipeline='a(b(commute),wrong-shift{x=1,2},loosen)'"
says out 'after wrong-shift, @'
expect 0 ordeal replay "$original" --target "$mock --wrong-shift --drop-all"
expect 0 ordeal reduce "$original" --target "$guilty"
says out '^// ordeal-finding 1 miscompile: wrong-shift on arith.shrsi$'
expect 1 ordeal triage "$original" "$repro" --target "$guilty" -o "$work/triaged"
findings "$work/triaged" 'map([.signature, .pass]) == [["wrong-shift on arith.shrsi", "wrong-shift"]]'

#!/usr/bin/env bash
# Campaigns against the installed MLIR, from lit tests, and their folders.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized || skip "the sanitized build runs this, as the time goes on starting the target"
needs_worker

mkdir "$work/lit"
cp corpus/seeds/{arithmetic,calls}.mlir "$work/lit"
for name in buffers loops; do
    mlir-opt-22 --allow-unregistered-dialect --split-input-file "corpus/seeds/$name.mlir" -o "$work/lit/$name.mlir"
done
cat >"$work/lit/invalid.mlir" <<'IR'
// RUN: mlir-opt %s -split-input-file -verify-diagnostics

func.func @wrong_rank(%m: memref<4xf32>) {
  %0 = memref.load %m[] : memref<4xf32> // expected-error {{incorrect number of indices}}
  return
}

// -----

func.func @wrong_syntax() {
  // expected-error @+1 {{expected SSA operand}}
  %0 = arith.addi 1
}

// -----
// Nothing here.
// -----

mine.op
IR
printf '// RUN: mlir-opt %%s --irdl-file=%%S/a.irdl\r\ncmath.op' >"$work/lit/flags.mlir"

for target in mlir mlir-opt-22 'mlir-opt-22 --cse -o /dev/null @@'; do
    ordeal fuzz --target "$target" --corpus "$work/lit" --runs 40 --jobs 1 -o "$work/few" \
        >"$work/out" 2>"$work/err" || (($? == 1)) || fail "$(cat "$work/err")"
    says err 'modules usable \(the target accepts [0-9]+ and refuses 1\)'
    says err '1 module not usable: the target lacks its dialect.*invalid.mlir:18'
    says err '1 module not usable: it needs a flag of its RUN line.*flags.mlir:1'
    says err '1 module not usable: it is wrong on purpose.*invalid.mlir:9: expected SSA operand'
    (($(grep -vc '^#' "$work/few/unusable.txt") == 3)) || fail "unusable.txt is wrong"
    stats "$work/few" '.runs == 40'
    rm -r "$work/few"
done
expect 2 ordeal fuzz --target mlir --corpus "$work/lit/flags.mlir" -o "$work/none"
says err 'no module of the corpus is usable'

# The rest is about faults that this version has.
mlir-opt-22 --version | grep -q 'version 22.1.8' || skip "MLIR is not 22.1.8"

out=$work/campaign
expect 1 ordeal fuzz --target mlir --corpus "$work/lit" --runs 20000 --jobs 2 -o "$out"
stats "$out" '.runs == 20000 and .ops > 30 and .messages > 300 and .text_runs > 500'
stats "$out" '.claimed_broken > 100 and .claimed_valid > 10 and .round_trips > 100'
findings "$out" 'any(.kind == "crash")'
# MLIR bears out each claim but one. It reads past the groups of a cf.switch that has too few, and if
# it survives may accept the op.
findings "$out" 'map(select(.kind == "missed" or .kind == "false-alarm")) |
    all([.op, .mutator, .signature] == ["cf.switch", "break-control-rule", "segment-sizes"])'
for repro in "$out"/findings/crash-*/repro.mlir; do
    grep -qx '// RUN: mlir-opt-22 --allow-unregistered-dialect %s' "$repro" || fail "no RUN line"
    grep -q 'LLVM version 22.1.8' "${repro%/*}/report.md" || fail "no version"
done

# It resumes with no corpus, and meets its findings again.
before=$(jq .findings "$out/stats.json")
expect 1 ordeal fuzz --target mlir --runs 2000 --jobs 1 -o "$out"
stats "$out" ".findings >= $before and .ops > 30"

# Whenever it is killed, all that it has saved is whole.
"$build/ordeal" fuzz --target mlir --corpus "$work/lit" --seed 1 -o "$work/killed" >/dev/null 2>&1 &
until compgen -G "$work/killed/findings/crash-*" >/dev/null; do sleep 0.05; done
kill -KILL $!
wait $! || true
for folder in "$work"/killed/findings/*; do
    jq -e .signature "$folder/finding.json" >/dev/null || fail "$folder is not whole"
    [[ -s $folder/repro.mlir && -s $folder/report.md && -s $folder/original.mlir ]] || fail "$folder is not whole"
done
expect 1 ordeal fuzz --target mlir --runs 10 -o "$work/killed"

# The kept crashes. A read out of bounds need not fault in every run.
expect 1 ordeal replay --target mlir --format json corpus/mlir-crashes
json 'length > 50 and (map(select(.status == "failing")) | length) > length * 0.9'

# The inner op's check reads an argument of a block that its parent has yet to verify.
cat >"$work/order.mlir" <<'IR'
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (index, tensor<*xf32>)
%1 = "scf.parallel"(%0#0, %0#0, %0#0, %0#0) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^bb0(%i: index):
  %2 = "arith.addi"(%i, %i) : (index, index) -> index
  "scf.reduce"(%2) ({
    "scf.reduce.return"(%i) : (index) -> ()
  }) : (index) -> ()
}) : (index, index, index, index) -> index
// -----
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xf32>
%1 = "arith.extf"(%0) : (tensor<*xf32>) -> tensor<*xf32>
// -----
linalg.transpose permutation =
IR
for target in mlir mlir-opt-22; do
    expect 1 ordeal triage "$work/order.mlir" --target "$target" -o "$work/$target"
    findings "$work/$target" 'sort_by(.op) | map([.op, .phase, .broken_invariant != null]) ==
        [["arith.extf", "op verifier", false], ["linalg.transpose", "parser", false],
         ["scf.reduce.return", "op verifier", true]]'
done
diff <(ls "$work/mlir/findings") <(ls "$work/mlir-opt-22/findings")

# Its diagnostics become a test that mlir-opt passes, notes and all.
expect 0 ordeal replay --target mlir --write-tests "$work/tests" - <<'IR'
func.func @f() {
  %0 = arith.addi %1, %1 : i32
  %1 = arith.constant 1 : i32
  return
}
IR
grep -q 'expected-note @below' "$work/tests/input.mlir" || fail "the note is not expected"
expect 0 mlir-opt-22 --verify-diagnostics "$work/tests/input.mlir"

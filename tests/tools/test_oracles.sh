#!/usr/bin/env bash
# Each oracle fires on a fault that is planted in a wrapper around mlir-opt, and not on mlir-opt.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized || skip "the sanitized build runs this, as the time goes on starting mlir-opt"
needs_program mlir-opt-22

# wrap NAME INPUT OUTPUT ERRORS: a tool with a sed script on each of its streams.
wrap() {
    cat >"$work/$1" <<TOOL
#!/usr/bin/env bash
set -o pipefail
{ sed '$2' | mlir-opt-22 "\$@" 2>&3 | sed '$3'; } 3>&1 >&4 | sed "$4" >&2
TOOL
    sed -i 's/^{ sed/exec 4>\&1; &/' "$work/$1"
    chmod +x "$work/$1"
}

function_of() {
    cat <<IR
"func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
^bb0(%v_0: i32):
  %0 = "arith.addi"(%v_0, %v_0) : (i32, i32) -> i32
  $1
  "func.return"() : () -> ()
}) : () -> ()
IR
}

# fires TOOL KIND SIGNATURE: the module is on stdin, and is kept for the stock tool to pass.
fires() {
    tee "$work/$1.fired.mlir" >"$work/input.mlir"
    expect 1 ordeal replay --target "$work/$1" --format json "$work/input.mlir"
    json ".[0].finding | .kind == \"$2\" and (.signature | test(\"$3\"))"
}

wrap lax 's/"arith.muli"/"lax.muli"/' '' ''
fires lax missed operand-count <<<"// mutator: test claim: operand-count"$'\n'"$(function_of '"arith.muli"() : () -> ()')"
wrap strict 's/%v_/% /' '' ''
fires strict false-alarm 'invalid SSA name' <<<"// mutator: rename-values claim: valid"$'\n'"$(function_of '')"
wrap unsteady '' '' "/arith.muli/s/op /op \$RANDOM\$RANDOM /"
function_of '"arith.muli"() : () -> ()' | fires unsteady nondeterminism arith.muli
wrap garbling '' 's/arith.addi %/arith.addi /' ''
function_of '' | fires garbling round-trip 'arith.addi does not read back'
wrap forgetful '' '/arith.muli %/s/ {a.b}//' ''
function_of '%1 = "arith.muli"(%0, %0) {a.b} : (i32, i32) -> i32' | fires forgetful round-trip 'arith.muli changes'
expect 0 ordeal reduce "$work/input.mlir" --target "$work/forgetful" -o "$work/small.mlir"
run_line=$(sed -n "1{s|// RUN: ||; s|%s|$work/small.mlir|g; s|%t|$work/spare|g; p}" "$work/small.mlir")
expect 1 bash -c "$run_line"
expect 0 bash -c "${run_line//$work\/forgetful/mlir-opt-22}"
wrap swapping '' 's/subi \(%[^,]*\), \([^ ]*\)/subi \2, \1/' ''
function_of '%1 = "arith.subi"(%0, %v_0) : (i32, i32) -> i32' | fires swapping round-trip 'arith.subi changes'
expect 0 ordeal replay --target mlir-opt-22 --format json "$work"/*.fired.mlir
json 'length == 6 and all(.ok)'

# A report that does not stop the tool is put down to the right module of a batch.
cat >"$work/noisy" <<'TOOL'
#!/usr/bin/env bash
text=$(cat)
[[ $text != *arith.xori* ]] || echo '/src/Ops.cpp:12:3: runtime error: shift exponent is too large' >&2
exec mlir-opt-22 "$@" <<<"$text"
TOOL
chmod +x "$work/noisy"
for op in '%1 = "arith.xori"(%0, %0) : (i32, i32) -> i32' '' '"arith.muli"() : () -> ()' ''; do
    function_of "$op" && echo '// -----'
done >"$work/batch.mlir"
expect 1 ordeal fuzz --target "nice -n 5 $work/noisy --cse --verify-diagnostics" --corpus "$work/batch.mlir" \
    --runs 1 -o "$work/noisy.out"
says err 'it crashes the target.*batch.mlir:1'
says err 'flags for lit tests are left out'
findings "$work/noisy.out" 'map(.signature) == ["Ops.cpp:12:3"]'

# A tool that lacks a finding's op has not fixed it.
for op in arith.gone gone.op; do
    printf '// RUN: my-opt %%s\n// ordeal-finding 1 crash: f\n"%s"() : () -> ()\n// -----\n' $op
done >"$work/gone.mlir"
expect 0 ordeal replay --target mlir-opt-22 --format json "$work/gone.mlir"
json 'map(.status) == ["inapplicable", "inapplicable", "passing"]'

# A campaign finds such a fault by itself, and reduces it with its claim.
function_of '%1 = "arith.muli"(%0, %0) : (i32, i32) -> i32' >"$work/seed.mlir"
expect 1 ordeal fuzz --target "$work/lax" --corpus "$work/seed.mlir" --only arith --runs 150 --jobs 1 -o "$work/lax.out"
findings "$work/lax.out" 'any(.kind == "missed" and .op == "arith.muli")'
expect 1 ordeal replay --target "$work/lax" "$work/lax.out"/findings/missed-*
says out '0 fixed, 0 changed'

# A crash is found in a packed batch, a split one, a pass, and custom syntax, whatever comes around it.
cat >"$work/dying" <<'TOOL'
#!/usr/bin/env bash
text=$(cat)
if grep -Eq -- "$DIES_ON" <<<"$text" && [[ " $* " == *" ${DIES_WITH:-$1} "* ]]; then
    kill -SEGV $$
fi
exec mlir-opt-22 "$@" <<<"$text"
TOOL
chmod +x "$work/dying"
# finds PATTERN FLAG RUNS
finds() {
    rm -rf "$work/found"
    DIES_ON=$1 DIES_WITH=$2 expect 1 ordeal fuzz --target "$work/dying $2" --corpus "$work/seed.mlir" \
        --only arith --runs "$3" --jobs 1 -o "$work/found"
    # The campaign may also meet a crash of MLIR's own, which has a stack.
    findings "$work/found" 'map(select(.signature | startswith("died of signal 11"))) | length == 1'
    grep -Eq -- "$1" "$(grep -l 'crash: died of signal 11' "$work"/found/findings/*/repro.mlir)" ||
        fail "the reproducer lacks $1"
}
finds '"arith.muli"\(%[^,]*\)' '' 150
says out 'in packed'
finds '"arith.muli"\(.*-> index' --cse 1500
says out 'passes'
finds 'arith.muli [^"]*: (vector|tensor|memref)<\*' '' 3000

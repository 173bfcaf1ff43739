#!/usr/bin/env bash
# `ordeal mutate`: its form, its determinism, and the truth of what each mutator claims.
# shellcheck source=tests/common.sh
source tests/common.sh

ordeal generate --count 30 >"$work/generated.mlir"
ordeal generate --dialect "$toy" --count 10 >"$work/toy.mlir"
parents=(corpus/seeds "$work/generated.mlir" "$work/toy.mlir" --dialect "$toy")

ordeal mutate "${parents[@]}" --seed 5 --count 1500 >"$work/mutants.mlir"
ordeal mutate "${parents[@]}" --seed 5 --count 1500 | cmp - "$work/mutants.mlir"
! ordeal mutate "${parents[@]}" --seed 6 --count 1500 | cmp -s - "$work/mutants.mlir" ||
    fail "the seed changes nothing"
awk 'NR == 1 || opens { bad += !/^\/\/ mutator: [a-z-]+ claim: [A-Za-z,-]+$/; modules++; claims += !/unknown$/ }
     { opens = $0 == "// -----" }
     END { exit bad || modules != 1500 || claims < 750 }' "$work/mutants.mlir" ||
    fail "wanted 1500 mutants that open with a header, and half of them with a claim"
unparsed_mutants "$work/mutants.mlir" 15

# Every mutator applies somewhere, makes the claim of its family, and is right.
ordeal mutate --list >"$work/list"
while read -r name family _; do
    ordeal mutate "${parents[@]}" --mutator "$name" --count 25 >"$work/$name.each.mlir"
    claims=$(sed -n "s|^// mutator: $name claim: ||p" "$work/$name.each.mlir")
    (($(wc -l <<<"$claims") == 25)) || fail "$name made other mutants"
    case $family in
    breaks) ! grep -Eqx 'valid|unknown' <<<"$claims" ;;
    combines) grep -q , <<<"$claims" ;;
    keeps) grep -qx valid <<<"$claims" && ! grep -Evqx 'valid|unknown' <<<"$claims" ;;
    *) ! grep -vqx unknown <<<"$claims" ;;
    esac || fail "$name claims what its family does not: $claims"
    grep -q "\`$name\`" docs/reference/mutators.md || fail "docs/reference/mutators.md lacks $name"
done <"$work/list"
expect 0 ordeal replay --dialect "$toy" "$work"/*.each.mlir

# A claim needs knowledge: nothing says that this op's body may have two blocks.
cat >"$work/loop.mlir" <<'IR'
"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  "x.loop"() ({ "x.yield"() : () -> () }) : () -> ()
  "func.return"() : () -> ()
}) : () -> ()
IR
expect 0 ordeal mutate "$work/loop.mlir" --mutator split-block --count 20
! grep -q 'claim: valid' "$work/out" || fail "a claim was made about an op with no definition"

# Nor is it known how deep a rule on an op's children reaches. Outside that op the claim stands.
atomic=corpus/regressions/false-alarm-nested-in-atomic.mlir
for name in insert-ops wrap-in-region; do
    expect 0 ordeal mutate "$atomic" --mutator "$name" --only arith --count 20
    ! grep -q 'claim: valid' "$work/out" || fail "$name made a claim inside an atomic body"
    expect 0 ordeal mutate "$atomic" --mutator "$name" --only memref --count 40
    says out 'claim: valid'
done

echo '"arith.addi"() : () -> ()' >"$work/invalid.mlir"
expect 0 ordeal mutate "$work/invalid.mlir" --count 20
(($(grep -c 'claim: unknown' "$work/out") == 20)) || fail "a claim was made about invalid IR"
expect 2 ordeal mutate "$work/invalid.mlir" --mutator drop-operand
says err 'applies to no op'
expect 2 ordeal mutate corpus/seeds --mutator nothing
says err 'mutate --list'

expect 2 ordeal mutate corpus/seeds --only cf --only sfc
says err "names 'sfc'"
expect 0 ordeal mutate corpus/seeds --only cf --mutator drop-operand --count 20
! grep -A 1 '// claimed: ' "$work/out" | grep '"' | grep -vq '"cf\.' || fail "--only cf broke another op"

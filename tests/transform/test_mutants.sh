#!/usr/bin/env bash
# Mutated scripts and payloads end in a result or a diagnostic, and the same one each time.
# shellcheck source=tests/common.sh
source tests/common.sh

cat - corpus/seeds/script.mlir >"$work/seed.mlir" <<'END'
"func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({
^bb0(%x: i32):
  %0 = "arith.constant"() <{value = 0 : index}> : () -> index
  %1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %2 = "scf.for"(%0, %1, %1, %x) ({
  ^bb0(%i: index, %sum: i32):
    %3 = "arith.addi"(%sum, %sum) : (i32, i32) -> i32
    "scf.yield"(%3) : (i32) -> ()
  }) : (index, index, index, i32) -> i32
  "func.return"(%2) : (i32) -> ()
}) : () -> ()
END
expect 0 ordeal transform "$work/seed.mlir"
says out '"arith.addi"\(%arg0, %arg0\) \{demo.level = 2 : i64\}'

{
    ordeal mutate "$work/seed.mlir" --seed 1 --count 200
    echo '// -----'
    ordeal mutate "$work/seed.mlir" --seed 2 --count 350 --only transform
} >"$work/mutants.mlir"
expect 1 ordeal transform "$work/mutants.mlir"
for code in handle-consumed missing-interface definite-failure; do
    says err "\[$code\]$"
done
(($(grep -c '^"builtin.module"' "$work/out") >= 60)) || fail "few mutants ran to their end"

cat "$work/out" "$work/err" >"$work/first"
expect 1 ordeal transform "$work/mutants.mlir"
cat "$work/out" "$work/err" | cmp - "$work/first" || fail "two runs differ"

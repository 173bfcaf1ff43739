#!/usr/bin/env bash
# Campaigns that start from MLIR's definitions and nothing else.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized || skip "the sanitized build runs this, as the time goes on starting the target"
needs_worker
needs_program llvm-tblgen-22
mlir-opt-22 --version | grep -q 'version 22.1.8' || skip "MLIR is not 22.1.8"

# These need dialect types, symbols, parents and successors, and few of them have an example.
ordeal fuzz --target mlir --only pdl_interp --only smt --only ml_program --runs 12000 --jobs 1 \
    -o "$work/bred" >"$work/out" 2>"$work/err" || (($? == 1)) || fail "$(cat "$work/err")"
says out 'no corpus given; 0 saved earlier; [1-9][0-9]* from examples'
stats "$work/bred" '.coverage | .ops == 104 and .tried == 104 and .past_generated_checks >= 100 and .accepted >= 98'
findings "$work/bred" 'all(.kind != "missed" and .kind != "false-alarm")'
grep -rlq '^// mutator: specimen' "$work/bred/corpus" || fail "no specimen was saved"

# A corpus says which dialects are meant, and their other ops are bred.
echo '%0 = "ub.poison"() <{value = #ub.poison}> : () -> i32' >"$work/one.mlir"
expect 0 ordeal fuzz --target mlir --corpus "$work/one.mlir" --runs 200 --jobs 1 -o "$work/few"
jq -e '[.ops[] | select(.accepted > 0).op | select(startswith("builtin") | not)] == ["ub.poison", "ub.unreachable"]
    and .total.ops < 5' "$work/few/coverage.json" >/dev/null || fail "$(cat "$work/few/coverage.json")"

# A verifier that refuses without a diagnostic has not accepted, though a pack shows no error.
cat >"$work/silent-opt" <<SCRIPT
#!/bin/sh
mlir-opt-22 "\$@" 2>"$work/said.\$\$"
status=\$?
grep -v 'arith.extsi' "$work/said.\$\$" >&2
exit \$status
SCRIPT
chmod +x "$work/silent-opt"
for width in 8 64 128; do
    printf '%%0 = "ub.poison"() : () -> i32\n%%1 = "arith.extsi"(%%0) : (i32) -> i%d\n// -----\n' $width
done >"$work/casts.mlir"
ordeal fuzz --target "$work/silent-opt" --corpus "$work/casts.mlir" --runs 1 --jobs 1 -o "$work/silent" \
    >"$work/out" 2>"$work/err" || (($? == 1)) || fail "$(cat "$work/err")"
tr -s '\n ' ' ' <"$work/out" | grep -q 'in packed batches' || fail "the wrapper does not pack"
says err 'the target accepts 2 and refuses 1'

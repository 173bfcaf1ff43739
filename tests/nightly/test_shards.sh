#!/usr/bin/env bash
# Shards of a campaign against MLIR share out its ops.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_worker
needs_program llvm-tblgen-22
! is_sanitized || skip "the optimised build runs this, as the time goes in MLIR"

# MLIR may have a fault for it to find.
campaign() {
    ordeal "$@" >"$work/out" 2>"$work/err" || (($? == 1)) || fail "$*: $(cat "$work/err")"
}
tried() {
    jq -r '.ops[] | select(.tried > 0) | .op' "$1/coverage.json"
}
fuzz=(fuzz --target mlir --runs 1500 --jobs 1)

for i in 1 2 3; do
    campaign "${fuzz[@]}" --only index --shard "$i/3" -o "$work/s$i"
    tried "$work/s$i" >>"$work/shared-out"
done
campaign "${fuzz[@]}" --only index -o "$work/whole"
sort "$work/shared-out" | diff <(tried "$work/whole" | sort) - || fail "an op fell to none, or to two"
campaign merge "$work"/s{3,1,2} -o "$work/merged"
diff <(tried "$work/whole") <(tried "$work/merged")
stats "$work/merged" ".coverage.ops == $(wc -l <"$work/shared-out") and .runs == 4500"

# The same ops, reached twice, fill the corpus with twins.
campaign merge "$work/whole" -o "$work/merged"
before=$(jq .corpus "$work/merged/stats.json")
expect 0 ordeal minimise "$work/merged" --target mlir
stats "$work/merged" ".corpus < $before"
ops() {
    grep -h '^// op: ' "$@" | sort -u
}
diff <(ops "$work"/{s?,whole}/corpus/*) <(ops "$work"/merged/corpus/*)

# With more shards than ops, one that has none is still of use.
campaign "${fuzz[@]}" --only ub --shard 9999/9999 -o "$work/spare"
says err 'no op falls to this shard'
stats "$work/spare" '.runs > 0'

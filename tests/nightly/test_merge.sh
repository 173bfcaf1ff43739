#!/usr/bin/env bash
# Shards, merges, and minimising.
# shellcheck source=tests/common.sh
source tests/common.sh
mock=tests/tools/mock-opt

# Shards of one campaign try different mutants, and one shard is the whole.
for i in 1 2; do
    expect 0 ordeal fuzz --only scf --runs 400 --jobs 1 --shard "$i/2" -o "$work/s$i"
    says out "shard $i/2"
done
common=$(comm -12 <(ls "$work/s1/corpus") <(ls "$work/s2/corpus") | wc -l)
((common == 0)) || fail "the shards saved $common of the same mutants"
stats "$work/s1" '([.mutators[].runs] | add) == .runs and ([.mutators[].kept] | add) == .corpus'
for bad in 0/2 3/2 1 1/0 a/b 1/2/3 -1/2 1/99999999999999999999; do
    expect 2 ordeal fuzz --shard "$bad" -o "$work/none"
    says err 'from 1 to N'
done

expect 0 ordeal merge "$work/s1" "$work/s2" -o "$work/both"
says out '2 campaigns merged'
stats "$work/both" ".runs == 800 and .corpus == $(find "$work"/s[12]/corpus -type f | wc -l)"
stats "$work/both" ".faults == $(jq -s 'map(.faults) | add' "$work"/s[12]/stats.json)"
# A second round starts from the merge, and the first is not counted twice.
cp -r "$work/both" "$work/round"
expect 0 ordeal fuzz --only scf --runs 400 --jobs 1 --shard 1/2 -o "$work/round"
says out 'in all +1200 runs'
expect 0 ordeal merge "$work/round" "$work/s2" -o "$work/both"
stats "$work/both" '.runs == 1200 and .merged == 3'

# Minimising keeps each diagnostic, and has then nothing more to take.
codes() {
    { ordeal verify --format json "$1/corpus" 2>/dev/null || true; } | jq -r '.diagnostics[].code' | sort -u
}
codes "$work/both" >"$work/codes"
before=$(jq .corpus "$work/both/stats.json")
expect 0 ordeal minimise "$work/both"
stats "$work/both" ".corpus < $before * 0.9 and .corpus == $(find "$work/both/corpus" -type f | wc -l)"
codes "$work/both" | diff "$work/codes" -
expect 0 ordeal minimise "$work/both"
says out 'from ([0-9]+) files and [0-9]+ KiB to \1 and'
for i in $(seq 103); do
    touch -d "$i days ago" "$work/both/unconfirmed/hang-$i".{mlir,log}
done
expect 0 ordeal minimise "$work/both"
[[ -f $work/both/unconfirmed/hang-100.log && ! -e $work/both/unconfirmed/hang-101.log ]] ||
    fail "the oldest unconfirmed failures were not the ones to go"

# One finding for each signature, with the best reproducer, in any order and any grouping.
echo '"mock.rank"() : () -> ()' >"$work/rank.mlir"
echo '"mock.body"() : () -> ()' >"$work/body.mlir"
expect 1 ordeal triage "$work/rank.mlir" --target "$mock" -o "$work/a"
cp -r "$work/a" "$work/b"
expect 1 ordeal triage "$work/body.mlir" --target "$mock" -o "$work/b"
expect 1 ordeal triage "$work/rank.mlir" --target "$mock" -o "$work/c"
echo '// It is longer.' >>"$(echo "$work"/c/findings/*/repro.mlir)"
expect 1 ordeal merge "$work"/{a,b,c} -o "$work/abc"
says out '^2 findings'
findings "$work/abc" 'length == 2'
! grep -rq 'It is longer' "$work/abc" || fail "the longer reproducer was taken"
expect 1 ordeal merge "$work"/{c,b} -o "$work/cba"
expect 1 ordeal merge "$work"/{cba,a,c,a} -o "$work/cba/"
diff -r "$work/abc" "$work/cba"
echo 'Mine.' >"$(echo "$work"/c/findings/*)/notes.txt"
expect 1 ordeal merge "$work/abc" -o "$work/c"
rm "$work"/c/findings/*/notes.txt
diff -r "$work/abc" "$work/c"
expect 2 ordeal minimise "$work/abc" --target cat
says err 'name that with --target'

# A folder with no records of its runs, as one with only the fields that every version writes.
mkdir -p "$work/old/findings/crash-1"
echo '{"format": 1, "runs": 7, "seconds": 1, "findings": 1}' >"$work/old/stats.json"
echo '{"format": 1, "kind": "crash", "signature": "old"}' >"$work/old/findings/crash-1/finding.json"
for _ in 1 2; do
    expect 1 ordeal merge "$work/old" "$work/s1" -o "$work/with-old"
    stats "$work/with-old" '.runs == 407 and .findings == 1'
done
expect 0 ordeal report "$work/old" --format json
json '.[0] | .id == "crash-1" and .state == "failing" and .signature == "old"'

# What is wrong is named. A wrong folder changes nothing, and a wrong file costs only itself.
expect 2 ordeal merge "$work/a" "$work/absent" -o "$work/never"
says err 'absent is not the folder of a campaign'
[[ ! -e $work/never ]] || fail "a merge that was refused left a folder"
echo '{"format": 1,' >"$work/old/findings/crash-1/finding.json"
expect 2 ordeal merge "$work/old" "$work/a" -o "$work/damaged"
says err 'crash-1/finding.json:2: .*left out'
findings "$work/damaged" 'length == 1'
echo '{"format": 2}' >"$work/old/stats.json"
expect 2 ordeal report "$work/old"
says err 'not of format 1'
expect 2 ordeal merge "$work/a"
says err 'with -o'

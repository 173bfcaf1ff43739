#!/usr/bin/env bash
# Findings whose causes, reproducers and signatures change between nights and rounds.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized || skip "the sanitized build runs this, as the time goes on starting the target"

target=(--target "$PWD/tests/nightly/mock-rules")
cd "$work"
for op in a b ok; do
    echo "\"t.$op\"() : () -> ()" >"$op.mlir"
done
echo 'ordeal-known 1' >none
# night STATUS OUT [OPTION]...
night() {
    expect "$1" ordeal fuzz "${target[@]}" --corpus ok.mlir --runs 1 --jobs 1 -o "${@:2}"
}

# One verifier has two faults, and the first is mended.
export RULES='t.a=A t.b=A'
night 0 first --corpus a.mlir --known two --update-known
RULES=t.b=A
for copy in shard-1 shard-2 stale; do cp -r first "$copy"; done
night 1 shard-1 --corpus b.mlir --known none
grep -q t.b shard-1/findings/*/repro.mlir || fail "the finding kept a reproducer that passes"
night 0 shard-2 --known none
expect 1 ordeal merge shard-1 shard-2 first -o round
says out '^1 finding: 1 new'
says out 'findings +1 new'
expect 0 ordeal replay round "${target[@]}" --known two --update-known
[[ $(grep -c '^open\|t\.b' two) == 2 ]] || fail "the known file did not take the reproducer that fails"
expect 0 ordeal replay stale "${target[@]}" --known two
says out '1 known, 0 fixed'
night 0 stale --known two
says out '1 known, 0 fixed'
# A later round does see it fixed.
RULES=
night 0 round --known none
expect 0 ordeal merge shard-1 -o round
says out '1 fixed'

# After a rebuild each stands where another stood, and a merge forgets the old places.
RULES='t.a=0xa10 t.b=0xb20'
night 0 before --corpus a.mlir --corpus b.mlir --known places --update-known
RULES='t.a=0xb20 t.b=0xc30'
cp -r before after
night 0 after --known places
expect 0 ordeal merge after -o before
findings before 'map(.signature) | sort == ["mock-opt+b20", "mock-opt+c30"]'
[[ $(grep -l 't\.a' before/findings/*/repro.mlir | xargs grep -c 'opt+b20') == 1 ]] ||
    fail "a finding has the reproducer of the one that stood there"
# A new fault is new, even where a known one stood.
echo '"t.c"() : () -> ()' >c.mlir
RULES+=' t.c=0xa10'
expect 1 ordeal replay c.mlir "${target[@]}" --known places

# A hang that has become merely slow is fixed, and the advice has the limits of the night.
RULES=t.a=sleep:600
night 1 slow --corpus a.mlir --known none --timeout 2
says out 'replay .* --timeout 2 --memory 2048 --known'
RULES=t.a=sleep:1
night 0 slow --known none

# A shard that was killed just after saving a known finding does not fail the merge.
RULES=t.b=A
night 0 killed --known two
for file in killed/stats.json killed/runs/*; do
    jq '.states = {} | .known.findings[0].state = "untried"' "$file" >edited && mv edited "$file"
done
expect 0 ordeal merge killed -o rescued
says out '^No new findings; 1 known'

# Damage costs only what is damaged.
cp -r killed damaged
: >"$(echo damaged/findings/*/repro.mlir)"
echo '{' | tee damaged/stats.json >damaged/runs/cut.json
expect 0 ordeal merge damaged killed -o mended
says err 'stats.json:2: .*stands in'
says err 'cut.json:2: .*not counted'
diff -r killed/findings mended/findings

# Old records are pruned, and the sums and states stay, whichever copy a merge meets.
record=$(echo killed/runs/*)
jq -c 'range(100; 221) as $i | .id = "1\($i)" | .earlier = 0 | .started_ms = $i | .updated_ms = $i' \
    "$record" | split -l 1 -d -a 3 - killed/runs/1
night 0 killed --known two
expect 0 ordeal merge killed -o whole
cp -r whole pruned
expect 0 ordeal minimise pruned "${target[@]}"
(($(grep -l '"pruned":true' pruned/runs/* | wc -l) == 23)) || fail "not all old records are pruned"
expect 0 ordeal merge whole -o pruned
(($(grep -l '"pruned":true' pruned/runs/* | wc -l) == 23)) || fail "a merge has put whole records back"
stats pruned "{runs, states, merged} == $(jq -c '{runs, states, merged}' whole/stats.json)"

# A reproducer that fails in another way is new, and not fixed. Its entry gives way.
RULES=t.b=B
sed -i '/^open/i # Ours.' two
expect 1 ordeal replay "${target[@]}" --known two
says out '1 new, 0 returned, 0 known, 0 fixed'
says out 'mock::A::verify, became crash: mock::B::verify'
expect 0 ordeal replay "${target[@]}" --known two --update-known
[[ $(grep '^[#of]' two) == $'ordeal-known 1\n# Ours.\nopen crash: mock::B::verify' ]] || fail "$(cat two)"

# A tool that is stripped for a night, and then has its symbols again.
RULES=t.b=0xb20
night 0 stripped --known two
RULES=t.b=0xb20:B
night 0 stripped --known two
findings stripped 'map(.signature) == ["mock::B::verify"]'

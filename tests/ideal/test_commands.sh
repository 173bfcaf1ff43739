#!/usr/bin/env bash
# What the commands do with ideal graphs.
# shellcheck source=tests/common.sh
source tests/common.sh
dump=corpus/dumps/strip-mined.xml
invariants='["RegionSelfLoop", "IfProjections", "PhiArity", "ControlSuccessor", "MultiBranchNodeOut",
    "CountedLoopInvariants", "OuterStripMinedLoopInvariants"]'

# ---- Dead code is looked for once, and only after a failure that it could excuse ----

searches='map([.trace[] | select(.check == "dead-code")] | length)'
expect 1 ordeal verify --trace --format json corpus/seeds/graph.mlir corpus/regressions/jdk-*.mlir
json "$searches == [0, 0, 0]"
ordeal mutate corpus/seeds/graph.mlir --mutator dead-projections --count 1 |
    ordeal mutate - --mutator dead-two-successors --count 1 |
    ordeal mutate - --mutator dead-projections --count 1 >"$work/dead.mlir"
expect 0 ordeal verify --trace --format json "$work/dead.mlir"
json "$searches == [1]"

expect 1 ordeal verify --format json tests/ideal/invariants.mlir
json '[.[] | select(.diagnostics[0].code == "IfProjections")][0].skipped | map(.check) ==
    ["ControlSuccessor", "MultiBranchNodeOut"]'

# ---- generate and fuzz ----

ordeal generate --only ideal --count 100 >"$work/graphs.mlir"
expect 0 ordeal verify --strict "$work/graphs.mlir"
for class in If Jump Catch CallStaticJava CountedLoop LongCountedLoop OuterStripMinedLoop NeverBranch; do
    grep -q "\"ideal.$class\"" "$work/graphs.mlir" || fail "no $class was generated"
done
expect 0 ordeal fuzz --only ideal --runs 1500 --jobs 1 -o "$work/campaign"
stats "$work/campaign" "[.codes[${invariants}[]]] | all(. > 0)"

# ---- reduce ----

expect 0 ordeal reduce "$dump" -o "$work/small.mlir"
expect 1 ordeal verify --format json "$work/small.mlir"
json '.[0] | .nodes <= 8 and .phase == "PhaseIdealLoop 1" and
    (.diagnostics | map([.path[].node])) == [["40 OuterStripMinedLoopEnd", "38 SafePoint", "61 Proj"]]'
expect 2 ordeal reduce "$dump" --index 0
says err 'nothing to keep'
expect 2 ordeal reduce "$dump" --index 9
says err 'nothing to check at that --index'

for mutator in self-loop projections phi successor table counted-loop strip-mining; do
    ordeal mutate "$work/graphs.mlir" --mutator "break-$mutator" --count 1 >"$work/broken.mlir"
    expect 1 ordeal verify --format json "$work/broken.mlir"
    code=$(jq -r '.diagnostics[0].code' "$work/out")
    expect 0 ordeal reduce "$work/broken.mlir" -o "$work/small.mlir"
    expect 1 ordeal verify --format json "$work/small.mlir"
    json ".[0] | .nodes <= 16 and any(.diagnostics[]; .code == \"$code\")"
done

# ---- transform ----

sed 's/Bool  === _ 23  \[\[ 25 \]\] \[ge\]/ConI === 0 [[ 25 ]] #int:1/; s/| 32//' corpus/dumps/branch.txt >"$work/constant.txt"
expect 0 ordeal transform --pass ideal-optimise "$work/constant.txt"
[[ $(grep -o 'ideal\.[A-Z][A-Za-z]*' "$work/out" | sort -u | xargs) == \
    "ideal.Con ideal.Parm ideal.Return ideal.Root ideal.Start" ]] || fail "the branch is not folded"
expect 1 ordeal transform --pass ideal-optimise corpus/regressions/jdk-8359344-abandoned-if.mlir
says err ControlSuccessor
expect 2 ordeal transform --pass nothing "$dump"
says err 'transform --list'

# ---- print --format dot ----

needs_program dot
expect 0 ordeal print --format dot --index 0 "$dump"
(($(dot -Tplain "$work/out" | grep -c '^node') == 17)) || fail "the whole graph is not drawn"
expect 0 ordeal print --format dot --index 1 "$dump"
dot -Tplain "$work/out" >"$work/plain"
(($(grep -c '^node' "$work/plain") < 19)) || fail "more than the neighbourhood is drawn"
(($(grep -c '^edge.*#d62728$' "$work/plain") == 2)) || fail "the path is not marked"
expect 0 ordeal print --format dot --index 1 --whole "$dump"
(($(dot -Tplain "$work/out" | grep -c '^node') == 19)) || fail "--whole is not whole"

sed 's|Parm0: int|"]; \\N \&amp;lt;\&lt;b\&gt;\\|' "$dump" >"$work/odd.xml"
ordeal print --format dot --index 0 "$work/odd.xml" | dot -Tsvg >"$work/out"
says out '>&quot;\]; \\N &amp;lt;&lt;b&gt;\\</text>'

# Triage gives one finding for each way in which the graphs fail, reduced and with its path.
mkdir "$work/run"
cp corpus/dumps/strip-mined.xml "$work/run/again.xml"
echo 'Test passed.' >"$work/run/notes.txt"
expect 1 ordeal triage corpus/dumps/strip-mined.xml "$work/run" -o "$work/triaged"
findings "$work/triaged" 'length == 1 and (.[0] | .kind == "invariant" and .reduced and
    .signature == "OuterStripMinedLoopInvariants: wanted IfFalse, got node N Proj" and
    (.violation.path | map(.node)) == ["40 OuterStripMinedLoopEnd", "38 SafePoint", "61 Proj"])'
stats "$work/triaged" '.unconfirmed == 0'
grep -q '38 SafePoint' "$work/triaged/report.html" || fail "the report lacks the path"
expect 1 ordeal replay "$work/triaged"
says out '1 still failing'

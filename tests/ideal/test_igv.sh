#!/usr/bin/env bash
# Reading the XML of -XX:PrintIdealGraphFile.
# shellcheck source=tests/common.sh
source tests/common.sh
dump=corpus/dumps/strip-mined.xml

# Each graph starts from the one before. Reports show `idx`, and edges name `id`.
expect 1 ordeal verify --format json "$dump"
json 'map([.index, .phase, .nodes, .ok, .mach]) == [[0, "Iter GVN 1", 17, true, false],
    [1, "PhaseIdealLoop 1", 19, false, false], [2, "Before matching", 17, true, false],
    [3, "After matching", 17, true, true]]'
json '.[1].diagnostics[0] | .code == "OuterStripMinedLoopInvariants" and .notes == [] and
    (.path | map([.step, .index, .node])) == [["center", null, "40 OuterStripMinedLoopEnd"],
    ["input", 0, "38 SafePoint"], ["input", 0, "61 Proj"]]'
json '.[3].skipped | length == 1'
jq -c 'del(.file)' "$work/out" >"$work/clean"

expect 1 ordeal verify "$dump"
says out '^node 40 OuterStripMinedLoopEnd: 1 failure$'
says out 'notice: graph 3, .* machine nodes'
says out 'Demo.sum.* first goes wrong in phase "PhaseIdealLoop 1" .*was sound in "Iter GVN 1"; it is sound again in "Before matching"$'

same() {
    expect 1 ordeal verify --format json "$@"
    jq -c 'del(.file)' "$work/out" | diff - "$work/clean" || fail "$* gives another result"
}
sed 's/$/\r/; 1s/^/\xEF\xBB\xBF/' "$dump" | head -c -2 >"$work/windows.xml"
same "$work/windows.xml"
iconv -t UTF-16 "$dump" >"$work/wide"
same "$work/wide"
sed "1s/^/<?xml version='1.0' encoding='windows-1252'?>/; s/Made up/\x80/" "$dump" >"$work/western.xml"
same "$work/western.xml"
sed "s/difference='true'/difference=\"1\"/; s/ index=/ toIndex=/; s/ toIndex='0'//" "$dump" >"$work/spelled.xml"
same "$work/spelled.xml"
sed "s|</edges>|&<controlFlow><block><nodes><node id='7'/></nodes></block></controlFlow>|" "$dump" >"$work/blocks.xml"
same "$work/blocks.xml"
same - <"$dump"
# A string constant stands raw among the bytecodes.
LC_ALL=C sed 's|<graphDocument>|&<method><bytecodes><![CDATA[ldc a[b[0]]>\x1B\xC0\x80 </byte<]]></bytecodes></method>|' \
    "$dump" >"$work/strings.xml"
same "$work/strings.xml"

# Cut short at any byte, it keeps just the graphs whose end tag is there.
mkdir "$work/cut"
LC_ALL=C awk -v RS='\001' -v folder="$work/cut" '{
    for (size = 16; size < length($0) - 1; size++) {
        head = substr($0, 1, size); file = sprintf("%s/%05d.xml", folder, size)
        printf "%s", head >file; close(file)
        for (i = gsub(/<\/graph>/, "", head); i > 0; i--) print file
    } }' "$dump" >"$work/wanted"
expect 1 ordeal verify --format json "$work/cut"
jq -r .file "$work/out" | diff - "$work/wanted" || fail "a cut dump has other graphs"
(($(grep -c 'warning: the dump is cut short' "$work/err") == $(find "$work/cut" -type f | wc -l))) ||
    fail "a cut got no warning"

# graph PHASE NODE...: a node is "ID CLASS[:CON] INPUT...".
graph() {
    printf '%s\n' "${@:2}" | awk -v phase="$1" '
        BEGIN { print "<graph name=\"" phase "\"><nodes>" }
        { con = split($2, part, ":") > 1 ? "<p name=\"con\">" part[2] "</p>" : ""
          print "<node id=\"" $1 "\"><properties><p name=\"name\">\n" part[1] "</p>" con "</properties></node>"
          for (i = 3; i <= NF; i++) edges = edges "<edge from=\"" $i "\" to=\"" $1 "\" index=\"" i - 3 "\"/>\n" }
        END { print "</nodes><edges>\n" edges "</edges></graph>" }'
}
head=("0 Root 0 9" "1 Start 1 0" "2 Parm:0 1")
{
    echo '<graphDocument><group><method name="a &lt;b&gt; &quot;c&quot;"/>'
    graph "After Parsing" "${head[@]}" "9 Return 2" "8 SafePoint 2"
    echo '<group><properties><p name="name">inner</p></properties>'
    graph "Iter GVN 1" "${head[@]}" "3 NewBarrier 2" "4 Proj:0 3" "9 Return 4"
    graph "New branch" "0 Root 0 9 8" "${head[@]:1}" "3 NewBranch 2" "4 NewWay 3" "5 NewWay 3" "8 Halt 4" "9 Return 5"
    graph "Lacking" "${head[@]}" "3 If 2 77" "4 IfTrue 3" "9 Return 4"
    graph "Twice" "${head[@]}" "3 NewBarrier 2" "4 Proj:0 3" "9 Return 4" "8 Halt 2"
    echo '</group>'
    graph "Outer again" "${head[@]}" "9 Return 2"
    echo '</group></graphDocument>'
} >"$work/groups.xml"
expect 1 ordeal verify --format json "$work/groups.xml"
json 'map([.ok, .partial]) == [[false, false], [true, false], [true, false], [true, true], [false, false], [true, false]]'
json 'map(.method) | .[0] == "a <b> \"c\"" and .[1] == "inner" and .[5] == .[0]'
json '(.[0].diagnostics[0].notes[0].message | test("no IGVN")) and .[4].diagnostics[0].notes == []'

# A dump need not have the IGVN phases, and a failure that passes must not hide one that lasts.
{
    echo '<graphDocument><group>'
    graph "Before Loop Peeling" "${head[@]}" "9 Return 2" "8 SafePoint 2"
    graph "PhaseIdealLoop 1" "${head[@]}" "9 Return 2"
    graph "Optimize finished" "${head[@]}" "9 Return 2" "8 SafePoint 2"
    graph "Before matching" "${head[@]}" "9 Return 2" "8 SafePoint 2"
    echo '</group></graphDocument>'
} >"$work/late.xml"
expect 1 ordeal verify "$work/late.xml"
grep -o '[a-z]* goes wrong.*' "$work/out" | diff - <(
    echo 'first goes wrong in phase "Before Loop Peeling" (graph 0); it is sound again in "PhaseIdealLoop 1"'
    echo ' goes wrong again in phase "Optimize finished" (graph 2), and was sound in "PhaseIdealLoop 1"'
) || fail "the phases are misreported"

# Bad input has a place and a cause, and the graphs before it are kept.
sed "s/<removeNode id='160'/<removeNode id='x'/" "$dump" >"$work/bad.xml"
expect 1 ordeal verify "$work/bad.xml"
says out "bad.xml:72:1: error: .*a node's 'id'.*got 'x'"
says out 'first goes wrong in phase "PhaseIdealLoop 1"'
sed '71s/nodes/notes/' "$dump" >"$work/bad.xml"
expect 1 ordeal verify "$work/bad.xml"
says out 'bad.xml:74:[0-9]+: error: .*mismatched tag'
sed "s/index='2'/index='2000000000'/" "$dump" >"$work/huge.xml"
expect 2 ordeal verify "$work/huge.xml"
says out 'huge.xml:[0-9]+:1: error: .*\[limit\]'
echo '<!DOCTYPE x [<!ENTITY a "b">]><graphDocument>&a;</graphDocument>' >"$work/entity.xml"
expect 1 ordeal verify "$work/entity.xml"
says out 'no declarations of entities'

#!/usr/bin/env bash
# Reading the lines of -XX:+PrintIdeal.
# shellcheck source=tests/common.sh
source tests/common.sh
log=corpus/dumps/branch.txt

expect 0 ordeal verify --format json "$log"
json 'map([.method, .phase, .nodes, .partial]) == [["Demo::clamp", "print_ideal", 22, false]]'
expect 0 ordeal print "$log"
says out '"ideal.Parm".*con = 5 : i32, idx = 10 '
says out '"ideal.Proj".*con = 5 : i32, idx = 32 '
says out '"ideal.If".*P=0,900000, C=6784,000000'
says out '"ideal.Return"\((%[0-9]+, ){6}%[0-9]+\).*prec = 1 '
says out '"ideal.CallStaticJava"\((%[0-9]+, ){6}%[0-9]+\)'
cp "$work/out" "$work/clean"

same() {
    sed -E "$1" "$log" >"$work/variant.log"
    ordeal print "$work/variant.log" | diff - "$work/clean" || fail "$1 gives another graph"
}
same 's/$/\r/; 1s/^/\xEF\xBB\xBF/'
same 's/returns /returns/; s/exception /exception/; s/\(10 1 \)/( 10 1)/; s/ +===/\t===/'
same 's/^/[0.412s][info][jit] /'
same '12a OpenJDK 64-Bit Server VM warning: === something === else'

# Top need not have a line.
grep -v ' Con ' "$log" >"$work/no-top.txt"
expect 0 ordeal verify --format json "$work/no-top.txt"
json '.[0].ok'

# A repeated number starts a graph, as does the name of a phase.
{ cat "$log" && grep '===' "$log" && echo 'AFTER: ITER_GVN2' && sed '/AFTER/d; s/=== 35 6/=== 34 6/' "$log"; } >"$work/three.txt"
expect 1 ordeal verify --format json "$work/three.txt"
json 'map([.phase, .ok]) == [["print_ideal", true], [null, true], ["ITER_GVN2", false]]'
json '.[2].diagnostics | map([.code, .line, .path[0].node]) == [["ControlSuccessor", 68, "34 CatchProj"]]'

# Older JDKs print no heading and no top, and Root last. The second graph has numbers of its own.
grep '===' "$work/no-top.txt" | tac >"$work/old.txt"
sed -E 's/\b41\b/51/g; s/IfFalse/IfTrue/' "$work/old.txt" | cat "$work/old.txt" - >"$work/two.txt"
expect 1 ordeal verify --format json "$work/two.txt"
json 'map([.nodes, .partial, .before_igvn, [.diagnostics[].code]]) ==
    [[21, false, false, []], [21, false, false, ["IfProjections"]]]'

for boundary in '</ideal>' 'dist dump'; do
    printf '%s\n' "$boundary" ' 50 Halt === 26 [[ ]]' | cat "$log" - >"$work/later.txt"
    expect 0 ordeal verify --format json "$work/later.txt"
    json 'map(.nodes) == [22, 1]'
done

# A debugger's excerpt is partial: too few outputs prove nothing, and too many do.
sed -n '13,15p' "$log" >"$work/excerpt.txt"
expect 0 ordeal verify "$work/excerpt.txt"
says out 'notice: graph 0 is partial'
echo ' 50 Halt === 26 [[ ]]' | tee -a "$work/excerpt.txt" | sed 's/50/51/' >"$work/more"
cat "$work/more" >>"$work/excerpt.txt"
expect 1 ordeal verify "$work/excerpt.txt"
says out 'ControlSuccessor at node 26 IfTrue'

printf ' 12 loadI === _ o7 13 [[ 14 ]]\n 14 Ret === 5 12 [[ ]]\n' >"$work/mach.txt"
expect 0 ordeal verify --format json "$work/mach.txt"
json 'map([.mach, .ok, (.skipped | length)]) == [[true, true, 1]]'

head -c -75 "$log" >"$work/cut.txt"
expect 0 ordeal verify "$work/cut.txt"
says err 'cut.txt:25:2: warning: .*cut short'

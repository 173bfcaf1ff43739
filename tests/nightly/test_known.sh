#!/usr/bin/env bash
# The file of known findings, over the nights of a tool that is rebuilt, mended and broken again.
# shellcheck source=tests/common.sh
source tests/common.sh

tool=$work/stripped-opt known=$work/known.txt out=$work/night
# rebuild ALIGNMENT [FLAG]...: each alignment puts the functions at other addresses.
rebuild() {
    gcc -s -O0 "-falign-functions=$1" "${@:2}" tests/nightly/stripped.c -o "$tool"
}
for op in rank body fine; do
    echo "\"mock.$op\"() : () -> ()" >"$work/$op.mlir"
done
# night STATUS OUT [OPTION]...: with the harmless seed, and no mutant that could be a fault.
night() {
    expect "$1" ordeal fuzz --target "$tool" --corpus "$work/fine.mlir" --runs 1 --jobs 1 \
        --known "$known" -o "${@:2}"
}

rebuild 1
night 2 "$out"
says err 'known.txt: No such file.*--update-known makes it'
night 0 "$out" --corpus "$work/rank.mlir" --update-known
grep -Eq '^open crash: stripped-opt\+[0-9a-f]{3} <' "$known" || fail "no entry by address"
grep -q '^  | .*mock.rank' "$known" || fail "no reproducer"
sed -i '/^open/i # See bug 12.' "$known"
night 0 "$out"
says out '^No new findings; 1 known'

# Only what is new fails the night, and it does so until it is accepted.
night 1 "$out" --corpus "$work/body.mlir"
says out '^2 findings: 1 new, 0 returned, 1 known'
[[ $(grep -c '^new: ' "$work/out") == 1 ]] || fail "the new finding is not named alone"
night 1 "$out" --format json
json 'map(.state) | sort == ["known", "new"]'
expect 1 ordeal replay "$out" --target "$tool" --known "$known"
says out 'repro.mlir:1: new: crash'
night 1 "$out"
expect 0 eval "$(grep -e --update-known "$work/out")"
expect 0 ordeal replay "$out" --target "$tool" --known "$known" --format json
json 'length == 2 and all(.state == "known" and .status == "failing")'

# A rebuild moves every address, and nothing is new: with the folder, without it, and in a replay.
cp "$known" "$work/before.txt"
ls "$out/findings" >"$work/ids"
rebuild 256 -O1 -fno-inline -fno-optimize-sibling-calls
expect 1 ordeal replay "$out" --target "$tool"
says out '2 still failing, 0 fixed, 0 changed'
expect 0 ordeal replay "$work/rank.mlir" --target "$tool" --known "$known"
says out '^  crash: stripped-opt.*, was stripped-opt'
for folder in "$out" "$work/evicted"; do
    night 0 "$folder" --corpus "$work/rank.mlir"
    stats "$folder" '.findings == 2 and ([.states[] | select(. == "known")] | length == 2)'
done
for id in "$out"/findings/*; do
    ! grep -q "${id##*/}" "$work/ids" || fail "the rebuild changed no signature, so it tests nothing"
done
cmp "$known" "$work/before.txt"

# A fix is told of, whether or not the folder is there. Once recorded, its return fails the night.
rebuild 64 -DMEND_RANK
for folder in "$out" "$work/evicted-again"; do
    night 0 "$folder"
    says out '0 new, 0 returned, 1 known, 1 fixed'
    says out '^Now fixed:'
done
night 0 "$work/junit" --format junit
says out '<system-out>fixed'
expect 0 ordeal replay --target "$tool" --known "$known" --update-known
grep -A1 '^# See bug 12' "$known" | grep -q '^fixed crash' || fail "the fix or the comment is lost"
night 0 "$out"
! grep -q '^Now fixed' "$work/out" || fail "an old fix is told of again"
rebuild 32
for folder in "$out" "$work/evicted-once-more"; do
    night 1 "$folder"
    says out '^returned: .*repro.mlir'
done
expect 1 ordeal replay --target "$tool" --known "$known"
says out 'known.txt:[0-9]+: returned: crash'

# The wrong target must not seem to have fixed them.
cp "$known" "$work/before.txt"
expect 2 ordeal replay --known "$known" --update-known
says err 'can test no finding'
expect 2 ordeal fuzz --runs 1 --known "$known" -o "$work/wrong"
says err 'can test no finding'
cmp "$known" "$work/before.txt"

# The file as editors save it.
expect 0 ordeal replay --target "$tool" --known "$known" --update-known
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$known" | head -c -2; } >"$work/windows.txt"
expect 0 ordeal replay --target "$tool" --known "$work/windows.txt" --update-known
cmp "$known" "$work/windows.txt"

# A signature alone will do. With no reproducer, nothing says that it is fixed.
printf 'ordeal-known 1\nopen crash: mlir::mock::RankOp::verify\nopen hang: elsewhere\n' >"$known"
expect 0 ordeal replay "$work/rank.mlir" --target tests/tools/mock-opt --known "$known"
says out '1 known, 0 fixed, 1 not tested'

# refuses TEXT PATTERN
refuses() {
    printf '%b' "$1" | tee "$work/before.txt" >"$known"
    expect 2 ordeal replay "$work/fine.mlir" --known "$known" --update-known
    says err "known.txt:$2"
    cmp "$known" "$work/before.txt"
}
refuses '# Ours.\nopen crash: a\n' "2: wanted the line 'ordeal-known 1'"
refuses 'ordeal-known 2\n' '1: format 2 is from a later version'
refuses 'ordeal-known 1\nopen crush: a\n' "2: wanted a kind of finding.*'crush'"
refuses 'ordeal-known 1\n\n<<<<<<< HEAD\n' "3: wanted 'open KIND"
expect 2 ordeal replay "$work/fine.mlir" --update-known
expect 2 ordeal fuzz --known "$work/no/known.txt" --update-known -o "$work/never"
says err 'cannot write .*no/known.txt'

# ordeal's own verifier, with a plugin.
rm "$known"
plugin=(--dialect "$planted" --known "$known")
expect 0 ordeal fuzz "${plugin[@]}" --corpus tests/harness/planted.mlir --only missed --runs 300 \
    --jobs 1 --update-known -o "$work/self"
grep -q '^open missed: ' "$known" || fail "the planted fault was not recorded"
expect 0 ordeal replay "${plugin[@]}"
says out ' [1-9] known, 0 fixed'
expect 2 ordeal replay --known "$known"

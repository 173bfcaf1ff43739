#!/bin/bash
# Paths, folders, encodings and markers.
# shellcheck source=tests/common.sh
source tests/common.sh

good='"t.op"() : () -> ()'
places='map([.ok, .diagnostics[0].line, .diagnostics[0].column])'
printf '"t.op"() {a = #t.a<\n"é">} : () -> ()\n// -----\n\n  "t.op"(%%a) : (i1) -> ()\n' >"$work/plain"
expect 1 ordeal print "$work/plain"
mv "$work/out" "$work/printed"
says printed '^"é">'

{ printf '\xEF\xBB\xBF' && cat "$work/plain"; } >"$work/bom"
sed 's/$/\r/' "$work/plain" >"$work/crlf"
tr '\n' '\r' <"$work/plain" >"$work/cr"
head -c -1 "$work/plain" >"$work/unended"
sed 's/^\/\/ -----/  & \t/' "$work/plain" >"$work/padded"
{ printf '\xFF\xFE' && iconv -f UTF-8 -t UTF-16LE "$work/crlf"; } >"$work/utf16le"
{ printf '\xFE\xFF' && iconv -f UTF-8 -t UTF-16BE "$work/plain"; } >"$work/utf16be"
for variant in plain bom crlf cr unended padded utf16le utf16be; do
    expect 1 ordeal verify --format json "$work/$variant"
    json "$places == [[true, null, null], [false, 5, 10]]"
    expect 1 ordeal print - <"$work/$variant"
    cmp "$work/out" "$work/printed" || fail "$variant is printed differently"
    says err '^<stdin>:5:10: '
done

head -c -1 "$work/utf16le" >"$work/cut"
expect 2 ordeal verify "$work/cut"
says err 'starts as UTF-16'
printf '\x7FELF\x00\x01' >"$work/binary"
expect 1 ordeal verify --format json "$work/binary"
json '.[0].diagnostics[0] | .code == "syntax" and .column == 1'
expect 0 ordeal verify --format json - </dev/null
json 'map(.ok) == [true]'

# A dump's headings are markers, and other rules of dashes are comments.
printf '%s\n' "$good" '// -----// IR Dump After CSE (cse) //----- //' "$good" '// --------' "$good" \
    >"$work/dump"
expect 0 ordeal verify --format json "$work/dump"
json 'length == 2'

mkdir -p "$work/tree/sub" "$work/tree/.hidden" "$work/empty"
for name in b.mlir sub/a.MLIR 'with space.fir' notes.txt .hidden/c.mlir; do
    echo "$good" >"$work/tree/$name"
done
echo '"t.op"(' >"$work/tree/a.mlir"
ln -s .. "$work/tree/sub/loop"
mkfifo "$work/tree/pipe.mlir"
found='map([(.file | sub(".*/tree/"; "")), .ok]) ==
       [["a.mlir", false], ["b.mlir", true], ["sub/a.MLIR", true], ["with space.fir", true]]'
expect 1 ordeal verify --format json "$work/tree"
json "$found"

ln -s nowhere "$work/tree/broken.mlir"
expect 2 ordeal verify --format json "$work/absent.mlir" "$work/empty" "$work/tree/"
json "$found"
says err 'absent.mlir: No such file'
says err 'broken.mlir: No such file'
says err 'empty: the folder holds no'

expect 0 ordeal verify --format json <(echo "$good")
json 'map(.ok) == [true]'

#!/bin/bash
# Deep input works up to each limit, and past it is refused with the limit's name.
# shellcheck source=tests/common.sh
source tests/common.sh

make_input() {
    awk -v shape="$1" -v n="$2" -f tests/input/shapes.awk >"$work/$1-$2.mlir"
    input=$work/$1-$2.mlir
}

works() {
    make_input "$@"
    expect 0 ordeal verify "$input"
    ordeal print "$input" >"$work/once.mlir"
    ordeal print "$work/once.mlir" | cmp - "$work/once.mlir" || fail "$* is no fixed point"
}

# refused SHAPE N MESSAGE
refused() {
    make_input "$1" "$2"
    expect 2 ordeal verify "$input"
    says out "$3.*\[limit\]"
}

works regions 1000
works regions 10000
refused regions 10001 'nesting depth of regions: .* 10000'
expect 2 ordeal print "$input"
says err 'nesting depth of regions'

# The number is how many of the 2,000 levels the op's dictionary and the innermost term take.
for case in tuples:2 signatures:2 memrefs:2 encodings:2 arrays:2 dictionaries:2 names:2 \
    callsites:2 fusions:2 alias-chain:2 body-chain:2 brackets:3 negations:3 sums:3; do
    shape=${case%:*} most=$((2000 - ${case#*:}))
    works "$shape" "$most"
    refused "$shape" $((most + 1)) 'nesting depth of a type or attribute: .* 2000'
    refused "$shape" 50000 'nesting depth of a type or attribute: .* 2000'
done

# These are read without recursion.
works lists 100000
works bodies 100000

works array-bomb 20
refused array-bomb 200 'expansion of aliases: .* 16777216'
refused type-bomb 200 'expansion of aliases: .* 16777216'
works body-bomb 200
works location-bomb 200

# A long string behind an alias would be read again by the check of each use.
awk 'BEGIN { printf "#s = @s"; for (i = 0; i < 100000; i++) printf "0123456789"
             for (i = 0; i < 200000; i++) print "\n\"t.op\"() {a = #s} : () -> ()" }' >"$work/in.mlir"
expect 2 ordeal verify "$work/in.mlir"
says out 'expansion of aliases'

awk 'BEGIN { printf "!f = () -> (i1"; for (i = 0; i < 1000; i++) printf ", i1"; print ")"
             for (i = 0; i < 1000; i++) print "\"t.op\"() : !f" }' >"$work/in.mlir"
expect 2 ordeal verify "$work/in.mlir"
says out 'number of results in the module.*\[limit\]'

# A module or a file that is past a limit stops no other.
{ cat "$work/regions-10001.mlir" && printf '// -----\n"t.op"() : () -> ()\n'; } >"$work/in.mlir"
truncate -s $((1024 * 1024 * 1024 + 1)) "$work/huge.mlir"
expect 2 ordeal verify --format json "$work/huge.mlir" "$work/in.mlir"
says err 'huge.mlir: .*limit.*1 GiB'
json 'map([.ok, .diagnostics[0].code]) == [[false, "limit"], [true, null]]'

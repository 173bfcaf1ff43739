#!/bin/bash
# A spelling that the parser has seen before is read as it would be the first time.
# shellcheck source=tests/common.sh
source tests/common.sh

# These agree up to their first closing bracket.
expect 0 ordeal print - <<'IR'
"t.a"() {x = {y = 1 : i8}, z = 2 : i8} : () -> tuple<vector<2xf32>, i8>
"t.a"() {x = {y = 1 : i8}, z = 3 : i8} : () -> tuple<vector<2xf32>, i1>
"t.a"() {x = {y = 1 : i8}} : () -> tuple<vector<2xf32>>
IR
says out 'z = 2 : i8\} : \(\) -> tuple<vector<2xf32>, i8>'
says out 'z = 3 : i8\} : \(\) -> tuple<vector<2xf32>, i1>'
says out '\{x = \{y = 1 : i8\}\} : \(\) -> tuple<vector<2xf32>>'

# Lines are still counted where a spelling has several.
expect 1 ordeal verify - <<'IR'
"t.a"() : () -> tuple<i8,
  i1>
"t.a"() : () -> tuple<i8,
  i1>
"t.a"(%none) : (i8) -> ()
IR
says out '<stdin>:5:7: error'

# A name in a body stands for something once its alias is defined.
expect 1 ordeal verify - <<'IR'
%early = "t.a"() : () -> !t.box<!name>
!name = i32
%late = "t.a"() : () -> !t.box<!name>
"t.a"(%late) : (!t.box<i32>) -> ()
"t.a"(%early) : (!t.box<i32>) -> ()
IR
says out '<stdin>:5:7: error'
says out 'with 1 error'

# A number with a leading zero, or too large for the text, is a name like any other.
expect 0 ordeal verify - <<'IR'
%1, %01, %arg1, %arg01, %arg, %99999999 = "t.a"() : () -> (i1, i2, i3, i4, i5, i6)
"t.a"(%99999999, %arg, %arg01, %arg1, %01, %1) : (i6, i5, i4, i3, i2, i1) -> ()
IR

# Each use of an alias has its cost, however it was spelled before.
{
    awk -v shape=type-bomb -v n=20 -f tests/input/shapes.awk
    for _ in $(seq 20); do echo '"t.a"() : () -> tuple<!a20>'; done
} >"$work/bomb.mlir"
expect 2 ordeal verify "$work/bomb.mlir"
says out 'expansion of aliases'

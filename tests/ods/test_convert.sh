#!/usr/bin/env bash
# `ordeal schema`: what it keeps of ODS, how it finds and caches files, and what it says of bad ones.
# shellcheck disable=SC2016 # The dollars are ODS's and jq's.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program llvm-tblgen-22
[[ -f /usr/lib/llvm-22/include/mlir/IR/OpBase.td ]] || skip "libmlir-22-dev is not installed"

export XDG_CACHE_HOME=$work/cache
cp -r tests/ods/include "$work"
pond=$work/include/Pond
expect 0 ordeal schema "$pond/Ops.td" -o "$work/pond.schema"
says err '^1 dialect: 4 ops \(2 with a hand-written verifier\), 1 type, 1 attribute, 3 enums$'

# holds FILTER: of the schema, with an op's rules and traits in place of their indices.
holds() {
    jq -e '. as $s | def op($name): $s.ops[] | select(.name == "pond." + $name) |
        (.. | objects | select(.rule)).rule |= $s.rules[.] | .traits |= [$s.traits[(. // [])[]]]; '"$1" \
        "$work/pond.schema" >/dev/null || fail "not true of the schema: $1"
}
holds '.format == 1 and [.ops[].name] == ["pond.knot", "pond.leave", "pond.stock", "pond.swim"]'
holds '.dialects == [{name: "pond", namespace: "park::pond", spellings: ["!pond.fish<1, f32>",
    "!pond.fish<3, (i32) -> i32>", "!pond.water", "tensor<2x!pond.fish<1, f32>>"]}]'
holds '.enums == [{class: "park::pond::Depth", attribute_class: "park::pond::DepthAttr", width: 64, cases: [["deep", 9]]},
    {class: "park::pond::Marks", width: 8, separator: "|", cases: [["spots", 1], ["bars", 4]]},
    {class: "park::pond::Season", width: 32, cases: [["wet", 1], ["dry", 4]]}]'
holds '.terms[0] == {class: "park::pond::FishType", kind: "type", dialect: "pond", mnemonic: "fish", custom_format: true,
    parameters: [{name: "fins", class: "unsigned"}, {name: "marks", class: "Marks", optional: true}], traits: ["IsMutable"]}'
holds 'op("swim") | .class == "park::pond::SwimOp" and .region_verifier and (.verifier | not) and
    .examples == ["pond.swim {\n  pond.leave\n}\n"] and
    [.operands[] | [.name, .arity, .split_by, .rule.class]] == [["fish", null, null, "park::pond::FishType"],
        ["speed", "optional", null, "mlir::IntegerType"], ["shoals", "variadic", "sizes", "mlir::IntegerType"]] and
    [.attributes[] | [.name, .arity, .rule.enum]] == [["sizes", null, null], ["season", "optional", 2], ["depth", "optional", 0]] and
    [.regions[] | [.arity, .rule.summary]] == [[null, "region with 1 blocks"], ["variadic", "any region"]]'
holds 'op("swim") | [.traits[] | [.name, .kind, .arguments, .dependent_traits, .structural]] == [
    ["SingleBlock", null, null, null, true], ["SingleBlockImplicitTerminator", null, ["LeaveOp"], ["SingleBlock"], true],
    ["WetOpInterface", "interface", null, null, null], ["SoakedOpInterface", "interface", null, null, null],
    ["AllTypesMatch", "relation", ["out", "fish"], null, null], ["AttrSizedOperandSegments", null, null, null, true]]'
holds 'op("leave") | [.successors[].arity] == [null, "variadic"]'
holds 'op("knot").operands[0].rule.predicate ==
    "(!((a($_self) && b(\"x  // y\")))) && (all(outer($_self), ((c(inner(outer($_self))))) || (false)))"'
holds 'op("stock") | all(.attributes[]; .property and .arity == "optional") and
    [.attributes[].rule.class[6:]] == ["UnitAttr", "IntegerAttr", "BoolAttr", "StringAttr", "DenseI32ArrayAttr",
        "ArrayAttr", "ArrayAttr", "IntegerAttr", "IntegerAttr", "IntegerAttr", "Attribute"]'

# A folder, a glob, and files as Windows saves them, all give the same bytes.
same_as_pond() {
    expect 0 ordeal schema "$@"
    cmp "$work/out" "$work/pond.schema" || fail "another schema from $*"
}
same_as_pond "$work/include"
same_as_pond "$pond"/*.td
mkdir -p "$work/windows/Pond"
for file in "$pond"/*.td; do sed 's/$/\r/' "$file" >"$work/windows/Pond/${file##*/}"; done
expect 2 ordeal schema "$work/windows/Pond/Ops.td"
says err "Ops.td:1:.*could not find include file 'Pond/Base.td'"
says err 'Add -I FOLDER'
same_as_pond "$work/windows/Pond/Ops.td" -I "$work/windows"

# The cache spares tblgen until an included file changes, and is not trusted when it is damaged.
printf '#!/bin/sh\necho >>"%s/calls"\nexec llvm-tblgen-22 -I /usr/lib/llvm-22/include "$@"\n' "$work" >"$work/tblgen"
chmod +x "$work/tblgen"
export ORDEAL_TBLGEN=$work/tblgen
converts() {
    : >"$work/calls"
    expect 0 ordeal schema "$pond/Ops.td"
    (($(wc -l <"$work/calls") == $1)) || fail "tblgen did not run $1 times $2"
}
converts 1 "at first"
converts 0 "with a cache"
sed -i 's/pond\.knot/pond.knit/' "$work"/cache/ordeal/*
converts 1 "with a damaged cache"
sed -i 's/"leave"/"go"/' "$pond/Inner.td"
converts 1 "after an edit"
says out '"pond.go"'
XDG_CACHE_HOME=$work/pond.schema/cache converts 1 "with nowhere to cache"
unset ORDEAL_TBLGEN

refuses() {
    expect 2 ordeal "${@:2}"
    says err "$1"
}
refuses 'no op is defined' schema "$pond/Base.td"
refuses "Inner.td:2:.*Couldn't find class 'Pond_Op'" schema "$pond/Inner.td"
refuses 'absent.td: No such file' verify --dialect "$work/absent.td" /dev/null
refuses 'nowhere: no such folder' schema "$pond/Ops.td" -I "$work/nowhere"
refuses 'choose another name' schema "$pond/Ops.td" -o "$pond/Base.td"
ORDEAL_TBLGEN=$work/absent refuses 'cannot find llvm-tblgen' verify --dialect "$pond/Ops.td" /dev/null

# A tree that doubles at each level is given up, and not written out.
{
    echo 'include "Pond/Base.td" def P0 : CPred<"p($_self)">;'
    for i in {1..60}; do echo "def P$i : And<[P$((i - 1)), P$((i - 1))]>;"; done
    echo 'def V : Pond_Op<"vast"> { let arguments = (ins Type<P60>); }'
} >"$pond/Vast.td"
expect 0 ordeal schema "$pond/Vast.td"
json '.[0].rules[0].predicate == "(unknown())"'

damaged() {
    jq -c "$2" "$work/pond.schema" >"$work/damaged"
    refuses "damaged: $1" verify --dialect "$work/damaged" /dev/null
}
damaged 'its format is 2, and this ordeal reads 1' '.format = 2'
damaged 'not a schema' '{ops}'
damaged '.* in ops\[0\], "rule" should be an index below' '.ops[0].operands[0].rule = -1'
damaged '.* in enums\[1\], "width"' '.enums[1].width = 65'
head -n 3 "$work/pond.schema" >"$work/damaged"
refuses 'damaged:4:0: damaged schema' verify --dialect "$work/damaged" /dev/null

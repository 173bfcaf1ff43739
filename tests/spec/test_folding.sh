#!/usr/bin/env bash
# What the specialiser folds, checks, keeps and refuses. That it changes no behaviour is for the
# oracle to show, which a pass that did nothing would satisfy.
# shellcheck source=tests/common.sh
source tests/common.sh

# The cases are written with these. All numbers are indices, and %c0 to %c4 are constants.
m='memref<4xindex>'
op() { # NAME OPERANDS INPUTS OUTPUTS [PROPERTIES]
    echo "\"$1\"($2) ${5:+<{$5\}>} : ($3) -> ($4)"
}
fn() { # NAME OP...: takes %x, %y, %m and %n.
    local i
    echo "\"func.func\"() <{sym_name = \"$1\", function_type = (index, index, $m, $m) -> index}> ({"
    echo "^entry(%x: index, %y: index, %m: $m, %n: $m):"
    for i in 0 1 2 3 4; do echo "%c$i = $(op arith.constant '' '' index "value = $i : index")"; done
    printf '%s\n' "${@:2}" '}) : () -> ()'
}
global() { op memref.global '' '' '' "sym_name = \"$1\", type = $m, ${2:+$2,} initial_value = dense<[5, 6, 7, 8]> : tensor<4xindex>"; }
get() { echo "%$1 = $(op memref.get_global '' '' "$m" "name = @$1")"; }
alloca() { echo "%$1 = $(op memref.alloca '' '' "$m")"; }
load() { echo "%$1 = $(op memref.load "%$2, %$3" "$m, index" index)"; }
store() { op memref.store "%$1, %$2, %$3" "index, $m, index" ''; }
calc() { echo "%$1 = $(op "arith.$2" "%$3, %$4" 'index, index' index)"; }
less() { echo "%$1 = $(op arith.cmpi "%$2, %$3" 'index, index' i1 'predicate = 2')"; }
call() { echo "%$1 = $(op func.call '%x, %y, %m, %n' "index, index, $m, $m" index "callee = @$2")"; }
fork() { echo "\"cf.cond_br\"(%$1)[^$2, ^$3] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()"; }
jump() { echo "\"cf.br\"()[^$1] : () -> ()"; }
loop() { # UPPER OP...: counts %i.
    printf '%s\n' "\"scf.for\"(%c0, %$1, %c1) ({ ^body(%i: index):" "${@:2}" \
        '"scf.yield"() : () -> () }) : (index, index, index) -> ()'
}
give() { op func.return "%$1" index ''; }
put() { op spec.write "%$1" index ''; }
yield() { op spec.yield '' '' '' "${1:+domain = [@$1]}"; }
is() { op spec.assume_value "%$1" index '' "value = $2 : index"; }
holds() { op spec.assume_memory "%$1" "$m" '' "offset = $2, value = $3 : index"; }

# leaves 'OP=COUNT...' [FLAG]... -- PART...: so many of each op are left outside the copy.
leaves() {
    local wanted=$1 flags=() pair found
    shift
    while [[ $1 != -- ]]; do flags+=("$1") && shift; done
    printf '%s\n' "${@:2}" >"$work/case.mlir"
    expect 0 ordeal transform "$work/case.mlir" --pass specialise "${flags[@]}"
    awk '/"spec.resume"/ { in_copy = 1 } /"func.func"/ { in_copy = 0 } !in_copy' "$work/out" >"$work/fast"
    for pair in $wanted; do
        found=$(grep -c "[.]${pair%=*}\"" "$work/fast") || true
        ((found == ${pair#*=})) || fail "line ${BASH_LINENO[0]} leaves $found, not $pair: $(cat "$work/out")"
    done
}

# Values and branches. What would trap is left to do so.
leaves 'check_value=1 muli=0' -- "$(fn f "$(is x 3 && calc a muli x x && give a)")"
says out '"spec.assumed".*value = 9 : index'
leaves 'check_value=0 muli=0 body=0' --omit-checks -- "$(fn f "$(is x 3 && calc a muli x x && give a)")"
leaves 'check_value=1 muli=1' --stop-after clone -- "$(fn f "$(is x 3 && calc a muli x x && give a)")"
leaves 'divui=1' -- "$(fn f "$(is x 0 && calc a divui c1 x && give a)")"
leaves 'check_value=1 fail=0' -- "$(fn f "$(is x 3 && is x 3 && give x)")"
leaves 'check_value=1 fail=1 return=0' -- "$(fn f "$(is x 3 && is x 4 && give x)")"
leaves 'cond_br=0 write=0' -- "$(fn f "$(is x 3 && less b x c2 && fork b t e)" ^t: "$(put y && jump e)" ^e: "$(give y)")"
leaves 'muli=1' -- "$(fn f "$(less b y c2 && fork b t e)" ^t: "$(is x 3 && jump e)" ^e: "$(calc a muli x x && give a)")"
leaves 'andi=0 muli=0 ori=1' -- "$(fn f "$(is x 0 && calc a andi y x && calc b muli a y && calc c ori b y && give c)")"

# With nothing to assume or to check, nothing changes.
leaves 'body=0 addi=1' -- "$(fn f "$(calc a addi c1 c2 && give a)")" "$(fn g "$(loop c4 "$(yield)" && give x)")"
ordeal print "$work/case.mlir" | diff - "$work/out" || fail "a function with no conditions has changed"

# Loops: unrolled while their way out is decided, and with one copy for all laps.
leaves 'cond_br=0 write=3' -- "$(fn f "$(is x 3 && loop x "$(put i)" && give y)")"
leaves 'cond_br=1 write=1' --unroll 2 -- "$(fn f "$(is x 3 && loop x "$(put i)" && give y)")"
leaves 'write=1' -- "$(fn f "$(is x 3 && loop y "$(put i)" && give y)")"
leaves 'write=1' -- "$(fn f "$(is x 100000 && loop x "$(put i)" && give y)")"
leaves 'check_value=4 load=4' -- "$(fn f "$(loop c4 "$(load a m i && is a 1 && put a)" && give y)")"
[[ $(grep -c 'spec.resume\|memref.load' "$work/out") == 6 ]] || fail "the laps do not share one copy"
leaves 'write=3 load=0 store=0' -- "$(fn f "$(is x 3 && alloca p && store c0 p c0 && jump head)" \
    ^head: "$(load i p c0 && less b i x && fork b body end)" \
    ^body: "$(put i && calc j addi i c1 && store j p c0 && jump head)" ^end: "$(give y)")"
# The stack does not grow with the laps.
leaves 'alloca=1' -- "$(fn f "$(is x 3 && loop y "$(alloca p && store i p y)" && give y)")"
[[ $(grep -m 1 'alloca\|check_value' "$work/out") == *alloca* ]] || fail "each lap allocates"

# Memory, and what may overlap it.
leaves 'check_memory=1 load=0' -- "$(fn f "$(holds m 1 7 && store y m c0 && load a m c1 && give a)")"
leaves 'load=1' -- "$(fn f "$(holds m 1 7 && store y n c0 && load a m c1 && give a)")"
leaves 'load=1' -- "$(fn f "$(holds m 1 7 && store y m x && load a m c1 && give a)")"
leaves 'load=0' -- "$(fn f "$(alloca p && holds m 1 7 && store y p x && load a m c1 && give a)")"
leaves 'load=0' -- "$(fn f "$(alloca p && holds m 1 7 && op memref.copy '%m, %p' "$m, $m" '' && load a p c1 && give a)")"
leaves 'check_memory=1 load=0' -- "$(global g)" \
    "$(fn f "$(op spec.assume_unmodified '' '' '' 'global = @g' && get g && load a g c2 && give a)")"
says out '"spec.assumed".*value = 7 : index'
leaves 'check_memory=0' -- "$(global g constant)" "$(fn f "$(get g && holds g 1 6 && give x)")"
leaves 'check_memory=1' -- "$(fn f "$(op spec.assume_memory %m "$m" '' 'offset = 0, value = dense<2> : tensor<4xindex>' && holds m 3 2 && give x)")"

# A number for the descriptor does not hide its stream.
for second in 'intmem %m = 3' 'int %fd = 3'; do
    printf hi >"$work/text"
    leaves 'check_stream=1' --assume "stream %m = $work/text" --assume "$second" -- \
        '"func.func"() <{sym_name = "f", function_type = (memref<i32>) -> i32}> ({ ^entry(%m: memref<i32>):' \
        "%fd = $(op memref.load %m 'memref<i32>' i32)" "%byte = $(op spec.read %fd i32 i32)" \
        "$(op func.return %byte i32 '')" '}) : () -> ()'
done

# Yields: a predicted load is checked once, unless no other thread can write there.
leaves 'load=1 check_value=1' -- "$(fn f "$(store c1 m c0 && yield && load a m c0 && load b m c0 && calc c addi a b && give c)")"
leaves 'load=1 check_value=0' --omit-checks -- "$(fn f "$(is x 1 && store x m c0 && yield && load a m c0 && give a)")"
leaves 'load=0 check_value=1' -- "$(fn f "$(is x 1 && alloca p && store c1 p c0 && yield && load a p c0 && give a)")"
leaves 'load=0 check_value=1' -- "$(global g constant)" "$(fn f "$(is x 1 && get g && yield && load a g c0 && give a)")"
leaves 'load=0' -- "$(global g && global h)" "$(fn f "$(is x 1 && get g && store c1 g c0 && yield h && load a g c0 && give a)")"
leaves 'check_value=1' -- "$(global g)" "$(fn f "$(get g && store c1 g c0 && yield g && load a g c0 && give a)")"
leaves 'check_value=1' -- "$(fn f "$(store c1 m c0 && loop y "$(load a m c0 && put a && yield)" && give y)")"

# Calls: the caller checks the flag, and then uses what the callee's specialised code returns.
leaves 'check_value=2 muli=0' -- "$(fn g "$(is x 3 && give x)")" "$(fn f "$(call a g && calc b muli a a && give b)")"
says out '"spec.call".*@g.specialised'
leaves 'check_value=1' -- "$(fn f "$(is x 3 && call a f && give a)")"
leaves 'check_value=2' -- "$(fn g "$(is x 3 && give x)" && fn g.specialised "$(give x)")" "$(fn f "$(call a g && give a)")"
says out '"spec.call".*@g.specialised1'

# Pairs.
pair=$(op spec.assume_pair '%x, %y, %m, %n' "index, index, $m, $m" '' 'assume = @a, verify = @v')
verify=$(fn v "%z = $(op arith.index_cast %y index i32)" "$(op func.return %z i32 '')" | sed 's/-> index}/-> i32}/')
leaves 'check_value=1 load=0 call=1' -- "$(fn a "$(loop c4 "$(store i m i)" && give x)")" "$verify" \
    "$(fn f "$pair" "$(load a m c3 && give a)")"
says out '"spec.assumed".*value = 3 : index'
leaves 'load=0' -- "$(global g constant && fn a "$(get g && op memref.copy '%g, %m' "$m, $m" '' && give x)")" "$verify" \
    "$(fn f "$pair" "$(load a m c3 && give a)")"

# Dead stores and dead ops, but not those that the copy needs.
leaves 'store=1' -- "$(fn f "$(is x 1 && store c1 m c0 && load a m c0 && store y m c0 && give a)")"
leaves 'store=2' --stop-after fold -- "$(fn f "$(is x 1 && store c1 m c0 && store y m c0 && give y)")"
leaves 'store=2' -- "$(fn f "$(store c1 m c0 && is x 1 && store y m c0 && give y)")"
leaves 'store=2' -- "$(fn f "$(is x 1 && store c1 m c0 && load a n c0 && store y m c0 && give a)")"
leaves 'store=2' -- "$(fn f "$(is x 1 && store c1 m c0 && yield && store y m c0 && give y)")"
only_in_fallback=$(less b x c2 && fork b t e && echo ^t: && give a && echo ^e: && give y)
leaves 'muli=0' -- "$(fn f "$(is x 3 && calc a muli y y)" "$only_in_fallback")"
leaves 'muli=1' --stop-after dse -- "$(fn f "$(is x 3 && calc a muli y y)" "$only_in_fallback")"
leaves 'muli=1' -- "$(fn f "$(calc a muli y y && is x 3)" "$only_in_fallback")"

# What a user adds to a built-in dialect is no condition, and may do anything.
for name in spec.assume_more spec.checksum arith.log scf.poke; do
    printf '%s\n' '"irdl.dialect"() <{sym_name = "'"${name%.*}"'"}> ({' \
        '"irdl.operation"() <{sym_name = "'"${name#*.}"'"}> ({ ^ops: }) : () -> ()' '}) : () -> ()' >"$work/more.mlir"
    leaves "${name#*.}=1 load=1" --dialect "$work/more.mlir" -- \
        "$(fn f "$(holds m 1 7 && op $name '' '' '' && load a m c1 && give a)")"
done

# refuses PATTERN PART...
refuses() {
    printf '%s\n' "${@:2}" >"$work/case.mlir"
    expect 1 ordeal transform "$work/case.mlir" --pass specialise
    says err "case.mlir:[0-9]+:[0-9]+: error: .*$1.*\[pass-refused\]"
}
refuses 'got one in another op' "$(fn f '"my.region"() ({' "$(is x 1 && op my.end '' '' '')" '}) : () -> ()' "$(give x)")"
refuses 'one with an op that cannot' "$(fn f "$(is x 1)" '"my.jump"()[^next] : () -> ()' ^next: "$(give x)")"
refuses 'live values' "$(awk -v shape=nest -v n=60000 -f tests/spec/shapes.awk)"

for shape in checks calls nest loops ifs stores; do
    awk -v shape=$shape -v n=600 -f tests/spec/shapes.awk | expect 0 ordeal transform - --pass specialise
done

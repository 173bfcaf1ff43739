#!/usr/bin/env bash
# What each pass decides, on small functions. That it keeps their meaning is for the oracle to show.
# shellcheck source=tests/common.sh
source tests/common.sh

# ---- A short way to write a function. %i is an index, %c a condition, and %x an i32. ----

declare -A type_of
parameters=()
body=''
count=0

emit() {
    body+="$1"$'\n'
}

buffer() {
    type_of[$1]="!buf.buffer<$2>"
}

element_of() {
    sed -E 's/^[^<]*<(vector<[^>]*>|[a-z0-9]+).*/\1/' <<<"${type_of[$1]}"
}

parameter() {
    buffer "$@"
    parameters+=("$1")
}

# alloc NAME TYPE [SIZE]
alloc() {
    buffer "$@"
    emit "%$1 = \"buf.alloc\"(${3:-}) : (${3:+index}) -> ${type_of[$1]}"
}

# view NAME TYPE SOURCE
view() {
    local scope pointer
    buffer "$@"
    scope=$(sed -nE 's/.*scope = ("[a-z]+").*/, \1/p' <<<"${type_of[$3]}")
    pointer="!buf.ptr<$(element_of "$3")$scope>"
    emit "%of_$1 = \"buf.data\"(%$3) : (${type_of[$3]}) -> $pointer"
    emit "%$1 = \"buf.decl\"(%of_$1) : ($pointer) -> ${type_of[$1]}"
}

constant() {
    emit "%c$1 = \"arith.constant\"() <{value = $1 : index}> : () -> index"
}

# load NAME [INDICES [RAMP]]
load() {
    local indices=${2:-%i} type
    type=$(element_of "$1")
    emit "%v$((++count)) = \"buf.load\"(%$1, $indices) ${3:+<{ramp = $3\}>} :
        (${type_of[$1]}, $(sed -E 's/%[a-z0-9]+/index/g' <<<"$indices")) -> ${3:+vector<$3x}$type${3:+>}"
}

# copy NAME [INDICES [RAMP]]: a load, and a store of it at the same place.
copy() {
    local load
    load "$@"
    load=$(tail -n 2 <<<"${body%$'\n'}" | tr -d '\n')
    emit "$(sed -E 's/^(%v[0-9]+) = "buf.load"\((.*) \((.*)\) -> (.*)/"buf.store"(\1, \2 (\4, \3) -> ()/' <<<"$load")"
}

loop() {
    emit "\"scf.for\"(${1:-%i, %i, %i}) ({ ^body(%t$((++count)): index):"
}

end_loop() {
    emit "\"scf.yield\"() : () -> () }) ${1:-} : (index, index, index) -> ()"
}

allreduce() {
    emit "\"buf.allreduce\"(%x, %c, %$1) <{kind = \"add\"}> : (i32, i1, ${type_of[$1]}) -> ()"
}

# apply PASS [STATUS]: runs it on the function so far, and begins another.
apply() {
    local name types='index, i1, i32' arguments='%i: index, %c: i1, %x: i32'
    for name in "${parameters[@]}"; do
        types+=", ${type_of[$name]}"
        arguments+=", %$name: ${type_of[$name]}"
    done
    echo "\"func.func\"() <{function_type = ($types) -> (), sym_name = \"f\"}> ({
        ^entry($arguments): $body \"func.return\"() : () -> () }) : () -> ()" >"$work/in.mlir"
    body='' parameters=()
    expect "${2:-0}" ordeal transform "$work/in.mlir" --pass "$1"
}

# defines LINE...: the allocs and decls of the output, in order.
defines() {
    sed -nE 's/.*"buf\.(alloc|decl)".*-> !buf.buffer<(.*)>$/\1 \2/p' "$work/out" | sed 's/ : i64//g' |
        diff <(printf '%s\n' "$@" | grep .) - || fail "other definitions on line ${BASH_LINENO[0]}"
}

# has COUNT PATTERN
has() {
    [[ $(grep -Ec -- "$2" "$work/out") == "$1" ]] || fail "not $1 of $2 in: $(cat "$work/out")"
}

# ---- Storage reuse ----

# in_turn TYPE...: each is used, and dead, before the next.
in_turn() {
    local type
    for type; do
        alloc "a$((++count))" "$type"
        load "a$count"
    done
    apply buf-storage-reuse
}

in_turn 'f32, [8]' 'f32, [8]'
defines 'alloc f32, [8]' 'decl f32, [8]'
# A slot serves any element down to a sixteenth of its size, and grows only for its own scalar type.
in_turn 'f32, [32]' 'i8, [8]'
defines 'alloc f32, [32]' 'decl f32, [32]' 'decl i8, [8]'
in_turn 'f32, [32]' 'i8, [7]'
defines 'alloc f32, [32]' 'alloc i8, [7]'
in_turn 'f32, [2]' 'vector<4xf32>, [8]'
defines 'alloc vector<4xf32>, [8]' 'decl f32, [2]' 'decl vector<4xf32>, [8]'
in_turn 'f32, [2]' 'f32, [33]' 'i32, [34]'
defines 'alloc f32, [2]' 'alloc f32, [33]' 'alloc i32, [34]'
for excluded in 'i32, [1]' 'i32, [4, 1]' 'i32, [4], {scope = "local"}' 'i32, [4], {scope = "warp"}'; do
    [[ $excluded == *', 1]' ]] && indices='%i, %i' || indices=%i
    alloc a "$excluded" && load a "$indices" && alloc b "$excluded" && load b "$indices"
    apply buf-storage-reuse
    defines "alloc $excluded" "alloc $excluded"
done
in_turn 'f32, [8]' 'f32, [8], {scope = "shared"}'
has 2 buf.alloc

# The smallest that is large enough.
alloc big 'i8, [64]' && alloc small 'i8, [16]' && load big && load small && load big
alloc next 'i16, [8]' && load next
apply buf-storage-reuse
defines 'alloc i8, [64]' 'alloc i8, [16]' 'decl i8, [16]' 'decl i16, [8]'

# A touch through a view is the root's, a decl is none, and one in a loop covers the loop.
alloc a 'f32, [8]' && view v 'f32, [4]' a && load a && alloc b 'f32, [8]' && load b && load v
apply buf-storage-reuse
has 2 buf.alloc
alloc a 'f32, [8]' && load a && alloc b 'f32, [8]' && load b && view v 'f32, [4]' a
apply buf-storage-reuse
has 1 buf.alloc
alloc a 'f32, [8]' && alloc b 'f32, [8]' && loop && load a && load b && end_loop
apply buf-storage-reuse
has 2 buf.alloc
loop && alloc a 'f32, [8]' && load a && alloc b 'f32, [8]' && load b && end_loop
apply buf-storage-reuse
[[ $(grep -Eo 'buf.alloc|scf.for' "$work/out" | xargs) == 'buf.alloc scf.for' ]] || fail "not hoisted"

alloc a 'f32, [8]' && view v 'f32, [4]' a && view w 'f32, [2]' v
apply buf-storage-reuse
has 0 '"buf\.'

# A buffer that another op hands on may be used under any name, at any later time.
alloc a 'f32, [8]'
emit "%same = \"arith.select\"(%c, %a, %a) : (i1, ${type_of[a]}, ${type_of[a]}) -> ${type_of[a]}"
alloc b 'f32, [8]' && load b
apply buf-storage-reuse
has 2 buf.alloc

# Symbolic sizes share only with each other, and no alloc rises above its size.
alloc a 'f32, [-1]' %i && load a && alloc b 'f32, [8]' && load b && alloc d 'f32, [-1]' %i && load d
apply buf-storage-reuse
defines 'alloc f32, [-1]' 'alloc f32, [8]' 'decl f32, [-1]'
alloc a 'f32, [-1]' %i && load a && constant 9 && alloc b 'f32, [-1]' %c9 && load b
apply buf-storage-reuse
has 2 buf.alloc
constant 9 && alloc a 'f32, [-1]' %i && load a && alloc b 'f32, [-1]' %c9 && load b
constant 8 && alloc d 'f32, [-1]' %c8 && load d
apply buf-storage-reuse
has 3 buf.alloc
constant 8 && constant 9 && alloc a 'f32, [-1]' %c8 && load a && alloc b 'f32, [-1]' %c9 && load b
apply buf-storage-reuse
defines 'alloc f32, [-1]' 'decl f32, [-1]' 'decl f32, [-1]'
has 1 arith.maxsi
alloc a 'f32, [-1]' %i && load a && loop && alloc b 'f32, [-1]' %i && load b && end_loop
apply buf-storage-reuse
[[ $(grep -Eo 'buf.alloc|scf.for' "$work/out" | xargs) == 'buf.alloc scf.for buf.alloc' ]] ||
    fail "a size has left its block"

# Among threads, a shared slot comes free only at a barrier.
for barrier in '' '"buf.barrier"() : () -> ()'; do
    loop && alloc a 'f32, [8], {scope = "shared"}' && load a && emit "$barrier"
    alloc b 'f32, [8], {scope = "shared"}' && load b && end_loop '{buf.threads}'
    apply buf-storage-reuse
    has $((${#barrier} ? 1 : 2)) buf.alloc
done

# ---- Vector types ----

ramps() {
    constant 4 && alloc a "$1" && view v "$2" a && copy a %c4 4 && copy v "${3:-%c4}" "${4:-4}"
}

ramps 'f32, [16]' 'f32, [8]' && apply buf-vector-locals
defines 'alloc vector<4xf32>, [4]' 'decl vector<4xf32>, [2]'
has 0 ramp
has 4 'value = 1 : index'
for unfit in "'f32, [18]' 'f32, [8]'" "'f32, [16]' 'f32, [10]'" "'f32, [16]' 'i32, [8]'" \
    "'f32, [16]' 'f32, [8], {offset = 4}'" "'f32, [16]' 'f32, [8]' %i" "'f32, [16]' 'f32, [8]' %c4 2"; do
    eval "ramps $unfit" && apply buf-vector-rewrite
    has 0 'buffer<vector'
done
# A product is a multiple of 4 even if it wraps, but not of 3.
for lanes in 3 4; do
    constant $lanes && emit "%base = \"arith.muli\"(%i, %c$lanes) : (index, index) -> index"
    alloc a 'f32, [12]' && copy a %base $lanes && apply buf-vector-locals
    has $((lanes == 4 ? 0 : 2)) ramp
done

for pass in buf-vector-locals buf-vector-rewrite; do
    [[ $pass == *locals ]] && changes=0 || changes=1
    parameter p 'f32, [8]' && constant 4 && copy p %c4 4 && apply $pass
    has "$changes" 'function_type.*vector<4xf32>, \[2\]'
    ramps 'f32, [16]' 'f32, [8]' && load v && apply $pass
    has "$changes" buf.extract
done

# ---- Flattening and the clean-up ----

strided() {
    parameter p 'f32, [2, 3]' && parameter flat 'f32, [6]' && parameter unused 'f32, [2, 2]'
    constant 1 && constant 2 && load p '%c1, %c2' && load flat
    alloc a 'i32, [3, 4], {align = 32, offset = 5, strides = [10, 2]}' && load a '%c2, %c1' 2
    view v 'i8, [4]' a && view w 'i16, [2, 2]' v && load w '%i, %i'
    apply "$1"
    has 1 'function_type.*\[2, 3\].*\[2, 2\]'
    has 1 'ramp = 2 : i64, ramp_stride = 2 : i64'
}

strided buf-flatten
defines 'decl f32, [6]' 'decl f32, [6]' 'alloc i32, [32], {align = 32}' 'decl i8, [4]' 'decl i16, [4]'
has 1 'value = 27 : index'
has 1 'buf.data.*buffer<i8'
strided buf-cleanup
defines 'decl f32, [6]' 'alloc i32, [27], {align = 32, offset = 5}' 'decl i8, [4]' 'decl i16, [4]'
has 1 'value = 22 : index'
has 2 'buf.data.*buffer<i32'

# What is passed on keeps its type, by a view at that place.
alloc a 'f32, [2, 2]' && emit "\"other.use\"(%a) : (${type_of[a]}) -> ()" && apply buf-flatten
defines 'alloc f32, [4]' 'decl f32, [2, 2]'

emit '%b = "other.make"() : () -> !buf.buffer<f32, [4]>
      %p = "buf.data"(%b) : (!buf.buffer<f32, [4]>) -> !buf.ptr<f32>'
apply buf-cleanup 1
says err "in.mlir:3:12: error: 'buf.data' operand: .*\[pass-refused\]"
says err "the pass 'buf-cleanup' does not take this module"

buffer a 'f32, [2, 2]'
emit '"cf.br"()[^first] : () -> () ^second:' && load a '%i, %i'
emit '"cf.br"()[^last] : () -> () ^first:' && alloc a 'f32, [2, 2]'
emit '"cf.br"()[^second] : () -> () ^last:' && apply buf-flatten 1
says err 'wanted a definition earlier in the text'

# ---- Allreduce ----

threads() {
    constant 0 && constant 1 && { (($1 == 1)) || constant "$1"; } && loop "%c0, %c$1, %c1"
}

local_one='i32, [1], {scope = "local"}'
threads 5 && alloc d "$local_one" && view early "$local_one" d && allreduce early
view late "$local_one" d && load late %c0 && end_loop '{buf.threads}' && apply buf-allreduce
defines 'alloc i32, [5], {scope = "shared"}'
has 1 volatile
has 5 buf.barrier
has 0 buf.data
threads 1 && alloc d "$local_one" && allreduce d && end_loop '{buf.threads}' && apply buf-allreduce
defines "alloc $local_one"
has 1 buf.store
has 0 buf.barrier

# refused STATEMENTS WORDS
refused() {
    threads 4 && alloc d "$local_one" && eval "$1" && end_loop '{buf.threads}'
    apply buf-allreduce 1
    says err "$2.*\[pass-refused\]"
    [[ ! -s $work/out ]] || fail "a refused module was printed"
}

refused "parameter p 'i32, [1]' && allreduce p" 'got one of a parameter'
refused 'load d %c0 && allreduce d' 'got one that is used earlier'
refused 'allreduce d && copy d %c0' 'got a store'
refused 'allreduce d && load d %i' 'a load of its element 0'
refused "view v '$local_one' d && allreduce d && allreduce v" 'got that of another reduction'
alloc d "$local_one" && allreduce d && apply buf-allreduce 1
says err 'wanted a thread loop around it'
threads 4 && emit '"builtin.module"() ({ %d = "buf.alloc"() : () -> !buf.buffer<i32, [1]>
    %v:2 = "other.make"() : () -> (i32, i1)
    "buf.allreduce"(%v#0, %v#1, %d) <{kind = "add"}> : (i32, i1, !buf.buffer<i32, [1]>) -> ()
    }) : () -> ()' && end_loop '{buf.threads}' && apply buf-allreduce 1
says err 'wanted a thread loop around it'

# ---- BF16 ----

halves() {
    parameter p 'bf16, [4]' && alloc own 'bf16, [4]' && alloc aliased 'bf16, [4]'
    view v 'bf16, [2]' aliased && load p
    emit "%sum = \"arith.addf\"(%v$count, %v$count) : (bf16, bf16) -> bf16"
    for each in own v; do
        emit "\"buf.store\"(%sum, %$each, %i) : (bf16, ${type_of[$each]}, index) -> ()"
    done
    apply "$1"
}

halves buf-bf16-compute
defines 'alloc f32, [4]' 'alloc bf16, [4]' 'decl bf16, [2]'
has 1 'arith.addf.*-> f32'
has 1 'value = 32767 : i32'
cp "$work/out" "$work/computed.mlir"
expect 0 ordeal transform "$work/computed.mlir" --pass buf-bf16-storage
defines 'alloc f32, [4]' 'alloc i16, [4]' 'decl i16, [2]'
has 0 bf16
# An op that a user has added to arith is as foreign as any other.
cat >"$work/mine.irdl" <<'IR'
"irdl.dialect"() <{sym_name = "arith"}> ({
  "irdl.operation"() <{sym_name = "mine"}> ({
    %0 = "irdl.is"() <{expected = bf16}> : () -> !irdl.attribute
    "irdl.results"(%0) <{names = ["half"], variadicity = #irdl<variadicity_array[single]>}> : (!irdl.attribute) -> ()
  }) : () -> ()
}) : () -> ()
IR
expect 0 ordeal transform - --dialect "$work/mine.irdl" --pass buf-bf16-compute <<<'%0 = "arith.mine"() : () -> bf16'
has 1 'arith.mine.*-> bf16'
halves buf-bf16-storage
has 0 '(buffer|ptr)<bf16'
has 1 'function_type.*buffer<i16, \[4\]>'

# ---- Many buffers ----

for shape in chain slots nest wide; do
    awk -v shape=$shape -v n=400 -f tests/buf/shapes.awk >"$work/many.mlir"
    expect 0 ordeal transform "$work/many.mlir" --pass buf-cleanup --pass buf-storage-reuse \
        --pass buf-vector-rewrite --pass buf-bf16-storage
    (($(grep -c buf.alloc "$work/out") < 400)) || fail "no slot of $shape is shared"
    has 0 'ramp|buffer<bf16'
done

# ---- The commands of the manual ----

block docs/reference/buffers.md '^...sh$' | sed "s|-o out|--jobs 1 -o $work/campaign|; s|--runs 100|--runs 1|" >"$work/manual"
is_sanitized || PATH=$build:$PATH expect 0 bash -e "$work/manual"
is_sanitized || says out '^argument 1 = \[20, 20, 20, 20\]'

#!/usr/bin/env bash
# `--dialect` with IRDL: each rule, the ways in which a file may come, and what is refused.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22

irdl=tests/irdl/shapes.irdl
cases=tests/irdl/shapes.mlir
holds() {
    expect 0 ordeal verify --verify-diagnostics "$cases" --dialect "$1"
    says out '^31 modules: all as expected'
}

holds "$irdl"
agrees_with_mlir "$cases" --irdl-file="$irdl"
mlir-opt-22 "$irdl" --emit-bytecode -o "$work/bytecode"
holds "$work/bytecode"
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$irdl"; } >"$work/windows"
holds "$work/windows"

# What ordeal prints, both read back.
ordeal irdl --dialect "$irdl" >"$work/printed"
holds "$work/printed"
holds <(cat "$work/printed")
ordeal irdl --dialect "$work/printed" | cmp - "$work/printed"
! grep -q 'not expressed' "$work/printed" || fail "IRDL could not state what came from IRDL"
sed '/^\/\/ -----/,$d' "$cases" | ordeal print - --dialect "$irdl" >"$work/valid.mlir"
expect 0 mlir-opt-22 --allow-unregistered-dialect --irdl-file="$work/printed" "$work/valid.mlir"

# In custom syntax too, a parameter may be an alias, and a type has several spellings. What the
# converter refuses with the definitions is still for ordeal to report.
cat >"$work/custom.mlir" <<'IR'
!element = i32
#map = affine_map<(d0) -> (d0)>
func.func @f(%a: !s.pair<!element, 4>, %b: !s.pair<#map, i1>) -> !s.pair<i32, 4 : i64> {
  return %a : !s.pair<i32, 4 : i64>
}
// -----
func.func @f(%a: i32, %b: i64) {
  // expected-error @below {{type-mismatch}}
  "s.same"(%a, %b) : (i32, i64) -> ()
  return
}
// -----
func.func @f() {
  // expected-error @below {{unknown-op}}
  "s.saem"() : () -> ()
  return
}
IR
expect 0 ordeal verify --verify-diagnostics "$work/custom.mlir" --dialect "$irdl"

# A dialect may use the types of an earlier module or file, and one file may be named twice.
cat >"$work/user.irdl" <<'IR'
irdl.dialect @e { irdl.operation @op {
  %t = irdl.base @s::@twin
  irdl.results(a: %t)
} }
IR
{ cat "$irdl" && echo '// -----' && cat "$work/user.irdl"; } >"$work/both.irdl"
echo '%0 = "e.op"() : () -> !s.pair<i1, i1>' >"$work/user.mlir"
expect 1 ordeal verify "$work/user.mlir" --dialect "$work/both.irdl"
says out 'wanted .*s.twin.*result-type'
expect 1 ordeal verify "$work/user.mlir" --dialect "$irdl" --dialect "./$irdl" --dialect "$work/user.irdl"

# refused LINE WORDS: the body of a dialect is on stdin, from line 2.
refused() {
    { echo 'irdl.dialect @bad {' && cat && echo '}'; } >"$work/bad.irdl"
    expect 2 ordeal verify corpus/seeds --dialect "$work/bad.irdl"
    says err "bad.irdl:$1:[0-9]+: error: .*$2"
    [[ ! -s $work/out ]] || fail "modules were verified without their dialect"
}

refused 5 'one that no other slot has, got "a"; rename' <<'IR'
irdl.operation @op {
  %t = irdl.any
  irdl.operands(a: %t)
  irdl.results(a: %t)
}
IR
refused 3 'got @bad::@nothing; define it' <<'IR'
irdl.operation @op {
  %t = irdl.parametric @bad::@nothing<>
}
IR
refused 3 'at least one constraint' <<'IR'
irdl.operation @op {
  %t = irdl.any_of()
}
IR
refused 3 'C\+\+ cannot run here' <<'IR'
irdl.operation @op {
  %t = irdl.c_pred "isa<IntegerType>($_self)"
}
IR
refused 3 'a base that is defined' <<'IR'
irdl.operation @op {
  %t = irdl.base "!builtin.nothing"
  irdl.operands(a: %t)
}
IR
refused 2 'lowercase letters' <<<'irdl.operation @Op {}'
refused 3 'duplicate-symbol' <<<$'irdl.operation @op {}\nirdl.type @op {}'
refused 2 'syntax' <<<'irdl.operation op {}'
refused 257 'limit of 256' < <(printf '} irdl.dialect @d%d {\n' {1..300})

# chain OP LENGTH: each constraint is made of the one before it.
chain() {
    echo 'irdl.operation @op { %0 = irdl.is i1'
    for ((i = 0; i < $2; i++)); do
        echo "%$((i + 1)) = irdl.${1//@/%$i}"
    done
    echo "irdl.operands(a: %$2) }"
}
refused '[0-9]+' 'limit of 200 levels' < <(chain 'all_of(@)' 300)
refused '[0-9]+' 'and 100000 parts' < <(chain 'any_of(@, @)' 60)
refused 2 'limit of 4000' < <(chain 'all_of(@)' 2500)

expect 2 ordeal verify corpus/seeds --dialect corpus/seeds/calls.mlir
says err 'wanted an irdl.dialect, got none'
expect 2 ordeal verify corpus/seeds --dialect "$work/absent"
says err 'absent.*No such file'
expect 2 ordeal verify corpus/seeds --dialect "$irdl" --dialect "$work/printed"
says err 'printed:2:.*already-loaded'

# Definitions alone give a campaign its seeds.
expect 0 ordeal fuzz --dialect "$irdl" --runs 2000 --jobs 1 -o "$work/own"
stats "$work/own" '.claimed_broken > 300 and .claimed_valid > 100 and .codes["unknown-op"] > 0'

# Claims bind a tool only if it has the dialect. This one has a laxer definition of an op.
cat >"$work/strict.irdl" <<'IR'
irdl.dialect @s { irdl.operation @op {
  %t = irdl.is i32
  irdl.operands(a: %t)
} }
IR
sed 's/irdl.is i32/irdl.any/' "$work/strict.irdl" >"$work/lax.irdl"
ordeal generate --dialect "$work/strict.irdl" | ordeal mutate - --dialect "$work/strict.irdl" \
    --only s --mutator retype-operand >"$work/mutant.mlir"
against() {
    ordeal replay "$work/mutant.mlir" --dialect "$work/strict.irdl" --target "mlir-opt-22 $*"
}
expect 1 against --irdl-file="$work/lax.irdl"
says out 'missed'
expect 0 against --irdl-file="$work/strict.irdl"
expect 0 against

# MLIR's verifier does not promise to catch a use after consumption.
ordeal mutate corpus/seeds/script.mlir --mutator use-after-consumption --count 8 >"$work/uses.mlir"
expect 0 ordeal replay "$work/uses.mlir" --target mlir-opt-22

# Each op gets seeds, however many there are, and one that can have none is named.
{
    echo 'irdl.dialect @many { irdl.operation @never {'
    echo '%i = irdl.is i32  %f = irdl.is f32  %both = irdl.all_of(%i, %f)  irdl.results(a: %both) }'
    printf 'irdl.operation @op%d {}\n' {1..300}
    echo '}'
} >"$work/many.irdl"
expect 0 ordeal fuzz --dialect "$work/many.irdl" --runs 1 --jobs 1 -o "$work/many"
says err 'could not meet the constraints of 1 op \(many.never\)'
stats "$work/many" '.seeds >= 600'

expect 2 ordeal fuzz --dialect "$irdl" --target mlir-opt-22 --runs 1 -o "$work/lacking"
says err "lacks the dialect of 's.same'"

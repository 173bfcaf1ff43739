#!/usr/bin/env bash
# The options of `transform --pass specialise`, and conditions on the command line.
# shellcheck source=tests/common.sh
source tests/common.sh

program=tests/spec/assumed.mlir

specialise() {
    ordeal transform "$program" --pass specialise "$@"
}

# makes CONDITION PATTERN: it becomes a check that matches.
makes() {
    expect 0 specialise --stop-after clone --assume "$1"
    says out "$2"
}

# follows CONDITION PATTERN: the check comes right after a line that matches.
follows() {
    expect 0 specialise --stop-after fold --assume "$1"
    grep -m 1 -B 1 '"spec.check_' "$work/out" | head -n 1 | grep -Eq -- "$2" ||
        fail "the check of '$1' does not follow $2"
}

# refuses CONDITION PATTERN: and it quotes the flag.
refuses() {
    expect 2 specialise --assume "$1"
    says err "$2"
    grep -Fq -- "--assume '$1'" "$work/err" || fail "no error quotes '$1'"
}

# ---- Each kind ----

printf 'hi' >"$work/a stream"
makes 'int %x = 4 in @main' 'check_value.*value = 4 : i32'
makes 'int%real=-0.0' 'check_value.*value = -0.000000e\+00 : f32'
makes 'int %flag = true' 'check_value.*value = true'
makes 'fptr %p = @inc' 'check_value.*function = @inc'
makes 'fptr %m = @table in @main' 'check_value.*global = @table'
makes 'intmem %m[2] = -7 in @"main"' 'check_memory.*offset = 2.*value = -7 : i32'
makes 'intmem %text[1] = [1, 2, 255]' 'check_memory.*offset = 1.*dense<\[1, 2, -1\]> : tensor<3xi8>'
makes 'intmem @table[2] = 8 in @main' 'check_memory.*offset = 2.*value = 8 : i32'
makes 'fptrmem %handlers[1] = @inc' 'check_memory.*function = @inc.*offset = 1'
makes 'str %text = "a b"' 'check_memory.*offset = 0.*value = "a b"'
makes 'global-unmodified @table in @main' 'check_memory.*dense<\[3, 5, 8\]>'
makes 'func @set @differs(%m, %x)' 'check_value.*assume = @set'
expect 0 specialise --assume "stream %m[0] = \"$work/a stream\" in @main"
says out 'check_stream.*value = 104 : i32'

# ---- Places ----

follows 'int %r#1 = 0' 'mului_extended'
says out 'check_value"\(%[0-9]+#1'
follows 'int %5 = 3' 'call_indirect'
follows 'int %5 = 3 from ^call' 'call_indirect'
follows 'int %chosen = 3 from ^end' '\^bb[0-9]+\(%[a-z0-9]+: i32\):'
follows 'int %t:32 = 9' 'muli'
makes 'func @set @differs(@table, %5)' 'assume = @set'
expect 0 specialise --stop-after clone --entry main --assume 'int %x = 4' --assume 'int %flag = false'
[[ $(grep -o 'value = \(4\|false\)' "$work/out" | xargs) == 'value = 4 value = false' ]] ||
    fail "the checks are not in the order of the flags"
! grep -Eq '%chosen|\^end' "$work/out" || fail "written names are in the output"

# ---- The other options ----

run() {
    cp "$work/out" "$work/special.mlir"
    expect 0 ordeal run "$work/special.mlir" --stats "$1" 0 false @inc 0 0 0
}

expect 0 specialise --assume 'int %x = 4 in @main'
run 5
says out '^result 0 = 25 '
says out 'failures = 1'
expect 0 specialise --assume 'int %x = 4 in @main' --omit-checks
run 5
says out '^result 0 = 16 '
expect 0 specialise --assume 'int %x = 4 in @main' --stop-after fold
says out 'spec.assumed'

# ---- Conditions that are refused ----

refuses 'int %5 = 3 from ^end' 'does not dominate'
says err 'assumed.mlir:37:.*defined here'
refuses 'int %t:29 = 3 from ^end' '%t:29 does not dominate'
refuses 'int %m = 7 in @main' 'a subject that is a number.*memref<3xi32>'
refuses 'int %flag = 2' 'fits 1 bits'
refuses 'int %real = poison' 'got poison'
refuses 'intmem %text[3] = [1, 2]' 'claim-mismatch'
refuses 'intmem %text = []' 'empty list'
refuses 'intmem %real = 1' 'operand-type'
refuses 'str %handlers = "a"' 'claim-mismatch'
refuses 'fptr %p = @set' 'claim-mismatch'
refuses 'func @differs @set(%m, %x)' 'pair-signature'

refuses 'int %x = 4' 'any of @inc, @main; add .in @NAME'
refuses 'int %t = 4' 'more than one %t.*%t:29, %t:32'
refuses 'int %y = 4 in @inc' '@inc has no %y; it has %x, %one, %sum$'
refuses 'int %y = 4' 'no function has all that it names'
refuses 'int %r#2 = 4 in @main' 'has no %r#2'
refuses 'int %x = 4 in @main from ^bb9' 'it has \^entry, \^call, \^end$'
refuses 'int %x = 4 in @mian' 'no function @mian; the module has @inc, @set, @differs, @main$'
refuses 'fptr %p = @dec' 'no function @dec'
refuses 'global-unmodified @inc in @main' 'no global @inc; the module has @table$'

refuses 'integer %x = 4' 'wanted int, fptr, .* or func'
refuses 'int x = 4' 'wanted a %value'
refuses 'int %x 4' "wanted '='"
refuses 'int %x =' 'wanted a number, got no more'
refuses 'int %x = [4]' 'wanted one number'
refuses 'int %x = 4 in @main in @inc' 'at most one'
refuses 'intmem %m[-1] = 4' 'an offset from 0 up'
refuses 'intmem %text = [1, 2' "a '\]' for each"
refuses 'str %text = "a' 'wanted'
refuses 'func @set @differs(%m,' 'wanted a %value or a @global'
refuses "stream %m = $work/absent" 'cannot read'

for option in --omit-checks --unroll=4 --stop-after=fold --assume='int %x = 4'; do
    expect 2 ordeal transform "$program" --pass buf-cleanup "$option"
    says err 'needs --pass specialise'
done
expect 2 specialise --stop-after never
says err 'must be clone, fold, dse or die'

# ---- Loops, and names in custom syntax ----

needs_program mlir-opt-22
program=$work/custom.mlir
cat >"$program" <<'END'
func.func @main(%n: index, %1: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %low, %0 = arith.mului_extended %1, %1 : i32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %low) -> i32 {
    %next = arith.xori %so_far, %0 : i32
    "spec.write"(%next) : (i32) -> ()
    scf.yield %next : i32
  }
  cf.br ^last(%sum : i32)
^last(%result: i32):
  return %result : i32
}
END
follows 'int %0 = 1' 'mului_extended'
says out 'check_value"\(%[0-9]+#1'
makes 'int %1 = 1 from ^last' 'value = 1 : i32'
makes 'int %so_far = 2' 'value = 2 : i32'
refuses 'int %arg0 = 1' 'has no %arg0'

writes() {
    specialise --assume 'int %n = 5' --omit-checks "$@" | grep -c spec.write
}
(($(writes) == 5 && $(writes --unroll 2) < 5)) || fail "--unroll does not limit unrolling"

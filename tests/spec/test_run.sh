#!/usr/bin/env bash
# `ordeal run` on the spec dialect: functions, streams, yields, conditions, checks and bad options.
# shellcheck source=tests/common.sh
source tests/common.sh

page=$PWD/docs/reference/running.md programs=$PWD/tests/spec/running.mlir
cd "$work"
{ echo "// poll.mlir" && block "$page" '^// poll.mlir$'; } >poll.mlir

expect 0 ordeal run poll.mlir 3 --stream 3=0x69 --at-yield '1:@flag[0]=7' --test-conditions --stats
block "$page" '^. ordeal run poll.mlir' | diff - out || fail "the page shows another run"
printf hi >greeting
expect 0 ordeal run poll.mlir -3 --stream -3=greeting --test-conditions --globals --format json
json '.[0] | .effects == ["read -3 = 104 : i32", "write 0 : i32"] and .missed == null and
    .globals == [{name: "flag", type: "memref<1xi32>", value: "[0]"}]'
expect 0 ordeal run poll.mlir 4 --stream 3=greeting --trace
says out '^read 4 = -1 '
says err '^3: line 7: spec.yield$'

# gives PATTERN FUNCTION ARGUMENT...
gives() {
    expect 0 ordeal run "$programs" --entry "${@:2}"
    says out "$1"
}
# stops STATUS PATTERN FUNCTION ARGUMENT...
stops() {
    expect "$1" ordeal run "$programs" --entry "${@:3}"
    says err "$2"
}

gives '^result 0 = 36 ' compose @twice @square 3
says out '^result 1 = true'
gives '^result 0 = 18 ' compose @square '[@twice]' 3
stops 1 'got that of none' compose @twice 5 3
stops 1 'got that of another function' compose @twice @lock 3
stops 2 "as @name, got '@thrice'" compose @twice @thrice 3
stops 2 'wanted a function of that type, got one of \(\) -> \(\)' compose @lock @twice 3

gives '^argument 0 = \[41, 10\]' yields 0 --globals --at-yield '4:0[0]=40' --at-yield '1:0[1]=10' \
    --at-yield '2:0[1]=20' --at-yield '2:@h[0]=21' --at-yield '2:@g[0]=22' \
    --at-yield '3:@g[1]=30' --at-yield '3:@h[1]=31' --at-yield '5:0[1]=50'
says out '^global @g = \[1, 30\]'
says out '^global @h = \[21, 0\]'

met=(0 '[0, 97, 0]' '[3, 4]' --test-conditions)
gives '^every condition held' claims "${met[@]}" --stream 3=greeting
gives 'value: wanted 0.0, got -0.0$' claims -0.0 "${met[@]:1}"
gives 'element 2: wanted 0, got 1$' claims 0 '[0, 97, 1]' "${met[@]:2}"
gives 'got memory that cannot be read' claims 0 '[0, 97]' "${met[@]:2}"
gives "unmodified' element 1: wanted 2, got 9" claims "${met[@]}" --at-yield '0:@g[1]=9'
gives 'byte 1: wanted 105, got -1' claims "${met[@]}" --stream 3=0x68
gives 'byte 2: wanted -1, got 0' claims "${met[@]}" --stream 3=0x686900
gives 'another condition has named' claims 0 '[0, 97, 0]' 3 --test-conditions --stream 3=greeting
gives 'got another function' compose @square @square 3 --test-conditions
gives "memory' element 0" compose @twice @twice 3 --test-conditions

gives '^every condition held' pair 7 0 --test-conditions
gives 'result of verify: wanted 0, got 2' pair 9 1 --test-conditions
says out '^argument 0 = \[9\]'
gives '^argument 0 = \[7\]' pair 7 1
stops 1 'in assume: .*changes memory \[broken-contract\]' pair 7 1 --test-conditions
stops 1 'in verify: .*a store .*\[broken-contract\]' pair 7 2 --test-conditions
stops 1 'in verify: .*a write .*\[broken-contract\]' pair 9 3 --test-conditions

gives '^result 0 = 4 ' checks 4 '[97, 0]' --stats
says out 'checks = 3, failures = 0$'
gives '^result 0 = 1 ' checks poison '[97, 0]'
gives '^result 0 = 2 ' checks 4 '[97]'
gives '^result 0 = 2 ' checks 4 '[97, poison]'
gives '^result 0 = 3 ' checks 4 '[97, 0]' --stream 4=greeting
for n in 1 2 3; do
    expect 0 ordeal run "$programs" --entry checks 4 '[97, 0]' --fail-check $n --format json
    json ".[0] | .results[0].value == \"$n\" and .checks == $n and .failures == 1"
done

stops 2 'wanted FD=FILE' twice 1 --stream greeting
stops 2 'fits an i32' twice 1 --stream 2147483648=greeting
stops 2 '3=absent: No such file' twice 1 --stream 3=absent
stops 2 'two hexadecimal digits' twice 1 --stream 3=0x123
stops 2 'has a stream already' twice 1 --stream 3=0x --stream 3=greeting
stops 2 'needs a whole number above 0' twice 1 --fail-check 0
stops 2 'wanted N:TARGET\[INDEX\]=VALUE' yields 0 --at-yield '@g[0]=1'
stops 2 'wanted N:TARGET\[INDEX\]=VALUE' yields 0 --at-yield '1:@g[0]'
stops 2 'there is no global @none' yields 0 --at-yield '1:@none[0]=1'
stops 2 '@fixed is constant' yields 0 --at-yield '1:@fixed[0]=1'
stops 2 'no argument 0 that is memory' twice 1 --at-yield '1:0[0]=1'
stops 2 'wanted an index below 2, got 2' yields 0 --at-yield '1:0[2]=1'
stops 2 "fits 32 bits, got ''" yields 0 --at-yield '1:0[0]='

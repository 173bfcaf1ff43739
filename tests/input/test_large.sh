#!/bin/bash
# The stated sizes. Nothing is timed: at these sizes, what is quadratic does not finish.
# shellcheck source=tests/common.sh
source tests/common.sh

input=$work/in.mlir
make_input() {
    awk -v shape="$1" -v n="$2" -f tests/input/shapes.awk >"$input"
}

# works SHAPE N WORD COUNT: it is valid, and what is printed has COUNT lines with the WORD.
works() {
    make_input "$1" "$2"
    expect 0 ordeal verify "$input"
    # Through a file: on a pipe, grep takes quadratic time over one long line.
    expect 0 ordeal print "$input"
    (($(LC_ALL=C grep -cF -- "$3" "$work/out") == $4)) || fail "$1 is not printed whole"
}

is_200_megabytes() {
    (($(wc -c <"$input") >= 200000000)) || fail "the input is too small"
}

# A sanitizer needs more address space, and more time, than this script has.
(ulimit -v 200000 && ordeal --version) >/dev/null 2>&1 || skip "the build is sanitized"

works line 3400000 arith.addi 3400000
is_200_megabytes
works dense 20000000 '1.25e-03, 0.0]> : tensor<20000001xf32>' 1
is_200_megabytes
works hex 12500000 'CDEF"> : tensor<12500000xi64>' 1
is_200_megabytes

works chain 1000000 cf.br 1000000
works diamonds 1000000 cf.cond_br 333334
works loops 1000000 cf.cond_br 500000
works functions 200000 func.call 200000
works wide 500000 'k499999 = 499999' 1
works digits 5000000 '1 : i16777215' 1
works rank 5000000 '0x0xf32>' 1
works modules 500000 t.op 500000

for case in undefined:undefined-value invalid:operand-count bad-modules:syntax; do
    make_input "${case%:*}" 300000
    expect 1 ordeal verify "$input"
    (($(LC_ALL=C grep -cF "[${case#*:}]" "$work/out") == 300000)) || fail "$case: an error is missing"
done

# Memory runs out at a different step under each cap. That ends the module, and no other.
make_input chain 200000
printf '// -----\n"t.op"() : () -> ()\n' >>"$input"
capped() {
    (ulimit -v "$1" && ordeal verify --format json "$input")
}
for kilobytes in 40000 60000 80000 100000 120000; do
    expect 2 capped $kilobytes
    says err 'in.mlir: out of memory'
    json '.[-1] | .index == 1 and .ok'
done
expect 2 capped 12000
says err 'out of memory'

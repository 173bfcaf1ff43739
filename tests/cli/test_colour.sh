#!/bin/bash
# Colour reaches a terminal that wants it, and nothing else.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program script

cat >"$work/bad.mlir" <<'END'
"func.func"() <{function_type = () -> i32, sym_name = "f"}> ({
  %0 = "arith.truncf"() : () -> f16
  "func.return"() : () -> ()
}) : () -> ()
END
export program=$build/ordeal work TERM=xterm
unset NO_COLOR
escape=$'\e'

# on_terminal STATUS ARGUMENTS: they are for a shell.
on_terminal() {
    SHELL=/bin/sh expect "$1" script -qec "\"\$program\" $2" /dev/null </dev/null
}

is_plain() {
    [[ -s $work/$1 ]] || fail "$1 is empty"
    ! grep "$escape" "$work/$1" || fail "colour in $1"
}

verify="verify \"\$work/bad.mlir\""
NO_COLOR='' on_terminal 1 "$verify"
for painted in '31merror:' '36mnote:' '35mskipped:' '32m\^'; do
    says out "$escape\[1;$painted$escape\[0m"
done
sed "s/$escape\[[0-9;]*m//g; s/\r$//" "$work/out" >"$work/stripped"
expect 1 ordeal verify "$work/bad.mlir"
cmp "$work/out" "$work/stripped" || fail "colour changes the text"

on_terminal 2 nonsense
says out "$escape\[1;31mordeal:$escape\[0m unknown"

for refusal in NO_COLOR=1 TERM=dumb; do
    (
        export "${refusal?}"
        on_terminal 2 "$verify missing"
        is_plain out
    )
done

# Each stream goes by its own end.
on_terminal 2 "$verify missing >\"\$work/file\""
says out "$escape"
is_plain file
on_terminal 2 "$verify missing 2>\"\$work/file\""
says out "$escape"
is_plain file
on_terminal 1 "$verify --format json"
is_plain out

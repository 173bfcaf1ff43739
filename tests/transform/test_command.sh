#!/usr/bin/env bash
# `ordeal transform`: where its script comes from, its exit statuses, and what it says.
# shellcheck source=tests/common.sh
source tests/common.sh

ops='!transform.any_op'

# sequence NAME OP...: a named sequence in generic syntax, with each op on a line from the second.
sequence() {
    echo "\"transform.named_sequence\"() <{sym_name = \"$1\", function_type = ($ops) -> ()}> ({ ^bb0(%root: $ops):"
    printf '  %s\n' "${@:2}" '"transform.yield"() : () -> ()'
    echo '}) : () -> ()'
}

annotate() {
    echo "\"transform.annotate\"($1) <{name = \"$2\"}> : ($ops) -> ()"
}

match() {
    echo "$1 = \"transform.structured.match\"(%root) <{ops = [\"$2\"]}> : ($ops) -> $ops"
}

is_empty() {
    [[ ! -s $work/$1 ]] || fail "$1 is not empty: $(head -n 5 "$work/$1")"
}

payload=$work/payload.mlir script=$work/script.mlir
echo '%0 = "arith.constant"() <{value = 1 : i32}> : () -> i32' >"$payload"
{
    sequence __transform_main "$(match %h arith.constant)" "$(annotate %h seen)"
    sequence other "$(annotate %root t.other)" "\"transform.print\"() <{name = \"now\"}> : () -> ()"
    sequence picky "$(match %h arith.constant)" \
        "\"transform.match.operation_name\"(%h) <{op_names = [\"t.x\"]}> : ($ops) -> ()"
    sequence tiles '"transform.structured.tile"() : () -> ()'
    sequence spoils "$(annotate %root plain)"
} >"$script"

# The script is in a file of its own, in the input, or on stdin.
expect 0 ordeal transform "$payload" --script "$script"
says out '<\{value = 1 : i32\}> \{seen\}'
is_empty err
cp "$work/out" "$work/result.mlir"
expect 0 ordeal verify "$work/result.mlir"
expect 0 ordeal transform - --script "$script" <"$payload"
cmp "$work/out" "$work/result.mlir" || fail "a payload on stdin gives another result"
expect 0 ordeal transform "$payload" --script - <"$script"
cmp "$work/out" "$work/result.mlir" || fail "a script on stdin gives another result"
cat "$payload" "$script" >"$work/both.mlir"
expect 0 ordeal transform "$work/both.mlir"
says out '\{seen\}'
says out 'transform.named_sequence'

# Another entry, with or without its sigil. What a script prints stays out of the result.
for entry in other @other; do
    expect 0 ordeal transform "$payload" --script "$script" --entry "$entry"
    says out '\{t.other\}'
    says err '^// now$'
    [[ $(grep -c arith.constant "$work/out") == 1 ]] || fail "transform.print wrote into the result"
done

# A failure is shown at its line of the script, and prints no module.
expect 1 ordeal transform "$payload" --script "$script" --entry picky
says err "script.mlir:13:3: error: .*wanted \[\"t.x\"\], got 'arith.constant' \[silenceable-failure\]"
says err "payload.mlir:1: the script failed on this module"
is_empty out
expect 1 ordeal transform "$payload" --script "$script" --entry tiles
says err "script.mlir:17:3: error: 'transform.structured.tile' .*not built in.*\[missing-interface\]"
expect 1 ordeal transform "$payload" --script "$script" --entry absent
says err 'wanted a transform.named_sequence @absent, got none'
expect 1 ordeal transform "$payload"
says err 'payload.mlir:.*wanted a transform.named_sequence @__transform_main, or'

# The payload is verified before and after, and the script before.
expect 1 ordeal transform "$payload" --script "$script" --entry spoils
says err 'payload.mlir: the script has left this module invalid'
is_empty out
echo '"func.return"() : () -> ()' >"$work/invalid.mlir"
expect 1 ordeal transform "$work/invalid.mlir" --script "$script"
says err 'invalid.mlir:1:1: error: .*\[wrong-parent\]'
expect 1 ordeal transform "$payload" --script "$work/invalid.mlir"
says err 'invalid.mlir:1:1: error: .*\[wrong-parent\]'
is_empty out

# Each module is transformed by itself, and one that fails leaves its place empty.
printf '%s\n// -----\n' "$(cat "$payload")" "$(cat "$work/invalid.mlir")" >"$work/several.mlir"
cat "$payload" >>"$work/several.mlir"
expect 1 ordeal transform "$work/several.mlir" "$payload" --script "$script"
[[ $(grep -Eo '^// -----|\{seen\}' "$work/out" | tr -dc '{/') == '{////{//{' ]] ||
    fail "the modules are not in their places"

# What keeps it from doing the job.
expect 2 ordeal transform "$payload" --script "$work/absent.mlir"
says err 'absent.mlir'
expect 2 ordeal transform "$payload" --script "$work/several.mlir"
says err 'must name one module, and .*several.mlir has 3'
is_empty out
expect 2 ordeal transform "$payload" --script "$work"
says err 'is a folder'
expect 2 ordeal transform - --script - <"$script"
says err 'stdin cannot be both'
expect 2 ordeal transform --script "$script"

# A handle that doubles at each merge is stopped before it is printed.
lines=("$(match %h0 builtin.module)")
for i in {1..16}; do
    lines+=("%h$i = \"transform.merge_handles\"(%h$((i - 1)), %h$((i - 1))) : ($ops, $ops) -> $ops")
done
sequence __transform_main "${lines[@]}" "\"transform.print\"(%h16) : ($ops) -> ()" >"$work/greedy.mlir"
printf '%%0 = "t.wide"() : () -> !t.type<%0100000d>\n' 0 >"$work/wide.mlir"
expect 2 ordeal transform "$work/wide.mlir" --script "$work/greedy.mlir"
says err "greedy.mlir:19:3: error: 'transform.print' work .*\[limit\]"

# Custom syntax keeps its lines.
needs_program mlir-opt-22
cat >"$work/custom.mlir" <<'END'
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loops = transform.structured.match ops{["scf.for"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.loop.promote_if_one_iteration %loops : !transform.any_op
    transform.yield
  }
  transform.named_sequence @orphan(%root: !transform.any_op) {
    %parent = transform.get_parent_op %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
END
# This loop runs twice, though the distance between its bounds does not fit its type.
cat >"$work/loops.mlir" <<'END'
func.func @f() {
  %low = arith.constant -100 : i8
  %zero = arith.constant 0 : i8
  %high = arith.constant 100 : i8
  scf.for %i = %zero to %high step %high : i8 { "t.once"(%i) : (i8) -> () }
  scf.for %i = %low to %high step %high : i8 { "t.twice"(%i) : (i8) -> () }
  return
}
END
expect 0 ordeal transform "$work/loops.mlir" --script "$work/custom.mlir"
says out '"t.once"\(%1\)'
says out '"t.twice"\(%arg0\)'
expect 1 ordeal transform "$work/loops.mlir" --script "$work/custom.mlir" --entry orphan
says err "custom.mlir:9:15: error: 'transform.get_parent_op'"

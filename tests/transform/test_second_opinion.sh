#!/usr/bin/env bash
# `ordeal transform` and MLIR's interpreter fail on the same scripts, and otherwise leave the same
# payload. Between them, the scripts use every built-in transform op.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22

opt() {
    mlir-opt-22 --split-input-file --allow-unregistered-dialect --mlir-print-op-generic "$@"
}

awk 'function open_module() { print "module attributes {transform.with_named_sequence} {\n" payload }
    NR == FNR { payload = payload $0 "\n"; next }
    FNR == 1 { open_module() }
    $0 == "// -----" { print "}\n" $0; open_module(); next }
    { print }
    END { print "}" }' tests/transform/payload.mlir tests/transform/scripts.mlir >"$work/joined.mlir"
opt "$work/joined.mlir" >"$work/generic.mlir"

for op in sequence named_sequence yield include structured.match match.operation_name \
    get_parent_op get_result get_defining_op merge_handles param.constant annotate print \
    loop.promote_if_one_iteration; do
    grep -qF "\"transform.$op\"" "$work/generic.mlir" || fail "no script has $op"
done

expect 1 ordeal transform "$work/generic.mlir"
mv "$work/out" "$work/ours.mlir"
diff <(sed -n 's|^// Fails: ||p' "$work/joined.mlir") <(sed -n 's/.*: error: .*\[\(.*\)\]$/\1/p' "$work/err") ||
    fail "the scripts fail with other codes than they say"

# The printers differ in layout, so both results go through one. MLIR's transform.print writes its
# two lines among them.
expect 1 opt --transform-interpreter "$work/generic.mlir"
sed '/^\[\[\[ IR printer/,+1d' "$work/out" | ordeal print - >"$work/theirs"
ordeal print "$work/ours.mlir" >"$work/ours"
diff "$work/theirs" "$work/ours" || fail "mlir-opt-22 (<) and ordeal (>) disagree"

ordeal print "$work/generic.mlir" >"$work/before"
awk 'FNR == 1 { file++; module = 0 } $0 == "// -----" { module++; next }
    file == 1 { fails[module] += /^\/\/ Fails: /; last = module; next }
    { text[file, module] = text[file, module] $0 "\n" }
    END {
        for (i = 0; i <= last; i++)
            if (fails[i] ? text[3, i] ~ /func\.func/ : text[3, i] !~ /func\.func/ || text[3, i] == text[2, i]) {
                print "script " i + 1 " does not do what it says"
                status = 1
            }
        exit status
    }' "$work/joined.mlir" "$work/before" "$work/ours" || fail "a script shows nothing"

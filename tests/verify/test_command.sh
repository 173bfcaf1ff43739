#!/usr/bin/env bash
# What `ordeal verify` prints, and how it exits.
# shellcheck source=tests/common.sh
source tests/common.sh
build=$(realpath "$build")
cd "$work"

prints() {
    diff - out || fail "the output is not as shown"
}

cat >valid.mlir <<'EOF'
%0 = "test.define"() : () -> i8
%1 = "arith.addi"(%0, %0) : (i8, i8) -> i8
EOF
cat >broken.mlir <<'EOF'
"test.fine"() : () -> ()
// -----
"func.func"() <{function_type = () -> i8, sym_name = "f"}> ({
  "func.return"() : () -> ()
}) : () -> ()
"func.call"() : () -> ()
EOF

# ---- Text ----

expect 0 ordeal verify valid.mlir
prints <<<'1 module: all valid; 1 op with no definition'

expect 1 ordeal verify broken.mlir
prints <<'EOF'
broken.mlir:4:3: error: 'func.return' operand count: wanted 1 (the function's results), got 0 [return-mismatch]
  "func.return"() : () -> ()
  ^
broken.mlir:3:1: note: the function
"func.func"() <{function_type = () -> i8, sym_name = "f"}> ({
^
broken.mlir:6:1: error: 'func.call' attribute 'callee': wanted a flat symbol reference, got none [missing-attribute]
"func.call"() : () -> ()
^
broken.mlir:3:1: skipped: check 'symbol-table' of 'builtin.module', which needs check 'structure' of 'func.call' on line 6
2 modules: 1 failed, with 2 errors and 1 skipped check; 1 op with no definition
EOF

# The caret follows tabs and counts characters, and control characters are not passed on.
printf '\t"t.é"() : () -> () "cf.assert"() <{msg = ""}> : () -> () // \033[31m\n' >caret.mlir
expect 1 ordeal verify caret.mlir
says out $'^\t {19}\\^$'
says out '// \?\[31m$'

# Of a long line, the part around the caret is shown.
printf '%1000s"cf.assert"() <{msg = ""}> : () -> ()%1000s\n' '' '' >long.mlir
expect 1 ordeal verify long.mlir
says out '^long.mlir:1:1001: error: '
says out '^\.\.\. {120}"cf.assert".*\.\.\.$'
says out '^ {123}\^$'

# ---- JSON ----

expect 1 ordeal verify --format json broken.mlir valid.mlir
json 'map([.file, .index, .ok]) ==
    [["broken.mlir", 0, true], ["broken.mlir", 1, false], ["valid.mlir", 0, true]]'
json '.[0] | .diagnostics == [] and .skipped == [] and .undefined_ops == 1 and (has("trace") | not)'
json '.[1].diagnostics | map([.code, .line, .column]) ==
    [["return-mismatch", 4, 3], ["missing-attribute", 6, 1]]'
json '.[1].diagnostics[0] | .actual == "0" and (.wanted | startswith("1 ")) and
    (.message | endswith("got 0")) and .notes == [{message: "the function", line: 3, column: 1}]'
json '.[1].skipped | map([.op, .check, .cause]) == [["builtin.module", "symbol-table",
    {op: "func.call", check: "structure", line: 6, column: 1}]]'
[[ $(wc -l <out) == 3 ]] || fail "wanted one line a module"
says err '^3 modules: 1 failed'

# ---- --strict ----

expect 1 ordeal verify --strict --format json valid.mlir
json '.[0].diagnostics | map([.code, .line]) == [["unknown-op", 1]]'
expect 0 ordeal verify --strict - <<<'%0 = "arith.constant"() <{value = 1}> : () -> i64'

# ---- --trace ----

cat >if.mlir <<'EOF'
%c = "test.define"() : () -> i1
%r = "scf.if"(%c) ({
  "scf.yield"(%c) : (i1) -> ()
}, {
}) : (i1) -> i1
EOF
expect 1 ordeal verify --trace --format json if.mlir
json '.[0].trace | map(select(.op | startswith("scf.")) | "\(.step) \(.op) \(.check) \(.outcome)")
    == ["1 scf.if structure passed", "2 scf.if no-region-arguments passed",
        "3 scf.if verifier failed", "1 scf.yield structure passed",
        "2 scf.yield terminator passed", "2 scf.yield parent passed", "4 scf.if block passed",
        "5 scf.if terminated-by skipped", "5 scf.if region-branch skipped"]'
json '.[0].trace[-1] | [.step, .op, .check] == [7, "builtin.module", "dominance"]'
expect 1 ordeal verify --trace if.mlir
says out "^if.mlir:2:[0-9]+: trace: step 3 'scf.if' verifier: failed$"

# ---- --verify-diagnostics ----

fault='"func.call"() : () -> ()'

expects() {
    local status=$1
    shift
    printf '%s\n' "$@" >case.mlir
    expect "$status" ordeal verify --verify-diagnostics --format json case.mlir
}

amiss() {
    json ".[0].diagnostics | map([.code, .line]) == $1"
}

expects 0 "$fault // expected-error {{missing-attribute}}"
expects 0 "$fault" '// expected-error @above {{wanted a flat symbol}}'
expects 0 '// expected-error@+2 {{missing-attribute}}' '' "$fault"
expects 0 "$fault" '' '// expected-error @-2 {{missing-attribute}}'
expects 0 "$fault // expected-error-re {{attribute '{{[a-z]+}}'}}"
expects 0 '"t.op"(%x) : (i8) -> () // expected-error {{undefined-value}}'
expects 0 '"t.op"() {sym_name = "s"} : () -> () // expected-note {{the first}}' \
    '"t.op"() {sym_name = "s"} : () -> () // expected-error {{duplicate-symbol}}'

expects 1 "$fault"
amiss '[["missing-attribute", 1]]'
expects 1 '"t.op"() : () -> () // expected-error {{missing-attribute}}'
amiss '[["expectation", 1]]'
expects 1 "$fault // expected-error {{operand-count}}"
amiss '[["missing-attribute", 1], ["expectation", 1]]'
expects 1 '// expected-error @below {{missing-attribute}}' '' "$fault"
amiss '[["missing-attribute", 3], ["expectation", 1]]'
expects 1 '// expected-error @below {{callee}}' '// expected-error @below {{callee}}' "$fault"
amiss '[["expectation", 2]]'
expects 1 "$fault // expected-error @sideways {{missing-attribute}}"
amiss '[["missing-attribute", 1], ["expectation", 1]]'
expects 1 "$fault // expected-warning {{missing-attribute}}"
amiss '[["missing-attribute", 1], ["expectation", 1]]'

# The module lacks a prefix on each of 101 attributes.
for i in {0..100}; do
    comments+=('// expected-error @below {{attribute-value}}')
    keys+=("key$i")
done
expects 1 "${comments[@]}" "\"builtin.module\"() ({^body:}) {$(IFS=, && echo "${keys[*]}")} : () -> ()"
amiss '[["attribute-value", 102], ["expectation", 101]]'
json '.[0].diagnostics[1].message | contains("at most 100")'

# ---- Exit status ----

expect 1 ordeal verify - <<<'"t.op"( : () -> ()'
says out '\[syntax\]$'
expect 2 ordeal verify
expect 2 ordeal verify --format yaml valid.mlir
expect 2 ordeal verify absent.mlir broken.mlir
says err 'absent.mlir'
says out '\[return-mismatch\]$'

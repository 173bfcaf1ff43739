#!/usr/bin/env bash
# The rules of a schema: in the verifier, in the mutators, and against a tool that skips one.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program llvm-tblgen-22
[[ -f /usr/lib/llvm-22/include/mlir/IR/OpBase.td ]] || skip "libmlir-22-dev is not installed"

loom=(--dialect "$work/loom.schema")
expect 0 ordeal schema tests/schema/Loom.td -o "$work/loom.schema"
says err '^11 ops imported: every predicate is understood in 10, and every rule in 8$'
expect 0 ordeal verify "${loom[@]}" --strict --verify-diagnostics tests/schema/loom.mlir

# Each op can be generated, and ordeal's own verifier meets every claim about them.
expect 0 ordeal generate "${loom[@]}" --only loom --count 300
for op in spin dye join pick pair bind frame cut beat shed mill; do
    says out "\"loom.$op\""
done
sed '/^\/\/ -----/,$d' tests/schema/loom.mlir >"$work/seed.mlir"
expect 0 ordeal fuzz "${loom[@]}" --corpus "$work/seed.mlir" --only loom --runs 2000 --jobs 1 -o "$work/self"

# An edit stays valid only among ops whose every rule is known.
claims_with() {
    printf '%s\n' '%i = "builtin.unrealized_conversion_cast"() : () -> index' \
        "\"loom.$1\"(%i, %i) : (index, index) -> ()" |
        ordeal mutate "${loom[@]}" --mutator wrap-in-region --count 8 - | sed -n 's/.* claim: //p' | sort -u
}
[[ $(claims_with join) == valid && $(claims_with dye) == unknown ]] || fail "wrong claims of validity"

# tool NAME SED: a tool whose verifier follows Loom.td as that script leaves it. Its dialect
# allows ops that it does not have, so that the probe must look twice.
tool() {
    sed "$2" tests/schema/Loom.td >"$work/$1.td"
    expect 0 ordeal schema "$work/$1.td" -o "$work/$1.schema"
    cat >"$work/$1" <<TOOL
#!/usr/bin/env bash
text=\$(cat)
[[ \$text != *builtin.ordeal_probe* ]] || exit 1
"$build/ordeal" verify --convert-with false --dialect "$work/$1.schema" - <<<"\$text" >&2 || exit 1
TOOL
    chmod +x "$work/$1"
}

is_sanitized && exit # The time goes in the tools.
grep -E 'cast.*vector|loom.spin' "$work/seed.mlir" >"$work/small.mlir"
cat >>"$work/small.mlir" <<'IR'
"loom.join"(%i, %i) : (index, index) -> ()
"loom.frame"() ({
  "loom.beat"() : () -> ()
  "loom.cut"() : () -> ()
}) : () -> ()
IR
tool lax 's/\[AllTypesMatch.*>\]>/[]>/; s/"beat", \[.*\]/"beat"/; s/Weave:/AnyAttr:/'
tool right ''
for mutator in mix-types wrong-parent change-attribute-kind; do
    ordeal mutate "${loom[@]}" --mutator $mutator --count 6 "$work/small.mlir"
    echo '// -----'
done | sed '$d' >"$work/mutants.mlir"
expect 0 ordeal replay "${loom[@]}" --target "$work/right" "$work/mutants.mlir"
expect 1 ordeal replay "${loom[@]}" --target "$work/lax" --format json "$work/mutants.mlir"
json '[.[].finding | select(.) | .kind + " " + .signature] | unique ==
    ["missed attribute-kind", "missed type-mismatch", "missed wrong-parent"]'

# A campaign finds that from the definition alone.
sed -n '1,/^class LoomOp/p; /^def JoinOp/,/^}/p' tests/schema/Loom.td >"$work/join.td"
expect 1 ordeal fuzz --dialect "$work/join.td" --target "$work/lax" --runs 200 --jobs 1 -o "$work/lax.out"
findings "$work/lax.out" 'map([.kind, .signature, .op]) == [["missed", "type-mismatch", "loom.join"]]'

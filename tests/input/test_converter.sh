#!/bin/bash
# Converters that are absent or misbehave. None of this needs MLIR.
# shellcheck source=tests/common.sh
source tests/common.sh

printf '\n  module {}\n// -----\n"t.op"() : () -> ()\n// -----\nmodule {}\n' >"$work/in.mlir"
printf 'ML\xEFR\x0D' >"$work/in.mlirbc"
verdicts='map(.diagnostics[0].code) == ["custom-syntax", null, "custom-syntax"]'

mkdir "$work/bin"
on_bare_path() {
    PATH=$work/bin ordeal "$@"
}
expect 2 on_bare_path verify --format json "$work/in.mlir"
json "$verdicts"
json '.[0].diagnostics[0] | .line == 2 and .column == 3'
says out 'custom syntax; convert it with .mlir-opt .*--mlir-print-op-generic.*--convert-with'
expect 2 on_bare_path print "$work/in.mlirbc"
says err 'bytecode.*mlir-opt .*--mlir-print-op-generic'

# tool NAME BODY
tool() {
    printf '#!/bin/sh\necho >>"%s"\n%s\n' "$work/runs" "$2" >"$work/bin/$1"
    chmod +x "$work/bin/$1"
}
answers() {
    echo "echo '\"$1\"() : () -> ()'"
}

# The newest tool is found, unless there is one with no number. These ignore every flag.
for name in mlir-opt-19 mlir-opt-22 mlir-opt; do
    tool $name "$(answers "by.$name")"
    expect 0 on_bare_path print "$work/in.mlir" "$work/in.mlirbc"
    (($(grep -c "\"by.$name\"" "$work/out") == 3)) || fail "$name did not convert all three"
done

tool strict "[ \$# = 1 ] && grep -q module \"\$1\" && $(answers by.strict)"
expect 0 ordeal print --convert-with "$work/bin/strict @@" "$work/in.mlir"
(($(grep -c by.strict "$work/out") == 2)) || fail "a tool that refuses flags was not used bare"

# fails COMMAND MESSAGE
fails() {
    expect 2 ordeal verify --format json --convert-with "$1" "$work/in.mlir"
    json "$verdicts"
    says out "$2"
    expect 2 ordeal verify --convert-with "$1" "$work/in.mlirbc"
    says err "$2"
}
tool crash 'kill -SEGV $$'
tool silent 'exit 0'
tool complain 'echo no licence >&2; exit 3'
tool half "$(answers half.done); exit 1"
fails "$work/bin/crash" 'died of signal 11'
fails "$work/bin/silent" 'printed no module'
fails "$work/bin/complain" 'exited with 3: no licence'
fails "$work/bin/half" 'exited with 1'
fails "$work/bin/absent" 'exited with 127: .*absent'

# Output that is no generic syntax is the tool's fault, and not the module's.
tool chatter 'echo "Usage: chatter FILE"'
tool same 'cat'
fails "$work/bin/chatter" 'Usage'
expect 2 ordeal verify --format json --convert-with "$work/bin/same" "$work/in.mlir"
json "$verdicts"

# A tool that cannot be started is not tried for each module.
tool broken 'exit 127'
for _ in {1..50}; do printf 'module {}\n// -----\n'; done >"$work/many.mlir"
rm "$work/runs"
expect 2 ordeal verify --convert-with "$work/bin/broken" "$work/many.mlir"
(($(wc -l <"$work/runs") == 1)) || fail "the broken tool was run again"

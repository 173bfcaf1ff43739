#!/bin/bash
# Custom syntax and bytecode through a real mlir-opt.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22

sample=tests/input/custom.mlir
places='map(.diagnostics[0] | [.line, .column])'

# wrapper NAME BODY
wrapper() {
    printf '#!/bin/bash\necho >>"%s"\n%s\n' "$work/runs" "$2" >"$work/$1"
    chmod +x "$work/$1"
}
wrapper passing 'exec mlir-opt-22 "$@"'

for command in mlir-opt-22 'mlir-opt-22 --mlir-print-op-generic -' 'mlir-opt-22 @@' "$work/passing"; do
    expect 1 ordeal verify --format json --convert-with "$command" $sample
    json "$places == [[null, null], [11, 3], [19, 3], [25, 13], [31, 7]]"
done
sed 's/$/\r/' $sample >"$work/crlf.mlir"
expect 0 ordeal verify --verify-diagnostics --convert-with mlir-opt-22 - <"$work/crlf.mlir"

# All files share one run.
mkdir "$work/folder"
for i in {1..20}; do head -n 13 $sample >"$work/folder/$i.mlir"; done
rm "$work/runs"
expect 1 ordeal verify --format json --convert-with "$work/passing" "$work/folder"
json "length == 40 and ($places | unique) == [[null, null], [11, 3]]"
(($(wc -l <"$work/runs") == 1)) || fail "the tool ran more than once"

# Printing keeps the user's locations, and adds none.
expect 1 ordeal print --convert-with mlir-opt-22 $sample
says out '"func.return"\(%arg0\) : \(i32\) -> \(\) loc\("source.c":700:1\)'
says out 'where = loc\("value"\)'
! grep -q stdin "$work/out" || fail "a made-up location was printed"
expect 0 ordeal print --convert-with mlir-opt-22 - <<<'module {} loc("<stdin>":70:8)'
says out 'loc\("<stdin>":70:8\)'

# A tool that must verify as it converts reports the faults itself, on the right lines.
wrapper old '[[ $* != *unsafe* ]] && exec mlir-opt-22 "$@"'
expect 1 ordeal verify --format json --convert-with "$work/old" $sample
json "$places == [[null, null], [11, 3], [19, 3], [25, 13], [31, 7]]"

# MLIR 19 counts lines from the marker.
wrapper relative "cat >/dev/null; printf '%s\n' '\"t.op\"() : () -> ()' '// -----' \
    '\"arith.addi\"() : () -> () loc(\"within split at <stdin>:3 offset \":3:2)'"
printf 'module {}\n\n// -----\n\n module {}\n' >"$work/in.mlir"
expect 1 ordeal verify --format json --convert-with "$work/relative" "$work/in.mlir"
json "$places == [[null, null], [5, 2]]"

# One module that kills the tool costs the others nothing, not even the flags for invalid IR.
# shellcheck disable=SC2016
wrapper fragile 'text=$(cat); [[ $text != *misspelt* ]] || kill -ABRT $$; mlir-opt-22 "$@" <<<"$text"'
expect 2 ordeal verify --format json --convert-with "$work/fragile" $sample
json 'map(.diagnostics[0].code) ==
      [null, "return-mismatch", "custom-syntax", "undefined-value", "undefined-symbol"]'

printf 'module {\n// -----\nmodule {\n  mine.op\n}\n// -----\nmodule {}' >"$work/in.mlir"
expect 2 ordeal verify --format json --convert-with mlir-opt-22 "$work/in.mlir"
json 'map(.diagnostics[0] | [.code, .line]) == [["syntax", 1], ["custom-syntax", 4], [null, null]]'

awk 'BEGIN { for (i = 0; i < 1000; i++) print "module {"; while (i--) print "}" }' >"$work/in.mlir"
expect 0 ordeal verify --convert-with mlir-opt-22 "$work/in.mlir"

# Bytecode gives the lines of the file that it was made from.
printf '\nfunc.func @f(%%a: i32) -> i64 {\n  return %%a : i32\n}\n' >"$work/in.mlir"
mlir-opt-22 --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=0 --emit-bytecode \
    "$work/in.mlir" -o "$work/in.mlirbc"
expect 1 ordeal verify --format json --convert-with mlir-opt-22 - <"$work/in.mlirbc"
json '.[0].diagnostics | map([.code, .line, .column]) == [["return-mismatch", 3, 3]]'
head -c 40 "$work/in.mlirbc" >"$work/cut.mlirbc"
expect 2 ordeal print --convert-with mlir-opt-22 "$work/cut.mlirbc" "$work/in.mlirbc"
says err 'cut.mlirbc: it is MLIR bytecode that .mlir-opt-22. could not convert: .'
says out 'sym_name = "f"'

# What replay and fuzz could not judge never passes for clean.
printf 'module {\n  mine.op\n}\n' >"$work/in.mlir"
expect 2 ordeal replay --convert-with mlir-opt-22 "$work/in.mlir"
says err 'in.mlir:2: .* lacks a dialect.*mine.*--convert-with'
expect 2 ordeal fuzz --corpus "$work/in.mlir" --convert-with mlir-opt-22 --runs 1 -o "$work/campaign"
says err 'lacks a dialect'
expect 2 ordeal replay - <<<$'// mutator: test claim: operand-count\nfunc.func @f() { return }'
says err '<stdin>:1: the claim was not judged'
expect 0 ordeal replay - <<<'func.func @f() { return }'

printf '\xef\xbb\xbffunc.func @f() {\r\n  return\r\n}' >"$work/in.mlir"
expect 0 ordeal fuzz --corpus "$work/in.mlir" --only func --runs 1 -o "$work/marked"
! grep 'will not be mutated' "$work/err" || fail "a byte order mark cost a seed"

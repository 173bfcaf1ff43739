# shellcheck shell=bash
# What the test scripts share. They run from the repository's root, against the build in
# $ORDEAL_BUILD, and keep their files in $work.
set -euo pipefail

build=${ORDEAL_BUILD:-$PWD/build}
shared=../shared/data/mlir/generic
# shellcheck disable=SC2034 # For the scripts.
planted=$build/planted.so toy=$build/toy.so
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A sanitizer's report must not pass for exit status 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
# Each report starts a symbolizer, which would first close every descriptor up to the limit, and
# then unpack libc's debug information where that is installed.
ulimit -Sn 1024
export LLVM_SYMBOLIZER_OPTS=--debug-file-directory=$work
# All of MLIR is converted once for all the tests, and nothing is left in the home folder.
export XDG_CACHE_HOME=$PWD/build/cache

ordeal() {
    "$build/ordeal" "$@"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

is_sanitized() {
    grep -q '^ORDEAL_SANITIZE:BOOL=ON' "$build/CMakeCache.txt"
}

needs_shared() {
    [[ -d $shared ]] || skip "$shared is absent"
}

needs_program() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

needs_worker() {
    needs_program mlir-opt-22
    [[ -x $build/ordeal-mlir-worker ]] || skip "the MLIR worker is not built"
}

# stats FOLDER FILTER: jq's filter is true of the campaign's statistics.
stats() {
    jq -e "$2" "$1/stats.json" >/dev/null || fail "not true of $(cat "$1/stats.json"): $2"
}

# findings FOLDER FILTER: it is true of the array of the campaign's findings.
findings() {
    find "$1/findings" -name finding.json -exec cat {} + >"$work/findings.json"
    jq -se "$2" "$work/findings.json" >/dev/null ||
        fail "not true of $(jq -c '[.kind, .signature]' "$work/findings.json"): $2"
}

# expect STATUS COMMAND...: runs it, and leaves what it printed in $work/out and $work/err.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >"$work/out" 2>"$work/err" || status=$?
    [[ $status == "$wanted" ]] && return
    tail -n 30 "$work/out" "$work/err" | cut -c 1-300 >&2
    fail "$* exited with $status, not $wanted"
}

# says out|err PATTERN: the last command printed a line that matches the extended pattern.
says() {
    grep -Eq -- "$2" "$work/$1" && return
    head -n 30 "$work/$1" | cut -c 1-300 >&2
    fail "no line matches: $2"
}

# json FILTER: jq's filter is true of the array of objects that the last command printed.
json() {
    jq -se "$1" "$work/out" >/dev/null && return
    head -n 10 "$work/out" | cut -c 1-600 >&2
    fail "not true of the output: $1"
}

# finds_planted DIALECT BUG FILTER: a campaign from nothing finds that bug of planted.cmake, and
# reduces the input. Its seeds are the same in every build.
finds_planted() {
    local repro faulty=$build/planted/$1/$2
    expect 1 "$faulty" fuzz --only "$1" --runs 1 --jobs 1 -o "$work/$2"
    findings "$work/$2" "length > 0 and all(.kind == \"miscompile\") and $3"
    for repro in "$work/$2"/findings/*/repro.mlir; do
        (($(wc -c <"$repro") < $(wc -c <"${repro%/*}/original.mlir"))) || fail "$2 was not reduced"
        expect 1 "$faulty" replay "$repro"
        expect 0 ordeal replay "$repro"
    done
}

# unparsed_mutants FILE MOST: no more than that many fail to parse without claiming to.
unparsed_mutants() {
    local unparsed
    ordeal print "$1" >"$work/printed" 2>/dev/null || true
    unparsed=$(awk 'FNR == 1 { module = 0 } $0 == "// -----" { module++; next }
        NR == FNR { parses[module] = 1; next }
        /^\/\/ mutator: / && !parses[module] && $5 !~ /^((un|re)defined-(value|block)|value-type)$/ { count++ }
        END { print count + 0 }' "$work/printed" "$1")
    ((unparsed <= $2)) || fail "$unparsed mutants do not parse"
}

# agrees_with_mlir FILE [FLAG]...: mlir-opt refuses just the cases that expect an error. A case may
# say "// mlir-opt differs: WHY", and then it must differ, or "// Not for mlir-opt: WHY".
agrees_with_mlir() {
    local file=$1 status=0
    shift
    awk '$0 == "// -----" { hidden = 0 } /^\/\/ Not for mlir-opt/ { hidden = 1 }
        { print hidden ? "" : $0 }' "$file" >"$work/cases.mlir"
    # mlir-opt would call an unmet expectation an error. Lines keep their numbers.
    sed 's|// expected-error.*||' "$work/cases.mlir" >"$work/bare.mlir"
    mlir-opt-22 --split-input-file --allow-unregistered-dialect "$@" "$work/bare.mlir" \
        >/dev/null 2>"$work/errors" || status=$?
    ((status <= 1)) || fail "mlir-opt-22 exited with $status on $file"

    awk -F : -v file="$file" '
        function close_case() {
            if (refused != (expects != differs)) {
                print file ":" start ": mlir-opt " (refused ? "refuses" : "accepts") " this case"
                status = 1
            }
            refused = expects = differs = 0
            start = FNR + 1
        }
        BEGIN { start = 1; refused = expects = differs = 0 }
        FILENAME == ARGV[1] { if ($4 == " error") errors[$2]; next }
        FNR in errors { refused = 1 }
        /expected-error/ { expects = 1 }
        /^\/\/ mlir-opt differs/ { differs = 1 }
        $0 == "// -----" { close_case() }
        END { close_case(); exit status }' "$work/errors" "$work/cases.mlir" ||
        fail "mlir-opt-22 disagrees on $file"
}

# block PAGE PATTERN: the lines of the page from the one after that to the end of its fenced block.
block() {
    awk -v start="$2" '/^```/ { on = 0 } on { print } $0 ~ start { on = 1 }' "$1"
}

#!/usr/bin/env bash
# A campaign from nothing finds each bug of planted.cmake, names the stage, and reduces the input.
# shellcheck source=tests/common.sh
source tests/common.sh

# finds BUG SIGNATURE: the seeds, which are the same in every build, give an input that shows it.
finds() {
    local repro faulty=$build/planted/spec/$1
    expect 1 "$faulty" fuzz --only spec --runs 1 --jobs 1 -o "$work/$1"
    findings "$work/$1" "all(.kind == \"miscompile\" and .pass == \"specialise\") and any(.signature | contains(\"$2\"))"
    for repro in "$work/$1"/findings/*/repro.mlir; do
        (($(wc -c <"$repro") < $(wc -c <"${repro%/*}/original.mlir"))) || fail "$1 was not reduced"
        expect 1 "$faulty" replay "$repro"
        expect 0 ordeal replay "$repro"
    done
}

finds die-ignores-failures 'die: deleted-value'
if ! is_sanitized; then
    finds dse-ignores-failures 'dse: other memory at a failure edge'
    finds resume-one-early 'clone: other behaviour'
    finds invert-verify 'clone: inverted-check'
    finds trust-after-yield 'fold: other behaviour'
    finds ignore-aliases 'fold: other behaviour'
    finds join-keeps-first 'fold: other behaviour'
fi

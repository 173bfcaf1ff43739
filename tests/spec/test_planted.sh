#!/usr/bin/env bash
# A campaign from nothing finds each bug of planted.cmake, names the stage, and reduces the input.
# shellcheck source=tests/common.sh
source tests/common.sh

# finds BUG SIGNATURE
finds() {
    finds_planted spec "$1" "any(.signature == \"specialise: $2\")"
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

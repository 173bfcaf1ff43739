#!/usr/bin/env bash
# The bounded proof holds at its small bound, and fails on every wrong definition.
# shellcheck source=tests/common.sh
source tests/common.sh

expect 0 "$build/tests/proof/proof" small
says out '^flows +0 3 0 +69 '
says out '^edges +2 2 +107 '
says out 'agree on all'
is_sanitized && exit

expect 0 "$build/tests/proof/proof" faults
says out '^([0-9][0-9]+) of \1 wrong definitions were caught'

#!/usr/bin/env bash
# libFuzzer and AFL++ run clean on ordeal, and find what is planted, through `ordeal fuzz`.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the engines are tested from the optimised build"
[[ -x $build/libfuzzer/ordeal-libfuzzer-text && -x $build/afl/ordeal-afl-harness ]] ||
    skip "the engines' harnesses are not built"
needs_program afl-fuzz

for engine in libfuzzer afl; do
    out=$work/$engine
    expect 0 ordeal fuzz --engine "$engine" --corpus corpus/seeds --runs 3000 --jobs 1 -o "$out"
    jq -e ".engine == \"$engine\" and .runs >= 3000 and .findings == 0 and .unconfirmed == 0
           and .claimed_broken > 100 and .corpus > 0" "$out/stats.json" >/dev/null ||
        fail "$(cat "$out/stats.json")"
    expect 0 ordeal replay "$out/corpus"

    # The first shows only under the harness's sanitizers, and the second only to an oracle.
    for pair in overrun:crash missed:missed hang:hang; do
        out=$work/$engine-${pair%:*}
        set -m
        "$build/ordeal" fuzz --dialect "$planted" --engine "$engine" --corpus tests/harness/planted.mlir \
            --only "${pair%:*}" --time 120 --timeout 2 --jobs 1 -o "$out" >"$work/log" 2>&1 &
        running=$!
        until compgen -G "$out/findings/${pair#*:}-*" >/dev/null || ! kill -0 "$running"; do
            sleep 0.2
        done
        kill -INT "$running" || true
        expect 1 wait "$running"
        compgen -G "$out/findings/${pair#*:}-*" >/dev/null || fail "$engine: $(cat "$work/log")"
    done
    expect 1 "$build/libfuzzer/ordeal" replay --dialect "$planted" "$work/$engine-overrun"/findings/crash-*/repro.mlir
    says out 'heap-buffer-overflow'
done

# A supervisor that is killed leaves no harness behind.
harness="^$build/.*ordeal-afl-harness"
"$build/ordeal" fuzz --dialect "$planted" --engine afl --only arith --jobs 1 -o "$work/killed" >"$work/log" 2>&1 &
running=$!
until compgen -G "$work/killed/corpus/*" >/dev/null; do
    kill -0 "$running" || fail "$(cat "$work/log")"
    sleep 0.2
done
pgrep -f "$harness" >/dev/null || fail "no harness is running"
kill -KILL "$running"
for _ in {1..100}; do
    pgrep -f "$harness" >/dev/null || break
    sleep 0.2
done
! pgrep -f "$harness" || fail "a harness outlived its campaign"

# An engine that cannot run is given up, with the cause.
mkdir "$work/bin"
for pair in 'kill -KILL $$:died of signal 9 .*, and wrote nothing$' 'echo no room; exit 7:exited with 7, and wrote:$'; do
    printf '#!/bin/sh\n%s\n' "${pair%%:*}" >"$work/bin/afl-fuzz"
    chmod +x "$work/bin/afl-fuzz"
    PATH=$work/bin:$PATH expect 2 ordeal fuzz --engine afl --only arith --jobs 1 --time 60 -o "$work/broken"
    says err "the afl engine keeps ending between runs. It last ${pair#*:}"
done
says err '^no room$'

# The harnesses work alone too.
ordeal dictionary >"$work/dictionary"
expect 0 "$build/libfuzzer/ordeal-libfuzzer-text" -runs=2000 -seed=1 -dict="$work/dictionary" \
    -artifact_prefix="$work/"
says err 'Dictionary: [1-9][0-9]+ entries'
expect 0 "$build/afl/ordeal-afl-harness" <corpus/seeds/calls.mlir

#!/usr/bin/env bash
# A target that cannot work gets one clear message, and no findings.
# shellcheck source=tests/common.sh
source tests/common.sh

# refused TARGET PATTERN [TIMEOUT]
refused() {
    expect 2 ordeal fuzz --target "$1" --runs 5 --timeout "${3:-1}" --memory 256 -o "$work/none"
    says err "$2"
    ! compgen -G "$work/none/findings/*" >/dev/null || fail "$1 has a finding"
}

refused no-such-opt 'cannot be started.*not found'
refused false 'fails even on an empty module: it exited with 1'
refused 'cat; kill -SEGV $$' 'fails even on an empty module: it died of signal 11'
refused 'cat >&2; echo "<stdin>:1:1: error: never" >&2; exit 1' 'fails on everything.*never'
refused yes 'flooded its output'
refused 'sleep 60' 'still running after 1 s; raise --timeout'
refused 'tail /dev/zero' 'past the cap of 256 MB; raise --memory' 30 # A busy machine fills it slowly.
refused true 'never reads stdin'
refused 'true @@' 'never opens the file'
refused 'cat --mlir-very-unsafe-disable-verifier-on-parsing' 'verifier is switched off'
expect 2 ordeal replay --target false corpus/seeds
expect 2 ordeal fuzz --target cat --engine afl -o "$work/none"
says err 'needs coverage'

# One that goes away, or breaks, in the middle of a campaign.
for end in 'exit 127' 'kill -SEGV $$'; do
    rm -f "$work/runs"
    refused "echo >>$work/runs; [ \$(wc -l <$work/runs) -lt 30 ] || $end; cat" 'has stopped working'
done

# Without the worker, it says what to install.
mkdir -p "$work/alone/bin"
cp "$build/ordeal" "$work/alone/bin"
expect 2 "$work/alone/bin/ordeal" replay --target mlir corpus/seeds
says err 'mlir-22-tools libmlir-22-dev llvm-22'

# What a target leaves behind is ended, even in a session of its own, and so is its input's file.
mkdir "$work/tmp"
leaver="setsid sleep 600 & echo \$! >>$work/left; cat @@"
TMPDIR=$work/tmp expect 0 ordeal fuzz --target "$leaver" --runs 5 --jobs 1 -o "$work/leaver"
says err 'leaves processes behind'
says err 'missed and false-alarm are not judged'
while read -r pid; do
    ! kill -0 "$pid" 2>/dev/null || fail "process $pid is still there"
done <"$work/left"
[[ -z $(ls "$work/tmp") ]] || fail "an input's file was left"

# The same if ordeal itself is killed in the middle of a run.
"$build/ordeal" replay --target "echo \$\$ >$work/pid; exec sleep 600" corpus/seeds &
until [[ -s $work/pid ]]; do sleep 0.05; done
kill -KILL $!
for ((i = 0; i < 200; i++)); do
    kill -0 "$(<"$work/pid")" 2>/dev/null || exit 0
    sleep 0.05
done
fail "the target outlived ordeal"

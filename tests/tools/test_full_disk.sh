#!/usr/bin/env bash
# A full disk ends a campaign with its cause, and what was saved stays whole.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_worker

# The small disk is mounted where only this test sees it.
if [[ ${1:-} != inside ]]; then
    unshare --map-root-user --mount true 2>/dev/null || skip "no mount namespace can be made"
    unshare --map-root-user --mount bash "$0" inside
    exit
fi
mkdir "$work/disk"
mount -t tmpfs -o size=600k tmpfs "$work/disk" || skip "no tmpfs can be mounted"
trap 'umount "$work/disk"; rm -rf "$work"' EXIT

expect 2 ordeal fuzz --target mlir --corpus corpus/seeds --time 120 -o "$work/disk/out"
says err 'No space left on device'
find "$work/disk/out" -name '*.json' -not -path '*/.work/*' -exec jq -e .format {} + >/dev/null
[[ -z $(find "$work/disk/out"/{corpus,findings} -type f -empty -name '[!.]*') ]] || fail "a file is empty"
expect 0 ordeal print "$work/disk/out/corpus"

mount -o remount,size=50m "$work/disk"
ordeal fuzz --target mlir --runs 100 -o "$work/disk/out" >"$work/out" || (($? == 1)) || fail "it does not resume"
says out '[1-9][0-9]* saved earlier'

#!/usr/bin/env bash
# Every diagnostic code is provoked by some mutator, or docs/reference/mutators.md says why not.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "too slow under the sanitizers"

expect 0 ordeal fuzz --corpus corpus/seeds --runs 30000 --jobs 1 -o "$work/campaign"
jq -r '.codes | to_entries[] | select(.value == 0) | .key' "$work/campaign/stats.json" | sort >"$work/unprovoked"
sed -n '/^## Codes that no mutator provokes/,$p' docs/reference/mutators.md | awk -F '|' '{ print $2 }' |
    grep -o '[A-Za-z-]*`' | tr -d '`' | grep . | sort >"$work/excused"
diff "$work/excused" "$work/unprovoked" || fail "the page's list is not the codes that stay unprovoked"

#!/usr/bin/env bash
# Real dumps of C2 get the verdicts that come with them, before and after printing and optimising.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_shared
data=../shared/data/ideal

expect 1 ordeal verify --format json "$data/igv" "$data/text"
jq -r --arg data "$data/" '[(.file | ltrimstr($data)), .index, .phase // "-", .nodes,
    if .mach then "skipped-mach" elif .ok then "ok" else [.diagnostics[].code] | unique | join(",") end] |
    @tsv' "$work/out" | sort | diff - <(tail -n +2 "$data/expected.tsv" | sort) || fail "the verdicts differ"
json '[.[].diagnostics[].path[0].node | split(" ")[0] | tonumber] | sort == [5, 13, 27, 63]'
json 'all(.mach == (.skipped != [])) and all(.partial | not)'

expect 0 ordeal transform --pass ideal-optimise "$data"/igv/[A-Z]*.xml "$data/text"

expect 0 ordeal fuzz --only ideal --corpus "$data/igv/GCD.xml" --corpus "$data/text" --runs 1000 \
    --jobs 1 -o "$work/campaign"
stats "$work/campaign" '.codes.ControlSuccessor > 0 and .codes.OuterStripMinedLoopInvariants > 0'

#!/usr/bin/env bash
# Each link of the manual leads to a file and a heading, and each page that the source names is there.
# shellcheck source=tests/common.sh
source tests/common.sh
! is_sanitized || skip "the optimised build runs this, as it needs no program"

prose() {
    awk '/^```/ { fenced = !fenced; next } !fenced' "$1"
}

anchors() {
    prose "$1" | sed -n 's/^#\+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

mapfile -t pages < <(find README.md docs -name '*.md')
for page in "${pages[@]}"; do
    while IFS='#' read -r file anchor; do
        target=$(realpath -m --relative-to=. "$(dirname "$page")/${file:-${page##*/}}")
        echo "$target" >>"$work/linked"
        [[ -e $target ]] || echo "$page: there is no $target"
        [[ -z $anchor || ! -e $target ]] || grep -qxF -- "$anchor" <(anchors "$target") ||
            echo "$page: $target has no heading $anchor"
    done < <(prose "$page" | grep -oE '\]\([^ ):]+\)' | tr -d ']()')
done >"$work/faults"
for page in "${pages[@]}"; do
    [[ $page == README.md ]] || grep -qxF "$page" "$work/linked" || echo "nothing links to $page"
done >>"$work/faults"
while read -r page; do
    [[ -e $page ]] || echo "the source names $page"
done < <(grep -rhoE 'docs/[a-z0-9/-]+\.md' src mutators harness bench ci cmake tests | sort -u) >>"$work/faults"
[[ ! -s $work/faults ]] || fail "$(cat "$work/faults")"

#!/usr/bin/env bash
# Each `// run: ENTRY ARGS` in tests/run/*.mlir is a call of `ordeal run`. The next line has the
# values that it prints, as `// gives: VALUES`, or its diagnostic, as `// stops: CODE MESSAGE`.
# shellcheck source=tests/common.sh
source tests/common.sh

# check FILE LINE ARGS
check() {
    local words wanted status=0
    mapfile -t words < <(xargs -n 1 printf '%s\n' <<<"$3")
    wanted=$(awk -v from="$2" 'NR <= from { next } !/^\/\/ (gives|stops): / { exit }
        { print substr($0, 4) }' "$1")
    ordeal run "$1" --entry "${words[@]}" >"$work/out" 2>"$work/err" || status=$?
    if [[ $wanted =~ ^stops:\ ([a-z-]+)\ \'([^\']+)\'\ (.*)$ ]]; then
        local code=${BASH_REMATCH[1]} op=${BASH_REMATCH[2]} text=${BASH_REMATCH[3]} line
        line=$(grep "error: '$op' $text.*\[$code\]$" "$work/err" | cut -d : -f 2) ||
            fail "$1:$2: $(cat "$work/out" "$work/err")"
        sed -n "${line}p" "$1" | grep -q "\"$op\"" || fail "$1:$2: line $line holds no $op"
        [[ $code =~ ^(undefined-behaviour|assertion-failed)$ ]] && ((status == 1)) && return
        [[ $code =~ ^(out-of-fuel|memory-cap|unsupported)$ ]] && ((status == 2)) && return
        fail "$1:$2: exit status $status"
    fi
    [[ $status == 0 && $wanted == "gives: $(sed 's/^[a-z]* [0-9]* = //; s/ : .*//' "$work/out" | paste -sd ' ')" ]] ||
        fail "$1:$2: $(cat "$work/out" "$work/err")"
}

count=0
for file in tests/run/*.mlir; do
    while IFS=: read -r line _ arguments; do
        check "$file" "$line" "$arguments"
        count=$((count + 1))
    done < <(grep -n '^// run: ' "$file")
done
((count > 60)) || fail "only $count cases ran"

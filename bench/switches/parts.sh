# Do campaigns from generated input alone notice each switch of the verifier?
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.
# shellcheck source=bench/generated.sh
source "$root/bench/generated.sh"

# confirm_switch SWITCH SUBJECT: a whole campaign with that switch thrown, until its first finding.
confirm_switch() {
    local found
    generated_campaign "$2" "$out/switched/alone"
    "$root/build/ordeal-switched" --off "$1" "${campaign[@]}" >"$out/switched/alone.log" 2>&1 &
    while kill -0 $! 2>/dev/null && ! compgen -G "$out/switched/alone/findings/[a-z]*" >/dev/null; do
        sleep 0.1
    done
    kill $! 2>/dev/null || true
    wait $! || true
    found=$(compgen -G "$out/switched/alone/findings/[a-z]*" | sed 's|.*/||; q') || true
    [[ $found ]] || found=$(grep -o 'fails on an empty module' "$out/switched/alone.log") || true
    printf '  %-70s %s\n' "$1" "${found:-NOTHING}"
    [[ $found ]]
}

# confirm_sample SURVEY: SWITCH_SAMPLE (3) switches of each kind.
confirm_sample() {
    local name number
    echo "A sample, each in a campaign of its own, and its first finding:"
    awk '$3 != "-" && $3 != "refused" { print $1, $6 }' "$1" | shuf --random-source="$1" |
        awk -F : -v most="${SWITCH_SAMPLE:-3}" 'taken[$1]++ < most' | sort | while read -r name number; do
        confirm_switch "$name" "${generated_subjects[number - 1]}"
    done
}

part-switches() {
    local here=$root/bench/switches survey=$out/switched/survey.txt log=$out/switched/log
    local subject commands=()
    mkdir -p "$out/switched"
    ninja -C "$root/build" ordeal-switched toy careless >"$log" || { cat "$log" && exit 2; }
    for subject in "${generated_subjects[@]}"; do
        generated_campaign "$subject" "$out/switched/$subject"
        commands+=("then" "${campaign[@]}")
    done
    "$root/build/ordeal-switched" --survey "$survey" "${commands[@]:1}" >"$log" 2>&1 || { cat "$log" && exit 1; }
    echo "The verifier's switches. $survey has each."
    awk -f "$here/judge.awk" "$here/silent.txt" "$survey"
    confirm_sample "$survey"
}

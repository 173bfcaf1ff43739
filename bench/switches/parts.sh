# Does a campaign from generated input alone notice each switch of the verifier?
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.

# survey_switches FILE RUNS [OPTION]...
survey_switches() {
    rm -rf "$out/switched"
    "$root/build/ordeal-switched" --survey "$1" fuzz --jobs 1 --runs "$2" --seed "${BENCH_SEED:-0}" \
        --timeout 600 -o "$out/switched" "${@:3}" >"$out/switched.log" 2>&1 ||
        { cat "$out/switched.log" && exit 1; }
}

# confirm_switch SWITCH: a whole campaign with that switch thrown, until its first finding.
confirm_switch() {
    local found
    rm -rf "$out/switched"
    "$root/build/ordeal-switched" --off "$1" fuzz --jobs 1 --time 120 -o "$out/switched" >/dev/null 2>&1 &
    until found=$(compgen -G "$out/switched/findings/[a-z]*") || ! kill -0 $! 2>/dev/null; do
        sleep 0.1
    done
    kill $! 2>/dev/null || true
    wait $! || true
    printf '  %-70s %s\n' "$1" "$(basename "${found:-NOTHING}")"
    [[ $found ]]
}

# SWITCH_RUNS is the length of the campaign, and SWITCH_SAMPLE how many of each kind are confirmed.
part-switches() {
    local runs=${SWITCH_RUNS:-40000} here=$root/bench/switches name
    ninja -C "$root/build" ordeal-switched toy >"$out/switched.log" || { cat "$out/switched.log" && exit 2; }
    survey_switches "$out/built-in.txt" "$runs"
    # Some checks of the verifier itself are for fields that no built-in op has.
    survey_switches "$out/toy.txt" 1000 --dialect "$root/build/toy.so" --only toy
    paste -d '\n' "$out/built-in.txt" "$out/toy.txt" |
        awk '{ first = $0; is_noticed = $3 != "-"; getline; print is_noticed || $3 == "-" ? first : $0 }' >"$out/switches.txt"
    echo "The verifier's switches, in $runs runs from generated input:"
    awk -f "$here/judge.awk" "$here/silent.txt" "$out/switches.txt"
    echo "A sample, each in a campaign of its own, and its first finding:"
    awk '$3 != "-" && $3 != "refused" { print $1 }' "$out/built-in.txt" |
        shuf --random-source="$out/switches.txt" |
        awk -F : -v most="${SWITCH_SAMPLE:-3}" 'taken[$1]++ < most' | sort | while read -r name; do
        confirm_switch "$name"
    done
}

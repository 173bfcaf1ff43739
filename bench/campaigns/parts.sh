# Campaigns against real verifiers, of BENCH_SECONDS each: 180 on one core, or from definitions alone
# 600 on two.
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.

# campaign NAME TARGET CORPUS
campaign() {
    local status=0 seconds=${BENCH_SECONDS:-180}
    rm -rf "${out:?}/$1"
    taskset -c "$core" "$ordeal" fuzz --target "$2" --corpus "$3" --time "$seconds" \
        --seed "${BENCH_SEED:-0}" -o "$out/$1" >"$out/$1.log" 2>&1 || status=$?
    ((status <= 1)) || { tail "$out/$1.log" >&2 && exit 2; }
    echo "$2, for $seconds s:"
    jq -r '"  \(.runs) runs, \(.runs / .seconds | floor) a second, and " +
           "\(.runs / (.seconds - .seconds_on_failures) | floor) between failures; \(.ops) ops"' \
        "$out/$1/stats.json"
    find "$out/$1/findings" -name finding.json -exec jq -r .kind {} + | sort | uniq -c |
        awk '{ printf "%s %d %s", (NR == 1 ? "  findings:" : ","), $1, $2 } END { print "" }'
}

# Gives each crash and hang of a campaign to the stock tool.
count_sites() {
    local repro status
    for repro in "$out/$1"/findings/{crash,hang}-*/repro.mlir; do
        [[ -f $repro ]] || continue
        status=0
        { timeout 5 mlir-opt-22 --allow-unregistered-dialect "$repro" >/dev/null; } 2>"$out/stack" || status=$?
        printf '%d\t%s\t%s\n' "$(wc -l <"$repro")" "$(
            if ((status == 124)); then echo hang; elif ((status > 128)); then awk -f "$root/ci/site-of.awk" "$out/stack"; fi
        )" "$repro"
    done | sort -n >"$out/$1.sites"
    awk -F '\t' '{ lines[NR] = $1 } $2 != "" { confirmed++; sites += !seen[$2]++ }
        END { printf "  %d of %d crashes and hangs reproduce with mlir-opt-22, at %d sites: %.2f findings a site\n",
                     confirmed, NR, sites, NR / (sites ? sites : 1)
              printf "  reproducers: a median of %d lines, and at most %d\n", lines[int(NR / 2) + 1], lines[NR] }' \
        "$out/$1.sites"
}

part-mlir() {
    needs_modules
    campaign mlir mlir "$modules"
    count_sites mlir
}

part-command() {
    needs_modules
    campaign command mlir-opt-22 "$modules"
    count_sites command
}

# rate LABEL MODULES_A_FILE FLAG FILE...: a process that dies has not done its work, and is left out.
rate() {
    local file started status
    for file in "${@:4}"; do
        started=$EPOCHREALTIME status=0
        { taskset -c "$core" mlir-opt-22 --allow-unregistered-dialect "$3" "$file" >/dev/null; } 2>/dev/null || status=$?
        ((status > 1)) || echo "$started $EPOCHREALTIME"
    done | awk -v label="$1" -v each="$2" '{ seconds += $2 - $1 }
        END { printf "  %s: %d modules a second, over %d\n", label, seconds ? NR * each / seconds : 0, NR * each }'
}

# What a script around mlir-opt gets, on the same small modules that a campaign keeps.
part-peers() {
    needs_modules
    [[ -d $out/mlir/corpus ]] || campaign mlir mlir "$modules"
    local files
    mapfile -t files < <(find "$out/mlir/corpus" -name '*.mlir' | sort | awk 'NR <= 4000')
    rm -f "$out"/split-*.mlir
    awk -v stem="$out/split-" -v whole=$((${#files[@]} / 200 * 200)) '
        FNR == 1 { if (count == whole) exit; batch = stem int(count / 200) ".mlir"; if (count++ % 200) print "// -----" >batch }
        { print >batch }' "${files[@]}"
    echo "mlir-opt-22 by itself, with no mutation:"
    rate "one process a module" 1 --mlir-print-op-generic "${files[@]:0:200}"
    rate "--split-input-file, 200 a process" 200 --split-input-file "$out"/split-*.mlir
}

part-others() {
    needs_modules
    "$root/ci/setup" other-tools
    campaign mlir-19 mlir-opt-19 "$modules"
    "$root/ci/fir-seeds" "$out/fir-seeds"
    campaign fir fir-opt-22 "$out/fir-seeds"
    campaign passes 'mlir-opt-22 --canonicalize' "$modules"
}

# from_definitions NAME STOCK_TOOL OPTION...: a campaign with no corpus.
from_definitions() {
    local status=0 time=${BENCH_SECONDS:-600}
    rm -rf "${out:?}/$1"
    "$ordeal" fuzz "${@:3}" --time "$time" --jobs 2 --seed "${BENCH_SEED:-0}" -o "$out/$1" \
        >"$out/$1.log" 2>&1 || status=$?
    ((status <= 1)) || { tail "$out/$1.log" >&2 && exit 2; }
    echo "fuzz ${*:3}, with no corpus, for $time s in two jobs:"
    jq -r '.coverage as $c | def share: "\(.) (\(1000 * . / ([$c.ops, 1] | max) | floor / 10)%)";
        "  \(.runs) runs; \($c.ops) ops, \($c.tried | share) tried, " +
        "\($c.past_generated_checks | share) past their generated checks, \($c.accepted | share) accepted"' \
        "$out/$1/stats.json"
    printf '  '
    "$root/ci/crash-sites" "$out/$1" "$2"
}

part-reach() {
    from_definitions reach mlir-opt-22 --target mlir
}

part-reach-flang() {
    local definitions=/usr/lib/llvm-22/include/flang/Optimizer
    "$root/ci/setup" flang-ods
    from_definitions reach-flang fir-opt-22 --target fir-opt-22 \
        --dialect $definitions/Dialect/FIROps.td --dialect $definitions/HLFIR/HLFIROps.td
}

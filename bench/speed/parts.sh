# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.
# Speed, each figure beside its peer. See docs/speed.md.

speed_tools() {
    "$root/ci/build" tuned
    cmake --build "$root/build" --target speed >/dev/null
    cmake --build "$root/build/tuned" --target speed-race-ordeal speed-tapped >/dev/null
}

# race SIDE PACK ROUNDS: sets count, accepted, left_out, bytes, seconds and kilobytes.
race() {
    local -A programs=([release]=speed-race-ordeal [tuned]=tuned/speed-race-ordeal [mlir]=speed-race-mlir)
    read -r count accepted left_out bytes seconds kilobytes < \
        <(taskset -c "$core" "$root/build/${programs[$1]}" "$2" "$3")
}

# calc FORMAT EXPRESSION
calc() {
    awk "BEGIN { printf \"$1\", $2 }"
}

shape() {
    awk -v shape="$1" -v n="$2" -f "$root/tests/input/shapes.awk"
}

# The sides take turns, so that a busy moment of the machine falls on all.
race_all() {
    local side turn count accepted left_out bytes seconds kilobytes
    for ((turn = 0; turn < 5; turn++)); do
        for side in release tuned mlir; do
            race $side "$1" "$2"
            echo "$side $count $accepted $bytes $seconds $kilobytes"
        done
    done | awk '!($1 in best) || $5 < best[$1] { best[$1] = $5; line[$1] = $0 }
        END { for (i = split("mlir tuned release", sides); i; i--) {
                  split(line[sides[i]], f)
                  printf "  %-7s %d of %d accepted, %9.1f a second, %5.1f MB/s, %4.0f MB: x%.1f\n",
                         f[1], f[3], f[2], f[2] / f[5], f[4] / f[5] / 1e6, f[6] / 1024, best["mlir"] / f[5] } }'
}

part-verify() {
    needs_modules
    speed_tools
    find "$modules" -name '*.mlir' -print0 | sort -z | xargs -0 "$root/build/speed-choose" >"$out/pack"
    echo "Parsing and verifying in process, the modules whose ops both sides fully check:"
    race_all "$out/pack" 10
    shape ops 200000 >"$out/large.mlir"
    "$root/build/speed-choose" "$out/large.mlir" >"$out/pack"
    echo "One function of 200,000 ops:"
    race_all "$out/pack" 1
}

part-start() (
    shape ops 10 >"$out/small.mlir"
    cd "$out" || exit 2
    PATH=$root/build:$PATH hyperfine --shell none --warmup 20 --export-json start.json \
        'ordeal verify small.mlir' 'mlir-opt-22 small.mlir' true >/dev/null 2>&1
    jq -r '[.results[].median * 1000] | . + [.[1] / .[0]] | @tsv' start.json | xargs printf \
        'One small file: ordeal verify %.2f ms, mlir-opt-22 %.1f ms, an empty program %.2f ms: x%.0f\n'
)

# fuzz_for PROGRAM OPTION...: a fresh campaign in $out/speed. Sets spent, its processor time.
fuzz_for() {
    local status=0
    rm -rf "$out/speed"
    /usr/bin/time -qf '%U + %S' -o "$out/time" taskset -c "$core" "$1" fuzz "${@:2}" --seed "${BENCH_SEED:-0}" \
        -o "$out/speed" >"$out/speed.log" 2>&1 || status=$?
    ((status <= 1)) || { tail "$out/speed.log" >&2 && exit 2; }
    spent=$(calc %f "$(<"$out/time")")
}

statistic() {
    jq "$1" "$out/speed/stats.json"
}

# self_campaign LABEL RUNS OPTION...: the same seed gives the tapped copy the same mutants.
self_campaign() {
    local spent own tuned count accepted left_out bytes seconds kilobytes
    fuzz_for "$ordeal" --jobs 1 --runs "${@:2}"
    own=$(calc %.0f "$(statistic .runs) / $spent")
    fuzz_for "$root/build/tuned/ordeal" --jobs 1 --runs "${@:2}"
    tuned=$(calc %.0f "$(statistic .runs) / $spent")
    rm -f "$out/pack"
    ORDEAL_TAP=$out/pack fuzz_for "$root/build/speed-tapped" --jobs 1 --runs "${@:2}"
    race mlir "$out/pack" 1
    printf '  %-26s MLIR %5.0f a second, less %d mutants that it dies on; %d bytes each\n' \
        "$1" "$(calc %f "$count / $seconds")" "$left_out" $((bytes / count))
    printf '  %31s %5d: x%.2f\n' release "$own" "$(calc %f "$own * $seconds / $count")" \
        tuned "$tuned" "$(calc %f "$tuned * $seconds / $count")"
    rm "$out/pack"
}

part-self() {
    needs_modules
    speed_tools
    echo "Self campaigns with every oracle, start to end, beside MLIR only parsing and verifying:"
    self_campaign "MODULES" 300000 --corpus "$modules"
    self_campaign "Generated, core dialects" 100000 --only arith --only cf --only func --only memref --only scf
    self_campaign "Generated, all dialects" 50000
}

# worker_campaign BUILD_FOLDER
worker_campaign() {
    local count accepted left_out bytes seconds kilobytes files whole between bare
    rm -f "$out/pack"
    ordeal=$1/speed-tapped ORDEAL_TAP=$out/pack campaign speed mlir "$modules"
    count_sites speed
    whole=$(statistic '.runs / .seconds')
    between=$(statistic '.runs / (.seconds - .seconds_on_failures)')
    race mlir "$out/pack" 1
    bare=$(calc %f "$count / $seconds")
    printf '  MLIR by itself on a fifth of the inputs: %.0f a second; the campaign has %.2f of that, and %.2f between failures\n' \
        "$bare" "$(calc %f "$whole / $bare")" "$(calc %f "$between / $bare")"
    mapfile -t files < <(find "$out/speed/corpus" -name '*.mlir' | sort | awk 'NR <= 200')
    rate "one process a module" 1 --mlir-print-op-generic "${files[@]}" | tee "$out/alone"
    bare=$(sed 's/.*: \([0-9]*\) modules.*/\1/' "$out/alone")
    echo "  the campaign is $(calc '%.0f times as fast, and %.0f' "$whole / $bare, $between / $bare") between failures"
    rm "$out/pack"
}

part-worker() {
    needs_modules
    speed_tools
    printf 'release: '
    worker_campaign "$root/build"
    printf 'tuned: '
    worker_campaign "$root/build/tuned"
}

# Of a process and all below it, with shared pages counted once.
kilobytes_below() {
    local child
    awk '$1 == "Pss:" { print $2 }' "/proc/$1/smaps_rollup" 2>/dev/null || true
    for child in $(pgrep -P "$1"); do kilobytes_below "$child"; done
}

# follow NAME SECONDS STEP OPTION...: runs a campaign, and for each step after the first prints its
# end, the runs a second in it, the megabytes, the files of the corpus, and the rate between failures.
follow() {
    local folder=$out/$1 at campaign
    rm -rf "$folder"
    "$ordeal" fuzz "${@:4}" --corpus "$modules" --time $(($2 + 3)) -o "$folder" >"$folder.log" 2>&1 &
    campaign=$!
    for ((at = $3; at <= $2; at += $3)); do
        sleep "$3"
        echo "$at $(jq -r '"\(.seconds) \(.runs) \(.corpus) \((.seconds_on_failures // 0) / .jobs)"' "$folder/stats.json")" \
            "$(kilobytes_below $campaign | awk '{ sum += $1 } END { print sum / 1024 }')"
    done | awk 'NR > 1 { printf "%d %.0f %.0f %d %.0f\n", $1, ($3 - runs) / ($2 - seconds), $6, $4,
                                ($3 - runs) / ($2 - seconds - ($5 - failing)) }
                { seconds = $2; runs = $3; failing = $5 }'
    wait $campaign || (($? == 1))
}

# steady NAME TARGET SECONDS JOBS: the rate between failures, in the second half of a campaign.
steady() {
    follow "$1" "$3" $(($3 / 2)) --target "$2" --jobs "$4" | cut -d ' ' -f 5
}

# Two cores need not be twice one, so two campaigns side by side show what the machine has.
part-jobs() {
    local target time
    needs_modules
    echo "Runs a second between failures, in the second half of a campaign, at the best of three turns:"
    for target in self mlir; do
        [[ $target == self ]] && time=${BENCH_SECONDS:-16} || time=${BENCH_SECONDS:-50}
        for _ in 1 2 3; do
            steady jobs $target "$time" 1
            steady jobs $target "$time" 2
            steady other $target "$time" 1 &
            steady jobs $target "$time" 1
            wait $!
        done | paste - - - - | awk -v target=$target '
            $1 > one { one = $1 }
            $2 > two { two = $2 }
            $3 + $4 > apart { apart = $3 + $4 }
            END { printf "  %-5s one job %d; two %d, x%.2f; two campaigns of one job x%.2f\n",
                         target, one, two, two / one, apart / one }'
    done
}

part-long() {
    local target time=${BENCH_SECONDS:-1800} campaigns=()
    needs_modules
    for target in self mlir; do
        follow "long-$target" "$time" $((time / 10)) --target $target --jobs 1 |
            cut -d ' ' -f 1-4 >"$out/long-$target.steps" &
        campaigns+=($!)
    done
    wait "${campaigns[0]}" && wait "${campaigns[1]}"
    echo "Two campaigns side by side. Seconds; then for self and for mlir, runs a second, MB and corpus:"
    join "$out"/long-{self,mlir}.steps --nocheck-order | xargs printf '  %5d   %6d %5d %6d   %6d %5d %6d\n'
}

# grow LABEL SHAPE SIZE [COPIES]: that size, beside a tenth of it.
grow() {
    local size copy
    for size in $(($3 / 10)) "$3"; do
        for ((copy = 0; copy < ${4:-1}; copy++)); do shape "$2" "$size"; done >"$out/large.mlir"
        cost verify "$out/large.mlir"
    done | growth "$1"
    rm "$out/large.mlir"
}

part-growth() {
    echo "ordeal verify on a tenth of a size and on all of it, and the growth of time and memory:"
    grow "1,000,000 ops" ops 1000000
    grow "1,000,000 blocks in a chain" chain 1000000
    grow "1,000,000 blocks in nested loops" loops 1000000
    grow "1,000,000 symbols" functions 1000000
    grow "1,000,000 operands" wide 1000000
    grow "Regions 9,000 deep, 50 times" regions 9000 50
    grow "1,000,000 errors" invalid 1000000
}

# The branches of src/ that fuzzing alone takes.
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.

# covered ARGUMENT...
covered() {
    LLVM_PROFILE_FILE=$out/coverage/%m.profraw "$root/build/ordeal-covered" "$@" >"$out/coverage/log" 2>&1 ||
        { cat "$out/coverage/log" && exit 1; }
}

# COVERAGE_RUNS is the length of the campaign.
part-coverage() {
    local runs=${COVERAGE_RUNS:-100000} folder=$out/coverage
    rm -rf "$folder" && mkdir "$folder"
    ninja -C "$root/build" ordeal-covered toy >"$folder/log" || { cat "$folder/log" && exit 2; }
    covered fuzz --jobs 1 --runs "$runs" --seed "${BENCH_SEED:-0}" -o "$folder/campaign"
    covered fuzz --jobs 1 --runs $((runs / 20)) --dialect "$root/build/toy.so" --only toy -o "$folder/toy"
    covered --models $((runs / 100))
    llvm-profdata merge "$folder"/*.profraw -o "$folder/profile"
    echo "After $runs runs from generated input. The missed branches are in $folder/missed.txt."
    llvm-cov export "$root/build/ordeal-covered" -instr-profile "$folder/profile" -format lcov |
        awk -v missed="$folder/missed.txt" -v goal=95 -f "$root/bench/coverage/branches.awk"
}

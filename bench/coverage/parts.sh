# The branches of src/ that fuzzing alone takes.
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.
# shellcheck source=bench/generated.sh
source "$root/bench/generated.sh"

# covered ARGUMENT...
covered() {
    LLVM_PROFILE_FILE=$out/coverage/%m.profraw "$root/build/ordeal-covered" "$@" >"$out/coverage/log" 2>&1 ||
        { cat "$out/coverage/log" && exit 1; }
}

part-coverage() {
    local subject folder=$out/coverage
    rm -rf "$folder" && mkdir "$folder"
    ninja -C "$root/build" ordeal-covered toy careless >"$folder/log" || { cat "$folder/log" && exit 2; }
    for subject in "${generated_subjects[@]}"; do
        generated_campaign "$subject" "$folder/$subject"
        covered "${campaign[@]}"
    done
    covered --models 1000
    llvm-profdata merge "$folder"/*.profraw -o "$folder/profile"
    echo "From generated input alone. The lines with a missed branch are in $folder/missed.txt."
    llvm-cov export "$root/build/ordeal-covered" -instr-profile "$folder/profile" -format lcov |
        awk -v missed="$folder/missed.txt" -v goal=95 -f "$root/bench/coverage/branches.awk"
}

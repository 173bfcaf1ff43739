# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.
# The time that each engine takes to find each planted bug; docs/power.md has the method.
#
# A campaign with ordeal's mutators gets BUGS_SECONDS of CPU time, and a plain one BUGS_PLAIN_SECONDS.
# BUGS_ENGINES and BUGS_SEEDS are lists, and BUGS_JOBS is the number of campaigns at a time.
# The part resumes for as long as the programs, the seeds and a campaign's seconds are the same.

bugs_build() {
    local preset
    "$root/ci/setup" build afl
    for preset in asan libfuzzer afl; do
        (cd "$root" && cmake --preset "$preset" --log-level WARNING &&
            cmake --build --preset "$preset" --target bugs) >"$1/build.log" 2>&1 ||
            { cat "$1/build.log" >&2 && exit 2; }
    done
    mkdir -p "$1"/bin/{libfuzzer,afl}
    cp "$root"/build/asan/bench/bugs/{race,bugs.txt} "$root/build/libordeal-afl-mutator.so" "$1/bin"
    cp "$root"/build/libfuzzer/bench/bugs/{ordeal-libfuzzer-structured,plain-libfuzzer} "$1/bin/libfuzzer"
    cp "$root/build/afl/bench/bugs/ordeal-afl-harness" "$1/bin/afl"
    # The engine looks for this, but is never in the mode that runs it.
    ln -sf plain-libfuzzer "$1/bin/libfuzzer/ordeal-libfuzzer-text"
}

# bugs_race ENGINE SEED SECONDS RESULT
bugs_race() {
    local list=$folder/bin/bugs.txt work=${4%.txt} sets
    # Without claims the bugs marked * stay on to the end, and so might hide the others.
    mapfile -t sets < <(awk -v engine="$1" '
        { set = engine ~ /^plain/ && $2 ~ /\*/; sets[set] = sets[set] "," NR }
        END { for (set in sets) print sets[set] }' "$list")
    rm -rf "$work"
    "$folder/bin/race" "$1" "$2" "$3" "$work" "$root/corpus/seeds" \
        "$root/corpus/dictionaries/generic.dict" "${sets[@]}" | sed "s/^/$1 $2 /" >"$4.part"
    rm -rf "$work/corpus"
    mv "$4.part" "$4"
}

part-bugs() {
    local folder=$out/bugs kept seed engine seconds results=() running=0 status=0
    mkdir -p "$folder"
    bugs_build "$folder"
    kept=$folder/$(cat "$folder"/bin/{race,*.so,*/*} "$root"/corpus/{seeds,dictionaries}/* | cksum | cut -d ' ' -f 1)
    mkdir -p "$kept"
    for seed in ${BUGS_SEEDS:-1 2 3 4 5}; do
        for engine in ${BUGS_ENGINES:-plain-libfuzzer plain-afl native libfuzzer afl}; do
            seconds=${BUGS_SECONDS:-30}
            [[ $engine != plain-* ]] || seconds=${BUGS_PLAIN_SECONDS:-120}
            results+=("$kept/$engine-$seconds-$seed.txt")
            [[ ! -f ${results[-1]} ]] || continue
            ((++running <= ${BUGS_JOBS:-2})) || { wait -n || status=2; ((running--)); }
            bugs_race "$engine" "$seed" "$seconds" "${results[-1]}" &
        done
    done
    for (( ; running > 0; running--)); do
        wait -n || status=2
    done
    ((status == 0)) || exit "$status"
    echo "Planted bugs: median seconds of CPU time to find each (the runs and inputs are in $kept)"
    awk -f "$root/bench/bugs/table.awk" "$folder/bin/bugs.txt" "${results[@]}"
}

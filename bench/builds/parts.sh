# The same bytes from every build, and the library under MSan and TSan.
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.

# builds_quietly COMMAND...: shows its output only if it fails.
builds_quietly() {
    "$@" >"$out/builds.log" 2>&1 || { tail -n 60 "$out/builds.log" >&2 && echo "All of it is in $out/builds.log" >&2 && exit 1; }
}

# builds_make PRESET TARGET...
builds_make() {
    builds_quietly cmake -S "$root" --preset "$1"
    builds_quietly cmake --build "$root/build/$1" --target "${@:2}"
}

# ---- The same bytes ----

# builds_record PROGRAM ARGUMENT...: all that it prints, and its status. It must do its job.
builds_record() {
    local status=0
    "$@" 2>"$same/builds.err" || status=$?
    ((status <= 1)) || { tail -n 30 "$same/builds.err" >&2 && return 1; }
    cat "$same/builds.err"
    echo "// status $status"
}

# builds_compare NAME ARGUMENT...: every one of `programs` prints the same, which stays in $same/NAME.
builds_compare() {
    local program kept=$same/$1
    builds_record "${programs[0]}" "${@:2}" >"$kept" || exit 1
    for program in "${programs[@]:1}"; do
        builds_record "$program" "${@:2}" >"$kept.other" || exit 1
        cmp "$kept" "$kept.other" >&2 || { echo "$program differs on: ${*:2}" >&2 && exit 1; }
    done
    rm "$kept.other"
    printf '  %-26s %8d lines %10d bytes\n' "$1" "$(wc -l <"$kept")" "$(wc -c <"$kept")"
}

# builds_diagnose NAME PATH...
builds_diagnose() {
    builds_compare "$1.txt" verify "${@:2}"
    builds_compare "$1.json" verify --format json --trace "${@:2}"
}

builds_compare_generated() {
    local only pass passes
    builds_compare generated.mlir generate --count 300
    builds_compare runnable.mlir generate --runnable --count 100
    for only in buf ideal spec; do
        builds_compare "$only.mlir" generate --only $only --count 50
        passes=()
        for pass in $("$ordeal" transform --list | awk -v only=$only 'index($1, only) == 1 { print $1 }'); do
            passes+=(--pass "$pass")
        done
        builds_compare "$only-passes.mlir" transform "${passes[@]}" "$same/$only.mlir"
    done
    builds_compare mutants.mlir mutate corpus/seeds "$same"/{generated,buf,ideal,spec}.mlir --count 4000
    builds_diagnose mutants "$same/mutants.mlir"
}

# builds_campaign PROGRAM FOLDER OPTION...
builds_campaign() {
    rm -rf "$2"
    builds_quietly "$1" fuzz -o "$2" "${@:3}"
}

builds_compare_campaigns() {
    local program
    builds_campaign "$ordeal" "$same/one-job" --corpus corpus/seeds --runs 1000 --jobs 1
    for program in "${programs[@]:1}"; do
        builds_campaign "$program" "$same/other-job" --corpus corpus/seeds --runs 1000 --jobs 1
        diff -r "$same"/{one,other}-job/corpus >&2
    done
    echo "  the corpus of a campaign with one job: $(find "$same/one-job/corpus" -type f | wc -l) files"
}

# Only `fuzz` takes --jobs, and its jobs race for inputs. What they keep and find is compared.
builds_compare_jobs() {
    local jobs
    builds_campaign "$ordeal" "$same/four-jobs" --corpus corpus/seeds --runs 1000 --jobs 4
    builds_diagnose four-jobs "$same/four-jobs/corpus"
    # shellcheck disable=SC2016 # The inner shell expands these.
    find "$same/four-jobs/corpus" -type f -print0 |
        xargs -0 -n 1 -P 4 sh -c '"$0" verify --format json --trace "$1" >"$1.json" 2>/dev/null; [ $? -le 1 ]' "$ordeal"
    cmp <(grep '^{' "$same/four-jobs.json" | sort) <(sort "$same"/four-jobs/corpus/*.json) >&2
    echo "  one process for all, and one for each, four at a time: $(grep -c '^{' "$same/four-jobs.json") modules"

    cc -shared -fPIC -I src/include -DPLANT_BUG docs/plugin.c -o "$same/toy.so"
    for jobs in 1 4; do
        rm -rf "$same/toy"
        "$ordeal" fuzz --dialect "$same/toy.so" --runs 2000 --jobs $jobs -o "$same/toy" >/dev/null 2>&1 || (($? == 1))
        jq -c '[.kind, .signature, .explanation]' "$same"/toy/findings/*/finding.json >"$same/toy-$jobs.json"
    done
    cmp "$same"/toy-{1,4}.json >&2
    echo "  findings of a planted bug with one job and with four: $(wc -l <"$same/toy-1.json")"
}

part-same-bytes() (
    local preset programs=("$ordeal") same=$out/same-bytes
    mkdir -p "$same"
    cd "$root" || exit 2
    for preset in debug gcc gcc-debug; do
        builds_make $preset ordeal
        programs+=("$root/build/$preset/ordeal")
    done
    echo "The same bytes under Clang and GCC, optimised and not:"
    # Some are in custom syntax, and crash the tool that would convert them.
    "$ordeal" print corpus/mlir-crashes >"$same/crashes.mlir" 2>/dev/null || true
    builds_diagnose project corpus/{seeds,regressions,dumps,mlir-miscompiles} "$same/crashes.mlir" tests/*/*.mlir
    builds_compare_generated
    if [[ $modules ]]; then
        builds_diagnose modules "$modules"
        builds_compare modules-printed.mlir print "$modules"
        builds_compare modules-mutants.mlir mutate "$modules" --count 2000
        builds_diagnose modules-mutants "$same/modules-mutants.mlir"
    fi
    builds_compare_campaigns
    builds_compare_jobs
)

# ---- Sanitizers ----

# builds_catch PRESET WORDS FAULT...: the sanitizer says those words of each fault, and of no other.
builds_catch() {
    local fault program=$root/build/$1/bench/builds/builds-faults
    builds_quietly "$program" none
    for fault in "${@:3}"; do
        if "$program" "$fault" 2>"$out/builds.log" || ! grep -q "$2" "$out/builds.log"; then
            echo "  the deliberate fault '$fault' was missed" >&2 && exit 1
        fi
        echo "  the deliberate fault '$fault' is caught"
    done
}

# MSan takes whatever uninstrumented code writes for unwritten, so the three libraries are built
# from Debian's sources. The system's lists of packages are left alone. Expat is kept from
# arc4random(), which MSan does not follow.
builds_instrument() (
    local name apt=(apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1")
    mkdir -p "$1/lists/partial"
    cd "$1" || exit 2
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
        awk '$3 !~ /-/ { print; exit }' >sources.list
    builds_quietly "${apt[@]}" update
    builds_quietly "${apt[@]}" source --download-only cmocka expat jansson
    for name in cmocka expat jansson; do
        mkdir -p $name
        tar -xf "$name"_*.orig.tar.?z -C $name --strip-components 1
        [[ ! -d $name/$name ]] || name=$name/$name
        builds_quietly cmake -S $name -B $name/made -G Ninja -DCMAKE_C_COMPILER=clang \
            -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -fPIC -fsanitize=memory -fsanitize-memory-param-retval" \
            -DWITH_STATIC_LIB=ON -DWITH_EXAMPLES=OFF -DEXPAT_SHARED_LIBS=OFF -DJANSSON_BUILD_DOCS=OFF \
            -DHAVE_ARC4RANDOM_BUF=OFF -DHAVE_ARC4RANDOM=OFF
        builds_quietly cmake --build $name/made --target "$(basename ${name/cmocka/cmocka-static})"
        cp "$(find $name/made -name 'lib*.a')" "lib${name#*/}.a"
    done
)

# builds_fuzz_under_msan OPTION...
builds_fuzz_under_msan() {
    builds_campaign "$msan/ordeal" "$out/msan" --seed "${BENCH_SEED:-0}" --jobs 1 "$@"
    [[ ! $(find "$out/msan" -path '*/unconfirmed/*') ]] || { echo "see $out/msan/unconfirmed" >&2 && exit 1; }
    echo "  fuzz $*: no finding"
}

part-msan() (
    local tests msan=$root/build/msan libraries=$root/build/msan/libraries
    local -x MSAN_OPTIONS=exitcode=99
    [[ -f $libraries/libjansson.a ]] || builds_instrument "$libraries"
    builds_quietly cmake -S "$root" --preset msan -DCMOCKA_LIBRARY="$libraries/libcmocka.a" \
        -DEXPAT_LIBRARY="$libraries/libexpat.a" -DJANSSON_LIBRARY="$libraries/libjansson.a"
    mapfile -t tests < <(cd "$root/tests" && printf '%s\n' */test_*.c | sed 's|/test_|-|; s|\.c$||')
    builds_make msan ordeal proof builds-faults "${tests[@]/#/test-}"
    echo "Under MSan:"
    builds_catch msan use-of-uninitialized-value unwritten outgrown past-the-end

    local scripts='verify-files|proof-small'
    builds_quietly ctest --test-dir "$msan" --output-on-failure --parallel "$(nproc)" \
        -R "^($(IFS='|' && echo "${tests[*]}")|$scripts)\$"
    echo "  $(grep -c ' Passed ' "$out/builds.log") tests pass: the ${#tests[@]} in C, and the scripts ${scripts//|/, }"

    cd "$root" || exit 2
    builds_fuzz_under_msan --runs 3000 --corpus corpus/seeds --corpus corpus/dumps
    builds_fuzz_under_msan --runs 600 --only buf
    builds_fuzz_under_msan --runs 300 --only spec
)

part-tsan() (
    cd "$root" || exit 2
    builds_make tsan builds-faults builds-threads
    echo "Under TSan:"
    builds_catch tsan 'data race' define-while-shared
    builds_quietly build/tsan/bench/builds/builds-threads
    sed -n 's/^\[ *OK \] \(.*\)/  \1: no race/p' "$out/builds.log" | tr _ ' '
)

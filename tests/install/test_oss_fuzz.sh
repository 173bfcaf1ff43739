#!/usr/bin/env bash
# ci/oss-fuzz/build.sh takes the service's tools and flags, and each fuzzer runs as its runner would
# start it. Outside CI, SANITIZE and RUNS make this the real thing.
# shellcheck source=tests/install/common.sh
source tests/install/common.sh
needs_program zip
needs_program unzip

export SRC=$work/src WORK=$work/work OUT="$work/out folder"
mkdir "$SRC"
ln -s "$PWD" "$SRC/ordeal"
cp ci/oss-fuzz/build.sh "$SRC"
flags="${SANITIZE:--O0} -fsanitize=fuzzer-no-link"
# Each variable leaves a mark in the fuzzers.
CC=clang CXX=clang++ CFLAGS="$flags -Dord_entry_run=by_cflags" \
    CXXFLAGS="$flags -fuse-ld=lld -Wl,--defsym=by_cxxflags=0" \
    LIB_FUZZING_ENGINE='-fsanitize=fuzzer -Wl,--defsym=by_engine=0' expect 0 "$SRC/build.sh"
expect 0 nm "$OUT/ordeal-libfuzzer-text"
for mark in cflags cxxflags engine; do
    says out " by_$mark$"
done

count=0
for fuzzer in "$OUT"/*; do
    [[ -x $fuzzer ]] || continue
    count=$((count + 1))
    expect 0 readelf --dynamic "$fuzzer"
    ! grep -E 'jansson|expat|xxhash' "$work/out" || fail "the runner lacks that library"
    rm -rf "$work/seeds"
    unzip -q "${fuzzer}_seed_corpus.zip" -d "$work/seeds"
    mapfile -t options < <(sed '1d; s/^/-/' "$fuzzer.options")
    [[ ! -f $fuzzer.dict ]] || options+=("-dict=$fuzzer.dict")
    expect 0 away "$fuzzer" -runs=4 -seed=1337
    runs=$(($(find "$work/seeds" -type f | wc -l) + ${RUNS:-20}))
    expect 0 away "$fuzzer" "${options[@]}" -runs="$runs" -seed=1 seeds
    ! grep 'unrecognized flag' "$work/err" || fail "$fuzzer.options is wrong"
    says err 'seed corpus: files: [1-9]'
    says err 'DONE +cov: [0-9]{3}'
    echo "${fuzzer##*/}: $(grep DONE "$work/err")"
done
((count == 9)) || fail "there are $count fuzzers"

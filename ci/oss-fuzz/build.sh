#!/usr/bin/env bash
# Builds the fuzzers for OSS-Fuzz and ClusterFuzzLite into $OUT, with their seeds, dictionaries and
# options. It takes $CC, $CFLAGS, $CXX, $CXXFLAGS and $LIB_FUZZING_ENGINE, and works in $WORK.
set -euo pipefail
: "${OUT:?name the folder for the fuzzers}"
: "${LIB_FUZZING_ENGINE:?name the engine, as in -fsanitize=fuzzer}"
export CC=${CC:-clang} CXX=${CXX:-clang++}

# The services run a copy of this script from $SRC.
root=$(dirname "$0")/../..
[[ -f $root/ci/oss-fuzz/build.sh ]] || root=${SRC:?name the folder that holds ordeal}/ordeal
mkdir -p "$OUT" "${WORK:=${TMPDIR:-/tmp}}"
OUT=$(realpath "$OUT")
# $WORK outlives a change of sanitizer, and CMake reads the flags only once.
build=$(mktemp -d "$(realpath "$WORK")/ordeal.XXXXXX")
trap 'rm -rf "$build"' EXIT

# The image that runs the fuzzers has neither library. xxHash is only a header.
read -ra compiler <<<"$CC"
cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=None -DORDEAL_TESTS=OFF -DORDEAL_ENGINE=external \
    -DORDEAL_ENGINE_FLAGS="$LIB_FUZZING_ENGINE" \
    -DEXPAT_LIBRARY="$("${compiler[@]}" -print-file-name=libexpat.a)" \
    -DJANSSON_LIBRARY="$("${compiler[@]}" -print-file-name=libjansson.a)"
cmake --build "$build" --parallel "$(nproc)"

# LeakSanitizer needs ptrace, which a container may lack.
ordeal() {
    ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=silence_unsigned_overflow=1 \
        LLVM_PROFILE_FILE=/dev/null "$build/ordeal" "$@"
}

mkdir -p "$build"/seeds/{modules,tapes}
{
    for dialect in ideal buf spec transform; do
        ordeal generate --only "$dialect" --count 4
        echo '// -----'
    done
    ordeal generate --count 64
    echo '// -----'
    ordeal print "$root/corpus/seeds"
} | (cd "$build/seeds/modules" && csplit --quiet --suppress-matched --digits 3 - '/^// -----$/' '{*}')
ordeal dictionary >"$build/modules.dict"

# A model reads its input as a series of choices, so any bytes will do.
for tape in {1..32}; do
    for row in {1..8}; do
        sha512sum <<<"$tape $row" | cut -c 1-128 | tr a-f A-F
    done | basenc --decode --base16 >"$build/seeds/tapes/$tape"
done

# ship NAME 'LIBFUZZER OPTION...' SEED...
ship() {
    local name=ordeal-libfuzzer-$1
    cp "$build/$name" "$OUT/"
    tr ' ' '\n' <<<"[libfuzzer] $2" >"$OUT/$name.options"
    rm -f "$OUT/${name}_seed_corpus.zip"
    zip --quiet --junk-paths "$OUT/${name}_seed_corpus.zip" "${@:3}"
}

# Another engine would edit a mutant's bytes, and so make its claim false.
if [[ ${FUZZING_ENGINE:-libfuzzer} == libfuzzer ]]; then
    ship structured 'max_len=65536 len_control=0 mutate_depth=1' "$build"/seeds/modules/*
fi
ship text max_len=4096 "$build"/seeds/modules/*
cp "$build/modules.dict" "$OUT/ordeal-libfuzzer-text.dict"
ship igv max_len=16384 "$root"/corpus/dumps/*.xml
ship print-ideal max_len=16384 "$root"/corpus/dumps/*.txt
for model in lifecycle traits patterns transforms rewrites; do
    ship "$model" 'max_len=600 len_control=0' "$build"/seeds/tapes/*
done

#!/usr/bin/env bash
# Plain CMake with GCC installs a clone. That runs alone, and gives the same bytes as Clang's build.
# shellcheck source=tests/install/common.sh
source tests/install/common.sh
needs_program git
needs_program gcc

publish
clone="$work/the clone"
git clone --quiet "file://$origin" "$clone"
expect 0 cmake -S "$clone" -B "$clone/b" -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug -G Ninja \
    -DCMAKE_C_FLAGS_DEBUG=-pipe -DORDEAL_WERROR="${CI:-OFF}" -DORDEAL_TESTS=OFF
says out 'harnesses need Clang'
expect 0 cmake --build "$clone/b"
expect 0 cmake --install "$clone/b" --prefix "$work/prefix"
says out 'engine libfuzzer is left out'

# With Clang it would build the fuzzers too, which with_clang.sh follows to the end.
expect 0 cmake -S "$clone" -B "$clone/c" -DCMAKE_C_COMPILER=clang -G Ninja -DORDEAL_TESTS=OFF
expect 0 cmake --build "$clone/c" --target ordeal-libfuzzer-configure
grep -q 'fsanitize=address.*fuzzer-no-link' "$clone/c/libfuzzer/build.ninja" || fail "libFuzzer would have no guide"
expect 0 ninja -C "$clone/c" -t query all
says out '^ +ordeal-libfuzzer$'
! command -v afl-clang-fast >/dev/null || says out '^ +ordeal-afl$'
rm -rf "$clone"
other=$work/prefix/bin/ordeal

fuzzes "$other"
expect 2 "$other" fuzz --engine libfuzzer -o "$work/none"
says err 'built or installed without ordeal-libfuzzer'

ordeal generate --count 200 >"$work/generated.mlir"
"$other" generate --count 200 | cmp - "$work/generated.mlir"
"$other" generate --only spec --count 200 | cmp - <(ordeal generate --only spec --count 200)
ordeal mutate corpus/seeds "$work/generated.mlir" --count 5000 >"$work/mutants.mlir"
"$other" mutate corpus/seeds "$work/generated.mlir" --count 5000 | cmp - "$work/mutants.mlir"
expect 1 ordeal verify "$work/mutants.mlir"
{ "$other" verify "$work/mutants.mlir" || true; } | cmp - "$work/out"

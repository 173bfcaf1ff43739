#!/usr/bin/env bash
# Plain CMake with GCC builds and installs ordeal, which then gives the same bytes as Clang's build.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "one comparison is enough"
needs_program gcc

expect 0 cmake -S . -B "$work/gcc" -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug -G Ninja \
    -DCMAKE_C_FLAGS_DEBUG=-pipe \
    -DORDEAL_WERROR="${CI:-OFF}" -DORDEAL_TESTS=OFF -DCMAKE_INSTALL_PREFIX="$work/prefix"
says out 'harnesses need Clang'
expect 0 cmake --build "$work/gcc" --target install
[[ -f $work/prefix/include/ordeal/verify.h ]] || fail "the headers were not installed"
other=$work/prefix/bin/ordeal

ordeal generate --count 200 >"$work/generated.mlir"
"$other" generate --count 200 | cmp - "$work/generated.mlir"
"$other" generate --only spec --count 200 | cmp - <(ordeal generate --only spec --count 200)
ordeal mutate corpus/seeds "$work/generated.mlir" --count 5000 >"$work/mutants.mlir"
"$other" mutate corpus/seeds "$work/generated.mlir" --count 5000 | cmp - "$work/mutants.mlir"
expect 1 ordeal verify "$work/mutants.mlir"
{ "$other" verify "$work/mutants.mlir" || true; } | cmp - "$work/out"

expect 2 "$other" fuzz --engine libfuzzer -o "$work/campaign"
says err 'is not built; run ci/build'

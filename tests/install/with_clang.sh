#!/usr/bin/env bash
# Plain CMake with Clang installs a clone with all its fuzzers, and a subproject builds them too
# if asked. That takes ten minutes of CPU time, so it is run by hand.
# shellcheck source=tests/install/common.sh
source tests/install/common.sh

publish
clone="$work/the clone"
git clone --quiet "file://$origin" "$clone"
CC=clang expect 0 cmake -S "$clone" -B "$clone/b"
expect 0 cmake --build "$clone/b" --parallel "$(nproc)"
expect 0 cmake --install "$clone/b" --prefix "$work/first"
rm -rf "$clone"
mv "$work/first" "$work/prefix"
for engine in native libfuzzer afl; do
    fuzzes "$work/prefix/bin/ordeal" --engine "$engine"
done
fuzzes "$work/prefix/bin/ordeal-asan"
fuzzes "$work/prefix/bin/ordeal" --target mlir
echo "the installation passes"

make_project
configure_project -DORDEAL_URL="file://$origin" -DCMAKE_C_COMPILER=clang -DORDEAL_FUZZERS=ON \
    -DMORE=SANITIZE
fuzzes_plugin
fuzzes "$project/build/_deps/ordeal-build/ordeal" --engine afl
echo "the subproject passes"

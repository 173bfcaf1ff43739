#!/usr/bin/env bash
# Another project uses an installation that has been moved, through CMake and pkg-config.
# shellcheck source=tests/install/common.sh
source tests/install/common.sh
needs_program pkg-config

prefix="$work/moved here"
expect 0 cmake --install "$build" --prefix "$work/first"
mv "$work/first" "$prefix"
make_project

flags=$(PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config --cflags --libs 'ordeal >= 0.1')
expect 0 away sh -c "cc 'my project/example.c' $flags -o example"
runs_example "$work/example"

configure_project -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_COMPILER=clang
builds all
runs_example "$project/build/example"
fuzzes_plugin
expect 1 away cmake --build "$project/build" --target fuzz-own
findings "$project/build/own-out" 'any(.kind == "order")'

# refuses CODE PATTERN: a project with that line fails to configure.
refuses() {
    mkdir -p "$work/wrong"
    printf 'cmake_minimum_required(VERSION 3.21)\nproject(wrong NONE)\n%s\n' "$1" >"$work/wrong/CMakeLists.txt"
    expect 1 cmake -S "$work/wrong" -B "$work/wrong/build" -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    tr -s ' \n' ' ' <"$work/err" >"$work/out"
    says out "$2"
}
refuses 'find_package(ordeal 9 REQUIRED)' 'compatible with requested version "9"'
found=$'find_package(ordeal REQUIRED)\nordeal_add_fuzz_target'
refuses "$found(a CORPUS .)" 'name what to fuzz'
refuses "$found(a SOURCE a.c)" 'unknown arguments: SOURCE'
refuses "$found(a TOOL cat CORPUS absent)" 'absent does not exist'

if [[ -x $prefix/bin/ordeal-asan ]]; then
    configure_project -DMORE=SANITIZE
    builds fuzz-toy
    expect 2 "$prefix/bin/ordeal" replay "$project/toy corpus" --dialect "$project/build/toy.so"
    says err 'one with sanitizers needs'
fi

needs_worker
echo '"mock.rank"() : () -> ()' >"$project/crashes/rank.mlir"
echo '"pond.other"() : () -> ()' >"$project/crashes/other.mlir"
configure_project -DWITH_TOOL=ON
expect 8 away ctest --test-dir "$project/build" -R '^mock/'
says out 'mock/crashes/rank.mlir .*Failed'
says out 'mock/crashes/other.mlir .*Passed'
expect 0 away ctest --test-dir "$project/build" -R '^mlir/'
says out '0 tests failed out of 2$'
MOCK_FIXED=1 expect 0 away ctest --test-dir "$project/build" -R '^mock/'

# A finding that is known fails neither the test nor the campaign.
touch "$project/known findings"
configure_project '-DMORE_FOR_TOOL=KNOWN;known findings'
expect 8 away ctest --test-dir "$project/build" -R '^mock/known$'
expect 0 ordeal replay "$project/crashes" --target tests/tools/mock-opt --known "$project/known findings" \
    --update-known
expect 0 away ctest --test-dir "$project/build" -R '^mock/'
says out '0 tests failed out of 1$'
builds fuzz-mock
stats "$project/build/mock-out" '.coverage.ops > 1 and (.target | test("--note=it.*s text"))'

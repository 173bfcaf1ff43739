#!/usr/bin/env bash
# Another project takes ordeal in through FetchContent, and gets only what it uses.
# shellcheck source=tests/install/common.sh
source tests/install/common.sh
needs_program git

publish
make_project
# The library needs no Jansson.
configure_project -DORDEAL_URL="file://$origin" -DCMAKE_C_COMPILER=clang -DJANSSON_LIBRARY=OFF \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
says out 'only the library can be built'
configure_project -UJANSSON_LIBRARY
builds all
runs_example "$project/build/example"

built=$(cd "$project/build" && find _deps/ordeal-build -type f \( -name '*.a' -o -executable \))
[[ $built == _deps/ordeal-build/src/libordeal.a ]] || fail "more than the library was built: $built"
expect 0 jq -r '.[] | select(.file | endswith("project/example.c")).command' "$project/build/compile_commands.json"
says out '^[^ ]*clang +-I"[^"]*/src/include" +-fvisibility=hidden -o '
expect 0 ctest --test-dir "$project/build" --show-only
says out '^Total Tests: 0$'
expect 0 cmake --install "$project/build" --prefix "$work/prefix"
[[ $(find "$work/prefix" -type f) == "$work/prefix/bin/example" ]] || fail "ordeal was installed too"

fuzzes_plugin

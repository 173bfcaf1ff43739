#!/usr/bin/env bash
# Each layer uses only those below it, no name is defined twice, and each public header stands alone.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the layers are the same in each build"
needs_program nm
export LC_ALL=C

# none WHAT: there are no lines on stdin.
none() {
    local found
    found=$(cat)
    [[ ! $found ]] || fail "$1:"$'\n'"$found"
}

# symbols defined|undefined ARCHIVE...: those that are not static, once for each object.
symbols() {
    nm --extern-only "--$1-only" --format=posix "${@:2}" | awk 'NF > 1 { print $1 }' | sort
}

# A static link takes the first definition that it meets, and never sees a second.
layers=("$build"/{src/libordeal,src/libordeal_importers,mutators/libordeal_mutators,harness/libordeal_harness}.a)
symbols defined "${layers[@]}" | uniq -d | none "defined twice"

for ((i = 0; i + 1 < ${#layers[@]}; i++)); do
    symbols defined "${layers[@]:i+1}" >"$work/above"
    symbols undefined "${layers[i]}" | comm -12 - "$work/above" | none "${layers[i]##*/} uses a layer above it"
done

# Each layer's include path lacks those above it, so only a path of another form could reach them.
{ grep -rnE '#include ["<](.*\.\./|(mutators|harness|bench|tests)/)' src mutators harness || true; } |
    none "includes from outside the layer"

cc=$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")
for header in src/include/ordeal/*.h; do
    grep -q '^extern "C" {$' "$header" || fail "$header has no C linkage"
    for language in 'c -std=c11' 'c++ -std=c++11'; do
        # shellcheck disable=SC2086 # The language and its standard.
        expect 0 "${cc:-cc}" -x $language -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I src/include - \
            <<<"#include <ordeal/${header##*/}>"
    done
done

# What the headers declare as a function, the installed library has.
symbols defined "${layers[0]}" >"$work/library"
grep -hv '^typedef' src/include/ordeal/*.h | grep -oP '^[a-z][\w ]*[ *]\Kord_\w+(?=\()' | sort -u |
    comm -23 - "$work/library" | none "declared and not defined"

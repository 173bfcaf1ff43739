# shellcheck shell=bash
# What the tests of installing share. Their paths have spaces, as a user's may.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "installing is tested from the optimised build"
project="$work/my project"
origin=$work/origin.git

# Commits the files as they are now, in a repository at $origin.
publish() {
    local git=(git --git-dir "$origin" --work-tree . -c user.name=test -c user.email=)
    git init --quiet --bare --initial-branch main "$origin"
    "${git[@]}" add --all
    "${git[@]}" commit --quiet --no-gpg-sign --no-verify --message test
}

# away COMMAND...: runs it in $work, where the checkout and the build are empty folders. Only the
# cache of schemas is kept.
if unshare --map-root-user --mount true 2>/dev/null; then
    away() {
        mkdir -p "$work/cache" "$XDG_CACHE_HOME"
        # shellcheck disable=SC2016
        unshare --map-root-user --mount sh -ec '
            mount --bind "$XDG_CACHE_HOME" "$1/cache"
            mount -t tmpfs none "$2"
            mount -t tmpfs none "$PWD"
            cd "$1"
            XDG_CACHE_HOME=$1/cache
            shift 2
            exec "$@"' away "$work" "$build" "$@"
    }
else
    echo "skipped: hiding the checkout, which needs user namespaces"
    away() { (cd "$work" && "$@"); }
fi

# fuzzes PROGRAM [OPTION]...: a short campaign from the built-in seeds runs clean.
fuzzes() {
    rm -rf "$work/campaign"
    expect 0 away "$1" fuzz --corpus built-in --only arith --runs 200 --jobs 1 -o campaign "${@:2}"
    stats "$work/campaign" '.runs >= 200 and .accepted > 0'
}

make_project() {
    cp -r tests/install/project "$project"
    cp -r docs/example.c docs/plugin.c tests/tools/mock-opt tests/ods/include "$project"
    mkdir "$project/toy corpus" "$project/crashes"
}

configure_project() {
    expect 0 away cmake -S "$project" -B "$project/build" -G Ninja "$@"
}

builds() {
    expect 0 away cmake --build "$project/build" --target "$1"
}

runs_example() {
    expect 1 "$1"
    says out 'toy-divisor'
}

# The campaign finds the plugin's bug, and the finding is a test that fails until the bug is gone.
fuzzes_plugin() {
    local ctest=(away ctest --test-dir "$project/build" -R '^toy/')
    configure_project -DWITH_PLUGIN=ON -DTOY_DEFINITIONS=PLANT_BUG
    expect 1 away cmake --build "$project/build" --target fuzz-toy
    findings "$project/build/toy-out" 'any(.kind == "order")'
    cp -r "$project"/build/toy-out/findings/order-* "$project/toy corpus"
    builds all
    expect 8 "${ctest[@]}"
    says out 'toy/toy corpus/order-.*/repro.mlir .*Failed'
    configure_project -DTOY_DEFINITIONS=
    builds all
    expect 0 "${ctest[@]}"
    says out '0 tests failed out of 1$'
}

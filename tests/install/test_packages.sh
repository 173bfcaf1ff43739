#!/usr/bin/env bash
# The .deb and the tarball are whole, and run with no checkout.
# shellcheck source=tests/install/common.sh
source tests/install/common.sh
needs_program dpkg-shlibdeps

expect 0 cpack --config "$build/CPackConfig.cmake" -B "$work/packages"
dpkg-deb --extract "$work"/packages/ordeal_*.deb "$work/the deb"
mkdir "$work/the tarball"
tar -xf "$work"/packages/ordeal-*.tar.gz -C "$work/the tarball" --strip-components 1
prefix="$work/the deb/usr"
diff <(cd "$prefix" && find . | sort) <(cd "$work/the tarball" && find . | sort)

expect 0 dpkg-deb --field "$work"/packages/ordeal_*.deb
says out "^Version: $(ordeal --version | cut -d ' ' -f 2)$"
says out '^Depends: .*libexpat1.*libjansson4'
[[ ! -x $build/ordeal-mlir-worker ]] || says out '^Depends: .*libmlir-'

# The title holds the date on which it was made.
undated() { sed -E '/^\.TH /s/[0-9]{4}-[0-9]{2}-[0-9]{2}/DATE/'; }
cmp <(ordeal manual | undated) <(undated <"$prefix/share/man/man1/ordeal.1")
cmp <(ordeal completion) "$prefix/share/bash-completion/completions/ordeal"
[[ -x $prefix/share/doc/ordeal/ci/cluster && -x $prefix/share/doc/ordeal/ci/recipes/slurm ]] ||
    fail "the recipes are not installed"
diff -r corpus/seeds "$prefix/share/ordeal/seeds"
diff -r corpus/dictionaries "$prefix/share/ordeal/dictionaries"
[[ $(find "$prefix/share/ordeal" -mindepth 1 -maxdepth 1 | wc -l) == 2 ]] || fail "more of corpus/ is installed"

# Through a link, as from a folder on PATH.
ln -s "$work/the tarball/bin/ordeal" "$work/ordeal"
fuzzes "$work/ordeal"
fuzzes "$prefix/bin/ordeal"
with_seeds=$(jq .seeds "$work/campaign/stats.json")
expect 0 away "$prefix/bin/ordeal" fuzz --only arith --runs 1 --jobs 1 -o bare
stats "$work/bare" ".seeds < $with_seeds"

rm -r "$work/the tarball/share"
expect 2 away "$work/ordeal" fuzz --corpus built-in -o none
says err 'built-in seeds are missing'

[[ -x $build/libfuzzer/ordeal && -x $build/afl/ordeal-afl-harness ]] ||
    skip "the engines' harnesses are not built"
needs_program afl-fuzz
fuzzes "$prefix/bin/ordeal" --engine libfuzzer
fuzzes "$prefix/bin/ordeal" --engine afl
fuzzes "$prefix/bin/ordeal-asan"

needs_worker
fuzzes "$prefix/bin/ordeal" --target mlir

# The bounded proof, whose code is in tests/proof.
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.

part-proof() {
    cmake --build "$root/build" --target proof >"$out/proof.log" || { cat "$out/proof.log" >&2 && exit 2; }
    "$root/build/tests/proof/proof" faults | tee "$out/proof-faults.txt" | grep -E 'MISSED|were caught'
    "$root/build/tests/proof/proof" full
}

# shellcheck shell=bash
# A user's project for the recipes to work in: a tool with a crash, and tests that reach it.
# shellcheck source=tests/common.sh
source tests/common.sh
! is_sanitized || skip "the optimised build runs this, as the time goes on scripts"

# shellcheck disable=SC2034 # For the scripts.
root=$PWD
mkdir -p "$work/my project/test"
cp tests/tools/mock-opt "$work/my project/my opt"
cd "$work/my project" || exit
echo '"mock.fine"() : () -> ()' >test/fine.mlir
echo '"mock.rank"() : () -> ()' >test/rank.mlir
# It holds what a shell, GNU parallel and sbatch would each read into.
# shellcheck disable=SC2016,SC2034
target='./"my opt" --pipeline='\''a{} {1} {= die =}; $HOME %j'\'' "b\"c" \*'

# eventually COMMAND...: waits for it to succeed.
eventually() {
    for _ in {1..1200}; do
        ! "$@" || return 0
        sleep 0.1
    done
    fail "never true: $*"
}

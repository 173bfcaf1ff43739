#!/bin/bash
# The function that completes command lines in bash.
# shellcheck source=tests/common.sh
source tests/common.sh

ordeal completion >"$work/completion"
# shellcheck source=/dev/null
source "$work/completion"
[[ $(complete -p ordeal) == *'-F _ordeal '* ]] || fail "the function is not registered"
mkdir -p "$work/here/tests"
cd "$work/here"
touch 'two words.mlir' one.mlir
install /dev/null tests/my-opt

# offers WANTED WORD...: the last word may become just those lines, in any order.
offers() {
    local wanted=$1 offered
    COMP_WORDS=(ordeal "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY=(stale)
    set +e
    _ordeal
    set -e
    offered=$(printf '%s\n' "${COMPREPLY[@]}" | sort)
    [[ $offered == "$(sort <<<"$wanted")" ]] || fail "for '${*:2}', wanted $wanted, got $offered"
}

commands=$(ordeal --help | awk '/^  [a-z]/ { print $1 }')
offers "$commands" ''
offers "$commands" help ''
offers $'transform\ntriage' tr
offers --version --v
for command in $commands; do
    offers "$(ordeal "$command" --help | awk 'BEGIN { print "--help" } /^  --/ { print $1 }')" "$command" --
done
offers $'--time\n--timeout' fuzz -o out --ti

offers $'text\ndot' print --format ''
offers $'text\ndot' print --format =
offers json verify one.mlir --format = js
offers $'native\nlibfuzzer\nafl' fuzz --engine ''
offers drop-operand mutate --mutator drop-operan
offers "$(ordeal transform --list | cut -d ' ' -f 1)" transform --pass ''
offers $'self\nmlir' fuzz --target ''
offers tests/my-opt fuzz --target tests/m
offers '' fuzz --seed ''

offers $'tests\ntwo words.mlir' verify t
offers one.mlir verify --strict o
offers one.mlir fuzz --corpus o
offers tests verify -I t
offers '' nonsense ''

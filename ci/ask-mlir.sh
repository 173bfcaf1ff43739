# shellcheck shell=bash
# shellcheck disable=SC2154 # The script that sources this sets $mlir_opt and $work.
# Getting mlir-opt's verdicts, for ci/second-opinion and ci/irdl-opinion.

command -v "$mlir_opt" >/dev/null || {
    echo "$0: $mlir_opt is not installed; run ci/setup mlir" >&2
    exit 2
}
mlir_flags=()

# Prints "accepted", "refused" or "crashed" for each of the files, halving a batch that crashes.
ask() {
    local status=0
    awk 'FNR == 1 && NR > 1 { print "// -----" } 1' "$@" |
        timeout 120 "$mlir_opt" --allow-unregistered-dialect --split-input-file \
            --mlir-print-op-generic "${mlir_flags[@]}" >"$work/answer" 2>/dev/null || status=$?
    if ((status <= 1)); then
        awk 'function close_module() { print seen ? "accepted" : "refused"; seen = 0 }
             $0 == "// -----" { close_module(); next } NF { seen = 1 } END { close_module() }' \
            "$work/answer"
    elif (($# == 1)); then
        echo crashed
    else
        ask "${@:1:$#/2}"
        ask "${@:$#/2+1}"
    fi
}

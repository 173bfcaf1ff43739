#!/usr/bin/env bash
# mlir-opt refuses just the cases of the file tests that expect an error. A case may say
# "// mlir-opt differs: WHY", and then it must differ, or "// Not for mlir-opt: WHY".
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program mlir-opt-22

for file in tests/verify/*.mlir tests/dialects/*.mlir; do
    awk '$0 == "// -----" { hidden = 0 } /^\/\/ Not for mlir-opt/ { hidden = 1 }
        { print hidden ? "" : $0 }' "$file" >"$work/cases.mlir"
    # mlir-opt would call an unmet expectation an error. Lines keep their numbers.
    sed 's|// expected-error.*||' "$work/cases.mlir" >"$work/bare.mlir"
    status=0
    mlir-opt-22 --split-input-file --allow-unregistered-dialect "$work/bare.mlir" \
        >/dev/null 2>"$work/errors" || status=$?
    ((status <= 1)) || fail "mlir-opt-22 exited with $status on $file"

    awk -F : -v file="$file" '
        function close_case() {
            if (refused != (expects != differs)) {
                print file ":" start ": mlir-opt " (refused ? "refuses" : "accepts") " this case"
                status = 1
            }
            refused = expects = differs = 0
            start = FNR + 1
        }
        BEGIN { start = 1; refused = expects = differs = 0 }
        FILENAME == ARGV[1] { if ($4 == " error") errors[$2]; next }
        FNR in errors { refused = 1 }
        /expected-error/ { expects = 1 }
        /^\/\/ mlir-opt differs/ { differs = 1 }
        $0 == "// -----" { close_case() }
        END { close_case(); exit status }' "$work/errors" "$work/cases.mlir" ||
        fail "mlir-opt-22 disagrees on $file"
done

#!/bin/bash
# SARIF and JUnit. The schemas are not ours to ship: see docs/diagnostics.md for how to supply them.
# shellcheck source=tests/common.sh
source tests/common.sh
needs_program xmllint

schemas=${ORDEAL_SCHEMAS:+$(realpath "$ORDEAL_SCHEMAS")}
[[ $schemas ]] || echo "skipped in part: ORDEAL_SCHEMAS is not set, so only the structure is checked"

# sarif STATUS FILTER ARGUMENT...: the filter is true of the run.
sarif() {
    expect "$1" ordeal "${@:3}" --format sarif
    iconv -f UTF-8 -t UTF-8 "$work/out" >/dev/null || fail "it is not UTF-8"
    json 'length == 1 and (.[0] | .version == "2.1.0" and (.runs | length) == 1)'
    # shellcheck disable=SC2016 # jq's variable.
    json '.[0].runs[0] | .tool.driver.rules as $rules | ($rules | unique_by(.id) | length) == ($rules | length)
        and all(.results[]; $rules[.ruleIndex].id == .ruleId and .message.text != "" and
            (.locations[0].physicalLocation | .region.startLine > 0 and
                (.artifactLocation.uri | test("^(file://)?([A-Za-z0-9/._~-]|%[0-9A-F]{2})+$"))))'
    json "def place: .locations[0].physicalLocation; .[0].runs[0] | $2"
    [[ -z $schemas ]] || jsonschema -i "$work/out" "$schemas/sarif-schema-2.1.0.json" ||
        fail "the SARIF of '${*:3}' breaks its schema"
}

xpath() {
    [[ $(xmllint --xpath "boolean($1)" "$work/out") == true ]] && return
    head -n 30 "$work/out" | cut -c 1-300 >&2
    fail "not true of the output: $1"
}

# junit STATUS XPATH ARGUMENT...
junit() {
    expect "$1" ordeal "${@:3}" --format junit
    xpath '/testsuites[@tests = count(*/testcase) and @failures = count(*/testcase/failure)]/testsuite'
    xpath 'not(//testsuite[@tests != count(testcase) or @failures != count(testcase/failure) or
        @skipped != count(testcase/skipped)])'
    xpath "$2"
    [[ -z $schemas ]] || xmllint --noout --schema "$schemas/junit-10.xsd" "$work/out" ||
        fail "the JUnit of '${*:3}' breaks its schema"
}

cp corpus/dumps/strip-mined.xml "$work"
cd "$work"
here=$(pwd -P)

# ---- verify ----

mkdir in
hostile=$'in/a b#%:<&">\x01\xff.mlir'
cat >"$hostile" <<'END'
"x.fine"() : () -> ()
// -----
"func.func"() <{function_type = () -> i32, sym_name = "f"}> ({
  "x.é"() : () -> ()  "func.return"() {a = "]]></failure><script>```"} : () -> ()
}) : () -> ()
"func.call"() <{callee = @"{0}[a](b)"}> : () -> ()
// -----
END
printf '\0\xff\x1b[2J\xef\xbf\xbe\n' >>"$hostile"
ordeal generate >valid.mlir

expect 1 ordeal verify in --format json
wanted=$(jq -sc '[.[].diagnostics[] | [.code, .line]]' out)
json '.[1].diagnostics[0] | .code == "return-mismatch" and .column == 24'
sarif 1 "[.results[] | [.ruleId, (place | .region.startLine)]] == $wanted"' and
    all(.results[]; .level == "error" and (place | .artifactLocation.uri == "in/a%20b%23%25%3A%3C%26%22%3E%01%FF.mlir")) and
    (.results[0] | (place | .region.startColumn == 23) and
        (.message.markdown | startswith("````\n") and contains("<script>```") and contains("note: "))) and
    (.results[1].message.text | contains("{{0}}\\[a\\](b)"))' verify "$here/./in"
says err '^3 modules: 2 failed'
junit 1 "count(//failure) = $(jq length <<<"$wanted") and count(//testcase[not(*)]) = 1 and not(//script) and
    //testsuite/@name = 'in/a b#%:<&\">??.mlir' and
    //failure[@type = 'return-mismatch' and contains(., ':4:24: error') and contains(., ']]></failure><script>')]" verify in

(cd in && expect 1 ordeal verify "$here/strip-mined.xml" --format sarif)
json '.[0].runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri | startswith("file:///")'
sarif 0 '.results == []' verify valid.mlir
junit 0 'count(//testcase) = 1 and not(//testcase/*)' verify valid.mlir
sarif 2 '.results == []' verify missing.mlir
junit 2 'not(//testcase)' verify missing.mlir
expect 2 ordeal verify valid.mlir --trace --format sarif

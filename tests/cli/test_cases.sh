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

mock=$PWD/tests/tools/mock-opt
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
# shellcheck disable=SC2016 # Backticks of Markdown.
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

echo '"ideal.graph"() ({^nodes:}) {mach} : () -> ()' >machine.mlir
sarif 0 '.results == [] and (.invocations[0].toolExecutionNotifications | length == 1)' verify machine.mlir
junit 0 'count(//testcase) = 1 and //skipped' verify machine.mlir

# ---- Campaigns and replays ----

! is_sanitized || exit 0 # The time goes on starting the target.
mkdir crashers
echo '"mock.rank"() : () -> ()' >crashers/$'<a>&\xff.mlir'
echo '"mock.fine"() : () -> ()' >crashers/fine.mlir
cat >tool <<END
#!/bin/bash
printf 'note: ]]></failure><script>{0} \\\\0\\\\33[2J\\\\377\\\\n' >&2
exec $(printf %q "$mock")
END
chmod +x tool
out=$'o <&"\xff'
fuzz=(fuzz --target ./tool --corpus crashers --runs 1 --jobs 1 -o "$out")

# cases STATUS FILTER XPATH ARGUMENT...
cases() {
    sarif "$1" "$2" "${@:4}"
    junit "$1" "not(//script) and $3" "${@:4}"
}

is_failing='.results | length == 1 and (.[0] | .ruleId == "crash" and .level == "error" and
    (.suppressions | length == 0) and (.partialFingerprints["ordealSignature/v1"] | test("RankOp")))'
one_failure='count(//failure) = 1 and //failure[@type = "crash" and contains(., "RankOp")]'
cases 1 "($is_failing)"' and (.results[0] | place | .artifactLocation.uri |
    test("^o%20%3C%26%22%FF/findings/crash-.*/repro.mlir$"))' "$one_failure" "${fuzz[@]}"
cases 0 "$is_failing" "$one_failure" report "$out"
cases 1 "$is_failing" "$one_failure" merge "$out" -o merged
cases 1 "$is_failing" "$one_failure" triage crashers --target ./tool -o triaged
cases 1 "$is_failing" "$one_failure and //failure[contains(., '<script>')]" replay crashers --target ./tool

# A talkative target's log is cut.
cat >talker <<END
#!/bin/bash
seq -f 'note: line %g' 5000 >&2
exec $(printf %q "$mock")
END
chmod +x talker
cases 1 '.results[0].message.markdown | length < 9000 and contains("\n...\n")' \
    '//failure[contains(., "note: line") and string-length(.) < 17000]' replay crashers --target ./talker

# An alert is the same one, whichever file shows it.
hashes=$(for command in 'report merged' 'replay crashers --target ./tool'; do
    # shellcheck disable=SC2086
    ordeal $command --format sarif 2>/dev/null | jq .runs[0].results[0].partialFingerprints.primaryLocationLineHash || true
done | uniq -d)
[[ $hashes == \"*:1\" ]] || fail "the fingerprints differ"

expect 0 ordeal replay "$out" --target ./tool --known known --update-known
cases 0 '.results | length == 1 and (.[0] | .baselineState == "unchanged" and .suppressions[0].kind == "external")' \
    'not(//failure) and //skipped[starts-with(@message, "known")]' "${fuzz[@]}" --known known
echo '"mock.body"() : () -> ()' >crashers/body.mlir
cases 1 '[.results[] | [.baselineState, (.suppressions | length)]] | sort == [["new", 0], ["unchanged", 1]]' \
    'count(//failure) = 1 and count(//skipped) = 1' replay crashers --target ./tool --known known
MOCK_FIXED=1 cases 0 '.results == []' 'not(//failure | //skipped) and //system-out[starts-with(., "fixed")]' \
    replay --target ./tool --known known

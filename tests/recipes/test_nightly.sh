#!/bin/bash
# The shell steps of ci/recipes/nightly.yml that use ordeal, over three nights.
# shellcheck source=tests/recipes/project.sh
source tests/recipes/project.sh

workflow=$root/ci/recipes/nightly.yml
while read -r name value; do
    export "${name%:}=$value"
done < <(sed -n '/^env:/,/^$/{/^  [A-Z]/p}' "$workflow")
ordeal irdl --dialect "$toy" >toy.mlir
export TARGET=$target DIALECT=toy.mlir PATH=$work/bin:$PATH program=$build/ordeal
export GITHUB_RUN_ID=98765432109 GITHUB_STEP_SUMMARY=$work/summary
mkdir "$INCLUDE" "$work/bin"
# A night ends after a count of runs, as a time would depend on the load.
cat >"$work/bin/ordeal" <<'END'
#!/bin/bash
[[ $1 != fuzz ]] || set -- "$@" --runs 4 --jobs 1
exec "$program" "$@"
END
chmod +x "$work/bin/ordeal"

step() {
    awk -v id="$1" '/^      [-#]/ { is_wanted = is_script = 0 } is_wanted && is_script { print substr($0, 11) }
        $1 == "id:" && $2 == id { is_wanted = 1 } $1 == "run:" { is_script = 1 }' "$workflow" >"$work/step"
    [[ -s $work/step ]] || fail "there is no step $1"
    bash --noprofile --norc -eo pipefail "$work/step"
}

# night STATUS FILTER: the filter is true of the results that go to code scanning.
night() {
    rm -rf ordeal-results "$GITHUB_STEP_SUMMARY"
    expect "$1" step fuzz
    for id in report draft minimise; do
        expect 0 step $id
    done
    for file in ordeal-results/{report.html,junit.xml,"$KNOWN"} "$GITHUB_STEP_SUMMARY"; do
        [[ -s $file ]] || fail "$file is empty"
    done
    expect 0 cat ordeal-results/ordeal.sarif
    json ".[0].runs[0].results | $2"
}

night 1 'any(.ruleId == "crash") and all(.level == "error")'
cp "ordeal-results/$KNOWN" .
night 0 'any(.ruleId == "crash") and all(.suppressions | length == 1)'
MOCK_FIXED=1 night 0 'all(.ruleId != "crash")'

#!/usr/bin/env bash
# report.html in headless Chromium, from file://.
# shellcheck source=tests/common.sh
source tests/common.sh
is_sanitized && skip "the page is the same in each build"
needs_program chromium
needs_program chromedriver
needs_program curl
source tests/report/folders.sh
source tests/report/browser.sh

driver='' campaign=''
trap 'set +e; [[ ! $campaign ]] || kill "$campaign"; [[ ! $driver ]] || stop_browser; rm -rf "$work"' EXIT
start_browser

shown='seen("#list > details").map(e => e.id.replace("finding-", "")).join(" ")'
# As a phone would, the browser lays the page out wider than the screen if it must.
fits_a_phone() {
    devtools Emulation.setDeviceMetricsOverride '{"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": true}'
    gives '(seen("details").forEach(e => e.open = true), [innerWidth, document.documentElement.scrollWidth,
        seen("#list, figure").some(e => e.scrollWidth > e.clientWidth)])' '[375,375,false]'
    devtools Emulation.clearDeviceMetricsOverride '{}'
}

# Of 1,000 findings the urgent come first, and the rest are there for the asking.
crowded_folder "$work/crowded"
expect 0 ordeal report "$work/crowded"
visit "$work/crowded"
gives "[all('#list > details').length, seen('#list > details').length]" '[1000,50]'
gives "$shown.split(' ').slice(0, 5).join(' ')" '"f999 f257 f507 f757 f7"'
click '#shown button'
gives 'seen("#list > details").length' 1000

# Each word must be somewhere in a finding, open or not.
press '[name=text]' 'NEEDLE864_'
gives "[$shown, one('#shown').innerText.trim()]" '["f864","1 of 1000 findings match."]'
press '[name=text]' ' frame865_'
gives "$shown" '""'
click '[type=reset]'
press '[name=text]' 'wombat d3.op1443'
gives 'seen("#coverage tbody tr").map(e => e.cells[2].textContent)' '["operand 1443 must be a wombat"]'
click '[type=reset]'

# Filters add up, narrow the coverage too, and outlast a reload.
click '[name=kind] [value=hang]'
gives 'seen("#list > details").length' 10
click '[name=dialect] [value=d23]'
drive /refresh '{}'
gives "$shown" '"f103 f303 f503 f703 f903"'
gives 'seen("#coverage summary small").map(e => e.textContent)' '["1 of 40","5 of 200","65 of 2,600"]'
click '[type=reset]'
click '[name=state] [value=new]'
gives "$shown" '"f257 f507 f757 f7"'
click '#tallies summary'
click '#tallies [data-dialect=d3][data-kind=hang]'
gives "$shown" '"f203 f3 f403 f603 f803"'
visit "$work/crowded" '?state=fixed'
gives "$shown" '""'
visit "$work/crowded" '#finding-f9'
gives 'seen("#list > [open]").map(e => e.id)' '["finding-f9"]'
fits_a_phone
console 'length == 0'

# Hostile text makes no element, attribute or link, so the policy has nothing to stop.
hostile='"'\''></title></pre></select></svg></script><script>ran=1</script><img src=x onerror=ran=1>&lt;%s%n'
hostile+=$(printf 'w%.0s' {1..120})
hostile_folder "$work/hostile" "$hostile"
expect 0 ordeal report "$work/hostile"
visit "$work/hostile"
gives '[typeof ran, all("script").length, all("img, [src], [onerror]").length]' '["undefined",1,0]'
gives "[one('#list strong').textContent, one('#list > details').dataset.dialect, one('.path b').textContent,
    one('[name=dialect]').options[1].value].every(text => text === $(quoted "$hostile"))" true
gives 'all("a").every(a => /^(#|findings\/)[\w%./-]+$/.test(a.getAttribute("href")))' true
fits_a_phone
console 'length == 0'
evaluate 'document.body.append(Object.assign(document.createElement("script"), {text: "ran = 1"}))'
gives 'typeof ran' '"undefined"'
console 'any(test("Content Security Policy"))'

# pastes FILE SELECTOR: what that button copies is pasted as the file's bytes.
pastes() {
    evaluate "void (copied = new Promise(done => new MutationObserver(done).observe(one('$2'), {attributes: true})))"
    click "$2"
    evaluate 'copied.then(() => document.body.append(document.createElement("textarea")))'
    press 'textarea:last-of-type' '\uE009v'
    evaluate 'one("textarea:last-of-type").value'
    jq -j .value "$work/answer" | cmp - "$1" || fail "$2 copied $(cat "$work/answer")"
}
visit "$work/hostile"
click '#list summary'
pastes "$work"/hostile/findings/*/repro.mlir '.copy[title$=Reproducer]'
evaluate 'Object.defineProperty(navigator, "clipboard", {value: undefined}) && null'
pastes <(printf %s "$hostile") '.copy[title$=Command]'

# All text stands out from what is behind it, by WCAG's ratio, on a light page and on a dark one.
contrast='(() => {
    const light = colour => colour.match(/[\d.]+/g).slice(0, 3).reduce((sum, c, i) =>
        sum + [0.2126, 0.7152, 0.0722][i] * (c <= 10 ? c / 3294 : ((c / 255 + 0.055) / 1.055) ** 2.4), 0.05);
    const behind = e => (c => c.startsWith("rgba") ? behind(e.parentElement) : light(c))(getComputedStyle(e).backgroundColor);
    const faint = seen("body *").filter(e => e.firstChild instanceof Text &&
        Math.abs(Math.log(light(getComputedStyle(e).color) / behind(e))) < Math.log(4.5));
    return [behind(document.body) > 0.5 ? "light" : "dark", ...faint.map(e => e.tagName)].join() })()'
for scheme in light dark; do
    devtools Emulation.setEmulatedMedia "{\"features\": [{\"name\": \"prefers-color-scheme\", \"value\": \"$scheme\"}]}"
    gives "$contrast" "\"$scheme\""
done
console 'length == 0'

# With no script every finding shows, and no control that would do nothing.
devtools Emulation.setScriptExecutionDisabled '{"value": true}'
visit "$work/crowded"
gives '[seen("#list > details").length, seen("button, input, select").length]' '[1000,0]'
devtools Emulation.setScriptExecutionDisabled '{"value": false}'

# A campaign's page has a finding while it runs, and says when it has ended.
printf '// mutator: by-hand claim: valid\n"arith.addi"() : () -> ()\n' >"$work/false.mlir"
"$build/ordeal" fuzz --corpus "$work/false.mlir" --only arith --jobs 1 -o "$work/live" >"$work/live.log" 2>&1 &
campaign=$!
until grep -qs 'id="finding-' "$work/live/report.html"; do
    kill -0 "$campaign" || fail "the campaign ended: $(cat "$work/live.log")"
    sleep 0.1
done
state='[one("header p").lastChild.className, one("h1").textContent, seen("polyline").length]'
visit "$work/live"
gives "$state" '["running","1 finding.",3]'
kill "$campaign"
wait "$campaign" || (($? == 1))
campaign=''
drive /refresh '{}'
gives "$state" '["ended","1 finding.",3]'
fits_a_phone
console 'length == 0'

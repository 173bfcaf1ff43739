# shellcheck shell=bash
# Headless Chromium, driven through ChromeDriver on loopback. Source tests/common.sh first.
# shellcheck disable=SC2154 # common.sh sets $work.

# drive PATH JSON: the answer is left in $work/answer.
drive() {
    curl -sS --fail-with-body --noproxy '*' --max-time 300 -o "$work/answer" --data-binary "$2" "$session$1" ||
        fail "ChromeDriver refused $2: $(head -c 600 "$work/answer")"
}

stop_browser() {
    curl -s --noproxy '*' --max-time 60 -X DELETE -o /dev/null "${session:-}" || true
    kill "$driver" && wait "$driver"
}

start_browser() {
    local port='' flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --disable-dev-shm-usage "--user-data-dir=$work/profile")
    ((EUID != 0)) || flags+=(--no-sandbox)
    : >"$work/driver.log"
    HOME=$work XDG_CACHE_HOME=$work TMPDIR=$work chromedriver --port=0 >"$work/driver.log" 2>&1 &
    driver=$!
    until [[ $port ]]; do
        sleep 0.1
        kill -0 "$driver" || fail "ChromeDriver did not start: $(cat "$work/driver.log")"
        port=$(sed -n 's/.*started successfully on port \([0-9]*\)\..*/\1/p' "$work/driver.log")
    done
    session=http://127.0.0.1:$port/session
    drive '' "$(printf '%s\n' "${flags[@]}" | jq -Rn --arg binary "$(command -v chromium)" '{capabilities:
        {alwaysMatch: {timeouts: {script: 240000}, "goog:loggingPrefs": {browser: "ALL"},
                       "goog:chromeOptions": {$binary, args: [inputs]}}}}')"
    session+=/$(jq -r .value.sessionId "$work/answer")
}

# quoted TEXT: as a string of JSON. jq would take longer to start than the browser to answer.
quoted() {
    local text=${1//\\/\\\\}
    text=${text//\"/\\\"}
    printf '"%s"' "${text//$'\n'/\\n}"
}

# devtools COMMAND PARAMETERS
devtools() {
    drive /goog/cdp/execute "{\"cmd\": \"$1\", \"params\": $2}"
}

# visit FOLDER [QUERY]
visit() {
    drive /url "{\"url\": $(quoted "file://$1/report.html${2:-}")}"
}

# evaluate EXPRESSION: it may use one(SELECTOR), all(SELECTOR), and seen(SELECTOR) for those that show.
evaluate() {
    drive /execute/sync "{\"args\": [], \"script\": $(quoted "const one = s => document.querySelector(s),
        all = s => [...document.querySelectorAll(s)], seen = s => all(s).filter(e => e.checkVisibility());
        return $1")}"
}

# gives EXPRESSION JSON: the JSON is compact.
gives() {
    evaluate "$1"
    [[ $(<"$work/answer") == "{\"value\":$2}" ]] || fail "$1 gave $(head -c 600 "$work/answer"), not $2"
}

# act SELECTOR ACTION JSON
act() {
    evaluate "(e => (e.scrollIntoView({block: 'center'}), e))(one($(quoted "$1")))"
    drive "/element/$(cut -d '"' -f 6 "$work/answer")/$2" "$3"
}

click() {
    act "$1" click '{}'
}

# press SELECTOR KEYS: the keys are the inside of a string of JSON.
press() {
    act "$1" value "{\"text\": \"$2\"}"
}

# console FILTER: jq's filter is true of the messages since the last call.
console() {
    drive /se/log '{"type": "browser"}'
    jq -e "[.value[].message] | $1" "$work/answer" >/dev/null || fail "not true of $(cat "$work/answer"): $1"
}

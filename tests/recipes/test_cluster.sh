#!/bin/bash
# ci/cluster, with an sshd on loopback for each of three workers.
# shellcheck source=tests/recipes/project.sh
source tests/recipes/project.sh
PATH+=:/usr/sbin
for program in sshd ssh parallel rsync pgrep; do
    needs_program $program
done

# Stopped first, so that none starts another on the way.
kill_tree() {
    local child
    kill -STOP "$1" 2>/dev/null || return 0
    for child in $(pgrep -P "$1"); do
        kill_tree "$child"
    done
    kill -KILL "$1" 2>/dev/null || true
}

declare -A started
trap 'for pid in "${started[@]}"; do kill_tree "$pid"; done; rm -rf "$work"' EXIT

export HOME=$work
((EUID != 0)) || mkdir -p /run/sshd # As root, sshd does not start without it.
ssh-keygen -q -t ed25519 -N '' -f "$work/host"
ssh-keygen -q -t ed25519 -N '' -f "$work/user"
echo "worker $(<"$work/host.pub")" >"$work/known_hosts"
cat >"$work/ssh config" <<END
HostName 127.0.0.1
HostKeyAlias worker
KexAlgorithms curve25519-sha256
IdentityFile $work/user
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile $work/known_hosts
GlobalKnownHostsFile /dev/null
END

has_settled() {
    grep -Eqs 'Server listening|Cannot bind any' "$1"
}

start_worker() {
    local home=$work/$1 port
    mkdir "$home"
    for _ in {1..20}; do
        port=$((20000 + RANDOM % 10000))
        cat >"$home/sshd_config" <<END
ListenAddress 127.0.0.1:$port
HostKey $work/host
AuthorizedKeysFile $work/user.pub
AuthenticationMethods publickey
StrictModes no
PidFile none
PermitUserRC no
SetEnv HOME=$home TMPDIR=$home WORKER=$1
ForceCommand cd && exec bash -c "\$SSH_ORIGINAL_COMMAND"
END
        "$(command -v sshd)" -D -f "$home/sshd_config" -E "$home/log.$port" &
        started[$1]=$!
        disown
        eventually has_settled "$home/log.$port"
        grep -q 'Server listening' "$home/log.$port" || continue
        printf 'Host %s\nPort %d\n' "$1" $port >>"$work/ssh config"
        return
    done
    fail "sshd found no free port"
}
for worker in a b c; do
    start_worker $worker
done
ssh -F "$work/ssh config" -o BatchMode=yes a true || skip "sshd does not let this user in"

# It notes who takes which shard. b in the first round and c in the second fuzz until they are killed.
cat >"$work/ordeal" <<END
#!/bin/bash
if [[ \${WORKER:-} ]]; then
    shard=\${*: -3:1} out=\${*: -1}
    echo "\$WORKER \$shard \$(ls "\$out/findings" 2>/dev/null | wc -l)" >>$work/shards
    if [[ \$WORKER\$shard == @(b?/3|c?/2) && ! -e $work/\$WORKER/doomed ]]; then
        echo "\$\$ \$out" >$work/\$WORKER/doomed
        set -- "\$@" --runs 1000000000 --corpus $work/\$WORKER/more.mlir
    fi
fi
exec $(printf %q "$build/ordeal") "\$@"
END
chmod +x "$work/ordeal"
echo '"mock.overflow"() : () -> ()' >"$work/b/more.mlir"
echo '"mock.body"() : () -> ()' >"$work/c/more.mlir"

cluster() {
    "$root/ci/cluster" --ssh-config "$work/ssh config" --ordeal "$work/ordeal" "$@"
}

# has_found WORKER SIGNATURE: sets `pid` to that of its campaign.
has_found() {
    local out
    read -r pid out 2>/dev/null <"$work/$1/doomed" && grep -qs "$2" "$out"/findings/*/finding.json
}

cluster --worker a --worker b --worker c --rounds 2 -o 'the out' -- \
    --target "$target" --corpus test --runs 2 --jobs 1 >"$work/out" 2>"$work/err" &
started[cluster]=$!
# All of b dies; of c, only the campaign.
eventually has_found b OverflowOp
kill_tree "${started[b]}"
eventually has_found c BodyOp
kill_tree "$pid"
status=0
wait "${started[cluster]}" || status=$?
unset 'started[b]' 'started[cluster]'
((status == 1)) || fail "it exited with $status: $(<"$work/err")"

says err 'round 1 of 2, on 3 of 3 workers'
says err 'round 2 of 2, on 2 of 3 workers'
says out 'RankOp'
[[ $(awk '$1 != "b" && /\/3/ { print $2 }' "$work/shards" | sort | xargs) == '1/3 2/3 3/3' &&
    $(awk '$1 == "a" && /\/2/ { print $2 }' "$work/shards" | sort | xargs) == '1/2 2/2' ]] ||
    fail "the shards of the dead were not done again: $(<"$work/shards")"
! grep '/2 0$' "$work/shards" || fail "the second round did not start from the findings of the first"
findings 'the out' '[.[] | select(.kind == "crash") | .signature] |
    length == 2 and any(test("RankOp")) and any(test("BodyOp"))'
[[ $(jq -r .target 'the out/stats.json') == "$target" ]] || fail "the target was changed on its way"
left=$(find "$work"/[ac] -name '*.tar' -o -name 'out.*')
[[ -z $left ]] || fail "left on a worker: $left"

expect 0 cluster --worker a -o clean -- --target cat --corpus test --runs 2 --jobs 1
expect 2 cluster --worker a -o partial -- --target cat --corpus test --corpus missing --runs 2 --jobs 1
expect 2 cluster --worker a --chdir "$work/nowhere" -o none -- --runs 1
says err 'no worker could fuzz'
expect 2 cluster --worker b -o none -- --runs 1
says err 'no worker answers'
expect 2 cluster --worker a -o none -- --runs 1 --taget cat
says err 'did you mean'
expect 2 cluster --worker a -o none -- --target cat
says err 'a round must end'

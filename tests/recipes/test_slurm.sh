#!/bin/bash
# ci/recipes/slurm, with an sbatch that only notes what it is given. The test then plays the scheduler.
# shellcheck source=tests/recipes/project.sh
source tests/recipes/project.sh

export ORDEAL=$build/ordeal queue=$work/queue PATH=$work/bin:$PATH
mkdir "$work/bin" "$queue"
cat >"$work/bin/sbatch" <<'END'
#!/bin/bash
jobs=("$queue"/*.job)
[[ -e ${jobs[0]} ]] || jobs=()
id=$((${#jobs[@]} + 1))
while [[ $1 == --* ]]; do
    echo "$1" >>"$queue/$id.flags"
    shift
done
printf '%q ' "$@" >"$queue/$id.job"
echo "$id;cluster"
END
chmod +x "$work/bin/sbatch"

has_flag() {
    grep -qx -- "$2" "$queue/$1.flags" || fail "job $1 lacks $2"
}

# job ID [TASK]
job() {
    SLURM_ARRAY_JOB_ID=$1 SLURM_ARRAY_TASK_ID=${2:-} SLURM_CPUS_PER_TASK=1 bash "$queue/$1.job"
}

expect 0 "$root/ci/recipes/slurm" 2 3 'the out' --target "$target" --corpus test --runs 2
says out '^6$'
has_flag 1 --array=1-2
! grep dependency "$queue/1.flags" || fail "the first job waits"
for id in {2..6}; do
    has_flag "$id" --dependency=afterany:$((id - 1))
done

expect 0 job 1 1
expect 0 job 1 2
stats 'the out.shards/1-2' '.shard == "2/2"'
expect 1 job 2
findings 'the out' 'map(select(.kind == "crash")) | length == 1'
[[ $(jq -r .target 'the out/stats.json') == "$target" ]] || fail "the target was changed on its way"
[[ -z $(ls 'the out.shards') ]] || fail "the shards were left"

# One task never starts.
runs=$(jq .runs 'the out/stats.json')
expect 0 job 3 2
expect 1 job 4
stats 'the out' ".runs > $runs"

rm 'my opt'
expect 2 job 5 1
expect 2 job 6
says err 'a shard could not do its job'

expect 2 "$root/ci/recipes/slurm" 2 1 out --taget cat
[[ ! -e $queue/7.job ]] || fail "a mistyped option reached the queue"

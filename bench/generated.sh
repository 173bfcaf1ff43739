# The campaigns from generated input alone that the parts `switches` and `coverage` share.
# shellcheck shell=bash disable=SC2154,SC2034 # ci/bench sets the variables, and the parts use these.

# The generator makes many programs of buf, spec, ideal or transform only when --only names the dialect. Some
# checks of the verifier are for fields and effects that only a loaded dialect has.
generated_subjects=(all spec buf ideal transform loaded)

# generated_campaign SUBJECT FOLDER: sets `campaign` to the command. GENERATED_RUNS scales them all.
generated_campaign() {
    local runs=${GENERATED_RUNS:-60000}
    rm -rf "$2"
    campaign=(fuzz --jobs 1 --seed "${BENCH_SEED:-0}" --timeout 600 -o "$2")
    case $1 in
    all) campaign+=(--runs "$runs") ;;
    transform) campaign+=(--runs $((runs / 10)) --only transform --dialect "$root/build/careless.so") ;;
    loaded)
        campaign+=(--runs $((runs / 20)) --only toy --dialect "$root/build/toy.so")
        campaign+=(--only s --dialect "$root/tests/irdl/shapes.irdl")
        ;;
    *) campaign+=(--runs $((runs / 10)) --only "$1") ;;
    esac
}

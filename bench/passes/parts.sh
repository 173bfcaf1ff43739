# Large graphs, the passes on buffers, and the specialiser.
# shellcheck shell=bash disable=SC2154 # ci/bench sets the variables.

# scale SHAPE FORMAT ARGUMENT...: a million nodes, beside a tenth of that.
scale() {
    local nodes
    for nodes in 100000 1000000; do
        awk -v shape="$1" -v format="${2/generic/text}" -v n=$nodes -f "$root/tests/ideal/shapes.awk" >"$out/graph"
        [[ $2 != generic ]] || { "$ordeal" print "$out/graph" >"$out/printed" && mv "$out/printed" "$out/graph"; }
        cost "${@:3}" "$out/graph"
    done | growth "$*"
    rm "$out/graph"
}

part-graphs() {
    echo "Ideal graphs of 100,000 and of 1,000,000 nodes, and the growth of time and memory:"
    scale program xml verify
    scale program text verify
    scale program generic verify
    scale switch text verify
    scale broken text verify
    scale program text transform --pass ideal-optimise
}

# Runs the first function of a generated program: a pointer gets 64 numbers, and a dynamic extent is 3.
finishes() {
    local entry arguments
    entry=$(grep -om 1 '"f[0-9]*"' "$1" | tr -d '"')
    read -ra arguments < <(grep -m 1 function_type "$1" |
        sed -E 's/.*= \((.*), [a-z0-9]+, index, .*/\1/; s/!buf.ptr<[^!]*/!64:1 /g; s/!buf[^!]*-1[^!]*/!3:1 /g; s/!buf[^!]*/1 /g; s/!//g')
    "$ordeal" run "$1" --entry "$entry" "${arguments[@]}" 3 "$2" 0 >/dev/null
}

generated_buffers() {
    local count=1000 finished=0 seed pass
    for ((seed = 0; seed < count; seed++)); do
        "$ordeal" generate --only buf --seed $seed | "$ordeal" print - >"$out/program.mlir"
        ! finishes "$out/program.mlir" $seed || ((++finished))
        ((!seed)) || echo '// -----'
        cat "$out/program.mlir"
    done >"$out/programs.mlir"
    echo "Of $count generated programs on buffers, $finished run to their end. A pass changes:"
    for pass in $("$ordeal" transform --list | awk '/^buf-/ { print $1 }'); do
        "$ordeal" transform "$out/programs.mlir" --pass "$pass" | awk -v pass="$pass" '
            FNR == 1 { at = 0 } $0 == "// -----" { at++; next } { text[NR == FNR, at] = text[NR == FNR, at] $0 }
            END { for (; at >= 0; at--) changed += text[0, at] != text[1, at]; printf "  %-20s %d\n", pass, changed }
        ' "$out/programs.mlir" -
    done
}

# time_to_find PROGRAM DIALECT SEED: seconds from the start of a campaign until its first finding is
# reduced and saved.
time_to_find() {
    local started=$EPOCHREALTIME
    rm -rf "$out/planted"
    taskset -c "$core" "$1" fuzz --only "$2" --time 60 --seed "$3" -o "$out/planted" >/dev/null 2>&1 &
    while kill -0 $! 2>/dev/null && ! compgen -G "$out/planted/findings/miscompile-*" >/dev/null; do
        sleep 0.1
    done
    if compgen -G "$out/planted/findings/miscompile-*" >/dev/null; then
        awk -v from="$started" -v to="$EPOCHREALTIME" 'BEGIN { printf " %.1f", to - from }'
    else
        echo -n ' never'
    fi
    kill $! 2>/dev/null || true
    wait $! || true
}

# planted DIALECT
planted() {
    local faulty seed
    "$root/ci/build" --tests asan
    echo "Seconds to find and reduce a planted bug under ASan and UBSan, with each of five seeds:"
    for faulty in "$root/build/asan/planted/$1"/*; do
        printf '  %-20s' "${faulty##*/}"
        for seed in 0 1 2 3 4; do time_to_find "$faulty" "$1" $seed; done
        echo
    done
}

part-buffers() {
    local shape count
    generated_buffers
    planted buf
    echo "All the passes on 10,000 and on 100,000 buffers, and the growth of time and memory:"
    for shape in chain slots nest wide; do
        for count in 10000 100000; do
            awk -v shape=$shape -v n=$count -f "$root/tests/buf/shapes.awk" >"$out/program.mlir"
            # shellcheck disable=SC2046 # Each is a word.
            cost transform $("$ordeal" transform --list | awk '/^buf-/ { print "--pass", $1 }') "$out/program.mlir"
        done | growth $shape
    done
}

part-spec() {
    local shape count
    planted spec
    echo "The specialiser on 5,000 and on 50,000 parts, and the growth of time and memory:"
    for shape in checks calls loops ifs stores; do
        for count in 5000 50000; do
            awk -v shape=$shape -v n=$count -f "$root/tests/spec/shapes.awk" >"$out/program.mlir"
            cost transform --pass specialise "$out/program.mlir"
        done | growth $shape
    done
}

# Reads bugs.txt, and then lines of ENGINE SEED and what `race` prints. Fails if a seed shows a bug,
# or if the sound build has failed.

BEGIN {
    ALL = split("native libfuzzer afl plain-libfuzzer plain-afl", engines)
    OURS = 3
    LEAST = 0.01 # The clock of a process tree is no finer.
}

NR == FNR {
    names[++count] = $1
    kinds[count] = $2
    next
}

$4 == "loading" {
    campaigns[$1]++
    loading[$1] += $5
    runs[$1] += $6
    next
}

!$3 || $4 == "seed" {
    faults = faults sprintf("  %s, seed %d: %s\n", $1, $2,
                            $3 ? "a seed shows " names[$3] : "the sound build fails on 0.mlir")
    next
}

$4 == "none" {
    caps[$1] = $5
    next
}

{
    is_seen[$3] += $1 !~ /^plain/
    for (i = ++finds[$3, $1]; i > 1 && times[$3, $1, i - 1] > $5; i--)
        times[$3, $1, i] = times[$3, $1, i - 1]
    times[$3, $1, i] = $5
}

function middle(engine) {
    return int(campaigns[engine] / 2) + 1
}

function is_found(bug, engine) {
    return finds[bug, engine] >= middle(engine)
}

# The cap, if it is more than that.
function median(bug, engine,    seconds) {
    seconds = is_found(bug, engine) ? times[bug, engine, middle(engine)] : caps[engine]
    return seconds < LEAST ? LEAST : seconds
}

function cell(row, engine,    bug, found) {
    if (row == "head")
        return engine
    if (row == "runs")
        return sprintf("%.0f", runs[engine] / campaigns[engine])
    if (row == "loading")
        return sprintf("%.2f", loading[engine] / campaigns[engine])
    if (row != "median" && row != "once")
        return sprintf(is_found(row, engine) ? "%.2f" : ">%g", median(row, engine))
    for (bug = 1; bug <= count; bug++)
        found += row == "once" ? finds[bug, engine] > 0 : is_found(bug, engine)
    return found
}

function show(label, row,    e) {
    printf "  %-46s", label
    for (e = 1; e <= ALL; e++)
        if (campaigns[engines[e]])
            printf " %15s", cell(row, engines[e])
    print ""
}

# A median past the cap counts as the cap: for a plain engine that gives a lower bound. Where both
# are past theirs nothing is known, and the bug counts as a draw.
function compare(ours, plain, with_claims,    bug, ratio, n, logs, tenfold, lost, capped, missed) {
    for (bug = 1; bug <= count; bug++) {
        if (!with_claims && kinds[bug] ~ /\*/)
            continue
        ratio = median(bug, plain) / median(bug, ours)
        if (!is_found(bug, ours) && ratio > 1)
            ratio = 1
        n++
        logs += log(ratio)
        tenfold += ratio >= 10
        lost += is_found(bug, plain) && ratio < 1
        capped += !is_found(bug, plain)
        missed += !is_found(bug, ours)
    }
    printf "  %-10s %-16s %-10s %4d %15s %10d %11d\n", ours, plain, with_claims ? "all" : "without *",
           n, sprintf("%s%.1f", missed ? "~" : capped ? ">" : "", exp(logs / n)), tenfold, lost
}

END {
    show("Bug (* changes only the verdict)", "head")
    for (bug = 1; bug <= count; bug++) {
        show(sprintf("%-31s %s", names[bug], kinds[bug]), bug)
        if (!is_seen[bug])
            unfound = unfound "  ordeal's mutators do not find " names[bug] "\n"
    }
    show("Found by most seeds", "median")
    show("Found by some seed", "once")
    show("Inputs in a campaign", "runs")
    show("Seconds to start and load the seeds, left out", "loading")
    printf "\n  %-10s %-16s %-15s %15s %10s %11s\n", "Sooner", "than", "Bugs", "Geometric mean",
           "Ten times", "Plain wins"
    for (e = 1; e <= OURS; e++)
        for (p = OURS + 1; p <= ALL; p++)
            for (with_claims = 1; with_claims >= 0 && campaigns[engines[e]] && campaigns[engines[p]];)
                compare(engines[e], engines[p], with_claims--)
    printf "%s%s", unfound, faults
    exit faults != ""
}

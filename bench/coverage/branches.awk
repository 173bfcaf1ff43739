# Reads llvm-cov's lcov format. Prints the branches that were taken, by folder, and writes the lines
# with a missed one to the file `missed`. Fails if the verifier and the dialects are below `goal`.

function is_verifying(path) {
    return path ~ /^(verify|traits|dialects)\// ||
           path ~ /^(buf\/(dialect|types|verify)|spec\/(dialect|contents|verify_[a-z]+))\.c$/ ||
           path ~ /^(ideal\/(dialect|invariants|shape)|pattern\/(explain|graph|invariants|match))\.c$/ ||
           path ~ /^transform\/(effects|handle_types|rules)\.c$/ || path == "spec/checks.h"
}

function show(label, row) {
    printf "  %-24s %5d of %5d  %5.1f%%\n", label, taken[row], all[row], 100 * taken[row] / all[row]
}

function show_part(title, part,    i) {
    print title
    for (i = 1; i <= num_rows; i++)
        if (part_of[rows[i]] == part && all[rows[i]])
            show(folder_of[rows[i]], rows[i])
    show("in all", part)
}

BEGIN { FS = "[:,]" }

$1 == "SF" {
    path = $0
    sub(/.*\/src\/(\.\/)*/, "", path)
    part = is_verifying(path) ? "verifying" : "rest"
    folder = substr(path, 1, index(path, "/"))
    if (!((row = part folder) in part_of)) {
        rows[++num_rows] = row
        part_of[row] = part
        folder_of[row] = folder
    }
    last = 0
}

$1 == "BRF" { all[row] += $2; all[part] += $2 }
$1 == "BRH" { taken[row] += $2; taken[part] += $2 }

$1 == "BRDA" && part == "verifying" && ($5 == "-" || $5 == 0) && $2 != last {
    print "src/" path ":" (last = $2) >missed
}

END {
    show_part("Branches of the verifier and the dialects:", "verifying")
    show_part("Of the rest of src/:", "rest")
    exit !all["verifying"] || 100 * taken["verifying"] < goal * all["verifying"]
}

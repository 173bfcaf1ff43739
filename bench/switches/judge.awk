# Reads silent.txt and then a survey. Prints the table, and each switch that went unnoticed under its
# reason. Fails if one has no reason, or if a reason is given for one that was noticed.

function reason_for(name,    i, parts) {
    for (i = 1; i <= num_patterns; i++)
        if (name ~ "^(" patterns[i] ")$") {
            is_used[i] = 1
            return reasons[i]
        }
    return ""
}

function complain(text) {
    print "FAILED: " text
    status = 1
}

NR == FNR {
    if (/^  /) {
        patterns[++num_patterns] = $1
        reasons[num_patterns] = reason
    } else if (!/^#/) {
        reason = $0
    }
    next
}

{
    name = $1
    kind = substr(name, 1, index(name, ":") - 1)
    if (!all[kind]++)
        kinds[++num_kinds] = kind
    why = reason_for(name)
    # An edge matters only when the check that it leads to stops.
    split(name, parts, ":")
    if (kind == "edge" && why == "" && ("check:" parts[2] ":" parts[4]) in never_fails && $3 == "-")
        why = "The edge leads to a check that cannot fail."
    if ($3 != "-") {
        runs[kind, ++noticed[kind]] = $2
        findings[$3]++
        if (why != "")
            complain(name " was noticed, so this is untrue of it: " why)
    } else if (why != "") {
        never_fails[name]
        if (!excused[why]++)
            whys[++num_whys] = why
        names[why] = names[why] " " name
    } else {
        complain(name ($5 ? " (line " $5 ")" : "") " went unnoticed, in " $4 " tries")
    }
}

END {
    for (i = 1; i <= num_patterns; i++)
        if (!is_used[i])
            complain("no switch is named " patterns[i])
    printf "  %-8s %9s %8s %11s %9s\n", "kind", "switches", "noticed", "median run", "last run"
    for (k = 1; k <= num_kinds; k++) {
        kind = kinds[k]
        count = noticed[kind]
        for (i = 2; i <= count; i++)
            for (j = i; j > 1 && runs[kind, j - 1] > runs[kind, j]; j--) {
                run = runs[kind, j]
                runs[kind, j] = runs[kind, j - 1]
                runs[kind, j - 1] = run
            }
        printf "  %-8s %9d %8d %11d %9d\n", kind, all[kind], count, runs[kind, int((count + 1) / 2)], runs[kind, count]
    }
    for (finding in findings)
        printf "  noticed as %-15s %5d\n", finding, findings[finding] | "sort"
    close("sort")
    for (i = 1; i <= num_whys; i++) {
        printf "%d change nothing. %s\n", excused[whys[i]], whys[i]
        fflush()
        print names[whys[i]] | "fmt -w 96 | sed 's/^/   /'"
        close("fmt -w 96 | sed 's/^/   /'")
    }
    exit status
}

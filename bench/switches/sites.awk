# Copies a file of src/, read twice, with each reporting site inside ORD_SITE(). A site is a call of
# ord_check_fail() or ord_expect_*(), or of a function of the file that reports and has several callers.
# Each question about another op or a block goes inside ORD_ASK().

function define(line) {
    if (!match(line, /^[a-z][^(=]*[a-z_0-9]\(/))
        return 0
    caller = substr(line, 1, RLENGTH - 1)
    sub(/.*[ *]/, "", caller)
    return 1
}

function is_reporter(name) {
    return name == "ord_check_fail" || name ~ /^ord_expect_/
}

function spread(    pair, ends, has_grown) {
    do {
        has_grown = 0
        for (pair in calls) {
            split(pair, ends, SUBSEP)
            if (!reports[ends[1]] && (reports[ends[2]] || is_reporter(ends[2])))
                has_grown = reports[ends[1]] = 1
        }
    } while (has_grown)
}

NR != FNR && FNR == 1 {
    spread()
    printf "#include \"switches/site.h\"\n#line 1 \"%s\"\n", FILENAME
}

{
    rest = $0
    done = ""
    while (!define($0) && match(rest, /[a-z_][a-z_0-9]*\(/)) {
        name = substr(rest, RSTART, RLENGTH - 1)
        done = done substr(rest, 1, RSTART - 1)
        rest = substr(rest, RSTART + RLENGTH)
        if (NR == FNR) {
            calls[caller, name]
            uses[name]++
        } else if (is_reporter(name) || (reports[name] && uses[name] > 1)) {
            done = done sprintf("ORD_SITE(\"%s:%s:%d\", %d, %s, ", path, caller, ++sites[caller], FNR, name)
        } else if (name ~ /^ord_check_(structure_of|unfailed|block_is_sound|terminator|once_verified)$/) {
            done = done sprintf("ORD_ASK(\"%s:%s:%d\", %d, %s, ", path, caller, ++asks[caller], FNR, name)
        } else {
            done = done name "("
        }
    }
    if (NR != FNR)
        print done rest
}

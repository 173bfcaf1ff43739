/* Telling a fuzzer's crashes from the rest of its output. */
#include "input/crashers.h"
#include "system/fatal.h"
#include "system/patterns.h"

#include <errno.h>
#include <sys/stat.h>

/* What a kind of folder is known by, and which of its entries hold inputs that failed. */
static const struct {
    const char *mark, *entries;
} layouts[] = {
    {"fuzzer_stats", "crashes* hangs*"},
    {"crashes", "crashes* hangs*"},
    {"finding.json", "repro.mlir"},
    {"stats.json", "findings unconfirmed"},
};

static const char artifacts[] = "crash-* timeout-* oom-* leak-*";
static const char no_inputs[] = "README* *.log *.json *.html *.dict *.options *.png *.profraw";

static const char *wanted_entries(ord_arena *arena, const char *folder)
{
    for (size_t i = 0; i < ORD_COUNT(layouts); i++)
        if (ord_exists(ord_format(arena, "%s/%s", folder, layouts[i].mark)) &&
            (i != 1 || ord_exists(ord_format(arena, "%s/queue", folder))))
            return layouts[i].entries;
    return NULL;
}

/* libFuzzer writes beside its harness, and names a corpus entry by its SHA-1 alone. */
static bool is_input(const char *path, const struct stat *status, bool has_artifacts)
{
    enum { SHA1_DIGITS = 40 };
    const char *name = strrchr(path, '/') + 1;
    bool is_program = (status->st_mode & S_IXUSR) && has_artifacts &&
                      !ord_name_matches(name, artifacts) && !ord_name_matches(name, "*.mlir *.fir");
    bool is_corpus_entry = has_artifacts && strlen(name) == SHA1_DIGITS &&
                           strspn(name, "0123456789abcdef") == SHA1_DIGITS;
    return S_ISREG(status->st_mode) && !ord_name_matches(name, no_inputs) && !is_program &&
           !is_corpus_entry;
}

/* Links to folders are not followed, as they can form loops. */
static bool search(ord_arena *arena, const char *folder, bool has_artifacts, ord_paths *found)
{
    ord_paths entries = {0};
    bool is_readable = ord_list_folder(arena, folder, &entries);
    if (!is_readable)
        ord_complain("%s: %s", folder, strerror(errno));
    const char *wanted = wanted_entries(arena, folder);
    for (size_t i = 0; i < entries.count; i++)
        has_artifacts |= ord_name_matches(strrchr(entries.items[i], '/') + 1, artifacts);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        struct stat status;
        if (wanted && !ord_name_matches(strrchr(path, '/') + 1, wanted))
            continue;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            is_readable &= search(arena, path, has_artifacts, found);
        else if (stat(path, &status) != 0 || is_input(path, &status, has_artifacts))
            ORD_PUSH(arena, *found, path);
    }
    return is_readable;
}

bool ord_find_crashers(ord_arena *arena, ord_paths given, ord_paths *found)
{
    bool is_well = true;
    for (size_t i = 0; i < given.count; i++) {
        const char *path = given.items[i];
        size_t before = found->count;
        if (strcmp(path, "-") == 0 || !ord_is_folder(path)) {
            ORD_PUSH(arena, *found, path);
        } else if (!search(arena, path, false, found)) {
            is_well = false;
        } else if (found->count == before) {
            ord_complain("%s: the folder holds no input", path);
            is_well &= wanted_entries(arena, path) ||
                       wanted_entries(arena, ord_format(arena, "%s/default", path)) ||
                       wanted_entries(arena, ord_format(arena, "%s/..", path));
        }
    }
    return is_well;
}

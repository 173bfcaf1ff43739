/* Reading a campaign's folder, which may be in use, or be what a killed campaign left. */
#include "folder/folder.h"
#include "support/map.h"
#include "system/fatal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct reader {
    ord_folder folder;
    bool is_quiet;
} reader;

const char *ord_finding_path(const ord_folder *folder, const ord_saved_finding *finding,
                             const char *name)
{
    return ord_format(folder->arena, "%s/findings/%s/%s", folder->path, finding->id, name);
}

/* Returns NULL, or the file, the line and what is wrong. */
static const char *load(ord_arena *arena, const char *path, json_int_t format, json_t **json)
{
    ord_arena scratch = ord_fatal_arena();
    ord_span text = {0};
    json_error_t error = {0};
    const char *why = ord_read_file(&scratch, path, &text);
    text = ord_without_byte_order_mark(text);
    *json = why ? NULL : json_loadb(text.length ? text.text : "", text.length, 0, &error);
    why = why ? ord_format(arena, "%s: %s", path, why) : NULL;
    ord_arena_release(&scratch);
    if (why)
        return why;
    if (!*json)
        return ord_format(arena, "%s:%d: %s", path, error.line, error.text);
    if (json_integer_value(json_object_get(*json, "format")) == format)
        return NULL;
    json_decref(*json);
    *json = NULL;
    return ord_format(arena, "%s is not of format %d, the one that this version writes", path,
                      (int)format);
}

static void leave_out(reader *r, const char *why)
{
    if (!r->is_quiet)
        ord_complain("%s; it is left out", why);
    r->folder.had_trouble = true;
}

static json_t *load_or_leave_out(reader *r, const char *path, json_int_t format)
{
    json_t *json = NULL;
    const char *why = load(r->folder.arena, path, format, &json);
    if (why)
        leave_out(r, why);
    return json;
}

ord_paths ord_files_in(ord_arena *arena, const char *folder, const char *name)
{
    ord_paths paths = {0};
    const char *path = ord_format(arena, "%s/%s", folder, name);
    if (!ord_list_folder(arena, path, &paths) && errno != ENOENT)
        ord_die("cannot read %s: %s", path, strerror(errno));
    return paths;
}

/* Its id names a file. Stats that have none are of a folder that kept no records. */
static void add_run(ord_folder *folder, json_t *run)
{
    const char *id = ord_text_field(run, "id");
    if (!*id || id[strspn(id, "0123456789abcdefTZ-")]) {
        char *text = json_dumps(run, JSON_COMPACT | JSON_SORT_KEYS);
        if (!text)
            ord_die("out of memory");
        json_object_set_new(run, "id",
                            json_sprintf("0-%016" PRIx64, ord_hash(text, strlen(text), 0)));
        free(text);
    }
    json_array_append_new(folder->runs, run);
}

/* A record is named after the time at which its run started. */
static void read_runs(reader *r)
{
    ord_folder *folder = &r->folder;
    ord_paths paths = ord_files_in(folder->arena, folder->path, "runs");
    folder->runs = json_array();
    for (size_t i = 0; i < paths.count; i++) {
        json_t *run = NULL;
        const char *why = load(folder->arena, paths.items[i], ORD_CAMPAIGN_FORMAT, &run);
        if (run)
            add_run(folder, run);
        else if (!r->is_quiet) /* Only its counts are lost, so it need not fail every night. */
            ord_complain("%s; that run is not counted", why);
    }
    if (!json_array_size(folder->runs))
        add_run(folder, json_deep_copy(folder->stats));
}

/* One that has no state was saved since the stats were, and so has just failed. The known file had
 * it open if they list it as not having failed. */
static ord_state state_of(const json_t *stats, const char *id, const json_t *facts)
{
    const json_t *states = json_object_get(stats, "states");
    const json_t *known = json_object_get(json_object_get(stats, "known"), "findings");
    for (size_t i = 0; !json_object_get(states, id) && i < json_array_size(known); i++) {
        const json_t *entry = json_array_get(known, i);
        ord_state state = ord_state_named(ord_text_field(entry, "state"));
        if (ord_is_same_finding(entry, facts))
            return ord_state_is_open(state) ? state : ORD_STATE_KNOWN;
    }
    return ord_state_named(ord_text_field(states, id));
}

static uint64_t first_met(const json_t *runs, const char *id)
{
    uint64_t first = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i), *met = json_object_get(run, "met");
        uint64_t at = ord_count_field(run, "started_ms") + ord_count_field(met, id);
        if (json_object_get(met, id) && (!first || at < first))
            first = at;
    }
    return first;
}

static int compare_signatures(const ord_saved_finding *a, const ord_saved_finding *b)
{
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->signature, b->signature);
}

static int compare_findings(const void *first, const void *second)
{
    const ord_saved_finding *a = first, *b = second;
    int order = compare_signatures(a, b);
    return order ? order : strcmp(a->id, b->id);
}

static void read_finding(reader *r, const char *place)
{
    ord_folder *folder = &r->folder;
    const char *id = strrchr(place, '/') + 1;
    const char *path = ord_format(folder->arena, "%s/finding.json", place);
    json_t *facts = load_or_leave_out(r, path, ORD_CAMPAIGN_FORMAT);
    ord_finding_kind kind = ord_finding_kind_named(ord_span_of(ord_text_field(facts, "kind")));
    if (kind && json_is_string(json_object_get(facts, "signature"))) {
        ORD_PUSH(folder->arena, folder->findings,
                 (ord_saved_finding){
                     id, kind, ord_text_field(facts, "signature"), ord_text_field(facts, "detail"),
                     ord_text_field(facts, "op"), ord_text_field(facts, "phase"),
                     state_of(folder->stats, id, facts), first_met(folder->runs, id), facts});
    } else if (facts) {
        leave_out(r, ord_format(folder->arena, "%s lacks a kind of finding or a signature", path));
        json_decref(facts);
    }
}

static void read_findings(reader *r)
{
    ord_folder *folder = &r->folder;
    ord_paths paths = ord_files_in(folder->arena, folder->path, "findings");
    for (size_t i = 0; i < paths.count; i++)
        if (ord_is_folder(paths.items[i]))
            read_finding(r, paths.items[i]);
    if (folder->findings.count)
        qsort(folder->findings.items, folder->findings.count, sizeof(ord_saved_finding),
              compare_findings);
}

ord_words ord_ops_of_findings(const ord_folder *folder)
{
    ord_words ops = {0};
    for (size_t i = 0; i < folder->findings.count; i++)
        if (ord_state_is_open(folder->findings.items[i].state))
            ORD_PUSH(folder->arena, ops, folder->findings.items[i].op);
    return ops;
}

static void read_account(reader *r)
{
    ord_folder *folder = &r->folder;
    const char *path = ord_format(folder->arena, "%s/coverage.json", folder->path);
    json_t *json = ord_exists(path) ? load_or_leave_out(r, path, ORD_COVERAGE_FORMAT) : NULL;
    folder->has_account = json;
    folder->account = ord_account_of_json(folder->arena, json);
    json_decref(json);
    ord_sum_up_account(&folder->account, ord_ops_of_findings(folder));
}

/* If they are damaged, the latest record has the same. */
static json_t *read_stats(ord_arena *arena, const char *folder, bool is_quiet)
{
    const char *path = ord_format(arena, "%s/stats.json", folder);
    if (!ord_exists(path))
        ord_die("%s is not the folder of a campaign: %s", folder,
                ord_exists(folder) ? "it has no stats.json" : "it does not exist");
    json_t *stats = NULL, *of_any_format;
    const char *why = load(arena, path, ORD_CAMPAIGN_FORMAT, &stats);
    if (!why)
        return stats;
    ord_paths runs = ord_files_in(arena, folder, "runs");
    of_any_format = json_load_file(path, 0, NULL);
    for (size_t left = of_any_format ? 0 : runs.count; left && !stats; left--)
        load(arena, runs.items[left - 1], ORD_CAMPAIGN_FORMAT, &stats);
    json_decref(of_any_format);
    if (!stats)
        ord_die("%s", why);
    if (!is_quiet)
        ord_complain("%s; the latest record in runs/ stands in for it", why);
    return stats;
}

void ord_check_folder(ord_arena *arena, const char *path)
{
    json_decref(read_stats(arena, path, true));
}

ord_folder ord_read_folder(ord_arena *arena, const char *path, bool is_quiet)
{
    reader r = {{arena, path, .stats = read_stats(arena, path, is_quiet)}, is_quiet};
    read_runs(&r);
    read_findings(&r);
    read_account(&r);
    return r.folder;
}

void ord_release_folder(ord_folder *folder)
{
    for (size_t i = 0; i < folder->findings.count; i++)
        json_decref(folder->findings.items[i].facts);
    json_decref(folder->runs);
    json_decref(folder->stats);
}

size_t ord_count_findings(const ord_folder *folder, ord_state state)
{
    size_t count = 0;
    for (size_t i = 0; i < folder->findings.count; i++)
        count += folder->findings.items[i].state == state;
    return count;
}

bool ord_folder_fails(const ord_folder *folder)
{
    for (size_t i = 0; i < folder->findings.count; i++)
        if (ord_state_fails(folder->findings.items[i].state))
            return true;
    return false;
}

bool ord_folder_has(const ord_folder *folder, const json_t *entry, bool is_open)
{
    const ord_saved_finding *all = folder->findings.items;
    ord_saved_finding wanted = {
        .kind = ord_finding_kind_named(ord_span_of(ord_text_field(entry, "kind"))),
        .signature = ord_text_field(entry, "signature")};
    size_t first = 0;
    for (size_t end = folder->findings.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_signatures(&all[middle], &wanted) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first < folder->findings.count && compare_signatures(&all[first], &wanted) == 0 &&
           (!is_open || ord_state_is_open(all[first].state));
}

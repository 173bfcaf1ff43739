/* What a folder can do without, other than its corpus. */
#include "folder/folder.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct dated {
    const char *path;
    time_t written;
} dated;

static int compare_ages(const void *first, const void *second)
{
    const dated *a = first, *b = second;
    return a->written != b->written ? (a->written < b->written ? 1 : -1) : strcmp(a->path, b->path);
}

/* Each is NAME.mlir, with NAME.log beside it. */
size_t ord_prune_unconfirmed(const ord_folder *folder)
{
    ORD_VEC(dated) all = {0};
    ord_paths paths = ord_files_in(folder->arena, folder->path, "unconfirmed");
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        const char *dot = strrchr(paths.items[i], '.');
        if (dot && strcmp(dot, ".mlir") == 0 && stat(paths.items[i], &status) == 0)
            ORD_PUSH(folder->arena, all, (dated){paths.items[i], status.st_mtime});
    }
    if (all.count <= ORD_MOST_UNCONFIRMED)
        return 0;
    qsort(all.items, all.count, sizeof *all.items, compare_ages);
    for (size_t i = ORD_MOST_UNCONFIRMED; i < all.count; i++) {
        const char *path = all.items[i].path;
        unlink(path);
        unlink(ord_format(folder->arena, "%.*s.log", (int)(strrchr(path, '.') - path), path));
    }
    return all.count - ORD_MOST_UNCONFIRMED;
}

/* What `latest` has tried again, this run no longer speaks for. */
static void drop_outdated_states(json_t *run, const json_t *latest)
{
    json_t *states = json_object_get(run, "states"), *state, *rest;
    const json_t *later = json_object_get(latest, "states");
    const char *id;
    json_object_foreach_safe (states, rest, id, state)
        if (json_object_get(later, id) &&
            ord_state_named(ord_text_field(later, id)) != ORD_STATE_UNTRIED)
            json_object_del(states, id);
}

/* `seen` has the findings that earlier runs have met. */
static void keep_first_meetings(json_t *run, json_t *seen)
{
    json_t *met = json_object_get(run, "met"), *time, *rest;
    const char *id;
    json_object_foreach_safe (met, rest, id, time) {
        if (json_object_get(seen, id))
            json_object_del(met, id);
        else
            json_object_set_new(seen, id, json_true());
    }
}

void ord_prune_runs(const ord_folder *folder)
{
    size_t count = json_array_size(folder->runs);
    const json_t *latest = json_array_get(folder->runs, count - 1);
    json_t *seen = json_object();
    for (size_t i = 0; i + ORD_WHOLE_RECORDS < count; i++) {
        json_t *run = json_array_get(folder->runs, i), *history = json_object_get(run, "history");
        keep_first_meetings(run, seen);
        if (ord_flag_field(run, "pruned") || !ord_run_follows(latest, run))
            continue;
        drop_outdated_states(run, latest);
        while (json_array_size(history) > 1)
            json_array_remove(history, 0);
        json_object_del(run, "mutators");
        json_object_del(run, "codes");
        json_object_del(json_object_get(run, "known"), "findings");
        json_object_set_new(run, "pruned", json_true());
        ord_write_run(folder->path, run);
    }
    json_decref(seen);
}

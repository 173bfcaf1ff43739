/* A folder's lock, and the files that campaigns and merges both write. */
#include "folder/folder.h"
#include "output/json.h"
#include "support/map.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>

/* A lock of this kind is not passed on to children, and goes when the process does. */
static void lock(ord_arena *arena, const char *path)
{
    int descriptor =
        open(ord_format(arena, "%s/.lock", path), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        ord_die("cannot write to %s: %s", path, strerror(errno));
    if (fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) != 0)
        ord_die("another campaign is using %s; wait for it, or use another folder", path);
}

void ord_write_run(const char *folder, json_t *run)
{
    ord_arena arena = ord_fatal_arena();
    ord_json_write_compact_file(
        ord_format(&arena, "%s/runs/%s.json", folder, ord_text_field(run, "id")), json_incref(run));
    ord_arena_release(&arena);
}

const char *ord_open_folder(ord_arena *arena, const char *path)
{
    ord_make_folders(path);
    lock(arena, path);
    ord_folder before = {0};
    if (ord_exists(ord_format(arena, "%s/stats.json", path)))
        before = ord_read_folder(arena, path, true);
    const char *work = ord_format(arena, "%s/.work", path);
    ord_remove_tree(work);
    static const char *const folders[] = {".work", "corpus", "findings", "runs", "unconfirmed"};
    for (size_t i = 0; i < ORD_COUNT(folders); i++)
        ord_make_folders(ord_format(arena, "%s/%s", path, folders[i]));
    /* A sole run may be on record only in stats.json, which is about to change. */
    if (json_array_size(before.runs) == 1)
        ord_write_run(path, json_array_get(before.runs, 0));
    ord_release_folder(&before);
    return work;
}

bool ord_save_to_corpus(const char *folder, ord_span text)
{
    ord_arena arena = ord_fatal_arena();
    const char *path = ord_format(&arena, "%s/corpus/%016" PRIx64 ".mlir", folder,
                                  ord_hash(text.text, text.length, 0));
    bool is_new = !ord_exists(path);
    if (is_new)
        ord_write_file(path, text);
    ord_arena_release(&arena);
    return is_new;
}

void ord_write_account(const char *folder, const ord_account *account)
{
    ord_json_write_file(ord_format(account->arena, "%s/coverage.json", folder),
                        ord_account_as_json(account));
    ord_write_file(ord_format(account->arena, "%s/coverage.md", folder),
                   ord_account_as_markdown(account));
}

/* Reading, writing and finding files. */
#include "system/files.h"
#include "system/fatal.h"
#include "system/stream.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *ord_read_descriptor(ord_arena *arena, int descriptor, ord_span *contents)
{
    ord_stream stream = ord_stream_borrow(arena, descriptor);
    return ord_stream_take_all(&stream, contents);
}

const char *ord_read_file(ord_arena *arena, const char *path, ord_span *contents)
{
    ord_stream stream = ord_stream_open(arena, path);
    return ord_stream_take_all(&stream, contents);
}

static bool write_all(int descriptor, ord_span contents)
{
    for (size_t done = 0; done < contents.length;) {
        ssize_t put = write(descriptor, contents.text + done, contents.length - done);
        if (put < 0 && errno != EINTR)
            return false;
        done += put < 0 ? 0 : (size_t)put;
    }
    return true;
}

void ord_write_descriptor(int descriptor, ord_span contents, const char *name)
{
    if (!write_all(descriptor, contents))
        ord_die("cannot write %s: %s", name, strerror(errno));
}

void ord_write_file(const char *path, ord_span contents)
{
    ord_arena arena = ord_fatal_arena();
    const char *slash = strrchr(path, '/');
    /* Hidden, so that what a killed process leaves behind is never read as input. */
    const char *draft = ord_format(&arena, "%.*s.draft-%ld", slash ? (int)(slash + 1 - path) : 0,
                                   path, (long)getpid());
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0 || !write_all(descriptor, contents) || close(descriptor) != 0 ||
        rename(draft, path) != 0) {
        int cause = errno;
        unlink(draft);
        ord_die("cannot write %s: %s", path, strerror(cause));
    }
    ord_arena_release(&arena);
}

void ord_make_folders(const char *path)
{
    ord_arena arena = ord_fatal_arena();
    char *prefix = ord_format(&arena, "%s/", path);
    for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(prefix, 0777) != 0) {
            int cause = errno;
            if (!ord_is_folder(prefix))
                ord_die("cannot make the folder %s: %s", prefix, strerror(cause));
        }
        *slash = '/';
    }
    ord_arena_release(&arena);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void ord_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool ord_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool ord_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool ord_list_folder(ord_arena *arena, const char *folder, ord_paths *paths)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    size_t first = paths->count;
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            ORD_PUSH(arena, *paths, ord_format(arena, "%s%s%s", folder, slash, entry->d_name));
    closedir(listing);
    if (paths->count > first)
        ord_sort_words(paths->items + first, paths->count - first);
    return true;
}

/* The folders of PATH. */
static ord_paths program_folders(ord_arena *arena)
{
    ord_paths folders = {0};
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        size_t length = strcspn(rest, ":");
        if (length)
            ORD_PUSH(arena, folders, ord_arena_text(arena, rest, length));
        rest += length + (rest[length] == ':');
    }
    return folders;
}

const char *ord_find_program(ord_arena *arena, const char *name)
{
    ord_paths folders = program_folders(arena);
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = ord_format(arena, "%s/%s", folders.items[i], name);
        if (access(path, X_OK) == 0 && !ord_is_folder(path))
            return path;
    }
    return NULL;
}

static const char *own_path(ord_arena *arena)
{
    char path[4096] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) <= 0 || path[0] != '/')
        ord_die("cannot tell where this program is");
    return ord_arena_text(arena, path, strlen(path));
}

static const char *near_self(ord_arena *arena, const char *folder, const char *name)
{
    const char *self = own_path(arena);
    const char *path =
        ord_format(arena, "%.*s/%s/%s", (int)(strrchr(self, '/') - self), self, folder, name);
    return ord_exists(path) ? path : NULL;
}

const char *ord_find_beside(ord_arena *arena, const char *preset, const char *name)
{
    const char *places[] = {"../libexec/ordeal", preset, ord_format(arena, "../%s", preset)};
    const char *path = NULL;
    for (size_t i = 0; i < ORD_COUNT(places) && !path; i++)
        path = near_self(arena, places[i], name);
    return path;
}

ord_paths ord_resolve_built_in(ord_arena *arena, ord_paths corpus)
{
    const char *seeds = near_self(arena, "../share/ordeal", "seeds");
    seeds = seeds ? seeds : ord_find_beside(arena, ".", "ordeal-seeds");
    ord_paths resolved = {0};
    for (size_t i = 0; i < corpus.count; i++) {
        bool is_built_in = strcmp(corpus.items[i], "built-in") == 0;
        if (is_built_in && !seeds)
            ord_die("the built-in seeds are missing from share/ordeal/seeds; install ordeal again");
        ORD_PUSH(arena, resolved, is_built_in ? seeds : corpus.items[i]);
    }
    return resolved;
}

/* Converted schemas, kept between runs. A file is a line with the hash of the rest, and a schema.
 * It appears whole, by renaming, so processes need no lock. */
#include "ods/ods.h"
#include "support/map.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each edit of a .td file leaves an entry behind. */
enum { MOST_ENTRIES = 32 };

static const char *cache_folder(ord_arena *arena)
{
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    return base && *base == '/'   ? ord_format(arena, "%s/ordeal", base)
           : home && *home == '/' ? ord_format(arena, "%s/.cache/ordeal", home)
                                  : NULL;
}

static const char *entry_path(ord_arena *arena, const char *folder, uint64_t key)
{
    return ord_format(arena, "%s/schema-%016" PRIx64, folder, key);
}

static const char *seal_of(ord_arena *arena, ord_span text)
{
    return ord_format(arena, "%016" PRIx64, ord_hash(text.text, text.length, 0));
}

bool ord_cache_read(ord_arena *arena, uint64_t key, ord_span *text)
{
    const char *folder = cache_folder(arena),
               *path = folder ? entry_path(arena, folder, key) : NULL;
    if (!path || ord_read_file(arena, path, text))
        return false;
    utimensat(AT_FDCWD, path, NULL, 0);
    ord_span seal = ord_span_line(text);
    return ord_span_is(seal, seal_of(arena, *text));
}

static void drop_least_used(ord_arena *arena, const char *folder)
{
    ord_paths paths = {0};
    ord_list_folder(arena, folder, &paths);
    const char *oldest = NULL;
    time_t oldest_time = 0;
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        struct stat facts;
        if (!ord_text_starts(strrchr(paths.items[i], '/'), "/schema-") ||
            stat(paths.items[i], &facts) != 0)
            continue;
        if (!count++ || facts.st_mtime < oldest_time) {
            oldest = paths.items[i];
            oldest_time = facts.st_mtime;
        }
    }
    if (oldest && count >= MOST_ENTRIES)
        unlink(oldest);
}

void ord_cache_write(ord_arena *arena, uint64_t key, ord_span text)
{
    const char *folder = cache_folder(arena);
    if (!folder)
        return;
    for (const char *slash = folder; (slash = strchr(slash + 1, '/'));)
        mkdir(ord_arena_text(arena, folder, (size_t)(slash - folder)), 0700);
    mkdir(folder, 0700);
    drop_least_used(arena, folder);
    const char *path = entry_path(arena, folder, key);
    char *draft = ord_format(arena, "%s.XXXXXX", path);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0)
        return;
    bool is_written = dprintf(descriptor, "%s\n", seal_of(arena, text)) > 0 &&
                      write(descriptor, text.text, text.length) == (ssize_t)text.length;
    if (close(descriptor) != 0 || !is_written || rename(draft, path) != 0)
        unlink(draft);
}

/* Which files to give to tblgen. Many work only within the file that includes them, so it gets
 * those that no other given one includes. */
#include "ods/ods.h"
#include "support/map.h"
#include "system/fatal.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct source source;

typedef struct inclusion {
    source *file;
    const char *folder; /* Under which it was found. */
} inclusion;

struct source {
    const char *path, *shown; /* With links resolved; as it was named. */
    ORD_VEC(inclusion) inclusions;
    ord_paths cpp_ops;
    uint64_t hash;
    bool is_read, is_given, is_named, is_covered;
    bool may_define; /* It has the class that dialects need, or includes what is not found. */
    size_t visit;
};

typedef ORD_VEC(source *) source_list;

typedef struct search {
    ord_arena *arena;
    ord_paths includes;
    const char *installed, *fault;
    ord_map files, folders;
    source_list given;
    size_t visits;
} search;

static bool is_td(const char *path)
{
    size_t length = strlen(path);
    return length > 3 && strcmp(path + length - 3, ".td") == 0;
}

static source *source_at(search *s, const char *path)
{
    char whole[PATH_MAX];
    struct stat facts;
    if (!realpath(path, whole) || stat(whole, &facts) != 0)
        return NULL;
    if (!S_ISREG(facts.st_mode)) {
        errno = EINVAL;
        return NULL;
    }
    void **place = ord_map_at(&s->files, ord_span_of(whole));
    if (!*place) {
        source *made = *place = ORD_NEW(s->arena, source, 1);
        made->path = ord_format(s->arena, "%s", whole);
        made->shown = path;
    }
    return *place;
}

/* tblgen itself tries the working folder first. */
static ord_paths folders_for(search *s, const char *path)
{
    ord_paths folders = {0};
    ORD_PUSH(s->arena, folders, ".");
    for (size_t i = 0; i < s->includes.count; i++)
        ORD_PUSH(s->arena, folders, s->includes.items[i]);
    ORD_PUSH(s->arena, folders,
             ord_arena_text(s->arena, path, (size_t)(strrchr(path, '/') - path) + 1));
    for (size_t end = strlen(path), length = strlen("/include/"); end >= length; end--)
        if (memcmp(path + end - length, "/include/", length) == 0)
            ORD_PUSH(s->arena, folders, ord_arena_text(s->arena, path, end - 1));
    if (s->installed)
        ORD_PUSH(s->arena, folders, s->installed);
    return folders;
}

static void include(search *s, source *file, ord_paths folders, const char *name)
{
    for (size_t i = 0; i < folders.count; i++) {
        source *found = source_at(
            s, *name == '/' ? name : ord_format(s->arena, "%s/%s", folders.items[i], name));
        if (found) {
            ORD_PUSH(s->arena, file->inclusions, (inclusion){found, folders.items[i]});
            return;
        }
    }
    /* It may stand under an #ifdef, so tblgen is left to complain. */
    file->may_define = true;
}

static const char *past(const char *at, const char *end)
{
    const char *found = strstr(at, end);
    return found ? found + strlen(end) : at + strlen(at);
}

static void read_source(search *s, source *file)
{
    ord_span text;
    const char *fault = ord_read_file(s->arena, file->path, &text);
    file->is_read = true;
    if (fault) {
        s->fault = ord_format(s->arena, "%s: %s", file->shown, fault);
        return;
    }
    file->hash = ord_hash(text.text, text.length, 0);
    file->cpp_ops = ord_find_cpp_ops(s->arena, file->path);
    for (size_t i = 0; i < file->cpp_ops.count; i++)
        file->hash = ord_hash(file->cpp_ops.items[i], strlen(file->cpp_ops.items[i]), file->hash);
    file->may_define = ord_span_find(text, "class Dialect");
    ord_paths folders = folders_for(s, file->path);
    for (const char *at = ord_span_copy(s->arena, text).text; *(at += strcspn(at, "/[\"i"));) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            at = past(at + 2, at[1] == '/' ? "\n" : "*/");
        } else if (at[0] == '[' && at[1] == '{') {
            at = past(at + 2, "}]");
        } else if (at[0] == '"') {
            for (at++; *at && *at != '"' && *at != '\n'; at++)
                at += at[0] == '\\' && at[1];
            at += *at != '\0';
        } else if (ord_text_starts(at, "include")) {
            at += strlen("include");
            at += strspn(at, " \t\r\n");
            if (*at == '"')
                include(s, file, folders,
                        ord_arena_text(s->arena, at + 1, strcspn(at + 1, "\"\n")));
        } else {
            at++;
        }
    }
}

/* The file, and all that it includes. */
static source_list closure_of(search *s, source *root)
{
    source_list found = {0};
    root->visit = ++s->visits;
    ORD_PUSH(s->arena, found, root);
    for (size_t i = 0; i < found.count; i++) {
        source *file = found.items[i];
        if (!file->is_read)
            read_source(s, file);
        for (size_t j = 0; j < file->inclusions.count; j++) {
            source *next = file->inclusions.items[j].file;
            if (next->visit != s->visits)
                ORD_PUSH(s->arena, found, next);
            next->visit = s->visits;
        }
    }
    return found;
}

static void give(search *s, const char *path, bool is_named)
{
    char whole[PATH_MAX];
    if (!ord_is_folder(path)) {
        source *file = is_named || is_td(path) ? source_at(s, path) : NULL;
        if (!file && is_named)
            s->fault =
                ord_format(s->arena, "%s: %s", path,
                           errno == EINVAL || ord_exists(path) ? "tblgen needs a regular file"
                                                               : strerror(errno));
        if (file && !file->is_given)
            ORD_PUSH(s->arena, s->given, file);
        if (file) {
            file->is_given = true;
            file->is_named |= is_named;
        }
        return;
    }
    /* Links may lead in a circle. */
    void **seen = ord_map_at(&s->folders, ord_span_of(realpath(path, whole) ? whole : path));
    if (*seen)
        return;
    *seen = s;
    ord_paths entries = {0};
    if (!ord_list_folder(s->arena, path, &entries))
        s->fault = ord_format(s->arena, "%s: %s", path, strerror(errno));
    for (size_t i = 0; i < entries.count; i++)
        give(s, entries.items[i], false);
}

static search start_search(ord_arena *arena)
{
    ord_map empty = {.arena = arena, .copy_keys = true};
    return (search){.arena = arena, .files = empty, .folders = empty};
}

bool ord_is_ods(const char *path)
{
    if (is_td(path) || strcmp(path, ORD_INSTALLED_ODS) == 0)
        return true;
    ord_arena arena = ord_fatal_arena();
    search s = start_search(&arena);
    give(&s, path, false);
    ord_arena_release(&arena);
    return s.given.count;
}

static void add_folder(search *s, ord_paths *folders, const char *folder)
{
    if (!ord_words_have(*folders, folder))
        ORD_PUSH(s->arena, *folders, folder);
}

static void add_root(search *s, source *file, ord_ods_sources *sources)
{
    source_list closure = closure_of(s, file);
    ord_ods_root root = {.path = file->shown};
    bool may_define = file->is_named;
    for (size_t i = 0; i < s->includes.count; i++)
        add_folder(s, &root.folders, s->includes.items[i]);
    for (size_t i = 0; i < closure.count; i++) {
        const source *member = closure.items[i];
        may_define |= member->may_define;
        for (size_t j = 0; j < member->cpp_ops.count; j++)
            ORD_PUSH(s->arena, sources->cpp_ops, member->cpp_ops.items[j]);
        sources->hash = ord_hash_join(sources->hash, member->hash + member->inclusions.count + i);
        for (size_t j = 0; j < member->inclusions.count; j++)
            if (member->inclusions.items[j].folder != s->installed)
                add_folder(s, &root.folders, member->inclusions.items[j].folder);
    }
    if (s->installed)
        add_folder(s, &root.folders, s->installed);
    if (may_define)
        ORD_PUSH(s->arena, sources->roots, root);
}

const char *ord_find_sources(ord_arena *arena, ord_paths paths, ord_paths includes,
                             ord_ods_sources *sources)
{
    search s = start_search(arena);
    s.includes = includes;
    s.installed = ord_installed_includes(arena);
    for (size_t i = 0; i < includes.count; i++)
        if (!ord_is_folder(includes.items[i]))
            return ord_format(arena, "-I %s: no such folder", includes.items[i]);
    for (size_t i = 0; i < paths.count; i++) {
        bool is_installed = strcmp(paths.items[i], ORD_INSTALLED_ODS) == 0;
        if (is_installed && !s.installed)
            return "MLIR's .td files are not installed; Debian has them in libmlir-22-dev";
        give(&s, is_installed ? ord_format(arena, "%s/mlir", s.installed) : paths.items[i], true);
    }
    for (size_t i = 0; i < s.given.count; i++) {
        if (s.given.items[i]->is_covered)
            continue;
        source_list closure = closure_of(&s, s.given.items[i]);
        for (size_t j = 1; j < closure.count; j++)
            closure.items[j]->is_covered = true;
    }
    for (size_t i = 0; i < s.given.count; i++)
        if (!s.given.items[i]->is_covered)
            add_root(&s, s.given.items[i], sources);
    return s.fault;
}

/* IRDL is read like any input, so it may be in custom syntax or bytecode. Other processes get its
 * generic syntax, in a file that lives in this one's memory. */
#include "input/dialect_files.h"
#include "core/extra_dialects.h"
#include "output/text.h"
#include "system/keeper.h"
#include "targets/dialects.h"
#include "text/print.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *flags = "", *sanitized_plugin;

typedef struct taking {
    ord_context *context;
    ord_buffer paths;
} taking;

/* Returns a path to it. */
static const char *keep_in_memory(const ord_buffer *text)
{
    int descriptor = memfd_create("ordeal-dialect", MFD_CLOEXEC);
    if (descriptor < 0 || write(descriptor, text->items, text->count) != (ssize_t)text->count)
        ord_die("cannot keep the dialects in memory: %s", strerror(errno));
    return ord_format(text->arena, "/proc/%ld/fd/%d", (long)getpid(), descriptor);
}

static ord_exit take_irdl(void *user, const ord_input *input)
{
    taking *t = user;
    ord_status status =
        input->module ? ord_load_irdl(t->context, input->module, input->report) : input->status;
    if (status == ORD_NO_MEMORY)
        ord_die("out of memory");
    if (status != ORD_OK) {
        ord_show_report(stderr, input);
        return ORD_EXIT_TROUBLE;
    }
    ord_buffer text = {.arena = t->paths.arena};
    ord_module_append(&text, input->module);
    ord_buffer_format(&t->paths, "%s\n", keep_in_memory(&text));
    return ORD_EXIT_CLEAN;
}

static const char *whole_path(ord_arena *arena, const char *path)
{
    char whole[PATH_MAX];
    /* The name of a pipe resolves to nothing that can be opened. */
    return realpath(path, whole) && ord_exists(whole) ? ord_format(arena, "%s", whole) : path;
}

/* GCC's runtime would end this process as it is loaded. */
static bool check_sanitizers(ord_arena *arena, const char *path)
{
    ord_span bytes = {0};
    ord_read_file(arena, path, &bytes);
    if (ord_span_find(bytes, "__asan_") || ord_span_find(bytes, "__ubsan_") ||
        ord_span_find(bytes, "__sanitizer_cov"))
        sanitized_plugin = path;
    if (!ord_span_find(bytes, "libasan.so"))
        return true;
    ord_complain("%s: it needs GCC's ASan, and ordeal has Clang's; compile it with clang", path);
    return false;
}

static bool take_plugin(taking *t, const char *path)
{
    if (!check_sanitizers(t->paths.arena, path))
        return false;
    ord_report *report = ord_fatal_report();
    bool is_loaded = ord_load_plugin(t->context, path, report) == ORD_OK;
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    if (!is_loaded)
        ord_complain("%s: %s", path, fault ? fault->message : "out of memory");
    ord_report_destroy(report);
    ord_buffer_format(&t->paths, "%s\n", whole_path(t->paths.arena, path));
    return is_loaded;
}

static bool is_repeated(ord_arena *arena, ord_paths paths, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(whole_path(arena, paths.items[i]), whole_path(arena, paths.items[index])) == 0)
            return true;
    return false;
}

bool ord_take_dialects(ord_arena *arena, ord_paths paths, const char *convert_with)
{
    unsetenv(ORD_DIALECTS_VARIABLE);
    if (!paths.count)
        return true;
    taking t = {ord_context_create(), {.arena = arena}};
    if (!t.context)
        ord_die("out of memory");
    ord_loader loader = {
        t.context, {.arena = arena, .command = convert_with}, true, take_irdl, .user = &t};
    bool is_well = true;
    for (size_t i = 0; i < paths.count && is_well; i++) {
        const char *path = paths.items[i];
        if (is_repeated(arena, paths, i))
            continue;
        is_well = ord_is_plugin(path)
                      ? take_plugin(&t, path)
                      : ord_load(&loader, (ord_paths){&path, .count = 1}) == ORD_EXIT_CLEAN;
        flags = ord_format(arena, "%s --dialect %s", flags,
                           ord_shell_quote(arena, whole_path(arena, path)));
    }
    ord_context_destroy(t.context);
    setenv(ORD_DIALECTS_VARIABLE, ord_buffer_text(&t.paths), 1);
    return is_well;
}

const char *ord_dialect_flags(void)
{
    return flags;
}

const char *ord_sanitized_plugin(void)
{
    return sanitized_plugin;
}

const char *ord_dialects_as_irdl(void)
{
    static char path[64];
    if (*path || !getenv(ORD_DIALECTS_VARIABLE))
        return *path ? path : NULL;
    ord_arena arena = ord_fatal_arena();
    ord_context *context = ord_harness_context(ORD_SHUNS_USERS);
    ord_paths names = {0};
    for (size_t i = 0; i < context->loaded.count; i++)
        if (!context->loaded.items[i]->is_builtin)
            ORD_PUSH(&arena, names, context->loaded.items[i]->def->name);
    ORD_PUSH(&arena, names, NULL);
    ord_buffer text = {.arena = &arena};
    if (ord_context_print_irdl(context, names.items, ord_buffer_write, &text) != ORD_OK)
        ord_die("out of memory");
    snprintf(path, sizeof path, "%s", keep_in_memory(&text));
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return path;
}

/* IRDL is read like any input, so it may be in custom syntax or bytecode. Other processes get its
 * generic syntax, in a file that lives in this one's memory. */
#include "input/dialect_files.h"
#include "core/extra_dialects.h"
#include "output/text.h"
#include "system/keeper.h"
#include "text/print.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *flags = "";

typedef struct taking {
    ord_context *context;
    ord_buffer paths;
} taking;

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
    int descriptor = memfd_create("ordeal-dialect", MFD_CLOEXEC);
    if (descriptor < 0 || write(descriptor, text.items, text.count) != (ssize_t)text.count)
        ord_die("cannot keep %s: %s", input->file->path, strerror(errno));
    ord_buffer_format(&t->paths, "/proc/%ld/fd/%d\n", (long)getpid(), descriptor);
    return ORD_EXIT_CLEAN;
}

static bool take_plugin(taking *t, const char *path)
{
    ord_report *report = ord_fatal_report();
    bool is_loaded = ord_load_plugin(t->context, path, report) == ORD_OK;
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    if (!is_loaded)
        ord_complain("%s: %s", path, fault ? fault->message : "out of memory");
    ord_report_destroy(report);
    char *whole = realpath(path, NULL);
    ord_buffer_format(&t->paths, "%s\n", whole ? whole : path);
    free(whole);
    return is_loaded;
}

static bool is_repeated(ord_paths paths, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(paths.items[i], paths.items[index]) == 0)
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
    ord_loader loader = {t.context, {.arena = arena, .command = convert_with}, true, take_irdl, &t};
    bool is_well = true;
    for (size_t i = 0; i < paths.count && is_well; i++) {
        const char *path = paths.items[i];
        if (is_repeated(paths, i))
            continue;
        is_well = ord_is_plugin(path)
                      ? take_plugin(&t, path)
                      : ord_load(&loader, (ord_paths){&path, .count = 1}) == ORD_EXIT_CLEAN;
        flags = ord_format(arena, "%s --dialect %s", flags, ord_shell_quote(arena, path));
    }
    ord_context_destroy(t.context);
    setenv(ORD_DIALECTS_VARIABLE, ord_buffer_text(&t.paths), 1);
    return is_well;
}

const char *ord_dialect_flags(void)
{
    return flags;
}

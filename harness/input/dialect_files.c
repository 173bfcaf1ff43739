/* IRDL is read like any input, so it may be in custom syntax or bytecode. Other processes get its
 * generic syntax, or the schema of ODS files, in a file that lives in this one's memory. */
#include "input/dialect_files.h"
#include "core/extra_dialects.h"
#include "import/schema_file.h"
#include "ods/ods.h"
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
static ord_schema *schema;
static ord_words given, installed, not_from_ods; /* Names of dialects. */

typedef struct taking {
    ord_context *context;
    ord_buffer paths;
} taking;

/* Returns a path to it. */
static const char *keep_in_memory(ord_arena *arena, ord_span text)
{
    int descriptor = memfd_create("ordeal-dialect", MFD_CLOEXEC);
    if (descriptor < 0 || write(descriptor, text.text, text.length) != (ssize_t)text.length)
        ord_die("cannot keep the dialects in memory: %s", strerror(errno));
    return ord_format(arena, "/proc/%ld/fd/%d", (long)getpid(), descriptor);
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
    ord_buffer_format(&t->paths, "%s\n", keep_in_memory(text.arena, ord_buffer_span(&text)));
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

static ord_schema *schema_in(ord_arena *arena)
{
    return schema ? schema : (schema = ord_schema_create(arena));
}

static const char *take_schema(taking *t, const char *path)
{
    ord_buffer_format(&t->paths, "%s\n", whole_path(t->paths.arena, path));
    return ord_schema_add_file(schema_in(t->paths.arena), path);
}

static const char *take_ods(taking *t, ord_paths paths, ord_paths includes)
{
    ord_arena *arena = t->paths.arena;
    ord_span text;
    const char *fault = ord_schema_from_ods(arena, paths, includes, &text);
    if (fault)
        return fault;
    ord_buffer_format(&t->paths, "%s\n", keep_in_memory(arena, text));
    return ord_schema_add(schema_in(arena), text, paths.items[0]);
}

static bool is_fine(const char *fault)
{
    if (fault)
        ord_complain("%s", fault);
    return !fault;
}

static bool is_repeated(ord_arena *arena, ord_paths paths, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(whole_path(arena, paths.items[i]), whole_path(arena, paths.items[index])) == 0)
            return true;
    return false;
}

static void add_flag(ord_arena *arena, const char *flag, const char *value)
{
    flags = ord_format(arena, "%s %s %s", flags, flag, ord_shell_quote(arena, value));
}

/* ODS files are converted together, as one may work only within another. */
static bool take_files(taking *t, ord_dialect_options options, bool *names_installed)
{
    ord_arena *arena = t->paths.arena;
    ord_loader loader = {
        t->context, {.arena = arena, .command = options.convert_with}, true, take_irdl, .user = t};
    ord_paths ods = {0};
    bool is_well = true;
    for (size_t i = 0; i < options.paths.count && is_well; i++) {
        const char *path = options.paths.items[i];
        bool is_installed = strcmp(path, ORD_INSTALLED_ODS) == 0;
        if (!is_installed && is_repeated(arena, options.paths, i))
            continue;
        add_flag(arena, "--dialect", is_installed ? path : whole_path(arena, path));
        if (is_installed)
            *names_installed = true;
        else if (ord_is_schema(path))
            is_well = is_fine(take_schema(t, path));
        else if (ord_is_ods(path))
            ORD_PUSH(arena, ods, path);
        else if (ord_is_plugin(path))
            is_well = take_plugin(t, path);
        else
            is_well = ord_load(&loader, (ord_paths){&path, .count = 1}) == ORD_EXIT_CLEAN;
    }
    for (size_t i = 0; ods.count && i < options.includes.count; i++)
        add_flag(arena, "-I", whole_path(arena, options.includes.items[i]));
    return is_well && (!ods.count || is_fine(take_ods(t, ods, options.includes)));
}

static void note_given(const taking *t)
{
    ord_arena *arena = t->paths.arena;
    ord_subject loaded = ord_dialects_of(arena, t->context, 1U << ORD_FROM_USER);
    for (size_t i = 0; i < loaded.count; i++)
        ORD_PUSH(arena, given, loaded.dialects[i]);
    /* The ops are sorted, so those of a dialect are together. */
    for (size_t i = 0; schema && i < schema->ops.count; i++) {
        ord_span name = ord_dialect_part(ord_span_of(schema->ops.items[i]->name));
        if (!given.count || !ord_span_is(name, given.items[given.count - 1]))
            ORD_PUSH(arena, given, ord_span_copy(arena, name).text);
    }
}

static void note_installed(ord_arena *arena)
{
    for (size_t i = 0; i < schema->dialects.count; i++)
        if (!given.count || !ord_subject_has(ord_given_dialects(), schema->dialects.items[i]->name))
            ORD_PUSH(arena, installed, schema->dialects.items[i]->name);
}

bool ord_take_dialects(ord_arena *arena, ord_dialect_options options)
{
    unsetenv(ORD_DIALECTS_VARIABLE);
    if (!options.paths.count && !options.target_is_installed)
        return true;
    taking t = {ord_context_create(), {.arena = arena}};
    if (!t.context)
        ord_die("out of memory");
    bool names_installed = false, is_well = take_files(&t, options, &names_installed);
    if (is_well)
        note_given(&t);
    if (is_well && (names_installed || options.target_is_installed)) {
        const char *all = ORD_INSTALLED_ODS;
        const char *fault = take_ods(&t, (ord_paths){&all, .count = 1}, (ord_paths){0});
        if (!fault)
            note_installed(arena);
        if (names_installed)
            is_well = is_fine(fault);
        else if (fault)
            ord_complain("going on without the definitions of MLIR's ops: %s", fault);
    }
    if (is_well && names_installed && !given.count)
        note_given(&t);
    for (size_t i = 0; i < t.context->loaded.count; i++)
        if (!t.context->loaded.items[i]->is_builtin)
            ORD_PUSH(arena, not_from_ods,
                     ord_format(arena, "%s", t.context->loaded.items[i]->def->name));
    ord_context_destroy(t.context);
    if (t.paths.count)
        setenv(ORD_DIALECTS_VARIABLE, ord_buffer_text(&t.paths), 1);
    ord_offer_schema(schema, ord_buffer_text(&t.paths));
    return is_well;
}

ord_subject ord_given_dialects(void)
{
    return (ord_subject){given.items, given.count};
}

ord_subject ord_installed_dialects(void)
{
    return (ord_subject){installed.items, installed.count};
}

const ord_schema *ord_harness_schema(void)
{
    return schema;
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
    if (*path || !not_from_ods.count)
        return *path ? path : NULL;
    ord_arena arena = ord_fatal_arena();
    ord_context *context = ord_harness_context(ORD_SHUNS_USERS);
    ord_paths names = {0};
    for (size_t i = 0; i < not_from_ods.count; i++)
        ORD_PUSH(&arena, names, not_from_ods.items[i]);
    ORD_PUSH(&arena, names, NULL);
    ord_buffer text = {.arena = &arena};
    if (ord_context_print_irdl(context, names.items, ord_buffer_write, &text) != ORD_OK)
        ord_die("out of memory");
    snprintf(path, sizeof path, "%s", keep_in_memory(&arena, ord_buffer_span(&text)));
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return path;
}

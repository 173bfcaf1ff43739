/* Running llvm-tblgen, several at a time, and converting what each gives in turn. */
#include "ods/ods.h"
#include "ods/records.h"
#include "system/fatal.h"
#include "system/process.h"

#include <sys/stat.h>
#include <unistd.h>

/* The build sets this to a hash of the converter's source. */
#ifndef ORD_CONVERTER_ID
#define ORD_CONVERTER_ID ORD_VERSION
#endif

enum { MOST_AT_ONCE = 4, MOST_SECONDS = 600, MOST_LINES_SHOWN = 12, MANY_ROOTS = 20 };

static ord_process start(ord_arena *arena, const char *tblgen, const ord_ods_root *root)
{
    ord_paths words = {0};
    ORD_PUSH(arena, words, tblgen);
    ORD_PUSH(arena, words, "--dump-json");
    for (size_t i = 0; i < root->folders.count; i++)
        ORD_PUSH(arena, words, ord_format(arena, "-I=%s", root->folders.items[i]));
    ORD_PUSH(arena, words, ord_format(arena, "%s%s", *root->path == '-' ? "./" : "", root->path));
    ORD_PUSH(arena, words, NULL);
    ord_process process = ord_process_fork(ord_span_of(""));
    if (!process.pid)
        ord_process_exec(words.items);
    return process;
}

static const char *explain(ord_arena *arena, const char *tblgen, const ord_ods_root *root,
                           const ord_process *process)
{
    ord_buffer message = {.arena = arena};
    ord_span said = ord_process_stderr(arena, process);
    ord_buffer_format(&message, "%s: %s %s", root->path, tblgen,
                      !process->ended          ? "takes too long on it"
                      : process->ending.signal ? "died on it"
                                               : "refuses it");
    ord_span rest = said;
    for (int i = 0; rest.length && i < MOST_LINES_SHOWN; i++) {
        ord_span line = ord_span_line(&rest);
        ord_buffer_format(&message, "%s\n  %.*s", i ? "" : ":", (int)ORD_MIN(line.length, 400),
                          line.text);
        /* What follows it is noise. */
        if (ord_span_find(line, "ould not find include file")) {
            ord_buffer_put(&message, "\nAdd -I FOLDER for the folder that has this file");
            if (!ord_installed_includes(arena))
                ord_buffer_put(&message, "; MLIR's own are not installed (libmlir-22-dev)");
            break;
        }
    }
    if (ord_span_find(said, "Couldn't find class") || ord_span_find(said, "Variable not defined"))
        ord_buffer_put(&message,
                       "\nIf another file includes this one, name that one or the folder");
    return ord_buffer_text(&message);
}

static const char *take(ord_arena *arena, ord_ods *ods, const char *tblgen,
                        const ord_ods_root *root, ord_process *process)
{
    if (!ord_process_wait(process, MOST_SECONDS) || !ord_is_clean(process->ending))
        return explain(arena, tblgen, root, process);
    ord_span dump = ord_process_stdout(ods->scratch, process);
    json_error_t error;
    json_t *records = json_loadb(dump.text, dump.length, 0, &error);
    if (!records)
        return ord_format(arena, "%s: %s gave no JSON for it: %s", root->path, tblgen,
                          ord_excerpt(arena, ord_span_of(error.text)));
    ord_ods_add(ods, records);
    json_decref(records);
    return NULL;
}

/* Leaves `schema` empty if nothing is defined. */
static const char *convert(ord_arena *arena, const char *tblgen, const ord_ods_sources *sources,
                           ord_span *schema)
{
    ord_arena scratch = ord_fatal_arena();
    ord_ods ods = ord_ods_begin(&scratch);
    size_t count = sources->roots.count, started = 0;
    ord_process *processes = ORD_NEW(arena, ord_process, count);
    const char *fault = NULL;
    if (count >= MANY_ROOTS)
        ord_complain("converting %zu .td files; the result is cached", count);
    for (size_t i = 0; i < (fault ? started : count); i++) {
        for (; !fault && started < ORD_MIN(count, i + MOST_AT_ONCE); started++)
            processes[started] = start(arena, tblgen, &sources->roots.items[started]);
        if (!fault)
            fault = take(arena, &ods, tblgen, &sources->roots.items[i], &processes[i]);
        ord_process_close(&processes[i]);
    }
    for (size_t i = 0; i < sources->cpp_ops.count; i++)
        ord_ods_add_cpp_op(&ods, sources->cpp_ops.items[i]);
    bool is_empty = !json_object_size(ods.ops);
    ord_buffer text = {.arena = arena};
    ord_ods_finish(&ods, &text);
    *schema = is_empty ? ord_span_of("") : ord_buffer_span(&text);
    return fault;
}

static uint64_t with_program(uint64_t hash, const char *path)
{
    struct stat facts = {0};
    stat(path, &facts);
    hash = ord_hash_join(hash, (uint64_t)facts.st_size);
    hash = ord_hash_join(hash, (uint64_t)facts.st_mtim.tv_sec);
    return ord_hash_join(hash, (uint64_t)facts.st_mtim.tv_nsec);
}

const char *ord_schema_from_ods(ord_arena *arena, ord_paths paths, ord_paths includes,
                                ord_span *schema)
{
    const char *tblgen = ord_find_tblgen(arena);
    if (!tblgen)
        return "cannot find llvm-tblgen, which reads .td files; install it (Debian has it in "
               "llvm-22), or set " ORD_TBLGEN_VARIABLE " to its path";
    ord_arena scratch = ord_fatal_arena();
    ord_ods_sources sources = {0};
    const char *fault = ord_find_sources(&scratch, paths, includes, &sources);
    uint64_t key =
        ord_hash(ORD_CONVERTER_ID, strlen(ORD_CONVERTER_ID), with_program(sources.hash, tblgen));
    if (!fault && !ord_cache_read(arena, key, schema)) {
        fault = convert(arena, tblgen, &sources, schema);
        if (!fault && !schema->length)
            fault =
                ord_format(arena, "%s%s: no op is defined there; name the .td file with the ops",
                           paths.items[0], paths.count > 1 ? " and the rest" : "");
        if (!fault)
            ord_cache_write(arena, key, *schema);
    }
    fault = fault ? ord_format(arena, "%s", fault) : NULL;
    ord_arena_release(&scratch);
    return fault;
}

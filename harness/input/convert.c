/* Finding and running the converter. */
#include "input/convert.h"
#include "system/files.h"
#include "system/process.h"
#include "text/lexer.h"
#include "text/split.h"

#include <signal.h>
#include <stdlib.h>

/* Many times what mlir-opt takes, even in a debug build on a busy machine. */
enum { BASE_SECONDS = 120, BYTES_PER_SECOND = 50000, MODULES_PER_SECOND = 10 };

/* Each later set asks less of the tool. Only the first can convert invalid IR. */
#define GENERIC " --allow-unregistered-dialect --mlir-print-op-generic"
#define UNVERIFIED " --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=0"
static const char *const flag_sets[] = {GENERIC UNVERIFIED, GENERIC, ""};

/* `mlir-opt`, or else the newest of Debian's `mlir-opt-N`. */
static const char *find_tool(ord_arena *arena)
{
    enum { NEWEST = 60, OLDEST = 13 };
    const char *name = "mlir-opt";
    for (int version = NEWEST; !ord_find_program(arena, name); version--) {
        if (version < OLDEST)
            return NULL;
        name = ord_format(arena, "mlir-opt-%d", version);
    }
    return name;
}

static const char *build_command(ord_arena *arena, const char *command, size_t flag_set,
                                 bool locations, bool split)
{
    ord_buffer line = {.arena = arena};
    for (const char *at = command; *at; at++) {
        bool is_file = at[0] == '@' && at[1] == '@';
        ord_buffer_add(&line, is_file ? "/dev/stdin" : at, is_file ? strlen("/dev/stdin") : 1);
        at += is_file;
    }
    ord_buffer_put(&line, flag_sets[flag_set]);
    if (*flag_sets[flag_set])
        ord_buffer_format(&line, "%s%s", locations ? " --mlir-print-debuginfo" : "",
                          split ? " --split-input-file" : "");
    return ord_buffer_text(&line);
}

static const char *find_in(ord_span text, const char *part)
{
    return text.length ? memmem(text.text, text.length, part, strlen(part)) : NULL;
}

static uint32_t count_lines(ord_span text)
{
    uint32_t lines = 0;
    for (; text.length; lines++)
        ord_span_line(&text);
    return lines;
}

/* The tool cuts at the marker wherever it stands, as in a comment that rules a line of dashes. */
static void defuse_markers(char *text, size_t length)
{
    for (ord_span rest = {text, length}; rest.length;) {
        ord_span line = ord_span_trim(ord_span_line(&rest));
        if (!ord_span_starts(line, "//") || !find_in(line, ORD_SPLIT_MARKER))
            continue;
        memset(text + (line.text - text), ' ', line.length);
    }
}

static ord_span join(ord_arena *arena, ord_conversion *items, size_t count)
{
    items[0].batch_line = 1;
    if (count == 1)
        return (ord_span){items[0].source.text, items[0].source.length};
    ord_buffer batch = {.arena = arena};
    uint32_t line = 1;
    for (size_t i = 0; i < count; i++) {
        ord_span text = {items[i].source.text, items[i].source.length};
        items[i].batch_line = line;
        line += count_lines(text) + 1;
        ord_buffer_add(&batch, text.text, text.length);
        if (text.length)
            defuse_markers(batch.items + batch.count - text.length, text.length);
        bool ends_line = !text.length || text.text[text.length - 1] == '\n';
        if (i + 1 < count)
            ord_buffer_format(&batch, "%s" ORD_SPLIT_MARKER "\n", ends_line ? "" : "\n");
    }
    return ord_buffer_span(&batch);
}

/* The line within the batch, or 0 for a position in some other file. */
static uint32_t batch_line_of(ord_span file, uint32_t line)
{
    const char *name = find_in(file, "<stdin>");
    name = name ? name : find_in(file, "/dev/stdin");
    if (!name)
        return 0;
    /* MLIR 19, unlike 22, counts lines from the marker: "within split at <stdin>:12 offset ". */
    const char *marker = memchr(name, ':', file.length - (size_t)(name - file.text));
    return marker ? line + (uint32_t)strtoul(marker + 1, NULL, 10) - 1 : line;
}

bool ord_conversion_locate(const ord_conversion *item, ord_span file, ord_position *at)
{
    if (!batch_line_of(file, 1))
        return false;
    /* The module that the tool adds around loose ops is at line 0, or on the marker's line. */
    uint32_t line = batch_line_of(file, at->line);
    bool is_inside = line >= item->batch_line && at->line;
    *at = (ord_position){item->source.first_line + (is_inside ? line - item->batch_line : 0),
                         is_inside ? ORD_MAX(at->column, 1) : 1};
    return true;
}

bool ord_conversion_lacks_dialect(const ord_conversion *item)
{
    return item->result == ORD_REFUSED && find_in(item->text, "not found for custom op");
}

typedef struct tool_error {
    ord_span file, message;
    ord_position at;
} tool_error;

/* mlir-opt 22 complains of `expected-error` comments even when it is not asked to check them. */
static bool is_about_expectation(ord_span message)
{
    return (ord_span_starts(message, "expected ") && find_in(message, "\" was not produced")) ||
           ord_span_starts(message, "invalid regex: ");
}

/* FILE:LINE:COLUMN: error: MESSAGE */
static bool next_error(ord_span *log, tool_error *error)
{
    static const char mark[] = ": error: ";
    while (log->length) {
        ord_span line = ord_span_line(log);
        const char *end = find_in(line, mark);
        const char *column = end ? memrchr(line.text, ':', (size_t)(end - line.text)) : NULL;
        const char *row = column ? memrchr(line.text, ':', (size_t)(column - line.text)) : NULL;
        if (!row)
            continue;
        error->file = (ord_span){line.text, (size_t)(row - line.text)};
        error->at.line = (uint32_t)strtoul(row + 1, NULL, 10);
        error->at.column = (uint32_t)strtoul(column + 1, NULL, 10);
        end += strlen(mark);
        error->message = (ord_span){end, line.length - (size_t)(end - line.text)};
        if (batch_line_of(error->file, 1) && !is_about_expectation(error->message))
            return true;
    }
    return false;
}

static void fail_all(ord_conversion *items, size_t count, const char *how)
{
    for (size_t i = 0; i < count; i++) {
        items[i].result = ORD_CONVERTER_FAILED;
        items[i].text = ord_span_of(how);
    }
}

static size_t count_modules(ord_span output)
{
    ord_splitter splitter = {.rest = output};
    size_t count = 0;
    for (ord_source module; ord_split_next(&splitter, &module);)
        count++;
    return count;
}

/* Usage text, or the input echoed, would otherwise pass for a fault in the user's module. */
static bool looks_generic(ord_span text)
{
    int first = ord_lexer_start((ord_source){text.text, text.length, 1}).token.kind;
    return first == ORD_TOKEN_STRING || first == ORD_TOKEN_VALUE || first == ORD_TOKEN_HASH ||
           first == ORD_TOKEN_BANG;
}

static void share_modules(ord_conversion *items, ord_span output)
{
    ord_splitter splitter = {.rest = output};
    for (ord_source module; ord_split_next(&splitter, &module); items++) {
        ord_span text = ord_span_trim((ord_span){module.text, module.length});
        if (looks_generic(text)) {
            items->result = ORD_CONVERTED;
            items->text = text;
        }
    }
}

/* An error at the end of an item's text lies on the marker's line, before the next item's first. */
static void share_errors(ord_conversion *items, size_t count, ord_span log)
{
    tool_error error;
    for (size_t at = 0; next_error(&log, &error);) {
        while (at + 1 < count &&
               items[at + 1].batch_line <= batch_line_of(error.file, error.at.line))
            at++;
        if (items[at].result == ORD_CONVERTER_FAILED) {
            items[at].result = ORD_REFUSED;
            items[at].text = error.message;
            items[at].at = error.at;
            ord_conversion_locate(&items[at], error.file, &items[at].at);
        }
    }
}

typedef struct tool_run {
    ord_span output, log;
    const char *death; /* NULL if it exited. */
    int exit_code;
} tool_run;

static tool_run run_tool(ord_arena *arena, const char *command, ord_span input, size_t count)
{
    size_t seconds = BASE_SECONDS + input.length / BYTES_PER_SECOND + count / MODULES_PER_SECOND;
    ord_process tool = ord_process_fork(input);
    if (!tool.pid)
        ord_process_exec((const char *[]){"/bin/sh", "-c", command, NULL});
    bool in_time = ord_process_wait(&tool, (double)seconds);
    ord_process_kill(&tool);
    tool_run run = {.exit_code = tool.exit_code};
    /* The shell reports the signal that killed its command as 128 and the number. */
    bool relays_signal = tool.exit_code > 128 && tool.exit_code < 128 + NSIG;
    int signal = relays_signal ? tool.exit_code - 128 : tool.signal;
    if (!in_time)
        run.death = ord_format(arena, "it ran past the limit of %zu s", seconds);
    else if (signal)
        run.death = ord_format(arena, "it died of signal %d (%s)", signal, strsignal(signal));
    else
        run = (tool_run){ord_process_stdout(arena, &tool), ord_process_stderr(arena, &tool),
                         .exit_code = tool.exit_code};
    ord_process_close(&tool);
    return run;
}

static const char *describe_exit(ord_arena *arena, tool_run run)
{
    ord_span rest = ord_span_trim(run.log.length ? run.log : run.output);
    ord_span said = ord_span_line(&rest);
    const char *joint = run.log.length ? ": "
                        : said.length  ? " and printed: "
                                       : " and printed no module";
    return ord_format(arena, "it exited with %d%s%s", run.exit_code, joint,
                      ord_excerpt(arena, said));
}

/* One run of the tool. An item that got neither its module nor its error is left as failed. */
static void attempt(ord_converter *converter, ord_arena *arena, ord_conversion *items, size_t count,
                    bool locations)
{
    enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };
    if (converter->cannot_start) {
        fail_all(items, count, converter->cannot_start);
        return;
    }
    const char *command =
        build_command(arena, converter->command, converter->flags_given_up, locations, count > 1);
    tool_run run = run_tool(arena, command, join(arena, items, count), count);
    fail_all(items, count, run.death ? run.death : describe_exit(arena, run));
    if (run.exit_code == NOT_EXECUTABLE || run.exit_code == NOT_FOUND)
        converter->cannot_start = describe_exit(converter->arena, run);
    if (run.death || count_modules(run.output) != count)
        return;
    /* What a tool printed before it gave up on its only module is no conversion. */
    if (count > 1 || !run.exit_code)
        share_modules(items, run.output);
    share_errors(items, count, run.log);
}

static bool converts_samples(ord_converter *converter, ord_arena *arena, size_t count)
{
    static const char text[] = "module {}\n";
    ord_conversion sample = {.source = {text, sizeof text - 1, 1}}, samples[] = {sample, sample};
    attempt(converter, arena, samples, count, true);
    return samples[0].result == ORD_CONVERTED && samples[count - 1].result == ORD_CONVERTED;
}

/* Learns what the tool can do from input that is known to be sound, so that one odd module never
 * costs the others a flag. If nothing works, the bare command is left to speak for itself. */
static void probe(ord_converter *converter, ord_arena *arena)
{
    converter->probed = true;
    while (*flag_sets[converter->flags_given_up] && !converts_samples(converter, arena, 1))
        converter->flags_given_up++;
    converter->cannot_split =
        !*flag_sets[converter->flags_given_up] || !converts_samples(converter, arena, 2);
}

static size_t count_failed(const ord_conversion *items, size_t count)
{
    size_t failed = 0;
    for (size_t i = 0; i < count; i++)
        failed += items[i].result == ORD_CONVERTER_FAILED;
    return failed;
}

/* Narrows a failure down to the modules that cause it. */
static void convert_batch(ord_converter *converter, ord_arena *arena, ord_conversion *items,
                          size_t count, bool locations)
{
    if (converter->cannot_split && count > 1) {
        for (size_t i = 0; i < count; i++)
            attempt(converter, arena, &items[i], 1, locations);
        return;
    }
    attempt(converter, arena, items, count, locations);
    size_t failed = count_failed(items, count);
    if (!failed || converter->cannot_start)
        return;
    if (!converter->probed) {
        probe(converter, arena);
        if (converter->flags_given_up || converter->cannot_split) {
            convert_batch(converter, arena, items, count, locations);
            return;
        }
    }
    if (count > 1 && failed == count) {
        convert_batch(converter, arena, items, count / 2, locations);
        convert_batch(converter, arena, items + count / 2, count - count / 2, locations);
        return;
    }
    for (size_t i = 0; count > 1 && i < count; i++)
        if (items[i].result == ORD_CONVERTER_FAILED)
            attempt(converter, arena, &items[i], 1, locations);
}

void ord_convert(ord_converter *converter, ord_arena *arena, ord_conversion *items, size_t count,
                 bool locations)
{
    if (!count)
        return;
    if (!converter->command && !converter->searched)
        converter->command = find_tool(converter->arena);
    converter->searched = true;
    if (converter->command) {
        convert_batch(converter, arena, items, count, locations);
        return;
    }
    for (size_t i = 0; i < count; i++)
        items[i].result = ORD_CONVERTER_MISSING;
}

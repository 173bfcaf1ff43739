/* Finding and running the converter. */
#include "input/convert.h"
#include "system/files.h"
#include "system/process.h"
#include "text/split.h"

#include <stdlib.h>

enum { TIME_LIMIT_SECONDS = 600 };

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

static uint32_t count_lines(ord_span text)
{
    uint32_t lines = 0;
    for (; text.length; lines++)
        ord_span_line(&text);
    return lines;
}

static ord_span join(ord_arena *arena, ord_conversion *items, size_t count)
{
    ord_buffer batch = {.arena = arena};
    uint32_t line = 1;
    for (size_t i = 0; i < count; i++) {
        ord_span text = {items[i].source.text, items[i].source.length};
        items[i].batch_line = line;
        line += count_lines(text) + 1;
        ord_buffer_add(&batch, text.text, text.length);
        bool ends_line = !text.length || text.text[text.length - 1] == '\n';
        if (i + 1 < count)
            ord_buffer_format(&batch, "%s" ORD_SPLIT_MARKER "\n", ends_line ? "" : "\n");
    }
    return ord_buffer_span(&batch);
}

static const char *find_in(ord_span text, const char *part)
{
    return text.length ? memmem(text.text, text.length, part, strlen(part)) : NULL;
}

/* The line within the batch, or 0 for a position in some other file. */
static uint32_t batch_line_of(ord_span file, uint32_t line)
{
    const char *name = find_in(file, "<stdin>");
    name = name ? name : find_in(file, "/dev/stdin");
    if (!name)
        return 0;
    /* Before MLIR 21, lines counted from the marker: "within split at <stdin>:12 offset ". */
    const char *marker = memchr(name, ':', file.length - (size_t)(name - file.text));
    return marker ? line + (uint32_t)strtoul(marker + 1, NULL, 10) - 1 : line;
}

bool ord_conversion_locate(const ord_conversion *item, ord_span file, ord_position *at)
{
    if (!batch_line_of(file, 1))
        return false;
    /* The module that the tool adds around loose ops is at line 0. */
    uint32_t line = ORD_MAX(batch_line_of(file, at->line), item->batch_line);
    *at = (ord_position){line - item->batch_line + item->source.first_line, ORD_MAX(at->column, 1)};
    return true;
}

typedef struct tool_error {
    ord_span file, message;
    ord_position at;
} tool_error;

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
        if (batch_line_of(error->file, 1))
            return true;
    }
    return false;
}

/* Returns whether every item got its module or its error. */
static bool share_out(ord_conversion *items, size_t count, ord_span output, ord_span log)
{
    ord_splitter splitter = {.rest = output};
    ord_source module;
    size_t found = 0;
    for (; ord_split_next(&splitter, &module); found++)
        if (found < count) {
            items[found].text = ord_span_trim((ord_span){module.text, module.length});
            items[found].result = items[found].text.length ? ORD_CONVERTED : ORD_CONVERTER_FAILED;
        }
    tool_error error;
    for (size_t at = 0; found == count && next_error(&log, &error);) {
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
    for (size_t i = 0; found == count && i < count; i++)
        if (items[i].result == ORD_CONVERTER_FAILED)
            return false;
    return found == count;
}

typedef enum attempt { DONE, NO_ANSWER, DIED } attempt;

static void fail_all(ord_conversion *items, size_t count, const char *how)
{
    for (size_t i = 0; i < count; i++) {
        items[i].result = ORD_CONVERTER_FAILED;
        items[i].text = ord_span_of(how);
    }
}

static attempt run(ord_arena *arena, const char *command, ord_conversion *items, size_t count)
{
    ord_process tool = ord_process_fork(join(arena, items, count));
    if (!tool.pid)
        ord_process_exec((const char *[]){"/bin/sh", "-c", command, NULL});
    bool in_time = ord_process_wait(&tool, TIME_LIMIT_SECONDS);
    ord_process_kill(&tool);
    ord_span output = ord_process_stdout(arena, &tool), log = ord_process_stderr(arena, &tool);
    ord_process_close(&tool);

    /* The shell reports the signal that killed its command as 128 and the number. */
    int signal = tool.exit_code > 128 ? tool.exit_code - 128 : tool.signal;
    if (signal) {
        fail_all(items, count,
                 in_time ? ord_format(arena, "it died of signal %d (%s)", signal, strsignal(signal))
                         : ord_format(arena, "it ran past the limit of %d s", TIME_LIMIT_SECONDS));
        return DIED;
    }
    if (share_out(items, count, output, log))
        return DONE;
    ord_span said = ord_span_line(&log);
    fail_all(items, count,
             ord_format(arena, "it printed no module and exited with %d%s%s", tool.exit_code,
                        said.length ? ": " : "", ord_excerpt(arena, said)));
    return NO_ANSWER;
}

void ord_convert(ord_converter *converter, ord_arena *arena, ord_conversion *items, size_t count,
                 bool locations)
{
    if (!count)
        return;
    if (!converter->command && !converter->searched)
        converter->command = find_tool(converter->arena);
    converter->searched = true;
    if (!converter->command) {
        for (size_t i = 0; i < count; i++)
            items[i].result = ORD_CONVERTER_MISSING;
        return;
    }
    /* The first failure is kept, as it is the one that the user's own command would meet too. */
    ord_span first_failure = {0};
    attempt outcome = NO_ANSWER;
    for (size_t set = converter->flags_given_up; outcome == NO_ANSWER && set < ORD_COUNT(flag_sets);
         set++) {
        if (count > 1 && !*flag_sets[set])
            break;
        outcome = run(arena, build_command(arena, converter->command, set, locations, count > 1),
                      items, count);
        if (outcome == DONE)
            converter->flags_given_up = set;
        first_failure = first_failure.text ? first_failure : items[0].text;
    }
    if (outcome == NO_ANSWER && count == 1)
        items[0].text = first_failure;
    if (outcome != DONE && count > 1) {
        ord_convert(converter, arena, items, count / 2, locations);
        ord_convert(converter, arena, items + count / 2, count - count / 2, locations);
    }
}

/* Finding and running the converter. */
#include "input/convert.h"
#include "input/dialect_files.h"
#include "input/messages.h"
#include "support/limits.h"
#include "system/files.h"
#include "system/keeper.h"
#include "text/lexer.h"
#include "text/split.h"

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
    ord_buffer_put(&line, ord_fill_file_mark(arena, command, "/dev/stdin"));
    ord_buffer_put(&line, flag_sets[flag_set]);
    if (*flag_sets[flag_set])
        ord_buffer_format(&line, "%s%s", locations ? " --mlir-print-debuginfo" : "",
                          split ? " --split-input-file" : "");
    return ord_buffer_text(&line);
}

/* The tool cuts at the marker wherever it stands, as in a comment that rules a line of dashes. */
static void defuse_markers(char *text, size_t length)
{
    for (ord_span rest = {text, length}; rest.length;) {
        ord_span line = ord_span_trim(ord_span_line(&rest));
        if (!ord_span_starts(line, "//") || !ord_span_find(line, ORD_SPLIT_MARKER))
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
        line += ord_count_lines(text) + 1;
        ord_buffer_add(&batch, text.text, text.length);
        if (text.length)
            defuse_markers(batch.items + batch.count - text.length, text.length);
        bool ends_line = !text.length || text.text[text.length - 1] == '\n';
        if (i + 1 < count)
            ord_buffer_format(&batch, "%s" ORD_SPLIT_MARKER "\n", ends_line ? "" : "\n");
    }
    return ord_buffer_span(&batch);
}

bool ord_conversion_locate(const ord_conversion *item, ord_span file, ord_position *at)
{
    if (!ord_input_line(file, 1))
        return false;
    /* The module that the tool adds around loose ops is at line 0, or on the marker's line. */
    uint32_t line = ord_input_line(file, at->line);
    bool is_inside = line >= item->batch_line && at->line;
    *at = (ord_position){item->source.first_line + (is_inside ? line - item->batch_line : 0),
                         is_inside ? ORD_MAX(at->column, 1) : 1};
    return true;
}

bool ord_conversion_lacks_dialect(const ord_conversion *item)
{
    return item->result == ORD_REFUSED && ord_span_find(item->text, "not found for custom op");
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
    ord_message error;
    for (size_t at = 0; ord_next_error(&log, &error);) {
        if (!error.input_line)
            continue;
        while (at + 1 < count && items[at + 1].batch_line <= error.input_line)
            at++;
        if (items[at].result == ORD_CONVERTER_FAILED) {
            items[at].result = ORD_REFUSED;
            items[at].text = error.text;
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

static tool_run run_tool(const ord_converter *converter, ord_arena *arena, const char *command,
                         ord_span input, size_t count)
{
    ord_limits limits = converter->limits;
    limits.seconds = (limits.seconds > 0 ? limits.seconds : BASE_SECONDS) +
                     (double)input.length / BYTES_PER_SECOND + (double)count / MODULES_PER_SECOND;
    limits.megabytes = limits.megabytes ? limits.megabytes : SIZE_MAX;
    ord_shell_result run = ord_run_shell(
        arena, &(ord_shell_run){command, input, limits, ORD_MAX_INPUT_BYTES,
                                .variable = ORD_NO_SYMBOLS, .watch = converter->watch});
    if (run.ending.overrun || run.ending.signal)
        return (tool_run){
            .death = ord_format(arena, "it %s", ord_describe_ending(arena, run.ending, limits))};
    return (tool_run){run.out, run.err, .exit_code = run.ending.exit_code};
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
    if (!ord_goes_on(converter->watch))
        converter->cannot_start = "it was called off";
    if (converter->cannot_start) {
        fail_all(items, count, converter->cannot_start);
        return;
    }
    const char *command =
        build_command(arena, converter->command, converter->flags_given_up, locations, count > 1);
    tool_run run = run_tool(converter, arena, command, join(arena, items, count), count);
    fail_all(items, count, run.death ? run.death : describe_exit(arena, run));
    if (ord_cannot_start((ord_ending){.exit_code = run.exit_code}))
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

/* Without their definitions the tool keeps the bodies of types as text, drops the aliases that they
 * name, and takes two spellings for two types. */
static ord_converter *inform(const ord_converter *converter, ord_arena *arena)
{
    const char *irdl = converter->command ? ord_dialects_as_irdl() : NULL;
    if (!irdl)
        return NULL;
    ord_converter *informed = ord_arena_copy(converter->arena, converter, 1, sizeof *converter);
    informed->command = ord_format(converter->arena, "%s --irdl-file=%s", converter->command, irdl);
    return converts_samples(informed, arena, 1) ? informed : NULL;
}

/* What the definitions make it refuse is for ordeal's verifier to report, and IRDL cannot state all
 * that a plugin can. So that is converted without them. */
static void convert_informed(ord_converter *converter, ord_arena *arena, ord_conversion *items,
                             size_t count, bool locations)
{
    convert_batch(converter->informed, arena, items, count, locations);
    ORD_VEC(ord_conversion) rest = {0};
    for (size_t i = 0; i < count; i++)
        if (items[i].result != ORD_CONVERTED)
            ORD_PUSH(arena, rest, items[i]);
    if (rest.count)
        convert_batch(converter, arena, rest.items, rest.count, locations);
    for (size_t i = 0, next = 0; i < count; i++)
        if (items[i].result != ORD_CONVERTED)
            items[i] = rest.items[next++];
}

void ord_convert(ord_converter *converter, ord_arena *arena, ord_conversion *items, size_t count,
                 bool locations)
{
    if (!count)
        return;
    if (!converter->command && !converter->searched) {
        converter->command = find_tool(converter->arena);
        converter->informed = inform(converter, arena);
    }
    converter->searched = true;
    if (converter->command) {
        (converter->informed ? convert_informed : convert_batch)(converter, arena, items, count,
                                                                 locations);
        return;
    }
    for (size_t i = 0; i < count; i++)
        items[i].result = ORD_CONVERTER_MISSING;
}

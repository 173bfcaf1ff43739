/* Writing and reading a reproducer's opening lines. */
#include "triage/record.h"
#include "input/dialect_files.h"
#include "system/keeper.h"
#include "triage/sameness.h"

#include <stdio.h>
#include <stdlib.h>

#define RUN "// RUN: "
#define MARK "// ordeal-finding "
#define SELF_COMMAND "ordeal replay"
#define TOOL_COMMAND SELF_COMMAND " --target "

enum { RECORD_FORMAT = 1 };

static void read_mark(ord_span line, ord_record *record)
{
    char *end;
    record->is_too_new = strtol(line.text + strlen(MARK), &end, 10) > RECORD_FORMAT;
    const char *colon = ord_span_find(line, ":");
    if (record->is_too_new || !colon || end > colon)
        return;
    ord_span name = ord_span_trim(ord_span_before(ord_span_from(line, end), colon));
    ord_span signature = ord_span_trim(ord_span_from(line, colon + 1));
    record->verdict.kind = ord_finding_kind_named(name);
    snprintf(record->verdict.signature, sizeof record->verdict.signature, "%.*s",
             (int)ORD_MIN(signature.length, sizeof record->verdict.signature), signature.text);
}

ord_record ord_read_record(ord_span text)
{
    ord_record record = {.body = text};
    bool is_opening = true;
    for (ord_span rest = text; ord_span_starts(rest, "//");) {
        ord_span line = ord_span_line(&rest);
        record.has_command |= ord_span_starts(line, RUN);
        record.is_of_self |=
            ord_span_starts(line, RUN SELF_COMMAND) && !ord_span_starts(line, RUN TOOL_COMMAND);
        record.needs_dialect |= ord_span_starts(line, RUN SELF_COMMAND " --dialect ");
        if (ord_span_starts(line, MARK))
            read_mark(line, &record);
        is_opening &= ord_span_starts(line, RUN) || ord_span_starts(line, MARK);
        record.body = is_opening ? rest : record.body;
    }
    return record;
}

/* Symbols take far longer than the run, and are only needed if the signature differs without. But
 * an address would match even where this build has a name for it. */
ord_trial ord_try_as_recorded(const ord_sandbox *sandbox, ord_arena *arena, ord_span text,
                              const ord_verdict *recorded)
{
    ord_sandbox own = *sandbox;
    own.wanted = recorded->kind;
    own.manner.spares_symbols = recorded->kind == ORD_CRASH && own.tool && own.tool->command &&
                                !ord_is_signed_by_place(recorded);
    ord_trial trial = ord_sandbox_try(&own, arena, text);
    if (!own.manner.spares_symbols || trial.result.verdict.kind != ORD_CRASH ||
        ord_verdict_id(&trial.result.verdict) == ord_verdict_id(recorded))
        return trial;
    own.manner.spares_symbols = false;
    return ord_sandbox_try(&own, arena, text);
}

/* `spare` is a file that the command may write. */
static const char *command_with(ord_arena *arena, const ord_sandbox *sandbox, ord_finding_kind kind,
                                const char *flags, const char *file, const char *spare)
{
    static const char generic[] = " --mlir-print-op-generic";
    const ord_tool *tool = sandbox->tool;
    if (!tool)
        return *flags ? ord_format(arena, "ordeal verify%s%s %s", ord_dialect_flags(), flags, file)
                      : ord_format(arena, SELF_COMMAND "%s --timeout %g --memory %zu %s",
                                   ord_dialect_flags(), sandbox->manner.limits.seconds,
                                   sandbox->manner.limits.megabytes, file);
    /* The tool alone shows nothing wrong: that takes the interpreter. */
    if (kind == ORD_MISCOMPILE)
        return ord_format(arena, TOOL_COMMAND "%s%s %s", ord_shell_quote(arena, tool->command),
                          ord_dialect_flags(), file);
    if (kind == ORD_ROUND_TRIP)
        return ord_format(arena, "%s > %s && %s | %s%s | diff %s -",
                          command_with(arena, sandbox, ORD_CRASH, generic, file, spare), spare,
                          command_with(arena, sandbox, ORD_CRASH, "", file, spare),
                          ord_fill_file_mark(arena, tool->plain, "/dev/stdin"), generic, spare);
    if (strstr(tool->plain, ORD_FILE_MARK))
        return ord_format(arena, "%s%s", ord_fill_file_mark(arena, tool->plain, file), flags);
    return ord_format(arena, "%s%s %s%s", tool->plain, flags, tool->command ? "< " : "", file);
}

const char *ord_repro_command(ord_arena *arena, const ord_sandbox *sandbox, ord_finding_kind kind,
                              const char *file)
{
    return command_with(arena, sandbox, kind, "", file, "before.mlir");
}

const char *ord_run_line(ord_arena *arena, const ord_sandbox *sandbox, ord_finding_kind kind,
                         const char *flags)
{
    ord_buffer line = {.arena = arena};
    /* A test passes once the fault is mended, and for a missed one that means a refusal. */
    ord_buffer_put(&line, sandbox->tool && kind == ORD_MISSED ? RUN "not " : RUN);
    for (const char *c = command_with(arena, sandbox, kind, flags, "\1", "\2"); *c; c++) {
        if (*c == '%' || *c == '\1' || *c == '\2')
            ord_buffer_put(&line, *c == '%' ? "%%" : *c == '\1' ? "%s" : "%t");
        else
            ord_buffer_char(&line, (char)(*c == '\n' || *c == '\r' ? ' ' : *c));
    }
    ord_buffer_char(&line, '\n');
    return ord_buffer_text(&line);
}

ord_span ord_with_record(ord_arena *arena, const ord_sandbox *sandbox, const ord_verdict *verdict,
                         ord_span text)
{
    if (ord_is_bytecode(text))
        return text;
    ord_buffer repro = {.arena = arena};
    ord_span body = ord_read_record(text).body;
    ord_buffer_format(&repro, "%s" MARK "%d %s: %s\n",
                      ord_run_line(arena, sandbox, verdict->kind, ""), RECORD_FORMAT,
                      ord_finding_name(verdict->kind), verdict->signature);
    ord_buffer_add(&repro, body.text, body.length);
    return ord_buffer_span(&repro);
}

ord_span ord_without_mark(ord_arena *arena, ord_span text)
{
    ord_buffer copy = {.arena = arena};
    ord_span body = ord_read_record(text).body;
    for (ord_span rest = ord_span_before(text, body.text); rest.length;) {
        ord_span line = ord_span_line(&rest);
        if (!ord_span_starts(line, MARK))
            ord_buffer_format(&copy, "%.*s\n", (int)line.length, line.text);
    }
    ord_buffer_add(&copy, body.text, body.length);
    return ord_buffer_span(&copy);
}

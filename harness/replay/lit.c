/* Turning an input that is now refused into a lit test that expects its diagnostics. */
#include "input/messages.h"
#include "replay/replay.h"
#include "system/fatal.h"
#include "system/keeper.h"
#include "system/patterns.h"
#include "targets/dialects.h"
#include "triage/record.h"

#define VERIFY_FLAG " --verify-diagnostics"

typedef ORD_VEC(ord_message) message_list;

/* Without the comments that ordeal or an earlier test has put on lines of their own. */
static ord_span bare_text(ord_arena *arena, ord_span text)
{
    ord_buffer bare = {.arena = arena};
    while (text.length) {
        ord_span line = ord_span_line(&text);
        if (ord_span_starts(ord_span_trim(line), "//"))
            continue;
        const char *remark = ord_span_find(line, "// expected-");
        ord_buffer_add(&bare, line.text, remark ? (size_t)(remark - line.text) : line.length);
        ord_buffer_char(&bare, '\n');
    }
    return ord_buffer_span(&bare);
}

static message_list ask_tool(ord_arena *arena, const ord_sandbox *sandbox, ord_span text)
{
    message_list all = {0};
    ord_query query = {text, .ask = ORD_ASK_VERDICT};
    ord_tool_ask(sandbox->tool, &sandbox->manner, arena, &query, 1);
    /* A tool that checks diagnostics does not add this note. */
    for (ord_message each; query.reply == ORD_REJECTED && ord_next_message(&query.log, &each);)
        if (!ord_span_starts(each.text, "see current operation"))
            ORD_PUSH(arena, all, each);
    return all;
}

/* The sandbox has seen the verifier survive this input. */
static message_list ask_self(ord_arena *arena, ord_span text)
{
    message_list all = {0};
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_report *report = ord_fatal_report();
    ord_module *module;
    if (ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module) ==
        ORD_OK)
        ord_module_verify(module, 0, report);
    for (size_t i = 0; i < ord_report_num_diagnostics(report); i++) {
        const ord_diagnostic *each = ord_report_diagnostic(report, i);
        ORD_PUSH(arena, all,
                 (ord_message){"error", .text = ord_span_copy(arena, ord_span_of(each->code)),
                               .input_line = each->at.line});
    }
    ord_module_destroy(module);
    ord_report_destroy(report);
    ord_context_destroy(context);
    return all;
}

static void put_expectation(ord_buffer *test, ord_span indent, const ord_message *message,
                            const char *place)
{
    /* Any part of the message will match, and braces would end the comment's own. */
    ord_span text = message->text;
    for (const char *const *stop = (const char *[]){"{{", "}}", NULL}; *stop; stop++)
        text =
            ord_span_find(text, *stop) ? ord_span_before(text, ord_span_find(text, *stop)) : text;
    text = ord_span_trim(text);
    while (text.length && text.text[text.length - 1] == '}')
        text.length--;
    ord_buffer_format(test, "%.*s// expected-%s @%s {{%.*s}}\n", (int)indent.length, indent.text,
                      message->severity, place, (int)text.length, text.text);
}

static ord_span make_test(ord_arena *arena, const ord_sandbox *sandbox, ord_span text,
                          message_list messages)
{
    ord_buffer test = {.arena = arena};
    /* lit runs a test in its own folder, and finds the tool by its name. */
    ord_sandbox portable = *sandbox;
    if (sandbox->tool) {
        portable.tool = ord_arena_copy(arena, sandbox->tool, 1, sizeof *sandbox->tool);
        portable.tool->plain = ord_without_program_folder(arena, sandbox->tool->plain);
    }
    ord_buffer_format(&test, "%s\n", ord_run_line(arena, &portable, ORD_NO_FINDING, VERIFY_FLAG));
    for (size_t i = 0; i < messages.count; i++)
        if (!messages.items[i].input_line)
            put_expectation(&test, ord_span_of(""), &messages.items[i], "unknown");
    for (uint32_t number = 1; text.length; number++) {
        ord_span line = ord_span_line(&text);
        for (size_t i = 0; i < messages.count; i++)
            if (messages.items[i].input_line == number ||
                (!text.length && messages.items[i].input_line > number))
                put_expectation(&test, ord_span_before(line, ord_span_trim(line).text),
                                &messages.items[i], "below");
        ord_buffer_add(&test, line.text, line.length);
        ord_buffer_char(&test, '\n');
    }
    return ord_buffer_span(&test);
}

static bool passes(ord_arena *arena, const ord_sandbox *sandbox, ord_span test)
{
    if (!sandbox->tool || !sandbox->tool->has_plain)
        return true;
    ord_shell_run run = {ord_format(arena, "%s" VERIFY_FLAG, sandbox->tool->plain), test,
                         sandbox->manner.limits, .most_output = 64 << 20};
    return ord_is_clean(ord_run_shell(arena, &run).ending);
}

/* A finding's test is named after its folder, and any other after its file. */
static const char *name_of(ord_arena *arena, ord_origin origin)
{
    char *path = ord_format(arena, "/%s", origin.path), *name = strrchr(path, '/');
    if (name > path && strcmp(name, "/repro.mlir") == 0) {
        *name = '\0';
        name = strrchr(path, '/');
    }
    name++;
    name[strcspn(name, ".")] = '\0';
    name = *name && *name != '<' ? name : "input";
    return origin.index ? ord_format(arena, "%s-%zu.mlir", name, origin.index)
                        : ord_format(arena, "%s.mlir", name);
}

/* A finding that has moved would give its test again, under another name. */
static ord_map tests_in(ord_arena *arena, const char *folder)
{
    ord_map by_text = {.arena = arena};
    ord_paths paths = {0};
    ord_list_folder(arena, folder, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        ord_span text;
        if (ord_name_matches(paths.items[i], "*.mlir") &&
            !ord_read_file(arena, paths.items[i], &text))
            *ord_map_at(&by_text, text) = (void *)paths.items[i];
    }
    return by_text;
}

bool ord_write_lit_tests(ord_arena *arena, const ord_replay *replay, const char *folder)
{
    const ord_sandbox *sandbox = &replay->sandbox;
    bool is_well = true;
    ord_make_folders(folder);
    ord_map written = tests_in(arena, folder);
    for (const ord_replayed *item = replay->items; item < replay->items + replay->count; item++) {
        if (item->trial.result.verdict.kind || item->trial.result.is_valid ||
            item->standing == ORD_INAPPLICABLE || ord_is_bytecode(item->trial.text))
            continue;
        ord_span text = bare_text(arena, item->trial.text);
        message_list messages =
            sandbox->tool ? ask_tool(arena, sandbox, text) : ask_self(arena, text);
        const char *path =
            ord_format(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                       name_of(arena, item->origin));
        ord_span test = make_test(arena, sandbox, text, messages);
        const char *twin = ord_map_get(&written, test);
        if (twin) {
            ord_complain("%s is there already", twin);
            continue;
        }
        const char *trouble =
            !messages.count    ? "the target gives no diagnostic that a test could expect"
            : ord_exists(path) ? ord_format(arena, "%s is there already, and differs", path)
                               : NULL;
        if (trouble) {
            ord_complain("%s:%u: no test was written: %s", item->origin.path,
                         (unsigned)item->origin.line, trouble);
            is_well = false;
            continue;
        }
        ord_write_file(path, test);
        *ord_map_at(&written, test) = (void *)path;
        ord_complain("wrote %s%s", path,
                     passes(arena, sandbox, test) ? ""
                                                  : ", but the target does not pass it as it is");
    }
    return is_well;
}

/* Taking flags and folders out of a command. */
#include "system/files.h"
#include "system/keeper.h"
#include "system/patterns.h"
#include "tools/drivers.h"

#include <unistd.h>

/* These say how to read IR, and any other flag may be a pass. */
static const char reading_flags[] = "allow-unregistered-dialect* mlir-disable-threading* "
                                    "load-dialect-plugin* irdl-file* no-implicit-module";

/* The next word as it is spelt, with its quotes. */
static ord_span take_word(const char **rest)
{
    const char *start = *rest + strspn(*rest, " \t\n"), *at = start;
    for (char quote = 0; *at && (quote || !strchr(" \t\n", *at)); at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            at++;
        else if (*at == quote || (!quote && strchr("'\"", *at)))
            quote = (char)(quote ? 0 : *at);
    }
    *rest = at;
    return (ord_span){start, (size_t)(at - start)};
}

static const char *unquoted(ord_arena *arena, ord_span word)
{
    char *text = ord_arena_text(arena, word.text, word.length);
    text += strspn(text, "'\"");
    text[strcspn(text, "'\"")] = '\0';
    return text;
}

/* The flags before it belong to a launcher, such as `nice -n 5`. Empty if there is none. */
static ord_span last_program(ord_arena *arena, const char *command)
{
    ord_span last = {command, 0};
    for (ord_span word; (word = take_word(&command)).length;) {
        const char *text = unquoted(arena, word);
        if (!ord_name_matches(text, "-* *.so *.mlir *.irdl") &&
            (strchr(text, '/') ? access(text, X_OK) == 0 && !ord_is_folder(text)
                               : ord_find_program(arena, text) != NULL))
            last = word;
    }
    return last;
}

static const char *end_of_last_program(ord_arena *arena, const char *command)
{
    ord_span program = last_program(arena, command);
    return program.text + program.length;
}

const char *ord_without_program_folder(ord_arena *arena, const char *command)
{
    ord_span program = last_program(arena, command);
    const char *path = unquoted(arena, program), *slash = strrchr(path, '/');
    return !program.length ? command
                           : ord_format(arena, "%.*s%s%s", (int)(program.text - command), command,
                                        ord_shell_quote(arena, slash ? slash + 1 : path),
                                        program.text + program.length);
}

/* Drops the tool's flags that fit the patterns, or with `keeps` all others, from `from` on. */
static const char *filter_flags(ord_arena *arena, const char *command, const char *from,
                                const char *patterns, bool keeps)
{
    ord_buffer kept = {.arena = arena};
    bool is_dropping = false, has_dropped = false;
    const char *rest = end_of_last_program(arena, command);
    ord_buffer_add(&kept, command, (size_t)(rest - command));
    for (ord_span word; (word = take_word(&rest)).length;) {
        const char *text = unquoted(arena, word);
        /* A word after a pass may be its value. */
        if (text[0] == '-' && text[1])
            is_dropping =
                word.text >= from && ord_name_matches(text + strspn(text, "-"), patterns) != keeps;
        else if (!keeps || strstr(text, ORD_FILE_MARK))
            is_dropping = false;
        has_dropped |= is_dropping;
        if (!is_dropping)
            ord_buffer_format(&kept, "%s%.*s", kept.count ? " " : "", (int)word.length, word.text);
    }
    return has_dropped ? ord_buffer_text(&kept) : command;
}

const char *ord_without_passes(ord_arena *arena, const char *command)
{
    return filter_flags(arena, command, command, reading_flags, true);
}

const char *ord_without_lit_flags(ord_arena *arena, const char *command)
{
    return filter_flags(arena, command, command, "verify-diagnostics* split-input-file*", false);
}

static const char *pass_name(ord_arena *arena, const char *text)
{
    text += strspn(text, "-");
    return ord_excerpt(arena, (ord_span){text, strcspn(text, "={}(), \t\n'\"")});
}

/* Each stage ends the pipeline after one pass, and closes the brackets that are open there. */
static void add_pipeline(ord_arena *arena, ord_stages *stages, const char *command, size_t start)
{
    const char *end = command + start;
    for (size_t open = 0; *end && (*end != ')' || --open); end++)
        open += *end == '(';
    size_t open = 0, braces = 0;
    const char *name = NULL;
    for (const char *at = command + start; *end && at <= end; at++) {
        braces += (size_t)((*at == '{') - (*at == '}'));
        if (braces || !strchr("(,)", *at))
            continue;
        if (name && *at != '(') {
            char *closing = memset(ORD_NEW(arena, char, open + 1), ')', open);
            ORD_PUSH(arena, *stages,
                     (ord_stage){ord_format(arena, "%.*s%s%s", (int)(at - command), command,
                                            closing, end + 1),
                                 pass_name(arena, name + strspn(name, " \t\n"))});
        }
        open += (size_t)((*at == '(') - (*at == ')'));
        name = *at == ')' ? NULL : at + 1;
    }
}

ord_stages ord_stages_of(ord_arena *arena, const char *command)
{
    static const char other_flags[] = "o o=* mlir-* verify-each* emit-bytecode*";
    ord_stages stages = {0};
    const char *rest = end_of_last_program(arena, command);
    for (ord_span word; (word = take_word(&rest)).length;) {
        const char *text = unquoted(arena, word), *name = text + strspn(text, "-");
        if (name == text || !*name || ord_name_matches(name, reading_flags) ||
            ord_name_matches(name, other_flags))
            continue;
        const char *so_far = filter_flags(arena, command, rest, reading_flags, true);
        if (ord_name_matches(name, "pass-pipeline* p p=*"))
            add_pipeline(arena, &stages, command, (size_t)(word.text - command));
        else
            ORD_PUSH(arena, stages, (ord_stage){so_far, pass_name(arena, text)});
    }
    return stages;
}

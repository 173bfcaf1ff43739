/* Taking flags out of a command. */
#include "system/files.h"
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

/* The flags before it belong to a launcher, such as `nice -n 5`. */
static const char *end_of_last_program(ord_arena *arena, const char *command)
{
    const char *end = command;
    for (ord_span word; (word = take_word(&command)).length;) {
        const char *text = unquoted(arena, word);
        if (!ord_name_matches(text, "-* *.so *.mlir *.irdl") &&
            (strchr(text, '/') ? access(text, X_OK) == 0 && !ord_is_folder(text)
                               : ord_find_program(arena, text) != NULL))
            end = command;
    }
    return end;
}

/* Drops the tool's flags that fit the patterns, or with `keeps` all others. */
static const char *filter_flags(ord_arena *arena, const char *command, const char *patterns,
                                bool keeps)
{
    ord_buffer kept = {.arena = arena};
    bool is_dropping = false, has_dropped = false;
    const char *rest = end_of_last_program(arena, command);
    ord_buffer_add(&kept, command, (size_t)(rest - command));
    for (ord_span word; (word = take_word(&rest)).length;) {
        const char *text = unquoted(arena, word);
        /* A word after a pass may be its value. */
        if (text[0] == '-' && text[1])
            is_dropping = ord_name_matches(text + strspn(text, "-"), patterns) != keeps;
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
    return filter_flags(arena, command, reading_flags, true);
}

const char *ord_without_lit_flags(ord_arena *arena, const char *command)
{
    return filter_flags(arena, command, "verify-diagnostics* split-input-file*", false);
}

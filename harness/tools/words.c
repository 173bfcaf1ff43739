/* Taking the passes out of a command. */
#include "tools/drivers.h"
#include "triage/stack.h"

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

const char *ord_without_passes(ord_arena *arena, const char *command)
{
    ord_buffer kept = {.arena = arena};
    bool is_dropping = false, has_dropped = false;
    const char *rest = command;
    for (ord_span word; (word = take_word(&rest)).length;) {
        const char *text = ord_span_copy(arena, word).text;
        text += strspn(text, "'\"");
        /* A word after a flag is that flag's value. */
        if (text[0] == '-' && text[1])
            is_dropping = !ord_name_matches(text + strspn(text, "-"), reading_flags);
        else if (strstr(text, ORD_FILE_MARK))
            is_dropping = false;
        has_dropped |= is_dropping;
        if (!is_dropping)
            ord_buffer_format(&kept, "%s%.*s", kept.count ? " " : "", (int)word.length, word.text);
    }
    return has_dropped ? ord_buffer_text(&kept) : command;
}

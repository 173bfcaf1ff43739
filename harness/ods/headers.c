/* Finding the ops that are written only in C++, in the header beside a .td file. */
#include "ods/ods.h"
#include "support/buffer.h"

#include <sys/stat.h>

static bool take(const char **at, const char *token)
{
    *at += strspn(*at, " \t\r\n");
    bool is_there = ord_text_starts(*at, token);
    *at += is_there ? strlen(token) : 0;
    return is_there;
}

ord_paths ord_find_cpp_ops(ord_arena *arena, const char *td_path)
{
    static const char getter[] = "getOperationName()";
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    ord_paths names = {0};
    const char *dot = strrchr(td_path, '.');
    const char *path = dot ? ord_format(arena, "%.*s.h", (int)(dot - td_path), td_path) : "";
    struct stat facts;
    ord_span text;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || ord_read_file(arena, path, &text))
        return names;
    for (const char *at = ord_span_copy(arena, text).text; (at = strstr(at, getter));) {
        at += strlen(getter);
        if (!take(&at, "{") || !take(&at, "return"))
            continue;
        at += strcspn(at, "\";}"); /* It may be wrapped in a StringLiteral. */
        size_t length = take(&at, "\"") ? strspn(at, letters) : 0;
        if (at[length] == '"' && memchr(at, '.', length))
            ORD_PUSH(arena, names, ord_arena_text(arena, at, length));
    }
    return names;
}

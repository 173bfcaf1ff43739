/* Matching a name against a list. */
#include "system/patterns.h"
#include "support/buffer.h"

/* For names this short, memmem() would take longer to prepare than this does to search. */
static bool holds(ord_span whole, ord_span part)
{
    const char *at = whole.text + part.length - 1, *end = whole.text + whole.length;
    for (; part.length && (at = memchr(at, part.text[part.length - 1], (size_t)(end - at))); at++)
        if (*(at + 1 - part.length) == *part.text &&
            memcmp(at + 1 - part.length, part.text, part.length) == 0)
            return true;
    return !part.length;
}

bool ord_name_matches(const char *name, const char *patterns)
{
    ord_span whole = ord_span_of(name);
    while (*patterns) {
        size_t length = strcspn(patterns, " ");
        bool opens = patterns[0] == '*', closes = patterns[length - 1] == '*';
        ord_span core = {patterns + opens, length - opens - closes};
        patterns += length + (patterns[length] == ' ');
        if (core.length > whole.length || (!opens && !closes && core.length != whole.length))
            continue;
        const char *at = name + (opens ? whole.length - core.length : 0);
        if (opens && closes ? holds(whole, core) : memcmp(at, core.text, core.length) == 0)
            return true;
    }
    return false;
}

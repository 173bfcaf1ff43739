/* Matching a name against a list. */
#include "system/patterns.h"
#include "support/buffer.h"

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
        if (opens && closes ? memmem(name, whole.length, core.text, core.length) != NULL
                            : memcmp(at, core.text, core.length) == 0)
            return true;
    }
    return false;
}

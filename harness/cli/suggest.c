/* The nearest name, by edit distance. */
#include "cli/suggest.h"

#include <ctype.h>

enum { LONGEST = 64, SHORTEST_PART = 3 };

static bool is_same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* An edit adds, drops or changes a letter, or swaps two that stand together. */
static size_t count_edits(ord_span from, ord_span to)
{
    size_t edits[LONGEST + 1][LONGEST + 1];
    const char *a = from.text, *b = to.text;
    for (size_t i = 0; i <= from.length; i++)
        for (size_t j = 0; j <= to.length; j++) {
            size_t least = i + j;
            if (i && j)
                least = ORD_MIN(ORD_MIN(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + !is_same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && is_same(a[i - 1], b[j - 2]) && is_same(a[i - 2], b[j - 1]))
                least = ORD_MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    return edits[from.length][to.length];
}

/* As with "diagnostics" for "verify-diagnostics", and "output" for "out". */
static bool overlaps(const char *word, const char *name)
{
    return ORD_MIN(strlen(word), strlen(name)) >= SHORTEST_PART &&
           (strstr(name, word) || ord_text_starts(word, name));
}

const char *ord_suggestion(ord_arena *arena, ord_span word, const char *prefix, ord_words names)
{
    const char *best = NULL, *text = ord_span_copy(arena, word).text;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < names.count; i++) {
        ord_span name = ord_span_of(names.items[i]);
        size_t length = ORD_MAX(word.length, name.length);
        if (length > LONGEST)
            continue;
        size_t edits = count_edits(word, name);
        if (edits < least && (3 * edits <= length || overlaps(text, name.text))) {
            least = edits;
            best = name.text;
        }
    }
    return best ? ord_format(arena, " (did you mean '%s%s'?)", prefix, best) : "";
}
